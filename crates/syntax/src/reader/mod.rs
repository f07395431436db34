//! The reader: an operator-precedence parser whose stack lives on the heap.
//!
//! It alternates between wanting an operand and wanting an operator. Whatever is open (a bracket, or an operator
//! that lacks its right operand) is a [`Frame`]. Finished subterms go straight to the postfix output.

mod braces;
mod look_ahead;
mod quotation;

pub(crate) use braces::is_channel_event;

use crate::chars::is_alphanumeric;
use crate::lexer::{Kind, Lexer, Token};
use crate::{
    Extent, Fixity, Form, Node, Number, Operator, OperatorSet, Operators, Parsed, Problem, Specifier, SyntaxError,
    TextRange, Variable,
};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use std::ops::Range;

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
    /// A backslash between quotes starts an escape.
    pub escapes: bool,
    /// Only names that start with `_` are variables.
    pub variable_prefix: bool,
    /// Note where the subterms and the comments stand.
    pub keeps_layout: bool,
}

/// Is asked now and then during long work whether to go on, with the bytes that the work holds.
pub type Watch<'a> = dyn FnMut(usize) -> bool + 'a;

impl Default for ReadOptions {
    fn default() -> Self {
        ReadOptions {
            iso: false,
            double_quotes: QuotedAs::String,
            back_quotes: QuotedAs::Codes,
            ending: Ending::EndOfFile,
            escapes: true,
            variable_prefix: false,
            keeps_layout: false,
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
    read_term_watched(text, operators, options, parsed, &mut |_| true).expect("the watch never says no")
}

/// Like [`read_term`], but `None` if `watch` said no. It is not asked about a term of ordinary size.
pub fn read_term_watched(
    text: &str,
    operators: Operators,
    options: &ReadOptions,
    parsed: &mut Parsed,
    watch: &mut Watch,
) -> Option<Read> {
    // Frames are not in `parsed`, and a text of opening brackets has nothing else.
    let depth = std::cell::Cell::new(0);
    let mut watch = |bytes| watch(bytes + depth.get() * size_of::<Open>());
    parsed.clear();
    parsed.span = 0..0;
    let mut reader = Reader {
        lexer: Lexer::new(text, options, &mut watch),
        token: Token::NONE,
        operators,
        options,
        parsed,
        previous: 0..0,
        frames: SmallVec::new(),
        depth: &depth,
        context: Context::TOP,
        variable_numbers: FxHashMap::default(),
        keys: Vec::new(),
    };
    let mut cut_short = false;
    let result = reader.clause().unwrap_or_else(|error| {
        cut_short = reader.skip_to_full_stop() || error.problem == Problem::UnclosedQuote;
        Read::Error(error)
    });
    reader.parsed.span.end = reader.lexer.position;
    let is_incomplete = options.ending == Ending::MoreMayFollow && (cut_short || reader.lexer.position == text.len());
    (!reader.lexer.is_given_up).then_some(if is_incomplete { Read::Incomplete } else { result })
}

/// What may stand at the current place.
#[derive(Clone, Copy)]
struct Context {
    max_priority: u16,
    /// A comma ends the term, as in an argument list.
    stop_at_comma: bool,
    /// A bar ends the term, as in a list.
    stop_at_bar: bool,
    /// `send`, `receive` and `chance` are prefix operators.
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
    Dict { count: usize, colon: usize },
    Dot,
    Quotation,
}

/// A frame, with the context around it and the token that names or opens it.
struct Open {
    frame: Frame,
    outer: Context,
    token: Range<usize>,
}

/// The priority of a finished term, or `None` when a frame was opened and an operand is wanted.
type Step = Result<Option<u16>, SyntaxError>;

/// In ISO mode, the priority of an atom that is an operator: it cannot be an operand.
const BARE_OPERATOR: u16 = 1201;
/// So many variables are found faster by a search than by hashing.
const FEW_VARIABLES: usize = 8;
const CHANNEL_EVENT: Operator = Operator { priority: 999, specifier: Specifier::Fy };

struct Reader<'a> {
    lexer: Lexer<'a>,
    /// The next token.
    token: Token,
    /// Where the token before it stands.
    previous: Range<usize>,
    operators: Operators<'a>,
    options: &'a ReadOptions,
    parsed: &'a mut Parsed,
    frames: SmallVec<[Open; 6]>,
    /// The most frames that there have been.
    depth: &'a std::cell::Cell<usize>,
    context: Context,
    /// Of the variables after the first [`FEW_VARIABLES`].
    variable_numbers: FxHashMap<&'a str, usize>,
    keys: Vec<braces::Key>,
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
                    None if self.at_dot() => self.open_dot()?,
                    None => match self.frames.pop() {
                        Some(open) => self.close(open, priority)?,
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

    /// A token is made in its place, as moving one that was just written stalls the processor.
    fn advance(&mut self) -> Result<(), SyntaxError> {
        let passed = self.token.span.clone();
        self.lexer.next_into(&mut self.token, self.parsed)?;
        self.previous = passed;
        Ok(())
    }

    /// Passes the next token, and returns it.
    #[inline]
    fn take_token(&mut self) -> Result<Token, SyntaxError> {
        let token = self.token.clone();
        self.advance().map(|()| token)
    }

    fn at(&self, punctuation: u8) -> bool {
        matches!(self.token.kind, Kind::Punctuation(found) if found == punctuation)
    }

    fn at_adjacent(&self, punctuation: u8) -> bool {
        self.at(punctuation) && !self.token.after_layout
    }

    #[inline]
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
            (Kind::Name { text, .. }, _)
                if self.definitions(*text).iter().any(|operator| operator.specifier.fixity() != Fixity::Prefix) =>
            {
                Problem::PriorityClash
            }
            _ => Problem::OperatorExpected,
        })
    }

    fn definitions(&self, name: TextRange) -> OperatorSet {
        self.operators.lookup(self.parsed.text(name))
    }

    #[inline]
    fn open(&mut self, frame: Frame, token: Range<usize>, context: Context) -> Step {
        self.frames.push(Open { frame, outer: std::mem::replace(&mut self.context, context), token });
        self.depth.set(self.depth.get().max(self.frames.len()));
        Ok(None)
    }

    #[inline(always)]
    fn open_items(&mut self, frame: Frame, token: Range<usize>) -> Step {
        let stop_at_bar = matches!(frame, Frame::List { .. } | Frame::ListTail { .. });
        let in_channel = matches!(frame, Frame::Channel { .. });
        let max_priority = if self.options.iso { 999 } else { 1200 };
        self.open(frame, token, Context { max_priority, stop_at_comma: true, stop_at_bar, in_channel })
    }

    fn open_operand(&mut self, name: TextRange, token: Range<usize>, arity: usize, operator: Operator) -> Step {
        let frame = Frame::Operator { name, arity, priority: operator.priority };
        self.open(frame, token, Context { max_priority: operator.right(), in_channel: false, ..self.context })
    }

    /// Notes the extent of a subterm that ends with the previous token.
    fn note(&mut self, form: Form, token: Range<usize>) {
        if self.options.keeps_layout {
            self.parsed.extents.push(Extent { form, token, end: self.previous.end });
        }
    }

    #[inline(always)]
    fn finish(&mut self, node: Node, form: Form, token: Range<usize>) -> Step {
        self.parsed.nodes.push(node);
        self.note(form, token);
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
        let (kind, span) = (self.token.kind.clone(), self.token.span.clone());
        self.advance()?;
        match kind {
            Kind::Number(number) => self.finish(Node::Number(number), Form::Simple(0), span),
            Kind::DoubleQuoted(text) => self.quoted_text(text, span, self.options.double_quotes),
            Kind::BackQuoted(text) => self.quoted_text(text, span, self.options.back_quotes),
            Kind::Name { text, quoted } => self.name(text, span, quoted),
            Kind::Variable => {
                self.variable(span.clone());
                if self.at_adjacent(b'{') && !self.options.iso {
                    return self.channel_or_dict(span);
                }
                self.note(Form::Simple(0), span);
                Ok(Some(0))
            }
            Kind::Punctuation(b'[') if self.accept(b']')? => self.bracket_atom("[]", span.start),
            Kind::Punctuation(b'[') => self.open_items(Frame::List { count: 0 }, span),
            Kind::Punctuation(b'{') if self.accept(b'}')? => self.bracket_atom("{}", span.start),
            Kind::Punctuation(b'{') if self.at_adjacent(b'|') && !self.options.iso => self.open_quotation(span),
            Kind::Punctuation(b'{') => self.open(Frame::Curly, span, Context::TOP),
            _ => self.open(Frame::Parenthesis, span, Context::TOP),
        }
    }

    fn bracket_atom(&mut self, text: &str, start: usize) -> Step {
        let name = self.parsed.add_text(text);
        self.name(name, start..self.previous.end, false)
    }

    fn variable(&mut self, token: Range<usize>) {
        let name = &self.lexer.text[token.clone()];
        let fresh = self.parsed.variables.len();
        let mut first_few = self.parsed.variables.iter().take(FEW_VARIABLES);
        let number = match name {
            "_" => fresh,
            _ if let Some(known) = first_few.position(|known| self.parsed.text(known.name) == name) => known,
            _ if fresh < FEW_VARIABLES => fresh,
            _ => *self.variable_numbers.entry(name).or_insert(fresh),
        };
        if number == fresh {
            let name = self.parsed.add_text(name);
            self.parsed.variables.push(Variable { name, occurrences: 0, offset: token.start });
        }
        self.parsed.variables[number].occurrences += 1;
        self.parsed.nodes.push(Node::Variable(number));
    }

    fn quoted_text(&mut self, text: TextRange, token: Range<usize>, meaning: QuotedAs) -> Step {
        match meaning {
            QuotedAs::String => return self.finish(Node::String(text), Form::Text, token),
            QuotedAs::Atom => return self.finish(Node::Atom(text), Form::Text, token),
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
        self.finish(Node::List(count), Form::Text, token)
    }

    /// A term that starts with a name: a compound, a negative number, a prefix operator's term, or an atom.
    fn name(&mut self, name: TextRange, token: Range<usize>, quoted: bool) -> Step {
        let iso = self.options.iso;
        if self.at_adjacent(b'(') {
            self.advance()?;
            if !iso && self.accept(b')')? {
                return self.finish(Node::Compound(name, 0), Form::Compound(0), token);
            }
            return self.open_items(Frame::Arguments { name, count: 0 }, token);
        }
        let text = self.parsed.text(name);
        if let Kind::Number(number) = &self.token.kind
            && text == "-"
            && (iso || !(quoted || self.token.after_layout))
        {
            let negative = -number.clone();
            self.advance()?;
            return self.finish(Node::Number(negative), Form::Simple(0), token);
        }
        let definitions = if quoted && !iso { OperatorSet::default() } else { self.definitions(name) };
        let is_event = self.context.in_channel && is_channel_event(text);
        let prefix = if is_event { Some(CHANNEL_EVENT) } else { definitions.get(Fixity::Prefix) };
        if self.at_adjacent(b'{')
            && !(iso || is_event)
            && (quoted || text.starts_with(is_alphanumeric) || (definitions.is_empty() && text != "!"))
            && (prefix.is_none() || self.key_follows())
        {
            self.parsed.nodes.push(Node::Atom(name));
            return self.tagged_dict(token);
        }
        if let Some(prefix) = prefix
            && self.operand_follows(prefix)
        {
            if prefix.priority > self.context.max_priority {
                return Err(SyntaxError::new(Problem::PriorityClash, token));
            }
            return self.open_operand(name, token, 1, prefix);
        }
        self.finish(Node::Atom(name), Form::Simple(0), token)?;
        Ok(Some(if iso && !definitions.is_empty() { BARE_OPERATOR } else { 0 }))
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
        let token = self.take_token()?;
        let name = match token.kind {
            Kind::Name { text, .. } => text,
            _ => self.parsed.add_text(&self.lexer.text[token.span.clone()]),
        };
        if operator.specifier.fixity() == Fixity::Infix {
            return self.open_operand(name, token.span, 2, operator);
        }
        self.finish(Node::Compound(name, 1), Form::Compound(1), token.span)?;
        Ok(Some(operator.priority))
    }

    /// Hands a finished term to the frame that waited for it.
    fn close(&mut self, Open { frame, outer, token }: Open, priority: u16) -> Step {
        self.context = outer;
        match frame {
            Frame::Operator { .. } if priority == BARE_OPERATOR => Err(self.error(Problem::PriorityClash)),
            Frame::Operator { name, arity, priority } => {
                self.finish(Node::Compound(name, arity), Form::Compound(arity), token)?;
                Ok(Some(priority))
            }
            Frame::Parenthesis => {
                self.expect(b')')?;
                self.note(Form::Parenthesised, token);
                Ok(Some(0))
            }
            Frame::Curly => {
                self.expect(b'}')?;
                let name = self.parsed.add_text("{}");
                self.finish(Node::Compound(name, 1), Form::Curly, token)
            }
            Frame::Arguments { name, count } if self.accept(b',')? => {
                self.open_items(Frame::Arguments { name, count: count + 1 }, token)
            }
            Frame::Arguments { name, count } => {
                self.expect(b')')?;
                self.finish(Node::Compound(name, count + 1), Form::Compound(count + 1), token)
            }
            Frame::List { count } if self.accept(b',')? => self.open_items(Frame::List { count: count + 1 }, token),
            Frame::List { count } if self.accept(b'|')? => self.open_items(Frame::ListTail { count: count + 1 }, token),
            Frame::List { count } => {
                self.expect(b']')?;
                self.push_nil();
                self.finish(Node::List(count + 1), Form::List { items: count + 1, has_tail: false }, token)
            }
            Frame::ListTail { count } => {
                self.expect(b']')?;
                self.finish(Node::List(count), Form::List { items: count, has_tail: true }, token)
            }
            Frame::Channel { count } => self.continue_channel(count, token),
            Frame::Dict { count, colon } => self.continue_dict(count, colon, token),
            Frame::Dot => self.finish_dot(token),
            Frame::Quotation => self.finish_quotation(token),
        }
    }
}
