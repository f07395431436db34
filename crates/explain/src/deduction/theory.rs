//! A problem laid out for deduction, with the constraints that follow from it and shorten arguments.

use crate::{Outcome, Patience};
use ponens_model::{Constraint, Problem, Set, Var, WordedProblem, pairs};
use ponens_proof::v2::{Derived, differing};
use rustc_hash::FxHashSet;
use smallvec::SmallVec;
use std::collections::{BTreeMap, BTreeSet};

/// So many pairs of tasks or rectangles, in all, get truth values for their order.
const MAX_ORDERED_PAIRS: usize = 50_000;

/// Variables that differ in pairs are gathered among so many pairs at most.
const MAX_DIFFERING_PAIRS: usize = 200_000;

/// Fewer variables than this say no more together than in pairs.
const LEAST_CLIQUE: usize = 3;

#[derive(Clone)]
pub struct Rule {
    pub scope: Vec<Var>,
    /// A variable that is no constant stands in several places.
    pub has_repeats: bool,
    /// It holds if all these clues do.
    pub clues: SmallVec<[usize; 1]>,
}

/// A derived constraint, with the numbers of the first variable and the first constraint that it adds.
#[derive(Clone)]
pub struct Addition {
    pub derived: Derived,
    pub first_variable: usize,
    pub first_constraint: usize,
}

#[derive(Clone)]
pub struct Theory {
    /// A sum has one term for each variable, and none for a constant.
    pub problem: Problem,
    /// By constraint.
    pub rules: Vec<Rule>,
    /// By variable.
    pub rules_of: Vec<Vec<usize>>,
    pub additions: Vec<Addition>,
    pub clue_count: usize,
}

impl Theory {
    pub fn new(worded: &WordedProblem) -> Theory {
        let mut problem = worded.problem.clone();
        for constraint in &mut problem.constraints {
            if let Constraint::Linear { sum, .. } = constraint {
                sum.simplify(|var| worded.number(var));
            }
        }
        let (rules, rules_of, additions) = Default::default();
        let mut theory = Theory { problem, rules, rules_of, additions, clue_count: worded.clues.len() };
        theory.index_new_rules(&[]);
        for (number, clue) in worded.clues.iter().enumerate() {
            clue.constraints().for_each(|constraint| theory.rules[constraint].clues.push(number));
        }
        theory
    }

    pub fn declared(&self, var: Var) -> &Set {
        &self.problem.domains[var.index()]
    }

    fn index_new_rules(&mut self, clues: &[usize]) {
        self.rules_of.resize(self.problem.domains.len(), Vec::new());
        for (number, constraint) in self.problem.constraints.iter().enumerate().skip(self.rules.len()) {
            let mut scope = constraint.mentions();
            scope.retain(|&var| self.declared(var).single().is_none());
            let mentions = scope.len();
            scope.sort_unstable();
            scope.dedup();
            scope.iter().for_each(|var| self.rules_of[var.index()].push(number));
            self.rules.push(Rule { has_repeats: scope.len() < mentions, scope, clues: clues.into() });
        }
    }

    /// The rules that hold if these clues do.
    pub fn rules_for(&self, clues: &[usize]) -> Vec<usize> {
        let mut is_given = vec![false; self.clue_count];
        clues.iter().for_each(|&clue| is_given[clue] = true);
        let holds = |rule: &Rule| !rule.clues.is_empty() && rule.clues.iter().all(|&clue| is_given[clue]);
        (0..self.rules.len()).filter(|&rule| holds(&self.rules[rule])).collect()
    }

    /// The same with what follows from these clues: the orders of tasks, and groups of variables that differ in pairs.
    pub fn enriched(&self, clues: &[usize], patience: &Patience) -> Outcome<Theory> {
        patience.spend(self.rules.len())?;
        let (mut theory, rules) = (self.clone(), self.rules_for(clues));
        let mut pairs_left = MAX_ORDERED_PAIRS;
        for &rule in &rules {
            let count = match &self.problem.constraints[rule] {
                Constraint::Serialized { tasks } => tasks.len(),
                Constraint::Cumulative { tasks, .. } => tasks.len(),
                Constraint::Disjoint2 { rectangles } => rectangles.len(),
                _ => continue,
            };
            let Some(left) = pairs_left.checked_sub(count * count / 2) else { continue };
            pairs_left = left;
            for members in pairs(&Vec::from_iter(0..count)) {
                theory.derive(Derived::Apart { constraint: rule, members }, &self.rules[rule].clues);
                patience.spend(1)?;
            }
        }
        for (variables, constraints) in self.cliques(&rules, patience)? {
            let clues: BTreeSet<usize> = constraints.iter().flat_map(|&rule| self.rules[rule].clues.clone()).collect();
            theory.derive(Derived::Different { variables, constraints }, &Vec::from_iter(clues));
        }
        Ok(theory)
    }

    fn derive(&mut self, derived: Derived, clues: &[usize]) {
        let (first_variable, first_constraint) = (self.problem.domains.len(), self.problem.constraints.len());
        if derived.add_to(&mut self.problem).is_some() {
            self.additions.push(Addition { derived, first_variable, first_constraint });
            self.index_new_rules(clues);
        }
    }

    /// For each variable, a large group around it whose members differ in pairs, by more than one rule.
    fn cliques(&self, rules: &[usize], patience: &Patience) -> Outcome<Vec<(Vec<Var>, Vec<usize>)>> {
        let (mut neighbours, mut pairs_left) = (BTreeMap::<Var, BTreeMap<Var, usize>>::new(), MAX_DIFFERING_PAIRS);
        for &rule in rules {
            let group = differing(&self.problem.constraints[rule]);
            let Some(left) = pairs_left.checked_sub(group.len() * group.len() / 2) else { continue };
            pairs_left = left;
            for (a, b) in pairs(&group).filter(|(a, b)| a != b).flat_map(|(a, b)| [(a, b), (b, a)]) {
                neighbours.entry(a).or_default().entry(b).or_insert(rule);
            }
        }
        let (mut seen, mut cliques) = (FxHashSet::default(), Vec::new());
        for (&centre, around) in &neighbours {
            let (mut members, mut candidates) = (vec![centre], Vec::from_iter(around.keys().copied()));
            let degree =
                |var: &Var, among: &[Var]| among.iter().filter(|other| neighbours[var].contains_key(other)).count();
            patience.spend(candidates.len().pow(2))?;
            let all = candidates.clone();
            candidates.sort_by_cached_key(|var| degree(var, &all));
            while let Some(next) = candidates.pop() {
                members.push(next);
                candidates.retain(|other| neighbours[&next].contains_key(other));
            }
            members.sort_unstable();
            let sources: BTreeSet<usize> = pairs(&members).map(|(a, b)| neighbours[&a][&b]).collect();
            let is_stated = |&rule: &usize| members.iter().all(|var| self.rules[rule].scope.contains(var));
            if members.len() >= LEAST_CLIQUE && !sources.iter().any(is_stated) && seen.insert(members.clone()) {
                cliques.push((members, Vec::from_iter(sources)));
            }
        }
        Ok(cliques)
    }
}
