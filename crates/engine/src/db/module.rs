//! Modules, and what a name means in one.
//!
//! A name is looked for in the module itself, then among its imports, then likewise in its base modules (`user`,
//! unless the module is a library), then among the built-ins, then among the libraries that autoload, and last in its
//! namesake if it has one.

use super::{Database, MetaArg, Predicate, PredicateId};
use crate::Builtin;
use crate::term::{Atom, Flaw, Functor, atoms};
use crate::{Program, Unknown};
use ponens_syntax::{OperatorTable, QuotedAs};
use rustc_hash::FxHashMap;
use smallvec::{SmallVec, smallvec};

#[derive(Clone, Default)]
pub struct Module {
    pub operators: OperatorTable,
    /// Its entry in the library image, if it comes from there.
    pub library: Option<&'static ponens_image::Module>,
    /// Each imported name, with the module and the name that it stands for.
    pub(super) imports: FxHashMap<Functor, (Atom, Functor)>,
    /// The modules that it inherits from; none stands for the usual one.
    pub bases: Vec<Atom>,
    /// Its flags `double_quotes` and `back_quotes`, as of when it was last the source module.
    pub quotes: Option<[QuotedAs; 2]>,
    /// Its flag `unknown`, if it does not inherit it.
    pub unknown: Option<Unknown>,
    /// The other module, where a library and a program's module both want this name.
    pub(super) namesake: Option<Atom>,
}

impl Module {
    pub fn imported_names(&self) -> impl Iterator<Item = Functor> {
        self.imports.keys().copied()
    }
}

/// The predicates that the system calls if a program defines them.
const HOOKS: &[(&str, &[(&str, usize)])] = &[
    ("system", &[("term_expansion", 2), ("term_expansion", 4), ("goal_expansion", 2), ("goal_expansion", 4)]),
    ("user", &[("term_expansion", 2), ("term_expansion", 4), ("goal_expansion", 2), ("goal_expansion", 4)]),
    ("user", &[("message_hook", 3), ("portray", 1), ("file_search_path", 2), ("library_directory", 1)]),
    ("user", &[("prolog_file_type", 2), ("thread_message_hook", 3), ("message_property", 2)]),
    ("prolog", &[("message", 3), ("error_message", 3), ("message_context", 3), ("message_location", 3)]),
];

/// Imports may chain through modules that export what they import, and even in a circle. A search follows so many.
const MAX_IMPORTS_FOLLOWED: usize = 128;

impl Database {
    /// The modules that a module inherits from directly.
    pub fn bases(&self, module: Atom) -> &[Atom] {
        match (module, self.modules.get(&module)) {
            (atoms::SYSTEM, _) => &[],
            (_, Some(Module { bases, .. })) if !bases.is_empty() => bases,
            (atoms::USER, _) | (_, Some(Module { library: Some(_), .. })) => &[atoms::SYSTEM],
            _ => &[atoms::USER],
        }
    }

    /// The module, and those that it inherits from, depth first. The last is `system`.
    pub fn ancestry(&self, module: Atom) -> impl Iterator<Item = Atom> + use<> {
        let (mut found, mut pending) = (SmallVec::<[Atom; 4]>::new(), SmallVec::<[Atom; 4]>::from_elem(module, 1));
        while let Some(next) = pending.pop() {
            if next != atoms::SYSTEM && !found.contains(&next) {
                found.push(next);
                pending.extend(self.bases(next).iter().rev().copied());
            }
        }
        found.into_iter().chain([atoms::SYSTEM])
    }

    /// The operator tables in force in a module.
    pub fn operator_layers(&self, module: Atom) -> SmallVec<[&OperatorTable; 4]> {
        let table = |name| self.modules.get(&name).map(|module| &module.operators);
        // Every term that is read or written asks, and nearly always for a module that has only the usual base.
        if let ([atoms::SYSTEM], Some(own), Some(system)) = (self.bases(module), table(module), table(atoms::SYSTEM)) {
            return smallvec![own, system];
        }
        self.ancestry(module).filter_map(table).collect()
    }
}

impl Program {
    /// The module of this name, which is created, or linked from the library, if it is new.
    pub fn module(&mut self, name: Atom) -> &mut Module {
        self.db.modules.entry(name).or_insert_with(|| {
            self.atoms.pin(name);
            self.db.image.module_named(self.atoms.text(name)).map(Module::from_library).unwrap_or_default()
        })
    }

    /// Whether a predicate is part of the system proper, and not of a program or a library.
    pub(crate) fn is_built_in(&self, id: PredicateId) -> bool {
        let predicate = &self.db[id];
        predicate.builtin.is_some() || (predicate.is_shipped() && self.atoms.text(predicate.module).starts_with('$'))
    }

    /// What a call to an undefined predicate does in a module.
    pub(crate) fn unknown_in(&self, module: Atom) -> Unknown {
        self.db.ancestry(module).find_map(|name| self.db.modules.get(&name)?.unknown).unwrap_or(self.flags.unknown)
    }

    /// The module's own predicate of this name, if it has been mentioned or is in the library. It may be undefined.
    #[inline]
    pub fn own_predicate(&mut self, module: Atom, functor: Functor) -> Option<PredicateId> {
        self.db.by_name.get(&(module, functor)).copied().or_else(|| self.link_from_library(module, functor))
    }

    /// The module's own predicate of this name; an undefined one is created if there is none.
    pub fn declare(&mut self, module: Atom, functor: Functor) -> Result<PredicateId, Flaw> {
        if functor.arity() > Predicate::MAX_ARITY {
            return Err(Flaw::TooManyArguments);
        }
        Ok(self.own_predicate(module, functor).unwrap_or_else(|| self.create_predicate(module, functor)))
    }

    pub(super) fn create_predicate(&mut self, module: Atom, functor: Functor) -> PredicateId {
        let id = self.db.add_predicate(module, functor);
        self.atoms.pin(functor.name());
        self.db.by_name.insert((module, functor), id);
        if let (atoms::GOAL_EXPANSION, 2 | 4) = functor.parts() {
            self.db.goal_expansions.push(id);
        }
        id
    }

    pub(crate) fn define_builtin(&mut self, builtin: &'static Builtin) {
        let functor = Functor::new(self.atoms.intern(builtin.name()), builtin.arity);
        debug_assert!(!self.db.by_name.contains_key(&(atoms::SYSTEM, functor)), "{} twice", builtin.signature);
        let id = self.create_predicate(atoms::SYSTEM, functor);
        self.db[id].builtin = Some(builtin);
    }

    pub(crate) fn declare_hooks(&mut self) {
        for &(module, hooks) in HOOKS {
            let module = self.atom(module);
            self.module(module);
            for &(name, arity) in hooks {
                let functor = Functor::new(self.atom(name), arity);
                let id = self.create_predicate(module, functor);
                let predicate = &mut self.db[id];
                (predicate.dynamic, predicate.multifile, predicate.hook) = (true, true, true);
            }
        }
    }

    /// The defined predicate that a name means in a module.
    #[inline(always)]
    pub fn resolve(&mut self, module: Atom, functor: Functor) -> Option<PredicateId> {
        self.db.resolved.get(&(module, functor)).copied().or_else(|| self.resolve_anew(module, functor))
    }

    #[cold]
    fn resolve_anew(&mut self, module: Atom, functor: Functor) -> Option<PredicateId> {
        let found = self.search_modules(module, functor, &mut 0);
        let id = if module == atoms::SYSTEM { found } else { self.note_lookup(functor, found) }?;
        self.atoms.pin(functor.name());
        self.db.resolved.insert((module, functor), id);
        if self.db[id].module != module && self.module(module).library.is_none() {
            self.db.borrowed.insert(functor);
        }
        let predicate = &mut self.db[id];
        predicate.is_borrowed |= (predicate.module, predicate.functor) != (module, functor);
        Some(id)
    }

    pub(crate) fn system_predicate(&mut self, name: Atom, arity: usize) -> PredicateId {
        self.resolve(atoms::SYSTEM, Functor::new(name, arity)).expect("the image has the system modules")
    }

    fn search_modules(&mut self, module: Atom, functor: Functor, followed: &mut usize) -> Option<PredicateId> {
        self.module(module);
        for place in self.db.ancestry(module) {
            if let Some(id) = self.own_predicate(place, functor).filter(|&id| self.db[id].is_defined()) {
                return Some(id);
            }
            if let Some((source, original)) = self.imported_from(place, functor)
                && *followed < MAX_IMPORTS_FOLLOWED
            {
                *followed += 1;
                if let Some(id) = self.search_modules(source, original, followed) {
                    return Some(id);
                }
            }
        }
        let last_place = match self.db.image.autoloader(self.atoms.text(functor.name()), functor.arity()) {
            Some(library) => self.library_module(library),
            None => self.module(module).namesake?,
        };
        self.own_predicate(last_place, functor).filter(|&id| self.db[id].is_defined())
    }

    /// The module and the name that an imported name stands for.
    pub fn imported_from(&mut self, module: Atom, functor: Functor) -> Option<(Atom, Functor)> {
        let module = self.module(module);
        let Some(library) = module.library else { return module.imports.get(&functor).copied() };
        let mut used = library.imports.iter().map(|&index| &self.db.image.modules[index]);
        let source = used.find(|source| source.exports(self.atoms.text(functor.name()), functor.arity()))?;
        Some((self.library_module(source), functor))
    }

    /// Makes `name` in `module` stand for `original` in `source`, unless the module defines it itself.
    pub fn import(&mut self, module: Atom, name: Functor, source: Atom, original: Functor) {
        self.module(source);
        self.atoms.pin(name.name());
        self.atoms.pin(original.name());
        if self.module(module).imports.insert(name, (source, original)) != Some((source, original)) {
            self.name_changed(name);
        }
    }

    pub fn declare_meta(&mut self, id: PredicateId, specifiers: &[MetaArg]) {
        if self.db[id].meta.as_deref() != Some(specifiers) {
            self.db[id].meta = Some(specifiers.iter().copied().collect());
            self.unlink_name(self.db[id].functor.name());
        }
    }
}
