//! One stream: a buffer of text in front of a device.

use super::encoding::Encoding;
use crate::Atom;
use crate::host::{Device, Prompt};
use std::io;

/// Output is passed on once there is this much, and used input is dropped.
const BUFFER_SIZE: usize = 1 << 14;
/// How much of the current line stays behind the cursor, for error messages.
const LINE_CONTEXT: usize = 256;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    Read,
    Write,
    Append,
    Update,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EofAction {
    Error,
    Code,
    Reset,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Buffering {
    Full,
    Line,
    None,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Position {
    pub characters: usize,
    pub line: usize,
    pub column: usize,
    pub bytes: usize,
}

impl Position {
    pub const START: Position = Position { characters: 0, line: 1, column: 0, bytes: 0 };

    /// The position after `text`.
    #[inline]
    pub fn after(mut self, text: &str, encoding: Encoding) -> Position {
        let before = self.characters;
        for byte in text.bytes().filter(|&byte| byte & 0xc0 != 0x80) {
            self.characters += 1;
            match byte {
                b'\n' => (self.line, self.column) = (self.line + 1, 0),
                b'\r' => self.column = 0,
                b'\t' => self.column = (self.column | 7) + 1,
                _ => self.column += 1,
            }
        }
        self.bytes += encoding.size(text, self.characters - before);
        self
    }
}

pub struct Stream {
    /// An output stream without one keeps all that is written to it.
    pub device: Option<Box<dyn Device>>,
    pub mode: Mode,
    pub binary: bool,
    pub encoding: Encoding,
    /// Look for a byte order mark in the first bytes.
    pub expects_mark: bool,
    pub eof_action: EofAction,
    pub buffering: Buffering,
    pub repositionable: bool,
    /// Pinned.
    pub file: Option<Atom>,
    pub position: Position,
    /// The end has been read.
    pub past_end: bool,
    /// The device has nothing more.
    pub drained: bool,
    /// The line on which UTF-8 input turned out to be something else, until that is reported.
    pub not_utf8_at: Option<usize>,
    /// Decoded input, or output that the device has not got yet.
    pub text: String,
    /// Where the unread part of `text` starts.
    pub cursor: usize,
    undecoded: Vec<u8>,
    /// What [`Stream::bytes`] was when the streams last added it to their total.
    pub(super) counted: usize,
}

impl Stream {
    pub fn new(device: Option<Box<dyn Device>>, mode: Mode) -> Stream {
        Stream {
            device,
            mode,
            binary: false,
            encoding: Encoding::Utf8,
            expects_mark: false,
            eof_action: EofAction::Code,
            buffering: Buffering::Full,
            repositionable: false,
            file: None,
            position: Position::START,
            past_end: false,
            drained: false,
            not_utf8_at: None,
            text: String::new(),
            cursor: 0,
            undecoded: Vec::new(),
            counted: 0,
        }
    }

    /// The memory that it holds. Its place in the table of streams, which is at least half full, counts twice.
    pub(super) fn bytes(&self) -> usize {
        let in_device = self.device.as_ref().map_or(0, |device| device.bytes());
        2 * size_of::<Stream>() + self.text.capacity() + self.undecoded.capacity() + in_device
    }

    pub fn is_input(&self) -> bool {
        self.mode == Mode::Read
    }

    pub fn is_terminal(&self) -> bool {
        self.device.as_ref().is_some_and(|device| device.is_terminal())
    }

    #[inline]
    pub fn unread(&self) -> &str {
        &self.text[self.cursor..]
    }

    #[inline]
    pub fn consume(&mut self, bytes: usize) {
        self.position = self.position.after(&self.text[self.cursor..self.cursor + bytes], self.encoding);
        self.cursor += bytes;
    }

    /// Makes more text unread, unless the stream is drained.
    pub fn refill(&mut self, prompt: Prompt) -> io::Result<()> {
        if self.cursor > BUFFER_SIZE.max(self.text.len() / 2) {
            let used = self.text.floor_char_boundary(self.cursor - LINE_CONTEXT);
            self.text.drain(..used);
            self.cursor -= used;
        }
        let known = self.text.len();
        self.decode(false);
        while self.text.len() == known && !self.drained {
            let held = self.undecoded.len();
            if let Some(device) = &mut self.device {
                device.read(&mut self.undecoded, prompt)?;
            }
            let ended = self.undecoded.len() == held;
            if std::mem::take(&mut self.expects_mark)
                && let Some((encoding, length)) = Encoding::of_mark(&self.undecoded)
            {
                self.undecoded.drain(..length);
                (self.encoding, self.position.bytes) = (encoding, length);
            }
            self.decode(ended);
            self.drained = ended;
        }
        Ok(())
    }

    /// Bytes that are not UTF-8 turn the stream to Latin-1, but only once all before them has been looked at:
    /// that text may yet declare an encoding.
    fn decode(&mut self, ended: bool) {
        let (used, invalid) = self.encoding.decode(&self.undecoded, &mut self.text);
        self.undecoded.drain(..used);
        if used == 0 && !self.undecoded.is_empty() && (invalid || ended) && self.encoding == Encoding::Utf8 {
            self.not_utf8_at = Some(self.position.after(self.unread(), self.encoding).line);
            self.encoding = Encoding::Latin1;
            self.decode(ended);
        }
    }

    /// Changes the encoding of what is unread or yet to be written.
    pub fn set_encoding(&mut self, encoding: Encoding) -> io::Result<()> {
        if self.is_input() && encoding != self.encoding {
            let unread = self.text.split_off(self.cursor);
            self.undecoded.splice(..0, self.encoding.encode(&unread).iter().copied());
            self.drained = false;
        }
        self.flush()?;
        (self.encoding, self.expects_mark) = (encoding, false);
        Ok(())
    }

    #[inline]
    pub fn write(&mut self, text: &str) -> io::Result<()> {
        self.text.push_str(text);
        let line = self.position.line;
        self.position = self.position.after(text, self.encoding);
        let due = match self.buffering {
            Buffering::Full => false,
            Buffering::Line => self.position.line != line,
            Buffering::None => true,
        };
        if due || self.text.len() >= BUFFER_SIZE { self.flush() } else { Ok(()) }
    }

    pub fn flush(&mut self) -> io::Result<()> {
        let Some(device) = self.device.as_mut().filter(|_| self.mode != Mode::Read && !self.text.is_empty()) else {
            return Ok(());
        };
        let outcome = device.write(&self.encoding.encode(&self.text));
        self.text.clear();
        outcome
    }

    /// Moves to a byte, which is returned. The caller knows the line and the column, if anyone does.
    pub fn seek(&mut self, target: io::SeekFrom) -> io::Result<usize> {
        self.flush()?;
        let offset = self.device.as_mut().ok_or(io::ErrorKind::Unsupported)?.seek(target)? as usize;
        self.text.clear();
        self.undecoded.clear();
        (self.cursor, self.drained, self.past_end, self.position.bytes) = (0, false, false, offset);
        self.expects_mark &= offset == 0;
        Ok(offset)
    }
}
