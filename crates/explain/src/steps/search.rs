//! Finds steps, simplest first. It knows which candidates are false, and attacks only those.

use super::board::{Board, Reason};
use super::counting::{combinations, counting};
use super::refute::Refuter;
use super::{Candidate, Fact, Literal, Network, Shape, ShouldStop, Step, Stopped, rules, trim};
use ponens_proof::v1::Kind;

/// When no chain is left, so many of the candidates that lead furthest are tried with case splits.
const SPLIT_TRIALS: usize = 80;
/// So many of the smallest refutations are tried again, with other first splits.
const RETRIED: usize = 6;
/// While even the best refutation is larger than this, many more are tried.
const LARGE_STEP: usize = 60;
/// A large refutation is preferred to a smaller one up to this size, by its gain to this power. A group counts in that by
/// the members that it has left. All were tuned on the hardest Sudokus.
const MAX_PREFERRED: usize = 48;
const GAIN_EXPONENT: f64 = 0.8;
const WORTH_BY_MEMBERS: [f64; 4] = [0.0, 0.0, 3.0, 0.5];
/// Counting looks at so many groups at most.
const MAX_COUNTED: usize = 6;
/// No refutation has more case splits.
const MAX_SPLITS: usize = 1024;
/// A bold refutation has so many at most, and is tried with so many first splits.
const BOLD_SPLITS: usize = 10;
const BOLD_WAYS: usize = 2;

/// What an explanation is to show.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal {
    /// All that is forced, or the contradiction.
    Everything,
    /// The same, about the first so many variables.
    Variables(usize),
    /// One literal, which holds in every solution.
    Literal(Literal),
}

/// Finds steps of the kinds that a puzzle's players know by name, from which candidates are open, and with at most so
/// many facts. It is asked only when no step follows from one fact, and its steps win over chains that are no smaller.
pub type Patterns<'a> = &'a mut dyn FnMut(&dyn Fn(Candidate) -> bool, usize) -> Vec<Step>;

pub struct Explainer<'a> {
    board: Board<'a>,
    possible: &'a [bool],
    boldness: Option<f64>,
    patterns: Option<Patterns<'a>>,
}

impl<'a> Explainer<'a> {
    /// `possible` tells for each candidate whether some solution has it.
    pub fn new(network: &'a Network, possible: &'a [bool]) -> Explainer<'a> {
        Explainer { board: Board::new(network), possible, boldness: None, patterns: None }
    }

    pub fn with_patterns(self, patterns: Patterns<'a>) -> Explainer<'a> {
        Explainer { patterns: Some(patterns), ..self }
    }

    /// It no longer takes the smallest refutation next, but the one with the fewest lines for what follows from it,
    /// raised to this power. Its steps are then harder, and often far fewer.
    pub fn bold(mut self, boldness: f64) -> Explainer<'a> {
        (self.boldness, self.board.works_out_sums) = (Some(boldness), true);
        self
    }

    /// Takes something as known, without a step.
    pub fn assume(&mut self, literal: Literal) {
        if self.board.is_open(literal.candidate()) {
            self.board.set(literal, Reason::Assumed);
        }
    }

    /// The steps that lead to the goal, without those that turn out not to be needed.
    pub fn explain(mut self, goal: Goal, should_stop: ShouldStop) -> Result<Vec<Step>, Stopped> {
        let known: Vec<Literal> = self.board.trail.iter().map(|&(literal, _)| literal).collect();
        let mut steps: Vec<Step> = Vec::new();
        while !matches!(goal, Goal::Literal(literal) if !self.board.is_open(literal.candidate()))
            && steps.last().is_none_or(|step| !step.concludes.is_empty())
            && let Some(step) = self.next_step(should_stop)?
        {
            step.concludes.iter().for_each(|&literal| self.assume(literal));
            steps.push(step);
        }
        Ok(trim::trim(self.board.network, &known, steps, goal))
    }

    /// `None` once all that is forced is known.
    pub fn next_step(&mut self, should_stop: ShouldStop) -> Result<Option<Step>, Stopped> {
        let Some(mut step) = self.direct_step().map_or_else(|| self.harder_step(should_stop), |step| Ok(Some(step)))?
        else {
            return Ok(None);
        };
        if step.label.is_some() || !matches!(step.shape, Shape::Refutation { .. }) {
            let candidates = step.uses.iter().flat_map(|fact| fact.candidates(self.board.network));
            step.needs = candidates.filter(|&candidate| !self.board.is_live(candidate)).collect();
        }
        if should_stop() { Err(Stopped) } else { Ok(Some(step)) }
    }

    fn direct_step(&self) -> Option<Step> {
        let (board, network) = (&self.board, self.board.network);
        let direct = |fact, concludes| Step::new(Shape::Direct, vec![fact], concludes);
        let removing = |fact, removed: Vec<Candidate>| {
            direct(fact, removed.into_iter().map(|candidate| Literal::new(candidate, false)).collect())
        };
        let with_count = |counts: std::ops::RangeInclusive<u32>| {
            (0..board.counts.len() as u32).filter(move |&group| counts.contains(&board.counts[group as usize]))
        };
        let single = |group| {
            board
                .live_members(group)
                .find(|&member| board.is_open(member))
                .map(|member| direct(Fact::Group(group), vec![Literal::new(member, true)]))
        };
        // The rule with the fewest open variables, and of those the one that removes most.
        let by_rule = |rule: usize| {
            let open = network.scopes[rule].iter().filter(|&&variable| board.counts[variable] > 1).count();
            match rules::removals(network, rule, |candidate| board.is_live(candidate)) {
                None => Some(((0, 0), direct(Fact::Rule(rule as u32), Vec::new()))),
                Some(removed) if removed.is_empty() => None,
                Some(removed) => Some(((open, usize::MAX - removed.len()), removing(Fact::Rule(rule as u32), removed))),
            }
        };
        let relations = (0..network.scopes.len()).filter(|&rule| network.is_relation(rule));
        let is_plain_sum = |&rule: &usize| {
            matches!(&network.model.rules[rule].kind, Kind::Sum { terms, .. } if terms.len() > 1 && terms.iter().all(|term| term.0 == terms[0].0))
                && network.scopes[rule].iter().filter(|&&variable| board.counts[variable] > 1).count() > 1
        };
        let pointing = |group| {
            Some(board.shared_rivals(group))
                .filter(|shared| !shared.is_empty())
                .map(|shared| removing(Fact::Group(group), shared))
        };
        let by_remainder = |rule: usize| {
            let (modulus, removed) = rules::by_remainder(network, rule, |candidate| board.is_live(candidate))?;
            Some(Step { shape: Shape::Remainder(modulus), ..removing(Fact::Rule(rule as u32), removed) })
        };
        (with_count(0..=0).next().map(|group| direct(Fact::Group(group), Vec::new())))
            .or_else(|| with_count(1..=1).find_map(single))
            .or_else(|| {
                relations
                    .clone()
                    .filter(is_plain_sum)
                    .filter_map(|rule| combinations(board, rule))
                    .max_by_key(|step| step.concludes.len())
            })
            .or_else(|| relations.clone().find_map(by_remainder))
            .or_else(|| relations.clone().filter_map(by_rule).min_by_key(|(rank, _)| *rank).map(|(_, step)| step))
            .or_else(|| {
                with_count(2..=u32::MAX)
                    .filter(|&group| network.groups[group as usize].rule.is_some())
                    .find_map(pointing)
            })
            .or_else(|| {
                relations.clone().filter_map(|rule| combinations(board, rule)).max_by_key(|step| step.concludes.len())
            })
    }

    fn harder_step(&mut self, should_stop: ShouldStop) -> Result<Option<Step>, Stopped> {
        let is_target = |&candidate: &Candidate| self.board.is_open(candidate) && !self.possible[candidate as usize];
        let mut targets: Vec<Candidate> = (0..self.possible.len() as Candidate).filter(is_target).collect();
        if targets.is_empty() {
            return Ok(None);
        }
        if let Some(step) = counting(&self.board, 2) {
            return Ok(Some(step));
        }
        let assumptions =
            |targets: &[Candidate]| targets.iter().map(|&target| Literal::new(target, true)).collect::<Vec<_>>();
        let mut refuter = Refuter::new(&mut self.board, should_stop);
        if let Some(step) =
            self.boldness.and_then(|boldness| most_rewarding(&mut refuter, &assumptions(&targets), boldness))
        {
            return Ok(Some(step));
        }
        if let Some(step) = best_pattern(&mut refuter, &mut self.patterns, 2) {
            return Ok(Some(step));
        }
        if let Some(step) = assumptions(&targets).into_iter().find_map(|assumption| refuter.refute_by_pair(assumption))
        {
            return Ok(Some(step));
        }
        let chains: Vec<Step> =
            assumptions(&targets).into_iter().filter_map(|assumption| refuter.refute(assumption)).collect();
        let shortest = chains.iter().map(Step::size).min().unwrap_or(usize::MAX);
        let pattern = best_pattern(&mut refuter, &mut self.patterns, shortest.min(Step::PLAIN_FACTS));
        let shortest = pattern.as_ref().map_or(shortest, Step::size);
        if let Some(step) = (3..=shortest.min(MAX_COUNTED)).find_map(|size| counting(refuter.board, size)) {
            return Ok(Some(step));
        }
        if let Some(step) = pattern.or_else(|| best(&mut refuter, chains)) {
            return Ok(Some(step));
        }
        targets.sort_by_cached_key(|&target| std::cmp::Reverse(refuter.reach(target)));
        let found = refutations_by_cases(&mut refuter, &assumptions(&targets))?;
        Ok(best(&mut refuter, found))
    }
}

fn best_pattern(refuter: &mut Refuter, patterns: &mut Option<Patterns>, most_facts: usize) -> Option<Step> {
    let found = patterns.as_mut()?(&|candidate| refuter.board.is_open(candidate), most_facts);
    best(refuter, found)
}

/// The assumptions that lead furthest come first. The larger the best refutation is, the harder a smaller is sought.
fn refutations_by_cases(refuter: &mut Refuter, assumptions: &[Literal]) -> Result<Vec<Step>, Stopped> {
    let (likely, others) = assumptions.split_at(SPLIT_TRIALS.min(assumptions.len()));
    let (mut allowed, mut found) = (1, Vec::new());
    let least = |found: &[Step]| found.iter().map(Step::size).min();
    let attempt = |refuter: &mut Refuter, found: &mut Vec<Step>, assumption, splits, passed_over| {
        (refuter.splits, refuter.passed_over) = (splits, passed_over);
        refuter.largest = least(found).map_or(usize::MAX, |least| least + 4);
        let step = refuter.refute(assumption);
        step.map(|step| found.push(step)).is_some()
    };
    while found.is_empty() {
        if allowed > MAX_SPLITS || (refuter.should_stop)() {
            return Err(Stopped);
        }
        allowed *= 2;
        for &assumption in likely {
            if attempt(refuter, &mut found, assumption, allowed, 0) {
                allowed = allowed.min(allowed - refuter.splits + 2);
            }
        }
    }
    found.sort_by_cached_key(Step::size);
    let runners_up: Vec<Literal> = found.iter().take(RETRIED).map(|step| !step.concludes[0]).collect();
    let retries = |ways: std::ops::Range<usize>, assumptions: &[Literal]| -> Vec<_> {
        ways.flat_map(|way| assumptions.iter().map(move |&assumption| (assumption, way))).collect()
    };
    for (good_enough, trials) in [
        (0, retries(1..4, &runners_up)),
        (LARGE_STEP, [retries(4..16, &runners_up), retries(0..1, others), retries(1..6, likely)].concat()),
    ] {
        for (assumption, passed_over) in trials {
            if least(&found) > Some(good_enough) {
                attempt(refuter, &mut found, assumption, allowed + 1, passed_over);
            }
        }
    }
    Ok(found)
}

/// A small step is best, but one that is not much larger wins if much more follows from it.
fn best(refuter: &mut Refuter, steps: Vec<Step>) -> Option<Step> {
    let least = steps.iter().map(Step::size).min()?;
    let is_plain = least <= Step::PLAIN_FACTS;
    let most =
        if is_plain { (least + least / 3).min(Step::PLAIN_FACTS) } else { (2 * least).min(least.max(MAX_PREFERRED)) };
    let cost = |step: Step| {
        let Gain { decided, tightened } = gain(refuter.board, &step);
        let worth = if is_plain { decided.sqrt() } else { (decided + tightened).powf(GAIN_EXPONENT) };
        (step.size() as f64 / worth, step)
    };
    steps
        .into_iter()
        .filter(|step| step.size() <= most)
        .map(cost)
        .min_by(|a, b| a.0.total_cmp(&b.0))
        .map(|(_, step)| step)
}

/// What follows from a refutation at once.
struct Gain {
    /// How many candidates.
    decided: f64,
    /// The worth of the groups that it leaves small, as later refutations are made of those.
    tightened: f64,
}

fn gain(board: &mut Board, step: &Step) -> Gain {
    let start = board.trail.len();
    board.set(step.concludes[0], Reason::Assumed);
    _ = board.propagate(true);
    let groups =
        board.trail[start..].iter().flat_map(|(literal, _)| &board.network.groups_of[literal.candidate() as usize]);
    let tightened = groups.filter_map(|&group| WORTH_BY_MEMBERS.get(board.counts[group as usize] as usize)).sum();
    let decided = (board.trail.len() - start) as f64;
    board.undo(start);
    Gain { decided, tightened }
}

fn most_rewarding(refuter: &mut Refuter, assumptions: &[Literal], boldness: f64) -> Option<Step> {
    let mut found = Vec::new();
    for (&assumption, passed_over) in
        assumptions.iter().flat_map(|assumption| (0..BOLD_WAYS).map(move |way| (assumption, way)))
    {
        (refuter.splits, refuter.passed_over) = (BOLD_SPLITS, passed_over);
        let step = refuter.refute(assumption);
        found.extend(step.map(|step| (step.lines() as f64 / gain(refuter.board, &step).decided.powf(boldness), step)));
    }
    (refuter.splits, refuter.passed_over) = (0, 0);
    found.into_iter().min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, step)| step)
}
