% Delimited continuations, and tabling on top of them. The tables are native.

:- module('$tabling',
          [ reset/3, (table)/1, tnot/1, abolish_all_tables/0, abolish_table_subgoals/1,
            '$tabled'/2, '$tabled'/4, '$subsumptive'/2, '$worker_head'/2
          ]).

:- meta_predicate reset(0, ?, -), table(:), tnot(0), abolish_table_subgoals(:).

%!  reset(:Goal, ?Ball, -Continuation) is nondet.
%   Calls Goal. If that calls shift(Ball), Continuation is a goal for the rest of it; if it ends by itself, 0.
reset(Goal, Ball, Continuation) :- '$delimited'(Goal, reset(Ball, Continuation)).

'$delimited'(Goal, Reset) :- call(Goal), ended(Reset).

ended(reset(_, 0)).

%!  table(:Predicates) is det.
%   The predicates remember their answers, so left recursion ends and nothing is computed twice. In a head such as
%   path(_, _, min), a mode keeps one value for each set of the other arguments: min, max, first, last, sum,
%   lattice(Name/3) or po(Name/2).
%   `Predicates as subsumptive` answers a call from the table of a more general one, if there is one. The options
%   variant, shared and private change nothing, and the others of SWI-Prolog are refused.
table(Predicates) :-
    findall(Module-Spec-Options, declared(Predicates, [], Module, Spec, Options), Declared),
    forall(( member(_-_-Options, Declared), member(Option, Options) ), check_option(Option)),
    forall(member(Module-Spec-Options, Declared), table(Module, Spec, Options)).

declared(Qualified, Outer, Module, Spec, Options) :-
    strip_module(Qualified, Context, Specs),
    must_be(nonvar, Specs),
    (   ( Specs = (First, Rest) ; Specs = [First|Rest] )
    ->  ( declared(Context:First, Outer, Module, Spec, Options) ; declared(Context:Rest, Outer, Module, Spec, Options) )
    ;   Specs = (Inner as Given)
    ->  findall(Option, '$declared'(Context:Given, _, Option), Inherited, Outer),
        declared(Context:Inner, Inherited, Module, Spec, Options)
    ;   Specs \== [],
        Module-Spec-Options = Context-Specs-Outer
    ).

check_option(Option) :-
    (   memberchk(Option, [variant, subsumptive, shared, private])
    ->  true
    ;   throw(error(domain_error(supported_option, Option), context((table)/1, _)))
    ).

table(Module, Spec, Options) :-
    (   ( Spec = _/_ ; Spec = _//_ )
    ->  '$indicator'(Module:Spec, _, Name, Arity),
        functor(Modes, Name, Arity)
    ;   must_be(callable, Spec),
        Modes = Spec,
        functor(Modes, Name, Arity)
    ),
    functor(Head, Name, Arity),
    (   '$predicate'(Module:Head, Module, _), predicate_property(Module:Head, tabled)
    ->  abolish_all_tables
    ;   wrapper(Module, Modes, Options, Head, Body),
        findall(Head-Old, ( '$predicate'(Module:Head, Module, _), clause(Module:Head, Old) ), Earlier),
        ( Earlier == [] -> true ; abolish(Module:Name/Arity) ),
        '$worker_head'(Head, Worker),
        '$table_worker'(Module:(Head :- Body), Worker),
        forall(member(Head-Old, Earlier), '$store_clause'(Module:(Head :- Old), _))
    ).

'$worker_head'(Head, Worker) :-
    Head =.. [Name|Arguments],
    atom_concat(Name, ' tabled', WorkerName),
    Worker =.. [WorkerName|Arguments].

wrapper(Module, Modes, Options, Head, Body) :-
    Modes =.. [Name|Kinds],
    Head =.. [Name|Arguments],
    moded_arguments(Kinds, Arguments, Module, Open, Aggregates, Values, Wanted),
    Call =.. [Name|Open],
    '$worker_head'(Call, Worker),
    (   memberchk(subsumptive, Options)
    ->  (   Aggregates == []
        ->  Body = '$subsumptive'(Module:Call, Module:Worker)
        ;   throw(error(domain_error(supported_option, subsumptive), context((table)/1, 'together with modes')))
        )
    ;   Aggregates == []
    ->  Body = '$tabled'(Module:Call, Module:Worker)
    ;   Body = ( '$tabled'(Module:Call, Module:Worker, Aggregates, Values), Wanted = Values )
    ).

moded_arguments([], [], _, [], [], [], []).
moded_arguments([Kind|Kinds], [Argument|Arguments], Module, [Open|More], Aggregates, Values, Wanted) :-
    (   ( var(Kind) ; Kind == index ; Kind == (+) )
    ->  Open = Argument,
        moded_arguments(Kinds, Arguments, Module, More, Aggregates, Values, Wanted)
    ;   aggregate_for(Kind, Module, Aggregate)
    ->  Aggregates-Values-Wanted = [Aggregate|As]-[Open|Vs]-[Argument|Ws],
        moded_arguments(Kinds, Arguments, Module, More, As, Vs, Ws)
    ;   domain_error(tabled_mode, Kind)
    ).

aggregate_for(Kind, _, Kind) :- memberchk(Kind, [min, max, first, last, sum]).
aggregate_for(-, _, first).
aggregate_for(Kind, Context, Aggregate) :-
    Kind =.. [Sort, Qualified],
    memberchk(Sort, [lattice, po]),
    ( Qualified = Named/_ -> true ; Named = Qualified ),
    strip_module(Context:Named, Module, Head),
    functor(Head, Name, _),
    Aggregate =.. [Sort, Module:Name].

combine(min, Old, New, Best) :- ( New @< Old -> Best = New ; Best = Old ).
combine(max, Old, New, Best) :- ( New @> Old -> Best = New ; Best = Old ).
combine(first, Old, _, Old).
combine(last, _, New, New).
combine(sum, Old, New, Sum) :- Sum is Old + New.
combine(lattice(Join), Old, New, Best) :- once(call(Join, Old, New, Best)).
combine(po(Keeps), Old, New, Best) :- ( call(Keeps, Old, New) -> Best = Old ; Best = New ).

'$tabled'(Goal, Worker) :-
    term_variables(Goal, Variables),
    '$table_find'(Goal, Table, Status),
    answer(Status, Table, Variables, Worker, add(Table, Variables)).

'$tabled'(Goal, Worker, Aggregates, Values) :-
    term_variables(Values-Goal, All),
    append(Values, Key, All),
    '$table_find'(Goal, Table, Status),
    answer(Status, Table, [Key|Values], Worker, update(Table, Key, Aggregates, Values)).

% The call's answers are those of the general one that unify with it; several of those may give the same.
'$subsumptive'(Goal, Worker) :-
    '$table_general'(Goal, General),
    (   General =@= Goal
    ->  '$tabled'(Goal, Worker)
    ;   General = Module:Call,
        '$worker_head'(Call, GeneralWorker),
        '$tabled'(General, Module:GeneralWorker),
        Goal = General
    ).

answer(complete, Table, Answer, _, _) :- '$table_answer'(Table, Answer).
answer(incomplete, Table, Answer, _, _) :- shift('$waits'(Table, Answer)).
answer(fresh, Table, Answer, Worker, Result) :-
    % A table has all answers of its goal, whatever the constraints of the call that happens to make it.
    ( term_attvars(Answer, []) -> Free = Worker-Result ; copy_term_nat(Worker-Result, Free) ),
    ( '$recording' -> fill_unrecorded(Table, Free) ; fill(Table, Free) ),
    ( '$table_complete'(Table) -> '$table_answer'(Table, Answer) ; shift('$waits'(Table, Answer)) ).

% A table outlives explain/1, so its constraints are really posted. They are recorded when an answer is taken.
fill_unrecorded(Table, Work) :-
    setup_call_cleanup('$set_recording'(false), fill(Table, Work), '$set_recording'(true)).

fill(Table, Worker-Result) :-
    (   run(Worker, Result)
    ;   '$table_work'(Table, Continuation-Outcome),
        run(Continuation, Outcome)
    ;   true
    ).

% Runs a clause body to its end, or to a call that must wait. Always fails.
run(Goal, Result) :-
    '$delimited'(Goal, reset('$waits'(Table, Answer), Continuation)),
    ( Continuation == 0 -> record(Result) ; '$table_suspend'(Table, Answer, Continuation-Result) ),
    fail.

record(add(Table, Answer)) :-
    (   '$table_add'(Table, Answer)
    ->  true
    ;   copy_term(Answer, Plain, Found),
        sort(Found, Goals),
        ( Goals == [] -> '$table_add'(Table, Plain) ; '$table_add'(Table, Plain, '$wake'(Goals)) )
    ).
record(update(Table, Key, Aggregates, Values)) :-
    (   '$table_value'(Table, Key, Old)
    ->  maplist(combine, Aggregates, Old, Values, Best),
        Best \=@= Old
    ;   Best = Values
    ),
    '$table_replace'(Table, Key, Best).

%!  tnot(:Goal) is semidet.
%   The tabled Goal has no answer. It is an error if Goal depends on the call that negates it.
tnot(Goal) :-
    \+ ( reset(Goal, '$waits'(_, _), Continuation),
         ( Continuation == 0 -> true ; permission_error(negate, incomplete_table, Goal) )
       ).

%!  abolish_all_tables is det.
%!  abolish_table_subgoals(:Goal) is det.
%   Forgets all answers, or those of the calls that unify with Goal.
abolish_all_tables :- '$table_abolish'(_).

abolish_table_subgoals(Qualified) :-
    strip_module(Qualified, _, Goal),
    forall('$predicate'(Qualified, Module, _), '$table_abolish'(Module:Goal)).
