//! Deductions as moves. Those about a helper variable are not told: what uses one takes over its clues and premises.

use super::rules::{at_peak, excess, remainder_for, tasks_of};
use super::trace::{Given, conjoined};
use super::{Deduction, Ground, Lemma, Theory, Writer, tally};
use crate::narrator::{Argument, Change, Move, Vocabulary};
use ponens_model::{Claim, Constraint, Origin, Relation, Role, Set, Value, Var, WordedProblem};
use ponens_proof::v2::{Derived, Witness};
use rustc_hash::FxHashMap;
use std::collections::BTreeSet;
use std::rc::Rc;

/// The words for a problem, and for the orders that a theory adds to it.
pub fn vocabulary(worded: &WordedProblem, theory: &Theory) -> Vocabulary {
    let (names, origins, declared) = (worded.names.clone(), worded.origins.clone(), worded.problem.domains.clone());
    let mut vocabulary = Vocabulary { names, origins, declared, ..Vocabulary::default() };
    vocabulary.question =
        worded.clues.last().filter(|clue| clue.role == Role::Question).map(|clue| clue.wording.clone());
    for addition in &theory.additions {
        let Derived::Apart { constraint, members } = addition.derived else { continue };
        let has_tasks = !matches!(theory.problem.constraints[constraint], Constraint::Disjoint2 { .. });
        for order in Derived::orders(&theory.problem, constraint, members).expect("it was derived") {
            let [start, length, next] = order.map(|var| worded.name(var));
            let name = if has_tasks {
                format!("{start} comes before {next}")
            } else {
                format!("{start} + {length} ≤ {next}")
            };
            vocabulary.add(name.into(), Origin::Truth, Set::truths());
        }
    }
    vocabulary
}

/// What a claim rests on, in what can be said.
#[derive(Clone, Default)]
struct Grounds {
    given: Vec<Claim>,
    clues: BTreeSet<usize>,
}

#[derive(Clone)]
struct Teller<'a> {
    worded: &'a WordedProblem,
    theory: &'a Theory,
    /// The number of statements that prove a statement, and the rules that they cite.
    proof_of: &'a dyn Fn(usize) -> (usize, Vec<usize>),
    /// What has been said of each variable.
    said: FxHashMap<Var, Set>,
    /// What is known of each helper, and why.
    unsaid: FxHashMap<Var, Vec<(Set, Rc<Grounds>)>>,
}

/// The writer has the statements of any searches among the deductions.
pub fn moves(worded: &WordedProblem, theory: &Theory, deductions: &[Lemma], writer: &Writer) -> Vec<Move> {
    let proof_of = &|statement: usize| {
        let needed = writer.needed_for(&[statement]);
        (needed.len(), writer.rules_of(&needed))
    };
    Teller { worded, theory, proof_of, said: FxHashMap::default(), unsaid: FxHashMap::default() }.tell_all(deductions)
}

/// The wordings of some clues, the main ones first. A definition is cited only where nothing else is.
pub fn wordings(worded: &WordedProblem, clues: impl Iterator<Item = usize>) -> Vec<String> {
    let (definitions, others): (Vec<usize>, Vec<usize>) =
        clues.partition(|&clue| worded.clues[clue].role == Role::Definition);
    let mut cited = Move::new(Argument::Clue, Vec::new());
    cited.cite(
        (if others.is_empty() { definitions } else { others })
            .into_iter()
            .map(|clue| worded.clues[clue].wording.clone()),
    );
    cited.clues
}

impl Teller<'_> {
    /// An entry of a list, such as a price, is spoken of if another clue uses it: a reader needs its number.
    fn is_helper(&self, var: Var) -> bool {
        let rules = &self.theory.rules_of[var.index()];
        let gives_it = |&rule: &usize| matches!(self.theory.problem.constraints[rule], Constraint::Element { result, .. } if result == var);
        let is_shared = || rules.iter().any(|&rule| self.theory.rules[rule].clues != self.theory.rules[rules[0]].clues);
        match self.worded.origins.get(var.index()) {
            Some(Origin::Unknown) => false,
            Some(Origin::Value) => !(rules.iter().any(gives_it) && is_shared()),
            _ => true,
        }
    }

    fn grounds(&self, premises: &[Claim]) -> Grounds {
        let mut grounds = Grounds::default();
        for premise in premises {
            if !self.is_helper(premise.var) {
                grounds.given.push(premise.clone());
                continue;
            }
            let mut lacking = self.theory.declared(premise.var).without(&premise.set);
            for (set, earlier) in self.unsaid.get(&premise.var).into_iter().flatten().rev() {
                if !lacking.is_within(set) {
                    lacking = lacking.intersection(set);
                    grounds.given.extend(earlier.given.iter().cloned());
                    grounds.clues.extend(&earlier.clues);
                }
            }
        }
        Grounds { given: conjoined(grounds.given), ..grounds }
    }

    /// A premise as the reader knows it, which may be more than is needed.
    fn as_said(&self, claim: &Claim) -> Claim {
        let Some(said) = self.said.get(&claim.var).filter(|said| said.is_within(&claim.set)) else {
            return claim.clone();
        };
        let declared = self.theory.declared(claim.var);
        let is_bound = |set: Set| declared.intersection(&set) == declared.intersection(&claim.set);
        match claim.set.ranges() {
            _ if said.single().is_some() => Claim::new(claim.var, said.clone()),
            [(low, _)] if is_bound(Set::at_least(low.clone())) => Claim::at_least(claim.var, said.low().clone()),
            [(_, high)] if is_bound(Set::at_most(high.clone())) => Claim::at_most(claim.var, said.high().clone()),
            _ => Claim::new(claim.var, said.clone()),
        }
    }

    /// Notes that a claim is said.
    fn say(&mut self, claim: &Claim) -> Change {
        let mut before = self.said.get(&claim.var).unwrap_or(self.theory.declared(claim.var)).clone();
        if self.is_helper(claim.var) {
            let is_truth = self.worded.origins.get(claim.var.index()).is_none_or(|&origin| origin == Origin::Truth);
            before = if is_truth { Set::truths() } else { before };
            let is_question =
                |&&rule: &&usize| self.worded.clues[self.theory.rules[rule].clues[0]].role == Role::Question;
            // The question is cited as a clue is, so its truth need not be given again.
            let given = self.theory.rules_of[claim.var.index()]
                .iter()
                .find(is_question)
                .map_or(vec![claim.clone()], |_| Vec::new());
            self.unsaid
                .entry(claim.var)
                .or_default()
                .push((claim.set.clone(), Rc::new(Grounds { given, ..Grounds::default() })));
        }
        let after = before.intersection(&claim.set);
        self.said.insert(claim.var, after.clone());
        Change { var: claim.var, before, after }
    }

    fn tell_all(&mut self, deductions: &[Lemma]) -> Vec<Move> {
        let mut all: Vec<Move> = Vec::new();
        for deduction in deductions {
            let Some(next) = self.tell(deduction) else { continue };
            match all.last_mut() {
                Some(last) if is_same_kind(last, &next) => {
                    match next.argument {
                        Argument::Clue => {}
                        Argument::Chain if last.leads_to(&next) => {}
                        Argument::Chain => last.argument = Argument::Sum,
                        _ => last.argument = next.argument.clone(),
                    }
                    last.absorb(next);
                }
                _ => all.push(next),
            }
        }
        all
    }

    /// `None` if it is about a helper, or says nothing new.
    fn tell(&mut self, deduction: &Deduction) -> Option<Move> {
        let mut grounds = self.grounds(&deduction.premises);
        let (mut own, mut parts) = (BTreeSet::new(), Vec::new());
        let argument = match &deduction.ground {
            Ground::Rule(rule, witness) => {
                deduction.add_clues(self.theory, &mut own);
                if let Some(Claim { var, set }) =
                    deduction.conclusion.as_ref().filter(|claim| self.is_helper(claim.var))
                {
                    grounds.clues.extend(own);
                    self.unsaid.entry(*var).or_default().push((set.clone(), Rc::new(grounds)));
                    return None;
                }
                self.argument_for(deduction, *rule, witness, &grounds)
            }
            Ground::Combination(combination) => {
                deduction.add_clues(self.theory, &mut own);
                let argument;
                (argument, parts) =
                    tally::summary(self.worded, self.theory, combination, &Given::refuted_by(self.theory, deduction));
                argument
            }
            Ground::Refutation(steps) => {
                let mut inner = self.clone();
                let supposed = inner.say(&deduction.conclusion.as_ref().expect("it refutes something").denial());
                parts = inner.tell_all(steps);
                grounds = Grounds::default();
                Argument::Refutation(supposed)
            }
            Ground::Proved(statement) => {
                let (size, rules) = (self.proof_of)(*statement);
                own.extend(rules.into_iter().flat_map(|rule| &self.theory.rules[rule].clues));
                Argument::Searched(size)
            }
        };
        let clues = wordings(self.worded, own.into_iter().chain(grounds.clues));
        let given = grounds.given.iter().map(|claim| self.as_said(claim)).collect();
        let changes = deduction.conclusion.iter().map(|claim| self.say(claim)).collect();
        let told = Move { argument, clues, given, changes, parts };
        told.changes.iter().all(|change| change.before != change.after).then(|| self.flattened(told))
    }

    /// What is refuted at once is told as a conclusion of that one move.
    fn flattened(&self, mut told: Move) -> Move {
        if let (Argument::Refutation(supposed), [only]) = (&told.argument, &told.parts[..])
            && matches!(only.argument, Argument::Clue | Argument::Constraint | Argument::Sum | Argument::Chain)
            && !self.is_helper(supposed.var)
        {
            let given = only.given.iter().filter(|claim| claim.var != supposed.var).cloned().collect();
            told = Move { argument: Argument::Constraint, clues: only.clues.clone(), given, parts: Vec::new(), ..told };
        }
        told
    }

    fn argument_for(&self, deduction: &Deduction, rule: usize, witness: &Witness, grounds: &Grounds) -> Argument {
        let (given, constraint) = (Given::refuted_by(self.theory, deduction), &self.theory.problem.constraints[rule]);
        let (domain, subject) = (|var| given.domain(var), deduction.conclusion.as_ref().map(|claim| claim.var));
        let have_names = |variables: &[Var]| variables.iter().all(|&var| self.worded.origin(var) != Origin::Unwritten);
        match (constraint, witness) {
            (
                Constraint::AllDifferent { variables, .. } | Constraint::Circuit { successors: variables },
                Witness::Crowd(members),
            ) => {
                let others = members.iter().map(|&at| variables[at]).filter(|&var| Some(var) != subject);
                let variables: Vec<Var> = others.filter(|&var| self.worded.origin(var) != Origin::Constant).collect();
                let values: Set = variables.iter().flat_map(|&var| domain(var).ranges()).cloned().collect();
                let is_whole = variables.len() + usize::from(subject.is_some()) == members.len();
                if members.len() > 2 && is_whole && have_names(&variables) {
                    Argument::Share { variables, values }
                } else {
                    Argument::Constraint
                }
            }
            (_, Witness::Load(from, to)) => {
                let (mut tasks, capacity) = tasks_of(constraint, &domain);
                tasks.retain(|task| task.lies_within(from, to));
                let needed = tasks.iter().map(|task| &task.duration * &task.height).sum();
                let (tasks, available) = (tasks.iter().map(|task| task.start).collect(), &capacity * &(to - from));
                Argument::Load { tasks, from: from.clone(), to: to.clone(), needed, available }
            }
            (Constraint::Cumulative { .. }, Witness::Peak(from, to)) => {
                let (tasks, available) = tasks_of(constraint, &domain);
                let (whole, highest) = at_peak(&tasks, &available, from, to);
                let shares = whole.into_iter().chain(highest).map(|task| (task.start, task.height.clone()));
                Argument::Peak { shares: shares.collect(), available }
            }
            (Constraint::Cumulative { .. }, Witness::Plain) if subject.is_none() => {
                let (tasks, available) = tasks_of(constraint, &domain);
                let too_high = tasks.into_iter().find(|task| task.height > available);
                too_high.map_or(Argument::Constraint, |task| Argument::Peak {
                    shares: vec![(task.start, task.height)],
                    available,
                })
            }
            (_, Witness::Area(_)) => Argument::Area,
            (Constraint::Count { variables, value, count }, _) if !variables.is_empty() && subject != Some(*count) => {
                let sure = variables.iter().filter(|&&var| domain(var).single() == Some(value)).count();
                let is_most = Value::of_count(sure) > *domain(*count).high();
                let limit = if is_most { domain(*count).high() } else { domain(*count).low() }.clone();
                let like = Claim::is(
                    *variables.iter().find(|&&var| !self.is_helper(var)).unwrap_or(&variables[0]),
                    value.clone(),
                );
                if limit.is_finite() { Argument::Count { like, limit, is_most } } else { Argument::Constraint }
            }
            _ if grounds.given.is_empty() && self.theory.rules[rule].scope.len() <= 1 => Argument::Clue,
            (Constraint::Linear { sum, relation, control }, _) => {
                let is_equation = *relation == Relation::Equal && control.is_none();
                let is_long = sum.terms.iter().filter(|term| !self.is_helper(term.1)).count() > 2;
                let is_patterned =
                    deduction.conclusion.as_ref().is_none_or(|claim| super::rules::is_by_remainder(constraint, claim));
                match remainder_for(sum, subject, &domain).filter(|_| is_equation && is_patterned) {
                    Some(modulus) => Argument::Remainder(modulus),
                    None if let Some(amount) =
                        excess(sum, &domain).filter(|_| subject.is_none() && control.is_none() && is_long) =>
                    {
                        Argument::Excess(amount)
                    }
                    None if *relation == Relation::AtMost && sum.terms.len() == 2 && subject.is_some() => {
                        Argument::Chain
                    }
                    None if control.is_none() && *relation != Relation::Different => Argument::Sum,
                    None => Argument::Constraint,
                }
            }
            _ => Argument::Constraint,
        }
    }
}

/// Whether a move goes on from the one before, by the same clue.
fn is_same_kind(last: &Move, next: &Move) -> bool {
    use Argument::*;
    let is_plain = |it: &Move| matches!(it.argument, Clue | Constraint | Sum | Chain);
    let are_alike = match (&last.argument, &next.argument) {
        (Count { like, limit, is_most }, Count { like: other, limit: other_limit, is_most: other_is_most }) => {
            (like, limit, is_most) == (other, other_limit, other_is_most)
        }
        (Share { variables, .. }, Share { variables: others, .. }) => variables == others,
        (Remainder(modulus), Remainder(other)) => modulus == other,
        _ => is_plain(last) && is_plain(next),
    };
    are_alike && last.clues.first() == next.clues.first() && !next.is_contradiction()
}
