//! `result = items[index]`, where the index counts from 1.

use super::watching;
use crate::propagation::{Monitor, Propagator, Status};
use crate::store::Event;
use crate::{Model, Outcome, Set, Store, Var};

struct Element {
    index: Var,
    items: Vec<Var>,
    result: Var,
    values: Vec<i64>,
}

impl Model {
    pub fn post_element(&mut self, index: Var, items: Vec<Var>, result: Var) -> Outcome {
        self.store.set_bounds(index, 1, items.len() as i64)?;
        let scope: Vec<_> = watching(items.iter().copied().chain([index, result]), Event::Domain).collect();
        self.post(Element { index, items, result, values: Vec::new() }, scope);
        Ok(())
    }
}

impl Propagator for Element {
    fn propagate(&mut self, store: &mut Store, monitor: &mut dyn Monitor) -> Outcome<Status> {
        let Element { index, ref items, result, ref mut values } = *self;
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
            let mut reachable = Vec::new();
            for position in store.values(index) {
                reachable.extend_from_slice(store.set(items[position as usize - 1]).ranges());
                store.spend(0, monitor)?;
            }
            store.restrict(result, &Set::from_iter(reachable))?;
            if let Some(position) = store.word(index) {
                store.restrict(items[position as usize - 1], &store.set(result))?;
            }
        }
        Ok(Status::entailed_or_settled(are_known && values.len() == 1))
    }

    fn heap_bytes(&self) -> usize {
        self.items.len() * (size_of::<Var>() + size_of::<i64>())
    }
}
