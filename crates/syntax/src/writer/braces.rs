//! Channels, dicts and `Dict.key`. Each has its own syntax only where that reads back as the same term.

use super::{ARGUMENT, Piece, Place, Shape, Terms, Writer};
use crate::chars::is_alphanumeric;
use crate::{DICT, DOT_CALL, Number, atom_needs_quotes};
use std::borrow::Cow;

impl<'a, S: Terms> Writer<'a, S> {
    fn variable_text(&self, term: S::Term) -> Option<Cow<'a, str>> {
        match self.terms.shape(term) {
            Shape::Variable(name) => Some(name),
            Shape::Compound("$VAR", 1) => self.variable_name(term),
            _ => None,
        }
    }

    /// Writes `'{}'(In, Events, Out)` in channel syntax, if that would read back as the same term.
    pub(super) fn channel(&mut self, term: S::Term, depth: usize) -> bool {
        let [input, events, output] = [0, 1, 2].map(|index| self.terms.argument(term, index));
        let mut rest = events;
        while let Shape::Pair(event, tail) = self.terms.shape(rest)
            && matches!(self.terms.shape(event), Shape::Compound(name, 1) if crate::reader::is_channel_event(name))
        {
            rest = tail;
        }
        let is_nil = |term| matches!(self.terms.shape(term), Shape::Atom("[]"));
        let closes = is_nil(output);
        let fits = is_nil(rest) && (closes || self.variable_text(output).is_some());
        let Some(input) = self.variable_text(input).filter(|_| fits && !self.options.ignore_ops && !self.options.iso)
        else {
            return false;
        };
        if input == "_" && is_nil(events) && closes {
            return false;
        }
        self.token(&input);
        self.out.push('{');
        if !closes {
            self.pending.push(Piece::Term(output, ARGUMENT, depth));
        }
        self.pending.push(Piece::Events(events, depth + 1));
        true
    }

    pub(super) fn events(&mut self, events: S::Term, depth: usize) {
        let Shape::Pair(event, rest) = self.terms.shape(events) else { return self.token("}") };
        if self.last() != Some('{') {
            self.comma();
        }
        if let Shape::Compound(direction, _) = self.terms.shape(event) {
            self.token(direction);
            self.out.push(' ');
        }
        let message = Piece::Term(self.terms.argument(event, 0), Place::Operand(999), depth);
        self.pending.extend([Piece::Events(rest, depth), message]);
    }

    pub(super) fn dict(&mut self, term: S::Term, arity: usize, depth: usize) -> bool {
        let is_key = |index| {
            matches!(self.terms.shape(self.terms.argument(term, index)), Shape::Atom(_) | Shape::Number(Number::Int(_)))
        };
        if self.options.iso || arity.is_multiple_of(2) || !(1..arity).step_by(2).all(is_key) {
            return false;
        }
        let tag = self.terms.argument(term, 0);
        match (self.variable_text(tag), self.terms.shape(tag)) {
            // With a name, it would be a channel.
            (Some(_), _) if arity == 1 => self.token("_"),
            (Some(name), _) => self.token(&name),
            (None, Shape::Atom(name)) if self.options.quoted && !self.is_plain_tag(name) => {
                self.quoted_token(name, '\'')
            }
            (None, Shape::Atom(name)) => self.token(name),
            _ => return false,
        }
        self.out.push('{');
        *self.after_prefix = None;
        self.pending.push(Piece::Entries { dict: term, next: 1, arity, depth: depth + 1 });
        true
    }

    fn is_plain_tag(&self, name: &str) -> bool {
        name.starts_with(is_alphanumeric) && !atom_needs_quotes(name) && self.operators.lookup(name).is_empty()
    }

    /// From the key that is argument `next`.
    pub(super) fn entries(&mut self, dict: S::Term, next: usize, arity: usize, depth: usize) {
        if next == arity {
            return self.close('}');
        }
        if next > 1 {
            self.comma();
        }
        self.pending.extend([
            Piece::Entries { dict, next: next + 2, arity, depth },
            Piece::Term(self.terms.argument(dict, next + 1), ARGUMENT, depth),
            Piece::Text(":"),
            Piece::Term(self.terms.argument(dict, next), ARGUMENT, 0),
        ]);
    }

    pub(super) fn dot_call(&mut self, term: S::Term, depth: usize) -> bool {
        let [dict, function] = [0, 1].map(|index| self.terms.argument(term, index));
        let is_word = |name: &str| name.starts_with(is_alphanumeric);
        let may_be_dict = match self.terms.shape(dict) {
            Shape::Compound(DICT | DOT_CALL, _) => true,
            _ => self.variable_text(dict).is_some(),
        };
        let is_function = match self.terms.shape(function) {
            _ if self.variable_text(function).is_some() => true,
            Shape::Atom(name) => is_word(name),
            Shape::Compound(name, arity) => is_word(name) && self.operator(name, arity).is_none(),
            _ => false,
        };
        if !may_be_dict || !is_function || self.options.ignore_ops || self.options.iso {
            return false;
        }
        let part = |term| Piece::Term(term, ARGUMENT, depth + 1);
        self.pending.extend([part(function), Piece::Text("."), part(dict)]);
        true
    }
}
