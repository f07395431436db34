//! The text of a grid's cells as digits.

use crate::Grid;
use crate::grid::cell_name;

pub const CLASSIC_SIZE: usize = 9;
pub const MIN_SIZE: usize = 4;

pub fn is_blank(text: &str) -> bool {
    matches!(text, "" | "." | "_" | "*" | "?" | "-" | "0" | "00" | "null" | "None" | "NA" | "NaN" | "nan")
}

/// The size of a grid with so many cells.
pub fn side_of(cells: usize) -> Option<usize> {
    Some(cells.isqrt()).filter(|size| size * size == cells && (MIN_SIZE..=Grid::MAX_SIZE).contains(size))
}

/// Numerical software writes 5 as 5.0, or as 5.00e+00.
pub fn without_fraction(text: &str) -> &str {
    let number = text.trim_end_matches("e+00").trim_end_matches("E+00");
    match number.split_once('.') {
        Some((whole, zeros)) if whole.parse::<u8>().is_ok() && zeros.parse() == Ok(0_u8) => whole,
        _ => number,
    }
}

pub fn characters(text: &str) -> Vec<String> {
    text.chars().map(String::from).collect()
}

/// Digits come before letters. A large grid with no digits counts from A, and a 16×16 with 0 and another blank is hexadecimal.
pub fn grid_of(size: usize, cells: &[String]) -> Result<Grid, String> {
    let has = |test: &dyn Fn(&str) -> bool| cells.iter().any(|cell| test(cell));
    let has_digits = has(&|cell| cell.starts_with(|c| ('1'..='9').contains(&c)));
    let is_hexadecimal = size == 16
        && has(&|cell| cell == "0")
        && has(&|cell| cell == ".")
        && !has(&|cell| cell.len() > 1 || cell.eq_ignore_ascii_case("g"));
    let mut grid = Grid::empty(size);
    for (index, written) in cells.iter().enumerate() {
        // `.sdx` marks the player's own digits with a u.
        let cell = written.strip_prefix('u').filter(|digit| !digit.is_empty()).unwrap_or(written);
        let letter = cell.parse::<char>().ok().and_then(|c| c.to_digit(36)).map(|value| value as usize);
        let bit = |digit: usize| (1..=size).contains(&digit).then(|| 1 << (digit - 1));
        let digits = match letter {
            Some(value) if is_hexadecimal => bit(value + 1),
            _ if is_blank(cell) || (size <= CLASSIC_SIZE && cell.eq_ignore_ascii_case("x")) => continue,
            Some(value) if size > CLASSIC_SIZE => bit(if has_digits { value } else { value - 9 }),
            _ if size > CLASSIC_SIZE => cell.parse().ok().and_then(bit),
            _ => cell.chars().try_fold(0, |bits, c| Some(bits | bit(c.to_digit(10)? as usize)?)),
        };
        grid.cells[index] = digits.ok_or_else(|| {
            format!("{} holds {written:?}, which is not a digit from 1 to {size}", cell_name(size, index))
        })?;
    }
    Ok(grid)
}
