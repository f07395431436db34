//! The character conversion of ISO Prolog, which applies to all of a term's text but its quoted parts.

use std::iter::Peekable;
use std::str::Chars;

/// The start of `text`, at least through its first full stop, with one character for each of the original's.
pub fn convert_term(text: &str, convert: impl Fn(char) -> char) -> String {
    let (mut rest, mut out) = (text.chars().peekable(), String::new());
    // Where the token in hand starts in `out`.
    let mut token_start = 0;
    while let Some(original) = rest.next() {
        let c = convert(original);
        let token = &out[token_start..];
        let ends = token == "." && (crate::chars::is_layout(c) || c == '%');
        let (is_code, opens_comment) = (token == "0" && c == '\'', token == "/" && c == '*');
        let continues = [crate::chars::is_alphanumeric, crate::chars::is_symbol]
            .iter()
            .any(|is_of_class| is_of_class(c) && token.starts_with(is_of_class));
        if !continues {
            token_start = out.len();
        }
        out.push(c);
        match c {
            _ if ends => break,
            _ if is_code => copy_character(&mut rest, &mut out),
            _ if opens_comment => {
                let start = out.len();
                while !out[start..].ends_with("*/")
                    && let Some(next) = rest.next()
                {
                    out.push(convert(next));
                }
            }
            '%' => out.extend(std::iter::from_fn(|| rest.next_if(|&next| next != '\n'))),
            '\'' | '"' | '`' => {
                while rest.peek().is_some_and(|&next| next != original && next != c) {
                    copy_character(&mut rest, &mut out);
                }
                out.extend(rest.next().map(|_| c));
            }
            _ => continue,
        }
        token_start = out.len();
    }
    out
}

/// Copies one quoted character, which may be an escape or a doubled quote.
fn copy_character(rest: &mut Peekable<Chars>, out: &mut String) {
    let first = rest.next();
    out.extend(first);
    if first == Some('\\') {
        let escaped = rest.next();
        out.extend(escaped);
        if escaped.is_some_and(|c| c == 'x' || c.is_ascii_digit()) {
            out.extend(std::iter::from_fn(|| rest.next_if(char::is_ascii_hexdigit)));
            out.extend(rest.next_if_eq(&'\\'));
        }
    } else if first == Some('\'') {
        out.extend(rest.next_if_eq(&'\''));
    }
}
