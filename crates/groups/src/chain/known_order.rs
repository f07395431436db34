//! Chains of groups whose order is known. Such a chain is complete when it reaches that order, so it needs no proof.

use super::Chain;
use crate::{Permutation, Point, Refusal, ShouldStop, go_on, seeded};
use dashu_int::UBig;

/// Gives random elements of a group.
type Draw<'a> = &'a mut dyn FnMut() -> Permutation;

impl Chain {
    /// The base is in ascending order, as for [`Chain::along`].
    pub(crate) fn of_order(order: &UBig, degree: usize, draw: Draw, should_stop: ShouldStop) -> Result<Chain, Refusal> {
        Chain::fill(order, Permutation::identity(degree).images(), draw, should_stop)
    }

    /// The same group with a base that follows `points`, which has every point once. The subgroup of each level fixes
    /// all that come before its base point.
    pub(crate) fn along(&self, points: &[Point], should_stop: ShouldStop) -> Result<Chain, Refusal> {
        let mut random = seeded();
        Chain::fill(&self.order(), points, &mut || self.random_element(0, &mut random), should_stop)
    }

    fn fill(order: &UBig, points: &[Point], draw: Draw, should_stop: ShouldStop) -> Result<Chain, Refusal> {
        let mut chain = Chain::trivial(points.len(), &[])?;
        while chain.order() < *order {
            go_on(should_stop)?;
            let (mut element, mut depth) = (draw(), 0);
            for &point in points {
                let is_base = chain.levels.get(depth).is_some_and(|level| level.base == point);
                if element.image(point) != point {
                    if !is_base {
                        chain.insert_level(depth, point)?;
                    }
                    let Some(back) = chain.levels[depth].way_back(element.image(point)) else {
                        chain.add_strong_generator(depth, element)?;
                        break;
                    };
                    element.append(back);
                }
                depth += usize::from(is_base);
            }
        }
        Ok(chain)
    }

    /// Random elements that generate the group. Few do, where a chain has some for every level.
    pub(crate) fn few_generators(&self, should_stop: ShouldStop) -> Result<Vec<Permutation>, Refusal> {
        let (mut part, mut random, order) = (Chain::trivial(self.degree, &[])?, seeded(), self.order());
        while part.order() < order {
            part.include(self.random_element(0, &mut random), should_stop)?;
        }
        Ok(part.generators)
    }
}
