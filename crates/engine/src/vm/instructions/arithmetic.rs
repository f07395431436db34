//! Arithmetic instructions. Small integers take the fast path; anything else is evaluated as an expression.

use crate::arith::{Comparison, Evaluable, Function, SmallOp};
use crate::term::{Cell, Functor, Tag, atoms};
use crate::vm::Register;
use crate::vm::code::{Offset, Pc};
use crate::vm::dispatch::{Exit, Instruction, Vm};
use crate::{Machine, Res};
use ponens_syntax::Number;

impl Machine {
    fn finish_evaluation<I>(&mut self, result: Res<Number>, to: Register, at: Pc) -> Pc {
        match result {
            Ok(number) => {
                self.registers[usize::from(to)] = self.heap.number(&number);
                at.after::<I>(0)
            }
            Err(ball) => self.raise_from(ball, Functor::new(atoms::IS, 2), at),
        }
    }
}

/// Applies a function; a unary one has the same register twice. `OP` indexes [`SmallOp::ALL`].
#[derive(Clone, Copy)]
pub struct Apply<const OP: usize> {
    pub evaluable: &'static Evaluable,
    pub left: Register,
    pub right: Register,
    pub to: Register,
}

impl<const OP: usize> Instruction for Apply<OP> {
    #[inline(always)]
    fn run(&self, mut vm: Vm) -> Exit {
        let (mut left, mut right) = (vm.get(self.left), vm.get(self.right));
        if (left.bits() | right.bits()) & 7 != 0 {
            (left, right) = (vm.deref(left), vm.deref(right));
        }
        let Some(result) = SmallOp::ALL[OP].apply(left, right) else { return vm.slowly::<Self>() };
        vm.set(self.to, result);
        vm.next::<Self>(0)
    }

    fn run_slowly(&self, machine: &mut Machine, at: Pc) -> Pc {
        let result = machine.eval(machine.register(self.left)).and_then(|left| match self.evaluable.function {
            Function::Unary(function) => function(machine, left),
            Function::Binary(function) => {
                machine.eval(machine.register(self.right)).and_then(|right| function(machine, left, right))
            }
            Function::Constant(_) | Function::Ternary(_) => unreachable!("these are left to the evaluator"),
        });
        machine.finish_evaluation::<Self>(result, self.to, at)
    }
}

#[derive(Clone, Copy)]
pub struct Evaluate {
    pub expression: Register,
    pub to: Register,
}

impl Instruction for Evaluate {
    #[inline(always)]
    fn run(&self, mut vm: Vm) -> Exit {
        let value = vm.term(self.expression);
        if value.tag() != Tag::Int {
            return vm.slowly::<Self>();
        }
        vm.set(self.to, value);
        vm.next::<Self>(0)
    }

    fn run_slowly(&self, machine: &mut Machine, at: Pc) -> Pc {
        let result = machine.eval(machine.register(self.expression));
        machine.finish_evaluation::<Self>(result, self.to, at)
    }
}

/// `OP` indexes [`Comparison::ALL`].
#[derive(Clone, Copy)]
pub struct Compare<const OP: usize> {
    pub left: Register,
    pub right: Register,
    pub fail: Offset,
}

impl<const OP: usize> Instruction for Compare<OP> {
    #[inline(always)]
    fn run(&self, vm: Vm) -> Exit {
        let both_small = |left: Cell, right: Cell| (left.bits() | right.bits()) & 7 == 0;
        let (mut left, mut right) = (vm.get(self.left), vm.get(self.right));
        if !both_small(left, right) {
            (left, right) = (vm.deref(left), vm.deref(right));
            if !both_small(left, right) {
                return vm.slowly::<Self>();
            }
        }
        let order = (left.bits() as i64).cmp(&(right.bits() as i64));
        if Comparison::ALL[OP].holds(Some(order)) { vm.next::<Self>(0) } else { vm.fail(self.fail) }
    }

    fn run_slowly(&self, machine: &mut Machine, at: Pc) -> Pc {
        let comparison = Comparison::ALL[OP];
        match machine.eval_comparison(comparison, machine.register(self.left), machine.register(self.right)) {
            Ok(true) => at.after::<Self>(0),
            Ok(false) => at.failure(self.fail),
            Err(ball) => machine.raise_from(ball, Functor::new(comparison.name(), 2), at),
        }
    }
}
