//! The texts of recent queries, as they were parsed. Parsing takes longer than a small query does.

use crate::term::transfer::Variables;
use ponens_engine::io::Syntax;
use ponens_engine::{Cell, Machine, Res};
use ponens_syntax::Parsed;
use rustc_hash::FxHashMap;

const MAX_TEXTS: usize = 64;
const MAX_TEXT_BYTES: usize = 1 << 10;

#[derive(Default)]
pub struct Texts {
    /// The syntax under which they were parsed.
    syntax: Option<Syntax>,
    parsed: FxHashMap<Box<str>, Parsed>,
    /// Only its room is kept.
    cells: Vec<Cell>,
}

impl Texts {
    /// Builds the one term of a text, and adds its named variables.
    pub fn build(&mut self, m: &mut Machine, text: &str, variables: &mut Variables) -> Res<Cell> {
        let syntax = m.syntax();
        if syntax != self.syntax || self.parsed.len() > MAX_TEXTS {
            self.parsed.clear();
            self.syntax = syntax;
        }
        let mut build = |m: &mut Machine, parsed: &Parsed| {
            let term = m.build_parsed(parsed, &mut self.cells);
            let named = parsed.variables.iter().map(|variable| parsed.text(variable.name)).zip(self.cells.drain(..));
            named.filter(|&(name, _)| name != "_").for_each(|(name, cell)| variables.add(name, cell));
            term
        };
        if let Some(parsed) = self.parsed.get(text) {
            return Ok(build(m, parsed));
        }
        let parsed = m.parse_sole(text)?;
        let term = build(m, &parsed);
        if syntax.is_some() && text.len() <= MAX_TEXT_BYTES {
            self.parsed.insert(text.into(), parsed);
        }
        Ok(term)
    }
}
