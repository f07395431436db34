//! The symmetric and alternating groups, whose classes, normal subgroups and Sylow subgroups can be written down.

use super::classes::{Class, MAX_CLASSES};
use super::faithful::MAX_MOVED_POINTS;
use crate::action::orbits;
use crate::chain::Shuffler;
use crate::{Chain, Permutation, Point, Refusal};
use dashu_int::UBig;

/// So many random elements are searched for a long cycle of prime length, which about one in seven has.
const WITNESS_TRIES: usize = 60;
/// On so many points or more, the alternating group is simple.
const LEAST_SIMPLE_DEGREE: usize = 5;

/// All permutations of at least three points, or all even ones.
pub struct Symmetric {
    degree: usize,
    is_alternating: bool,
}

impl Symmetric {
    pub(super) fn recognise(group: &Chain) -> Option<Symmetric> {
        let (degree, order) = (group.degree(), group.order());
        let factorial = factorial(degree);
        let is_alternating = order < factorial;
        (degree >= 3 && order * 2usize >= factorial).then_some(Symmetric { degree, is_alternating })
    }

    /// Needs no chain, but may miss one. By Jordan's theorem, a transitive group on n points has all even permutations
    /// if some element has a cycle whose length is a prime between n/2 and n - 2.
    pub fn recognise_generators(generators: &[Permutation]) -> Option<Symmetric> {
        let (generators, degree) = Permutation::on_same_points(generators);
        if degree > MAX_MOVED_POINTS || orbits(&generators, degree).first()?.len() < degree {
            return None;
        }
        let is_alternating = !generators.iter().any(Permutation::is_odd);
        let is_witness = |length: usize| 2 * length > degree && length + 2 < degree && is_prime(length);
        let mut shuffler = Shuffler::new(generators);
        let has_witness =
            (0..WITNESS_TRIES).any(|_| shuffler.next(degree).cycles().iter().any(|cycle| is_witness(cycle.len())));
        has_witness.then_some(Symmetric { degree, is_alternating })
    }

    pub fn order(&self) -> UBig {
        factorial(self.degree) >> usize::from(self.is_alternating)
    }

    /// The generators of each, the smallest first. `None` for the small groups that have others.
    pub fn normal_subgroups(&self) -> Option<Vec<Vec<Permutation>>> {
        let cycle = |points: std::ops::Range<usize>| self.with_cycles(&[points.map(|point| point as Point).collect()]);
        let mut all = vec![Vec::new(), vec![cycle(0..3), cycle(1 - self.degree % 2..self.degree)]];
        if !self.is_alternating {
            all.push(vec![cycle(0..2), cycle(0..self.degree)]);
        }
        (self.degree >= LEAST_SIMPLE_DEGREE).then_some(all)
    }

    /// A class for each cycle type. In the alternating group, a type whose lengths are odd and all differ has two.
    pub(super) fn classes(&self) -> Result<Vec<Class>, Refusal> {
        let (mut classes, mut lengths) = (Vec::new(), vec![1; self.degree]);
        let factorial = factorial(self.degree);
        loop {
            let (mut cycles, mut start, mut centraliser, mut repeats) = (Vec::new(), 0, UBig::ONE, 0);
            let mut is_split = self.is_alternating;
            for (place, &length) in lengths.iter().enumerate() {
                repeats = if place > 0 && lengths[place - 1] == length { repeats + 1 } else { 1 };
                centraliser *= length * repeats;
                is_split &= length % 2 == 1 && repeats == 1;
                if length > 1 {
                    cycles.push((start as Point..(start + length) as Point).collect());
                }
                start += length;
            }
            let representative = self.with_cycles(&cycles);
            let size = &factorial / centraliser;
            if is_split {
                let twin = representative.conjugate(&self.with_cycles(&[vec![0, 1]]));
                classes.push(Class { representative, size: &size >> 1 });
                classes.push(Class { representative: twin, size: size >> 1 });
            } else if !(self.is_alternating && representative.is_odd()) {
                classes.push(Class { representative, size });
            }
            if classes.len() > MAX_CLASSES {
                return Err(Refusal::TooManyClasses);
            }
            if !next_partition(&mut lengths) {
                return Ok(classes);
            }
        }
    }

    /// Generators of a product of iterated wreath products of cycles of length `prime`, or of its even half.
    pub fn sylow_subgroup(&self, prime: usize) -> Vec<Permutation> {
        let (mut generators, mut start) = (Vec::new(), 0);
        while self.degree - start >= prime {
            let mut width = 1;
            while width * prime <= self.degree - start {
                let cycle = |offset| (0..prime).map(|step| (start + offset + step * width) as Point).collect();
                generators.push(self.with_cycles(&(0..width).map(cycle).collect::<Vec<_>>()));
                width *= prime;
            }
            start += width;
        }
        if !self.is_alternating || prime != 2 {
            return generators;
        }
        // Schreier's generators, for the cosets of the identity and of a swap.
        let (swap, mut even) = (generators[0].clone(), Vec::new());
        for generator in &generators[1..] {
            let made_even = if generator.is_odd() { generator.then(&swap) } else { generator.clone() };
            even.push(made_even.conjugate(&swap));
            even.push(made_even);
        }
        even
    }

    fn with_cycles(&self, cycles: &[Vec<Point>]) -> Permutation {
        let permutation = Permutation::from_cycles(cycles).expect("disjoint cycles");
        permutation.with_degree(self.degree).expect("points of the group")
    }
}

fn factorial(number: usize) -> UBig {
    (1..=number).fold(UBig::ONE, |product, factor| product * factor)
}

pub fn is_prime(number: usize) -> bool {
    number > 1 && (2..=number.isqrt()).all(|divisor| !number.is_multiple_of(divisor))
}

/// Steps to the next descending list with the same sum, in lexicographic order.
fn next_partition(parts: &mut Vec<usize>) -> bool {
    let can_grow = |&place: &usize| place == 0 || parts[place - 1] > parts[place];
    let Some(place) = (0..parts.len() - 1).rfind(can_grow) else { return false };
    let rest: usize = parts[place + 1..].iter().sum();
    parts[place] += 1;
    parts.truncate(place + 1);
    parts.resize(place + rest, 1);
    true
}
