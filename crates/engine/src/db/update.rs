//! Adding and erasing clauses, and who may.

use super::{Clause, ClauseId, Database, Found, Location, Predicate, PredicateId, Row, Table, Written};
use crate::shared::Shared;
use crate::term::{Atom, Cell, Flat, Flaw, Functor, Heap, Tag, atoms};
use crate::{Machine, Program, Res};
use smallvec::SmallVec;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Placement {
    First,
    Last,
}

/// The predicates of ISO Prolog and the usual directives, which no module may redefine. Other built-ins give way to a user's definition.
const PROTECTED: &str = ",/2 ;/2 ->/2 *->/2 !/0 :/2 \\+/1 true/0 fail/0 false/0 call/1 call/2 call/3 call/4 call/5 \
    call/6 call/7 call/8 once/1 repeat/0 catch/3 throw/1 halt/0 halt/1 =/2 \\=/2 ==/2 \\==/2 @</2 @=</2 @>/2 @>=/2 \
    compare/3 unify_with_occurs_check/2 subsumes_term/2 var/1 nonvar/1 atom/1 number/1 integer/1 float/1 atomic/1 \
    compound/1 callable/1 ground/1 acyclic_term/1 functor/3 arg/3 =../2 copy_term/2 term_variables/2 is/2 =:=/2 \
    =\\=/2 </2 =</2 >/2 >=/2 length/2 sort/2 keysort/2 findall/3 bagof/3 setof/3 asserta/1 assertz/1 retract/1 \
    retractall/1 abolish/1 clause/2 current_predicate/1 predicate_property/2 dynamic/1 discontiguous/1 multifile/1 \
    initialization/1 use_module/1 use_module/2 ensure_loaded/1 \
    current_prolog_flag/2 set_prolog_flag/2 op/3 current_op/3 char_conversion/2 \
    current_char_conversion/2 phrase/2 phrase/3 atom_length/2 atom_chars/2 atom_codes/2 char_code/2 number_chars/2 \
    number_codes/2 atom_concat/3 sub_atom/5 open/3 open/4 close/1 close/2 current_input/1 current_output/1 \
    set_input/1 set_output/1 stream_property/2 set_stream_position/2 at_end_of_stream/0 at_end_of_stream/1 \
    flush_output/0 flush_output/1 get_char/1 get_char/2 peek_char/1 peek_char/2 put_char/1 put_char/2 get_code/1 \
    get_code/2 peek_code/1 peek_code/2 put_code/1 put_code/2 get_byte/1 get_byte/2 peek_byte/1 peek_byte/2 \
    put_byte/1 put_byte/2 nl/0 nl/1 read/1 read/2 read_term/2 read_term/3 write/1 write/2 writeq/1 writeq/2 \
    write_canonical/1 write_canonical/2 write_term/2 write_term/3";

/// The arguments of a fact, if they are all immediate.
#[inline]
fn values_of_fact(heap: &Heap, head: Cell, body: Cell) -> Option<SmallVec<[Cell; 8]>> {
    let mut values = SmallVec::new();
    for &argument in heap.args(head) {
        values.push(Some(heap.deref(argument)).filter(|value| value.is_immediate())?);
    }
    let is_plain = head.is_immediate() || (head.tag() == Tag::Struct && !values.is_empty());
    (body == Cell::TRUE && is_plain).then_some(values)
}

impl Program {
    /// Whether this is a control construct or a built-in of ISO Prolog.
    pub fn is_protected(&mut self, functor: Functor) -> bool {
        self.resolve(atoms::SYSTEM, functor).is_some() && {
            let indicator = format!("{}/{}", self.atoms.text(functor.name()), functor.arity());
            PROTECTED.split(' ').any(|protected| protected == indicator)
        }
    }

    pub fn make_dynamic(&mut self, id: PredicateId) {
        self.db[id].dynamic = true;
        self.retire_code(id);
    }

    /// A predicate without clauses stays dynamic, as it would otherwise be undefined.
    pub(crate) fn make_static(&mut self, id: PredicateId) {
        self.db[id].dynamic &= self.db[id].clause_count() == 0;
        self.retire_code(id);
    }

    /// `Name/Arity`, qualified unless the predicate is in `user` or comes with the system.
    pub(crate) fn predicate_indicator(&self, id: PredicateId, heap: &mut Heap) -> Cell {
        let Predicate { module, functor, .. } = self.db[id];
        let indicator = heap.indicator(functor);
        if module == atoms::USER || self.db[id].is_shipped() { indicator } else { heap.qualify(indicator, module) }
    }

    /// Adds a last clause that the system itself has made. No limit is looked at, as a program that has run out of
    /// memory must still be able to call the libraries.
    pub(crate) fn add_own_clause(
        &mut self,
        id: PredicateId,
        heap: &mut Heap,
        head: Cell,
        body: Cell,
    ) -> Result<(), Flaw> {
        let rule = heap.matches(body, atoms::SINGLE_SIDED);
        let term = heap.flatten(&[head, rule.map_or(body, |[body]| body)], usize::MAX)?;
        self.insert_term(id, term, rule.is_some(), Placement::Last, None, None);
        Ok(())
    }

    fn insert_term(
        &mut self,
        id: PredicateId,
        term: Flat,
        single_sided: bool,
        placement: Placement,
        location: Option<Location>,
        written: Option<Box<Written>>,
    ) -> ClauseId {
        if written.is_none()
            && Row::is_packed(&term)
            && self.db[id].table.as_ref().is_none_or(|table| table.borrow().has_room_to_pack())
        {
            return self.insert(id, Row::Fact(term.as_slice()), placement, location);
        }
        let mut clause = Clause::new(term, id, location, &self.db.clause_bytes).written_as(written);
        clause.single_sided = single_sided;
        self.insert(id, Row::Clause(&Shared::new(clause)), placement, location)
    }

    #[inline]
    fn insert(&mut self, id: PredicateId, row: Row, placement: Placement, location: Option<Location>) -> ClauseId {
        let Database { predicates, generation, clause_bytes, .. } = &mut self.db;
        *generation += 1;
        let Predicate { table, functor, .. } = &mut predicates[id.0 as usize];
        let table = table.get_or_insert_with(|| Shared::new(Table::new(id, *functor, 1, clause_bytes.clone()).into()));
        table.borrow_mut().add(row, location, *generation, placement);
        self.retire_code(id);
        let clause = ClauseId { predicate: id, born: self.db.generation };
        if self.db.transactions.any_is_open() {
            self.note_addition(clause, placement);
        }
        clause
    }

    fn remove(&mut self, clause: ClauseId, likely: Option<Found>) {
        if self.db.transactions.any_is_open() {
            self.note_erasure(clause);
        }
        let (id, Database { predicates, generation, clause_bytes, .. }) = (clause.predicate, &mut self.db);
        let Some(shared) = &mut predicates[id.0 as usize].table else { return };
        let mut table = shared.borrow_mut();
        let Some(found) = table.find(clause, likely) else { return };
        *generation += 1;
        let is_wasteful = table.erase(found, *generation);
        if table.is_spent() && !Shared::has_other_owners(shared) {
            table.clear();
        }
        // A cursor would keep the old table beside the new, and a program must be able to empty a full memory.
        let has_room = || !Shared::has_other_owners(shared) || clause_bytes.get() < self.flags.memory_limit / 2;
        let compacted = if is_wasteful && has_room() { table.compacted() } else { None };
        drop(table);
        if let Some(compacted) = compacted {
            *shared = compacted;
        }
        self.retire_code(id);
        if !self.db[id].is_defined() {
            self.note_undefined(id);
        }
    }
}

impl Machine {
    /// `Name/Arity`, qualified unless the predicate is in `user` or comes with the system.
    pub fn predicate_indicator(&mut self, id: PredicateId) -> Cell {
        self.program.predicate_indicator(id, &mut self.stacks.heap)
    }

    /// The module, the plain head and the checked body of a clause that is added from `module`.
    #[inline]
    pub fn split_clause(&mut self, clause: Cell, module: Atom) -> Res<(Atom, Cell, Cell)> {
        let clause = self.stacks.heap.deref(clause);
        match self.stacks.heap.functor(clause).map(Functor::name) {
            None | Some(atoms::NECK | atoms::RULE_NECK | atoms::COLON) => {
                self.on_heap(|heap, max_bytes| heap.split_clause(clause, module, max_bytes))
            }
            Some(_) => Ok((module, clause, Cell::TRUE)),
        }
    }

    /// Erases a clause, unless that has been done. Calls that have started still see it. A search that has found it
    /// can say where.
    #[inline]
    pub(crate) fn erase(&mut self, clause: ClauseId, found: Option<Found>) {
        self.note_change(clause);
        self.program.remove(clause, found);
    }

    /// Erases the clauses whose locations pass the test.
    pub(crate) fn erase_clauses(&mut self, id: PredicateId, is_wanted: impl Fn(Option<Location>) -> bool) {
        self.program.db[id].clause_ids(is_wanted).into_iter().for_each(|clause| self.erase(clause, None));
    }

    /// The database's part of [`Machine::abolish`]: the predicate is undefined again.
    pub(crate) fn undefine(&mut self, id: PredicateId) {
        self.program.db[id].dynamic = true;
        self.erase_clauses(id, |_| true);
        self.program.retire_code(id);
        let predicate = &mut self.program.db[id];
        let was_called_specially = predicate.meta.take().is_some() || predicate.transparent;
        (predicate.dynamic, predicate.discontiguous, predicate.multifile) = (false, false, false);
        predicate.declared_dynamic = false;
        (predicate.det, predicate.transparent, predicate.table) = (false, false, None);
        if was_called_specially {
            self.program.unlink_name(self.program.db[id].functor.name());
        }
        self.program.note_undefined(id);
    }

    /// The module's own predicate, for a source file to define or to declare something about.
    pub fn predicate_to_define(&mut self, module: Atom, functor: Functor) -> Res<PredicateId> {
        let own = self.program.own_predicate(module, functor).filter(|&id| self.program.db[id].is_defined());
        let refused = match own.map(|id| &self.program.db[id]) {
            Some(predicate) => predicate.is_shipped() && !predicate.dynamic && !predicate.multifile,
            None => self.program.is_protected(functor),
        };
        if refused {
            let indicator = self.indicator(functor);
            return Err(self.permission_error("modify", "static_procedure", indicator));
        }
        if own.is_none() {
            self.program.name_changed(functor);
        }
        own.map_or_else(|| self.program.declare(module, functor), Ok).map_err(|flaw| self.error_for(flaw))
    }

    /// The dynamic predicate that `assertz/1` or `retractall/1` means. An undefined one becomes dynamic.
    #[inline]
    pub fn predicate_to_modify(&mut self, module: Atom, functor: Functor) -> Res<PredicateId> {
        let visible = self.program.resolve(module, functor);
        if let Some(id) = visible
            && (self.program.db[id].module == module || self.program.imported_from(module, functor).is_some())
        {
            if self.program.db[id].dynamic {
                return self.check_change(id).map(|()| id);
            }
            if !self.program.db[id].is_shipped() && self.program.db[id].clause_count() > 0 {
                let indicator = self.predicate_indicator(id);
                return Err(self.permission_error("modify", "static_procedure", indicator));
            }
        }
        let id = self.predicate_to_define(module, functor)?;
        if !self.is_main_thread() && !self.program.atoms.text(module).starts_with('$') {
            let indicator = self.predicate_indicator(id);
            return Err(self.change_is_not_shared(indicator));
        }
        self.note_new_dynamic(id);
        self.program.make_dynamic(id);
        Ok(id)
    }

    /// Adds a last clause from [`Machine::split_clause`], without asking who may.
    pub fn add_clause(&mut self, id: PredicateId, head: Cell, body: Cell, location: Option<Location>) -> Res<()> {
        self.store_clause(id, head, body, Placement::Last, location, None).map(drop)
    }

    /// Like [`Machine::add_clause`], at either end.
    pub(crate) fn store_clause(
        &mut self,
        id: PredicateId,
        head: Cell,
        body: Cell,
        placement: Placement,
        location: Option<Location>,
        written: Option<Box<Written>>,
    ) -> Res<ClauseId> {
        let (id, head) = self.clause_holder(id, head);
        let clause = if let Some(values) = values_of_fact(&self.stacks.heap, head, body) {
            self.check_storage(size_of_val(&values[..]))?;
            self.program.insert(id, Row::Values(&values), placement, location)
        } else {
            let rule = self.stacks.heap.matches(body, atoms::SINGLE_SIDED);
            let term = self.flatten(&[head, rule.map_or(body, |[body]| body)])?;
            self.check_storage(Clause::bytes_for(&term))?;
            self.program.insert_term(id, term, rule.is_some(), placement, location, written)
        };
        self.note_change(clause);
        Ok(clause)
    }

    /// Tells the tables that follow a predicate of a clause that has come or is to go.
    #[inline]
    pub(super) fn note_change(&mut self, clause: ClauseId) {
        if self.program.db[clause.predicate].incremental
            && let Some(clause) = self.program.db.clause(clause)
        {
            self.note_incremental_change(&clause);
        }
    }

    /// `asserta/1` and `assertz/1`.
    pub(crate) fn assert(&mut self, clause: Cell, module: Atom, placement: Placement) -> Res<ClauseId> {
        let (module, head, body) = self.split_clause(clause, module)?;
        let functor = self.expect_callable(head)?;
        let id = self.predicate_to_modify(module, functor)?;
        self.store_clause(id, head, body, placement, None, None)
    }
}
