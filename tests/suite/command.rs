use crate::{assert_has, run, run_with};
use std::io::Read;
use std::process::{Command, Stdio};

#[test]
fn the_exit_status_tells_how_the_goal_ended() {
    for (goal, status) in [("true", 0), ("fail", 1), ("throw(x)", 2), ("foo(", 2), ("halt(7)", 7)] {
        assert_eq!(run("", goal).status, Some(status), "{goal}");
    }
}

#[test]
fn errors_while_loading_count_only_when_asked() {
    let files = [("p.pl", &b"a b."[..])];
    assert_eq!(run_with(&files, &["p.pl", "-g", "halt"], "").status, Some(0));
    assert_eq!(run_with(&files, &["p.pl", "-g", "halt", "--on-error=status"], "").status, Some(1));
}

#[test]
fn a_script_gets_its_arguments() {
    let script = b"#!/usr/bin/env ponens\n:- initialization(main, main).\nmain(Words) :- print(Words).";
    let run = run_with(&[("s.pl", script)], &["s.pl", "one", "--", "--two"], "");
    assert_eq!((&*run.out, run.status), ("[one,'--two']", Some(0)));
}

#[test]
fn a_missing_file_and_a_bad_option_are_named() {
    let missing = run_with(&[], &["absent.pl"], "");
    assert_has(&missing.err, "'absent.pl' does not exist");
    assert_eq!(missing.status, Some(1));
    assert_has(&run_with(&[], &["--stack-limit=lots"], "").err, "512m");
}

#[test]
fn a_closed_pipe_ends_the_program_quietly() {
    let mut command = Command::new(crate::program::path());
    command.args(["-g", "repeat, writeln(y), fail"]).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    child.stdout.take().unwrap().read_exact(&mut [0; 2]).unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.stderr.len(), output.status.code()), (0, Some(0)));
}

#[test]
fn unit_tests_decide_the_exit_status() {
    let tests = |extra: &str| {
        format!(
            ":- begin_tests(p).
             test(a, X == 1) :- one(X).
             test(b, all(X == [1, 2])) :- member(X, [1, 2]).
             test(c, set(X == [1, 2])) :- member(X, [2, 1, 2]).
             test(d, error(instantiation_error)) :- atom_length(_, _).
             test(e, throws(ball)) :- throw(ball).
             test(f, [forall(member(X, [1, 2])), true(X < 3)]) :- true.
             test(g, [setup(nb_setval(k, 1)), cleanup(nb_delete(k)), nondet]) :- nb_getval(k, X), member(X, [1, 1]).
             test(h, blocked(later)) :- fail.
             test(i, condition(fail)) :- fail.
             test(j, fixme(soon)) :- fail.
             test(k, fail) :- one(2).
             {extra}
             :- end_tests(p)."
        )
    };
    let arguments =
        ["-f", "p.pl", "-s", "p.plt", "-g", "run_tests,halt", "-t", "halt(1)", "--on-error=status", "--", "--all"];
    let run = |extra| run_with(&[("p.pl", b"one(1)."), ("p.plt", tests(extra).as_bytes())], &arguments, "");
    let (good, bad) = (run(""), run("test(z, X == 2) :- one(X)."));
    assert_has(&good.err, "All 9 tests passed");
    assert_has(&bad.err, "p.plt:13: test p:z: wrong answer: 1==2");
    assert_eq!((good.status, bad.status), (Some(0), Some(1)));
}
