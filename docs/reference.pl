% Writes the predicate reference from the comments in the source. A test fails when it is out of date:
%
%     cargo run -- docs/reference.pl > docs/reference.md

:- initialization(main, main).

main(_) :-
    '$documentation'(Entries),
    findall(Library-(Name/Arity-Text), member(doc(Name, Arity, Library, Text), Entries), Pairs),
    msort(Pairs, Sorted),
    group_pairs_by_key(Sorted, Groups),
    selectchk(system-BuiltIn, Groups, Libraries),
    format("# Predicate reference~n~n"),
    format("[reference.pl](reference.pl) makes this page from the comments in the source, which `help/1` shows too.~n"),
    format("An argument with `+` must be given, one with `-` is a result, `?` is either, `@` is left as it is, and~n"),
    format("`:` is a goal. A `det` predicate has one answer, `semidet` at most one, `multi` at least one, and~n"),
    format("`nondet` any number.~n~n"),
    pairs_keys(Libraries, Names),
    format("[Built-in predicates](#built-in-predicates)"),
    forall(member(Name, Names), link(Name)),
    format("~n~n## Built-in predicates~n"),
    entries(BuiltIn),
    forall(member(Name-Predicates, Libraries), library(Name, Predicates)).

link(Name) :-
    atomic_list_concat(Parts, /, Name),
    atomic_list_concat(Parts, Anchor),
    format(" ·~n[~w](#library~w)", [Name, Anchor]).

library(Name, Predicates) :-
    '$library_comment'(Name, Comment),
    format("~n## library(~w)~n~n```text~n~s~n```~n", [Name, Comment]),
    entries(Predicates).

% Predicates that share a comment share an entry.
entries(Predicates) :-
    pairs_values(Predicates, Texts),
    list_to_set(Texts, Distinct),
    forall(member(Text, Distinct), entry(Text)).

entry(Text) :-
    split_string(Text, "\n", " ", Lines),
    partition(prolog_help:is_signature, Lines, Signatures, Rest),
    ( append(Prose, [""|Example], Rest) -> true ; Prose = Rest, Example = [] ),
    nl,
    foldl([Signature, Start, ' ']>>format("~w``~s``", [Start, Signature]), Signatures, '- ', _),
    forall(member(Line, Prose), ( format("~n  "), string_chars(Line, Chars), maplist(put_plain, Chars) )),
    nl,
    (   Example == []
    ->  true
    ;   format("  ```text~n"),
        forall(member(Line, Example), ( Line == "" -> nl ; format("  ~s~n", [Line]) )),
        format("  ```~n")
    ).

put_plain(Char) :- ( sub_atom('\\`*<~#$', _, _, _, Char) -> put_char(\) ; true ), put_char(Char).
