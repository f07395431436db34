//! Pure resolution: a knowledge base in which no statement subsumes another, worked through shortest statement first.

use super::certify::Derivation;
use super::{Candidate, Literal, Network, ShouldStop};
use ponens_proof::v1::{Kind, Origin, Proof};
use std::cmp::Reverse;
use std::collections::BinaryHeap;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    /// Every variable's value is known. The statements have at most that solution.
    Solved,
    Contradiction,
    /// Nothing new follows.
    Saturated,
    TooManyStatements,
    Stopped,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum State {
    Waiting,
    Resolved,
    Subsumed,
}

struct Base {
    derivation: Derivation,
    /// By statement. A signature has a bit for each literal, so that most tests for subsumption need no more.
    states: Vec<(State, u64)>,
    /// By literal: the statements that have it, and those whose rarest literal it was.
    occurrences: Vec<Vec<usize>>,
    keyed: Vec<Vec<usize>>,
    waiting: BinaryHeap<Reverse<(usize, usize)>>,
}

fn is_subset(small: &[Literal], large: &[Literal]) -> bool {
    let mut rest = large.iter();
    small.iter().all(|literal| rest.any(|other| other == literal))
}

impl Base {
    /// Keeps the newest statement of the derivation, unless it is trivial or subsumed.
    fn admit(&mut self) {
        let Base { derivation, states, occurrences, keyed, waiting } = self;
        let (number, literals) = (states.len(), &derivation.0[states.len()].0);
        let signature = literals.iter().fold(0, |bits, literal| bits | 1 << (literal.index() % 61));
        let subsumes = |&other: &usize| {
            states[other].0 != State::Subsumed
                && states[other].1 & !signature == 0
                && is_subset(&derivation.0[other].0, literals)
        };
        if literals.windows(2).any(|pair| pair[0] == !pair[1])
            || literals.iter().flat_map(|literal| &keyed[literal.index()]).any(subsumes)
        {
            derivation.0.pop();
            return;
        }
        if let Some(rarest) =
            literals.iter().map(|literal| literal.index()).min_by_key(|&index| occurrences[index].len())
        {
            occurrences[rarest].retain(|&other| {
                if signature & !states[other].1 == 0 && is_subset(literals, &derivation.0[other].0) {
                    states[other].0 = State::Subsumed;
                }
                states[other].0 != State::Subsumed
            });
            keyed[rarest].push(number);
        }
        literals.iter().for_each(|literal| occurrences[literal.index()].push(number));
        states.push((State::Waiting, signature));
        waiting.push(Reverse((literals.len(), number)));
    }

    fn assert(&mut self, literals: Vec<Literal>, origin: Origin) {
        self.derivation.add(literals, origin);
        self.admit();
    }
}

fn premises(network: &Network, base: &mut Base) {
    for (number, group) in network.groups.iter().enumerate() {
        base.assert(
            group.members.iter().map(|&member| Literal::new(member, true)).collect(),
            group.rule.map_or(Origin::Domain(number), Origin::Rule),
        );
    }
    for a in 0..network.candidate_count() as Candidate {
        for &b in network.rivals(a).iter().filter(|&&b| a < b) {
            let origin = network.rule_between(a, b).map_or(Origin::Domain(network.owner(a)), Origin::Rule);
            base.assert(vec![Literal::new(a, false), Literal::new(b, false)], origin);
        }
    }
    for (number, rule) in network.model.rules.iter().enumerate() {
        let literal = |&(variable, value, holds): &ponens_proof::v1::Claim| {
            network.candidate(variable, value).map(|candidate| Literal::new(candidate, holds))
        };
        match &rule.kind {
            Kind::Either(claims) if claims.iter().all(|claim| claim.2 || literal(claim).is_some()) => {
                base.assert(claims.iter().filter_map(literal).collect(), Origin::Rule(number));
            }
            _ => {}
        }
    }
}

/// Works on a model's domains, differences and disjunctions. The proof concludes the values that were found.
pub fn saturate(network: &Network, most_statements: usize, should_stop: ShouldStop) -> (Ending, Proof) {
    let by_literal = vec![Vec::new(); 2 * network.candidate_count()];
    let mut base = Base {
        derivation: Derivation::default(),
        states: Vec::new(),
        occurrences: by_literal.clone(),
        keyed: by_literal,
        waiting: BinaryHeap::new(),
    };
    premises(network, &mut base);
    let mut conclusions = Vec::new();
    let ending = loop {
        let Some(Reverse((length, number))) = base.waiting.pop() else {
            break if conclusions.len() == network.model.variables.len() { Ending::Solved } else { Ending::Saturated };
        };
        match length {
            _ if base.states[number].0 == State::Subsumed => continue,
            0 => {
                conclusions = vec![number];
                break Ending::Contradiction;
            }
            _ if base.states.len() > most_statements => break Ending::TooManyStatements,
            _ if should_stop() => break Ending::Stopped,
            _ => base.states[number].0 = State::Resolved,
        }
        for literal in base.derivation.0[number].0.clone() {
            conclusions.extend((length == 1 && literal.holds()).then_some(number));
            for other in base.occurrences[(!literal).index()].clone() {
                // A unit shortens whatever it meets, so it need not wait for the other's turn.
                if base.states[other].0 == State::Resolved || (length == 1 && base.states[other].0 == State::Waiting) {
                    base.derivation.resolve(number, other, literal.candidate());
                    base.admit();
                }
            }
        }
    };
    (ending, base.derivation.into_proof(network, conclusions))
}
