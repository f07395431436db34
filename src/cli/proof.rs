//! `ponens proof`.

use super::{Outcome, open, print, write_certificate};
use ponens_proof::render::{FORMATS, printable};
use ponens_proof::{Origin, Proof};
use std::io::Read;
use std::path::PathBuf;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Verify every statement of a saved proof
    Check { file: String },
    /// Print a saved proof, or write it as DIMACS and DRAT
    Export {
        file: String,
        #[arg(long, default_value = "text", value_parser = ["text", "json", "dot", "svg", "html"])]
        format: String,
        /// Write problem.cnf and proof.drat into DIR
        #[arg(long, value_name = "DIR")]
        certificate: Option<PathBuf>,
    },
}

fn read(file: &str) -> Result<Proof, String> {
    let mut bytes = Vec::new();
    open(file)?.read_to_end(&mut bytes).map_err(|error| format!("{file}: {error}"))?;
    let text = String::from_utf8(bytes).map_err(|_| format!("{file}: this is not a proof, which is JSON in UTF-8"))?;
    Proof::from_json(&text).map_err(|reason| format!("{file}: {reason}"))
}

pub fn run(command: Command) -> Outcome {
    let (Command::Check { file } | Command::Export { file, .. }) = &command;
    let proof = read(file)?;
    if let Err(reason) = ponens_proof::check(&proof) {
        return print(&format!("invalid: {reason}\n")).map(|()| 1);
    }
    match command {
        Command::Check { .. } => {
            let resolutions =
                proof.statements.iter().filter(|statement| matches!(statement.origin, Origin::From(..))).count();
            let conclusions: Vec<String> =
                proof.conclusions.iter().map(|&number| printable(&proof.statement_text(number))).collect();
            let proved = if conclusions.is_empty() { "nothing".into() } else { conclusions.join(", ") };
            print(&format!(
                "valid: {} premises and {resolutions} resolutions prove {proved}\n",
                proof.statements.len() - resolutions
            ))?;
        }
        Command::Export { certificate: Some(directory), .. } => write_certificate(&directory, &proof)?,
        Command::Export { format, .. } => FORMATS
            .iter()
            .filter(|(name, _)| *name == format)
            .try_for_each(|&(_, format)| print(&proof.render(format)))?,
    }
    Ok(0)
}
