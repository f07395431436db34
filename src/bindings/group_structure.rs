//! Binds the centre, classes and subgroups of a group to Prolog terms, for `library/perm_group/structure.pl`.

use crate::bindings::groups::{build_tables, chain, cycles_term, generators, generators_term, integer_term, symmetric};
use crate::bindings::terms::{list_of, refuse};
use ponens_engine::{Builtin, Cell, Machine, Res, builtin};
use ponens_groups::{Permutation, Refusal, ShouldStop, is_prime};

pub const BUILTINS: &[&[Builtin]] = &[&[
    builtin!(Pure, "$group_centre(+Group, -Generators) is det", centre, "They generate its centre."),
    builtin!(Pure, "$group_derived(+Group, -Generators) is det", derived, "They generate its derived subgroup."),
    builtin!(Pure, "$group_sylow(+Group, +Prime, -Generators) is det", sylow, "They generate a Sylow subgroup."),
    builtin!(Pure, "$group_classes(+Group, -Classes) is det", classes, "Each is class(Order, Size, Perm)."),
    builtin!(Pure, "$group_normal(+Subgroup, +Group) is semidet", is_normal, "Subgroup is normal in Group."),
    builtin!(Pure, "$group_normals(+Group, -Lists) is det", normal_subgroups, "Each generates a normal subgroup."),
]];

type FindGenerators<'a> = &'a dyn Fn(ShouldStop) -> Result<Vec<Permutation>, Refusal>;

fn unify_generators(m: &mut Machine, term: Cell, find: FindGenerators) -> Res<bool> {
    let found = build_tables(m, find)?;
    let found = generators_term(m, &found);
    Ok(m.unify(term, found))
}

fn centre(m: &mut Machine, [group, centre]: [Cell; 2]) -> Res<bool> {
    let chain = chain(m, group)?;
    unify_generators(m, centre, &|should_stop| ponens_groups::centre(&chain, should_stop))
}

fn derived(m: &mut Machine, [group, derived]: [Cell; 2]) -> Res<bool> {
    let generators = generators(m, group)?;
    unify_generators(m, derived, &|should_stop| ponens_groups::derived_subgroup(&generators, should_stop))
}

fn sylow(m: &mut Machine, [group, number, sylow]: [Cell; 3]) -> Res<bool> {
    let small = u32::try_from(m.expect_int(number)?).ok().map(|small| small as usize);
    let Some(prime) = small.filter(|&small| is_prime(small)) else {
        return Err(refuse(m, "prime", number, "a prime below 2^32 is needed"));
    };
    if let Some(symmetric) = symmetric(m, group)? {
        return unify_generators(m, sylow, &|_| Ok(symmetric.sylow_subgroup(prime)));
    }
    let chain = chain(m, group)?;
    unify_generators(m, sylow, &|should_stop| ponens_groups::sylow_subgroup(&chain, prime, should_stop))
}

fn classes(m: &mut Machine, [group, classes]: [Cell; 2]) -> Res<bool> {
    let chain = chain(m, group)?;
    let found = build_tables(m, |should_stop| ponens_groups::conjugacy_classes(&chain, should_stop))?;
    let found = list_of(m, found, |m, class| {
        let [order, size] = [class.representative.order(), class.size].map(|number| integer_term(m, number));
        let representative = cycles_term(m, &class.representative);
        m.term("class", &[order, size, representative])
    });
    Ok(m.unify(classes, found))
}

fn is_normal(m: &mut Machine, [subgroup, group]: [Cell; 2]) -> Res<bool> {
    let (subgroup, group) = (chain(m, subgroup)?, chain(m, group)?);
    build_tables(m, |should_stop| ponens_groups::is_normal(&subgroup, &group, should_stop))
}

fn normal_subgroups(m: &mut Machine, [group, lists]: [Cell; 2]) -> Res<bool> {
    let found = match symmetric(m, group)?.and_then(|symmetric| symmetric.normal_subgroups()) {
        Some(found) => found,
        None => {
            let chain = chain(m, group)?;
            build_tables(m, |should_stop| ponens_groups::normal_subgroups(&chain, should_stop))?
        }
    };
    let found = list_of(m, &found, |m, generators| generators_term(m, generators));
    Ok(m.unify(lists, found))
}
