//! Outlines as pictures: a tree grows downwards from its root, and a sequence is a list with its parts indented.

use super::{Figure, Node, Outline, escape_markup, wrap};
use std::fmt::Write;

/// In pixels, for the monospaced font.
const CHARACTER: usize = 8;
const LINE: usize = 17;
const PADDING: usize = 8;
const GAP: usize = 14;
const INDENT: usize = 32;

const PARAGRAPH_COLUMNS: usize = 90;

#[derive(Default)]
struct Canvas {
    shapes: String,
    width: usize,
    height: usize,
}

/// The lines of a node's box, each with whether it is part of the note.
fn lines(node: &Node, columns: usize) -> Vec<(String, bool)> {
    let marked = |text: &str, is_note| wrap(text, columns).into_iter().map(move |line| (line, is_note));
    marked(&node.note, true).chain(marked(&node.text, false)).collect()
}

fn size(lines: &[(String, bool)]) -> (usize, usize) {
    let longest = lines.iter().map(|(line, _)| line.chars().count()).max().unwrap_or(0);
    (longest * CHARACTER + 2 * PADDING, lines.len() * LINE + PADDING)
}

impl Canvas {
    fn text(&mut self, x: usize, y: usize, text: &str, attributes: &str) {
        _ = writeln!(self.shapes, "<text x=\"{x}\" y=\"{}\" {attributes}>{}</text>", y + LINE, escape_markup(text));
        self.width = self.width.max(x + text.chars().count() * CHARACTER);
        self.height = self.height.max(y + LINE + PADDING);
    }

    fn paragraph(&mut self, text: &str) {
        wrap(text, PARAGRAPH_COLUMNS).iter().for_each(|line| self.text(GAP, self.height, line, "font-weight=\"bold\""));
        self.height += PADDING;
    }

    fn figure(&mut self, figure: Option<&Option<Figure>>) {
        let Some(Some(Figure { width, height, elements })) = figure else { return };
        let (x, y) = (GAP + 6 * CHARACTER, self.height + PADDING);
        _ = writeln!(self.shapes, "<g transform=\"translate({x} {y})\">{elements}</g>");
        (self.width, self.height) = (self.width.max(x + width), y + height);
    }

    fn draw_box(&mut self, node: &Node, lines: &[(String, bool)], x: usize, y: usize) {
        let ((width, height), (fill, ink)) = (size(lines), node.colours());
        _ = writeln!(
            self.shapes,
            "<rect x=\"{x}\" y=\"{y}\" width=\"{width}\" height=\"{height}\" rx=\"5\" fill=\"{fill}\" stroke=\"#9aa5b4\"/>"
        );
        for (index, (line, is_note)) in lines.iter().enumerate() {
            let style =
                if *is_note { "fill=\"#595959\" font-style=\"italic\"".into() } else { format!("fill=\"{ink}\"") };
            self.text(x + PADDING, y + index * LINE, line, &style);
        }
    }

    fn edge(&mut self, path: std::fmt::Arguments) {
        _ = writeln!(self.shapes, "<path d=\"{path}\" fill=\"none\" stroke=\"#9aa5b4\"/>");
    }

    /// Draws a tree to the right of `left`. Returns the middle of its root, and its right edge.
    fn tree(&mut self, node: &Node, left: usize, y: usize) -> (usize, usize) {
        let lines = lines(node, 34);
        let (width, height) = size(&lines);
        let (below, mut next, mut middles) = (y + height + 2 * GAP, left, Vec::new());
        for child in node.shown_children() {
            let (middle, right) = self.tree(child, next, below);
            middles.push(middle);
            next = right + GAP;
        }
        let middle =
            middles.first().zip(middles.last()).map_or(0, |(first, last)| (first + last) / 2).max(left + width / 2);
        middles.iter().for_each(|end| self.edge(format_args!("M{middle} {} L{end} {below}", y + height)));
        self.draw_box(node, &lines, middle - width / 2, y);
        (middle, (middle + width / 2).max(next.saturating_sub(GAP)))
    }

    fn list(&mut self, node: &Node, x: usize) {
        let (lines, y) = (lines(node, 84), self.height + PADDING);
        self.draw_box(node, &lines, x, y);
        for child in node.shown_children() {
            self.edge(format_args!(
                "M{} {} V{} H{}",
                x + INDENT / 2,
                y + size(&lines).1,
                self.height + PADDING + 12,
                x + INDENT
            ));
            self.list(child, x + INDENT);
        }
    }
}

pub(super) fn draw(outline: &Outline, figures: &[Option<Figure>]) -> String {
    let (mut canvas, mut figures) = (Canvas::default(), figures.iter());
    canvas.paragraph(&outline.title);
    for line in outline.opening.iter().flat_map(|line| wrap(line, PARAGRAPH_COLUMNS)) {
        canvas.text(GAP, canvas.height - PADDING, &line, "");
    }
    for (number, node) in (1..).zip(&outline.nodes) {
        if outline.is_sequence {
            let top = canvas.height;
            canvas.list(node, GAP + 6 * CHARACTER);
            canvas.text(GAP, top + PADDING, &format!("{number}."), "fill=\"#595959\"");
        } else {
            canvas.tree(node, GAP, canvas.height + PADDING);
        }
        canvas.figure(figures.next());
    }
    canvas.figure(figures.next());
    canvas.height += PADDING;
    outline.closing.iter().for_each(|line| canvas.paragraph(line));
    let (width, height) = (canvas.width + 2 * GAP, canvas.height + GAP);
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" viewBox=\"0 0 {width} {height}\" font-family=\"monospace\" font-size=\"13\">\n\
         <title>{}</title>\n<rect width=\"100%\" height=\"100%\" fill=\"#fff\"/>\n{}</svg>\n",
        escape_markup(&outline.title),
        canvas.shapes
    )
}
