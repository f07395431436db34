//! What has been declared about a tabled predicate.
//!
//! Its clauses belong to a second predicate, the *worker*. It keeps one clause itself, `Head :- '$tabled'(N, Head)`,
//! where `N` is the number of its definition.

use super::Tables;
use super::index::Index;
use super::modes::Mode;
use super::table::Slot;
use crate::db::{Placement, PredicateId};
use crate::{Atom, Cell, Functor, Machine, Res, atoms};

/// A worker has the name of its predicate, and this after it.
const WORKER_SUFFIX: &str = " tabled";

pub(super) struct Definition {
    pub module: Atom,
    pub functor: Functor,
    /// The file that was being loaded when it was declared.
    pub file: Option<Atom>,
    /// `None` for an incremental dynamic predicate. Its tables have no answers, and only stand for calls of it.
    pub worker: Option<PredicateId>,
    /// The arguments that are aggregated.
    pub modes: Vec<(usize, Mode)>,
    pub is_subsumptive: bool,
    pub is_incremental: bool,
    /// For a dynamic predicate: any change counts for all calls.
    pub is_abstract: bool,
    pub max_answers: Option<usize>,
    /// Its tables, with gaps where some were removed.
    pub members: Vec<Option<Slot>>,
    pub gaps: usize,
    pub goal_index: Index,
}

impl Definition {
    pub fn new(module: Atom, functor: Functor, worker: Option<PredicateId>) -> Definition {
        Definition {
            module,
            functor,
            file: None,
            worker,
            modes: Vec::new(),
            is_subsumptive: false,
            is_incremental: false,
            is_abstract: false,
            max_answers: None,
            members: Vec::new(),
            gaps: 0,
            goal_index: Index::default(),
        }
    }
}

impl Tables {
    /// The same declarations, without any table.
    pub(crate) fn declarations(&self) -> Tables {
        let copy = |known: &Definition| Definition {
            modes: known.modes.clone(),
            members: Vec::new(),
            gaps: 0,
            goal_index: Index::default(),
            ..*known
        };
        Tables {
            definitions: self.definitions.iter().map(copy).collect(),
            by_predicate: self.by_predicate.clone(),
            by_worker: self.by_worker.clone(),
            ..Tables::default()
        }
    }

    /// Returns its number. An earlier definition loses its tables, but stays for the calls that are running.
    pub(super) fn define(&mut self, id: PredicateId, definition: Definition) -> usize {
        if let Some(earlier) = self.by_predicate.insert(id, self.definitions.len()) {
            self.abolish_definition(earlier);
        }
        self.definitions.push(definition);
        self.account(0, 2 * size_of::<Definition>(), false);
        self.definitions.len() - 1
    }

    #[inline]
    pub(super) fn definition_of(&self, slot: Slot) -> &Definition {
        &self.definitions[self[slot].definition as usize]
    }
}

impl Machine {
    /// The number of a tabled predicate's definition.
    pub(super) fn definition_number(&self, id: PredicateId) -> Option<usize> {
        let worker = Some(self.program.db[id].worker?);
        self.tables.by_predicate.get(&id).copied().filter(|&number| self.tables.definitions[number].worker == worker)
    }

    /// A predicate that has a worker may also be merely wrapped.
    pub(crate) fn is_tabled(&self, id: PredicateId) -> bool {
        self.definition_number(id).is_some()
    }

    /// Whether it is tabled, and keeps one value of some argument.
    pub(crate) fn has_table_modes(&self, id: PredicateId) -> bool {
        self.definition_number(id).is_some_and(|number| !self.tables.definitions[number].modes.is_empty())
    }

    /// The predicate that has the clauses of `id`, and `head` as a head of that.
    #[inline]
    pub(crate) fn clause_holder(&mut self, id: PredicateId, head: Cell) -> (PredicateId, Cell) {
        self.program.db[id]
            .worker
            .map_or((id, head), |worker| (worker, self.renamed(head, self.program.db[worker].functor.name())))
    }

    /// The predicate that the clauses of `id` were written for: itself, unless it is a worker.
    pub(crate) fn written_predicate(&self, id: PredicateId) -> PredicateId {
        self.tables.by_worker.get(&id).copied().unwrap_or(id)
    }

    /// The head of a clause of `id`, as it was written.
    pub(crate) fn written_head(&mut self, id: PredicateId, head: Cell) -> Cell {
        let written = self.written_predicate(id);
        if written == id { head } else { self.renamed(head, self.program.db[written].functor.name()) }
    }

    pub(super) fn renamed(&mut self, head: Cell, name: Atom) -> Cell {
        let arguments = self.stacks.heap.args(head).to_vec();
        self.stacks.heap.callable(name, &arguments)
    }

    /// Makes a predicate dynamic. A tabled one's worker becomes so too, and incremental if the tables are.
    pub(crate) fn make_dynamic(&mut self, id: PredicateId) {
        self.note_new_dynamic(id);
        self.program.make_dynamic(id);
        if let Some(worker) = self.program.db[id].worker {
            self.program.make_dynamic(worker);
            let definition = self.definition_number(id).map(|number| &self.tables.definitions[number]);
            self.program.db[worker].incremental |= definition.is_some_and(|definition| definition.is_incremental);
        }
    }

    /// Erases all clauses and declarations of a predicate, and the tables that rest on them.
    pub fn abolish(&mut self, id: PredicateId) {
        for id in self.take_worker(id).into_iter().chain([id]) {
            if let Some(&number) = self.tables.by_predicate.get(&id) {
                self.tables.abolish_definition(number);
            }
            self.program.db[id].incremental = false;
            self.undefine(id);
        }
    }

    fn move_clauses(&mut self, from: PredicateId, to: PredicateId) -> Res<()> {
        for clause in self.program.db[from].clauses() {
            self.stacks.heap.reset_bindings(&clause.term);
            let [head, body] =
                [clause.head(), clause.body()].map(|part| self.stacks.heap.instantiate(&clause.term, part));
            let head = self.renamed(head, self.program.db[to].functor.name());
            let body = if clause.single_sided { self.stacks.heap.compound(atoms::SINGLE_SIDED, &[body]) } else { body };
            self.store_clause(to, head, body, Placement::Last, clause.location, clause.copy_of_written())?;
        }
        self.erase_clauses(from, |_| true);
        self.program.db[to].incremental |= std::mem::take(&mut self.program.db[from].incremental);
        Ok(())
    }

    /// The predicate that a declaration about this head means.
    pub(super) fn declared_predicate(&mut self, head: Cell) -> Res<PredicateId> {
        let (head, module) = self.stacks.heap.strip_module(head, self.context);
        let functor = self.expect_callable(head)?;
        self.predicate_to_define(module, functor)
    }

    pub(super) fn hand_clauses_to(&mut self, id: PredicateId, worker: PredicateId) -> Res<()> {
        // So it is defined without clauses, and loses them when their file is loaded again.
        self.program.db[worker].multifile = true;
        self.tables.by_worker.insert(worker, id);
        self.move_clauses(id, worker)
    }

    /// From now on, the clauses that are added to a predicate go to its worker.
    pub(super) fn adopt_worker(&mut self, id: PredicateId, worker: PredicateId) {
        self.program.db[id].worker = Some(worker);
        if self.program.db[id].dynamic {
            self.make_dynamic(id);
        }
    }

    /// Parts a predicate from its worker, and drops its tables.
    fn take_worker(&mut self, id: PredicateId) -> Option<PredicateId> {
        if let Some(number) = self.definition_number(id) {
            self.tables.abolish_definition(number);
        }
        self.program.db[id].worker.take()
    }

    /// Undoes the declarations of a file that is unloaded.
    pub(crate) fn untable_file(&mut self, file: Atom) -> Res<()> {
        let declared =
            self.tables.by_predicate.iter().filter(|&(_, &number)| self.tables.definitions[number].file == Some(file));
        let ids: Vec<PredicateId> = declared.map(|(&id, _)| id).collect();
        ids.into_iter().try_for_each(|id| if self.is_tabled(id) { self.untable(id) } else { Ok(()) })
    }

    pub(super) fn untable(&mut self, id: PredicateId) -> Res<()> {
        let Some(worker) = self.take_worker(id) else { return Ok(()) };
        self.erase_clauses(id, |_| true);
        self.move_clauses(worker, id)
    }
}

pub(super) fn untable(m: &mut Machine, [head]: [Cell; 1]) -> Res<bool> {
    let id = m.declared_predicate(head)?;
    m.untable(id).map(|()| true)
}

pub(super) fn declare(m: &mut Machine, [head, modes, options]: [Cell; 3]) -> Res<bool> {
    let id = m.declared_predicate(head)?;
    let (module, functor) = (m.program.db[id].module, m.program.db[id].functor);
    let name = m.atom(&format!("{}{WORKER_SUFFIX}", m.program.atoms.text(functor.name())));
    let worker = m.predicate_to_define(module, Functor::new(name, functor.arity()))?;
    if m.program.atoms.text(functor.name()).ends_with(WORKER_SUFFIX) {
        return Err(m.permission_error("table", "procedure", head));
    }
    let mut definition = Definition::new(module, functor, Some(worker));
    definition.file = m.sources.owner();
    for (position, mode) in m.expect_list(modes)?.into_iter().enumerate().take(functor.arity()) {
        definition.modes.extend(Mode::parse(m, mode)?.map(|mode| (position, mode)));
    }
    for option in m.expect_list(options)? {
        let name = m.expect_callable(option)?;
        match (m.program.atoms.text(name.name()), name.arity()) {
            ("incremental", 0) => definition.is_incremental = true,
            ("subsumptive", 0) if definition.modes.is_empty() => definition.is_subsumptive = true,
            ("max_answers", 1) if definition.modes.is_empty() => {
                definition.max_answers = Some(m.expect_count(m.stacks.heap.arg(option, 0))?);
            }
            _ => {
                let error = m.domain_error("supported_option", option);
                return Err(m.with_message(error, "together with modes"));
            }
        }
    }
    m.untable(id)?;
    m.hand_clauses_to(id, worker)?;
    let number = Cell::count(m.tables.define(id, definition));
    let head = if functor.arity() == 0 { functor.name().into() } else { m.stacks.heap.skeleton(functor) };
    let body = m.term("$tabled", &[number, head]);
    m.store_clause(id, head, body, Placement::Last, None, None)?;
    m.adopt_worker(id, worker);
    Ok(true)
}
