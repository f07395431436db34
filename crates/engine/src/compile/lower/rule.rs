//! Lowers the head of a rule written with `=>`, which tests the call and never binds it.

use super::Lowering;
use crate::compile::ir::{Op, Operand};
use crate::compile::normalise::Goal;
use crate::term::Cell;

impl<'a> Lowering<'a> {
    /// Tests values against patterns. Unifications of arguments at the start of the guard count as part of the head.
    /// Returns the goals that are left.
    pub(super) fn single_sided_head(&mut self, pairs: Vec<(Operand, Cell)>) -> &'a [Goal] {
        self.test_instances(pairs);
        let mut goals = self.clause.body.as_slice();
        while let [Goal::Unify(left, right), rest @ ..] = goals {
            let (argument, pattern) = if left.is_var() { (*left, *right) } else { (*right, *left) };
            if !argument.is_var() || pattern.is_var() || !self.clause.clause.arguments().contains(&argument) {
                break;
            }
            let value = self.build(argument);
            self.test_instances(vec![(value, pattern)]);
            goals = rest;
        }
        goals
    }

    fn test_instances(&mut self, mut pending: Vec<(Operand, Cell)>) {
        let (unbound, matched) = (self.graph.new_label(), self.graph.new_label());
        while let Some((value, pattern)) = pending.pop() {
            if self.is_unseen(pattern) {
                self.variables[pattern.address()] = Some(value);
            } else if let Some(functor) = self.flat.functor(pattern).filter(|_| pattern.is_compound()) {
                pending.extend(self.take_apart(Op::Match { functor, unbound }, value, pattern));
            } else {
                let built = self.build(pattern);
                self.check(Op::Identical { negated: false }, &[value, built], &[]);
            }
        }
        self.emit(Op::Jump(matched), &[]);
        self.emit(Op::Label(unbound), &[]);
        self.emit(self.failure_edge().map_or(Op::Fail, Op::Jump), &[]);
        self.emit(Op::Label(matched), &[]);
    }
}
