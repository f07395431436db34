//! Reads puzzles as people write them, a line at a time: JSON, a puzzle a line, or a row a line with any decoration.

mod cells;
mod json;
mod lines;
mod shapes;
mod spaced;
mod table;
mod whole;

pub use shapes::read_labels;
pub(crate) use shapes::without_remarks;

use crate::Grid;
use crate::killer::cages_start;
use cells::CLASSIC_SIZE;
use json::Document;
use spaced::Spaced;
use table::Table;

/// The most bytes in a JSON value that has several lines, and in the cages of a puzzle.
const MAX_GATHERED_BYTES: usize = 20_000_000;

/// A puzzle, or what is wrong with it.
pub struct Entry {
    pub grid: Result<Grid, String>,
    /// Those that were written after it.
    pub cages: String,
    /// The line that it starts on, and in JSON the way to it from there.
    line: usize,
    path: String,
}

impl Entry {
    fn new(line: usize, grid: Result<Grid, String>) -> Entry {
        Entry { grid, cages: String::new(), line, path: String::new() }
    }

    /// As in "line 1" or "line 1, at .puzzles[2]".
    pub fn place(&self) -> String {
        if self.path.is_empty() {
            format!("line {}", self.line)
        } else {
            format!("line {}, at {}", self.line, self.path)
        }
    }
}

#[derive(Default)]
pub struct Reader {
    line: usize,
    /// A line may wait in each of these, in turn.
    document: Option<Document>,
    spaced: Spaced,
    table: Table,
}

impl Reader {
    /// Without a size, it is taken from the first row, or from the length of a line.
    pub fn new(size: Option<usize>) -> Reader {
        Reader { table: Table::new(size), ..Reader::default() }
    }

    /// All the puzzles of a text.
    pub fn read_all(mut self, text: &str) -> Result<Vec<Entry>, String> {
        text.replace("\r\n", "\n").split(['\n', '\r']).try_for_each(|line| self.read_line(line))?;
        self.finish();
        Ok(self.table.entries)
    }

    /// How many puzzles have been read and not taken. Cages may yet follow the last.
    pub fn count(&self) -> usize {
        self.table.entries.len()
    }

    /// The first so many of those.
    pub fn take(&mut self, count: usize) -> Vec<Entry> {
        let rest = self.table.entries.split_off(count);
        std::mem::replace(&mut self.table.entries, rest)
    }

    /// The input has ended.
    pub fn finish(&mut self) {
        self.end_document();
        self.end_rows("");
    }

    /// After an error nothing more can be read.
    pub fn read_line(&mut self, line: &str) -> Result<(), String> {
        self.line += 1;
        let line = line.trim_start_matches('\u{feff}');
        if self.document.is_none() && !self.table.is_within_grid() {
            self.document = Document::starting(self.line, line);
        }
        let Some(document) = &mut self.document else {
            self.read_text(self.line, line);
            return match self.table.entries.last() {
                Some(entry) if entry.cages.len() > MAX_GATHERED_BYTES => {
                    Err(format!("the cages of {} are longer than {MAX_GATHERED_BYTES} bytes", entry.place()))
                }
                _ => Ok(()),
            };
        };
        if document.add(line) {
            self.end_document();
        } else if document.text.len() > MAX_GATHERED_BYTES {
            return Err(format!(
                "the bracket of line {} is still open after {MAX_GATHERED_BYTES} bytes",
                document.line
            ));
        }
        Ok(())
    }

    fn end_document(&mut self) {
        let Some(document) = self.document.take() else { return };
        match document.entries(self.table.size) {
            Some(entries) => {
                self.end_rows("");
                self.table.entries.extend(entries);
            }
            None => {
                (document.line..).zip(document.text.lines()).for_each(|(number, line)| self.read_text(number, line))
            }
        }
    }

    fn end_rows(&mut self, cause: &str) {
        self.end_spaced();
        self.table.end(cause);
    }

    fn add_puzzle(&mut self, number: usize, grid: Result<Grid, String>) {
        self.end_spaced();
        self.table.add_puzzle(number, grid);
    }

    fn read_text(&mut self, number: usize, line: &str) {
        let may_be_classic = self.table.size.is_none_or(|size| size == CLASSIC_SIZE);
        if let Some(grid) = whole::plain_line(line).filter(|_| may_be_classic) {
            return self.add_puzzle(number, Ok(grid));
        }
        let line = &*lines::plain(line);
        if lines::is_comment(line) {
            self.table.skipped = Some(number);
            return;
        }
        if let Some(start) =
            cages_start(line).filter(|&start| start == 0 || line[..start].ends_with([' ', '\t', ',', ';', '"']))
        {
            return self.read_killer(number, &line[..start], &line[start..]);
        }
        let is_within_grid = self.table.is_within_grid() || !self.spaced.lines.is_empty();
        if let Some(grid) = whole::spaced_line(line).filter(|_| may_be_classic && !is_within_grid) {
            return self.add_puzzle(number, Ok(grid));
        }
        let puzzles = whole::among_text(line, self.table.size, self.table.is_within_grid());
        if !puzzles.is_empty() {
            return puzzles.into_iter().for_each(|grid| self.add_puzzle(number, grid));
        }
        let (line, size) = (lines::before_comment(line), self.table.size.unwrap_or(CLASSIC_SIZE));
        if !self.table.is_within_grid() && size <= CLASSIC_SIZE && self.spaced.takes(line, size) {
            self.spaced.lines.push((number, line.to_owned()));
            if self.spaced.lines.len() == size || self.spaced.are_full_rows() {
                self.end_spaced();
            }
        } else if !lines::is_frame(line) {
            self.end_spaced();
            self.read_rows(number, line);
        }
    }

    /// Cages belong to the puzzle before them.
    fn read_killer(&mut self, number: usize, before: &str, cages: &str) {
        if before.contains(|c: char| c.is_alphanumeric() || c == '.') {
            self.read_text(number, before);
        }
        self.end_rows("");
        match self.table.entries.last_mut() {
            Some(entry) => entry.cages.extend([cages, "\n"]),
            None => self.table.add_puzzle(number, Err("these cages follow no grid".into())),
        }
    }

    fn end_spaced(&mut self) {
        let spaced = std::mem::take(&mut self.spaced);
        let Some(&(first, _)) = spaced.lines.first() else { return };
        let size = self.table.size.unwrap_or(CLASSIC_SIZE);
        if let Some(grid) = (!spaced.are_full_rows()).then(|| spaced.grid(size)).flatten() {
            return self.table.add_puzzle(first, grid);
        }
        for (number, line) in spaced.lines.iter().filter(|(_, line)| !lines::is_frame(line)) {
            self.read_rows(*number, line);
        }
    }

    fn read_rows(&mut self, number: usize, line: &str) {
        match lines::rows(line, self.table.width()) {
            Some(rows) => rows.into_iter().for_each(|row| self.table.add_row(number, row)),
            None => {
                self.table.end(&format!(", as line {number} is text and no row"));
                self.table.skipped = Some(number);
            }
        }
    }
}
