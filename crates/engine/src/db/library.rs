//! Links modules and predicates from the library image, each when it is first needed.

use super::{MetaArg, Module, PredicateId};
use crate::Program;
use crate::term::{Atom, Flaw, Functor, Heap, atoms};
use ponens_image::decode_term;
use ponens_syntax::{Operator, OperatorTable, Parsed, Specifier};

fn define_operator(table: &mut OperatorTable, definition: &ponens_image::Operator) {
    let specifier = Specifier::from_name(definition.specifier).expect("the image holds valid specifiers");
    table.define(definition.name, Operator { priority: definition.priority, specifier });
}

impl Module {
    pub(super) fn from_library(library: &'static ponens_image::Module) -> Module {
        let mut module = Module { library: Some(library), ..Module::default() };
        library.operators.iter().for_each(|definition| define_operator(&mut module.operators, definition));
        module
    }
}

impl Program {
    /// The name that a library's module has in this program.
    pub fn library_module(&mut self, library: &'static ponens_image::Module) -> Atom {
        let name = self.atom(library.name);
        let module = self.module(name);
        module.namesake.filter(|_| module.library.is_none()).unwrap_or(name)
    }

    /// The name for a program's module that asks for `name`. A library of that name gives way if it has not been used.
    /// Whichever of the two does not get the name gets it with an underscore, and goals for either find both.
    pub fn claim_module_name(&mut self, name: Atom) -> Atom {
        if self.module(name).library.is_none() {
            return name;
        }
        let is_used = self.db.predicates().any(|predicate| predicate.module == name && predicate.library.is_some())
            || self.db.modules.values().any(|module| module.imports.values().any(|&(source, _)| source == name));
        let other = self.atom(&format!("{}_", self.atoms.text(name)));
        self.module(other);
        if !is_used {
            *self.module(other) = std::mem::take(self.module(name));
        }
        self.module(name).namesake = Some(other);
        self.unlink_all();
        if is_used { other } else { name }
    }

    /// Imports everything that a library exports, operators included.
    pub fn import_library(&mut self, module: Atom, library: &'static ponens_image::Module) {
        let source = self.library_module(library);
        for &(name, arity) in library.exported() {
            let functor = Functor::new(self.atom(name), arity);
            self.import(module, functor, source, functor);
        }
        for definition in library.operators.iter().filter(|definition| definition.exported) {
            define_operator(&mut self.module(module).operators, definition);
            self.db.operator_changes += 1;
        }
    }

    pub(super) fn link_from_library(&mut self, module: Atom, functor: Functor) -> Option<PredicateId> {
        let entry = self.module(module).library?.predicate(self.atoms.text(functor.name()), functor.arity())?;
        let id = self.create_predicate(module, functor);
        let predicate = &mut self.db[id];
        (predicate.library, predicate.dynamic, predicate.multifile) = (Some(entry), entry.dynamic, entry.multifile);
        predicate.transparent = entry.transparent;
        predicate.meta = (!entry.meta.is_empty()).then(|| entry.meta.split(' ').filter_map(MetaArg::parse).collect());
        let linked = self.link_clauses(id, entry.clauses);
        assert!(linked.is_ok(), "a clause of the library predicate {}/{} is not valid", entry.name, entry.arity);
        Some(id)
    }

    fn link_clauses(&mut self, id: PredicateId, mut encoded: &[u8]) -> Result<(), Flaw> {
        let (mut heap, mut parsed, mut variables) = (Heap::default(), Parsed::default(), Vec::new());
        // A cell for each byte is nearly always enough.
        heap.cells.reserve(encoded.len());
        while decode_term(&mut encoded, &mut parsed).is_some() {
            let mut clause = heap.build_parsed(&mut self.atoms, &parsed, &mut variables);
            if let Some([head, body]) = heap.matches(clause, atoms::GRAMMAR_NECK) {
                clause = heap.translate_grammar_rule(head, body, super::Marks::None, usize::MAX)?;
            }
            let (_, head, body) = heap.split_clause(clause, self.db[id].module, usize::MAX)?;
            self.add_own_clause(id, &mut heap, head, body)?;
        }
        Ok(())
    }
}
