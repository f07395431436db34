//! Splitting statements into sums, differences and tables.
//!
//! A statement on a few variables becomes the table of its solutions, in which its helper variables do not appear. Of a
//! larger one, each constraint is taken with the definitions of its helpers, in the same way. Only where that is still
//! too large are its helpers kept, and it is decomposed.

use crate::rules::check_domain;
use crate::trial::{Solver, table_bytes};
use crate::{Outcome, Refusal};
use ponens_model::{Constraint, Origin, Set, Value, Var, WordedProblem};
use rustc_hash::{FxHashMap, FxHashSet};
use std::collections::BTreeSet;
use std::sync::Arc;

/// A constraint on so many variables is argued value by value.
const FEW: usize = 3;

/// So is a connective of so many truths.
const FEW_TRUTHS: usize = 8;

/// A table of several constraints on more variables only spares helpers, and is not sought among more assignments.
const MAX_ASSIGNMENTS: u64 = 100_000;

/// Tasks, rectangles and the nodes of a circuit are taken pair by pair.
const MAX_PAIRED: usize = 300;

/// The rules of each clue: sums without a control, differences and tables.
pub fn split(worded: &mut WordedProblem, solver: &mut Solver) -> Outcome<Vec<Vec<Constraint>>> {
    let (clues, constraints) = (worded.clues.clone(), worded.problem.constraints.clone());
    let mut splitter = Splitter { worded, solver, defined: FxHashSet::default(), rules: Vec::new(), wording: "" };
    let mut by_clue = Vec::new();
    for clue in &clues {
        splitter.wording = &clue.wording;
        clue.statements.iter().try_for_each(|range| splitter.add_somehow(&constraints[range.clone()]))?;
        by_clue.push(std::mem::take(&mut splitter.rules));
    }
    Ok(by_clue)
}

struct Splitter<'a, 'b> {
    worded: &'a mut WordedProblem,
    solver: &'a mut Solver<'b>,
    /// The helpers whose definitions have been met.
    defined: FxHashSet<Var>,
    /// Those of the clue in hand.
    rules: Vec<Constraint>,
    wording: &'a str,
}

struct Statement<'a> {
    constraints: &'a [Constraint],
    /// By constraint, its variables without the constants.
    scopes: Vec<Vec<Var>>,
    /// The position of the constraint that defines each of the statement's own helpers.
    definitions: FxHashMap<Var, usize>,
}

impl Statement<'_> {
    /// Its variables that are not its own helpers.
    fn inputs(&self) -> Vec<Var> {
        let inputs = self.scopes.iter().flatten().copied().filter(|var| !self.definitions.contains_key(var));
        inputs.collect::<BTreeSet<_>>().into_iter().collect()
    }

    /// The helpers of a constraint that others define.
    fn operands(&self, at: usize) -> impl Iterator<Item = Var> {
        self.scopes[at].iter().copied().filter(move |var| self.definitions.get(var).is_some_and(|&other| other != at))
    }

    /// The helpers that a constraint defines.
    fn results(&self, at: usize) -> impl Iterator<Item = Var> {
        self.scopes[at].iter().copied().filter(move |var| self.definitions.get(var) == Some(&at))
    }

    /// A constraint with all the definitions that it rests on, and `variables` with their inputs.
    /// `None` if that makes more than `most` variables.
    fn with_definitions(
        &self,
        at: usize,
        mut variables: BTreeSet<Var>,
        most: usize,
    ) -> Option<(BTreeSet<usize>, Vec<Var>)> {
        let (mut positions, mut pending) = (BTreeSet::from([at]), vec![at]);
        while let Some(next) = pending.pop() {
            for var in &self.scopes[next] {
                match self.definitions.get(var) {
                    Some(&definition) => pending.extend(positions.insert(definition).then_some(definition)),
                    None => variables.extend([*var]),
                }
            }
            if variables.len() > most {
                return None;
            }
        }
        Some((positions, variables.into_iter().collect()))
    }
}

/// What becomes of one constraint of a statement.
enum Fate {
    /// It is a definition, and is within the tables of all that use it.
    Absorbed,
    /// A table stands for it and the definitions that it rests on.
    Table(Constraint),
    Alone,
}

impl Splitter<'_, '_> {
    /// Where the parts are too large, the whole may still have few solutions.
    fn add_somehow(&mut self, constraints: &[Constraint]) -> Outcome {
        let (statement, earlier) = (self.statement(constraints)?, self.rules.len());
        match self.add(&statement) {
            Err(refusal @ Refusal::TooLarge(_)) => {
                self.rules.truncate(earlier);
                let table = self.table(constraints, statement.inputs())?;
                self.rules.push(table.ok_or(refusal)?);
                Ok(())
            }
            outcome => outcome,
        }
    }

    /// Finds the definitions, and gives the helpers their domains.
    fn statement<'c>(&mut self, constraints: &'c [Constraint]) -> Outcome<Statement<'c>> {
        let mut statement = Statement { constraints, scopes: Vec::new(), definitions: FxHashMap::default() };
        for (at, constraint) in constraints.iter().enumerate() {
            let mut scope = constraint.variables();
            scope.retain(|var| self.worded.origins[var.index()] != Origin::Constant);
            for &var in &scope {
                if self.worded.origins[var.index()] != Origin::Unknown && self.defined.insert(var) {
                    statement.definitions.insert(var, at);
                    self.bound_helper(var, constraint)?;
                }
            }
            self.solver.bytes += size_of::<Constraint>() + scope.len() * size_of::<(Value, Var)>();
            statement.scopes.push(scope);
        }
        Ok(statement)
    }

    fn bound_helper(&mut self, helper: Var, definition: &Constraint) -> Outcome {
        if *self.worded.domain(helper) != Set::all() {
            return Ok(());
        }
        let mut definition = definition.clone();
        let may_be_undefined = match &mut definition {
            Constraint::Function { defined, .. } => defined.take().is_some(),
            _ => false,
        };
        // An undefined function gives 0. If the definition cannot hold, any value will do.
        let zero = Set::of([Value::ZERO]);
        self.worded.problem.domains[helper.index()] =
            match self.solver.propagate(&self.worded.problem.domains, &[definition])? {
                Some(trial) if may_be_undefined => trial.domain(helper).union(&zero),
                Some(trial) => trial.domain(helper),
                None => zero,
            };
        Ok(())
    }

    fn add(&mut self, statement: &Statement) -> Outcome {
        let inputs = statement.inputs();
        if statement.constraints.len() > 1
            && inputs.len() <= FEW
            && let Some(table) = self.table(statement.constraints, inputs)?
        {
            self.rules.push(table);
            return Ok(());
        }
        for (at, fate) in self.fates(statement)?.into_iter().enumerate() {
            match fate {
                Fate::Absorbed => {}
                Fate::Table(table) => self.rules.push(table),
                Fate::Alone => self.add_alone(&statement.constraints[at], &statement.scopes[at])?,
            }
        }
        Ok(())
    }

    /// Decides on the constraints that use a helper before the one that defines it.
    fn fates(&mut self, statement: &Statement) -> Outcome<Vec<Fate>> {
        let mut fates: Vec<Fate> = statement.constraints.iter().map(|_| Fate::Alone).collect();
        let mut kept = FxHashSet::default();
        for at in (0..fates.len()).rev() {
            let results: BTreeSet<Var> = statement.results(at).filter(|var| kept.contains(var)).collect();
            if matches!(fates[at], Fate::Absorbed) && results.is_empty() {
                continue;
            }
            if let Some((table, positions)) = self.table_with_definitions(statement, at, results)? {
                positions.into_iter().for_each(|position| fates[position] = Fate::Absorbed);
                fates[at] = Fate::Table(table);
            } else {
                statement.scopes[at].iter().try_for_each(|&var| check_domain(self.worded, var))?;
                kept.extend(statement.operands(at));
                fates[at] = Fate::Alone;
            }
        }
        Ok(fates)
    }

    fn table_with_definitions(
        &mut self,
        statement: &Statement,
        at: usize,
        results: BTreeSet<Var>,
    ) -> Outcome<Option<(Constraint, BTreeSet<usize>)>> {
        let most = if self.prefers_table(statement, at) { usize::MAX } else { FEW };
        let Some((positions, variables)) = statement.with_definitions(at, results, most) else { return Ok(None) };
        let was_tried = positions.len() == statement.constraints.len() && variables.len() <= FEW;
        if positions.len() == 1 || was_tried {
            return Ok(None);
        }
        let constraints: Vec<Constraint> = positions.iter().map(|&at| statement.constraints[at].clone()).collect();
        Ok(self.table(&constraints, variables)?.map(|table| (table, positions)))
    }

    /// Whether a table of any width reads better than the constraint's helpers would: if the author did not write one
    /// of them, or if there would be one for a function, one for a sum of those, and one for its truth.
    fn prefers_table(&self, statement: &Statement, at: usize) -> bool {
        let has_truth = matches!(statement.constraints[at], Constraint::Linear { control: Some(_), .. });
        statement.operands(at).any(|var| {
            let is_function = matches!(statement.constraints[statement.definitions[&var]], Constraint::Function { .. });
            self.worded.origins[var.index()] == Origin::Unwritten || (has_truth && is_function)
        })
    }

    fn add_alone(&mut self, constraint: &Constraint, scope: &[Var]) -> Outcome {
        if matches!(constraint, Constraint::Linear { control: None, .. } | Constraint::AllDifferent { .. }) {
            self.rules.push(constraint.clone());
            return Ok(());
        }
        let is_small = scope.len() <= FEW || self.is_short_connective(constraint);
        if is_small && self.add_table(constraint, scope)? {
            return Ok(());
        }
        if paired_count(constraint) > MAX_PAIRED {
            let text =
                format!("{} has more than {MAX_PAIRED} members, which an explanation takes in pairs", self.wording);
            return Err(Refusal::TooLarge(text));
        }
        match self.worded.decompose(constraint) {
            Some(parts) => parts.iter().try_for_each(|part| self.statement(part).and_then(|part| self.add(&part))),
            None if !is_small && self.add_table(constraint, scope)? => Ok(()),
            None => {
                Err(Refusal::TooLarge(format!("{} has too many solutions to list; narrow its variables", self.wording)))
            }
        }
    }

    fn is_short_connective(&self, constraint: &Constraint) -> bool {
        let is_truth =
            |var: Var| self.worded.domain(var).low().sign() >= 0 && *self.worded.domain(var).high() <= Value::ONE;
        matches!(constraint, Constraint::Linear { sum, .. }
            if sum.terms.len() <= FEW_TRUTHS && sum.terms.iter().all(|&(_, var)| is_truth(var)))
    }

    /// False if there are too many rows.
    fn add_table(&mut self, constraint: &Constraint, scope: &[Var]) -> Outcome<bool> {
        let table = self.table(std::slice::from_ref(constraint), scope.to_vec())?;
        Ok(table.map(|table| self.rules.push(table)).is_some())
    }

    /// `None` if there are too many rows.
    fn table(&mut self, constraints: &[Constraint], variables: Vec<Var>) -> Outcome<Option<Constraint>> {
        let sizes = variables.iter().map(|&var| self.worded.domain(var).size().count() as u64);
        if constraints.len() > 1 && variables.len() > FEW && sizes.fold(1, u64::saturating_mul) > MAX_ASSIGNMENTS {
            return Ok(None);
        }
        let rows = self.solver.solutions(&self.worded.problem.domains, constraints, &variables)?;
        self.solver.bytes += table_bytes(rows.as_ref().map_or(0, Vec::len), variables.len());
        Ok(rows.map(|rows| Constraint::Table { variables, rows: Arc::new(rows) }))
    }
}

fn paired_count(constraint: &Constraint) -> usize {
    match constraint {
        Constraint::Circuit { successors } => successors.len(),
        Constraint::Cumulative { tasks, .. } => tasks.len(),
        Constraint::Serialized { tasks } => tasks.len(),
        Constraint::Disjoint2 { rectangles } => rectangles.len(),
        _ => 0,
    }
}
