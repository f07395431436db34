//! Runs the examples of the README, the manual and `--help`. Rust examples are doc tests, and JavaScript ones run in `web/`.
//!
//! The `prolog` blocks of a page make a program, `story.pl`. A `text` block may have queries on it after `?- `, and
//! commands after `$ `, each with its output, in which `…` stands for anything. The lines of an `sh` block must succeed.

use crate::{assert_has, run_with};
use std::path::Path;
use std::process::{Command, Stdio};

/// A folder with the files that examples name.
struct Desk(tempfile::TempDir);

impl Desk {
    fn new() -> Desk {
        let desk = Desk(tempfile::tempdir().unwrap());
        std::os::unix::fs::symlink(Path::new("examples").canonicalize().unwrap(), desk.0.path().join("examples"))
            .unwrap();
        std::os::unix::fs::symlink(crate::program::path(), desk.0.path().join("ponens")).unwrap();
        desk.write("proof.json", include_str!("../saved/proof-1.json"));
        desk.write("puzzles.txt", "1.....2..3.....4\n");
        desk.write("games.pgn", "1. e4 e5 *\n");
        desk.write("program.pl", "one(1).\n");
        desk.write("tests.plt", ":- begin_tests(one).\ntest(one) :- one(1).\n:- end_tests(one).\n");
        desk
    }

    fn write(&self, name: &str, text: &str) {
        std::fs::write(self.0.path().join(name), text).unwrap();
    }

    /// The output of a command, and then its errors and its status if it fails.
    fn run(&self, line: &str) -> Result<String, String> {
        let path = format!("{}:{}", self.0.path().display(), std::env::var("PATH").unwrap());
        let mut shell = Command::new("sh");
        shell.env("HOME", self.0.path());
        let output =
            shell.args(["-c", line]).env("PATH", path).current_dir(&self.0).stdin(Stdio::null()).output().unwrap();
        let text = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
        if output.status.success() { Ok(text) } else { Err(format!("{line}\n{text}{}", output.status)) }
    }
}

/// Layout does not count.
fn matches(expected: &str, found: &str) -> bool {
    let [expected, found] = [expected, found].map(|text| text.split_whitespace().collect::<String>());
    let Some((start, pattern)) = expected.split_once('…') else { return expected == found };
    let (middle, end) = pattern.rsplit_once('…').unwrap_or(("", pattern));
    let rest = found.strip_prefix(start).and_then(|rest| rest.strip_suffix(end));
    rest.and_then(|rest| middle.split('…').try_fold(rest, |rest, part| Some(rest.split_once(part)?.1))).is_some()
}

/// Each prompt's line, with the lines below it.
fn exchanges(block: &str) -> Vec<(&str, String)> {
    let mut found: Vec<(&str, String)> = Vec::new();
    for line in block.lines().map(str::trim) {
        match found.last_mut() {
            _ if line.starts_with("?- ") || line.starts_with("$ ") => found.push((line, String::new())),
            Some((_, output)) => output.extend([line, "\n"]),
            None => {}
        }
    }
    found
}

/// Adds the examples that go wrong to `faults`, and returns how many there are in all.
fn check_page(page: &Path, faults: &mut Vec<String>) -> usize {
    let (text, desk) = (std::fs::read_to_string(page).unwrap(), Desk::new());
    let (mut program, mut count) = (String::new(), 0);
    let mut check = |shown: &str, expected: &str, outcome: Result<String, String>| {
        count += 1;
        if !outcome.as_ref().is_ok_and(|found| matches(expected, found)) {
            faults.push(format!(
                "{}: {shown}\n{expected}but:\n{}",
                page.display(),
                outcome.unwrap_or_else(|text| text)
            ));
        }
    };
    desk.write("story.pl", "");
    for (language, block) in text.split("```").skip(1).step_by(2).filter_map(|block| block.split_once('\n')) {
        if language == "prolog" {
            program += block;
            desk.write("story.pl", &program);
            check(block, "", desk.run("ponens story.pl -t halt"));
        }
        let commands =
            block.lines().filter(|_| language == "sh").map(|line| line.replace("cargo run --release --", "ponens"));
        commands.filter(|line| line.starts_with("ponens")).for_each(|line| check(&line, "…", desk.run(&line)));
        // A query sees what those before it in its block have done.
        let (mut typed, mut shown) = (String::new(), String::new());
        for (line, output) in exchanges(block) {
            if let Some(command) = line.strip_prefix("$ ") {
                check(line, &output, desk.run(command));
                continue;
            }
            typed.extend([line, "\n"]);
            shown += &output;
            desk.write("typed.txt", &typed);
            check(line, &shown, desk.run("ponens story.pl < typed.txt"));
        }
    }
    count
}

#[test]
fn the_examples_in_the_manual_give_what_they_show() {
    let pages = Path::new("docs").read_dir().unwrap().map(|entry| entry.unwrap().path()).chain(["README.md".into()]);
    let mut faults = Vec::new();
    let count: usize =
        pages.filter(|page| page.extension() == Some("md".as_ref())).map(|page| check_page(&page, &mut faults)).sum();
    assert!(faults.is_empty() && count > 50, "{count} examples:\n\n{}", faults.join("\n"));
}

#[test]
fn the_reference_is_up_to_date() {
    let made = run_with(&[("r.pl", include_bytes!("../../docs/reference.pl"))], &["r.pl"], "");
    assert_eq!(made.err, "");
    assert!(
        made.out == std::fs::read_to_string("docs/reference.md").unwrap(),
        "docs/reference.pl says how to renew it"
    );
}

#[test]
fn every_help_has_examples_that_work() {
    let (desk, mut commands) = (Desk::new(), vec!["ponens".to_owned()]);
    while let Some(command) = commands.pop() {
        let help = desk.run(&format!("{command} --help")).unwrap();
        let section =
            |title| help.lines().skip_while(move |line| *line != title).skip(1).take_while(|line| !line.is_empty());
        let below =
            section("Commands:").filter_map(|line| line.split_whitespace().next()).filter(|name| *name != "help");
        commands.extend(below.map(|name| format!("{command} {name}")));
        assert_ne!(section("Examples:").count(), 0, "{command}");
        for example in section("Examples:") {
            assert_has(example, &command);
            desk.run(example).unwrap();
        }
    }
}

#[test]
fn completions_know_the_subcommands() {
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        assert_has(&run_with(&[], &["completions", shell], "").out, "perft");
    }
}
