//! All that the solutions of a problem share.

use super::arguments::{Aim, Argued, Deduced};
use super::settle::ROOM;
use super::{Explanation, Inquiry};
use crate::Outcome;
use crate::clues::{Solution, Survey};
use crate::deduction::{Arguer, Deducer, Theory, Writer};
use crate::patience::in_time;
use ponens_model::{Claim, Var};

/// The shares of the time that is left for each part, in turn.
const SURVEY_SHARE: f64 = 0.5;
const STEPS_SHARE: f64 = 0.6;
const DEDUCTION_SHARE: f64 = 0.9;

impl Inquiry<'_, '_> {
    /// What is told if the time runs out before any verdict. It is found first, and takes no search.
    pub(super) fn undecided(&self) -> Outcome<impl FnOnce() -> Outcome<Explanation>> {
        let mut deducer = Deducer::with_clues(&self.oracle.theory, &self.division.all(), self.patience);
        in_time(deducer.propagate())?;
        Ok(move || {
            let known = self.worded.unknowns().map(|var| Claim::new(var, deducer.domain(var).clone()));
            let goals: Vec<Claim> = known.filter(|claim| claim.set != *self.worded.domain(claim.var)).collect();
            let argued = self.traced(&deducer, &mut Writer::new(deducer.theory, self.patience), &goals)?;
            let lead = if goals.is_empty() { "" } else { " This much is forced:" };
            let title = format!("It is not known whether there is a solution{}.{lead}", self.request.scope);
            let unfinished = vec!["The time ran out before a solution was found, or ruled out.".into()];
            Ok(Explanation { unfinished, ..self.explanation(title, argued) })
        })
    }

    fn traced(&self, deducer: &Deducer, writer: &mut Writer, goals: &[Claim]) -> Outcome<Argued> {
        self.by_deduction(
            deducer.theory,
            writer,
            Deduced { deductions: &deducer.trace(0, goals).0, goals, solution: None },
        )
    }

    pub(super) fn all_that_is_forced(&self, first: Solution) -> Outcome<Explanation> {
        let (clues, unknowns, mut survey) =
            (self.division.all(), Vec::<Var>::from_iter(self.worded.unknowns()), Survey::default());
        let surveying = || survey.run(&self.oracle, &clues, first.clone(), &unknowns);
        let is_surveyed = in_time(self.patience.for_share(SURVEY_SHARE, surveying))?.is_some();
        let stepping = || if is_surveyed { self.by_steps(&clues, Aim::Everything) } else { Ok(None) };
        let (argued, is_argued) = match in_time(self.patience.for_share(STEPS_SHARE, stepping))?.flatten() {
            Some(argued) => (argued, true),
            None => self.deduce(&clues, &survey.forced)?,
        };
        let (scope, mut closing, mut unfinished) = (&self.request.scope, Vec::new(), Vec::new());
        let lead = if argued.moves.is_empty() { "" } else { " This much is forced:" };
        let title = if let Some(second) = survey.solutions.get(1) {
            let is_same =
                |var: &Var| survey.forced.iter().any(|claim| claim.var == *var && claim.set.single().is_some());
            let same =
                unknowns.iter().copied().filter(|var| is_same(var) || self.worded.domain(*var).single().is_some());
            closing
                .extend(self.listing_of("In all of them", same.map(|var| Claim::is(var, first[var.index()].clone()))));
            let mut both = [&first, second];
            both.sort();
            closing.extend(
                ["One solution", "Another"].into_iter().zip(both).filter_map(|(label, it)| self.listing(label, it)),
            );
            format!("There are several solutions{scope}.{lead}")
        } else if survey.is_counted {
            closing.extend(self.listing("The solution", &first));
            format!("There is exactly one solution{scope}.")
        } else {
            closing.extend(self.listing("A solution", &first));
            format!("There is a solution{scope}, and there may be more.{lead}")
        };
        unfinished.extend(
            (!is_surveyed).then(|| "The time ran out before all values were tried, so more may be forced.".into()),
        );
        unfinished.extend((!is_argued).then(|| "The time ran out before all that is forced was argued.".into()));
        Ok(Explanation { closing, unfinished, solution: Some(first), ..self.explanation(title, argued) })
    }

    /// The argument for as many of some true claims as there is time for, and whether that is all.
    fn deduce(&self, clues: &[usize], goals: &[Claim]) -> Outcome<(Argued, bool)> {
        let enriched = in_time(self.oracle.theory.enriched(clues, self.patience).map(Some))?;
        let theory: &Theory = enriched.as_ref().unwrap_or(&self.oracle.theory);
        let (mut arguer, mut writer) =
            (Arguer::new(self.worded, theory, clues, self.patience, ROOM), Writer::new(theory, self.patience));
        in_time(self.patience.for_share(DEDUCTION_SHARE, || arguer.establish(goals, &mut writer)))?;
        let reached: Vec<Claim> = goals.iter().filter(|goal| arguer.deducer.is_known(goal)).cloned().collect();
        Ok((self.traced(&arguer.deducer, &mut writer, &reached)?, reached.len() == goals.len()))
    }
}
