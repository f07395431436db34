//! Arguments and annotations, with each declared name replaced by what it stands for.

use crate::Error;
use crate::lexer::{Lexer, Token, quoted};
use ponens_model::{Set, Value, Var};
use rustc_hash::FxHashMap;
use std::rc::Rc;

/// A complaint about an item of the text. The reader adds the place.
pub type Checked<T> = Result<T, String>;

pub const NO_FLOATS: &str = "Ponens solves models on integers and Booleans, and this one has floats";

/// How deeply arrays and annotations may be nested.
const MAX_DEPTH: usize = 100;

#[derive(Clone)]
pub enum Expression<'a> {
    Boolean(bool),
    Integer(i64),
    BooleanVariable(Var),
    IntegerVariable(Var),
    Set(Rc<Set>),
    Array(Rc<[Expression<'a>]>),
    Annotation(Rc<Annotation<'a>>),
    /// Only annotations may have these, and Ponens needs the value of neither.
    Float,
    Text,
}

pub struct Annotation<'a> {
    pub name: &'a str,
    pub arguments: Vec<Expression<'a>>,
}

impl<'a> Expression<'a> {
    pub fn mismatch(&self, wanted: &str) -> String {
        let found = match self {
            Expression::Boolean(_) => "a Boolean",
            Expression::Integer(_) => "an integer",
            Expression::BooleanVariable(_) => "a Boolean variable",
            Expression::IntegerVariable(_) => "an integer variable",
            Expression::Set(_) => "a set",
            Expression::Array(_) => "an array",
            Expression::Annotation(_) => "an annotation",
            Expression::Float => return NO_FLOATS.into(),
            Expression::Text => "a string",
        };
        format!("expected {wanted}, but found {found}")
    }

    /// A Boolean counts as 0 or 1.
    pub fn constant(&self) -> Option<i64> {
        match *self {
            Expression::Boolean(truth) => Some(truth.into()),
            Expression::Integer(number) => Some(number),
            _ => None,
        }
    }

    pub fn variable(&self) -> Option<Var> {
        match *self {
            Expression::BooleanVariable(var) | Expression::IntegerVariable(var) => Some(var),
            _ => None,
        }
    }

    pub fn integer(&self) -> Checked<i64> {
        self.constant().ok_or_else(|| self.mismatch("a fixed integer"))
    }

    pub fn integers(&self) -> Checked<Vec<i64>> {
        self.array()?.iter().map(Expression::integer).collect()
    }

    /// Itself, if it is a Boolean, fixed or not.
    pub fn boolean(&self) -> Checked<&Self> {
        match self {
            Expression::Boolean(_) | Expression::BooleanVariable(_) => Ok(self),
            _ => Err(self.mismatch("a Boolean")),
        }
    }

    pub fn set(&self) -> Checked<&Set> {
        if let Expression::Set(set) = self { Ok(set) } else { Err(self.mismatch("a set")) }
    }

    pub fn array(&self) -> Checked<&[Self]> {
        if let Expression::Array(items) = self { Ok(items) } else { Err(self.mismatch("an array")) }
    }

    pub fn annotation(&self) -> Checked<&Annotation<'a>> {
        if let Expression::Annotation(inner) = self { Ok(inner) } else { Err(self.mismatch("an annotation")) }
    }
}

/// Where an expression stands.
#[derive(Clone, Copy)]
struct Context {
    depth: usize,
    /// There, a name that is not declared is another annotation.
    is_in_annotation: bool,
}

const OUTERMOST: Context = Context { depth: 0, is_in_annotation: false };

pub struct Parser<'a> {
    pub lexer: Lexer<'a>,
    pub names: FxHashMap<&'a str, Expression<'a>>,
}

impl<'a> Parser<'a> {
    pub fn expression(&mut self) -> Result<Expression<'a>, Error> {
        self.expression_in(OUTERMOST)
    }

    /// With their parentheses.
    pub fn arguments(&mut self) -> Result<Vec<Expression<'a>>, Error> {
        self.lexer.expect_mark(b'(')?;
        self.list_until(b')', |parser| parser.expression())
    }

    /// Each with its `::`.
    pub fn annotations(&mut self) -> Result<Vec<Annotation<'a>>, Error> {
        let mut annotations = Vec::new();
        while self.lexer.take(Token::DoubleColon)? {
            // A string gives a constraint a name.
            if !self.lexer.take(Token::Text)? {
                let name = self.lexer.expect_name()?;
                annotations.push(self.annotation(name, Context { is_in_annotation: true, ..OUTERMOST })?);
            }
        }
        Ok(annotations)
    }

    fn annotation(&mut self, name: &'a str, context: Context) -> Result<Annotation<'a>, Error> {
        let mut arguments = Vec::new();
        if self.lexer.take(Token::Mark(b'('))? {
            arguments = self.list_until(b')', |parser| parser.expression_in(context))?;
        }
        Ok(Annotation { name, arguments })
    }

    fn list_until<T>(&mut self, close: u8, item: impl Fn(&mut Self) -> Result<T, Error>) -> Result<Vec<T>, Error> {
        let mut items = Vec::new();
        while !self.lexer.take(Token::Mark(close))? {
            items.push(item(self)?);
            if !self.lexer.take(Token::Mark(b','))? && self.lexer.token != Token::Mark(close) {
                return Err(self.lexer.expected(&format!("`,` or `{}`", char::from(close))));
            }
        }
        Ok(items)
    }

    /// Reads what follows the `..`.
    fn range_from(&mut self, low: Value) -> Result<Expression<'a>, Error> {
        let is_open = self.lexer.take(Token::Word("infinity"))?;
        let high = if is_open { Value::Sup } else { self.lexer.expect_integer()?.into() };
        Ok(Expression::Set(Set::range(low, high).into()))
    }

    fn expression_in(&mut self, context: Context) -> Result<Expression<'a>, Error> {
        let (token, start) = (self.lexer.token, self.lexer.start);
        if context.depth > MAX_DEPTH {
            return Err(self.lexer.error_at(start, format!("this is nested more than {MAX_DEPTH} deep")));
        }
        let inner = Context { depth: context.depth + 1, ..context };
        if matches!(token, Token::End | Token::DoubleColon | Token::DoubleDot)
            || matches!(token, Token::Mark(mark) if mark != b'[' && mark != b'{')
        {
            return Err(self.lexer.expected("a value"));
        }
        self.lexer.advance()?;
        Ok(match token {
            Token::Word("true") => Expression::Boolean(true),
            Token::Word("false") => Expression::Boolean(false),
            Token::Word(name) => match self.names.get(name) {
                Some(value) if self.lexer.token != Token::Mark(b'(') => value.clone(),
                _ if context.is_in_annotation => Expression::Annotation(self.annotation(name, inner)?.into()),
                _ => return Err(self.lexer.error_at(start, format!("{} is not declared", quoted(name)))),
            },
            Token::Integer(low) if self.lexer.take(Token::DoubleDot)? => self.range_from(low.into())?,
            Token::MinusInfinity if self.lexer.take(Token::DoubleDot)? => self.range_from(Value::Inf)?,
            Token::MinusInfinity => return Err(self.lexer.expected("`..`")),
            Token::Integer(number) => Expression::Integer(number),
            Token::Float if !context.is_in_annotation => return Err(self.lexer.error_at(start, NO_FLOATS)),
            Token::Float => {
                if self.lexer.take(Token::DoubleDot)? && !self.lexer.take(Token::Float)? {
                    return Err(self.lexer.expected("a float"));
                }
                Expression::Float
            }
            Token::Mark(b'[') => Expression::Array(self.list_until(b']', |parser| parser.expression_in(inner))?.into()),
            Token::Mark(_) if self.lexer.token == Token::Float => return Err(self.lexer.error_at(start, NO_FLOATS)),
            Token::Mark(_) => {
                let members = self.list_until(b'}', |parser| parser.lexer.expect_integer())?;
                Expression::Set(Set::of(members.into_iter().map(Into::into)).into())
            }
            _ => Expression::Text,
        })
    }
}
