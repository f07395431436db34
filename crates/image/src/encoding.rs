//! Parsed terms as bytes: for each node a byte with its tag and a small count, then what is left of the count
//! (base 128, low digits first), and its text.

use ponens_syntax::{Node, Number, Parsed, parse_number};

const END: u8 = 0;
const ATOM: u8 = 1;
const VARIABLE: u8 = 2;
const NATURAL: u8 = 3;
const OTHER_NUMBER: u8 = 4;
const STRING: u8 = 5;
const COMPOUND: u8 = 6;
const LIST: u8 = 7;
const TAG_BITS: u32 = 3;
/// In the byte of a tag, this count says that more of it follows.
const LARGE_COUNT: usize = (u8::MAX >> TAG_BITS) as usize;

pub fn encode_term(parsed: &Parsed, out: &mut Vec<u8>) {
    for node in &parsed.nodes {
        let number;
        let (tag, count, text) = match *node {
            Node::Atom(name) => (ATOM, 0, Some(parsed.text(name))),
            Node::Variable(index) => (VARIABLE, index, None),
            Node::Number(Number::Int(n @ 0..=0x7fff_ffff)) => (NATURAL, n as usize, None),
            Node::Number(ref other) => {
                number = other.to_string();
                (OTHER_NUMBER, 0, Some(number.as_str()))
            }
            Node::String(text) => (STRING, 0, Some(parsed.text(text))),
            Node::Compound(name, arity) => (COMPOUND, arity, Some(parsed.text(name))),
            Node::List(length) => (LIST, length, None),
        };
        out.push(tag | (count.min(LARGE_COUNT) as u8) << TAG_BITS);
        if let Some(rest) = count.checked_sub(LARGE_COUNT) {
            put_count(out, rest);
        }
        if let Some(text) = text {
            put_text(out, text);
        }
    }
    out.push(END);
}

/// Takes the first term off `bytes` and puts its nodes in `parsed`. Variables keep their numbers but not their names.
pub fn decode_term(bytes: &mut &[u8], parsed: &mut Parsed) -> Option<()> {
    parsed.clear();
    loop {
        let first = *bytes.split_off_first()?;
        let small = usize::from(first >> TAG_BITS);
        let count = if small == LARGE_COUNT { small + take_count(bytes)? } else { small };
        let node = match first & ((1 << TAG_BITS) - 1) {
            ATOM => Node::Atom(parsed.add_text(take_text(bytes)?)),
            VARIABLE => Node::Variable(count),
            NATURAL => Node::Number(Number::Int(count as i64)),
            OTHER_NUMBER => Node::Number(parse_number(take_text(bytes)?, false)?),
            STRING => Node::String(parsed.add_text(take_text(bytes)?)),
            COMPOUND => Node::Compound(parsed.add_text(take_text(bytes)?), count),
            LIST => Node::List(count),
            _ => return Some(()),
        };
        parsed.nodes.push(node);
    }
}

pub(crate) fn put_count(out: &mut Vec<u8>, mut count: usize) {
    while count >= 0x80 {
        out.push(count as u8 | 0x80);
        count >>= 7;
    }
    out.push(count as u8);
}

pub(crate) fn put_text(out: &mut Vec<u8>, text: &str) {
    put_count(out, text.len());
    out.extend(text.bytes());
}

pub(crate) fn take_count(bytes: &mut &[u8]) -> Option<usize> {
    let digits = bytes.split_off(..=bytes.iter().position(|&digit| digit < 0x80)?)?;
    Some(digits.iter().rev().fold(0, |count, &digit| count << 7 | usize::from(digit & 0x7f)))
}

pub(crate) fn take_text<'a>(bytes: &mut &'a [u8]) -> Option<&'a str> {
    let length = take_count(bytes)?;
    std::str::from_utf8(bytes.split_off(..length)?).ok()
}
