//! A tuple of small variables is a row of a short table. The rows that fit are found anew in each run, as two words.

use super::table::Table;
use crate::domain::ones;
use crate::propagation::{Monitor, Propagator, Status};
use crate::{Constraint, Outcome, Store, Var, require};
use smallvec::SmallVec;
use std::sync::Arc;

/// A bit for each row.
pub(super) type RowBits = u128;

/// The variables are all different, and have only values of their columns.
pub(super) struct InSmallTable {
    pub variables: SmallVec<[Var; 4]>,
    pub table: Arc<Table>,
}

impl Propagator for InSmallTable {
    fn propagate(&mut self, store: &mut Store, _: &mut dyn Monitor) -> Outcome<Status> {
        let places = || self.variables.iter().copied().zip(&self.table.columns);
        let mut fitting = RowBits::MAX;
        for (var, column) in places() {
            let rows = column.row_bits_from(store.min(var));
            fitting &= ones(store.bits(var)).fold(0, |all, position| all | rows[position]);
        }
        require(fitting != 0)?;
        let mut open = 0;
        for (var, column) in places() {
            if store.bits(var) != 1 {
                let rows = column.row_bits_from(store.min(var));
                let is_kept = |position: usize| u64::from(rows[position] & fitting != 0);
                let kept = ones(store.bits(var)).fold(0, |kept, position| kept | is_kept(position) << position);
                store.keep_bits(var, kept)?;
                open += usize::from(!kept.is_power_of_two());
            }
        }
        Ok(Status::entailed_or_settled(open <= 1))
    }

    fn constraint(&self) -> Option<Constraint> {
        Some(Constraint::Table { variables: self.variables.to_vec(), rows: self.table.rows.clone() })
    }

    fn heap_bytes(&self) -> usize {
        size_of_val(&self.variables[..])
    }

    fn is_costly(&self) -> bool {
        true
    }
}
