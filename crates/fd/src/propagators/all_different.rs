//! Different values, by removing the value of each fixed variable from the others.

use super::watching;
use crate::propagation::{Monitor, Propagator, Status};
use crate::store::Event;
use crate::{Constraint, Model, Outcome, Store, Var, require};
use rustc_hash::FxHashSet;

/// The open variables come first, and the memory counts them.
struct AllDifferent(Vec<Var>);

impl Model {
    pub(crate) fn post_all_different(&mut self, variables: &[Var]) -> Outcome {
        let mut sorted = variables.to_vec();
        sorted.sort_unstable();
        require(sorted.windows(2).all(|pair| pair[0] != pair[1]))?;
        self.add(AllDifferent(sorted), watching(variables.iter().copied(), Event::Fixed));
        Ok(())
    }
}

/// Up to so many fixed variables are compared pair by pair.
const MAX_COMPARED: usize = 16;

/// So many values leave a domain at once.
const BATCH: usize = 8;

/// Moves the fixed variables behind the first `open`, and takes their values from the rest. Returns how many are open.
pub(super) fn eliminate(
    store: &mut Store,
    variables: &mut [Var],
    mut open: usize,
    monitor: &mut dyn Monitor,
) -> Outcome<usize> {
    loop {
        let end = open;
        for index in (0..end).rev() {
            if store.is_fixed(variables[index]) {
                open -= 1;
                variables.swap(index, open);
            }
        }
        if open == end {
            return Ok(open);
        }
        let (rest, fixed) = variables[..end].split_at(open);
        require(fixed.len() < 2 || are_different(store, fixed))?;
        let known = store.fixed.len();
        for batch in fixed.chunks(BATCH) {
            remove_values(store, batch, rest)?;
            store.spend(open * batch.len(), monitor)?;
        }
        if store.fixed.len() == known {
            return Ok(open);
        }
    }
}

fn remove_values(store: &mut Store, fixed: &[Var], rest: &[Var]) -> Outcome {
    let (mut words, mut count) = ([0; BATCH], 0);
    for &var in fixed {
        match store.word(var) {
            Some(word) => (words[count], count) = (word, count + 1),
            None => rest.iter().try_for_each(|&other| store.exclude(other, &store.low(var)))?,
        }
    }
    match words[..count] {
        [word] => rest.iter().try_for_each(|&other| store.remove(other, word)),
        ref words => rest.iter().try_for_each(|&other| store.remove_each(other, words.iter().copied())),
    }
}

fn are_different(store: &Store, fixed: &[Var]) -> bool {
    if fixed.len() > MAX_COMPARED {
        let mut seen = FxHashSet::default();
        return fixed.iter().all(|&var| seen.insert(store.low(var)));
    }
    let differ = |a: Var, b: Var| store.min(a) != store.min(b) || store.low(a) != store.low(b);
    (1..fixed.len()).all(|index| fixed[..index].iter().all(|&other| differ(fixed[index], other)))
}

impl Propagator for AllDifferent {
    fn propagate(&mut self, store: &mut Store, monitor: &mut dyn Monitor) -> Outcome<Status> {
        let open = eliminate(store, &mut self.0, store.memory()[0] as usize, monitor)?;
        store.remember(0, open as u64);
        Ok(Status::entailed_or_settled(open <= 1))
    }

    fn constraint(&self) -> Option<Constraint> {
        Some(Constraint::AllDifferent { variables: self.0.clone(), by_matching: false })
    }

    fn heap_bytes(&self) -> usize {
        size_of_val(&self.0[..])
    }

    fn memory(&self) -> Vec<u64> {
        vec![self.0.len() as u64]
    }
}
