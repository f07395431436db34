//! Normal subgroups: the test, the derived subgroup, and the list of all.

use super::classes::{Class, conjugacy_classes};
use super::faithful::Faithful;
use super::symmetric::Symmetric;
use crate::chain::Shuffler;
use crate::{Chain, Permutation, Refusal, ShouldStop, go_on, seeded};
use dashu_int::UBig;

pub const MAX_NORMAL_SUBGROUPS: usize = 2000;

pub fn is_normal(subgroup: &Chain, group: &Chain, should_stop: ShouldStop) -> Result<bool, Refusal> {
    for element in subgroup.generators() {
        go_on(should_stop)?;
        let Some(element) = element.with_degree(group.degree()) else { return Ok(false) };
        if !group.contains(&element) || !group.generators().iter().all(|by| subgroup.contains(&element.conjugate(by))) {
            return Ok(false);
        }
    }
    Ok(true)
}

/// The normal closure of the commutators of the generators. It needs no chain of the whole group.
pub fn derived_subgroup(generators: &[Permutation], should_stop: ShouldStop) -> Result<Vec<Permutation>, Refusal> {
    let (generators, degree) = Permutation::on_same_points(generators);
    let mut closure = Closure::new(&generators, degree)?;
    for (count, first) in generators.iter().enumerate() {
        for second in &generators[..count] {
            closure.add(first.inverse().then(&first.conjugate(second)), should_stop)?;
        }
    }
    Ok(closure.chain.generators().to_vec())
}

/// The least normal subgroup that has some elements. Its generators are certain, but its chain is not proved.
struct Closure<'a> {
    conjugators: &'a [Permutation],
    shuffler: Shuffler,
    chain: Chain,
}

impl<'a> Closure<'a> {
    fn new(conjugators: &'a [Permutation], degree: usize) -> Result<Closure<'a>, Refusal> {
        Ok(Closure { conjugators, shuffler: Shuffler::new(conjugators.to_vec()), chain: Chain::trivial(degree, &[])? })
    }

    fn add(&mut self, element: Permutation, should_stop: ShouldStop) -> Result<(), Refusal> {
        let (mut checked, mut random) = (self.chain.generators().len(), seeded());
        let mut has_grown = self.chain.include(element, should_stop)?;
        while let Some(generator) = self.chain.generators().get(checked).cloned() {
            for by in self.conjugators {
                // Random conjugates fill the subgroup with far fewer generators than those by `conjugators` would.
                while has_grown {
                    let member = self.chain.random_element(0, &mut random);
                    let conjugate = member.conjugate(&self.shuffler.next(member.degree()));
                    has_grown = self.chain.include(conjugate, should_stop)?;
                }
                has_grown = self.chain.include(generator.conjugate(by), should_stop)?;
            }
            checked += 1;
        }
        Ok(())
    }
}

/// The generators of each. They are the closures of single classes, and all products of those.
pub fn normal_subgroups(group: &Chain, should_stop: ShouldStop) -> Result<Vec<Vec<Permutation>>, Refusal> {
    let (faithful, copy) = Faithful::new(group, should_stop)?;
    if let Some(mut all) = Symmetric::recognise(&copy).and_then(|symmetric| symmetric.normal_subgroups()) {
        all.iter_mut().flatten().for_each(|generator| faithful.restore(generator));
        return Ok(all);
    }
    let mut lattice = Lattice { group, classes: conjugacy_classes(group, should_stop)?, found: Vec::new() };
    for class in 0..lattice.classes.len() {
        go_on(should_stop)?;
        let generates_known = lattice.knows(&[class], &lattice.classes[class].representative.order());
        if !generates_known {
            lattice.add_closure(vec![class], should_stop)?;
        }
    }
    let (of_one_class, mut next) = (lattice.found.len(), 0);
    while next < lattice.found.len() {
        for other in 0..of_one_class.min(next) {
            go_on(should_stop)?;
            lattice.add_product(next, other, should_stop)?;
        }
        next += 1;
    }
    let mut all = Vec::new();
    while let Some(least) = (0..lattice.found.len()).min_by_key(|&at| &lattice.found[at].order) {
        all.push(lattice.found.remove(least).generators);
    }
    Ok(all)
}

struct Lattice<'a> {
    group: &'a Chain,
    classes: Vec<Class>,
    found: Vec<Normal>,
}

struct Normal {
    generators: Vec<Permutation>,
    order: UBig,
    /// It is the closure of these classes.
    seeds: Vec<usize>,
    has_class: Vec<bool>,
}

impl Normal {
    fn has_all(&self, classes: &[usize]) -> bool {
        classes.iter().all(|&class| self.has_class[class])
    }
}

impl Lattice<'_> {
    /// Whether the closure of `seeds` has been found, given that it has at least `order` elements.
    fn knows(&self, seeds: &[usize], order: &UBig) -> bool {
        self.found.iter().any(|known| known.has_all(seeds) && known.order == *order)
    }

    fn add_product(&mut self, first: usize, second: usize, should_stop: ShouldStop) -> Result<(), Refusal> {
        let (first, second, mut shared) = (&self.found[first], &self.found[second], UBig::ZERO);
        if first.has_all(&second.seeds) || second.has_all(&first.seeds) {
            return Ok(());
        }
        for (index, class) in self.classes.iter().enumerate() {
            if first.has_class[index] && second.has_class[index] {
                shared += &class.size;
            }
        }
        let seeds = [&first.seeds[..], &second.seeds].concat();
        if self.knows(&seeds, &(&first.order * &second.order / shared)) {
            return Ok(());
        }
        self.add_closure(seeds, should_stop)
    }

    fn add_closure(&mut self, seeds: Vec<usize>, should_stop: ShouldStop) -> Result<(), Refusal> {
        let mut closure = Closure::new(self.group.generators(), self.group.degree())?;
        for &class in &seeds {
            closure.add(self.classes[class].representative.clone(), should_stop)?;
        }
        let mut chain = closure.chain;
        // Most closures are known already, which an unproved chain can show.
        if self.knows(&seeds, &chain.order()) {
            return Ok(());
        }
        chain.prove(should_stop)?;
        if !self.knows(&seeds, &chain.order()) {
            if self.found.len() == MAX_NORMAL_SUBGROUPS {
                return Err(Refusal::TooManyNormalSubgroups);
            }
            let has_class = self.classes.iter().map(|class| chain.contains(&class.representative)).collect();
            self.found.push(Normal { generators: chain.generators().to_vec(), order: chain.order(), seeds, has_class });
        }
        Ok(())
    }
}
