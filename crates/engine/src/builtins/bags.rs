//! The steps that the compiler makes of `findall/3`.

use crate::term::{Atom, Attributes, Bag, Cell};
use crate::{Builtin, Machine, Res, builtin};

pub const BUILTINS: &[Builtin] = &[
    builtin!(Impure, "$bag_open(?List) is det", open, "Starts collecting answers, which List must be able to become."),
    builtin!(Impure, "$bag_add(@Term) is det", add, "Adds a copy of Term to the newest bag."),
    builtin!(Impure, "$bag_close(-List) is semidet", close, "Ends the newest bag; List has its answers."),
    builtin!(
        Impure,
        "$bag_close(-List, ?Tail) is semidet",
        close_with_tail,
        "Ends the newest bag; List has its answers, then Tail."
    ),
];

/// A larger bag is not kept for reuse.
const MAX_SPARE_CELLS: usize = 1 << 16;

/// The answers of the unfinished `findall/3` calls, oldest call first.
#[derive(Default)]
pub(crate) struct Bags(Vec<OpenBag>);

struct OpenBag {
    /// The number of choice points at its start.
    level: usize,
    /// What the older bags take, in cells. Only the newest bag grows.
    cells_before: usize,
    answers: Bag,
}

impl Bags {
    pub fn cells(&self) -> usize {
        const OVERHEAD: usize = size_of::<OpenBag>() / size_of::<Cell>();
        self.0.last().map_or(0, |newest| newest.cells_before + OVERHEAD + newest.answers.size())
    }

    pub fn newest_level(&self) -> Option<usize> {
        self.0.last().map(|newest| newest.level)
    }

    /// Drops the bags that were opened with more choice points than these.
    pub fn drop_above(&mut self, level: usize) {
        while self.0.pop_if(|bag| bag.level > level).is_some() {}
    }

    pub fn trace_atoms(&self, keep: &mut dyn FnMut(Atom)) {
        self.0.iter().for_each(|bag| bag.answers.trace_atoms(keep));
    }
}

fn open(m: &mut Machine, [list]: [Cell; 1]) -> Res<bool> {
    m.check_list_result(list)?;
    let mut answers = std::mem::take(&mut m.spare_bag);
    answers.clear();
    let bag = OpenBag { level: m.choice_level(), cells_before: m.bags.cells(), answers };
    m.bags.0.push(bag);
    Ok(true)
}

fn newest_bag(m: &mut Machine) -> Res<OpenBag> {
    m.bags.0.pop().ok_or_else(|| m.existence_error("findall", Cell::NIL))
}

fn add(m: &mut Machine, [term]: [Cell; 1]) -> Res<bool> {
    let mut bag = newest_bag(m)?;
    let added = m.add_to_bag(&mut bag.answers, term, Attributes::Keep);
    let bytes = (bag.cells_before + bag.answers.size()) * size_of::<Cell>();
    m.bags.0.push(bag);
    added?;
    m.check_size(bytes).map(|()| true)
}

fn close(m: &mut Machine, [list]: [Cell; 1]) -> Res<bool> {
    close_with_tail(m, [list, Cell::NIL])
}

fn close_with_tail(m: &mut Machine, [list, tail]: [Cell; 2]) -> Res<bool> {
    let bag = newest_bag(m)?.answers;
    let answers = m.recall_bag(&bag, tail);
    if bag.size() <= MAX_SPARE_CELLS {
        m.spare_bag = bag;
    }
    Ok(m.unify(list, answers))
}
