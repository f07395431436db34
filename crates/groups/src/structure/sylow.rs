//! Sylow subgroups, by centralisers and by actions on fewer points (Butler and Cannon).
//!
//! The elements that act as a Sylow subgroup of some action include a Sylow subgroup of the whole. So a group is cut
//! down orbit by orbit. On one orbit, some element of order p commutes with a whole Sylow subgroup. Its centraliser
//! permutes its cycles, which are fewer than the points, and the elements that keep each cycle are a p-group.

use super::centraliser::Centraliser;
use super::centre::centre;
use super::colours::Orbitals;
use super::faithful::Faithful;
use super::symmetric::Symmetric;
use crate::action::{Action, orbits};
use crate::chain::Shuffler;
use crate::{Chain, Permutation, Point, Refusal, ShouldStop, go_on, seeded};
use dashu_int::UBig;

/// At least so many elements are compared before the search enters the best one's centraliser.
const COMPARED: usize = 6;
/// So many random factors may be tried to move one point.
const TRIES_TO_MOVE: usize = 8;

/// `prime` must be one.
pub fn sylow_subgroup(group: &Chain, prime: usize, should_stop: ShouldStop) -> Result<Vec<Permutation>, Refusal> {
    let (faithful, copy) = Faithful::new(group, should_stop)?;
    let found = Search { prime, random: seeded(), should_stop }.sylow(copy)?;
    Ok(faithful.restore_all(found.few_generators(should_stop)?))
}

struct Search<'a> {
    prime: usize,
    random: fastrand::Rng,
    should_stop: ShouldStop<'a>,
}

impl Search<'_> {
    /// The greatest power of the prime that divides the group's order.
    fn sylow_order(&self, group: &Chain) -> UBig {
        let mut power = UBig::ONE;
        for mut size in group.orbit_sizes() {
            while size % self.prime == 0 {
                size /= self.prime;
                power *= self.prime;
            }
        }
        power
    }

    fn sylow(&mut self, mut group: Chain) -> Result<Chain, Refusal> {
        let (wanted, degree) = (self.sylow_order(&group), group.degree());
        if wanted == group.order() {
            return Ok(group);
        }
        if wanted == UBig::ONE {
            return Chain::trivial(degree, &[]);
        }
        if let Some(symmetric) = Symmetric::recognise(&group) {
            let mut shuffler = Shuffler::new(symmetric.sylow_subgroup(self.prime));
            return Chain::of_order(&wanted, degree, &mut || shuffler.next(degree), self.should_stop);
        }
        let orbits = orbits(group.generators(), degree);
        if orbits[0].len() == degree {
            return self.sylow_of_transitive(&group, &wanted);
        }
        for half in orbits.chunks(orbits.len().div_ceil(2)) {
            group = self.cut_down(group, &Action::on_points(&half.concat(), degree))?;
        }
        Ok(group)
    }

    /// The elements that act as those of one Sylow subgroup of the action.
    fn cut_down(&mut self, group: Chain, action: &Action) -> Result<Chain, Refusal> {
        let (sets, degree, order) = (action.degree(), group.degree(), group.order());
        if self.sylow_order(&group) == order {
            return Ok(group);
        }
        // Each element is paired with its action, whose points come first in the base. The kernel's levels follow.
        let draw = &mut || {
            let element = group.random_element(0, &mut self.random);
            action.image(&element).beside(&element)
        };
        let pairs = Chain::of_order(&order, sets + degree, draw, self.should_stop)?;
        drop(group);
        let kernel = pairs.levels.partition_point(|level| usize::from(level.base) < sets);
        let image_order = pairs.orbit_sizes().take(kernel).fold(UBig::ONE, |order, size| order * size);
        let draw = &mut || pairs.random_element(0, &mut self.random).part(0..sets);
        let image = Chain::of_order(&image_order, sets, draw, self.should_stop)?;
        let sylow = self.sylow(image)?;
        let draw = &mut || {
            let mut pair = sylow.random_element(0, &mut self.random).beside(&Permutation::identity(degree));
            pairs.sift(&mut pair, 0);
            pair.then(&pairs.random_element(kernel, &mut self.random)).part(sets..sets + degree)
        };
        Chain::of_order(&(order / image_order * sylow.order()), degree, draw, self.should_stop)
    }

    /// Climbs from one centraliser's Sylow subgroup to a larger one. The centre of each has an element that leads all
    /// the way, since it includes the centre of any Sylow subgroup above it.
    fn sylow_of_transitive(&mut self, group: &Chain, wanted: &UBig) -> Result<Chain, Refusal> {
        let orbitals = Orbitals::new(group.generators(), group.degree(), self.should_stop)?;
        let (mut reached, mut central) = (UBig::ONE, None);
        loop {
            let (mut best, mut compared) = (None, 0);
            while best.is_none() || (compared < COMPARED && reached < *wanted) {
                go_on(self.should_stop)?;
                let Some(element) = self.candidate(group, central.as_ref()) else { continue };
                let centraliser = Centraliser::new(group, orbitals.colour(element.clone()), self.should_stop)?.chain;
                let order = self.sylow_order(&centraliser);
                if order > reached {
                    (reached, best) = (order, Some((element, centraliser)));
                }
                compared += 1;
            }
            let (element, centraliser) = best.expect("the loop found one");
            let mut cycles = element.cycles();
            let fixed = (0..group.degree() as Point).filter(|&point| element.image(point) == point);
            cycles.extend(fixed.map(|point| vec![point]));
            let subgroup = self.cut_down(centraliser, &Action::on_sets(&cycles, group.degree()))?;
            if reached == *wanted {
                return Ok(subgroup);
            }
            central = Some(Chain::new(&centre(&subgroup, self.should_stop)?, &[], self.should_stop)?);
        }
    }

    /// With luck, an element of prime order: of the group, or more often of the abelian subgroup `central`.
    fn candidate(&mut self, group: &Chain, central: Option<&Chain>) -> Option<Permutation> {
        let Some(central) = central.filter(|_| self.random.u8(..4) > 0) else {
            let element = group.random_element(0, &mut self.random);
            return self.power_of_prime_order(&element);
        };
        // In a wreath product, the element that is sought moves every block, as few random ones do.
        let (moves_all, mut product) = (self.random.bool(), Permutation::identity(group.degree()));
        for (depth, level) in central.levels.iter().enumerate() {
            for _ in 0..if moves_all { TRIES_TO_MOVE } else { 1 } {
                let element = central.random_element(depth, &mut self.random);
                if let Some(factor) = self.power_of_prime_order(&element) {
                    product.append(&factor);
                }
                if product.image(level.base) != level.base {
                    break;
                }
            }
        }
        (!product.is_identity()).then_some(product)
    }

    fn power_of_prime_order(&self, element: &Permutation) -> Option<Permutation> {
        let order = element.order();
        (&order % self.prime == 0).then(|| element.power(&(order / self.prime)))
    }
}
