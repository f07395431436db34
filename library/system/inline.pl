% The predicates that the compiler expands in line. Each clause here looks circular and is not: its body is
% compiled to instructions, which gives call/N something to call.

:- module('$inline',
          [ (',')/2, (;)/2, (->)/2, (*->)/2, (!)/0, true/0, fail/0, false/0, (\+)/1, not/1, once/1, ignore/1,
            forall/2, findall/3, call/1, call/2, call/3, call/4, call/5, call/6, call/7, call/8,
            (=)/2, (\=)/2, (==)/2, (\==)/2, (is)/2, (<)/2, (=<)/2, (>)/2, (>=)/2, (=:=)/2, (=\=)/2,
            var/1, nonvar/1, atom/1, integer/1, float/1, number/1, atomic/1, compound/1, callable/1, arg/3,
            '$not_unify'/2
          ]).

:- meta_predicate
    ','(0, 0), ;(0, 0), ->(0, 0), *->(0, 0), \+(0), not(0), once(0), ignore(0), forall(0, 0), findall(?, 0, -),
    call(0), call(1, ?), call(2, ?, ?), call(3, ?, ?, ?), call(4, ?, ?, ?, ?), call(5, ?, ?, ?, ?, ?),
    call(6, ?, ?, ?, ?, ?, ?), call(7, ?, ?, ?, ?, ?, ?, ?).

%!  ','(:First, :Second) is nondet.
%   First holds, and then Second.
(First, Second) :- First, Second.

%!  ;(:Either, :Or) is nondet.
%   Either holds, or else Or. With an arrow on its left, it is if-then-else.
(Either ; Or) :- ( Either ; Or ).

%!  ->(:Condition, :Then) is nondet.
%   Then holds for the first answer of Condition.
(Condition -> Then) :- ( Condition -> Then ).

%!  *->(:Condition, :Then) is nondet.
%   Like ->/2, for every answer of Condition.
(Condition *-> Then) :- ( Condition *-> Then ).

%!  ! is det.
%   Drops the choices made since the clause that it stands in was entered, and the later clauses.
!.

%!  true is det.
%   Succeeds.
true.

%!  fail is failure.
%   Fails.
fail :- fail.

%!  false is failure.
%   Fails.
false :- fail.

%!  \+(:Goal) is semidet.
%   Goal has no answer.
\+ Goal :- \+ Goal.

%!  not(:Goal) is semidet.
%   The same as \+/1.
not(Goal) :- \+ Goal.

%!  once(:Goal) is semidet.
%   The first answer of Goal.
once(Goal) :- once(Goal).

%!  ignore(:Goal) is det.
%   The first answer of Goal, if it has one.
ignore(Goal) :- ignore(Goal).

%!  forall(:Condition, :Action) is semidet.
%   Action holds for every answer of Condition. Nothing is bound.
forall(Condition, Action) :- forall(Condition, Action).

%!  findall(?Template, :Goal, -List) is semidet.
%   List has a copy of Template for each answer of Goal.
findall(Template, Goal, List) :- findall(Template, Goal, List).

%!  call(:Goal) is nondet.
%   Calls Goal. A cut in it is local to it.
call(Goal) :- call(Goal).

%!  call(:Closure, ?A) is nondet.
%   Calls Closure with one more argument. call/3 and the higher arities add more.
call(Closure, A) :- call(Closure, A).
call(Closure, A, B) :- call(Closure, A, B).
call(Closure, A, B, C) :- call(Closure, A, B, C).
call(Closure, A, B, C, D) :- call(Closure, A, B, C, D).
call(Closure, A, B, C, D, E) :- call(Closure, A, B, C, D, E).
call(Closure, A, B, C, D, E, F) :- call(Closure, A, B, C, D, E, F).
call(Closure, A, B, C, D, E, F, G) :- call(Closure, A, B, C, D, E, F, G).

%!  =(?A, ?B) is semidet.
%   A and B unify.
A = B :- A = B.

%!  \=(@A, @B) is semidet.
%   A and B do not unify.
A \= B :- A \= B.

%!  ==(@A, @B) is semidet.
%   A and B are the same term.
A == B :- A == B.

%!  \==(@A, @B) is semidet.
%   A and B are not the same term.
A \== B :- A \== B.

%!  is(?Value, +Expression) is semidet.
%   Value unifies with the value of the arithmetic Expression.
Value is Expression :- Value is Expression.

%!  <(+A, +B) is semidet.
%   The value of A is less than that of B.
A < B :- A < B.

%!  =<(+A, +B) is semidet.
%   The value of A is at most that of B.
A =< B :- A =< B.

%!  >(+A, +B) is semidet.
%   The value of A is greater than that of B.
A > B :- A > B.

%!  >=(+A, +B) is semidet.
%   The value of A is at least that of B.
A >= B :- A >= B.

%!  =:=(+A, +B) is semidet.
%   A and B have equal values.
A =:= B :- A =:= B.

%!  =\=(+A, +B) is semidet.
%   A and B have different values.
A =\= B :- A =\= B.

%!  var(@Term) is semidet.
%   Term is an unbound variable.
var(Term) :- var(Term).

%!  nonvar(@Term) is semidet.
%   Term is not an unbound variable.
nonvar(Term) :- nonvar(Term).

%!  atom(@Term) is semidet.
%   Term is an atom.
atom(Term) :- atom(Term).

%!  integer(@Term) is semidet.
%   Term is an integer.
integer(Term) :- integer(Term).

%!  float(@Term) is semidet.
%   Term is a floating-point number.
float(Term) :- float(Term).

%!  number(@Term) is semidet.
%   Term is an integer, a rational or a float.
number(Term) :- number(Term).

%!  atomic(@Term) is semidet.
%   Term is neither a variable nor a compound.
atomic(Term) :- atomic(Term).

%!  compound(@Term) is semidet.
%   Term is a compound, such as a list that is not empty.
compound(Term) :- compound(Term).

%!  callable(@Term) is semidet.
%   Term is an atom or a compound.
callable(Term) :- callable(Term).

%!  arg(?N, +Term, ?Argument) is nondet.
%   Argument is the Nth argument of Term.
arg(N, Term, Argument) :- ( integer(N) -> arg(N, Term, Argument) ; '$arg'(N, Term, Argument) ).

% What \=/2 becomes under the flag occurs_check.
'$not_unify'(A, B) :- \+ '$unify'(A, B).
