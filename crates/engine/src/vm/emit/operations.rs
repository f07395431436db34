//! Chooses the instruction for each operation of the graph.

use super::{Emitter, MAX_FUSED, with_constant};
use crate::compile::allocate::{Placed, Registers, Step};
use crate::compile::ir::{self, Label, Op};
use crate::db::Key;
use crate::term::{Functor, Tag};
use crate::vm::code::{Offset, Pc};
use crate::vm::instructions::*;
use crate::vm::{Register, SCRATCH};

/// A switch with more cases than this uses a hash table.
const MAX_LISTED_CASES: usize = 4;

/// A register and a distance from the start of the compound, for each argument that is needed.
fn fields_of(functor: Functor, outputs: &[Register]) -> Vec<Pair> {
    let first = Register::from(functor != Functor::LIST);
    outputs.iter().zip(first..).filter(|&(&to, _)| to != SCRATCH).map(|(&to, index)| [to, index]).collect()
}

impl<'a> Emitter<'a> {
    /// Emits an operation, and tells how many steps that covers: it may take over the first of `rest`.
    pub(super) fn operation(&mut self, placed: &'a Placed<'a>, rest: &[Step]) -> usize {
        let Placed { instruction, inputs, outputs, .. } = placed;
        let fail = instruction.fail.map(|label| self.offset(label)).unwrap_or_default();
        let is_passed_on = self.is_passed_on(placed, rest);
        let code = &mut self.code;
        match instruction.op {
            // A jump that comes here leads to the next block.
            Op::Jump(_) | Op::Label(_) | Op::Clause(_) | Op::Allocate | Op::Spill => {}
            Op::Call { .. } | Op::TailCall(_) => unreachable!("calls are fused with their moves"),
            Op::Fail => code.emit(Fail),
            Op::Switch { ref cases, unbound, other } => self.switch(inputs[0], cases, unbound, other),
            Op::Fields(functor) => {
                let (fields, compound) = (fields_of(functor, outputs), inputs[0]);
                let count = fields.len() as u16;
                with_constant!(N = fields.len(), [1, 2, 3, 4, 5] else ANY => code.emit_with_tail(Fields::<N> { compound, count }, &fields));
            }
            Op::Match { functor, unbound } => {
                let (fields, term, unbound) = (fields_of(functor, outputs), inputs[0], self.offset(unbound));
                let count = fields.len() as u16;
                with_constant!(N = fields.len(), [0, 1, 2, 3, 4, 5] else ANY => if functor == Functor::LIST {
                    self.code.emit_with_tail(Match::<true, N> { functor, unbound, fail, term, count }, &fields);
                } else {
                    self.code.emit_with_tail(Match::<false, N> { functor, unbound, fail, term, count }, &fields);
                });
            }
            Op::UnifyList { fresh_head, fresh_tail } => {
                let list = inputs[0];
                match (fresh_head, fresh_tail) {
                    (true, true) => {
                        code.emit(UnifyList::<true, true> { list, head: outputs[0], tail: outputs[1], fail })
                    }
                    (true, false) => {
                        code.emit(UnifyList::<true, false> { list, head: outputs[0], tail: inputs[1], fail })
                    }
                    (false, true) => {
                        code.emit(UnifyList::<false, true> { list, head: inputs[1], tail: outputs[0], fail })
                    }
                    (false, false) => {
                        code.emit(UnifyList::<false, false> { list, head: inputs[1], tail: inputs[2], fail })
                    }
                }
            }
            Op::Unify if inputs[1] > SCRATCH => {
                code.emit(UnifyConstant(Unify { left: inputs[0], right: inputs[1], fail }))
            }
            Op::Unify => code.emit(Unify { left: inputs[0], right: inputs[1], fail }),
            Op::NewVar => return self.new_variables(outputs[0], rest),
            Op::Build { list, ref fresh, bind } => return self.build(placed, list, fresh, bind, rest),
            Op::Template(ref template) => self.template(template, inputs, outputs),
            Op::Qualify(module) => code.emit(Qualify { module, from: inputs[0], to: outputs[0] }),
            Op::Apply(evaluable) => {
                let (left, right, to) = (inputs[0], inputs[inputs.len() - 1], outputs[0]);
                with_constant!(OP = evaluable.small as usize, [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19] else 20 => {
                    code.emit(Apply::<OP>(Operation { evaluable, left, right, to, is_passed_on }));
                });
            }
            Op::Argument => code.emit(Argument { position: inputs[0], term: inputs[1], to: outputs[0], fail }),
            Op::NameAndArity { unbound } => {
                let unbound = self.offset(unbound);
                self.code.emit(NameAndArity { term: inputs[0], name: outputs[0], arity: outputs[1], unbound });
            }
            Op::Order => code.emit(Order { left: inputs[0], right: inputs[1], to: outputs[0] }),
            Op::Evaluate => code.emit(Evaluate { expression: inputs[0], to: outputs[0] }),
            Op::Compare(comparison) => with_constant!(OP = comparison as usize, [0, 1, 2, 3, 4] else 5 => {
                code.emit(Compare::<OP> { left: inputs[0], right: inputs[1], fail });
            }),
            Op::Test(test) => with_constant!(TEST = test as usize, [0, 1, 2, 3, 4, 5, 6, 7] else 8 => {
                code.emit(Test::<TEST> { term: inputs[0], fail });
            }),
            Op::Identical { negated: false } => {
                code.emit(Identical::<false> { left: inputs[0], right: inputs[1], fail })
            }
            Op::Identical { negated: true } => code.emit(Identical::<true> { left: inputs[0], right: inputs[1], fail }),
            Op::Builtin { builtin, id, module } => {
                let name = self.program.db[id].functor.name();
                with_constant!(N = inputs.len(), [0, 1, 2, 3, 4, 5, 6, 7] else crate::builtin::MAX_INLINE_ARITY => {
                    code.emit_with_tail(CallBuiltin::<N> { builtin, name, module, fail }, inputs);
                });
            }
            Op::Mark => code.emit(Mark),
            Op::Undo(label) => self.code.emit(Undo(self.offset(label))),
            Op::Try(label) => self.push_choice::<false>(label, outputs[0]),
            Op::Promote(label) => self.push_choice::<true>(label, outputs[0]),
            Op::Retry(label) => {
                let (to, count) = (self.offset(label), placed.registers.len() as u16);
                with_constant!(N = count, [0, 1, 2, 3, 4, 5, 6] else ANY => self.code.emit_with_tail(Retry::<N> { to, count }, &placed.registers));
            }
            Op::Level => code.emit(Level::<false>(outputs[0])),
            Op::Barrier => code.emit(Level::<true>(outputs[0])),
            Op::Wake { .. } | Op::Commit { .. } | Op::Cut => {
                let resume = self.may_suspend(placed);
                match instruction.op {
                    Op::Wake { .. } => self.code.emit(Wake(resume)),
                    Op::Commit { .. } => self.code.emit(Commit(resume)),
                    _ => self.code.emit(Cut { level: inputs[0], resume }),
                }
            }
            Op::SoftCut => code.emit(SoftCut(inputs[0])),
            Op::SetContext(module) => code.emit(SetContext(module)),
            Op::Return if placed.slots.is_some() => code.emit(Return::<true>),
            Op::Return => code.emit(Return::<false>),
        }
        1
    }

    /// Whether an `Apply` has another after it, and only one instruction needs its value. A probe must see each run.
    fn is_passed_on(&self, placed: &Placed, rest: &[Step]) -> bool {
        let applies = |placed: &Placed| matches!(placed.instruction.op, Op::Apply(_));
        let count_uses = || {
            let mut uses = vec![0; self.graph.values as usize];
            let inputs = self.graph.instructions.iter().flat_map(|instruction| &instruction.inputs);
            inputs.filter_map(|input| input.value()).for_each(|value| uses[value.0 as usize] += 1);
            uses
        };
        !self.is_profiled
            && applies(placed)
            && matches!(rest.first(), Some(Step::Do(next)) if applies(next))
            && self.uses.get_or_init(count_uses)[placed.instruction.outputs[0].0 as usize] == 1
    }

    /// Takes over the steps that make further ones, unless machine code may have to leave between them.
    fn new_variables(&mut self, first: Register, rest: &[Step]) -> usize {
        let further = rest.iter().map_while(|step| match step {
            Step::Do(placed) if matches!(placed.instruction.op, Op::NewVar) && !self.is_profiled => {
                Some(placed.outputs[0])
            }
            _ => None,
        });
        let registers: Registers = [first].into_iter().chain(further).take(MAX_FUSED).collect();
        with_constant!(N = registers.len(), [1, 2, 3] else MAX_FUSED => self.code.emit(NewVars::<N>(std::array::from_fn(|index| registers[index]))));
        registers.len()
    }

    fn switch(&mut self, term: Register, cases: &[(Key, Label)], unbound: Label, other: Label) {
        let (unbound, other) = (self.offset(unbound), self.offset(other));
        let listed: Vec<_> = cases.iter().map(|&(key, label)| Case { key, to: self.offset(label) }).collect();
        if listed.len() <= MAX_LISTED_CASES {
            return with_constant!(N = listed.len(), [1, 2, 3] else MAX_LISTED_CASES => {
                self.code.emit_with_tail(Switch::<N> { unbound, other, mask: 0, term }, &listed);
            });
        }
        let mask = (3 * listed.len()).next_power_of_two() - 1;
        let mut table = vec![Case { key: Key(0), to: Offset(0) }; mask + 1];
        for case in listed {
            let free = (first_place(case.key)..).find(|place| table[place & mask].to == Offset(0));
            table[free.unwrap_or(0) & mask] = case;
        }
        self.code.emit_with_tail(Switch::<0> { unbound, other, mask: mask as u32, term }, &table);
    }

    fn push_choice<const MARKED: bool>(&mut self, label: Label, level: Register) {
        let saved = &self.layout.block(label).retry().expect("a choice point resumes at a retry").registers;
        let (retry, count) = (self.offset(label), saved.len() as u16);
        with_constant!(N = count, [0, 1, 2, 3, 4, 5, 6] else ANY => self.code.emit_with_tail(Try::<MARKED, N> { retry, level, count }, saved));
    }

    fn build(&mut self, placed: &Placed, list: bool, positions: &[u16], bind: bool, rest: &[Step]) -> usize {
        let (mut tail, mut outputs) = (placed.inputs.clone(), placed.outputs.clone());
        let target = if bind { tail.pop() } else { outputs.pop() }.expect("a term has a target");
        let (count, fresh, tag) =
            (tail.len() as u16, positions.len() as u16, if list { Tag::List } else { Tag::Struct });
        tail.extend(outputs.iter().zip(positions).flat_map(|(&to, &position)| [to, position]));
        let jump = match rest {
            [Step::Do(Placed { instruction: ir::Instruction { op: Op::Jump(label), .. }, .. })] if bind => Some(*label),
            _ => None,
        };
        with_constant!(N = count, [2, 3, 4, 5] else ANY => with_constant!(FRESH = fresh, [0, 1, 2] else ANY => {
            let fall_through = Offset(Pc::size_of::<Build<true, N, FRESH>>(size_of_val(&tail[..])) as i32);
            let next = jump.map_or(fall_through, |label| self.offset(label));
            if bind {
                self.code.emit_with_tail(Build::<true, N, FRESH> { next, target, count, fresh, tag }, &tail);
            } else {
                self.code.emit_with_tail(Build::<false, N, FRESH> { next, target, count, fresh, tag }, &tail);
            }
        }));
        1 + usize::from(jump.is_some())
    }

    fn template(&mut self, template: &ir::Template, inputs: &[Register], outputs: &[Register]) {
        let ir::Template { clause, part, given, fresh } = template;
        let pattern = self.code.own(Pattern {
            clause: clause.clone(),
            tag: part.tag(),
            extent: clause.term.extent(*part),
            is_ground: clause.term.is_ground(*part),
            given: given.iter().copied().zip(inputs.iter().copied()).collect(),
            fresh: fresh.iter().copied().zip(outputs.iter().copied()).collect(),
        });
        self.code.emit(Instantiate { pattern, to: outputs[fresh.len()] });
    }
}
