//! What the Python side of the package defines, each imported at its first use.

use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;

pub struct Imported {
    module: &'static str,
    name: &'static str,
    object: PyOnceLock<Py<PyAny>>,
}

impl Imported {
    const fn new(module: &'static str, name: &'static str) -> Imported {
        Imported { module, name, object: PyOnceLock::new() }
    }

    pub fn get<'py>(&self, py: Python<'py>) -> PyResult<&Bound<'py, PyAny>> {
        self.object.import(py, self.module, self.name)
    }

    pub fn is_class_of(&self, value: &Bound<PyAny>) -> PyResult<bool> {
        value.is_instance(self.get(value.py())?)
    }
}

const TERMS: &str = "ponens._terms";

pub static ANSWER: Imported = Imported::new(TERMS, "Answer");
pub static COMPOUND: Imported = Imported::new(TERMS, "Compound");
pub static DICT: Imported = Imported::new(TERMS, "Dict");
pub static OPAQUE: Imported = Imported::new(TERMS, "Opaque");
pub static STRING: Imported = Imported::new(TERMS, "String");
pub static VARIABLE: Imported = Imported::new(TERMS, "Variable");
pub static SIMPLIFIED: Imported = Imported::new(TERMS, "simplified");
pub static FRACTION: Imported = Imported::new("fractions", "Fraction");
pub static EXPLANATION: Imported = Imported::new("ponens._explanations", "Explanation");
pub static TURN: Imported = Imported::new("ponens._types", "Turn");
pub static PROLOG_ERROR: Imported = Imported::new("ponens._errors", "PrologError");

/// A class of `ponens._errors`.
pub fn error_class<'py>(py: Python<'py>, name: &str) -> PyResult<Bound<'py, PyAny>> {
    py.import("ponens._errors")?.getattr(name)
}
