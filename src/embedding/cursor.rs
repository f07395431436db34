//! Queries that stay open without borrowing their machine.

use super::query::Running;
use super::{Answer, Error, Machine};
use crate::Result;
use ponens_engine::CurrentStreams;
use std::sync::{Arc, Weak};

/// An open query from [`Query::into_cursor`](crate::Query::into_cursor). Its machine can do anything else meanwhile.
///
/// Cursors nest, as loops do: any use of one closes those that were opened after it. One that is dropped is closed when
/// its machine is next used, once no newer one is open.
#[derive(Debug)]
pub struct Cursor {
    /// The number of cursors that were open before it.
    depth: usize,
    /// Tells the machine that the query is still wanted. It is absent after the last answer.
    token: Option<Arc<()>>,
}

pub(super) struct Parked {
    token: Weak<()>,
    running: Running,
    /// As they were at its latest answer.
    streams: CurrentStreams,
}

impl Machine {
    pub(super) fn park(&mut self, running: Running) -> Cursor {
        let token = Arc::new(());
        self.parked.push(Parked { token: Arc::downgrade(&token), running, streams: self.engine.current_streams() });
        Cursor { depth: self.parked.len() - 1, token: Some(token) }
    }

    pub(super) fn has_dropped_cursor(&self) -> bool {
        self.parked.last().is_some_and(|parked| parked.token.strong_count() == 0)
    }

    pub(super) fn close_dropped_cursors(&mut self) -> Result<()> {
        let wanted = self.parked.iter().rposition(|parked| parked.token.strong_count() > 0);
        self.close_cursors_from(wanted.map_or(0, |depth| depth + 1))
    }

    /// All are closed, whatever their cleanup handlers throw. The first error comes back.
    fn close_cursors_from(&mut self, depth: usize) -> Result<()> {
        let mut outcome = Ok(());
        while self.parked.len() > depth
            && let Some(parked) = self.parked.pop()
        {
            outcome = outcome.and(parked.running.close(self));
        }
        outcome
    }

    /// A newer query that has failed must not take an older one's `tell/1` back.
    pub(super) fn restore_streams_of_cursor(&mut self) {
        if let Some(parked) = self.parked.last() {
            self.engine.restore_streams(parked.streams);
        }
    }
}

impl Cursor {
    /// Whether it has come to its end. One that an older cursor has closed has not.
    pub fn has_ended(&self) -> bool {
        self.token.is_none()
    }

    fn is_open_in(&self, machine: &Machine) -> bool {
        let parked = machine.parked.get(self.depth).zip(self.token.as_ref());
        parked.is_some_and(|(parked, token)| parked.token.as_ptr() == Arc::as_ptr(token))
    }

    /// Closes the newer queries, and takes this one out of the machine.
    fn take_up(&self, machine: &mut Machine) -> Result<Parked> {
        if !self.is_open_in(machine) {
            return Err(Error::Usage(
                "the query was closed when an earlier one went on: open queries must nest".into(),
            ));
        }
        machine.close_cursors_from(self.depth + 1)?;
        Ok(machine.parked.pop().expect("it is open"))
    }

    /// The next answer, if there is one. There is none after an error of its goal.
    pub fn next(&mut self, machine: &mut Machine) -> Result<Option<Answer>> {
        if self.has_ended() {
            return Ok(None);
        }
        let mut parked = self.take_up(machine)?;
        let outcome = parked.running.next(machine);
        if matches!(outcome, Ok(Some(_))) {
            parked.streams = machine.engine.current_streams();
            machine.parked.push(parked);
        } else {
            self.token = None;
            _ = parked.running.close(machine);
        }
        outcome
    }

    /// Like [`Query::answer_text`](crate::Query::answer_text).
    pub fn answer_text(&self, machine: &mut Machine) -> Result<String> {
        if self.has_ended() {
            return Err(super::query::not_at_an_answer());
        }
        let parked = self.take_up(machine)?;
        let text = parked.running.answer_text(machine);
        machine.parked.push(parked);
        text
    }

    /// Cuts the other answers away. The error is that of a cleanup handler.
    pub fn close(self, machine: &mut Machine) -> Result<()> {
        if self.is_open_in(machine) { machine.close_cursors_from(self.depth) } else { Ok(()) }
    }
}
