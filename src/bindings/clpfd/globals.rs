//! The constraints on whole lists. The first argument of each built-in is the goal that its residue shows.

use super::{Posted, Session, expect_value, post};
use ponens_engine::{Builtin, Cell, builtin};
use ponens_fd::Stop;
use ponens_model::{Constraint, Rectangle, Relation, Rows, Set, Sum, Task, Truth, Value, Var};
use rustc_hash::{FxHashMap, FxHashSet};
use std::sync::Arc;

pub const BUILTINS: &[Builtin] = &[
    builtin!(
        Pure,
        "$fd_all_different(+Goal, +Terms) is semidet",
        |m, [goal, terms]| post(m, goal, |s| s.all_different(terms, false)),
        "By values."
    ),
    builtin!(
        Pure,
        "$fd_all_distinct(+Goal, +Terms) is semidet",
        |m, [goal, terms]| post(m, goal, |s| s.all_different(terms, true)),
        "By matching."
    ),
    builtin!(
        Pure,
        "$fd_circuit(+Goal, +Terms) is semidet",
        |m, [goal, terms]| post(m, goal, |s| s.circuit(terms)),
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
        "$fd_serialized(+Goal, +Starts, +Durations) is semidet",
        |m, [goal, starts, durations]| post(m, goal, |s| s.serialized(starts, durations)),
        "No two tasks overlap."
    ),
    builtin!(
        Pure,
        "$fd_disjoint2(+Goal, +Rectangles) is semidet",
        |m, [goal, rectangles]| post(m, goal, |s| s.disjoint2(rectangles)),
        "Each rectangle is [X, Width, Y, Height]."
    ),
    builtin!(
        Pure,
        "$fd_formula(+Goal, +Formula) is semidet",
        |m, [goal, formula]| post(m, goal, |s| s.impose(formula, None, 0)),
        "Formula holds."
    ),
];

impl Session<'_> {
    fn all_different(&mut self, terms: Cell, by_matching: bool) -> Posted {
        let variables = self.variables(terms)?;
        self.post(Constraint::AllDifferent { variables, by_matching })
    }

    fn circuit(&mut self, terms: Cell) -> Posted {
        let successors = self.variables(terms)?;
        self.post(Constraint::Circuit { successors })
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
        let (index, items, result) = (self.variable(index)?, self.variables(items)?, self.variable(item)?);
        self.post(Constraint::Element { index, items, result })
    }

    fn counts(&mut self, terms: Cell, values: Cell, counts: Cell) -> Posted {
        let (variables, values, counts) = (self.variables(terms)?, self.values(values)?, self.variables(counts)?);
        let (allowed, mut missing) = (Set::of(values.iter().cloned()), Sum::from(Value::Word(variables.len() as i64)));
        for &var in &variables {
            self.fd.model.store.restrict(var, &allowed)?;
            self.spend(1)?;
        }
        for (value, count) in values.into_iter().zip(counts) {
            self.post(Constraint::Count { variables: variables.clone(), value, count })?;
            missing = missing.plus(-1, &count.into());
            self.spend(1)?;
        }
        self.post_linear(missing, Relation::Equal, None)
    }

    fn cumulative(&mut self, tasks: Cell, capacity: Cell) -> Posted {
        let capacity = self.variable(capacity)?;
        let mut found = Vec::new();
        for task in self.m.expect_list(tasks)? {
            let [start, duration, height] = self.variables(task)?[..] else {
                return Err(self.m.type_error("task", task).into());
            };
            found.push(Task { start, duration, height });
        }
        self.post(Constraint::Cumulative { tasks: found, capacity })
    }

    fn serialized(&mut self, starts: Cell, durations: Cell) -> Posted {
        let tasks = self.variables(starts)?.into_iter().zip(self.variables(durations)?).collect();
        self.post(Constraint::Serialized { tasks })
    }

    fn disjoint2(&mut self, terms: Cell) -> Posted {
        let mut rectangles = Vec::new();
        for term in self.m.expect_list(terms)? {
            let sides = self.m.expect_list(term)?.into_iter().map(|side| self.expression_variable(side));
            let [x, width, y, height] = sides.collect::<Posted<Vec<Var>>>()?[..] else {
                return Err(self.m.type_error("rectangle", term).into());
            };
            rectangles.push(Rectangle { x, width, y, height });
        }
        self.post(Constraint::Disjoint2 { rectangles })
    }

    fn values(&mut self, list: Cell) -> Posted<Vec<Value>> {
        self.m.expect_list(list)?.into_iter().map(|term| Ok(expect_value(self.m, term)?)).collect()
    }

    fn rows(&mut self, list: Cell) -> Posted<Rows> {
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

    pub(super) fn tuples_in(&mut self, tuples: Cell, rows: Cell, control: Option<Truth>) -> Posted {
        let (tuples, rows) = (self.m.expect_list(tuples)?, self.rows(rows)?);
        if control.is_some() {
            return self.reified_tuples_in(tuples, &rows, control);
        }
        let mut by_width = FxHashMap::<usize, Arc<Rows>>::default();
        for row in rows {
            Arc::make_mut(by_width.entry(row.len()).or_default()).push(row);
        }
        for tuple in tuples {
            let variables = self.variables(tuple)?;
            let rows = by_width.get(&variables.len()).cloned().unwrap_or_default();
            self.post(Constraint::Table { variables, rows })?;
        }
        Ok(())
    }

    /// Posts each tuple as a disjunction of the rows.
    fn reified_tuples_in(&mut self, tuples: Vec<Cell>, rows: &[Vec<Value>], control: Option<Truth>) -> Posted {
        let mut all = Vec::new();
        for tuple in tuples {
            let tuple = self.variables(tuple)?;
            let mut fits = Vec::new();
            for row in rows.iter().filter(|row| row.len() == tuple.len()) {
                let cells: Vec<Truth> = row.iter().map(|_| self.fd.model.store.new_truth()).collect();
                for ((&var, value), &cell) in tuple.iter().zip(row).zip(&cells) {
                    self.post(Constraint::Member { var, set: Set::of([value.clone()]), control: Some(cell) })?;
                }
                fits.push(self.count_reaches(cells.len(), &cells)?);
            }
            all.push(self.count_reaches(1, &fits)?);
        }
        self.at_least(all.len(), &all, control)
    }

    fn count_reaches(&mut self, count: usize, literals: &[Truth]) -> Posted<Truth> {
        self.spend(1)?;
        let literal = self.fd.model.store.new_truth();
        self.at_least(count, literals, Some(literal)).map(|()| literal)
    }
}
