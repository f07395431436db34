//! Terms as Python values. Nothing here recurses on a deep term.

use crate::classes::{ANSWER, COMPOUND, DICT, EXPLANATION, FRACTION, OPAQUE, STRING, VARIABLE};
use dashu_int::IBig;
use ponens::{Answer, Explanation, Term, View};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyBytes, PyDict, PyFloat, PyInt, PyList, PyString, PyTuple};
use pyo3::{IntoPyObjectExt, intern};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

/// A term whose parts are shared can unfold to any size. So after this many parts, they stay shared in Python too.
pub const UNSHARED_PARTS: usize = 10_000;

/// A term of at most so many parts is converted by plain recursion, which is faster.
const SMALL_TERM: usize = 64;
/// So many take no allocation.
const FEW_PARTS: usize = 8;

/// What only a machine can use, such as a stream.
#[pyclass(frozen, module = "ponens._native")]
pub struct Handle(pub Term);

enum Task<'a> {
    Visit(&'a Term),
    /// The values of its parts are the last so many results.
    Finish(View<'a>, usize),
}

fn integer<'py>(py: Python<'py>, bytes: &[u8]) -> PyResult<Bound<'py, PyAny>> {
    let signed = [("signed", true)].into_py_dict(py)?;
    py.get_type::<PyInt>().call_method("from_bytes", (PyBytes::new(py, bytes), "little"), Some(&signed))
}

/// `text` is `1r3` or the like. Python refuses long decimal texts, so they are read here.
fn fraction<'py>(py: Python<'py>, text: &str) -> PyResult<Bound<'py, PyAny>> {
    let part = |digits: &str| {
        let number: IBig = digits.parse().map_err(|_| PyValueError::new_err(format!("{text} is no fraction")))?;
        integer(py, &number.to_le_bytes())
    };
    FRACTION.get(py)?.call1(PyTuple::new(py, text.split('r').map(part).collect::<PyResult<Vec<_>>>()?)?)
}

/// `None` for a term that has parts.
#[inline(always)]
fn leaf<'py>(py: Python<'py>, term: &Term, view: &View) -> PyResult<Option<Bound<'py, PyAny>>> {
    Ok(Some(match *view {
        View::Integer(n) => n.into_bound_py_any(py)?,
        View::Atom(text) => PyString::new(py, text).into_any(),
        View::Float(x) => PyFloat::new(py, x).into_any(),
        View::String(text) => STRING.get(py)?.call1((text,))?,
        View::Variable(name) => VARIABLE.get(py)?.call1((name,))?,
        View::BigNumber(ref text) => fraction(py, text)?,
        View::List([]) => PyList::empty(py).into_any(),
        View::Compound(name, []) => COMPOUND.get(py)?.call1((name,))?,
        View::List(_) | View::Compound(..) | View::Dict(_) => return Ok(None),
        _ => OPAQUE.get(py)?.call1((term.to_string(), Handle(term.clone())))?,
    }))
}

/// For a dict, these are its values.
fn parts<'a>(view: &View<'a>) -> Vec<&'a Term> {
    match *view {
        View::List(parts) | View::Compound(_, parts) => parts.iter().collect(),
        View::Dict(dict) => dict.entries().map(|(_, value)| value).collect(),
        _ => Vec::new(),
    }
}

/// The same for all clones of a term that has parts.
fn identity(view: &View) -> *const Term {
    match *view {
        View::List(parts) | View::Compound(_, parts) => parts.as_ptr(),
        View::Dict(dict) => dict.tag(),
        _ => std::ptr::null(),
    }
}

fn assemble<'py>(py: Python<'py>, view: &View, parts: &[Bound<'py, PyAny>]) -> PyResult<Bound<'py, PyAny>> {
    match *view {
        View::Compound(name, _) => {
            let name = PyString::new(py, name).into_any();
            COMPOUND.get(py)?.call1(PyTuple::new(py, Vec::from_iter([&name].into_iter().chain(parts)))?)
        }
        View::Dict(dict) => {
            let entries = PyDict::new(py);
            for ((key, _), value) in dict.entries().zip(parts) {
                match key.view() {
                    View::Integer(n) => entries.set_item(n, value)?,
                    View::Atom(name) => entries.set_item(name, value)?,
                    _ => entries.set_item("[]", value)?,
                }
            }
            match dict.tag().view() {
                View::Atom(tag) => DICT.get(py)?.call1((tag, entries)),
                _ => Ok(entries.into_any()),
            }
        }
        _ => Ok(PyList::new(py, parts)?.into_any()),
    }
}

/// `None` if it has more parts than there is room for.
fn small_value<'py>(py: Python<'py>, term: &Term, room: &mut usize) -> PyResult<Option<Bound<'py, PyAny>>> {
    if let Some(bytes) = term.big_integer_bytes() {
        return integer(py, &bytes).map(Some);
    }
    let view = term.view();
    let (View::List(parts) | View::Compound(_, parts)) = view else { return leaf(py, term, &view) };
    let Some(left) = room.checked_sub(parts.len()) else { return Ok(None) };
    *room = left;
    let mut values = SmallVec::<[_; FEW_PARTS]>::new();
    for part in parts {
        let Some(value) = small_value(py, part, room)? else { return Ok(None) };
        values.push(value);
    }
    assemble(py, &view, &values).map(Some)
}

pub fn value<'py>(py: Python<'py>, term: &Term) -> PyResult<Bound<'py, PyAny>> {
    if let Some(value) = small_value(py, term, &mut { SMALL_TERM })? {
        return Ok(value);
    }
    let (mut pending, mut done) = (vec![Task::Visit(term)], Vec::new());
    let (mut known, mut count) = (FxHashMap::<*const Term, Bound<PyAny>>::default(), 0);
    while let Some(task) = pending.pop() {
        match task {
            Task::Visit(term) if let Some(bytes) = term.big_integer_bytes() => done.push(integer(py, &bytes)?),
            Task::Visit(term) => {
                let view = term.view();
                if let Some(value) = leaf(py, term, &view)?.or_else(|| known.get(&identity(&view)).cloned()) {
                    done.push(value);
                    continue;
                }
                let parts = parts(&view);
                count += parts.len();
                pending.push(Task::Finish(view, parts.len()));
                pending.extend(parts.into_iter().rev().map(Task::Visit));
            }
            Task::Finish(view, length) => {
                let value = assemble(py, &view, &done[done.len() - length..])?;
                done.truncate(done.len() - length);
                if count > UNSHARED_PARTS {
                    known.insert(identity(&view), value.clone());
                }
                done.push(value);
            }
        }
    }
    Ok(done.remove(0))
}

pub fn values<'py>(py: Python<'py>, terms: &[Term]) -> PyResult<Vec<Bound<'py, PyAny>>> {
    terms.iter().map(|term| value(py, term)).collect()
}

/// `names` keeps the keys from one answer of a query to the next.
pub fn answer<'py>(py: Python<'py>, answer: &Answer, names: &mut Vec<Py<PyString>>) -> PyResult<Bound<'py, PyDict>> {
    let found = ANSWER.get(py)?.call0()?.cast_into::<PyDict>()?;
    for (index, (name, term)) in answer.bindings().filter(|(name, _)| !name.starts_with('_')).enumerate() {
        if index == names.len() {
            names.push(PyString::new(py, name).unbind());
        }
        found.set_item(&names[index], value(py, term)?)?;
    }
    if !answer.constraints().is_empty() {
        found.setattr(intern!(py, "_constraints"), PyTuple::new(py, values(py, answer.constraints())?)?)?;
    }
    Ok(found)
}

pub fn explanation<'py>(py: Python<'py>, it: &Explanation) -> PyResult<Bound<'py, PyAny>> {
    let json = serde_json::to_string(it).map_err(|error| PyValueError::new_err(error.to_string()))?;
    EXPLANATION.get(py)?.call1((&it.title, it.to_string(), it.to_html(), it.to_svg(), json))
}

/// A value as `writeq/1` shows it.
#[pyfunction]
pub fn term_text(value: &Bound<PyAny>) -> PyResult<String> {
    Ok(crate::to_prolog::term(value)?.to_string())
}
