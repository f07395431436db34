//! The best value of a variable, a solution that has it, and why none is better.

use super::{Explanation, Inquiry, VERDICT_SHARE};
use crate::Outcome;
use crate::clues::{Oracle, Solution};
use crate::patience::in_time;
use ponens_model::{Claim, Constraint, Origin, Relation, Role, Set, Sum, Var};

impl Inquiry<'_, '_> {
    pub(super) fn optimum(&self, var: Var, is_greatest: bool, mut best: Solution) -> Outcome<Explanation> {
        let is_best =
            in_time(self.patience.for_share(VERDICT_SHARE, || self.improve(var, is_greatest, &mut best)))?.is_some();
        let (name, value, scope) = (self.worded.name(var), best[var.index()].clone(), &self.request.scope);
        let (superlative, shown) =
            (if is_greatest { "greatest" } else { "least" }, self.vocabulary().value_text(var, &value));
        let bound = if is_greatest { Claim::at_most(var, value) } else { Claim::at_least(var, value) };
        let mut explanation = if is_best {
            let explanation = self.why(&bound, self.division.all(), Some(&best))?;
            Explanation { title: format!("The {superlative} {name} is {shown}{scope}."), ..explanation }
        } else {
            let (argued, is_whole) = self.long_argument(&self.division.all(), Some(&bound), Some(&best))?;
            let (verb, unfinished) = match is_whole {
                true => ("is", Vec::new()),
                false => (
                    "that was found is",
                    vec!["The time ran out before a better solution was found, or ruled out.".into()],
                ),
            };
            let title = format!("The {superlative} {name} {verb} {shown}{scope}.");
            Explanation { unfinished, subject: Some(var), ..self.explanation(title, argued) }
        };
        explanation.closing.extend(self.listing("A solution that has it", &best));
        Ok(Explanation { solution: Some(best), ..explanation })
    }

    /// Replaces a solution by better ones, until there is none.
    fn improve(&self, var: Var, is_greatest: bool, best: &mut Solution) -> Outcome {
        let (mut worded, sign) = (self.worded.clone(), if is_greatest { -1 } else { 1 });
        let (cost, start) =
            (worded.new_var(String::new(), Set::all(), Origin::Unwritten), worded.problem.constraints.len());
        worded.problem.constraints.push(Constraint::linear(Sum::from(cost).plus(-sign, &var.into()), Relation::Equal));
        let definition = worded.add_clue(String::new(), Role::Definition, start);
        let (oracle, clues) = (Oracle::new(&worded, self.patience), [self.division.all(), vec![definition]].concat());
        let mut session = oracle.session(&clues, None, Some(cost))?;
        if !session.domain(cost).low().is_finite() {
            return Err(oracle.no_finite_domain(var));
        }
        while let Some(mut better) = session.solve_below(cost, &(&best[var.index()] * &sign.into()))? {
            better.pop();
            *best = better;
        }
        Ok(())
    }
}
