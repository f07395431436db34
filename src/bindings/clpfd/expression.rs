//! Arithmetic expressions.

use super::formula::Symbol;
use super::{Posted, Session, as_value};
use ponens_engine::{Cell, View};
use ponens_fd::{Function, Literal, Sum, Value};
use smallvec::SmallVec;

/// How deeply functions and connectives may nest. Sums, conjunctions and disjunctions may be of any length.
const MAX_NESTING: usize = 1000;

/// The literals that tell whether partial functions are defined; `None` where they must be.
pub type Conditions<'a> = Option<&'a mut Vec<Literal>>;

impl Session<'_> {
    #[inline]
    pub(super) fn symbol(&self, term: Cell) -> Option<Symbol> {
        self.fd.symbols.get(&self.m.heap.functor(term)?).copied()
    }

    /// The value of a shallow expression on known words.
    #[inline]
    pub(super) fn known_word(&self, term: Cell, depth: u32) -> Option<i64> {
        term.as_small().or_else(|| if term.is_compound() && depth < 8 { self.evaluate_word(term, depth) } else { None })
    }

    fn evaluate_word(&self, term: Cell, depth: u32) -> Option<i64> {
        let View::Struct(_, 2) = self.m.heap.view(term) else { return None };
        let (x, y) = (
            self.known_word(self.m.heap.arg(term, 0), depth + 1)?,
            self.known_word(self.m.heap.arg(term, 1), depth + 1)?,
        );
        match self.symbol(term)? {
            Symbol::Add(sign) => x.checked_add(y.checked_mul(sign)?),
            Symbol::Function(function) => function.evaluate(&x.into(), &y.into()).ok()??.word(),
            _ => None,
        }
    }

    /// Refuses a term that is nested too deeply, and notices an interrupt in one that is huge or cyclic.
    pub(super) fn check_progress(&mut self, root: Cell, depth: usize, steps: &mut usize) -> Posted {
        *steps += 1;
        if depth > MAX_NESTING || (*steps == 1 << 16 && self.m.heap.is_cyclic(root)) {
            let ball = self.m.resource_error("nesting");
            return Err(self.m.with_message(ball, "a constraint may be nested 1000 deep").into());
        }
        if steps.is_multiple_of(1 << 16) {
            self.m.check_size(*steps * size_of::<(Value, Cell)>())?;
        }
        self.spend(1)
    }

    /// Adds `factor` times an expression to `sum`.
    pub(super) fn add_expression(
        &mut self,
        sum: &mut Sum,
        factor: Value,
        root: Cell,
        mut conditions: Conditions,
        depth: usize,
    ) -> Posted {
        let mut pending = SmallVec::<[(Value, Cell); 4]>::from_iter([(factor, root)]);
        let (mut steps, mut factor_bytes) = (0, 0);
        while let Some((factor, term)) = pending.pop() {
            let term = self.m.heap.deref(term);
            if factor.word().is_none() {
                factor_bytes += factor.heap_bytes();
                self.m.check_size(factor_bytes)?;
                self.spend(factor.heap_bytes())?;
            }
            if term.is_var() {
                sum.terms.push((factor, self.variable(term)?));
                continue;
            }
            if let Some(value) = as_value(self.m, term) {
                sum.constant = &sum.constant + &(&factor * &value);
                continue;
            }
            self.check_progress(root, depth, &mut steps)?;
            let arg = |index| self.m.heap.arg(term, index);
            match self.symbol(term) {
                Some(Symbol::Add(sign)) => pending.extend([(&factor * &sign.into(), arg(1)), (factor, arg(0))]),
                Some(Symbol::Scale(sign, offset)) => {
                    sum.constant = &sum.constant + &(&factor * &offset.into());
                    pending.push((&factor * &sign.into(), arg(0)));
                }
                Some(Symbol::Wrapper) => sum.terms.push((factor, self.variable(arg(0))?)),
                Some(Symbol::Function(Function::Times)) if let Some(n) = arg(0).as_small() => {
                    pending.push((&factor * &n.into(), arg(1)))
                }
                Some(Symbol::Function(function)) => {
                    let mut operands = [Value::ZERO, Value::ZERO].map(Sum::from);
                    for (index, operand) in operands.iter_mut().enumerate().take(self.m.heap.args(term).len()) {
                        self.add_expression(
                            operand,
                            Value::ONE,
                            self.m.heap.arg(term, index),
                            conditions.as_deref_mut(),
                            depth + 1,
                        )?;
                    }
                    let [x, y] = operands;
                    sum.add(&factor, &self.fd.model.apply(function, x, y, conditions.as_deref_mut())?);
                }
                _ => return Err(self.m.domain_error("clpfd_expression", term).into()),
            }
        }
        Ok(())
    }
}
