//! The lines of a file of puzzles or moves, however it was saved, with a limit on their length.

use std::borrow::Cow;
use std::collections::VecDeque;
use std::io::{self, BufRead, BufReader, Read};

/// The most bytes in a line, and in an input that is read whole.
const MAX_BYTES: usize = 1_000_000;
const BUFFER_SIZE: usize = 1 << 16;

pub struct Lines {
    source: BufReader<Box<dyn Read>>,
    line: Vec<u8>,
    /// The lines so far.
    pub count: usize,
    /// The latest line ended with a carriage return, so a line feed after it ends no other.
    after_return: bool,
}

impl Lines {
    /// The bytes are UTF-8, or UTF-16 with a byte order mark.
    pub fn new(source: Box<dyn Read>) -> io::Result<Lines> {
        let mut source = BufReader::with_capacity(BUFFER_SIZE, source);
        let unit: Option<fn([u8; 2]) -> u16> = match source.fill_buf()? {
            [0xff, 0xfe, ..] => Some(u16::from_le_bytes),
            [0xfe, 0xff, ..] => Some(u16::from_be_bytes),
            _ => None,
        };
        if let Some(unit) = unit {
            source = BufReader::new(Box::new(Utf16 { source, unit, pending: VecDeque::new() }));
        }
        Ok(Lines { source, line: Vec::new(), count: 0, after_return: false })
    }

    /// The next line, without its ending.
    pub fn next_line(&mut self) -> io::Result<Option<Cow<'_, str>>> {
        if std::mem::take(&mut self.after_return) && self.source.fill_buf()?.starts_with(b"\n") {
            self.source.consume(1);
        }
        self.line.clear();
        loop {
            let bytes = self.source.fill_buf()?;
            if bytes.is_empty() && self.line.is_empty() {
                return Ok(None);
            }
            let length = bytes.iter().position(|&byte| byte == b'\n' || byte == b'\r').unwrap_or(bytes.len());
            let ending = bytes.get(length).copied();
            self.line.extend_from_slice(&bytes[..length]);
            self.source.consume(length + usize::from(ending.is_some()));
            if self.line.len() > MAX_BYTES {
                return Err(io::Error::other(format!("line {} is longer than {MAX_BYTES} bytes", self.count + 1)));
            }
            if ending.is_some() || length == 0 {
                (self.count, self.after_return) = (self.count + 1, ending == Some(b'\r'));
                return Ok(Some(
                    str::from_utf8(&self.line).map_or_else(|_| String::from_utf8_lossy(&self.line), Cow::from),
                ));
            }
        }
    }

    /// All the text, without a byte order mark.
    pub fn whole(self) -> io::Result<String> {
        let mut bytes = Vec::new();
        if io::copy(&mut self.source.take(MAX_BYTES as u64 + 1), &mut bytes)? > MAX_BYTES as u64 {
            return Err(io::Error::other(format!("it is longer than {MAX_BYTES} bytes")));
        }
        Ok(String::from_utf8_lossy(&bytes).replace('\u{feff}', ""))
    }
}

/// Gives UTF-16 as UTF-8. No puzzle has a character beyond 16 bits, so the halves of one are replaced.
struct Utf16 {
    source: BufReader<Box<dyn Read>>,
    unit: fn([u8; 2]) -> u16,
    /// What is left of the latest character.
    pending: VecDeque<u8>,
}

impl Read for Utf16 {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        if self.pending.is_empty() {
            let mut pair = [0; 2];
            match self.source.read_exact(&mut pair) {
                Err(error) if error.kind() == io::ErrorKind::UnexpectedEof => return Ok(0),
                outcome => outcome?,
            }
            let c = char::from_u32((self.unit)(pair).into()).unwrap_or(char::REPLACEMENT_CHARACTER);
            self.pending.extend(c.encode_utf8(&mut [0; 4]).bytes());
        }
        self.pending.read(out)
    }
}
