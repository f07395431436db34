//! Trees of sentences as text, JSON, DOT, SVG or a page of HTML. Whatever a sentence holds stays text.

mod svg;

use serde::Serialize;
use std::fmt::Write;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Text,
    Json,
    Dot,
    Svg,
    Html,
}

pub const FORMATS: &[(&str, Format)] = &[
    ("text", Format::Text),
    ("json", Format::Json),
    ("dot", Format::Dot),
    ("svg", Format::Svg),
    ("html", Format::Html),
];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Style {
    #[default]
    Plain,
    /// Its children are obvious, and are shown only on request.
    Folded,
    Success,
    Failure,
    /// Something that was not done, or that needs no attention.
    Faint,
}

/// The trees are at most a few thousand levels deep.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Node {
    pub text: String,
    /// Beside the text, or on the edge that leads to it.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub note: String,
    pub style: Style,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub children: Vec<Node>,
}

#[derive(Clone, Debug, Default)]
pub struct Outline {
    pub title: String,
    /// What is said before the nodes. As data, it comes first among the closing lines.
    pub opening: Vec<String>,
    pub nodes: Vec<Node>,
    /// What is said after the nodes.
    pub closing: Vec<String>,
    /// The nodes are steps, each after the one before, and are numbered.
    pub is_sequence: bool,
}

/// A drawing, as the elements of SVG.
#[derive(Clone, Debug)]
pub struct Figure {
    pub width: usize,
    pub height: usize,
    pub elements: String,
}

/// Without what a terminal would obey, or XML refuse.
pub fn printable(text: &str) -> String {
    text.chars()
        .map(|c| {
            if c.is_whitespace() {
                ' '
            } else if c.is_control() || ('\u{fffe}'..='\u{ffff}').contains(&c) {
                '\u{fffd}'
            } else {
                c
            }
        })
        .collect()
}

pub fn escape_markup(text: &str) -> String {
    printable(text).replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}

/// Breaks at spaces, and inside words that are too long.
fn wrap(text: &str, width: usize) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in printable(text).split(' ') {
        for piece in word.chars().collect::<Vec<_>>().chunks(width) {
            match lines.last_mut().filter(|line| line.chars().count() + piece.len() < width) {
                Some(line) => line.extend([' '].iter().chain(piece)),
                None => lines.push(piece.iter().collect()),
            }
        }
    }
    lines
}

impl Node {
    pub fn new(text: String, style: Style) -> Node {
        Node { text, style, ..Node::default() }
    }

    fn shown_children(&self) -> &[Node] {
        if self.style == Style::Folded { &[] } else { &self.children }
    }

    /// Its fill and its ink.
    fn colours(&self) -> (&'static str, &'static str) {
        match self.style {
            Style::Plain => ("#eef3fb", "#16202e"),
            Style::Success => ("#dff3e2", "#12421d"),
            Style::Failure => ("#fbe4e1", "#6b1710"),
            Style::Folded | Style::Faint => ("#f4f4f4", "#595959"),
        }
    }

    fn write_text(&self, out: &mut String, first: &str, rest: &str) {
        let note = if self.note.is_empty() { String::new() } else { format!("  % {}", printable(&self.note)) };
        _ = writeln!(out, "{first}{}{note}", printable(&self.text));
        for (index, child) in self.shown_children().iter().enumerate() {
            let (branch, trunk) =
                if index + 1 == self.children.len() { ("└─ ", "   ") } else { ("├─ ", "│  ") };
            child.write_text(out, &format!("{rest}{branch}"), &format!("{rest}{trunk}"));
        }
    }

    pub fn write_html(&self, out: &mut String) {
        let label = format!(
            "<span style=\"color:{}\">{}</span> <small>{}</small>",
            self.colours().1,
            escape_markup(&self.text),
            escape_markup(&self.note)
        );
        if self.children.is_empty() {
            _ = writeln!(out, "<li>{label}</li>");
            return;
        }
        _ = writeln!(
            out,
            "<li><details{}><summary>{label}</summary><ul>",
            if self.style == Style::Folded { "" } else { " open" }
        );
        self.children.iter().for_each(|child| child.write_html(out));
        out.push_str("</ul></details></li>\n");
    }

    /// Returns its number.
    fn write_dot(&self, out: &mut String, count: &mut usize) -> usize {
        let (number, (fill, ink)) = (std::mem::replace(count, *count + 1), self.colours());
        _ = writeln!(out, "  n{number} [label={}, fillcolor=\"{fill}\", fontcolor=\"{ink}\"];", dot_string(&self.text));
        for child in self.shown_children() {
            let other = child.write_dot(out, count);
            _ = writeln!(out, "  n{number} -> n{other} [label={}];", dot_string(&child.note));
        }
        number
    }
}

fn dot_string(text: &str) -> String {
    let lines =
        wrap(text, 48).into_iter().map(|line| line.replace('\\', "\\\\").replace('"', "\\\"").replace('&', "&amp;"));
    format!("\"{}\"", lines.collect::<Vec<_>>().join("\\n"))
}

const DOT_STYLE: &str =
    "  labelloc=t;\n  node [shape=box, style=\"rounded,filled\", fillcolor=\"#eef3fb\", fontname=\"sans-serif\"];\n";

impl Outline {
    /// All that is said beside the title and the nodes.
    pub fn remarks(&self) -> Vec<String> {
        [&self.opening[..], &self.closing].concat()
    }

    /// As SVG, with a figure under each of the first nodes, and one more at the end if there is one left.
    pub fn illustrated(&self, figures: &[Option<Figure>]) -> String {
        svg::draw(self, figures)
    }

    pub fn render(&self, format: Format) -> String {
        let mut out = String::new();
        match format {
            Format::Json => out =
                serde_json::json!({ "version": 1, "title": self.title, "nodes": self.nodes, "closing": self.remarks() })
                    .to_string() + "\n",
            Format::Svg => out = self.illustrated(&[]),
            Format::Text => {
                _ = writeln!(out, "{}", printable(&self.title));
                self.opening.iter().for_each(|line| _ = writeln!(out, "{}", printable(line)));
                for (number, node) in (1..).zip(&self.nodes) {
                    let first = if self.is_sequence { format!("{number:3}. ") } else { String::new() };
                    node.write_text(&mut out, &first, &" ".repeat(first.len()));
                }
                self.closing.iter().for_each(|line| _ = writeln!(out, "{}", printable(line)));
            }
            Format::Dot => {
                _ = write!(
                    out,
                    "digraph {{\n  label={};\n{DOT_STYLE}",
                    dot_string(&[std::slice::from_ref(&self.title), &self.remarks()[..]].concat().join(" "))
                );
                let mut count = 0;
                let roots: Vec<usize> = self.nodes.iter().map(|node| node.write_dot(&mut out, &mut count)).collect();
                roots
                    .windows(2)
                    .filter(|_| self.is_sequence)
                    .for_each(|pair| _ = writeln!(out, "  n{} -> n{} [style=dashed];", pair[0], pair[1]));
                out.push_str("}\n");
            }
            Format::Html => {
                let (title, list) = (escape_markup(&self.title), if self.is_sequence { "ol" } else { "ul" });
                _ = write!(
                    out,
                    "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n<meta name=\"viewport\" content=\"width=device-width\">\n"
                );
                _ = write!(
                    out,
                    "<title>{title}</title>\n<style>\n{}</style>\n<h1>{title}</h1>\n",
                    include_str!("page.css")
                );
                self.opening.iter().for_each(|line| _ = writeln!(out, "<div>{}</div>", escape_markup(line)));
                _ = writeln!(out, "<{list}>");
                self.nodes.iter().for_each(|node| node.write_html(&mut out));
                _ = writeln!(out, "</{list}>");
                self.closing.iter().for_each(|line| _ = writeln!(out, "<p>{}</p>", escape_markup(line)));
            }
        }
        out
    }
}

/// Nodes in DOT, each with the numbers of those that lead to it.
pub(crate) fn dot_graph(nodes: &[(Node, Vec<usize>)], label: &str) -> String {
    let mut out = format!("digraph {{\n{DOT_STYLE}");
    if !label.is_empty() {
        _ = writeln!(out, "  label={};", dot_string(label));
    }
    for (number, (node, sources)) in nodes.iter().enumerate() {
        node.write_dot(&mut out, &mut number.clone());
        if !sources.is_empty() {
            let sources: Vec<String> = sources.iter().map(|source| format!("n{source}")).collect();
            _ = writeln!(out, "  {{{}}} -> n{number};", sources.join(" "));
        }
    }
    out + "}\n"
}
