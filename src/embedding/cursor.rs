//! Queries that stay open without borrowing their machine.

use super::query::Running;
use super::{Answer, Error, Machine};
use crate::Result;
use std::sync::{Arc, Weak};

/// An open query from [`Query::into_cursor`](crate::Query::into_cursor). Its machine can do anything else meanwhile.
///
/// Cursors nest, as loops do: when one goes on, those that were opened after it are closed. One that is dropped is
/// closed when its machine is next used.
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
}

impl Machine {
    pub(super) fn park(&mut self, running: Running) -> Cursor {
        let token = Arc::new(());
        self.parked.push(Parked { token: Arc::downgrade(&token), running });
        Cursor { depth: self.parked.len() - 1, token: Some(token) }
    }

    pub(super) fn close_dropped_cursors(&mut self) {
        while let Some(parked) = self.parked.pop_if(|parked| parked.token.strong_count() == 0) {
            parked.running.close(self);
        }
    }
}

impl Cursor {
    /// Closes the newer queries, and takes this one out of the machine.
    fn take_up(&self, machine: &mut Machine, token: &Arc<()>) -> Result<Parked> {
        if machine.parked.get(self.depth).is_none_or(|parked| parked.token.as_ptr() != Arc::as_ptr(token)) {
            return Err(Error::Usage(
                "the query was closed when an earlier one went on: open queries must nest".into(),
            ));
        }
        loop {
            let parked = machine.parked.pop().expect("this one is there");
            if machine.parked.len() == self.depth {
                return Ok(parked);
            }
            parked.running.close(machine);
        }
    }

    /// The next answer, if there is one. There is none after an error.
    pub fn next(&mut self, machine: &mut Machine) -> Result<Option<Answer>> {
        let Some(token) = self.token.take() else { return Ok(None) };
        let mut parked = self.take_up(machine, &token)?;
        let outcome = parked.running.next(machine);
        if matches!(outcome, Ok(Some(_))) {
            machine.parked.push(parked);
            self.token = Some(token);
        } else {
            parked.running.close(machine);
        }
        outcome
    }

    /// Like [`Query::answer_text`](crate::Query::answer_text).
    pub fn answer_text(&self, machine: &mut Machine) -> Result<String> {
        let parked = self.take_up(machine, self.token.as_ref().ok_or_else(super::query::not_at_an_answer)?)?;
        let text = parked.running.answer_text(machine);
        machine.parked.push(parked);
        text
    }

    /// Cuts the other answers away: at once, or else when the newer cursors are done.
    pub fn close(self, machine: &mut Machine) {
        drop(self);
        machine.close_dropped_cursors();
    }
}
