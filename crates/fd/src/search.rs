//! Depth-first search with two-way branching. It can hand its open decisions to its caller, and go on from any of them.

use crate::{Model, Monitor, Outcome, Stop, Store, Value, Var};
use ponens_model::{Branching, Literal, Order, Selection, Strategy, Test};

/// A decision whose other branch has not been tried.
pub struct Decision {
    /// The state before it, and the number of variables that had been fixed by then.
    pub mark: usize,
    pub fixed: usize,
    pub other: Literal,
    /// All variables of the search before this position were fixed.
    first_open: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Progress {
    Solved,
    /// The monitor wants to look at what has been fixed.
    Paused,
}

pub struct Search {
    pub strategy: Strategy,
    /// Their domains are finite.
    pub variables: Vec<Var>,
    /// A variable that must stay at or below a value.
    pub ceiling: Option<(Var, Value)>,
    /// The search gives up when [`Model::failures`] reaches this.
    pub failure_limit: u64,
    pub random: fastrand::Rng,
    pub open: Vec<Decision>,
}

impl Search {
    /// Searches from the present state, or from the other branch of an earlier decision.
    pub fn run(
        &mut self,
        model: &mut Model,
        mut branch: Option<Literal>,
        monitor: &mut dyn Monitor,
    ) -> Outcome<Progress> {
        model.counts_conflicts |= self.strategy.selection == Selection::WeightedDegree;
        let mut first_open = 0;
        if branch.is_none() {
            self.variables.iter().for_each(|&var| model.catch_up(var));
        }
        loop {
            let known = model.store.fixed.len();
            let is_enumerating =
                |branch: &&Literal| self.strategy.branching == Branching::Enumerate && branch.test == Test::IsNot;
            let same_variable = branch.as_ref().filter(is_enumerating).map(|branch| branch.var);
            match self.descend(model, branch.take()).and_then(|()| model.propagate(monitor)) {
                Ok(()) if monitor.should_pause(&model.store.fixed[known..]) => return Ok(Progress::Paused),
                Ok(()) => {
                    first_open +=
                        self.variables[first_open..].iter().take_while(|&&var| model.store.is_fixed(var)).count();
                    let same_variable = same_variable.filter(|&var| !model.store.is_fixed(var));
                    let Some(var) = same_variable.or_else(|| self.select(model, first_open)) else {
                        return Ok(Progress::Solved);
                    };
                    let other = !&*branch.insert(self.choose(model, var));
                    self.open.push(Decision { mark: model.mark(), fixed: model.store.fixed.len(), other, first_open });
                    model.nodes += 1;
                    let is_leftmost = self.strategy.selection == Selection::Leftmost;
                    model.store.spend(if is_leftmost { 1 } else { self.variables.len() - first_open }, monitor)?;
                }
                Err(Stop::Conflict) => {
                    model.failures += 1;
                    let decision = self.open.pop().ok_or(Stop::Conflict)?;
                    if model.failures >= self.failure_limit {
                        return Err(Stop::OutOfBudget);
                    }
                    model.undo(decision.mark);
                    model.store.fixed.truncate(decision.fixed);
                    (model.store.differences_applied, first_open) = (decision.fixed, decision.first_open);
                    branch = Some(decision.other);
                }
                Err(stop) => return Err(stop),
            }
        }
    }

    fn descend(&self, model: &mut Model, branch: Option<Literal>) -> Outcome {
        let store = &mut model.store;
        if let Some((objective, most)) = &self.ceiling {
            store.confine(*objective, &Value::Inf, most)?;
        }
        let Some(Literal { var, test, value }) = branch else { return Ok(()) };
        match test {
            Test::Is => store.fix(var, &value),
            Test::IsNot => store.exclude(var, &value),
            Test::AtMost => store.confine(var, &Value::Inf, &value),
            Test::AtLeast => store.confine(var, &value, &Value::Sup),
        }
    }

    fn select(&mut self, model: &Model, first_open: usize) -> Option<Var> {
        let store = &model.store;
        let mut open = self.variables[first_open..].iter().copied().filter(|&var| !store.is_fixed(var));
        match self.strategy.selection {
            Selection::Leftmost => open.next(),
            Selection::SmallestDomain => {
                let mut best = open.next().map(|var| (store.size(var), var))?;
                while best.0 > 2
                    && let Some(var) = open.next()
                {
                    best = std::cmp::min_by_key(best, (store.size(var), var), |(size, _)| *size);
                }
                Some(best.1)
            }
            Selection::LargestDomain => open.min_by_key(|&var| std::cmp::Reverse(store.size(var))),
            Selection::MostConstrained => {
                let least = open.clone().map(|var| store.size(var)).min()?;
                open.filter(|&var| store.size(var) == least).min_by_key(|&var| std::cmp::Reverse(model.degree(var)))
            }
            Selection::LowestMinimum => open.min_by_key(|&var| store.low(var)),
            Selection::HighestMaximum => open.min_by_key(|&var| std::cmp::Reverse(store.high(var))),
            Selection::WeightedDegree => {
                let ratio = |var: Var| {
                    let variable = &store.variables[var.index()];
                    let degree: usize = variable.watchers.iter().map(Vec::len).sum();
                    store.size(var) as f64 / (1 + degree as u64 + variable.conflicts) as f64
                };
                open.map(|var| (ratio(var), var)).min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, var)| var)
            }
            Selection::Random => self.random.choice(open.collect::<Vec<_>>()),
        }
    }

    fn choose(&mut self, model: &Model, var: Var) -> Literal {
        let store = &model.store;
        let middle = || (&store.low(var) + &store.high(var)).div_floor(&2.into());
        let median = || value_at(store, var, (countable_size(store, var) - 1) / 2);
        let (test, value) = match (self.strategy.branching, self.strategy.order) {
            (Branching::Bisect, Order::Median) => (Test::AtMost, median()),
            (Branching::Bisect, Order::Up) => (Test::AtMost, middle()),
            (Branching::Bisect, Order::Random) if self.random.bool() => (Test::AtMost, middle()),
            (Branching::Bisect, Order::Down | Order::Random) => (Test::AtLeast, middle().plus(1)),
            (_, Order::Up) => (Test::Is, store.low(var)),
            (_, Order::Down) => (Test::Is, store.high(var)),
            (_, Order::Median) => (Test::Is, median()),
            (_, Order::Random) => (Test::Is, value_at(store, var, self.random.u64(0..countable_size(store, var)))),
        };
        Literal { var, test, value }
    }
}

fn countable_size(store: &Store, var: Var) -> u64 {
    store.size(var).min(i64::MAX as u64)
}

/// The value that has so many below it.
fn value_at(store: &Store, var: Var, rank: u64) -> Value {
    let mut rank = Value::Word(rank as i64);
    let is_here = |(low, high): &(Value, Value)| {
        let value = low + &rank;
        rank = (&value - high).plus(-1);
        (value <= *high).then_some(value)
    };
    store.set(var).ranges().iter().find_map(is_here).unwrap_or_else(|| store.low(var))
}
