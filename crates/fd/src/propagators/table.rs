//! A tuple of variables is a row of a table, by the compact-table algorithm: the rows that still fit are a bit set.

use super::watching;
use crate::domain::narrow;
use crate::ledger::Charge;
use crate::propagation::{Monitor, Propagator, Status};
use crate::store::Event;
use crate::{Model, Outcome, Store, Value, Var, require};
use rustc_hash::FxHashSet;
use std::collections::BTreeMap;
use std::sync::Arc;

/// The words of a bit set of rows that are not zero, each with its index.
type Rows = Vec<(usize, u64)>;

struct Column {
    /// Sorted, each with the rows that have it.
    values: Vec<i64>,
    rows: Vec<Rows>,
    /// Empty unless the column has wide values. Then they are here, and `values` are their positions, counted from 1.
    wide: Vec<Value>,
}

/// Many constraints may share one.
pub struct Table {
    columns: Vec<Column>,
    row_count: usize,
    _charge: Charge,
}

impl Table {
    /// Rows of another width are left out.
    pub fn new(store: &Store, width: usize, rows: &[Vec<Value>], monitor: &mut dyn Monitor) -> Outcome<Table> {
        let rows: Vec<&Vec<Value>> = rows.iter().filter(|row| row.len() == width).collect();
        let mut columns = Vec::new();
        for position in 0..width {
            columns.push(Column::new(rows.iter().map(|row| &row[position])));
            store.spend(rows.len(), monitor)?;
        }
        let _charge = store.ledger.charge(columns.iter().map(Column::bytes).sum());
        Ok(Table { columns, row_count: rows.len(), _charge })
    }
}

impl Column {
    fn new<'a>(cells: impl Iterator<Item = &'a Value>) -> Column {
        let mut found = BTreeMap::<&Value, Rows>::new();
        for (number, cell) in cells.enumerate() {
            let words = found.entry(cell).or_default();
            match words.last_mut() {
                Some((index, word)) if *index == number / 64 => *word |= 1 << (number % 64),
                _ => words.push((number / 64, 1 << (number % 64))),
            }
        }
        let (values, wide) = match found.keys().map(|value| narrow(value)).collect() {
            Some(words) => (words, Vec::new()),
            None => ((1..=found.len() as i64).collect(), found.keys().copied().cloned().collect()),
        };
        Column { values, rows: found.into_values().collect(), wide }
    }

    fn bytes(&self) -> usize {
        let rows = self.rows.iter().map(|rows| size_of_val(rows) + rows.capacity() * size_of::<(usize, u64)>());
        let wide = self.wide.iter().map(|value| size_of_val(value) + value.heap_bytes());
        size_of::<Column>() + size_of_val(&self.values[..]) + rows.chain(wide).sum::<usize>()
    }

    fn rows_with(&self, value: i64) -> &[(usize, u64)] {
        self.values.binary_search(&value).map_or(&[], |index| &self.rows[index])
    }
}

/// The memory has the size of each domain at the latest run, and then the rows that fit.
struct InTable {
    variables: Vec<Var>,
    table: Arc<Table>,
    mask: Vec<u64>,
}

impl Model {
    pub fn post_table(&mut self, variables: &[Var], table: Arc<Table>) -> Outcome {
        require(table.row_count > 0)?;
        // The propagator needs variables that are narrow, and all different.
        let (mut distinct, mut seen) = (Vec::new(), FxHashSet::default());
        for (&var, column) in variables.iter().zip(&table.columns) {
            if column.wide.is_empty() {
                self.store.keep_only(var, &column.values)?;
                distinct.push(if seen.insert(var) { var } else { self.copy_of(var)? });
            } else {
                let position = self.store.new_var(Value::Inf, Value::Sup);
                let items = column.wide.iter().map(|value| self.store.constant(value.clone())).collect();
                self.post_element(position, items, var)?;
                distinct.push(position);
            }
        }
        let (scope, mask) = (watching(distinct.clone(), Event::Domain), vec![0; table.row_count.div_ceil(64)]);
        self.post(InTable { variables: distinct, table, mask }, scope);
        Ok(())
    }
}

impl Propagator for InTable {
    fn propagate(&mut self, store: &mut Store, monitor: &mut dyn Monitor) -> Outcome<Status> {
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
                store.spend(self.table.row_count, monitor)?;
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
        Ok(Status::entailed_or_settled(open.nth(1).is_none()))
    }

    fn heap_bytes(&self) -> usize {
        size_of_val(&self.variables[..]) + size_of_val(&self.mask[..])
    }

    fn is_costly(&self) -> bool {
        true
    }

    fn memory(&self) -> Vec<u64> {
        [vec![0; self.variables.len()], vec![!0; self.mask.len()]].concat()
    }
}
