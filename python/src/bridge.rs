//! How a running machine reaches Python, and how Python's exceptions get through Prolog to the caller.

use crate::classes::PROLOG_ERROR;
use crate::{errors, to_prolog};
use parking_lot::Mutex;
use ponens::{Error, Term, View};
use pyo3::exceptions::PyException;
use pyo3::prelude::*;
use pyo3::{PyTraverseError, PyVisit};
use slab::Slab;
use std::collections::VecDeque;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};

/// Looking for a signal takes the lock of the interpreter, so it is done only this often.
pub const SIGNAL_INTERVAL: Duration = Duration::from_millis(100);
/// Prolog may catch any number of exceptions, so only the latest are kept.
const KEPT_EXCEPTIONS: usize = 64;

#[derive(Default)]
pub struct Bridge {
    /// All that the machine calls. It is in one place, so that Python's collector can see it.
    objects: Mutex<Slab<Py<PyAny>>>,
    raised: Mutex<Raised>,
    /// Spares a look at `raised`.
    has_raised: AtomicBool,
    must_stop: AtomicBool,
}

/// What Python has raised during the present call of the machine.
#[derive(Default)]
pub struct Raised {
    /// It ends the call, whatever Prolog catches.
    fatal: Option<PyErr>,
    /// Each with the formal part of its ball.
    thrown: VecDeque<(Term, PyErr)>,
}

impl Raised {
    pub fn is_fatal(&self) -> bool {
        self.fatal.is_some()
    }

    /// The outcome of a call for Python. An exception from Python comes back as itself.
    pub fn conclude<T>(self, py: Python, outcome: ponens::Result<T>) -> PyResult<T> {
        match (self.fatal, outcome) {
            (Some(fatal), _) => Err(fatal),
            (None, Ok(result)) => Ok(result),
            (None, Err(error)) => {
                let mut thrown = self.thrown.into_iter();
                let (own, cause) = match &error {
                    Error::Exception { ball, .. } => (thrown.rfind(|(it, _)| it == formal(ball)), None),
                    Error::Load { .. } => (None, thrown.next_back()),
                    _ => (None, None),
                };
                Err(own.map_or_else(|| errors::caused(py, error, cause.map(|(_, it)| it)), |(_, exception)| exception))
            }
        }
    }
}

/// The part of a ball that Prolog leaves as it is.
fn formal(ball: &Term) -> &Term {
    if let View::Compound("error", [formal, _]) = ball.view() { formal } else { ball }
}

fn ball_of(py: Python, exception: &PyErr) -> PyResult<Term> {
    let value = exception.value(py);
    if PROLOG_ERROR.is_class_of(value)? {
        return to_prolog::term(&value.getattr("term")?);
    }
    let (class, message) = (exception.get_type(py).name()?, value.str()?);
    let formal =
        Term::compound("python_error", [Term::atom(class.to_str()?), Term::string(&message.to_string_lossy())]);
    Ok(Term::compound("error", [formal, Term::variable("_")]))
}

impl Bridge {
    /// Gives the number under which the object is kept.
    pub fn keep(&self, object: Py<PyAny>) -> usize {
        self.objects.lock().insert(object)
    }

    pub fn release(&self, number: usize) -> Option<Py<PyAny>> {
        self.objects.lock().try_remove(number)
    }

    pub fn object<'py>(&self, py: Python<'py>, number: usize) -> Bound<'py, PyAny> {
        self.objects.lock().get(number).map_or_else(|| py.None().into_bound(py), |object| object.bind(py).clone())
    }

    pub fn traverse(&self, visit: &PyVisit) -> Result<(), PyTraverseError> {
        self.objects.lock().iter().try_for_each(|(_, object)| visit.call(object))
    }

    pub fn clear(&self) {
        // Dropping them may run any code, so the lock is released first.
        let objects = std::mem::take(&mut *self.objects.lock());
        drop(objects);
    }

    /// Ends the running goal, whose caller gets this exception.
    pub fn stop_with(&self, exception: PyErr) {
        self.raised.lock().fatal.get_or_insert(exception);
        self.has_raised.store(true, Relaxed);
        self.must_stop.store(true, Relaxed);
    }

    /// For Prolog to throw. What is no `Exception`, such as `KeyboardInterrupt`, also ends the goal.
    pub fn throw(&self, py: Python, exception: PyErr) -> Error {
        if !exception.is_instance_of::<PyException>(py) {
            self.stop_with(exception);
            return Error::Interrupted;
        }
        let ball = match ball_of(py, &exception) {
            Ok(ball) => ball,
            Err(failure) => {
                self.stop_with(failure);
                return Error::Interrupted;
            }
        };
        let mut raised = self.raised.lock();
        raised.thrown.push_back((formal(&ball).clone(), exception));
        let oldest = (raised.thrown.len() > KEPT_EXCEPTIONS).then(|| raised.thrown.pop_front());
        drop(raised);
        drop(oldest);
        self.has_raised.store(true, Relaxed);
        Error::throw(ball)
    }

    /// At the end of a call of the machine.
    pub fn take_raised(&self) -> Raised {
        if !self.has_raised.load(Relaxed) {
            return Raised::default();
        }
        self.has_raised.store(false, Relaxed);
        self.must_stop.store(false, Relaxed);
        std::mem::take(&mut self.raised.lock())
    }

    /// Runs Python code whose exception ends the goal.
    pub fn notify(&self, work: impl FnOnce(Python) -> PyResult<()>) {
        Python::try_attach(|py| work(py).unwrap_or_else(|exception| self.stop_with(exception)));
    }

    /// For `Builder::interrupt_when`. It runs the handlers of signals, such as that of Ctrl-C.
    pub fn watcher(self: Arc<Bridge>) -> impl FnMut() -> bool {
        let mut due = Instant::now();
        move || {
            let now = Instant::now();
            if now >= due {
                due = now + SIGNAL_INTERVAL;
                self.notify(|py| py.check_signals());
            }
            self.must_stop.load(Relaxed) && self.must_stop.swap(false, Relaxed)
        }
    }
}

/// Writes to a text file of Python's.
pub struct Output {
    pub bridge: Arc<Bridge>,
    pub file: Option<usize>,
    /// Without a file, it is what `sys` has under this name at the time.
    pub standard: &'static str,
}

impl std::io::Write for Output {
    fn write(&mut self, bytes: &[u8]) -> std::io::Result<usize> {
        self.bridge.notify(|py| {
            let file = match self.file {
                Some(number) => self.bridge.object(py, number),
                None => py.import("sys")?.getattr(self.standard)?,
            };
            if !file.is_none() && !bytes.is_empty() {
                file.call_method1("write", (String::from_utf8_lossy(bytes),))?;
            }
            Ok(())
        });
        Ok(bytes.len())
    }

    fn flush(&mut self) -> std::io::Result<()> {
        Ok(())
    }
}
