//! One propagator a file. Each file adds the method by which [`Model::post`](crate::Model::post) posts it.

mod addition;
mod all_different;
mod all_distinct;
mod apart;
mod both;
mod circuit;
mod count;
mod cumulative;
mod difference;
mod disjunctive;
mod distance;
mod element;
mod function;
mod intervals;
mod linear;
mod member;
mod offset;
mod small_table;
mod sum;
mod supported;
mod table;
mod wide_linear;
mod word_functions;

pub(crate) use table::Tables;

use crate::propagation::Status;
use crate::store::Event;
use crate::{Outcome, Store, Truth, Var};

impl Store {
    pub fn new_truth(&mut self) -> Truth {
        Truth { var: self.new_var(0.into(), 1.into()), positive: true }
    }

    #[inline]
    pub fn truth(&self, literal: Truth) -> Option<bool> {
        self.word(literal.var).map(|value| (value == 1) == literal.positive)
    }

    #[inline]
    pub fn set_truth(&mut self, literal: Truth, truth: bool) -> Outcome {
        self.assign(literal.var, (truth == literal.positive).into())
    }

    /// For a reified constraint that is decided.
    #[inline]
    fn conclude(&mut self, literal: Truth, truth: bool) -> Outcome<Status> {
        self.set_truth(literal, truth).map(|()| Status::Entailed)
    }
}

fn watching(variables: impl IntoIterator<Item = Var>, event: Event) -> impl Iterator<Item = (Var, Event)> {
    variables.into_iter().map(move |var| (var, event))
}
