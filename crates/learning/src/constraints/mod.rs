//! From a problem to a network. Each file has one kind of constraint: its clauses or propagator, with the reasons,
//! and its tests.

mod aliases;
mod all_different;
mod circuit;
mod cliques;
mod cumulative;
mod disjunctive;
mod element;
mod energy;
mod form;
mod function;
mod linear;
mod member;
mod product;
mod table;

use crate::bound::{Bound, LIMIT, Side, View};
use crate::network::Network;
use crate::relaxation::Rows;
use crate::{Stop, Watch};
use aliases::Aliases;
use form::Form;
pub use form::{common_divisor, merged};
use ponens_model::{Constraint, Problem, Truth, Value, Var};
use rustc_hash::FxHashMap;

/// So many clauses may be spent on reasoning value by value, where reasoning by bounds would also do.
const VALUE_CLAUSES: i64 = 2_000_000;

const WORK_PER_CONSTRAINT: u64 = 100;

type Built<T = ()> = Result<T, Stop>;

/// What a variable of the problem is in the network.
#[derive(Clone, Copy)]
pub enum Meaning {
    View(View),
    /// `low`, and one more if the bound is true.
    Flag {
        bound: Bound,
        low: i64,
    },
}

impl From<View> for Meaning {
    fn from(view: View) -> Meaning {
        Meaning::View(view)
    }
}

impl From<Bound> for Meaning {
    fn from(bound: Bound) -> Meaning {
        Meaning::Flag { bound, low: 0 }
    }
}

impl Meaning {
    pub fn at_least(self, value: i64) -> Bound {
        match self {
            Meaning::View(view) => view.at_least(value),
            Meaning::Flag { bound, low } if value == low + 1 => bound,
            Meaning::Flag { low, .. } => Bound::TRUE.when(value <= low),
        }
    }

    /// Its value, given one for each variable of the network.
    pub fn value(self, values: &[i64]) -> i64 {
        match self {
            Meaning::View(View { side, offset }) => side.value_in(values) + offset,
            Meaning::Flag { bound, low } => low + i64::from(bound.side().value_in(values) >= bound.value()),
        }
    }
}

pub struct Builder<'a> {
    network: Network,
    aliases: Aliases<'a>,
    /// By variable that leads its aliases. One is made only when it is needed, so that a truth value can be a bound.
    meanings: Vec<Option<Meaning>>,
    /// A variable from 0 to 1 for each bound that has been needed as a number.
    indicators: FxHashMap<Bound, View>,
    /// The truth value of each form that is known to be at most zero.
    comparisons: FxHashMap<Form, Bound>,
    value_clauses_left: i64,
    rows: Rows,
    exclusions: cliques::Exclusions,
    watch: Watch<'a>,
}

impl<'a> Builder<'a> {
    pub fn build<'w: 'a>(problem: &'a Problem, budget: u64, watch: Watch<'w>) -> Built<Builder<'a>> {
        let mut builder = Builder {
            network: Network::new(),
            aliases: Aliases::of(problem)?,
            meanings: vec![None; problem.domains.len()],
            indicators: FxHashMap::default(),
            comparisons: FxHashMap::default(),
            value_clauses_left: VALUE_CLAUSES,
            rows: Rows::default(),
            exclusions: Default::default(),
            watch,
        };
        builder.network.deadline = budget;
        for stage in [Stage::Naming, Stage::Reified, Stage::Linear, Stage::Global] {
            for (index, constraint) in problem.constraints.iter().enumerate() {
                if Stage::of(constraint) == stage && !builder.network.is_refuted {
                    builder.post(index, constraint)?;
                    builder.network.trail.work += WORK_PER_CONSTRAINT;
                    builder.poll()?;
                }
            }
            builder.propagate()?;
        }
        builder.check_cliques().map(|()| builder)
    }

    /// The network, the meaning of each variable of the problem, and what is linear about it.
    pub fn finish(mut self) -> Built<(Network, Vec<Meaning>, Rows)> {
        let variables = (0..self.meanings.len() as u32).map(Var);
        let meanings = variables.map(|var| self.meaning(var)).collect::<Built<_>>()?;
        self.propagate()?;
        (0..self.network.trail.variable_count()).try_for_each(|variable| self.relax_values(Side::of(variable)))?;
        Ok((self.network, meanings, self.rows))
    }

    /// Ties a variable to the truth values of its values, in the relaxation.
    fn relax_values(&mut self, side: Side) -> Built {
        if self.network.values.stretch_count(side) > 1 && !self.rows.is_too_large() {
            let choices: Vec<(i64, Bound)> = self.network.values.choices(&self.network.trail, side).collect();
            self.rows.add_encoding(&self.network.trail, side, &choices, choices.len() as i64 == self.size(side.into()));
        }
        self.poll()
    }

    fn poll(&mut self) -> Built {
        self.network.poll(self.watch)
    }

    fn propagate(&mut self) -> Built {
        if self.network.is_refuted { Ok(()) } else { self.network.propagate(self.watch).map(drop) }
    }

    fn post(&mut self, index: usize, constraint: &Constraint) -> Built {
        match constraint {
            Constraint::Linear { sum, relation, control } => match self.aliases.one_way(index) {
                Some(truth) => self.post_one_way(sum, control.expect("it has a control"), truth),
                None => self.post_linear(sum, *relation, *control),
            },
            Constraint::Member { var, set, control } => self.post_member(*var, set, *control),
            Constraint::Function { function, x, y, result, defined } => {
                let (operands, defined) =
                    ([self.view(*x)?, self.view(*y)?, self.view(*result)?], self.truth(*defined)?);
                self.post_function(*function, operands, defined)
            }
            Constraint::AllDifferent { variables, .. } => {
                self.views(variables).and_then(|views| self.post_all_different(&views))
            }
            Constraint::Circuit { successors } => self.views(successors).and_then(|views| self.post_circuit(&views)),
            Constraint::Element { index, items, result } => {
                let (index, items, result) = (self.view(*index)?, self.views(items)?, self.view(*result)?);
                self.post_element(index, &items, result)
            }
            Constraint::Table { variables, rows } => {
                let rows: Vec<Vec<i64>> = rows.iter().filter_map(|row| row.iter().map(word).collect()).collect();
                self.views(variables).and_then(|views| self.post_table(&views, rows))
            }
            Constraint::Count { variables, value, count } => self.post_count(variables, value, *count),
            Constraint::Cumulative { tasks, capacity } => self.post_cumulative(tasks, *capacity),
            Constraint::Serialized { tasks } => self.post_serialized(tasks),
            Constraint::Disjoint2 { rectangles } => self.post_disjoint2(rectangles),
        }
    }

    fn meaning(&mut self, var: Var) -> Built<Meaning> {
        let alias = self.aliases.find(var);
        let leader = match self.meanings[alias.leader.index()] {
            Some(known) => known,
            None => {
                let ranges = self.aliases.ranges(alias.leader);
                let view = match (ranges.first(), ranges.last()) {
                    (Some(&(min, _)), Some(&(_, max))) => self.new_view(min, max)?,
                    _ => View::constant(0),
                };
                self.restrict(view, &ranges);
                *self.meanings[alias.leader.index()].insert(view.into())
            }
        };
        Ok(match (leader, alias.is_negated) {
            (Meaning::View(view), is_negated) => Meaning::View(if is_negated { -view } else { view } + alias.offset),
            (Meaning::Flag { bound, low }, false) => Meaning::Flag { bound, low: alias.offset + low },
            (Meaning::Flag { bound, low }, true) => Meaning::Flag { bound: !bound, low: alias.offset - low - 1 },
        })
    }

    fn new_view(&mut self, min: i64, max: i64) -> Built<View> {
        Ok(if min == max { View::constant(min) } else { self.network.new_variable(min, max)?.into() })
    }

    pub fn view(&mut self, var: Var) -> Built<View> {
        match self.meaning(var)? {
            Meaning::View(view) => Ok(view),
            Meaning::Flag { bound, low } => Ok(self.indicator(bound)? + low),
        }
    }

    pub fn views(&mut self, variables: &[Var]) -> Built<Vec<View>> {
        variables.iter().map(|&var| self.view(var)).collect()
    }

    /// A view that is 1 where the bound is true, and else 0.
    fn indicator(&mut self, bound: Bound) -> Built<View> {
        let (trail, side) = (&self.network.trail, bound.side());
        if !trail.is_open(bound) {
            return Ok(View::constant(trail.is_true(bound).into()));
        } else if trail.max(side) - trail.min(side) == 1 {
            return Ok(View { side, offset: -trail.min(side) });
        } else if side.is_negated() {
            return Ok(-self.indicator(!bound)? + 1);
        } else if let Some(&known) = self.indicators.get(&bound) {
            return Ok(known);
        }
        let flag = self.network.new_flag()?;
        self.equate(flag, bound);
        self.indicators.insert(bound, flag.side().into());
        Ok(flag.side().into())
    }

    /// A missing truth value is true.
    fn truth(&mut self, truth: Option<Truth>) -> Built<Bound> {
        let Some(Truth { var, positive }) = truth else { return Ok(Bound::TRUE) };
        let meaning = self.meaning(var)?;
        self.network.add_clause([meaning.at_least(0)]);
        self.network.add_clause([!meaning.at_least(2)]);
        Ok(meaning.at_least(1).when(positive))
    }

    /// Makes a truth value stand for a bound, if it can still be given a meaning. Otherwise the two are tied.
    fn define(&mut self, truth: Option<Truth>, bound: Bound) -> Built {
        if let Some(Truth { var, positive }) = truth
            && let alias = self.aliases.find(var)
            && self.meanings[alias.leader.index()].is_none()
            && let low = if alias.is_negated { alias.offset - 1 } else { -alias.offset }
            && self.aliases.ranges(alias.leader) == [(low, low + 1)]
        {
            let bound = bound.when(positive != alias.is_negated);
            self.meanings[alias.leader.index()] = Some(Meaning::Flag { bound, low });
        }
        self.truth(truth).map(|known| self.equate(known, bound))
    }

    fn has_meaning(&mut self, var: Var) -> bool {
        let leader = self.aliases.find(var).leader;
        self.meanings[leader.index()].is_some()
    }

    fn equate(&mut self, first: Bound, second: Bound) {
        if first != second {
            self.network.add_clause([!first, second]);
            self.network.add_clause([first, !second]);
        }
    }

    fn min(&self, view: View) -> i64 {
        self.network.trail.min(view)
    }

    fn max(&self, view: View) -> i64 {
        self.network.trail.max(view)
    }

    fn size(&self, view: View) -> i64 {
        self.network.values.size(&self.network.trail, view)
    }

    /// Whether so many more clauses may be spent on single values. If so, they are counted.
    fn can_afford(&mut self, clauses: i64) -> bool {
        let is_affordable = clauses <= self.value_clauses_left;
        self.value_clauses_left -= if is_affordable { clauses } else { 0 };
        is_affordable
    }
}

/// Constraints are posted in this order.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    /// Its control may be just another name for a bound.
    Naming,
    Reified,
    Linear,
    /// It gains from domains that the others have narrowed.
    Global,
}

impl Stage {
    fn of(constraint: &Constraint) -> Stage {
        match constraint {
            Constraint::Member { .. } => Stage::Naming,
            Constraint::Linear { sum, control: Some(_), .. } if sum.terms.len() == 1 => Stage::Naming,
            Constraint::Linear { control: Some(_), .. } => Stage::Reified,
            Constraint::Linear { .. } => Stage::Linear,
            _ => Stage::Global,
        }
    }
}

/// The word, if a variable could have it.
fn word(value: &Value) -> Option<i64> {
    value.word().filter(|word| (-LIMIT..=LIMIT).contains(word))
}

/// A word that compares with every value of a variable as this does.
pub fn clamped(value: &Value) -> i64 {
    word(value).unwrap_or(value.sign() * (LIMIT + 1))
}
