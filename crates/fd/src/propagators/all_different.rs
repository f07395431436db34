//! Different values, by removing the value of each fixed variable from the others.

use super::watching;
use crate::model::{Propagator, Status};
use crate::store::Event;
use crate::{Model, Outcome, Store, Var, require};

/// The open variables come first, and the memory counts them.
struct AllDifferent(Vec<Var>);

impl Model {
    pub fn post_all_different(&mut self, variables: &[Var]) -> Outcome {
        let mut sorted = variables.to_vec();
        sorted.sort_unstable();
        require(sorted.windows(2).all(|pair| pair[0] != pair[1]))?;
        self.post(AllDifferent(sorted), watching(variables.iter().copied(), Event::Fixed));
        Ok(())
    }
}

/// Moves the fixed variables behind the first `open`, and takes their values from the rest. Returns how many are open.
pub(super) fn eliminate(store: &mut Store, variables: &mut [Var], mut open: usize) -> Outcome<usize> {
    let mut index = 0;
    while index < open {
        let var = variables[index];
        if !store.is_fixed(var) {
            index += 1;
            continue;
        }
        open -= 1;
        variables.swap(index, open);
        let known = store.fixed.len();
        match store.word(var) {
            Some(word) => variables[..open].iter().try_for_each(|&other| store.remove(other, word))?,
            None => variables[..open].iter().try_for_each(|&other| store.exclude(other, &store.low(var)))?,
        }
        if store.fixed.len() > known {
            index = 0;
        }
    }
    Ok(open)
}

impl Propagator for AllDifferent {
    fn propagate(&mut self, store: &mut Store) -> Outcome<Status> {
        let open = eliminate(store, &mut self.0, store.memory()[0] as usize)?;
        store.remember(0, open as u64);
        Ok(Status::entailed_if(open <= 1))
    }

    fn memory(&self) -> Vec<u64> {
        vec![self.0.len() as u64]
    }
}
