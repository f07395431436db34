//! Solutions as text.

use crate::expression::{Checked, Expression};
use ponens_model::{Value, Var};
use std::fmt::Write;

/// A name that each solution gives a value for.
pub struct Shown<'a> {
    pub name: &'a str,
    /// For an array, the first and the last index of each dimension.
    dimensions: Option<Vec<(i64, i64)>>,
    items: Vec<Expression<'a>>,
}

impl<'a> Shown<'a> {
    pub fn single(name: &'a str, value: &Expression<'a>) -> Checked<Shown<'a>> {
        Shown::new(name, None, std::slice::from_ref(value))
    }

    pub fn array(name: &'a str, value: &Expression<'a>, index_sets: &Expression) -> Checked<Shown<'a>> {
        let (items, mut dimensions, mut cells) = (value.array()?, Vec::new(), 1_usize);
        for index_set in index_sets.array()? {
            dimensions.push(match index_set.set()?.ranges() {
                [] => (1, 0),
                [(Value::Word(first), Value::Word(last))] => (*first, *last),
                _ => return Err("an index set of `output_array` is not a range".into()),
            });
            cells = cells.saturating_mul(index_set.set()?.size().count());
        }
        if dimensions.is_empty() || cells != items.len() {
            return Err(format!("the index sets of `output_array` do not fit {} items", items.len()));
        }
        Shown::new(name, Some(dimensions), items)
    }

    fn new(name: &'a str, dimensions: Option<Vec<(i64, i64)>>, items: &[Expression<'a>]) -> Checked<Shown<'a>> {
        match items.iter().find(|item| item.variable().is_none() && item.constant().is_none()) {
            Some(item) => Err(item.mismatch("an integer or a Boolean for the output")),
            None => Ok(Shown { name, dimensions, items: items.to_vec() }),
        }
    }

    pub fn variables(&self) -> impl Iterator<Item = Var> {
        self.items.iter().filter_map(Expression::variable)
    }

    fn write(&self, text: &mut String, value_of: &dyn Fn(Var) -> i64) -> std::fmt::Result {
        write!(text, "{} = ", self.name)?;
        if let Some(dimensions) = &self.dimensions {
            write!(text, "array{}d(", dimensions.len())?;
            for (first, last) in dimensions {
                write!(text, "{first}..{last}, ")?;
            }
            text.push('[');
        }
        for (position, item) in self.items.iter().enumerate() {
            let separator = if position == 0 { "" } else { ", " };
            let value = item.variable().map(value_of).or(item.constant()).unwrap_or_default();
            match item {
                Expression::Boolean(_) | Expression::BooleanVariable(_) => write!(text, "{separator}{}", value != 0)?,
                _ => write!(text, "{separator}{value}")?,
            }
        }
        text.write_str(if self.dimensions.is_some() { "]);\n" } else { ";\n" })
    }
}

pub fn solution_text(shown: &[Shown], value_of: &dyn Fn(Var) -> i64) -> String {
    let mut text = String::new();
    for shown in shown {
        // Writing to a string cannot fail.
        _ = shown.write(&mut text, value_of);
    }
    text + "----------\n"
}
