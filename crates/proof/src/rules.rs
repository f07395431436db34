//! What one sum or table tells, by reasoning that a person can do in the head.

use crate::{Candidate, Comparison, Kind, Network};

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
