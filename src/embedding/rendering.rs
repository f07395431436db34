//! An explanation as text, as a picture, and as a part of a page.

use super::{Explanation, Film, Step, Style};
use base64::Engine;
use ponens_proof::render::{self, Figure, Format, Node, Outline, escape_markup};
use std::fmt::{self, Write};

/// A picture is shown after so many steps at most, evenly spread.
const MAX_FIGURES: usize = 40;
const FONT: &str = "font-family=\"sans-serif\" font-size=\"13\"";
/// The page around may be dark, and the colours of the steps need a white ground.
const BOX_STYLE: &str = "background:#fff;color:#16202e;padding:0.5em 1em;line-height:1.5";

fn node(step: &Step) -> Node {
    let style = match step.style {
        Style::Plain => render::Style::Plain,
        Style::Folded => render::Style::Folded,
        Style::Success => render::Style::Success,
        Style::Failure => render::Style::Failure,
        Style::Faint => render::Style::Faint,
    };
    Node { text: step.text.clone(), note: step.note.clone(), style, children: step.steps.iter().map(node).collect() }
}

impl Film {
    fn figure(&self, frame: usize) -> Figure {
        let shown = self.shapes.iter().filter(|shape| (shape.first..=shape.last).contains(&frame));
        let elements: String = shown.map(|shape| &*shape.svg).collect();
        Figure { width: self.width, height: self.height, elements: format!("<g {FONT}>{elements}</g>") }
    }
}

/// As an image, it passes the filters of notebooks.
fn image(Figure { width, height, elements }: &Figure) -> String {
    let svg = format!("<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 {width} {height}\">{elements}</svg>");
    let encoded = base64::engine::general_purpose::STANDARD.encode(svg);
    format!("<img alt=\"How things stand\" width=\"{width}\" src=\"data:image/svg+xml;base64,{encoded}\">")
}

impl Explanation {
    fn outline(&self) -> Outline {
        let (opening, closing) = self.closing.split_at(self.opening_lines.min(self.closing.len()));
        Outline {
            title: self.title.clone(),
            opening: opening.to_vec(),
            nodes: self.steps.iter().map(node).collect(),
            closing: closing.to_vec(),
            is_sequence: self.is_sequence,
        }
    }

    /// One for each step, and one for the end unless that is a contradiction.
    fn figures(&self) -> Vec<Option<Figure>> {
        let Some(film) = &self.film else { return Vec::new() };
        let (count, stride) = (self.steps.len(), (self.steps.len() + 1).div_ceil(MAX_FIGURES));
        let is_shown = |frame: usize| match count - frame {
            0 => self.steps.last().is_none_or(|last| last.style != Style::Failure),
            from_end => (from_end - 1).is_multiple_of(stride),
        };
        (0..=count).map(|frame| is_shown(frame).then(|| film.figure(frame))).collect()
    }

    /// One picture: the tree, or the steps with their grids or schedules.
    pub fn to_svg(&self) -> String {
        self.outline().illustrated(&self.figures())
    }

    /// An element for a page or a notebook, with steps that fold and their pictures. It needs no script and no styles.
    pub fn to_html(&self) -> String {
        let (outline, figures) = (self.outline(), self.figures());
        let image_at = |frame: usize| figures.get(frame).and_then(Option::as_ref).map(image).unwrap_or_default();
        let lines = |lines: &[String]| {
            String::from_iter(lines.iter().map(|line| format!("<div>{}</div>", escape_markup(line))))
        };
        let mut out = format!("<div style=\"{BOX_STYLE}\"><strong>{}</strong>", escape_markup(&outline.title));
        out += &lines(&outline.opening);
        for (frame, node) in outline.nodes.iter().enumerate() {
            let list = if self.is_sequence { "ol" } else { "ul" };
            _ = write!(out, "<{list} start=\"{}\">", frame + 1);
            node.write_html(&mut out);
            _ = write!(out, "</{list}>{}", image_at(frame));
        }
        out + &lines(&outline.closing) + &image_at(outline.nodes.len()) + "</div>"
    }
}

/// As the toplevel prints it.
impl fmt::Display for Explanation {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&self.outline().render(Format::Text))
    }
}
