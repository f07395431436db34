% The standard's errors, in ISO mode.

t(Name, Outcome, in_iso_mode(Goal, Outcome)) :- case(Name, Goal).

in_iso_mode(Goal, Outcome) :-
    setup_call_cleanup(set_prolog_flag(iso, true),
                       catch(( Goal -> Outcome = Goal ; Outcome = false ), error(Formal, _), Outcome = Formal),
                       set_prolog_flag(iso, false)).

reads(Text, Term) :- open_string(Text, In), read(In, Term).
writes(Goal, Atom) :- with_output_to(atom(Atom), Goal).

case(atoms, G) :-
    member(G, [atom_length(1, _), atom_length(a, a), atom_length(a, -1), atom_chars(_, [a|_]), atom_chars(_, [a, f(b)]),
               atom_codes(_, [-1]), char_code(_, -1), char_code(ab, _), atom_concat(_, a, _), atom_concat(f(a), b, _),
               sub_atom(f(a), _, _, _, _), sub_atom(a, a, _, _, _), sub_atom(a, _, _, _, 1), sub_atom(a, -1, _, _, _)]).
case(numbers, G) :-
    member(G, [number_chars(_, [' ', '1']), number_chars(_, ['1', ' ']), number_chars(_, [-, ' ', '1']),
               number_chars(a, _), number_chars(_, foo), number_codes(_, [0'1, a]), number_chars(1, ['0', '1']),
               number_chars(_, ['0', '''', a])]).
case(arithmetic, G) :-
    member(G, [_ is 4 / 2, _ is 2 ** 2, _ is 2 ^ -1, _ is 1 mod 0, _ is foo(x), _ is 1.0 >> 1, _ is log(0),
               _ is sqrt(-1), _ is atan2(0, 0), _ is [1], _ is _ + 1]).
case(terms, G) :-
    member(G, [functor(_, _, 1), functor(_, f(a), 1), functor(_, 1, 1), functor(_, f, -1), arg(_, f(a), _),
               arg(1, a, _), arg(-1, f(a), _), _ =.. [], _ =.. [f(a), b], _ =.. [a|b], _ =.. [1, 2], compare(a, 1, 2),
               compare(1, 1, 2), sort(a, _), sort([a], b), keysort([a], _), keysort([_], _), term_variables(a, b)]).
case(control, G) :-
    member(G, [call(1), call((fail, 1)), call((true ; 1)), findall(_, _, _), findall(_, true, a), bagof(_, 1, _),
               setof(_, true, [a|b]), once(_), \+ 1, throw(_), halt(a), halt(_)]).
case(database, G) :-
    member(G, [asserta(_), asserta((a :- 1)), asserta((1 :- a)), asserta(atom(_)), clause(_, _), clause(1, _),
               clause(a, 1), clause(atom(_), _), clause(case(_, _), _), retract((atom(_) :- true)), retract((1 :- _)),
               abolish(a/_), abolish(a/b), abolish(1/1), abolish(a/(-1)), abolish(abolish/1), abolish(case/2),
               current_predicate(1), current_predicate(0/0), retractall(retractall(_))]).
case(operators, G) :-
    member(G, [op(1201, xfy, a), op(a, xfy, a), op(1, yfy, a), op(1, 1, a), op(1, xfy, 1), op(1, xfy, [a|_]),
               op(1, xfy, ','), op(999, xfy, '|'), op(1, xf, +), op(1, xfy, {}), current_op(1201, _, _),
               current_op(_, yfy, _), current_op(_, _, 1)]).
case(flags, G) :-
    member(G, [set_prolog_flag(_, a), set_prolog_flag(1, a), set_prolog_flag(date, a), set_prolog_flag(debug, trace),
               set_prolog_flag(max_arity, 1), current_prolog_flag(1, _), current_prolog_flag(warning, _)]).
case(streams, G) :-
    member(G, [open(_, read, _), open(f, 1, _), open(f, red, _), open(f, read, s), open(f(x), read, _),
               open(f, read, _, [bar]), open(f, read, _, _), open('no such file', read, _), close(_), close(foo),
               close(1), close(user_input, [foo]), current_input(1), set_input(user_output), get_char(user_output, _),
               get_char(1), get_code(a), get_byte(user_input, _), put_char(1), put_char(_), put_code(-1),
               put_byte(user_output, 1), nl(user_input), stream_property(foo, _), stream_property(_, foo),
               set_stream_position(user_input, foo), read_term(_, [bar]), write_term(a, [quoted(1)]),
               write_term(a, [foo]), write_term(a, foo)]).
case(syntax, G) :-
    member(G, [reads("- - a.", _), reads("f(a :- b).", _), reads("[a|b, c].", _), reads("a = \\+ b.", _),
               reads("'\\e'.", _), reads("1_000.", _), reads("- 1.", _), reads("f(- , a).", _), reads("* = * .", _),
               reads("1.e5.", _), reads("0'''.", _), writes(write_canonical([a]), _), writes(writeq(- (1)), _),
               writes(writeq(-(-(1))), _), writes(writeq(1 - (2 - 3)), _)]).
