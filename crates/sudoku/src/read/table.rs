//! Gathers rows into grids.

use super::Entry;
use super::cells::{CLASSIC_SIZE, MIN_SIZE, grid_of, side_of};
use crate::Grid;

/// A spreadsheet may have so many empty columns beside a 9×9.
const MAX_SPARE_COLUMNS: usize = 3;

#[derive(Default)]
pub struct Table {
    /// Without a size, it is taken from the first row.
    pub size: Option<usize>,
    pub entries: Vec<Entry>,
    /// The rows that no grid has taken yet, each with its line.
    rows: Vec<(usize, Vec<String>)>,
    /// A header has numbered the columns from the second on, so each row starts with its own number.
    has_labels: bool,
    /// The latest line that was left out as a comment or a title.
    pub skipped: Option<usize>,
}

fn is_empty(cells: &[String]) -> bool {
    cells.iter().all(String::is_empty)
}

impl Table {
    pub fn new(size: Option<usize>) -> Table {
        Table { size, ..Table::default() }
    }

    pub fn is_within_grid(&self) -> bool {
        !self.rows.is_empty()
    }

    /// The cells in a row, if that is known.
    pub fn width(&self) -> Option<usize> {
        self.size.or(self.rows.iter().find(|(_, row)| !is_empty(row)).map(|(_, row)| row.len()))
    }

    pub fn add_puzzle(&mut self, line: usize, grid: Result<Grid, String>) {
        self.end("");
        self.entries.push(Entry::new(line, grid));
    }

    pub fn add_row(&mut self, line: usize, mut row: Vec<String>) {
        if self.rows.iter().all(|(_, row)| is_empty(row))
            && self.size.is_none_or(|size| size == CLASSIC_SIZE)
            && is_header(&row)
        {
            self.rows.clear();
            self.has_labels = true;
            return;
        }
        if self.has_labels && row.len() == CLASSIC_SIZE + 1 {
            row.remove(0);
        }
        let wanted = self.size.or(self.rows.first().map(|(_, first)| first.len()));
        if let Some(width) = wanted.filter(|&width| row.len() > width && is_empty(&row[width..])) {
            row.truncate(width);
        }
        if self.rows.is_empty()
            && !is_empty(&row)
            && let Some(side) = side_of(row.len()).filter(|&side| self.size.is_none_or(|size| size == side))
        {
            let grid = grid_of(side, &row);
            if grid.is_ok() || row.len() > Grid::MAX_SIZE || self.size.is_some() {
                return self.add_puzzle(line, grid);
            }
        }
        let is_row = (MIN_SIZE..=Grid::MAX_SIZE).contains(&row.len())
            && (self.is_within_grid() || self.size.is_none_or(|size| size == row.len()));
        if is_row {
            self.rows.push((line, row));
            self.take_grids(false);
        } else if !is_empty(&row) {
            let (count, size) = (row.len(), self.size.unwrap_or(CLASSIC_SIZE));
            let cells = size * size;
            self.add_puzzle(
                line,
                Err(format!("this line has {count} cells; a {size}×{size} puzzle has {cells}, and a row {size}")),
            );
        }
    }

    /// No more rows come. `cause` ends the message for a grid that lacks some.
    pub fn end(&mut self, cause: &str) {
        self.has_labels = false;
        if self.rows.is_empty() {
            return;
        }
        self.take_grids(true);
        if let Some((line, first)) = self.rows.first() {
            let mut reason = format!("the grid ends after {} of its {} rows{cause}", self.rows.len(), first.len());
            if let Some(skipped) = self.skipped.filter(|skipped| skipped + 1 >= *line && cause.is_empty()) {
                reason += &format!("; line {skipped} was taken for a comment or a title");
            }
            self.entries.push(Entry::new(*line, Err(reason)));
        }
        self.rows.clear();
    }

    /// An empty row of a spreadsheet may be a gap above a grid or its first row, which only later rows tell.
    fn take_grids(&mut self, is_end: bool) {
        while !self.rows.is_empty() {
            let (size, first_column) = self.extent();
            let gap = self.rows.iter().take_while(|(_, row)| is_empty(row)).count();
            let is_filled = |index: usize| self.rows.get(index).is_some_and(|(_, row)| !is_empty(row));
            if gap >= size || (is_end && gap == self.rows.len()) {
                self.rows.remove(0);
            } else if gap > 0 && !is_end && self.rows.len() <= gap + size {
                return;
            } else if gap > 0 && is_filled(gap + size - 1) && !is_filled(gap + size) {
                self.rows.drain(..gap);
            } else if self.rows.len() >= size {
                self.take_grid(size, first_column);
            } else {
                return;
            }
        }
    }

    /// The size of the next grid, and its first column. That differs from its rows' length if a 9×9 has empty columns beside it.
    fn extent(&self) -> (usize, usize) {
        let width = self.size.unwrap_or(self.rows[0].1.len());
        if self.size.is_none() && (CLASSIC_SIZE + 1..=CLASSIC_SIZE + MAX_SPARE_COLUMNS).contains(&width) {
            for first in 0..=width - CLASSIC_SIZE {
                let fits = |(_, row): &(usize, Vec<String>)| {
                    row.len() == width
                        && is_empty(&row[..first])
                        && is_empty(&row[first + CLASSIC_SIZE..])
                        && !row.iter().any(|cell| cell == "10")
                };
                if self.rows.iter().all(fits) {
                    return (CLASSIC_SIZE, first);
                }
            }
        }
        (width, 0)
    }

    fn take_grid(&mut self, size: usize, first_column: usize) {
        let (line, width, mut cells, mut fault) =
            (self.rows[0].0, self.size.unwrap_or(self.rows[0].1.len()), Vec::new(), None);
        for (number, (_, row)) in (1..).zip(self.rows.drain(..size)) {
            if row.len() == width {
                cells.extend_from_slice(&row[first_column..][..size]);
            } else if fault.is_none() {
                fault = Some(format!("row {number} has {} cells, not {size}", row.len()));
            }
        }
        self.entries.push(Entry::new(line, fault.map_or_else(|| grid_of(size, &cells), Err)));
    }
}

/// An empty corner, and then nine columns counted from 0, from 1 or from A.
fn is_header(row: &[String]) -> bool {
    row.len() == CLASSIC_SIZE + 1
        && row[0].is_empty()
        && ["012345678", "123456789", "ABCDEFGHI"].contains(&&*row.concat())
}
