//! Reading terms from streams and from text.

use super::encoding::Encoding;
use super::properties::position_term;
use super::stream::Position;
use super::{STANDARD_INPUT, StreamId};
use crate::flags::QUOTED_AS;
use crate::{Atom, Ball, Builtin, Cell, Machine, Res, atoms, builtin};
use ponens_syntax::{Ending, Excerpt, Operators, Parsed, Problem, Read, ReadOptions, SyntaxError, read_term};

pub const BUILTINS: &[Builtin] = &[
    builtin!(
        Impure,
        "read(-Term) is det",
        |m, [t]| read(m, None, t, Cell::NIL),
        "Reads a term that ends with a full stop, or end_of_file."
    ),
    builtin!(Impure, "read(+Stream, -Term) is det", |m, [s, t]| read(m, Some(s), t, Cell::NIL), "Like read/1."),
    builtin!(
        Impure,
        "read_term(-Term, +Options) is det",
        |m, [t, o]| read(m, None, t, o),
        "Options are variables, variable_names, singletons, term_position, double_quotes, module and syntax_errors."
    ),
    builtin!(
        Impure,
        "read_term(+Stream, -Term, +Options) is det",
        |m, [s, t, o]| read(m, Some(s), t, o),
        "Like read_term/2."
    ),
    builtin!(
        Impure,
        "read_term_from_atom(+Text, -Term, +Options) is det",
        read_from_text,
        "Reads Text, which needs no full stop."
    ),
    builtin!(
        Impure,
        "$read_query(+Prompt, +Completions, -Query, -Names) is det",
        read_query,
        "Reads a query from standard input."
    ),
];

const OPTION: &str = "read_option";

/// What a list of read options asks for.
struct Request {
    syntax: ReadOptions,
    module: Atom,
    fails_on_errors: bool,
    outputs: Vec<(Output, Cell)>,
}

#[derive(Clone, Copy)]
enum Output {
    Variables,
    Names,
    Singletons,
    Position,
    Comments,
}

fn request(m: &mut Machine, options: Cell) -> Res<Request> {
    let mut request =
        Request { syntax: m.read_options(), module: m.sources.module, fails_on_errors: false, outputs: Vec::new() };
    for option in m.expect_options(options, OPTION)? {
        let value = option.value;
        match &*option.name {
            "variables" => request.outputs.push((Output::Variables, value)),
            "variable_names" => request.outputs.push((Output::Names, value)),
            "singletons" => request.outputs.push((Output::Singletons, value)),
            "term_position" => request.outputs.push((Output::Position, value)),
            "comments" => request.outputs.push((Output::Comments, value)),
            "double_quotes" => request.syntax.double_quotes = m.expect_choice(value, QUOTED_AS, OPTION, option.term)?,
            "back_quotes" => request.syntax.back_quotes = m.expect_choice(value, QUOTED_AS, OPTION, option.term)?,
            "module" => request.module = m.expect_atom(value)?,
            "syntax_errors" => request.fails_on_errors = value != atoms::ERROR.into(),
            _ => m.unknown_option(&option, OPTION)?,
        }
    }
    Ok(request)
}

/// Unifies the term, which is `end_of_file` if nothing was parsed, and the outputs among the options.
fn answer(m: &mut Machine, request: &Request, parsed: &Parsed, start: Position, term: Cell) -> bool {
    let mut variables = Vec::new();
    let found =
        if parsed.nodes.is_empty() { atoms::END_OF_FILE.into() } else { m.build_parsed(parsed, &mut variables) };
    m.unify(term, found)
        && request.outputs.iter().all(|&(output, wanted)| {
            let value = match output {
                Output::Variables => m.heap.list(variables.iter().copied()),
                Output::Names => m.variable_names(parsed, &variables, usize::MAX),
                Output::Singletons => m.variable_names(parsed, &variables, 1),
                Output::Position => position_term(m, start),
                Output::Comments => Cell::NIL,
            };
            m.unify(wanted, value)
        })
}

fn read(m: &mut Machine, stream: Option<Cell>, term: Cell, options: Cell) -> Res<bool> {
    let (id, request) = (m.text_input(stream)?, request(m, options)?);
    let mut parsed = Parsed::default();
    match m.parse_from(id, request.module, request.syntax, &mut parsed)? {
        (start, None) => Ok(answer(m, &request, &parsed, start, term)),
        (_, Some(_)) if request.fails_on_errors => Ok(false),
        (_, Some(error)) => Err(error),
    }
}

fn read_from_text(m: &mut Machine, [text, term, options]: [Cell; 3]) -> Res<bool> {
    let (text, request) = (m.expect_string(text)?, request(m, options)?);
    let (mut parsed, syntax) = (Parsed::default(), ReadOptions { ending: Ending::FullStop, ..request.syntax });
    let outcome = read_term(&text, Operators(&m.db.operator_layers(request.module)), &syntax, &mut parsed);
    match outcome {
        Read::Error(_) if request.fails_on_errors => Ok(false),
        Read::Error(error) => Err(m.located_syntax_error(&error, Excerpt::new(&text, 0, &parsed, &error), None, 1)),
        _ => Ok(answer(m, &request, &parsed, Position::START, term)),
    }
}

fn read_query(m: &mut Machine, [prompt, completions, query, names]: [Cell; 4]) -> Res<bool> {
    let completions = m.expect_list(completions)?.into_iter().map(|name| m.expect_string(name)).collect::<Res<_>>()?;
    if let Some(device) = &mut m.streams[STANDARD_INPUT].device {
        device.offer_completions(completions);
    }
    m.streams.query_prompt = Some(m.expect_string(prompt)?);
    let option = m.term("variable_names", &[names]);
    let options = m.heap.list([option]);
    let outcome = read(m, Some(super::stream_term(STANDARD_INPUT)), query, options);
    m.streams.query_prompt = None;
    // The rest of the line is not input for the query, and a query that Ctrl-C broke off is forgotten.
    let stream = &mut m.streams[STANDARD_INPUT];
    let rest = stream.unread().split_inclusive('\n').next().unwrap_or_default();
    match outcome {
        Err(ball) if ball.0.is_atomic() => stream.consume(stream.unread().len()),
        _ if rest.trim().is_empty() => stream.consume(rest.len()),
        _ => {}
    }
    outcome
}

impl Machine {
    pub fn read_options(&self) -> ReadOptions {
        let crate::Flags { iso, double_quotes, back_quotes, .. } = self.flags;
        ReadOptions { iso, double_quotes, back_quotes, ending: Ending::EndOfFile }
    }

    /// The one term of a text, which needs no full stop, and the list of `Name = Variable` for it.
    pub fn parse_sole_term(&mut self, text: &str) -> Res<(Cell, Cell)> {
        let syntax = ReadOptions { ending: Ending::FullStop, ..self.read_options() };
        let layers = self.db.operator_layers(self.sources.module);
        let (mut parsed, mut next) = (Parsed::default(), Parsed::default());
        let error = match read_term(text, Operators(&layers), &syntax, &mut parsed) {
            Read::Error(error) => Some(error),
            Read::Term => (read_term(&text[parsed.span.end..], Operators(&layers), &syntax, &mut next)
                != Read::EndOfFile)
                .then(|| SyntaxError { problem: Problem::SecondTerm, span: parsed.span.end - 1..parsed.span.end }),
            Read::EndOfFile | Read::Incomplete => {
                Some(SyntaxError { problem: Problem::UnexpectedEndOfFile, span: 0..0 })
            }
        };
        drop(layers);
        if let Some(error) = error {
            return Err(self.located_syntax_error(&error, Excerpt::new(text, 0, &parsed, &error), None, 1));
        }
        let mut variables = Vec::new();
        let term = self.build_parsed(&parsed, &mut variables);
        Ok((term, self.variable_names(&parsed, &variables, usize::MAX)))
    }

    /// Parses the next term of a stream, and moves past it. At the end `parsed` has no nodes.
    /// Returns where the term starts, and its syntax error if it has one.
    pub(crate) fn parse_from(
        &mut self,
        id: StreamId,
        module: Atom,
        mut options: ReadOptions,
        parsed: &mut Parsed,
    ) -> Res<(Position, Option<Ball>)> {
        self.begin_reading(id)?;
        let outcome = loop {
            let stream = &self.streams[id];
            options.ending = if stream.drained { Ending::EndOfFile } else { Ending::MoreMayFollow };
            let outcome = read_term(stream.unread(), Operators(&self.db.operator_layers(module)), &options, parsed);
            if outcome != Read::Incomplete || stream.drained {
                break outcome;
            }
            self.refill_for_term(id)?;
        };
        let stream = &mut self.streams[id];
        if matches!(outcome, Read::EndOfFile | Read::Incomplete) {
            *parsed = Parsed::default();
            stream.consume(stream.unread().len());
            stream.past_end = true;
            return Ok((stream.position, None));
        }
        let (cursor, line) = (stream.cursor, stream.position.line);
        stream.consume(parsed.span.start);
        let start = stream.position;
        stream.consume(parsed.span.len());
        let Read::Error(error) = outcome else { return Ok((start, None)) };
        let (excerpt, file) = (Excerpt::new(&stream.text, cursor, parsed, &error), stream.file);
        Ok((start, Some(self.located_syntax_error(&error, excerpt, file, line))))
    }

    /// Reads until the term in hand may have ended. A file's buffer doubles, so that a huge term is parsed few times.
    fn refill_for_term(&mut self, id: StreamId) -> Res<()> {
        let stream = &self.streams[id];
        let (wanted, encoding) = (if stream.repositionable { 2 * stream.unread().len() } else { 0 }, stream.encoding);
        loop {
            let unread = self.streams[id].unread();
            let seen = unread.floor_char_boundary(unread.len().saturating_sub(1));
            self.poll()?;
            if !self.refill(id)? || (self.streams[id].encoding == Encoding::Latin1) != (encoding == Encoding::Latin1) {
                return Ok(());
            }
            let unread = self.streams[id].unread();
            if unread.len() >= wanted && (wanted > 0 || unread[seen..].contains(['.', '\'', '"', '`'])) {
                return Ok(());
            }
        }
    }

    /// `error(syntax_error(Problem), text(File, Line, Column, LineText, Hint))`; File is `[]` if there is none.
    fn located_syntax_error(&mut self, error: &SyntaxError, excerpt: Excerpt, file: Option<Atom>, line: usize) -> Ball {
        let problem = self.atom(error.problem.name()).into();
        let place = [
            file.unwrap_or(atoms::NIL).into(),
            Cell::count(line + excerpt.lines_before),
            Cell::count(excerpt.column),
            self.heap.string(&excerpt.line),
            self.heap.string(&excerpt.hint.unwrap_or_default()),
        ];
        let parts = [self.term("syntax_error", &[problem]), self.term("text", &place)];
        Ball(self.heap.compound(atoms::ERROR, &parts))
    }

    /// The list of `Name = Variable` for the named variables that occur at most so often.
    pub(crate) fn variable_names(&mut self, parsed: &Parsed, variables: &[Cell], occurrences: usize) -> Cell {
        let mut names = Vec::new();
        for (variable, &cell) in parsed.variables.iter().zip(variables) {
            if parsed.text(variable.name) != "_" && variable.occurrences <= occurrences {
                let name = self.atom(parsed.text(variable.name));
                names.push(self.heap.compound(atoms::UNIFY, &[name.into(), cell]));
            }
        }
        self.heap.list(names)
    }
}
