//! Which values are still needed where, and in which register each would best be made.
//!
//! All edges point forwards, so one backward pass is exact.

use super::ir::{Graph, Label, Op, Value};
use smallvec::SmallVec;

/// The sum of the sizes of all live sets may not exceed this: it bounds the compiler's time and memory.
const MAX_WORK: usize = 1 << 26;

/// A sorted set.
#[derive(Clone, Default)]
pub struct Live(SmallVec<[Value; 12]>);

impl Live {
    pub fn contains(&self, value: Value) -> bool {
        self.0.binary_search(&value).is_ok()
    }

    fn insert(&mut self, value: Value) {
        if let Err(position) = self.0.binary_search(&value) {
            self.0.insert(position, value);
        }
    }

    fn remove(&mut self, value: Value) {
        if let Ok(position) = self.0.binary_search(&value) {
            self.0.remove(position);
        }
    }
}

#[derive(Clone, Copy, Default)]
pub struct Hint {
    /// The argument register that it is next passed in.
    pub register: Option<u16>,
    /// The parameter of a label that it is passed to.
    pub parameter: Option<Value>,
}

pub struct Liveness {
    /// For each instruction, what is live when it falls through; `None` if the instruction is not needed.
    pub after: Vec<Option<Live>>,
    /// For each label, what is live on the way in, and the index of its instruction.
    at_labels: Vec<(Live, usize)>,
    /// By value.
    pub hints: Vec<Hint>,
}

impl Liveness {
    pub fn entering(&self, label: Label) -> &Live {
        &self.at_labels[label.0 as usize].0
    }

    pub fn index_of(&self, label: Label) -> usize {
        self.at_labels[label.0 as usize].1
    }
}

/// `None` if the graph is too large.
pub fn analyse(graph: &Graph) -> Option<Liveness> {
    let mut facts = Liveness {
        after: vec![None; graph.instructions.len()],
        at_labels: vec![Default::default(); graph.labels as usize],
        hints: vec![Hint::default(); graph.values as usize],
    };
    let (mut live, mut work) = (Live::default(), 0);
    for (index, instruction) in graph.instructions.iter().enumerate().rev() {
        if instruction.is_terminator() {
            live = Live::default();
        }
        if instruction.is_pure() && !instruction.outputs.iter().any(|&output| live.contains(output)) {
            continue;
        }
        work += live.0.len();
        if work > MAX_WORK {
            return None;
        }
        facts.after[index] = Some(live.clone());
        instruction.outputs.iter().for_each(|&output| live.remove(output));
        for label in instruction.edges() {
            facts.entering(label).0.iter().for_each(|&value| live.insert(value));
        }
        for (position, input) in instruction.inputs.iter().enumerate() {
            let Some(value) = input.value() else { continue };
            match instruction.op {
                Op::Call { .. } | Op::TailCall(_) => {
                    facts.hints[value.0 as usize] = Hint { register: Some(position as u16), parameter: None };
                }
                Op::Jump(label) => {
                    let target = facts.index_of(label);
                    let parameter = graph.instructions[target].outputs[position];
                    if !facts.after[target].as_ref().is_some_and(|live| live.contains(parameter)) {
                        continue;
                    }
                    facts.hints[value.0 as usize] =
                        Hint { parameter: Some(parameter), ..facts.hints[parameter.0 as usize] };
                }
                _ => {}
            }
            live.insert(value);
        }
        if let Op::Label(label) = instruction.op {
            facts.at_labels[label.0 as usize] = (live.clone(), index);
        }
    }
    Some(facts)
}
