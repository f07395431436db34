//! `result = items[index]`, where the index counts from 1.

use super::watching;
use crate::domain::ones;
use crate::propagation::{Monitor, Propagator, Status};
use crate::store::Event;
use crate::{Constraint, Model, Outcome, Set, Store, Var};

/// With more items, it waits until cheaper propagators are done.
const MAX_CHEAP_ITEMS: usize = 64;

/// The memory tells whether the result has been reported equal to an item.
struct Element {
    index: Var,
    items: Vec<Var>,
    result: Var,
    values: Vec<i64>,
}

impl Model {
    pub(crate) fn post_element(&mut self, index: Var, items: Vec<Var>, result: Var) -> Outcome {
        self.store.set_bounds(index, 1, items.len() as i64)?;
        let scope: Vec<_> = watching(items.iter().copied().chain([index, result]), Event::Domain).collect();
        self.add(Element { index, items, result, values: Vec::new() }, scope);
        Ok(())
    }
}

/// Keeps the values of `result` that some possible item has.
fn keep_reachable(store: &mut Store, index: Var, items: &[Var], result: Var, monitor: &mut dyn Monitor) -> Outcome {
    let possible = store.values(index).map(|position| items[position as usize - 1]);
    if store.is_small(result) {
        let base = store.min(result);
        let bits = possible.fold(0, |bits, item| bits | store.window(item, base));
        return store.keep_window(result, base, bits);
    }
    let mut ranges = Vec::new();
    for item in possible {
        ranges.extend_from_slice(store.set(item).ranges());
        store.spend(1, monitor)?;
    }
    store.restrict(result, &Set::from_iter(ranges))
}

impl Element {
    /// For a small index and result. True if all possible items are fixed.
    #[inline]
    fn narrow_in_bits(&self, store: &mut Store) -> Outcome<bool> {
        let (first, base, wanted) = (store.min(self.index), store.min(self.result), store.bits(self.result));
        let (mut positions, mut reached, mut are_known) = (0, 0, true);
        for position in ones(store.bits(self.index)) {
            let item = self.items[first as usize - 1 + position];
            let common = store.window(item, base) & wanted;
            if common != 0 {
                (positions, reached) = (positions | 1 << position, reached | common);
                are_known &= store.min(item) == store.max(item);
            }
        }
        store.keep_bits(self.index, positions)?;
        store.keep_window(self.result, base, reached).map(|()| are_known)
    }

    /// The same for any domains.
    fn narrow(&mut self, store: &mut Store, monitor: &mut dyn Monitor) -> Outcome<bool> {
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
            keep_reachable(store, index, items, result, monitor)?;
        }
        Ok(are_known)
    }
}

impl Propagator for Element {
    fn propagate(&mut self, store: &mut Store, monitor: &mut dyn Monitor) -> Outcome<Status> {
        let Element { index, result, .. } = *self;
        let are_small = store.is_small(index) && store.is_small(result);
        let are_known = if are_small { self.narrow_in_bits(store)? } else { self.narrow(store, monitor)? };
        if !are_known && let Some(position) = store.word(index) {
            let item = self.items[position as usize - 1];
            if store.is_small(result) {
                store.keep_window(item, store.min(result), store.bits(result))?;
            } else {
                store.restrict(item, &store.set(result))?;
            }
            if store.memory()[0] == 0 && !store.is_fixed(result) {
                store.equated.push((item, result));
                store.remember(0, 1);
            }
        }
        Ok(Status::entailed_or_settled(are_known && store.is_fixed(result)))
    }

    fn is_costly(&self) -> bool {
        self.items.len() > MAX_CHEAP_ITEMS
    }

    fn memory(&self) -> Vec<u64> {
        vec![0]
    }

    fn constraint(&self) -> Option<Constraint> {
        Some(Constraint::Element { index: self.index, items: self.items.clone(), result: self.result })
    }

    fn heap_bytes(&self) -> usize {
        self.items.len() * (size_of::<Var>() + size_of::<i64>())
    }
}
