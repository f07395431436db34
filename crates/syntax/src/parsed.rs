//! A term as the reader delivers it: a flat sequence of nodes in postfix order.

use crate::Number;
use std::ops::Range;

/// A piece of [`Parsed::text`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct TextRange {
    pub(crate) start: usize,
    pub(crate) end: usize,
}

/// One step of building a term on a stack.
#[derive(Clone, Debug, PartialEq)]
pub enum Node {
    Atom(TextRange),
    /// An index into [`Parsed::variables`].
    Variable(usize),
    Number(Number),
    String(TextRange),
    /// Takes that many arguments off the stack.
    Compound(TextRange, usize),
    /// Takes a tail and, below it, that many elements off the stack.
    List(usize),
}

/// A variable of the term. Every `_` is a variable of its own.
#[derive(Clone, Debug)]
pub struct Variable {
    pub name: TextRange,
    pub occurrences: usize,
    /// The byte offset of its first occurrence.
    pub offset: usize,
}

/// One term. Reusing a value for the next read saves allocations.
#[derive(Clone, Debug, Default)]
pub struct Parsed {
    pub nodes: Vec<Node>,
    /// In order of first occurrence.
    pub variables: Vec<Variable>,
    /// Where the term stands in the text, from its first token to its full stop.
    pub span: Range<usize>,
    pub(crate) text: String,
}

impl Parsed {
    pub fn text(&self, range: TextRange) -> &str {
        &self.text[range.start..range.end]
    }

    pub fn add_text(&mut self, text: &str) -> TextRange {
        let start = self.text.len();
        self.text.push_str(text);
        TextRange { start, end: self.text.len() }
    }

    pub fn clear(&mut self) {
        self.nodes.clear();
        self.variables.clear();
        self.text.clear();
    }
}
