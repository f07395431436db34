//! Variables that must differ, by counting their values; and circuits, whose successors differ and close no short tour.

use super::{Case, Look};
use ponens_model::{Claim, Set, Value, Var};
use ponens_proof::v2::Witness;
use rustc_hash::{FxHashMap, FxHashSet};

pub fn narrow_different(look: &mut Look, variables: &[Var]) {
    if FxHashSet::from_iter(variables).len() < variables.len() {
        return look.fail(Witness::Plain);
    }
    narrow_crowds(look, variables);
}

fn narrow_crowds(look: &mut Look, variables: &[Var]) {
    let domains: Vec<&Set> = variables.iter().map(|&var| look.domain(var)).collect();
    look.work += domains.len().pow(2) / 4;
    let crowd = |members: &[usize], other: usize| {
        let mut all = [members, &[other]].concat();
        all.sort_unstable();
        Witness::Crowd(all)
    };
    for (at, value) in domains.iter().enumerate().filter_map(|(at, domain)| Some((at, domain.single()?))) {
        for other in (0..domains.len()).filter(|&other| other != at && domains[other].contains(value)) {
            look.keep_by(variables[other], domains[at].complement(), || crowd(&[at], other));
        }
    }
    let open: Vec<usize> = (0..domains.len()).filter(|&at| domains[at].single().is_none()).collect();
    if !look.is_fruitless() || open.is_empty() {
        return;
    }
    if let Some(members) = unmatched(&domains, &open) {
        return look.fail(Witness::Crowd(members));
    }
    let mut full = full_sets(&domains, &open);
    full.sort_by_cached_key(Set::size);
    for values in full {
        let (inside, outside): (Vec<usize>, Vec<usize>) = open.iter().partition(|&&at| domains[at].is_within(&values));
        look.work += open.len();
        if Value::of_count(inside.len()) == values.size() {
            outside
                .into_iter()
                .for_each(|other| look.keep_by(variables[other], values.complement(), || crowd(&inside, other)));
        }
        if !look.is_fruitless() {
            return;
        }
    }
}

/// Sets of values that some variables may use up: the domain of one, or all values but one that has a single place.
fn full_sets(domains: &[&Set], open: &[usize]) -> Vec<Set> {
    let mut seen = FxHashSet::default();
    let small =
        open.iter().map(|&at| domains[at]).filter(|domain| domain.size().count() < open.len() && seen.insert(*domain));
    let mut sets: Vec<Set> = small.cloned().collect();
    let all: Set = open.iter().flat_map(|&at| domains[at].ranges()).cloned().collect();
    if all.size().count() == open.len() {
        let has_one_place = |value: &Value| open.iter().filter(|&&at| domains[at].contains(value)).count() == 1;
        sets.extend(all.values().filter(has_one_place).map(|value| all.without(&Set::only(value))));
    }
    sets
}

/// Variables that have fewer values than they are, found by augmenting a matching.
fn unmatched(domains: &[&Set], open: &[usize]) -> Option<Vec<usize>> {
    let (mut owners, mut taken) = (FxHashMap::<Value, usize>::default(), FxHashMap::<usize, Value>::default());
    for &newcomer in open.iter().filter(|&&at| domains[at].size().count() < open.len()) {
        let (mut reached, mut askers, mut free) = (vec![newcomer], FxHashMap::<Value, usize>::default(), None);
        let mut next = 0;
        while let (Some(&asker), None) = (reached.get(next), &free) {
            next += 1;
            for value in domains[asker].values() {
                if free.is_none() && !askers.contains_key(&value) {
                    match owners.get(&value) {
                        Some(&owner) => reached.push(owner),
                        None => free = Some(value.clone()),
                    }
                    askers.insert(value, asker);
                }
            }
        }
        if free.is_none() {
            reached.sort_unstable();
            return Some(reached);
        }
        while let Some(value) = free {
            owners.insert(value.clone(), askers[&value]);
            free = taken.insert(askers[&value], value);
        }
    }
    None
}

fn numbers_of(nodes: &[usize]) -> Set {
    Set::of(nodes.iter().map(|&node| Value::of_count(node + 1)))
}

pub fn narrow_circuit(look: &mut Look, successors: &[Var]) {
    let count = successors.len();
    successors.iter().for_each(|&var| look.keep(var, Set::range(Value::ONE, Value::of_count(count))));
    if look.is_fruitless() {
        narrow_crowds(look, successors);
    }
    if !look.is_fruitless() || count < 2 {
        return;
    }
    let next: Vec<Vec<usize>> =
        successors.iter().map(|&var| look.domain(var).values().map(|to| to.count() - 1).collect()).collect();
    for start in 0..count {
        let mut path = vec![start];
        while let ([only], true) = (&next[path[path.len() - 1]][..], path.len() < count)
            && *only != start
        {
            path.push(*only);
        }
        let last = path[path.len() - 1];
        look.work += path.len();
        path.sort_unstable();
        path.dedup();
        if path.len() < count {
            look.keep_by(successors[last], Set::only(Value::of_count(start + 1)).complement(), || {
                Witness::Closed(path)
            });
        }
    }
    if let Some(nodes) = closed_nodes(&next) {
        look.fail(Witness::Closed(nodes));
    }
}

/// Those that the first node leads to, or those that do not lead to it, unless that is all or none.
fn closed_nodes(next: &[Vec<usize>]) -> Option<Vec<usize>> {
    let mut previous = vec![Vec::new(); next.len()];
    (0..next.len()).for_each(|from| next[from].iter().for_each(|&to| previous[to].push(from)));
    [(next, true), (&previous[..], false)].into_iter().find_map(|(arcs, is_forward)| {
        let (mut is_reached, mut pending) = (vec![false; arcs.len()], vec![0]);
        while let Some(node) = pending.pop() {
            if !std::mem::replace(&mut is_reached[node], true) {
                pending.extend(&arcs[node]);
            }
        }
        is_reached.contains(&false).then(|| (0..arcs.len()).filter(|&node| is_reached[node] == is_forward).collect())
    })
}

/// The members of the witness are confined to its values.
pub fn reason(case: &Case, variables: &[Var], witness: &Witness) -> Option<Vec<Claim>> {
    let (members, values): (_, Set) = match witness {
        Witness::Crowd(members) => {
            (members, members.iter().flat_map(|&at| (case.domain)(variables[at]).ranges()).cloned().collect())
        }
        Witness::Closed(nodes) => {
            let beyond = Set::range(Value::ONE, Value::of_count(variables.len())).complement();
            (nodes, numbers_of(nodes).union(&beyond))
        }
        _ => return None,
    };
    Some(members.iter().map(|&at| Claim::new(variables[at], values.clone())).collect())
}
