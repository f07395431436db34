//! Braces that follow a variable or a name: channels `In{send X}Out`, and dicts `Tag{key:Value}` with their `Dict.key`.

use super::{Context, Frame, Reader, Step};
use crate::chars::{is_alphanumeric, is_symbol};
use crate::lexer::Kind;
use crate::{DICT, DOT_CALL, Form, Node, Number, Problem, SyntaxError};
use std::ops::Range;

/// An integer key fits in so many bits, with its sign.
const KEY_BITS: u32 = 61;

/// A key of a dict that is still open.
pub(super) struct Key {
    node: usize,
    token: Range<usize>,
}

pub(crate) fn is_channel_event(name: &str) -> bool {
    matches!(name, "send" | "receive" | "chance")
}

impl Reader<'_> {
    /// The text after the next token, from its first visible character.
    fn text_ahead(&self) -> &str {
        self.lexer.text[self.lexer.position..].trim_start()
    }

    /// After a variable, at `{`.
    pub(super) fn channel_or_dict(&mut self, variable: Range<usize>) -> Step {
        self.advance()?;
        let is_named = &self.lexer.text[variable.clone()] != "_";
        if self.accept(b'}')? {
            let is_channel = is_named || self.at_channel_output();
            return if is_channel { self.finish_channel(0, variable) } else { self.finish_dict(0, variable) };
        }
        match self.token.kind {
            _ if self.at_event() && self.colon_starts_message() => self.channel_event(0, variable),
            Kind::Name { text, .. } if !self.text_ahead().starts_with(':') && self.parsed.text(text) != "-" => {
                if is_named || self.at_event() {
                    self.channel_event(0, variable)
                } else {
                    self.dict_entry(0, variable)
                }
            }
            _ => self.dict_entry(0, variable),
        }
    }

    fn at_event(&self) -> bool {
        matches!(self.token.kind, Kind::Name { text, .. } if is_channel_event(self.parsed.text(text)))
    }

    /// As in `send :=` and `send :(x)`, and not in `send:(x)`.
    fn colon_starts_message(&self) -> bool {
        let is_apart = !self.lexer.text[self.lexer.position..].starts_with(':');
        is_apart
            && self.text_ahead().strip_prefix(':').is_some_and(|rest| rest.starts_with(|c| c == '(' || is_symbol(c)))
    }

    fn at_channel_output(&self) -> bool {
        self.token.kind == Kind::Variable && !self.token.after_layout
    }

    fn channel_event(&mut self, count: usize, token: Range<usize>) -> Step {
        if self.at_event() {
            self.open_items(Frame::Channel { count }, token)
        } else {
            Err(self.error(Problem::IllegalChannelEvent))
        }
    }

    /// After an event, which `count` others came before.
    pub(super) fn continue_channel(&mut self, count: usize, token: Range<usize>) -> Step {
        let is_event = |name| is_channel_event(self.parsed.text(name));
        if !matches!(self.parsed.nodes.last(), Some(&Node::Compound(name, 1)) if is_event(name)) {
            return Err(self.error(Problem::IllegalChannelEvent));
        }
        if self.accept(b',')? {
            return self.channel_event(count + 1, token);
        }
        self.expect(b'}')?;
        self.finish_channel(count + 1, token)
    }

    fn finish_channel(&mut self, count: usize, token: Range<usize>) -> Step {
        self.push_nil();
        self.parsed.nodes.push(Node::List(count));
        if self.at_channel_output() {
            let rest = self.take_token()?;
            self.variable(rest.span);
        } else {
            self.push_nil();
        }
        let name = self.parsed.add_text("{}");
        self.finish(Node::Compound(name, 3), Form::Simple(count), token)
    }

    /// At `{`: whether a plain key and a colon follow. Only then is a prefix operator the tag of a dict.
    pub(super) fn key_follows(&self) -> bool {
        let after_key = self.text_ahead().trim_start_matches(is_alphanumeric).trim_start();
        self.text_ahead().starts_with(char::is_lowercase) && after_key.starts_with(':') && !after_key.starts_with(":-")
    }

    /// After the name that is its tag, at `{`.
    pub(super) fn tagged_dict(&mut self, tag: Range<usize>) -> Step {
        self.advance()?;
        if self.accept(b'}')? { self.finish_dict(0, tag) } else { self.dict_entry(0, tag) }
    }

    /// Reads a key and its colon, after `count` entries.
    fn dict_entry(&mut self, count: usize, tag: Range<usize>) -> Step {
        let start = self.token.span.start;
        let key = self.key()?.ok_or(SyntaxError::new(Problem::KeyExpected, start..self.previous.end))?;
        let token = start..self.previous.end;
        self.keys.push(Key { node: self.parsed.nodes.len(), token: token.clone() });
        self.finish(key, Form::Simple(0), token)?;
        if !matches!(self.token.kind, Kind::Name { text, quoted: false } if self.parsed.text(text) == ":") {
            return Err(self.error(Problem::ColonExpected));
        }
        let colon = self.take_token()?.span.start;
        self.open_items(Frame::Dict { count, colon }, tag)
    }

    fn key(&mut self) -> Result<Option<Node>, SyntaxError> {
        if matches!(self.token.kind, Kind::FullStop | Kind::EndOfText) {
            return Err(self.error(Problem::KeyExpected));
        }
        let small = |n: i64| (n.unsigned_abs() >> (KEY_BITS - 1) == 0).then_some(Node::Number(Number::Int(n)));
        Ok(match (self.take_token()?.kind, self.token.kind.clone()) {
            (Kind::Name { text, quoted: false }, Kind::Number(Number::Int(n))) if self.parsed.text(text) == "-" => {
                self.advance()?;
                small(-n)
            }
            (Kind::Name { text, .. }, _) => Some(Node::Atom(text)),
            (Kind::Number(Number::Int(n)), _) => small(n),
            (Kind::Punctuation(b'['), _) if self.accept(b']')? => Some(Node::Atom(self.parsed.add_text("[]"))),
            (Kind::Punctuation(b'{'), _) if self.accept(b'}')? => Some(Node::Atom(self.parsed.add_text("{}"))),
            _ => None,
        })
    }

    /// After a value, which `count` entries came before.
    pub(super) fn continue_dict(&mut self, count: usize, colon: usize, tag: Range<usize>) -> Step {
        self.note(Form::Entry { key_node: self.keys[self.keys.len() - 1].node }, colon..colon + 1);
        if self.accept(b',')? {
            return self.dict_entry(count + 1, tag);
        }
        self.expect(b'}')?;
        self.finish_dict(count + 1, tag)
    }

    fn finish_dict(&mut self, count: usize, tag: Range<usize>) -> Step {
        let value_of = |key: &Key| match self.parsed.nodes[key.node] {
            Node::Atom(text) => (Some(self.parsed.text(text)), 0),
            Node::Number(Number::Int(n)) => (None, n),
            _ => unreachable!("a key is an atom or a small integer"),
        };
        let first = self.keys.len() - count;
        let keys = &mut self.keys[first..];
        keys.sort_by_key(value_of);
        if let Some(twice) = keys.windows(2).find(|pair| value_of(&pair[0]) == value_of(&pair[1])) {
            return Err(SyntaxError::new(Problem::DuplicateKey, twice[1].token.clone()));
        }
        self.keys.truncate(first);
        let name = self.parsed.add_text(DICT);
        self.finish(Node::Compound(name, 1 + 2 * count), Form::Dict(count), tag)
    }

    /// Whether the next token is the dot of `Dict.key`. After what cannot be a dict, it is a full stop that lacks its
    /// space, and so an error.
    pub(super) fn at_dot(&self) -> bool {
        let may_be_dict = |node: &Node| match *node {
            Node::Variable(_) => true,
            Node::Compound(name, _) => matches!(self.parsed.text(name), DICT | DOT_CALL),
            _ => false,
        };
        matches!(self.token.kind, Kind::Name { text, quoted: false } if self.parsed.text(text) == ".")
            && !self.token.after_layout
            && !self.options.iso
            && !self.frames.last().is_some_and(|open| matches!(open.frame, Frame::Dot))
            && self.parsed.nodes.last().is_some_and(may_be_dict)
    }

    pub(super) fn open_dot(&mut self) -> Step {
        let dot = self.take_token()?.span;
        self.open(Frame::Dot, dot, Context { max_priority: 0, in_channel: false, ..self.context })?;
        match self.token.kind {
            // A key may be an operator.
            Kind::Name { text, .. } if self.lexer.byte(0) != b'(' => {
                let key = self.take_token()?.span;
                self.finish(Node::Atom(text), Form::Simple(0), key)
            }
            _ => Ok(None),
        }
    }

    pub(super) fn finish_dot(&mut self, dot: Range<usize>) -> Step {
        let name = self.parsed.add_text(DOT_CALL);
        self.finish(Node::Compound(name, 2), Form::Compound(2), dot)
    }
}
