//! Products, by bounds. The propagator knows only factors that are not negative; signs are clauses.

use super::{Builder, Built};
use crate::bound::{Bound, LIMIT, View};
use crate::network::{Outcome, Priority, Propagator, Trail};
use ponens_model::Relation;

struct Product([View; 3]);

impl Builder<'_> {
    /// `z = x · y`.
    pub(super) fn post_product(&mut self, x: View, y: View, z: View) -> Built {
        let (x, y) = if self.max(x) - self.min(x) <= self.max(y) - self.min(y) { (x, y) } else { (y, x) };
        let (min, max) = (self.min(x), self.max(x));
        if max - min <= 1 {
            self.relate(x.at_most(min), &[(min, y), (-1, z)], Relation::Equal)?;
            self.relate(x.at_least(min + 1), &[(max, y), (-1, z)], Relation::Equal)?;
            if min == max {
                return Ok(());
            } else if min == 0 && self.min(y) >= 0 {
                self.network.add_clause([z.at_least(0)]);
                return self.relate(Bound::TRUE, &[(1, z), (-1, y)], Relation::AtMost);
            }
        }
        for (x, y) in [(x, y), (-x, -y)] {
            self.network.add_clause([x.at_most(-1), y.at_most(-1), z.at_least(0)]);
            self.network.add_clause([x.at_most(-1), y.at_least(1), z.at_most(0)]);
        }
        let first = self.magnitude(x)?;
        let views = [first, if x == y { first } else { self.magnitude(y)? }, self.magnitude(z)?];
        self.network.add_propagator(
            Product(views),
            Priority::Cheap,
            views.iter().flat_map(|view| [view.side, -view.side]),
        );
        Ok(())
    }

    /// A view of the absolute value.
    pub(super) fn magnitude(&mut self, view: View) -> Built<View> {
        if self.min(view) >= 0 {
            return Ok(view);
        } else if self.max(view) <= 0 {
            return Ok(-view);
        }
        let magnitude = self.new_view(0, self.max(view).max(-self.min(view)))?;
        self.post_magnitude(view, magnitude).map(|()| magnitude)
    }

    pub(super) fn post_magnitude(&mut self, view: View, magnitude: View) -> Built {
        self.network.add_clause([magnitude.at_least(0)]);
        for signed in [view, -view] {
            self.relate(Bound::TRUE, &[(1, signed), (-1, magnitude)], Relation::AtMost)?;
            self.relate(signed.at_least(0), &[(1, magnitude), (-1, signed)], Relation::AtMost)?;
        }
        Ok(())
    }
}

/// Exact as far as any variable reaches.
fn times(a: i64, b: i64) -> i64 {
    a.saturating_mul(b).min(LIMIT + 1)
}

impl Propagator for Product {
    fn propagate(&mut self, trail: &mut Trail) -> Outcome {
        let [x, y, z] = self.0;
        trail.work += 16;
        let (a, b) = (trail.min(x), trail.min(y));
        trail.set_because(z.at_least(times(a, b)), [x.at_least(a), y.at_least(b)])?;
        let (a, b) = (trail.max(x), trail.max(y));
        let (a_matters, b_matters) = (a == 0 || b != 0, a != 0);
        let reason = [a_matters.then_some(x.at_most(a)), b_matters.then_some(y.at_most(b))];
        trail.set_because(z.at_most(times(a, b)), reason.into_iter().flatten())?;
        for (factor, other) in [(x, y), (y, x)] {
            let (least, most) = (trail.min(other), trail.max(other));
            if least > 0 {
                let limit = trail.max(z) / least;
                let reason = [other.at_least(least), z.at_most((limit + 1) * least - 1)];
                trail.set_because(factor.at_most(limit), reason)?;
            }
            if most > 0 && trail.min(z) > 0 {
                let short = (trail.min(z) - 1) / most;
                trail.set_because(factor.at_least(short + 1), [other.at_most(most), z.at_least(short * most + 1)])?;
            }
        }
        Ok(())
    }
}
