//! Queries and their answers.

use super::explanation::Listener;
use super::{Conversation, Cursor, Error, Explanation, Limit, Machine};
use crate::term::transfer::{Copier, Variables, copy_small};
use crate::{Result, Term};
use ponens_engine::term::Tag;
use ponens_engine::{Cell, Res, atoms};
use smallvec::SmallVec;
use smol_str::SmolStr;
use std::sync::Arc;

/// So many take no allocation.
const FEW_VALUES: usize = 3;

/// An iterator over the answers of a goal, each of which is found only when it is asked for. It ends after an error.
///
/// Dropping it cuts the other answers away.
#[must_use = "a query does nothing until an answer is asked for"]
pub struct Query<'a> {
    machine: &'a mut Machine,
    state: State,
}

enum State {
    /// The machine has not run since these cells were made.
    Prepared(Cell, Variables),
    Open(Running),
    Refused(Error),
    Closed,
}

/// An open query, whose goal is `'$host_goal'(Goal, Names)`.
pub(super) struct Running {
    query: ponens_engine::Query,
    variables: Arc<[SmolStr]>,
    has_failed: bool,
}

/// The values of a query's variables in one answer.
#[derive(Clone, Debug, PartialEq)]
pub struct Answer {
    variables: Arc<[SmolStr]>,
    values: SmallVec<[Term; FEW_VALUES]>,
    constraints: Vec<Term>,
    is_last: bool,
}

impl Answer {
    /// The value of a variable, converted as [`Term`] says.
    pub fn get<'a, T: serde::Deserialize<'a>>(&'a self, variable: &str) -> Result<T> {
        self.term(variable)?.to_value().map_err(|error| Error::Conversion(format!("{variable}: {error}")))
    }

    /// The value of a variable. A cyclic one is `@(Skeleton, [Variable = Part, …])`.
    pub fn term(&self, variable: &str) -> Result<&Term> {
        self.bindings().find(|&(name, _)| name == variable).map(|(_, term)| term).ok_or_else(|| no_such(variable))
    }

    /// The variables in the order of the query, but for those that were given [with](Query::with) it.
    pub fn bindings(&self) -> impl Iterator<Item = (&str, &Term)> {
        self.variables.iter().map(SmolStr::as_str).zip(&self.values)
    }

    /// The goals that still wait on the variables, such as `dif(X, a)`.
    pub fn constraints(&self) -> &[Term] {
        &self.constraints
    }

    /// Whether it is known that no answer follows.
    pub fn is_last(&self) -> bool {
        self.is_last
    }

    /// Takes the values from a list of `Name = Value`, if all are small and have no variables.
    fn read_small(&mut self, m: &ponens_engine::Machine, names: Cell) -> Option<()> {
        for pair in m.stacks.heap.items(names) {
            self.values.push(copy_small(m, m.stacks.heap.arg(pair, 1))?);
        }
        Some(())
    }

    /// Takes any values, and the constraints from the list `goals`.
    fn read(&mut self, m: &mut ponens_engine::Machine, names: Cell, goals: Cell) -> Res<()> {
        let values: Vec<Cell> = m.stacks.heap.items(names).map(|pair| m.stacks.heap.arg(pair, 1)).collect();
        let mut copier = Copier::default();
        self.variables.iter().zip(&values).for_each(|(name, &value)| copier.name(name, m.stacks.heap.deref(value)));
        self.values = values.into_iter().map(|value| copier.copy(m, value)).collect::<Res<_>>()?;
        self.constraints = m.expect_list(goals)?.into_iter().map(|goal| copier.copy(m, goal)).collect::<Res<_>>()?;
        Ok(())
    }
}

fn no_such(variable: &str) -> Error {
    Error::Usage(format!("the query has no open variable {variable}"))
}

impl<'a> Query<'a> {
    pub(super) fn new(machine: &'a mut Machine, goal: Result<Cell>, variables: Variables) -> Query<'a> {
        Query { machine, state: goal.map_or_else(State::Refused, |goal| State::Prepared(goal, variables)) }
    }

    /// Gives a variable its value, before the query runs. The value is data: no text in it is read as Prolog.
    pub fn with(mut self, variable: &str, value: impl Into<Term>) -> Query<'a> {
        let refusal = match &mut self.state {
            State::Prepared(_, variables) => {
                let engine = &mut *self.machine.engine;
                let open = variables.give(variable);
                let value = variables.build(engine, &value.into());
                (!open.is_some_and(|cell| engine.unify(cell, value))).then(|| no_such(variable))
            }
            State::Refused(_) => None,
            State::Open(_) | State::Closed => Some(has_started()),
        };
        if let Some(error) = refusal {
            self.close();
            self.state = State::Refused(error);
        }
        self
    }

    /// The first answer, if there is one.
    pub fn first(mut self) -> Result<Option<Answer>> {
        self.next().transpose()
    }

    /// The latest answer as the toplevel shows it, with the program's operators.
    pub fn answer_text(&mut self) -> Result<String> {
        let State::Open(running) = &self.state else { return Err(not_at_an_answer()) };
        running.answer_text(self.machine)
    }

    /// Lets go of the machine, and keeps the query open.
    pub fn into_cursor(mut self) -> Result<Cursor> {
        let running = self.take_running().ok_or_else(|| Error::Usage("the query has ended".into()))??;
        Ok(self.machine.park(running))
    }

    /// Runs to the first answer, and gives what `explain/1`, `why/1` and their like have said on the way.
    pub fn explanations(mut self) -> Result<Vec<Explanation>> {
        self.machine.engine.extension::<Listener>().collected = Some(Vec::new());
        let outcome = self.next().transpose();
        let collected = self.machine.engine.extension::<Listener>().collected.take();
        outcome.map(|_| collected.unwrap_or_default())
    }

    /// Takes the goal as a channel program, whose channel is this variable.
    pub fn converse(mut self, channel: &str) -> Result<Conversation> {
        match self.close() {
            State::Prepared(goal, variables) => {
                Conversation::start(self.machine, variables.get(channel).ok_or_else(|| no_such(channel))?, goal)
            }
            State::Refused(error) => Err(error),
            State::Open(_) | State::Closed => Err(has_started()),
        }
    }

    /// Returns the state from before, unless the query was open.
    fn close(&mut self) -> State {
        match std::mem::replace(&mut self.state, State::Closed) {
            State::Open(running) => _ = running.close(self.machine),
            other => return other,
        }
        State::Closed
    }

    /// `None` once it is closed.
    fn take_running(&mut self) -> Option<Result<Running>> {
        match std::mem::replace(&mut self.state, State::Closed) {
            State::Prepared(goal, mut variables) => {
                Some(Ok(Running::open(&mut self.machine.engine, goal, &mut variables)))
            }
            State::Open(running) => Some(Ok(running)),
            State::Refused(error) => Some(Err(error)),
            State::Closed => None,
        }
    }
}

impl Running {
    fn open(m: &mut ponens_engine::Machine, goal: Cell, variables: &mut Variables) -> Running {
        let named = variables.keep_open();
        let mut names = Cell::NIL;
        for (name, variable) in named.iter().rev() {
            let name = m.atom(name).into();
            let pair = m.stacks.heap.compound(atoms::UNIFY, &[name, *variable]);
            names = m.stacks.heap.pair(pair, names);
        }
        let goal = m.stacks.heap.compound(atoms::HOST_GOAL, &[goal, names]);
        let variables = named.iter().map(|(name, _)| name.clone()).collect();
        Running { query: m.open_query(goal, atoms::SYSTEM), variables, has_failed: false }
    }

    pub fn next(&mut self, machine: &mut Machine) -> Result<Option<Answer>> {
        let outcome = self.answer(machine);
        self.has_failed = outcome.is_err();
        outcome
    }

    pub fn close(self, machine: &mut Machine) -> Result<()> {
        machine.close(self.query, self.has_failed)
    }

    fn names(&self, m: &ponens_engine::Machine) -> Cell {
        m.stacks.heap.arg(m.query_goal(&self.query), 1)
    }

    pub fn answer_text(&self, machine: &mut Machine) -> Result<String> {
        let names = self.names(&machine.engine);
        let text =
            machine.ask_aside("$answer_text", names, |m, text| m.stacks.heap.as_string(text).map(String::from))?;
        Ok(text.flatten().unwrap_or_default())
    }

    fn answer(&mut self, machine: &mut Machine) -> Result<Option<Answer>> {
        let Some(is_last) = machine.advance(&mut self.query, machine.budget)? else { return Ok(None) };
        let m = &mut *machine.engine;
        let names = self.names(m);
        let mut answer =
            Answer { variables: self.variables.clone(), values: SmallVec::new(), constraints: Vec::new(), is_last };
        let is_undefined = m.is_undefined();
        if !is_undefined && answer.read_small(m, names).is_some() {
            return Ok(Some(answer));
        }
        let read = if is_undefined || m.stacks.heap.contains(names, |part| part.tag() == Tag::Attributed) {
            machine.ask_aside("$residue", names, |m, pair| {
                answer.read(m, m.stacks.heap.arg(pair, 0), m.stacks.heap.arg(pair, 1))
            })?
        } else {
            Some(answer.read(m, names, Cell::NIL))
        };
        Ok(read.transpose().map_err(|_| Error::Limit(Limit::Memory))?.map(|()| answer))
    }
}

pub(super) fn not_at_an_answer() -> Error {
    Error::Usage("the query is not at an answer".into())
}

fn has_started() -> Error {
    Error::Usage("the query has already started".into())
}

impl Iterator for Query<'_> {
    type Item = Result<Answer>;

    fn next(&mut self) -> Option<Result<Answer>> {
        let mut running = match self.take_running()? {
            Ok(running) => running,
            Err(error) => return Some(Err(error)),
        };
        let outcome = running.next(self.machine);
        self.state = State::Open(running);
        if !matches!(outcome, Ok(Some(_))) {
            self.close();
        }
        outcome.transpose()
    }
}

impl std::iter::FusedIterator for Query<'_> {}

impl Drop for Query<'_> {
    fn drop(&mut self) {
        self.close();
    }
}
