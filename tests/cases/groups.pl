% Permutations, groups, puzzles and cubes.

s4(G) :- perm_group([[[1, 2, 3, 4]], [2, 1]], G).

:- dynamic kept/1.

% Two rings of three that share a bead, as a predicate with the parts of both states for arguments.
upper([A, B], C, Low, [C, A], B, Low).
lower(Up, C, [D, E], Up, E, [C, D]).

% A table is no formula, so these moves permute the states.
dial(lock(A, B), lock(C, B)) :- next(A, C).
swap(lock(A, B), lock(B, A)).
jam(lock(_, B), lock(a, B)).
next(a, b).  next(b, c).  next(c, a).

t(forms, [C, I], (perm_cycles([[5, 4], [3, 1, 2]], C), perm_images(C, I))).
t(repeated_point, _, perm_cycles([[1, 2], [2, 3]], _)).
t(missing_image, _, perm_cycles([1, 3], _)).
t(left_to_right, P, perm_product([[1, 2]], [[2, 3]], P)).
t(product_backwards, P-Q, (perm_product(P, [[2, 3]], [3, 1, 2]), perm_product([[1, 2]], Q, [3, 1, 2]))).
t(inverse, P, perm_inverse(P, [[1, 2, 3]])).
t(power, P, (member(N, [2, 3, -1, 6_000_000_000_000_000_000_000]), perm_power([[1, 2, 3, 4, 5, 6]], N, P))).
t(logarithm, N, (member(Q, [[[1, 2]], [[3, 5, 4]], [[1, 3]]]), perm_power([[1, 2], [3, 4, 5]], N, Q))).
t(roots, P, perm_power(P, 2, [[1, 2], [3, 4]])).
t(conjugators, By, perm_conjugate([[1, 2, 3]], By, [[1, 3, 2]])).
t(commutator, C, perm_commutator([[1, 2]], [[2, 3]], C)).
t(commutator_backwards, P, perm_commutator(P, [[2, 3]], [[1, 2, 3]])).
t(of_a_type, P, perm_cycle_type(P, [2, 2])).
t(of_an_order, N, aggregate_all(count, (perm_on(5, P), perm_order(P, 6), perm_sign(P, -1)), N)).
t(points, A-B, perm_point([[1, 3, 2]], A, B)).
t(elements, N, (s4(G), setof(P, group_member(P, G), Ps), length(Ps, N))).
t(trivial, P-N, (perm_group([], G), group_member(P, G), group_order(G, N), group_word(G, P, _))).
t(survives_assert, N, (s4(G), assertz(kept(G)), findall(K, kept(K), [H]), group_order(H, N))).
t(orbits, Os, (perm_group([[[1, 5]], [[5, 2], [3, 7]]], G), group_orbits(G, Os))).
t(stabiliser, N-I, (s4(G), member(Ps, [1, [1, 2], 9]), group_stabiliser(G, Ps, H), group_order(H, N),
                    subgroup_index(H, G, I))).
t(cosets_partition, N-M,
  ( s4(G), perm_group([[[1, 2, 3]]], H), findall(P, (group_coset(H, G, L), coset_member(P, H, L)), Ps),
    length(Ps, N), sort(Ps, Set), length(Set, M) )).
t(words, yes, (s4(G), forall(group_member(P, G), (group_word(G, P, W), group_word(G, P, W))))).
t(no_word, W, (s4(G), group_word(G, [[4, 5]], W))).
t(seeded, yes, (s4(G), group_random(G, 7, P), group_random(G, 7, P), group_member(P, G))).
t(too_large, _, (numlist(1, 60000, C), perm_group([[C]], G), group_order(G, _))).
t(symmetric_without_a_chain, N, (numlist(1, 1000, C), perm_group([[C], "(1,2)"], G), sylow_subgroup(G, 499, S),
                                 group_order(S, N), group_order(G, M), M mod N =:= 0)).
t(text_read, C-N, (perm_cycles("(4 5)(3,1,2)", C), perm_order('(12)(345)', N), perm_product("(1,2)", "(2,3)", "(1,3,2)"))).
t(text_written, T-P, (member(Q, [[], [2, 3, 1, 5, 4]]), perm_text(Q, T), perm_text(P, T), perm_text(Q, T))).
t(text_refused, _, perm_group(["(1,2"], _)).
t(centre, C, (perm_group(["(1,2,3,4)", "(1,3)"], G), group_centre(G, C), group_centre(G, group([[3, 4, 1, 2]])),
              \+ group_centre(G, G))).
t(why_not_member, yes, ( perm_group(["(1,2,3)"], G), with_output_to(string(S), why_not(group_member("(1,2)", G))),
                         sub_string(S, _, _, _, "this permutation is odd") )).
t(classes, Cs, (s4(G), conjugacy_classes(G, Cs))).
t(derived_series, N-M, (s4(G), derived_subgroup(G, A), derived_subgroup(A, V), group_order(A, N), group_order(V, M))).
t(normal, N, (s4(G), normal_subgroup(H, G), normal_subgroup(H, G), group_order(H, N))).
t(not_normal, H, (s4(G), member(H, [group([[[1, 2]]]), group([[[5, 6]]])]), normal_subgroup(H, G))).
t(sylow, P-N, (s4(G), ( true ; P = 5 ), sylow_subgroup(G, P, S), group_order(S, N))).
t(sylow_given, T, (s4(G), member(T, ["(1,2,3)", "(2,3,4)", "(3,4,5)", "()"]), perm_group([T], S), sylow_subgroup(G, 3, S))).
t(sylow_of_no_prime, _, (s4(G), sylow_subgroup(G, 4, _))).
t(too_many_points, _, (numlist(1, 2048, A), numlist(2049, 4097, B), perm_group([[A, B]], G), group_centre(G, _))).
t(obstacle, S, (perm_group(["(1,2,3)", "(2,3,4)"], G), member(P, [[[1, 2]], "(1,2)(3,4)", "(1,5)"]),
                '$membership_obstacle'(P, G, S))).
t(rings, Ps-N, (S = rings([r, r], g, [b, b]), puzzle_perms([upper, lower], S, Ps), perm_group(Ps, G),
                group_order(G, N))).
t(lock, N, (puzzle_group([dial, swap], lock(a, a), G), group_order(G, N))).
t(not_reversible, _, puzzle_group([dial, jam], lock(a, a), _)).
t(cube_both_ways, M, (solved_cube(3, S), cube_move("F'", Before, S), cube_move(M, S, Before))).
t(cube_state, S, cube_after(2, ['R'], S)).
t(cube_written_out, Ms, cube_moves("[R, U2]", Ms)).
t(cube_comment_ends_with_its_item, Ms, cube_moves(["R // first", "(U F)x 2"], Ms)).
t(cube_solved_from_stickers, Ms, (cube_after(2, "R U2", S), cube_stickers(S, T), cube_stickers(R, T),
                                  member(M, [half, quarter]), cube_solution(R, M, Ms))).
t(cube_subgroup, I, (cube_group(3, ['R', 'U'], G), cube_group(3, ['R2', 'U2'], H), subgroup_index(H, G, I))).
t(cube_twisted, _, cube_solution(cube([1, 2, 3, 4, 5, 6, 7, 8], [1, 0, 0, 0, 0, 0, 0, 0]), _)).
