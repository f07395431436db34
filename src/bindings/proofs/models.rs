//! Models as terms: `model(Variables, Rules, Limits)`, with `variable(Name, Values)` and `rule(Text, Source, Kind)`.
//! A rule refers to a variable by its position, from 0.

use super::{each, parts};
use ponens_engine::{Cell, Machine, Res};
use ponens_proof::{Claim, Comparison, Kind, Model, Network, Rule};
use std::collections::BTreeSet;

/// A product of two such numbers, and a sum of many of those, fits a word.
const MAX_NUMBER: i64 = 1 << 40;
const MAX_SUM: i128 = 1 << 60;

const COMPARISONS: &[(&str, Comparison)] =
    &[("=", Comparison::Equal), ("\\=", Comparison::Different), ("=<", Comparison::AtMost)];

fn too_large(m: &mut Machine, message: &str) -> ponens_engine::Ball {
    let ball = m.resource_error("model_size");
    m.with_message(ball, message)
}

fn number(m: &mut Machine, term: Cell) -> Res<i64> {
    Some(m.expect_int(term)?)
        .filter(|number| (-MAX_NUMBER..=MAX_NUMBER).contains(number))
        .ok_or_else(|| too_large(m, "numbers in an explanation have at most 12 digits"))
}

fn variable(m: &mut Machine, model: &Model, term: Cell) -> Res<usize> {
    Some(m.expect_count(term)?)
        .filter(|&index| index < model.variables.len())
        .ok_or_else(|| m.domain_error("variable_number", term))
}

fn distinct_variables(m: &mut Machine, model: &Model, list: Cell) -> Res<Vec<usize>> {
    let variables = each(m, list, |m, index| variable(m, model, index))?;
    let distinct: BTreeSet<usize> = variables.iter().copied().collect();
    if distinct.len() == variables.len() { Ok(variables) } else { Err(m.domain_error("distinct_variables", list)) }
}

pub fn expect_claim(m: &mut Machine, model: &Model, term: Cell) -> Res<Claim> {
    let [index, value, holds] = parts(m, term, "claim")?;
    Ok((variable(m, model, index)?, number(m, value)?, m.expect_bool(holds)?))
}

pub fn claim_term(m: &mut Machine, (variable, value, holds): Claim) -> Cell {
    let arguments =
        [Cell::count(variable), m.heap.int(value), m.name_of_choice(holds, &[("true", true), ("false", false)])];
    m.term("claim", &arguments)
}

pub fn expect_model(m: &mut Machine, term: Cell) -> Res<Model> {
    let [variables, rules, limits] = parts(m, term, "model")?;
    let mut model = Model { limits: each(m, limits, Machine::expect_string)?, ..Model::default() };
    for term in m.expect_list(variables)? {
        let [name, values] = parts(m, term, "variable")?;
        let values: BTreeSet<i64> = each(m, values, number)?.into_iter().collect();
        model.add_variable(m.expect_string(name)?, values);
    }
    for term in m.expect_list(rules)? {
        add_rule(m, &mut model, term)?;
    }
    check_size(&model).map_err(|reason| too_large(m, &reason))?;
    Ok(model)
}

fn check_size(model: &Model) -> Result<(), String> {
    let Some(largest) = model.variables.iter().max_by_key(|variable| variable.values.len()) else { return Ok(()) };
    let candidates: usize = model.variables.iter().map(|variable| variable.values.len()).sum();
    if candidates > Network::MAX_CANDIDATES {
        return Err(format!(
            "all variables together may have {} values; {} has the most",
            Network::MAX_CANDIDATES,
            largest.name
        ));
    }
    if Network::rival_pairs(model) > Network::MAX_RIVAL_PAIRS {
        return Err(format!(
            "at most {} million pairs of values may exclude each other, within a variable or by a difference",
            Network::MAX_RIVAL_PAIRS / 1_000_000
        ));
    }
    Ok(())
}

fn add_rule(m: &mut Machine, model: &mut Model, term: Cell) -> Res<()> {
    let [text, source, kind] = parts(m, term, "rule")?;
    let (text, source) = (m.expect_string(text)?, m.expect_count(source)?);
    let kind = if let Ok([all]) = parts(m, kind, "different") {
        Kind::Different(distinct_variables(m, model, all)?)
    } else if let Ok([all, rows]) = parts(m, kind, "table") {
        let variables = distinct_variables(m, model, all)?;
        let rows = each(m, rows, |m, row| {
            let values = each(m, row, number)?;
            if values.len() == variables.len() { Ok(values) } else { Err(m.domain_error("table_row", row)) }
        })?;
        Kind::Table { variables, rows }
    } else if let Ok([claims]) = parts(m, kind, "either") {
        Kind::Either(each(m, claims, |m, claim| expect_claim(m, model, claim))?)
    } else {
        let [terms, comparison, total] = parts(m, kind, "sum")?;
        let terms = each(m, terms, |m, term| {
            parts(m, term, "*").and_then(|[factor, index]| Ok((number(m, factor)?, variable(m, model, index)?)))
        })?;
        let most = |&(factor, index): &(i64, usize)| {
            model.variables[index].values.iter().map(|&value| (i128::from(factor) * i128::from(value)).abs()).max()
        };
        let factors: i128 = terms.iter().map(|&(factor, _)| i128::from(factor).abs()).sum();
        if factors + terms.iter().filter_map(most).sum::<i128>() > MAX_SUM {
            return Err(too_large(m, "a sum in an explanation has at most 18 digits"));
        }
        model.add_sum(
            text,
            source,
            &terms,
            m.expect_choice(comparison, COMPARISONS, "comparison", comparison)?,
            number(m, total)?,
        );
        return Ok(());
    };
    model.rules.push(Rule { text, source, kind });
    Ok(())
}
