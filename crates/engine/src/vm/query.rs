//! Queries: running a goal from Rust, one answer at a time.

use super::Pc;
use crate::Machine;
use crate::Stacks;
use crate::memory::ChoiceKind;
use crate::term::{Atom, Attributes, Cell, atoms};

/// An open query. Queries nest: the newest must be closed before an older one goes on.
#[must_use]
pub struct Query {
    /// The level of its barrier.
    level: usize,
    /// The environment that keeps its goal.
    frame: usize,
    module: Atom,
    started: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Answer {
    /// `last` tells that no choice point is left.
    Yes {
        last: bool,
    },
    No,
    /// The ball, which is valid until the machine next runs.
    Exception(Cell),
    Stopped(crate::Stop),
}

impl Machine {
    /// Opens a query, while the machine is idle or from a built-in with [`Effect::Control`](crate::Effect::Control).
    /// Running it may collect, which invalidates every cell that the caller holds; [`Machine::query_goal`] gives the
    /// goal again.
    pub fn open_query(&mut self, goal: Cell, module: Atom) -> Query {
        self.program.module(module);
        self.stacks.push_frame(&[goal]);
        self.stacks.continuation = Pc::query_succeeded();
        self.stacks.push_choice(ChoiceKind::Barrier, &[]);
        Query { level: self.stacks.choices.len() - 1, frame: self.stacks.frame, module, started: false }
    }

    /// The goal, as far as the latest answer has bound it.
    pub fn query_goal(&self, query: &Query) -> Cell {
        self.stacks.heap.deref(self.stacks.stack[Stacks::slot_address(query.frame, 0)])
    }

    pub fn next_answer(&mut self, query: &mut Query) -> Answer {
        let start = if std::mem::replace(&mut query.started, true) {
            Pc::fail()
        } else {
            (self.registers[0], self.context) = (self.query_goal(query), query.module);
            Pc::call_goal()
        };
        let succeeded = self.run(start);
        while !self.turns.is_empty() {
            self.end_engine();
        }
        self.stacks.continuation = Pc::query_succeeded();
        if let Some(reason) = self.stopped() {
            (self.abandoned, self.uncaught) = (None, None);
            self.stacks.cleanups.retain(|&level| level <= query.level);
            self.stacks.cleanup_level = self.stacks.cleanups.last().copied().unwrap_or(0);
            self.stacks.drop_choices(query.level + 1);
            self.stacks.restore();
            return Answer::Stopped(reason);
        }
        match self.uncaught.take() {
            Some(ball) => Answer::Exception(self.recall(&ball)),
            None if succeeded => Answer::Yes { last: self.stacks.choices.len() == query.level + 1 },
            None => Answer::No,
        }
    }

    /// Drops the query's other answers, runs its cleanup handlers, and undoes its bindings. Tells how the handlers
    /// have ended.
    pub fn close_query(&mut self, query: Query) -> Answer {
        self.stacks.woken.clear();
        self.cut_to(query.level + 1);
        let mut outcome = Answer::Yes { last: true };
        if !self.stacks.woken.is_empty() {
            let goals = self.stacks.heap.list(self.stacks.woken.drain(..));
            let goal = self.stacks.heap.compound(atoms::WAKE_ONCE, &[goals]);
            outcome = self.run_once(goal, atoms::SYSTEM);
        }
        self.keeping_ball(outcome, |m| m.drop_query(query))
    }

    /// Does work that drops a part of the heap, and keeps the ball of an answer through it.
    fn keeping_ball(&mut self, answer: Answer, work: impl FnOnce(&mut Machine)) -> Answer {
        let ball = if let Answer::Exception(ball) = answer { self.record(ball, Attributes::Drop).ok() } else { None };
        work(self);
        ball.map_or(answer, |ball| Answer::Exception(self.recall(&ball)))
    }

    fn drop_query(&mut self, query: Query) {
        self.stacks.restore();
        self.stacks.bags.drop_above(query.level);
        self.tables.abandon_above(query.level);
        self.stacks.drop_choices(query.level);
        (self.stacks.frame, self.stacks.continuation) = self.stacks.caller_of(query.frame);
    }

    /// Runs a goal for its effects. Its bindings are undone.
    pub fn run_once(&mut self, goal: Cell, module: Atom) -> Answer {
        let mut query = self.open_query(goal, module);
        let answer = self.next_answer(&mut query);
        self.keeping_ball(answer, |m| _ = m.close_query(query))
    }
}
