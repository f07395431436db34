//! Explanations as data.

use super::guarded;
use crate::bindings::terms::{each, parts};
use ponens_engine::{Builtin, Cell, Machine, Res, builtin};
use ponens_proof::render;

pub const BUILTINS: &[Builtin] = &[
    builtin!(Impure, "$takes_outlines is semidet", takes_outlines, "An embedding program takes explanations."),
    builtin!(
        Impure,
        "$hand_over_outline(+Outline, +Film) is det",
        hand_over,
        "Film is none or film(Width, Height, Shapes), and a shape is shape(Svg, First, Last)."
    ),
];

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
    /// The grid or the schedule, if the model has one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub film: Option<Film>,
    /// So many of the closing lines are printed before the steps.
    #[serde(skip)]
    pub(super) opening_lines: usize,
}

/// A picture for each step of a sequence, and one more for the end. These frames count from 0, and share their shapes.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct Film {
    /// In the units of the shapes, which are about pixels.
    pub width: usize,
    /// Likewise.
    pub height: usize,
    /// Each lies over those before it.
    pub shapes: Vec<Shape>,
}

/// A part of the frames from `first` to `last` of a [`Film`].
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct Shape {
    /// Elements of SVG, for a white ground and a sans-serif font of size 13. Their text is escaped.
    pub svg: String,
    /// The first frame that has it.
    pub first: usize,
    /// The last one.
    pub last: usize,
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

fn shape(m: &mut Machine, term: Cell) -> Res<Shape> {
    let [svg, first, last] = parts(m, term, "shape")?;
    Ok(Shape { svg: m.expect_string(svg)?, first: m.expect_count(first)?, last: m.expect_count(last)? })
}

fn film(m: &mut Machine, term: Cell) -> Res<Film> {
    let [width, height, shapes] = parts(m, term, "film")?;
    Ok(Film { width: m.expect_count(width)?, height: m.expect_count(height)?, shapes: each(m, shapes, shape)? })
}

fn takes_outlines(m: &mut Machine, []: [Cell; 0]) -> Res<bool> {
    Ok(!matches!(m.extension(), Listener { collected: None, callback: None }))
}

fn hand_over(m: &mut Machine, [outline, pictures]: [Cell; 2]) -> Res<bool> {
    m.flush(ponens_engine::io::STANDARD_OUTPUT)?;
    let render::Outline { title, opening, nodes, closing, is_sequence } =
        crate::bindings::proofs::expect_outline(m, outline)?;
    let film = if pictures == m.atom("none").into() { None } else { Some(film(m, pictures)?) };
    let (opening_lines, closing) = (opening.len(), [opening, closing].concat());
    let explanation = Explanation { title, steps: steps(nodes), closing, is_sequence, film, opening_lines };
    let outcome = guarded(|| match m.extension() {
        Listener { collected: Some(all), .. } => all.push(explanation),
        Listener { callback, .. } => callback.as_mut().map_or((), |callback| callback(explanation)),
    });
    outcome.map(|()| true).map_err(|panic| super::system_error(m, &panic))
}
