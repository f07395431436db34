//! The text of regions and cages, as files have it.

use super::cells::{characters, side_of, without_fraction};
use super::lines::{before_comment, is_comment, plain};
use crate::Grid;

/// So many lines above the labels may be titles, or empty.
const MAX_TITLE_LINES: usize = 10;

/// Without comments, and without the titles above the first line of data.
pub fn without_remarks(text: &str, is_data: &dyn Fn(&str) -> bool) -> String {
    let (lines, mut kept) = (text.split(['\r', '\n']), String::new());
    let titles = lines.clone().position(|line| is_data(&plain(line))).unwrap_or(0);
    for line in lines.skip(titles).map(plain).filter(|line| !is_comment(line)) {
        kept += before_comment(&line);
        kept.push('\n');
    }
    kept
}

/// The label of each cell's region. Any character can be one, so remarks are left out only if that makes the grid whole.
pub fn read_labels(text: &str) -> Vec<String> {
    let bare = without_remarks(text, &|_| true);
    let below_titles = bare.match_indices('\n').take(MAX_TITLE_LINES).map(|(at, _)| &bare[at..]);
    for reading in [text, &bare].into_iter().chain(below_titles) {
        let labels = labels(reading);
        if side_of(labels.len()).is_some_and(|size| labels.iter().filter(|it| **it == labels[0]).count() == size) {
            return labels;
        }
    }
    labels(&bare)
}

/// Words, or else characters.
fn labels(text: &str) -> Vec<String> {
    let is_gap = |c: char| c.is_whitespace() || ",;\"[]|".contains(c);
    let words: Vec<String> =
        text.split(is_gap).filter(|word| !word.is_empty()).map(|word| without_fraction(word).to_owned()).collect();
    if words.len() > Grid::MAX_SIZE || words.iter().all(|word| word.len() < 3) {
        words
    } else {
        characters(&words.concat())
    }
}
