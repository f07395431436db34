//! Why there is no solution, or none that denies a claim.

use super::arguments::{Aim, Argued, Deduced};
use super::{Explanation, Inquiry};
use crate::clues::{Conflict, Division, Solution};
use crate::deduction::{Arguer, Deducer, Deduction, Lemma, Searched, Theory, Writer, search};
use crate::narrator::{Argument, Move};
use crate::patience::in_time;
use crate::{Outcome, Stop};
use ponens_model::{Claim, Origin, Set, Value};

/// An argument by cases is short if it has so many lines at most: for a bound, which has a weaker one to fall back on,
/// and for anything else.
const BOUND_ROOM: usize = 30;
pub(super) const ROOM: usize = 120;

/// An argument of so few moves is not worth improving.
const PLAIN: usize = 2;

/// The shares of the time that is left for each part, in turn.
const SHRINKING_SHARE: f64 = 0.5;
const ARGUING_SHARE: f64 = 0.4;
const PROVING_SHARE: f64 = 0.8;

/// The work of the step search, where it is the only hope and where it can at best tie.
const STEPS_WORK: (u64, u64) = (60_000_000, 3_000_000);

/// A bound that needs no cases is raised by cases so many times at most.
const MAX_RAISES: usize = 3;

/// The clues that matter, with the background.
struct Grounds {
    clues: Vec<usize>,
    listed: Vec<String>,
    is_minimal: bool,
}

/// For choosing between arguments: a case is harder to follow than a line.
fn difficulty(moves: &[Move]) -> usize {
    const LINES_PER_CASE: usize = 2;
    let cases =
        |it: &Move| if let Argument::Refutation(_) = it.argument { LINES_PER_CASE + difficulty(&it.parts) } else { 0 };
    moves.iter().map(|it| 1 + cases(it)).sum()
}

/// Of two arguments that are as hard, one that counts says more.
fn counts(moves: &[Move]) -> bool {
    moves.iter().any(|it| {
        matches!(
            it.argument,
            Argument::Count { .. } | Argument::Load { .. } | Argument::Peak { .. } | Argument::Share { .. }
        )
    })
}

/// The end of a claim that is a bound, and the sign of the way in which it gets stronger.
fn bound_of(claim: &Claim) -> Option<(Value, i64)> {
    match claim.set.ranges() {
        [(low, Value::Sup)] if low.is_finite() => Some((low.clone(), 1)),
        [(Value::Inf, high)] if high.is_finite() => Some((high.clone(), -1)),
        _ => None,
    }
}

impl Inquiry<'_, '_> {
    /// The clues have no solution.
    pub(super) fn conflict(&self, clues: Vec<usize>) -> Outcome<Explanation> {
        let explanation = self.settle(None, clues, None)?;
        Ok(Explanation { title: format!("There is no solution{}.", self.request.scope), ..explanation })
    }

    /// The clues have no solution that denies the claim. It lacks a title.
    pub(super) fn why(&self, claim: &Claim, clues: Vec<usize>, solution: Option<&Solution>) -> Outcome<Explanation> {
        let mut explanation = self.settle(Some(claim), clues, solution)?;
        let text = explanation.vocabulary.asked_text(claim);
        let is_concluded = |last: &Move| matches!(last.argument, Argument::Refutation(_) | Argument::Searched(_));
        match explanation.moves.last() {
            _ if !explanation.unfinished.is_empty() => {}
            None => explanation.closing.push(format!("By the domains alone, {text}.")),
            Some(last) if is_concluded(last) && last.changes.iter().any(|change| change.var == claim.var) => {}
            Some(_) => explanation.closing.push(format!("So {text}.")),
        }
        Ok(Explanation { subject: Some(claim.var), ..explanation })
    }

    fn settle(&self, goal: Option<&Claim>, clues: Vec<usize>, solution: Option<&Solution>) -> Outcome<Explanation> {
        let grounds = self.grounds(goal.map(Claim::denial).as_ref(), clues);
        let arguing = || self.short_argument(&grounds.clues, goal, solution);
        let (argued, is_whole) = match in_time(self.patience.for_share(ARGUING_SHARE, arguing))?.flatten() {
            Some(argued) => (argued, true),
            None => self.long_argument(&grounds.clues, goal, solution)?,
        };
        let mut explanation = self.explanation(String::new(), argued);
        if !grounds.listed.is_empty() {
            let noun = if self.division.clues.iter().any(|clue| grounds.clues.contains(clue)) && self.has_worded_clues()
            {
                "clues"
            } else {
                "constraints"
            };
            let spared = if grounds.is_minimal { ", and none of them can be spared" } else { "" };
            explanation.opening.push(match goal {
                Some(_) if solution.is_some() => format!("That none is better follows from these {noun}{spared}:"),
                Some(_) => format!("It follows from these {noun}{spared}:"),
                None => format!("These {noun} conflict{spared}:"),
            });
            explanation.opening.extend(grounds.listed.iter().map(|wording| format!("• {wording}")));
        }
        if !grounds.is_minimal {
            explanation
                .unfinished
                .push("Not every clue could be tried within the limits, so fewer may suffice.".into());
        }
        if !is_whole {
            explanation.unfinished.push(
                "The solver has shown this, but no short argument was found, and no proof within the limits.".into(),
            );
        }
        explanation.vocabulary.listed_clues = grounds.listed;
        Ok(explanation)
    }

    fn has_worded_clues(&self) -> bool {
        self.worded.clues.iter().any(|clue| clue.role == ponens_model::Role::Worded)
    }

    /// Where the background suffices, its constraints are the clues.
    fn grounds(&self, denial: Option<&Claim>, clues: Vec<usize>) -> Grounds {
        let shrunk = |division: &Division, clues: Vec<usize>| {
            let mut conflict = Conflict::new(division, clues);
            // Whatever stops this, the clues that are left still conflict.
            _ = self.patience.for_share(SHRINKING_SHARE, || conflict.shrink(&self.oracle, division, denial));
            let listed = conflict.clues().iter().map(|&clue| self.worded.clues[clue].wording.clone()).collect();
            Grounds { clues: division.with(&conflict.clues()), listed, is_minimal: conflict.is_minimal() }
        };
        let grounds = shrunk(&self.division, clues);
        if !grounds.listed.is_empty() || !self.has_worded_clues() {
            return grounds;
        }
        let background = Division::of_background(self.worded);
        shrunk(&background, background.clues.clone())
    }

    /// The plainer of the two kinds. Where steps reach the goal, theirs is the proof to save, as its format is simpler.
    fn short_argument(
        &self,
        clues: &[usize],
        goal: Option<&Claim>,
        solution: Option<&Solution>,
    ) -> Outcome<Option<Argued>> {
        let room = if goal.and_then(bound_of).is_some() { BOUND_ROOM } else { ROOM };
        let theory = self.oracle.theory.enriched(clues, self.patience)?;
        let mut arguer = Arguer::new(self.worded, &theory, clues, self.patience, room);
        let argued = |deductions: Vec<Lemma>| {
            let deduced = Deduced { deductions: &deductions, goals: goal.map_or(&[], std::slice::from_ref), solution };
            self.by_deduction(&theory, &mut Writer::new(&theory, self.patience), deduced)
        };
        let mut deduced = arguer.argue(goal, false)?.map(argued).transpose()?;
        let (aim, work) =
            (goal.map_or(Aim::Contradiction, Aim::Claim), if deduced.is_none() { STEPS_WORK.0 } else { STEPS_WORK.1 });
        let is_plain = deduced.as_ref().is_some_and(|argued| difficulty(&argued.moves) <= PLAIN);
        let stepping = || {
            if solution.is_some() || (is_plain && !self.request.wants_proof) {
                Ok(None)
            } else {
                self.by_steps(clues, aim)
            }
        };
        let stepped =
            in_time(self.patience.for_work(work, stepping))?.flatten().filter(|it| Move::lines(&it.moves) <= 2 * room);
        if deduced.is_none() {
            deduced = in_time(arguer.argue(goal, true))?.map(argued).transpose()?;
        }
        Ok(match (stepped, deduced) {
            (Some(stepped), Some(deduced))
                if is_plain
                    || difficulty(&stepped.moves) + usize::from(counts(&deduced.moves))
                        > difficulty(&deduced.moves) =>
            {
                Some(Argued { proof: stepped.proof, ..deduced })
            }
            (stepped, deduced) => stepped.or(deduced),
        })
    }

    /// The best bound that has a short argument, if the goal is a bound, and then a search. Also whether that ended.
    pub(super) fn long_argument(
        &self,
        clues: &[usize],
        goal: Option<&Claim>,
        solution: Option<&Solution>,
    ) -> Outcome<(Argued, bool)> {
        let Some(theory) = in_time(self.oracle.theory.enriched(clues, self.patience).map(Some))? else {
            return Ok((self.nothing(solution)?, false));
        };
        let (mut deductions, mut goals) = (Vec::new(), Vec::new());
        if let Some(goal) = goal {
            let mut best = None;
            in_time(self.patience.for_share(ARGUING_SHARE, || self.improve_bound(&theory, clues, goal, &mut best)))?;
            if let Some((bound, found)) = best {
                (deductions, goals) = (found, vec![bound]);
            }
        }
        let mut writer = Writer::new(&theory, self.patience);
        let is_reached = goals.last().zip(goal).is_some_and(|(bound, goal)| bound == goal);
        let proving = || if is_reached { Ok(None) } else { self.proved(&theory, &mut writer, clues, goal) };
        let proved = in_time(self.patience.for_share(PROVING_SHARE, proving))?.flatten();
        let is_whole = is_reached || proved.is_some();
        if let Some(proved) = proved {
            deductions.push(proved);
            goals.extend(goal.cloned());
        }
        Ok((
            self.by_deduction(&theory, &mut writer, Deduced { deductions: &deductions, goals: &goals, solution })?,
            is_whole,
        ))
    }

    /// `None` if there is a solution after all, as there may be where the goal is only hoped for.
    fn proved<'a, 'b>(
        &self,
        theory: &'a Theory,
        writer: &mut Writer<'a, 'b>,
        clues: &[usize],
        goal: Option<&Claim>,
    ) -> Outcome<Option<Lemma>> {
        let mut deducer = Deducer::with_clues(theory, clues, writer.patience);
        let denial = goal.map(Claim::denial);
        if denial.as_ref().is_some_and(|denial| !deducer.allows(denial)) {
            return Err(Stop::Spent);
        }
        Ok(match search(&mut deducer, writer, denial)? {
            Searched::Refuted(statement) => Some(Deduction::proved(goal.cloned(), statement)),
            Searched::Solution(_) => None,
        })
    }

    /// Looks for ever stronger bounds with a short argument, up to the goal.
    fn improve_bound(
        &self,
        theory: &Theory,
        clues: &[usize],
        goal: &Claim,
        best: &mut Option<(Claim, Vec<Lemma>)>,
    ) -> Outcome {
        let Some((end, sign)) = bound_of(goal).filter(|_| self.worded.origin(goal.var) == Origin::Unknown) else {
            return Ok(());
        };
        let mut arguer = Arguer::new(self.worded, theory, clues, self.patience, BOUND_ROOM);
        // A bound is told by how far it falls short of the goal.
        let shortfall = |set: &Set| if sign > 0 { &end - set.low() } else { set.high() - &end };
        let bound = |short: &Value| Claim::new(goal.var, goal.set.shifted(&(short * &(-sign).into())));
        let mut reached = shortfall(theory.declared(goal.var));
        let mut reaches = |short: &Value, by_cases: bool| {
            let found =
                arguer.argue(Some(&bound(short)), by_cases)?.filter(|found| Deduction::size(found, theory) <= ROOM);
            Ok::<bool, Stop>(found.map(|found| *best = Some((bound(short), found))).is_some())
        };
        let mut missed = Value::Word(-1);
        while missed.plus(1) < reached {
            // Without a declared bound, it goes out ever further.
            let middle = if reached.is_finite() {
                (&missed + &reached).div_floor(&2.into())
            } else {
                (&missed + &missed).plus(2)
            };
            if middle.bits() > end.bits() + i64::BITS as usize {
                return Ok(());
            }
            if reaches(&middle, false)? { reached = middle } else { missed = middle }
        }
        for _ in 0..MAX_RAISES {
            reached = reached.plus(-1);
            if reached.sign() <= 0 || !reaches(&reached, true)? {
                break;
            }
        }
        Ok(())
    }
}
