//! Reads the items of a FlatZinc text in one pass, and builds the problem as it goes.

use crate::builder::Builder;
use crate::expression::{Annotation, Checked, Expression, NO_FLOATS, Parser};
use crate::lexer::{Lexer, Token, quoted};
use crate::limits::Limits;
use crate::output::Shown;
use crate::search::Search;
use crate::{Error, bounds, builtins};
use ponens_model::{Problem, Set, Var};
use std::rc::Rc;

const NO_SET_VARIABLES: &str =
    "Ponens has no set variables: compile the model with `minizinc --solver ponens`, which turns them into Booleans";

/// All that a text says.
pub struct Model<'a> {
    pub problem: Problem,
    /// By name.
    pub shown: Vec<Shown<'a>>,
    pub search: Search,
    /// The problem's objective is then the negation of the model's.
    pub maximises: bool,
    /// A variable whose bounds had to be assumed, with those bounds.
    pub assumed: Option<(&'a str, Set)>,
}

/// `None` if a limit is reached first.
pub fn read<'a>(text: &'a str, limits: &Limits) -> Result<Option<Model<'a>>, Error> {
    let parser = Parser { lexer: Lexer::new(text)?, names: Default::default() };
    let mut reader = Reader { parser, builder: Builder::new(limits), shown: Vec::new(), unbounded: Vec::new() };
    while !reader.builder.must_stop() {
        let lexer = &mut reader.parser.lexer;
        match lexer.token {
            Token::Word("constraint") => reader.constraint()?,
            Token::Word("predicate") => reader.skip_predicate()?,
            Token::Word("solve") => return reader.solve_item().map(Some),
            Token::Word("var" | "array" | "bool" | "int" | "float" | "set") => reader.declaration()?,
            _ => return Err(lexer.expected("a declaration, a constraint or `solve`")),
        }
    }
    Ok(None)
}

/// The type of a name, or of the items of an array.
enum Type {
    Boolean,
    /// With its domain, if it has one.
    Integer(Option<Rc<Set>>),
    Set,
}

struct Reader<'a, 'l> {
    parser: Parser<'a>,
    builder: Builder<'l>,
    shown: Vec<Shown<'a>>,
    /// The variables that were declared without both bounds.
    unbounded: Vec<(&'a str, Var)>,
}

impl<'a> Reader<'a, '_> {
    /// The predicates that Ponens has are known to it, so a declaration adds nothing.
    fn skip_predicate(&mut self) -> Result<(), Error> {
        let lexer = &mut self.parser.lexer;
        while !matches!(lexer.token, Token::Mark(b')' | b';') | Token::End) {
            lexer.advance()?;
        }
        lexer.expect_mark(b')')?;
        lexer.expect_mark(b';')
    }

    fn constraint(&mut self) -> Result<(), Error> {
        let parser = &mut self.parser;
        parser.lexer.advance()?;
        let start = parser.lexer.start;
        let name = parser.lexer.expect_name()?;
        let (arguments, annotations) = (parser.arguments()?, parser.annotations()?);
        parser.lexer.expect_mark(b';')?;
        builtins::post(&mut self.builder, name, &arguments, &annotations)
            .map_err(|message| parser.lexer.error_at(start, format!("{}: {message}", quoted(name))))
    }

    fn declaration(&mut self) -> Result<(), Error> {
        let length = self.array_length()?;
        let is_variable = self.parser.lexer.take(Token::Word("var"))?;
        let item_type = self.item_type(is_variable)?;
        self.parser.lexer.expect_mark(b':')?;
        let start = self.parser.lexer.start;
        let name = self.parser.lexer.expect_name()?;
        let annotations = self.parser.annotations()?;
        let value = if is_variable && length.is_none() && self.parser.lexer.token != Token::Mark(b'=') {
            self.new_variable(name, &item_type)
        } else {
            self.parser.lexer.expect_mark(b'=')?;
            let value = self.parser.expression()?;
            self.impose_type(&value, length, &item_type, is_variable).map(|()| value)
        };
        self.parser.lexer.expect_mark(b';')?;
        value
            .and_then(|value| self.declare(name, value, &annotations))
            .map_err(|message| self.parser.lexer.error_at(start, format!("{}: {message}", quoted(name))))
    }

    /// Reads `array [1..N] of`, if that is next.
    fn array_length(&mut self) -> Result<Option<i64>, Error> {
        let lexer = &mut self.parser.lexer;
        if !lexer.take(Token::Word("array"))? {
            return Ok(None);
        }
        lexer.expect_mark(b'[')?;
        if !(lexer.take(Token::Integer(1))? && lexer.take(Token::DoubleDot)?) {
            return Err(lexer.expected("an index set that starts with `1..`"));
        }
        let length = lexer.expect_integer()?;
        lexer.expect_mark(b']')?;
        lexer.expect_keyword("of")?;
        Ok(Some(length))
    }

    fn item_type(&mut self, is_variable: bool) -> Result<Type, Error> {
        let lexer = &mut self.parser.lexer;
        match lexer.token {
            Token::Word("bool") => lexer.advance().map(|()| Type::Boolean),
            Token::Word("set") if is_variable => Err(lexer.error_at(lexer.start, NO_SET_VARIABLES)),
            Token::Word("set") => {
                lexer.advance()?;
                lexer.expect_keyword("of")?;
                self.domain().map(|_| Type::Set)
            }
            _ => self.domain().map(Type::Integer),
        }
    }

    /// `None` for `int`.
    fn domain(&mut self) -> Result<Option<Rc<Set>>, Error> {
        let lexer = &mut self.parser.lexer;
        let start = lexer.start;
        match lexer.token {
            Token::Word("int") => lexer.advance().map(|()| None),
            Token::Word("float") | Token::Float => Err(lexer.error_at(start, NO_FLOATS)),
            Token::Integer(_) | Token::MinusInfinity | Token::Mark(b'{') => match self.parser.expression()? {
                Expression::Set(domain) => Ok(Some(domain)),
                other => Err(self.parser.lexer.error_at(start, other.mismatch("a type"))),
            },
            _ => Err(lexer.expected("a type")),
        }
    }

    fn new_variable(&mut self, name: &'a str, item_type: &Type) -> Checked<Expression<'a>> {
        match item_type {
            Type::Boolean => Ok(Expression::BooleanVariable(self.builder.new_boolean())),
            Type::Integer(Some(domain)) if domain.size().is_finite() => {
                bounds::check(domain)?;
                Ok(Expression::IntegerVariable(self.builder.new_variable(Set::clone(domain))))
            }
            Type::Integer(domain) => {
                let var = self.builder.new_variable(domain.as_deref().cloned().unwrap_or_else(Set::all));
                self.unbounded.push((name, var));
                Ok(Expression::IntegerVariable(var))
            }
            Type::Set => Err(NO_SET_VARIABLES.into()),
        }
    }

    /// Checks a value against its declaration, and narrows its variables to the declared domain.
    fn impose_type(&mut self, value: &Expression, length: Option<i64>, kind: &Type, is_variable: bool) -> Checked<()> {
        let items = if length.is_some() { value.array()? } else { std::slice::from_ref(value) };
        if let Some(length) = length.filter(|&length| length != items.len() as i64) {
            return Err(format!("expected {length} items, but found {}", items.len()));
        }
        for item in items {
            match (kind, item) {
                _ if !is_variable && item.variable().is_some() => return Err(item.mismatch("a fixed value")),
                (Type::Boolean, _) => _ = item.boolean()?,
                (Type::Set, _) => _ = item.set()?,
                (Type::Integer(None), Expression::Integer(_) | Expression::IntegerVariable(_)) => {}
                (Type::Integer(Some(domain)), Expression::Integer(_) | Expression::IntegerVariable(_)) => {
                    let var = self.builder.variable(item)?;
                    self.builder.restrict(var, domain);
                }
                (Type::Integer(_), _) => return Err(item.mismatch("an integer")),
            }
        }
        Ok(())
    }

    fn declare(&mut self, name: &'a str, value: Expression<'a>, annotations: &[Annotation]) -> Checked<()> {
        for annotation in annotations {
            match (annotation.name, &annotation.arguments[..]) {
                ("output_var", []) => self.shown.push(Shown::single(name, &value)?),
                ("output_array", [index_sets]) => self.shown.push(Shown::array(name, &value, index_sets)?),
                _ => {}
            }
        }
        match self.parser.names.insert(name, value) {
            Some(_) => Err("this name is declared twice".into()),
            None => Ok(()),
        }
    }

    fn solve_item(self) -> Result<Model<'a>, Error> {
        let Reader { mut parser, mut builder, mut shown, unbounded } = self;
        let start = parser.lexer.start;
        parser.lexer.advance()?;
        let search = Search::from_annotations(&parser.annotations()?);
        let search = search.map_err(|message| parser.lexer.error_at(start, message))?;
        let maximises = parser.lexer.take(Token::Word("maximize"))?;
        let mut objective = None;
        if maximises || parser.lexer.take(Token::Word("minimize"))? {
            let start = parser.lexer.start;
            let var =
                builder.variable(&parser.expression()?).map_err(|message| parser.lexer.error_at(start, message))?;
            objective = Some(if maximises { builder.negated(var) } else { var });
        } else if !parser.lexer.take(Token::Word("satisfy"))? {
            return Err(parser.lexer.expected("`satisfy`, `minimize` or `maximize`"));
        }
        parser.lexer.expect_mark(b';')?;
        if parser.lexer.token != Token::End {
            return Err(parser.lexer.expected("the end of the file"));
        }

        let mut problem = Problem { objective, ..builder.finish() };
        bounds::derive(&mut problem);
        let still_unbounded = unbounded.into_iter().find(|(_, var)| !bounds::fits(&problem.domains[var.index()]));
        let assumed = still_unbounded.map(|(name, var)| (name, bounds::assumed(&problem.domains[var.index()])));
        bounds::assume(&mut problem);
        shown.sort_by_key(|shown| shown.name);
        Ok(Model { problem, shown, search, maximises, assumed })
    }
}
