//! `y = x + c` and `y = c - x`, with all holes carried over.
//!
//! A recursion such as `length(N) :- N #= M + 1, M #>= 0, length(M)` makes a chain of these, and each new bound would
//! travel its whole length. So a variable that nothing else constrains gets a [`Link`] to the head of the chain, and
//! lags behind it until some propagator or search needs its domain.

use super::watching;
use crate::domain::narrow;
use crate::model::{Link, PropagatorId};
use crate::propagation::{Monitor, Propagator, Status};
use crate::store::{Change, Event, State};
use crate::{Constraint, Model, Outcome, Relation, Set, Store, Sum, Value, Var, require};

/// A domain of up to this size is narrowed value by value.
const MAX_TRIED: u64 = 256;

struct Offset {
    x: Var,
    negated: bool,
    offset: Value,
    y: Var,
    /// The `holes_made` of both variables when they last agreed. While those stay, bounds are all that can differ.
    holes_seen: Option<[u64; 2]>,
}

impl Model {
    /// Another variable that always has the same domain.
    pub(super) fn copy_of(&mut self, var: Var) -> Outcome<Var> {
        let copy = self.store.new_var(self.store.low(var), self.store.high(var));
        self.post_offset(var, false, Value::ZERO, copy)?;
        self.store.restrict(copy, &self.store.set(var)).map(|()| copy)
    }

    pub(crate) fn post_offset(&mut self, x: Var, negated: bool, offset: Value, y: Var) -> Outcome {
        match (self.link_of(x), self.link_of(y)) {
            _ if negated => {}
            (Some((_, a, first)), Some((_, b, second))) if a == b => require(&first.offset + &offset == second.offset)?,
            _ if self.is_unconstrained(y) => return self.post_link(x, offset, y),
            _ if self.is_unconstrained(x) => return self.post_link(y, -&offset, x),
            _ => {}
        }
        self.add(Offset { x, negated, offset, y, holes_seen: None }, watching([x, y], Event::Domain));
        Ok(())
    }

    fn is_unconstrained(&self, var: Var) -> bool {
        let store = &self.store;
        (store.low(var), store.high(var)) == (Value::Inf, Value::Sup)
            && store.is_interval(var)
            && store.propagators_of(var).next().is_none()
    }

    fn post_link(&mut self, x: Var, offset: Value, y: Var) -> Outcome {
        let (x, offset) = match self.link_of(x) {
            Some((_, leader, link)) if link.lags => (leader, &link.offset + &offset),
            _ => (x, offset),
        };
        let body = Box::new(Offset { x, negated: false, offset: offset.clone(), y, holes_seen: None });
        let id = self.add_boxed(body, [(x, Event::Fixed), (y, Event::Domain)].into_iter().collect());
        (self.slots[id as usize].link, self.has_links) = (Some(Box::new(Link { offset, lags: true })), true);
        Ok(())
    }

    /// The link that a variable follows, with its propagator and its leader.
    #[inline]
    fn link_of(&self, var: Var) -> Option<(PropagatorId, Var, &Link)> {
        let id = *self.store.variables[var.index()].watchers[Event::Domain as usize].first()?;
        let slot = &self.slots[id as usize];
        slot.link.as_deref().filter(|_| slot.scope[1].0 == var).map(|link| (id, slot.scope[0].0, link))
    }

    /// From the next propagation on, the variable does not lag.
    #[inline]
    pub(crate) fn catch_up(&mut self, var: Var) {
        if self.has_links
            && let Some((id, leader, Link { lags: true, .. })) = self.link_of(var)
        {
            let (slot, store) = (&mut self.slots[id as usize], &mut self.store);
            slot.scope.push((leader, Event::Domain));
            if let Some(link) = &mut slot.link {
                link.lags = false;
            }
            store.variables[leader.index()].watchers[Event::Domain as usize].push(id);
            // The link has not heard of the leader's holes, whatever it saw on another path.
            store.variables[leader.index()].holes_made += 1;
            store.changes.push(Change::CaughtUp(id));
            if std::mem::replace(&mut store.states[id as usize], State::Queued) != State::Queued {
                store.queues[usize::from(slot.queue)].push(id);
            }
        }
    }

    /// A variable that does not lag, and what to add to its values to get those of `var`.
    fn up_to_date(&self, var: Var) -> (Var, Value) {
        match self.link_of(var) {
            Some((_, leader, link)) if link.lags => (leader, link.offset.clone()),
            _ => (var, Value::ZERO),
        }
    }

    /// The domain of a variable at a fixed point, whether it lags or not.
    pub fn domain(&self, var: Var) -> Set {
        let (var, offset) = self.up_to_date(var);
        self.store.set(var).shifted(&offset)
    }

    /// The bounds and the size of [`Model::domain`].
    pub fn extent(&self, var: Var) -> [Value; 3] {
        let (var, offset) = self.up_to_date(var);
        [&self.store.low(var) + &offset, &self.store.high(var) + &offset, self.store.exact_size(var)]
    }
}

/// Narrows `to` to the image of `from`.
fn project(store: &mut Store, from: Var, negated: bool, offset: &Value, to: Var, has_new_holes: bool) -> Outcome {
    if store.is_small(from)
        && let Some(offset) = narrow(offset).filter(|_| store.is_narrow(to))
    {
        return project_small(store, from, negated, offset, to);
    }
    let (low, high) = (store.low(from), store.high(from));
    let (low, high) = if negated { (-&high, -&low) } else { (low, high) };
    store.confine(to, &(&low + offset), &(&high + offset))?;
    if store.is_interval(from) || !(has_new_holes || store.is_small(from) || store.is_fixed(to)) {
        return Ok(());
    }
    match narrow(offset) {
        Some(offset) if store.is_narrow(from) && store.is_narrow(to) && store.size(to) <= MAX_TRIED => {
            store.retain(to, |store, value| store.contains(from, if negated { offset - value } else { value - offset }))
        }
        _ => {
            let set = store.set(from);
            store.restrict(to, &if negated { set.negated() } else { set }.shifted(offset))
        }
    }
}

#[inline(always)]
fn project_small(store: &mut Store, from: Var, negated: bool, offset: i64, to: Var) -> Outcome {
    if negated {
        store.keep_window(to, offset - store.min(from) - 63, store.bits(from).reverse_bits())
    } else {
        store.keep_window(to, offset + store.min(from), store.bits(from))
    }
}

impl Offset {
    #[inline(never)]
    fn propagate_large(&mut self, store: &mut Store) -> Outcome {
        let Offset { x, negated, ref offset, y, holes_seen } = *self;
        let holes_made = |store: &Store| [x, y].map(|var| store.variables[var.index()].holes_made);
        let now = holes_made(store);
        let has_new_holes = |side: usize| holes_seen.is_none_or(|seen| seen[side] != now[side]);
        project(store, x, negated, offset, y, has_new_holes(0))?;
        project(store, y, negated, &if negated { offset.clone() } else { -offset }, x, has_new_holes(1))?;
        // On this path a lagging link, or a domain that had no patience left, may have missed older holes.
        if store.size(x) != store.size(y) && self.holes_seen.take().is_some() {
            return self.propagate_large(store);
        }
        self.holes_seen = Some(holes_made(store));
        Ok(())
    }
}

impl Propagator for Offset {
    fn propagate(&mut self, store: &mut Store, _: &mut dyn Monitor) -> Outcome<Status> {
        let Offset { x, negated, y, .. } = *self;
        match narrow(&self.offset) {
            Some(offset) if store.is_small(x) && store.is_small(y) => {
                project_small(store, x, negated, offset, y)?;
                project_small(store, y, negated, if negated { offset } else { -offset }, x)?;
            }
            _ => self.propagate_large(store)?,
        }
        Ok(Status::Settled)
    }

    fn constraint(&self) -> Option<Constraint> {
        let sign = if self.negated { -1 } else { 1 };
        let sum = Sum::from(self.offset.clone()).plus(sign, &self.x.into()).plus(-1, &self.y.into());
        Some(Constraint::Linear { sum, relation: Relation::Equal, control: None })
    }

    fn heap_bytes(&self) -> usize {
        size_of::<Link>() + self.offset.heap_bytes()
    }
}
