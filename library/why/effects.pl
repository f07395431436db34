% Whether a goal may be run again, or in place of being skipped: it changes nothing, and gives the same each time.
%
% The clauses that it may reach are read. Writing to the current output does not count, as a second run discards that.
% A goal that is not known until it is called counts as an effect, and so do constraints other than dif/2.

% What an explanation finds out on the way: whether its whole query is repeatable, and the derivations of tables.pl.
new_knowledge(Goal, knowledge(Copy, unknown, none)) :- cells_read(Cells), '$abridged'(Goal, Cells, Copy, _).

% Of a query and of an arithmetic expression.
cells_read(10_000).

query_is_repeatable(Knowledge) :-
    Knowledge = knowledge(Goal, Known, _),
    (   Known == unknown
    ->  ( has_effects(Goal) -> Verdict = false ; Verdict = true ),
        nb_setarg(2, Knowledge, Verdict),
        Verdict == true
    ;   Known == true
    ).

is_repeatable(Goal, View) :-
    get_dict(knowledge, View, Knowledge),
    ( arg(2, Knowledge, true) -> true ; \+ has_effects(Goal) ).

has_effects(Module:Goal) :-
    setup_call_cleanup(trie_new(Seen), catch(once(effect(Goal, Module, Seen)), error(_, _), true), trie_destroy(Seen)).

effect(Goal, Module, Seen) :-
    (   ( var(Goal) ; Goal == '…' )
    ->  true
    ;   '$goal_kind'(Module, Goal, Kind, Home:Plain),
        (   ( Kind == shipped ; Kind == leaf )
        ->  ( ( var(Plain) ; Plain = _:_ ) -> true ; '$predicate'(Home:Plain, _, _), shipped_effect(Plain, Home, Seen) )
        ;   Kind \== facts,
            functor(Plain, Name, Arity),
            \+ trie_lookup(Seen, Home:Name/Arity, _),
            trie_insert(Seen, Home:Name/Arity),
            functor(Head, Name, Arity),
            clause(Home:Head, Body),
            Body \== true,
            effect(Body, Home, Seen)
        )
    ).

shipped_effect(Goal, Module, Seen) :-
    (   \+ is_harmless(Module:Goal)
    ->  true
    ;   Goal =.. [>>, Header, Body|Arguments]
    ->  ( nonvar(Header), Header = _/Parameters -> true ; Parameters = Header ),
        \+ ( is_list(Parameters), length(Parameters, Taken), length(Arguments, Given), Extra is max(0, Given - Taken),
             \+ closure_effect(Extra, Body, Module, Seen) )
    ;   '$meta_arguments'(Module:Goal, Specifiers)
    ->  nth1(Position, Specifiers, Specifier),
        arg(Position, Goal, Argument),
        closure_effect(Specifier, Argument, Module, Seen)
    ;   functor(Goal, Name, 2), memberchk(Name, [is, <, >, =<, >=, =:=, =\=]),
        cells_read(Cells),
        '$abridged'(Goal, Cells, Expression, _),
        sub_term(Part, Expression), nonvar(Part),
        memberchk(Part, [random(_), random_float, random, cputime, realtime])
    ).

closure_effect(Specifier, Closure, Module, Seen) :-
    (   ( Specifier == 0 ; Specifier == (^) )
    ->  effect(Closure, Module, Seen)
    ;   integer(Specifier)
    ->  length(Extra, Specifier),
        ( '$called_goal'(Module:apply(Closure, Extra), Home:Goal) -> effect(Goal, Home, Seen) ; true )
    ;   Specifier == (//),
        strip_module(Module:Closure, Home, Body),
        ( '$marked_phrase'(Body, _, _, Goal) -> effect(Goal, Home, Seen) ; true )
    ).

is_shipped(Goal) :- '$predicate'(Goal, Home, _), ( Home == system -> true ; '$library_exports'(Home, _) ).

% Backtracking undoes setarg/3, but a second run would find the term changed. Of the libraries listed, only
% group_random/2,3 has an effect; a test sees to that.
is_harmless(Module:Goal) :-
    functor(Goal, Name, Arity),
    is_shipped(Module:Goal),
    (   '$is_pure_builtin'(Module:Goal)
    ->  Name \== setarg
    ;   '$predicate'(Module:Goal, Home, _),
        memberchk(Home, [ '$inline', '$interpreter', '$solutions', '$terms', '$text', aggregate, apply, assoc, ctypes,
                          dcg_basics, dcg_high_order, dicts, dif, error, heaps, lists, option, ordsets, pairs,
                          perm_group,
                          prolog_occurs, rbtrees, solution_sequences, sort, strings, ugraphs, yall
                        ])
    ->  Name \== group_random
    ;   ( Goal = format(Format) ; Goal = format(Format, _) ; Goal = format(Sink, Format, _), compound(Sink) )
    ->  text_to_string(Format, Text),
        \+ sub_string(Text, _, _, _, "@"),
        \+ current_format_predicate(_, user:_)
    ;   memberchk(Name/Arity, [write/1, writeln/1, writeq/1, nl/0, tab/1])
    ->  true
    ;   memberchk(Name, [ ^, apply, atom_concat, because, between, call_dcg, catch, char_type, clause, code_type,
                          findall, get_dict, length, not_exists, phrase, repeat, string_concat, sub_atom, sub_string,
                          throw, tnot, undefined
                        ])
    ).
