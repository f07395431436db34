//! Turns a term into the head and the body of a clause, as ISO 7.6 says.

use crate::term::{Atom, Cell, Flaw, Functor, Heap, atoms};
use smallvec::{SmallVec, smallvec};

/// What one control construct takes in a stored body.
const CONSTRUCT_BYTES: usize = 3 * size_of::<Cell>();

/// Whether this is a control construct whose arguments are goals that a cut sees through.
pub(crate) fn is_control(functor: Functor) -> bool {
    matches!(functor.parts(), (atoms::COMMA | atoms::SEMICOLON | atoms::ARROW | atoms::SOFT_ARROW | atoms::BAR, 2))
}

impl Heap {
    /// The module, the plain head and the checked body of a clause that is added from `module`.
    pub(crate) fn split_clause(
        &mut self,
        clause: Cell,
        module: Atom,
        max_bytes: usize,
    ) -> Result<(Atom, Cell, Cell), Flaw> {
        let (clause, body_module) = self.strip_module(clause, module);
        if let Some([left, body]) = self.matches(clause, atoms::RULE_NECK) {
            return self.split_rule(left, body, body_module, max_bytes);
        }
        let [head, body] = self.matches(clause, atoms::NECK).unwrap_or([clause, Cell::TRUE]);
        let (head, head_module) = self.strip_module(head, body_module);
        self.callable_functor(head)?;
        if body == Cell::TRUE {
            return Ok((head_module, head, body));
        }
        let body = self.convert_body(body, max_bytes)?;
        Ok((head_module, head, if head_module == body_module { body } else { self.qualify(body, body_module) }))
    }

    /// [`Heap::split_clause`] for `left => body`.
    fn split_rule(
        &mut self,
        left: Cell,
        body: Cell,
        module: Atom,
        max_bytes: usize,
    ) -> Result<(Atom, Cell, Cell), Flaw> {
        let [head, guard] = self.matches(left, atoms::COMMA).unwrap_or([left, Cell::TRUE]);
        let committed = self.compound(atoms::COMMA, &[atoms::CUT.into(), body]);
        let guarded = self.compound(atoms::COMMA, &[guard, committed]);
        let clause = self.compound(atoms::NECK, &[head, guarded]);
        let (module, head, body) = self.split_clause(clause, module, max_bytes)?;
        Ok((module, head, self.compound(atoms::SINGLE_SIDED, &[body])))
    }

    pub(super) fn callable_functor(&self, term: Cell) -> Result<Functor, Flaw> {
        self.functor(term).ok_or(Flaw::NotCallable(term))
    }

    /// Visits the goals of a body that are not control constructs. A cyclic body is an error.
    pub(crate) fn for_each_goal(&self, body: Cell, max_bytes: usize, mut visit: impl FnMut(Cell)) -> Result<(), Flaw> {
        let mut pending: SmallVec<[Cell; 8]> = smallvec![self.deref(body)];
        let (mut steps, cells) = (0_usize, self.top());
        while let Some(goal) = pending.pop() {
            if !self.functor(goal).is_some_and(is_control) {
                visit(goal);
                continue;
            }
            steps += 1;
            // With more steps than the heap has cells, the body is cyclic or shares its parts.
            if steps == cells && self.is_cyclic(body) {
                return Err(Flaw::Cyclic);
            }
            if steps > cells && steps.saturating_mul(CONSTRUCT_BYTES) > max_bytes {
                return Err(Flaw::TooLarge);
            }
            pending.extend([self.arg(goal, 1), self.arg(goal, 0)]);
        }
        Ok(())
    }

    /// Checks that every goal is callable or a variable. Tells whether any is a variable.
    pub(crate) fn check_body(&self, body: Cell, max_bytes: usize) -> Result<bool, Flaw> {
        let (mut has_variable, mut valid) = (false, true);
        self.for_each_goal(body, max_bytes, |goal| {
            has_variable |= goal.is_var();
            valid &= goal.is_var() || goal.is_callable();
        })?;
        if valid { Ok(has_variable) } else { Err(Flaw::NotCallable(body)) }
    }

    /// The body with `call/1` around each goal that is a variable.
    pub(crate) fn convert_body(&mut self, body: Cell, max_bytes: usize) -> Result<Cell, Flaw> {
        if !self.check_body(body, max_bytes)? {
            return Ok(body);
        }
        let converted = self.new_var();
        let mut pending = vec![(self.deref(body), converted)];
        while let Some((goal, hole)) = pending.pop() {
            let value = match self.functor(goal) {
                Some(functor) if is_control(functor) => {
                    let copy = self.skeleton(functor);
                    pending.extend([0, 1].map(|index| (self.arg(goal, index), self.arg(copy, index))));
                    copy
                }
                Some(_) => goal,
                None => self.compound(atoms::CALL, &[goal]),
            };
            self.fill(hole, value);
        }
        Ok(self.deref(converted))
    }
}
