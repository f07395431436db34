//! Finite domains for the unknowns that were given none. Each gets the bounds that single statements give it.

use crate::Outcome;
use crate::trial::Solver;
use ponens_model::{Constraint, Set, Var, WordedProblem};

pub fn is_finite(domain: &Set) -> bool {
    domain.low().is_finite() && domain.high().is_finite()
}

/// A statement, and those of its unknowns that need bounds.
struct Source<'a> {
    wording: &'a str,
    constraints: &'a [Constraint],
    open: Vec<Var>,
}

/// Narrows the domains of `open`, which is sorted. If that leaves no value, it gives the wording of a few statements
/// that suffice for this.
pub fn infer(worded: &mut WordedProblem, open: &[Var], solver: &mut Solver) -> Outcome<Option<String>> {
    let mut sources = Vec::new();
    for clue in &worded.clues {
        for statement in &clue.statements {
            let constraints = &worded.problem.constraints[statement.clone()];
            let mut own: Vec<Var> = constraints.iter().flat_map(Constraint::variables).collect();
            own.retain(|var| open.binary_search(var).is_ok());
            sources.extend((!own.is_empty()).then_some(Source { wording: &clue.wording, constraints, open: own }));
        }
    }
    let declared = &worded.problem.domains;
    if let Some(domains) = narrowed(declared, &sources, open, solver)? {
        worded.problem.domains = domains;
        return Ok(None);
    }
    let mut needed = 0;
    while needed < sources.len() {
        let suspect = sources.remove(needed);
        if narrowed(declared, &sources, open, solver)?.is_some() {
            sources.insert(needed, suspect);
            needed += 1;
        }
    }
    let mut wordings: Vec<&str> = Vec::new();
    for source in sources {
        wordings.extend((!wordings.contains(&source.wording)).then_some(source.wording));
    }
    Ok(Some(wordings.join(" and ")))
}

/// `None` for a conflict. It goes on while infinite ends get fewer.
fn narrowed(declared: &[Set], sources: &[Source], open: &[Var], solver: &mut Solver) -> Outcome<Option<Vec<Set>>> {
    let infinite_ends = |domains: &[Set]| {
        let ends = open.iter().flat_map(|var| [domains[var.index()].low(), domains[var.index()].high()]);
        ends.filter(|end| !end.is_finite()).count()
    };
    let mut domains = declared.to_vec();
    loop {
        let before = infinite_ends(&domains);
        for source in sources {
            let unbounded: Vec<Var> =
                source.open.iter().copied().filter(|var| !is_finite(&domains[var.index()])).collect();
            if unbounded.is_empty() {
                continue;
            }
            let Some(trial) = solver.propagate(&domains, source.constraints)? else { return Ok(None) };
            for var in unbounded {
                let (found, domain) = (trial.domain(var), &mut domains[var.index()]);
                *domain = domain.intersection(&Set::range(found.low().clone(), found.high().clone()));
            }
        }
        if infinite_ends(&domains) == before {
            return Ok(Some(domains));
        }
    }
}
