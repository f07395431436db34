% Completions and symbols.

most_items(200).

% Each predicate that File can call, perhaps more than once: the program's own, and then the libraries'.
visible(File, Name, Arity, Target) :- candidate_name(File, Name, Arity), callable_as(File, Name, Arity, Target).

candidate_name(File, Name, Arity) :-
    (   own_name(File, Name, Arity)
    ;   imported(File, _, Name, Arity, _)
    ;   documented(Name, Arity, _, _)
    ).

callable_as(File, Name, Arity, Target) :- current_module_of(File, Module), meaning(File, Module, Name, Arity, Target).

% An item is variable(Name), or predicate(Label, Written, Help).
completions(File, Place, Items) :-
    place_offset(File, Place, Offset),
    clause_tokens(File, Offset, Tokens),
    text(File, Text, _),
    \+ is_in_prose(Text, Offset),
    (   member(token(Kind, From, To), Tokens), From < Offset, Offset =< To, memberchk(Kind, [name(_), variable(_)]),
        Length is Offset - From, sub_atom(Text, From, Length, _, Prefix),
        sub_atom(Prefix, 0, 1, _, Initial), char_type(Initial, csym)
    ->  true
    ;   Prefix = '', From = none
    ),
    most_items(Most),
    findall(Item, limit(Most, completion(Prefix, From, Tokens, File, Item)), Items).

% The cursor is in a comment or between quotes. A letter that is typed there makes no word.
is_in_prose(Text, Offset) :-
    sub_string(Text, 0, Offset, _, Before),
    sub_string(Text, Offset, _, 0, After),
    atomics_to_string([Before, " x ", After], Probe),
    '$tokens'(Probe, 0, Tokens),
    At is Offset + 1,
    \+ memberchk(token(name(x), At, _), Tokens).

completion(Prefix, Typed, Tokens, _, variable(Name)) :-
    distinct(Name, ( member(token(variable(Name), From, _), Tokens), From \== Typed, Name \== '_' )),
    sub_atom(Name, 0, _, _, Prefix).
completion(Prefix, _, _, File, predicate(Label, Written, Help)) :-
    distinct(Name/Arity, ( candidate_name(File, Name, Arity), sub_atom(Name, 0, _, _, Prefix) )),
    callable_as(File, Name, Arity, Target),
    label(File, Name/Arity, Label),
    format(string(Written), "~q", [Name]),
    ( Target = library(_, _), help_text(File, Target, Arity, Found) -> Help = Found ; Help = "" ).

% A symbol is symbol(Label, File, Whole, NameRange), for each run of clauses of one predicate.
symbols(File, Symbols) :-
    findall((Name/Arity)-clause(From-To, Start, End),
            ( mention(File, _, Name, Arity, head, From, To), extent(File, From, Start, End) ),
            Clauses),
    group_pairs_by_key(Clauses, Runs),
    line_table(File, Lines),
    findall(symbol(Label, File, Whole, NameRange),
            (   member((Name/Arity)-Run, Runs),
                Run = [clause(Span, Start, _)|_], last(Run, clause(_, _, End)),
                label(File, Name/Arity, Label),
                span_range(Lines, Start-End, Whole),
                span_range(Lines, Span, NameRange)
            ),
            Symbols).

symbols_named(Part, Symbols) :-
    most_items(Most),
    findall(Symbol,
            limit(Most,
                  (   distinct(File, ( declared(File, _, Name, _, clauses), sub_atom_icasechk(Name, _, Part) )),
                      symbols(File, All), member(Symbol, All), arg(1, Symbol, Label), sub_atom_icasechk(Label, _, Part)
                  )),
            Symbols).
