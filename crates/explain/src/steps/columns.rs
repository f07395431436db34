//! Adding a sum to a model, by columns with carries if it is written in powers of ten.

use ponens_proof::v1::{Comparison, Kind, Model, Rule};

const PLACES: [&str; 7] = ["units", "tens", "hundreds", "thousands", "ten-thousands", "hundred-thousands", "millions"];

fn place_name(place: u32) -> String {
    PLACES.get(place as usize).map_or_else(|| format!("10^{place}"), |name| (*name).to_owned())
}

fn merged(terms: &[(i64, usize)]) -> Vec<(i64, usize)> {
    let mut merged: Vec<(i64, usize)> = Vec::new();
    for &(coefficient, variable) in terms {
        match merged.iter_mut().find(|(_, known)| *known == variable) {
            Some((sum, _)) => *sum += coefficient,
            None => merged.push((coefficient, variable)),
        }
    }
    merged.retain(|&(coefficient, _)| coefficient != 0);
    merged
}

/// A variable may have several terms. The caller keeps all sums well within a word.
pub fn add_sum(
    model: &mut Model,
    text: String,
    source: usize,
    terms: &[(i64, usize)],
    comparison: Comparison,
    total: i64,
) {
    let place_of =
        |coefficient: i64| coefficient.abs().checked_ilog10().filter(|&place| coefficient % 10_i64.pow(place) == 0);
    let is_digit = |variable: usize| model.variables[variable].values.iter().all(|value| (0..10).contains(value));
    let places: Option<Vec<u32>> =
        terms.iter().map(|&(coefficient, variable)| place_of(coefficient).filter(|_| is_digit(variable))).collect();
    let Some(top) = places
        .iter()
        .flatten()
        .copied()
        .max()
        .filter(|&top| top > 0 && terms.len() > 3 && comparison == Comparison::Equal)
    else {
        return model.rules.push(Rule { text, source, kind: Kind::Sum { terms: merged(terms), comparison, total } });
    };
    let (mut carry, mut rest) = (None, total);
    for place in 0..=top {
        let here = terms.iter().filter(|&&(coefficient, _)| place_of(coefficient) == Some(place));
        let mut column: Vec<(i64, usize)> =
            here.map(|&(coefficient, variable)| (coefficient / 10_i64.pow(place), variable)).collect();
        column.extend(carry.map(|variable| (1, variable)));
        let digit = if place == top { rest } else { rest.rem_euclid(10) };
        rest = rest.div_euclid(10);
        if place < top {
            let ends = |&(coefficient, variable): &(i64, usize)| {
                model.variables[variable].values.iter().map(move |value| coefficient * value)
            };
            let least: i64 = column.iter().filter_map(|term| ends(term).min()).sum();
            let most: i64 = column.iter().filter_map(|term| ends(term).max()).sum();
            let lowest = (least - digit + 9).div_euclid(10);
            let number = 1 + model.variables.iter().filter(|variable| variable.name.starts_with("carry")).count();
            let variable =
                model.add_variable(format!("carry{number}"), lowest..=(most - digit).div_euclid(10).max(lowest));
            column.push((-10, variable));
            carry = Some(variable);
        }
        let text = format!("the {} column, {}", place_name(place), equation(model, &column, digit));
        model.rules.push(Rule { text, source, kind: Kind::Sum { terms: merged(&column), comparison, total: digit } });
    }
}

fn equation(model: &Model, terms: &[(i64, usize)], total: i64) -> String {
    let side = |sign: i64| {
        let term = |&(coefficient, variable): &(i64, usize)| match coefficient.abs() {
            1 => model.variables[variable].name.clone(),
            factor => format!("{factor}·{}", model.variables[variable].name),
        };
        let mut parts: Vec<String> = terms.iter().filter(|term| term.0.signum() == sign).map(term).collect();
        parts.extend((total.signum() == -sign || parts.is_empty()).then(|| (-sign * total).max(0).to_string()));
        parts.join(" + ")
    };
    format!("{} = {}", side(1), side(-1))
}
