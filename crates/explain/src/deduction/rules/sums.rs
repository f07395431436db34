//! Sums: by their bounds, by remainders, and value by value once only two of their variables are open.

use super::{Case, Look};
use ponens_model::{Claim, Constraint, Relation, Set, Sum, Truth, Value, Var};
use ponens_proof::v2::{Domains, Witness, is_broken, term_range};
use smallvec::SmallVec;

/// A variable with more values than this is narrowed only by bounds, or by a shift of another's values.
const MAX_LISTED: usize = 1024;

/// Only a variable with so few values loses those with a wrong remainder. Of any other, they would be a long list.
const MAX_SIEVED: usize = 32;

pub fn narrow(look: &mut Look, sum: &Sum, relation: Relation, control: Option<Truth>) {
    look.work += 2 * sum.terms.len();
    match look.truth(control) {
        Some(true) => enforce(look, sum, relation),
        Some(false) => {
            let (sum, relation) = sum.clone().negation(relation);
            enforce(look, &sum, relation);
        }
        None => {
            let (least, most) = (extreme(sum, 1, &|var| look.domain(var)), extreme(sum, -1, &|var| look.domain(var)));
            let equality = || Constraint::linear(sum.clone(), Relation::Equal);
            let holds = match relation {
                Relation::AtMost => (most.sign() <= 0 || least.sign() > 0).then_some(most.sign() <= 0),
                _ if least == most => Some(relation.holds(&least)),
                _ => is_broken(&equality(), &Witness::Plain, &|var| look.domain(var))
                    .then_some(relation == Relation::Different),
            };
            if let Some(holds) = holds {
                look.rule_out(control, !holds);
            }
        }
    }
}

/// The least value of a sum, or with the sign -1 its greatest.
fn extreme(sum: &Sum, sign: i64, domain: Domains) -> Value {
    let end = |(weight, var): &(Value, Var)| {
        weight * if weight.sign() == sign { domain(*var).low() } else { domain(*var).high() }
    };
    &sum.terms.iter().map(end).sum::<Value>() + &sum.constant
}

/// By how much a sum misses zero at least, if it does.
pub fn excess(sum: &Sum, domain: Domains) -> Option<Value> {
    [extreme(sum, 1, domain), -&extreme(sum, -1, domain)].into_iter().find(|amount| amount.sign() > 0)
}

fn enforce(look: &mut Look, sum: &Sum, relation: Relation) {
    if relation != Relation::Different {
        keep_at_most_zero(look, sum, 1);
    }
    if relation == Relation::Equal {
        keep_at_most_zero(look, sum, -1);
    }
    if relation == Relation::AtMost || !look.is_fruitless() {
        return;
    }
    let (mut rest, mut open) = (sum.constant.clone(), SmallVec::<[(&Value, Var); 4]>::new());
    for (weight, var) in &sum.terms {
        match look.domain(*var).single() {
            Some(value) => rest = &rest + &(weight * value),
            None => open.push((weight, *var)),
        }
    }
    match (relation, &open[..]) {
        (Relation::Different, []) if rest.sign() == 0 => look.fail(Witness::Plain),
        (Relation::Different, &[(weight, var)]) => look.remove(var, &Set::of((-&rest).div_exact(weight))),
        (Relation::Equal, [_, _, ..]) => {
            keep_remainders(look, sum, &open);
            if let (&[a, b], true) = (&open[..], look.is_fruitless()) {
                keep_partners(look, &rest, a, b);
                keep_partners(look, &rest, b, a);
            }
        }
        _ => {}
    }
}

/// The sum times the sign is at most zero.
fn keep_at_most_zero(look: &mut Look, sum: &Sum, sign: i64) {
    let signed = |value: &Value| if sign < 0 { -value } else { value.clone() };
    let least = |look: &Look, weight: &Value, var: Var| term_range(weight, look.domain(var)).0;
    let (mut total, mut unbounded) = (signed(&sum.constant), 0);
    for (weight, var) in &sum.terms {
        match least(look, &signed(weight), *var) {
            Value::Inf => unbounded += 1,
            amount => total = &total + &amount,
        }
    }
    if unbounded == 0 && total.sign() > 0 {
        return look.fail(Witness::Plain);
    }
    for (weight, var) in sum.terms.iter().map(|(weight, var)| (signed(weight), *var)) {
        let room = match least(look, &weight, var) {
            Value::Inf if unbounded == 1 => -&total,
            own if unbounded == 0 => &own - &total,
            _ => continue,
        };
        if term_range(&weight, look.domain(var)).1 > room {
            look.keep(var, at_most_amount(&weight, &room));
        }
    }
}

/// The values whose multiple is at most an amount.
fn at_most_amount(weight: &Value, amount: &Value) -> Set {
    if weight.sign() > 0 { Set::at_most(amount.div_floor(weight)) } else { Set::at_least(amount.div_ceil(weight)) }
}

/// The steps in which the other terms of an equation move, and what they come to modulo that.
fn others_modulo(sum: &Sum, var: Option<Var>, domain: Domains) -> Option<(Value, Value)> {
    let others = || sum.terms.iter().filter(|term| Some(term.1) != var).map(|(weight, other)| (weight, domain(*other)));
    let mut step = Value::ZERO;
    for (weight, set) in others() {
        step = Some(step.common_divisor(&(weight * &set.stride()))).filter(|step| *step != Value::ONE)?;
    }
    let offsets = others().filter(|(_, set)| set.stride() != Value::ONE).map(|(weight, set)| weight * set.low());
    (step.sign() > 0).then(|| (&offsets.sum::<Value>() + &sum.constant).modulo(&step)).map(|rest| (step, rest))
}

/// The modulus in which an equation tells something of a variable; or, without one, in which it is false.
pub fn remainder_for(sum: &Sum, var: Option<Var>, domain: Domains) -> Option<Value> {
    let (step, rest) = others_modulo(sum, var, domain)?;
    match sum.terms.iter().find(|term| Some(term.1) == var) {
        Some((weight, _)) => Some(step.div_floor(&step.common_divisor(weight))).filter(|modulus| *modulus > Value::ONE),
        None => (rest.sign() != 0).then_some(step),
    }
}

/// Whether a conclusion from a constraint is one that [`keep_remainders`] draws.
pub fn is_by_remainder(constraint: &Constraint, claim: &Claim) -> bool {
    matches!(constraint, Constraint::Linear { .. })
        && claim.set.ranges().len() > 2
        && claim.set.complement().stride() > Value::ONE
}

fn keep_remainders(look: &mut Look, sum: &Sum, open: &[(&Value, Var)]) {
    let domains = look.domains;
    let domain = |var: Var| &domains[var.index()];
    if remainder_for(sum, None, &domain).is_some() {
        return look.fail(Witness::Plain);
    }
    for &(weight, var) in open.iter().filter(|(_, var)| domain(*var).size().count() <= MAX_SIEVED) {
        let Some((step, rest)) = others_modulo(sum, Some(var), &domain) else { continue };
        let remainder = |value: &Value| (&(weight * value) + &rest).modulo(&step);
        let mut wrong: Vec<(Value, Value)> = domain(var).values().map(|value| (remainder(&value), value)).collect();
        look.work += wrong.len() + sum.terms.len();
        wrong.retain(|(remainder, _)| remainder.sign() != 0);
        wrong.sort();
        for class in wrong.chunk_by(|a, b| a.0 == b.0) {
            look.remove(var, &Set::of(class.iter().map(|(_, value)| value.clone())));
        }
    }
}

/// Of two terms that add up to `-rest`, the second keeps the values that one of the first goes with.
fn keep_partners(look: &mut Look, rest: &Value, (weight, var): (&Value, Var), (other_weight, other): (&Value, Var)) {
    let Some(wanted) = look.domain(var).scaled(weight, MAX_LISTED).map(|amounts| amounts.shifted(rest).negated())
    else {
        return;
    };
    look.work += wanted.ranges().len();
    if other_weight.abs() == Value::ONE {
        look.keep(other, wanted.scaled(other_weight, 0).expect("the factor is 1 or -1"));
    } else if wanted.size().count() <= MAX_LISTED {
        look.keep(other, Set::of(wanted.values().filter_map(|amount| amount.div_exact(other_weight))));
    }
}

/// The bounds that put a sum out of reach, as weak as they may be.
pub fn reason(case: &Case, sum: &Sum, relation: Relation, control: Option<Truth>) -> Option<Vec<Claim>> {
    let may_be =
        |truth: bool| control.map_or(truth, |control| (case.domain)(control.var).contains(&control.value_when(truth)));
    let (sum, relation) = match (may_be(true), may_be(false)) {
        (true, false) => (sum.clone(), relation),
        (false, true) => sum.clone().negation(relation),
        (false, false) => return Some(vec![case.whole(control?.var)]),
        (true, true) => return None,
    };
    let sum = match relation {
        Relation::AtMost | Relation::Equal if extreme(&sum, 1, case.domain).sign() > 0 => sum,
        Relation::Equal if extreme(&sum, -1, case.domain).sign() < 0 => Sum::from(Value::ZERO).plus(-1, &sum),
        _ => return None,
    };
    let mut slack = extreme(&sum, 1, case.domain).plus(-1);
    let mut needed = Vec::new();
    for (weight, var) in sum.terms.iter().filter(|term| Some(term.1) != case.subject) {
        let least = term_range(weight, (case.domain)(*var)).0;
        let gain = &least - &term_range(weight, &case.declared[var.index()]).0;
        if gain <= slack { slack = &slack - &gain } else { needed.push((weight, *var, least)) }
    }
    let bound = |(weight, var, least): (&Value, Var, Value)| {
        let given_up = &slack.div_floor(&weight.abs()) * &weight.abs();
        slack = &slack - &given_up;
        Claim::new(var, at_most_amount(&-weight, &(&given_up - &least)))
    };
    Some(needed.into_iter().map(bound).chain(control.map(|control| case.whole(control.var))).collect())
}
