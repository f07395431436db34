//! A trace concludes only what is needed, so its bounds are often weaker than a reader would work out. Here the same
//! deductions are made again, each from the best bounds before it.

use super::{Deduction, Ground, Lemma, Theory, rules};
use ponens_model::{Claim, Constraint, Set, Value, Var};
use rustc_hash::FxHashMap;
use std::collections::BTreeSet;
use std::rc::Rc;

/// What has been concluded so far.
type Known = FxHashMap<Var, Set>;

struct Sharpener<'a> {
    theory: &'a Theory,
    /// The declared domains, between two deductions.
    scratch: Vec<Set>,
}

/// They start from the declared domains.
pub fn sharpened(theory: &Theory, deductions: &[Lemma]) -> Vec<Lemma> {
    Sharpener { theory, scratch: theory.problem.domains.clone() }.all(deductions, Known::default())
}

/// The same kind of bound as a claim, as far as a domain bears it out.
fn best_bound(claim: &Claim, domain: &Set) -> Claim {
    match claim.set.ranges() {
        [(_, Value::Sup)] => Claim::at_least(claim.var, domain.low().clone()),
        [(Value::Inf, _)] => Claim::at_most(claim.var, domain.high().clone()),
        _ => claim.clone(),
    }
}

impl Sharpener<'_> {
    fn domain<'k>(&'k self, known: &'k Known, var: Var) -> &'k Set {
        known.get(&var).unwrap_or(self.theory.declared(var))
    }

    fn all(&mut self, deductions: &[Lemma], mut known: Known) -> Vec<Lemma> {
        let mut all = Vec::new();
        for deduction in deductions {
            let Some(Claim { var, set }) = &deduction.conclusion else {
                all.push(self.one(deduction, &known).unwrap_or_else(|| deduction.clone()));
                continue;
            };
            if self.domain(&known, *var).is_within(set) {
                continue;
            }
            let sharper = self.one(deduction, &known).unwrap_or_else(|| deduction.clone());
            let left = self.domain(&known, *var).intersection(&sharper.conclusion.as_ref().expect("it had one").set);
            if left.is_empty() {
                // Sharper bounds have met sooner than the trace has them meet.
                return deductions.to_vec();
            }
            known.insert(*var, left);
            all.push(sharper);
        }
        all
    }

    fn one(&mut self, deduction: &Deduction, known: &Known) -> Option<Lemma> {
        let (mut conclusion, domain) = (deduction.conclusion.clone(), |var| self.domain(known, var));
        let (premises, ground) = match &deduction.ground {
            Ground::Rule(rule, witness) if !self.theory.rules[*rule].has_repeats => {
                let constraint = &self.theory.problem.constraints[*rule];
                matches!(constraint, Constraint::Linear { .. } | Constraint::Member { .. }).then_some(())?;
                let premises: Vec<Claim> =
                    deduction.premises.iter().map(|claim| best_bound(claim, domain(claim.var))).collect();
                if let Some(conclusion) = &mut conclusion {
                    *conclusion = self.best_conclusion(constraint, &premises, conclusion).unwrap_or(conclusion.clone());
                }
                (premises, Ground::Rule(*rule, witness.clone()))
            }
            Ground::Refutation(parts) => {
                let supposed = conclusion.as_ref()?.denial();
                let mut inner = known.clone();
                inner.insert(
                    supposed.var,
                    Some(domain(supposed.var).intersection(&supposed.set)).filter(|set| !set.is_empty())?,
                );
                let parts = self.all(parts, inner);
                let variables: BTreeSet<Var> = parts
                    .iter()
                    .flat_map(|part| &part.premises)
                    .chain(&deduction.premises)
                    .map(|claim| claim.var)
                    .collect();
                let premises =
                    variables.into_iter().filter_map(|var| Some(Claim::new(var, known.get(&var)?.clone()))).collect();
                (premises, Ground::Refutation(parts))
            }
            _ => return None,
        };
        Some(Rc::new(Deduction { premises, conclusion, ground }))
    }

    /// What a sum or a membership gives by some premises, and that says all that a conclusion does.
    fn best_conclusion(&mut self, rule: &Constraint, premises: &[Claim], conclusion: &Claim) -> Option<Claim> {
        let (theory, mut findings) = (self.theory, Vec::new());
        premises
            .iter()
            .for_each(|claim| self.scratch[claim.var.index()] = theory.declared(claim.var).intersection(&claim.set));
        rules::narrow(rule, &self.scratch, &mut findings);
        premises.iter().for_each(|claim| self.scratch[claim.var.index()] = theory.declared(claim.var).clone());
        let is_sharper = |found: &Claim| {
            let left = theory.declared(found.var).intersection(&found.set);
            let is_bound = !found.set.is_finite() && found.set.ranges().len() == 1;
            found.var == conclusion.var
                && (is_bound || matches!(rule, Constraint::Member { .. }))
                && left.is_within(&conclusion.set)
        };
        findings.into_iter().filter_map(|(claim, _)| claim).find(is_sharper)
    }
}
