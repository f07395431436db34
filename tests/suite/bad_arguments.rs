//! Calls predicates with unbound, ill-typed, huge, cyclic and forged arguments. None may bring the process down.

use crate::run_with;

const PROGRAM: &str = r#"
    % These end the run, wait, or reach outside the test's directory.
    unsafe(Name) :- member(Part, [thread_, concurrent, first_solution, '$spawn']), sub_atom(Name, _, _, _, Part).
    unsafe(Name) :- memberchk(Name, [halt, told, abort, prolog, break, main, shell, sleep, working_directory, module, trace, tab,
                                     set_prolog_flag, set_stream, set_output, set_input, tell, append, at_halt, op, leash,
                                     sudoku_generate, tmp_file, tmp_file_stream, make_directory_path, initialization]).
    unsafe(Name) :- memberchk(Name, [process_create, process_kill, process_group_kill, setenv, unsetenv, edit, argv_options,
                                     cli_enable_development_system, copy_directory, delete_directory_contents,
                                     delete_directory_and_contents, directory_member, link_file, chmod, set_time_file]).
    unsafe(Name) :- memberchk(Name, [alarm, alarm_at, unix, set_feature, push_op, push_operators]).

    argument(Term) :-
        Loop = f(Loop), Ring = [a|Ring], Big is 1 << 70, Minus is -Big, Nan is nan,
        random_member(Term, [_, _, _, a, [], '', 0, 1, -1, 2, 1.5, Nan, Big, Minus, 4611686018427387904, 1r2, "é s", f(_), a/1, a-1,
                             [_|_], [a|b], [1, 2], [a, b], [_, _], [[1]], [f(x)], Loop, Ring, _:_, m:1, (a, 1), 1..3, "~w~*c", atom(_)]).

    main :-
        ( getenv('ROUNDS', Text) -> atom_number(Text, Rounds) ; Rounds = 12 ),
        set_random(seed(Rounds)),
        '$system_predicates'(All),
        sort(All, Indicators),
        open_null_stream(Null),
        forall(( member(Name/Arity, Indicators), \+ unsafe(Name), between(1, Rounds, _) ),
               ( length(Arguments, Arity), maplist(argument, Arguments), Goal =.. [Name|Arguments],
                 format(user_output, "~q~n", [Goal]), flush_output(user_output), set_output(Null),
                 catch(ignore(call_with_inference_limit(fuzz:Goal, 3000, _)), _, true) )),
        write(user_output, survived).
"#;

#[test]
fn no_argument_crashes_a_predicate() {
    let program = format!(":- op(450, xfx, ..).\n{PROGRAM}");
    let run = run_with(&[("p.pl", program.as_bytes())], &["p.pl", "--stack-limit=16m", "-g", "main", "-t", "halt"], "");
    assert_eq!(
        run.out.lines().last(),
        Some("survived"),
        "{:?}",
        run.err.lines().rfind(|line| line.contains("panicked") || line.contains("overflow"))
    );
}

/// Good calls of the solvers' inner predicates, in which a few parts are then changed, dropped or repeated.
const FORGERIES: &str = r#"
    model(model([variable(a, [1, 2, 3]), variable(b, [1, 2, 3]), variable(c, [0, 1, 2]), variable(d, [1, 2])], Rules)) :-
        random_subseq([ rule("d", 0, different([0, 1, 2])), rule("e", 4, either([claim(0, 1, true), claim(1, 2, false)])),
                        rule("p", 5, either([claim(2, 1, true), claim(3, 2, true)]))
                      ], Rules, _).
    clues(model(Variables, [[1-one, 2-two]], Clues), A) :-
        Variables = [ variable(A, unknown, name(a, ""), 1, ..(1, 3)), variable(B, unknown, name(b, "here"), 0, ..(1, 3)),
                      variable(C, helper, name(c, ""), 0, ..(0, 2)), variable(D, value, text(A + B), 0, ..(1, sup))
                    ],
        random_subseq([ clue(worded, "d", [all_different([A, B, C])]),
                        clue(background, text("", A), [stated(t, tuples_in([[A, D]], [[1, 2], [2, 1], [3, 1]]))]),
                        clue(worded, "s", [#=(10*A + B, 10*C + D + 1), #<(A, B)]),
                        clue(definition, "o", [#\/(#=(A // C, B), #>(D * A, 2))]),
                        clue(worded, "c", [circuit([A, B, C, D])]), clue(worded, "n", [counts([A, B, C], [1, 2], [D, 1])]),
                        clue(worded, "r", [cumulative([[A, 1, 1], [B, C, D]], 2), disjoint2([[A, 1, B, 2], [C, 2, D + 1, 1]])]),
                        clue(question, "q", [#<(A, B + 1)])
                      ], Clues, _).
    shape(shape(2, 2, false, "", "")).
    shape(shape(0, 0, true, "a a b b a a b b c c d d c c d d", "3=r1c1,r1c2")).
    grid([[1, 0, 0, 4], [0, 4, 1, 0], [2, 0, 4, 0], [0, 3, 0, 0]]).
    group(group([[[1, 2, 3], [4, 5]], [2, 1, 3]])).

    good('$explain'(Model, request(Question, "", [], [r-[A, 1, text(x)]]), 0.2, [proof(_), steps(_), text(svg, _)])) :-
        clues(Model, A), random_member(Question, [everything, constraint, least(A), greatest(A)]).
    good(Goal) :-
        clues(Model, A),
        random_member(Goal, [ '$conflicting_clues'(Model, _), '$redundant_clues'(Model, _),
                              '$next_repair'(Model, repairs([[0, 2]], [[0]]), _, _),
                              '$make_puzzle'(Model, [A], recipe(0, 1, true, 1), 0.1, _)
                            ]).
    good('$saturate'(Model, 300, 1, _, _, _)) :- model(Model).
    good('$render'(Format, outline("t", [node("a", "", plain, [node("b", "c", folded, [])])], ["end"], false), _)) :-
        member(Format, [text, svg, dot]).
    good('$export_proof'(Json, Format, _)) :-
        model(Model), '$saturate'(Model, 50, 1, _, _, Json), random_member(Format, [dimacs, dot, svg]).
    good('$perm_product'([[[1, 2], [3, 4]], [3, 1, 2]], _)).
    good(Goal) :-
        group(G),
        member(Goal, [ '$group_levels'(G, _), '$group_contains'(G, [[1, 3]]), '$group_element'(G, [1, 1, 0], _),
                       '$group_stabiliser'(G, [1, 4], _), '$coset_leader'(G, [[1, 7]], _), '$group_word'(G, [[1, 3]], _),
                       '$perm_text'("(1,2)(3 4)", _), '$group_obstacle'(G, [[1, 7]], _), '$group_centre'(G, _),
                       '$group_classes'(G, _), '$group_derived'(G, _), '$group_sylow'(G, 2, _), '$group_normal'(G, G),
                       '$group_normals'(G, _), '$group_order'(G, _)
                     ]).
    good(Goal) :-
        member(Size, [2, 3]), cube_after(Size, "R U", State), cube_stickers(State, Colours), atom_string(Colours, Text),
        random_member(View, [order, reasons, permutation, stickers, text, svg]),
        member(Goal, [ '$cube_turned'(State, "(R U')3 F2", true, _), '$cube_view'(View, State, _),
                       '$cube_read'(Size, Text, _), '$cube_moves'("[R, U]2 x", _)
                     ]).
    good('$cube_solve'(State, quarter, _)) :- cube_after(2, "R", State).
    good(Goal) :-
        shape(S), grid(G),
        member(Goal, [ '$sudoku_read'(S, "1..4.41.2.4..3..", _), '$sudoku_solve'(S, G, 2, _, _),
                       '$sudoku_explain'(S, G, none, svg, 0.1, _), '$sudoku_explain'(S, G, step, html, 0.1, _),
                       '$sudoku_generate'(S, recipe(4, 8, true, mirror, any, false), 0.01, _)
                     ]).

    forged(Term, Forged) :-
        (   compound(Term), maybe(9, 10)
        ->  (   is_list(Term), maybe(1, 4)
            ->  random_select(Item, Term, Fewer), random_member(Forged, [Fewer, [Item|Term], [], [Item]])
            ;   ( is_list(Term) -> Parts = Term, Forged = Changed ; Term =.. [Name|Parts] ),
                length(Parts, Count), random_between(1, Count, Place),
                nth1(Place, Parts, Old, Others), forged(Old, New), nth1(Place, Changed, New, Others),
                ( nonvar(Name) -> Forged =.. [Name|Changed] ; true )
            )
        ;   string(Term), string_chars(Term, [First|Chars]), maybe(4, 5)
        ->  random_select(_, [First|Chars], Fewer), random_member(Char, ['0', '1', '2', '9', é, ' ', First]),
            random_select(Char, More, Fewer), random_member(Kept, [Fewer, More, More]), string_chars(Forged, Kept)
        ;   integer(Term), maybe(4, 5)
        ->  random_member(Forged, [-1, 0, 0, 1, 1, 2, 2, 3, 4, 5, 9, 10, 33, 64, 256, 65535, 65536, 1099511627776, 4294967296])
        ;   random_member(Forged, [_, a, [], "", 0, 1.5, f(), f(_), true, false, 4611686018427387904, [[]]])
        ).

    main :-
        ( getenv('ROUNDS', Text) -> atom_number(Text, Rounds) ; Rounds = 100 ),
        set_random(seed(Rounds)),
        forall(( between(1, Rounds, _), good(Good), Good =.. [Name|Arguments], random_between(1, 3, Changes),
                 length(Steps, Changes), foldl([_, Old, New]>>forged(Old, New), Steps, Arguments, Forged),
                 is_list(Forged), Goal =.. [Name|Forged] ),
               ( format("~q~n", [Goal]), flush_output, catch(ignore(call_with_time_limit(0.05, Goal)), _, true) )),
        write(survived).
"#;

#[test]
fn no_forged_structure_crashes_a_solver() {
    let run = run_with(&[("p.pl", FORGERIES.as_bytes())], &["p.pl", "-g", "main", "-t", "halt"], "");
    assert_eq!((run.out.lines().last(), &*run.err), (Some("survived"), ""));
}

#[test]
fn a_model_with_too_many_rivals_is_refused() {
    let run = crate::run("", "numlist(1, 40000, Values), saturate([a-Values], [], _)");
    crate::assert_has(&run.err, "pairs of values may exclude each other");
}
