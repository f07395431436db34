//! Different values, by Régin's algorithm: a value stays only if some matching of variables to values uses it.
//!
//! The matching is kept from run to run, and only repaired. In the graph where x leads to y if x could take y's
//! value, x keeps that value if y can reach x, or can reach a variable that has a free value.

use super::all_different::eliminate;
use super::watching;
use crate::domain::ones;
use crate::graph::components;
use crate::propagation::{Monitor, Propagator, Status};
use crate::store::Event;
use crate::{Constraint, Model, Outcome, Stop, Store, Var, require};
use rustc_hash::FxHashMap;

/// The open variables come first, and the memory counts them.
struct AllDistinct {
    variables: Vec<Var>,
    /// The value that each position had in the latest matching; only a hint.
    matched: Vec<i64>,
}

impl Model {
    pub(crate) fn post_all_distinct(&mut self, variables: &[Var]) -> Outcome {
        let body = AllDistinct { variables: variables.to_vec(), matched: vec![0; variables.len()] };
        let whole = self.add(body, watching(variables.iter().copied(), Event::Domain));
        self.post_parts_of(whole, |model| model.post_all_different(variables))
    }
}

impl Propagator for AllDistinct {
    fn propagate(&mut self, store: &mut Store, monitor: &mut dyn Monitor) -> Outcome<Status> {
        let open = eliminate(store, &mut self.variables, store.memory()[0] as usize, monitor)?;
        store.remember(0, open as u64);
        let (variables, matched) = (&self.variables[..open], &mut self.matched[..open]);
        if open <= 1 {
            return Ok(Status::Entailed);
        }
        let (base, top) = variables
            .iter()
            .fold((i64::MAX, i64::MIN), |(min, max), &var| (min.min(store.min(var)), max.max(store.max(var))));
        let are_narrow = top < crate::WIDE && base > -crate::WIDE;
        if are_narrow && top - base < 64 {
            require(open as i64 <= top - base + 1)?;
            in_one_word(store, variables, matched, base)?;
        } else if variables.iter().any(|&var| store.size(var) < open as u64)
            && !(are_narrow && is_roomy(store, variables, base, top))
        {
            in_general(store, variables, matched, monitor)?;
        }
        // The matching leaves out wide variables, and they may have become narrow.
        Ok(if are_narrow { Status::Settled } else { Status::Open })
    }

    fn constraint(&self) -> Option<Constraint> {
        Some(Constraint::AllDifferent { variables: self.variables.clone(), by_matching: true })
    }

    fn heap_bytes(&self) -> usize {
        size_of_val(&self.variables[..]) + size_of_val(&self.matched[..])
    }

    fn is_costly(&self) -> bool {
        true
    }

    fn memory(&self) -> Vec<u64> {
        vec![self.variables.len() as u64]
    }
}

/// A matching where values are bits.
struct Matching {
    domains: [u64; 64],
    owners: [u8; 64],
    taken: u64,
}

impl Matching {
    /// The recursion is at most 64 deep.
    fn augment(&mut self, position: usize, visited: &mut u64) -> bool {
        let (free, options) = (self.domains[position] & !self.taken, self.domains[position] & !*visited);
        *visited |= options;
        let value =
            ones(free).next().or_else(|| ones(options).find(|&value| self.augment(self.owners[value].into(), visited)));
        value.inspect(|&value| (self.owners[value], self.taken) = (position as u8, self.taken | 1 << value)).is_some()
    }

    #[inline]
    fn successors(&self, value: usize) -> u64 {
        self.domains[usize::from(self.owners[value & 63] & 63)]
    }

    /// `goal`, and the values among `candidates` that lead to it.
    #[inline]
    fn leading_to(&self, mut goal: u64, candidates: u64) -> u64 {
        loop {
            let before = goal;
            ones(candidates & !goal).for_each(|value| goal |= u64::from(self.successors(value) & goal != 0) << value);
            if goal == before {
                return goal;
            }
        }
    }
}

fn in_one_word(store: &mut Store, variables: &[Var], matched: &mut [i64], base: i64) -> Outcome {
    let mut matching = Matching { domains: [0; 64], owners: [0; 64], taken: 0 };
    let (mut unmatched, mut all) = (0_u64, 0);
    for (position, &var) in variables.iter().enumerate() {
        let (domain, hint) = (store.window(var, base), (matched[position] - base) as usize & 63);
        (matching.domains[position], all) = (domain, all | domain);
        if (domain & !matching.taken) >> hint & 1 == 1 {
            (matching.owners[hint], matching.taken) = (position as u8, matching.taken | 1 << hint);
        } else {
            unmatched |= 1 << position;
        }
    }
    require(ones(unmatched).all(|position| matching.augment(position, &mut 0)))?;
    ones(matching.taken).for_each(|value| matched[usize::from(matching.owners[value])] = base + value as i64);
    let escaping = if all == matching.taken { 0 } else { matching.leading_to(all & !matching.taken, matching.taken) };
    let mut confined = matching.taken & !escaping;
    let (mut component, mut is_first) = (escaping, true);
    while confined != 0 {
        if !std::mem::take(&mut is_first) {
            let start = confined & confined.wrapping_neg();
            let (mut reached, mut frontier) = (start, start);
            while frontier != 0 {
                frontier =
                    ones(frontier).fold(0, |next, value| next | matching.successors(value)) & confined & !reached;
                reached |= frontier;
            }
            component = matching.leading_to(start, reached);
            confined &= !component;
        }
        for value in ones(component & matching.taken).filter(|&value| matching.successors(value) & !component != 0) {
            store.keep_window(variables[usize::from(matching.owners[value])], base, component)?;
        }
    }
    Ok(())
}

/// A quick proof that every value is in some matching. Variables that use up a part of the values all lack some other
/// value, and they are at least as many as the smallest domain has values.
fn is_roomy(store: &Store, variables: &[Var], base: i64, top: i64) -> bool {
    const MAX_SPAN_PER_VARIABLE: i64 = 16;
    if (top - base) / MAX_SPAN_PER_VARIABLE > variables.len() as i64 {
        return false;
    }
    let mut steps = vec![0_isize; (top - base) as usize + 2];
    for (first, last) in variables.iter().flat_map(|&var| store.runs(var)) {
        steps[(first - base) as usize] += 1;
        steps[(last - base) as usize + 1] -= 1;
        store.add_work(1);
    }
    let (mut takers, mut value_count, mut most_lacking) = (0, 0, 0);
    for step in steps {
        takers += step;
        if takers > 0 {
            value_count += 1;
            most_lacking = most_lacking.max(variables.len() - takers as usize);
        }
    }
    value_count >= variables.len() && variables.iter().all(|&var| store.size(var) > most_lacking as u64)
}

/// A variable with as many values as there are variables always finds one, so it is left out of the matching.
fn in_general(store: &mut Store, variables: &[Var], matched: &mut [i64], monitor: &mut dyn Monitor) -> Outcome {
    let is_tight = |&position: &usize| {
        store.is_narrow(variables[position]) && store.size(variables[position]) < variables.len() as u64
    };
    let (tight, loose): (Vec<usize>, Vec<usize>) = (0..variables.len()).partition(is_tight);
    let mut owners = FxHashMap::default();
    let keeps_hint = |&&position: &&usize| {
        store.contains(variables[position], matched[position])
            && *owners.entry(matched[position]).or_insert(position) == position
    };
    let (_, unmatched): (Vec<usize>, Vec<usize>) = tight.iter().partition(keeps_hint);
    for start in unmatched {
        let (mut came_from, mut queue) = (FxHashMap::default(), std::collections::VecDeque::from([start]));
        let (mut position, mut value) = loop {
            let position = queue.pop_front().ok_or(Stop::Conflict)?;
            store.spend(store.size(variables[position]) as usize, monitor)?;
            let is_free = |value: &i64| {
                let new = owners.get(value).filter(|&&owner| !came_from.contains_key(&owner));
                came_from.extend(new.inspect(|&&owner| queue.push_back(owner)).map(|&owner| (owner, position)));
                !owners.contains_key(value)
            };
            if let Some(value) = store.values(variables[position]).find(is_free) {
                break (position, value);
            }
        };
        loop {
            owners.insert(value, position);
            value = std::mem::replace(&mut matched[position], value);
            let Some(&previous) = came_from.get(&position) else { break };
            position = previous;
        }
    }
    // One more node stands for all free values. It leads everywhere, so its component has those that can reach it.
    let free = variables.len();
    let owner = |value: i64| owners.get(&value).copied().unwrap_or(free);
    let component = components(free + 1, |node| {
        let var = tight.binary_search(&node).ok().map(|_| variables[node]);
        let others = match var {
            Some(_) => 0..0,
            None if node == free => 0..free,
            None => free..free + 1,
        };
        store.spend(var.map_or(1, |var| store.size(var) as usize), monitor)?;
        Ok(var.into_iter().flat_map(|var| store.values(var)).map(owner).chain(others))
    })?;
    if component.iter().all(|&other| other == component[free]) {
        return Ok(());
    }
    for &position in &tight {
        store.retain(variables[position], |_, value| component[owner(value)] == component[position])?;
        if component[position] != component[free] {
            loose.iter().try_for_each(|&other| store.remove(variables[other], matched[position]))?;
        }
        store.spend(loose.len(), monitor)?;
    }
    Ok(())
}
