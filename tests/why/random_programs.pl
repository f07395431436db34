% Random programs, on which each observer of the interpreter must agree with the engine, and each step of a printed
% proof must be an instance of the clause that it names. `main(First, Last)` tries those seeds.

:- use_module(library(clpfd)).
:- use_module(library(http/json)).
:- dynamic logged/1, source_line/2.

main(First, Last) :-
    nb_setval(steps, 0),
    forall(between(First, Last, Seed), ( agrees(Seed) -> true ; complain(Seed) )),
    nb_getval(steps, Steps),
    format("~d steps checked~n", [Steps]).

complain(Seed) :- format("Seed ~d differs.~n", [Seed]), listing(p/3).

agrees(Seed) :-
    set_random(seed(Seed)),
    ( Seed mod 2 =:= 0 -> nb_setval(effects, true) ; nb_setval(effects, false) ),
    findall(Clause, program_clause(Clause), Clauses),
    load(Clauses),
    forall(member(Goal, [p(0, _, _), p(0, 1, _), p(0, Same, Same), p(1, _, 2), linked(_, _), linked(1, 1)]),
           observers_agree(Goal)).

load(Clauses) :-
    retractall(source_line(_, _)),
    with_output_to(string(Text), forall(nth1(Line, Clauses, Clause), write_line(Line, Clause))),
    style_check(-singleton),
    setup_call_cleanup(open_string(Text, Stream), load_files(random, [stream(Stream)]), close(Stream)).

write_line(Line, Clause) :-
    assertz(source_line(Line, Clause)),
    numbervars(Clause, 0, _),
    format("~W.~n", [Clause, [quoted(true), numbervars(true), ignore_ops(true)]]).

program_clause((:- table linked/2)).
program_clause((linked(X, Z) :- linked(X, Y), fact(Y, Z))).
program_clause((linked(X, Y) :- fact(X, Y))).
program_clause(fact(X, Y)) :- between(1, 5, _), random_between(1, 3, X), random_between(1, 3, Y).
program_clause(elsewhere:fact(X, X)) :- between(2, 3, X).
program_clause((:- meta_predicate elsewhere:twice(0))).
program_clause(elsewhere:(twice(Goal) :- Goal, Goal)).
program_clause((choose(1, Y) => Y = 2)).
program_clause((choose(X, Y), X = 2 => fact(X, Y))).
program_clause((choose(X, X) => true)).
program_clause((choose(X, _), nonvar(X) => fail)).
program_clause((words(X) --> [X], ( words(_), ! ; \+ [3] ))).
program_clause((words(1) --> { true })).
program_clause((p(Level, X, Y) :- Body)) :-
    between(0, 2, Level),
    random_between(1, 3, Count),
    between(1, Count, _),
    Variables = [_, _, _],
    maplist(argument(Variables), [X, Y]),
    body(3, Level, Variables, Body).

argument(Variables, Term) :- ( maybe(0.75) -> random_member(Term, Variables) ; random_between(1, 3, Term) ).

body(Depth, Level, Variables, Body) :-
    maplist(argument(Variables), [X, Y]),
    Below is Depth - 1,
    (   Depth > 0, maybe(0.7)
    ->  maplist(body(Below, Level, Variables), [A, B, C]),
        random_member(Body,
                      [ (A, B), (A, B), (A, B), (A, B, C), (A ; B), (A -> B ; C), (A *-> B ; C), (A -> B), (A, !, B),
                        \+ A, call(A), once(A), ignore(A), forall(A, B), (findall(X, A, List), member(Y, List)),
                        aggregate_all(count, A, Y), (bagof(X, A, Bag), member(Y, Bag)), catch(A, ball(X), B),
                        catch(A, _, B), elsewhere:twice(A), maplist([_]>>A, [X, Y]), freeze(X, A), limit(2, A),
                        call_cleanup(A, true)
                      ])
    ;   Next is Level + 1,
        ( Level < 2 -> Call = p(Next, X, Y) ; Call = fact(X, Y) ),
        ( nb_getval(effects, true) -> Rare = [assertz(logged(X)), X #< Y] ; Rare = [] ),
        random_member(Body,
                      [ Call, Call, Call, Call, fact(X, Y), fact(X, Y), linked(X, Y), elsewhere:fact(X, Y), X = Y, !,
                        X \== Y, dif(X, Y), member(X, [1, 2]), choose(X, Y), maplist(fact(X), [Y]), var(X),
                        phrase(words(X), [Y, 1]), ( X == 3 -> throw(ball(Y)) ; true ), ( Y == 1 -> X > 1 ; true )
                      | Rare
                      ])
    ).

% The first answers, how the run ended, and its side effects.
outcome(Template, Goal, Answers-Ending-Effects) :-
    retractall(logged(_)),
    Found = found([]),
    catch(( forall(limit(6, Goal), keep(Template, Found)), Ending = ended ), Ball,
          ( Ball = error(Ending, _) ; Ending = Ball )),
    !,
    arg(1, Found, Answers),
    findall(Effect, logged(Effect), Effects).

keep(Template, Found) :- copy_term_nat(Template, Copy), arg(1, Found, Earlier), nb_setarg(1, Found, [Copy|Earlier]).

observers_agree(Goal) :-
    outcome(Goal, Goal, Expected),
    forall(member(Watch, [all, 1, 5]),
           (   printed(outcome(Goal, why(Goal, [watch(Watch), format(json), nodes(500)]), Found), Outlines),
               same(why(Goal, Watch), Expected, Found),
               forall(( member(Outline, Outlines), string_concat("Why ", _, Outline.title),
                        member(Node, Outline.nodes) ),
                      is_sound([], Node))
           )),
    setup_call_cleanup(spy(never/0), ( '$watched'(user:Goal, Traced), outcome(Goal, Traced, Seen) ), nospyall),
    same(trace(Goal), Expected, Seen),
    outcome(x, once(Goal), Answers-Ending-Effects),
    forall(member(Watch, [all, 2]),
           (   printed(outcome(x, why_not(Goal, [watch(Watch), format(json)]), _-Stop-Done), [Outline]),
               ( sub_string(Outline.title, _, _, _, "does hold") -> Held = [x] ; Held = [] ),
               same(why_not(Goal, Watch), Answers-Ending-Effects, Held-Stop-Done)
           )),
    tree_agrees(Goal).

tree_agrees(Goal) :-
    outcome(Count, aggregate_all(count, Goal, Count), Counts-Ending-_),
    printed(outcome(x, search_tree(Goal, [format(json), depth(400), nodes(150)]), _-Stop-_), [Outline]),
    (   Counts = [Count], Outline.closing == []
    ->  aggregate_all(count, ( descendant(Outline.nodes, Node), Node.style == "success" ), Leaves),
        same(search_tree(Goal), Count-Ending, Leaves-Stop)
    ;   true
    ).

descendant(Nodes, Found) :- member(Node, Nodes), ( Found = Node ; descendant(Node.get(children), Found) ).

same(What, Expected, Found) :-
    copy_term_nat(Expected-Found, One-Other),
    ( One =@= Other -> true ; format("~q: ~q, and not ~q~n", [What, Other, One]), fail ).

printed(Goal, Outlines) :-
    ( with_output_to(string(Text), Goal) -> true ; format("~q fails~n", [Goal]), fail ),
    ( sub_string(Text, _, _, _, "$") -> format("something internal in ~s", [Text]), fail ; true ),
    split_string(Text, "\n", "", Lines),
    convlist([Line, Outline]>>( Line \== "", atom_json_dict(Line, Outline, []) ), Lines, Found),
    ( Outlines = Found -> true ; format("~q prints ~q~n", [Goal, Text]), fail ).

% Steps under a negation are failures, whose clauses are shown with a full stop.
is_sound(Above, Node) :-
    Children = Node.get(children, []),
    (   string_concat("random:", Digits, Node.get(note, "")), number_string(Line, Digits),
        \+ string_concat(_, ".", Node.text), \+ sub_string(Node.text, _, _, _, "-->"), \+ is_about_ball(Node)
    ->  term_string(Shown, Node.text),
        strip_module(Shown, _, Goal),
        (   is_instance(Goal, Line, Children), \+ ( Goal = linked(_, _), ground(Goal), memberchk(Node.text, Above) )
        ->  nb_getval(steps, Steps), More is Steps + 1, nb_setval(steps, More)
        ;   format("no instance of line ~d: ~s~n", [Line, Node.text]), fail
        )
    ;   true
    ),
    maplist(is_sound([Node.text|Above]), Children).

is_about_ball(Node) :- string_concat(_, " is thrown and caught", Node.text).

% A group of goals that could not be run again is shown whole, and then only the head is checked.
is_instance(Goal, Line, Children) :-
    source_line(Line, Qualified),
    strip_module(Qualified, _, Clause),
    (   Clause = (Goal :- Body) -> true
    ;   Clause = (Goal, Guard => Rest) -> Body = (Guard, Rest)
    ;   Clause = (Goal => Body) -> true
    ;   Clause = Goal, Body = true
    ),
    exclude(is_about_ball, Children, Goals),
    maplist([Child, Step]>>( get_dict(text, Child, Text), catch(term_string(Step, Text), _, Step = unread) ), Goals,
            Steps),
    ( member(Child, Children), Child.get(note, "") == "holds" -> true ; once(phrase(steps(Body), Steps)) ).

% Some way through a body has these goals.
steps(Goal) --> { var(Goal) }, !, remainder.
steps(true) --> !.
steps(!) --> !.
steps((A, B)) --> !, steps(A), steps(B).
steps((A -> B ; C)) --> !, ( steps((A, B)) ; [\+ _], steps(C) ).
steps((A *-> B ; C)) --> !, steps((A -> B ; C)).
steps((A ; B)) --> !, ( steps(A) ; steps(B) ).
steps((A -> B)) --> !, steps((A, B)).
steps(call(A)) --> !, steps(A).
steps(once(A)) --> !, steps(A).
steps(call_cleanup(A, _)) --> !, steps(A).
steps(catch(A, _, B)) --> !, ( steps(A) ; steps(B) ).
steps(phrase(_, _)) --> !, [(_ --> _)].
steps(Qualified) -->
    [Shown],
    { strip_module(Qualified, _, Goal), strip_module(Shown, _, Step),
      (   memberchk(Goal, [p(_, _, _), fact(_, _), linked(_, _), choose(_, _), _ = _, member(_, _)])
      ->  Step = Goal
      ;   true
      )
    }.

remainder(_, []).
