//! Small random problems, and their solutions by brute force, for the tests of other crates.

use crate::{Constraint, Function, Problem, Rectangle, Relation, Set, Sum, Task, Truth, Value, Var};
use std::sync::Arc;

pub const VARIABLES: u32 = 4;

pub struct Random(pub fastrand::Rng);

impl Random {
    pub fn seeded(seed: u64) -> Random {
        Random(fastrand::Rng::with_seed(seed))
    }

    pub fn value(&mut self) -> Value {
        self.0.i64(-2..5).into()
    }

    pub fn var(&mut self) -> Var {
        Var(self.0.u32(0..VARIABLES))
    }

    pub fn many<T>(&mut self, mut make: impl FnMut(&mut Random) -> T) -> Vec<T> {
        (0..self.0.usize(0..4)).map(|_| make(self)).collect()
    }

    pub fn set(&mut self) -> Set {
        Set::of([self.value()].into_iter().chain(self.many(Random::value)))
    }

    pub fn control(&mut self) -> Option<Truth> {
        self.0.bool().then(|| Truth { var: self.var(), positive: self.0.bool() })
    }

    pub fn constraint(&mut self) -> Constraint {
        use Function::*;
        let variables = self.many(Random::var);
        match self.0.u8(0..14) {
            0..3 => {
                let mut sum = Sum { terms: self.many(|it| (it.value(), it.var())).into(), constant: self.value() };
                sum.simplify(|_| None);
                let relation = self.0.choice([Relation::Equal, Relation::AtMost, Relation::Different]).unwrap();
                Constraint::Linear { sum, relation, control: self.control() }
            }
            3 => Constraint::Member { var: self.var(), set: self.set(), control: self.control() },
            4 | 5 => {
                let arithmetic = [Times, Quotient, Div, ExactDiv, Rem, Mod, Power, Min, Max, Abs, Sign];
                let all = [&arithmetic[..], &[And, Or, Xor, ShiftLeft, ShiftRight, Msb, Lsb, Popcount]].concat();
                let function = self.0.choice(all).unwrap();
                Constraint::Function {
                    function,
                    x: self.var(),
                    y: self.var(),
                    result: self.var(),
                    defined: self.control(),
                }
            }
            6 => Constraint::AllDifferent { variables, by_matching: false },
            7 => Constraint::Circuit { successors: variables },
            8 => Constraint::Element { index: self.var(), items: variables, result: self.var() },
            9 => {
                let rows = self.many(|it| variables.iter().map(|_| it.value()).collect());
                Constraint::Table { variables, rows: Arc::new(rows) }
            }
            10 => Constraint::Count { variables, value: self.value(), count: self.var() },
            11 => {
                let tasks = self.many(|it| Task { start: it.var(), duration: it.var(), height: it.var() });
                Constraint::Cumulative { tasks, capacity: self.var() }
            }
            12 => Constraint::Serialized { tasks: self.many(|it| (it.var(), it.var())) },
            _ => Constraint::Disjoint2 {
                rectangles: self.many(|it| Rectangle { x: it.var(), width: it.var(), y: it.var(), height: it.var() }),
            },
        }
    }

    pub fn problem(&mut self, constraints: usize) -> Problem {
        let domains = (0..VARIABLES).map(|_| self.set()).collect();
        Problem { domains, constraints: (0..constraints).map(|_| self.constraint()).collect(), objective: None }
    }
}

/// In lexicographic order.
pub fn solutions(problem: &Problem) -> Vec<Vec<Value>> {
    let extend = |rows: Vec<Vec<Value>>, domain: &Set| {
        rows.iter().flat_map(|row| domain.values().map(|value| [&row[..], &[value]].concat())).collect()
    };
    problem.domains.iter().fold(vec![Vec::new()], extend).into_iter().filter(|values| problem.holds(values)).collect()
}
