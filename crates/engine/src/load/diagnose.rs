//! What error messages need to know about the program.

use crate::{Builtin, Cell, Functor, Machine, Res, builtin};

pub const BUILTINS: &[Builtin] = &[
    builtin!(
        Pure,
        "$backtrace(-Sites) is det",
        backtrace,
        "site(Indicator, File, Line) for the program's clauses that the latest error passed."
    ),
    builtin!(
        Pure,
        "$near_predicates(+Name, -Indicators) is det",
        near_predicates,
        "Those with this name, or else with the nearest."
    ),
    builtin!(Pure, "$clause_place(+Reference, -File, -Line) is semidet", clause_place, "Where a clause was read."),
    builtin!(
        Pure,
        "$edit_distance(+Text1, +Text2, -Distance) is det",
        edit_distance,
        "So many slips of typing make one text of the other. Only their beginnings count."
    ),
];

/// The work grows with the square of this.
const MAX_COMPARED_CHARACTERS: usize = 100;

fn edit_distance(m: &mut Machine, [first, second, distance]: [Cell; 3]) -> Res<bool> {
    let beginning = |text: String| text.chars().take(MAX_COMPARED_CHARACTERS).collect::<String>();
    let slips = strsim::osa_distance(&beginning(m.expect_string(first)?), &beginning(m.expect_string(second)?));
    Ok(m.unify(distance, Cell::count(slips)))
}

fn clause_place(m: &mut Machine, [reference, file, line]: [Cell; 3]) -> Res<bool> {
    let location = m.referenced_clause(reference)?.and_then(|clause| clause.location);
    Ok(location.is_some_and(|at| m.unify(file, at.file.into()) && m.unify(line, Cell::small(at.line.into()))))
}

const MAX_SUGGESTIONS: usize = 6;

fn backtrace(m: &mut Machine, [sites]: [Cell; 1]) -> Res<bool> {
    let mut found = Vec::new();
    for site in m.backtrace().to_vec() {
        if let Some(location) = site.location.filter(|_| !m.program.db[site.predicate].is_shipped()) {
            let indicator = m.predicate_indicator(m.written_predicate(site.predicate));
            found.push(m.term("site", &[indicator, location.file.into(), Cell::small(location.line.into())]));
        }
    }
    let found = m.stacks.heap.list(found);
    Ok(m.unify(sites, found))
}

fn near_predicates(m: &mut Machine, [name, indicators]: [Cell; 2]) -> Res<bool> {
    let wanted = m.expect_string(name)?;
    let plain = |name: &str| name.to_lowercase().replace('_', "");
    let (plain_wanted, tolerance) = (plain(&wanted), (wanted.len() / 3).min(2));
    let distance = |name: &str| match name {
        _ if name == wanted => Some(0),
        _ if name.starts_with('$') || name.len().abs_diff(wanted.len()) > 4 || name.len() > 100 => None,
        _ => Some(1 + strsim::osa_distance(&plain(name), &plain_wanted)).filter(|&distance| distance <= 1 + tolerance),
    };
    let own = m
        .program
        .db
        .predicates()
        .filter(|predicate| predicate.is_defined() && (!predicate.is_shipped() || predicate.builtin.is_some()));
    let own = own.map(|predicate| {
        (m.program.atoms.text(predicate.functor.name()), predicate.functor.arity(), predicate.is_shipped())
    });
    let known = own.chain(m.program.db.image.autoloaded().map(|(name, arity)| (name, arity, true)));
    let mut near: Vec<_> =
        known.filter_map(|(name, arity, shipped)| Some(((distance(name)?, shipped), name.to_owned(), arity))).collect();
    near.sort();
    near.dedup();
    let best = near.iter().take_while(|(rank, ..)| *rank == near[0].0).take(MAX_SUGGESTIONS);
    let found: Vec<Cell> = best
        .map(|(_, name, arity)| {
            let functor = Functor::new(m.atom(name), *arity);
            m.indicator(functor)
        })
        .collect();
    let found = m.stacks.heap.list(found);
    Ok(m.unify(indicators, found))
}
