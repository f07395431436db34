//! Calls of tabled predicates.
//!
//! A call's *template* is a term whose arguments stand for the values in an answer: the goal's variables, and then its
//! moded arguments.

use super::definition::Definition;
use super::delays::Literal;
use super::incremental::{self, Freshness};
use super::table::{Slot, TableId};
use super::well_founded::Truth;
use super::{Tables, consumer, subsumption};
use crate::term::{Attributes, Tag};
use crate::{Cell, Functor, Machine, Res, atoms};

/// What the caller wants of a table.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Purpose {
    Answers,
    Negation,
    /// Only that it is brought up to date. The call then fails.
    Refresh,
}

impl Purpose {
    fn to_cell(self) -> Cell {
        Cell::count(self as usize)
    }

    fn from_cell(cell: Cell) -> Purpose {
        [Purpose::Answers, Purpose::Negation, Purpose::Refresh][cell.address()]
    }
}

pub(super) fn tabled(m: &mut Machine, [number, goal]: [Cell; 2]) -> Res<bool> {
    let definition = number.as_small().and_then(|number| m.tables.definitions.get(usize::try_from(number).ok()?));
    if !definition.is_some_and(|known| known.worker.is_some() && Some(known.functor) == m.stacks.heap.functor(goal)) {
        return Err(m.existence_error("table", goal));
    }
    let number = number.address();
    call(m, number, goal, Purpose::Answers)
        .map_err(|ball| m.attribute_error(ball, m.tables.definitions[number].functor))
}

pub(super) fn tnot(m: &mut Machine, [qualified]: [Cell; 1]) -> Res<bool> {
    let (goal, module) = m.stacks.heap.strip_module(qualified, m.context);
    let functor = m.expect_callable(goal)?;
    let is_tabled = m
        .program
        .resolve(module, functor)
        .is_some_and(|id| m.is_tabled(id) || m.program.db[id].library.is_some_and(|entry| entry.name == "undefined"));
    if !is_tabled {
        let indicator = m.stacks.heap.indicator(functor);
        let error = m.permission_error("tnot", "non_tabled_procedure", indicator);
        return Err(m.with_message(error, "table it, or use not_exists/1"));
    }
    not_exists(m, [qualified])
}

pub(super) fn not_exists(m: &mut Machine, [goal]: [Cell; 1]) -> Res<bool> {
    let (goal, module) = m.stacks.heap.strip_module(goal, m.context);
    let functor = m.expect_callable(goal)?;
    if m.stacks.heap.contains(goal, |part| part.tag() == Tag::Attributed) {
        return Err(m.type_error("free_of_attvar", goal));
    }
    // A moded table has answers for any values of the moded arguments, so it cannot speak for this goal.
    let own = m
        .program
        .resolve(module, functor)
        .filter(|&id| m.program.db[id].meta.is_none())
        .and_then(|id| m.definition_number(id));
    if let Some(number) = own.filter(|&number| m.tables.definitions[number].modes.is_empty()) {
        return call(m, number, goal, Purpose::Negation);
    }
    call_any_goal(m, goal, module, Purpose::Negation)
}

pub(super) fn tabled_call(m: &mut Machine, [goal]: [Cell; 1]) -> Res<bool> {
    call_any_goal(m, goal, m.context, Purpose::Answers)
}

fn call_any_goal(m: &mut Machine, goal: Cell, module: crate::Atom, purpose: Purpose) -> Res<bool> {
    let (number, goal) = as_tabled_goal(m, goal, module);
    call(m, number, goal, purpose)
}

/// The definition and the goal of the table for a goal whose own predicate need not be tabled.
pub(super) fn as_tabled_goal(m: &mut Machine, goal: Cell, module: crate::Atom) -> (usize, Cell) {
    let (name, goal) = (m.atom("tabled_call"), m.stacks.heap.qualify(goal, module));
    (definition_for_any_goal(m, Functor::new(name, 1)), m.stacks.heap.compound(name, &[goal]))
}

/// The definition whose worker is `call/1`.
fn definition_for_any_goal(m: &mut Machine, functor: Functor) -> usize {
    let worker = m.program.resolve(atoms::SYSTEM, Functor::new(atoms::CALL, 1)).expect("it is built in");
    m.tables.by_predicate.get(&worker).copied().unwrap_or_else(|| {
        m.program.atoms.pin(functor.name());
        m.tables
            .define(worker, Definition { is_incremental: true, ..Definition::new(atoms::USER, functor, Some(worker)) })
    })
}

impl Machine {
    /// Puts a goal in the draft, with fresh variables as its moded arguments. Returns its template.
    pub(super) fn draft_goal(&mut self, definition: usize, goal: Cell) -> Res<Cell> {
        let (draft, modes) = (&mut self.tables.draft, &self.tables.definitions[definition].modes);
        draft.start(&self.stacks.heap, self.stacks.heap.args(goal));
        modes.iter().for_each(|&(position, _)| draft.cells[position] = Cell::NIL);
        self.finish_draft(goal)?;
        let draft = &mut self.tables.draft;
        for &(position, _) in &self.tables.definitions[definition].modes {
            draft.cells[position] = Cell::pointer(Tag::Ref, position);
            draft.variables.push(self.stacks.heap.arg(goal, position));
        }
        if draft.variables.len() + 2 > Functor::MAX_ARITY {
            return Err(self.representation_error("max_arity"));
        }
        Ok(self.stacks.heap.compound(atoms::ANSWER, &draft.variables))
    }
}

pub(super) fn call(m: &mut Machine, definition: usize, goal: Cell, purpose: Purpose) -> Res<bool> {
    let template = m.draft_goal(definition, goal)?;
    let known = m.tables.find(definition);
    if let Some(slot) = known {
        if m.tables[slot].freshness == Freshness::Fresh || m.tables[slot].position.is_some() {
            m.tables.note_dependency(slot, purpose);
            return deliver(m, m.tables.id(slot), template, purpose);
        }
        if m.tables[slot].freshness == Freshness::Suspect {
            m.stacks.retry_with(call_again, &[Cell::count(definition), goal, purpose.to_cell()]);
            return incremental::check(m, slot);
        }
    }
    m.check_table_space()?;
    let previous = known.map(|slot| m.renew_table(slot));
    let slot = known.unwrap_or_else(|| m.tables.add(definition));
    m.tables.note_dependency(slot, purpose);
    m.tables.begin_first_call(slot, m.stacks.choices.len(), previous);
    m.stacks.retry_with(go_on, &[template, purpose.to_cell()]);
    m.set_delays(Cell::NIL);
    fill(m, slot, goal, template)
}

fn call_again(m: &mut Machine, state: &[Cell]) -> Res<bool> {
    call(m, state[0].address(), state[1], Purpose::from_cell(state[2]))
}

/// Starts to find the answers of a new table, whose goal is still in the draft.
fn fill(m: &mut Machine, slot: Slot, mut goal: Cell, mut template: Cell) -> Res<bool> {
    let number = m.tables[slot].definition as usize;
    // A table has all answers of its goal, whatever the constraints of the call that happens to make it.
    if m.tables.draft.has_attributes() {
        goal = m.copy(goal, Attributes::Drop)?;
        template = m.draft_goal(number, goal)?;
    }
    let definition = &m.tables.definitions[number];
    m.registers[..definition.functor.arity()].copy_from_slice(m.stacks.heap.args(goal));
    if !definition.modes.is_empty() {
        let variables = &mut m.tables.draft.variables;
        variables.truncate(variables.len() - definition.modes.len());
        for &(position, _) in &definition.modes {
            m.registers[position] = *variables.push_mut(m.stacks.heap.new_var());
        }
        template = m.stacks.heap.compound(atoms::ANSWER, variables);
    }
    let Definition { module, worker, is_subsumptive, .. } = *definition;
    m.push_table_frame(Cell::count(slot.0 as usize), template);
    if is_subsumptive && let Some(general) = subsumption::general_table(m, slot, goal) {
        return subsumption::read_instances(m, general, goal);
    }
    m.jump_to_predicate(worker.expect("only a tabled predicate is called"), module)
}

/// A table's clauses have run, or a consumer has. `state` is the template and the purpose of the table's first call.
fn go_on(m: &mut Machine, state: &[Cell]) -> Res<bool> {
    if let Some(number) = m.tables.next_consumer() {
        m.stacks.retry_with(go_on, state);
        return consumer::resume(m, number);
    }
    let Some(id) = m.tables.end_first_call() else { return Ok(false) };
    deliver(m, id, state[0], Purpose::from_cell(state[1]))
}

fn deliver(m: &mut Machine, id: TableId, template: Cell, purpose: Purpose) -> Res<bool> {
    let Some(answers) = m.tables.answers(id) else { return Ok(false) };
    let is_complete = m.tables.get(id).is_none_or(|table| table.position.is_none());
    match (purpose, answers.existence()) {
        (Purpose::Refresh, _) | (Purpose::Negation, Truth::True) => Ok(false),
        (Purpose::Answers, Truth::True) if m.stacks.heap.args(template).is_empty() => Ok(true),
        (Purpose::Answers, _) if is_complete => {
            let Some(first) = answers.first_from(0) else { return Ok(false) };
            if let Some(next) = answers.first_from(first + 1) {
                let state = m.tables.reader(id, template, Cell::count(next));
                m.keep_retrying(read_on, state);
            }
            Ok(m.take_answer(id, first, template))
        }
        (Purpose::Answers, _) => consumer::wait_for_answers(m, id, template, 0),
        (Purpose::Negation, _) if !is_complete => consumer::wait_for_absence(m, id, template),
        (Purpose::Negation, Truth::False) => Ok(true),
        (Purpose::Negation, Truth::Undefined) => {
            m.delay(Literal::Negation(id));
            Ok(true)
        }
    }
}

/// Gives the next answer of a complete table. The last leaves no choice point.
fn read_on(m: &mut Machine, state: &[Cell]) -> Res<bool> {
    let (id, template, number) = (TableId::from_cells(state), state[2], state[3].address());
    let next = m.tables.answers(id).and_then(|answers| answers.first_from(number + 1));
    m.advance_retrying(next.map(Cell::count));
    Ok(m.take_answer(id, number, template))
}

impl Tables {
    /// The state for a choice point that keeps a table's answers from being freed. `rest` says which are still to come.
    #[inline]
    pub(super) fn reader(&mut self, id: TableId, template: Cell, rest: Cell) -> [Cell; 4] {
        if let Some(table) = self.slots.get_mut(id.slot.0 as usize) {
            table.may_have_readers = true;
        }
        let [edition, slot] = id.to_cells();
        [edition, slot, template, rest]
    }
}
