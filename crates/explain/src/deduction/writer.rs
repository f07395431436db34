//! Deductions as the statements of a proof in format 2.

use super::trace::conjoined;
use super::{Deducer, Deduction, Ground, Lemma, Theory};
use crate::Patience;
use ponens_model::{Claim, Set, Value, Var, WordedProblem};
use ponens_proof::v2::{Origin, Posted, Proof, Statement, Variable};
use rustc_hash::FxHashMap;

pub struct Writer<'a, 'b> {
    theory: &'a Theory,
    pub patience: &'a Patience<'b>,
    statements: Vec<Statement>,
    /// By a hash of their claims.
    known: FxHashMap<u64, usize>,
    bytes: usize,
}

impl Drop for Writer<'_, '_> {
    fn drop(&mut self) {
        self.patience.release(self.bytes);
    }
}

/// Statements of single claims, each of which holds unless the supposition is false.
#[derive(Default)]
pub struct Facts {
    supposition: Option<Claim>,
    by_variable: FxHashMap<Var, Vec<(Set, usize)>>,
}

impl Facts {
    pub fn supposing(supposition: Option<Claim>) -> Facts {
        Facts { supposition, ..Facts::default() }
    }

    /// The statements from which a claim follows, if there are enough.
    fn support(&self, claim: &Claim, theory: &Theory) -> Option<Vec<usize>> {
        let (mut lacking, mut numbers) = (theory.declared(claim.var).without(&claim.set), Vec::new());
        if let Some(supposed) = self.supposition.as_ref().filter(|supposed| supposed.var == claim.var) {
            lacking = lacking.intersection(&supposed.set);
        }
        for (set, number) in self.by_variable.get(&claim.var).into_iter().flatten().rev() {
            if lacking.is_empty() {
                break;
            } else if !lacking.is_within(set) {
                lacking = lacking.intersection(set);
                numbers.push(*number);
            }
        }
        lacking.is_empty().then_some(numbers)
    }

    /// Establishes a deduction whose premises are established. Gives the statement of its conclusion.
    pub fn add(&mut self, deduction: &Deduction, writer: &mut Writer) -> usize {
        let support = |premise| self.support(premise, writer.theory).expect("its premises are established");
        let mut links: Vec<usize> = deduction.premises.iter().flat_map(support).collect();
        links.push(writer.statement_for(deduction));
        let number = self.chain(deduction.conclusion.iter().cloned().collect(), links, writer);
        if let Some(Claim { var, set }) = deduction.conclusion.clone() {
            self.by_variable.entry(var).or_default().push((set, number));
        }
        number
    }

    /// The statements from which a claim follows that the deducer knows without any decision.
    pub fn support_for(&mut self, claim: &Claim, deducer: &Deducer, writer: &mut Writer) -> Vec<usize> {
        self.support(claim, writer.theory).unwrap_or_else(|| {
            let is_established = |facts: &Facts, claim: &Claim| facts.support(claim, deducer.theory).is_some();
            for deduction in deducer.trace(0, std::slice::from_ref(claim)).0 {
                if !deduction.conclusion.as_ref().is_some_and(|conclusion| is_established(self, conclusion)) {
                    self.add(&deduction, writer);
                }
            }
            self.support(claim, writer.theory).expect("it has been traced")
        })
    }

    /// The statement that one of the claims holds, or the supposition does not.
    pub fn chain(&self, mut claims: Vec<Claim>, links: Vec<usize>, writer: &mut Writer) -> usize {
        claims.extend(self.supposition.iter().map(Claim::denial));
        writer.add(claims.iter().map(Claim::denial).collect(), |_| Origin::Chain(links))
    }
}

impl<'a, 'b> Writer<'a, 'b> {
    pub fn new(theory: &'a Theory, patience: &'a Patience<'b>) -> Self {
        Writer { theory, patience, statements: Vec::new(), known: FxHashMap::default(), bytes: 0 }
    }

    pub fn len(&self) -> usize {
        self.statements.len()
    }

    /// The statement that these claims do not all hold.
    fn add(&mut self, impossible: Vec<Claim>, origin: impl FnOnce(&mut Self) -> Origin) -> usize {
        use std::hash::BuildHasher;
        let claims: Vec<Claim> = conjoined(impossible).iter().map(Claim::denial).collect();
        let hash = rustc_hash::FxBuildHasher.hash_one(&claims);
        if let Some(&number) = self.known.get(&hash).filter(|&&number| self.statements[number].claims == claims) {
            return number;
        }
        let by = origin(self);
        let links = if let Origin::Chain(links) = &by { size_of_val(&links[..]) } else { 0 };
        let bytes = size_of::<Statement>() + size_of_val(&claims[..]) + links;
        self.bytes += bytes;
        self.patience.hold(bytes);
        self.known.insert(hash, self.statements.len());
        self.statements.push(Statement { claims, by });
        self.statements.len() - 1
    }

    /// The statement that a deduction's conclusion holds, or one of its premises does not.
    pub fn statement_for(&mut self, deduction: &Deduction) -> usize {
        let impossible =
            || deduction.premises.iter().cloned().chain(deduction.conclusion.iter().map(Claim::denial)).collect();
        match &deduction.ground {
            Ground::Proved(number) => *number,
            Ground::Rule(rule, witness) => self.add(impossible(), |_| Origin::Constraint(*rule, witness.clone())),
            Ground::Combination(combination) => self.add(impossible(), |_| Origin::Combination(combination.clone())),
            Ground::Refutation(parts) => self.add(impossible(), |writer| {
                Origin::Chain(parts.iter().map(|part| writer.statement_for(part)).collect())
            }),
        }
    }

    /// The statements of some claims that deductions lead to, or of the contradiction that they end in.
    pub fn conclude(&mut self, deductions: &[Lemma], goals: &[Claim]) -> Vec<usize> {
        let mut facts = Facts::default();
        let numbers: Vec<usize> = deductions.iter().map(|deduction| facts.add(deduction, self)).collect();
        if deductions.last().is_some_and(|last| last.conclusion.is_none()) {
            return vec![numbers[numbers.len() - 1]];
        }
        let theory = self.theory;
        let support = |goal: &Claim| facts.support(goal, theory).expect("the deductions lead to it");
        goals.iter().map(|goal| facts.chain(vec![goal.clone()], support(goal), self)).collect()
    }

    /// The statements that some rest on, with those themselves, in ascending order.
    pub fn needed_for(&self, conclusions: &[usize]) -> Vec<usize> {
        let mut is_needed = vec![false; self.statements.len()];
        conclusions.iter().for_each(|&number| is_needed[number] = true);
        for (number, statement) in self.statements.iter().enumerate().rev() {
            if let (true, Origin::Chain(links)) = (is_needed[number], &statement.by) {
                links.iter().for_each(|&link| is_needed[link] = true);
            }
        }
        (0..is_needed.len()).filter(|&number| is_needed[number]).collect()
    }

    /// The rules that some statements cite.
    pub fn rules_of(&self, numbers: &[usize]) -> Vec<usize> {
        let cited = |&number: &usize| match &self.statements[number].by {
            Origin::Constraint(rule, _) => vec![*rule],
            Origin::Combination(combination) => combination.rows.iter().map(|row| row.constraint).collect(),
            Origin::Chain(_) => Vec::new(),
        };
        numbers.iter().flat_map(cited).collect()
    }

    /// The proof of some statements, with only the statements and the derived constraints that it needs.
    pub fn proof(&self, worded: &WordedProblem, conclusions: &[usize], solution: Option<Vec<Value>>) -> Proof {
        let (needed, theory) = (self.needed_for(conclusions), self.theory);
        let (mut is_rule_used, mut is_variable_used) =
            (vec![false; theory.rules.len()], vec![false; theory.rules_of.len()]);
        self.rules_of(&needed).into_iter().for_each(|rule| is_rule_used[rule] = true);
        needed
            .iter()
            .flat_map(|&at| &self.statements[at].claims)
            .for_each(|claim| is_variable_used[claim.var.index()] = true);
        let (posted_rules, posted_variables) = (worded.problem.constraints.len(), worded.names.len());
        let (mut rules, mut variables) = (Vec::from_iter(0..posted_rules), Vec::from_iter(0..posted_variables));
        let mut derived = Vec::new();
        for (at, addition) in theory.additions.iter().enumerate() {
            let next = theory.additions.get(at + 1);
            let own_rules = addition.first_constraint..next.map_or(theory.rules.len(), |next| next.first_constraint);
            let own_variables = addition.first_variable..next.map_or(theory.rules_of.len(), |next| next.first_variable);
            if is_rule_used[own_rules.clone()].contains(&true)
                || is_variable_used[own_variables.clone()].contains(&true)
            {
                derived.push(addition.derived.clone());
                rules.extend(own_rules);
                variables.extend(own_variables);
            }
        }
        let place = |kept: &[usize], old: usize| kept.binary_search(&old).expect("it is kept");
        let renumbered = |&number: &usize| {
            let mut statement = self.statements[number].clone();
            statement.claims.iter_mut().for_each(|claim| claim.var = Var(place(&variables, claim.var.index()) as u32));
            match &mut statement.by {
                Origin::Constraint(rule, _) => *rule = place(&rules, *rule),
                Origin::Combination(sum) => {
                    sum.rows.iter_mut().for_each(|row| row.constraint = place(&rules, row.constraint))
                }
                Origin::Chain(links) => links.iter_mut().for_each(|link| *link = place(&needed, *link)),
            }
            statement
        };
        let named = worded.names.iter().zip(&worded.problem.domains);
        let posted = worded.problem.constraints.iter().zip(&theory.rules);
        Proof {
            variables: named
                .map(|(name, domain)| Variable { name: name.to_string(), domain: domain.clone() })
                .collect(),
            clues: worded.clues.iter().map(|clue| clue.wording.clone()).collect(),
            constraints: posted
                .map(|(constraint, rule)| Posted { clue: rule.clues[0], constraint: constraint.clone() })
                .collect(),
            derived,
            statements: needed.iter().map(renumbered).collect(),
            conclusions: conclusions.iter().map(|&number| place(&needed, number)).collect(),
            solution,
            limits: Vec::new(),
        }
    }
}
