//! One propagator a file. Each file adds the method of [`Model`](crate::Model) that posts it.

mod all_different;
mod all_distinct;
mod circuit;
mod count;
mod cumulative;
mod difference;
mod disjunctive;
mod element;
mod function;
mod intervals;
mod linear;
mod member;
mod offset;
mod operations;
mod sum;
mod supported;
mod table;
mod wide_linear;

pub use cumulative::Task;
pub use operations::Function;
pub use sum::{Relation, Sum};
pub use table::Table;

use crate::propagation::Status;
use crate::store::Event;
use crate::{Outcome, Store, Var};

/// A variable with the values 0 and 1, or its negation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Literal {
    pub var: Var,
    pub positive: bool,
}

impl std::ops::Not for Literal {
    type Output = Literal;

    fn not(self) -> Literal {
        Literal { positive: !self.positive, ..self }
    }
}

impl Store {
    pub fn new_literal(&mut self) -> Literal {
        Literal { var: self.new_var(0.into(), 1.into()), positive: true }
    }

    #[inline]
    pub fn truth(&self, literal: Literal) -> Option<bool> {
        self.word(literal.var).map(|value| (value == 1) == literal.positive)
    }

    #[inline]
    pub fn set_truth(&mut self, literal: Literal, truth: bool) -> Outcome {
        self.assign(literal.var, (truth == literal.positive).into())
    }

    /// For a reified constraint that is decided.
    #[inline]
    fn conclude(&mut self, literal: Literal, truth: bool) -> Outcome<Status> {
        self.set_truth(literal, truth).map(|()| Status::Entailed)
    }
}

fn watching(variables: impl IntoIterator<Item = Var>, event: Event) -> impl Iterator<Item = (Var, Event)> {
    variables.into_iter().map(move |var| (var, event))
}
