//! A tuple of variables is a row of a table, by the compact-table algorithm: the rows that still fit are a bit set.

use super::small_table::{InSmallTable, RowBits};
use super::watching;
use crate::domain::{narrow, ones};
use crate::ledger::Charge;
use crate::propagation::{Monitor, Propagator, Status};
use crate::store::Event;
use crate::{Constraint, Model, Outcome, Set, Store, Value, Var, require};
use ponens_model::Rows;
use rustc_hash::{FxHashMap, FxHashSet};
use std::collections::BTreeMap;
use std::sync::{Arc, Weak};

/// Rows are looked at one by one once this many times as many words of them have gone as are left.
const FEW_ROWS_RATIO: usize = 16;

/// Repeated variables in a tuple of up to this length are found without a hash table.
const MAX_COMPARED: usize = 16;

/// The words of a bit set of rows that are not zero, each with its index.
type RowSet = Vec<(usize, u64)>;

/// The rows in a word of a bit set.
fn numbers(index: usize, word: u64) -> impl Iterator<Item = usize> {
    ones(word).map(move |bit| 64 * index + bit)
}

pub(super) struct Column {
    /// Sorted, each with the rows that have it.
    values: Vec<i64>,
    rows: Vec<RowSet>,
    /// By row.
    cells: Vec<i64>,
    /// Empty unless the column has wide values. Then they are here, and `values` are their positions, counted from 1.
    wide: Vec<Value>,
    /// The rows of each value from the least on. Empty unless they fit [`RowBits`], and the values a small domain.
    row_bits: Vec<RowBits>,
}

/// Many constraints may share one.
pub(super) struct Table {
    pub columns: Vec<Column>,
    pub rows: Arc<Rows>,
    _charge: Charge,
}

impl Table {
    fn new(store: &Store, rows: Arc<Rows>, monitor: &mut dyn Monitor) -> Outcome<Table> {
        let mut columns = Vec::new();
        for position in 0..rows.first().map_or(0, Vec::len) {
            columns.push(Column::new(rows.iter().map(|row| &row[position])));
            store.spend(rows.len(), monitor)?;
        }
        let row_bytes = size_of::<Vec<Value>>() + columns.len() * size_of::<Value>();
        let _charge = store.ledger.charge(rows.len() * row_bytes + columns.iter().map(Column::bytes).sum::<usize>());
        Ok(Table { columns, rows, _charge })
    }

    fn is_wide(&self) -> bool {
        self.columns.iter().any(|column| !column.wide.is_empty())
    }
}

/// The tables that are in use, by the address of their rows.
#[derive(Default)]
pub(crate) struct Tables(FxHashMap<usize, Weak<Table>>);

impl Tables {
    fn of(&mut self, store: &Store, rows: Arc<Rows>, monitor: &mut dyn Monitor) -> Outcome<Arc<Table>> {
        let address = Arc::as_ptr(&rows).addr();
        if let Some(table) = self.0.get(&address).and_then(Weak::upgrade) {
            return Ok(table);
        }
        if self.0.len() == self.0.capacity() {
            self.0.retain(|_, table| table.strong_count() > 0);
            self.0.reserve(self.0.len());
        }
        let table = Arc::new(Table::new(store, rows, monitor)?);
        self.0.insert(address, Arc::downgrade(&table));
        Ok(table)
    }
}

impl Column {
    fn new<'a>(cells: impl ExactSizeIterator<Item = &'a Value>) -> Column {
        let row_count = cells.len();
        let mut found = BTreeMap::<&Value, RowSet>::new();
        for (number, cell) in cells.enumerate() {
            let words = found.entry(cell).or_default();
            match words.last_mut() {
                Some((index, word)) if *index == number / 64 => *word |= 1 << (number % 64),
                _ => words.push((number / 64, 1 << (number % 64))),
            }
        }
        let (values, wide): (Vec<i64>, _) = match found.keys().map(|value| narrow(value)).collect() {
            Some(words) => (words, Vec::new()),
            None => ((1..=found.len() as i64).collect(), found.keys().copied().cloned().collect()),
        };
        let rows: Vec<RowSet> = found.into_values().collect();
        let mut cells = vec![0; row_count];
        for (&value, words) in values.iter().zip(&rows) {
            words.iter().flat_map(|&(index, word)| numbers(index, word)).for_each(|row| cells[row] = value);
        }
        let mut row_bits = Vec::new();
        let span = values[values.len() - 1] - values[0];
        if row_count <= RowBits::BITS as usize && span < 64 && wide.is_empty() {
            row_bits.resize(span as usize + 1, 0);
            cells.iter().enumerate().for_each(|(row, value)| row_bits[(value - values[0]) as usize] |= 1 << row);
        }
        Column { values, rows, cells, wide, row_bits }
    }

    #[inline]
    pub fn row_bits_from(&self, value: i64) -> &[RowBits] {
        &self.row_bits[(value - self.values[0]) as usize..]
    }

    fn bytes(&self) -> usize {
        let rows = self.rows.iter().map(|rows| size_of_val(rows) + rows.capacity() * size_of::<(usize, u64)>());
        let wide = self.wide.iter().map(|value| size_of_val(value) + value.heap_bytes());
        size_of::<Column>()
            + size_of_val(&self.values[..])
            + size_of_val(&self.cells[..])
            + size_of_val(&self.row_bits[..])
            + rows.chain(wide).sum::<usize>()
    }

    fn rows_with(&self, value: i64) -> &[(usize, u64)] {
        // Most columns have no gaps.
        let guess = (value - self.values[0]) as usize;
        if self.values.get(guess) == Some(&value) {
            return &self.rows[guess];
        }
        self.values.binary_search(&value).map_or(&[], |index| &self.rows[index])
    }
}

/// The memory has the size of each domain at the latest run, then the rows that fit, and last how many words of those
/// are not zero.
struct InTable {
    variables: Vec<Var>,
    table: Arc<Table>,
    mask: Vec<u64>,
    /// The indices of the words of rows. Those that are not zero come first.
    words: Vec<usize>,
}

impl Model {
    pub(crate) fn post_table(&mut self, variables: Vec<Var>, rows: Arc<Rows>, monitor: &mut dyn Monitor) -> Outcome {
        require(!rows.is_empty())?;
        if let [var] = variables[..] {
            self.store.spend(rows.len(), monitor)?;
            return self.store.restrict(var, &Set::of(rows.iter().map(|row| row[0].clone())));
        }
        let table = self.tables.of(&self.store, rows, monitor)?;
        if table.is_wide() {
            let whole = Constraint::Table { variables: variables.clone(), rows: table.rows.clone() };
            return self.post_in_parts(whole, |model| model.post_columns(&variables, table));
        }
        self.post_columns(&variables, table)
    }

    fn post_columns(&mut self, variables: &[Var], table: Arc<Table>) -> Outcome {
        // The propagator needs variables that are narrow, and all different.
        let (mut distinct, mut seen) = (Vec::with_capacity(variables.len()), FxHashSet::default());
        let mut is_new = |var: Var, earlier: &[Var]| {
            if variables.len() <= MAX_COMPARED { !earlier.contains(&var) } else { seen.insert(var) }
        };
        for (&var, column) in variables.iter().zip(&table.columns) {
            if column.wide.is_empty() {
                self.store.keep_only(var, &column.values)?;
                distinct.push(if is_new(var, &distinct) { var } else { self.copy_of(var)? });
            } else {
                let position = self.store.new_var(Value::Inf, Value::Sup);
                let items = column.wide.iter().map(|value| self.store.constant(value.clone())).collect();
                self.post_element(position, items, var)?;
                distinct.push(position);
            }
        }
        if table.columns.iter().all(|column| !column.row_bits.is_empty()) {
            self.add(InSmallTable { variables: distinct[..].into(), table }, watching(distinct, Event::Domain));
            return Ok(());
        }
        let (scope, mask) = (watching(distinct.clone(), Event::Domain), vec![0; table.rows.len().div_ceil(64)]);
        self.add(InTable { variables: distinct, table, words: (0..mask.len()).collect(), mask }, scope);
        Ok(())
    }
}

impl InTable {
    fn has_few_rows(&self, live: usize) -> bool {
        live * FEW_ROWS_RATIO <= self.words.len()
    }

    /// Drops the rows whose value at a position is gone. Returns how many words are still live.
    fn drop_rows(
        &mut self,
        store: &mut Store,
        position: usize,
        mut live: usize,
        monitor: &mut dyn Monitor,
    ) -> Outcome<usize> {
        let (width, var, column) = (self.variables.len(), self.variables[position], &self.table.columns[position]);
        if self.has_few_rows(live) {
            for &index in &self.words[..live] {
                let kept =
                    numbers(index, store.memory()[width + index]).filter(|&row| store.contains(var, column.cells[row]));
                self.mask[index] = kept.fold(0, |word, row| word | 1 << (row % 64));
            }
            store.spend(64 * live, monitor)?;
        } else {
            self.words[..live].iter().for_each(|&index| self.mask[index] = 0);
            let mut visited = 0;
            store.values(var).map(|value| column.rows_with(value)).for_each(|rows| {
                rows.iter().for_each(|&(index, word)| self.mask[index] |= word);
                visited += rows.len();
            });
            store.spend(visited, monitor)?;
        }
        for place in (0..live).rev() {
            let index = self.words[place];
            let word = store.memory()[width + index] & self.mask[index];
            store.remember(width + index, word);
            if word == 0 {
                live -= 1;
                self.words.swap(place, live);
            }
        }
        Ok(live)
    }

    /// Drops the values at a position that no row has any more.
    fn drop_values(&self, store: &mut Store, position: usize, live: usize) -> Outcome {
        let (width, var, column) = (self.variables.len(), self.variables[position], &self.table.columns[position]);
        if !self.has_few_rows(live) {
            return store.retain(var, |store, value| {
                column.rows_with(value).iter().any(|&(index, word)| store.memory()[width + index] & word != 0)
            });
        }
        let rows = self.words[..live].iter().flat_map(|&index| numbers(index, store.memory()[width + index]));
        let mut values: Vec<i64> = rows.map(|row| column.cells[row]).collect();
        values.sort_unstable();
        values.dedup();
        if values.len() as u64 == store.size(var) { Ok(()) } else { store.keep_only(var, &values) }
    }
}

impl Propagator for InTable {
    fn propagate(&mut self, store: &mut Store, monitor: &mut dyn Monitor) -> Outcome<Status> {
        let live_count_at = self.variables.len() + self.words.len();
        let mut live = store.memory()[live_count_at] as usize;
        for position in 0..self.variables.len() {
            if store.memory()[position] != store.size(self.variables[position]) {
                live = self.drop_rows(store, position, live, monitor)?;
            }
        }
        require(live > 0)?;
        store.remember(live_count_at, live as u64);
        for (position, &var) in self.variables.iter().enumerate() {
            if !store.is_fixed(var) {
                self.drop_values(store, position, live)?;
            }
            store.remember(position, store.size(var));
        }
        let mut open = self.variables.iter().filter(|&&var| !store.is_fixed(var));
        Ok(Status::entailed_or_settled(open.nth(1).is_none()))
    }

    fn constraint(&self) -> Option<Constraint> {
        let rows = self.table.rows.clone();
        (!self.table.is_wide()).then(|| Constraint::Table { variables: self.variables.clone(), rows })
    }

    fn heap_bytes(&self) -> usize {
        size_of_val(&self.variables[..]) + size_of_val(&self.mask[..]) + size_of_val(&self.words[..])
    }

    fn is_costly(&self) -> bool {
        true
    }

    fn memory(&self) -> Vec<u64> {
        let all_rows =
            (0..self.words.len()).map(|index| !0 >> (64 * (index + 1)).saturating_sub(self.table.rows.len()));
        self.variables.iter().map(|_| 0).chain(all_rows).chain([self.words.len() as u64]).collect()
    }
}
