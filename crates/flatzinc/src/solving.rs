//! A whole run: reading, the search for one solution after another, the verdict and the statistics.

use crate::Error;
use crate::limits::Limits;
use crate::output::{Shown, solution_text};
use crate::reader::{Model, read};
use ponens_learning::{Enumeration, Settings, Solver, Stop};
use ponens_model::{Problem, Value, Var};
use std::io::Write;
use std::num::NonZeroU64;
use std::sync::atomic::AtomicBool;
use std::time::Instant;

/// MiniZinc's standard flags, and the limits of a run.
#[derive(Clone, Debug, Default)]
pub struct Options<'a> {
    /// `-a`: print every solution, or with an objective each better one.
    pub all_solutions: bool,
    /// `-i`: with an objective, print each better solution.
    pub intermediate: bool,
    /// `-n`: as `-a`, but stop after so many.
    pub solution_limit: Option<NonZeroU64>,
    /// `-f`: the search may depart from the annotations.
    pub free_search: bool,
    /// `-r`
    pub seed: u64,
    /// `-s`
    pub statistics: bool,
    /// `-t`
    pub deadline: Option<Instant>,
    /// In bytes.
    pub memory_limit: Option<usize>,
    /// Setting it ends the run as the deadline does: with the best solution so far.
    pub interrupt: Option<&'a AtomicBool>,
}

/// Solves a FlatZinc text. Each solution is flushed to `output` as soon as it is due, and `warn` gets the warnings.
pub fn solve(text: &str, options: &Options, output: &mut dyn Write, warn: &mut dyn FnMut(&str)) -> Result<(), Error> {
    let limits = Limits::new(options);
    let mut run =
        Run { options, limits: &limits, output, started: Instant::now(), solutions: 0, statistics: Vec::new() };
    let is_complete = match read(text, &limits)? {
        Some(model) => run.solve(model, warn)?,
        None => false,
    };
    if limits.is_out_of_memory() {
        warn("the search ended at the memory limit");
    }
    run.finish(is_complete)
}

struct Run<'a> {
    options: &'a Options<'a>,
    limits: &'a Limits<'a>,
    output: &'a mut dyn Write,
    started: Instant,
    solutions: u64,
    statistics: Vec<(&'static str, String)>,
}

/// Whether the search was complete, from what ended it.
fn completeness(ending: Result<bool, Stop>) -> Result<bool, Error> {
    match ending {
        Ok(has_found_another) => Ok(!has_found_another),
        Err(Stop::Interrupted | Stop::OutOfBudget) => Ok(false),
        Err(Stop::TooLarge) => Err(Error::TooLarge),
    }
}

impl Run<'_> {
    /// Returns whether the search was complete.
    fn solve(&mut self, model: Model, warn: &mut dyn FnMut(&str)) -> Result<bool, Error> {
        let Model { problem, shown, search, maximises, assumed } = model;
        if !self.options.free_search {
            search.warnings.iter().for_each(|warning| warn(warning));
        }
        self.record("variables", problem.domains.len());
        self.record("constraints", problem.constraints.len());
        let settings = Settings { phases: search.phases, is_free: self.options.free_search, seed: self.options.seed };
        let mut solver = match Solver::new(&problem, settings, &mut |bytes| self.limits.are_reached(bytes)) {
            Ok(solver) => solver,
            Err(stop) => return completeness(Err(stop)),
        };
        let objective = problem.objective;
        // Only debug builds check the solutions, so the others need not keep the problem.
        let to_check = cfg!(debug_assertions).then_some(problem);
        self.record_time("initTime", self.started);

        let searching = Instant::now();
        let (is_complete, best) = self.search(&mut solver, objective, &shown, to_check.as_ref())?;
        self.record_time("solveTime", searching);
        self.record_effort(&solver);
        let bound = if is_complete { best } else { objective.and(solver.bound()) };
        for (name, value) in [("objective", best), ("objectiveBound", bound)] {
            if let Some(value) = value {
                self.record(name, if maximises { -value } else { value });
            }
        }
        if let Some((name, range)) = assumed.filter(|_| is_complete) {
            let [low, high] = [range.low(), range.high()].map(|end| end.word().unwrap_or_default());
            warn(&format!("`{name}` has no bounds, so only its values in {low}..{high} were searched"));
        }
        Ok(is_complete)
    }

    /// Prints the solutions that are asked for. Returns whether the search was complete, and the best objective.
    fn search(
        &mut self,
        solver: &mut Solver,
        objective: Option<Var>,
        shown: &[Shown],
        to_check: Option<&Problem>,
    ) -> Result<(bool, Option<i64>), Error> {
        let Options { all_solutions, intermediate, solution_limit, .. } = *self.options;
        let usual_limit = if all_solutions || objective.is_some() { u64::MAX } else { 1 };
        let prints_each = objective.is_none() || all_solutions || intermediate || solution_limit.is_some();
        let distinguishing: Vec<Var> = shown.iter().flat_map(Shown::variables).collect();
        let mut all = Enumeration::new(solver, &distinguishing);
        let (mut best, mut unprinted) = (None, String::new());
        let ending = loop {
            let watch = &mut |bytes| self.limits.are_reached(bytes);
            match if objective.is_some() { solver.solve(&[], u64::MAX, watch) } else { all.advance(solver, watch) } {
                Ok(true) => self.solutions += 1,
                ending => break ending,
            }
            if let Some(problem) = to_check {
                let values: Vec<Value> =
                    (0..problem.domains.len()).map(|at| solver.value(Var(at as u32)).into()).collect();
                assert!(problem.holds(&values), "the solver's solution breaks a constraint");
            }
            best = objective.map(|var| solver.value(var));
            unprinted = solution_text(shown, &|var| solver.value(var));
            if prints_each {
                self.print(&std::mem::take(&mut unprinted))?;
            }
            if self.solutions == solution_limit.map_or(usual_limit, NonZeroU64::get) || self.limits.are_reached(0) {
                break Ok(true);
            }
        };
        self.print(&unprinted)?;
        Ok((completeness(ending)?, best))
    }

    fn finish(mut self, is_complete: bool) -> Result<(), Error> {
        self.print(match (is_complete, self.solutions) {
            (true, 0) => "=====UNSATISFIABLE=====\n",
            (true, _) => "==========\n",
            (false, 0) => "=====UNKNOWN=====\n",
            (false, _) => "",
        })?;
        if self.options.statistics {
            self.record("nSolutions", self.solutions);
            let lines = self.statistics.iter().map(|(name, value)| format!("%%%mzn-stat: {name}={value}\n"));
            self.print(&(lines.collect::<String>() + "%%%mzn-stat-end\n"))?;
        }
        Ok(())
    }

    fn print(&mut self, text: &str) -> std::io::Result<()> {
        self.output.write_all(text.as_bytes())?;
        self.output.flush()
    }

    fn record(&mut self, name: &'static str, value: impl ToString) {
        self.statistics.push((name, value.to_string()));
    }

    fn record_time(&mut self, name: &'static str, since: Instant) {
        self.record(name, format!("{:.3}", since.elapsed().as_secs_f64()));
    }

    fn record_effort(&mut self, solver: &Solver) {
        let effort = solver.statistics();
        self.record("nodes", effort.decisions);
        self.record("failures", effort.conflicts);
        self.record("restarts", effort.restarts);
        self.record("nogoods", effort.learned_clauses);
        self.record("propagations", effort.propagations);
    }
}
