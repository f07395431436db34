//! Memberships, counts, tables and elements, value by value.

use super::{Case, Look};
use ponens_model::{Claim, Rows, Set, Truth, Value, Var};
use ponens_proof::v2::Witness;
use rustc_hash::FxHashSet;

pub fn narrow_member(look: &mut Look, var: Var, set: &Set, control: Option<Truth>) {
    match look.truth(control) {
        Some(true) => look.keep(var, set.clone()),
        Some(false) => look.remove(var, set),
        None if look.domain(var).is_within(set) => look.rule_out(control, false),
        None if !look.domain(var).meets(set) => look.rule_out(control, true),
        None => {}
    }
}

pub fn member_reason(case: &Case, var: Var, set: &Set, control: Option<Truth>) -> Option<Vec<Claim>> {
    let (domain, truth) = ((case.domain)(var), control.map(|control| case.whole(control.var)));
    let side = if domain.is_within(set) { Some(set.clone()) } else { (!domain.meets(set)).then(|| set.complement()) };
    Some([Claim::new(var, side?)].into_iter().chain(truth).collect())
}

pub fn narrow_count(look: &mut Look, variables: &[Var], value: &Value, count: Var) {
    look.work += variables.len();
    let takers = || variables.iter().copied().filter(|&var| look.domain(var).contains(value));
    let open: Vec<Var> = takers().filter(|&var| look.domain(var).single().is_none()).collect();
    let possible = Value::of_count(takers().count());
    let (sure, counts) = (possible.plus(-(open.len() as i64)), look.domain(count));
    let kept = if *counts.high() == sure {
        Some(Set::only(value.clone()).complement())
    } else {
        (*counts.low() == possible).then(|| Set::only(value.clone()))
    };
    look.keep(count, Set::at_least(sure));
    look.keep(count, Set::at_most(possible));
    if let Some(kept) = kept {
        open.into_iter().for_each(|var| look.keep(var, kept.clone()));
    }
}

/// Just enough variables that have the value, or that lack it.
pub fn count_reason(case: &Case, variables: &[Var], value: &Value, count: Var) -> Option<Vec<Claim>> {
    let (counts, only) = ((case.domain)(count), Set::only(value.clone()));
    let too_many = (counts.high().plus(1), only.clone(), Set::at_most(counts.high().clone()));
    let too_few =
        (&Value::of_count(variables.len() + 1) - counts.low(), only.complement(), Set::at_least(counts.low().clone()));
    [too_many, too_few].into_iter().find_map(|(wanted, set, bound)| {
        let mut members: Vec<Var> =
            variables.iter().copied().filter(|&var| (case.domain)(var).is_within(&set)).collect();
        members.sort_by_key(|&var| Some(var) != case.subject && !case.declared[var.index()].is_within(&set));
        let chosen = members.get(..wanted.max(Value::ZERO).count())?.iter().map(|&var| Claim::new(var, set.clone()));
        Some(chosen.chain([Claim::new(count, bound)]).collect())
    })
}

pub fn narrow_table(look: &mut Look, variables: &[Var], rows: &Rows) {
    look.work += rows.len();
    let fits = |row: &&Vec<Value>| row.iter().zip(variables).all(|(value, &var)| look.domain(var).contains(value));
    let fitting: Vec<&Vec<Value>> = rows.iter().filter(fits).collect();
    if fitting.is_empty() {
        return look.fail(Witness::Plain);
    }
    for (column, &var) in variables.iter().enumerate() {
        let supported: FxHashSet<&Value> = fitting.iter().map(|row| &row[column]).collect();
        look.work += fitting.len();
        if Value::of_count(supported.len()) < look.domain(var).size() {
            look.remove(var, &look.domain(var).without(&Set::of(supported.into_iter().cloned())));
        }
    }
}

/// The items that an index can choose, each with its number.
fn choices<'a>(indices: &'a Set, items: &'a [Var]) -> impl Iterator<Item = (Value, Var)> + 'a {
    (1..).map(Value::Word).zip(items.iter().copied()).filter(|(number, _)| indices.contains(number))
}

pub fn narrow_element(look: &mut Look, index: Var, items: &[Var], result: Var) {
    look.work += 2 * items.len();
    let (indices, results) = (look.domain(index), look.domain(result));
    let fitting: Vec<(Value, Var)> =
        choices(indices, items).filter(|&(_, item)| look.domain(item).meets(results)).collect();
    look.remove(index, &indices.without(&Set::of(fitting.iter().map(|(number, _)| number.clone()))));
    if look.is_fruitless() {
        look.keep(result, fitting.iter().flat_map(|&(_, item)| look.domain(item).ranges()).cloned().collect());
        if let [(_, only)] = fitting[..] {
            look.keep(only, results.clone());
        }
    }
}

/// No item that the index can choose meets the result.
pub fn element_reason(case: &Case, index: Var, items: &[Var], result: Var) -> Vec<Claim> {
    let others = (case.domain)(result).complement();
    let misses = choices((case.domain)(index), items).map(|(_, item)| Claim::new(item, others.clone()));
    misses.chain([case.whole(index), case.whole(result)]).collect()
}
