//! The tables of tabled predicates. `library/system/tabling.pl` runs the clauses.
//!
//! A call that meets an incomplete table is suspended with `shift/1`, and becomes a *consumer* that is resumed with each
//! answer. Incomplete tables form a stack. A *leader* depends on nothing below it, so once no consumer above it has
//! work left, it and all tables above it are complete.

mod table;

use crate::term::{Attributes, Record};
use crate::{Atom, Builtin, Cell, Machine, Res, builtin};
use rustc_hash::FxHashMap;
use table::{Answer, Table};

pub(crate) const BUILTINS: &[Builtin] = &[
    builtin!(
        Impure,
        "$table_worker(+Wrapper, +Worker) is det",
        set_worker,
        "Adds a predicate's only clause; Worker gets its others."
    ),
    builtin!(Impure, "$table_find(+Goal, -Table, -Status) is det", find, "Status is complete, incomplete or fresh."),
    builtin!(Impure, "$table_add(+Table, +Answer) is det", add, "Adds an answer, unless it is known."),
    builtin!(Pure, "$table_value(+Table, +Key, -Value) is semidet", value, "The value that a moded table has for Key."),
    builtin!(Impure, "$table_replace(+Table, +Key, +Value) is det", replace, "Gives Key a new value."),
    builtin!(
        Control,
        "$table_answer(+Table, ?Answer) is nondet",
        |m, [table, answer]| next_answer(m, &[table, answer, Cell::count(0)]),
        "Each answer of a complete table."
    ),
    builtin!(Impure, "$table_suspend(+Table, +Answer, +Consumer) is det", suspend, "Consumer waits for answers."),
    builtin!(
        Control,
        "$table_work(+Table, -Consumer) is nondet",
        |m, state| next_work(m, &state as &[Cell; 2]),
        "Each consumer with each new answer, while Table leads."
    ),
    builtin!(
        Impure,
        "$table_complete(+Table) is semidet",
        complete,
        "Completes Table and those above it, if it leads."
    ),
    builtin!(Impure, "$table_abandon(+Table) is det", abandon, "Drops an incomplete table and those above it."),
    builtin!(Impure, "$table_abolish(@Goal) is det", abolish, "Drops the complete tables whose goals unify with Goal."),
];

type TableId = usize;

struct Consumer {
    /// `[Answer|Goal]`.
    term: std::rc::Rc<Record>,
    /// How many answers it has had.
    served: usize,
    is_scheduled: bool,
}

#[derive(Default)]
pub struct Tables {
    tables: FxHashMap<TableId, Table>,
    made: usize,
    by_goal: FxHashMap<Box<[Cell]>, TableId>,
    /// Their numbers ascend.
    incomplete: Vec<TableId>,
    leaders: Vec<TableId>,
    /// The consumers that have answers waiting: a table, and a place among its consumers.
    agenda: Vec<(TableId, usize)>,
    /// The size of the incomplete tables, which counts against the stack limit.
    growing_bytes: usize,
}

impl Tables {
    pub(crate) fn trace_atoms(&self, keep: &mut dyn FnMut(Atom)) {
        self.tables.values().for_each(|table| table.trace_atoms(keep));
    }

    fn get(&mut self, table: Cell) -> Option<(TableId, &mut Table)> {
        let id = table.as_small()? as usize;
        Some((id, self.tables.get_mut(&id)?))
    }

    fn schedule_consumers(&mut self, id: TableId) {
        let consumers = self.tables.get_mut(&id).into_iter().flat_map(|table| table.consumers.iter_mut().enumerate());
        for (index, consumer) in consumers.filter(|(_, consumer)| !consumer.is_scheduled) {
            consumer.is_scheduled = true;
            self.agenda.push((id, index));
        }
    }

    pub(crate) fn abandon_from(&mut self, id: TableId) {
        for table in self.pop_from(id).iter().filter_map(|id| self.tables.remove(id)) {
            self.by_goal.remove(table.goal.cells());
        }
    }

    /// Takes a table and all above it off the stack.
    fn pop_from(&mut self, id: TableId) -> Vec<TableId> {
        self.leaders.truncate(self.leaders.partition_point(|&leader| leader < id));
        let popped = self.incomplete.split_off(self.incomplete.partition_point(|&other| other < id));
        self.growing_bytes -= popped.iter().map(|id| self.tables[id].bytes).sum::<usize>();
        popped
    }
}

fn set_worker(m: &mut Machine, [wrapper, worker]: [Cell; 2]) -> Res<bool> {
    let (module, head, body) = m.split_clause(wrapper, m.context)?;
    let (functor, worker) = (m.expect_callable(head)?, m.expect_callable(worker)?);
    let (id, worker) = (m.predicate_to_define(module, functor)?, m.predicate_to_define(module, worker)?);
    m.store_clause(id, head, body, crate::db::Placement::Last, None)?;
    // So it is defined without clauses, and loses them when their file is loaded again.
    m.db[worker].multifile = true;
    m.db[id].worker = Some(worker);
    Ok(true)
}

fn find(m: &mut Machine, [goal, table, status]: [Cell; 3]) -> Res<bool> {
    let key = m.flatten(&[goal])?;
    let tables = &mut m.tables;
    let (id, found) = match tables.by_goal.get(key.cells()) {
        Some(&id) if tables.incomplete.binary_search(&id).is_err() => (id, "complete"),
        Some(&id) => {
            tables.leaders.truncate(tables.leaders.partition_point(|&leader| leader <= id));
            (id, "incomplete")
        }
        None => {
            tables.made += 1;
            tables.by_goal.insert(key.cells().into(), tables.made);
            tables.tables.insert(tables.made, Table::new(key, tables.agenda.len()));
            tables.incomplete.push(tables.made);
            tables.leaders.push(tables.made);
            (tables.made, "fresh")
        }
    };
    let found = m.atom(found);
    Ok(m.unify(table, Cell::count(id)) && m.unify(status, found.into()))
}

fn change(m: &mut Machine, table: Cell, apply: impl FnOnce(&mut Table) -> usize) -> Res<bool> {
    let Some((id, table)) = m.tables.get(table) else { return Ok(true) };
    let bytes = apply(table);
    if bytes > 0 && !table.is_complete {
        table.bytes += bytes;
        m.tables.growing_bytes += bytes;
        m.tables.schedule_consumers(id);
    }
    if m.tables.growing_bytes > m.flags.stack_limit { Err(m.resource_error("table_space")) } else { Ok(true) }
}

fn add(m: &mut Machine, [table, answer]: [Cell; 2]) -> Res<bool> {
    let answer = Answer::of(m, answer)?;
    change(m, table, |table| table.add(answer))
}

fn replace(m: &mut Machine, [table, key, value]: [Cell; 3]) -> Res<bool> {
    let answer = m.heap.pair(key, value);
    let (key, answer) = (m.flatten(&[key])?, Answer::of(m, answer)?);
    change(m, table, |table| table.replace(key.cells().into(), answer))
}

fn value(m: &mut Machine, [table, key, value]: [Cell; 3]) -> Res<bool> {
    let (flat, answer) = (m.flatten(&[key])?, m.heap.pair(key, value));
    let found =
        m.tables.get(table).and_then(|(_, table)| Some(table.answers[*table.by_key.get(flat.cells())?].clone()));
    Ok(found.is_some_and(|found| found.unify(m, answer)))
}

fn next_answer(m: &mut Machine, state: &[Cell]) -> Res<bool> {
    let index = state[2].as_small().unwrap_or(0) as usize;
    let Some((_, table)) = m.tables.get(state[0]) else { return Ok(false) };
    let Some(answer) = table.answers.get(index).cloned() else { return Ok(false) };
    if index + 1 < table.answers.len() {
        m.retry_with(next_answer, &[state[0], state[1], Cell::count(index + 1)]);
    }
    Ok(answer.unify(m, state[1]))
}

fn suspend(m: &mut Machine, [table, answer, consumer]: [Cell; 3]) -> Res<bool> {
    let term = m.heap.pair(answer, consumer);
    let term = m.record(term, Attributes::Keep)?;
    change(m, table, |table| {
        let bytes = term.size() * size_of::<Cell>();
        table.consumers.push(Consumer { term: term.into(), served: 0, is_scheduled: false });
        bytes
    })
}

fn next_work(m: &mut Machine, state: &[Cell]) -> Res<bool> {
    let tables = &mut m.tables;
    let Some((leader, floor)) = tables.get(state[0]).map(|(id, table)| (id, table.agenda_floor)) else {
        return Ok(false);
    };
    while let (true, Some(&(id, index))) =
        (tables.leaders.last() == Some(&leader) && tables.agenda.len() > floor, tables.agenda.last())
    {
        let Some(table) =
            tables.tables.get_mut(&id).filter(|table| table.consumers[index].served < table.answers.len())
        else {
            tables.tables.entry(id).and_modify(|table| table.consumers[index].is_scheduled = false);
            tables.agenda.pop();
            continue;
        };
        let consumer = table.consumers[index].term.clone();
        m.retry_with(next_work, state);
        let pair = m.recall(&consumer);
        let serving = [Cell::count(id), Cell::count(index), m.heap.arg(pair, 0), state[0]];
        return Ok(m.unify(state[1], m.heap.arg(pair, 1)) && serve(m, &serving)?);
    }
    Ok(false)
}

/// Gives one copy of a consumer its answers in turn. `state` is the table, the consumer, its variables and the leader.
fn serve(m: &mut Machine, state: &[Cell]) -> Res<bool> {
    let leads = m.tables.leaders.last().is_some_and(|&leader| Cell::count(leader) == state[3]);
    let Some((_, Table { consumers, answers, .. })) = m.tables.get(state[0]).filter(|_| leads) else {
        return Ok(false);
    };
    let Some(consumer) = consumers.get_mut(state[1].as_small().unwrap_or(0) as usize) else { return Ok(false) };
    let Some(answer) = answers.get(consumer.served).cloned() else { return Ok(false) };
    consumer.served += 1;
    if consumer.served < answers.len() {
        m.retry_with(serve, state);
    }
    Ok(answer.unify(m, state[2]))
}

fn complete(m: &mut Machine, [table]: [Cell; 1]) -> Res<bool> {
    let tables = &mut m.tables;
    let Some(&leader) = tables.leaders.last().filter(|&&leader| Cell::count(leader) == table) else { return Ok(false) };
    for id in tables.pop_from(leader) {
        tables.tables.entry(id).and_modify(Table::finish);
    }
    Ok(true)
}

fn abandon(m: &mut Machine, [table]: [Cell; 1]) -> Res<bool> {
    if let Some((id, _)) = m.tables.get(table) {
        m.tables.abandon_from(id);
    }
    Ok(true)
}

/// A table whose answers are still being read is only hidden, until a later call finds it unused.
fn abolish(m: &mut Machine, [goal]: [Cell; 1]) -> Res<bool> {
    let first_saved = m.choices.iter().filter(|choice| choice.saved == 3).map(|choice| m.stack[choice.stack_top - 3]);
    let in_use: rustc_hash::FxHashSet<Cell> = first_saved.collect();
    let mut all = std::mem::take(&mut m.tables.tables);
    all.retain(|id, table| {
        let is_listed = m.tables.by_goal.get(table.goal.cells()) == Some(id);
        m.reset_bindings(&table.goal);
        if is_listed && (!table.is_complete || !m.tentatively(|m| m.unify_flat(&table.goal, table.goal.root(0), goal)))
        {
            return true;
        }
        if is_listed {
            m.tables.by_goal.remove(table.goal.cells());
        }
        in_use.contains(&Cell::count(*id))
    });
    m.tables.tables = all;
    Ok(true)
}
