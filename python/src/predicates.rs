//! Python functions as predicates.

use crate::bridge::Bridge;
use crate::{to_prolog, to_python};
use ponens::{Results, Term};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyIterator, PyList, PyTuple};
use std::sync::Arc;

#[derive(Clone)]
pub struct Function {
    pub bridge: Arc<Bridge>,
    /// Among the bridge's objects.
    pub number: usize,
    pub outputs: usize,
}

impl Function {
    pub fn call(&self, inputs: &[Term]) -> ponens::Result<Results> {
        Python::attach(|py| self.results(py, inputs).map_err(|exception| self.bridge.throw(py, exception)))
    }

    fn results(&self, py: Python, inputs: &[Term]) -> PyResult<Results> {
        let function = self.bridge.object(py, self.number);
        let result = match inputs {
            [] => function.call0()?,
            [only] => function.call1((to_python::value(py, only)?,))?,
            _ => function.call1(PyTuple::new(py, to_python::values(py, inputs)?)?)?,
        };
        Ok(match result.cast::<PyIterator>() {
            Ok(iterator) => Results::Many(Box::new(Answers {
                function: self.clone(),
                iterator: self.bridge.keep(iterator.clone().into_any().unbind()),
            })),
            Err(_) if result.is_none() || self.outputs == 0 && !result.is_truthy()? => Results::None,
            Err(_) if self.outputs == 1 => Results::Value(to_prolog::term(&result)?),
            Err(_) => Results::One(self.outputs(&result)?),
        })
    }

    fn outputs(&self, result: &Bound<PyAny>) -> PyResult<Vec<Term>> {
        match self.outputs {
            0 => Ok(Vec::new()),
            1 => Ok(vec![to_prolog::term(result)?]),
            count
                if (result.is_instance_of::<PyTuple>() || result.is_instance_of::<PyList>())
                    && result.len()? == count =>
            {
                result.try_iter()?.map(|part| to_prolog::term(&part?)).collect()
            }
            count => {
                let function = self.bridge.object(result.py(), self.number);
                Err(PyTypeError::new_err(format!("{function} must give a tuple of {count}, not {}", result.repr()?)))
            }
        }
    }
}

struct Answers {
    function: Function,
    /// Among the bridge's objects.
    iterator: usize,
}

impl Iterator for Answers {
    type Item = ponens::Result<Vec<Term>>;

    fn next(&mut self) -> Option<Self::Item> {
        let Answers { function, iterator } = self;
        Python::attach(|py| {
            let mut iterator = function.bridge.object(py, *iterator).cast_into::<PyIterator>().ok()?;
            let answer = iterator.next()?.and_then(|result| function.outputs(&result));
            Some(answer.map_err(|exception| function.bridge.throw(py, exception)))
        })
    }
}

/// A generator runs its `finally` now, and not whenever Python next runs.
impl Drop for Answers {
    fn drop(&mut self) {
        Python::try_attach(|_| drop(self.function.bridge.release(self.iterator)));
    }
}
