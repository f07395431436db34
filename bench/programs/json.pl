% A parser in the usual style, with library(dcg/basics): reads a generated JSON text again and again.

:- use_module(library(dcg/basics)).

main :-
    with_output_to(codes(Codes), document(6)),
    aggregate_all(sum(Size), ( between(1, 25, _), phrase(value(Value), Codes), size(Value, Size) ), Total),
    writeln(json(Total)).

document(0) :- !, write('[12, "leaf", true]').
document(Depth) :-
    Below is Depth - 1,
    format('{"depth": ~d', [Depth]),
    forall(between(1, 4, Number), ( format(', "part~d": ', [Number]), document(Below) )),
    write('}').

value(Value) --> blanks, plain(Value), !, blanks.

plain(object(Members)) --> "{", separated(member, Members), "}".
plain(array(Values)) --> "[", separated(value, Values), "]".
plain(text(Text)) --> "\"", string_without(`"`, Codes), "\"", { atom_codes(Text, Codes) }.
plain(true) --> "true".
plain(number(Number)) --> integer(Number).

member(Key-Value) --> value(text(Key)), ":", value(Value).

separated(Item, [First|Others]) --> call(Item, First), ( "," -> separated(Item, Others) ; { Others = [] } ).

size(object(Members), Size) :- !, pairs_values(Members, Values), size(array(Values), Size).
size(array(Values), Size) :- !, maplist(size, Values, Sizes), sum_list(Sizes, Size).
size(_, 1).
