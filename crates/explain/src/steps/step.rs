//! Steps of an explanation.

use super::{Candidate, Literal, Network};

/// Something that a step relies on. That rivals exclude each other is taken for granted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fact {
    Group(u32),
    /// A sum or a table.
    Rule(u32),
}

impl Fact {
    /// The candidates that it is about.
    pub fn candidates(self, network: &Network) -> Vec<Candidate> {
        match self {
            Fact::Group(group) => network.groups[group as usize].members.clone(),
            Fact::Rule(rule) => {
                network.scopes[rule as usize].iter().flat_map(|&variable| network.candidates(variable)).collect()
            }
        }
    }
}

#[derive(Clone, Debug)]
pub enum Shape {
    /// It follows from one fact.
    Direct,
    /// The other terms of an equation leave a variable one remainder by this modulus.
    Remainder(i64),
    /// The groups are as many as the sets of rivals that cover them, or, for a contradiction, more.
    Counting,
    /// The only values for a sum's open variables in which no rivals meet; in ascending order if any order would do.
    Combinations(Vec<Vec<i64>>),
    /// The parts lead from the assumption to a contradiction, and so they do from the opposite of any conclusion.
    Refutation { assumption: Literal, parts: Vec<Step> },
}

#[derive(Clone, Debug)]
pub struct Step {
    pub shape: Shape,
    /// Each once, and those of its parts too.
    pub uses: Vec<Fact>,
    /// Nothing, for a contradiction.
    pub concludes: Vec<Literal>,
    /// The candidates that must have been removed before it.
    pub needs: Vec<Candidate>,
    /// The number by which the [`Patterns`](super::Patterns) that found it know it.
    pub label: Option<usize>,
}

impl Step {
    /// A refutation with no more facts than this can be taken in at once.
    pub const PLAIN_FACTS: usize = 12;

    pub fn new(shape: Shape, uses: Vec<Fact>, concludes: Vec<Literal>) -> Step {
        Step { shape, uses, concludes, needs: Vec::new(), label: None }
    }

    pub fn size(&self) -> usize {
        match &self.shape {
            Shape::Refutation { parts, .. } if self.uses.len() > Step::PLAIN_FACTS => {
                parts.iter().map(Step::size).sum()
            }
            _ => self.uses.len(),
        }
    }

    /// The lines that it takes, with its parts.
    pub fn lines(&self) -> usize {
        1 + if let Shape::Refutation { parts, .. } = &self.shape { parts.iter().map(Step::lines).sum() } else { 0 }
    }

    /// It places the last candidate of a group.
    pub fn is_single(&self) -> bool {
        matches!((&self.shape, &self.concludes[..]), (Shape::Direct, [literal]) if literal.holds())
    }
}
