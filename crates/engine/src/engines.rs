//! Engines: further computations on one program, which take turns with their callers.
//!
//! To ask an engine for an answer is to exchange the machine's [`Stacks`] with the engine's. So while an engine runs, it
//! holds the stacks of its caller, and nothing nests on the Rust stack. A built-in that has made the exchange succeeds,
//! fails or throws in the other computation. `library/system/engines.pl` has the rest.

use crate::io::StreamId;
use crate::limits::ParkedAlarms;
use crate::tabling::Outside;
use crate::term::{Attributes, Record};
use crate::{Atom, Ball, Builtin, Cell, Machine, Object, Res, Stacks, atoms, builtin};

pub(crate) const BUILTINS: &[Builtin] = &[
    builtin!(Impure, "$engine_create(+Goal, -Engine) is det", create, "Goal must end in '$engine_end'/0."),
    builtin!(Control, "$engine_next(+Engine, -Answer) is semidet", next, "Runs Engine until it yields or ends."),
    builtin!(Control, "$engine_destroy(+Engine) is det", destroy, "Runs its cleanup handlers, and frees it."),
    builtin!(Control, "$engine_end is erroneous", end, "The running engine has no more answers."),
    builtin!(Impure, "$engine_post(+Engine, +Term) is det", post, "Leaves Term for engine_fetch/1."),
    builtin!(Pure, "$engine_self(-Engine) is semidet", current, "Engine is running."),
    builtin!(Pure, "$engines(-Engines) is det", list, "The engines that have not been destroyed."),
    builtin!(Test, "$is_engine(@Term) is semidet", is_engine, "Term is an engine that has not been destroyed."),
    builtin!(
        Control,
        "engine_yield(+Term) is det",
        yield_term,
        "Gives a copy of Term to the caller of the running engine, and waits to be asked again."
    ),
    builtin!(Impure, "engine_fetch(-Term) is semidet", fetch, "Takes the term that was posted to the running engine."),
];

/// The current input and output.
pub type CurrentStreams = (StreamId, StreamId);

#[derive(Default)]
pub(crate) struct Engine {
    /// Until it first runs.
    goal: Option<Record>,
    /// From then until it ends: its own computation, or its caller's while it runs.
    parked: Option<Box<Parked>>,
    is_running: bool,
    posted: Option<Record>,
    /// If it has yielded with other streams than its caller's.
    redirection: Option<CurrentStreams>,
}

struct Parked {
    stacks: Stacks,
    alarms: ParkedAlarms,
}

/// A running engine, with what its caller needs back.
pub(crate) struct Turn {
    engine: Atom,
    /// On the caller's heap, which is not collected meanwhile. `None` if the engine is being destroyed.
    answer: Option<Cell>,
    streams: CurrentStreams,
    tabling: Outside,
    /// So many were open when it began.
    transactions: usize,
}

impl Turn {
    pub fn engine(&self) -> Atom {
        self.engine
    }
}

impl Object for Engine {
    fn kind() -> &'static str {
        "engine"
    }

    fn bytes(&self) -> usize {
        let records = self.goal.iter().chain(&self.posted).map(|record| record.size() * size_of::<Cell>());
        size_of::<Engine>()
            + records.sum::<usize>()
            + self.parked.as_ref().map_or(0, |parked| parked.stacks.held_bytes())
    }

    fn trace_atoms(&self, keep: &mut dyn FnMut(Atom)) {
        self.goal.iter().chain(&self.posted).for_each(|record| record.trace_atoms(keep));
        if let Some(parked) = &self.parked {
            parked.stacks.trace_atoms(keep);
            parked.alarms.trace_atoms(keep);
        }
    }
}

impl Machine {
    /// The stacks of every computation: first the running one's, and then those that wait.
    pub(crate) fn all_stacks(&self) -> impl Iterator<Item = &Stacks> {
        let parked = self.objects.of_type::<Engine>().filter_map(|(_, engine)| engine.parked.as_ref());
        [&self.stacks].into_iter().chain(parked.map(|parked| &parked.stacks))
    }

    fn exchange_with(&mut self, name: Atom, is_entering: bool) {
        let engine = self.objects.get_mut::<Engine>(name).expect("a running engine is not destroyed");
        engine.is_running = is_entering;
        let parked = engine
            .parked
            .get_or_insert_with(|| Box::new(Parked { stacks: Stacks::for_engine(), alarms: ParkedAlarms::default() }));
        self.stacks.hand_over_to(&mut parked.stacks);
        if self.limits.exchange_alarms(&mut parked.alarms, is_entering) {
            self.stacks.request_safe_point();
        }
        self.objects.recount(name);
    }

    fn enter_engine(&mut self, engine: Atom, answer: Option<Cell>) {
        let streams = self.current_streams();
        let transactions = self.program.open_transactions();
        self.turns.push(Turn { engine, answer, streams, tabling: self.tables.enter_engine(), transactions });
        self.drop_newest_void_alarms();
        self.exchange_with(engine, true);
        if let Some(own) = self.objects.get_mut::<Engine>(engine).and_then(|engine| engine.redirection.take()) {
            self.restore_streams(own);
        }
    }

    pub fn current_streams(&self) -> CurrentStreams {
        (self.streams.input, self.streams.output)
    }

    /// Unless one has been closed.
    pub fn restore_streams(&mut self, (input, output): CurrentStreams) {
        if self.streams.is_open(input) && self.streams.is_open(output) {
            (self.streams.input, self.streams.output) = (input, output);
        }
    }

    /// Goes back to the caller of the running engine.
    fn leave_engine(&mut self) -> Turn {
        let turn = self.turns.pop().expect("an engine is running");
        self.tables.leave_engine(turn.tabling);
        self.exchange_with(turn.engine, false);
        let own = Some(self.current_streams()).filter(|&own| own != turn.streams);
        if let Some(engine) = self.objects.get_mut::<Engine>(turn.engine) {
            engine.redirection = own;
        }
        self.restore_streams(turn.streams);
        turn
    }

    /// Like [`Machine::leave_engine`], for good. False if the caller wanted an answer.
    pub(crate) fn end_engine(&mut self) -> bool {
        self.tables.abandon_above(0);
        let Turn { engine, answer, .. } = self.leave_engine();
        match answer {
            Some(_) => self.objects.insert(engine, Box::new(Engine::default())),
            None => _ = self.objects.remove(engine),
        }
        answer.is_none()
    }

    fn running_engine(&mut self, action: &str) -> Res<Atom> {
        self.turns.last().map(Turn::engine).ok_or_else(|| {
            let culprit = self.atom("main").into();
            let error = self.permission_error(action, "engine", culprit);
            self.with_message(error, "no engine is running")
        })
    }

    /// The name of an engine that is not running.
    fn expect_idle_engine(&mut self, handle: Cell, action: &str) -> Res<Atom> {
        if self.expect_object::<Engine>(handle)?.is_running {
            let error = self.permission_error(action, "engine", handle);
            return Err(self.with_message(error, "it is running"));
        }
        Ok(handle.as_object().expect("it is an engine"))
    }

    /// The ball for the caller of an engine that has ended with this one.
    pub(crate) fn ball_for_caller(&mut self, ball: Record) -> Record {
        if self.recall(&ball) != atoms::OUTER_LIMIT.into() {
            return ball;
        }
        self.poll().err().and_then(|Ball(own)| self.record(own, Attributes::Drop).ok()).unwrap_or(ball)
    }
}

fn create(m: &mut Machine, [goal, engine]: [Cell; 2]) -> Res<bool> {
    let goal = Some(m.record(goal, Attributes::Keep)?);
    let handle = m.new_object(Engine { goal, ..Engine::default() })?;
    Ok(m.unify(engine, handle))
}

fn next(m: &mut Machine, [handle, answer]: [Cell; 2]) -> Res<bool> {
    let name = m.expect_idle_engine(handle, "resume")?;
    m.check_storage(0)?;
    let engine = m.expect_object::<Engine>(handle)?;
    let goal = engine.goal.take();
    if goal.is_none() && engine.parked.is_none() {
        let error = m.existence_error("engine", handle);
        return Err(m.with_message(error, "it has ended"));
    }
    m.enter_engine(name, Some(answer));
    let Some(goal) = goal else { return Ok(true) };
    let goal = m.recall(&goal);
    let goal = m.term("$engine_main", &[goal]);
    m.tail_call(goal, atoms::SYSTEM)
}

fn yield_term(m: &mut Machine, [term]: [Cell; 1]) -> Res<bool> {
    let engine = Cell::object(m.running_engine("yield_from")?);
    let is_in_transaction = m.turns.last().is_some_and(|turn| turn.transactions < m.program.open_transactions());
    let reason = match m.turns.last().and_then(|turn| turn.answer) {
        None => "it is being destroyed",
        Some(_) if m.tables.is_filling_own_table() => "one of its tables is unfinished",
        Some(_) if is_in_transaction => "one of its transactions is unfinished",
        Some(answer) => {
            let copy = m.record(term, Attributes::Keep)?;
            m.leave_engine();
            let term = m.recall(&copy);
            return Ok(m.unify(answer, term));
        }
    };
    let error = m.permission_error("yield_from", "engine", engine);
    Err(m.with_message(error, reason))
}

fn end(m: &mut Machine, []: [Cell; 0]) -> Res<bool> {
    m.running_engine("end")?;
    Ok(m.end_engine())
}

fn destroy(m: &mut Machine, [handle]: [Cell; 1]) -> Res<bool> {
    let name = m.expect_idle_engine(handle, "destroy")?;
    if m.expect_object::<Engine>(handle)?.parked.as_ref().is_none_or(|parked| parked.stacks.cleanups.is_empty()) {
        m.objects.remove(name);
        return Ok(true);
    }
    m.enter_engine(name, None);
    m.cut_to(1);
    let goal = m.atom("$engine_end").into();
    let goal = m.term("$engine_main", &[goal]);
    m.tail_call(goal, atoms::SYSTEM)
}

fn post(m: &mut Machine, [handle, term]: [Cell; 2]) -> Res<bool> {
    if m.expect_object::<Engine>(handle)?.posted.is_some() {
        let error = m.permission_error("post_to", "engine", handle);
        return Err(m.with_message(error, "it has not fetched the last term"));
    }
    m.expect_object::<Engine>(handle)?.posted = Some(m.record(term, Attributes::Keep)?);
    m.note_object_size(handle).map(|()| true)
}

fn fetch(m: &mut Machine, [term]: [Cell; 1]) -> Res<bool> {
    let handle = Cell::object(m.running_engine("fetch_in")?);
    let Some(posted) = m.expect_object::<Engine>(handle)?.posted.take() else {
        let delivery = m.atom("delivery").into();
        let error = m.missing_part_error("term", delivery, handle);
        return Err(m.with_message(error, "nothing has been posted"));
    };
    let posted = m.recall(&posted);
    Ok(m.unify(term, posted))
}

fn current(m: &mut Machine, [engine]: [Cell; 1]) -> Res<bool> {
    Ok(m.turns.last().map(Turn::engine).is_some_and(|name| m.unify(engine, Cell::object(name))))
}

fn list(m: &mut Machine, [engines]: [Cell; 1]) -> Res<bool> {
    let handles = m.object_handles::<Engine>();
    let handles = m.stacks.heap.list(handles);
    Ok(m.unify(engines, handles))
}

fn is_engine(m: &mut Machine, [term]: [Cell; 1]) -> Res<bool> {
    Ok(m.find_object::<Engine>(term).is_some())
}
