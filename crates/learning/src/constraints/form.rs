//! Linear expressions in a normal form, where it shows whether they are clauses, differences or longer sums.

use super::{Builder, Built, Meaning};
use crate::Stop;
use crate::bound::{Bound, Side};
use crate::network::Trail;
use ponens_model::Sum;

/// No term or partial sum is beyond this.
const MAX_REACH: i128 = 1 << 60;

/// The weights are positive, and no variable is fixed.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Form {
    /// Different variables with more than two values, in order.
    pub numbers: Vec<(i64, Side)>,
    /// Each counts where it is true.
    pub flags: Vec<(i64, Bound)>,
    pub constant: i64,
}

impl Form {
    pub fn negated(&self) -> Form {
        Form {
            numbers: self.numbers.iter().map(|&(weight, side)| (weight, -side)).collect(),
            flags: self.flags.iter().map(|&(weight, flag)| (weight, !flag)).collect(),
            constant: -self.constant - self.flags.iter().map(|&(weight, _)| weight).sum::<i64>(),
        }
    }

    pub fn plus(mut self, amount: i64) -> Form {
        self.constant += amount;
        self
    }

    /// The form that is at most zero just where this is not.
    pub fn opposite(&self) -> Form {
        self.negated().plus(1)
    }

    pub fn min(&self, trail: &Trail) -> i64 {
        self.constant + self.numbers.iter().map(|&(weight, side)| weight * trail.min(side)).sum::<i64>()
    }

    pub fn max(&self, trail: &Trail) -> i64 {
        let numbers = self.numbers.iter().map(|&(weight, side)| weight * trail.max(side));
        self.constant + numbers.chain(self.flags.iter().map(|&(weight, _)| weight)).sum::<i64>()
    }

    /// With the least weights, and at most zero just where this is.
    pub fn reduced(mut self) -> Form {
        let weights =
            self.numbers.iter_mut().map(|(weight, _)| weight).chain(self.flags.iter_mut().map(|(weight, _)| weight));
        let mut weights: Vec<&mut i64> = weights.collect();
        let divisor = weights.iter().fold(0, |divisor, weight| common_divisor(divisor, **weight)).max(1);
        weights.iter_mut().for_each(|weight| **weight /= divisor);
        self.constant = -(-self.constant).div_euclid(divisor);
        self
    }
}

pub fn common_divisor(mut a: i64, mut b: i64) -> i64 {
    while b != 0 {
        (a, b) = (b, a % b);
    }
    a
}

/// One term for each variable, with a positive weight.
pub fn merged(mut terms: Vec<(i64, Side)>) -> Vec<(i64, Side)> {
    terms.sort_unstable_by_key(|&(_, side)| side);
    let merge = |terms: &[(i64, Side)]| {
        let side = terms[0].1;
        let weight: i64 = terms.iter().map(|&(weight, other)| if other == side { weight } else { -weight }).sum();
        (weight != 0).then_some(if weight > 0 { (weight, side) } else { (-weight, -side) })
    };
    terms.chunk_by(|a, b| a.1.variable() == b.1.variable()).filter_map(merge).collect()
}

impl Builder<'_> {
    pub(super) fn form_of(&mut self, sum: &Sum) -> Built<Form> {
        let terms =
            sum.terms.iter().map(|(weight, var)| Ok((weight.word().ok_or(Stop::TooLarge)?, self.meaning(*var)?)));
        let terms = terms.collect::<Built<Vec<_>>>()?;
        self.form(terms, sum.constant.word().ok_or(Stop::TooLarge)?)
    }

    pub(super) fn form<M: Into<Meaning>>(
        &self,
        terms: impl IntoIterator<Item = (i64, M)>,
        constant: i64,
    ) -> Built<Form> {
        let trail = &self.network.trail;
        let (mut form, mut reach) =
            (Form { numbers: Vec::new(), flags: Vec::new(), constant }, i128::from(constant).abs());
        for (weight, meaning) in terms {
            let meaning = meaning.into();
            let (offset, magnitude) = match meaning {
                Meaning::View(view) => (view.offset, trail.root_magnitude(view.side)),
                Meaning::Flag { low, .. } => (low, 0),
            };
            reach += i128::from(weight).abs() * i128::from(offset.abs() + magnitude + 1);
            if reach > MAX_REACH {
                return Err(Stop::TooLarge);
            }
            form.constant += weight * offset;
            match meaning {
                Meaning::View(view) => form.numbers.push((weight, view.side)),
                Meaning::Flag { bound, .. } if !trail.is_open(bound) => {
                    form.constant += weight * i64::from(trail.is_true(bound))
                }
                Meaning::Flag { bound, .. } if weight != 0 => {
                    form.constant += weight.min(0);
                    form.flags.push((weight.abs(), bound.when(weight > 0)));
                }
                Meaning::Flag { .. } => {}
            }
        }
        for (weight, side) in merged(std::mem::take(&mut form.numbers)) {
            let (min, max) = (trail.min(side), trail.max(side));
            if max - min > 1 {
                form.numbers.push((weight, side));
            } else {
                form.constant += weight * min;
                form.flags.extend((max > min).then_some((weight, side.at_least(max))));
            }
        }
        if reach > MAX_REACH { Err(Stop::TooLarge) } else { Ok(form) }
    }

    /// The terms and the constant of a form, with a variable for each flag.
    pub(super) fn as_terms(&mut self, form: &Form) -> Built<(Vec<(i64, Side)>, i64)> {
        let (mut terms, mut constant) = (form.numbers.clone(), form.constant);
        for &(weight, flag) in &form.flags {
            let view = self.indicator(flag)?;
            terms.extend((view.side != Side::ZERO).then_some((weight, view.side)));
            constant += weight
                .checked_mul(view.offset)
                .filter(|part| i128::from(*part).abs() < MAX_REACH)
                .ok_or(Stop::TooLarge)?;
        }
        Ok((merged(terms), constant))
    }
}
