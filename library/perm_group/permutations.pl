% Single permutations. Where an unknown one has endless solutions, those on the points up to the greatest given count.

%!  perm_cycles(+Perm, ?Cycles) is semidet.
%   Cycles is Perm in the form of answers.
perm_cycles(Perm, Cycles) :- '$perm_product'([Perm], Cycles).

% A result that is given may be in any form.
same(Cycles, Perm) :- ( ground(Perm) -> perm_cycles(Perm, Cycles) ; Perm = Cycles ).

degree(Cycles, Degree) :- append(Cycles, Points), max_list([0|Points], Degree).

%!  perm_text(?Perm, ?Text) is semidet.
%   Text is Perm as textbooks write it: the string "(1,2,3)(4,5)", or "()" for the identity.
perm_text(Perm, Text) :-
    (   nonvar(Text)
    ->  text_to_string(Text, String), perm_cycles(String, Cycles), same(Cycles, Perm)
    ;   '$perm_text'(Perm, Text)
    ).

%!  perm_images(?Perm, ?Images) is semidet.
%   Images has the image of each point: as many as the list is long, or else up to the last point that moves.
perm_images(Perm, Images) :-
    (   ground(Perm)
    ->  perm_cycles(Perm, Cycles),
        degree(Cycles, Degree),
        ( is_list(Images) -> true ; length(Images, Degree) ),
        Table =.. [images|Images],
        maplist(rotate_into(Table), Cycles),
        foldl(fixed_if_unmoved, Images, 1, _),
        perm_cycles(Images, Cycles)
    ;   perm_cycles(Images, Perm)
    ).

rotate_into(Table, [First|Others]) :- append(Others, [First], Images), maplist(image_in(Table), [First|Others], Images).

image_in(Table, Point, Image) :- compound(Table), arg(Point, Table, Image).

fixed_if_unmoved(Image, Point, Next) :- ignore(Image = Point), Next is Point + 1.

%!  perm_point(+Perm, ?Point, ?Image) is nondet.
%   Perm takes Point to Image. If neither is known, they are each of the points that move.
perm_point(Perm, Point, Image) :-
    perm_cycles(Perm, Cycles),
    (   nonvar(Point)
    ->  must_be(positive_integer, Point), ( moves(Cycles, Point, Found) -> Image = Found ; Image = Point )
    ;   nonvar(Image)
    ->  must_be(positive_integer, Image), ( moves(Cycles, Found, Image) -> Point = Found ; Point = Image )
    ;   moves(Cycles, Point, Image)
    ).

moves(Cycles, Point, Image) :-
    member(Cycle, Cycles),
    ( nextto(Point, Image, Cycle) ; Cycle = [Image|_], last(Cycle, Point) ).

%!  perm_on(+Degree, ?Perm) is nondet.
%   Perm permutes the points from 1 to Degree. Call it first to run perm_sign/2 or perm_order/2 backwards.
perm_on(Degree, Perm) :-
    must_be(nonneg, Degree),
    (   ground(Perm)
    ->  perm_cycles(Perm, Cycles), degree(Cycles, Last), Last =< Degree
    ;   points(Degree, Points), permutation(Points, Images), perm_cycles(Images, Perm)
    ).

points(Degree, Points) :-
    ( Degree > 65_535 -> domain_error(point, Degree) ; findall(Point, between(1, Degree, Point), Points) ).

%!  perm_product(+Perms, ?Product) is semidet.
%!  perm_product(?First, ?Second, ?Product) is semidet.
%   Product does the permutations in turn. Of three, any two give the other.
perm_product(Perms, Product) :- '$perm_product'(Perms, Cycles), same(Cycles, Product).

perm_product(First, Second, Product) :-
    (   ground(First-Second) -> perm_product([First, Second], Product)
    ;   ground(First) -> perm_inverse(First, Back), perm_product([Back, Product], Second)
    ;   perm_inverse(Second, Back), perm_product([Product, Back], First)
    ).

%!  perm_inverse(?Perm, ?Inverse) is semidet.
%   Each undoes the other.
perm_inverse(Perm, Inverse) :-
    (   ground(Perm) -> perm_cycles(Perm, Cycles), maplist(reverse, Cycles, Back), perm_product([Back], Inverse)
    ;   must_be(ground, Inverse), perm_inverse(Inverse, Perm)
    ).

%!  perm_power(?Perm, ?Exponent, ?Power) is nondet.
%   Power is Perm done Exponent times. An unknown Exponent is the least that is not negative; an unknown Perm, each
%   root.
perm_power(Perm, Exponent, Power) :-
    (   \+ ground(Perm)
    ->  must_be(integer, Exponent),
        perm_conjugate(Power, Perm, Power),
        perm_power(Perm, Exponent, Power)
    ;   var(Exponent)
    ->  perm_cycles(Perm, Cycles),
        perm_cycles(Power, Moved),
        foldl(cycle_moves, Moved, Pairs, []),
        list_to_assoc(Pairs, Images),
        foldl(congruence(Images), Cycles, 0-1, Exponent-_),
        perm_power(Cycles, Exponent, Power)
    ;   must_be(integer, Exponent),
        perm_cycles(Perm, Cycles),
        foldl(cycle_power(Exponent), Cycles, Parts, []),
        perm_product([Parts], Power)
    ).

cycle_power(Exponent, Cycle, Parts, Tail) :-
    Ring =.. [ring|Cycle],
    length(Cycle, Length),
    Step is Exponent mod Length,
    Count is gcd(Step, Length),
    Last is Length // Count - 1,
    findall(Part,
            ( between(1, Count, Start),
              findall(Point, ( between(0, Last, Times), round_the_ring(Ring, Start + Times * Step, Point) ), Part)
            ),
            Parts, Tail).

round_the_ring(Ring, Steps, Point) :- functor(Ring, _, Length), Place is Steps mod Length + 1, arg(Place, Ring, Point).

cycle_moves(Cycle, Pairs, Tail) :- findall(Point-Image, moves([Cycle], Point, Image), Pairs, Tail).

% The exponent is known modulo Modulus. Each cycle fixes it modulo its own length too.
congruence(Images, Cycle, Known-Modulus, Exponent-Multiple) :-
    Cycle = [First|_],
    ( get_assoc(First, Images, Image) -> true ; Image = First ),
    once(nth0(Offset, Cycle, Image)),
    length(Cycle, Length),
    once(( between(0, Length, Times), Exponent is Known + Times * Modulus, Exponent mod Length =:= Offset )),
    Multiple is lcm(Modulus, Length).

%!  perm_conjugate(?Perm, ?By, ?Conjugate) is nondet.
%   Conjugate undoes By, does Perm and does By: it is Perm with its points renamed. Any two give the other.
perm_conjugate(Perm, By, Conjugate) :-
    (   ground(Perm-By) -> perm_inverse(By, Back), perm_product([Back, Perm, By], Conjugate)
    ;   ground(By) -> perm_inverse(By, Back), perm_product([By, Conjugate, Back], Perm)
    ;   maplist(perm_cycles, [Perm, Conjugate], [Cycles, Targets]),
        perm_cycle_type(Cycles, Type),
        perm_cycle_type(Targets, Type),
        append(Cycles, Targets, Both),
        degree(Both, Degree),
        maplist(with_fixed_points(Degree), [Cycles, Targets], [From, To]),
        renaming(From, To, Pairs),
        keysort(Pairs, Sorted),
        pairs_values(Sorted, Images),
        perm_cycles(Images, By)
    ).

with_fixed_points(Degree, Cycles, All) :-
    points(Degree, Points),
    append(Cycles, Moved),
    sort(Moved, Sorted),
    ord_subtract(Points, Sorted, Fixed),
    findall([Point], member(Point, Fixed), Singles),
    append(Cycles, Singles, All).

renaming([], [], []).
renaming([Cycle|Cycles], Targets, Pairs) :-
    select(Target, Targets, Others),
    same_length(Cycle, Target),
    append(Front, [Start|Back], Target),
    append([Start|Back], Front, Images),
    pairs_keys_values(Own, Cycle, Images),
    append(Own, More, Pairs),
    renaming(Cycles, Others, More).

%!  perm_commutator(?First, ?Second, ?Commutator) is nondet.
%   Commutator undoes First, undoes Second, and then does both. Any two give the other.
perm_commutator(First, Second, Commutator) :-
    (   ground(First-Second)
    ->  perm_inverse(First, Back), perm_conjugate(First, Second, Renamed), perm_product([Back, Renamed], Commutator)
    ;   ground(First)
    ->  perm_product(First, Commutator, Renamed), perm_conjugate(First, Second, Renamed)
    ;   must_be(ground, Second), perm_inverse(Commutator, Swapped), perm_commutator(Second, First, Swapped)
    ).

%!  perm_cycle_type(?Perm, ?Lengths) is nondet.
%   Lengths are those of the cycles, the longest first. An unknown Perm is each of that type on as many points as they
%   add up to, where a 1 stands for a fixed point.
perm_cycle_type(Perm, Lengths) :-
    (   ground(Perm)
    ->  perm_cycles(Perm, Cycles),
        maplist(length, Cycles, Found),
        sort(0, @>=, Found, Sorted),
        (   ground(Lengths), is_list(Lengths)
        ->  exclude(==(1), Lengths, Given), sort(0, @>=, Given, Sorted)
        ;   Lengths = Sorted
        )
    ;   must_be(list(positive_integer), Lengths),
        sum_list(Lengths, Degree),
        points(Degree, Points),
        cycles_of_lengths(Points, Lengths, Cycles),
        perm_cycles(Cycles, Perm)
    ).

cycles_of_lengths([], [], []).
cycles_of_lengths([Least|Points], Lengths, [Cycle|Cycles]) :-
    sort(0, @>, Lengths, Distinct),
    member(Length, Distinct),
    selectchk(Length, Lengths, Others),
    length(Cycle, Length),
    Cycle = [Least|Chosen],
    foldl(select, Chosen, Points, Left),
    cycles_of_lengths(Left, Others, Cycles).

%!  perm_sign(+Perm, ?Sign) is semidet.
%   Sign is 1 if Perm is an even number of swaps, and -1 if not.
perm_sign(Perm, Sign) :-
    perm_cycles(Perm, Cycles),
    aggregate_all(sum(Length - 1), ( member(Cycle, Cycles), length(Cycle, Length) ), Swaps),
    Sign is 1 - 2 * (Swaps mod 2).

%!  perm_order(+Perm, ?Order) is semidet.
%   Order is the least positive exponent that makes Perm the identity.
perm_order(Perm, Order) :-
    perm_cycles(Perm, Cycles),
    foldl([Cycle, Known, Multiple]>>( length(Cycle, Length), Multiple is lcm(Known, Length) ), Cycles, 1, Found),
    Order = Found.
