//! Declaring operators and looking them up.

use crate::{Atom, Builtin, Cell, Machine, Res, atoms, builtin};
use ponens_syntax::{Fixity, Operator, Operators, Specifier};
use std::collections::BTreeSet;

pub const BUILTINS: &[Builtin] = &[
    builtin!(Impure, "op(+Priority, +Type, :Names) is det", op, "Declares operators; priority 0 takes them away."),
    builtin!(Control, "current_op(?Priority, ?Type, :Name) is nondet", current_op, "Name is an operator."),
];

/// About what a name takes in an operator table, apart from its text.
const ENTRY_BYTES: usize = 96;

fn priority_of(m: &mut Machine, term: Cell) -> Res<u16> {
    let priority = term.as_small().filter(|priority| (0..=1200).contains(priority));
    priority.map(|priority| priority as u16).ok_or_else(|| m.domain_error("operator_priority", term))
}

fn specifier_of(m: &mut Machine, term: Cell) -> Res<Specifier> {
    let specifier = term.as_atom().and_then(|atom| Specifier::from_name(m.program.atoms.text(atom)));
    specifier.ok_or_else(|| m.domain_error("operator_specifier", term))
}

/// Splits `Module:Term`. Without a module, that of the file being loaded applies.
fn in_module(m: &Machine, term: Cell, default: Atom) -> (Atom, Cell) {
    let qualified =
        m.stacks.heap.matches(term, atoms::COLON).and_then(|[module, term]| Some((module.as_atom()?, term)));
    qualified.unwrap_or((default, term))
}

fn op(m: &mut Machine, [priority, specifier, names]: [Cell; 3]) -> Res<bool> {
    let (module, names) = in_module(m, names, m.sources.module);
    m.expect_int(priority)?;
    m.expect_atom(specifier)?;
    let operator = Operator { priority: priority_of(m, priority)?, specifier: specifier_of(m, specifier)? };
    let names =
        if names.as_atom().is_some_and(|name| name != atoms::NIL) { vec![names] } else { m.expect_list(names)? };
    let fixity = operator.specifier.fixity();
    let mut checked = Vec::new();
    for name in names {
        let (module, name) = in_module(m, name, module);
        let atom = m.expect_atom(name)?;
        let known = Operators(&m.program.db.operator_layers(module)).lookup(m.program.atoms.text(atom));
        let clashes = match fixity {
            Fixity::Infix => known.get(Fixity::Postfix).is_some(),
            Fixity::Postfix => known.get(Fixity::Infix).is_some(),
            Fixity::Prefix => false,
        };
        let action = match atom {
            atoms::COMMA => "modify",
            atoms::BAR if fixity != Fixity::Infix || (1..=1000).contains(&operator.priority) => "create",
            atoms::NIL | atoms::CURLY => "create",
            _ if clashes && operator.priority > 0 && m.program.flags.iso => "create",
            _ => {
                checked.push((
                    if module == atoms::SYSTEM { atoms::USER } else { module },
                    m.program.atoms.shared_text(atom),
                ));
                continue;
            }
        };
        return Err(m.permission_error(action, "operator", name));
    }
    for (module, name) in checked {
        let bytes = ENTRY_BYTES + name.len();
        m.check_storage(bytes)?;
        m.program.db.operator_changes += 1;
        let table = &mut m.program.module(module).operators;
        let (known, _) = table.names().size_hint();
        table.define(&name, operator);
        if table.names().size_hint().0 > known {
            m.program.db.operator_bytes += bytes;
        }
    }
    Ok(true)
}

fn current_op(m: &mut Machine, [priority, specifier, name]: [Cell; 3]) -> Res<bool> {
    let (module, name) = in_module(m, name, m.sources.module);
    if !priority.is_var() {
        priority_of(m, priority)?;
    }
    if !specifier.is_var() {
        specifier_of(m, specifier)?;
    }
    let wanted = if name.is_var() { None } else { Some(m.expect_atom(name)?) };
    let found: Vec<(String, Operator)> = {
        let layers = m.program.db.operator_layers(module);
        let names: BTreeSet<&str> = match wanted {
            Some(atom) => [m.program.atoms.text(atom)].into(),
            None => layers.iter().flat_map(|layer| layer.names()).collect(),
        };
        let operators =
            |name| Operators(&layers).lookup(name).iter().map(move |operator| (String::from(name), operator));
        names.into_iter().flat_map(operators).collect()
    };
    let as_term = |(name, operator): (String, Operator)| {
        let parts =
            [Cell::small(operator.priority.into()), m.atom(operator.specifier.name()).into(), m.atom(&name).into()];
        m.stacks.heap.list(parts)
    };
    let answers: Vec<Cell> = found.into_iter().map(as_term).collect();
    let pattern = m.stacks.heap.list([priority, specifier, name]);
    m.unify_each(pattern, answers)
}
