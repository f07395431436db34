//! Quoting of atoms and strings, so that they read back.

use crate::chars::{is_alphanumeric, is_invisible, is_symbol, starts_name};
use std::fmt::Write;

pub fn atom_needs_quotes(text: &str) -> bool {
    let Some(first) = text.chars().next() else { return true };
    let plain = if starts_name(first) {
        text.chars().all(is_alphanumeric)
    } else if is_symbol(first) {
        text.chars().all(is_symbol) && text != "." && !text.starts_with("/*")
    } else {
        matches!(text, "[]" | "{}" | "!" | ";")
    };
    !plain
}

/// Appends `text` between `quote`s, with escapes.
pub fn write_quoted(out: &mut String, text: &str, quote: char) {
    out.push(quote);
    for c in text.chars() {
        match c {
            '\x07' => out.push_str("\\a"),
            '\x08' => out.push_str("\\b"),
            '\x0b' => out.push_str("\\v"),
            '\x0c' => out.push_str("\\f"),
            '\n' => out.push_str("\\n"),
            '\r' => out.push_str("\\r"),
            '\t' => out.push_str("\\t"),
            _ if c == '\\' || c == quote => out.extend(['\\', c]),
            _ if c.is_ascii_control() => _ = write!(out, "\\{:03o}\\", c as u32),
            _ if is_invisible(c) => _ = write!(out, "\\x{:X}\\", c as u32),
            _ => out.push(c),
        }
    }
    out.push(quote);
}
