//! A tuple of variables is a row of a table, by the compact-table algorithm: the rows that still fit are a bit set.

use super::watching;
use crate::model::{Propagator, Status};
use crate::store::Event;
use crate::{Model, Outcome, Store, Var, require};
use std::collections::BTreeMap;
use std::rc::Rc;

/// The words of a bit set of rows that are not zero, each with its index.
type Rows = Vec<(usize, u64)>;

struct Column {
    /// Sorted, each with the rows that have it.
    values: Vec<i64>,
    rows: Vec<Rows>,
}

/// Many constraints may share one.
pub struct Table {
    columns: Vec<Column>,
    row_count: usize,
}

impl Table {
    /// The values are narrow. Rows of another width are left out.
    pub fn new(width: usize, rows: &[Vec<i64>]) -> Table {
        let rows: Vec<&Vec<i64>> = rows.iter().filter(|row| row.len() == width).collect();
        let column = |position: usize| {
            let mut found = BTreeMap::<i64, Rows>::new();
            for (number, row) in rows.iter().enumerate() {
                let words = found.entry(row[position]).or_default();
                match words.last_mut() {
                    Some((index, word)) if *index == number / 64 => *word |= 1 << (number % 64),
                    _ => words.push((number / 64, 1 << (number % 64))),
                }
            }
            let (values, rows) = found.into_iter().unzip();
            Column { values, rows }
        };
        Table { columns: (0..width).map(column).collect(), row_count: rows.len() }
    }
}

impl Column {
    fn rows_with(&self, value: i64) -> &[(usize, u64)] {
        self.values.binary_search(&value).map_or(&[], |index| &self.rows[index])
    }
}

/// The memory has the size of each domain at the latest run, and then the rows that fit.
struct InTable {
    variables: Vec<Var>,
    table: Rc<Table>,
    mask: Vec<u64>,
}

impl Model {
    pub fn post_table(&mut self, variables: &[Var], table: Rc<Table>) -> Outcome {
        require(table.row_count > 0)?;
        variables
            .iter()
            .zip(&table.columns)
            .try_for_each(|(&var, column)| self.store.keep_only(var, &column.values))?;
        let mut distinct = Vec::new();
        for &var in variables {
            let is_repeated = distinct.contains(&var);
            distinct.push(if is_repeated { self.copy_of(var)? } else { var });
        }
        let (scope, mask) = (watching(distinct.clone(), Event::Domain), vec![0; table.row_count.div_ceil(64)]);
        self.post(InTable { variables: distinct, table, mask }, scope);
        Ok(())
    }
}

impl Propagator for InTable {
    fn propagate(&mut self, store: &mut Store) -> Outcome<Status> {
        let width = self.variables.len();
        let columns = || self.variables.iter().copied().zip(&self.table.columns).enumerate();
        for (position, (var, column)) in columns() {
            if store.memory()[position] != store.size(var) {
                self.mask.fill(0);
                store
                    .values(var)
                    .flat_map(|value| column.rows_with(value))
                    .for_each(|&(index, word)| self.mask[index] |= word);
                (width..).zip(&self.mask).for_each(|(index, word)| store.remember(index, store.memory()[index] & word));
            }
        }
        for (position, (var, column)) in columns() {
            let fits = |store: &Store, value| {
                column.rows_with(value).iter().any(|&(index, word)| store.memory()[width + index] & word != 0)
            };
            store.retain(var, fits)?;
            store.remember(position, store.size(var));
        }
        let mut open = self.variables.iter().filter(|&&var| !store.is_fixed(var));
        Ok(Status::entailed_if(open.nth(1).is_none()))
    }

    fn is_costly(&self) -> bool {
        true
    }

    fn memory(&self) -> Vec<u64> {
        [vec![0; self.variables.len()], vec![!0; self.mask.len()]].concat()
    }
}
