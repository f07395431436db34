//! Runs, inspects and retracts clauses through a clause table: for predicates that change, and for large ones.
//!
//! A fact is unified straight from its stored form. A rule gets code of its own when it is first run.

use super::{Owner, Pc};
use crate::db::{Clause, Cursor, Found, Key, PredicateId, Purpose, Row, SharedTable, Table, Variant};
use crate::memory::ChoiceKind;
use crate::shared::Shared;
use crate::term::{Atom, Cell, FlatSlice, copy_few};
use crate::{Machine, Res, Stacks};
use smallvec::SmallVec;

impl Machine {
    #[inline(never)]
    pub(super) fn call_clauses(&mut self, id: PredicateId, at: Pc) -> Pc {
        let result = self.search_for_call(id);
        self.conclude(result, at)
    }

    /// Starts a call whose arguments are in the registers.
    #[inline(always)]
    pub(super) fn search_for_call(&mut self, id: PredicateId) -> Res<bool> {
        let Variant { origin, purpose } = self.program.db[id].as_variant();
        self.start_search(origin, purpose)
    }

    /// For a built-in with [`Effect::Control`](crate::Effect::Control): enumerates the clauses that unify with a
    /// dereferenced `head` and with `body`, for a `purpose` other than calling.
    #[inline(always)]
    pub(crate) fn search_clauses(&mut self, id: PredicateId, head: Cell, body: Cell, purpose: Purpose) -> Res<bool> {
        let (id, args) = (self.program.db[id].worker.unwrap_or(id), self.stacks.heap.args(head));
        copy_few(&mut self.registers, args);
        self.registers[args.len()] = body;
        if self.program.db[id].incremental {
            self.note_incremental_call(id);
        }
        if purpose == Purpose::Inspect && self.program.db[id].census().rules > 0 {
            let variant = self.program.variant(id, purpose);
            self.jump = Some(self.burn_fuel_and_enter(variant));
            return Ok(true);
        }
        self.search_table(id, purpose)
    }

    #[inline(never)]
    fn search_table(&mut self, id: PredicateId, purpose: Purpose) -> Res<bool> {
        self.start_search(id, purpose)
    }

    #[inline(always)]
    fn start_search(&mut self, id: PredicateId, purpose: Purpose) -> Res<bool> {
        let predicate = &self.program.db[id];
        let (Some(shared), arity) = (predicate.table.clone(), predicate.functor.arity()) else { return Ok(false) };
        let (mut table, barrier) = (shared.borrow_mut(), self.stacks.choices.len());
        if table.ends_in_rule && purpose.runs_the_body() {
            self.prepare_for_no_matching_rule(id);
        }
        let heap = &self.stacks.heap;
        let first = if arity > 0 { Key::of(&heap.cells, heap.deref(self.registers[0])) } else { None };
        let sole = if let Some(first) = first { table.sole_candidate(first) } else { None };
        let found = sole.unwrap_or_else(|| self.first_of_several(&shared, &mut table, purpose, barrier));
        drop(table);
        let Some(found) = found else { return Ok(false) };
        self.try_row(shared, found, purpose, barrier)
    }

    /// The first clause that may match, with a choice point for the others.
    #[inline(never)]
    fn first_of_several(
        &mut self,
        shared: &SharedTable,
        table: &mut Table,
        purpose: Purpose,
        barrier: usize,
    ) -> Option<Found> {
        let (heap, arity) = (&self.stacks.heap, table.arity());
        let args = &mut self.registers[..arity];
        let mut position = table.search(heap, args, self.program.db.generation());
        let found = table.next(&mut position, heap, args)?;
        if let Some(next) = self.look_ahead(table, &mut position, arity, purpose) {
            let level = self.stacks.choices.len();
            self.stacks.drop_cursors_from(level);
            self.push_choice_over_registers(ChoiceKind::Clauses, arity + purpose.extra_registers());
            self.stacks.cursors.push(Cursor { level, barrier, purpose, table: shared.clone(), next, position });
        }
        Some(found)
    }

    /// The choice point at `level` has been restored into the registers. It stays while there is another clause.
    pub(super) fn redo_clauses(&mut self, level: usize, saved: usize) -> Res<bool> {
        self.pass_safe_point_of_redo(saved)?;
        self.stacks.drop_cursors_from(level + 1);
        let cursor = self.stacks.cursors.last().expect("the choice point has a cursor");
        let (&Cursor { barrier, purpose, next: found, mut position, .. }, shared) = (cursor, cursor.table.clone());
        let arity = saved - purpose.extra_registers();
        let next = self.look_ahead(&mut shared.borrow_mut(), &mut position, arity, purpose);
        if let Some((next, cursor)) = next.zip(self.stacks.cursors.last_mut()) {
            (cursor.next, cursor.position) = (next, position);
            self.stacks.drop_choices(level + 1);
        } else {
            self.stacks.cursors.pop();
            self.stacks.drop_choices(level);
        }
        self.try_row(shared, found, purpose, barrier)
    }

    /// A cut in the clause will keep `barrier` choice points.
    #[inline(always)]
    fn try_row(&mut self, shared: SharedTable, found: Found, purpose: Purpose, barrier: usize) -> Res<bool> {
        let table = shared.borrow();
        let row = table.row(found);
        if let Row::Clause(clause) = row
            && purpose.runs_the_body()
            && row.is_rule()
        {
            let clause = clause.clone();
            drop(table);
            self.jump = Some(self.enter_clause(&clause, self.program.db[clause.predicate].module, purpose, barrier)?);
            return Ok(true);
        }
        if purpose == Purpose::Interpret {
            return self.interpret_row(&table, found);
        }
        if !self.unify_head(row) {
            return Ok(false);
        }
        if purpose.runs_the_body() {
            return Ok(true);
        }
        let (wanted, clause) = (self.stacks.heap.deref(self.registers[row.arguments().0.len()]), table.id(found));
        let body = if purpose == Purpose::Identify { self.stacks.heap.arg(wanted, 0) } else { wanted };
        let is_unified = match row {
            Row::Clause(rule) => self.unify_flat(&rule.term, rule.body(), body),
            _ => body == Cell::TRUE || self.unify(body, Cell::TRUE),
        };
        drop(table);
        drop(shared);
        if is_unified && purpose == Purpose::Identify {
            let reference = self.program.db.reference_to(clause);
            return Ok(self.unify(self.stacks.heap.arg(wanted, 1), reference));
        }
        if is_unified && purpose == Purpose::Retract {
            // By the logical update view, this succeeds even if the clause has been erased since the call began.
            self.erase(clause, Some(found));
        }
        Ok(is_unified)
    }

    /// Unifies the first registers with the arguments of a clause's head.
    #[inline(always)]
    pub(super) fn unify_head(&mut self, row: Row) -> bool {
        match row {
            Row::Values(values) => {
                for (&register, &value) in self.registers.iter().zip(values) {
                    match self.stacks.heap.deref(register) {
                        argument if argument == value => {}
                        argument if argument.is_var() => self.stacks.bind(argument, value),
                        _ => return false,
                    }
                }
                true
            }
            Row::Fact(term) => self.unify_stored_head(term),
            Row::Clause(clause) => self.unify_stored_head(clause.term.as_slice()),
        }
    }

    fn unify_stored_head(&mut self, term: FlatSlice) -> bool {
        self.stacks.heap.reset_bindings(&term);
        let mut parts = term.args(term.root(0)).iter().enumerate();
        parts.all(|(position, &part)| self.unify_flat(&term, part, self.registers[position]))
    }

    /// Erases every clause whose head unifies with a dereferenced `head`.
    pub(crate) fn erase_matching(&mut self, id: PredicateId, head: Cell) {
        let Some(shared) = self.program.db[id].table.clone() else { return };
        let (heap, mut table) = (&self.stacks.heap, shared.borrow_mut());
        let mut args = SmallVec::<[Cell; 8]>::from(heap.args(head));
        let mut position = table.search(heap, &mut args, self.program.db.generation());
        let mut matching = SmallVec::<[_; 4]>::new();
        while let Some(found) = table.next(&mut position, &self.stacks.heap, &args) {
            if self.head_matches(&table, found, head) {
                matching.push((table.id(found), found));
            }
        }
        drop(table);
        drop(shared);
        matching.into_iter().for_each(|(clause, found)| self.erase(clause, Some(found)));
    }

    /// Unlike [`Machine::unify_head`], this leaves the registers, and everything else, as they are.
    fn head_matches(&mut self, table: &Table, found: Found, head: Cell) -> bool {
        let top = self.stacks.heap.top();
        let term = match table.row(found) {
            Row::Values(values) => {
                let mut pairs = values.iter().enumerate();
                return self
                    .tentatively(|m| pairs.all(|(index, &value)| m.unify(m.stacks.heap.arg(head, index), value)));
            }
            Row::Fact(term) => term,
            Row::Clause(clause) => clause.term.as_slice(),
        };
        self.stacks.heap.reset_bindings(&term);
        let matches = self.tentatively(|m| m.unify_flat(&term, term.root(0), head));
        self.stacks.heap.cells.truncate(top);
        matches
    }

    /// The code of one clause, set to cut back to `level`.
    pub(super) fn enter_clause(
        &mut self,
        clause: &Shared<Clause>,
        module: Atom,
        purpose: Purpose,
        level: usize,
    ) -> Res<Pc> {
        let entry = match clause.code_for(purpose).get() {
            Some(entry) => entry,
            None => self
                .compile_first(&Owner::Clause { clause: clause.clone(), module, purpose })
                .map_err(|flaw| self.error_for(flaw))?,
        };
        self.stacks.cut_barrier = level;
        Ok(entry)
    }
}

impl Stacks {
    /// A cut leaves cursors behind; they go when their place is needed, or at a collection.
    fn drop_cursors_from(&mut self, level: usize) {
        while self.cursors.pop_if(|cursor| cursor.level >= level).is_some() {}
    }

    pub(crate) fn drop_stale_cursors(&mut self) {
        let choices = &self.choices;
        self.cursors.retain(|cursor| {
            choices.get(cursor.level).is_some_and(|choice| matches!(choice.kind, ChoiceKind::Clauses))
        });
    }
}
