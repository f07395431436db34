//! What becomes of threads when the process halts.

use super::run;

const PROGRAM: &str = r#"
    % Goal runs in a thread until that says that it waits.
    start(Goal, Options) :- thread_create(Goal, _, Options), thread_get_message(waiting).
    wait :- thread_send_message(main, waiting), thread_get_message(never).
"#;

#[test]
fn halting_stops_the_other_threads_in_good_order() {
    let goal = "start(call_cleanup(wait, writeln(cleanup)), [at_exit(writeln(last))]), at_halt(writeln(hook))";
    assert_eq!(run(PROGRAM, goal).out, "hook\ncleanup\nlast\n");
}

#[test]
fn a_hook_of_a_thread_runs_at_the_halt() {
    let goal = "thread_create(at_halt(writeln(hook)), T), thread_join(T), writeln(joined)";
    assert_eq!(run(PROGRAM, goal).out, "joined\nhook\n");
}

#[test]
fn a_halt_in_a_thread_runs_each_hook_once() {
    let goal = "at_halt(writeln(early)), thread_create((thread_get_message(go), halt(3)), T), at_halt(writeln(late)), \
                thread_send_message(T, go), sleep(1000)";
    let run = run(PROGRAM, goal);
    assert_eq!((run.out.as_str(), run.status), ("early\nlate\n", Some(3)));
}

#[test]
fn the_files_of_a_thread_are_written_before_it_is_joined() {
    let goal = "thread_create((open(f, write, S), write(S, text)), T), thread_join(T), \
                read_file_to_string(f, Text, []), write(Text)";
    assert_eq!(run(PROGRAM, goal).out, "text");
}

#[test]
fn a_thread_has_the_directives_of_format() {
    let program = ":- format_predicate(0'X, marked(_, _)).\nmarked(_, Text) :- write(x(Text)).";
    assert_eq!(run(program, "thread_create(format('~X~n', [b]), T), thread_join(T)").out, "x(b)\n");
}
