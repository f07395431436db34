//! The tokens of FlatZinc, one at a time.

use crate::Error;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Token<'a> {
    /// A name or a keyword.
    Word(&'a str),
    Integer(i64),
    /// `-infinity`, which MiniZinc writes at the open end of a range, as it does the word `infinity`.
    MinusInfinity,
    Float,
    Text,
    /// One of `:;,=()[]{}`.
    Mark(u8),
    DoubleColon,
    DoubleDot,
    End,
}

/// The most characters of the text that a message repeats.
const LONGEST_QUOTATION: usize = 60;

pub fn quoted(text: &str) -> String {
    match text.char_indices().nth(LONGEST_QUOTATION) {
        Some((end, _)) => format!("`{}…`", &text[..end]),
        None => format!("`{text}`"),
    }
}

pub struct Lexer<'a> {
    text: &'a str,
    /// The next token to be taken.
    pub token: Token<'a>,
    /// Where that starts and ends, in bytes.
    pub start: usize,
    end: usize,
}

impl<'a> Lexer<'a> {
    pub fn new(text: &'a str) -> Result<Lexer<'a>, Error> {
        let text = text.strip_prefix('\u{feff}').unwrap_or(text);
        let mut lexer = Lexer { text, token: Token::End, start: 0, end: 0 };
        lexer.advance()?;
        Ok(lexer)
    }

    pub fn error_at(&self, offset: usize, message: impl Into<String>) -> Error {
        Error::at(self.text, offset, message.into())
    }

    pub fn expected(&self, wanted: &str) -> Error {
        let found = if self.token == Token::End { "the end of the file".into() } else { quoted(self.spelling()) };
        self.error_at(self.start, format!("expected {wanted}, but found {found}"))
    }

    /// Moves on if this is the next token.
    #[inline]
    pub fn take(&mut self, token: Token) -> Result<bool, Error> {
        let is_next = self.token == token;
        if is_next {
            self.advance()?;
        }
        Ok(is_next)
    }

    #[inline]
    pub fn expect_mark(&mut self, mark: u8) -> Result<(), Error> {
        if self.take(Token::Mark(mark))? { Ok(()) } else { Err(self.expected(&format!("`{}`", char::from(mark)))) }
    }

    pub fn expect_keyword(&mut self, word: &str) -> Result<(), Error> {
        if self.take(Token::Word(word))? { Ok(()) } else { Err(self.expected(&quoted(word))) }
    }

    pub fn expect_name(&mut self) -> Result<&'a str, Error> {
        let Token::Word(name) = self.token else { return Err(self.expected("a name")) };
        self.advance().map(|()| name)
    }

    pub fn expect_integer(&mut self) -> Result<i64, Error> {
        let Token::Integer(number) = self.token else { return Err(self.expected("an integer")) };
        self.advance().map(|()| number)
    }

    pub fn advance(&mut self) -> Result<(), Error> {
        self.skip_while(|byte| byte.is_ascii_whitespace());
        while self.ahead(0) == b'%' {
            self.skip_while(|byte| byte != b'\n' && byte != b'\r');
            self.skip_while(|byte| byte.is_ascii_whitespace());
        }
        self.start = self.end;
        self.token = match (self.ahead(0), self.ahead(1)) {
            (b'a'..=b'z' | b'A'..=b'Z' | b'_', _) => {
                self.skip_while(|byte| byte.is_ascii_alphanumeric() || byte == b'_');
                Token::Word(self.spelling())
            }
            (b'0'..=b'9', _) | (b'-', b'0'..=b'9') => self.number()?,
            (b'-', _) if self.text[self.start..].starts_with("-infinity") => {
                self.of_length("-infinity".len(), Token::MinusInfinity)
            }
            (b':', b':') => self.of_length(2, Token::DoubleColon),
            (b'.', b'.') => self.of_length(2, Token::DoubleDot),
            (mark @ (b':' | b';' | b',' | b'=' | b'(' | b')' | b'[' | b']' | b'{' | b'}'), _) => {
                self.of_length(1, Token::Mark(mark))
            }
            (b'"', _) => self.skip_quoted().map(|()| Token::Text)?,
            (b'\'', _) => self.skip_quoted().map(|()| Token::Word(self.spelling()))?,
            _ => match self.text[self.start..].chars().next() {
                Some(other) => return Err(self.error_at(self.start, format!("{other:?} has no meaning in FlatZinc"))),
                None => Token::End,
            },
        };
        Ok(())
    }

    fn spelling(&self) -> &'a str {
        &self.text[self.start..self.end]
    }

    /// 0 beyond the end of the text.
    #[inline]
    fn ahead(&self, distance: usize) -> u8 {
        self.text.as_bytes().get(self.end + distance).copied().unwrap_or(0)
    }

    #[inline]
    fn skip_while(&mut self, test: impl Fn(u8) -> bool) {
        let rest = &self.text.as_bytes()[self.end..];
        self.end += rest.iter().position(|&byte| !test(byte)).unwrap_or(rest.len());
    }

    fn of_length(&mut self, length: usize, token: Token<'a>) -> Token<'a> {
        self.end += length;
        token
    }

    fn skip_quoted(&mut self) -> Result<(), Error> {
        let quote = self.ahead(0);
        self.end += 1;
        while self.ahead(0) != quote {
            match self.ahead(0) {
                0 | b'\n' => return Err(self.error_at(self.start, "this quotation mark is not closed on its line")),
                b'\\' => self.end += 2,
                _ => self.end += 1,
            }
        }
        self.end += 1;
        Ok(())
    }

    fn number(&mut self) -> Result<Token<'a>, Error> {
        let sign = if self.ahead(0) == b'-' { -1 } else { 1 };
        self.end += usize::from(sign < 0);
        let (radix, prefix_length) = match (self.ahead(0), self.ahead(1)) {
            (b'0', b'x') => (16, 2),
            (b'0', b'o') => (8, 2),
            _ => (10, 0),
        };
        self.end += prefix_length;
        let first_digit = self.end;
        self.skip_while(|byte| char::from(byte).is_digit(radix));
        if radix == 10 && self.skip_rest_of_float() {
            return Ok(Token::Float);
        }
        let magnitude = u64::from_str_radix(&self.text[first_digit..self.end], radix).ok();
        match magnitude.and_then(|magnitude| i64::try_from(i128::from(magnitude) * sign).ok()) {
            Some(number) => Ok(Token::Integer(number)),
            None => Err(self.error_at(self.start, format!("{} is not an integer of 64 bits", quoted(self.spelling())))),
        }
    }

    /// Whether there was a fraction or an exponent.
    fn skip_rest_of_float(&mut self) -> bool {
        let after_digits = self.end;
        if self.ahead(0) == b'.' && self.ahead(1).is_ascii_digit() {
            self.end += 1;
            self.skip_while(|byte| byte.is_ascii_digit());
        }
        if let (b'e' | b'E', b'0'..=b'9' | b'+' | b'-') = (self.ahead(0), self.ahead(1)) {
            self.end += 2;
            self.skip_while(|byte| byte.is_ascii_digit());
        }
        self.end > after_digits
    }
}
