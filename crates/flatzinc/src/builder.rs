//! A problem under construction.

use crate::bounds;
use crate::expression::{Checked, Expression};
use crate::limits::Limits;
use ponens_model::{Constraint, Problem, Relation, Rows, Set, Sum, Truth, Value, Var};
use rustc_hash::FxHashMap;
use std::sync::Arc;

pub struct Builder<'l> {
    /// No domain is ever empty.
    problem: Problem,
    constants: FxHashMap<i64, Var>,
    /// By the length of a row and the cells, so that equal tables are held once.
    tables: FxHashMap<(usize, Vec<i64>), Arc<Rows>>,
    limits: &'l Limits<'l>,
    /// Roughly what the problem has allocated.
    bytes: usize,
}

impl<'l> Builder<'l> {
    pub fn new(limits: &'l Limits) -> Builder<'l> {
        Builder {
            problem: Problem::default(),
            constants: Default::default(),
            tables: Default::default(),
            limits,
            bytes: 0,
        }
    }

    /// Once this is true it stays so, and the problem may be left incomplete.
    pub fn must_stop(&self) -> bool {
        self.limits.are_reached(self.bytes)
    }

    pub fn finish(self) -> Problem {
        self.problem
    }

    pub fn domain(&self, var: Var) -> &Set {
        &self.problem.domains[var.index()]
    }

    pub fn new_variable(&mut self, domain: Set) -> Var {
        if domain.is_empty() {
            self.fail();
            return self.new_boolean();
        }
        self.bytes += size_of::<Set>() + domain.heap_bytes();
        self.problem.new_var(domain)
    }

    pub fn new_boolean(&mut self) -> Var {
        self.new_variable(range(0, 1))
    }

    /// The variable that an integer or a Boolean is, or that has it as its one value.
    pub fn variable(&mut self, expression: &Expression) -> Checked<Var> {
        if let Some(var) = expression.variable() {
            return Ok(var);
        }
        let number = expression.constant().ok_or_else(|| expression.mismatch("an integer"))?;
        if let Some(&var) = self.constants.get(&number) {
            return Ok(var);
        }
        let domain = range(number, number);
        bounds::check(&domain)?;
        let var = self.new_variable(domain);
        self.constants.insert(number, var);
        Ok(var)
    }

    pub fn variables(&mut self, array: &Expression) -> Checked<Vec<Var>> {
        array.array()?.iter().map(|item| self.variable(item)).collect()
    }

    /// A variable that equals `var + offset`.
    pub fn shifted(&mut self, var: Var, offset: &Value) -> Var {
        if offset.sign() == 0 {
            return var;
        }
        let shifted = self.new_variable(self.domain(var).shifted(offset));
        self.require(Sum::from(offset.clone()).plus(1, &var.into()).plus(-1, &shifted.into()), Relation::Equal);
        shifted
    }

    pub fn negated(&mut self, var: Var) -> Var {
        let negated = self.new_variable(self.domain(var).negated());
        self.require(Sum::from(var).plus(1, &negated.into()), Relation::Equal);
        negated
    }

    /// `length` is positive, and divides the number of cells.
    pub fn rows(&mut self, length: usize, cells: Vec<i64>) -> Arc<Rows> {
        let rows = self.tables.entry((length, cells)).or_insert_with_key(|(_, cells)| {
            self.bytes += cells.len() * (size_of::<Value>() + size_of::<i64>());
            Arc::new(cells.chunks(length).map(|row| row.iter().map(|&cell| cell.into()).collect()).collect())
        });
        rows.clone()
    }

    pub fn restrict(&mut self, var: Var, allowed: &Set) {
        match self.domain(var).intersection(allowed) {
            left if left.is_empty() => self.fail(),
            left => self.problem.domains[var.index()] = left,
        }
    }

    /// Leaves the problem without a solution.
    pub fn fail(&mut self) {
        self.require(Value::ONE.into(), Relation::Equal);
    }

    pub fn post(&mut self, mut constraint: Constraint) {
        let place =
            if let Constraint::Linear { .. } = constraint { size_of::<(Value, Var)>() } else { size_of::<Var>() };
        self.bytes += size_of::<Constraint>();
        constraint.visit_variables(&mut |_| self.bytes += place);
        self.problem.constraints.push(constraint);
    }

    pub fn require(&mut self, sum: Sum, relation: Relation) {
        self.post(Constraint::Linear { sum, relation, control: None });
    }

    /// The Boolean `var` is true just when the sum is in this relation to zero.
    pub fn reify(&mut self, sum: Sum, relation: Relation, var: Var) {
        self.post(Constraint::Linear { sum, relation, control: Some(truth(var)) });
    }

    /// A new Boolean that is true just when the sum is in this relation to zero.
    pub fn test(&mut self, sum: Sum, relation: Relation) -> Var {
        let var = self.new_boolean();
        self.reify(sum, relation, var);
        var
    }
}

pub fn range(low: i64, high: i64) -> Set {
    Set::range(low.into(), high.into())
}

pub fn truth(var: Var) -> Truth {
    Truth { var, positive: true }
}
