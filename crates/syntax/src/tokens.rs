//! The tokens of a text that need not be a term, for tools that work on half-written programs.

use crate::lexer::{Kind, Lexer};
use crate::{Number, Parsed, ReadOptions};
use std::ops::Range;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Token<'a> {
    Name(&'a str),
    Variable(&'a str),
    Integer(i64),
    /// A bracket, a comma or a bar.
    Punctuation(&'a str),
    FullStop,
    /// Quoted text, or another number.
    Other,
}

/// Shows each token to `see`, with its bytes. Comments and what is no token are left out.
pub fn each_token(text: &str, mut see: impl FnMut(Token, Range<usize>)) {
    let (options, mut parsed, mut go_on) = (ReadOptions::default(), Parsed::default(), |_| true);
    let mut lexer = Lexer::new(text, &options, &mut go_on);
    loop {
        parsed.clear();
        let Ok(found) = lexer.next(&mut parsed) else { continue };
        let token = match found.kind {
            Kind::EndOfText => return,
            Kind::Name { text, .. } => Token::Name(parsed.text(text)),
            Kind::Variable => Token::Variable(&text[found.span.clone()]),
            Kind::Number(Number::Int(n)) => Token::Integer(n),
            Kind::Punctuation(_) => Token::Punctuation(&text[found.span.clone()]),
            Kind::FullStop => Token::FullStop,
            Kind::Number(_) | Kind::DoubleQuoted(_) | Kind::BackQuoted(_) => Token::Other,
        };
        see(token, found.span);
    }
}
