//! Which registers each step still needs. All edges point forwards, so one backward pass is exact.

use ponens_engine::compile::allocate::{Placed, Registers, Step};
use ponens_engine::compile::ir::{Label, Op};

pub struct Liveness {
    /// For each step, what is live on the way in.
    pub before: Vec<Registers>,
    /// The step of each label.
    labels: Vec<usize>,
}

impl Liveness {
    pub fn new(steps: &[Step], labels: usize) -> Liveness {
        let mut facts = Liveness { before: vec![Registers::new(); steps.len() + 1], labels: vec![0; labels] };
        for (index, step) in steps.iter().enumerate().rev() {
            let mut live = facts.before[index + 1].clone();
            match *step {
                Step::Move { to, from } => {
                    live.retain(|register| *register != to);
                    live.push(from);
                }
                Step::Constant { to, .. } | Step::Load { to, .. } => live.retain(|register| *register != to),
                Step::Store { from, .. } => live.push(from),
                Step::Allocate { .. } => {}
                Step::Do(ref placed) => facts.operation(steps, index, placed, &mut live),
            }
            live.sort_unstable();
            live.dedup();
            facts.before[index] = live;
        }
        facts
    }

    fn operation(&mut self, steps: &[Step], index: usize, placed: &Placed, live: &mut Registers) {
        let instruction = placed.instruction;
        if instruction.is_terminator() {
            live.clear();
        }
        live.retain(|register| !placed.outputs.contains(register));
        match instruction.op {
            Op::Label(label) => self.labels[label.0 as usize] = index,
            Op::Retry(_) => live.clear(),
            Op::Call { .. } | Op::TailCall(_) => *live = (0..instruction.inputs.len() as u16).collect(),
            _ => {
                live.extend(placed.inputs.iter().chain(&placed.registers).copied());
                for label in instruction.edges() {
                    live.extend_from_slice(
                        self.retry(steps, label).map_or(&self.before[self.step_of(label)], |retry| &retry.registers),
                    );
                }
            }
        }
    }

    /// What is live when an instruction has succeeded or failed.
    pub fn after(&self, index: usize, placed: &Placed) -> Registers {
        let on_failure = placed.instruction.fail.into_iter().flat_map(|label| &self.before[self.step_of(label)]);
        self.before[index + 1].iter().chain(on_failure).copied().collect()
    }

    pub fn step_of(&self, label: Label) -> usize {
        self.labels[label.0 as usize]
    }

    /// The instruction at a label, if a choice point resumes there.
    pub fn retry<'a>(&self, steps: &'a [Step<'a>], label: Label) -> Option<&'a Placed<'a>> {
        match steps.get(self.step_of(label) + 1)? {
            Step::Do(placed) if matches!(placed.instruction.op, Op::Retry(_)) => Some(placed),
            _ => None,
        }
    }
}
