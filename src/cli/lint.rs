//! `ponens lint`.

use super::lines::Lines;
use super::sources::{Finding, Sources, as_source, entries_in};
use super::{Outcome, open, print};
use ponens_proof::render::printable;
use serde_json::json;
use std::collections::HashSet;
use std::path::{Path, PathBuf};

const JSON_VERSION: u32 = 1;
const STANDARD_INPUT: &str = "-";
/// The longest text that is taken from a pipe.
const MAX_PIPED_BYTES: usize = 1 << 28;

#[derive(clap::Args)]
pub struct Lint {
    /// The files of a program, or folders of them; - is standard input
    #[arg(value_name = "FILE", required = true)]
    files: Vec<String>,
    /// How to print the findings
    #[arg(long, value_enum, default_value_t = Format::Text)]
    format: Format,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Text,
    Json,
}

/// A folder stands for the sources in it, and a name may lack its `.pl`.
fn files_named(name: &str) -> Result<Vec<PathBuf>, String> {
    let (path, extended) = (PathBuf::from(name), PathBuf::from(format!("{name}.pl")));
    if !path.is_dir() {
        return Ok(vec![if !path.exists() && extended.is_file() { extended } else { path }]);
    }
    let entries: Vec<_> = entries_in(&path, usize::MAX).collect::<Result<_, _>>().map_err(|error| error.to_string())?;
    let files: Vec<PathBuf> = entries.into_iter().filter_map(as_source).collect();
    if files.is_empty() { Err(format!("{name}: it has no .pl file")) } else { Ok(files) }
}

/// Makes sure that a file can be read.
fn admit(sources: &mut Sources, path: &Path, key: &str) -> Result<(), String> {
    let name = path.to_string_lossy();
    let named = |error| format!("{name}: {error}");
    let lines = Lines::new(open(&name)?).map_err(named)?;
    if lines.is_binary() {
        return Err(format!("{name}: it is not text"));
    }
    if name == STANDARD_INPUT || !path.is_file() {
        let text = lines.at_most(MAX_PIPED_BYTES).map_err(named)?;
        let text = text.ok_or_else(|| format!("{name}: it is longer than {MAX_PIPED_BYTES} bytes"))?;
        sources.give_text(key, Some(&text))?;
    }
    Ok(())
}

fn severity(finding: &Finding) -> &'static str {
    if finding.is_error { "error" } else { "warning" }
}

fn as_line((file, finding): &(String, Finding)) -> String {
    let Finding { range, message, cure, .. } = finding;
    let (line, column) = (range.start.line, range.start.column);
    printable(&format!("{file}:{line}:{column}: {}: {message}. {cure}", severity(finding))) + "\n"
}

fn as_json((file, finding): &(String, Finding)) -> serde_json::Value {
    let Finding { kind, range, message, cure, .. } = finding;
    json!({
        "file": file, "line": range.start.line, "column": range.start.column,
        "end_line": range.end.line, "end_column": range.end.column,
        "kind": kind, "severity": severity(finding), "message": message, "cure": cure,
    })
}

pub fn run(lint: Lint) -> Outcome {
    let (mut sources, mut seen) = (Sources::new(), HashSet::new());
    let (mut names, mut keys) = (Vec::new(), Vec::new());
    for name in &lint.files {
        for path in files_named(name)? {
            let key = sources.key(&path)?;
            if seen.insert(key.clone()) {
                admit(&mut sources, &path, &key)?;
                keys.push(key);
                names.push(path.to_string_lossy().into_owned());
            }
        }
    }
    sources.read_together(&keys)?;
    let mut found = Vec::new();
    for (name, key) in names.iter().zip(&keys) {
        found.extend(sources.findings(key)?.into_iter().map(|finding| (name.clone(), finding)));
    }
    print(&match lint.format {
        Format::Text => found.iter().map(as_line).collect(),
        Format::Json => {
            json!({ "version": JSON_VERSION, "findings": Vec::from_iter(found.iter().map(as_json)) }).to_string() + "\n"
        }
    })?;
    Ok(u8::from(!found.is_empty()))
}
