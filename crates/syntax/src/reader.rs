//! The reader: an operator-precedence parser whose stack lives on the heap.
//!
//! It alternates between wanting an operand and wanting an operator. Whatever is open (a bracket, or an operator
//! that lacks its right operand) is a [`Frame`]. Finished subterms go straight to the postfix output.

use crate::chars::is_alphanumeric;
use crate::lexer::{Kind, Lexer, Token};
use crate::{
    Fixity, Node, Number, Operator, OperatorSet, Operators, Parsed, Problem, Specifier, SyntaxError, TextRange,
    Variable,
};
use rustc_hash::FxHashMap;

/// What double-quoted or back-quoted text stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum QuotedAs {
    Codes,
    Chars,
    Atom,
    String,
}

/// What the end of the text means.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    /// More text may follow: a term that reaches the end is [`Read::Incomplete`].
    MoreMayFollow,
    /// A term that reaches it lacks its full stop.
    EndOfFile,
    /// It serves as a full stop.
    FullStop,
}

#[derive(Clone, Copy, Debug)]
pub struct ReadOptions {
    pub iso: bool,
    pub double_quotes: QuotedAs,
    pub back_quotes: QuotedAs,
    pub ending: Ending,
}

impl Default for ReadOptions {
    fn default() -> Self {
        ReadOptions {
            iso: false,
            double_quotes: QuotedAs::String,
            back_quotes: QuotedAs::Codes,
            ending: Ending::EndOfFile,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Read {
    /// A term was read; it ends at `parsed.span.end`.
    Term,
    /// Only layout was left.
    EndOfFile,
    /// The text stops inside a term or before one; try again with more.
    Incomplete,
    /// A bad term, which spans `parsed.span`; reading can go on after it.
    Error(SyntaxError),
}

/// Reads the first term of `text` into `parsed`.
pub fn read_term(text: &str, operators: Operators, options: &ReadOptions, parsed: &mut Parsed) -> Read {
    parsed.clear();
    parsed.span = 0..0;
    let mut reader = Reader {
        lexer: Lexer::new(text, options),
        token: Token { kind: Kind::EndOfText, span: 0..0, after_layout: false },
        operators,
        options,
        parsed,
        frames: Vec::new(),
        context: Context::TOP,
        variable_numbers: FxHashMap::default(),
    };
    let mut cut_short = false;
    let result = reader.clause().unwrap_or_else(|error| {
        cut_short = reader.skip_to_full_stop() || error.problem == Problem::UnclosedQuote;
        Read::Error(error)
    });
    reader.parsed.span.end = reader.lexer.position;
    if options.ending == Ending::MoreMayFollow && (cut_short || reader.lexer.position == text.len()) {
        return Read::Incomplete;
    }
    result
}

/// What may stand at the current place.
#[derive(Clone, Copy)]
struct Context {
    max_priority: u16,
    /// A comma ends the term, as in an argument list.
    stop_at_comma: bool,
    /// A bar ends the term, as in a list.
    stop_at_bar: bool,
    /// `send` and `receive` are prefix operators.
    in_channel: bool,
}

impl Context {
    const TOP: Context = Context { max_priority: 1200, stop_at_comma: false, stop_at_bar: false, in_channel: false };
}

/// Something that waits for the term being read. The counts are of the items before that term.
enum Frame {
    Operator { name: TextRange, arity: usize, priority: u16 },
    Parenthesis,
    Curly,
    Arguments { name: TextRange, count: usize },
    List { count: usize },
    ListTail { count: usize },
    Channel { count: usize },
}

/// The priority of a finished term, or `None` when a frame was opened and an operand is wanted.
type Step = Result<Option<u16>, SyntaxError>;

/// In ISO mode, the priority of an atom that is an operator: it cannot be an operand.
const BARE_OPERATOR: u16 = 1201;
const CHANNEL_EVENT: Operator = Operator { priority: 999, specifier: Specifier::Fy };

struct Reader<'a> {
    lexer: Lexer<'a>,
    /// The next token.
    token: Token,
    operators: Operators<'a>,
    options: &'a ReadOptions,
    parsed: &'a mut Parsed,
    frames: Vec<(Frame, Context)>,
    context: Context,
    variable_numbers: FxHashMap<&'a str, usize>,
}

impl Reader<'_> {
    fn clause(&mut self) -> Result<Read, SyntaxError> {
        self.advance()?;
        self.parsed.span.start = self.token.span.start;
        if self.token.kind == Kind::EndOfText {
            return Ok(Read::EndOfFile);
        }
        let mut finished = None;
        loop {
            finished = match finished {
                None => self.operand()?,
                Some(priority) => match self.operator_after(priority) {
                    Some(operator) => self.apply(operator)?,
                    None => match self.frames.pop() {
                        Some((frame, outer)) => self.close(frame, outer, priority)?,
                        None => break,
                    },
                },
            };
        }
        match self.token.kind {
            Kind::FullStop => Ok(Read::Term),
            Kind::EndOfText if self.options.ending == Ending::FullStop => Ok(Read::Term),
            _ => Err(self.unexpected(None)),
        }
    }

    /// Passes the rest of a bad term. Tells whether a quote in it was never closed.
    fn skip_to_full_stop(&mut self) -> bool {
        let mut open_quote = false;
        while self.token.kind != Kind::FullStop && self.lexer.position < self.lexer.text.len() {
            open_quote |= self.advance().is_err_and(|error| error.problem == Problem::UnclosedQuote);
        }
        open_quote
    }

    fn advance(&mut self) -> Result<Token, SyntaxError> {
        let next = self.lexer.next(self.parsed)?;
        Ok(std::mem::replace(&mut self.token, next))
    }

    fn at(&self, punctuation: u8) -> bool {
        matches!(self.token.kind, Kind::Punctuation(found) if found == punctuation)
    }

    fn at_adjacent(&self, punctuation: u8) -> bool {
        self.at(punctuation) && !self.token.after_layout
    }

    fn accept(&mut self, punctuation: u8) -> Result<bool, SyntaxError> {
        Ok(self.at(punctuation) && self.advance().map(|_| true)?)
    }

    fn expect(&mut self, closing: u8) -> Result<(), SyntaxError> {
        if self.accept(closing)? { Ok(()) } else { Err(self.unexpected(Some(closing))) }
    }

    fn error(&self, problem: Problem) -> SyntaxError {
        SyntaxError::new(problem, self.token.span.clone())
    }

    /// The error for a token that follows a finished term and fits nothing.
    fn unexpected(&self, closing: Option<u8>) -> SyntaxError {
        self.error(match (&self.token.kind, closing) {
            (Kind::EndOfText, _) if self.options.ending != Ending::FullStop => Problem::UnexpectedEndOfFile,
            (Kind::FullStop | Kind::EndOfText | Kind::Punctuation(b')' | b']' | b'}' | b',' | b'|'), Some(closing)) => {
                Problem::UnclosedBracket(closing.into())
            }
            (Kind::Punctuation(b')' | b']' | b'}'), None) => Problem::UnmatchedBracket,
            (Kind::Name { text, .. }, _) if self.definitions(*text).get(Fixity::Infix).is_some() => {
                Problem::PriorityClash
            }
            _ => Problem::OperatorExpected,
        })
    }

    fn definitions(&self, name: TextRange) -> OperatorSet {
        self.operators.lookup(self.parsed.text(name))
    }

    fn open(&mut self, frame: Frame, context: Context) -> Step {
        self.frames.push((frame, std::mem::replace(&mut self.context, context)));
        Ok(None)
    }

    fn open_items(&mut self, frame: Frame) -> Step {
        let stop_at_bar = matches!(frame, Frame::List { .. } | Frame::ListTail { .. });
        let in_channel = matches!(frame, Frame::Channel { .. });
        let max_priority = if self.options.iso { 999 } else { 1200 };
        self.open(frame, Context { max_priority, stop_at_comma: true, stop_at_bar, in_channel })
    }

    fn open_operand(&mut self, name: TextRange, arity: usize, operator: Operator) -> Step {
        let Context { max_priority, .. } = self.context;
        let frame = Frame::Operator { name, arity, priority: operator.priority.min(max_priority) };
        self.open(
            frame,
            Context { max_priority: operator.right().min(max_priority), in_channel: false, ..self.context },
        )
    }

    fn finish(&mut self, node: Node) -> Step {
        self.parsed.nodes.push(node);
        Ok(Some(0))
    }

    fn push_nil(&mut self) {
        let nil = self.parsed.add_text("[]");
        self.parsed.nodes.push(Node::Atom(nil));
    }

    fn operand(&mut self) -> Step {
        match self.token.kind {
            Kind::EndOfText => return Err(self.error(Problem::UnexpectedEndOfFile)),
            Kind::FullStop => return Err(self.error(Problem::UnexpectedEndOfClause)),
            Kind::Punctuation(b')' | b']' | b'}' | b',' | b'|') => return Err(self.error(Problem::TermExpected)),
            _ => {}
        }
        let token = self.advance()?;
        match token.kind {
            Kind::Number(number) => self.finish(Node::Number(number)),
            Kind::DoubleQuoted(text) => self.quoted_text(text, self.options.double_quotes),
            Kind::BackQuoted(text) => self.quoted_text(text, self.options.back_quotes),
            Kind::Name { text, quoted } => self.name(text, quoted),
            Kind::Variable => {
                self.variable(&token);
                if self.at_adjacent(b'{') && !self.options.iso { self.channel() } else { Ok(Some(0)) }
            }
            Kind::Punctuation(b'[') if self.accept(b']')? => self.bracket_atom("[]"),
            Kind::Punctuation(b'[') => self.open_items(Frame::List { count: 0 }),
            Kind::Punctuation(b'{') if self.accept(b'}')? => self.bracket_atom("{}"),
            Kind::Punctuation(b'{') => self.open(Frame::Curly, Context::TOP),
            _ => self.open(Frame::Parenthesis, Context::TOP),
        }
    }

    fn bracket_atom(&mut self, text: &str) -> Step {
        let name = self.parsed.add_text(text);
        self.name(name, false)
    }

    fn variable(&mut self, token: &Token) {
        let name = &self.lexer.text[token.span.clone()];
        let fresh = self.parsed.variables.len();
        let number = if name == "_" { fresh } else { *self.variable_numbers.entry(name).or_insert(fresh) };
        if number == fresh {
            let name = self.parsed.add_text(name);
            self.parsed.variables.push(Variable { name, occurrences: 0, offset: token.span.start });
        }
        self.parsed.variables[number].occurrences += 1;
        self.parsed.nodes.push(Node::Variable(number));
    }

    fn quoted_text(&mut self, text: TextRange, meaning: QuotedAs) -> Step {
        match meaning {
            QuotedAs::String => return self.finish(Node::String(text)),
            QuotedAs::Atom => return self.finish(Node::Atom(text)),
            QuotedAs::Codes | QuotedAs::Chars => {}
        }
        let Parsed { nodes, text: all_text, .. } = &mut *self.parsed;
        let first = nodes.len();
        nodes.extend(all_text[text.start..text.end].char_indices().map(|(at, c)| match meaning {
            QuotedAs::Codes => Node::Number(Number::Int(c as i64)),
            _ => Node::Atom(TextRange { start: text.start + at, end: text.start + at + c.len_utf8() }),
        }));
        let count = nodes.len() - first;
        self.push_nil();
        self.finish(Node::List(count))
    }

    /// A term that starts with a name: a compound, a negative number, a prefix operator's term, or an atom.
    fn name(&mut self, name: TextRange, quoted: bool) -> Step {
        let iso = self.options.iso;
        if self.at_adjacent(b'(') {
            self.advance()?;
            if !iso && self.accept(b')')? {
                return self.finish(Node::Compound(name, 0));
            }
            return self.open_items(Frame::Arguments { name, count: 0 });
        }
        let text = self.parsed.text(name);
        if let Kind::Number(number) = &self.token.kind
            && text == "-"
            && (iso || !(quoted || self.token.after_layout))
        {
            let negative = -number.clone();
            self.advance()?;
            return self.finish(Node::Number(negative));
        }
        let definitions = if quoted && !iso { OperatorSet::default() } else { self.definitions(name) };
        let is_event = self.context.in_channel && matches!(text, "send" | "receive");
        if let Some(prefix) = if is_event { Some(CHANNEL_EVENT) } else { definitions.get(Fixity::Prefix) }
            && self.operand_follows()
        {
            if iso && prefix.priority > self.context.max_priority {
                return Err(self.error(Problem::PriorityClash));
            }
            return self.open_operand(name, 1, prefix);
        }
        if self.at_adjacent(b'{') && !iso && text.starts_with(is_alphanumeric) {
            return Err(self.error(Problem::Dict));
        }
        self.parsed.nodes.push(Node::Atom(name));
        Ok(Some(if iso && !definitions.is_empty() { BARE_OPERATOR } else { 0 }))
    }

    /// Whether the next token starts the operand of a prefix operator, which is otherwise an atom.
    fn operand_follows(&self) -> bool {
        match self.token.kind {
            Kind::FullStop | Kind::EndOfText | Kind::Punctuation(b')' | b']' | b'}' | b',' | b'|') => false,
            Kind::Name { text, quoted: false } if self.lexer.byte(0) != b'(' => {
                let next = self.definitions(text);
                next.is_empty() || next.get(Fixity::Prefix).is_some()
            }
            _ => true,
        }
    }

    /// `In{Events}Out`; `In` has been read.
    fn channel(&mut self) -> Step {
        self.advance()?;
        if self.accept(b'}')? { self.finish_channel(0) } else { self.channel_event(0) }
    }

    fn channel_event(&mut self, count: usize) -> Step {
        match self.token.kind {
            Kind::Name { text, .. } if matches!(self.parsed.text(text), "send" | "receive") => {
                self.open_items(Frame::Channel { count })
            }
            _ if self.lexer.text[self.lexer.position..].trim_start().starts_with(':') => Err(self.error(Problem::Dict)),
            _ => Err(self.error(Problem::IllegalChannelEvent)),
        }
    }

    fn finish_channel(&mut self, count: usize) -> Step {
        self.push_nil();
        self.parsed.nodes.push(Node::List(count));
        if self.token.kind == Kind::Variable && !self.token.after_layout {
            let rest = self.advance()?;
            self.variable(&rest);
        } else {
            self.push_nil();
        }
        let name = self.parsed.add_text("{}");
        self.finish(Node::Compound(name, 3))
    }

    /// The infix or postfix operator at the next token, if it can take a left operand of this priority here.
    fn operator_after(&self, left: u16) -> Option<Operator> {
        let definitions = match self.token.kind {
            Kind::Punctuation(b',') if !self.context.stop_at_comma => self.operators.lookup(","),
            Kind::Punctuation(b'|') if !self.context.stop_at_bar => self.operators.lookup("|"),
            Kind::Name { text, .. } if !matches!(self.parsed.text(text), "," | "|") => self.definitions(text),
            _ => return None,
        };
        [Fixity::Infix, Fixity::Postfix]
            .into_iter()
            .filter_map(|fixity| definitions.get(fixity))
            .find(|operator| operator.priority <= self.context.max_priority && left <= operator.left())
    }

    fn apply(&mut self, operator: Operator) -> Step {
        let token = self.advance()?;
        let name = match token.kind {
            Kind::Name { text, .. } => text,
            _ => self.parsed.add_text(&self.lexer.text[token.span]),
        };
        if operator.specifier.fixity() == Fixity::Infix {
            return self.open_operand(name, 2, operator);
        }
        self.parsed.nodes.push(Node::Compound(name, 1));
        Ok(Some(operator.priority))
    }

    /// Hands a finished term to the frame that waited for it.
    fn close(&mut self, frame: Frame, outer: Context, priority: u16) -> Step {
        self.context = outer;
        match frame {
            Frame::Operator { .. } if priority == BARE_OPERATOR => Err(self.error(Problem::PriorityClash)),
            Frame::Operator { name, arity, priority } => {
                self.parsed.nodes.push(Node::Compound(name, arity));
                Ok(Some(priority))
            }
            Frame::Parenthesis => self.expect(b')').map(|()| Some(0)),
            Frame::Curly => {
                self.expect(b'}')?;
                let name = self.parsed.add_text("{}");
                self.finish(Node::Compound(name, 1))
            }
            Frame::Arguments { name, count } if self.accept(b',')? => {
                self.open_items(Frame::Arguments { name, count: count + 1 })
            }
            Frame::Arguments { name, count } => {
                self.expect(b')')?;
                self.finish(Node::Compound(name, count + 1))
            }
            Frame::List { count } if self.accept(b',')? => self.open_items(Frame::List { count: count + 1 }),
            Frame::List { count } if self.accept(b'|')? => self.open_items(Frame::ListTail { count: count + 1 }),
            Frame::List { count } => {
                self.expect(b']')?;
                self.push_nil();
                self.finish(Node::List(count + 1))
            }
            Frame::ListTail { count } => {
                self.expect(b']')?;
                self.finish(Node::List(count))
            }
            Frame::Channel { .. } if !self.last_node_is_event() => Err(self.error(Problem::IllegalChannelEvent)),
            Frame::Channel { count } if self.accept(b',')? => self.channel_event(count + 1),
            Frame::Channel { count } => {
                self.expect(b'}')?;
                self.finish_channel(count + 1)
            }
        }
    }

    fn last_node_is_event(&self) -> bool {
        matches!(self.parsed.nodes.last(), Some(&Node::Compound(name, 1)) if matches!(self.parsed.text(name), "send" | "receive"))
    }
}
