//! Drops the steps and the conclusions that nothing later relies on.

use super::{Candidate, Fact, Goal, Literal, Network, Shape, Step, rules};

/// Where each candidate was decided. Step numbers start at 1, and 0 is for what was known at the start.
struct History<'a> {
    network: &'a Network,
    placed_at: Vec<usize>,
    is_needed: Vec<bool>,
}

impl History<'_> {
    /// A candidate must be gone before a step. If a placement has removed it by then, no elimination is needed.
    fn need(&mut self, candidate: Candidate, step: usize) {
        let placed = self.network.rivals(candidate).iter().copied().min_by_key(|&rival| self.placed_at[rival as usize]);
        self.is_needed[placed.filter(|&rival| self.placed_at[rival as usize] < step).unwrap_or(candidate) as usize] =
            true;
    }
}

pub(crate) fn trim(network: &Network, known: &[Literal], mut steps: Vec<Step>, goal: Goal) -> Vec<Step> {
    let count = network.candidate_count();
    let mut history = History { network, placed_at: vec![usize::MAX; count], is_needed: vec![false; count] };
    for (number, literals) in [known].into_iter().chain(steps.iter().map(|step| &step.concludes[..])).enumerate() {
        literals
            .iter()
            .filter(|literal| literal.holds())
            .for_each(|literal| history.placed_at[literal.candidate() as usize] = number);
    }
    let end = steps.len() + 1;
    match goal {
        _ if steps.last().is_some_and(|step| step.concludes.is_empty()) => {}
        Goal::Literal(literal) if literal.holds() => history.is_needed[literal.candidate() as usize] = true,
        Goal::Literal(literal) => history.need(literal.candidate(), end),
        Goal::Everything | Goal::Variables(_) => {
            (0..count as Candidate).for_each(|candidate| match history.placed_at[candidate as usize] {
                _ if matches!(goal, Goal::Variables(wanted) if network.owner(candidate) >= wanted) => {}
                usize::MAX => history.need(candidate, end),
                _ => history.is_needed[candidate as usize] = true,
            })
        }
    }
    let mut kept = Vec::new();
    while let Some(mut step) = steps.pop() {
        let is_contradiction = step.concludes.is_empty();
        let is_needed = |literal: &Literal| history.is_needed[literal.candidate() as usize];
        if is_contradiction || step.concludes.iter().any(is_needed) {
            // "It is even" says more than "it is not 3", and in fewer words.
            if !matches!(step.shape, Shape::Remainder(_)) {
                step.concludes.retain(is_needed);
            }
            if let (Shape::Refutation { assumption, .. }, [first, ..]) = (&mut step.shape, &step.concludes[..]) {
                *assumption = !*first;
            }
            if let (Shape::Direct | Shape::Remainder(_), Fact::Rule(rule)) = (&step.shape, step.uses[0]) {
                step.needs =
                    rules::essential(network, rule as usize, &step.needs, &step.concludes).unwrap_or(step.needs);
            }
            step.needs.iter().for_each(|&candidate| history.need(candidate, steps.len() + 1));
            kept.push(step);
        }
    }
    kept.reverse();
    kept
}
