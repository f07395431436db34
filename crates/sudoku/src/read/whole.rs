//! Puzzles that stand whole on a line, with one character a cell.

use super::cells::{CLASSIC_SIZE, characters, grid_of, side_of};
use crate::Grid;
use crate::grid::cell_name;

const CLASSIC_CELLS: usize = CLASSIC_SIZE * CLASSIC_SIZE;
/// So few characters could be a word, or a row of a larger grid.
const MAX_DOUBTFUL_SIZE: usize = 6;

/// The commonest form, without any allocation but the grid's.
pub fn plain_line(line: &str) -> Option<Grid> {
    let cell = |&byte: &u8| match byte {
        b'1'..=b'9' => 1 << (byte - b'1'),
        b'.' | b'0' => 0o777,
        _ => 0,
    };
    let cells: Vec<u64> = line.as_bytes().as_array::<CLASSIC_CELLS>()?.iter().map(cell).collect();
    (!cells.contains(&0)).then_some(Grid { size: CLASSIC_SIZE, cells })
}

/// A 9×9 with spaces for blanks, of which an editor may have cut the last, and perhaps a gap after each cell.
/// A row of pencil marks has nine words.
pub fn spaced_line(line: &str) -> Option<Grid> {
    let line = line.split(['"', '\'']).find(|part| !part.is_empty())?;
    let has_gaps = line.len() > CLASSIC_CELLS && line.bytes().skip(1).step_by(2).all(|byte| b" |".contains(&byte));
    let line: String = line.chars().step_by(if has_gaps { 2 } else { 1 }).collect();
    let ascends = |word: &str| word.as_bytes().is_sorted();
    let is_puzzle = (CLASSIC_CELLS - 2 * CLASSIC_SIZE..=CLASSIC_CELLS).contains(&line.len())
        && line.contains(' ')
        && line.bytes().all(|byte| matches!(byte, b' ' | b'1'..=b'9'))
        && line.split_whitespace().count() > 1
        && !(line.split_whitespace().count() == CLASSIC_SIZE && line.split_whitespace().all(ascends));
    is_puzzle.then(|| plain_line(&format!("{line:CLASSIC_CELLS$}").replace(' ', ".")))?
}

/// The puzzles among other text. Each of a list counts, and else only the first that is not a solution.
pub fn among_text(line: &str, size: Option<usize>, is_within_grid: bool) -> Vec<Result<Grid, String>> {
    let is_symbol = |c: char| c.is_ascii_alphanumeric() || "._*?-".contains(c);
    let mut found = Vec::new();
    for run in line.split(|c| !is_symbol(c)).filter(|run| !run.chars().all(|c| "-*_".contains(c))) {
        if run.len() == CLASSIC_CELLS * CLASSIC_SIZE && size.is_none_or(|size| size == CLASSIC_SIZE) {
            found.push(pencil_marks(run));
        } else if let Some(side) = side_of(run.len()).filter(|&side| size.is_none_or(|size| size == side)) {
            let grid = plain_line(run).map_or_else(|| grid_of(side, &characters(run)), Ok);
            let is_word = side <= CLASSIC_SIZE && run.bytes().filter(u8::is_ascii_alphabetic).count() > run.len() / 3;
            let is_puzzle =
                if side <= MAX_DOUBTFUL_SIZE { grid.is_ok() && !is_within_grid } else { grid.is_ok() || !is_word };
            if is_puzzle {
                found.push(grid);
            }
        }
    }
    if found.len() > 1 && !line.contains('[') {
        // A shorter run is a number or a name.
        let side = |grid: &Result<Grid, String>| grid.as_ref().map_or(CLASSIC_SIZE, |grid| grid.size);
        let largest = found.iter().map(side).max();
        found.retain(|grid| Some(side(grid)) == largest);
        let is_open = |grid: &Result<Grid, String>| !grid.as_ref().is_ok_and(|grid| grid.clues() == grid.cells.len());
        return vec![found.swap_remove(found.iter().position(is_open).unwrap_or(0))];
    }
    found
}

/// Nine characters for the candidates of each cell.
fn pencil_marks(run: &str) -> Result<Grid, String> {
    let mut cells = Vec::new();
    for (cell, marks) in run.as_bytes().chunks(CLASSIC_SIZE).enumerate() {
        cells.push(marks.iter().filter(|mark| !b".0".contains(mark)).map(|&mark| char::from(mark)).collect::<String>());
        if cells[cell].is_empty() {
            return Err(format!("{} has no candidates", cell_name(CLASSIC_SIZE, cell)));
        }
    }
    grid_of(CLASSIC_SIZE, &cells)
}
