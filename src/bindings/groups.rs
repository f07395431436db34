//! Binds permutation groups to Prolog terms, for `library/perm_group.pl`.
//!
//! A group is only its generators. The chains of the groups that were used last are kept, and found again by them.

use crate::bindings::terms::{each, list_of, parts, refuse};
use dashu_int::{IBig, UBig};
use ponens_engine::{Builtin, Cell, Machine, Res, builtin};
use ponens_groups::{
    Chain, MAX_DEGREE, Permutation, Point, Refusal, ShouldStop, Symmetric, Words, membership_obstacle,
};
use std::sync::Arc;

pub const BUILTINS: &[&[Builtin]] = &[&[
    builtin!(Pure, "$perm_product(+Perms, -Product) is det", product, "The product from left to right, as cycles."),
    builtin!(Pure, "$perm_text(+Perm, -Text) is det", text, "A string of cycles, as textbooks write them."),
    builtin!(Pure, "$group_order(+Group, -Order) is det", order, "The count of its elements."),
    builtin!(Pure, "$group_levels(+Group, -Sizes) is det", levels, "The sizes of the orbits of its chain."),
    builtin!(Pure, "$group_contains(+Group, +Perm) is semidet", contains, "Perm is in Group."),
    builtin!(Pure, "$group_obstacle(+Group, +Perm, -Sentence) is semidet", obstacle, "Why Perm is not in Group."),
    builtin!(Pure, "$group_element(+Group, +Digits, -Perm) is det", element, "A digit for each level names Perm."),
    builtin!(Pure, "$group_stabiliser(+Group, +Points, -Generators) is det", stabiliser, "They fix all Points."),
    builtin!(Pure, "$coset_leader(+Group, +Perm, -Leader) is det", coset_leader, "The same for all of a right coset."),
    builtin!(Pure, "$group_word(+Group, +Perm, -Word) is semidet", word, "Word is a list of Index^Exponent."),
]];

const KEPT_GROUPS: usize = 4;

struct Known {
    generators: Vec<Permutation>,
    chain: Arc<Chain>,
    words: Option<Words>,
}

/// The latest last.
#[derive(Default)]
struct Kept(Vec<Known>);

fn point(m: &mut Machine, term: Cell) -> Res<Point> {
    let number = m.expect_int(term)?;
    if (1..=MAX_DEGREE as i64).contains(&number) {
        return Ok((number - 1) as Point);
    }
    Err(refuse(m, "point", term, &format!("points go from 1 to {MAX_DEGREE}")))
}

fn permutation(m: &mut Machine, term: Cell) -> Res<Permutation> {
    if term != Cell::NIL && (term.as_atom().is_some() || m.stacks.heap.is_string(term)) {
        return Permutation::read(&m.expect_string(term)?).map_err(|reason| refuse(m, "permutation", term, &reason));
    }
    let is_images = m.expect_list(term)?.first().is_some_and(|first| first.as_small().is_some());
    let made = if is_images {
        Permutation::from_images(each(m, term, point)?)
            .map_err(|image| (image, "comes twice, or a smaller one is missing"))
    } else {
        Permutation::from_cycles(&each(m, term, |m, cycle| each(m, cycle, point))?)
            .map_err(|point| (point, "comes twice"))
    };
    made.map_err(|(point, fault)| {
        refuse(m, "permutation", term, &format!("the point {} {fault}", usize::from(point) + 1))
    })
}

pub fn cycles_term(m: &mut Machine, permutation: &Permutation) -> Cell {
    let point = |point: Point| Cell::count(usize::from(point) + 1);
    list_of(m, permutation.cycles(), |m, cycle| m.stacks.heap.list(cycle.into_iter().map(point)))
}

pub fn generators_term(m: &mut Machine, generators: &[Permutation]) -> Cell {
    list_of(m, generators, cycles_term)
}

pub fn integer_term(m: &mut Machine, number: UBig) -> Cell {
    m.stacks.heap.number(&IBig::from(number).into())
}

fn unify_cycles(m: &mut Machine, term: Cell, permutation: &Permutation) -> Res<bool> {
    let found = cycles_term(m, permutation);
    Ok(m.unify(term, found))
}

pub fn build_tables<T>(m: &mut Machine, work: impl FnOnce(ShouldStop) -> Result<T, Refusal>) -> Res<T> {
    super::patience::patiently(m, work)?.map_err(|refusal| {
        let ball = m.resource_error("group_size");
        m.with_message(ball, &refusal.to_string())
    })
}

pub fn generators(m: &mut Machine, group: Cell) -> Res<Vec<Permutation>> {
    let [generators] = parts(m, group, "group")?;
    each(m, generators, permutation)
}

/// The group's chain. The group is now the latest of those that are kept.
pub fn chain(m: &mut Machine, group: Cell) -> Res<Arc<Chain>> {
    let generators = generators(m, group)?;
    let Kept(all) = m.extension();
    let known = match all.iter().position(|known| known.generators == generators) {
        Some(place) => all.remove(place),
        None => {
            let chain = Arc::new(build_tables(m, |should_stop| Chain::new(&generators, &[], should_stop))?);
            Known { generators, chain, words: None }
        }
    };
    let Kept(all) = m.extension();
    all.drain(..all.len().saturating_sub(KEPT_GROUPS - 1));
    Ok(all.push_mut(known).chain.clone())
}

/// A symmetric or alternating group needs no chain for most questions, if its generators give it away.
pub fn symmetric(m: &mut Machine, group: Cell) -> Res<Option<Symmetric>> {
    Ok(Symmetric::recognise_generators(&generators(m, group)?))
}

fn words_of_latest(m: &mut Machine) -> &mut Option<Words> {
    let Kept(all) = m.extension();
    &mut all.last_mut().expect("a group has been used").words
}

fn product(m: &mut Machine, [factors, product]: [Cell; 2]) -> Res<bool> {
    let factors = each(m, factors, permutation)?;
    let degree = factors.iter().map(Permutation::degree).max().unwrap_or(0);
    let widened = factors.iter().filter_map(|factor| factor.with_degree(degree));
    unify_cycles(m, product, &widened.fold(Permutation::identity(degree), |product, factor| product.then(&factor)))
}

fn text(m: &mut Machine, [element, text]: [Cell; 2]) -> Res<bool> {
    let found = permutation(m, element)?.to_string();
    let found = m.stacks.heap.string(&found);
    Ok(m.unify(text, found))
}

fn order(m: &mut Machine, [group, order]: [Cell; 2]) -> Res<bool> {
    let found = match symmetric(m, group)? {
        Some(symmetric) => symmetric.order(),
        None => chain(m, group)?.order(),
    };
    let found = integer_term(m, found);
    Ok(m.unify(order, found))
}

fn levels(m: &mut Machine, [group, sizes]: [Cell; 2]) -> Res<bool> {
    let found: Vec<Cell> = chain(m, group)?.orbit_sizes().map(Cell::count).collect();
    let found = m.stacks.heap.list(found);
    Ok(m.unify(sizes, found))
}

fn contains(m: &mut Machine, [group, element]: [Cell; 2]) -> Res<bool> {
    Ok(chain(m, group)?.contains(&permutation(m, element)?))
}

fn obstacle(m: &mut Machine, [group, element, sentence]: [Cell; 3]) -> Res<bool> {
    let (chain, element) = (chain(m, group)?, permutation(m, element)?);
    let Some(found) = build_tables(m, |should_stop| membership_obstacle(&chain, &element, should_stop))? else {
        return Ok(false);
    };
    let found = m.stacks.heap.string(&found);
    Ok(m.unify(sentence, found))
}

fn element(m: &mut Machine, [group, digits, element]: [Cell; 3]) -> Res<bool> {
    let found = chain(m, group)?.element(&each(m, digits, Machine::expect_count)?);
    unify_cycles(m, element, &found)
}

fn stabiliser(m: &mut Machine, [group, points, stabiliser]: [Cell; 3]) -> Res<bool> {
    let (generators, points) = (generators(m, group)?, each(m, points, point)?);
    let chain = build_tables(m, |should_stop| Chain::new(&generators, &points, should_stop))?;
    let found = generators_term(m, &chain.stabiliser(points.len()));
    Ok(m.unify(stabiliser, found))
}

fn coset_leader(m: &mut Machine, [group, element, leader]: [Cell; 3]) -> Res<bool> {
    let found = chain(m, group)?.coset_leader(&permutation(m, element)?);
    unify_cycles(m, leader, &found)
}

fn word(m: &mut Machine, [group, element, word]: [Cell; 3]) -> Res<bool> {
    let (chain, element) = (chain(m, group)?, permutation(m, element)?);
    let mut words = words_of_latest(m).take().unwrap_or_else(|| Words::new(chain));
    let spelled = build_tables(m, |should_stop| words.spell(&element, should_stop));
    *words_of_latest(m) = Some(words);
    let Some(powers) = spelled? else { return Ok(false) };
    let found = list_of(m, powers, |m, (index, exponent)| {
        m.term("^", &[Cell::count(index as usize + 1), Cell::small(exponent.into())])
    });
    Ok(m.unify(word, found))
}
