//! Tests that run the `ponens` command as a user would.

mod back_ends;
mod bad_arguments;
mod channels;
mod chess;
mod clues;
mod command;
mod cube;
mod dates;
mod dependencies;
mod examples;
mod explanations;
mod formats;
mod habits;
mod internals;
mod learning;
mod limits;
mod lint;
mod loading;
mod long_text;
#[cfg(unix)]
mod manual;
mod messages;
mod minizinc;
mod peer;
#[path = "../support/program.rs"]
mod program;
mod properties;
mod reasons;
mod scripts;
mod sources;
mod sudoku;
mod sudoku_files;
mod sudoku_patterns;
mod threads;
mod toplevel;
mod why;

use std::io::Write;
use std::process::{Command, Stdio};

struct Run {
    out: String,
    err: String,
    status: Option<i32>,
}

/// Runs `ponens` in a new directory with these files.
fn run_with(files: &[(&str, &[u8])], arguments: &[&str], input: &str) -> Run {
    run_under(&[], files, arguments, input)
}

fn run_under(environment: &[(&str, &str)], files: &[(&str, &[u8])], arguments: &[&str], input: &str) -> Run {
    let directory = tempfile::tempdir().unwrap();
    for (name, contents) in files {
        let path = directory.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, contents).unwrap();
    }
    let mut command = Command::new(program::path());
    command.args(arguments).current_dir(&directory).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    // The init file of whoever runs the tests stays out of them.
    command.env("XDG_CONFIG_HOME", directory.path());
    let mut child = command.envs(environment.iter().copied()).spawn().unwrap();
    let (mut pipe, input) = (child.stdin.take().unwrap(), input.to_owned());
    let writer = std::thread::spawn(move || pipe.write_all(input.as_bytes()));
    let output = child.wait_with_output().unwrap();
    _ = writer.join().unwrap();
    let text = |bytes| String::from_utf8_lossy(bytes).into_owned();
    Run { out: text(&output.stdout), err: text(&output.stderr), status: output.status.code() }
}

/// Loads a program as `p.pl`, and runs a goal.
fn run(program: &str, goal: &str) -> Run {
    run_with(&[("p.pl", program.as_bytes())], &["p.pl", "-g", goal, "-t", "halt"], "")
}

#[track_caller]
fn assert_has(text: &str, part: &str) {
    assert!(text.contains(part), "{part:?} is not in:\n{text}");
}
