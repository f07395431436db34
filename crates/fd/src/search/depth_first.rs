//! Depth-first search with two-way branching. It can stop after a failure and go on, or hand its open decisions to its
//! caller, who may go on from any of them.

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
    /// The parts of the whole search that lie under its first branch, and under the other.
    shares: [f32; 2],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Progress {
    Solved,
    /// The monitor wants to look at what has been fixed.
    Paused,
}

pub struct DepthFirst {
    pub strategy: Strategy,
    /// Their domains are finite.
    pub variables: Vec<Var>,
    pub open: Vec<Decision>,
    /// A variable that must stay at or below a value.
    pub(super) ceiling: Option<(Var, Value)>,
    /// A run ends with [`Stop::OutOfBudget`] when [`Model::failures`] or [`Store::work`] has reached its limit.
    pub(super) failure_limit: u64,
    pub(super) work_limit: u64,
    random: fastrand::Rng,
    /// The branch to take next.
    branch: Option<Literal>,
    first_open: usize,
    /// The part of the whole search that lies under that branch, if every value is as much work as any other.
    share: f32,
    /// The part that has been searched, by the same guess.
    pub(super) done: f64,
}

impl DepthFirst {
    /// It starts from the present state, or from the other branch of an earlier decision.
    pub fn new(strategy: Strategy, variables: Vec<Var>, branch: Option<Literal>, random: fastrand::Rng) -> DepthFirst {
        DepthFirst {
            strategy,
            variables,
            open: Vec::new(),
            ceiling: None,
            failure_limit: u64::MAX,
            work_limit: u64::MAX,
            random,
            branch,
            first_open: 0,
            share: 1.0,
            done: 0.0,
        }
    }

    pub(super) fn prepare(&self, model: &mut Model) {
        model.counts_conflicts |= self.strategy.selection == Selection::WeightedDegree;
        if self.branch.is_none() {
            self.variables.iter().for_each(|&var| model.catch_up(var));
        }
    }

    pub(super) fn seed(&self) -> u64 {
        self.random.get_seed()
    }

    /// Whether solutions must come in ascending or descending order.
    pub(super) fn is_lexicographic(&self) -> bool {
        self.strategy.selection == Selection::Leftmost && matches!(self.strategy.order, Order::Up | Order::Down)
    }

    pub(super) fn run(&mut self, model: &mut Model, monitor: &mut dyn Monitor) -> Outcome<Progress> {
        loop {
            let is_enumerating =
                |branch: &&Literal| self.strategy.branching == Branching::Enumerate && branch.test == Test::IsNot;
            let same_variable = self.branch.as_ref().filter(is_enumerating).map(|branch| branch.var);
            match self.descend(model, monitor) {
                Ok(true) => return Ok(Progress::Paused),
                Ok(false) => {
                    let same_variable = same_variable.filter(|&var| !model.store.is_fixed(var));
                    let Some(var) = same_variable.or_else(|| self.next_variable(model)) else {
                        return Ok(Progress::Solved);
                    };
                    let branch = self.choose(model, var);
                    self.decide(model, branch, monitor)?;
                }
                Err(Stop::Conflict) => {
                    model.failures += 1;
                    self.backtrack(model)?;
                }
                Err(stop) => return Err(stop),
            }
        }
    }

    /// Takes the next branch. True if the monitor wants to look at what that has fixed.
    #[inline]
    fn descend(&mut self, model: &mut Model, monitor: &mut dyn Monitor) -> Outcome<bool> {
        let known = model.store.fixed.len();
        if let Some((objective, most)) = &self.ceiling {
            model.store.confine(*objective, &Value::Inf, most)?;
        }
        if let Some(branch) = self.branch.take() {
            impose(&mut model.store, &branch)?;
        }
        model.propagate(monitor).map(|()| monitor.should_pause(&model.store.fixed[known..]))
    }

    #[inline]
    fn decide(&mut self, model: &mut Model, branch: Literal, monitor: &mut dyn Monitor) -> Outcome {
        let ways = if branch.test == Test::Is { model.store.size(branch.var) as f32 } else { 2.0 };
        let shares = [self.share / ways, self.share - self.share / ways];
        let (fixed, other, first_open) = (model.store.fixed.len(), !&branch, self.first_open);
        self.open.push(Decision { mark: model.mark(), fixed, other, first_open, shares });
        (self.branch, self.share) = (Some(branch), shares[0]);
        model.nodes += 1;
        let is_leftmost = self.strategy.selection == Selection::Leftmost;
        model.store.spend(if is_leftmost { 1 } else { self.variables.len() - first_open }, monitor)
    }

    /// Gives up the present branch, for the other one of the latest open decision.
    #[inline]
    pub(super) fn backtrack(&mut self, model: &mut Model) -> Outcome {
        let decision = self.open.pop().ok_or(Stop::Conflict)?;
        self.return_to(model, &decision);
        self.done += f64::from(std::mem::replace(&mut self.share, decision.shares[1]));
        self.branch = Some(decision.other);
        let is_spent = model.failures >= self.failure_limit || model.store.work() >= self.work_limit;
        if is_spent { Err(Stop::OutOfBudget) } else { Ok(()) }
    }

    #[inline]
    fn return_to(&mut self, model: &mut Model, decision: &Decision) {
        model.undo_search(decision.mark, decision.fixed);
        self.first_open = decision.first_open;
    }

    /// Takes back all open decisions, and comes to a fixed point. True if the monitor wants to look at that.
    pub(super) fn rewind(&mut self, model: &mut Model, monitor: &mut dyn Monitor) -> Outcome<bool> {
        if let Some(first) = std::mem::take(&mut self.open).first() {
            self.return_to(model, first);
            (self.branch, self.share) = (None, first.shares[0] + first.shares[1]);
            self.done = f64::from(1.0 - self.share);
        }
        self.descend(model, monitor)
    }

    /// Goes straight to a known solution, and leaves decisions open for all others. If the order is lexicographic, it
    /// is the first solution.
    pub(super) fn go_to(&mut self, model: &mut Model, values: &[Value], monitor: &mut dyn Monitor) -> Outcome {
        self.rewind(model, monitor)?;
        let sides = if self.strategy.order == Order::Down {
            [Test::AtMost, Test::AtLeast]
        } else {
            [Test::AtLeast, Test::AtMost]
        };
        for (position, value) in values.iter().enumerate() {
            for test in sides {
                let literal = Literal { var: self.variables[position], test, value: value.clone() };
                if literal.holds(&model.store.low(literal.var)) && literal.holds(&model.store.high(literal.var)) {
                    continue;
                } else if self.is_lexicographic() && test == sides[0] {
                    self.branch = Some(literal);
                } else {
                    self.decide(model, literal, monitor)?;
                }
                self.descend(model, monitor)?;
            }
            self.first_open = position + 1;
        }
        Ok(())
    }

    #[inline]
    fn next_variable(&mut self, model: &Model) -> Option<Var> {
        self.first_open +=
            self.variables[self.first_open..].iter().take_while(|&&var| model.store.is_fixed(var)).count();
        self.select(model, self.first_open)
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

#[inline]
fn impose(store: &mut Store, Literal { var, test, value }: &Literal) -> Outcome {
    match test {
        Test::Is => store.fix(*var, value),
        Test::IsNot => store.exclude(*var, value),
        Test::AtMost => store.confine(*var, &Value::Inf, value),
        Test::AtLeast => store.confine(*var, value, &Value::Sup),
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
