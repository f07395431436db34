//! Explains a model, or answers one question about it.

use super::models::too_large;
use super::{each, list_of, outline_term, parts};
use crate::bindings::clpfd::{Draft, domain_term, term_of};
use crate::bindings::patience::with_patience;
use ponens_engine::{Cell, Machine, Res};
use ponens_explain::narrator::{Argument, Change, Move, Vocabulary};
use ponens_explain::{Explanation, Question, Request, Stop, pictures};
use ponens_proof::render::FORMATS;

/// A move that removes more values of a variable than this concludes its domain, and not each removal.
const MAX_LISTED_REMOVALS: usize = 2000;

/// Whether a move concludes each value that goes, and not what is left.
fn lists_removals(it: &Move, change: &Change) -> bool {
    it.technique() != "single" && change.before.without(&change.after).size().count() <= MAX_LISTED_REMOVALS
}

/// `Name \= Value` for each value that has gone, or else `Name = Value` or `Name in Domain`.
fn conclusion_terms(m: &mut Machine, vocabulary: &Vocabulary, it: &Move, change: &Change) -> Vec<Cell> {
    let Change { var, before, after } = change;
    let (relation, values): (_, Vec<Cell>) = match after.single() {
        _ if lists_removals(it, change) => {
            ("\\=", before.without(after).values().map(|value| term_of(m, &value)).collect())
        }
        Some(value) => ("=", vec![term_of(m, value)]),
        None => ("in", vec![domain_term(m, after)]),
    };
    let name = m.atom(&vocabulary.name(*var).to_string()).into();
    values.into_iter().map(|value| m.term(relation, &[name, value])).collect()
}

fn step_term(m: &mut Machine, technique: &str, text: &str, lists: [Cell; 3]) -> Cell {
    let arguments = [m.atom(technique).into(), m.stacks.heap.string(text), lists[0], lists[1], lists[2]];
    m.term("step", &arguments)
}

/// `step(Technique, Text, Uses, Conclusions, Parts)`.
fn move_term(m: &mut Machine, vocabulary: &Vocabulary, it: &Move) -> Cell {
    let mut concludes: Vec<Cell> =
        it.changes.iter().flat_map(|change| conclusion_terms(m, vocabulary, it, change)).collect();
    concludes.extend(it.is_contradiction().then_some(Cell::from(ponens_engine::atoms::FALSE)));
    let clues = if let Argument::Refutation(_) = it.argument { &[] } else { &it.clues[..] };
    let parts = move_terms(m, vocabulary, &it.parts);
    let parts = m.stacks.heap.list(parts);
    let lists = [list_of(m, clues, |m, text| m.stacks.heap.string(text)), m.stacks.heap.list(concludes), parts];
    step_term(m, it.technique(), &vocabulary.sentence(it), lists)
}

/// Where removals leave a variable one value, a single follows that says so.
fn move_terms(m: &mut Machine, vocabulary: &Vocabulary, moves: &[Move]) -> Vec<Cell> {
    let mut terms = Vec::new();
    for it in moves {
        terms.push(move_term(m, vocabulary, it));
        for change in it.changes.iter().filter(|change| change.after.single().is_some() && lists_removals(it, change)) {
            let single = Move { changes: vec![change.clone()], ..Move::new(Argument::OnlyValue, Vec::new()) };
            terms.push(move_term(m, vocabulary, &single));
        }
    }
    terms
}

/// `request(Question, Scope, Limits, Rows)`. The question is `everything`, `constraint`, `least(X)` or `greatest(X)`.
/// A row of the grid is `Label-Cells`, and a cell is a variable, an integer or `text(Text)`.
fn expect_request(m: &mut Machine, request: Cell, draft: &mut Draft, wants_proof: bool) -> Res<Request> {
    let [question, scope, limits, rows] = parts(m, request, "request")?;
    let question = match (parts(m, question, "least"), parts(m, question, "greatest")) {
        (Ok([term]), _) => Question::Optimum { var: draft.variable_of(m, term)?, is_greatest: false },
        (_, Ok([term])) => Question::Optimum { var: draft.variable_of(m, term)?, is_greatest: true },
        _ => m.expect_choice(
            question,
            &[("everything", Question::Everything), ("constraint", Question::Constraint)],
            "question",
            question,
        )?,
    };
    let grid = each(m, rows, |m, row| {
        let [label, cells] = parts(m, row, "-")?;
        let cells = each(m, cells, |m, cell| match parts(m, cell, "text") {
            Ok([text]) => m.expect_string(text).map(pictures::Cell::Text),
            Err(_) => draft.variable_of(m, cell).map(pictures::Cell::Variable),
        })?;
        Ok((m.expect_string(label)?, cells))
    })?;
    Ok(Request {
        question,
        scope: m.expect_string(scope)?,
        limits: each(m, limits, Machine::expect_string)?,
        wants_proof,
        grid,
    })
}

fn film_term(m: &mut Machine, film: Option<pictures::Film>) -> Cell {
    let Some(film) = film else { return m.atom("none").into() };
    let shapes = list_of(m, film.by_layer(), |m, (shape, frames)| {
        let svg = m.stacks.heap.string(shape);
        m.term("shape", &[svg, Cell::count(frames.start() - 1), Cell::count(frames.end() - 1)])
    });
    m.term("film", &[Cell::count(film.width), Cell::count(film.height), shapes])
}

/// Fills in `outline(Outline)`, `film(Film)`, `text(Format, Text)`, `steps(Steps)` or `proof(Json)`.
fn give(m: &mut Machine, wanted: Cell, explanation: &Explanation, request: &Request) -> Res<bool> {
    let (place, found) = if let Ok([outline]) = parts(m, wanted, "outline") {
        (outline, outline_term(m, &explanation.outline()))
    } else if let Ok([film]) = parts(m, wanted, "film") {
        (film, film_term(m, explanation.film()))
    } else if let Ok([format, text]) = parts(m, wanted, "text") {
        let rendered = explanation.render(m.expect_choice(format, FORMATS, "format", format)?);
        (text, m.stacks.heap.string(&rendered))
    } else if let Ok([steps]) = parts(m, wanted, "steps") {
        let limits = request.limits.iter().chain(&explanation.unfinished);
        let mut all: Vec<Cell> = limits.map(|limit| step_term(m, "limit", limit, [Cell::NIL; 3])).collect();
        all.extend(move_terms(m, &explanation.vocabulary, &explanation.moves));
        (steps, m.stacks.heap.list(all))
    } else {
        let ([json], proof) = (parts(m, wanted, "proof")?, explanation.proof.as_ref());
        let text = proof.ok_or_else(|| m.representation_error("proof"))?.to_json();
        (json, m.stacks.heap.string(&text))
    };
    Ok(m.unify(place, found))
}

/// `None` if the time ran out.
pub fn unless_stopped<T>(m: &mut Machine, outcome: Result<T, Stop>) -> Res<Option<T>> {
    match outcome {
        Ok(result) => Ok(Some(result)),
        Err(Stop::Spent) => Ok(None),
        Err(Stop::Refused(reason)) => Err(too_large(m, &reason)),
    }
}

pub fn explain(m: &mut Machine, [model, request, seconds, wanted]: [Cell; 4]) -> Res<bool> {
    let (mut draft, wanted) = (Draft::of_model(m, model)?, m.expect_list(wanted)?);
    let wants_proof = wanted.iter().any(|&output| parts::<1>(m, output, "proof").is_ok());
    let request = expect_request(m, request, &mut draft, wants_proof)?;
    let outcome =
        with_patience(m, Some(seconds), |patience| ponens_explain::explain(draft.worded, &request, patience))?;
    let explanation = unless_stopped(m, outcome)?.ok_or_else(|| m.resource_error("explanation_time"))?;
    wanted.into_iter().try_fold(true, |holds, output| Ok(holds && give(m, output, &explanation, &request)?))
}
