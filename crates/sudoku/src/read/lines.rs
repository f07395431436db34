//! Tells comments, frames and titles from rows, and cuts a row into its cells.

use super::cells::{CLASSIC_SIZE, MIN_SIZE, characters, is_blank, without_fraction};
use crate::Grid;
use std::borrow::Cow;

pub const BARS: [char; 7] = ['|', ':', '!', '+', '│', '║', '┃'];
const SEPARATORS: [char; 3] = ['\t', ';', ','];
/// A word with so many digits and dots is a puzzle with a fault, and no title.
const PUZZLE_LIKE: usize = 40;

/// With ASCII for what word processors and East Asian keyboards make of digits and dots.
pub fn plain(line: &str) -> Cow<'_, str> {
    const FULL_WIDTH_OFFSET: u32 = '！' as u32 - '!' as u32;
    if line.is_ascii() {
        return line.into();
    }
    let mut plain = String::new();
    for c in line.chars() {
        match c {
            '\u{feff}' | '\u{200b}' => {}
            '…' => plain += "...",
            '·' | '•' | '□' | '・' => plain.push('.'),
            '“' | '”' => plain.push('"'),
            '！'..='～' => plain.extend(char::from_u32(c as u32 - FULL_WIDTH_OFFSET)),
            _ => plain.push(if c.is_whitespace() && c != '\t' { ' ' } else { c }),
        }
    }
    plain.into()
}

/// A number before a puzzle, as in "#12 ", starts no comment.
pub fn is_comment(line: &str) -> bool {
    const MAX_NUMBER_LENGTH: usize = 6;
    let start = line.trim_start();
    let number = start.strip_prefix('#').and_then(|rest| rest.split_once([' ', '\t', ':', ',', ';']));
    let is_numbered = number.is_some_and(|(number, rest)| {
        number.len() <= MAX_NUMBER_LENGTH
            && number.parse::<u32>().is_ok()
            && rest.split(|c: char| !c.is_ascii_digit() && c != '.').any(|word| word.len() >= PUZZLE_LIKE)
    });
    !is_numbered && ["#", "%", "//", "```"].iter().any(|mark| start.starts_with(mark))
}

/// A row may be followed by a comment.
pub fn before_comment(line: &str) -> &str {
    let start = [" #", "\t#", " %", " //"].into_iter().filter_map(|mark| line.find(mark)).min();
    &line[..start.unwrap_or(line.len())]
}

pub fn is_frame(line: &str) -> bool {
    !line.contains(|c: char| c.is_alphanumeric() || SEPARATORS.contains(&c) || "_?".contains(c))
        && (!line.contains(['.', '*']) || line.contains("---"))
}

/// A list may have several rows on a line. `width` is the length of a row, if that is known.
/// `None` for a title, or other text.
pub fn rows(line: &str, width: Option<usize>) -> Option<Vec<Vec<String>>> {
    let mut rows = Vec::new();
    match line.find('[').or(line.contains(']').then_some(0)).filter(|_| line.contains(',')) {
        Some(start) => {
            let lists = line[start..].split('[').filter_map(|part| part.split(']').next());
            for list in lists.filter(|list| list.contains(',')) {
                rows.push(row(fields(&list.replace('\'', "\""), b','), width)?);
            }
        }
        None => rows.push(row(words(line), width)?),
    }
    Some(rows)
}

/// The fields of a table, or what stands between spaces and bars.
pub fn words(line: &str) -> Vec<String> {
    match line.chars().find(|c| SEPARATORS.contains(c)) {
        Some(separator) => fields(line, separator as u8),
        None => {
            let is_gap = |c: char| c.is_whitespace() || c == '"' || BARS.contains(&c);
            let line = line.replace("e+00", "");
            // "12.0" is a box of a hexadecimal grid.
            let cell = |word: &str| if word.find('.') == Some(1) { without_fraction(word).into() } else { word.into() };
            line.split(is_gap).filter(|word| !word.is_empty()).map(cell).collect()
        }
    }
}

fn fields(line: &str, separator: u8) -> Vec<String> {
    let mut record = csv::StringRecord::new();
    let mut reader = csv::ReaderBuilder::new().has_headers(false).delimiter(separator).from_reader(line.as_bytes());
    // One record of text in memory has no way to be wrong.
    _ = reader.read_record(&mut record);
    record.iter().map(|field| without_fraction(field.trim().trim_matches('"').trim()).to_owned()).collect()
}

/// `None` for text.
fn row(mut words: Vec<String>, width: Option<usize>) -> Option<Vec<String>> {
    // A spreadsheet may have a whole row in its first cell.
    if words.first().is_some_and(|first| first.len() == CLASSIC_SIZE)
        && Some(words.len()) != width
        && words[1..].concat().is_empty()
    {
        words.truncate(1);
    }
    let is_text = is_text(&words, width);
    // Boxes that are written without spaces make few words, all equally long.
    let is_packed = words.iter().all(|word| word.len() == words[0].len() && word.len() >= words.len().max(2))
        && Some(words.len()) != width
        && !words.iter().all(|word| word == "123456789" && words.len() == CLASSIC_SIZE);
    let cells = if is_packed { characters(&words.concat()) } else { words };
    (!is_text || is_row_of_letters(&cells, width)).then_some(cells)
}

/// A puzzle with a slip is no text, and neither is a row with a word in one cell: both get a message.
fn is_text(words: &[String], width: Option<usize>) -> bool {
    let count = |test: &dyn Fn(&str) -> bool| words.iter().filter(|word| test(word)).count();
    let is_puzzle = |word: &str| word.bytes().filter(|byte| b"0123456789.".contains(byte)).count() >= PUZZLE_LIKE;
    let is_row = || {
        words.len() == CLASSIC_SIZE
            && count(&|word| word.len() == 1 || is_blank(word)) == CLASSIC_SIZE - 1
            && count(&|word| word.parse::<u8>().is_ok()) > 1
    };
    count(&is_puzzle) == 0 && ((count(&is_word) > 0 && !is_row()) || (width != Some(words.len()) && is_heading(words)))
}

/// It has two letters in a row, or one from another script.
fn is_word(text: &str) -> bool {
    let is_letter = |byte: &u8| byte.is_ascii_alphabetic() && !byte.eq_ignore_ascii_case(&b'x');
    let has_letters = |pair: &[u8]| pair.iter().all(u8::is_ascii_alphabetic) && pair.iter().any(is_letter);
    !is_blank(text)
        && (text.as_bytes().windows(2).any(has_letters)
            || text.contains(|c: char| !c.is_ascii() && (c.is_alphabetic() || c == char::REPLACEMENT_CHARACTER)))
}

/// A puzzle's number, a date, or the names of the columns, as in A, B, C or c1, c2, c3.
fn is_heading(words: &[String]) -> bool {
    let is_number = |text: &str, lengths: &[usize]| lengths.contains(&text.len()) && text.parse::<u32>().is_ok();
    let is_name =
        |word: &String| word.starts_with(|c: char| c.is_ascii_alphabetic() && !"xXu".contains(c)) && !is_blank(word);
    match words {
        [only] => {
            let date: Vec<&str> = only.split(['-', '/']).collect();
            (only.len() < MIN_SIZE && is_number(only.trim_end_matches(['.', ')']), &[1, 2, 3]))
                || (date.len() == 3
                    && only.len() == "2000-01-01".len()
                    && date.iter().all(|part| is_number(part, &[2, 4])))
        }
        _ => words.len() <= CLASSIC_SIZE && words.iter().all(|word| is_name(word) && word.len() <= 2),
    }
}

/// Whether it could be a row of a grid beyond 9×9, which has letters for digits.
fn is_row_of_letters(cells: &[String], width: Option<usize>) -> bool {
    let size = cells.len();
    let is_symbol = |cell: &String| {
        is_blank(cell)
            || cell.parse::<char>().ok().and_then(|c| c.to_digit(36)).is_some_and(|it| it as usize <= size + 9)
    };
    let repeats = |(at, cell): (usize, &String)| !is_blank(cell) && cells[..at].contains(cell);
    let is_title_like = || !cells.iter().any(|cell| is_blank(cell)) && cells.iter().enumerate().any(repeats);
    (CLASSIC_SIZE + 1..=Grid::MAX_SIZE).contains(&size)
        && cells.iter().any(|cell| cell.contains(char::is_alphabetic))
        && (width == Some(size) || (width.is_none() && cells.iter().all(is_symbol) && !is_title_like()))
}
