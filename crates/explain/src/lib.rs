//! From a problem with clues to the rules that steps work with: differences, sums and small tables.
//!
//! Unknowns without a finite domain get their bounds from the constraints. Then each statement is split into rules, and
//! those are put into the small numbers of the step search.

mod bounds;
mod rules;
mod splitting;
mod trial;

use ponens_model::{Origin, Set, Var, WordedProblem};
use ponens_proof::{Kind, Model, Rule, Stopped};

/// Asked now and then, with the bytes in use; true stops the work.
pub type ShouldStop<'a> = &'a mut dyn FnMut(usize) -> bool;

#[derive(Debug)]
pub enum Refusal {
    /// A limit is exceeded, as the text says.
    TooLarge(String),
    Stopped,
}

impl From<Stopped> for Refusal {
    fn from(_: Stopped) -> Refusal {
        Refusal::Stopped
    }
}

type Outcome<T = ()> = Result<T, Refusal>;

pub struct Rules {
    /// Its variables start with the problem's unknowns, unless their bounds alone conflict. Then it has none.
    pub model: Model,
    /// By the source of a rule.
    pub wordings: Vec<String>,
    /// By unknown.
    pub domains: Vec<Set>,
    /// The unknowns whose domains were not declared, but follow from constraints.
    pub inferred: Vec<Var>,
}

/// The problem's unknowns are its first variables.
pub fn rules(mut worded: WordedProblem, should_stop: ShouldStop) -> Outcome<Rules> {
    let count = worded.origins.iter().take_while(|&&origin| origin == Origin::Unknown).count();
    let unknowns = (0..count as u32).map(Var);
    let inferred: Vec<Var> = unknowns.clone().filter(|&var| !bounds::is_finite(worded.domain(var))).collect();
    let mut solver = trial::Solver::new(should_stop);
    if let Some(text) = bounds::infer(&mut worded, &inferred, &mut solver)? {
        let kind = Kind::Table { variables: Vec::new(), rows: Vec::new() };
        let model = Model { rules: vec![Rule { text: text.clone(), source: 0, kind }], ..Model::default() };
        return Ok(Rules { model, wordings: vec![text], domains: Vec::new(), inferred: Vec::new() });
    }
    unknowns.clone().try_for_each(|var| rules::check_domain(&worded, var))?;
    let mut writer = rules::Writer::default();
    writer.add_variables(&worded, unknowns)?;
    let found = splitting::split(&mut worded, &mut solver)?;
    Ok(Rules {
        model: writer.finish(&worded, found)?,
        domains: worded.problem.domains[..count].to_vec(),
        wordings: worded.clues.into_iter().map(|clue| clue.wording).collect(),
        inferred,
    })
}
