//! Listing and abolishing tables. The answers of an abolished table are kept for as long as a choice point reads them.

use super::Tables;
use super::answers::Answers;
use super::index::Relation;
use super::table::{Slot, widen};
use crate::term::HandleKind;
use crate::{Cell, Machine, Res, atoms};
use rustc_hash::FxHashSet;

fn retired_bytes(answers: &Answers) -> usize {
    2 * size_of::<(u64, Answers)>() + answers.bytes()
}

impl Tables {
    /// Takes the answers from a complete table, and keeps them under its edition.
    pub(super) fn retire_answers(&mut self, slot: Slot) {
        let answers = std::mem::take(&mut self[slot].answers);
        self.recount(slot);
        self.bytes += retired_bytes(&answers);
        self.newly_retired_bytes += retired_bytes(&answers);
        self.retired.insert(self[slot].edition, answers);
    }

    /// Removes a complete table.
    pub(super) fn remove(&mut self, slot: Slot) {
        self.invalidate_dependents(slot);
        if self[slot].may_have_readers {
            self.retire_answers(slot);
        }
        let table = std::mem::take(&mut self[slot]);
        self.account(table.bytes, 0, false);
        if let Ok(entry) = self.by_goal.find_entry(widen(table.hash()), |&(_, known)| known == slot.0) {
            entry.remove();
        }
        self.vacant.push(slot);
        let definition = &mut self.definitions[table.definition as usize];
        definition.members[table.place as usize] = None;
        definition.gaps += 1;
        if definition.gaps > definition.members.len() / 2 {
            definition.members.retain(Option::is_some);
            definition.members.shrink_to_fit();
            (definition.gaps, definition.goal_index) = Default::default();
            for (place, member) in definition.members.iter().flatten().enumerate() {
                self.slots[member.0 as usize].place = place as u32;
            }
        }
        if self.by_goal.is_empty() {
            (self.slots, self.vacant, self.by_goal) = Default::default();
        }
    }

    fn abolish(&mut self, slot: Slot) {
        match self[slot].position {
            Some(position) => self.schedule.incomplete[position as usize].is_doomed = true,
            None => self.remove(slot),
        }
    }

    pub(super) fn abolish_definition(&mut self, number: usize) {
        for slot in self.definitions[number].members.clone().into_iter().flatten() {
            self.abolish(slot);
        }
    }
}

impl Machine {
    pub(crate) fn free_retired_tables(&mut self) {
        (self.tables.newly_retired_bytes, self.tables.draft) = Default::default();
        self.free_unread_answers();
    }

    /// Looking for readers must cost no more than the answers did.
    pub(super) fn free_retired_tables_if_due(&mut self) {
        let places = self.stacks.choices.len() + self.tables.schedule.incomplete.len() + self.tables.retired.capacity();
        if self.tables.newly_retired_bytes >= places * size_of::<Cell>() {
            self.tables.newly_retired_bytes = 0;
            self.free_unread_answers();
        }
    }

    fn free_unread_answers(&mut self) {
        if self.tables.retired.is_empty() {
            return;
        }
        let saved = self.all_stacks().flat_map(|stacks| stacks.choices.iter().map(|choice| stacks.saved_cells(choice)));
        let read = saved.filter_map(|cells| cells.first()?.as_handle(HandleKind::Table));
        let replaced = self.tables.schedule.incomplete.iter().filter_map(|evaluation| evaluation.previous);
        let in_use: FxHashSet<u64> = read.chain(replaced).collect();
        for (edition, answers) in std::mem::take(&mut self.tables.retired) {
            if in_use.contains(&edition) {
                self.tables.retired.insert(edition, answers);
            } else {
                self.tables.bytes -= retired_bytes(&answers);
            }
        }
    }

    /// The tables whose goals unify with this one; all of them for a variable.
    fn tables_for(&mut self, goal: Cell) -> Res<Vec<Slot>> {
        let (goal, module) = self.stacks.heap.strip_module(goal, self.context);
        if goal.is_var() {
            return Ok(self.tables.definitions.iter().flat_map(|known| &known.members).flatten().copied().collect());
        }
        let functor = self.expect_callable(goal)?;
        let number = self.program.resolve(module, functor).and_then(|id| self.definition_number(id));
        let Some(number) = number else { return Ok(Vec::new()) };
        // The predicate may have been imported under another name.
        let goal = self.renamed(goal, self.tables.definitions[number].functor.name());
        Ok(self.tables_related_to(number, goal, Relation::Unifies))
    }
}

pub(super) fn abolish(m: &mut Machine, [goal]: [Cell; 1]) -> Res<bool> {
    let slots = m.tables_for(goal)?;
    abolish_each(m, slots)
}

pub(super) fn abolish_tabled_calls(m: &mut Machine, [goal]: [Cell; 1]) -> Res<bool> {
    let (number, goal) = super::call::as_tabled_goal(m, goal, m.context);
    let slots = m.tables_related_to(number, goal, Relation::Unifies);
    abolish_each(m, slots)
}

fn abolish_each(m: &mut Machine, slots: Vec<Slot>) -> Res<bool> {
    for slot in slots {
        m.tables.abolish(slot);
    }
    m.free_retired_tables_if_due();
    m.note_release();
    Ok(true)
}

pub(super) fn list(m: &mut Machine, [goal, pairs]: [Cell; 2]) -> Res<bool> {
    let mut found = Vec::new();
    for slot in m.tables_for(goal)? {
        if m.tables.definition_of(slot).worker.is_some() && !m.tables[slot].is_subsumed {
            let (goal, number) = (m.qualified_goal_of_table(slot), Cell::small(m.tables[slot].edition as i64));
            found.push(m.stacks.heap.compound(atoms::MINUS, &[goal, number]));
        }
    }
    let found = m.stacks.heap.list(found);
    Ok(m.unify(pairs, found))
}
