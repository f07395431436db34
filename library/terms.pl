% Subterms, and terms that hold sequences.

:- module(terms,
          [ mapargs/3, mapsubterms/3, foldsubterms/4, variant/2, sub_term/2, sub_var/2, contains_term/2,
            contains_var/2, free_of_term/2, free_of_var/2, occurrences_of_term/3, occurrences_of_var/3, comma_list/2,
            semicolon_list/2, numbervars/1, varnumbers/2
          ]).

:- also_known_as(library(occurs)).
:- also_known_as(library(prolog_code)).
:- also_known_as(library(varnumbers)).
:- meta_predicate mapargs(2, ?, ?), mapsubterms(2, ?, ?), foldsubterms(3, +, +, -).

%!  mapargs(:Goal, ?Term1, ?Term2) is nondet.
%   The compounds have one name, and Goal relates their arguments.
mapargs(Goal, Term1, Term2) :-
    ( nonvar(Term1) -> compound_name_arity(Term1, Name, Arity) ; compound_name_arity(Term2, Name, Arity) ),
    length(Arguments1, Arity), length(Arguments2, Arity),
    compound_name_arguments(Term1, Name, Arguments1),
    compound_name_arguments(Term2, Name, Arguments2),
    maplist(Goal, Arguments1, Arguments2).

%!  mapsubterms(:Goal, +Term, -Mapped) is det.
%   Replaces the outermost subterms for which call(Goal, Old, New) succeeds.
mapsubterms(Goal, Term, Mapped) :-
    (   nonvar(Term), call(Goal, Term, New) -> Mapped = New
    ;   compound(Term) -> mapargs(mapsubterms(Goal), Term, Mapped)
    ;   Mapped = Term
    ).

%!  foldsubterms(:Goal, +Term, +Start, -End) is det.
%   Like foldl/4, over the outermost subterms for which Goal succeeds.
foldsubterms(Goal, Term, Start, End) :-
    (   nonvar(Term), call(Goal, Term, Start, Next) -> End = Next
    ;   compound(Term) -> compound_name_arguments(Term, _, Arguments), foldl(foldsubterms(Goal), Arguments, Start, End)
    ;   End = Start
    ).

%!  variant(@Term1, @Term2) is semidet.
%   The same as =@=/2.
variant(Term1, Term2) :- Term1 =@= Term2.

%!  sub_term(?Sub, +Term) is nondet.
%   Sub is Term or a part of it.
sub_term(Term, Term).
sub_term(Sub, Term) :- compound(Term), arg(_, Term, Argument), sub_term(Sub, Argument).

%!  contains_term(@Sub, @Term) is semidet.
%!  free_of_term(@Sub, @Term) is semidet.
%!  occurrences_of_term(@Sub, @Term, -Count) is det.
%   Some part of Term, none, or so many, unify with Sub.
contains_term(Sub, Term) :- once(sub_term(Sub, Term)).
free_of_term(Sub, Term) :- \+ sub_term(Sub, Term).
occurrences_of_term(Sub, Term, Count) :- aggregate_all(count, sub_term(Sub, Term), Count).

%!  sub_var(@Sub, @Term) is semidet.
%!  contains_var(@Sub, @Term) is semidet.
%!  free_of_var(@Sub, @Term) is semidet.
%!  occurrences_of_var(@Sub, @Term, -Count) is det.
%   Some part of Term, none, or so many, are identical to Sub.
sub_var(Sub, Term) :- sub_term(Part, Term), Part == Sub, !.
contains_var(Sub, Term) :- sub_var(Sub, Term).
free_of_var(Sub, Term) :- \+ sub_var(Sub, Term).
occurrences_of_var(Sub, Term, Count) :- aggregate_all(count, ( sub_term(Part, Term), Part == Sub ), Count).

%!  comma_list(?Conjunction, ?Goals) is semidet.
%!  semicolon_list(?Disjunction, ?Goals) is semidet.
%   Goals are the operands of the sequence.
comma_list(Sequence, Goals) :- sequence_list(',', Sequence, Goals).
semicolon_list(Sequence, Goals) :- sequence_list(;, Sequence, Goals).

sequence_list(Name, Sequence, Goals) :-
    (   var(Sequence), is_list(Goals)
    ->  reverse(Goals, [Last|Others]),
        foldl(joined(Name), Others, Last, Sequence)
    ;   operands(Name, Sequence, Goals, [])
    ).

joined(Name, Left, Right, Term) :- Term =.. [Name, Left, Right].

operands(Name, Term) -->
    ( { compound(Term), joined(Name, Left, Right, Term) } -> operands(Name, Left), operands(Name, Right) ; [Term] ).

%!  numbervars(?Term) is det.
%!  varnumbers(+Numbered, -Term) is det.
%   Binds Term's variables to '$VAR'(0) and so on, and makes a copy that has variables for such terms.
numbervars(Term) :- numbervars(Term, 0, _).

varnumbers(Numbered, Term) :- ht_new(Known), mapsubterms(variable_for(Known), Numbered, Term).

variable_for(Known, '$VAR'(Number), Variable) :-
    integer(Number),
    ( ht_get(Known, Number, Variable) -> true ; ht_put(Known, Number, Variable) ).
