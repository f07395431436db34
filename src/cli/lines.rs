//! The text of a file that the command reads, however it was saved, whole or by lines, with a limit on its length.

use std::io::{self, Read};

/// The most bytes in a line, and in a file of moves, regions or cages.
const MAX_BYTES: usize = 1_000_000;
const BUFFER_SIZE: usize = 1 << 16;

pub struct Lines {
    source: Box<dyn Read>,
    /// `None` once the source has ended.
    decoder: Option<encoding_rs::Decoder>,
    /// What has been decoded, and where in it the next line starts.
    text: String,
    start: usize,
    /// The lines so far.
    pub count: usize,
    /// The latest line ended with a carriage return, so a line feed after it ends no other.
    after_return: bool,
}

impl Lines {
    /// The bytes are UTF-8, or UTF-16 with a byte order mark. Any others become U+FFFD.
    pub fn new(source: Box<dyn Read>) -> io::Result<Lines> {
        let decoder = Some(encoding_rs::UTF_8.new_decoder());
        let mut lines = Lines { source, decoder, text: String::new(), start: 0, count: 0, after_return: false };
        lines.read_more()?;
        Ok(lines)
    }

    /// This is where bytes become text. Tells whether there may be more.
    fn read_more(&mut self) -> io::Result<bool> {
        let Some(decoder) = &mut self.decoder else { return Ok(false) };
        let mut bytes = [0; BUFFER_SIZE];
        let length = match self.source.read(&mut bytes) {
            Err(error) if error.kind() == io::ErrorKind::Interrupted => return Ok(true),
            outcome => outcome?,
        };
        let mut more = String::with_capacity(decoder.max_utf8_buffer_length(length).expect("the buffer is small"));
        _ = decoder.decode_to_string(&bytes[..length], &mut more, length == 0);
        self.text.drain(..std::mem::take(&mut self.start));
        self.text += &more;
        if length == 0 {
            self.decoder = None;
        }
        Ok(true)
    }

    /// The next line, without its ending.
    pub fn next_line(&mut self) -> io::Result<Option<&str>> {
        let mut length = 0;
        loop {
            if self.start < self.text.len() && std::mem::take(&mut self.after_return) {
                self.start += usize::from(self.text.as_bytes()[self.start] == b'\n');
            }
            let unseen = &self.text.as_bytes()[self.start + length..];
            let ending = unseen.iter().position(|&byte| byte == b'\n' || byte == b'\r');
            length += ending.unwrap_or(unseen.len());
            if length > MAX_BYTES {
                return Err(io::Error::other(format!("line {} is longer than {MAX_BYTES} bytes", self.count + 1)));
            }
            if ending.is_some() || !self.read_more()? {
                break;
            }
        }
        let line = self.start..self.start + length;
        if self.start == self.text.len() {
            return Ok(None);
        }
        self.after_return = self.text.as_bytes().get(line.end) == Some(&b'\r');
        (self.start, self.count) = (self.text.len().min(line.end + 1), self.count + 1);
        Ok(Some(&self.text[line]))
    }

    /// Whether what has been read so far has a zero, which no text has.
    pub fn is_binary(&self) -> bool {
        self.text.contains('\0')
    }

    /// All the text, or `None` if it has more bytes than this.
    pub fn at_most(mut self, max_bytes: usize) -> io::Result<Option<String>> {
        while self.text.len() <= max_bytes && self.read_more()? {}
        Ok(Some(self.text).filter(|text| text.len() <= max_bytes))
    }

    /// All the text of a short file.
    pub fn whole(self) -> io::Result<String> {
        self.at_most(MAX_BYTES)?.ok_or_else(|| io::Error::other(format!("it is longer than {MAX_BYTES} bytes")))
    }
}
