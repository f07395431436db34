//! Python values as terms. Nothing here recurses on the depth of a value.

use crate::classes::{COMPOUND, DICT, FRACTION, OPAQUE, SIMPLIFIED, STRING, VARIABLE};
use crate::to_python::{Handle, UNSHARED_PARTS};
use ponens::Term;
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyBool, PyBytes, PyDict, PyFloat, PyInt, PyList, PyString, PyTuple};
use rustc_hash::FxHashMap;

/// What the parts of a value make.
enum Shape {
    List,
    Compound(String),
    Dict {
        tag: Term,
        keys: Vec<Term>,
    },
    /// Its one part stands for it.
    Same,
}

enum Task<'py> {
    Visit(Bound<'py, PyAny>),
    /// The terms of its parts are the last so many results.
    Finish(Bound<'py, PyAny>, Shape, usize),
}

fn big_integer(number: &Bound<PyAny>) -> PyResult<Term> {
    let length = number.call_method0("bit_length")?.extract::<usize>()? / 8 + 1;
    let signed = [("signed", true)].into_py_dict(number.py())?;
    let bytes = number.call_method("to_bytes", (length, "little"), Some(&signed))?;
    Ok(Term::integer_from_bytes(bytes.cast::<PyBytes>()?.as_bytes()))
}

/// `None` for a value that is not one of the plain kinds without parts.
#[inline]
fn leaf(value: &Bound<PyAny>) -> PyResult<Option<Term>> {
    Ok(Some(if let Ok(truth) = value.cast::<PyBool>() {
        truth.is_true().into()
    } else if let Ok(integer) = value.cast::<PyInt>() {
        integer.extract::<i64>().map(Term::from).or_else(|_| big_integer(integer))?
    } else if let Ok(string) = value.cast::<PyString>() {
        let text = string.to_str()?;
        // The atom with this text is the empty list.
        let is_string = text == "[]" || !value.is_exact_instance_of::<PyString>() && STRING.is_class_of(value)?;
        if is_string { Term::string(text) } else { Term::atom(text) }
    } else if let Ok(float) = value.cast::<PyFloat>() {
        float.value().into()
    } else if value.is_none() {
        Term::atom("null")
    } else {
        return Ok(None);
    }))
}

/// `None` for a value that is not one of the rarer kinds without parts.
fn rare_leaf(value: &Bound<PyAny>) -> PyResult<Option<Term>> {
    let py = value.py();
    Ok(Some(if VARIABLE.is_class_of(value)? {
        Term::variable(value.getattr(intern!(py, "name"))?.cast::<PyString>()?.to_str()?)
    } else if OPAQUE.is_class_of(value)? {
        let handle = value.getattr("handle")?;
        let lost = |_| PyValueError::new_err(format!("{value} has been pickled, and means nothing to any machine"));
        handle.cast::<Handle>().map_err(lost)?.get().0.clone()
    } else if FRACTION.is_class_of(value)? {
        let [above, below] = ["numerator", "denominator"].map(|part| big_integer(&value.getattr(part)?));
        let too_large = || PyValueError::new_err("the fraction is too large for Prolog");
        Term::number(&format!("{}r{}", above?, below?)).ok_or_else(too_large)?
    } else {
        return Ok(None);
    }))
}

fn key(value: &Bound<PyAny>) -> PyResult<Term> {
    match value.cast::<PyString>() {
        Ok(text) => Ok(Term::atom(text.to_str()?)),
        Err(_) if value.hasattr("__index__")? => term(value),
        Err(_) => Err(PyTypeError::new_err(format!("a key of a dict must be a str or an int, not {}", value.repr()?))),
    }
}

/// `None` for a value that is not one of the usual kinds with parts.
fn taken_apart<'py>(value: &Bound<'py, PyAny>) -> PyResult<Option<(Shape, Vec<Bound<'py, PyAny>>)>> {
    let py = value.py();
    Ok(Some(if let Ok(list) = value.cast::<PyList>() {
        (Shape::List, list.iter().collect())
    } else if let Ok(tuple) = value.cast::<PyTuple>() {
        (Shape::List, tuple.iter().collect())
    } else if let Ok(dict) = value.cast::<PyDict>() {
        let tag = if DICT.is_class_of(value)? { key(&value.getattr("tag")?)? } else { Term::variable("_") };
        let (keys, values): (Vec<_>, _) = dict.iter().unzip();
        (Shape::Dict { tag, keys: keys.iter().map(key).collect::<PyResult<_>>()? }, values)
    } else if COMPOUND.is_class_of(value)? {
        let arguments = value.getattr(intern!(py, "args"))?.cast_into::<PyTuple>()?;
        (Shape::Compound(value.getattr(intern!(py, "name"))?.extract()?), arguments.iter().collect())
    } else {
        return Ok(None);
    }))
}

fn assemble(shape: Shape, mut parts: Vec<Term>) -> PyResult<Term> {
    match shape {
        Shape::List => Ok(Term::list(parts)),
        Shape::Compound(name) => Ok(Term::compound(&name, parts)),
        Shape::Dict { tag, keys } => {
            Term::dict(tag, keys.into_iter().zip(parts)).map_err(|error| PyTypeError::new_err(error.to_string()))
        }
        Shape::Same => Ok(parts.remove(0)),
    }
}

#[inline]
pub fn term(value: &Bound<PyAny>) -> PyResult<Term> {
    leaf(value)?.map_or_else(|| any_term(value), Ok)
}

fn any_term(value: &Bound<PyAny>) -> PyResult<Term> {
    let (mut pending, mut done, mut count) = (vec![Task::Visit(value.clone())], Vec::new(), 0);
    // By the address of a value, which is kept alive. It has no term while its parts are under way.
    let mut known: FxHashMap<usize, (Bound<PyAny>, Option<Term>)> = FxHashMap::default();
    while let Some(task) = pending.pop() {
        match task {
            Task::Visit(value) if let Some(term) = leaf(&value)? => done.push(term),
            Task::Visit(value) if let Some((_, term)) = known.get(&value.as_ptr().addr()) => {
                done.push(
                    term.clone().ok_or_else(|| PyValueError::new_err("a value that contains itself is no term"))?,
                );
            }
            Task::Visit(value) => {
                let (shape, parts) = match taken_apart(&value)? {
                    Some(found) => found,
                    None if let Some(term) = rare_leaf(&value)? => {
                        done.push(term);
                        continue;
                    }
                    None => (Shape::Same, vec![SIMPLIFIED.get(value.py())?.call1((&value,))?]),
                };
                count += parts.len();
                if count > UNSHARED_PARTS {
                    known.insert(value.as_ptr().addr(), (value.clone(), None));
                }
                pending.push(Task::Finish(value, shape, parts.len()));
                pending.extend(parts.into_iter().rev().map(Task::Visit));
            }
            Task::Finish(value, shape, length) => {
                let term = assemble(shape, done.split_off(done.len() - length))?;
                if let Some((_, place)) = known.get_mut(&value.as_ptr().addr()) {
                    *place = Some(term.clone());
                }
                done.push(term);
            }
        }
    }
    Ok(done.remove(0))
}
