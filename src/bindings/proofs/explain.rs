//! Explains a model, or answers one question about it.

use super::models::{expect_claim, too_large};
use super::{each, list_of, parts};
use crate::bindings::clpfd::{domain_term, expect_problem};
use crate::bindings::patience::within_memory;
use ponens_engine::{Cell, Machine, Res};
use ponens_explain::{Refusal, Rules};
use ponens_model::Origin;
use ponens_proof::{Claim, Explainer, Goal, Literal, Model, Network, ShouldStop, Step, Stopped, Told};
use std::collections::BTreeSet;

struct Explanation {
    network: Network,
    goal: Goal,
    steps: Vec<Step>,
    /// By variable, the values that it can have; and solutions to show.
    possible: Vec<Vec<i64>>,
    solutions: Vec<Vec<i64>>,
    /// One of those denies the claim in question.
    is_denied: bool,
}

fn find(model: Model, question: Option<Claim>, whole: Goal, should_stop: ShouldStop) -> Result<Explanation, Stopped> {
    let mut network = Network::new(model);
    let survey = ponens_proof::survey(&network, should_stop)?;
    let values = |candidates: &mut dyn Iterator<Item = u32>| {
        candidates.map(|candidate| network.value(candidate)).collect::<Vec<_>>()
    };
    let variables = 0..network.model.variables.len();
    let possible = variables
        .map(|variable| {
            values(&mut network.candidates(variable).filter(|&candidate| survey.possible[candidate as usize]))
        })
        .collect();
    let mut solutions: Vec<Vec<i64>> =
        survey.solutions.iter().map(|solution| values(&mut solution.iter().copied())).collect();
    let denial = question.and_then(|(variable, value, holds)| {
        solutions.iter().position(|solution| (solution[variable] == value) != holds)
    });
    denial.into_iter().for_each(|index| solutions.swap(0, index));
    let literal = question.map(|(variable, value, holds)| {
        network.candidate(variable, value).map(|candidate| Literal::new(candidate, holds))
    });
    let goal = literal.flatten().filter(|_| !solutions.is_empty()).map_or(whole, Goal::Literal);
    if solutions.is_empty() {
        network = Network::new(ponens_proof::minimal_conflict(&network.model, should_stop)?);
    }
    let needs_no_steps = denial.is_some() || (literal == Some(None) && !solutions.is_empty());
    let steps = if needs_no_steps {
        Vec::new()
    } else {
        Explainer::new(&network, &survey.possible).explain(goal, should_stop)?
    };
    Ok(Explanation { network, goal, steps, possible, solutions, is_denied: denial.is_some() })
}

/// `step(Technique, Text, Uses, Conclusions, Parts)`, where a conclusion is `Name = Value`, `Name \= Value` or `false`.
fn step_term(m: &mut Machine, model: &Model, told: &Told) -> Cell {
    let conclusion = |m: &mut Machine, &(variable, value, holds): &Claim| {
        let sides = [m.atom(&model.variables[variable].name).into(), m.heap.int(value)];
        m.term(if holds { "=" } else { "\\=" }, &sides)
    };
    let concludes = if told.concludes.is_empty() {
        m.heap.list([Cell::from(ponens_engine::atoms::FALSE)])
    } else {
        list_of(m, &told.concludes, conclusion)
    };
    let (uses, parts) = (
        list_of(m, &told.uses, |m, text| m.heap.string(text)),
        list_of(m, &told.parts, |m, part| step_term(m, model, part)),
    );
    let arguments = [m.atom(told.technique).into(), m.heap.string(&told.text), uses, concludes, parts];
    m.term("step", &arguments)
}

/// `conflict(Wordings, Bounds)`, where the bounds are `Name in Domain` for the inferred domains that it may rest on.
fn conflict_term(m: &mut Machine, conflict: &Model, rules: &Rules) -> Cell {
    let sources: BTreeSet<usize> = conflict.rules.iter().map(|rule| rule.source).collect();
    let used: BTreeSet<usize> = conflict.rules.iter().flat_map(|rule| rule.kind.variables()).collect();
    let wordings = list_of(m, sources, |m, source| m.heap.string(&rules.wordings[source]));
    let inferred = rules.inferred.iter().map(|var| var.index()).filter(|index| used.contains(index));
    let bounds = list_of(m, inferred, |m, index| {
        let sides = [m.atom(&conflict.variables[index].name).into(), domain_term(m, &rules.domains[index])];
        m.term("in", &sides)
    });
    m.term("conflict", &[wordings, bounds])
}

/// The model is `model(Variables, Clues, Limits)`. The question is a claim, or how many of the variables are the user's
/// own. The outcome is `stopped`, a conflict, `denied(Solution)` or `solutions(Domains, Possible, Solutions)`.
pub fn explain(m: &mut Machine, [model, question, seconds, outcome, steps, proof]: [Cell; 6]) -> Res<bool> {
    let [variables, clues, limits] = parts(m, model, "model")?;
    let (problem, limits) = (expect_problem(m, variables, clues)?, each(m, limits, Machine::expect_string)?);
    let unknowns = problem.origins.iter().filter(|&&origin| origin == Origin::Unknown).count();
    let whole = question.as_small().map_or(Goal::Everything, |count| Goal::Variables(count as usize));
    let question = question.is_compound().then(|| expect_claim(m, unknowns, question)).transpose()?;
    let wanted_json = parts::<1>(m, proof, "proof").ok();
    let search = |is_over: &mut dyn FnMut(usize) -> bool| {
        let mut rules = ponens_explain::rules(problem, is_over)?;
        let model = Model { limits, ..std::mem::take(&mut rules.model) };
        let question = question.filter(|_| !model.variables.is_empty());
        let should_stop = &mut || is_over(0);
        let found = find(model, question, whole, should_stop)?;
        let goal = if found.steps.is_empty() { Goal::Everything } else { found.goal };
        let proof = match wanted_json {
            Some(_) => ponens_proof::certify_until(&found.network, &found.steps, goal, should_stop)?,
            None => None,
        };
        Ok((rules, found, proof))
    };
    let (rules, found, proof) = match within_memory(m, seconds, search)? {
        Ok(result) => result,
        Err(Refusal::TooLarge(reason)) => return Err(too_large(m, &reason)),
        Err(Refusal::Stopped) => {
            let stopped = m.atom("stopped");
            return Ok(m.unify(outcome, stopped.into()));
        }
    };
    let numbers = |m: &mut Machine, values: &Vec<i64>| list_of(m, values, |m, &value| m.heap.int(value));
    let reached = match &found.solutions[..] {
        [] => conflict_term(m, &found.network.model, &rules),
        [denial, ..] if found.is_denied => {
            let solution = numbers(m, denial);
            m.term("denied", &[solution])
        }
        all => {
            let domains = list_of(m, &rules.domains, domain_term);
            let arguments = [domains, list_of(m, &found.possible, numbers), list_of(m, all, numbers)];
            m.term("solutions", &arguments)
        }
    };
    let told = list_of(m, ponens_proof::narrate(&found.network, &found.steps), |m, told| {
        step_term(m, &found.network.model, &told)
    });
    if let Some([wanted]) = wanted_json {
        let json = proof.ok_or_else(|| m.representation_error("proof"))?.to_json();
        let json = m.heap.string(&json);
        m.unify(wanted, json);
    }

    Ok(m.unify(outcome, reached) && m.unify(steps, told))
}
