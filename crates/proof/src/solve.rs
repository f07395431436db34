//! Plain search: which candidates are in some solution, and which constraints conflict.

use crate::board::{Board, Reason};
use crate::{Candidate, Literal, Model, Network, ShouldStop, Stopped};

pub struct Survey {
    /// By candidate: whether some solution has it.
    pub possible: Vec<bool>,
    /// Enough solutions to show all that is possible, each as its true candidates.
    pub solutions: Vec<Vec<Candidate>>,
}

/// Leaves the board anywhere below where it was.
fn solution(board: &mut Board, should_stop: ShouldStop) -> Result<Option<Vec<Candidate>>, Stopped> {
    let mut decisions = Vec::new();
    loop {
        if board.propagate(false).is_err() {
            let Some((length, literal)): Option<(usize, Literal)> = decisions.pop() else { return Ok(None) };
            board.undo(length);
            board.set(!literal, Reason::Assumed);
        } else if let Some(member) = board.tightest_group().and_then(|group| board.live_members(group).next()) {
            decisions.push((board.trail.len(), Literal::new(member, true)));
            board.set(Literal::new(member, true), Reason::Assumed);
        } else {
            return Ok(Some(
                (0..board.network.candidate_count() as Candidate)
                    .filter(|&candidate| board.is_live(candidate))
                    .collect(),
            ));
        }
        if should_stop() {
            return Err(Stopped);
        }
    }
}

pub fn survey(network: &Network, should_stop: ShouldStop) -> Result<Survey, Stopped> {
    let mut found = Survey { possible: vec![false; network.candidate_count()], solutions: Vec::new() };
    let mut board = Board::new(network);
    board.review_all();
    for candidate in (0..network.candidate_count() as Candidate).map(Some).chain([None]) {
        if board.propagate(false).is_err() {
            break;
        }
        let wanted = candidate.filter(|&candidate| board.is_open(candidate) && !found.possible[candidate as usize]);
        if wanted.is_none() && (candidate.is_some() || !found.solutions.is_empty()) {
            continue;
        }
        let (length, literal) = (board.trail.len(), wanted.map(|candidate| Literal::new(candidate, true)));
        literal.into_iter().for_each(|literal| board.set(literal, Reason::Assumed));
        let outcome = solution(&mut board, should_stop)?;
        board.undo(length);
        match outcome {
            Some(solution) => {
                solution.iter().for_each(|&candidate| found.possible[candidate as usize] = true);
                found.solutions.push(solution);
            }
            None => literal.into_iter().for_each(|literal| board.set(!literal, Reason::Assumed)),
        }
    }
    Ok(found)
}

/// For a model without a solution: the same with so few of its sources that dropping any other gives it one.
pub fn minimal_conflict(model: &Model, should_stop: ShouldStop) -> Result<Model, Stopped> {
    let sources: std::collections::BTreeSet<usize> = model.rules.iter().map(|rule| rule.source).collect();
    let mut conflict = model.clone();
    for source in sources {
        let network = Network::new(conflict.with_sources(|other| other != source));
        let mut board = Board::new(&network);
        board.review_all();
        if solution(&mut board, should_stop)?.is_none() {
            conflict = network.model;
        }
    }
    Ok(conflict)
}
