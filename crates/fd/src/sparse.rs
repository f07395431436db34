//! Domains that are infinite, have large numbers, or have long ranges far apart: two ends, and a tree of the holes.
//!
//! They change in place, and the log has only what changed. So a new bound or hole costs logarithmic time.

use crate::domain::{Domain, MAX_BITMAP_SPAN, narrow};
use crate::ledger::{Charge, Ledger};
use crate::store::{Change, HUGE, PATIENCE};
use crate::{Outcome, Set, Stop, Store, Value, Var, require};
use std::collections::BTreeMap;

/// What a hole takes, in a tree that is half full and in the log; and the least that a tree takes.
const HOLE_BYTES: usize = 160;
const TREE_BYTES: usize = 512;

/// The patience that a change to an infinite domain uses; and more beyond words, as each change could square a number.
const INFINITE_COST: usize = PATIENCE / 32;
const GROWING_COST: usize = PATIENCE / 4;

pub(crate) struct Ends {
    /// Each is in the domain, or infinite.
    pub low: Value,
    pub high: Value,
    /// How many values between them are in holes.
    missing: Value,
    _charge: Charge,
}

pub(crate) struct Hole {
    last: Value,
    _charge: Charge,
}

pub(crate) struct Sparse {
    pub ends: Ends,
    /// By their first values. No two touch. Those beyond the ends are stale.
    holes: BTreeMap<Value, Hole>,
}

impl Ends {
    fn new(low: Value, high: Value, missing: Value, ledger: &Ledger) -> Ends {
        let tree = if missing.sign() > 0 { TREE_BYTES } else { 0 };
        let bytes = size_of::<Sparse>() + tree + low.heap_bytes() + high.heap_bytes() + missing.heap_bytes();
        Ends { low, high, missing, _charge: ledger.charge(bytes) }
    }

    pub fn size(&self) -> Value {
        &(&self.high - &self.low).plus(1) - &self.missing
    }
}

impl Hole {
    fn new(first: &Value, last: Value, ledger: &Ledger) -> Hole {
        Hole { _charge: ledger.charge(HOLE_BYTES + first.heap_bytes() + last.heap_bytes()), last }
    }
}

fn length(first: &Value, last: &Value) -> Value {
    (last - first).plus(1)
}

impl Sparse {
    fn new(set: &Set, ledger: &Ledger) -> Sparse {
        let mut missing = Value::ZERO;
        let hole = |(first, last)| {
            missing = &missing + &length(&first, &last);
            let hole = Hole::new(&first, last, ledger);
            (first, hole)
        };
        let holes = if set.ranges().len() > 1 { set.gaps_from(set.low()).map(hole).collect() } else { BTreeMap::new() };
        Sparse { ends: Ends::new(set.low().clone(), set.high().clone(), missing, ledger), holes }
    }

    /// The first and the last value of the hole that has `value`.
    fn hole_at(&self, value: &Value) -> Option<(&Value, &Value)> {
        let (first, hole) = self.holes.range(..=value).next_back()?;
        (hole.last >= *value).then_some((first, &hole.last))
    }

    /// The holes that start in a range, which is not empty.
    fn holes_within(&self, from: &Value, to: &Value) -> impl Iterator<Item = (&Value, &Value)> + Clone + use<'_> {
        self.holes.range(from..=to).map(|(first, hole)| (first, &hole.last))
    }

    fn missing_within(&self, from: &Value, to: &Value) -> Value {
        self.holes_within(from, to).fold(Value::ZERO, |total, (first, last)| &total + &length(first, last))
    }

    /// With the stale ones.
    pub fn hole_count(&self) -> usize {
        self.holes.len()
    }

    pub fn has_holes(&self) -> bool {
        self.ends.missing.sign() > 0
    }

    pub fn contains(&self, value: &Value) -> bool {
        (&self.ends.low..=&self.ends.high).contains(&value) && self.hole_at(value).is_none()
    }

    /// The least value that is not below `from`.
    pub fn first_from(&self, from: &Value) -> Option<Value> {
        let from = Some(from.max(&self.ends.low)).filter(|&from| *from <= self.ends.high && *from != Value::Sup)?;
        Some(self.hole_at(from).map_or_else(|| from.clone(), |(_, last)| last.plus(1)))
    }

    /// The greatest value that is not above `to`.
    fn last_until(&self, to: &Value) -> Option<Value> {
        let to = Some(to.min(&self.ends.high)).filter(|&to| *to >= self.ends.low && *to != Value::Inf)?;
        Some(self.hole_at(to).map_or_else(|| to.clone(), |(first, _)| first.plus(-1)))
    }

    /// The ranges from one value of the domain to a later one.
    pub fn ranges(&self, from: Value, to: Value) -> impl Iterator<Item = (Value, Value)> {
        let holes = self.holes_within(&from, &to);
        let starts = [from].into_iter().chain(holes.clone().map(|(_, last)| last.plus(1)));
        starts.zip(holes.map(|(first, _)| first.plus(-1)).chain([to]))
    }

    /// Undoes a [`Change::Hole`].
    pub fn put_back(&mut self, first: Value, hole: Option<Hole>) {
        match hole {
            Some(hole) => self.holes.insert(first, hole),
            None => self.holes.remove(&first),
        };
    }
}

/// The variable's domain has the sparse form, except in `start_sparse`.
impl Store {
    pub(crate) fn sparse(&self, var: Var) -> &Sparse {
        self.variables[var.index()].sparse.as_deref().expect("the domain is sparse")
    }

    pub(crate) fn sparse_mut(&mut self, var: Var) -> &mut Sparse {
        self.variables[var.index()].sparse.as_deref_mut().expect("the domain is sparse")
    }

    pub(crate) fn start_sparse(&mut self, var: Var, set: &Set) {
        let sparse = Box::new(Sparse::new(set, &self.ledger));
        self.variables[var.index()].holes_made += 1;
        self.changes.push(Change::Sparse(var, self.variables[var.index()].sparse.replace(sparse)));
        self.commit_sparse(var);
    }

    fn set_ends(&mut self, var: Var, low: Value, high: Value, missing: Value) {
        let ends = Ends::new(low, high, missing, &self.ledger);
        let old = std::mem::replace(&mut self.sparse_mut(var).ends, ends);
        if self.is_unsaved(var) {
            self.changes.push(Change::Ends(var, Box::new(old)));
        }
        self.commit_sparse(var);
    }

    fn commit_sparse(&mut self, var: Var) {
        let ends = &self.sparse(var).ends;
        let is_finite = ends.low.is_finite() && ends.high.is_finite();
        let size = if is_finite { ends.size().word().map_or(u64::MAX, |size| size as u64) } else { u64::MAX };
        let cost = match ends.low.word().or(ends.high.word()) {
            _ if is_finite => 1,
            Some(_) => INFINITE_COST,
            None => GROWING_COST,
        };
        self.add_work(self.weight(var));
        self.replace(var, Domain::sparse(&ends.low, &ends.high, size));
        if size < HUGE || self.is_patient(var, cost) {
            self.wake_for_sparse(var, size == 1);
        }
    }

    pub(crate) fn clip_sparse(&mut self, var: Var, low: &Value, high: &Value) -> Outcome {
        let sparse = self.sparse(var);
        let old = &sparse.ends;
        if *low <= old.low && *high >= old.high {
            return Ok(());
        }
        let (low, high) = sparse.first_from(low).zip(sparse.last_until(high)).ok_or(Stop::Conflict)?;
        require(low <= high)?;
        let is_interval = sparse.holes_within(&low, &high).next().is_none();
        let words = narrow(&low).zip(narrow(&high));
        if let Some((min, max)) = words.filter(|_| is_interval) {
            self.commit(var, Domain::between(min, max));
        } else if words.is_some_and(|(min, max)| max - min < MAX_BITMAP_SPAN) {
            self.install(var, &sparse.ranges(low, high).collect());
        } else if is_interval {
            self.set_ends(var, low, high, Value::ZERO);
        } else {
            let passed = &sparse.missing_within(&old.low, &low) + &sparse.missing_within(&high, &old.high);
            self.set_ends(var, low, high, &old.missing - &passed);
        }
        Ok(())
    }

    /// Removes a finite range that is not empty.
    pub(crate) fn cut_sparse(&mut self, var: Var, first: &Value, last: &Value) -> Outcome {
        let sparse = self.sparse(var);
        if *first <= sparse.ends.low {
            return self.clip_sparse(var, &last.plus(1), &Value::Sup);
        }
        if *last >= sparse.ends.high {
            return self.clip_sparse(var, &Value::Inf, &first.plus(-1));
        }
        if sparse.hole_at(first).is_some_and(|(_, end)| end >= last) {
            return Ok(());
        }
        let (low, high) = (sparse.ends.low.clone(), sparse.ends.high.clone());
        // The new hole takes in all that it touches.
        let first = sparse.hole_at(&first.plus(-1)).map_or(first, |(start, _)| start).clone();
        let last = sparse.hole_at(&last.plus(1)).map_or(last, |(_, end)| end).clone();
        let missing = &(&sparse.ends.missing + &length(&first, &last)) - &sparse.missing_within(&first, &last);
        let covered: Vec<Value> = sparse.holes_within(&first, &last).map(|(start, _)| start.clone()).collect();
        for start in covered {
            let old = self.sparse_mut(var).holes.remove(&start);
            self.changes.push(Change::Hole(var, Box::new((start, old))));
        }
        let hole = Hole::new(&first, last, &self.ledger);
        self.sparse_mut(var).holes.insert(first.clone(), hole);
        self.changes.push(Change::Hole(var, Box::new((first, None))));
        self.variables[var.index()].holes_made += 1;
        self.set_ends(var, low, high, missing);
        Ok(())
    }
}
