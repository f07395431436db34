//! What a clause keeps of its source text, so that explanations can show it as it was written.

use crate::term::{Cell, Flat};
use crate::{Machine, Res};

#[derive(Clone)]
pub(crate) struct Written {
    /// The names of the variables, in order of first occurrence and with a space between them.
    names: Box<str>,
    /// The grammar rule that the clause is the translation of. The names are then those of its variables.
    pub grammar_rule: Option<Flat>,
}

impl Written {
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.names.split_whitespace()
    }

    pub(super) fn bytes(&self) -> usize {
        size_of::<Written>() + self.names.len() + self.grammar_rule.as_ref().map_or(0, |rule| size_of_val(rule.cells()))
    }
}

impl Machine {
    /// What to keep of a clause with this head and body, if anything.
    pub(crate) fn written_form(
        &mut self,
        [head, body]: [Cell; 2],
        grammar_rule: Option<Cell>,
        names: &[(Cell, &str)],
    ) -> Res<Option<Box<Written>>> {
        if names.is_empty() && grammar_rule.is_none() {
            return Ok(None);
        }
        let shown = grammar_rule.unwrap_or_else(|| self.stacks.heap.pair(head, body));
        // Unless an expansion has moved them, the variables come in the order of their names.
        let (mut text, mut next) = (String::new(), 0);
        for variable in self.stacks.heap.variables(shown) {
            let found = (next..names.len()).chain(0..next).find(|&index| names[index].0 == variable);
            next = found.map_or(next, |index| index + 1);
            text.extend([found.map_or("_", |index| names[index].1), " "]);
        }
        let grammar_rule = grammar_rule.map(|rule| self.flatten(&[rule])).transpose()?;
        Ok(Some(Box::new(Written { names: text.into(), grammar_rule })))
    }
}
