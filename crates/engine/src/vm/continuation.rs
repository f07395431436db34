//! Delimited continuations: the environments between `shift/1` and its `reset/3`, as a term.
//!
//! Each environment becomes `'$frame'(Site, LiveSlots…)`. A site is a number in a table of the places to resume at, so
//! no term holds an address in the code, and the code of a site is never freed.

use super::Pc;
use crate::memory::FRAME_HEADER;
use crate::term::HandleKind;
use crate::{Atom, Builtin, Cell, Functor, Machine, Res, atoms, builtin};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

pub(crate) const BUILTINS: &[Builtin] = &[
    builtin!(
        Control,
        "shift(+Ball) is det",
        |m, [ball]| shift(m, ball, true),
        "Leaves the goal of the nearest reset/3 whose ball unifies with Ball."
    ),
    builtin!(
        Control,
        "$end_step(+Ball) is det",
        |m, [ball]| shift(m, ball, false),
        "Like shift/1, for a live channel goal, which may not stand under a negation."
    ),
    builtin!(
        Control,
        "call_continuation(+Frames) is nondet",
        |m, [frames]| m.resume(frames),
        "Goes on where shift/1 left off."
    ),
];

struct Site {
    pc: Pc,
    /// At least the number of its environment's slots.
    size: usize,
    live: Box<[usize]>,
    /// It is in `'$delimited'/2`, whose only live slot has `reset(Ball, Continuation)`.
    is_delimiter: bool,
}

#[derive(Default)]
pub(crate) struct Sites {
    all: Vec<Site>,
    by_address: FxHashMap<usize, usize>,
}

impl Sites {
    pub fn resumptions(&self) -> impl Iterator<Item = Pc> {
        self.all.iter().map(|site| site.pc)
    }
}

impl Machine {
    fn site_number(&mut self, frame: usize, pc: Pc) -> usize {
        if let Some(&number) = self.sites.by_address.get(&pc.address()) {
            return number;
        }
        let below = self.choices[..self.choices.partition_point(|choice| choice.stack_top < frame)].last();
        let start = self.caller_of(frame).0.max(below.map_or(0, |choice| choice.stack_top));
        let mut live = Vec::new();
        pc.for_each_live_slot(|slot| live.push(slot));
        let name: Option<Atom> = self
            .code
            .clause_at(pc)
            .map(|clause| &self.db[clause.predicate])
            .filter(|owner| owner.is_shipped())
            .map(|owner| owner.functor.name());
        let is_delimiter = name == Some(self.atom("$delimited"));
        self.sites.all.push(Site { pc, size: frame - start - FRAME_HEADER, live: live.into(), is_delimiter });
        *self.sites.by_address.entry(pc.address()).or_insert(self.sites.all.len() - 1)
    }

    /// Pushes the environments again, outermost first. A cut in them prunes only what they do from now on.
    pub(crate) fn resume(&mut self, frames: Cell) -> Res<bool> {
        let level = Cell::handle(HandleKind::Level, self.choices.len() as u64);
        let mut slots = SmallVec::<[Cell; 16]>::new();
        for frame in self.expect_list(frames)? {
            let parts = if self.heap.functor(frame).map(Functor::name) == Some(atoms::FRAME) {
                self.heap.args(frame)
            } else {
                &[]
            };
            let site =
                parts.first().and_then(|&number| self.sites.all.get(self.heap.deref(number).as_small()? as usize));
            let Some(site) = site.filter(|site| site.live.len() + 1 == parts.len()) else {
                return Err(self.type_error("continuation", frame));
            };
            slots.clear();
            slots.resize(site.size, Cell::NIL);
            for (index, &slot) in site.live.iter().enumerate() {
                let value = self.heap.arg(frame, index + 1);
                slots[slot] = if value.as_handle(HandleKind::Level).is_some() { level } else { value };
            }
            let pc = site.pc;
            self.push_frame(&slots);
            self.continuation = pc;
        }
        Ok(true)
    }
}

fn shift(m: &mut Machine, ball: Cell, may_be_negated: bool) -> Res<bool> {
    // Levels are replaced on resuming. Without their numbers, equal continuations are equal terms.
    let without_level =
        |cell: Cell| cell.as_handle(HandleKind::Level).map_or(cell, |_| Cell::handle(HandleKind::Level, 0));
    let (mut frame, mut pc, mut frames) = (m.frame, m.continuation, Cell::NIL);
    while frame != 0 && pc.address() != Pc::query_succeeded().address() {
        if !may_be_negated && pc.is_negated() {
            let events = if ball.is_compound() { m.heap.arg(ball, 0) } else { ball };
            let error = m.permission_error("negate", "live_channel", events);
            return Err(m.with_message(error, "a channel goal cannot wait under \\+, forall/2 or findall/3"));
        }
        let number = m.site_number(frame, pc);
        let site = &m.sites.all[number];
        let slots = site.live.iter().map(|&slot| without_level(m.stack[Machine::slot_address(frame, slot)]));
        let parts: SmallVec<[Cell; 16]> = [Cell::count(number)].into_iter().chain(slots).collect();
        (frame, pc) = m.caller_of(frame);
        if let (true, &[_, reset]) = (site.is_delimiter, &parts[..])
            && let [wanted, continuation] = [0, 1].map(|index| m.heap.arg(m.heap.deref(reset), index))
            && m.can_unify(wanted, ball)
        {
            (m.frame, m.continuation) = (frame, pc);
            let found = m.term("call_continuation", &[frames]);
            return Ok(m.unify(wanted, ball) && m.unify(continuation, found));
        }
        let captured = m.heap.compound(atoms::FRAME, &parts);
        frames = m.heap.pair(captured, frames);
    }
    Err(m.existence_error("reset/3", ball))
}
