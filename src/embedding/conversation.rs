//! Driving a channel program, message by message.

use super::{Error, Machine};
use crate::term::transfer::Variables;
use crate::{Result, Term, View};
use ponens_engine::Cell;
use std::sync::Arc;
use std::time::Duration;

/// A channel program that is under way, from [`Query::converse`](crate::Query::converse). The host is its peer.
///
/// Its state is in the machine that started it, which can run queries and other conversations meanwhile.
#[derive(Debug)]
pub struct Conversation {
    number: usize,
    /// Tells the machine that its number is in use.
    token: Arc<()>,
    /// An option of the search.
    limit: Term,
}

/// What the program does next.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Turn {
    /// It has sent this message.
    Sends(Term),
    /// It waits for [`Conversation::receive`].
    Waits,
    /// It has ended.
    Ends(Outcome),
    /// A chance event has been drawn, with this value.
    Chance(Term),
    /// It has ended with this number as its outcome.
    Scores(Term),
}

/// How a conversation counts for the program.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "snake_case")]
#[allow(missing_docs)]
pub enum Outcome {
    Win,
    Draw,
    Loss,
}

impl Conversation {
    pub(super) fn start(machine: &mut Machine, channel: Cell, goal: Cell) -> Result<Conversation> {
        let (token, places) = (Arc::new(()), &mut machine.conversations);
        let number = places.iter().position(|place| place.strong_count() == 0).unwrap_or(places.len());
        places.resize(places.len().max(number + 1), Default::default());
        places[number] = Arc::downgrade(&token);
        machine.ask("$host_converse", &[Cell::count(number), channel, goal])?;
        let seconds = machine.budget.time.map_or(1.0, |limit| (limit.as_secs_f64() / 2.0).min(1.0));
        Ok(Conversation { number, token, limit: Term::compound("time", [seconds]) })
    }

    /// Lets the program think so long about each message. By default it has a second, or half of a shorter time limit.
    #[must_use]
    pub fn thinking_for(self, time: Duration) -> Conversation {
        Conversation { limit: Term::compound("time", [time.as_secs_f64()]), ..self }
    }

    /// Lets the program look so many messages ahead, however long that takes.
    #[must_use]
    pub fn looking_ahead(self, messages: u32) -> Conversation {
        Conversation { limit: Term::compound("depth", [messages]), ..self }
    }

    fn ask(&self, machine: &mut Machine, request: Term) -> Result<Option<Term>> {
        if machine.conversations.get(self.number).is_none_or(|place| place.as_ptr() != Arc::as_ptr(&self.token)) {
            return Err(Error::Usage("the conversation belongs to another machine".into()));
        }
        let request = Variables::default().build(&mut machine.engine, &request);
        machine.ask("$host_conversation", &[request, Cell::count(self.number)])
    }

    /// Lets the program send its best message, if it has one to send, or draws the chance event that is due.
    pub fn turn(&mut self, machine: &mut Machine) -> Result<Turn> {
        let turn = self.ask(machine, Term::compound("turn", [[&self.limit]]))?;
        Ok(match turn.as_ref().map(Term::view) {
            Some(View::Compound("send", [message])) => Turn::Sends(message.clone()),
            Some(View::Compound("chance", [value])) => Turn::Chance(value.clone()),
            Some(View::Compound("scores", [score])) => Turn::Scores(score.clone()),
            Some(View::Compound("ends", [outcome])) => Turn::Ends(outcome.to_value()?),
            _ => Turn::Waits,
        })
    }

    /// Hands the program a message. If its rules do not allow that, the result is `false` and nothing has changed.
    pub fn receive(&mut self, machine: &mut Machine, message: impl Into<Term>) -> Result<bool> {
        Ok(self.ask(machine, Term::compound("receive", [message]))?.is_some())
    }

    /// The messages that the program could receive now, as far as its rules generate them; at most 10,000.
    pub fn allowed(&self, machine: &mut Machine) -> Result<Vec<Term>> {
        let messages = self.ask(machine, Term::atom("allowed"))?;
        Ok(if let Some(View::List(all)) = messages.as_ref().map(Term::view) { all.to_vec() } else { Vec::new() })
    }
}
