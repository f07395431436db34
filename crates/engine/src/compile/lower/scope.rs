//! Cut scopes and guards: choice points are pushed as late as possible, and not at all if a cut comes first.
//!
//! A clause, a branch and a condition each open a scope. While it is open, no choice point has been pushed for it:
//! failure jumps straight to the alternative, and a cut has nothing to remove. It is settled, and gets its choice
//! point and its level, just before the first thing that could leave a choice point or have a side effect.

use super::Lowering;
use crate::compile::ir::{Label, Op, Value};

/// The three ways into an alternative.
#[derive(Clone, Copy)]
pub(super) struct Guard {
    /// Directly, when nothing has been bound.
    next: Label,
    /// After undoing what was done since the mark.
    undo: Label,
    /// From a choice point.
    retry: Label,
}

#[derive(Clone, Copy)]
pub(super) struct Open {
    /// Defined when the scope is settled.
    level: Value,
    guard: Option<Guard>,
    marked: bool,
}

impl Lowering<'_> {
    /// Opens a scope that fails to `alternative`. No wake-up may be pending. Returns its level and its guard.
    pub(super) fn open_scope(&mut self, alternative: Option<Label>) -> (Value, Option<Guard>) {
        let guard = alternative.map(|next| Guard { next, undo: self.graph.new_label(), retry: self.graph.new_label() });
        let level = self.graph.new_value();
        self.open = Some(Open { level, guard, marked: false });
        (level, guard)
    }

    /// Emits the ways into a guard's alternative, after the code that may use them.
    pub(super) fn failure_blocks(&mut self, guard: Option<Guard>) {
        if let Some(Guard { next, undo, retry }) = guard {
            for op in [Op::Label(undo), Op::Undo(next), Op::Label(retry), Op::Retry(next)] {
                self.emit(op, &[]);
            }
        }
    }

    fn marked_guard(&self) -> Option<Guard> {
        self.open.filter(|open| open.marked)?.guard
    }

    pub(super) fn is_marked(&self) -> bool {
        self.marked_guard().is_some()
    }

    pub(super) fn failure_edge(&self) -> Option<Label> {
        let open = self.open?;
        open.guard.map(|guard| if open.marked { guard.undo } else { guard.next })
    }

    pub(super) fn prepare_to_bind(&mut self) {
        if let Some(Open { guard: Some(_), marked: marked @ false, .. }) = &mut self.open {
            *marked = true;
            self.emit(Op::Mark, &[]);
        }
        self.may_wake = true;
    }

    pub(super) fn settle(&mut self) {
        if let Some(Open { level, guard, marked }) = self.open.take() {
            let op =
                guard.map_or(Op::Level, |guard| if marked { Op::Promote(guard.retry) } else { Op::Try(guard.retry) });
            self.graph.push(op, &[], &[level]);
        }
    }

    /// Settles the open scope only if it has an alternative.
    pub(super) fn push_choice_point(&mut self) {
        if self.open.is_some_and(|open| open.guard.is_some()) {
            self.settle();
        }
    }

    /// Runs the wake-ups that may be pending.
    pub(super) fn wake(&mut self) {
        if std::mem::take(&mut self.may_wake) {
            let retry = self.marked_guard().map(|guard| guard.retry);
            if retry.is_none() {
                self.settle();
            }
            self.emit(Op::Wake { retry, once: false }, &[]);
        }
    }

    pub(super) fn cut(&mut self, level: Value) {
        let is_open = self.open.is_some_and(|open| open.level == level);
        match self.marked_guard() {
            Some(guard) => self.emit(Op::Commit { retry: guard.retry }, &[]),
            None if is_open && self.may_wake => self.emit(Op::Wake { retry: None, once: true }, &[]),
            None => {}
        }
        if !is_open {
            self.emit(Op::Cut, &[level.into()]);
        }
        self.open = is_open.then_some(Open { level, guard: None, marked: false });
        self.may_wake = false;
    }

    /// Ends the scope of a condition that has succeeded.
    pub(super) fn commit_condition(&mut self, level: Value, soft: bool, has_alternative: bool) {
        if !soft {
            self.cut(level);
        } else if has_alternative {
            self.wake();
            self.settle();
            self.emit(Op::SoftCut, &[level.into()]);
        }
        self.open = None;
    }
}
