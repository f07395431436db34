//! Tests through FlatZinc text.

mod constraints;
mod faults;
mod runs;

use ponens_flatzinc::{Error, Options};

/// The output and the warnings.
fn try_run(text: &str, options: &Options) -> Result<(String, Vec<String>), Error> {
    let (mut output, mut warnings) = (Vec::new(), Vec::new());
    ponens_flatzinc::solve(text, options, &mut output, &mut |warning| warnings.push(warning.to_owned()))?;
    Ok((String::from_utf8(output).unwrap(), warnings))
}

/// The output of a run that has no warning.
#[track_caller]
fn run(text: &str, options: &Options) -> String {
    let (output, warnings) = try_run(text, options).unwrap_or_else(|error| panic!("{error}\n{text}"));
    assert!(warnings.is_empty(), "{warnings:?}\n{text}");
    output
}

fn all() -> Options<'static> {
    Options { all_solutions: true, ..Options::default() }
}
