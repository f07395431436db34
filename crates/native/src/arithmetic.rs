//! Arithmetic on small integers, which stay tagged, and on floats, which stay unboxed from one operation to the next.

use crate::generate::ssa::{Binary, Condition, Kind, OnFloats, Operation, Relation, Value};
use crate::path::{Fact, Path, Place};
use crate::terms::tags;
use crate::translate::Translator;
use ponens_engine::arith::{Comparison, Evaluable, SmallOp};
use ponens_engine::compile::allocate::{Placed, Step};
use ponens_engine::compile::ir::{Op, Template};
use ponens_engine::native::{Probe, Register, Seen};
use ponens_engine::term::Tag;

const INT: u16 = tags::INT as u16;

fn kinds(placed: &Placed, probe: &Probe) -> impl Iterator<Item = u16> {
    (0..placed.inputs.len()).map(|index| probe.seen(index).ever & !Seen::INDIRECT)
}

fn has_seen_integers(placed: &Placed, probe: &Probe) -> bool {
    kinds(placed, probe).all(|kinds| kinds & INT != 0)
}

/// Whether the operation is done on floats: all its operands have been numbers, and one has always been a float.
fn is_on_floats(placed: &Placed, probe: &Probe) -> bool {
    let is_known = match placed.instruction.op {
        Op::Apply(evaluable) => {
            matches!((evaluable.name, placed.inputs.len()), ("+" | "-" | "*" | "/", 2) | ("-" | "abs" | "sqrt", 1))
        }
        Op::Compare(_) => true,
        _ => false,
    };
    is_known
        && kinds(placed, probe).all(|kinds| kinds & !INT & !Seen::FLOAT == 0)
        && kinds(placed, probe).any(|kinds| kinds == Seen::FLOAT)
}

impl<'a> Translator<'a> {
    /// Whether a step can find bare floats in the registers. None of those steps has a lasting effect, so no
    /// checkpoint ever holds one.
    pub fn keeps_floats_unboxed(&self, step: &Step, probe: Option<&Probe>) -> bool {
        match (step, probe) {
            (Step::Do(placed), _) if let Op::Template(template) = &placed.instruction.op => {
                self.float_constant(template).is_some()
            }
            (Step::Do(placed), Some(probe)) => is_on_floats(placed, probe),
            _ => matches!(step, Step::Load { .. }),
        }
    }

    pub fn float_constant(&self, template: &Template) -> Option<f64> {
        match template.term().cells()[template.term().extent(template.part)] {
            [header, bits] if header == self.layout.float_header => Some(f64::from_bits(bits.bits())),
            _ => None,
        }
    }

    pub fn set_float(&mut self, register: Register, number: f64) {
        let value = self.function.constant(number.to_bits() as i64, Kind::Float);
        self.set_register(register, value);
    }

    fn bare_float(&self, register: Register) -> Option<Value> {
        self.held(Place::Register(register)).filter(|&value| self.function.kind(value) == Kind::Float)
    }

    pub fn box_floats(&mut self, registers: &[Register]) {
        for &register in registers {
            let Some(number) = self.bare_float(register) else { continue };
            let start = self.reserve(2);
            let (cells, boxed) =
                ([self.word(self.layout.float_header.bits() as i64), number], self.pointer(Tag::Boxed, start));
            self.push(&cells);
            self.set_register(register, boxed);
        }
    }

    fn float_input(&mut self, placed: &Placed, probe: &Probe, index: usize) -> Value {
        if let Some(number) = self.bare_float(placed.inputs[index]) {
            return number;
        }
        let (term, seen) = self.input(placed, probe, index);
        let done = self.new_block();
        let result = self.function.add_parameter(done, Kind::Float);
        let outer = self.path.clone();
        let integer = if seen.ever & INT != 0 { self.fork_on_tag(term, tags::INT) } else { Path::default() };
        let mut arrives = false;
        let mut finish = |this: &mut Self, number: Value| {
            arrives |= this.path.block.is_some();
            this.jump(done, &[number]);
        };
        self.on(integer, |this| {
            // Only so is the float exact, as a comparison needs.
            let (number, exact) = (this.shift_right(term, 3), 1 << 53);
            let shifted = this.add(number, exact);
            this.exit_where(Relation::Above, shifted, 2 * exact);
            let number = this.emit(Operation::ToFloat(number), Kind::Float);
            finish(this, number);
        });
        if seen.ever & Seen::FLOAT == 0 {
            self.exit();
        }
        self.expect_tag(term, tags::BOXED);
        let (header, address) = (self.read(term, Tag::Boxed, 0), self.pointee(term));
        self.exit_where(Relation::NotEqual, header, self.layout.float_header.bits() as i64);
        let number = self.load_as(Kind::Float, address, 8 - Tag::Boxed as i32);
        finish(self, number);
        if arrives {
            self.path = Path { block: Some(done), ..outer };
        }
        result
    }

    fn integer_input(&mut self, placed: &Placed, probe: &Probe, index: usize) -> Value {
        let (term, _) = self.input(placed, probe, index);
        self.expect_tag(term, tags::INT);
        term
    }

    /// False, here and below, if that is better left to the engine.
    pub fn evaluate(&mut self, placed: &Placed, probe: &Probe) -> bool {
        has_seen_integers(placed, probe) && {
            let value = self.integer_input(placed, probe, 0);
            self.set_register(placed.outputs[0], value);
            true
        }
    }

    pub fn comparison(
        &mut self,
        placed: &Placed,
        probe: &Probe,
        comparison: Comparison,
        live: &[Register],
        failed: &mut Vec<Path<'a>>,
    ) -> bool {
        let relation = match comparison {
            Comparison::Less => Relation::Less,
            Comparison::LessEqual => Relation::LessEqual,
            Comparison::Equal => Relation::Equal,
            Comparison::NotEqual => Relation::NotEqual,
            Comparison::GreaterEqual => Relation::GreaterEqual,
            Comparison::Greater => Relation::Greater,
        };
        let condition = if is_on_floats(placed, probe) {
            let [left, right] = [0, 1].map(|index| self.float_input(placed, probe, index));
            self.box_floats(live);
            Condition::Floats(relation, left, right)
        } else if has_seen_integers(placed, probe) {
            let [left, right] = [0, 1].map(|index| self.integer_input(placed, probe, index));
            self.compare(relation, left, right)
        } else {
            return false;
        };
        failed.push(self.fork_unless(condition));
        true
    }

    pub fn apply(&mut self, placed: &Placed, probe: &Probe, evaluable: &Evaluable) -> bool {
        let positions = [0, placed.inputs.len() - 1];
        let result = if is_on_floats(placed, probe) {
            let left = self.float_input(placed, probe, 0);
            let right = (placed.inputs.len() == 2).then(|| self.float_input(placed, probe, 1));
            self.apply_to_floats(evaluable.name, left, right)
        } else if evaluable.small != SmallOp::None && has_seen_integers(placed, probe) {
            let [left, right] = positions.map(|index| self.integer_input(placed, probe, index));
            let result = self.apply_to_integers(evaluable.small, left, right);
            self.learn(result, Fact::Tags(tags::INT));
            result
        } else {
            return false;
        };
        self.set_register(placed.outputs[0], result);
        true
    }

    /// Whatever gives no finite number is an error, or a special case, for the engine.
    fn apply_to_floats(&mut self, name: &str, left: Value, right: Option<Value>) -> Value {
        let operation = match (name, right) {
            ("+", Some(_)) => OnFloats::Add,
            ("-", Some(_)) => OnFloats::Subtract,
            ("*", Some(_)) => OnFloats::Multiply,
            (_, Some(_)) => OnFloats::Divide,
            (_, None) => OnFloats::SquareRoot,
        };
        let result = match (name, right) {
            ("-", None) => self.on_bits_of_float(Binary::Xor, left, i64::MIN),
            ("abs", None) => self.on_bits_of_float(Binary::And, left, i64::MAX),
            _ => self.emit(Operation::OnFloats(operation, left, right.unwrap_or(left)), Kind::Float),
        };
        let bits = self.emit(Operation::Reinterpret(result), Kind::Word);
        let without_sign = self.add(bits, bits);
        self.exit_where(Relation::AboveEqual, without_sign, (f64::INFINITY.to_bits() << 1) as i64);
        result
    }

    fn on_bits_of_float(&mut self, operation: Binary, number: Value, mask: i64) -> Value {
        let bits = self.emit(Operation::Reinterpret(number), Kind::Word);
        let changed = self.binary(operation, bits, mask);
        self.emit(Operation::Reinterpret(changed), Kind::Float)
    }

    fn unless_overflow(&mut self, operation: Binary, left: Value, right: Value) -> Value {
        let result = self.emit(Operation::Checked(operation, left, right), Kind::Word);
        self.exit_if(Condition::Overflow);
        result
    }

    fn apply_to_integers(&mut self, operation: SmallOp, left: Value, right: Value) -> Value {
        use SmallOp::*;
        match operation {
            IntDivide | FloorDivide | Modulo | Remainder => self.exit_where(Relation::LessEqual, right, 0),
            ShiftLeft | ShiftRight => self.exit_where(Relation::AboveEqual, right, 63 << 3),
            Negate | Abs => self.exit_where(Relation::Equal, left, i64::MIN),
            CountOnes => self.exit_where(Relation::Less, left, 0),
            HighestBit | LowestBit => self.exit_where(Relation::LessEqual, left, 0),
            _ => {}
        }
        let plain = self.shift_right(right, 3);
        match operation {
            Add => self.unless_overflow(Binary::Add, left, right),
            Subtract => self.unless_overflow(Binary::Subtract, left, right),
            Multiply => self.unless_overflow(Binary::Multiply, left, plain),
            ShiftLeft => {
                let shifted = self.binary(Binary::ShiftLeft, left, plain);
                let back = self.shift_right(shifted, plain);
                self.exit_where(Relation::NotEqual, back, left);
                shifted
            }
            ShiftRight => {
                let shifted = self.shift_right(left, plain);
                self.and(shifted, !7)
            }
            IntDivide | FloorDivide | Modulo | Remainder => self.divide(operation, left, right),
            And => self.and(left, right),
            Or => self.binary(Binary::Or, left, right),
            Xor => self.binary(Binary::Xor, left, right),
            Min => self.extreme(Relation::Less, left, right),
            Max => self.extreme(Relation::Greater, left, right),
            Negate => self.binary(Binary::Subtract, 0, left),
            Abs => {
                let negated = self.binary(Binary::Subtract, 0, left);
                self.extreme(Relation::Greater, left, negated)
            }
            Complement => self.binary(Binary::Xor, left, !7),
            CountOnes => self.count_ones(left),
            HighestBit => {
                let mut filled = left;
                for distance in [1, 2, 4, 8, 16, 32] {
                    let lower = self.shift_right(filled, distance);
                    filled = self.binary(Binary::Or, filled, lower);
                }
                self.highest_of_run(filled)
            }
            LowestBit => {
                let below = self.add(left, -1);
                let filled = self.binary(Binary::Xor, left, below);
                self.highest_of_run(filled)
            }
            None => unreachable!("it has no short cut"),
        }
    }

    /// The word's ones run from bit 0 up. Its highest is counted without the three bits of the tag.
    fn highest_of_run(&mut self, word: Value) -> Value {
        let count = self.count_ones(word);
        self.add(count, -4 << 3)
    }

    /// As a small integer, for a word that is not negative. It adds up pairs, nibbles and bytes side by side.
    fn count_ones(&mut self, word: Value) -> Value {
        let mut sums = word;
        for (width, mask) in [(1, 0x5555_5555_5555_5555_i64), (2, 0x3333_3333_3333_3333), (4, 0x0f0f_0f0f_0f0f_0f0f)] {
            let shifted = self.shift_right(sums, width);
            let [low, high] = [sums, shifted].map(|half| self.and(half, mask));
            sums = self.add(low, high);
        }
        let totals = self.binary(Binary::Multiply, sums, 0x0101_0101_0101_0101_i64);
        let count = self.shift_right(totals, 56);
        self.shift_left(count, 3)
    }

    /// The divisor is positive.
    fn divide(&mut self, operation: SmallOp, left: Value, right: Value) -> Value {
        if let Some(divisor) =
            self.known(right).filter(|divisor| operation == SmallOp::Modulo && divisor.count_ones() == 1)
        {
            return self.and(left, divisor.wrapping_sub(1));
        }
        let quotient = self.truncated_quotient(left, right);
        let multiple = self.binary(Binary::Multiply, quotient, right);
        let remainder = self.binary(Binary::Subtract, left, multiple);
        let sign = self.shift_right(remainder, 63);
        match operation {
            SmallOp::Remainder => remainder,
            SmallOp::Modulo => {
                let correction = self.and(sign, right);
                self.add(remainder, correction)
            }
            SmallOp::IntDivide => self.shift_left(quotient, 3),
            _ => {
                let floor = self.add(quotient, sign);
                self.shift_left(floor, 3)
            }
        }
    }

    /// A known divisor becomes a multiplication by its reciprocal, after Granlund and Montgomery.
    fn truncated_quotient(&mut self, left: Value, right: Value) -> Value {
        let Some(divisor) = self.known(right).filter(|&divisor| divisor > 0) else {
            return self.binary(Binary::Divide, left, right);
        };
        let bits = i64::BITS - (divisor - 1).leading_zeros();
        let reciprocal = self.word(((1u128 << (63 + bits)) / divisor as u128 + 1) as i64);
        let high = self.binary(Binary::MultiplyHigh, left, reciprocal);
        let sum = self.add(high, left);
        let (floor, sign) = (self.shift_right(sum, i64::from(bits) - 1), self.shift_right(left, 63));
        self.binary(Binary::Subtract, floor, sign)
    }
}
