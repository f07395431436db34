//! Turns a term into a clause body, as ISO 7.6.2 says.

use crate::term::{Cell, Functor, atoms};
use crate::{Machine, Res};
use smallvec::{SmallVec, smallvec};

/// What one control construct takes in a stored body.
const CONSTRUCT_BYTES: usize = 3 * size_of::<Cell>();

/// Whether this is a control construct whose arguments are goals that a cut sees through.
pub(crate) fn is_control(functor: Functor) -> bool {
    matches!(functor.parts(), (atoms::COMMA | atoms::SEMICOLON | atoms::ARROW | atoms::SOFT_ARROW | atoms::BAR, 2))
}

impl Machine {
    /// Visits the goals of a body that are not control constructs. A cyclic body is an error.
    pub(crate) fn for_each_goal(&mut self, body: Cell, mut visit: impl FnMut(Cell)) -> Res<()> {
        let mut pending: SmallVec<[Cell; 8]> = smallvec![self.heap.deref(body)];
        let (mut steps, cells) = (0_usize, self.heap.top());
        while let Some(goal) = pending.pop() {
            if !self.heap.functor(goal).is_some_and(is_control) {
                visit(goal);
                continue;
            }
            steps += 1;
            // With more steps than the heap has cells, the body is cyclic or shares its parts.
            if steps == cells && self.heap.is_cyclic(body) {
                return Err(self.representation_error("acyclic_term"));
            }
            if steps > cells {
                self.check_size(steps.saturating_mul(CONSTRUCT_BYTES))?;
            }
            pending.extend([self.heap.arg(goal, 1), self.heap.arg(goal, 0)]);
        }
        Ok(())
    }

    /// Checks that every goal is callable or a variable. Tells whether any is a variable.
    pub(crate) fn check_body(&mut self, body: Cell) -> Res<bool> {
        let (mut has_variable, mut valid) = (false, true);
        self.for_each_goal(body, |goal| {
            has_variable |= goal.is_var();
            valid &= goal.is_var() || goal.is_callable();
        })?;
        if valid { Ok(has_variable) } else { Err(self.type_error("callable", body)) }
    }

    /// The body with `call/1` around each goal that is a variable.
    pub(super) fn convert_body(&mut self, body: Cell) -> Res<Cell> {
        if !self.check_body(body)? {
            return Ok(body);
        }
        let converted = self.heap.new_var();
        let mut pending = vec![(self.heap.deref(body), converted)];
        while let Some((goal, hole)) = pending.pop() {
            let value = match self.heap.functor(goal) {
                Some(functor) if is_control(functor) => {
                    let copy = self.heap.skeleton(functor);
                    pending.extend([0, 1].map(|index| (self.heap.arg(goal, index), self.heap.arg(copy, index))));
                    copy
                }
                Some(_) => goal,
                None => self.heap.compound(atoms::CALL, &[goal]),
            };
            self.heap.fill(hole, value);
        }
        Ok(self.heap.deref(converted))
    }
}
