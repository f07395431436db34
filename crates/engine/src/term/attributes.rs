//! Attributed variables.
//!
//! One takes three cells: the variable; its attributes, as `att(Module, Value, Rest)` or `[]`; and its number in the
//! native solver, or `[]`.

use super::{Atom, Cell, Heap, Tag, atoms};
use crate::Machine;

impl Heap {
    /// The attribute chain of a dereferenced term; `[]` unless it is an attributed variable.
    pub fn attributes(&self, var: Cell) -> Cell {
        if var.tag() == Tag::Attributed { self.at(var.address() + 1) } else { Cell::NIL }
    }

    /// The number that the native solver gave a dereferenced variable.
    #[inline]
    pub fn solver_number(&self, var: Cell) -> Option<usize> {
        if var.tag() != Tag::Attributed {
            return None;
        }
        self.cells[var.address() + 2].as_small().map(|number| number as usize)
    }

    pub fn attribute(&self, var: Cell, module: Atom) -> Option<Cell> {
        self.matches(self.at(self.attribute_link(var, module)?), atoms::ATT).map(|[_, value, _]| value)
    }

    /// The address of the link to `module`'s entry in the chain, or of the chain's end.
    fn attribute_link(&self, var: Cell, module: Atom) -> Option<usize> {
        let mut link = (var.tag() == Tag::Attributed).then_some(var.address() + 1)?;
        while let Some([owner, _, _]) = self.matches(self.cells[link], atoms::ATT)
            && owner != module.into()
        {
            link = self.at(link).address() + 3;
        }
        Some(link)
    }
}

impl Machine {
    /// The attributed variable that an unbound `var` is, or now is bound to.
    fn make_attributed(&mut self, var: Cell) -> Cell {
        if var.tag() == Tag::Attributed {
            return var;
        }
        let attributed = Cell::pointer(Tag::Attributed, self.heap.top());
        self.heap.cells.extend([attributed, Cell::NIL, Cell::NIL]);
        self.bind(var, attributed);
        attributed
    }

    pub fn put_attribute(&mut self, var: Cell, module: Atom, value: Cell) {
        let var = self.make_attributed(var);
        if self.watches_attributes {
            self.note_attributed(var);
        }
        let link = self.heap.attribute_link(var, module).expect("the variable is attributed");
        match self.heap.at(link) {
            Cell::NIL => {
                let entry = self.heap.compound(atoms::ATT, &[module.into(), value, Cell::NIL]);
                self.assign(link, entry);
            }
            entry => self.assign(entry.address() + 2, value),
        }
    }

    pub fn delete_attribute(&mut self, var: Cell, module: Atom) {
        let Some(link) = self.heap.attribute_link(var, module) else { return };
        if let Some([_, _, rest]) = self.heap.matches(self.heap.cells[link], atoms::ATT) {
            self.assign(link, rest);
        }
        if self.heap.attributes(var) == Cell::NIL && self.heap.solver_number(var).is_none() {
            let plain = self.heap.new_var();
            self.bind_quietly(var, plain);
        }
    }

    /// Hands an unbound variable to the native solver, and returns the attributed variable that it now is.
    pub fn set_solver_number(&mut self, var: Cell, number: usize) -> Cell {
        let var = self.make_attributed(var);
        if self.watches_attributes {
            self.note_attributed(var);
        }
        self.assign(var.address() + 2, Cell::count(number));
        var
    }

    /// Binds an unbound variable for the solver, which is not told of it. Other attributes wake as usual.
    #[inline]
    pub fn bind_for_solver(&mut self, var: Cell, value: Cell) {
        self.bind_quietly(var, value);
        let attributes = self.heap.attributes(var);
        if attributes != Cell::NIL {
            let hooks = self.heap.compound(atoms::UNIFY_HOOKS, &[attributes, value]);
            self.schedule(hooks);
        }
    }
}
