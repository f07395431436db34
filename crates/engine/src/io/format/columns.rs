//! Column stops and fill points.

use crate::io::encoding::Encoding;
use crate::io::stream::Position;

pub struct Columns {
    /// The offset in the text, and the column, of the latest stop or line start that has been looked at.
    start: (usize, usize),
    /// The column that `~+` counts from.
    previous_stop: usize,
    /// The offset and the character of each `~t` since then.
    fills: Vec<(usize, char)>,
}

impl Columns {
    pub fn new(column: usize) -> Columns {
        Columns { start: (0, column), previous_stop: 0, fills: Vec::new() }
    }

    /// The column at the end of the text. Stops and fills on earlier lines are forgotten.
    pub fn current(&mut self, text: &str) -> usize {
        if let Some(line_end) = text[self.start.0..].rfind('\n') {
            let line_start = self.start.0 + line_end + 1;
            self.fills.retain(|&(offset, _)| offset >= line_start);
            (self.start, self.previous_stop) = ((line_start, 0), 0);
        }
        Position { column: self.start.1, ..Position::START }.after(&text[self.start.0..], Encoding::Utf8).column
    }

    pub fn add_fill(&mut self, text: &str, fill: char) {
        self.fills.push((text.len(), fill));
    }

    /// Pads the text up to `column`, if it is not there yet. The last fill points take what does not divide evenly.
    pub fn stop_at(&mut self, text: &mut String, column: Option<usize>) {
        let current = self.current(text);
        let column = column.unwrap_or(current).max(current);
        if self.fills.is_empty() {
            self.add_fill(text, ' ');
        }
        let (share, extra) = ((column - current) / self.fills.len(), (column - current) % self.fills.len());
        for (index, (offset, fill)) in self.fills.drain(..).rev().enumerate() {
            text.insert_str(offset, &String::from(fill).repeat(share + usize::from(index < extra)));
        }
        (self.start, self.previous_stop) = ((text.len(), column), column);
    }

    pub fn stop_after(&mut self, text: &mut String, width: usize) {
        self.current(text);
        self.stop_at(text, Some(self.previous_stop + width));
    }
}
