//! Sorts the words of the command line into those for Ponens and those for the program.
//!
//! A *script* is a first file that has `initialization(Goal, main)`. It gets the options that Ponens does not know, and
//! if it starts with `#!`, all that follow its name.

use super::lines::Lines;
use super::swipl_flags;
use ponens_syntax::{OperatorTable, Operators, Parsed, Read, ReadOptions, read_term};
use std::cell::LazyCell;
use std::ffi::OsString;
use std::io::Read as _;

const END_OF_OPTIONS: &str = "--";
const INTERPRETER_LINE: &str = "#!";
/// `ponens lint` loaded `lint.pl` before it was a subcommand. So a program of such a name comes first, unless the words
/// that follow are plainly meant for the subcommand.
const YIELDING_SUBCOMMANDS: [&str; 3] = ["lint", "lsp", "minizinc"];

/// The same command line, with the flags of `swipl` translated and a script's arguments behind `--`.
pub fn sorted(command: &clap::Command, words: Vec<OsString>) -> Result<Vec<OsString>, String> {
    // Words that are not text are left for the parser to refuse.
    let Some(texts) = words.iter().map(|word| word.to_str()).collect::<Option<Vec<&str>>>() else { return Ok(words) };
    if texts.len() < 2 || calls_subcommand(command, &texts[1..]) {
        return Ok(words);
    }
    let end = texts.iter().position(|&word| word == END_OF_OPTIONS).unwrap_or(texts.len());
    let (mut rest, mut own, mut passed) = (&texts[1..end], vec![texts[0]], Vec::new());
    while rest.first().is_some_and(|word| is_option(word)) {
        take_option(command, &mut rest, &mut own)?;
    }
    if let Some(&file) = rest.first() {
        let files = 1 + rest[1..].iter().take_while(|word| is_source(word)).count();
        let is_script = LazyCell::new(|| has_main_goal(file));
        let gets_all = rest.len() > 1 && has_interpreter_line(file) && *is_script;
        // As under `swipl`, only a script that is named like a source takes further sources.
        let files = if gets_all && !is_source(file) { 1 } else { files };
        own.extend(rest.split_off(..files).unwrap_or_default());
        while let Some(&word) = rest.first() {
            if gets_all || (is_option(word) && !is_own_option(command, rest) && *is_script) {
                passed.extend(rest.split_off_first());
            } else if is_option(word) {
                take_option(command, &mut rest, &mut own)?;
            } else if passed.is_empty() {
                own.extend(rest.split_off_first());
            } else {
                passed.extend(rest.split_off_first());
            }
        }
    }
    passed.extend(texts.iter().skip(end + 1));
    own.extend((!passed.is_empty()).then_some(END_OF_OPTIONS));
    let mut sorted: Vec<OsString> = own.iter().chain(&passed).map(OsString::from).collect();
    if let Some(file) = own.get(1).filter(|first| command.find_subcommand(first).is_some()) {
        sorted[1] = format!("./{file}").into();
    }
    Ok(sorted)
}

/// `words` are those after the command's own name.
fn calls_subcommand(command: &clap::Command, words: &[&str]) -> bool {
    let Some(subcommand) = command.find_subcommand(words[0]) else { return false };
    if !YIELDING_SUBCOMMANDS.contains(&words[0]) || open_regular(words[0]).is_none() {
        return true;
    }
    let is_file = |word: &str| is_source(word) || word == "-" || std::path::Path::new(word).is_dir();
    // A mistake in the options must not run a file that was to be only read.
    if words[0] == "lint" && words.get(1).is_some_and(|word| is_file(word)) {
        return true;
    }
    subcommand.clone().try_get_matches_from(words).is_ok_and(|matches| match matches.try_get_many::<String>("files") {
        Ok(Some(mut files)) => files.any(|word| is_file(word)),
        _ => words.len() > 1,
    })
}

pub fn is_source(word: &str) -> bool {
    [".pl", ".plt", ".prolog"].iter().any(|extension| word.ends_with(extension))
}

fn is_option(word: &str) -> bool {
    word.starts_with('-') && word != "-"
}

/// Moves the option at the start of `rest`, and its value, to `own`.
fn take_option<'a>(command: &clap::Command, rest: &mut &[&'a str], own: &mut Vec<&'a str>) -> Result<(), String> {
    let length = match swipl_flags::translate(rest[0])? {
        Some(translation) => {
            own.extend(translation);
            1
        }
        None => {
            let length = option_length(command, rest[0]).unwrap_or(1).min(rest.len());
            own.extend(&rest[..length]);
            length
        }
    };
    *rest = &rest[length..];
    Ok(())
}

/// How many words an option of Ponens takes up, its value included. `None` if there is no such option, and for
/// `--help` and `--version`, which after a script ask about that.
fn option_length(command: &clap::Command, word: &str) -> Option<usize> {
    let takes_value = |option: &clap::Arg| option.get_action().takes_values();
    if let Some(long) = word.strip_prefix("--") {
        let (name, has_value) = long.split_once('=').map_or((long, false), |(name, _)| (name, true));
        let name = name.replace('_', "-");
        let option = command.get_arguments().find(|option| option.get_long() == Some(&name))?;
        return Some(if takes_value(option) && !has_value { 2 } else { 1 });
    }
    let mut letters = word[1..].chars();
    while let Some(letter) = letters.next() {
        if takes_value(command.get_arguments().find(|option| option.get_short() == Some(letter))?) {
            return Some(if letters.as_str().is_empty() { 2 } else { 1 });
        }
    }
    Some(1)
}

/// Whether `rest` starts with an option that Ponens keeps even after a script. `-p 8080` is none: it names no alias.
fn is_own_option(command: &clap::Command, rest: &[&str]) -> bool {
    let Some(length) = option_length(command, rest[0]) else { return false };
    let wants_pair = rest[0].starts_with("-p") || rest[0].starts_with("-D");
    !wants_pair || rest.get(length - 1).is_some_and(|value| value.contains('='))
}

/// Reading a pipe would take its text from the loader.
fn open_regular(file: &str) -> Option<std::fs::File> {
    let found = ["", ".pl", ".prolog"]
        .map(|extension| format!("{file}{extension}"))
        .into_iter()
        .find(|name| std::path::Path::new(name).is_file());
    std::fs::File::open(found?).ok()
}

fn has_interpreter_line(file: &str) -> bool {
    let mut start = [0; INTERPRETER_LINE.len()];
    open_regular(file).is_some_and(|mut file| file.read_exact(&mut start).is_ok())
        && start == INTERPRETER_LINE.as_bytes()
}

/// Whether the file's own text has the directive `initialization(Goal, main)`.
fn has_main_goal(file: &str) -> bool {
    let text = open_regular(file).and_then(|file| Lines::new(Box::new(file)).ok()?.at_most(usize::MAX).ok()?);
    let mut rest = text.as_deref().unwrap_or("");
    if rest.starts_with(INTERPRETER_LINE) {
        rest = rest.split_once('\n').map_or("", |(_, below)| below);
    }
    let (operators, mut parsed) = (OperatorTable::standard(), Parsed::default());
    loop {
        match read_term(rest, Operators(&[&operators]), &ReadOptions::default(), &mut parsed) {
            Read::Term if is_main_directive(&rest[parsed.span.clone()]) => return true,
            // A clause may need operators that only the loader knows.
            Read::Term | Read::Error(_) if parsed.span.end > 0 => rest = &rest[parsed.span.end..],
            _ => return false,
        }
    }
}

fn is_main_directive(clause: &str) -> bool {
    let Some(goal) = clause.strip_prefix(":-").or(clause.strip_prefix("?-")) else { return false };
    let goal: String = goal.split_whitespace().collect();
    goal.starts_with("initialization(") && goal.trim_end_matches('.').ends_with(",main)")
}
