//! Counting and finding the characters of long UTF-8 text in constant time.
//!
//! Long text that is not ASCII carries a table of raw words: its number of characters, and then the byte offset of every
//! [`STRIDE`]th character.

use super::Cell;

/// The characters from one milestone to the next.
const STRIDE: usize = 64;
/// Text of fewer bytes is simply scanned.
const LONG: usize = 256;

/// The table for a text that is not ASCII, if it is long enough to have one.
pub(super) fn milestones(text: &str) -> Option<Box<[Cell]>> {
    (text.len() >= LONG).then(|| {
        let offsets = text.char_indices().step_by(STRIDE).map(|(offset, _)| offset);
        [text.chars().count()].into_iter().chain(offsets).map(|word| Cell::from_bits(word as u64)).collect()
    })
}

/// A text, with what is known of where its characters are.
#[derive(Clone, Copy)]
pub struct Characters<'a> {
    pub(super) text: &'a str,
    pub(super) is_ascii: bool,
    /// Empty if the text has no table.
    pub(super) milestones: &'a [Cell],
}

impl Characters<'_> {
    #[inline]
    pub fn count(self) -> usize {
        self.milestones.first().map_or_else(|| self.count_between(0..self.text.len()), |count| count.bits() as usize)
    }

    /// The number of characters between two byte offsets. It takes as long as scanning them.
    #[inline]
    pub fn count_between(self, bytes: std::ops::Range<usize>) -> usize {
        if self.is_ascii { bytes.len() } else { self.text[bytes].chars().count() }
    }

    /// The byte offset after so many characters, if the text is that long.
    #[inline]
    pub fn offset(self, characters: usize) -> Option<usize> {
        if self.is_ascii {
            return (characters <= self.text.len()).then_some(characters);
        }
        let (start, left) = match self.milestones {
            [] => (0, characters),
            [_, offsets @ ..] => {
                let passed = (characters / STRIDE).min(offsets.len() - 1);
                (offsets[passed].bits() as usize, characters - passed * STRIDE)
            }
        };
        let rest = &self.text[start..];
        rest.char_indices().map(|(offset, _)| offset).chain([rest.len()]).nth(left).map(|offset| start + offset)
    }
}
