//! The operations on modules that `library/system/modules.pl` builds on.

use crate::{Atom, Builtin, Cell, Functor, Machine, Res, builtin};
use ponens_syntax::QuotedAs;

pub const BUILTINS: &[Builtin] = &[
    builtin!(Impure, "$set_source_module(-Old, +New) is det", set_source_module, "Loads clauses into New from now."),
    builtin!(Pure, "$current_source_module(-Module) is det", source_module, "Clauses are loaded into Module."),
    builtin!(Impure, "$claim_module(+Wanted, -Name) is det", claim_module, "The name that a program's module gets."),
    builtin!(Pure, "$modules(-Modules) is det", modules, "Modules are those that exist so far."),
    builtin!(Pure, "$ancestry(+Module, -Modules) is det", ancestry, "Module and those that it inherits from."),
    builtin!(Pure, "$base_modules(+Module, -Bases) is det", bases, "Module inherits directly from Bases."),
    builtin!(Impure, "$set_base_modules(+Module, +Bases) is det", set_bases, "Makes Module inherit from Bases."),
    builtin!(
        Impure,
        "$import(+Module, +NewName, +Source, +Name, +Arity) is det",
        import,
        "Makes NewName in Module stand for a predicate of Source."
    ),
    builtin!(Pure, "$imported_names(+Module, -Indicators) is det", imported_names, "What Module has imported."),
    builtin!(Pure, "$library(+Path, -Module) is semidet", library, "Module is library(Path) of the system."),
    builtin!(Pure, "$library_gives_way(+Module) is semidet", gives_way, "It has the directive common_names/0."),
    builtin!(Pure, "$library_exports(+Module, -Exports) is semidet", library_exports, "Indicators and op/3 terms."),
    builtin!(Impure, "$import_library(+Module, +Library) is semidet", import_library, "Imports all of a library."),
];

/// The flags for quotes belong to the source module, so they change with it. A new module does not inherit them.
fn set_source_module(m: &mut Machine, [old, new]: [Cell; 2]) -> Res<bool> {
    let previous = m.sources.module;
    if !m.unify(old, previous.into()) {
        return Ok(false);
    }
    let new = m.expect_atom(m.stacks.heap.deref(new))?;
    m.program.module(previous).quotes = Some([m.program.flags.double_quotes, m.program.flags.back_quotes]);
    let usual = [if m.program.flags.iso { QuotedAs::Codes } else { QuotedAs::String }, QuotedAs::Codes];
    [m.program.flags.double_quotes, m.program.flags.back_quotes] = m.program.module(new).quotes.unwrap_or(usual);
    m.sources.module = new;
    Ok(true)
}

fn source_module(m: &mut Machine, [module]: [Cell; 1]) -> Res<bool> {
    Ok(m.unify(module, m.sources.module.into()))
}

fn claim_module(m: &mut Machine, [wanted, name]: [Cell; 2]) -> Res<bool> {
    let wanted = m.expect_atom(wanted)?;
    let claimed = m.program.claim_module_name(wanted);
    Ok(m.unify(name, claimed.into()))
}

fn modules(m: &mut Machine, [modules]: [Cell; 1]) -> Res<bool> {
    let mut names: Vec<Atom> = m.program.db.modules().map(|(name, _)| name).collect();
    names.sort_by_key(|&name| m.program.atoms.text(name));
    let names = m.stacks.heap.list(names.into_iter().map(Cell::from));
    Ok(m.unify(modules, names))
}

fn ancestry(m: &mut Machine, [module, modules]: [Cell; 2]) -> Res<bool> {
    let module = m.expect_atom(module)?;
    m.program.module(module);
    let names = m.stacks.heap.list(m.program.db.ancestry(module).map(Cell::from));
    Ok(m.unify(modules, names))
}

fn bases(m: &mut Machine, [module, bases]: [Cell; 2]) -> Res<bool> {
    let module = m.expect_atom(module)?;
    m.program.module(module);
    let names = m.stacks.heap.list(m.program.db.bases(module).iter().copied().map(Cell::from));
    Ok(m.unify(bases, names))
}

fn set_bases(m: &mut Machine, [module, bases]: [Cell; 2]) -> Res<bool> {
    let name = m.expect_atom(module)?;
    let bases = m.expect_list(bases)?.into_iter().map(|base| m.expect_atom(base)).collect::<Res<Vec<Atom>>>()?;
    for &base in &bases {
        m.program.module(base);
        if m.program.module(name).library.is_some() || m.program.db.ancestry(base).any(|ancestor| ancestor == name) {
            return Err(m.permission_error("add_import", "module", module));
        }
    }
    m.program.module(name).bases = bases;
    m.program.db.operator_changes += 1;
    m.program.unlink_all();
    Ok(true)
}

fn import(m: &mut Machine, [module, new_name, source, name, arity]: [Cell; 5]) -> Res<bool> {
    let (module, source) = (m.expect_atom(module)?, m.expect_atom(source)?);
    let (original, new_name) = (m.expect_name_and_arity(name, arity)?, m.expect_atom(new_name)?);
    m.program.import(module, Functor::new(new_name, original.arity()), source, original);
    Ok(true)
}

fn imported_names(m: &mut Machine, [module, indicators]: [Cell; 2]) -> Res<bool> {
    let module = m.expect_atom(module)?;
    let mut names: Vec<Functor> = m.program.module(module).imported_names().collect();
    names.sort_by_key(|functor| (m.program.atoms.text(functor.name()), functor.arity()));
    let found: Vec<Cell> = names.into_iter().map(|functor| m.indicator(functor)).collect();
    let found = m.stacks.heap.list(found);
    Ok(m.unify(indicators, found))
}

fn library(m: &mut Machine, [path, module]: [Cell; 2]) -> Res<bool> {
    let path = m.expect_atom(path)?;
    let Some(library) = m.program.db.image.module_at(m.program.atoms.text(path)) else { return Ok(false) };
    let name = m.program.library_module(library);
    Ok(m.unify(module, name.into()))
}

fn gives_way(m: &mut Machine, [module]: [Cell; 1]) -> Res<bool> {
    let module = m.expect_atom(module)?;
    Ok(m.program.module(module).library.is_some_and(|library| library.has_common_names))
}

fn library_exports(m: &mut Machine, [module, exports]: [Cell; 2]) -> Res<bool> {
    let module = m.expect_atom(module)?;
    let Some(library) = m.program.module(module).library else { return Ok(false) };
    let mut found = Vec::new();
    for &(name, arity) in library.exported() {
        let functor = Functor::new(m.atom(name), arity);
        found.push(m.indicator(functor));
    }
    for operator in library.operators.iter().filter(|operator| operator.exported) {
        let [specifier, name] = [operator.specifier, operator.name].map(|text| m.atom(text).into());
        found.push(m.term("op", &[Cell::small(operator.priority.into()), specifier, name]));
    }
    let found = m.stacks.heap.list(found);
    Ok(m.unify(exports, found))
}

fn import_library(m: &mut Machine, [module, library]: [Cell; 2]) -> Res<bool> {
    let (module, library) = (m.expect_atom(module)?, m.expect_atom(library)?);
    Ok(m.program.module(library).library.map(|library| m.program.import_library(module, library)).is_some())
}
