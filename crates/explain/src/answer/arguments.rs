//! An argument of either kind as moves, with its proof.

use super::Inquiry;
use crate::clues::{Solution, possible_values};
use crate::deduction::{self, Lemma, Theory, Writer};
use crate::narrator::{Manner, Move, Vocabulary, folded, joined};
use crate::patience::in_time;
use crate::steps::{self, Candidate, Explainer, Goal, Literal, Network, Replay, Seen, Split, Stopped};
use crate::{Outcome, Stop};
use ponens_model::{Claim, Var};
use ponens_proof::Proof;

/// Where the cases of the plainest steps take more lines than this, bolder ones are tried, each for so much work.
const FEW_LINES_IN_CASES: usize = 20;
const BOLDNESSES: [f64; 4] = [0.7, 1.0, 1.5, 3.0];
const BOLD_WORK: u64 = 2_000_000;

fn lines_in_cases(moves: &[Move]) -> usize {
    moves.iter().map(|it| Move::lines(&it.parts)).sum()
}

pub struct Argued {
    pub moves: Vec<Move>,
    pub vocabulary: Vocabulary,
    pub proof: Option<Proof>,
}

/// What steps are to show.
#[derive(Clone, Copy)]
pub enum Aim<'a> {
    Contradiction,
    Claim(&'a Claim),
    /// All that is forced of the unknowns.
    Everything,
}

/// Deductions, and the claims that they lead to unless they end in a contradiction.
pub struct Deduced<'a> {
    pub deductions: &'a [Lemma],
    pub goals: &'a [Claim],
    /// One to keep in the proof.
    pub solution: Option<&'a Solution>,
}

impl Inquiry<'_, '_> {
    /// No move, and a proof of no more than that there is this solution.
    pub(super) fn nothing(&self, solution: Option<&Solution>) -> Outcome<Argued> {
        let theory = &self.oracle.theory;
        self.by_deduction(
            theory,
            &mut Writer::new(theory, self.patience),
            Deduced { deductions: &[], goals: &[], solution },
        )
    }

    /// The proof is always checked, as a move may say so.
    pub(super) fn by_deduction(&self, theory: &Theory, writer: &mut Writer, deduced: Deduced) -> Outcome<Argued> {
        let deductions = deduction::sharpened(theory, deduced.deductions);
        let conclusions = writer.conclude(&deductions, deduced.goals);
        let proof = Proof::V2(writer.proof(self.worded, &conclusions, deduced.solution.cloned()));
        proof.check().map_err(|fault| {
            Stop::Refused(format!("the checker refuses the argument, by a fault of Ponens: {fault}"))
        })?;
        Ok(Argued {
            moves: joined(deduction::moves(self.worded, theory, &deductions, writer)),
            vocabulary: deduction::vocabulary(self.worded, theory),
            proof: self.request.wants_proof.then_some(proof),
        })
    }

    /// `None` if the clues or the aim do not fit steps.
    pub(super) fn by_steps(&self, clues: &[usize], aim: Aim) -> Outcome<Option<Argued>> {
        let unknowns: Vec<Var> = match aim {
            Aim::Contradiction => Vec::new(),
            Aim::Claim(claim) => vec![claim.var],
            Aim::Everything => self.worded.unknowns().collect(),
        };
        let (mut vocabulary, is_whole) = (self.vocabulary(), matches!(aim, Aim::Everything));
        let problem = (self.worded, &self.oracle.theory);
        let Some(split) = steps::split(problem, (clues, &unknowns), is_whole, &mut vocabulary, self.patience)? else {
            return Ok(None);
        };
        let network = Network::new(split.model.clone());
        let goal = match aim {
            Aim::Contradiction => Goal::Everything,
            Aim::Claim(claim) => match literal_for(&network, claim) {
                Some(literal) => Goal::Literal(literal),
                None => return Ok(None),
            },
            Aim::Everything => Goal::Variables(unknowns.len()),
        };
        let possible = match aim {
            Aim::Contradiction => vec![false; network.candidate_count()],
            _ => self.possible_candidates(&split, &network)?,
        };
        let find = |explainer: Explainer| {
            let should_stop = &mut || self.patience.spend(network.candidate_count()).is_err();
            let steps = explainer.explain(goal, should_stop).map_err(|Stopped| Stop::Spent)?;
            let seen = Replay::new(&network, &split.variables, &split.clues, Manner::Model).see_all(&steps);
            Ok((joined(Seen::into_moves(seen)), steps))
        };
        let (mut moves, mut steps) = find(Explainer::new(&network, &possible))?;
        for boldness in BOLDNESSES {
            if lines_in_cases(&moves) > FEW_LINES_IN_CASES
                && let Some(bold) = in_time(
                    self.patience.for_work(BOLD_WORK, || find(Explainer::new(&network, &possible).bold(boldness))),
                )?
                && Move::lines(&folded(&bold.0)) < Move::lines(&folded(&moves))
            {
                (moves, steps) = bold;
            }
        }
        let mut proof = None;
        if self.request.wants_proof {
            let should_stop = &mut || self.patience.spend(1).is_err();
            proof = steps::certify_until(&network, &steps, goal, should_stop)
                .map_err(|Stopped| Stop::Spent)?
                .map(Proof::V1);
            if proof.is_none() {
                return Ok(None);
            }
        }
        Ok(Some(Argued { moves, vocabulary, proof }))
    }

    fn possible_candidates(&self, split: &Split, network: &Network) -> Outcome<Vec<bool>> {
        let values = possible_values(split.problem(), self.patience)?;
        let is_possible =
            |candidate: Candidate| values[network.owner(candidate)].contains(&network.value(candidate).into());
        Ok((0..network.candidate_count() as Candidate).map(is_possible).collect())
    }
}

/// For a claim on the network's first variable that it has a value, or has not.
fn literal_for(network: &Network, claim: &Claim) -> Option<Literal> {
    let denied = claim.set.complement();
    let (value, holds) =
        claim.set.single().map(|value| (value, true)).or(denied.single().map(|value| (value, false)))?;
    Some(Literal::new(network.candidate(0, value.word()?)?, holds))
}
