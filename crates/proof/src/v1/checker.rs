//! The checker. Trusting a proof means trusting this file, which shares only the types of its data with the rest.

use super::{Claim, Comparison, Derived, Kind, Model, Origin, Proof};
use std::collections::BTreeSet;

/// Says which statement is wrong, if one is.
pub fn check(proof: &Proof) -> Result<(), String> {
    let exists = |variable: usize| variable < proof.model.variables.len();
    if let Some(number) = proof.model.rules.iter().position(|rule| !rule.kind.variables().into_iter().all(exists)) {
        return Err(format!("rule {number} has a variable that does not exist"));
    }
    if let Some(wrong) = proof.model.derived.iter().find(|derived| !adds_up(&proof.model, derived)) {
        return Err(format!("rule {} does not follow from the rules that it is derived from", wrong.rule));
    }
    for (number, statement) in proof.statements.iter().enumerate() {
        let (claims, earlier) = (&statement.claims, &proof.statements[..number]);
        let fault = match statement.origin {
            _ if !claims.iter().all(|claim| exists(claim.0)) => "has a variable that does not exist",
            Origin::Domain(variable) if exists(variable) && values_left(&proof.model, claims, variable).is_empty() => {
                continue;
            }
            Origin::Domain(_) => "does not follow from the domain",
            Origin::Rule(rule)
                if proof.model.rules.get(rule).is_some_and(|rule| is_broken(&proof.model, &rule.kind, claims)) =>
            {
                continue;
            }
            Origin::Rule(_) => "does not follow from its rule",
            Origin::From(a, b)
                if earlier
                    .get(a)
                    .zip(earlier.get(b))
                    .is_some_and(|(a, b)| is_resolvent(&a.claims, &b.claims, claims)) =>
            {
                continue;
            }
            Origin::From(..) => "is not the resolvent of two statements before it",
        };
        return Err(format!("statement {number} {fault}"));
    }
    match proof
        .conclusions
        .iter()
        .find(|&&number| proof.statements.get(number).is_none_or(|statement| statement.claims.len() > 1))
    {
        Some(number) => Err(format!("the conclusion {number} is not a statement with at most one claim")),
        None => Ok(()),
    }
}

/// Whether nothing is left when the derived equation is taken from the others.
fn adds_up(model: &Model, Derived { rule, added, subtracted }: &Derived) -> bool {
    let is_sum = matches!(model.rules.get(*rule).map(|rule| &rule.kind), Some(Kind::Sum { .. }));
    if !is_sum || added.iter().chain(subtracted).any(|other| other >= rule) {
        return false;
    }
    let (mut coefficients, mut constant) = (vec![0_i128; model.variables.len()], 0_i128);
    for (sign, rules) in [(1, &added[..]), (-1, subtracted), (-1, &[*rule])] {
        for &number in rules {
            match &model.rules[number].kind {
                Kind::Sum { terms, comparison: Comparison::Equal, total } => {
                    terms.iter().for_each(|&(factor, variable)| coefficients[variable] += sign * i128::from(factor));
                    constant += sign * i128::from(*total);
                }
                Kind::Different(variables) => {
                    let mut values = BTreeSet::new();
                    for &variable in variables {
                        coefficients[variable] += sign;
                        values.extend(model.variables[variable].values.iter().copied());
                    }
                    if values.len() != variables.len() {
                        return false;
                    }
                    constant += sign * values.into_iter().map(i128::from).sum::<i128>();
                }
                _ => return false,
            }
        }
    }
    constant == 0 && coefficients.iter().all(|&coefficient| coefficient == 0)
}

fn is_resolvent(a: &[Claim], b: &[Claim], result: &[Claim]) -> bool {
    a.iter().any(|&pivot| {
        let opposite = (pivot.0, pivot.1, !pivot.2);
        let rest = a.iter().filter(|&&claim| claim != pivot).chain(b.iter().filter(|&&claim| claim != opposite));
        b.contains(&opposite) && rest.collect::<BTreeSet<_>>() == result.iter().collect()
    })
}

/// The values that a variable can have if all the claims are false.
fn values_left(model: &Model, claims: &[Claim], variable: usize) -> BTreeSet<i64> {
    let makes_true =
        |value: i64| claims.iter().any(|&(other, wanted, holds)| other == variable && (value == wanted) == holds);
    model.variables[variable].values.iter().copied().filter(|&value| !makes_true(value)).collect()
}

/// Whether a rule plainly cannot hold if all the claims are false.
fn is_broken(model: &Model, rule: &Kind, claims: &[Claim]) -> bool {
    let left: Vec<BTreeSet<i64>> =
        rule.variables().into_iter().map(|variable| values_left(model, claims, variable)).collect();
    match rule {
        _ if left.iter().any(BTreeSet::is_empty) => true,
        Kind::Different(_) => {
            let has_too_few =
                |sets: Vec<&BTreeSet<i64>>| sets.iter().copied().flatten().collect::<BTreeSet<_>>().len() < sets.len();
            has_too_few(left.iter().collect()) || has_too_few(left.iter().filter(|values| values.len() == 1).collect())
        }
        Kind::Table { rows, .. } => {
            !rows.iter().any(|row| row.iter().zip(&left).all(|(value, values)| values.contains(value)))
        }
        Kind::Either(options) => options
            .iter()
            .zip(&left)
            .all(|(&(_, wanted, holds), values)| values.iter().all(|&value| (value == wanted) != holds)),
        Kind::Sum { terms, comparison, total } => {
            let sum_of = |pick: fn(i128, i128) -> i128| {
                let amounts = |(term, values): (&(i64, usize), &BTreeSet<i64>)| {
                    values.iter().map(|&value| i128::from(term.0) * i128::from(value)).reduce(pick)
                };
                terms
                    .iter()
                    .zip(&left)
                    .map(amounts)
                    .try_fold(-i128::from(*total), |sum, amount| sum.checked_add(amount?))
            };
            sum_of(i128::min).zip(sum_of(i128::max)).is_some_and(|(low, high)| match comparison {
                Comparison::Equal => low > 0 || high < 0,
                Comparison::AtMost => low > 0,
                Comparison::Different => low == 0 && high == 0,
            })
        }
    }
}
