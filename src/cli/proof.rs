//! `ponens proof`.

use super::lines::Lines;
use super::{Outcome, open, print, write_certificate};
use ponens_proof::Proof;
use ponens_proof::render::{FORMATS, printable};
use std::path::PathBuf;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Verify every statement of a saved proof
    Check { file: String },
    /// Print a saved proof, or write it as DIMACS and DRAT
    Export {
        file: String,
        /// [default: text, unless --certificate is given]
        #[arg(long, value_parser = ["text", "json", "dot", "svg", "html"])]
        format: Option<String>,
        /// Write problem.cnf and proof.drat into DIR
        #[arg(long, value_name = "DIR")]
        certificate: Option<PathBuf>,
    },
}

/// The size of the largest proof that is read.
const MAX_BYTES: usize = 1 << 30;

fn read(file: &str) -> Result<Proof, String> {
    let unreadable = |error| format!("{file}: {error}");
    let lines = Lines::new(open(file)?).map_err(unreadable)?;
    if lines.is_binary() {
        return Err(format!("{file}: this is not a proof, which is JSON"));
    }
    let text = lines.at_most(MAX_BYTES).map_err(unreadable)?;
    let text = text.ok_or_else(|| format!("{file}: a proof may have at most {MAX_BYTES} bytes"))?;
    Proof::from_json(&text).map_err(|reason| format!("{file}: {reason}"))
}

pub fn run(command: Command) -> Outcome {
    let (Command::Check { file } | Command::Export { file, .. }) = &command;
    let proof = read(file)?;
    if let Err(reason) = proof.check() {
        return print(&format!("invalid: {reason}\n")).map(|()| 1);
    }
    match command {
        Command::Check { .. } => {
            print(&format!("valid: {}\n", printable(&proof.summary())))?;
            for limit in proof.limits() {
                print(&format!("{}\n", printable(limit)))?;
            }
        }
        Command::Export { format, certificate, .. } => {
            if let Some(directory) = &certificate {
                write_certificate(directory, &proof)?;
            }
            let wanted = format.as_deref().or(certificate.is_none().then_some("text"));
            if let Some(&(_, format)) = FORMATS.iter().find(|(name, _)| Some(*name) == wanted) {
                print(&proof.render(format))?;
            }
        }
    }
    Ok(0)
}
