//! Translates grammar rules (DCGs) to clauses.

use crate::term::{Cell, Functor, View, atoms};
use crate::{Machine, Res};

/// A grammar body between two list states, and the hole that its translation goes into.
struct Task {
    body: Cell,
    before: Cell,
    after: Cell,
    hole: Cell,
}

impl Machine {
    /// The clause for `Head --> Body`.
    pub fn translate_grammar_rule(&mut self, head: Cell, body: Cell) -> Res<Cell> {
        let [before, after] = [(); 2].map(|()| self.heap.new_var());
        let (head, body) = match self.heap.matches(head, atoms::COMMA) {
            Some([head, pushback]) => {
                let middle = self.heap.new_var();
                let body = self.translate_grammar_body(body, before, middle)?;
                let pushback = self.terminals(pushback, after, middle)?;
                (head, self.heap.compound(atoms::COMMA, &[body, pushback]))
            }
            None => (head, self.translate_grammar_body(body, before, after)?),
        };
        let (plain, module) = self.strip_module(head, atoms::NIL);
        let functor = self.expect_callable(plain)?;
        if functor == Functor::LIST || super::is_control(functor) || matches!(functor.parts(), (atoms::CURLY, 1)) {
            return Err(self.permission_error("define", "dcg_nonterminal", plain));
        }
        let mut head = self.extend_goal(plain, &[before, after])?;
        if module != atoms::NIL {
            head = self.qualify(head, module);
        }
        Ok(self.heap.compound(atoms::NECK, &[head, body]))
    }

    /// The goal that runs a grammar body from the list `before` to its rest `after`.
    pub fn translate_grammar_body(&mut self, body: Cell, before: Cell, after: Cell) -> Res<Cell> {
        let (goal, cells) = (self.heap.new_var(), self.heap.top());
        let (mut tasks, mut steps) = (vec![Task { body, before, after, hole: goal }], 0);
        while let Some(task) = tasks.pop() {
            steps += 1;
            // With more steps than the heap had cells, the body is cyclic or shares its parts.
            if steps == cells && self.heap.is_cyclic(body) {
                return Err(self.representation_error("acyclic_term"));
            }
            if steps > cells {
                self.check_size((self.heap.top() - cells) * size_of::<Cell>())?;
            }
            let translation = self.translate_step(&task, &mut tasks)?;
            self.heap.fill(task.hole, translation);
        }
        Ok(self.heap.deref(goal))
    }

    /// Translates the top of a body. Its parts become further tasks.
    fn translate_step(&mut self, task: &Task, tasks: &mut Vec<Task>) -> Res<Cell> {
        let &Task { before, after, .. } = task;
        let body = self.heap.deref(task.body);
        let mut part = |machine: &mut Machine, index, before, after| {
            let hole = machine.heap.new_var();
            tasks.push(Task { body: machine.heap.arg(body, index), before, after, hole });
            hole
        };
        let consumes_nothing = match self.heap.view(body) {
            View::Var => return Ok(self.heap.compound(atoms::PHRASE, &[body, before, after])),
            View::Pair(..) | View::Atom(atoms::NIL) => return self.terminals(body, before, after),
            View::Boxed if self.heap.is_string(body) => return self.terminals(body, before, after),
            View::Struct(name @ (atoms::COMMA | atoms::ARROW | atoms::SOFT_ARROW), 2) => {
                let middle = self.heap.new_var();
                let parts = [part(self, 0, before, middle), part(self, 1, middle, after)];
                return Ok(self.heap.compound(name, &parts));
            }
            View::Struct(atoms::SEMICOLON | atoms::BAR, 2) => {
                let parts = [part(self, 0, before, after), part(self, 1, before, after)];
                return Ok(self.heap.compound(atoms::SEMICOLON, &parts));
            }
            View::Struct(atoms::COLON, 2) => {
                let parts = [self.heap.arg(body, 0), part(self, 1, before, after)];
                return Ok(self.heap.compound(atoms::COLON, &parts));
            }
            View::Struct(atoms::NOT_PROVABLE, 1) => {
                let ignored = self.heap.new_var();
                let negated = part(self, 0, before, ignored);
                self.heap.compound(atoms::NOT_PROVABLE, &[negated])
            }
            View::Struct(atoms::CURLY, 1) => self.heap.arg(body, 0),
            View::Atom(atoms::CURLY) => Cell::TRUE,
            View::Atom(atoms::CUT) => body,
            _ => return self.extend_goal(body, &[before, after]),
        };
        let same = self.heap.compound(atoms::UNIFY, &[before, after]);
        Ok(self.heap.compound(atoms::COMMA, &[consumes_nothing, same]))
    }

    /// `Before = [Terminals…|After]`. A string stands for its codes.
    fn terminals(&mut self, terminals: Cell, before: Cell, after: Cell) -> Res<Cell> {
        let items = match self.heap.as_string(terminals) {
            Some(text) => text.chars().map(|c| Cell::small(c as i64)).collect(),
            None => self.expect_list(terminals)?,
        };
        let list = self.heap.list_with_tail(items, after);
        Ok(self.heap.compound(atoms::UNIFY, &[before, list]))
    }

    /// A callable term with more arguments.
    pub fn extend_goal(&mut self, goal: Cell, extra: &[Cell]) -> Res<Cell> {
        let name = self.expect_callable(goal)?.name();
        let args = [self.heap.args(goal), extra].concat();
        Ok(self.heap.callable(name, &args))
    }
}
