//! Elements as words in the generators.
//!
//! The elements nearest to the identity are listed breadth first, with shortest words. For the others, Minkwitz's
//! method fills a stabiliser chain with short words: it sifts many elements, and keeps the shorter word at each place.

use crate::{Chain, MAX_TABLE_POINTS, Permutation, Point, Refusal, ShouldStop, go_on};
use rustc_hash::FxHashMap;
use std::sync::Arc;

/// At most so many elements are listed, with at most so many points in all.
const LISTED: (usize, usize) = (50_000, 4_000_000);
const MAX_WORD_LENGTH: usize = 100_000;

/// Powers of generators: the generator's index, and an exponent that is not zero.
pub type Word = Vec<(u32, i32)>;

#[derive(Clone)]
struct Spelled {
    element: Permutation,
    word: Word,
}

pub struct Words {
    chain: Arc<Chain>,
    /// The order of each generator, if it is small enough to matter.
    orders: Vec<Option<i32>>,
    /// The listed elements, each with the index of an earlier one and the letter that leads from that.
    listed: Vec<(Permutation, usize, (u32, i32))>,
    indices: FxHashMap<Permutation, usize>,
    /// By level and point: an element that takes the point to the level's base. Empty until it is needed.
    table: Vec<FxHashMap<Point, Spelled>>,
}

impl Words {
    pub fn new(chain: Arc<Chain>) -> Words {
        let order = |generator: &Permutation| {
            let lengths = generator.cycles().into_iter().map(|cycle| cycle.len() as i32);
            lengths.into_iter().try_fold(1i32, |order, length| {
                (1..=length).map_while(|times| order.checked_mul(times)).find(|multiple| multiple % length == 0)
            })
        };
        let letters: Vec<_> = (chain.generators().iter().zip(0..))
            .flat_map(|(generator, index)| [(generator.clone(), (index, 1)), (generator.inverse(), (index, -1))])
            .collect();
        let identity = Permutation::identity(chain.degree());
        let (mut listed, mut indices) = (vec![(identity.clone(), 0, (0, 0))], FxHashMap::from_iter([(identity, 0)]));
        let (most, mut next) = (LISTED.0.min(LISTED.1 / chain.degree().max(1)), 0);
        while next < listed.len() && listed.len() < most {
            for (step, letter) in &letters {
                let element = listed[next].0.then(step);
                indices.entry(element.clone()).or_insert_with(|| {
                    listed.push((element, next, *letter));
                    listed.len() - 1
                });
            }
            next += 1;
        }
        Words { orders: chain.generators().iter().map(order).collect(), chain, listed, indices, table: Vec::new() }
    }

    /// `None` if the element is not in the group.
    pub fn spell(&mut self, element: &Permutation, should_stop: ShouldStop) -> Result<Option<Word>, Refusal> {
        let Some(element) = element.with_degree(self.chain.degree()).filter(|element| self.chain.contains(element))
        else {
            return Ok(None);
        };
        // An element within twice the listed distance is a product of two listed ones.
        let inverse = element.inverse();
        let halves = self
            .listed
            .iter()
            .enumerate()
            .filter_map(|(index, (half, ..))| Some((index, *self.indices.get(&inverse.then(half))?)));
        let joined = halves
            .take(64)
            .map(|(first, second)| self.joined(&self.listed(first).word, &inverted(&self.listed(second).word)));
        if let Some(word) = joined.min_by_key(|word| word.iter().map(|power| power.1.unsigned_abs()).sum::<u32>()) {
            return Ok(Some(word));
        }
        if self.table.is_empty() {
            self.fill(should_stop).inspect_err(|_| self.table.clear())?;
        }
        let mut rest = Spelled { element: inverse, word: Word::new() };
        for (level, entries) in self.chain.levels.iter().zip(&self.table) {
            rest = self.product(&rest, &entries[&rest.element.image(level.base)]);
        }
        Ok(Some(rest.word))
    }

    fn listed(&self, index: usize) -> Spelled {
        let path = std::iter::successors(Some(index), |&at| Some(self.listed[at].1)).take_while(|&at| at > 0);
        let mut letters: Word = path.map(|at| self.listed[at].2).collect();
        letters.reverse();
        Spelled { element: self.listed[index].0.clone(), word: self.joined(&[], &letters) }
    }

    fn joined(&self, first: &[(u32, i32)], second: &[(u32, i32)]) -> Word {
        let mut word = Word::with_capacity(first.len() + second.len());
        word.extend(first);
        for &(generator, exponent) in second {
            let earlier = word.pop_if(|last| last.0 == generator && last.1.checked_add(exponent).is_some());
            let sum = exponent + earlier.map_or(0, |last| last.1);
            let least = |order: i32| {
                if sum.rem_euclid(order) > order / 2 { sum.rem_euclid(order) - order } else { sum.rem_euclid(order) }
            };
            word.extend(
                Some((generator, self.orders[generator as usize].map_or(sum, least))).filter(|power| power.1 != 0),
            );
        }
        word
    }

    fn product(&self, first: &Spelled, second: &Spelled) -> Spelled {
        Spelled { element: first.element.then(&second.element), word: self.joined(&first.word, &second.word) }
    }

    fn fill(&mut self, should_stop: ShouldStop) -> Result<(), Refusal> {
        let identity = self.listed(0);
        self.table =
            self.chain.levels.iter().map(|level| FxHashMap::from_iter([(level.base, identity.clone())])).collect();
        let (places, mut random) = (self.chain.orbit_sizes().sum::<usize>(), fastrand::Rng::with_seed(1));
        let (mut longest, mut offered, mut rounds_when_full) = (16, 1, 0);
        while rounds_when_full < 3 {
            for _ in 0..(4 * places).max(2000) {
                go_on(should_stop)?;
                let next = if offered < self.listed.len() { offered } else { random.usize(..self.listed.len()) };
                self.offer(self.listed(next), 0, longest);
                offered += 1;
                for _ in 0..4 {
                    let depth = random.usize(..self.table.len());
                    let [first, second] = [depth, random.usize(depth..self.table.len())]
                        .map(|depth| self.table[depth].get(&random.choice(&self.chain.levels[depth].orbit).copied()?));
                    if let (Some(first), Some(second)) = (first, second) {
                        let (first, second) = if random.bool() { (first, second) } else { (second, first) };
                        self.offer(self.product(first, second), depth, longest);
                    }
                }
            }
            let entries = || self.table.iter().flat_map(FxHashMap::values);
            if entries().count() == places {
                rounds_when_full += 1;
            } else if longest > MAX_WORD_LENGTH
                || 4 * entries().map(|entry| entry.word.len()).sum::<usize>() > MAX_TABLE_POINTS
            {
                return Err(Refusal::TooLarge);
            } else {
                longest += longest / 8;
            }
        }
        Ok(())
    }

    /// Sifts an element of a level for as long as its word is not too long, and keeps it wherever it is shorter.
    fn offer(&mut self, mut spelled: Spelled, first: usize, longest: usize) {
        for depth in first..self.table.len() {
            let base = self.chain.levels[depth].base;
            if spelled.word.len() > longest {
                return;
            }
            let image = spelled.element.image(base);
            if image == base {
                continue;
            }
            let known = self.table[depth].get(&image);
            let rest = known.map(|known| self.product(&spelled, known));
            if known.is_none_or(|known| spelled.word.len() < known.word.len()) {
                let inverse = Spelled { element: spelled.element.inverse(), word: inverted(&spelled.word) };
                let source = inverse.element.image(base);
                self.table[depth].insert(image, inverse);
                if self.table[depth].get(&source).is_none_or(|known| spelled.word.len() < known.word.len()) {
                    self.table[depth].insert(source, spelled);
                }
            }
            let Some(rest) = rest else { return };
            spelled = rest;
        }
    }
}

fn inverted(word: &[(u32, i32)]) -> Word {
    word.iter().rev().map(|&(generator, exponent)| (generator, -exponent)).collect()
}
