//! Steps that count: groups against the sets of rivals that cover them, and the few ways to make a sum.

use crate::board::Board;
use crate::{Candidate, Comparison, Fact, Kind, Literal, Matrix, Shape, Step};

/// A sum is worked out in full only if so few assignments are tried, and so few combinations are left to list.
const MAX_ASSIGNMENTS: usize = 10_000;
const MAX_COMBINATIONS: usize = 6;

/// Each open group of a matrix, with the covers that it touches as bits.
fn rows(board: &Board, matrix: &Matrix, size: usize) -> Vec<(u32, u64)> {
    let covers_of = |group: u32| {
        let cover_of = |member| matrix.covers.iter().position(|cover| cover.contains(&member));
        board.live_members(group).try_fold(0, |bits, member| Some(bits | 1_u64 << cover_of(member)?))
    };
    let small = matrix.groups.iter().filter(|&&group| (2..=size).contains(&(board.counts[group as usize] as usize)));
    small.filter_map(|&group| Some((group, covers_of(group)?))).collect()
}

fn extend(
    board: &Board,
    matrix: &Matrix,
    rows: &[(u32, u64)],
    chosen: &mut Vec<u32>,
    covered: u64,
    size: usize,
) -> Option<Step> {
    if chosen.len() == size {
        let is_outside = |candidate: &Candidate| {
            board.is_open(*candidate)
                && !board.network.groups_of[*candidate as usize].iter().any(|group| chosen.contains(group))
        };
        let covers = matrix.covers.iter().enumerate().filter(|(index, _)| covered >> index & 1 == 1);
        let removed = covers.flat_map(|(_, cover)| cover.iter().copied().filter(is_outside));
        let is_contradiction = (covered.count_ones() as usize) < size;
        let concludes: Vec<Literal> =
            removed.filter(|_| !is_contradiction).map(|candidate| Literal::new(candidate, false)).collect();
        return (is_contradiction || !concludes.is_empty())
            .then(|| Step::new(Shape::Counting, chosen.iter().copied().map(Fact::Group).collect(), concludes));
    }
    rows.iter().enumerate().filter(|(_, row)| (covered | row.1).count_ones() as usize <= size).find_map(
        |(index, &(group, covers))| {
            chosen.push(group);
            let found = extend(board, matrix, &rows[index + 1..], chosen, covered | covers, size);
            chosen.pop();
            found
        },
    )
}

pub(crate) fn counting(board: &Board, size: usize) -> Option<Step> {
    board
        .network
        .matrices
        .iter()
        .find_map(|matrix| extend(board, matrix, &rows(board, matrix, size), &mut Vec::new(), 0, size))
}

pub(crate) fn combinations(board: &Board, rule: usize) -> Option<Step> {
    let network = board.network;
    let Kind::Sum { terms, comparison: Comparison::Equal, total } = &network.model.rules[rule].kind else {
        return None;
    };
    let mut assignments = vec![(Vec::<Candidate>::new(), *total)];
    for &(coefficient, variable) in terms {
        let longer = assignments.iter().flat_map(|(chosen, rest)| {
            let fitting = board
                .live_members(variable as u32)
                .filter(|&next| !chosen.iter().any(|&earlier| network.are_rivals(earlier, next)));
            fitting.map(move |next| ([&chosen[..], &[next]].concat(), rest - coefficient * network.value(next)))
        });
        assignments =
            Some(longer.take(MAX_ASSIGNMENTS).collect::<Vec<_>>()).filter(|all| all.len() < MAX_ASSIGNMENTS)?;
    }
    assignments.retain(|&(_, rest)| rest == 0);
    let is_symmetric = terms.iter().all(|term| term.0 == terms[0].0);
    let values = |(chosen, _): &(Vec<Candidate>, i64)| {
        let mut values: Vec<i64> = chosen
            .iter()
            .filter(|&&candidate| board.is_open(candidate))
            .map(|&candidate| network.value(candidate))
            .collect();
        values.sort_by_key(|&value| if is_symmetric { value } else { 0 });
        values
    };
    let listed = Vec::from_iter(assignments.iter().map(values).collect::<std::collections::BTreeSet<_>>());
    let fact = Fact::Rule(rule as u32);
    let is_unused = |candidate: &Candidate| {
        board.is_open(*candidate) && !assignments.iter().any(|(chosen, _)| chosen.contains(candidate))
    };
    let removed = fact.candidates(network).into_iter().filter(is_unused).filter(|_| !listed.is_empty());
    let concludes: Vec<Literal> = removed.map(|candidate| Literal::new(candidate, false)).collect();
    (listed.len() <= MAX_COMBINATIONS && (listed.is_empty() || !concludes.is_empty()))
        .then(|| Step::new(Shape::Combinations(listed), vec![fact], concludes))
}
