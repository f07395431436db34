//! Orders the blocks so that the likely successor of each comes next.

use crate::compile::allocate::{Placed, Step};
use crate::compile::ir::{ClauseStart, Graph, Label, Op};
use crate::db::{Clause, Key};
use crate::shared::Shared;

#[derive(Clone)]
pub(super) struct Block<'a> {
    pub label: Label,
    pub steps: &'a [Step<'a>],
    pub clause: Option<&'a Shared<Clause>>,
    /// The number of edges that lead here.
    pub entries: usize,
}

impl<'a> Block<'a> {
    /// Its instruction, if a choice point resumes here.
    pub fn retry(&self) -> Option<&'a Placed<'a>> {
        self.terminator().filter(|placed| matches!(placed.instruction.op, Op::Retry(_)))
    }

    fn terminator(&self) -> Option<&'a Placed<'a>> {
        if let Some(Step::Do(placed)) = self.steps.last() { Some(placed) } else { None }
    }

    fn likely_successor(&self) -> Option<Label> {
        match self.terminator()?.instruction.op {
            Op::Jump(label) => Some(label),
            Op::Switch { ref cases, .. } => cases.iter().find(|case| case.0 == Key::LIST).map(|case| case.1),
            _ => None,
        }
    }
}

pub(super) struct Layout<'a> {
    pub blocks: Vec<Block<'a>>,
    pub labels: usize,
    /// By label, its block; `None` for one that nothing reaches.
    by_label: Vec<Option<Block<'a>>>,
}

impl<'a> Layout<'a> {
    pub fn new(graph: &Graph, steps: &'a [Step<'a>]) -> Layout<'a> {
        let op_of = |step: &'a Step<'a>| if let Step::Do(placed) = step { Some(&placed.instruction.op) } else { None };
        let mut layout =
            Layout { blocks: Vec::new(), labels: graph.labels as usize, by_label: vec![None; graph.labels as usize] };
        let (mut order, mut clause) = (Vec::new(), None);
        for mut run in steps.chunk_by(
            |_, next| !matches!(next, Step::Do(Placed { instruction, .. }) if matches!(instruction.op, Op::Label(_))),
        ) {
            let Some(&Op::Label(label)) = run.split_off_first().and_then(op_of) else {
                unreachable!("a block starts with its label")
            };
            if let Some(Op::Clause(ClauseStart(started))) = run.first().and_then(op_of) {
                (clause, run) = (Some(started), &run[1..]);
            }
            layout.by_label[label.0 as usize] = Some(Block { label, steps: run, clause, entries: 0 });
            order.push(label);
        }
        let edges = steps
            .iter()
            .filter_map(|step| if let Step::Do(placed) = step { Some(placed.instruction.edges()) } else { None });
        for label in edges.flatten() {
            let destination = layout.destination(label);
            layout.by_label[destination.0 as usize].iter_mut().for_each(|block| block.entries += 1);
        }
        let mut is_placed = vec![false; layout.labels];
        for start in order {
            let mut next = Some(start);
            while let Some(label) = next.map(|label| layout.destination(label))
                && !std::mem::replace(&mut is_placed[label.0 as usize], true)
            {
                let block = layout.block(label).clone();
                next = block.likely_successor();
                layout.blocks.push(block);
            }
        }
        layout
    }

    pub fn has_block(&self, label: Label) -> bool {
        self.by_label[label.0 as usize].is_some()
    }

    pub fn block(&self, label: Label) -> &Block<'a> {
        self.by_label[label.0 as usize].as_ref().expect("an edge leads to a block")
    }

    /// Where an edge really leads, past blocks that only jump.
    pub fn destination(&self, mut label: Label) -> Label {
        while let [Step::Do(only)] = self.block(label).steps
            && let Op::Jump(next) = only.instruction.op
        {
            label = next;
        }
        label
    }
}
