//! The protocol counts from 0, and columns in units of UTF-16. Ponens counts from 1, in characters.

use crate::Place;
use crate::cli::sources::Range;
use serde_json::{Value, json};

#[derive(Clone, Copy, serde::Deserialize)]
pub struct Position {
    line: usize,
    character: usize,
}

/// For each line of a file, its length in characters and the places of those that take two units.
pub struct Columns(Vec<(usize, Vec<usize>)>);

impl Columns {
    pub fn of(text: &str) -> Columns {
        let wide = |line: &str| line.chars().enumerate().filter(|(_, c)| c.len_utf16() > 1).map(|(at, _)| at).collect();
        Columns(text.split('\n').map(|line| (line.chars().count(), wide(line))).collect())
    }

    /// A position past the end of its line stands for that end.
    pub fn place(&self, Position { line, character }: Position) -> Option<Place> {
        let (length, wide) = self.0.get(line)?;
        let passed = wide.iter().enumerate().take_while(|&(earlier, at)| at + earlier < character).count();
        Some(Place { line: line + 1, column: (character - passed).min(*length) + 1 })
    }

    fn position(&self, Place { line, column }: Place) -> Value {
        let units = self.0.get(line - 1).map_or(0, |(length, wide)| {
            let before = (column - 1).min(*length);
            before + wide.partition_point(|&at| at < before)
        });
        json!({ "line": line - 1, "character": units })
    }

    pub fn range(&self, Range { start, end }: Range) -> Value {
        json!({ "start": self.position(start), "end": self.position(end) })
    }
}
