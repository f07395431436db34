//! Text that is huge or has no end, and output that has nowhere to go.

use crate::{assert_has, run, run_with};

const PROGRAM: &str = "
    shared(0, a) :- !.
    shared(N, f(T, T)) :- M is N - 1, shared(M, T).
    ends(Goal) :- catch((Goal, write(finished)), Ball, (Ball = error(E, _) -> write(E) ; write(Ball))).
";

#[test]
fn a_time_limit_reaches_writing_and_reading() {
    for (setup, goal) in [
        ("shared(60, T)", "write(S, T)"),
        ("shared(60, T)", "print(S, T)"),
        ("shared(60, T)", "write_canonical(S, T)"),
        ("shared(60, T)", "format(S, '~q', [T])"),
        ("shared(60, T)", "term_to_atom(T, _)"),
        ("true", "tab(S, 10 ** 15)"),
        ("X is 1 << 100000000", "write(S, f(X))"),
        ("X is 1 << 100000000", "format(S, '~D', [X])"),
        ("X is 1 << 100000000", "atom_length(X, _)"),
        ("format(atom(A), '~*c', [30000000, 0'7])", "atom_number(A, _)"),
        ("format(atom(A), '~*c', [30000000, 0'7])", "term_to_atom(_, A)"),
    ] {
        let out = run(PROGRAM, &format!("open_null_stream(S), {setup}, ends(call_with_time_limit(0.05, {goal}))")).out;
        assert_eq!(out, "time_limit_exceeded", "{goal}");
    }
}

#[cfg(unix)]
#[test]
fn text_without_end_is_a_resource_error() {
    for goal in [
        "read(Zero, _)",
        "read_line_to_string(Zero, _)",
        "read_string(Zero, _, _)",
        "peek_string(Zero, 1000000000000, _)",
        "format(atom(_), '~w', [T])",
        "with_output_to(atom(_), write(T))",
        "with_output_to(atom(_), tab(10 ** 15))",
    ] {
        let setup = "set_prolog_flag(stack_limit, 4000000), open('/dev/zero', read, Zero), shared(60, T)";
        assert_eq!(run(PROGRAM, &format!("{setup}, ends({goal})")).out, "resource_error(memory)", "{goal}");
    }
}

#[test]
fn a_time_limit_reaches_a_read_that_waits() {
    let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_ponens"));
    command.args(["-g", "catch(call_with_time_limit(0.05, read(_)), time_limit_exceeded, halt(7))"]);
    let mut child = command.stdin(std::process::Stdio::piped()).spawn().unwrap();
    // Elsewhere a read cannot be broken off, and the end of the input ends it.
    let silent_input = child.stdin.take().filter(|_| cfg!(unix));
    assert_eq!(child.wait().unwrap().code() == Some(7), silent_input.is_some());
}

#[test]
fn the_readers_of_puzzles_and_games_refuse_an_overlong_line() {
    let line = "1".repeat(1_000_100);
    for arguments in [
        &["sudoku", "solve", "-"][..],
        &["sudoku", "generate", "--cages", "long"],
        &["cube", "order", "-"],
        &["cube", "order", "--stickers", "-"],
        &["chess", "status", "-"],
        &["chess", "replay", "-"],
        &["chess", "play"],
        &["chess", "uci"],
    ] {
        let run = run_with(&[("long", line.as_bytes())], arguments, &line);
        assert_eq!(run.status, Some(2), "{arguments:?}");
        assert_has(&run.err.replace(',', ""), "1000000");
    }
    assert_has(&run_with(&[], &["chess", "replay", "-"], &"e4\n".repeat(100_010)).err, "at most 100,000 moves");
}

#[cfg(target_os = "linux")]
#[test]
fn output_that_cannot_be_written_ends_the_toplevel() {
    let directory = tempfile::tempdir().unwrap();
    let queries = directory.path().join("queries");
    std::fs::write(&queries, "X = 1.\n".repeat(100_000) + "halt(7).\n").unwrap();
    let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_ponens"));
    command.stdin(std::fs::File::open(queries).unwrap()).stdout(std::fs::File::create("/dev/full").unwrap());
    let output = command.output().unwrap();
    assert_eq!(output.status.code(), Some(2));
    assert_eq!(String::from_utf8_lossy(&output.stderr).matches("Cannot write").count(), 1);
}

#[cfg(unix)]
#[test]
fn temporary_files_are_private_and_are_removed() {
    let goal = "tmp_file_stream(text, F, _), tmp_file(a, N), file_directory_name(N, D), open(N, write, _),
                forall(member(P, [F, D]), (format(atom(C), 'ls -ld ~w | cut -c 1-10', [P]), shell(C)))";
    let directory = tempfile::tempdir().unwrap();
    let environment = [("TMPDIR", directory.path().to_str().unwrap())];
    assert_eq!(crate::run_under(&environment, &[], &["-g", goal, "-t", "halt"], "").out, "-rw-------\ndrwx------\n");
    assert_eq!(directory.path().read_dir().unwrap().count(), 0);
}

#[test]
fn text_in_many_streams_counts_towards_the_memory_limit() {
    let goal = "format(atom(A), '~*c', [1000000, 97]), ends((between(1, 200, _), open_string(A, _), fail))";
    let run = run_with(&[("p.pl", PROGRAM.as_bytes())], &["--memory-limit=40m", "p.pl", "-g", goal, "-t", "halt"], "");
    assert_eq!(run.out, "resource_error(memory)");
}

#[test]
fn long_text_is_split_at_any_of_many_separators() {
    let goal = "format(atom(Text), '~*c,~*c', [1000000, 97, 1000000, 97]), format(atom(Many), '~*c,', [1000000, 98]),
                split_string(Text, Many, Many, Parts), maplist(string_length, Parts, Lengths), write(Lengths)";
    assert_eq!(crate::run("", goal).out, "[1000000,1000000]");
}
