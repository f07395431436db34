//! `result = items[index]`, where the index counts from 1.

use super::{again_if, watching};
use crate::model::{Propagator, Status};
use crate::store::Event;
use crate::{Model, Outcome, Set, Store, Var};

struct Element {
    index: Var,
    items: Vec<Var>,
    result: Var,
    /// Some variable has two roles.
    is_aliased: bool,
    values: Vec<i64>,
}

impl Model {
    pub fn post_element(&mut self, index: Var, items: Vec<Var>, result: Var) -> Outcome {
        self.store.set_bounds(index, 1, items.len() as i64)?;
        let scope: Vec<_> = watching(items.iter().copied().chain([index, result]), Event::Domain).collect();
        let is_aliased = index == result || items.contains(&index) || items.contains(&result);
        self.post(Element { index, items, result, is_aliased, values: Vec::new() }, scope);
        Ok(())
    }
}

impl Propagator for Element {
    fn propagate(&mut self, store: &mut Store) -> Outcome<Status> {
        let Element { index, ref items, result, is_aliased, ref mut values } = *self;
        let before = if is_aliased { store.fingerprint([index, result]) } else { 0 };
        let mut are_known = true;
        values.clear();
        store.retain(index, |store, position| match store.word(items[position as usize - 1]) {
            Some(value) => store.contains(result, value).then(|| values.push(value)).is_some(),
            None => store.intersects(items[position as usize - 1], result).then(|| are_known = false).is_some(),
        })?;
        if are_known {
            values.sort_unstable();
            values.dedup();
            if values.len() as u64 != store.size(result) {
                store.keep_only(result, values)?;
            }
        } else {
            let sets: Vec<Set> = store.values(index).map(|position| store.set(items[position as usize - 1])).collect();
            store.restrict(result, &sets.iter().flat_map(|set| set.ranges().iter().cloned()).collect())?;
            if let Some(position) = store.word(index) {
                store.restrict(items[position as usize - 1], &store.set(result))?;
            }
        }
        Ok(match is_aliased {
            true => again_if(store.fingerprint([index, result]) != before),
            false => Status::entailed_if(are_known && values.len() == 1),
        })
    }
}
