//! Runs the Prolog cases: each `tests/cases/NAME.pl` must print `NAME.out` under `tests/driver.pl`.
//!
//! Every file runs on each back end, and with a collection at every safe point.
//! Set `CASES` to a part of a path to run only some.

#[path = "support/program.rs"]
mod program;

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

fn case_files(folder: &Path, found: &mut Vec<PathBuf>) {
    for path in folder.read_dir().unwrap().map(|entry| entry.unwrap().path()) {
        if path.is_dir() {
            case_files(&path, found);
        } else if path.extension().is_some_and(|extension| extension == "out") {
            found.push(path.with_extension("pl"));
        }
    }
}

/// The differences from the expected output, if any.
fn run(file: &Path, (variable, value): (&str, &str)) -> Option<String> {
    let mut command = Command::new(program::path());
    command.args(["-g", "main", "-t", "halt", "tests/driver.pl"]).arg(file).stdin(Stdio::null());
    let output = command.env(variable, value).output().unwrap();
    let (actual, expected) =
        (String::from_utf8_lossy(&output.stdout), std::fs::read_to_string(file.with_extension("out")).unwrap());
    (actual != expected).then(|| {
        let only_in = |text: &str, other: &str, sign: &str| -> String {
            text.lines()
                .filter(|line| !other.lines().any(|known| known == *line))
                .map(|line| format!("{sign} {line}\n"))
                .collect()
        };
        let errors = String::from_utf8_lossy(&output.stderr);
        format!(
            "{}:\n{}{}{errors}",
            file.display(),
            only_in(&expected, &actual, "want"),
            only_in(&actual, &expected, " got")
        )
    })
}

fn run_all(setting: (&str, &str)) {
    let mut files = Vec::new();
    case_files(Path::new("tests/cases"), &mut files);
    let filter = std::env::var("CASES").unwrap_or_default();
    files.retain(|file| file.to_string_lossy().contains(&filter));
    assert!(!files.is_empty(), "no case file matches");

    let failures: Vec<String> = files.iter().filter_map(|file| run(file, setting)).collect();
    assert!(failures.is_empty(), "\n{}", failures.join("\n"));
}

#[test]
fn cases_give_their_answers_as_bytecode() {
    run_all(("PONENS_NATIVE", "off"));
}

#[test]
fn cases_give_their_answers_as_machine_code() {
    run_all(("PONENS_NATIVE", "all"));
}

#[test]
fn cases_give_their_answers_with_a_collection_at_every_safe_point() {
    run_all(("PONENS_STRESS_COLLECTOR", "1"));
}
