//! Grids that have spaces for blanks, where only the columns tell which cell a digit is in.

use super::cells::{CLASSIC_SIZE, MIN_SIZE, characters, grid_of};
use super::lines::{BARS, words};
use crate::Grid;

/// Lines that may be rows of such a grid, each with its number. They wait until it is known.
#[derive(Default)]
pub struct Spaced {
    pub lines: Vec<(usize, String)>,
}

impl Spaced {
    /// Whether the line has nothing but digits, spaces and bars, and could be the next row.
    pub fn takes(&self, line: &str, size: usize) -> bool {
        const MAX_CELL_WIDTH: usize = 5;
        if line.len() > MAX_CELL_WIDTH * size
            || !line.chars().all(|c| matches!(c, ' ' | '1'..='9') || BARS.contains(&c))
        {
            return false;
        }
        // An editor may have cut a blank row to nothing. Between bands, an empty line is only a gap.
        let is_within_band = !self.lines.len().is_multiple_of(size.isqrt());
        line.contains(|c: char| c.is_ascii_digit()) || line.len() >= size || (is_within_band && !self.are_even())
    }

    /// The lines have as many words as each other, or as many digits in one word.
    fn are_even(&self) -> bool {
        let count = |line: &str| match &words(line)[..] {
            all if all.len() < MIN_SIZE => all.concat().len(),
            all => all.len(),
        };
        self.lines.iter().all(|(_, line)| count(line) == count(&self.lines[0].1) && count(line) >= MIN_SIZE)
    }

    /// They are all the rows of a grid that has no blank.
    pub fn are_full_rows(&self) -> bool {
        let mut cells = Vec::new();
        for (_, line) in &self.lines {
            let words = words(line);
            cells.extend(if words.len() == self.lines.len() { words } else { characters(&words.concat()) });
        }
        self.lines.len() >= MIN_SIZE
            && cells.len() == self.lines.len().pow(2)
            && grid_of(self.lines.len(), &cells).is_ok()
    }

    /// `None` unless the columns are plain: each has a digit somewhere, or the cells are up to three characters apart.
    pub fn grid(&self, size: usize) -> Option<Result<Grid, String>> {
        if self.lines.len() != size || size > CLASSIC_SIZE {
            return None;
        }
        let without_bars = |gap: &str| -> Vec<String> {
            let strip =
                |line: &String| BARS.iter().fold(line.clone(), |line, bar| line.replace(&format!("{bar}{gap}"), ""));
            self.lines.iter().map(|(_, line)| strip(line)).collect()
        };
        let used = |rows: &[String]| {
            let digits = rows.iter().flat_map(|row| row.chars().enumerate()).filter(|(_, c)| c.is_ascii_digit());
            digits.fold(0_u64, |columns, (column, _)| columns | 1 << column)
        };
        let every = |step: usize| (0..size).fold(0, |columns, cell| columns | 1 << (step * cell));
        let (tight, loose) = (without_bars(""), without_bars(" "));
        let readings =
            [(&tight, used(&tight)), (&tight, every(1)), (&loose, every(2)), (&tight, every(2)), (&loose, every(3))];
        let fits = |&(rows, columns): &(&Vec<String>, u64)| {
            columns.count_ones() as usize == size && used(rows) & !columns == 0
        };
        let (rows, columns) = readings.into_iter().find(fits)?;
        let mut cells = Vec::new();
        for row in rows {
            for column in (0..u64::BITS as usize).filter(|column| columns >> column & 1 == 1) {
                cells.push(row.chars().nth(column).filter(char::is_ascii_digit).unwrap_or('.').to_string());
            }
        }
        Some(grid_of(size, &cells))
    }
}
