% Five lessons in five periods, and too many wishes. `reasons` finds the wishes that clash.

:- use_module(library(clpfd)).

reasons :-
    Names = [maths = _, physics = _, art = _, sport = _, music = _],
    explain(timetable(Names), [names(Names)]).

timetable([maths = Maths, physics = Physics, art = Art, sport = Sport, music = Music]) :-
    Lessons = [Maths, Physics, Art, Sport, Music],
    Lessons ins 1..5,
    because("one lesson at a time", all_different(Lessons)),
    because("physics builds on maths", Maths #< Physics),
    because("the lab closes after period 3", Physics #=< 3),
    because("the art teacher leaves after period 2", Art #=< 2),
    because("music is not last", Music #\= 5),
    because("sport is right after art", Sport #= Art + 1).
