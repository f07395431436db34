//! The errors of a machine as Python's exceptions.

use crate::classes::error_class;
use crate::to_python;
use ponens::{Diagnostic, Error, Limit};
use pyo3::call::PyCallArgs;
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;

fn instance<'py>(py: Python<'py>, class: &str, arguments: impl PyCallArgs<'py>) -> PyResult<Bound<'py, PyAny>> {
    error_class(py, class)?.call1(arguments)
}

pub fn usage_error(py: Python, message: &str) -> PyErr {
    caused(py, Error::Usage(message.into()), None)
}

pub fn diagnostics<'py>(py: Python<'py>, all: &[Diagnostic]) -> PyResult<Vec<Bound<'py, PyAny>>> {
    let diagnostic = |it: &Diagnostic| {
        let place = instance(py, "Place", (&it.source, it.line, it.column))?;
        instance(py, "Diagnostic", (it.is_error, place, &it.message))
    };
    all.iter().map(diagnostic).collect()
}

pub fn caused(py: Python, error: Error, cause: Option<PyErr>) -> PyErr {
    let exception = made(py, error).map_or_else(|failure| failure, PyErr::from_value);
    if cause.is_some() {
        exception.set_cause(py, cause);
    }
    exception
}

fn made(py: Python<'_>, error: Error) -> PyResult<Bound<'_, PyAny>> {
    let text = error.to_string();
    match error {
        Error::Exception { ball, location, .. } => {
            let place = location.map(|it| instance(py, "Place", (it.source, it.line, it.column))).transpose()?;
            instance(py, "PrologError", (to_python::value(py, &ball)?, text, place))
        }
        Error::Load { diagnostics: all, stopped_by, .. } => {
            let stopped_by = stopped_by.map(|cause| made(py, *cause)).transpose()?;
            instance(py, "LoadError", (text, diagnostics(py, &all)?, stopped_by))
        }
        Error::Limit(Limit::Time) => instance(py, "TimeLimitError", (text,)),
        Error::Limit(Limit::Inferences) => instance(py, "InferenceLimitError", (text,)),
        Error::Limit(_) => instance(py, "MemoryLimitError", (text,)),
        Error::Interrupted => instance(py, "Interrupted", (text,)),
        Error::Halted(status) => instance(py, "Halted", (status,)),
        Error::Conversion(_) => Err(PyTypeError::new_err(text)),
        Error::Io(error) => Err(error.into()),
        _ => instance(py, "UsageError", (text,)),
    }
}
