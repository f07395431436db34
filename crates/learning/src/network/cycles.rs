//! Sums can raise each other's bounds round a cycle, one small step at a time, until a huge domain is used up. Adding
//! them up cancels the variables of the cycle, and gives the outcome at once.

use super::Network;
use super::trail::{Outcome, ROOT, Reason};
use crate::bound::{Bound, Side};
use crate::constraints::{common_divisor, merged};

/// A cycle is looked for after so many events without a decision, and then after each so many more.
pub const EVENTS_PER_LOOK: usize = if cfg!(test) { 3 } else { 1024 };

const MAX_CYCLE: usize = 64;

/// No sum of the terms is beyond this.
const MAX_REACH: i128 = 1 << 60;

/// If the conditions are true, the terms add up to at most the limit. The weights are positive.
pub struct Inequality {
    pub terms: Vec<(i64, Side)>,
    pub limit: i64,
    pub conditions: Vec<Bound>,
}

impl Inequality {
    fn weight_of(&self, side: Side) -> Option<i64> {
        self.terms.iter().find(|&&(_, other)| other == side).map(|&(weight, _)| weight)
    }
}

impl Network {
    /// The inequality that made an event, if it was an edge or a sum.
    fn inequality_behind(&self, event: u32) -> Option<Inequality> {
        match self.trail.events.get(event as usize)?.reason {
            Reason::Edge { edge, .. } => Some(self.edges.inequality(edge)),
            Reason::Sum { sum, term: Some(_) } => Some(self.sums.inequality(sum)),
            _ => None,
        }
    }

    /// The latest event before `at` that raised one of the terms.
    fn trigger(&self, inequality: &Inequality, at: u32) -> Option<u32> {
        let bounded = -self.trail.events[at as usize].new.side();
        let others = inequality.terms.iter().filter(|&&(_, side)| side != bounded);
        let causes = others.map(|&(_, side)| self.trail.cause(side.at_least(self.trail.min_before(side, at))));
        causes.filter(|&event| event != ROOT).max()
    }

    /// The steps, each a side and what raised it, that lead back from the latest event until a side repeats.
    fn latest_cycle(&mut self) -> Option<Vec<(Side, Inequality)>> {
        let (mut path, mut at) = (Vec::new(), self.trail.events.len().checked_sub(1)? as u32);
        while path.len() < MAX_CYCLE {
            let side = self.trail.events[at as usize].new.side();
            if let Some(start) = path.iter().position(|&(earlier, _)| earlier == side) {
                return Some(path.split_off(start));
            }
            let inequality = self.inequality_behind(at)?;
            self.trail.work += 8 * inequality.terms.len() as u64;
            at = self.trigger(&inequality, at)?;
            path.push((side, inequality));
        }
        None
    }

    /// Divides by what the weights of the cycle's variables have in common, and rounds down. A term that this does
    /// not divide counts with its least value.
    fn rounded(&self, Inequality { mut terms, mut limit, mut conditions }: Inequality, cycle: &[usize]) -> Inequality {
        let in_cycle = terms.iter().filter(|(_, side)| cycle.contains(&side.variable()));
        let divisor = in_cycle.fold(0, |divisor, &(weight, _)| common_divisor(divisor, weight)).max(1);
        for (weight, side) in terms.extract_if(.., |&mut (weight, _)| weight % divisor != 0) {
            limit -= weight * self.trail.min(side);
            conditions.push(self.trail.bound(side));
        }
        terms.iter_mut().for_each(|(weight, _)| *weight /= divisor);
        Inequality { terms, limit: limit.div_euclid(divisor), conditions }
    }

    /// The two, multiplied so that `side` cancels.
    fn resolve(&self, first: Inequality, (side, second): (Side, Inequality)) -> Option<Inequality> {
        let Some(in_first) = first.weight_of(side) else { return Some(first) };
        let parts = [(second.weight_of(-side)?, first), (in_first, second)];
        let reach = |(factor, part): &(i64, Inequality)| {
            let terms = part
                .terms
                .iter()
                .map(|&(weight, side)| i128::from(weight) * i128::from(self.trail.root_magnitude(side) + 1));
            (terms.sum::<i128>() + i128::from(part.limit).abs()).saturating_mul(i128::from(*factor)).min(MAX_REACH)
        };
        (parts.iter().map(reach).sum::<i128>() < MAX_REACH).then(|| Inequality {
            terms: merged(
                parts
                    .iter()
                    .flat_map(|(factor, part)| part.terms.iter().map(move |&(weight, side)| (factor * weight, side)))
                    .collect(),
            ),
            limit: parts.iter().map(|(factor, part)| factor * part.limit).sum(),
            conditions: parts.iter().flat_map(|(_, part)| &part.conditions).copied().collect(),
        })
    }

    #[cold]
    pub(super) fn shorten_cycle(&mut self) -> Outcome {
        let steps = self.latest_cycle().unwrap_or_default();
        let cycle: Vec<usize> = steps.iter().map(|(side, _)| side.variable()).collect();
        let mut steps = steps.into_iter().map(|(side, inequality)| (side, self.rounded(inequality, &cycle)));
        let total = steps.next().and_then(|(_, first)| steps.try_fold(first, |total, step| self.resolve(total, step)));
        total.map_or(Ok(()), |total| self.trail.enforce(total))
    }
}

#[cfg(test)]
mod tests {
    use crate::audit::check;
    use crate::{Settings, Solver};
    use ponens_model::{Constraint, Problem, Relation, Set, Sum, Value};

    #[test]
    fn small_cycles() {
        check(|m| {
            let [x, y, z] = [13, 13, 2].map(|most| m.var_within(0, most));
            for (first, second) in [(x, y), (y, x)] {
                let sum = Sum::from(m.number()).plus(m.random.i64(1..=3), &Sum::from(first).plus(-1, &second.into()));
                let (sum, control) = (sum.plus(m.sign(), &z.into()), m.control());
                m.post(Constraint::Linear { sum, relation: Relation::AtMost, control });
            }
        });
    }

    #[test]
    fn a_cycle_that_only_rounding_refutes_is_shortened() {
        let mut problem = Problem::default();
        let [x, y] = [(); 2].map(|()| problem.new_var(Set::range(Value::ZERO, 10_000_000_000.into())));
        let rest = problem.new_var(Set::range(Value::ONE, 2.into()));
        let sum = Sum::from(rest).plus(3, &x.into()).plus(-3, &y.into());
        problem.constraints.push(Constraint::Linear { sum, relation: Relation::Equal, control: None });
        let mut solver =
            Solver::new(&problem, Settings { phases: Vec::new(), is_free: true, seed: 0 }, &mut |_| false).unwrap();
        assert_eq!(solver.solve(&[], u64::MAX, &mut |_| false), Ok(false));
    }

    #[test]
    fn a_cycle_on_huge_domains_is_refuted() {
        let mut problem = Problem::default();
        let [x, y, z] = [(); 3].map(|()| problem.new_var(Set::range(Value::ZERO, 10_000_000_000.into())));
        for (first, second) in [(x, y), (y, x)] {
            let sum = Sum::from(Value::ONE).plus(1, &first.into()).plus(1, &z.into()).plus(-1, &second.into());
            problem.constraints.push(Constraint::Linear { sum, relation: Relation::AtMost, control: None });
        }
        let mut solver =
            Solver::new(&problem, Settings { phases: Vec::new(), is_free: true, seed: 0 }, &mut |_| false).unwrap();
        assert_eq!(solver.solve(&[], u64::MAX, &mut |_| false), Ok(false));
    }
}
