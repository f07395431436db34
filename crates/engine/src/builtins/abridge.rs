//! A copy of the top of a term, at a cost that does not grow with the term. Explanations keep and show these.

use crate::term::{Cell, Tag, arguments_of, atoms};
use crate::{Builtin, Machine, Res, builtin};
use rustc_hash::FxHashMap;

pub const BUILTINS: &[Builtin] = &[builtin!(
    Pure,
    "$abridged(@Term, +Cells, -Copy, -Fidelity) is det",
    abridged,
    "Copy has `…` for the deepest parts of Term beyond Cells. Fidelity is abridged, constraints_lost or exact."
)];

/// The copy grows breadth first: its own cells are the queue of what is still to be copied.
fn abridged(m: &mut Machine, [term, cells, copy, fidelity]: [Cell; 4]) -> Res<bool> {
    let most = m.expect_count(cells)?.min(m.program.flags.stack_limit / size_of::<Cell>());
    let heap = &mut m.stacks.heap;
    let (root, mut variables, mut is_whole, mut has_attributes) = (heap.top(), FxHashMap::default(), true, false);
    heap.cells.push(term);
    let mut next = root;
    while next < heap.top() {
        let part = heap.deref(heap.cells[next]);
        heap.cells[next] = if part.is_var() {
            has_attributes |= part.tag() == Tag::Attributed;
            *variables.entry(part).or_insert(Cell::pointer(Tag::Ref, next))
        } else if !part.is_compound() {
            part
        } else {
            let (top, whole) = (heap.top(), part.address()..arguments_of(&heap.cells, part).end);
            if top - root + whole.len() <= most {
                heap.cells.extend_from_within(whole);
                part.with_address(top)
            } else {
                is_whole = false;
                atoms::ELLIPSIS.into()
            }
        };
        next += 1;
    }
    let made = heap.cells[root];
    let found = match (is_whole, has_attributes) {
        (false, _) => atoms::ABRIDGED,
        (true, true) => atoms::CONSTRAINTS_LOST,
        (true, false) => atoms::EXACT,
    };
    Ok(m.unify(copy, made) && m.unify(fidelity, found.into()))
}
