//! Expands steps into resolution. A plain step is proved again by cases over its own few facts.

use super::{Candidate, Fact, Literal, Network, Shape, ShouldStop, Step, Stopped};
use ponens_proof::v1::{Comparison, Kind, Origin, Proof, Statement};
use rustc_hash::FxHashMap;

/// The number of a statement whose literals are all false in the present case.
struct Conflict(usize);

#[derive(Clone, Copy)]
enum Support {
    Assumed,
    Rival(Candidate),
    Statement(usize),
}

/// Statements as sorted literals, which become a [`Proof`].
#[derive(Default)]
pub(crate) struct Derivation(pub Vec<(Vec<Literal>, Origin)>);

impl Derivation {
    pub fn add(&mut self, mut literals: Vec<Literal>, origin: Origin) -> usize {
        literals.sort_unstable();
        literals.dedup();
        self.0.push((literals, origin));
        self.0.len() - 1
    }

    pub fn resolve(&mut self, a: usize, b: usize, pivot: Candidate) -> usize {
        let literals =
            self.0[a].0.iter().chain(&self.0[b].0).copied().filter(|literal| literal.candidate() != pivot).collect();
        self.add(literals, Origin::From(a, b))
    }

    pub fn into_proof(self, network: &Network, conclusions: Vec<usize>) -> Proof {
        let statement = |(literals, origin): (Vec<Literal>, Origin)| Statement {
            claims: literals.into_iter().map(|literal| network.claim(literal)).collect(),
            origin,
        };
        Proof { model: network.model.clone(), statements: self.0.into_iter().map(statement).collect(), conclusions }
            .trimmed()
    }
}

struct Prover<'a> {
    network: &'a Network,
    derivation: Derivation,
    premises: FxHashMap<Vec<Literal>, usize>,
    trail: Vec<(Literal, Support)>,
    /// By candidate: its place in the trail.
    places: Vec<Option<usize>>,
    should_stop: ShouldStop<'a>,
}

/// A proof of all that the steps conclude, for steps that were found without anything assumed.
/// `None` if one does not follow from its facts.
pub fn certify(network: &Network, steps: &[Step], goal: super::Goal) -> Option<Proof> {
    prove(network, steps, goal, &mut || false)
}

/// Like [`certify`], for a proof that may take long.
pub fn certify_until(
    network: &Network,
    steps: &[Step],
    goal: super::Goal,
    should_stop: ShouldStop,
) -> Result<Option<Proof>, Stopped> {
    let mut has_stopped = false;
    let proof = prove(network, steps, goal, &mut || {
        has_stopped = should_stop();
        has_stopped
    });
    if has_stopped { Err(Stopped) } else { Ok(proof) }
}

fn prove(network: &Network, steps: &[Step], goal: super::Goal, should_stop: ShouldStop) -> Option<Proof> {
    let places = vec![None; network.candidate_count()];
    let mut prover = Prover {
        network,
        derivation: Derivation::default(),
        premises: FxHashMap::default(),
        trail: Vec::new(),
        places,
        should_stop,
    };
    let conclusions = match (prover.follow(steps)?, goal) {
        (Err(Conflict(conflict)), _) => vec![prover.resolve_from(conflict, 0)],
        (Ok(()), super::Goal::Literal(literal)) => vec![prover.unit(prover.places[literal.candidate() as usize]?)],
        (Ok(()), _) => {
            let is_placed =
                |variable: usize| network.candidates(variable).any(|candidate| prover.truth(candidate) == Some(true));
            let is_shown = |&place: &usize| {
                prover.trail[place].0.holds() || !is_placed(network.owner(prover.trail[place].0.candidate()))
            };
            let places: Vec<usize> = (0..prover.trail.len()).filter(is_shown).collect();
            places.into_iter().map(|place| prover.unit(place)).collect()
        }
    };
    Some(prover.derivation.into_proof(network, conclusions))
}

/// `None` for a step that does not follow, or after a stop.
type Followed = Option<Result<(), Conflict>>;

impl Prover<'_> {
    fn truth(&self, candidate: Candidate) -> Option<bool> {
        self.places[candidate as usize].map(|place| self.trail[place].0.holds())
    }

    fn is_live(&self, candidate: Candidate) -> bool {
        self.truth(candidate) != Some(false)
    }

    fn set(&mut self, literal: Literal, support: Support) {
        self.places[literal.candidate() as usize] = Some(self.trail.len());
        self.trail.push((literal, support));
        for &rival in self.network.rivals(literal.candidate()).iter().filter(|_| literal.holds()) {
            if self.truth(rival).is_none() {
                self.set(Literal::new(rival, false), Support::Rival(literal.candidate()));
            }
        }
    }

    fn premise(&mut self, literals: Vec<Literal>, origin: Origin) -> usize {
        *self.premises.entry(literals).or_insert_with_key(|literals| self.derivation.add(literals.clone(), origin))
    }

    /// The statement that forced the literal at a place in the trail.
    fn support(&mut self, place: usize) -> Option<usize> {
        match self.trail[place] {
            (_, Support::Assumed) => None,
            (_, Support::Statement(number)) => Some(number),
            (literal, Support::Rival(other)) => {
                let origin = self
                    .network
                    .rule_between(literal.candidate(), other)
                    .map_or(Origin::Domain(self.network.owner(other)), Origin::Rule);
                Some(self.premise(vec![literal, Literal::new(other, false)], origin))
            }
        }
    }

    /// The statement that is just the literal at a place, while nothing is assumed before it.
    fn unit(&mut self, place: usize) -> usize {
        let mut number = self.support(place).expect("nothing is assumed");
        let own = self.trail[place].0.candidate();
        for other in
            self.derivation.0[number].0.clone().into_iter().map(Literal::candidate).filter(|&other| other != own)
        {
            let unit = self.unit(self.places[other as usize].expect("the other literals are false"));
            number = self.derivation.resolve(number, unit, other);
        }
        self.trail[place].1 = Support::Statement(number);
        number
    }

    /// Resolves away, latest first, every literal that was derived from `start` on.
    fn resolve_from(&mut self, mut number: usize, start: usize) -> usize {
        for place in (start..self.trail.len()).rev() {
            let literal = self.trail[place].0;
            if self.derivation.0[number].0.binary_search(&!literal).is_ok()
                && let Some(support) = self.support(place)
            {
                number = self.derivation.resolve(number, support, literal.candidate());
            }
        }
        number
    }

    /// Establishes a literal, by finding a conflict under its opposite.
    fn establish(&mut self, literal: Literal, refute: impl FnOnce(&mut Self) -> Option<Conflict>) -> Followed {
        if (self.should_stop)() {
            return None;
        }
        match self.truth(literal.candidate()) {
            Some(truth) if truth == literal.holds() => return Some(Ok(())),
            Some(_) => return refute(self).map(Err),
            None => {}
        }
        let start = self.trail.len();
        self.set(!literal, Support::Assumed);
        let Conflict(conflict) = refute(self)?;
        let number = self.resolve_from(conflict, start);
        self.trail.drain(start..).for_each(|(undone, _)| self.places[undone.candidate() as usize] = None);
        if !self.derivation.0[number].0.contains(&literal) {
            return Some(Err(Conflict(number)));
        }
        self.set(literal, Support::Statement(number));
        if self.trail.iter().all(|(_, support)| !matches!(support, Support::Assumed)) {
            self.unit(start);
        }
        Some(Ok(()))
    }

    fn follow(&mut self, steps: &[Step]) -> Followed {
        for step in steps {
            if step.concludes.is_empty() {
                return self.by_cases(&step.uses).map(Err);
            }
            for &literal in &step.concludes {
                let refute = |prover: &mut Self| match &step.shape {
                    Shape::Refutation { parts, .. } => prover.follow(parts)?.err(),
                    _ => prover.by_cases(&step.uses),
                };
                if let Err(conflict) = self.establish(literal, refute)? {
                    return Some(Err(conflict));
                }
            }
        }
        Some(Ok(()))
    }

    /// If the checker would see that a sum or a table cannot hold: the removed candidates that it needs for that.
    fn breach(&self, rule: usize) -> Option<Vec<Candidate>> {
        let network = self.network;
        let all_removed = || {
            let candidates = Fact::Rule(rule as u32).candidates(network);
            candidates.into_iter().filter(|&candidate| !self.is_live(candidate)).collect()
        };
        let Kind::Sum { terms, comparison, total } = &network.model.rules[rule].kind else {
            return super::rules::removals(network, rule, |candidate| self.is_live(candidate))
                .is_none()
                .then(all_removed);
        };
        let amounts = |&(coefficient, variable): &(i64, usize)| {
            network.candidates(variable).map(move |candidate| (candidate, coefficient * network.value(candidate)))
        };
        let live_range = |term| {
            let live = amounts(term).filter(|&(candidate, _)| self.is_live(candidate)).map(|(_, amount)| amount);
            live.clone().min().zip(live.max())
        };
        let Some(ranges) = terms.iter().map(live_range).collect::<Option<Vec<_>>>() else { return Some(all_removed()) };
        let low: i64 = ranges.iter().map(|range| range.0).sum();
        let high: i64 = ranges.iter().map(|range| range.1).sum();
        // Only the side on which the total is missed matters. That keeps the proof of a long sum short.
        let (needs_lower, needs_higher) = match comparison {
            Comparison::Equal | Comparison::AtMost if low > *total => (true, false),
            Comparison::Equal if high < *total => (false, true),
            Comparison::Different if low == *total && high == *total => (true, true),
            _ => return None,
        };
        let beyond = terms.iter().zip(ranges).flat_map(|(term, (least, most))| {
            amounts(term).filter(move |&(_, amount)| (needs_lower && amount < least) || (needs_higher && amount > most))
        });
        Some(beyond.map(|(candidate, _)| candidate).collect())
    }

    fn by_cases(&mut self, facts: &[Fact]) -> Option<Conflict> {
        let (network, mut groups) = (self.network, Vec::new());
        for &fact in facts {
            match fact {
                Fact::Group(group) => groups.push(group as usize),
                Fact::Rule(rule) => {
                    if let Some(removed) = self.breach(rule as usize) {
                        let literals = removed.into_iter().map(|candidate| Literal::new(candidate, true)).collect();
                        return Some(Conflict(self.premise(literals, Origin::Rule(rule as usize))));
                    }
                    groups.extend(&network.scopes[rule as usize]);
                }
            }
        }
        let members = |group: usize| network.groups[group].members.iter().copied();
        let open = groups.into_iter().filter(|&group| members(group).all(|member| self.truth(member) != Some(true)));
        let group = open.min_by_key(|&group| members(group).filter(|&member| self.is_live(member)).count())?;
        for member in members(group) {
            if let Err(conflict) = self.establish(Literal::new(member, false), |prover| prover.by_cases(facts))? {
                return Some(conflict);
            }
        }
        let origin = network.groups[group].rule.map_or(Origin::Domain(group), Origin::Rule);
        Some(Conflict(self.premise(members(group).map(|member| Literal::new(member, true)).collect(), origin)))
    }
}
