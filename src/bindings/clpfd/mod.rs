//! Binds the finite-domain solver to Prolog terms. `library/clpfd.pl` has the rest of the library.
//!
//! A term is translated into constraints in one way, whether those go to the solver or to an explanation.
//! Each propagator is tied to the goal that posted it. Residual goals are those goals, as they were written.

mod domains;
mod expression;
mod formula;
mod globals;
mod held;
mod labeling;
mod progress;
mod recording;
mod residue;
mod target;
mod worded;
mod wording;

pub use domains::domain_term;
pub use progress::ProgressListener;
pub use worded::Draft;

use held::HeldTerms;
use ponens_engine::{Ball, Builtin, Cell, Machine, Res, Solver};
use ponens_fd::{Model, Monitor, Optimum, Reached, Stop};
use ponens_model::{Relation, Sum, TooLarge, Value, Var};
use ponens_syntax::Number;
use recording::record;
use rustc_hash::FxHashSet;

pub const BUILTINS: &[&[Builtin]] = &[
    domains::BUILTINS,
    formula::BUILTINS,
    globals::BUILTINS,
    labeling::BUILTINS,
    progress::BUILTINS,
    recording::BUILTINS,
    worded::BUILTINS,
];

/// A constraint on more variables than this is not posted again when two of them are unified.
const MAX_REPOSTED_SCOPE: usize = 32;

struct Constraints {
    model: Model,
    /// By variable: the attributed variable that stands for it, or `[]`. Those of free variables are stale.
    cells: HeldTerms,
    /// By propagator: the goal that posted it, or `[]`.
    goals: HeldTerms,
    /// The goals of constraints in which the unification in hand has made two variables one.
    aliased: Vec<Cell>,
    symbols: formula::Symbols,
    reached: Reached,
    /// The state of the latest optimisation.
    latest: Option<progress::Standing>,
}

/// Why a constraint was not posted.
enum Fault {
    Stop(Stop),
    Error(Ball),
}

impl From<Stop> for Fault {
    fn from(stop: Stop) -> Fault {
        Fault::Stop(stop)
    }
}

impl From<TooLarge> for Fault {
    fn from(_: TooLarge) -> Fault {
        Fault::Stop(Stop::TooLarge)
    }
}

impl From<Ball> for Fault {
    fn from(ball: Ball) -> Fault {
        Fault::Error(ball)
    }
}

type Posted<T = ()> = Result<T, Fault>;

/// The machine during one call, with the solver or another place for constraints.
struct Session<'a, T = Constraints> {
    m: &'a mut Machine,
    fd: &'a mut T,
}

/// Lets interrupts, limits on time and memory, and coroutines reach into the solver.
struct Watch<'a> {
    m: &'a mut Machine,
    cells: &'a [Cell],
    ball: Option<Ball>,
    line: progress::Line,
}

impl Monitor for Watch<'_> {
    fn should_stop(&mut self, bytes: usize) -> bool {
        // The log grows much faster than fuel burns, and only a collection shortens it.
        self.m.stacks.request_safe_point();
        self.ball = self.m.check_size(bytes).and_then(|()| self.m.poll()).err();
        self.ball.is_some()
    }

    fn should_pause(&mut self, fixed: &[Var]) -> bool {
        let heap = &self.m.stacks.heap;
        fixed
            .iter()
            .filter_map(|var| self.cells.get(var.index()))
            .any(|&cell| heap.attributes(heap.deref(cell)) != Cell::NIL)
    }

    fn has_room(&mut self, bytes: usize) -> bool {
        self.m.check_size(bytes).is_ok()
    }

    fn report(&mut self, optimum: Option<&Optimum>, conflicts: u64) {
        self.line.update(self.m, optimum, conflicts);
    }
}

/// Runs `work` with the solver, which is made on first use.
#[inline]
fn with_session<T>(m: &mut Machine, work: impl FnOnce(&mut Session) -> T) -> T {
    if !m.has_solver() {
        let symbols = formula::symbols(m);
        let constraints = Constraints {
            model: Model::default(),
            cells: HeldTerms::default(),
            goals: HeldTerms::default(),
            aliased: Vec::new(),
            symbols,
            reached: Reached::default(),
            latest: None,
        };
        m.set_solver(Box::new(constraints));
    }
    let lent = m.with_solver(|solver, m| {
        let fd = (solver as &mut dyn std::any::Any).downcast_mut().expect("the solver is this one");
        work(&mut Session { m, fd })
    });
    lent.expect("the solver does not call itself")
}

/// Posts what `work` does, in the name of `goal`, and propagates.
fn post(m: &mut Machine, goal: Cell, work: impl FnOnce(&mut Session) -> Posted) -> Res<bool> {
    with_session(m, |session| {
        session.begin();
        let outcome = session.on_behalf_of(goal, work).and_then(|()| session.propagate());
        session.verdict(outcome)
    })
}

impl<T> Session<'_, T> {
    fn verdict(&mut self, outcome: Posted) -> Res<bool> {
        match outcome {
            Ok(()) => Ok(true),
            Err(Fault::Error(ball)) => Err(ball),
            Err(Fault::Stop(Stop::Conflict)) => Ok(false),
            Err(Fault::Stop(Stop::OutOfBudget | Stop::Interrupted)) => Err(Ball(self.m.atom("$restart").into())),
            Err(Fault::Stop(Stop::Undecided)) => {
                let culprit = [self.m.atom("labeling").into(), Cell::small(2)];
                let message = self.m.atom("the variables must decide the value to optimise").into();
                let context = [self.m.term("/", &culprit), message];
                let parts = [self.m.atom("instantiation_error").into(), self.m.term("context", &context)];
                Err(Ball(self.m.term("error", &parts)))
            }
            Err(Fault::Stop(Stop::TooLarge)) => {
                let ball = self.m.resource_error("number_size");
                Err(self.m.with_message(ball, "results may have 5 million digits"))
            }
        }
    }
}

impl Session<'_> {
    fn begin(&mut self) {
        self.m.stacks.trail_solver_mark(self.fd.model.mark());
    }

    fn on_behalf_of(&mut self, goal: Cell, work: impl FnOnce(&mut Session) -> Posted) -> Posted {
        let outcome = work(self);
        self.fd.ascribe_posted(goal);
        outcome
    }

    #[inline]
    fn clear_new_cells(&mut self) {
        self.fd.clear_new_cells();
    }

    /// Whether a variable of the solver is a dereferenced term. A solver number alone does not say so:
    /// `nb_linkarg/3` can keep a term while backtracking frees its variable.
    #[inline]
    fn stands_for(&self, var: Var, term: Cell) -> bool {
        let is_term = |cell: Cell| cell == term || self.m.stacks.heap.deref(cell) == term;
        self.fd.model.store.is_in_use(var) && is_term(self.fd.cells[var.index()])
    }

    /// The solver's variable for a term that has one. No variable has been made since [`Session::clear_new_cells`].
    #[inline]
    fn var_of(&self, term: Cell) -> Option<Var> {
        let term = self.m.stacks.heap.deref(term);
        let var = Var(self.m.stacks.heap.solver_number(term)? as u32);
        self.stands_for(var, term).then_some(var)
    }

    /// Runs the solver under a [`Watch`].
    #[inline]
    fn watched<T>(&mut self, work: impl FnOnce(&mut Model, &mut Watch) -> Result<T, Stop>) -> Posted<T> {
        let mut watch = Watch { m: self.m, cells: &self.fd.cells, ball: None, line: progress::Line::default() };
        work(&mut self.fd.model, &mut watch).map_err(|stop| watch.ball.map_or(stop.into(), Fault::Error))
    }

    fn propagate(&mut self) -> Posted {
        self.watched(|model, watch| model.propagate(watch))?;
        self.bind_fixed();
        self.unify_equated();
        Ok(())
    }

    fn bind_fixed(&mut self) {
        for index in 0..self.fd.model.store.fixed().len() {
            let var = self.fd.model.store.fixed()[index];
            self.bind(self.fd.cells[var.index()], var);
        }
        self.fd.model.store.forget_fixed();
    }

    fn unify_equated(&mut self) {
        while let Some((var, other)) = self.fd.model.store.equated.pop() {
            let [left, right] = [var, other].map(|var| self.m.stacks.heap.deref(self.fd.cells[var.index()]));
            if left.is_var() && right.is_var() {
                self.m.unify(left, right);
            }
        }
    }

    #[inline]
    fn bind(&mut self, cell: Cell, var: Var) {
        let cell = self.m.stacks.heap.deref(cell);
        if cell.is_var() {
            let value = term_of(self.m, &self.fd.model.store.low(var));
            if self.m.stacks.heap.solver_number(cell) == Some(var.index()) {
                self.m.bind_for_solver(cell, value);
            } else {
                // It has been unified with another variable, and the solver may not have heard of that yet.
                self.m.stacks.bind(cell, value);
            }
        }
    }

    /// Two variables have been unified.
    fn alias(&mut self, var: Var, other: Var) -> Posted {
        let model = &self.fd.model;
        let mut shared = Vec::new();
        for id in model.store.propagators_of(var).filter(|&id| model.scope(id).any(|member| member == other)) {
            let goal = self.fd.goals[id as usize];
            let is_cheap = self.symbol(goal).is_none() || model.scope(id).nth(MAX_REPOSTED_SCOPE).is_none();
            shared.extend((goal != Cell::NIL && is_cheap && model.is_pending(id)).then_some(goal));
        }
        self.fd.aliased.append(&mut shared);
        let difference = Sum::from(var).plus(-1, &other.into());
        self.on_behalf_of(Cell::NIL, |session| session.post_linear(difference, Relation::Equal, None))
    }

    /// Posts the constraints again that have two unified variables, which lets `X #\= X` fail at once. It waits until
    /// all bindings of the unification have been checked, as the goals have those in them.
    fn post_aliased(&mut self) -> Posted {
        let mut seen = FxHashSet::default();
        let mut goals = std::mem::take(&mut self.fd.aliased).into_iter().filter(|&goal| seen.insert(goal));
        goals.try_for_each(|goal| self.on_behalf_of(goal, |session| session.post_again(goal)))
    }

    /// Posts a goal for a second time, if that could tell more now that two of its variables are one.
    fn post_again(&mut self, goal: Cell) -> Posted {
        match self.symbol(goal) {
            Some(formula::Symbol::TuplesIn) => Ok(()),
            Some(_) => self.impose(goal, None, 0),
            None => self.check_still_different(goal),
        }
    }

    fn check_still_different(&mut self, goal: Cell) -> Posted {
        for name in ["all_different", "all_distinct", "circuit"].map(|name| self.m.atom(name)) {
            if let Some([terms]) = self.m.stacks.heap.matches(goal, name) {
                let mut seen = FxHashSet::default();
                if !self.m.stacks.heap.items(terms).all(|term| seen.insert(term)) {
                    return Err(Stop::Conflict.into());
                }
            }
        }
        Ok(())
    }
}

#[inline]
fn as_value(m: &Machine, term: Cell) -> Option<Value> {
    match m.stacks.heap.as_number(term)? {
        Number::Int(n) => Some(n.into()),
        Number::Big(n) => Some(n.into()),
        _ => None,
    }
}

fn expect_value(m: &mut Machine, term: Cell) -> Res<Value> {
    as_value(m, term).ok_or_else(|| m.type_error("integer", term))
}

/// An integer, `inf` or `sup`.
#[inline]
pub fn term_of(m: &mut Machine, value: &Value) -> Cell {
    match value {
        Value::Word(n) => m.stacks.heap.int(*n),
        Value::Inf => m.atom("inf").into(),
        Value::Sup => m.atom("sup").into(),
        _ => m.stacks.heap.number(&value.to_big().unwrap_or_default().into()),
    }
}

impl Constraints {
    /// Ties the new propagators to a goal.
    #[inline]
    fn ascribe_posted(&mut self, goal: Cell) {
        while let Some(id) = self.model.posted.pop() {
            self.goals.set(id as usize, goal);
        }
        self.clear_new_cells();
    }

    #[inline]
    fn clear_new_cells(&mut self) {
        while let Some(var) = self.model.store.created.pop() {
            self.cells.set(var.index(), Cell::NIL);
        }
    }
}

impl Solver for Constraints {
    fn bound(&mut self, m: &mut Machine, number: usize, value: Cell) -> Res<bool> {
        let (mut session, var) = (Session { m, fd: self }, Var(number as u32));
        if !session.stands_for(var, value) {
            return Ok(true);
        }
        session.begin();
        let outcome = match session.var_of(value) {
            Some(other) if other == var => Ok(()),
            Some(other) => session.alias(var, other),
            None if value.is_var() => {
                session.m.set_solver_number(value, number);
                Ok(())
            }
            None => {
                let value = expect_value(session.m, value)?;
                session.fd.model.store.fix(var, &value).map_err(Fault::from)
            }
        };
        session.verdict(outcome)
    }

    fn propagate(&mut self, m: &mut Machine) -> Res<bool> {
        let mut session = Session { m, fd: self };
        let outcome = session.post_aliased().and_then(|()| session.propagate());
        session.verdict(outcome)
    }

    fn undo(&mut self, mark: usize) {
        self.aliased.clear();
        self.model.undo(mark);
        self.model.store.forget_fixed();
    }

    fn residual_goals(&mut self, m: &mut Machine, variables: &[Cell]) -> Res<Vec<Cell>> {
        Ok(Session { m, fd: self }.residual_goals(variables))
    }

    fn trace_recent(&mut self, keep: &mut dyn FnMut(Cell)) {
        self.ascribe_posted(Cell::NIL);
        self.cells.trace_recent(|number| self.model.store.is_in_use(Var(number)), keep);
        self.goals.trace_recent(|id| self.model.is_posted(id), keep);
    }

    fn relocate_recent(&mut self, relocate: &dyn Fn(Cell) -> Option<Cell>) {
        self.cells.relocate_recent(relocate);
        self.goals.relocate_recent(relocate);
    }

    fn collecting(&mut self, marks: &[usize]) {
        self.ascribe_posted(Cell::NIL);
        self.reached = self.model.start_collection(marks);
    }

    fn trace(&mut self, numbers: &[usize], keep: &mut dyn FnMut(Cell)) {
        let pending = numbers.iter().map(|&number| Var(number as u32)).collect();
        self.model.reach(&mut self.reached, pending, |item| {
            keep(item.map_or_else(|id| self.goals[id as usize], |var| self.cells[var.index()]))
        });
    }

    fn collected(&mut self, relocate: &dyn Fn(Cell) -> Option<Cell>) {
        let reached = std::mem::take(&mut self.reached);
        self.model.finish_collection(&reached);
        self.cells.relocate_all(&reached.variables, relocate);
        self.goals.relocate_all(&reached.propagators, relocate);
    }

    fn bytes(&self) -> usize {
        self.model.bytes() + self.cells.bytes() + self.goals.bytes()
    }
}
