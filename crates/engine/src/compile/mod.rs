//! The compiler, from stored clauses to bytecode, in passes:
//!
//! 1. [`normalise`] turns each clause into a tree of goals whose names are resolved.
//! 2. [`select`] plans which clauses a call tries, by switching on its arguments.
//! 3. [`lower`] makes one control-flow graph for the whole predicate: the [`ir`].
//! 4. [`liveness`] and [`allocate`] place its values in registers and environment slots.
//! 5. `vm::emit` lays the result out as instructions.
//!
//! A predicate is compiled when it is first called, with more [`Effort`] when it is warm, and again after a change.

pub mod allocate;
mod guards;
pub mod ir;
mod liveness;
mod loops;
mod lower;
mod normalise;
mod print;
mod rewrite;
mod select;

pub(crate) use loops::Loops;
pub(crate) use normalise::Effort;

use crate::db::{Clause, PredicateId};
use crate::shared::Shared;
use crate::vm::{Owner, Pc};
use crate::{Machine, Res};

/// A predicate with more clauses than this is run from its clause table, like a dynamic one.
pub(crate) const MAX_COMPILED_CLAUSES: usize = 256;

impl Machine {
    fn lower_predicate(&mut self, id: PredicateId, effort: Effort) -> Res<ir::Graph> {
        let module = self.db[id].module;
        let mut clauses = self.db[id].clauses();
        if self.db[id].ends_in_rule() {
            clauses.push(self.no_matching_rule_clause(id)?);
        }
        let clauses = clauses.into_iter().map(|clause| normalise::normalise(self, clause, module, effort));
        let clauses = clauses.collect::<Res<Vec<_>>>()?;
        Ok(select::lower_predicate(id, self.db[id].functor.arity(), &clauses))
    }

    pub(crate) fn compile_predicate(&mut self, id: PredicateId, effort: Effort) -> Res<Pc> {
        let graph = self.lower_predicate(id, effort)?;
        self.generate(&graph, Owner::Predicate(id))
    }

    pub(crate) fn compile_with_profile(&mut self, id: PredicateId) -> Res<Pc> {
        let graph = self.lower_predicate(id, Effort::Full)?;
        self.emit_with_profile(graph, Owner::Predicate(id)).ok_or_else(|| self.resource_error("clause_size"))
    }

    /// The same graph always gets the same steps. `None` if it is too large.
    pub(crate) fn place_values<'a>(&mut self, graph: &'a ir::Graph) -> Option<Vec<allocate::Step<'a>>> {
        allocate::allocate(self, graph, &liveness::analyse(graph)?)
    }

    /// Code for one clause, which expects its cut barrier in the machine.
    pub(crate) fn compile_clause(&mut self, clause: &Shared<Clause>, module: crate::Atom) -> Res<Pc> {
        let normalised = normalise::normalise(self, clause.clone(), module, Effort::Quick)?;
        self.generate(&lower::lower_single(&normalised), Owner::Clause(clause.clone()))
    }

    fn generate(&mut self, graph: &ir::Graph, owner: Owner) -> Res<Pc> {
        let steps = self.place_values(graph).ok_or_else(|| self.resource_error("clause_size"))?;
        Ok(self.emit(graph, &steps, owner, false).0)
    }

    /// The intermediate representation of a predicate, as text.
    pub fn show_ir(&mut self, id: PredicateId) -> Res<String> {
        let graph = self.lower_predicate(id, Effort::Full)?;
        Ok(print::show(self, &graph))
    }
}
