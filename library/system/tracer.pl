% A four-port tracer. The toplevel runs a query under it while tracing is on, or while there are spy points.

:- module('$tracer',
          [trace/0, notrace/0, tracing/0, debug/0, nodebug/0, spy/1, nospy/1, nospyall/0, leash/1, notrace/1,
           '$watched'/2]).

:- meta_predicate notrace(0).

:- meta_predicate spy(:), nospy(:).

:- dynamic mode/1,      % creep, or skip(Depth); none while leaping
           spied/2,
           unleashed/1.

set_mode(Mode) :- retractall(mode(_)), assertz(mode(Mode)).

%!  trace is det.
%!  notrace is det.
%!  tracing is semidet.
%   Start and stop showing each call, exit, redo and failure, and ask if they are shown. Use  trace, Goal  as a query.
trace :- set_mode(creep).
notrace :- retractall(mode(_)).
tracing :- mode(_).

%!  notrace(:Goal) is semidet.
%   Calls Goal once, without showing it in the tracer.
notrace(Goal) :- once(Goal).

%!  debug is det.
%!  nodebug is det.
%   Stop tracing until the next spy point, and stop it altogether, which removes the spy points.
debug :- notrace.
nodebug :- notrace, nospyall.

%!  spy(:Predicates) is det.
%!  nospy(:Predicates) is det.
%!  nospyall is det.
%   Tracing starts at a call to a predicate with a spy point. A predicate is given as Name or Name/Arity.
spy(Predicates) :- forall(named(Predicates, Name, Arity), assertz(spied(Name, Arity))).
nospy(Predicates) :- forall(named(Predicates, Name, Arity), retractall(spied(Name, Arity))).
nospyall :- retractall(spied(_, _)).

named(Predicates, Name, Arity) :-
    '$declared'(Predicates, _, Item), ( atom(Item) -> Name = Item ; '$indicator'(Item, _, Name, Arity) ).

%!  leash(+Ports) is det.
%   With -Port the tracer shows a port without stopping there, and with +Port it stops. Port may be a list, or `all`.
leash(Ports) :-
    must_be(nonvar, Ports),
    (   is_list(Ports) -> maplist(leash, Ports)
    ;   Ports = -Which -> forall(port_named(Which, Port), assertz(unleashed(Port)))
    ;   Ports = +Which -> forall(port_named(Which, Port), retractall(unleashed(Port)))
    ;   domain_error(port_specifier, Ports)
    ).

port_named(Names, Port) :-
    ( is_list(Names) -> member(Name, Names) ; Name = Names ),
    must_be(atom, Name),
    ( ports_named(Name, Ports) -> member(Port, Ports) ; domain_error(port_name, Name) ).

ports_named(Name, [Name]) :- memberchk(Name, [call, exit, redo, fail, exception]).
ports_named(all, [call, exit, redo, fail, exception]).
ports_named(full, Ports) :- ports_named(all, Ports).
ports_named(tight, [call, redo, fail, exception]).
ports_named(half, [call, redo]).
ports_named(loose, [call]).
ports_named(none, []).

% Watched runs a query under the tracer, if that may have anything to show.
'$watched'(Query, Watched) :-
    strip_module(Query, _, Goal),
    (   ( mode(_) ; spied(_, _)
        ; nonvar(Goal), Goal = (_, _), comma_list(Goal, Goals), member(Part, Goals), Part == trace )
    ->  ( mode(skip(_)) -> trace ; true ),
        Watched = '$interpret'(Query, '$tracer':observe, 1, _)
    ;   Watched = Query
    ).

% The observer's state is the depth.
observe(Event, Depth, Depth) :-
    (   Event = step(Goal, Module, Kind, Definition, _)
    ->  (   ( Kind == group ; Kind == first ; Kind = condition(_) )
        ->  '$take'(Event, '$tracer':observe, Depth, _)
        ;   is_unseen(Goal)
        ->  call(Definition)
        ;   Deeper is Depth + 1,
            '$unmarked'(Goal, Plain),
            ( Module \== user, '$program_goal'(Module:Plain, _) -> Shown = Module:Plain ; Shown = Plain ),
            box(Shown, Depth, '$take'(Event, '$tracer':observe, Deeper, _))
        )
    ;   true
    ).

is_unseen(Goal) :-
    callable(Goal),
    (   Goal = '$terminals'(Words, _, _)
    ->  Words == []
    ;   memberchk(Goal, [true, trace, notrace, notrace(_), nodebug, halt])
    ).

box(Goal, Depth, Proof) :- catch(ports(Goal, Depth, Proof), '$observer'(retry(Depth)), box(Goal, Depth, Proof)).

ports(Goal, Depth, Proof) :-
    port(call, Goal, Depth),
    (   catch(call_cleanup(Proof, Finished = true), error(Formal, Context),
              ( port(exception, Goal, Depth), throw(error(Formal, Context)) )),
        (   Finished == true
        ->  !
        ;   ( true ; port(redo, Goal, Depth), fail )
        ),
        port(exit, Goal, Depth)
    ;   port(fail, Goal, Depth),
        fail
    ).

port(Port, Goal, Depth) :-
    functor(Goal, Name, Arity),
    (   ( mode(skip(Level)) -> Depth =< Level ; mode(creep) ; spied(Name, Arity) )
    ->  trace,
        memberchk(Port-Label, [call-'Call', exit-'Exit', redo-'Redo', fail-'Fail', exception-'Exception']),
        copy_term_nat(Goal, Shown),
        current_prolog_flag(debugger_write_options, Options),
        format(user_error, "   ~w: (~d) ~W", [Label, Depth, Shown, Options]),
        (   stream_property(user_input, tty(true)), \+ unleashed(Port)
        ->  ask(Port, Depth)
        ;   nl(user_error)
        )
    ;   true
    ).

ask(Port, Depth) :-
    write(user_error, ' ? '),
    get_single_char(Key),
    (   member(Keys-Command, [`c \r\n`-creep, `s`-skip, `l`-leap, `r`-retry, `f`-fail, `n`-nodebug,
                              [0'a, 3, 4, -1]-abort]),
        memberchk(Key, Keys)
    ->  writeln(user_error, Command),
        obey(Command, Port, Depth)
    ;   format(user_error, "~n   c or space: creep, s: skip, l: leap, r: retry, f: fail, n: no debug, a: abort", []),
        ask(Port, Depth)
    ).

obey(creep, _, _).
obey(skip, Port, Depth) :- ( memberchk(Port, [call, redo]) -> set_mode(skip(Depth)) ; true ).
obey(leap, _, _) :- notrace.
obey(retry, _, Depth) :- throw('$observer'(retry(Depth))).
obey(nodebug, _, _) :- nodebug.
obey(abort, _, _) :- notrace, abort.
