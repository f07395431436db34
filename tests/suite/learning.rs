//! Long searches, as the command shows and limits them.

use crate::run_with;

/// Answers come at once, and no proof that one is the best.
const PIGEONS: &str = "
    :- use_module(library(clpfd)).
    apart([]).
    apart([X|Xs]) :- maplist(#\\=(X), Xs), apart(Xs).
    pigeons(Count, Options) :-
        length(Xs, Count), [Most|Xs] ins 1..Count, apart(Xs), maplist(#>=(Most), Xs),
        labeling([min(Most)|Options], [Most|Xs]).";

#[test]
fn the_learner_counts_towards_the_memory_limit() {
    let goal = "catch(pigeons(120, [learning(true)]), error(resource_error(_), _), write(refused)), \
                pigeons(120, [down, time_limit(2)]), write(', but not needed')";
    let run = run_with(&[("p.pl", PIGEONS.as_bytes())], &["p.pl", "--memory-limit=16m", "-g", goal, "-t", "halt"], "");
    assert_eq!((&*run.out, &*run.err), ("refused, but not needed", ""));
}

#[cfg(target_os = "linux")]
#[test]
fn a_terminal_shows_progress_and_ctrl_c_keeps_the_best() {
    use nix::sys::signal::{Signal, kill};
    use std::io::{Read, Write};
    let (terminal, home) = (nix::pty::openpty(None, None).unwrap(), tempfile::tempdir().unwrap());
    std::fs::write(home.path().join("p.pl"), PIGEONS).unwrap();
    let side = || terminal.slave.try_clone().unwrap();
    let mut child = std::process::Command::new(crate::program::path())
        .arg(home.path().join("p.pl"))
        .envs([("TERM", "xterm".as_ref()), ("HOME", home.path()), ("NO_COLOR", "1".as_ref())])
        .stdin(side())
        .stdout(side())
        .stderr(side())
        .spawn()
        .unwrap();
    let mut keyboard = std::fs::File::from(terminal.master);
    let wait_for = |keyboard: &mut std::fs::File, text: &[u8]| {
        let mut screen = Vec::new();
        while !screen.ends_with(text) {
            assert!(ponens_engine::host::has_input(&*keyboard, std::time::Duration::from_secs(60)), "{screen:?}");
            screen.push(0);
            keyboard.read_exact(screen.last_chunk_mut::<1>().unwrap()).unwrap();
        }
    };
    wait_for(&mut keyboard, b"?- ");
    keyboard.write_all(b"pigeons(30, []).\r").unwrap();
    wait_for(&mut keyboard, b"% labeling: best 30, bound ");
    wait_for(&mut keyboard, b" conflicts");
    kill(nix::unistd::Pid::from_raw(child.id() as i32), Signal::SIGINT).unwrap();
    wait_for(&mut keyboard, b"?- ");
    keyboard.write_all(b"fd_statistics(best, Best), halt(Best).\r").unwrap();
    assert_eq!(child.wait().unwrap().code(), Some(30));
}
