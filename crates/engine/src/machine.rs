//! The state of one Prolog machine.

use crate::arith::Evaluables;
use crate::builtins::{self, Builtin};
use crate::db::{Cursor, Database};
use crate::limits::Limits;
use crate::memory::{Choice, Collector, ShallowMark, Shares};
use crate::term::{Atom, AtomTable, Bag, Cell, Functor, Heap, Record, atoms};
use crate::vm::{CallCache, CodeStore, Pc, REGISTER_FILE, Site};
use crate::{Flags, Host, Solver};
use ponens_image::Image;
use rustc_hash::FxHashMap;
use std::any::Any;

pub struct Config {
    pub host: Box<dyn Host>,
    /// The Prolog libraries. The engine needs the system modules among them.
    pub image: &'static Image,
    /// Built-in predicates beyond the engine's own.
    pub builtins: &'static [&'static [&'static [Builtin]]],
    pub flags: Flags,
    pub backend: Option<Box<dyn crate::native::Backend>>,
}

/// The fields that instructions touch come first, to keep their offsets short.
#[repr(C)]
pub struct Machine {
    /// Calls left until the next safe point.
    pub(crate) fuel: i64,
    /// The end of the current environment in `stack` ("E").
    pub(crate) frame: usize,
    /// Where to go when the current predicate succeeds ("CP").
    pub(crate) continuation: Pc,
    /// Cells below this address outlive the newest choice point, so changes to them are trailed ("HB").
    pub(crate) boundary: usize,
    /// Instructions allocate up to this address without asking. It never exceeds the heap's capacity.
    pub(crate) heap_end: usize,
    /// Backtracking keeps the cells below this address, for non-backtrackable assignment.
    pub(crate) heap_floor: usize,
    pub(crate) mark: ShallowMark,
    /// A cut below this number of choice points removes a cleanup handler.
    pub(crate) cleanup_level: usize,
    pub heap: Heap,
    pub(crate) trail: Vec<Cell>,
    /// Environments, and the cells that choice points save.
    pub(crate) stack: Vec<Cell>,
    pub(crate) choices: Vec<Choice>,
    /// Attributed variables that were bound, and goals, that wait for the next wake-up.
    pub(crate) woken: Vec<Cell>,
    /// The number of choice points before the call that entered a clause's own code ("B0").
    pub(crate) cut_barrier: usize,
    /// The module from which the running built-in was called.
    pub context: Atom,
    /// Where execution resumes, while no instruction is running.
    pub(crate) pc: Pc,
    /// Where a built-in wants execution to go on, in place of its continuation.
    pub(crate) jump: Option<Pc>,
    pub(crate) call_cache: CallCache,

    pub atoms: AtomTable,
    pub db: Database,
    pub flags: Flags,
    pub host: Box<dyn Host>,
    pub streams: crate::io::Streams,
    pub sources: crate::load::Sources,
    pub(crate) tables: crate::tabling::Tables,
    pub(crate) random: fastrand::Rng,
    pub(crate) solver: Option<Box<dyn Solver>>,
    pub(crate) code: CodeStore,
    pub(crate) loops: crate::compile::Loops,
    pub(crate) tiering: crate::native::Tiering,
    pub(crate) sites: crate::vm::continuation::Sites,
    pub(crate) evaluables: Evaluables,
    pub(crate) limits: Limits,
    pub(crate) collector: Collector,
    pub(crate) shares: Shares,
    /// The values that assignments replaced, one for each such entry of the trail.
    pub(crate) old_values: Vec<Cell>,
    /// The levels of the cleanup handlers, oldest first.
    pub(crate) cleanups: Vec<usize>,
    pub(crate) cursors: Vec<Cursor>,
    pub(crate) bags: builtins::Bags,
    /// Global variables; each value is a heap cell that the collector keeps.
    pub(crate) globals: FxHashMap<Atom, Cell>,
    /// The values of the numbered variables of the flat term in hand.
    pub(crate) bindings: Vec<Cell>,
    pub(crate) spare_bag: Bag,
    pub(crate) spare_cells: Vec<Cell>,
    pub(crate) unattributed_error: Option<Cell>,
    /// The ball on its way has only stopped for a cleanup handler, and keeps its backtrace.
    pub(crate) is_throwing_again: bool,
    /// The ball that is leaving a query.
    pub(crate) uncaught: Option<Record>,
    /// Where the latest exception arose, innermost first.
    pub(crate) backtrace: Vec<Site>,
    /// The running query ends at once.
    pub(crate) abandoned: Option<crate::Stop>,
    /// The state of built-ins from other crates.
    extensions: Vec<Box<dyn Any + Send>>,
    /// `call_residue_vars/2` has been used.
    pub(crate) watches_attributes: bool,

    /// Argument and temporary registers ("X"), then the constants that instructions read like registers.
    pub(crate) registers: [Cell; REGISTER_FILE],
}

impl Machine {
    pub fn new(mut config: Config) -> Box<Machine> {
        config.flags.memory_limit = config.flags.memory_limit.max(Shares::MIN_MEMORY_LIMIT);
        let mut atoms = AtomTable::new();
        let mut machine = Box::new(Machine {
            fuel: 0,
            frame: 0,
            continuation: Pc::fail(),
            boundary: 0,
            heap_end: 0,
            heap_floor: 0,
            mark: ShallowMark::default(),
            cleanup_level: 0,
            heap: Heap::default(),
            trail: Vec::with_capacity(1024),
            stack: Vec::new(),
            choices: Vec::with_capacity(256),
            woken: Vec::new(),
            cut_barrier: 0,
            context: atoms::USER,
            pc: Pc::fail(),
            jump: None,
            call_cache: CallCache::default(),
            db: Database::new(config.image, config.flags.iso),
            evaluables: Evaluables::new(&mut atoms),
            streams: crate::io::Streams::new(&mut *config.host, &mut atoms),
            atoms,
            flags: config.flags,
            random: fastrand::Rng::with_seed(config.host.random_seed()),
            host: config.host,

            sources: Default::default(),
            tables: Default::default(),
            sites: Default::default(),
            solver: None,
            code: CodeStore::default(),
            loops: Default::default(),
            tiering: Default::default(),
            limits: Limits::default(),
            collector: Collector::default(),
            shares: Shares::default(),
            old_values: Vec::new(),
            cleanups: Vec::new(),
            cursors: Vec::new(),
            bags: Default::default(),
            globals: FxHashMap::default(),
            bindings: Vec::new(),
            spare_bag: Bag::default(),
            spare_cells: Vec::new(),
            unattributed_error: None,
            is_throwing_again: false,
            uncaught: None,
            backtrace: Vec::new(),
            abandoned: None,
            extensions: Vec::new(),
            watches_attributes: false,
            registers: [Cell::small(0); REGISTER_FILE],
        });
        machine.tiering.backend = config.backend;
        machine.push_root_choice();
        for builtin in builtins::ALL.iter().chain(config.builtins).copied().flatten().copied().flatten() {
            machine.define_builtin(builtin);
        }
        machine.declare_hooks();
        machine
    }

    /// This machine's one value of a type, for built-ins to keep state in. It must hold no cell and no atom.
    pub fn extension<T: Any + Default + Send>(&mut self) -> &mut T {
        let place = self.extensions.iter().position(|known| known.is::<T>()).unwrap_or_else(|| {
            self.extensions.push(Box::<T>::default());
            self.extensions.len() - 1
        });
        self.extensions[place].downcast_mut().expect("it was found by its type")
    }

    /// Interns an atom.
    pub fn atom(&mut self, text: &str) -> Atom {
        let known = self.atoms.count();
        let atom = self.atoms.intern(text);
        if self.atoms.count() > known {
            self.note_new_atom();
        }
        atom
    }

    /// The term `name(args…)`, or the atom if there are no arguments.
    pub fn term(&mut self, name: &str, args: &[Cell]) -> Cell {
        let name = self.atom(name);
        self.heap.callable(name, args)
    }

    /// The term `Name/Arity`.
    pub fn indicator(&mut self, functor: Functor) -> Cell {
        self.heap.compound(atoms::SLASH, &[functor.name().into(), Cell::count(functor.arity())])
    }

    /// Queues a goal, which is called in module `user` at the next wake-up.
    pub fn schedule(&mut self, goal: Cell) {
        self.woken.push(goal);
        self.request_safe_point();
    }
}
