//! What one sum or table tells, by reasoning that a person can do in the head.

use super::{Candidate, Literal, Network};
use ponens_model::Value;
use ponens_proof::v1::{Comparison, Kind};
use smallvec::SmallVec;

/// A longer sum is not argued by remainders, as its proof would go through all its values.
const MAX_REMAINDER_TERMS: usize = 5;

/// The candidates that a rule removes, or `None` if it cannot hold. A sum works by bounds, and value by value once
/// only two of its variables are open.
pub(crate) fn removals(network: &Network, rule: usize, is_live: impl Fn(Candidate) -> bool) -> Option<Vec<Candidate>> {
    let is_live = &is_live;
    let live = |variable: usize| network.candidates(variable).filter(move |&candidate| is_live(candidate));
    match &network.model.rules[rule].kind {
        Kind::Table { variables, rows } => {
            let mut unsupported: Vec<Candidate> = variables.iter().flat_map(|&variable| live(variable)).collect();
            let (mut any, mut cells) = (false, Vec::new());
            for row in rows {
                cells.clear();
                cells.extend(
                    variables.iter().zip(row).map_while(|(&variable, &value)| {
                        network.candidate(variable, value).filter(|&cell| is_live(cell))
                    }),
                );
                if cells.len() == variables.len() {
                    any = true;
                    unsupported.retain(|candidate| !cells.contains(candidate));
                    if unsupported.is_empty() {
                        break;
                    }
                }
            }
            any.then_some(unsupported)
        }
        Kind::Sum { terms, comparison, total } => {
            let amounts = |&(coefficient, variable): &(i64, usize)| {
                live(variable).map(move |candidate| (candidate, coefficient * network.value(candidate)))
            };
            let ends =
                |term| amounts(term).next().zip(amounts(term).next_back()).map(|((_, a), (_, b))| (a.min(b), a.max(b)));
            let ranges: Vec<(i64, i64)> = terms.iter().map(ends).collect::<Option<_>>()?;
            let (low, high) =
                ranges.iter().fold((-total, -total), |(low, high), range| (low + range.0, high + range.1));
            let allows = |low: i64, high: i64| match comparison {
                Comparison::Equal => low <= 0 && high >= 0,
                Comparison::AtMost => low <= 0,
                Comparison::Different => low != 0 || high != 0,
            };
            let open: Vec<usize> = (0..terms.len()).filter(|&index| ranges[index].0 != ranges[index].1).collect();
            let mut removed = Vec::new();
            for &index in &open {
                let (least, most) = (low - ranges[index].0, high - ranges[index].1);
                let partner =
                    open.iter().find(|&&other| other != index && open.len() == 2 && *comparison == Comparison::Equal);
                let is_met = |amount: i64| {
                    partner.is_none_or(|&other| {
                        let ((coefficient, variable), wanted) = (terms[other], ranges[other].0 - least - amount);
                        wanted % coefficient == 0
                            && network.candidate(variable, wanted / coefficient).is_some_and(is_live)
                    })
                };
                let before = removed.len();
                removed.extend(
                    amounts(&terms[index])
                        .filter(|&(_, amount)| !allows(least + amount, most + amount) || !is_met(amount))
                        .map(|(candidate, _)| candidate),
                );
                if removed.len() - before == live(terms[index].1).count() {
                    return None;
                }
            }
            allows(low, high).then_some(removed)
        }
        Kind::Different(_) | Kind::Either(_) => Some(Vec::new()),
    }
}

/// For a variable of a short equation whose other terms move in steps: the modulus in which that tells something of it,
/// and its candidates with the wrong remainder.
pub(crate) fn by_remainder(
    network: &Network,
    rule: usize,
    is_live: impl Fn(Candidate) -> bool,
) -> Option<(i64, Vec<Candidate>)> {
    let Kind::Sum { terms, comparison: Comparison::Equal, total } = &network.model.rules[rule].kind else {
        return None;
    };
    let live = |variable: usize| network.candidates(variable).filter(|&candidate| is_live(candidate));
    let divisor = |a: i64, b: i64| Value::Word(a).common_divisor(&b.into()).word().expect("it is no greater");
    terms.iter().filter(|_| terms.len() <= MAX_REMAINDER_TERMS).find_map(|&(coefficient, variable)| {
        let (mut step, mut rest, mut open) = (0, *total, 0);
        for &(weight, other) in terms.iter().filter(|term| term.1 != variable) {
            match live(other).take(2).collect::<SmallVec<[_; 2]>>()[..] {
                [only] => rest -= weight * network.value(only),
                _ => (step, open) = (divisor(step, weight), open + 1),
            }
        }
        let is_wrong = |&candidate: &Candidate| (coefficient * network.value(candidate) - rest) % step != 0;
        let wrong: Vec<Candidate> = (open > 1 && step > 1).then(|| live(variable).filter(is_wrong).collect())?;
        (!wrong.is_empty() && wrong.len() < live(variable).count()).then(|| (step / divisor(step, coefficient), wrong))
    })
}

/// Of the removed candidates of a rule, those without which it would not remove others, or with none not fail.
/// `None` if it takes more than bounds and remainders to see that.
pub(crate) fn essential(
    network: &Network,
    rule: usize,
    removed: &[Candidate],
    concludes: &[Literal],
) -> Option<Vec<Candidate>> {
    const MAX_WEIGHED: usize = 100;
    let follows = |removed: &[Candidate]| {
        let is_live = |candidate| removed.binary_search(&candidate).is_err();
        let are_among = |found: &[Candidate]| concludes.iter().all(|literal| found.contains(&literal.candidate()));
        match removals(network, rule, is_live) {
            found if concludes.is_empty() => found.is_none(),
            Some(found) if are_among(&found) => true,
            _ => by_remainder(network, rule, is_live).is_some_and(|(_, found)| are_among(&found)),
        }
    };
    let mut needed = removed.to_vec();
    needed.sort_unstable();
    follows(&needed).then_some(())?;
    if needed.len() <= MAX_WEIGHED {
        let variables = network.scopes[rule].iter().map(|&variable| network.candidates(variable));
        for spared in variables.chain(removed.iter().map(|&candidate| candidate..candidate + 1)) {
            let fewer: Vec<Candidate> =
                needed.iter().copied().filter(|candidate| !spared.contains(candidate)).collect();
            if fewer.len() < needed.len() && follows(&fewer) {
                needed = fewer;
            }
        }
    }
    Some(removed.iter().copied().filter(|candidate| needed.binary_search(candidate).is_ok()).collect())
}
