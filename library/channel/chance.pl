% Events that neither side chooses.

awaits_chance(Position) :- member(Derivation, Position), arg(1, Derivation, [chance(_)|_]), !.

% Its present step has a chance event that has yet to happen.
has_chance_ahead(Derivation) :- arg(1, Derivation, Events), has_chance(Events).

has_chance(Events) :- nonvar(Events), Events = [Event|Later], ( Event = chance(_) -> true ; has_chance(Later) ).

% Its step has run already, so its notes know how chance will fall.
knows_chance([Derivation|Derivations]) :-
    ( Derivation = ready(Events, _, _), has_chance(Events) -> true ; knows_chance(Derivations) ).

no_chance_value :-
    throw(error(existence_error(chance_value, chance/1),
                context(_, 'the step of a chance event must generate its values'))).

% Grouped has all moves but the peer's.
with_chance(Position, Grouped, Turn, Moves) :-
    partition([move(_, chance(_), _)]>>true, Grouped, Chances, Own),
    (   Chances == []
    ->  Turn = program,
        Moves = Own,
        must_not_foresee(Position, Own)
    ;   Own = [move(_, Event, _)|_]
    ->  Chances = [move(_, Chance, _)|_],
        both_choose(Event, Chance)
    ;   Turn = chance,
        msort(Chances, InOrder),
        maplist(weight_of, InOrder, Weights),
        sum_list(Weights, Total),
        maplist(with_probability(Total), Weights, InOrder, Moves)
    ).

with_probability(Total, Weight, move(_, Event, Next), move(Probability, Event, Next)) :-
    Probability is Weight rdiv Total.

% A value counts once, however it is derived. If the step has weights, they are of all its chance events together.
weight_of(move(_, _, Next), Weight) :-
    (   Next = [Only], \+ is_halfway(Only)
    ->  noted(weight, Next, Weight)
    ;   findall(Later-Its, ( member(Derivation, Next), later_chances(Derivation, Later, Its) ), Pairs),
        sort(1, @<, Pairs, Distinct),
        pairs_values(Distinct, Weights),
        ( maplist(==(1), Weights) -> Weight = 1 ; sum_list(Weights, Weight) )
    ).

later_chances(Derivation, Chances, Weight) :-
    (   Derivation = ready(Events, Notes, _)
    ->  true
    ;   is_halfway(Derivation)
    ->  catch(step(Derivation, all, Events, Notes, _), error(instantiation_error, _), fail)
    ;   arg(2, Derivation, Notes),
        Events = []
    ),
    include([Event]>>( Event = chance(_) ), Events, Chances),
    note_in(weight, Notes, Weight).

% A send may decide which values chance has. But if it is only worked out from one of them, it has seen that early.
must_not_foresee(Position, Moves) :-
    (   maplist(values_of_chance, Moves, Lists), sort(Lists, [_, _|_]),
        member(Thread, Position),
        Thread = thread([Send|Later], _, _, _), \+ ground(Send), \+ is_unfinished(Thread),
        has_chance(Later),
        Seen = seen(no),
        \+ ( memberchk(chance(Value), Later),
             when(ground(Value), ( ground(Send) -> true ; nb_setarg(1, Seen, early) )),
             step(Thread, all, _, _, _),
             fail
           ),
        Seen == seen(early)
    ->  Moves = [move(_, Event, _)|_],
        throw(error(permission_error(foresee, chance_event, Event),
                    context(_, 'a send cannot depend on a chance event that comes after it')))
    ;   true
    ).

values_of_chance(move(_, _, Next), Values) :-
    findall(Value, ( member(ready(Events, _, _), Next), memberchk(chance(Value), Events) ), All),
    sort(All, Values).

% Each of Moves has its probability as its first argument.
drawn(Moves, Move) :- Point is random_float, drawn(Moves, Point, Move).

drawn([First|Others], Point, Move) :-
    arg(1, First, Probability),
    ( ( Point < Probability ; Others == [] ) -> Move = First ; Rest is Point - Probability, drawn(Others, Rest, Move) ).
