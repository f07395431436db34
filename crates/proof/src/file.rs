//! A proof of either format, as it is read, checked and written.

use crate::render::{Format, Outline, dot_graph};
use crate::{v1, v2};
use serde::{Deserialize, Serialize};

const FORMAT: &str = "ponens-proof";

#[derive(Clone, Debug)]
pub enum Proof {
    V1(v1::Proof),
    V2(v2::Proof),
}

#[derive(Serialize)]
struct File<'a, T> {
    format: &'a str,
    version: u64,
    #[serde(flatten)]
    proof: &'a T,
}

#[derive(Deserialize)]
struct Header {
    format: String,
    version: u64,
}

impl Proof {
    /// Reads a file. It must be [checked](Proof::check) before anything else is done with it.
    pub fn from_json(text: &str) -> Result<Proof, String> {
        let text = text.trim_start_matches('\u{feff}');
        let malformed = |error| format!("the proof is malformed: {error}");
        match serde_json::from_str(text).map_err(|error| format!("this is not a proof: {error}"))? {
            Header { format, .. } if format != FORMAT => Err(format!("this is not a proof: its format is {format:?}")),
            Header { version: 1, .. } => serde_json::from_str(text).map(Proof::V1).map_err(malformed),
            Header { version: 2, .. } => serde_json::from_str(text).map(Proof::V2).map_err(malformed),
            Header { version, .. } => {
                Err(format!("the proof has version {version}, and this Ponens reads versions 1 and 2"))
            }
        }
    }

    pub fn to_json(&self) -> String {
        let json = match self {
            Proof::V1(proof) => serde_json::to_string(&File { format: FORMAT, version: 1, proof }),
            Proof::V2(proof) => serde_json::to_string(&File { format: FORMAT, version: 2, proof }),
        };
        json.expect("it has no maps") + "\n"
    }

    /// Says which statement is wrong, if one is.
    pub fn check(&self) -> Result<(), String> {
        match self {
            Proof::V1(proof) => v1::check(proof),
            Proof::V2(proof) => v2::check(proof),
        }
    }

    /// How large it is, and what it proves.
    pub fn summary(&self) -> String {
        match self {
            Proof::V1(proof) => proof.summary(),
            Proof::V2(proof) => proof.summary(),
        }
    }

    /// Sentences on what its constraints leave out of the problem that they were made from.
    pub fn limits(&self) -> &[String] {
        match self {
            Proof::V1(proof) => &proof.model.limits,
            Proof::V2(proof) => &proof.limits,
        }
    }

    /// The premises, with a clause that denies the conclusions, as DIMACS; and a refutation of that, as DRAT.
    pub fn to_dimacs_and_drat(&self) -> (String, String) {
        match self {
            Proof::V1(proof) => proof.certificate(),
            Proof::V2(proof) => proof.certificate(),
        }
        .finish(self.limits())
    }

    /// Its statements in order, or, in DOT, its graph.
    pub fn render(&self, format: Format) -> String {
        let (title, statements) = match self {
            _ if format == Format::Json => return self.to_json(),
            Proof::V1(proof) => ("A proof by resolution", proof.nodes()),
            Proof::V2(proof) => ("A proof from the constraints", proof.nodes()),
        };
        if format == Format::Dot {
            return dot_graph(&statements, &self.limits().join(" "));
        }
        let nodes = statements.into_iter().map(|(node, _)| node).collect();
        Outline { title: title.into(), nodes, closing: self.limits().to_vec(), is_sequence: true, ..Outline::default() }
            .render(format)
    }
}
