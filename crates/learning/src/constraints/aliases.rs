//! Variables that are one: `x = ±y + c`, and the truth values of two comparisons of which exactly one holds.

use super::{Built, clamped, word};
use crate::Stop;
use ponens_model::{Constraint, Problem, Relation, Set, Sum, Truth, Value, Var};
use rustc_hash::FxHashMap;
use std::borrow::Cow;

/// A variable is `±leader + offset`.
#[derive(Clone, Copy)]
pub struct Alias {
    pub leader: Var,
    pub is_negated: bool,
    pub offset: i64,
}

impl Alias {
    /// The same variable, in terms of what its leader follows.
    fn through(self, next: Alias) -> Alias {
        let offset = self.offset + if self.is_negated { -next.offset } else { next.offset };
        Alias { leader: next.leader, is_negated: self.is_negated != next.is_negated, offset }
    }

    /// The leader, in terms of `var`.
    fn reversed(self, var: Var) -> Alias {
        Alias { leader: var, offset: if self.is_negated { self.offset } else { -self.offset }, ..self }
    }
}

pub struct Aliases<'a> {
    /// By variable. A leader follows itself.
    links: Vec<Alias>,
    domains: Vec<Cow<'a, Set>>,
    /// The reified constraints, by position, that need only follow from this value of their control.
    one_way: FxHashMap<usize, bool>,
}

impl<'a> Aliases<'a> {
    pub fn of(problem: &'a Problem) -> Built<Aliases<'a>> {
        let fits = |domain: &Set| domain.is_empty() || word(domain.low()).and(word(domain.high())).is_some();
        if !problem.domains.iter().all(fits) {
            return Err(Stop::TooLarge);
        }
        let itself = |var| Alias { leader: Var(var), is_negated: false, offset: 0 };
        let mut aliases = Aliases {
            links: (0..problem.domains.len() as u32).map(itself).collect(),
            domains: problem.domains.iter().map(Cow::Borrowed).collect(),
            one_way: FxHashMap::default(),
        };
        let mut definitions = FxHashMap::default();
        for (index, constraint) in problem.constraints.iter().enumerate() {
            match constraint {
                Constraint::Linear { sum, relation: Relation::Equal, control: None } => _ = aliases.join(sum),
                Constraint::Linear { sum, relation: Relation::AtMost, control: Some(control) }
                    if sum.terms.len() > 1 =>
                {
                    definitions.insert(control.var, (index, sum, control.positive));
                }
                _ => {}
            }
        }
        for pair in problem.constraints.iter().filter_map(|constraint| as_disjunction(problem, constraint)) {
            let [Some(first), Some(second)] = pair.map(|truth| {
                let &(index, sum, positive) = definitions.get(&truth.var)?;
                let is_same = positive == truth.positive;
                Some((index, if is_same { sum.clone() } else { sum.clone().negation(Relation::AtMost).0 }, is_same))
            }) else {
                continue;
            };
            if least_value(problem, first.1.plus(1, &second.1)).sign() > 0
                && aliases.join(&Sum::from(Value::Word(-1)).plus(1, &pair[0].into()).plus(1, &pair[1].into()))
            {
                aliases.one_way.extend([(first.0, first.2), (second.0, second.2)]);
                pair.iter().for_each(|truth| _ = definitions.remove(&truth.var));
            }
        }
        Ok(aliases)
    }

    pub fn one_way(&self, constraint: usize) -> Option<bool> {
        self.one_way.get(&constraint).copied()
    }

    pub fn find(&mut self, var: Var) -> Alias {
        let mut alias = Alias { leader: var, is_negated: false, offset: 0 };
        loop {
            let next = self.links[alias.leader.index()];
            if next.leader == alias.leader {
                return alias;
            }
            // Each visit halves the path.
            let shortened = next.through(self.links[next.leader.index()]);
            self.links[alias.leader.index()] = shortened;
            alias = alias.through(shortened);
        }
    }

    /// The domain of a leader.
    pub fn ranges(&self, leader: Var) -> Vec<(i64, i64)> {
        self.domains[leader.index()].ranges().iter().map(|(low, high)| (clamped(low), clamped(high))).collect()
    }

    /// If the sum's being zero makes two variables one, joins them.
    fn join(&mut self, sum: &Sum) -> bool {
        let (&[(Value::Word(a @ (1 | -1)), x), (Value::Word(b @ (1 | -1)), y)], Some(constant)) =
            (&sum.terms[..], word(&sum.constant))
        else {
            return false;
        };
        let stated = Alias { leader: y, is_negated: a == b, offset: -a * constant };
        let of_x = self.find(x);
        let link = of_x.reversed(x).through(stated).through(self.find(y));
        if link.leader == of_x.leader {
            return false;
        }
        let own = self.domains[of_x.leader.index()].shifted(&(-link.offset).into());
        let allowed = if link.is_negated { own.negated() } else { own };
        self.domains[link.leader.index()] = Cow::Owned(self.domains[link.leader.index()].intersection(&allowed));
        self.links[of_x.leader.index()] = link;
        true
    }
}

/// The two truth values, if the constraint says just that one of them is true.
fn as_disjunction(problem: &Problem, constraint: &Constraint) -> Option<[Truth; 2]> {
    let Constraint::Linear { sum, relation: Relation::AtMost, control: None } = constraint else { return None };
    let &[(Value::Word(a @ (1 | -1)), x), (Value::Word(b @ (1 | -1)), y)] = &sum.terms[..] else { return None };
    let is_truth = |var: Var| problem.domains[var.index()].ranges() == [(Value::ZERO, Value::ONE)];
    (is_truth(x) && is_truth(y) && sum.constant.plus(a.max(0) + b.max(0)) == Value::ONE)
        .then_some([Truth { var: x, positive: a < 0 }, Truth { var: y, positive: b < 0 }])
}

fn least_value(problem: &Problem, mut sum: Sum) -> Value {
    sum.terms.sort_by_key(|&(_, var)| var);
    sum.terms.chunk_by(|a, b| a.1 == b.1).fold(sum.constant.clone(), |total, terms| {
        let factor = terms.iter().fold(Value::ZERO, |factor, (part, _)| &factor + part);
        let domain = &problem.domains[terms[0].1.index()];
        &total + &(&factor * if factor.sign() > 0 { domain.low() } else { domain.high() })
    })
}

#[cfg(test)]
mod tests {
    use crate::audit::check;
    use ponens_model::{Constraint, Relation, Sum};

    #[test]
    fn chains_of_offsets() {
        check(|m| {
            for _ in 0..3 {
                let sum = Sum::from(m.number()).plus(m.sign(), &m.var().into()).plus(m.sign(), &m.var().into());
                m.post(Constraint::Linear { sum, relation: Relation::Equal, control: None });
            }
        });
    }

    #[test]
    fn one_of_two_orders() {
        check(|m| {
            let (x, y, truths) = (m.var(), m.var(), [m.truth(), m.truth()]);
            for (sign, truth) in [1, -1].into_iter().zip(truths) {
                let sum = Sum::from(m.number()).plus(sign * m.sign(), &Sum::from(x).plus(-1, &y.into()));
                m.post(Constraint::Linear { sum, relation: Relation::AtMost, control: Some(truth) });
            }
            let [first, second] = truths.map(|truth| if m.sign() > 0 { truth } else { !truth });
            let sum = Sum::from(!first).plus(-1, &second.into());
            m.post(Constraint::Linear { sum, relation: Relation::AtMost, control: None });
        });
    }
}
