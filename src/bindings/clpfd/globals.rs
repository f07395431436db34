//! The constraints on whole lists. The first argument of each built-in is the goal that its residue shows.

use super::{Posted, Session, expect_value, post};
use ponens_engine::{Builtin, Cell, builtin};
use ponens_fd::{Literal, Relation, Stop, Sum, Table, Task, Value};
use rustc_hash::{FxHashMap, FxHashSet};
use std::collections::hash_map::Entry;
use std::sync::Arc;

pub const BUILTINS: &[Builtin] = &[
    builtin!(
        Pure,
        "$fd_all_different(+Goal, +Terms) is semidet",
        |m, [goal, terms]| post(m, goal, |s| s.on_list(terms, ponens_fd::Model::post_all_different)),
        "By values."
    ),
    builtin!(
        Pure,
        "$fd_all_distinct(+Goal, +Terms) is semidet",
        |m, [goal, terms]| post(m, goal, |s| s.on_list(terms, ponens_fd::Model::post_all_distinct)),
        "By matching."
    ),
    builtin!(
        Pure,
        "$fd_circuit(+Goal, +Terms) is semidet",
        |m, [goal, terms]| post(m, goal, |s| s.on_list(terms, ponens_fd::Model::post_circuit)),
        "One tour."
    ),
    builtin!(
        Pure,
        "$fd_element(+Goal, ?Index, +Items, ?Item) is semidet",
        |m, [goal, i, items, item]| post(m, goal, |s| s.element(i, items, item)),
        "Item is at Index."
    ),
    builtin!(
        Pure,
        "$fd_counts(+Goal, +Terms, +Values, +Counts) is semidet",
        |m, [goal, terms, vs, cs]| post(m, goal, |s| s.counts(terms, vs, cs)),
        "Each value occurs so often, and no other."
    ),
    builtin!(
        Pure,
        "$fd_cumulative(+Goal, +Tasks, +Capacity) is semidet",
        |m, [goal, tasks, most]| post(m, goal, |s| s.cumulative(tasks, most)),
        "Each task is [Start, Duration, Height]."
    ),
    builtin!(
        Pure,
        "$fd_formula(+Goal, +Formula) is semidet",
        |m, [goal, formula]| post(m, goal, |s| s.impose(formula, None, 0)),
        "Formula holds."
    ),
];

impl Session<'_> {
    fn on_list(
        &mut self,
        terms: Cell,
        post: fn(&mut ponens_fd::Model, &[ponens_fd::Var]) -> ponens_fd::Outcome,
    ) -> Posted {
        let variables = self.variables(terms)?;
        Ok(post(&mut self.fd.model, &variables)?)
    }

    pub(super) fn check_still_different(&mut self, goal: Cell) -> Posted {
        for name in ["all_different", "all_distinct", "circuit"].map(|name| self.m.atom(name)) {
            if let Some([terms]) = self.m.heap.matches(goal, name) {
                let mut seen = FxHashSet::default();
                if !self.m.heap.items(terms).all(|term| seen.insert(term)) {
                    return Err(Stop::Conflict.into());
                }
            }
        }
        Ok(())
    }

    fn element(&mut self, index: Cell, items: Cell, item: Cell) -> Posted {
        let (index, items, item) = (self.variable(index)?, self.variables(items)?, self.variable(item)?);
        Ok(self.fd.model.post_element(index, items, item)?)
    }

    fn counts(&mut self, terms: Cell, values: Cell, counts: Cell) -> Posted {
        let (variables, values, counts) = (self.variables(terms)?, self.values(values)?, self.variables(counts)?);
        let (allowed, mut missing) =
            (ponens_fd::Set::of(values.iter().cloned()), Sum::from(Value::Word(variables.len() as i64)));
        for &var in &variables {
            self.fd.model.store.restrict(var, &allowed)?;
            self.spend(1)?;
        }
        for (value, count) in values.into_iter().zip(counts) {
            self.fd.model.store.set_bounds(count, 0, variables.len() as i64)?;
            self.fd.model.post_count(&variables, value, count);
            missing = missing.plus(-1, &count.into());
            self.spend(1)?;
        }
        Ok(self.fd.model.post_linear(missing, Relation::Equal, None)?)
    }

    fn cumulative(&mut self, tasks: Cell, capacity: Cell) -> Posted {
        let capacity = expect_value(self.m, capacity)?;
        let mut found = Vec::new();
        for task in self.m.expect_list(tasks)? {
            let [start, duration, height] = self.variables(task)?[..] else {
                return Err(self.m.type_error("task", task).into());
            };
            found.push(Task { start, duration, height });
        }
        Ok(self.fd.model.post_cumulative(found, capacity)?)
    }

    fn values(&mut self, list: Cell) -> Posted<Vec<Value>> {
        self.m.expect_list(list)?.into_iter().map(|term| Ok(expect_value(self.m, term)?)).collect()
    }

    fn rows(&mut self, list: Cell) -> Posted<Vec<Vec<Value>>> {
        /// In a row here, and in the table that is made of it.
        const BYTES_PER_CELL: usize = 64;
        let (mut rows, mut cells) = (Vec::new(), 0);
        for row in self.m.expect_list(list)? {
            let row = self.values(row)?;
            cells += row.len();
            self.m.check_size(cells * BYTES_PER_CELL)?;
            self.spend(row.len())?;
            rows.push(row);
        }
        Ok(rows)
    }

    pub(super) fn tuples_in(&mut self, tuples: Cell, rows: Cell, control: Option<Literal>) -> Posted {
        let (tuples, rows) = (self.m.expect_list(tuples)?, self.rows(rows)?);
        if control.is_some() {
            return self.reified_tuples_in(tuples, &rows, control);
        }
        let mut tables = FxHashMap::default();
        for tuple in tuples {
            let tuple = self.variables(tuple)?;
            let table = match tables.entry(tuple.len()) {
                Entry::Occupied(known) => known.into_mut(),
                Entry::Vacant(new) => new.insert(Arc::new(
                    self.watched(|model, watch| Table::new(&model.store, tuple.len(), &rows, watch))?,
                )),
            };
            self.fd.model.post_table(&tuple, table.clone())?;
        }
        Ok(())
    }

    /// Posts each tuple as a disjunction of the rows.
    fn reified_tuples_in(&mut self, tuples: Vec<Cell>, rows: &[Vec<Value>], control: Option<Literal>) -> Posted {
        let mut all = Vec::new();
        for tuple in tuples {
            let tuple = self.variables(tuple)?;
            let mut fits = Vec::new();
            for row in rows.iter().filter(|row| row.len() == tuple.len()) {
                let cells: Vec<Literal> = row.iter().map(|_| self.fd.model.store.new_literal()).collect();
                for ((&var, value), &cell) in tuple.iter().zip(row).zip(&cells) {
                    self.fd.model.post_member(var, ponens_fd::Set::of([value.clone()]), Some(cell))?;
                }
                fits.push(self.count_reaches(cells.len(), &cells)?);
            }
            all.push(self.count_reaches(1, &fits)?);
        }
        self.at_least(all.len(), &all, control)
    }

    fn count_reaches(&mut self, count: usize, literals: &[Literal]) -> Posted<Literal> {
        self.spend(1)?;
        let literal = self.fd.model.store.new_literal();
        self.at_least(count, literals, Some(literal)).map(|()| literal)
    }
}
