//! Steps that count: groups against the sets of rivals that cover them, and the few ways to make a sum.

use super::board::Board;
use super::{Candidate, Fact, Literal, Matrix, Shape, Step};
use ponens_proof::v1::{Comparison, Kind};
use std::collections::BTreeSet;

/// A sum is worked out in full only if so few assignments are tried, and so few combinations are left to list.
const MAX_ASSIGNMENTS: usize = 10_000;
const MAX_COMBINATIONS: usize = 6;
const MAX_TERMS: usize = 100;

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

/// The search for the ways to make a sum.
struct Ways<'a> {
    board: &'a Board<'a>,
    terms: &'a [(i64, usize)],
    /// By position: the least and the most that the terms from there on add up to.
    reaches: Vec<(i64, i64)>,
    is_symmetric: bool,
    chosen: Vec<Candidate>,
    listed: BTreeSet<Vec<i64>>,
    used: BTreeSet<Candidate>,
    tries: usize,
}

impl Ways<'_> {
    /// `None` if the ways are too many.
    fn extend(&mut self, rest: i64) -> Option<()> {
        let (board, network, at) = (self.board, self.board.network, self.chosen.len());
        if !(self.reaches[at].0..=self.reaches[at].1).contains(&rest) {
            return Some(());
        }
        let Some(&(coefficient, variable)) = self.terms.get(at) else {
            let open = self.chosen.iter().filter(|&&candidate| board.counts[network.owner(candidate)] > 1);
            let mut values: Vec<i64> = open.map(|&candidate| network.value(candidate)).collect();
            if self.is_symmetric {
                values.sort_unstable();
            }
            self.listed.insert(values);
            self.used.extend(&self.chosen);
            return (self.listed.len() <= MAX_COMBINATIONS).then_some(());
        };
        for next in board.live_members(variable as u32) {
            self.tries = Some(self.tries + 1).filter(|&tries| tries < MAX_ASSIGNMENTS)?;
            if !self.chosen.iter().any(|&earlier| network.are_rivals(earlier, next)) {
                self.chosen.push(next);
                self.extend(rest - coefficient * network.value(next))?;
                self.chosen.pop();
            }
        }
        Some(())
    }
}

pub(crate) fn combinations(board: &Board, rule: usize) -> Option<Step> {
    let network = board.network;
    let Kind::Sum { terms, comparison: Comparison::Equal, total } = &network.model.rules[rule].kind else {
        return None;
    };
    if terms.len() > MAX_TERMS {
        return None;
    }
    let mut reaches = vec![(0, 0)];
    for &(coefficient, variable) in terms.iter().rev() {
        let amounts = board.live_members(variable as u32).map(|member| coefficient * network.value(member));
        let (least, most) = reaches[reaches.len() - 1];
        reaches.push((least + amounts.clone().min()?, most + amounts.max()?));
    }
    reaches.reverse();
    let is_symmetric = terms.iter().all(|term| term.0 == terms[0].0);
    let (chosen, listed, used) = Default::default();
    let mut ways = Ways { board, terms, reaches, is_symmetric, chosen, listed, used, tries: 0 };
    ways.extend(*total)?;
    let (fact, listed) = (Fact::Rule(rule as u32), Vec::from_iter(ways.listed));
    let is_unused = |candidate: &Candidate| board.is_open(*candidate) && !ways.used.contains(candidate);
    let removed = fact.candidates(network).into_iter().filter(is_unused).filter(|_| !listed.is_empty());
    let concludes: Vec<Literal> = removed.map(|candidate| Literal::new(candidate, false)).collect();
    (listed.is_empty() || !concludes.is_empty()).then(|| Step::new(Shape::Combinations(listed), vec![fact], concludes))
}
