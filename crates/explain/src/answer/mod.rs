//! From a question to its explanation. First come the clues that matter, and then the shortest argument on those alone.

mod arguments;
mod forced;
mod optimum;
mod settle;

use crate::clues::{Division, Oracle, Solution, Verdict, pose};
use crate::narrator::{Move, Vocabulary, folded, laid_out};
use crate::patience::in_time;
use crate::pictures::{Cell, Film, Picture};
use crate::{Outcome, Patience, Stop};
use arguments::Argued;
use ponens_model::{Claim, Var, WordedProblem};
use ponens_proof::Proof;
use ponens_proof::render::{Format, Outline};

/// Of the time that is left, so much may go into finding out what is so. The rest is for saying why.
const VERDICT_SHARE: f64 = 0.7;

#[derive(Clone, Copy)]
pub enum Question {
    /// The one solution, all that the solutions share, or the conflict.
    Everything,
    /// Why the problem's last clue holds, which has the role of a question.
    Constraint,
    /// Why no solution has less of a variable than the best, or more.
    Optimum { var: Var, is_greatest: bool },
}

pub struct Request {
    pub question: Question,
    /// Words that limit the verdict in its title, and sentences on what the problem leaves out.
    pub scope: String,
    pub limits: Vec<String>,
    pub wants_proof: bool,
    /// The rows of a grid to draw, each with its label. It may have none.
    pub grid: Vec<(String, Vec<Cell>)>,
}

#[derive(Default)]
pub struct Explanation {
    pub title: String,
    pub opening: Vec<String>,
    pub moves: Vec<Move>,
    pub closing: Vec<String>,
    pub vocabulary: Vocabulary,
    /// It is there if it was asked for.
    pub proof: Option<Proof>,
    /// What the time limit has left undone, in sentences.
    pub unfinished: Vec<String>,
    /// The variable in question.
    subject: Option<Var>,
    solution: Option<Solution>,
    picture: Option<Picture>,
}

/// All that the parts of an answer share.
struct Inquiry<'a, 'b> {
    worded: &'a WordedProblem,
    oracle: Oracle<'a, 'b>,
    division: Division,
    patience: &'a Patience<'b>,
    request: &'a Request,
}

/// When the time runs out, it gives what is known.
pub fn explain(mut worded: WordedProblem, request: &Request, patience: &Patience) -> Outcome<Explanation> {
    let claim = match request.question {
        Question::Constraint => Some(pose(&mut worded).ok_or_else(|| {
            Stop::Refused("the question has variables of its own that it leaves open, such as the states of an automaton with a choice".into())
        })?),
        _ => None,
    };
    let (oracle, division) = (Oracle::new(&worded, patience), Division::of(&worded));
    let inquiry = Inquiry { worded: &worded, oracle, division, patience, request };
    let known = inquiry.undecided()?;
    let verdict = in_time(patience.for_share(VERDICT_SHARE, || inquiry.oracle.decide(&inquiry.division.all(), None)))?;
    let mut explanation = match (verdict, claim, &request.question) {
        (None, ..) => known()?,
        (Some(Verdict::Conflict(clues)), ..) => inquiry.conflict(clues)?,
        (Some(Verdict::Solution(_)), Some(claim), _) => inquiry.question(&claim)?,
        (Some(Verdict::Solution(first)), _, &Question::Optimum { var, is_greatest }) => {
            inquiry.optimum(var, is_greatest, first)?
        }
        (Some(Verdict::Solution(first)), ..) => inquiry.all_that_is_forced(first)?,
    };
    match &mut explanation.proof {
        Some(Proof::V1(proof)) => proof.model.limits.clone_from(&request.limits),
        Some(Proof::V2(proof)) => proof.limits.clone_from(&request.limits),
        None => {}
    }
    explanation.closing.extend(explanation.unfinished.iter().chain(&request.limits).cloned());
    explanation.picture = Picture::of(&worded, &request.grid);
    Ok(explanation)
}

impl Inquiry<'_, '_> {
    fn explanation(&self, title: String, argued: Argued) -> Explanation {
        let Argued { moves, vocabulary, proof } = argued;
        Explanation { title, moves, vocabulary, proof, ..Explanation::default() }
    }

    /// Why a claim holds, or a solution that denies it. The problem has some solution.
    fn question(&self, claim: &Claim) -> Outcome<Explanation> {
        let (text, scope) = (self.vocabulary().asked_text(claim), &self.request.scope);
        let deciding = || self.oracle.decide(&self.division.all(), Some(&claim.denial()));
        Ok(match in_time(self.patience.for_share(VERDICT_SHARE, deciding))? {
            Some(Verdict::Conflict(clues)) => {
                Explanation { title: format!("Why {text}{scope}:"), ..self.why(claim, clues, None)? }
            }
            Some(Verdict::Solution(solution)) => {
                let mut explanation =
                    self.explanation(format!("It does not follow that {text}{scope}."), self.nothing(Some(&solution))?);
                explanation.closing.extend(self.listing("This is a solution", &solution));
                Explanation { solution: Some(solution), ..explanation }
            }
            None => Explanation {
                unfinished: vec!["The time ran out before a solution that denies it was found, or ruled out.".into()],
                ..self.explanation(
                    format!("There is a solution, but it is not known whether {text}{scope}."),
                    self.nothing(None)?,
                )
            },
        })
    }

    fn vocabulary(&self) -> Vocabulary {
        crate::deduction::vocabulary(self.worded, &self.oracle.theory)
    }

    /// The values of the unknowns, as a line; none if there are no unknowns.
    fn listing(&self, label: &str, solution: &Solution) -> Option<String> {
        self.listing_of(label, self.worded.unknowns().map(|var| Claim::is(var, solution[var.index()].clone())))
    }

    fn listing_of(&self, label: &str, claims: impl Iterator<Item = Claim>) -> Option<String> {
        let vocabulary = self.vocabulary();
        let texts: Vec<String> = claims.map(|claim| vocabulary.claim_text(&claim)).collect();
        (!texts.is_empty()).then(|| format!("{label}: {}.", texts.join(", ")))
    }
}

impl Explanation {
    /// The moves as a reader gets them.
    fn shown_moves(&self) -> Vec<Move> {
        let moves = folded(&self.moves);
        if let Some(var) = self.subject { laid_out(moves, var) } else { moves }
    }

    pub fn outline(&self) -> Outline {
        let nodes = self.shown_moves().iter().map(|it| self.vocabulary.node(it)).collect();
        Outline {
            title: self.title.clone(),
            opening: self.opening.clone(),
            nodes,
            closing: self.closing.clone(),
            is_sequence: true,
        }
    }

    /// Its frames go with the nodes of the outline.
    pub fn film(&self) -> Option<Film> {
        self.picture.as_ref()?.film(&self.vocabulary, &self.shown_moves(), self.solution.as_deref())
    }

    pub fn render(&self, format: Format) -> String {
        let outline = self.outline();
        let is_drawn = matches!(format, Format::Html | Format::Svg);
        match if is_drawn { self.film() } else { None } {
            Some(film) if format == Format::Html => film.page(&outline),
            Some(film) => outline.illustrated(&film.figures()),
            None => outline.render(format),
        }
    }
}
