//! `z = f(x, y)`: as a table where that is small, else by simpler constraints, else once `x` and `y` are known.

use super::{Builder, Built, clamped, word};
use crate::bound::{Bound, View};
use crate::network::{Outcome, Priority, Propagator, Trail};
use ponens_model::Relation::{AtMost, Equal};
use ponens_model::{Function, Value};

/// A function becomes a table if that has at most so many rows.
const MAX_ROWS: i64 = if cfg!(test) { 12 } else { 256 };

/// The same for one that has no better way.
const MAX_ROWS_OF_LAST_RESORT: i64 = 16 * MAX_ROWS;

/// A power up to this is a chain of products.
const MAX_EXPONENT: i64 = 4;

struct Application {
    function: Function,
    operands: [View; 3],
    defined: Bound,
}

fn evaluate(function: Function, x: i64, y: i64) -> Option<Option<Value>> {
    function.evaluate(&x.into(), &y.into()).ok()
}

impl Builder<'_> {
    pub(super) fn post_function(&mut self, function: Function, operands: [View; 3], defined: Bound) -> Built {
        let [x, y, z] = operands;
        let row_count = self.size(x).saturating_mul(self.size(y));
        let exponent = self.network.trail.value(y).filter(|exponent| (2..=MAX_EXPONENT).contains(exponent));
        if !function.is_partial() || (function == Function::Power && self.min(y) >= 0) {
            self.network.add_clause([defined]);
        }
        match function {
            Function::Max => self.post_maximum(&[x, y], z),
            Function::Min => self.post_maximum(&[-x, -y], -z),
            Function::Times => self.post_product(x, y, z),
            _ if row_count <= MAX_ROWS && self.can_afford(row_count) => self.tabulate(function, operands, defined),
            Function::Abs => self.post_magnitude(x, z),
            Function::Sign => {
                self.restrict(z, &[(-1, 1)]);
                [0, 1].into_iter().for_each(|least| self.equate(x.at_least(least), z.at_least(least)));
                Ok(())
            }
            _ if function.divides() => self.post_division(function, operands, defined),
            Function::Power if let Some(exponent) = exponent => self.post_power(x, exponent, z),
            _ if row_count <= MAX_ROWS_OF_LAST_RESORT && self.can_afford(row_count) => {
                self.tabulate(function, operands, defined)
            }
            _ => {
                let sides = [x.side, -x.side, y.side, -y.side];
                self.network.add_propagator(Application { function, operands, defined }, Priority::Cheap, sides);
                Ok(())
            }
        }
    }

    fn tabulate(&mut self, function: Function, [x, y, z]: [View; 3], defined: Bound) -> Built {
        let values = |view| self.network.values.ranges(&self.network.trail, view).flatten();
        let row = |(a, b)| {
            let result = evaluate(function, a, b)?;
            Some(vec![a, b, result.as_ref().map_or(Some(0), word)?, result.is_some().into()])
        };
        let rows = values(x).flat_map(|a| values(y).map(move |b| (a, b))).filter_map(row).collect();
        let defined = self.indicator(defined)?;
        self.post_table(&[x, y, z, defined], rows)
    }

    fn post_power(&mut self, base: View, exponent: i64, result: View) -> Built {
        let (mut power, reach) = (base, self.reach(result));
        for _ in 2..exponent {
            let next = self.new_view(-reach, reach)?;
            self.post_product(power, base, next)?;
            power = next;
        }
        self.post_product(power, base, result)
    }

    /// The greatest magnitude of a view.
    fn reach(&self, view: View) -> i64 {
        self.max(view).max(-self.min(view))
    }

    /// `x = y · quotient + remainder`, where a divisor of zero counts as one.
    fn post_division(&mut self, function: Function, [x, y, z]: [View; 3], defined: Bound) -> Built {
        let is_zero = self.network.is(y, 0)?;
        let divisor = if self.network.trail.is_false(is_zero) {
            y
        } else {
            let divisor = self.new_view(self.min(y), self.max(y).max(1))?;
            self.relate(!is_zero, &[(1, divisor), (-1, y)], Equal)?;
            self.relate(is_zero, &[(1, divisor + -1)], Equal)?;
            self.network.exclude(divisor, [(0, 0)]);
            divisor
        };
        let (reach, room) = (self.reach(x), (self.reach(divisor) - 1).max(0));
        let (quotient, remainder) = (self.new_view(-reach, reach)?, self.new_view(-room, room)?);
        match self.network.trail.value(divisor) {
            Some(known) => self.relate(Bound::TRUE, &[(known, quotient), (1, remainder), (-1, x)], Equal)?,
            None => {
                let product = self.new_view(-reach - room, reach + room)?;
                self.post_product(divisor, quotient, product)?;
                self.relate(Bound::TRUE, &[(1, product), (1, remainder), (-1, x)], Equal)?;
            }
        }
        let (size, sign_giver) =
            (self.magnitude(divisor)?, if matches!(function, Function::Div | Function::Mod) { divisor } else { x });
        for (remainder, sign_giver) in [(remainder, sign_giver), (-remainder, -sign_giver)] {
            self.relate(Bound::TRUE, &[(1, remainder + 1), (-1, size)], AtMost)?;
            self.network.add_clause([sign_giver.at_most(-1), remainder.at_least(0)]);
        }
        let is_whole = if function == Function::ExactDiv { self.network.is(remainder, 0)? } else { Bound::TRUE };
        self.network.add_clause([!defined, !is_zero]);
        self.network.add_clause([!defined, is_whole]);
        self.network.add_clause([defined, is_zero, !is_whole]);
        let result = if matches!(function, Function::Rem | Function::Mod) { remainder } else { quotient };
        self.relate(defined, &[(1, result), (-1, z)], Equal)?;
        self.relate(!defined, &[(1, z)], Equal)
    }
}

impl Propagator for Application {
    fn propagate(&mut self, trail: &mut Trail) -> Outcome {
        let [x, y, z] = self.operands;
        let (Some(a), Some(b)) = (trail.value(x), trail.value(y)) else { return Ok(()) };
        let reason = trail.store([x.at_least(a), x.at_most(a), y.at_least(b), y.at_most(b)]);
        let Some(result) = evaluate(self.function, a, b) else { return trail.set(Bound::FALSE, reason) };
        trail.work += 16 + result.as_ref().map_or(0, Value::heap_bytes) as u64;
        let value = result.as_ref().map_or(0, clamped);
        [self.defined.when(result.is_some()), z.at_least(value), z.at_most(value)]
            .into_iter()
            .try_for_each(|bound| trail.set(bound, reason))
    }
}

#[cfg(test)]
mod tests {
    use crate::audit::check;
    use ponens_model::Constraint;
    use ponens_model::Function::{self, *};

    fn check_all(functions: &[Function]) {
        check(|m| {
            let function = functions[m.random.usize(..functions.len())];
            let constraint =
                Constraint::Function { function, x: m.var(), y: m.var(), result: m.var(), defined: m.control() };
            m.post(constraint);
        });
    }

    #[test]
    fn products() {
        check_all(&[Times, Times, Power]);
    }

    #[test]
    fn divisions() {
        check_all(&[Quotient, Div, ExactDiv, Rem, Mod]);
    }

    #[test]
    fn extremes() {
        check_all(&[Min, Max, Abs, Sign]);
    }

    #[test]
    fn bits() {
        check_all(&[And, Or, Xor, ShiftLeft, ShiftRight, Msb, Lsb, Popcount]);
    }
}
