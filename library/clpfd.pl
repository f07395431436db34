% Constraints on integers. The solver is native; the files in clpfd/ put its parts into the shape that programs expect.

:- module(clpfd,
          [ op(760, yfx, #<==>), op(750, xfy, #==>), op(750, yfx, #<==), op(740, yfx, #\/), op(730, yfx, #\),
            op(720, yfx, #/\), op(710, fy, #\), op(700, xfx, #>), op(700, xfx, #<), op(700, xfx, #>=),
            op(700, xfx, #=<), op(700, xfx, #=), op(700, xfx, #\=), op(700, xfx, in), op(700, xfx, in_set),
            op(700, xfx, ins), op(450, xfx, ..), op(150, fx, #),
            (#<==>)/2, (#==>)/2, (#<==)/2, (#\/)/2, (#\)/2, (#/\)/2, (#\)/1, (in)/2, (ins)/2, (in_set)/2, zcompare/3,
            fd_var/1, fd_inf/2, fd_sup/2, fd_size/2, fd_dom/2, fd_set/2, fd_degree/2,
            indomain/1, label/1, labeling/2, fd_statistics/2,
            all_different/1, all_distinct/1, sum/3, scalar_product/4, tuples_in/2, element/3, global_cardinality/2,
            global_cardinality/3, circuit/1, cumulative/1, cumulative/2, serialized/2, disjoint2/1, automaton/3,
            automaton/8, lex_chain/1, chain/2, transpose/2,
            is_fdset/1, empty_fdset/1, fdset_parts/4, empty_interval/2, fdset_interval/3, fdset_singleton/2,
            fdset_min/2, fdset_max/2, fdset_size/2, list_to_fdset/2, fdset_to_list/2, range_to_fdset/2,
            fdset_to_range/2, fdset_add_element/3, fdset_del_element/3, fdset_disjoint/2, fdset_intersect/2,
            fdset_intersection/3, fdset_member/2, fdset_eq/2, fdset_subset/2, fdset_subtract/3, fdset_union/3,
            fdset_union/2, fdset_complement/2
          ]).

:- also_known_as(library(clpz)).
:- also_known_as(library(clp/clpfd)).

%!  in(?Integer, +Domain) is semidet.
%!  ins(+Integers, +Domain) is semidet.
%!  in_set(?Integer, +Set) is semidet.
%   The integers are in Domain: a number, Low..High (with inf and sup for no bound), or Domain1\/Domain2.
Integer in Domain :- '$fd_in'([Integer], Domain).
Integers ins Domain :- '$fd_in'(Integers, Domain).
Integer in_set Set :- post(Integer in_set Set).

%!  #<==>(?P, ?Q) is semidet.
%!  #==>(?P, ?Q) is semidet.
%!  #<==(?P, ?Q) is semidet.
%!  #\/(?P, ?Q) is semidet.
%!  #/\(?P, ?Q) is semidet.
%!  #\(?P, ?Q) is semidet.
%!  #\(?P) is semidet.
%   If and only if, implies, follows from, or, and, exclusive or, not. An operand is a comparison, in/2, tuples_in/2,
%   another such formula, or a truth value: 0 or 1.
P #<==> Q :- post(P #<==> Q).
P #==> Q :- post(P #==> Q).
P #<== Q :- post(P #<== Q).
P #\/ Q :- post(P #\/ Q).
P #/\ Q :- post(P #/\ Q).
P #\ Q :- post(P #\ Q).
#\ P :- post(#\ P).

post(Constraint) :- '$fd_post'(Constraint, Constraint).

%!  zcompare(?Order, ?X, ?Y) is semidet.
%   Like compare/3, as a constraint on integers.
zcompare(Order, X, Y) :-
    (   integer(X), integer(Y)
    ->  compare(Order, X, Y)
    ;   nonvar(Order)
    ->  ( memberchk(Order-Comparison, [(<)-(#<), (=)-(#=), (>)-(#>)]) -> call(Comparison, X, Y)
        ; domain_error(order, Order) )
    ;   [X, Y] ins inf..sup,
        ( X #< Y #<==> Less ), ( X #> Y #<==> Greater ),
        Sign #= Greater - Less,
        freeze(Sign, compare(Order, Sign, 0)),
        freeze(Order, zcompare(Order, Sign, 0))
    ).

%!  fd_var(@Term) is semidet.
%   Term is a variable with a domain.
fd_var(Term) :- reflected(Term, Known), '$fd_var'(Known).

% While a goal is recorded for explain/2, reflection sees the declared domains.
reflected(Term, Known) :- ( get_attr(Term, explain, Variable) -> explain:declared(Variable, Known) ; Known = Term ).

%!  fd_inf(+Integer, -Low) is det.
%!  fd_sup(+Integer, -High) is det.
%!  fd_size(+Integer, -Size) is det.
%!  fd_dom(+Integer, -Domain) is det.
%!  fd_set(+Integer, -Set) is det.
%!  fd_degree(+Integer, -Count) is det.
%   What is known now: the bounds, the number of values, the domain, and the number of pending constraints.
fd_inf(Integer, Low) :- reflected(Integer, Known), '$fd_bounds'(Known, Low, _, _).
fd_sup(Integer, High) :- reflected(Integer, Known), '$fd_bounds'(Known, _, High, _).
fd_size(Integer, Size) :- reflected(Integer, Known), '$fd_bounds'(Known, _, _, Size).
fd_dom(Integer, Domain) :- reflected(Integer, Known), '$fd_domain'(Known, Domain).
fd_set(Integer, '$fdset'(Domain)) :- fd_dom(Integer, Domain).
fd_degree(Integer, Count) :- '$fd_degree'(Integer, Count).

:- include(clpfd/labeling).
:- include(clpfd/globals).
:- include(clpfd/automaton).
:- include(clpfd/sets).
