//! Conjugacy classes, by random elements of centralisers.
//!
//! An element that commutes with one of a random class is equally likely to be in any class, however small (Jerrum).
//! Each class has the size of its centraliser's index, and all are found when the sizes add up to the group's order.

use super::centraliser::Centraliser;
use super::colours::{Coloured, Orbitals};
use super::faithful::Faithful;
use super::symmetric::Symmetric;
use crate::{Chain, MAX_TABLE_POINTS, Permutation, Refusal, ShouldStop, go_on, seeded};
use dashu_int::UBig;
use rustc_hash::FxHashMap;
use std::rc::Rc;

pub const MAX_CLASSES: usize = 20_000;
/// Elements are drawn from a centraliser until so many were of known classes.
const VAIN_DRAWS: usize = 12;
/// A class with at most so many members is listed.
const SMALL_CLASS: usize = 8;
/// Centralisers are kept while their tables have fewer points than this. The others are found again when needed.
const KEPT_POINTS: usize = MAX_TABLE_POINTS / 4;

pub struct Class {
    pub representative: Permutation,
    pub size: UBig,
}

/// The identity's class is the first.
pub fn conjugacy_classes(group: &Chain, should_stop: ShouldStop) -> Result<Vec<Class>, Refusal> {
    let (faithful, copy) = Faithful::new(group, should_stop)?;
    let mut classes = match Symmetric::recognise(&copy) {
        Some(symmetric) => symmetric.classes()?,
        None => {
            let generators = faithful.generators();
            let orbitals = Orbitals::new(&generators, copy.degree(), should_stop)?;
            let (found, latest_alike) = (Vec::new(), FxHashMap::default());
            Census { group: &copy, generators, orbitals, found, latest_alike, kept_points: 0 }.take(should_stop)?
        }
    };
    if classes.len() * group.degree() > MAX_TABLE_POINTS {
        return Err(Refusal::TooLarge);
    }
    for class in &mut classes {
        go_on(should_stop)?;
        faithful.restore(&mut class.representative);
    }
    Ok(classes)
}

struct Census<'a> {
    group: &'a Chain,
    generators: Vec<Permutation>,
    orbitals: Orbitals,
    found: Vec<Found>,
    /// By fingerprint: an index of `found`.
    latest_alike: FxHashMap<u64, usize>,
    kept_points: usize,
}

struct Found {
    representative: Permutation,
    measure: Option<Rc<Measure>>,
    /// The class before it with the same fingerprint.
    earlier_alike: Option<usize>,
}

/// What tells the size of a class, and its members.
enum Measure {
    Members(Vec<Permutation>),
    Centraliser(Box<Centraliser>),
}

impl Census<'_> {
    fn take(mut self, should_stop: ShouldStop) -> Result<Vec<Class>, Refusal> {
        let (group, mut random) = (self.group, seeded());
        let (order, mut counted, mut classes) = (group.order(), UBig::ZERO, Vec::new());
        self.add(self.orbitals.colour(Permutation::identity(group.degree())))?;
        while counted < order {
            // New fingerprints are the cheap way to new classes. Searches begin when those have run out.
            let has_run_out = classes.len() == self.found.len();
            let source = if has_run_out { random.usize(..classes.len()) } else { classes.len() };
            let measure = self.measure(source, should_stop)?;
            // The centraliser of a small class is much of the group, which can stand in for it.
            let (size, pool) = match &*measure {
                Measure::Members(members) => (members.len().into(), group),
                Measure::Centraliser(centraliser) => (&order / centraliser.chain.order(), &centraliser.chain),
            };
            if !has_run_out {
                counted += &size;
                classes.push(Class { representative: self.found[source].representative.clone(), size });
            }
            let mut vain_draws = 0;
            while vain_draws < VAIN_DRAWS {
                go_on(should_stop)?;
                let drawn = self.orbitals.colour(pool.random_element(0, &mut random));
                let looks_known = self.latest_alike.contains_key(&drawn.fingerprint());
                if looks_known && (!has_run_out || self.is_known(&drawn, should_stop)?) {
                    vain_draws += 1;
                } else {
                    self.add(drawn)?;
                }
            }
        }
        Ok(classes)
    }

    fn is_known(&mut self, drawn: &Coloured, should_stop: ShouldStop) -> Result<bool, Refusal> {
        let mut alike = self.latest_alike.get(&drawn.fingerprint()).copied();
        while let Some(index) = alike {
            let is_member = match &*self.measure(index, should_stop)? {
                Measure::Members(members) => members.contains(&drawn.element),
                Measure::Centraliser(centraliser) => centraliser.is_conjugate_to(drawn, should_stop)?,
            };
            if is_member {
                return Ok(true);
            }
            alike = self.found[index].earlier_alike;
        }
        Ok(false)
    }

    fn add(&mut self, new: Coloured) -> Result<(), Refusal> {
        if self.found.len() == MAX_CLASSES {
            return Err(Refusal::TooManyClasses);
        }
        let earlier_alike = self.latest_alike.insert(new.fingerprint(), self.found.len());
        self.found.push(Found { representative: new.element, measure: None, earlier_alike });
        Ok(())
    }

    fn measure(&mut self, index: usize, should_stop: ShouldStop) -> Result<Rc<Measure>, Refusal> {
        let class = &mut self.found[index];
        if let Some(kept) = &class.measure {
            return Ok(kept.clone());
        }
        let (points, measure) = if let Some(members) = small_class(&class.representative, &self.generators) {
            (members.len() * self.group.degree(), Measure::Members(members))
        } else {
            let coloured = self.orbitals.colour(class.representative.clone());
            let centraliser = Centraliser::new(self.group, coloured, should_stop)?;
            (centraliser.table_points(), Measure::Centraliser(Box::new(centraliser)))
        };
        let measure = Rc::new(measure);
        if self.kept_points < KEPT_POINTS {
            self.kept_points += points;
            class.measure = Some(measure.clone());
        }
        Ok(measure)
    }
}

/// All conjugates of `element`, if they are few.
fn small_class(element: &Permutation, generators: &[Permutation]) -> Option<Vec<Permutation>> {
    let (mut members, mut next) = (vec![element.clone()], 0);
    while next < members.len() {
        for generator in generators {
            let conjugate = members[next].conjugate(generator);
            if !members.contains(&conjugate) {
                if members.len() == SMALL_CLASS {
                    return None;
                }
                members.push(conjugate);
            }
        }
        next += 1;
    }
    Some(members)
}
