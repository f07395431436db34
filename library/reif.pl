% Conditions with an explicit truth value, which choose without a cut and stay sound for unbound arguments.

:- module(reif, [if_/3, (=)/3, (',')/3, (;)/3, dif/3, cond_t/3, memberd_t/3, tfilter/3, tpartition/4, tmember/2,
                 tmember_t/3]).

:- meta_predicate if_(1, 0, 0), ','(1, 1, ?), ;(1, 1, ?), cond_t(1, 0, ?), tfilter(2, ?, ?), tpartition(2, ?, ?, ?),
                  tmember(2, ?), tmember_t(2, ?, ?).

%!  if_(:Condition, :Then, :Else) is nondet.
%   Calls Then where call(Condition, Truth) gives true, and Else where it gives false.
if_(Condition, Then, Else) :-
    call(Condition, Truth),
    ( Truth == true -> call(Then) ; Truth == false -> call(Else) ; must_be(boolean, Truth) ).

%!  =(?X, ?Y, ?Truth) is nondet.
%!  dif(?X, ?Y, ?Truth) is nondet.
%   Truth tells whether the terms are equal, or different.
=(X, Y, Truth) :-
    (   X == Y -> Truth = true
    ;   X \= Y -> Truth = false
    ;   Truth = true, X = Y
    ;   Truth = false, dif(X, Y)
    ).

dif(X, Y, Truth) :- =(X, Y, Equal), opposite(Equal, Truth).

opposite(true, false).
opposite(false, true).

%!  ','(:A, :B, ?Truth) is nondet.
%!  ;(:A, :B, ?Truth) is nondet.
%!  cond_t(:Condition, :Then, ?Truth) is nondet.
%   Truth tells whether both conditions hold, either does, or Condition does, in which case Then is called.
','(A, B, Truth) :- if_(A, call(B, Truth), Truth = false).
;(A, B, Truth) :- if_(A, Truth = true, call(B, Truth)).
cond_t(Condition, Then, Truth) :- if_(Condition, ( Then, Truth = true ), Truth = false).

%!  memberd_t(?Element, ?List, ?Truth) is nondet.
%!  tmember(:Condition, ?List) is nondet.
%!  tmember_t(:Condition, ?List, ?Truth) is nondet.
%   Truth tells whether List has Element, or an element that meets Condition.
memberd_t(Element, List, Truth) :- some(List, =(Element), Truth).
tmember(Condition, List) :- some(List, Condition, true).
tmember_t(Condition, List, Truth) :- some(List, Condition, Truth).

some([], _, false).
some([First|Rest], Condition, Truth) :- if_(call(Condition, First), Truth = true, some(Rest, Condition, Truth)).

%!  tfilter(:Condition, ?List, ?Included) is nondet.
%!  tpartition(:Condition, ?List, ?Included, ?Excluded) is nondet.
%   Included has the elements that meet Condition, and Excluded the others.
tfilter(Condition, List, Included) :- split(List, Condition, Included, _).
tpartition(Condition, List, Included, Excluded) :- split(List, Condition, Included, Excluded).

split([], _, [], []).
split([First|Rest], Condition, Included, Excluded) :-
    if_(call(Condition, First), Included-Excluded = [First|In]-Out, Included-Excluded = In-[First|Out]),
    split(Rest, Condition, In, Out).
