//! Explanations as data.

use super::guarded;
use ponens_engine::{Builtin, Cell, Machine, Res, builtin};
use ponens_proof::render;

pub const BUILTINS: &[Builtin] = &[builtin!(
    Impure,
    "$hand_over_outline(+Outline) is semidet",
    hand_over,
    "Fails unless an embedding program takes explanations."
)];

/// What `explain/1`, `why/1`, `why_not/1` or `search_tree/1` has to say.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct Explanation {
    /// The verdict, in a sentence.
    pub title: String,
    /// The reasons.
    pub steps: Vec<Step>,
    /// What is said after the steps.
    pub closing: Vec<String>,
    /// Each step follows on the one before. Otherwise they are the roots of trees.
    pub is_sequence: bool,
}

/// A sentence or a goal, with what supports it. Steps nest at most 1,000 deep.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct Step {
    /// Plain text.
    pub text: String,
    /// A remark such as a clause's place; it may be empty.
    pub note: String,
    /// How to show it.
    pub style: Style,
    /// Its parts.
    pub steps: Vec<Step>,
}

/// How to show a [`Step`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Style {
    /// As usual.
    Plain,
    /// Its parts are obvious, and are shown only on request.
    Folded,
    /// An answer.
    Success,
    /// A failure or a contradiction.
    Failure,
    /// Something that was not done, or that needs no attention.
    Faint,
}

/// Who takes a machine's explanations.
#[derive(Default)]
pub struct Listener {
    /// It comes first, while there is one.
    pub collected: Option<Vec<Explanation>>,
    pub callback: Option<Box<dyn FnMut(Explanation) + Send>>,
}

fn steps(nodes: Vec<render::Node>) -> Vec<Step> {
    let mut found = Vec::new();
    for render::Node { text, note, style, children } in nodes {
        let style = match style {
            render::Style::Plain => Style::Plain,
            render::Style::Folded => Style::Folded,
            render::Style::Success => Style::Success,
            render::Style::Failure => Style::Failure,
            render::Style::Faint => Style::Faint,
        };
        found.push(Step { text, note, style, steps: steps(children) });
    }
    found
}

fn hand_over(m: &mut Machine, [outline]: [Cell; 1]) -> Res<bool> {
    if let Listener { collected: None, callback: None } = m.extension() {
        return Ok(false);
    }
    m.flush(ponens_engine::io::STANDARD_OUTPUT)?;
    let render::Outline { title, nodes, closing, is_sequence, .. } =
        crate::bindings::proofs::expect_outline(m, outline)?;
    let explanation = Explanation { title, steps: steps(nodes), closing, is_sequence };
    let outcome = guarded(|| match m.extension() {
        Listener { collected: Some(all), .. } => all.push(explanation),
        Listener { callback, .. } => callback.as_mut().map_or((), |callback| callback(explanation)),
    });
    outcome.map(|()| true).map_err(|panic| super::system_error(m, &panic))
}
