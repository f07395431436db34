//! Stabiliser chains, by the method of Schreier and Sims.
//!
//! Random elements build the chain quickly. It is then proved complete: either its order has reached the most that
//! the orbits and the signs of the generators allow, or every Schreier generator sifts. So no result is only probable.

mod known_order;
mod shuffler;

use crate::{MAX_TABLE_POINTS, Permutation, Point, Refusal, ShouldStop, go_on};
use dashu_int::UBig;
pub(crate) use shuffler::Shuffler;
use std::sync::Arc;

/// The random phase ends after so many elements in a row have sifted.
const QUIET_ROUNDS: usize = 12;

/// The subgroup that fixes the base points before this one.
pub(crate) struct Level {
    pub base: Point,
    generators: Vec<Arc<Generator>>,
    /// The base point comes first.
    pub orbit: Vec<Point>,
    /// By point: an element that takes it to the base point.
    returns: Vec<Option<Permutation>>,
}

struct Generator {
    forwards: Permutation,
    backwards: Permutation,
}

impl Level {
    pub fn way_back(&self, point: Point) -> Option<&Permutation> {
        self.returns[usize::from(point)].as_ref()
    }

    fn way_to(&self, point: Point) -> Permutation {
        self.way_back(point).expect("a point of the orbit").inverse()
    }
}

pub struct Chain {
    degree: usize,
    generators: Vec<Permutation>,
    pub(crate) levels: Vec<Level>,
    table_points: usize,
}

impl Chain {
    /// The chain of the group with these generators, whose base starts with `first_points`.
    pub fn new(generators: &[Permutation], first_points: &[Point], should_stop: ShouldStop) -> Result<Chain, Refusal> {
        let degrees = generators.iter().map(Permutation::degree);
        let degree = degrees.chain(first_points.iter().map(|&point| usize::from(point) + 1)).max().unwrap_or(0);
        let generators: Vec<_> = generators.iter().filter_map(|generator| generator.with_degree(degree)).collect();
        let mut chain = Chain::trivial(degree, first_points)?;
        for generator in &generators {
            chain.absorb(generator.clone(), 0)?;
        }
        chain.generators = generators;
        chain.absorb_random_elements(should_stop)?;
        chain.prove(should_stop)?;
        Ok(chain)
    }

    /// The group of the identity alone, with a level for each point of `base`.
    pub(crate) fn trivial(degree: usize, base: &[Point]) -> Result<Chain, Refusal> {
        let mut chain = Chain { degree, generators: Vec::new(), levels: Vec::new(), table_points: 0 };
        for &point in base {
            chain.insert_level(chain.levels.len(), point)?;
        }
        Ok(chain)
    }

    /// Makes `element` a generator, unless it sifts. Until [`Chain::prove`], the chain may miss some elements.
    pub(crate) fn include(&mut self, element: Permutation, should_stop: ShouldStop) -> Result<bool, Refusal> {
        go_on(should_stop)?;
        let is_new = self.absorb(element.clone(), 0)?.is_some();
        if is_new {
            self.generators.push(element);
            self.absorb_random_elements(should_stop)?;
        }
        Ok(is_new)
    }

    fn absorb_random_elements(&mut self, should_stop: ShouldStop) -> Result<(), Refusal> {
        let (mut random, mut quiet) = (Shuffler::new(self.generators.clone()), 0);
        while !self.levels.is_empty() && quiet < QUIET_ROUNDS {
            go_on(should_stop)?;
            quiet = if self.absorb(random.next(self.degree), 1)?.is_some() { 0 } else { quiet + 1 };
        }
        Ok(())
    }

    /// Completes the chain.
    pub(crate) fn prove(&mut self, should_stop: ShouldStop) -> Result<(), Refusal> {
        let (most, mut unproved) = (self.greatest_possible_order(), self.levels.len());
        while unproved > 0 && self.order() != most {
            unproved = self.check_level(unproved - 1, should_stop)?.map_or(unproved - 1, |changed| changed + 1);
        }
        Ok(())
    }

    fn reserve(&mut self, points: usize) -> Result<(), Refusal> {
        self.table_points += points;
        if self.table_points > MAX_TABLE_POINTS { Err(Refusal::TooLarge) } else { Ok(()) }
    }

    /// The generators of the deeper levels must fix `base`.
    fn insert_level(&mut self, depth: usize, base: Point) -> Result<(), Refusal> {
        self.reserve(9 * self.degree)?;
        let mut returns = vec![None; self.degree];
        returns[usize::from(base)] = Some(Permutation::identity(self.degree));
        let generators = self.levels.get(depth).map_or(Vec::new(), |deeper| deeper.generators.clone());
        self.levels.insert(depth, Level { base, generators, orbit: vec![base], returns });
        Ok(())
    }

    /// Divides `element` by one element of each level from `first` on. Returns the level at which that stops.
    pub(crate) fn sift(&self, element: &mut Permutation, first: usize) -> usize {
        for (depth, level) in self.levels.iter().enumerate().skip(first) {
            let image = element.image(level.base);
            if image != level.base {
                let Some(back) = level.way_back(image) else { return depth };
                element.append(back);
            }
        }
        self.levels.len()
    }

    /// Sifts an element, and makes what is left a generator of the levels from `first` to the one that it returns.
    /// The levels before `first` have it already.
    fn absorb(&mut self, mut element: Permutation, first: usize) -> Result<Option<usize>, Refusal> {
        let last = self.sift(&mut element, 0);
        let Some(moved) = element.first_moved() else { return Ok(None) };
        if last == self.levels.len() {
            self.insert_level(last, moved)?;
        }
        self.extend_levels(first, last, element)?;
        Ok(Some(last))
    }

    fn extend_levels(&mut self, first: usize, last: usize, element: Permutation) -> Result<(), Refusal> {
        let generator = Arc::new(Generator { backwards: element.inverse(), forwards: element });
        (first..=last).try_for_each(|depth| self.extend_level(depth, &generator))
    }

    /// Adds a generator that fixes the base points before the level `depth`.
    pub(crate) fn add_strong_generator(&mut self, depth: usize, element: Permutation) -> Result<(), Refusal> {
        self.generators.push(element.clone());
        self.extend_levels(0, depth, element)
    }

    fn extend_level(&mut self, depth: usize, generator: &Arc<Generator>) -> Result<(), Refusal> {
        let room = (MAX_TABLE_POINTS - self.table_points) / self.degree;
        let level = &mut self.levels[depth];
        level.generators.push(generator.clone());
        let (known, mut next) = (level.orbit.len(), 0);
        while let Some(&point) = level.orbit.get(next) {
            for generator in &level.generators[if next < known { level.generators.len() - 1 } else { 0 }..] {
                let image = generator.forwards.image(point);
                if level.way_back(image).is_none() {
                    level.returns[usize::from(image)] =
                        level.way_back(point).map(|back| generator.backwards.then(back));
                    level.orbit.push(image);
                }
            }
            if level.orbit.len() - known > room {
                return Err(Refusal::TooLarge);
            }
            next += 1;
        }
        let added = level.orbit.len() - known;
        self.reserve(added * self.degree)
    }

    /// Absorbs the first Schreier generator of a level that does not sift, and returns the deepest level changed.
    fn check_level(&mut self, depth: usize, should_stop: ShouldStop) -> Result<Option<usize>, Refusal> {
        let level = &self.levels[depth];
        for &point in &level.orbit {
            go_on(should_stop)?;
            let way = level.way_to(point);
            for generator in &level.generators {
                let is_in_next_level = point == level.base && generator.forwards.image(point) == point;
                if is_in_next_level {
                    continue;
                }
                let mut element = way.then(&generator.forwards);
                self.sift(&mut element, depth);
                if !element.is_identity() {
                    return self.absorb(element, depth + 1);
                }
            }
        }
        Ok(None)
    }

    /// The order of the group of all permutations that keep the orbits, and have signs on them that can be reached.
    fn greatest_possible_order(&self) -> UBig {
        let (mut orbit_of, mut order, mut count) = (vec![usize::MAX; self.degree], UBig::ONE, 0);
        for start in 0..self.degree as Point {
            let (mut pending, mut size) = (vec![start], 0usize);
            while let Some(point) = pending.pop() {
                if orbit_of[usize::from(point)] == usize::MAX {
                    (orbit_of[usize::from(point)], size) = (count, size + 1);
                    order *= size;
                    pending.extend(self.generators.iter().map(|generator| generator.image(point)));
                }
            }
            count += usize::from(size > 1);
        }
        let mut independent: Vec<UBig> = Vec::new();
        for generator in &self.generators {
            let odd_cycles = generator.cycles().into_iter().filter(|cycle| cycle.len() % 2 == 0);
            let signs =
                odd_cycles.fold(UBig::ZERO, |signs, cycle| signs ^ (UBig::ONE << orbit_of[usize::from(cycle[0])]));
            let rest = independent.iter().fold(signs, |signs, known| (&signs ^ known).min(signs));
            independent.extend((!rest.is_zero()).then_some(rest));
        }
        order >> (count - independent.len())
    }

    pub fn degree(&self) -> usize {
        self.degree
    }

    pub fn generators(&self) -> &[Permutation] {
        &self.generators
    }

    pub(crate) fn base(&self) -> Vec<Point> {
        self.levels.iter().map(|level| level.base).collect()
    }

    /// A measure of the memory that it takes.
    pub(crate) fn table_points(&self) -> usize {
        self.table_points
    }

    /// The size of each level's orbit.
    pub fn orbit_sizes(&self) -> impl Iterator<Item = usize> {
        self.levels.iter().map(|level| level.orbit.len())
    }

    pub fn order(&self) -> UBig {
        self.orbit_sizes().fold(UBig::ONE, |order, size| order * size)
    }

    pub fn contains(&self, element: &Permutation) -> bool {
        element.with_degree(self.degree).is_some_and(|mut element| {
            self.sift(&mut element, 0);
            element.is_identity()
        })
    }

    /// Each list of digits below [`Chain::orbit_sizes`] names another element, and zeros name the identity.
    pub fn element(&self, digits: &[usize]) -> Permutation {
        let ways =
            self.levels.iter().zip(digits).filter_map(|(level, &digit)| level.way_back(*level.orbit.get(digit)?));
        ways.fold(Permutation::identity(self.degree), |product, way| product.then(way))
    }

    /// A uniformly random element of the subgroup that fixes the first `count` points of the base.
    pub(crate) fn random_element(&self, count: usize, random: &mut fastrand::Rng) -> Permutation {
        let mut product = Permutation::identity(self.degree);
        for level in &self.levels[count..] {
            let point = level.orbit[random.usize(..level.orbit.len())];
            if point != level.base {
                product.append(level.way_back(point).expect("a point of the orbit"));
            }
        }
        product
    }

    /// Generators of the subgroup that fixes the first `count` points of the base.
    pub fn stabiliser(&self, count: usize) -> Vec<Permutation> {
        let generators = self.levels.get(count).into_iter().flat_map(|level| &level.generators);
        generators.map(|generator| generator.forwards.clone()).collect()
    }

    /// The same element for all of the right coset that has `element`: the one with the least images of the base.
    pub fn coset_leader(&self, element: &Permutation) -> Permutation {
        let degree = self.degree.max(element.degree());
        let widened = |permutation: &Permutation| permutation.with_degree(degree).expect("no narrower");
        self.levels.iter().fold(widened(element), |leader, level| {
            let best = level.orbit.iter().copied().min_by_key(|&point| leader.image(point)).unwrap_or(level.base);
            widened(&level.way_to(best)).then(&leader)
        })
    }
}
