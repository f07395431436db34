//! Frames that share most of their shapes. A shape is kept once for each run of frames that has it.

use super::{Page, PageStep};
use ponens_proof::render::{Figure, Node, Outline, Style, escape_markup};
use rustc_hash::FxHashMap;
use std::ops::RangeInclusive;

/// A still picture shows so many frames at most, evenly spread.
const MAX_FIGURES: usize = 40;

const FONT: &str = "font-family=\"sans-serif\" font-size=\"13\"";

/// What lies over what.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Layer {
    Marks,
    Lines,
    Contents,
    Notes,
}

pub struct Film {
    pub width: usize,
    pub height: usize,
    /// Frames count from 1.
    shapes: Vec<(Layer, String, RangeInclusive<usize>)>,
    latest: FxHashMap<String, usize>,
    frames: usize,
    /// The last frame comes after the moves, and shows a solution.
    has_solution: bool,
}

impl Film {
    pub(super) fn new(width: usize, height: usize, has_solution: bool) -> Film {
        Film { width, height, shapes: Vec::new(), latest: FxHashMap::default(), frames: 0, has_solution }
    }

    pub(super) fn start_frame(&mut self) {
        self.frames += 1;
    }

    pub(super) fn draw(&mut self, layer: Layer, shape: String) {
        match self.latest.get(&shape).map(|&at| &mut self.shapes[at].2).filter(|frames| frames.end() + 1 >= self.frames)
        {
            Some(frames) => *frames = *frames.start()..=self.frames,
            None => {
                self.latest.insert(shape.clone(), self.shapes.len());
                self.shapes.push((layer, shape, self.frames..=self.frames));
            }
        }
    }

    /// Each shape with its frames, the lowest first.
    pub fn by_layer(&self) -> Vec<(&str, &RangeInclusive<usize>)> {
        let mut shapes = Vec::from_iter(&self.shapes);
        shapes.sort_by_key(|shape| shape.0);
        shapes.into_iter().map(|(_, shape, frames)| (&**shape, frames)).collect()
    }

    /// One for each move, and one for the end.
    pub fn figures(&self) -> Vec<Option<Figure>> {
        let (shapes, stride) = (self.by_layer(), self.frames.div_ceil(MAX_FIGURES));
        let is_shown = |frame: usize| match self.frames - frame {
            0 => self.has_solution || self.frames == 1,
            from_end => (from_end - 1).is_multiple_of(stride),
        };
        let figure = |frame: usize| {
            let elements: String =
                shapes.iter().filter(|(_, frames)| frames.contains(&frame)).map(|(shape, _)| *shape).collect();
            Figure { width: self.width, height: self.height, elements: format!("<g {FONT}>{elements}</g>") }
        };
        (1..=self.frames).map(|frame| is_shown(frame).then(|| figure(frame))).collect()
    }

    /// The outline has a node for each move.
    pub fn page(&self, outline: &Outline) -> String {
        let shown = |(shape, frames): (&str, &RangeInclusive<usize>)| match (frames.start(), frames.end()) {
            (1, last) if *last == self.frames => shape.to_owned(),
            (first, last) => format!("<g class=\"f\" style=\"--from:{first};--to:{last}\">{shape}</g>"),
        };
        let shapes: String = self.by_layer().into_iter().map(shown).collect();
        let picture = format!(
            "<svg role=\"img\" aria-label=\"How things stand at the chosen step\" viewBox=\"0 0 {} {}\" {FONT}>{shapes}</svg>\n",
            self.width, self.height
        );
        let step = |node: &Node| {
            let mut parts = String::new();
            node.children.iter().for_each(|child| child.write_html(&mut parts));
            let parts = match node.style {
                _ if parts.is_empty() => parts,
                Style::Folded => format!("<details><summary>Each in turn</summary><ul>{parts}</ul></details>"),
                _ => format!("<ul>{parts}</ul>"),
            };
            PageStep { words: escape_markup(&node.text), parts }
        };
        let end = if self.has_solution { "A solution." } else { "That is all." };
        let steps =
            outline.nodes.iter().map(step).chain([PageStep { words: end.into(), parts: String::new() }]).collect();
        let style = ".f { opacity: min(var(--now) - var(--from) + 1, var(--to) - var(--now) + 1) }\n";
        Page {
            title: &outline.title,
            opening: &outline.opening,
            steps,
            closing: &outline.closing,
            picture: &picture,
            style,
        }
        .html()
    }
}
