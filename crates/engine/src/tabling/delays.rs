//! Negation by the well-founded semantics.
//!
//! A literal whose truth is not known is *delayed*: the derivation goes on, and the literal joins a list that
//! backtracking restores. An answer that is found with such a list is undefined, with the list as a *condition*. When a
//! group of tables is complete, their conditions are a ground program, and its well-founded model says what each answer
//! really is.

use super::Tables;
use super::table::{Slot, TableId};
use super::tuple;
use super::well_founded::{Premise, Program, Truth};
use crate::{Atom, Cell, Machine, Res, atoms};
use rustc_hash::FxHashMap;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Literal {
    Answer(TableId, usize),
    /// The table has no answer.
    Negation(TableId),
    /// Undefined by nature, like `undefined/0`.
    Named(Atom),
}

/// A conjunction, in the order of its derivation.
pub(super) type Condition = Vec<Literal>;

impl Machine {
    /// Whether what has been derived so far is neither true nor false.
    pub fn is_undefined(&self) -> bool {
        self.delays() != Cell::NIL
    }

    /// The delayed literals, newest first. They are kept in a global variable.
    #[inline]
    pub(super) fn delays(&self) -> Cell {
        let home = self.tables.uses_delays.then(|| self.stacks.globals.get(&atoms::DELAYS)).flatten();
        home.map(|&home| self.stacks.heap.arg(home, 0)).filter(|&list| list != crate::term::UNSET).unwrap_or(Cell::NIL)
    }

    pub(super) fn set_delays(&mut self, list: Cell) {
        if list != self.delays() {
            self.tables.uses_delays = true;
            self.set_global(atoms::DELAYS, list);
        }
    }

    pub(super) fn delay(&mut self, literal: Literal) {
        let literal = self.literal_to_term(literal);
        let list = self.stacks.heap.pair(literal, self.delays());
        self.set_delays(list);
    }

    /// The delayed literals, unless there are none.
    #[inline]
    pub(super) fn condition(&mut self) -> Res<Option<Condition>> {
        let list = self.delays();
        if list == Cell::NIL {
            return Ok(None);
        }
        let terms = self.expect_list(list)?;
        terms.into_iter().rev().map(|term| self.expect_literal(term)).collect::<Res<_>>().map(Some)
    }

    fn literal_to_term(&mut self, literal: Literal) -> Cell {
        let parts = |id: TableId| [Cell::count(id.slot.0 as usize), Cell::small(id.edition as i64)];
        match literal {
            Literal::Answer(id, number) => {
                let [slot, edition] = parts(id);
                self.stacks.heap.compound(atoms::ANSWER, &[slot, edition, Cell::count(number)])
            }
            Literal::Negation(id) => self.stacks.heap.compound(atoms::NOT, &parts(id)),
            Literal::Named(name) => name.into(),
        }
    }

    /// A program can make any such term, so a literal may name no table, or no answer.
    fn expect_literal(&mut self, term: Cell) -> Res<Literal> {
        let id = |slot: Cell, edition: Cell| TableId {
            slot: Slot(slot.address() as u32),
            edition: edition.address() as u64,
        };
        if let Some([slot, edition, number]) = self.stacks.heap.matches(term, atoms::ANSWER) {
            Ok(Literal::Answer(id(slot, edition), number.address()))
        } else if let Some([slot, edition]) = self.stacks.heap.matches(term, atoms::NOT) {
            Ok(Literal::Negation(id(slot, edition)))
        } else {
            self.expect_atom(term).map(Literal::Named)
        }
    }
}

/// The atoms of the ground program: for each table that there is an answer, and each undefined answer.
type Numbering = FxHashMap<(Slot, Option<usize>), usize>;

impl Tables {
    /// What the tables say now. What was delayed on a table that has gone stays undefined.
    fn truth(&self, literal: Literal) -> Truth {
        let known = match literal {
            Literal::Answer(id, number) => self.get(id).map(|table| table.answers.truth(number)),
            Literal::Negation(id) => self.get(id).map(|table| !table.answers.existence()),
            Literal::Named(_) => None,
        };
        known.unwrap_or(Truth::Undefined)
    }

    /// Drops the true literals of a condition, and returns whether none is false.
    fn simplify(&self, condition: &mut Condition) -> bool {
        condition.retain(|&literal| self.truth(literal) != Truth::True);
        condition.iter().all(|&literal| self.truth(literal) != Truth::False)
    }

    /// Settles the undefined answers of the incomplete tables from `position` on, which can get no more.
    #[inline]
    pub(super) fn resolve_delays(&mut self, position: usize) {
        let group = self.schedule.incomplete[position..].iter().map(|evaluation| evaluation.slot);
        let doubtful: Vec<Slot> = group.filter(|&slot| self[slot].answers.has_undefined()).collect();
        if !doubtful.is_empty() {
            self.resolve_delays_of(&doubtful);
        }
    }

    fn resolve_delays_of(&mut self, group: &[Slot]) {
        let (mut program, mut numbering, mut undefined) = (Program::new(), Numbering::default(), Vec::new());
        for &slot in group {
            let exists = program.add_atom();
            numbering.insert((slot, None), exists);
            for number in self[slot].answers.undefined() {
                let atom = program.add_atom();
                numbering.insert((slot, Some(number)), atom);
                program.add_rule(exists, &[Premise { atom, is_negated: false }]);
                undefined.push((slot, number, atom));
            }
        }
        for &(slot, number, atom) in &undefined {
            for mut condition in self[slot].answers.conditions(number).iter().cloned() {
                if self.simplify(&mut condition) {
                    let body: Vec<Premise> =
                        condition.iter().map(|&literal| self.premise(literal, &numbering)).collect();
                    program.add_rule(atom, &body);
                }
            }
        }
        let model = program.solve();
        for &(slot, number, atom) in &undefined {
            self[slot].answers.set_truth(number, model[atom]);
        }
        for &(slot, number, _) in &undefined {
            for mut condition in self[slot].answers.take_conditions(number) {
                if self.simplify(&mut condition) {
                    self[slot].answers.add_condition(number, condition);
                }
            }
        }
    }

    /// An undefined literal that is not about the group stays so, whatever becomes of the group.
    fn premise(&self, literal: Literal, numbering: &Numbering) -> Premise {
        let (id, answer) = match literal {
            Literal::Answer(id, number) => (id, Some(number)),
            Literal::Negation(id) => (id, None),
            Literal::Named(_) => return Program::UNDEFINED,
        };
        let atom = self.get(id).and_then(|_| numbering.get(&(id.slot, answer)));
        atom.map_or(Program::UNDEFINED, |&atom| Premise { atom, is_negated: answer.is_none() })
    }
}

pub(super) fn exchange(m: &mut Machine, [old, new]: [Cell; 2]) -> Res<bool> {
    let is_unified = m.unify(old, m.delays());
    m.set_delays(m.stacks.heap.deref(new));
    Ok(is_unified)
}

pub(super) fn goal(m: &mut Machine, [literal, goal]: [Cell; 2]) -> Res<bool> {
    let found = match m.expect_literal(literal)? {
        Literal::Named(name) => name.into(),
        Literal::Negation(id) if m.tables.get(id).is_some() => {
            let negated = m.qualified_goal_of_table(id.slot);
            m.term("tnot", &[negated])
        }
        Literal::Answer(id, number)
            if m.tables.get(id).is_some_and(|table| !table.answers.conditions(number).is_empty()) =>
        {
            let qualified = m.qualified_goal_of_table(id.slot);
            let template = m.draft_goal(m.tables[id.slot].definition as usize, m.stacks.heap.arg(qualified, 1))?;
            let values = tuple::restore(&mut m.stacks.heap, m.tables[id.slot].answers.tuples.get(number));
            m.unify_values(template, values);
            qualified
        }
        _ => m.atom("undefined").into(),
    };
    Ok(m.unify(goal, found))
}

/// A negation rests on the undefined answers of its table, each of which is given as a condition.
pub(super) fn conditions(m: &mut Machine, [literal, conditions]: [Cell; 2]) -> Res<bool> {
    let found = match m.expect_literal(literal)? {
        Literal::Answer(id, number) => m.tables.get(id).map(|table| table.answers.conditions(number).to_vec()),
        Literal::Negation(id) => m.tables.get(id).map(|table| {
            table.answers.undefined().into_iter().map(|number| vec![Literal::Answer(id, number)]).collect()
        }),
        Literal::Named(_) => None,
    };
    let mut lists = Cell::NIL;
    for condition in found.iter().flatten().rev() {
        let mut list = Cell::NIL;
        for &literal in condition.iter().rev() {
            let term = m.literal_to_term(literal);
            list = m.stacks.heap.pair(term, list);
        }
        lists = m.stacks.heap.pair(list, lists);
    }
    Ok(m.unify(conditions, lists))
}
