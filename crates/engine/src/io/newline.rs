//! Line endings. A stream with DOS endings writes `\r\n` for `\n`, and reads no `\r` at all.

use std::collections::VecDeque;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Newline {
    Posix,
    Dos,
    /// Input that becomes `Dos` at its first carriage return.
    Detect,
}

pub const NEWLINES: &[(&str, Newline)] =
    &[("posix", Newline::Posix), ("dos", Newline::Dos), ("detect", Newline::Detect)];

/// Where carriage returns were taken out of the unread part of a buffer, as ascending offsets into it.
/// They still count as bytes of the stream, and come back if its settings change.
#[derive(Default)]
pub struct Returns(VecDeque<usize>);

impl Returns {
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn bytes(&self) -> usize {
        self.0.capacity() * size_of::<usize>()
    }

    /// Takes them out of `text[start..]`.
    pub fn take_out(&mut self, text: &mut String, start: usize) {
        for (index, piece) in text.split_off(start).split('\r').enumerate() {
            self.0.extend((index > 0).then_some(text.len()));
            text.push_str(piece);
        }
    }

    /// Cuts off `text[start..]`, and returns it as it was.
    pub fn put_back(&mut self, text: &mut String, start: usize) -> String {
        let (mut whole, mut from) = (String::new(), start);
        for offset in self.0.drain(..) {
            whole.extend([&text[from..offset], "\r"]);
            from = offset;
        }
        whole.push_str(&text[from..]);
        text.truncate(start);
        whole
    }

    /// Forgets those before the character at `offset`, and counts them.
    pub fn pass(&mut self, offset: usize) -> usize {
        let passed = self.0.partition_point(|&at| at < offset);
        self.0.drain(..passed).len()
    }

    /// So many bytes have gone from the front of the buffer.
    pub fn shift(&mut self, bytes: usize) {
        self.0.iter_mut().for_each(|offset| *offset -= bytes);
    }
}
