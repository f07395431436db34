//! Python as the peer of a channel program.

use crate::classes::TURN;
use crate::machine::Core;
use crate::{to_prolog, to_python};
use ponens::{Term, Turn};
use pyo3::prelude::*;
use pyo3::{PyTraverseError, PyVisit};

/// A channel program that is under way.
#[pyclass(module = "ponens._native")]
pub struct Conversation {
    core: Py<Core>,
    inner: ponens::Conversation,
}

impl Conversation {
    pub fn new(core: Py<Core>, inner: ponens::Conversation) -> Conversation {
        Conversation { core, inner }
    }
}

#[pymethods]
impl Conversation {
    /// Lets the program send its best message, if it has one to send, or draws the chance event that is due.
    fn turn<'py>(&mut self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        let (kind, value) = match self.core.get().run(py, |machine| self.inner.turn(machine))? {
            Turn::Sends(message) => ("sends", Some(message)),
            Turn::Chance(value) => ("chance", Some(value)),
            Turn::Scores(score) => ("scores", Some(score)),
            Turn::Ends(outcome) => ("ends", Term::from_value(&outcome).ok()),
            _ => ("waits", None),
        };
        TURN.get(py)?.call1((kind, value.map(|term| to_python::value(py, &term)).transpose()?))
    }

    /// Hands the program a message. If its rules do not allow that, the result is False and nothing has changed.
    fn receive(&mut self, message: &Bound<PyAny>) -> PyResult<bool> {
        let term = to_prolog::term(message)?;
        self.core.get().run(message.py(), |machine| self.inner.receive(machine, term))
    }

    /// The messages that the program could receive now.
    fn allowed<'py>(&self, py: Python<'py>) -> PyResult<Vec<Bound<'py, PyAny>>> {
        to_python::values(py, &self.core.get().run(py, |machine| self.inner.allowed(machine))?)
    }

    fn __traverse__(&self, visit: PyVisit) -> Result<(), PyTraverseError> {
        visit.call(&self.core)
    }
}
