% Fresh atoms.

:- module(gensym, [gensym/2, reset_gensym/0, reset_gensym/1]).

:- dynamic used/2.

%!  gensym(+Base, -Atom) is det.
%   Atom is Base with the next number after it.
gensym(Base, Atom) :-
    must_be(atomic, Base),
    ( retract(used(Base, Last)) -> Next is Last + 1 ; Next = 1 ),
    assertz(used(Base, Next)),
    atom_concat(Base, Next, Atom).

%!  reset_gensym is det.
%!  reset_gensym(+Base) is det.
%   Counts from 1 again, for all bases or for one.
reset_gensym :- retractall(used(_, _)).
reset_gensym(Base) :- retractall(used(Base, _)).
