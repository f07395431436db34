//! What each kind of constraint rules out, and which claims that rests on.
//!
//! A rule concludes a claim only if the checker finds it broken where the claim is false. So there is one kind of reason:
//! the claims under which it is broken.

mod choices;
mod differences;
mod functions;
mod schedules;
mod sums;

pub use schedules::{at_peak, tasks_of};
pub use sums::{excess, is_by_remainder, remainder_for};

use ponens_model::{Claim, Constraint, Set, Truth, Var};
use ponens_proof::v2::{Domains, Witness, is_broken};

/// A claim that follows, or nothing for a contradiction.
pub type Finding = (Option<Claim>, Witness);

/// One look at a rule. The domains stay as they are during it.
struct Look<'a> {
    domains: &'a [Set],
    findings: &'a mut Vec<Finding>,
    work: usize,
}

impl<'a> Look<'a> {
    fn domain(&self, var: Var) -> &'a Set {
        &self.domains[var.index()]
    }

    fn keep_by(&mut self, var: Var, set: Set, witness: impl FnOnce() -> Witness) {
        if !self.domain(var).is_within(&set) {
            self.findings.push((Some(Claim::new(var, set)), witness()));
        }
    }

    fn keep(&mut self, var: Var, set: Set) {
        self.keep_by(var, set, || Witness::Plain);
    }

    fn remove(&mut self, var: Var, set: &Set) {
        self.keep(var, set.complement());
    }

    fn fail(&mut self, witness: Witness) {
        self.findings.push((None, witness));
    }

    /// So far nothing follows, so a costlier argument is worth a try.
    fn is_fruitless(&self) -> bool {
        self.findings.is_empty()
    }

    /// Whether a constraint must hold or must not, if that is known. Its control is kept a truth value.
    fn truth(&mut self, control: Option<Truth>) -> Option<bool> {
        let Some(control) = control else { return Some(true) };
        self.keep(control.var, Set::truths());
        Some(*self.domain(control.var).single()? == control.value_when(true))
    }

    fn rule_out(&mut self, control: Option<Truth>, truth: bool) {
        let control = control.expect("its truth is open");
        self.remove(control.var, &Set::only(control.value_when(truth)));
    }
}

/// Adds what follows from a constraint, and gives the work that this took.
pub fn narrow(constraint: &Constraint, domains: &[Set], findings: &mut Vec<Finding>) -> usize {
    let look = &mut Look { domains, findings, work: 2 };
    match constraint {
        Constraint::Linear { sum, relation, control } => sums::narrow(look, sum, *relation, *control),
        Constraint::Member { var, set, control } => choices::narrow_member(look, *var, set, *control),
        Constraint::Count { variables, value, count } => choices::narrow_count(look, variables, value, *count),
        Constraint::Table { variables, rows } => choices::narrow_table(look, variables, rows),
        Constraint::Element { index, items, result } => choices::narrow_element(look, *index, items, *result),
        Constraint::Function { .. } => functions::narrow(look, constraint),
        Constraint::AllDifferent { variables, .. } => differences::narrow_different(look, variables),
        Constraint::Circuit { successors } => differences::narrow_circuit(look, successors),
        Constraint::Cumulative { .. } | Constraint::Serialized { .. } => schedules::narrow_tasks(look, constraint),
        Constraint::Disjoint2 { rectangles } => schedules::narrow_rectangles(look, constraint, rectangles),
    }
    look.work
}

/// Whether the checker finds a constraint broken.
fn is_broken_now(look: &Look, constraint: &Constraint, witness: &Witness) -> bool {
    is_broken(constraint, witness, &|var| look.domain(var))
}

/// Domains on which a rule is broken.
pub struct Case<'a, 'b> {
    pub domain: Domains<'a, 'b>,
    pub declared: &'b [Set],
    /// The variable of the conclusion.
    pub subject: Option<Var>,
}

impl Case<'_, '_> {
    fn whole(&self, var: Var) -> Claim {
        Claim::new(var, (self.domain)(var).clone())
    }
}

/// Claims under which the rule is broken still. `None` if nothing is known to be better than its whole domains.
pub fn reason(constraint: &Constraint, witness: &Witness, case: &Case) -> Option<Vec<Claim>> {
    match (constraint, witness) {
        (Constraint::Linear { sum, relation, control }, _) => sums::reason(case, sum, *relation, *control),
        (Constraint::Member { var, set, control }, _) => choices::member_reason(case, *var, set, *control),
        (Constraint::Count { variables, value, count }, _) => choices::count_reason(case, variables, value, *count),
        (Constraint::Element { index, items, result }, _) => {
            Some(choices::element_reason(case, *index, items, *result))
        }
        (Constraint::AllDifferent { variables, .. } | Constraint::Circuit { successors: variables }, _) => {
            differences::reason(case, variables, witness)
        }
        (_, Witness::Load(from, to) | Witness::Peak(from, to)) => {
            Some(schedules::reason(case, constraint, witness, from, to))
        }
        _ => None,
    }
}
