//! The machine, and how a goal runs on it.

use super::cursor::Parked;
use super::host::Captured;
use super::texts::Texts;
use super::{Builder, Error, Limit, Query};
use crate::term::transfer::{Copier, Variables};
use crate::{Result, Term, View};
use ponens_engine::{Answer, Ball, Budget, Cell, atoms};
use std::sync::Weak;

/// For putting an exception into words, which the program's own hooks may take part in.
const WORDING: Budget = Budget { time: None, inferences: Some(1_000_000) };

/// A Prolog with its own program. Machines share nothing, and each can move to another thread.
pub struct Machine {
    pub(super) engine: Box<ponens_engine::Machine>,
    pub(super) budget: Budget,
    pub(super) captured: Captured,
    /// By their numbers. A place is used again once its conversation has been dropped.
    pub(super) conversations: Vec<Weak<()>>,
    /// The queries of cursors, the oldest first.
    pub(super) parked: Vec<Parked>,
    pub(super) texts: Texts,
}

// Stops the build if any part of a machine could not move to another thread.
const _: () = {
    const fn assert_send<T: Send>() {}
    assert_send::<Machine>();
};

/// Stops a machine from another thread.
#[derive(Clone, Debug)]
pub struct Interrupter(ponens_engine::Interrupt);

impl Interrupter {
    /// Ends the running goal, or else the next one, with [`Error::Interrupted`].
    pub fn interrupt(&self) {
        self.0.raise();
    }

    /// Takes back an interrupt that came too late to stop anything, and tells whether there was one.
    pub fn withdraw(&self) -> bool {
        self.0.take()
    }
}

impl Default for Machine {
    fn default() -> Machine {
        Machine::new()
    }
}

impl std::fmt::Debug for Machine {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        out.debug_struct("Machine").finish_non_exhaustive()
    }
}

impl Machine {
    /// A machine with every library, no limit on time, and no [`Access`](crate::Access).
    pub fn new() -> Machine {
        Machine::builder().build()
    }

    /// For a machine with limits, access or its own output.
    pub fn builder() -> Builder {
        Builder::default()
    }

    /// A query as it is typed at the toplevel; the full stop may be left out. Nothing runs until an answer is asked for.
    /// Put values in with [`Query::with`], and never into the text.
    pub fn query(&mut self, text: &str) -> Query<'_> {
        self.tidy();
        let mut variables = Variables::default();
        let goal = self.read(text, &mut variables);
        Query::new(self, goal, variables)
    }

    /// Reads a term with the program's operators. Its variables keep their names.
    pub fn parse(&mut self, text: &str) -> Result<Term> {
        self.tidy();
        let (mut variables, mut copier) = (Variables::default(), Copier::default());
        let term = self.read(text, &mut variables)?;
        variables.named.iter().for_each(|(name, variable)| copier.name(name, *variable));
        copier.copy(&mut self.engine, term).map_err(|_| Error::Limit(Limit::Memory))
    }

    fn read(&mut self, text: &str, variables: &mut Variables) -> Result<Cell> {
        self.texts.build(&mut self.engine, text, variables).map_err(|ball| self.explain_ball(ball))
    }

    /// A query that is given as a term.
    pub fn call(&mut self, goal: &Term) -> Query<'_> {
        self.tidy();
        let mut variables = Variables::default();
        let goal = variables.build(&mut self.engine, goal);
        Query::new(self, Ok(goal), variables)
    }

    /// All that programs have written to standard output and standard error since the last call.
    pub fn take_output(&mut self) -> String {
        self.captured.take()
    }

    /// A handle that stays valid while queries borrow the machine.
    pub fn interrupter(&self) -> Interrupter {
        Interrupter(self.engine.interrupt_handle())
    }

    /// Whether there is another answer, and if so whether it is sure to be the last.
    pub(super) fn advance(&mut self, query: &mut ponens_engine::Query, budget: Budget) -> Result<Option<bool>> {
        self.engine.supervise(budget);
        let answer = self.engine.next_answer(query);
        let flushed = self.engine.flush_all().map_err(|error| match error.kind() {
            std::io::ErrorKind::OutOfMemory => Error::Limit(Limit::Memory),
            _ => Error::Io(error),
        });
        match answer {
            Answer::Yes { last } => flushed.map(|()| Some(last)),
            Answer::No => flushed.map(|()| None),
            Answer::Exception(ball) => Err(self.explain_ball(Ball(ball))),
            Answer::Stopped(reason) => Err(Error::stopped(reason)),
        }
    }

    /// Closes the newest query. Any older ones are cursors', which wait at an answer.
    /// The error is that of its cleanup handlers.
    pub(super) fn close(&mut self, query: ponens_engine::Query, has_failed: bool) -> Result<()> {
        self.engine.supervise(self.budget);
        let outcome = match self.engine.close_query(query) {
            Answer::Exception(ball) => Err(self.explain_ball(Ball(ball))),
            Answer::Stopped(reason) => Err(Error::stopped(reason)),
            Answer::Yes { .. } | Answer::No => Ok(()),
        };
        _ = self.engine.flush_all();
        if has_failed {
            self.engine.recover();
            self.engine.set_recording(false);
            self.restore_streams_of_cursor();
        }
        let level = self.engine.stacks.choice_level();
        self.engine.extension::<super::predicates::Defined>().keep_below(level);
        outcome
    }

    /// Clears away what earlier calls have left: dropped cursors, and the terms of queries that never ran.
    #[inline]
    pub(super) fn tidy(&mut self) {
        if self.has_dropped_cursor() || self.engine.stacks.is_collection_due() {
            let closing = self.close_dropped_cursors();
            let collecting = self.ask_within(Budget::default(), "$host_idle", &[]).map(drop);
            // It was meant for the call that comes now.
            if [closing, collecting].iter().any(|outcome| matches!(outcome, Err(Error::Interrupted))) {
                self.interrupter().interrupt();
            }
        }
    }

    /// Calls `name(arguments…, Result)` in `library/system/embedding.pl`. `None` stands for failure.
    pub(super) fn ask(&mut self, name: &str, arguments: &[Cell]) -> Result<Option<Term>> {
        self.ask_within(self.budget, name, arguments)
    }

    pub(super) fn ask_within(&mut self, budget: Budget, name: &str, arguments: &[Cell]) -> Result<Option<Term>> {
        let mut query = self.open(name, arguments);
        let outcome = self.advance(&mut query, budget);
        let outcome = outcome.and_then(|found| found.map(|_| self.last_argument(&query)).transpose());
        _ = self.close(query, outcome.is_err());
        outcome
    }

    /// Like [`Machine::ask`], but beside an open query, whatever is left of its budget.
    pub(super) fn ask_aside<T>(
        &mut self,
        name: &str,
        argument: Cell,
        read: impl FnOnce(&mut ponens_engine::Machine, Cell) -> T,
    ) -> Result<Option<T>> {
        let mut query = self.open(name, &[argument]);
        self.engine.supervise(Budget { inferences: None, ..self.budget });
        let outcome = match self.engine.next_answer(&mut query) {
            Answer::Yes { .. } => {
                let result = self.engine.stacks.heap.arg(self.engine.query_goal(&query), 1);
                Ok(Some(read(&mut self.engine, result)))
            }
            Answer::No => Ok(None),
            Answer::Exception(ball) => Err(self.explain_ball(Ball(ball))),
            Answer::Stopped(reason) => Err(Error::stopped(reason)),
        };
        self.engine.close_query(query);
        outcome
    }

    fn open(&mut self, name: &str, arguments: &[Cell]) -> ponens_engine::Query {
        let arguments = [arguments, &[self.engine.stacks.heap.new_var()]].concat();
        let goal = self.engine.term(name, &arguments);
        self.engine.open_query(goal, atoms::SYSTEM)
    }

    fn last_argument(&mut self, query: &ponens_engine::Query) -> Result<Term> {
        let result = self.engine.stacks.heap.args(self.engine.query_goal(query)).last().copied().unwrap_or(Cell::NIL);
        Copier::default().copy(&mut self.engine, result).map_err(|_| Error::Limit(Limit::Memory))
    }

    pub(super) fn explain_ball(&mut self, Ball(cell): Ball) -> Error {
        let Ok(ball) = Copier::default().copy(&mut self.engine, cell) else { return Error::Limit(Limit::Memory) };
        if let View::Compound("error", [formal, _]) = ball.view()
            && let View::Compound("resource_error", [resource]) = formal.view()
            && let View::Atom("stack" | "memory" | "table_space") = resource.view()
        {
            return Error::Limit(Limit::Memory);
        }
        let mut query = self.open("$exception_text", &[cell]);
        self.engine.supervise(Budget { time: self.budget.time, ..WORDING });
        let answer = self.engine.next_answer(&mut query);
        let words = self.last_argument(&query).and_then(|text| text.to_value());
        self.engine.close_query(query);
        match (answer, words) {
            (Answer::Stopped(ponens_engine::Stop::Interrupt), _) => Error::Interrupted,
            (_, Ok((message, location))) => Error::Exception { ball, message, location },
            (_, Err(_)) => Error::throw(ball),
        }
    }
}
