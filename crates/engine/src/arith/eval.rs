//! Evaluates expressions that were not compiled, with its own stack.

use super::functions::FUNCTIONS;
use super::large::poll_if_long;
use super::numbers::bits;
use super::{Comparison, SmallOp};
use crate::flags::{ROUNDING, Rounding};
use crate::term::{AtomTable, Cell, Functor, View};
use crate::{Machine, Res};
use ponens_syntax::Number;
use rustc_hash::FxHashMap;
use smallvec::{SmallVec, smallvec};

#[derive(Clone, Copy, Debug)]
pub enum Function {
    Constant(fn(&mut Machine) -> Res<Number>),
    Unary(fn(&mut Machine, Number) -> Res<Number>),
    Binary(fn(&mut Machine, Number, Number) -> Res<Number>),
    Ternary(fn(&mut Machine, Number, Number, Number) -> Res<Number>),
}

#[derive(Debug)]
pub struct Evaluable {
    pub name: &'static str,
    pub function: Function,
    /// What instructions try first.
    pub small: SmallOp,
    /// What they try next: the function where an operand is a float and the result is finite.
    pub(crate) float: Option<fn(f64, f64) -> f64>,
}

impl Evaluable {
    pub fn arity(&self) -> usize {
        match self.function {
            Function::Constant(_) => 0,
            Function::Unary(_) => 1,
            Function::Binary(_) => 2,
            Function::Ternary(_) => 3,
        }
    }
}

pub(crate) struct Evaluables(FxHashMap<Functor, &'static Evaluable>);

impl Evaluables {
    pub fn new(atoms: &mut AtomTable) -> Evaluables {
        let entry = |evaluable: &'static Evaluable| {
            (Functor::new(atoms.permanent(evaluable.name), evaluable.arity()), evaluable)
        };
        Evaluables(FUNCTIONS.iter().map(entry).collect())
    }

    pub fn functors(&self) -> impl Iterator<Item = Functor> {
        self.0.keys().copied()
    }

    pub fn get(&self, functor: Functor) -> Option<&'static Evaluable> {
        self.0.get(&functor).copied()
    }
}

enum Work {
    Evaluate(Cell),
    Apply(&'static Evaluable),
    /// No such function exists. Outside ISO mode, an error in its arguments comes first.
    Reject(Functor),
    /// The operand of `roundtoward/2` has its value.
    Round(Rounding),
}

impl Machine {
    /// The value of an expression.
    #[inline]
    pub fn eval(&mut self, expression: Cell) -> Res<Number> {
        let expression = self.stacks.heap.deref(expression);
        match self.stacks.heap.as_number(expression) {
            Some(number @ (Number::Int(_) | Number::Float(_))) => Ok(number),
            Some(number) => poll_if_long(self, bits(&number)).map(|()| number),
            None if let Some(small) = self.eval_small(expression) => Ok(Number::Int(small)),
            None => self.eval_compound(expression),
        }
    }

    pub(crate) fn eval_comparison(&mut self, comparison: Comparison, left: Cell, right: Cell) -> Res<bool> {
        let float = |term| self.stacks.heap.as_float(self.stacks.heap.deref(term));
        if let (Some(left), Some(right)) = (float(left), float(right)) {
            return Ok(comparison.holds(left.partial_cmp(&right)));
        }
        let (left, right) = (self.eval(left)?, self.eval(right)?);
        Ok(comparison.holds(self.compare_operands(&left, &right)?))
    }

    /// The value, if every step is one that instructions take in line.
    fn eval_small(&self, expression: Cell) -> Option<i64> {
        let heap = &self.stacks.heap;
        // Each operation that waits, with its right operand; or with its left one's value, once that is known.
        let mut waiting = SmallVec::<[(SmallOp, Cell, bool); 16]>::new();
        let mut term = expression;
        // An expression with more parts than the heap has cells is cyclic or shares them.
        for _ in 0..heap.top() {
            if term.as_small().is_none() {
                let operation = self.program.evaluables.get(heap.functor(term)?)?.small;
                let (&left, &right) = heap.args(term).first().zip(heap.args(term).last())?;
                waiting.push((Some(operation).filter(|&operation| operation != SmallOp::None)?, right, false));
                term = heap.deref(left);
                continue;
            }
            loop {
                let Some((operation, other, has_left)) = waiting.pop() else { return term.as_small() };
                let other = heap.deref(other);
                term = match operation {
                    _ if operation.is_unary() => operation.apply(term, term)?,
                    _ if has_left => operation.apply(other, term)?,
                    _ if other.as_small().is_some() => operation.apply(term, other)?,
                    _ => {
                        waiting.push((operation, std::mem::replace(&mut term, other), true));
                        break;
                    }
                };
            }
        }
        None
    }

    fn eval_compound(&mut self, expression: Cell) -> Res<Number> {
        let rounding = self.program.flags.floats.rounding;
        let value = self.eval_in_steps(expression);
        // An error may have come from inside `roundtoward/2`.
        self.program.flags.floats.rounding = rounding;
        value
    }

    fn eval_in_steps(&mut self, expression: Cell) -> Res<Number> {
        let mut work: SmallVec<[Work; 16]> = smallvec![Work::Evaluate(expression)];
        let mut values = SmallVec::<[Number; 8]>::new();
        let pop = |values: &mut SmallVec<[Number; 8]>| values.pop().expect("every operand leaves a value");
        let mut steps = 0_u32;
        while let Some(next) = work.pop() {
            let value = match next {
                Work::Evaluate(term) => match self.stacks.heap.as_number(self.stacks.heap.deref(term)) {
                    Some(number @ (Number::Int(_) | Number::Float(_))) => number,
                    Some(number) => poll_if_long(self, bits(&number)).map(|()| number)?,
                    None => {
                        values.extend(self.expand_expression(self.stacks.heap.deref(term), &mut work)?);
                        steps = steps.wrapping_add(1);
                        if steps.is_multiple_of(1 << 16) {
                            self.poll()?;
                        }
                        if work.len() > self.stacks.heap.top() + 1
                            || (steps == 1 << 16 && self.stacks.heap.is_cyclic(expression))
                        {
                            return Err(self.type_error("expression", expression));
                        }
                        continue;
                    }
                },
                Work::Round(rounding) => {
                    self.program.flags.floats.rounding = rounding;
                    continue;
                }
                Work::Reject(functor) => {
                    let indicator = self.indicator(functor);
                    return Err(self.type_error("evaluable", indicator));
                }
                Work::Apply(evaluable) => match evaluable.function {
                    Function::Constant(function) => function(self)?,
                    Function::Unary(function) => function(self, pop(&mut values))?,
                    Function::Binary(function) => {
                        let right = pop(&mut values);
                        function(self, pop(&mut values), right)?
                    }
                    Function::Ternary(function) => {
                        let (third, second) = (pop(&mut values), pop(&mut values));
                        function(self, pop(&mut values), second, third)?
                    }
                },
            };
            values.push(value);
        }
        Ok(pop(&mut values))
    }

    /// Queues the work for a term that is not a number, or gives its value if it stands for a character.
    fn expand_expression(&mut self, term: Cell, work: &mut SmallVec<[Work; 16]>) -> Res<Option<Number>> {
        let only_character = |text: &str| text.parse::<char>().ok().map(|c| Number::Int(c as i64));
        match self.stacks.heap.view(term) {
            View::Pair(item, Cell::NIL) if !self.program.flags.iso => {
                let character = item.as_atom().and_then(|atom| only_character(self.program.atoms.text(atom)));
                work.extend(character.is_none().then_some(Work::Evaluate(item)));
                Ok(character)
            }
            View::Pair(_, tail) if !self.program.flags.iso => Err(self.type_error("[]", tail)),
            _ => {
                let Some(functor) = self.stacks.heap.functor(term) else {
                    let character = self.stacks.heap.as_string(term).and_then(only_character);
                    return character.map(Some).ok_or_else(|| self.type_error("evaluable", term));
                };
                let evaluable = self.program.evaluables.get(functor);
                if evaluable.is_none()
                    && (self.program.atoms.text(functor.name()), functor.arity()) == ("roundtoward", 2)
                {
                    let [operand, mode] = [0, 1].map(|index| self.stacks.heap.arg(term, index));
                    let wanted = self.expect_choice(mode, ROUNDING, "round", mode)?;
                    let usual = std::mem::replace(&mut self.program.flags.floats.rounding, wanted);
                    work.extend([Work::Round(usual), Work::Evaluate(operand)]);
                    return Ok(None);
                }
                work.push(evaluable.map_or(Work::Reject(functor), Work::Apply));
                if evaluable.is_some() || !self.program.flags.iso {
                    work.extend(self.stacks.heap.args(term).iter().rev().map(|&arg| Work::Evaluate(arg)));
                }
                Ok(None)
            }
        }
    }
}
