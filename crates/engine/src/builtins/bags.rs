//! The steps that the compiler makes of `findall/3`.

use crate::term::{Attributes, Bag, Cell};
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

fn open(m: &mut Machine, [list]: [Cell; 1]) -> Res<bool> {
    m.expect_partial_list(list)?;
    let mut bag = std::mem::take(&mut m.spare_bag);
    bag.clear();
    m.bags.push((m.choice_level(), bag));
    Ok(true)
}

fn newest_bag(m: &mut Machine) -> Res<(usize, Bag)> {
    m.bags.pop().ok_or_else(|| m.existence_error("findall", Cell::NIL))
}

fn add(m: &mut Machine, [term]: [Cell; 1]) -> Res<bool> {
    let (level, mut bag) = newest_bag(m)?;
    let added =
        m.add_to_bag(&mut bag, term, Attributes::Keep).and_then(|()| m.check_size(bag.size() * size_of::<Cell>()));
    m.bags.push((level, bag));
    added.map(|()| true)
}

fn close(m: &mut Machine, [list]: [Cell; 1]) -> Res<bool> {
    close_with_tail(m, [list, Cell::NIL])
}

fn close_with_tail(m: &mut Machine, [list, tail]: [Cell; 2]) -> Res<bool> {
    let (_, bag) = newest_bag(m)?;
    let answers = m.recall_bag(&bag, tail);
    if bag.size() <= MAX_SPARE_CELLS {
        m.spare_bag = bag;
    }
    Ok(m.unify(list, answers))
}
