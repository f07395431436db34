//! Terms as Rust values, which belong to no machine. Nothing here recurses on a deep term.

mod de;
mod dict;
mod ser;
mod text;
pub(crate) mod transfer;

pub use dict::Dict;

use crate::Result;
use ponens_syntax::Number;
use smol_str::SmolStr;
use std::sync::Arc;

/// An immutable Prolog term. Cloning one is cheap.
///
/// Numbers, `bool`, text, vectors and arrays convert with [`From`], and text becomes an atom. Any other value converts
/// through serde, with [`Term::from_value`] and [`Term::to_value`]:
///
/// | Rust | Prolog |
/// | --- | --- |
/// | text, `char` | an atom; a string is read too |
/// | sequence, tuple, `()` | a list; a tuple is also read from any compound, such as `a-1` |
/// | map | a list of `Key-Value` |
/// | `None`, `Some(x)` | `none`, `some(X)` |
/// | `GridPoint { x: 1, y: 2 }`, or such a variant | `grid_point(1, 2)` |
/// | unit variant `DarkRed` | `dark_red` |
/// | newtype struct | what it holds |
///
/// A dict is read as a map, or as a struct by the names of its fields. Within one, `null` is `None`, and any other value
/// needs no `some/1` around it. Other terms have no field names, so types that need them to be read do not come back:
/// flattened structs, and enums with `tag` or `untagged`. Variants that differ only in case need a `rename`.
#[derive(Clone)]
pub struct Term(Node);

/// Short text and small numbers take no allocation. With a whole word for its tag, it is copied faster.
#[derive(Clone)]
#[repr(usize)]
enum Node {
    Variable(SmolStr),
    Atom(SmolStr),
    String(SmolStr),
    Integer(i64),
    Float(f64),
    BigNumber(Arc<Number>),
    /// The number of a stream or a clause, which a machine checks before any use, and its text.
    Handle(ponens_engine::Cell, Arc<str>),
    List(Arc<Parts>),
    Compound(Arc<Parts>),
}

struct Parts {
    /// Empty for a list.
    name: SmolStr,
    terms: Vec<Term>,
}

/// The top level of a [`Term`], to match on.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum View<'a> {
    /// An unbound variable, by its name.
    Variable(&'a str),
    /// Any atom but `[]`.
    Atom(&'a str),
    /// An integer that fits.
    Integer(i64),
    /// A float.
    Float(f64),
    /// A larger integer, or a rational number such as `1r3`, as [`Term::number`] reads it.
    BigNumber(String),
    /// A string.
    String(&'a str),
    /// A stream, a clause reference, an engine or the like, which means something only to the machine that gave it.
    Opaque,
    /// A whole list. One that does not end in `[]` is a compound `'.'(Head, Tail)`.
    List(&'a [Term]),
    /// A name, and at least one argument.
    Compound(&'a str, &'a [Term]),
    /// A dict.
    Dict(Dict<'a>),
}

impl Term {
    fn of_number(number: Number) -> Term {
        Term(match number {
            Number::Int(n) => Node::Integer(n),
            Number::Float(x) => Node::Float(x),
            big => Node::BigNumber(big.into()),
        })
    }

    fn of_items(terms: Vec<Term>) -> Term {
        Term(Node::List(Parts { name: SmolStr::default(), terms }.into()))
    }

    fn of_arguments(name: &str, terms: Vec<Term>) -> Term {
        Term(Node::Compound(Parts { name: name.into(), terms }.into()))
    }

    /// Within a query, variables with one name are one variable. Each `_` is a variable of its own.
    pub fn variable(name: &str) -> Term {
        Term(Node::Variable(name.into()))
    }

    /// The atom with exactly this text.
    pub fn atom(text: &str) -> Term {
        if text == "[]" { Term::of_items(Vec::new()) } else { Term(Node::Atom(text.into())) }
    }

    /// The string with exactly this text.
    pub fn string(text: &str) -> Term {
        Term(Node::String(text.into()))
    }

    /// A number of any size in Prolog's syntax, or `None` if the text is not one.
    pub fn number(text: &str) -> Option<Term> {
        ponens_syntax::parse_number(text, false).map(Term::of_number)
    }

    /// An integer of any size, from its two's complement with the lowest byte first.
    pub fn integer_from_bytes(bytes: &[u8]) -> Term {
        Term::of_number(dashu_int::IBig::from_le_bytes(bytes).into())
    }

    /// Such bytes, for an integer beyond 64 bits. They are far quicker to get than its digits.
    #[inline]
    pub fn big_integer_bytes(&self) -> Option<Box<[u8]>> {
        if let Node::BigNumber(number) = &self.0
            && let Number::Big(integer) = &**number
        {
            return Some(integer.to_le_bytes());
        }
        None
    }

    /// A list.
    pub fn list(items: impl IntoIterator<Item: Into<Term>>) -> Term {
        Term::of_items(items.into_iter().map(Into::into).collect())
    }

    /// `name(arguments…)`, or the atom if there are no arguments.
    pub fn compound(name: &str, arguments: impl IntoIterator<Item: Into<Term>>) -> Term {
        let arguments: Vec<Term> = arguments.into_iter().map(Into::into).collect();
        match (name, &arguments[..]) {
            (_, []) => Term::atom(name),
            (".", [head, tail]) if let Node::List(rest) = &tail.0 => Term::list([head].into_iter().chain(&rest.terms)),
            _ => Term::of_arguments(name, arguments),
        }
    }

    /// Looks at the top level.
    pub fn view(&self) -> View<'_> {
        match &self.0 {
            Node::Variable(name) => View::Variable(name),
            Node::Atom(text) => View::Atom(text),
            &Node::Integer(n) => View::Integer(n),
            &Node::Float(x) => View::Float(x),
            Node::BigNumber(big) => View::BigNumber(big.to_string()),
            Node::String(text) => View::String(text),
            Node::Handle(..) => View::Opaque,
            Node::List(items) => View::List(&items.terms),
            Node::Compound(it) if let Some(dict) = Dict::of_compound(&it.name, &it.terms) => View::Dict(dict),
            Node::Compound(it) => View::Compound(&it.name, &it.terms),
        }
    }

    /// Converts a Rust value. The fields of a struct go by position, so none may be skipped.
    pub fn from_value(value: &(impl serde::Serialize + ?Sized)) -> Result<Term> {
        value.serialize(ser::Writer)
    }

    /// Converts to a Rust value, which may be nested 128 deep.
    pub fn to_value<'a, T: serde::Deserialize<'a>>(&'a self) -> Result<T> {
        T::deserialize(de::Reader::new(self))
    }

    /// Whether both have parts, and one is a clone of the other.
    pub(crate) fn is(&self, other: &Term) -> bool {
        self.shared().zip(other.shared()).is_some_and(|(own, others)| Arc::ptr_eq(own, others))
    }

    fn shared(&self) -> Option<&Arc<Parts>> {
        if let Node::List(parts) | Node::Compound(parts) = &self.0 { Some(parts) } else { None }
    }

    fn parts(&self) -> &[Term] {
        self.shared().map_or(&[], |parts| &parts.terms)
    }
}

impl Drop for Parts {
    fn drop(&mut self) {
        while let Some(Term(part)) = self.terms.pop() {
            if let Node::List(inner) | Node::Compound(inner) = part
                && let Some(mut inner) = Arc::into_inner(inner)
            {
                self.terms.append(&mut inner.terms);
            }
        }
    }
}

/// Variables are equal if their names are.
impl PartialEq for Term {
    fn eq(&self, other: &Term) -> bool {
        let mut pending = vec![(self, other)];
        while let Some((left, right)) = pending.pop() {
            let is_alike = match (&left.0, &right.0) {
                _ if left.is(right) => continue,
                (Node::Integer(a), Node::Integer(b)) => a == b,
                (Node::Float(a), Node::Float(b)) => a.to_bits() == b.to_bits(),
                (Node::BigNumber(a), Node::BigNumber(b)) => a == b,
                (Node::Handle(a, _), Node::Handle(b, _)) => a == b,
                (Node::Variable(a), Node::Variable(b))
                | (Node::Atom(a), Node::Atom(b))
                | (Node::String(a), Node::String(b)) => a == b,
                (Node::List(a), Node::List(b)) | (Node::Compound(a), Node::Compound(b)) => a.name == b.name,
                _ => false,
            };
            if !is_alike || left.parts().len() != right.parts().len() {
                return false;
            }
            pending.extend(left.parts().iter().zip(right.parts()));
        }
        true
    }
}

impl Eq for Term {}

macro_rules! conversions {
    ($(|$value:ident: $($type:ty),+| $term:expr;)*) => {$($(
        impl From<$type> for Term {
            fn from($value: $type) -> Term {
                $term
            }
        }
    )+)*};
}

conversions! {
    |n: i64| Term(Node::Integer(n));
    |n: i8, i16, i32, u8, u16, u32| i64::from(n).into();
    |n: i128, isize, u64, u128, usize| Term::of_number(dashu_int::IBig::from(n).into());
    |x: f64| Term(Node::Float(x));
    |x: f32| f64::from(x).into();
    |holds: bool| Term::atom(if holds { "true" } else { "false" });
    |text: &str, &String| Term::atom(text);
    |text: String| Term::atom(&text);
    |term: &Term| term.clone();
}

impl<T: Into<Term>> From<Vec<T>> for Term {
    fn from(items: Vec<T>) -> Term {
        Term::list(items)
    }
}

impl<T: Into<Term>, const N: usize> From<[T; N]> for Term {
    fn from(items: [T; N]) -> Term {
        Term::list(items)
    }
}

/// The atom for the name of a struct or a variant: `DarkRed` is `dark_red`, and `HTTPServer` is `http_server`.
fn snake_case(name: &str) -> String {
    let (mut text, padded) = (String::new(), format!(" {name} ").chars().collect::<Vec<char>>());
    for &[before, c, after] in padded.array_windows() {
        let starts_word =
            before.is_lowercase() || before.is_numeric() || (before.is_uppercase() && after.is_lowercase());
        text.extend((c.is_uppercase() && starts_word).then_some('_'));
        text.extend(c.to_lowercase());
    }
    text
}
