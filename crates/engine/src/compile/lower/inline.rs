//! Lowers the one clause of a small predicate in place of a call to it.

use super::Lowering;
use crate::compile::ir::Value;
use crate::compile::normalise::Normalised;
use crate::term::Cell;

impl<'a> Lowering<'a> {
    /// An argument that is a new variable gets no cell: it becomes a name for what the callee makes of it.
    pub(super) fn inline(&mut self, callee: &'a Normalised, args: &[Cell], level: Value) {
        let occurs_once = |arg: Cell| {
            let mut count = 0;
            args.iter().for_each(|&other| {
                self.flat.for_each_variable(other, |number| count += usize::from(number == arg.address()))
            });
            count == 1
        };
        let (outputs, inputs): (Vec<_>, Vec<_>) =
            std::iter::zip(args.iter().copied(), callee.clause.arguments().iter().copied())
                .partition(|&(arg, _)| self.is_unseen(arg) && occurs_once(arg));
        let (terms, patterns): (Vec<_>, Vec<_>) = inputs.into_iter().unzip();
        let pairs: Vec<_> = self.build_all(&terms).into_iter().zip(patterns).collect();

        let (caller, start) = (self.clause, self.graph.instructions.len());
        let variables = std::mem::replace(&mut self.variables, vec![None; callee.usage.len()]);
        (self.clause, self.flat) = (callee, &callee.clause.term);
        self.match_all(&pairs);
        self.goals(&callee.body, level, false);
        let made: Vec<_> = outputs.iter().map(|&(_, pattern)| self.build(pattern)).collect();
        (self.clause, self.flat, self.variables) = (caller, &caller.clause.term, variables);

        self.graph.inlined.push((start..self.graph.instructions.len(), callee.clause.clone()));
        outputs.into_iter().zip(made).for_each(|((arg, _), value)| self.variables[arg.address()] = Some(value));
    }
}
