//! Splits text into tokens.

mod numbers;
mod quoted;

use crate::chars::{is_alphanumeric, is_layout, is_symbol, starts_name, starts_variable};
use crate::{Number, Parsed, Problem, ReadOptions, SyntaxError, TextRange, Watch};
use std::ops::Range;

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Kind {
    Name { text: TextRange, quoted: bool },
    Variable,
    Number(Number),
    DoubleQuoted(TextRange),
    BackQuoted(TextRange),
    Punctuation(u8),
    FullStop,
    EndOfText,
}

#[derive(Clone, Debug)]
pub(crate) struct Token {
    pub kind: Kind,
    pub span: Range<usize>,
    pub after_layout: bool,
}

pub(crate) struct Lexer<'a> {
    pub text: &'a str,
    pub position: usize,
    options: &'a ReadOptions,
    watch: &'a mut Watch<'a>,
    /// The bytes that have been scanned since `watch` was last asked.
    unwatched: usize,
    /// The kinds of quote that were never closed. Looking again for the end of a later one would take quadratic time.
    unclosed: Vec<char>,
    /// `watch` has said no.
    pub is_given_up: bool,
}

const BYTES_BETWEEN_WATCHES: usize = 1 << 18;

type Lexed<T> = Result<T, SyntaxError>;

impl<'a> Lexer<'a> {
    pub fn new(text: &'a str, options: &'a ReadOptions, watch: &'a mut Watch<'a>) -> Self {
        Lexer { text, position: 0, options, watch, unwatched: 0, unclosed: Vec::new(), is_given_up: false }
    }

    #[cold]
    fn give_up(&mut self) -> SyntaxError {
        (self.position, self.is_given_up) = (self.text.len(), true);
        self.error(Problem::GivenUp, self.position)
    }

    /// The next token; its text, if any, goes into `parsed`. An error always consumes some input.
    pub fn next(&mut self, parsed: &mut Parsed) -> Lexed<Token> {
        if self.unwatched > BYTES_BETWEEN_WATCHES {
            self.unwatched = 0;
            if !(self.watch)(parsed.bytes()) {
                return Err(self.give_up());
            }
        }
        let before = self.position;
        self.skip_layout(parsed)?;
        let start = self.position;
        let kind = self.token(parsed);
        self.unwatched += self.position - before;
        let kind = kind?;
        Ok(Token { kind, span: start..self.position, after_layout: start > before })
    }

    fn token(&mut self, parsed: &mut Parsed) -> Lexed<Kind> {
        let start = self.position;
        let Some(first) = self.peek() else { return Ok(Kind::EndOfText) };
        if first.is_ascii_digit() {
            return self.number().map(Kind::Number);
        }
        self.position += first.len_utf8();
        match first {
            '(' | ')' | '[' | ']' | '{' | '}' | ',' | '|' => return Ok(Kind::Punctuation(first as u8)),
            '\'' => return Ok(Kind::Name { text: self.quoted(first, parsed)?, quoted: true }),
            '"' => return self.quoted(first, parsed).map(Kind::DoubleQuoted),
            '`' => return self.quoted(first, parsed).map(Kind::BackQuoted),
            '.' if self.peek().is_none_or(|next| is_layout(next) || next == '%') => return Ok(Kind::FullStop),
            '!' | ';' => {}
            _ if starts_name(first) => self.skip_while(is_alphanumeric),
            _ if self.options.variable_prefix && first != '_' && starts_variable(first) => {
                self.skip_while(is_alphanumeric)
            }
            _ if starts_variable(first) => {
                self.skip_while(is_alphanumeric);
                return Ok(Kind::Variable);
            }
            _ if is_symbol(first) => self.skip_while(is_symbol),
            _ => return Err(self.error(Problem::IllegalCharacter, start)),
        }
        Ok(Kind::Name { text: parsed.add_text(&self.text[start..self.position]), quoted: false })
    }

    fn skip_layout(&mut self, parsed: &mut Parsed) -> Lexed<()> {
        loop {
            self.skip_while(is_layout);
            let start = self.position;
            match (self.byte(0), self.byte(1)) {
                (b'%', _) => self.skip_while(|c| c != '\n' && c != '\r'),
                (b'/', b'*') => {
                    let Some(length) = self.text[start + 2..].find("*/") else {
                        self.position = self.text.len();
                        return Err(SyntaxError::new(Problem::UnclosedComment, start..start + 2));
                    };
                    self.position += length + 4;
                }
                _ => return Ok(()),
            }
            if self.options.keeps_layout {
                self.keep_comment(start, parsed);
            }
        }
    }

    /// A line that starts with `%` continues such a comment on the line before.
    fn keep_comment(&self, start: usize, parsed: &mut Parsed) {
        let is_line = |start: usize| self.text[start..].starts_with('%');
        match parsed.comments.last_mut() {
            Some(last)
                if is_line(last.start) && is_line(start) && matches!(&self.text[last.end..start], "\n" | "\r\n") =>
            {
                last.end = self.position;
            }
            _ => parsed.comments.push(start..self.position),
        }
    }

    fn rest(&self) -> &'a str {
        &self.text[self.position..]
    }

    fn peek(&self) -> Option<char> {
        self.rest().chars().next()
    }

    fn take(&mut self) -> Option<char> {
        self.peek().inspect(|c| self.position += c.len_utf8())
    }

    /// The byte that lies `ahead` of the position, or 0 past the end.
    pub fn byte(&self, ahead: usize) -> u8 {
        self.text.as_bytes().get(self.position + ahead).copied().unwrap_or(0)
    }

    fn skip_while(&mut self, wanted: impl Fn(char) -> bool) {
        self.position += self.rest().find(|c| !wanted(c)).unwrap_or(self.rest().len());
    }

    fn error(&self, problem: Problem, start: usize) -> SyntaxError {
        SyntaxError::new(problem, start..self.position)
    }
}
