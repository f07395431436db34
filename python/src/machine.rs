//! The machine, as the base class of `ponens.Machine`.

use crate::bridge::{Bridge, Output, SIGNAL_INTERVAL};
use crate::conversation::Conversation;
use crate::errors::{diagnostics, usage_error};
use crate::predicates::Function;
use crate::query::{Goal, Query};
use crate::to_python;
use parking_lot::{Mutex, MutexGuard};
use ponens::{Access, Builder, Interrupter, Machine};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString};
use pyo3::{PyTraverseError, PyVisit};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

const NO_THREAD: usize = 0;

#[pyclass(frozen, subclass, module = "ponens._native")]
pub struct Core {
    machine: Mutex<Machine>,
    /// The thread that has the lock.
    user: AtomicUsize,
    bridge: Arc<Bridge>,
    interrupter: Interrupter,
}

fn this_thread() -> usize {
    thread_local!(static MARK: u8 = const { 0 });
    MARK.with(|mark| std::ptr::from_ref(mark).addr())
}

pub fn duration(name: &str, seconds: f64) -> PyResult<Duration> {
    Duration::try_from_secs_f64(seconds)
        .map_err(|_| PyValueError::new_err(format!("{name} must be a number of seconds, not {seconds}")))
}

fn granting(builder: Builder, name: &Bound<PyAny>) -> PyResult<Builder> {
    Ok(builder.grant(match name.cast::<PyString>()?.to_str()? {
        "files" => Access::Files,
        "environment" => Access::Environment,
        "processes" => Access::Processes,
        other => {
            Err(PyValueError::new_err(format!("grant takes 'files', 'environment' and 'processes', not '{other}'")))?
        }
    }))
}

impl Core {
    /// Ctrl-C reaches the wait for another thread.
    fn lock(&self) -> PyResult<MutexGuard<'_, Machine>> {
        loop {
            if let Some(machine) = self.machine.try_lock_for(SIGNAL_INTERVAL) {
                return Ok(machine);
            }
            Python::attach(|py| py.check_signals())?;
        }
    }

    pub fn is_running_here(&self) -> bool {
        self.user.load(Relaxed) == this_thread()
    }

    pub fn must_be_idle_here(&self, py: Python) -> PyResult<()> {
        if self.is_running_here() {
            return Err(usage_error(py, "a machine cannot be used by a function that it has called; use another one"));
        }
        Ok(())
    }

    /// Works on the machine, without the lock of the interpreter.
    pub fn run<T: Send>(&self, py: Python, work: impl FnOnce(&mut Machine) -> ponens::Result<T> + Send) -> PyResult<T> {
        self.must_be_idle_here(py)?;
        let (raised, outcome) = py.detach(|| {
            let mut machine = self.lock()?;
            self.user.store(this_thread(), Relaxed);
            let outcome = work(&mut machine);
            self.user.store(NO_THREAD, Relaxed);
            let raised = self.bridge.take_raised();
            if raised.is_fatal() {
                self.interrupter.withdraw();
            }
            PyResult::Ok((raised, outcome))
        })?;
        raised.conclude(py, outcome)
    }
}

#[pymethods]
impl Core {
    #[new]
    #[pyo3(signature = (*, time_limit=None, inference_limit=None, memory_limit=None, grant=None, output=None,
                        error_output=None, on_explanation=None, on_progress=None))]
    #[expect(clippy::too_many_arguments, reason = "they are Python's keywords")]
    fn new(
        py: Python,
        time_limit: Option<f64>,
        inference_limit: Option<u64>,
        memory_limit: Option<usize>,
        grant: Option<&Bound<PyAny>>,
        output: Option<Py<PyAny>>,
        error_output: Option<Py<PyAny>>,
        on_explanation: Option<Py<PyAny>>,
        on_progress: Option<Py<PyAny>>,
    ) -> PyResult<Core> {
        for file in output.iter().chain(&error_output) {
            file.getattr(py, "write")?;
        }
        let bridge = Arc::<Bridge>::default();
        let writer = |file: Option<Py<PyAny>>, standard| Output {
            bridge: bridge.clone(),
            file: file.map(|file| bridge.keep(file)),
            standard,
        };
        let mut builder = Machine::builder()
            .interrupt_when(bridge.clone().watcher())
            .output(writer(output, "stdout"))
            .error_output(writer(error_output, "stderr"));
        if let Some(seconds) = time_limit {
            builder = builder.time_limit(duration("time_limit", seconds)?);
        }
        if let Some(calls) = inference_limit {
            builder = builder.inference_limit(calls);
        }
        if let Some(bytes) = memory_limit {
            builder = builder.memory_limit(bytes);
        }
        builder = match grant {
            Some(name) if name.is_instance_of::<PyString>() => granting(builder, name)?,
            Some(names) => names.try_iter()?.try_fold(builder, |builder, name| granting(builder, &name?))?,
            None => builder,
        };
        if let Some(listener) = on_explanation {
            let (bridge, number) = (bridge.clone(), bridge.keep(listener));
            builder = builder.on_explanation(move |it| {
                bridge.notify(|py| bridge.object(py, number).call1((to_python::explanation(py, &it)?,)).map(drop));
            });
        }
        if let Some(listener) = on_progress {
            let (bridge, number) = (bridge.clone(), bridge.keep(listener));
            builder = builder.on_progress(move |line| {
                bridge.notify(|py| bridge.object(py, number).call1((line,)).map(drop));
            });
        }
        let machine = builder.build();
        Ok(Core { interrupter: machine.interrupter(), machine: machine.into(), user: NO_THREAD.into(), bridge })
    }

    /// Loads a program, and returns its warnings.
    ///
    /// Without a name, the text adds to the earlier ones. With one, it replaces what was loaded under that name.
    #[pyo3(signature = (text, /, *, name=None))]
    fn consult<'py>(&self, py: Python<'py>, text: &str, name: Option<&str>) -> PyResult<Vec<Bound<'py, PyAny>>> {
        let load = |machine: &mut Machine| match name {
            Some(name) => machine.consult_as(name, text),
            None => machine.consult(text),
        };
        diagnostics(py, &self.run(py, load)?)
    }

    fn _consult_bytes<'py>(&self, py: Python<'py>, name: &str, bytes: &[u8]) -> PyResult<Vec<Bound<'py, PyAny>>> {
        diagnostics(py, &self.run(py, |machine| machine.consult_bytes(name, bytes.into()))?)
    }

    /// The answers of a goal, each found when it is asked for. The inputs give its variables their values.
    #[pyo3(signature = (goal, inputs=None, /, **more))]
    fn query(
        this: &Bound<Core>,
        goal: &Bound<PyAny>,
        inputs: Option<&Bound<PyAny>>,
        more: Option<&Bound<PyDict>>,
    ) -> PyResult<Query> {
        Ok(Query::new(this.clone().unbind(), Goal::new(goal, inputs, more)?))
    }

    /// The first answer of a goal, or None.
    #[pyo3(signature = (goal, inputs=None, /, **more))]
    fn first<'py>(
        &self,
        goal: &Bound<'py, PyAny>,
        inputs: Option<&Bound<PyAny>>,
        more: Option<&Bound<PyDict>>,
    ) -> PyResult<Option<Bound<'py, PyDict>>> {
        let (py, goal) = (goal.py(), Goal::new(goal, inputs, more)?);
        let answer = self.run(py, |machine| goal.on(machine).first())?;
        answer.map(|answer| to_python::answer(py, &answer, &mut Vec::new())).transpose()
    }

    /// Runs a goal to its first answer, and returns what explain/1, why/1 and their like have said on the way.
    #[pyo3(signature = (goal, inputs=None, /, **more))]
    fn explanations<'py>(
        &self,
        goal: &Bound<'py, PyAny>,
        inputs: Option<&Bound<PyAny>>,
        more: Option<&Bound<PyDict>>,
    ) -> PyResult<Vec<Bound<'py, PyAny>>> {
        let (py, goal) = (goal.py(), Goal::new(goal, inputs, more)?);
        let found = self.run(py, |machine| goal.on(machine).explanations())?;
        found.iter().map(|it| to_python::explanation(py, it)).collect()
    }

    /// Starts a channel program, whose channel is the variable of this name.
    ///
    /// It thinks for so many seconds about each message, or looks so many messages ahead.
    #[pyo3(signature = (goal, channel, inputs=None, /, *, seconds=None, depth=None, **more))]
    fn converse(
        this: &Bound<Core>,
        goal: &Bound<PyAny>,
        channel: &str,
        inputs: Option<&Bound<PyAny>>,
        seconds: Option<f64>,
        depth: Option<u32>,
        more: Option<&Bound<PyDict>>,
    ) -> PyResult<Conversation> {
        let goal = Goal::new(goal, inputs, more)?;
        let started = this.get().run(this.py(), |machine| goal.on(machine).converse(channel))?;
        let limited = match (seconds, depth) {
            (Some(_), Some(_)) => Err(PyValueError::new_err("give seconds or depth, not both"))?,
            (Some(seconds), None) => started.thinking_for(duration("seconds", seconds)?),
            (None, Some(depth)) => started.looking_ahead(depth),
            (None, None) => started,
        };
        Ok(Conversation::new(this.clone().unbind(), limited))
    }

    /// Reads a term, with the program's operators.
    fn parse<'py>(&self, py: Python<'py>, text: &str) -> PyResult<Bound<'py, PyAny>> {
        to_python::value(py, &self.run(py, |machine| machine.parse(text))?)
    }

    /// From another thread: ends the running goal, or else the next one, with Interrupted.
    fn interrupt(&self) {
        self.interrupter.interrupt();
    }

    fn _define(&self, py: Python, name: &str, inputs: usize, outputs: usize, function: Py<PyAny>) -> PyResult<()> {
        let function = Function { bridge: self.bridge.clone(), number: self.bridge.keep(function), outputs };
        self.run(py, |machine| machine.define_function(name, inputs, outputs, move |inputs| function.call(inputs)))
    }

    fn __traverse__(&self, visit: PyVisit) -> Result<(), PyTraverseError> {
        self.bridge.traverse(&visit)
    }

    fn __clear__(&self) {
        self.bridge.clear();
    }
}
