//! Calls every public predicate with unbound, ill-typed, huge and cyclic arguments. None may bring the process down.

use crate::run_with;

const PROGRAM: &str = r#"
    % These end the run, wait, or reach outside the test's directory.
    unsafe(Name) :- memberchk(Name, [halt, told, abort, prolog, break, main, shell, sleep, working_directory, module, trace, tab,
                                     set_prolog_flag, set_stream, set_output, set_input, tell, append, at_halt, op, leash,
                                     sudoku_generate, tmp_file, tmp_file_stream, make_directory_path, initialization]).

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
