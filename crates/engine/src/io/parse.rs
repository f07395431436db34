//! Parsing the text of streams and of atoms. A long term is parsed under the eye of the limits on time and memory.

use super::encoding::Encoding;
use super::stream::Position;
use super::{PIECE, StreamId};
use crate::{Atom, Ball, Cell, Machine, Res, atoms};
use ponens_syntax::{
    Ending, Excerpt, OperatorTable, Operators, Parsed, Problem, QuotedAs, Read, ReadOptions, SyntaxError, convert_term,
    read_term_watched,
};
use std::time::Duration;

/// About the time that the parser takes for a byte.
const NANOSECONDS_PER_BYTE: u64 = 20;

/// All that the reading of a text depends on.
#[derive(Clone, Copy, PartialEq)]
pub struct Syntax {
    module: Atom,
    operator_changes: u64,
    iso: bool,
    quotes: [QuotedAs; 2],
}

impl Machine {
    pub fn read_options(&self) -> ReadOptions {
        let crate::Flags { iso, double_quotes, back_quotes, .. } = self.program.flags;
        ReadOptions { iso, double_quotes, back_quotes, ..ReadOptions::default() }
    }

    /// Parses the first term of a text, if it is of ordinary size and no character is to be converted.
    #[inline]
    fn parse_quickly(&self, text: &str, module: Atom, options: &ReadOptions, parsed: &mut Parsed) -> Option<Read> {
        if self.program.flags.char_conversion && !self.streams.conversions.is_empty() {
            return None;
        }
        read_term_watched(text, Operators(&self.program.db.operator_layers(module)), options, parsed, &mut |_| false)
    }

    /// Parses the first term of any text. Looking at the limits needs the whole machine, so the operators are copied.
    #[cold]
    fn parse_slowly(&mut self, text: &str, module: Atom, options: &ReadOptions, parsed: &mut Parsed) -> Res<Read> {
        let tables: Vec<OperatorTable> =
            self.program.db.operator_layers(module).iter().map(|&table| table.clone()).collect();
        let tables: Vec<&OperatorTable> = tables.iter().collect();
        let conversions =
            Some(&self.streams.conversions).filter(|table| self.program.flags.char_conversion && !table.is_empty());
        let converted = conversions.map(|table| convert_term(text, |c| *table.get(&c).unwrap_or(&c)));
        let seen = converted.as_deref().unwrap_or(text);
        let mut outcome =
            self.under_watch(|watch| read_term_watched(seen, Operators(&tables), options, parsed, watch))?;
        if let Some(converted) = &converted {
            let restore = |offset: &mut usize| {
                let characters = converted[..*offset].chars().count();
                *offset = text.char_indices().nth(characters).map_or(text.len(), |(offset, _)| offset);
            };
            parsed.offsets_mut().for_each(restore);
            if let Some(Read::Error(SyntaxError { span, .. })) = &mut outcome {
                [&mut span.start, &mut span.end].into_iter().for_each(restore);
            }
        }
        Ok(outcome.expect("only an exception gives up"))
    }

    /// Parses the first term of a text.
    pub(super) fn parse_text(
        &mut self,
        text: &str,
        module: Atom,
        options: &ReadOptions,
        parsed: &mut Parsed,
    ) -> Res<Read> {
        self.parse_quickly(text, module, options, parsed)
            .map_or_else(|| self.parse_slowly(text, module, options, parsed), Ok)
    }

    /// The one term of a text, which needs no full stop, and the list of `Name = Variable` for it.
    pub fn parse_sole_term(&mut self, text: &str) -> Res<(Cell, Cell)> {
        let (parsed, mut variables) = (self.parse_sole(text)?, Vec::new());
        let term = self.build_parsed(&parsed, &mut variables);
        Ok((term, self.variable_names(&parsed, &variables, usize::MAX)))
    }

    /// While this stays the same, so does what [`Machine::parse_sole`] makes of a text. `None` promises nothing.
    pub fn syntax(&self) -> Option<Syntax> {
        let crate::Flags { iso, double_quotes, back_quotes, char_conversion, .. } = self.program.flags;
        let (module, operator_changes) = (self.sources.module, self.program.db.operator_changes);
        (!char_conversion).then_some(Syntax { module, operator_changes, iso, quotes: [double_quotes, back_quotes] })
    }

    /// Like [`Machine::parse_sole_term`], but the term is not built.
    pub fn parse_sole(&mut self, text: &str) -> Res<Parsed> {
        let (module, syntax) = (self.sources.module, ReadOptions { ending: Ending::FullStop, ..self.read_options() });
        let (mut parsed, mut next) = (Parsed::default(), Parsed::default());
        let error = match self.parse_text(text, module, &syntax, &mut parsed)? {
            Read::Error(error) => Some(error),
            // Their parsers are Prolog goals, which cannot run here.
            Read::Term if parsed.has_quotations => {
                Some(SyntaxError { problem: Problem::QuotationNotAllowed, span: parsed.span.clone() })
            }
            Read::Term => (self.parse_text(&text[parsed.span.end..], module, &syntax, &mut next)? != Read::EndOfFile)
                .then(|| SyntaxError {
                    problem: Problem::SecondTerm,
                    span: text.floor_char_boundary(parsed.span.end - 1)..parsed.span.end,
                }),
            Read::EndOfFile | Read::Incomplete => {
                Some(SyntaxError { problem: Problem::UnexpectedEndOfFile, span: 0..0 })
            }
        };
        if let Some(error) = error {
            return Err(self.located_syntax_error(&error, Excerpt::new(text, 0, &parsed, &error), None, 1));
        }
        Ok(parsed)
    }

    /// Parses the next term of a stream, and moves past it. At the end `parsed` has no nodes.
    /// Returns where the term starts, and its syntax error if it has one.
    pub(crate) fn parse_from(
        &mut self,
        id: StreamId,
        module: Atom,
        options: ReadOptions,
        parsed: &mut Parsed,
    ) -> Res<(Position, Option<Ball>)> {
        let outcome = self.parse_ahead(id, module, options, parsed)?;
        Ok(self.pass_parsed(id, outcome, parsed))
    }

    /// Parses the next term of a stream, which stays unread. A term that is too large for memory ends the stream.
    pub(super) fn parse_ahead(
        &mut self,
        id: StreamId,
        module: Atom,
        options: ReadOptions,
        parsed: &mut Parsed,
    ) -> Res<Read> {
        self.begin_reading(id)?;
        let outcome = self.parse_as_it_comes(id, module, options, parsed);
        if outcome.as_ref().is_err_and(|&ball| self.is_resource_error(ball)) {
            self.streams[id].abandon_input();
            self.streams.recount(id);
        }
        outcome
    }

    fn parse_as_it_comes(
        &mut self,
        id: StreamId,
        module: Atom,
        mut options: ReadOptions,
        parsed: &mut Parsed,
    ) -> Res<Read> {
        loop {
            let (stream, is_drained) = (&self.streams[id], self.streams[id].drained);
            options.ending = if is_drained { Ending::EndOfFile } else { Ending::MoreMayFollow };
            let outcome = match self.parse_quickly(stream.unread(), module, &options, parsed) {
                Some(outcome) => outcome,
                None => {
                    let (cursor, text) = (stream.cursor, std::mem::take(&mut self.streams[id].text));
                    let outcome = self.parse_slowly(&text[cursor..], module, &options, parsed);
                    self.streams[id].text = text;
                    outcome?
                }
            };
            if outcome != Read::Incomplete || is_drained {
                return Ok(outcome);
            }
            self.refill_for_term(id)?;
        }
    }

    /// Moves past what [`Machine::parse_ahead`] has parsed.
    pub(super) fn pass_parsed(&mut self, id: StreamId, outcome: Read, parsed: &mut Parsed) -> (Position, Option<Ball>) {
        let stream = &mut self.streams[id];
        if matches!(outcome, Read::EndOfFile | Read::Incomplete) {
            *parsed = Parsed::default();
            stream.consume(stream.unread().len());
            stream.past_end = true;
            return (stream.position, None);
        }
        let (cursor, line) = (stream.cursor, stream.position.line);
        stream.consume(parsed.span.start);
        let start = stream.position;
        stream.consume(parsed.span.len());
        let Read::Error(error) = outcome else { return (start, None) };
        let (excerpt, file) = (Excerpt::new(&stream.text, cursor, parsed, &error), stream.file);
        (start, Some(self.located_syntax_error(&error, excerpt, file, line)))
    }

    /// Reads until the term in hand may have ended. A huge term is parsed few times: again only when its text has
    /// doubled, or when no more has come for as long as parsing takes.
    fn refill_for_term(&mut self, id: StreamId) -> Res<()> {
        let (known, encoding) = (self.streams[id].unread().len(), self.streams[id].encoding);
        let mut may_end = self.program.flags.char_conversion && !self.streams.conversions.is_empty();
        loop {
            let unread = self.streams[id].unread();
            let seen = unread.floor_char_boundary(unread.len().saturating_sub(1));
            self.poll()?;
            if !self.refill(id)? || (self.streams[id].encoding == Encoding::Latin1) != (encoding == Encoding::Latin1) {
                return Ok(());
            }
            let stream = &mut self.streams[id];
            may_end = may_end || ['.', '\'', '"', '`'].iter().any(|&mark| stream.unread()[seen..].contains(mark));
            let patience = Duration::from_nanos(known as u64 * NANOSECONDS_PER_BYTE).min(crate::host::LONGEST_WAIT);
            if may_end && (known < PIECE || stream.unread().len() >= 2 * known || !stream.has_input_within(patience)) {
                return Ok(());
            }
        }
    }

    pub(super) fn located_syntax_error(
        &mut self,
        error: &SyntaxError,
        excerpt: Excerpt,
        file: Option<Atom>,
        line: usize,
    ) -> Ball {
        let problem = self.atom(error.problem.name()).into();
        let place = [line + excerpt.lines_before, excerpt.column];
        self.syntax_error_in_text(problem, file, place, &excerpt.line, &excerpt.hint.unwrap_or_default())
    }

    /// `error(syntax_error(Problem), text(File, Line, Column, LineText, Hint))`; File is `[]` if there is none.
    pub(super) fn syntax_error_in_text(
        &mut self,
        problem: Cell,
        file: Option<Atom>,
        [line, column]: [usize; 2],
        line_text: &str,
        hint: &str,
    ) -> Ball {
        let place = [
            file.unwrap_or(atoms::NIL).into(),
            Cell::count(line),
            Cell::count(column),
            self.stacks.heap.string(line_text),
            self.stacks.heap.string(hint),
        ];
        let parts = [self.term("syntax_error", &[problem]), self.term("text", &place)];
        Ball(self.stacks.heap.compound(atoms::ERROR, &parts))
    }

    /// The list of `Name = Variable` for the named variables that occur at most so often.
    pub(crate) fn variable_names(&mut self, parsed: &Parsed, variables: &[Cell], occurrences: usize) -> Cell {
        let mut names = Vec::new();
        for (variable, &cell) in parsed.variables.iter().zip(variables) {
            if parsed.text(variable.name) != "_" && variable.occurrences <= occurrences {
                let name = self.atom(parsed.text(variable.name));
                names.push(self.stacks.heap.compound(atoms::UNIFY, &[name.into(), cell]));
            }
        }
        self.stacks.heap.list(names)
    }
}
