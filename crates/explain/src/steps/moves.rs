//! Steps as moves for the narrator, by playing them again.

use super::{Candidate, Fact, Literal, Network, Shape, Step};
use crate::narrator::{Argument, Change, Manner, Move};
use ponens_model::{Claim, Set, Var};
use ponens_proof::v1::Kind;
use std::collections::BTreeSet;

/// A step, as things stood when it was taken.
pub struct Seen<'a> {
    pub step: &'a Step,
    /// The candidates that its facts had left.
    pub marks: Vec<Candidate>,
    /// For each variable that it needs to have one value, and that has lost its others without a step: a move that says so.
    pub leading: Vec<Move>,
    /// Without its parts.
    pub told: Move,
    pub parts: Vec<Seen<'a>>,
}

impl Seen<'_> {
    pub fn into_moves(all: Vec<Seen>) -> Vec<Move> {
        let moves =
            |seen: Seen| seen.leading.into_iter().chain([Move { parts: Seen::into_moves(seen.parts), ..seen.told }]);
        all.into_iter().flat_map(moves).collect()
    }
}

#[derive(Clone)]
pub struct Replay<'a> {
    network: &'a Network,
    /// By variable of the network, the narrator's; and by rule, the clues to cite.
    variables: &'a [Var],
    clues: &'a [Vec<String>],
    manner: Manner,
    is_live: Vec<bool>,
    /// By candidate: the placement that removed it without a step, as long as no move has said so.
    struck_by: Vec<Option<Candidate>>,
}

impl<'a> Replay<'a> {
    pub fn new(network: &'a Network, variables: &'a [Var], clues: &'a [Vec<String>], manner: Manner) -> Replay<'a> {
        let count = network.candidate_count();
        let mut replay =
            Replay { network, variables, clues, manner, is_live: vec![true; count], struck_by: vec![None; count] };
        let givens = (0..variables.len()).map(|variable| network.candidates(variable)).filter(|all| all.len() == 1);
        givens.for_each(|only| replay.apply(Literal::new(only.start, true)));
        replay
    }

    /// A variable that has had only one value from the start gets no move.
    pub fn see_all<'s>(&mut self, steps: &'s [Step]) -> Vec<Seen<'s>> {
        let network = self.network;
        let is_given = |step: &&Step| {
            step.is_single() && network.candidates(network.owner(step.concludes[0].candidate())).len() == 1
        };
        steps.iter().filter(|step| !is_given(step)).map(|step| self.see(step)).collect()
    }

    fn apply(&mut self, literal: Literal) {
        let (network, candidate) = (self.network, literal.candidate());
        let removed = if literal.holds() { network.rivals(candidate) } else { &[candidate][..] };
        for &other in removed {
            if std::mem::take(&mut self.is_live[other as usize]) && network.owner(other) != network.owner(candidate) {
                self.struck_by[other as usize] = Some(candidate);
            }
        }
    }

    fn values(&self, variable: usize) -> Set {
        let live = self.network.candidates(variable).filter(|&candidate| self.is_live[candidate as usize]);
        Set::of_ascending(live.map(|candidate| self.network.value(candidate)))
    }

    fn owners(&self, candidates: impl IntoIterator<Item = Candidate>) -> BTreeSet<usize> {
        candidates.into_iter().map(|candidate| self.network.owner(candidate)).collect()
    }

    /// Applies literals, and gives what that does to their variables.
    fn conclude(&mut self, literals: &[Literal]) -> Vec<Change> {
        let owners = self.owners(literals.iter().map(|literal| literal.candidate()));
        let before: Vec<Set> = owners.iter().map(|&variable| self.values(variable)).collect();
        literals.iter().for_each(|&literal| self.apply(literal));
        let change =
            |(&variable, before)| Change { var: self.variables[variable], before, after: self.values(variable) };
        owners.iter().zip(before).map(change).collect()
    }

    fn rule_of(&self, fact: Fact) -> Option<usize> {
        match fact {
            Fact::Group(group) => self.network.groups[group as usize].rule,
            Fact::Rule(rule) => Some(rule as usize),
        }
    }

    /// The rules by which some of the first candidates exclude some of the second.
    fn rules_between(&self, some: &[Candidate], others: &[Candidate]) -> BTreeSet<usize> {
        let pairs = some.iter().flat_map(|&a| others.iter().map(move |&b| (a, b)));
        let rivals =
            pairs.filter(|&(a, b)| self.network.owner(a) != self.network.owner(b) && self.network.are_rivals(a, b));
        let mut seen = BTreeSet::new();
        let by_variables = rivals.filter(|&(a, b)| seen.insert((self.network.owner(a), self.network.owner(b))));
        by_variables.filter_map(|(a, b)| self.network.rule_between(a, b)).collect()
    }

    /// The differences that a step takes for granted. A player sees those on the grid.
    fn differences(&mut self, step: &Step, marks: &[Candidate], shown: &BTreeSet<usize>) -> BTreeSet<usize> {
        if self.manner == Manner::Grid {
            return BTreeSet::new();
        }
        let concluded: Vec<Candidate> = step.concludes.iter().map(|literal| literal.candidate()).collect();
        let mut rules = match (&step.shape, step.uses[0]) {
            (Shape::Combinations(_), _) => self.rules_between(marks, marks),
            (Shape::Counting, _) if concluded.is_empty() => self.rules_between(marks, marks),
            (Shape::Counting | Shape::Direct, Fact::Group(_)) if !step.is_single() => {
                self.rules_between(marks, &concluded)
            }
            _ => BTreeSet::new(),
        };
        let network = self.network;
        let struck = |candidate: Candidate, placed: Option<Candidate>| network.rule_between(candidate, placed?);
        if !matches!(step.shape, Shape::Refutation { .. }) {
            let given =
                shown.iter().flat_map(|&variable| network.candidates(variable)).chain(step.needs.iter().copied());
            rules.extend(given.filter_map(|candidate| struck(candidate, self.struck_by[candidate as usize])));
            for candidate in self.owners(concluded).into_iter().flat_map(|variable| network.candidates(variable)) {
                rules.extend(struck(candidate, self.struck_by[candidate as usize].take()));
            }
        }
        rules
    }

    /// `None` unless a variable has come down to one value by placements that no move has cited.
    fn only_value(&mut self, variable: usize) -> Option<Move> {
        let (network, after) = (self.network, self.values(variable));
        after.single().filter(|_| self.manner == Manner::Model)?;
        let struck = network
            .candidates(variable)
            .filter_map(|candidate| Some((candidate, self.struck_by[candidate as usize].take()?)));
        let struck: Vec<(Candidate, Candidate)> = struck.collect();
        let before = after.union(&Set::of(struck.iter().map(|&(candidate, _)| network.value(candidate).into())));
        let changes = vec![Change { var: self.variables[variable], before, after }];
        let mut told = Move { changes, ..Move::new(Argument::OnlyValue, Vec::new()) };
        told.cite(
            struck
                .iter()
                .filter_map(|&(a, b)| network.rule_between(a, b))
                .flat_map(|rule| self.clues[rule].iter().cloned()),
        );
        (!struck.is_empty()).then_some(told)
    }

    fn see<'s>(&mut self, step: &'s Step) -> Seen<'s> {
        let all = step.uses.iter().flat_map(|fact| fact.candidates(self.network));
        let marks: Vec<Candidate> = all.filter(|&candidate| self.is_live[candidate as usize]).collect();
        let (mut parts, mut rules, mut shown) = (Vec::new(), Vec::new(), BTreeSet::new());
        let mut argument = if let Shape::Refutation { assumption, parts: steps } = &step.shape {
            let mut inner = self.clone();
            let supposed = inner.conclude(&[*assumption]).remove(0);
            parts = inner.see_all(steps);
            Argument::Refutation(supposed)
        } else {
            rules.extend(step.uses.iter().filter_map(|&fact| self.rule_of(fact)));
            if let (Fact::Rule(_), true) = (step.uses[0], self.owners(marks.iter().copied()).len() > 1) {
                shown = self.owners(step.needs.iter().copied());
            }
            self.argument_of(step, &marks)
        };
        let leading = shown.iter().filter_map(|&variable| self.only_value(variable)).collect();
        let differences = self.differences(step, &marks, &shown);
        let given = shown.iter().map(|&variable| Claim::new(self.variables[variable], self.values(variable))).collect();
        let changes = self.conclude(&step.concludes);
        let is_filled = |variable: &usize| self.values(*variable).single().is_some();
        if matches!(argument, Argument::Sum | Argument::Constraint)
            && changes.len() == 1
            && self.owners(marks.iter().copied()).iter().all(is_filled)
        {
            argument = Argument::LastVariable;
        }
        let mut told = Move { given, changes, ..Move::new(argument, Vec::new()) };
        told.cite(rules.into_iter().chain(differences).flat_map(|rule| self.clues[rule].iter().cloned()));
        Seen { step, marks, leading, told, parts }
    }

    fn argument_of(&self, step: &Step, marks: &[Candidate]) -> Argument {
        let (network, owners) = (self.network, self.owners(marks.iter().copied()));
        let variables: Vec<Var> = owners.iter().map(|&variable| self.variables[variable]).collect();
        let values = Set::of(marks.iter().map(|&mark| network.value(mark).into()));
        match (&step.shape, step.uses[0], self.rule_of(step.uses[0])) {
            (Shape::Counting, _, None) => Argument::Share { variables, values },
            (Shape::Counting, ..) => Argument::Places { variables, values },
            (Shape::Remainder(modulus), ..) => Argument::Remainder((*modulus).into()),
            (Shape::Combinations(ways), ..) if matches!(&ways[..], [only] if only.iter().all(|&value| value == only[0])) => {
                Argument::Sum
            }
            (Shape::Combinations(ways), _, Some(rule)) => {
                let open = network.scopes[rule].iter().filter(|&&variable| self.values(variable).single().is_none());
                let is_unordered = matches!(&network.model.rules[rule].kind, Kind::Sum { terms, .. } if terms.iter().all(|term| term.0 == terms[0].0));
                Argument::Combinations {
                    variables: open.map(|&variable| self.variables[variable]).collect(),
                    ways: ways.clone(),
                    is_unordered,
                }
            }
            (_, Fact::Rule(_), _) if owners.len() <= 1 => Argument::Clue,
            (_, Fact::Rule(rule), _) if matches!(network.model.rules[rule as usize].kind, Kind::Sum { .. }) => {
                Argument::Sum
            }
            (_, Fact::Rule(_), _) => Argument::Constraint,
            (_, Fact::Group(group), None) if step.concludes.is_empty() => {
                Argument::NoValue(self.variables[group as usize])
            }
            (_, Fact::Group(_), None) => Argument::OnlyValue,
            (_, Fact::Group(group), Some(rule)) if step.concludes.is_empty() => match network.groups[group as usize]
                .members[..]
            {
                [member, ..] => {
                    Argument::NoPlace(Claim::is(self.variables[network.owner(member)], network.value(member).into()))
                }
                [] => {
                    let all = network.model.rules[rule].kind.variables();
                    let values = all.iter().flat_map(|&variable| &network.model.variables[variable].values);
                    let variables = all.iter().map(|&variable| self.variables[variable]).collect();
                    Argument::Share { variables, values: Set::of(values.map(|&value| value.into())) }
                }
            },
            _ if step.is_single() => Argument::OnlyPlace,
            _ => Argument::Pointing { value: values.low().clone(), places: variables },
        }
    }
}
