//! Cages as text: `12=r1c1,r1c2 7=r1c3,r2c3`.

use super::Cage;
use crate::read::without_remarks;

/// Where the first cage of a line begins.
pub fn cages_start(line: &str) -> Option<usize> {
    line.match_indices('=').find_map(|(at, _)| {
        let (before, after) = (line[..at].trim_end(), line[at + 1..].trim_start().as_bytes());
        let start = before.trim_end_matches(|c: char| c.is_ascii_digit()).len();
        (start < before.len() && matches!(after, [b'r' | b'R', b'0'..=b'9', ..])).then_some(start)
    })
}

pub fn read_cages(text: &str, size: usize) -> Result<Vec<Cage>, String> {
    let text = without_remarks(text, &|line| cages_start(line).is_some()).replace('=', "= ");
    let mut cages: Vec<Vec<&str>> = Vec::new();
    for word in text.split(|c: char| c.is_whitespace() || ",;\"".contains(c)).filter(|word| !word.is_empty()) {
        match cages.last_mut() {
            Some(words) if !word.starts_with(|c: char| c.is_ascii_digit()) => words.push(word),
            _ => cages.push(vec![word]),
        }
    }
    let mut read = Vec::new();
    for (number, words) in (1..).zip(cages) {
        read.push(cage(size, &words).ok_or_else(|| {
            let text = words.join(",").replace(",=", "=").replace("=,", "=");
            format!("cage {number} is {text:?}; write different cells of the grid, as in 12=r1c1,r1c2")
        })?);
    }
    Ok(read)
}

fn cage(size: usize, words: &[&str]) -> Option<Cage> {
    let sum = words[0].trim_end_matches('=').parse::<u16>().ok()?.into();
    let index = |text: &str| text.parse::<usize>().ok().filter(|index| (1..=size).contains(index));
    let mut cells = Vec::new();
    for word in words[1..].iter().filter(|word| **word != "=") {
        let (row, column) = word.strip_prefix(['r', 'R'])?.split_once(['c', 'C'])?;
        let cell = (index(row)? - 1) * size + index(column)? - 1;
        if cells.contains(&cell) || cells.len() == size {
            return None;
        }
        cells.push(cell);
    }
    (!cells.is_empty()).then_some(Cage { sum, cells })
}
