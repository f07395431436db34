//! A model laid out for search. A *candidate* is a value for a variable, and *rivals* are candidates that exclude each other.

use ponens_proof::v1::{Claim, Kind, Model};
use smallvec::SmallVec;
use std::collections::BTreeMap;
use std::ops::Range;

pub type Candidate = u32;

/// That a candidate is true, or that it is false.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Literal(u32);

impl Literal {
    #[inline]
    pub fn new(candidate: Candidate, holds: bool) -> Literal {
        Literal(candidate << 1 | u32::from(holds))
    }

    #[inline]
    pub fn candidate(self) -> Candidate {
        self.0 >> 1
    }

    #[inline]
    pub fn holds(self) -> bool {
        self.0 & 1 == 1
    }

    pub(crate) fn index(self) -> usize {
        self.0 as usize
    }
}

impl std::ops::Not for Literal {
    type Output = Literal;

    fn not(self) -> Literal {
        Literal(self.0 ^ 1)
    }
}

/// At least one of its members is true. The first groups are the variables, in order, and have no rule.
pub struct Group {
    pub members: Vec<Candidate>,
    pub rule: Option<usize>,
}

/// Groups that share no candidate, and at most 64 sets of mutual rivals that cover them. Counting works within one.
pub struct Matrix {
    pub groups: Vec<u32>,
    pub covers: Vec<Vec<Candidate>>,
}

pub struct Network {
    pub model: Model,
    pub groups: Vec<Group>,
    pub matrices: Vec<Matrix>,
    first_candidates: Vec<Candidate>,
    owners: Vec<u32>,
    pub(crate) groups_of: Vec<SmallVec<[u32; 4]>>,
    pub(crate) rivals: Vec<Vec<Candidate>>,
    rival_bits: Vec<u64>,
    /// The variables of each sum and table, and the sums and tables of each variable.
    pub(crate) scopes: Vec<Vec<usize>>,
    pub(crate) rules_of: Vec<Vec<u32>>,
}

impl Network {
    /// Its memory grows with the square of their number.
    pub const MAX_CANDIDATES: usize = 50_000;

    /// Each pair takes eight bytes. This admits as many variables of 2,000 values as there is room for candidates.
    const MAX_RIVAL_PAIRS: u64 = 50_000_000;

    /// At most how many pairs of rivals the network of a model has.
    pub(crate) fn rival_pairs(model: &Model) -> u64 {
        let pairs_among = |count: usize| count as u64 * count.saturating_sub(1) as u64 / 2;
        let mut pairs = model.variables.iter().map(|variable| pairs_among(variable.values.len())).sum();
        for rule in &model.rules {
            let Kind::Different(variables) = &rule.kind else { continue };
            let mut takers = BTreeMap::<i64, usize>::new();
            for &value in variables.iter().flat_map(|&variable| &model.variables[variable].values) {
                *takers.entry(value).or_default() += 1;
            }
            pairs += takers.into_values().map(pairs_among).sum::<u64>();
        }
        pairs
    }

    /// The reason why a model is too large for a network, if it is.
    pub fn check_size(model: &Model) -> Result<(), String> {
        let Some(largest) = model.variables.iter().max_by_key(|variable| variable.values.len()) else { return Ok(()) };
        let candidates: usize = model.variables.iter().map(|variable| variable.values.len()).sum();
        if candidates > Network::MAX_CANDIDATES {
            return Err(format!(
                "all variables together may have {} values; {} has the most",
                Network::MAX_CANDIDATES,
                largest.name
            ));
        }
        if Network::rival_pairs(model) > Network::MAX_RIVAL_PAIRS {
            return Err(format!(
                "at most {} million pairs of values may exclude each other, within a variable or by a difference",
                Network::MAX_RIVAL_PAIRS / 1_000_000
            ));
        }
        Ok(())
    }

    /// Steps use a rule of the kind [`Kind::Either`] only if all its claims are positive.
    pub fn new(model: Model) -> Network {
        let sizes = model.variables.iter().map(|variable| variable.values.len());
        let owners: Vec<u32> =
            (0..).zip(sizes.clone()).flat_map(|(variable, size)| std::iter::repeat_n(variable, size)).collect();
        let ends = sizes.scan(0, |total, size| Some(*total + size as Candidate).inspect(|&end| *total = end));
        let count = owners.len();
        let mut network = Network {
            groups: Vec::new(),
            matrices: Vec::new(),
            first_candidates: [0].into_iter().chain(ends).collect(),
            owners,
            groups_of: vec![SmallVec::new(); count],
            rivals: vec![Vec::new(); count],
            rival_bits: vec![0; (count * count).div_ceil(64)],
            scopes: vec![Vec::new(); model.rules.len()],
            rules_of: vec![Vec::new(); model.variables.len()],
            model,
        };
        for variable in 0..network.model.variables.len() {
            let members: Vec<Candidate> = network.candidates(variable).collect();
            network.make_rivals(&members);
            network.add_group(members, None);
        }
        (0..network.model.rules.len()).for_each(|rule| network.add_rule(rule));
        network
    }

    fn add_rule(&mut self, rule: usize) {
        let variables = self.model.rules[rule].kind.variables();
        match &self.model.rules[rule].kind {
            Kind::Different(_) => {
                let mut places = BTreeMap::<i64, Vec<Candidate>>::new();
                for candidate in variables.iter().flat_map(|&variable| self.candidates(variable)) {
                    places.entry(self.value(candidate)).or_default().push(candidate);
                }
                let covers: Vec<Vec<Candidate>> = places.into_values().collect();
                covers.iter().for_each(|cover| self.make_rivals(cover));
                // With no value to spare, each one must be used.
                if covers.len() <= variables.len() {
                    let groups = covers.iter().map(|cover| self.add_group(cover.clone(), Some(rule))).collect();
                    self.matrices.push(Matrix {
                        groups,
                        covers: variables.iter().map(|&variable| self.candidates(variable).collect()).collect(),
                    });
                }
                if covers.len() < variables.len() {
                    self.add_group(Vec::new(), Some(rule));
                }
                self.matrices
                    .push(Matrix { groups: variables.iter().map(|&variable| variable as u32).collect(), covers });
                self.matrices.retain(|matrix| matrix.covers.len() <= 64);
            }
            Kind::Either(claims) if claims.iter().all(|&(.., holds)| holds) => {
                self.add_group(
                    claims.iter().filter_map(|&(variable, value, _)| self.candidate(variable, value)).collect(),
                    Some(rule),
                );
            }
            Kind::Either(_) => {}
            Kind::Sum { .. } | Kind::Table { .. } => {
                variables.iter().for_each(|&variable| self.rules_of[variable].push(rule as u32));
                self.scopes[rule] = variables;
            }
        }
    }

    fn add_group(&mut self, members: Vec<Candidate>, rule: Option<usize>) -> u32 {
        let group = self.groups.len() as u32;
        members.iter().for_each(|&member| self.groups_of[member as usize].push(group));
        self.groups.push(Group { members, rule });
        group
    }

    fn make_rivals(&mut self, members: &[Candidate]) {
        for (&a, &b) in members.iter().flat_map(|a| members.iter().map(move |b| (a, b))) {
            if a != b && !self.are_rivals(a, b) {
                let bit = a as usize * self.owners.len() + b as usize;
                self.rival_bits[bit / 64] |= 1 << (bit % 64);
                self.rivals[a as usize].push(b);
            }
        }
    }

    #[inline]
    pub fn are_rivals(&self, a: Candidate, b: Candidate) -> bool {
        let bit = a as usize * self.owners.len() + b as usize;
        self.rival_bits[bit / 64] >> (bit % 64) & 1 == 1
    }

    pub fn rivals(&self, candidate: Candidate) -> &[Candidate] {
        &self.rivals[candidate as usize]
    }

    /// The rule that makes two candidates of different variables rivals.
    pub(crate) fn rule_between(&self, a: Candidate, b: Candidate) -> Option<usize> {
        let (x, y) = (self.owner(a), self.owner(b));
        self.model.rules.iter().position(|rule| {
            x != y && matches!(&rule.kind, Kind::Different(all) if all.contains(&x) && all.contains(&y))
        })
    }

    pub fn candidate_count(&self) -> usize {
        self.owners.len()
    }

    #[inline]
    pub fn candidates(&self, variable: usize) -> Range<Candidate> {
        self.first_candidates[variable]..self.first_candidates[variable + 1]
    }

    #[inline]
    pub fn candidate(&self, variable: usize, value: i64) -> Option<Candidate> {
        Some(
            self.first_candidates[variable]
                + self.model.variables[variable].values.binary_search(&value).ok()? as Candidate,
        )
    }

    #[inline]
    pub fn owner(&self, candidate: Candidate) -> usize {
        self.owners[candidate as usize] as usize
    }

    #[inline]
    pub fn value(&self, candidate: Candidate) -> i64 {
        let variable = self.owner(candidate);
        self.model.variables[variable].values[(candidate - self.first_candidates[variable]) as usize]
    }

    pub fn claim(&self, literal: Literal) -> Claim {
        (self.owner(literal.candidate()), self.value(literal.candidate()), literal.holds())
    }

    pub(crate) fn is_relation(&self, rule: usize) -> bool {
        matches!(self.model.rules[rule].kind, Kind::Sum { .. } | Kind::Table { .. })
    }
}
