//! Quoted text and its escapes.

use super::{Lexed, Lexer};
use crate::chars::is_layout;
use crate::{Parsed, Problem, SyntaxError, TextRange};

impl Lexer<'_> {
    /// The text up to the closing `quote`; the opening one has been passed.
    pub(super) fn quoted(&mut self, quote: char, parsed: &mut Parsed) -> Lexed<TextRange> {
        let opening = self.position - 1..self.position;
        if self.unclosed.contains(&quote) {
            return Err(SyntaxError::new(Problem::UnclosedQuote, opening));
        }
        let start = parsed.text.len();
        let mut first_error = None;
        loop {
            let at = self.position;
            match self.take() {
                None => {
                    self.unclosed.push(quote);
                    self.position = opening.end;
                    parsed.text.truncate(start);
                    return Err(SyntaxError::new(Problem::UnclosedQuote, opening));
                }
                Some('\\') if self.options.escapes => match self.escape() {
                    Ok(character) => parsed.text.extend(character),
                    Err(error) => first_error = first_error.or(Some(error)),
                },
                Some(c) if c == quote && self.peek() == Some(quote) => parsed.text.extend(self.take()),
                Some(c) if c == quote => break,
                Some('\n') if self.options.iso => return Err(self.error(Problem::IllegalCharacter, at)),
                Some(c) if c.is_control() && self.options.iso => {
                    first_error = first_error.or(Some(self.error(Problem::IllegalCharacter, at)));
                }
                Some('\r') if self.byte(0) == b'\n' => {}
                Some(c) => parsed.text.push(c),
            }
        }
        first_error.map_or(Ok(TextRange { start, end: parsed.text.len() }), Err)
    }

    /// What follows a backslash: a character, or nothing for a continued line.
    pub(super) fn escape(&mut self) -> Lexed<Option<char>> {
        let start = self.position - 1;
        let extended = !self.options.iso;
        let character = match self.take() {
            Some('a') => Some('\x07'),
            Some('b') => Some('\x08'),
            Some('f') => Some('\x0c'),
            Some('n') => Some('\n'),
            Some('r') => Some('\r'),
            Some('t') => Some('\t'),
            Some('v') => Some('\x0b'),
            Some('e') if extended => Some('\x1b'),
            Some('s') if extended => Some(' '),
            Some(c @ ('\\' | '\'' | '"' | '`')) => Some(c),
            Some('\n') => return Ok(None),
            Some('\r') => {
                self.position += usize::from(self.byte(0) == b'\n');
                return Ok(None);
            }
            Some('c') if extended => {
                self.skip_while(is_layout);
                return Ok(None);
            }
            Some('u') if extended => self.fixed_width_code(4),
            Some('U') if extended => self.fixed_width_code(8),
            Some('x') => self.closed_code(16),
            Some('0'..='7') => {
                self.position -= 1;
                self.closed_code(8)
            }
            _ => None,
        };
        character.map(Some).ok_or_else(|| self.error(Problem::IllegalEscape, start))
    }

    fn fixed_width_code(&mut self, width: usize) -> Option<char> {
        let digits = self.rest().get(..width).filter(|digits| digits.bytes().all(|b| b.is_ascii_hexdigit()))?;
        self.position += width;
        char::from_u32(u32::from_str_radix(digits, 16).ok()?)
    }

    /// Digits and a closing backslash, which only ISO mode insists on.
    fn closed_code(&mut self, radix: u32) -> Option<char> {
        let start = self.position;
        self.skip_while(|c| c.is_digit(radix));
        let code = u32::from_str_radix(&self.text[start..self.position], radix);
        if self.byte(0) == b'\\' {
            self.position += 1;
        } else if self.options.iso {
            return None;
        }
        char::from_u32(code.ok()?)
    }
}
