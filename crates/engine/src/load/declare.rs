//! Declarations about predicates. `library/system/declarations.pl` takes their many spellings apart.

use crate::db::{MetaArg, Predicate};
use crate::{Builtin, Cell, Functor, Machine, Res, builtin};

pub const BUILTINS: &[Builtin] = &[
    builtin!(Impure, "$declare(+Module, +Name, +Arity, +Property) is det", declare, "Gives a predicate a property."),
    builtin!(Impure, "$declare_meta(:Head) is det", declare_meta, "Declares one meta-predicate."),
];

impl Machine {
    /// The functor of a predicate with this name and arity.
    pub(super) fn expect_name_and_arity(&mut self, name: Cell, arity: Cell) -> Res<Functor> {
        if arity.is_var() {
            return Err(self.instantiation_error());
        }
        let (name, arity) = (self.expect_atom(name)?, self.expect_count(arity)?);
        if arity > Predicate::MAX_ARITY {
            return Err(self.representation_error("max_procedure_arity"));
        }
        Ok(Functor::new(name, arity))
    }
}

fn declare(m: &mut Machine, [module, name, arity, property]: [Cell; 4]) -> Res<bool> {
    let (module, functor) = (m.expect_atom(module)?, m.expect_name_and_arity(name, arity)?);
    let id = m.predicate_to_define(module, functor)?;
    let name = m.expect_atom(property)?;
    match m.atoms.text(name) {
        "dynamic" if m.flags.iso && !m.db[id].dynamic && m.db[id].clause_count() > 0 => {
            let indicator = m.predicate_indicator(id);
            return Err(m.permission_error("modify", "static_procedure", indicator));
        }
        "dynamic" => m.make_dynamic(id),
        "discontiguous" => m.db[id].discontiguous = true,
        "multifile" => m.db[id].multifile = true,
        _ => return Err(m.domain_error("predicate_property", property)),
    }
    Ok(true)
}

fn declare_meta(m: &mut Machine, [head]: [Cell; 1]) -> Res<bool> {
    let (head, module) = m.strip_module(head, m.context);
    let functor = m.expect_callable(head)?;
    let mut specifiers = Vec::new();
    for index in 0..functor.arity() {
        let argument = m.heap.arg(head, index);
        let text = match argument.as_atom() {
            Some(atom) => m.atoms.text(atom).to_owned(),
            None => argument.as_small().map(|extra| extra.to_string()).unwrap_or_default(),
        };
        specifiers.push(MetaArg::parse(&text).ok_or_else(|| m.domain_error("meta_argument_specifier", argument))?);
    }
    let id = m.predicate_to_define(module, functor)?;
    m.declare_meta(id, &specifiers);
    Ok(true)
}
