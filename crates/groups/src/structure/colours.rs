//! Colours for the points under an element, which conjugation in the group keeps.
//!
//! They are hashes of how the element's cycles lie among the orbits of the group on pairs of points. Equal colours prove
//! nothing, but different ones rule out most images in a search, and tell most classes apart with no search at all.

use crate::{Permutation, Point, Refusal, ShouldStop, go_on};

/// How often the colour of each cycle takes in those of the others.
const REFINEMENTS: usize = 2;
/// That is not done where there are more pairs of a cycle and a point than this.
const MAX_REFINED_PAIRS: usize = 20_000;

/// The orbits of a group on pairs of points.
pub struct Orbitals {
    degree: usize,
    /// By pair: the number of its orbit, from 1.
    numbers: Vec<u32>,
    count: u32,
}

#[derive(Clone)]
pub struct Coloured {
    pub element: Permutation,
    /// By point.
    pub colours: Vec<u64>,
}

impl Coloured {
    /// The same for conjugate elements.
    pub fn fingerprint(&self) -> u64 {
        self.colours.iter().fold(0, |sum, &colour| sum.wrapping_add(colour))
    }
}

impl Orbitals {
    pub fn new(generators: &[Permutation], degree: usize, should_stop: ShouldStop) -> Result<Orbitals, Refusal> {
        let (mut numbers, mut count, mut pending) = (vec![0; degree * degree], 0, Vec::new());
        for start in 0..numbers.len() {
            if numbers[start] == 0 {
                count += 1;
                numbers[start] = count;
                pending.push(((start / degree) as Point, (start % degree) as Point));
            }
            while let Some((first, second)) = pending.pop() {
                if first == 0 {
                    go_on(should_stop)?;
                }
                for generator in generators {
                    let (first, second) = (generator.image(first), generator.image(second));
                    let number = &mut numbers[usize::from(first) * degree + usize::from(second)];
                    if *number == 0 {
                        *number = count;
                        pending.push((first, second));
                    }
                }
            }
        }
        Ok(Orbitals { degree, numbers, count })
    }

    /// Those of the pairs that start with `point`.
    fn row(&self, point: Point) -> &[u32] {
        &self.numbers[usize::from(point) * self.degree..][..self.degree]
    }

    /// `element` must be in the group. All points of one of its cycles then look alike, so one stands for them.
    pub fn colour(&self, element: Permutation) -> Coloured {
        let (mut starts, mut cycle_of) = (Vec::new(), vec![usize::MAX; self.degree]);
        let mut of_cycles = Vec::new();
        for start in 0..self.degree as Point {
            let (row, mut point, mut colour) = (self.row(start), start, 0);
            if cycle_of[usize::from(start)] == usize::MAX {
                while cycle_of[usize::from(point)] == usize::MAX {
                    cycle_of[usize::from(point)] = starts.len();
                    colour = mix(colour, row[usize::from(point)].into());
                    point = element.image(point);
                }
                starts.push(start);
                of_cycles.push(colour);
            }
        }
        let mut colours: Vec<u64> = cycle_of.iter().map(|&cycle| of_cycles[cycle]).collect();
        let are_all_pairs_alike = self.count <= 2;
        let is_too_costly = starts.len() * self.degree > MAX_REFINED_PAIRS;
        for _ in 0..if are_all_pairs_alike || is_too_costly { 0 } else { REFINEMENTS } {
            for (&start, own) in starts.iter().zip(&mut of_cycles) {
                let (row, next_row, mut sum) = (self.row(start), self.row(element.image(start)), 0u64);
                for ((&orbital, &next), &colour) in row.iter().zip(next_row).zip(&colours) {
                    sum = sum.wrapping_add(mix(colour, u64::from(orbital) << u32::BITS | u64::from(next)));
                }
                *own = mix(*own, sum);
            }
            for (colour, &cycle) in colours.iter_mut().zip(&cycle_of) {
                *colour = of_cycles[cycle];
            }
        }
        Coloured { element, colours }
    }
}

fn mix(hash: u64, value: u64) -> u64 {
    /// 2⁶⁴ divided by the golden ratio, whose multiples are evenly spread.
    const SPREAD: u64 = 0x9e37_79b9_7f4a_7c15;
    let product = (hash ^ value).wrapping_mul(SPREAD);
    (product ^ product >> u32::BITS).wrapping_mul(SPREAD).rotate_left(u32::BITS)
}
