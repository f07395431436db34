//! Number tokens.

use super::{Lexed, Lexer};
use crate::{Number, Problem};
use dashu_int::{IBig, UBig};
use dashu_ratio::RBig;

impl Lexer<'_> {
    pub(super) fn number(&mut self) -> Lexed<Number> {
        let start = self.position;
        if self.byte(0) == b'0' {
            let radix = match self.byte(1) {
                b'\'' => return self.character_code(),
                b'x' => 16,
                b'o' => 8,
                b'b' => 2,
                _ => 0,
            };
            if radix > 0 && self.is_digit(2, radix) {
                self.position += 2;
                return Ok(self.integer(radix));
            }
        }
        let whole = self.integer(10);
        let extended = !self.options.iso;
        match (self.byte(0), &whole) {
            (b'\'', &Number::Int(radix @ 2..=36)) if extended && self.is_digit(1, radix as u32) => {
                self.position += 1;
                Ok(self.integer(radix as u32))
            }
            (b'r', _) if extended && self.is_digit(1, 10) => {
                self.position += 1;
                let (numerator, denominator) = (to_big(whole), to_big(self.integer(10)));
                if denominator == IBig::ZERO {
                    return Err(self.error(Problem::IllegalNumber, start));
                }
                Ok(RBig::from_parts_signed(numerator, denominator).into())
            }
            (b'.', _) if self.is_digit(1, 10) => {
                self.position += 1;
                self.skip_while(|c| c.is_ascii_digit());
                self.float(start)
            }
            _ if extended && self.exponent_prefix().is_some() => self.float(start),
            _ => Ok(whole),
        }
    }

    fn is_digit(&self, ahead: usize, radix: u32) -> bool {
        char::from(self.byte(ahead)).is_digit(radix)
    }

    /// Digits, which outside ISO mode may be grouped by `_`.
    fn integer(&mut self, radix: u32) -> Number {
        let start = self.position;
        self.skip_while(|c| c.is_digit(radix));
        while self.byte(0) == b'_' && self.is_digit(1, radix) && !self.options.iso {
            self.position += 1;
            self.skip_while(|c| c.is_digit(radix));
        }
        let digits = &self.text[start..self.position];
        i64::from_str_radix(digits, radix).map(Number::Int).unwrap_or_else(|_| {
            IBig::from(UBig::from_str_radix(&digits.replace('_', ""), radix).unwrap_or_default()).into()
        })
    }

    /// The length of an `e` and its sign, if digits follow them.
    fn exponent_prefix(&self) -> Option<usize> {
        let length = 1 + usize::from(matches!(self.byte(1), b'+' | b'-'));
        (matches!(self.byte(0), b'e' | b'E') && self.is_digit(length, 10)).then_some(length)
    }

    /// Finishes a float whose digits, from `start`, have been passed.
    fn float(&mut self, start: usize) -> Lexed<Number> {
        for (suffix, value) in [("Inf", f64::INFINITY), ("NaN", f64::NAN)] {
            if self.rest().starts_with(suffix) && !self.options.iso {
                self.position += suffix.len();
                return Ok(Number::Float(value));
            }
        }
        if let Some(length) = self.exponent_prefix() {
            self.position += length;
            self.skip_while(|c| c.is_ascii_digit());
        }
        let value = self.text[start..self.position].parse().ok().filter(|x: &f64| x.is_finite());
        value.map(Number::Float).ok_or_else(|| self.error(Problem::IllegalNumber, start))
    }

    /// `0'c`. Where no character follows, the token is just the `0`.
    fn character_code(&mut self) -> Lexed<Number> {
        let start = self.position;
        self.position += 2;
        let character = match self.take() {
            Some('\\') => self.escape()?,
            Some('\'') if self.byte(0) == b'\'' => self.take(),
            Some(c) if self.options.iso && (c == '\'' || c.is_control()) => None,
            None => return Err(self.error(Problem::UnexpectedEndOfFile, start)),
            other => other,
        };
        if character.is_none() {
            self.position = start + 1;
        }
        Ok(Number::Int(character.map_or(0, |c| c as i64)))
    }
}

fn to_big(integer: Number) -> IBig {
    match integer {
        Number::Int(n) => n.into(),
        Number::Big(n) => n,
        Number::Rational(_) | Number::Float(_) => unreachable!("digits make an integer"),
    }
}
