//! Translates grammar rules (DCGs) to clauses.

use crate::term::{Cell, Flaw, Functor, Heap, ListEnd, View, atoms};

/// Whether the goals of a translation say what they were written as.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Marks {
    None,
    /// `'$nonterminal'(Goal)` and `'$terminals'(List, Before, After)`, for the interpreter.
    ForInterpreter,
}

/// A grammar body between two list states, and the hole that its translation goes into.
struct Task {
    body: Cell,
    before: Cell,
    after: Cell,
    hole: Cell,
}

impl Heap {
    /// The clause for `Head --> Body`.
    pub(crate) fn translate_grammar_rule(
        &mut self,
        head: Cell,
        body: Cell,
        marks: Marks,
        max_bytes: usize,
    ) -> Result<Cell, Flaw> {
        let [before, after] = [(); 2].map(|()| self.new_var());
        let (head, body) = match self.matches(head, atoms::COMMA) {
            Some([head, pushback]) => {
                let middle = self.new_var();
                let body = self.translate_grammar_body(body, before, middle, marks, max_bytes)?;
                let pushback = self.terminals(pushback, after, middle, Marks::None)?;
                (head, self.compound(atoms::COMMA, &[body, pushback]))
            }
            None => (head, self.translate_grammar_body(body, before, after, marks, max_bytes)?),
        };
        let (plain, module) = self.strip_module(head, atoms::NIL);
        let functor = self.callable_functor(plain)?;
        if functor == Functor::LIST || super::is_control(functor) || matches!(functor.parts(), (atoms::CURLY, 1)) {
            return Err(Flaw::NotANonterminal(plain));
        }
        let mut head = self.extend_goal(plain, &[before, after])?;
        if module != atoms::NIL {
            head = self.qualify(head, module);
        }
        Ok(self.compound(atoms::NECK, &[head, body]))
    }

    /// The goal that runs a grammar body from the list `before` to its rest `after`.
    pub(crate) fn translate_grammar_body(
        &mut self,
        body: Cell,
        before: Cell,
        after: Cell,
        marks: Marks,
        max_bytes: usize,
    ) -> Result<Cell, Flaw> {
        let (goal, cells) = (self.new_var(), self.top());
        let (mut tasks, mut steps) = (vec![Task { body, before, after, hole: goal }], 0);
        while let Some(task) = tasks.pop() {
            steps += 1;
            // With more steps than the heap had cells, the body is cyclic or shares its parts.
            if steps == cells && self.is_cyclic(body) {
                return Err(Flaw::Cyclic);
            }
            if steps > cells && (self.top() - cells) * size_of::<Cell>() > max_bytes {
                return Err(Flaw::TooLarge);
            }
            let translation = self.translate_step(&task, marks, &mut tasks)?;
            self.fill(task.hole, translation);
        }
        Ok(self.deref(goal))
    }

    /// Translates the top of a body. Its parts become further tasks.
    fn translate_step(&mut self, task: &Task, marks: Marks, tasks: &mut Vec<Task>) -> Result<Cell, Flaw> {
        let &Task { before, after, .. } = task;
        let body = self.deref(task.body);
        let mut part = |heap: &mut Heap, index, before, after| {
            let hole = heap.new_var();
            tasks.push(Task { body: heap.arg(body, index), before, after, hole });
            hole
        };
        let consumes_nothing = match self.view(body) {
            View::Var => return Ok(self.compound(atoms::PHRASE, &[body, before, after])),
            View::Pair(..) | View::Atom(atoms::NIL) => return self.terminals(body, before, after, marks),
            View::Boxed if self.is_string(body) => return self.terminals(body, before, after, marks),
            View::Struct(name @ (atoms::COMMA | atoms::ARROW | atoms::SOFT_ARROW), 2) => {
                let middle = self.new_var();
                let parts = [part(self, 0, before, middle), part(self, 1, middle, after)];
                return Ok(self.compound(name, &parts));
            }
            View::Struct(atoms::SEMICOLON | atoms::BAR, 2) => {
                let parts = [part(self, 0, before, after), part(self, 1, before, after)];
                return Ok(self.compound(atoms::SEMICOLON, &parts));
            }
            View::Struct(atoms::COLON, 2) => {
                let parts = [self.arg(body, 0), part(self, 1, before, after)];
                return Ok(self.compound(atoms::COLON, &parts));
            }
            View::Struct(atoms::NOT_PROVABLE, 1) => {
                let ignored = self.new_var();
                let negated = part(self, 0, before, ignored);
                self.compound(atoms::NOT_PROVABLE, &[negated])
            }
            View::Struct(atoms::CURLY, 1) => self.arg(body, 0),
            View::Atom(atoms::CURLY) => Cell::TRUE,
            View::Atom(atoms::CUT) => body,
            _ => {
                let goal = self.extend_goal(body, &[before, after])?;
                return Ok(if marks == Marks::None { goal } else { self.compound(atoms::NONTERMINAL, &[goal]) });
            }
        };
        let same = self.known_terminals(Vec::new(), before, after, marks);
        Ok(self.compound(atoms::COMMA, &[consumes_nothing, same]))
    }

    /// `Before = [Terminals…|After]`. A string stands for its codes, and an unbound tail for the terminals that it
    /// will have.
    fn terminals(&mut self, terminals: Cell, before: Cell, after: Cell, marks: Marks) -> Result<Cell, Flaw> {
        if let (_, ListEnd::Var(tail)) = self.skip_list(terminals) {
            let (known, middle) = (self.items(terminals).collect(), self.new_var());
            let goals = [
                self.known_terminals(known, before, middle, marks),
                self.compound(atoms::PHRASE, &[tail, middle, after]),
            ];
            return Ok(self.compound(atoms::COMMA, &goals));
        }
        let items = match self.as_string(terminals) {
            Some(text) => text.chars().map(|c| Cell::small(c as i64)).collect(),
            None => self.proper_list(terminals)?,
        };
        Ok(self.known_terminals(items, before, after, marks))
    }

    fn known_terminals(&mut self, items: Vec<Cell>, before: Cell, after: Cell, marks: Marks) -> Cell {
        if marks == Marks::None {
            let list = self.list_with_tail(items, after);
            return self.compound(atoms::UNIFY, &[before, list]);
        }
        let list = self.list(items);
        self.compound(atoms::TERMINALS, &[list, before, after])
    }

    /// A callable term with more arguments.
    pub(crate) fn extend_goal(&mut self, goal: Cell, extra: &[Cell]) -> Result<Cell, Flaw> {
        let name = self.callable_functor(goal)?.name();
        let args = [self.args(goal), extra].concat();
        Ok(self.callable(name, &args))
    }
}
