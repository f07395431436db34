% Permutations of the points from 1 up, and the groups that they generate.
%
% A permutation is a list of disjoint cycles, such as [[1,2,3],[4,5]], a list of images, such as [2,3,1,5,4], or a text,
% such as "(1,2,3)(4,5)". Answers are cycles, each from its least point; [] is the identity. Products read from left to
% right. A group is a ground term.

:- module(perm_group,
          [ perm_cycles/2, perm_images/2, perm_point/3, perm_on/2, perm_product/2, perm_product/3, perm_inverse/2,
            perm_power/3, perm_conjugate/3, perm_commutator/3, perm_cycle_type/2, perm_sign/2, perm_order/2, perm_text/2,
            perm_group/2, group_generators/2, group_order/2, group_member/2, group_random/2, group_random/3,
            group_orbit/3, group_orbits/2, group_stabiliser/3, is_subgroup/2, subgroup_index/3, group_coset/3,
            coset_member/3, group_word/3, group_centre/2, conjugacy_classes/2, normal_subgroup/2, derived_subgroup/2,
            sylow_subgroup/3, puzzle_perms/3, puzzle_group/3, '$membership_obstacle'/3
          ]).

:- meta_predicate puzzle_perms(:, +, -), puzzle_group(:, +, -).

:- include(perm_group/permutations).
:- include(perm_group/groups).
:- include(perm_group/structure).
:- include(perm_group/puzzles).
