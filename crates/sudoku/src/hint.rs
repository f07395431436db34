//! A hint in grades, so that a player can take as little help as is needed.

use crate::Layout;
use crate::moves::Move;
use crate::techniques::Premise;
use ponens_explain::narrator::listed;

/// An argument that is spread over more cells and units than this is pointed to by where it starts.
const MAX_PLACES: usize = 6;

/// How much a hint gives away. Each includes those before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Reveal {
    Where,
    Technique,
    Step,
}

impl Reveal {
    pub const NAMES: [(&str, Reveal); 3] =
        [("where", Reveal::Where), ("technique", Reveal::Technique), ("step", Reveal::Step)];
}

impl Move {
    /// The units and cells that it is about, without a digit. Cells that share a unit are pointed to by that.
    pub fn place(&self, layout: &Layout) -> String {
        let (mut units, mut cells) = (Vec::new(), Vec::new());
        for premise in &self.premises {
            match *premise {
                Premise::Cell(cell) => cells.push(cell),
                Premise::Place { unit, .. } | Premise::Sum(unit) => units.push(unit),
            }
        }
        if let Some(((cell, _), _)) = self.assumption.filter(|_| self.premises.len() > MAX_PLACES) {
            return layout.cell_name(cell);
        }
        let holds_all = |&unit: &usize| cells.iter().all(|cell| layout.units[unit].cells.contains(cell));
        let shared = cells
            .first()
            .and_then(|&cell| ['b', 'r', 'c'].map(|kind| layout.unit_of(kind, cell)).into_iter().find(holds_all));
        if let Some(unit) = shared {
            units.push(unit);
            cells.clear();
        }
        let mut places: Vec<String> = cells.iter().map(|&cell| layout.cell_name(cell)).collect();
        if !units.is_empty() {
            places.push(layout.units_name(&units));
        }
        listed(places, "and")
    }

    pub fn hint(&self, layout: &Layout, reveal: Reveal) -> String {
        match (reveal, self.pattern) {
            (Reveal::Where, _) => format!("Look at {}.", self.place(layout)),
            (Reveal::Technique, _) => format!("Look at {}. The technique is {}.", self.place(layout), self.name()),
            (Reveal::Step, Some(pattern)) => format!("{}: {}", pattern.name(), self.text),
            (Reveal::Step, None) => self.text.clone(),
        }
    }
}
