//! Goals with their inputs, and the iterator over their answers.

use crate::errors::usage_error;
use crate::machine::Core;
use crate::{to_prolog, to_python};
use ponens::{Cursor, Machine, Term};
use pyo3::exceptions::{PyRuntimeError, PyStopIteration, PyTypeError};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedStr;
use pyo3::types::{PyDict, PyMapping, PyString, PyTuple};
use pyo3::{PyTraverseError, PyVisit};
use smallvec::SmallVec;

/// So many take no allocation.
const FEW_INPUTS: usize = 2;

pub struct Goal {
    written: Written,
    inputs: SmallVec<[(PyBackedStr, Term); FEW_INPUTS]>,
}

enum Written {
    Text(PyBackedStr),
    Term(Term),
}

impl Goal {
    pub fn new(
        goal: &Bound<PyAny>,
        mapping: Option<&Bound<PyAny>>,
        keywords: Option<&Bound<PyDict>>,
    ) -> PyResult<Goal> {
        let written = match goal.cast::<PyString>() {
            Ok(text) => Written::Text(text.clone().try_into()?),
            Err(_) if crate::classes::COMPOUND.is_class_of(goal)? => Written::Term(to_prolog::term(goal)?),
            Err(_) => Err(PyTypeError::new_err(format!("a goal is a str or a Compound, not {}", goal.repr()?)))?,
        };
        let mut inputs = SmallVec::new();
        let mut add = |(name, value): (Bound<PyAny>, Bound<PyAny>)| {
            inputs.push((name.extract()?, to_prolog::term(&value)?));
            PyResult::Ok(())
        };
        match mapping {
            Some(dict) if let Ok(dict) = dict.cast::<PyDict>() => {
                dict.iter().collect::<SmallVec<[_; FEW_INPUTS]>>().into_iter().try_for_each(&mut add)?
            }
            Some(other) => other.cast::<PyMapping>()?.items()?.iter().try_for_each(|item| add(item.extract()?))?,
            None => {}
        }
        keywords.into_iter().flatten().try_for_each(add)?;
        Ok(Goal { written, inputs })
    }

    pub fn on<'a>(&self, machine: &'a mut Machine) -> ponens::Query<'a> {
        let query = match &self.written {
            Written::Text(text) => machine.query(text),
            Written::Term(term) => machine.call(term),
        };
        self.inputs.iter().fold(query, |query, (name, value)| query.with(name, value))
    }
}

/// A function's `StopIteration` would pass for the end of the answers.
fn not_an_end(py: Python, exception: PyErr) -> PyErr {
    if !exception.is_instance_of::<PyStopIteration>(py) {
        return exception;
    }
    let error = PyRuntimeError::new_err("a predicate in Python has raised StopIteration");
    error.set_cause(py, Some(exception));
    error
}

enum State {
    /// It opens only at its first answer, so queries may be made in any order.
    Waiting(Goal),
    Open(Cursor),
    Closed,
}

/// The answers of a goal. Leaving its `with` block cuts the other answers away.
#[pyclass(module = "ponens._native")]
pub struct Query {
    core: Py<Core>,
    state: State,
    names: Vec<Py<PyString>>,
    is_at_last_answer: bool,
}

impl Query {
    pub fn new(core: Py<Core>, goal: Goal) -> Query {
        Query { core, state: State::Waiting(goal), names: Vec::new(), is_at_last_answer: false }
    }
}

#[pymethods]
impl Query {
    fn __iter__(this: Py<Query>) -> Py<Query> {
        this
    }

    fn __next__<'py>(&mut self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyDict>>> {
        // A caller such as `list` runs no Python between the answers.
        py.check_signals()?;
        let core = self.core.get();
        if matches!(self.state, State::Closed) {
            return Ok(None);
        }
        core.must_be_idle_here(py)?;
        let (state, mut is_refused) = (&mut self.state, false);
        let outcome = core.run(py, |machine| {
            if let State::Waiting(goal) = state {
                *state = State::Open(goal.on(machine).into_cursor()?);
            }
            let State::Open(cursor) = state else { return Ok(None) };
            cursor.next(machine).inspect_err(|_| is_refused = !cursor.has_ended())
        });
        if !is_refused && !matches!(outcome, Ok(Some(_))) {
            self.state = State::Closed;
        }
        let Some(answer) = outcome.map_err(|exception| not_an_end(py, exception))? else { return Ok(None) };
        self.is_at_last_answer = answer.is_last();
        to_python::answer(py, &answer, &mut self.names).map(Some)
    }

    /// Whether it is known that no answer follows.
    #[getter]
    fn is_done(&self) -> bool {
        self.is_at_last_answer || matches!(self.state, State::Closed)
    }

    /// The latest answer as the toplevel shows it.
    fn answer_text(&self, py: Python) -> PyResult<String> {
        let State::Open(cursor) = &self.state else { return Err(usage_error(py, "the query is not at an answer")) };
        self.core.get().run(py, |machine| cursor.answer_text(machine))
    }

    /// Cuts the other answers away, and runs the cleanup handlers.
    fn close(&mut self, py: Python) -> PyResult<()> {
        match std::mem::replace(&mut self.state, State::Closed) {
            State::Open(cursor) if !self.core.get().is_running_here() => {
                self.core.get().run(py, |machine| cursor.close(machine))
            }
            _ => Ok(()),
        }
    }

    fn __enter__(this: Py<Query>) -> Py<Query> {
        this
    }

    #[pyo3(signature = (*_details))]
    fn __exit__(&mut self, py: Python, _details: &Bound<PyTuple>) -> PyResult<()> {
        self.close(py)
    }

    fn __traverse__(&self, visit: PyVisit) -> Result<(), PyTraverseError> {
        visit.call(&self.core)
    }
}
