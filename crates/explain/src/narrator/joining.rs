//! Moves of one kind in a row become one.

use super::{Argument, Change, Move};
use ponens_model::Var;
use rustc_hash::FxHashSet;

/// A joined move cites so many clues at most, and so many singles share a line.
const MAX_JOINED_CLUES: usize = 8;
const SINGLES_PER_LINE: usize = 10;

/// Joins plain clues and the links of a chain, and leaves out that a variable has a value which has just been said.
pub fn joined(moves: Vec<Move>) -> Vec<Move> {
    joined_after(moves, FxHashSet::default())
}

fn joined_after(moves: Vec<Move>, mut said: FxHashSet<Var>) -> Vec<Move> {
    let mut all: Vec<Move> = Vec::new();
    for mut next in moves {
        if matches!(next.argument, Argument::OnlyValue | Argument::OnlyPlace) && said.contains(&next.changes[0].var) {
            continue;
        }
        if let Argument::Refutation(supposed) = &next.argument {
            let known = said.iter().copied().chain(supposed.after.single().map(|_| supposed.var)).collect();
            next.parts = joined_after(std::mem::take(&mut next.parts), known);
        }
        said.extend(next.changes.iter().filter(|change| change.after.single().is_some()).map(|change| change.var));
        match all.last_mut() {
            Some(last) if goes_on(last, &next) => last.absorb(next),
            Some(last) if is_beside(last, &next) => {
                last.argument = Argument::Sum;
                last.absorb(next);
            }
            _ => all.push(next),
        }
    }
    all
}

fn goes_on(last: &Move, next: &Move) -> bool {
    let is_short = last.clues.len() < MAX_JOINED_CLUES && !last.is_contradiction() && !next.is_contradiction();
    is_short
        && match (&last.argument, &next.argument) {
            (Argument::Clue, Argument::Clue) => true,
            (Argument::Chain, Argument::Chain) => last.leads_to(next),
            _ => false,
        }
}

/// Whether two moves by different clues draw bounds from the same premises.
fn is_beside(last: &Move, next: &Move) -> bool {
    let is_plain = |it: &Move| matches!(it.argument, Argument::Sum | Argument::Chain) && !it.is_contradiction();
    let is_single = matches!((&next.argument, &next.changes[..]), (Argument::Chain, [_]));
    is_plain(last) && is_single && last.clues.len() < MAX_JOINED_CLUES && last.given == next.given
}

impl Move {
    /// Whether the next move goes on from this one's last conclusion, to another variable.
    pub(crate) fn leads_to(&self, next: &Move) -> bool {
        let is_new = |change: &Change| !self.given.iter().any(|claim| claim.var == change.var);
        next.given.iter().any(|claim| self.changes.last().is_some_and(|change| change.var == claim.var))
            && next.changes.iter().all(is_new)
    }

    /// Takes in the move after it. What that takes from this one is no longer said.
    pub(crate) fn absorb(&mut self, next: Move) {
        self.cite(next.clues);
        for mut claim in next.given {
            if let Some(change) = self.changes.iter().find(|change| change.var == claim.var) {
                claim.set = claim.set.union(&change.before.without(&change.after));
            }
            match self.given.iter_mut().find(|known| known.var == claim.var) {
                Some(known) => known.set = known.set.intersection(&claim.set),
                None => self.given.push(claim),
            }
        }
        for change in next.changes {
            let earlier =
                self.changes.iter().position(|earlier| earlier.var == change.var).map(|at| self.changes.remove(at));
            self.changes.push(Change { before: earlier.map_or(change.before, |earlier| earlier.before), ..change });
        }
    }
}

/// Folds each run of singles into one line, for a reader.
pub fn folded(moves: &[Move]) -> Vec<Move> {
    let is_single =
        |it: &Move| matches!(it.argument, Argument::OnlyValue | Argument::OnlyPlace | Argument::LastVariable);
    let fold = |run: &[Move]| {
        if let [only] = run {
            return Move { parts: folded(&only.parts), ..only.clone() };
        }
        let changes = run.iter().flat_map(|single| single.changes.clone()).collect();
        let mut all = Move { changes, parts: run.to_vec(), ..Move::new(Argument::Singles, Vec::new()) };
        all.cite(run.iter().flat_map(|single| single.clues.clone()));
        all
    };
    moves.chunk_by(|a, b| is_single(a) && is_single(b)).flat_map(|run| run.chunks(SINGLES_PER_LINE)).map(fold).collect()
}

/// The refutations that conclude something of a variable, each with its parts in a row.
pub fn laid_out(moves: Vec<Move>, var: Var) -> Vec<Move> {
    let lay_out = |it: Move| match it.argument {
        Argument::Refutation(supposed) if supposed.var == var => {
            let ends = [(Argument::Supposing, vec![supposed]), (Argument::Therefore, it.changes)];
            let [first, last] = ends.map(|(argument, changes)| Move { changes, ..Move::new(argument, Vec::new()) });
            [vec![first], it.parts, vec![last]].concat()
        }
        _ => vec![it],
    };
    moves.into_iter().flat_map(lay_out).collect()
}
