//! A puzzle as a model for the step search.

use crate::killer::{Leftover, leftovers};
use crate::{Grid, Layout, Pattern};
use ponens_explain::steps::{Candidate, Matrix, Network};
use ponens_proof::v1::{Comparison, Derived, Kind, Model, Rule};

/// A candidate, as a cell and a digit.
pub type Mark = (usize, usize);

pub struct Rules<'a> {
    pub layout: &'a Layout,
    /// Its variables are the cells. Its rules are the units, the sums of the cages, and the leftovers, each in order.
    pub network: Network,
    leftovers: Vec<Leftover>,
}

fn sum_of(cells: &[usize], total: i64) -> Kind {
    Kind::Sum { terms: cells.iter().map(|&cell| (1, cell)).collect(), comparison: Comparison::Equal, total }
}

impl<'a> Rules<'a> {
    pub fn new(layout: &'a Layout, grid: &Grid) -> Rules<'a> {
        let (mut model, leftovers) = (Model::default(), leftovers(layout));
        for cell in 0..grid.cells.len() {
            model.add_variable(grid.cell_name(cell), grid.digits(cell).map(|digit| digit as i64));
        }
        for (source, unit) in layout.units.iter().enumerate() {
            model.rules.push(Rule { text: unit.name(), source, kind: Kind::Different(unit.cells.clone()) });
        }
        for (source, unit) in layout.units.iter().enumerate() {
            if let Some(sum) = unit.sum {
                let text = format!("the sum {sum} of {}", unit.name());
                model.rules.push(Rule { text, source, kind: sum_of(&unit.cells, sum as i64) });
            }
        }
        for leftover in &leftovers {
            let (rule, area) = (model.rules.len(), leftover.area.clone());
            let sums = leftover.cages.iter().map(|cage| cage + layout.cages().len()).collect();
            let (added, subtracted) = if leftover.pattern == Pattern::Innies { (area, sums) } else { (sums, area) };
            model.derived.push(Derived { rule, added, subtracted });
            let kind = sum_of(&leftover.cells, leftover.sum);
            model.rules.push(Rule { text: leftover.text(layout), source: rule, kind });
        }
        let mut network = Network::new(model);
        add_fish(layout, &mut network);
        Rules { layout, network, leftovers }
    }

    pub fn mark(&self, candidate: Candidate) -> Mark {
        (self.network.owner(candidate), self.network.value(candidate) as usize)
    }

    /// The innies or outies that a rule is the sum of.
    pub fn leftover(&self, rule: u32) -> Option<&Leftover> {
        self.leftovers.get((rule as usize).checked_sub(self.layout.units.len() + self.layout.cages().len())?)
    }
}

/// Lets the search count each digit's rows against its columns, and the other way round.
fn add_fish(layout: &Layout, network: &mut Network) {
    for digit in 1..=layout.size as i64 {
        let lines = |kind: char| -> Vec<u32> {
            let groups = (0..)
                .zip(&network.groups)
                .filter(|(_, group)| group.members.first().is_some_and(|&member| network.value(member) == digit));
            groups
                .filter(|(_, group)| group.rule.is_some_and(|rule| layout.units[rule].kind == kind))
                .map(|(number, _)| number)
                .collect()
        };
        let fish = |bases: char, covers: char| Matrix {
            groups: lines(bases),
            covers: lines(covers).iter().map(|&group| network.groups[group as usize].members.clone()).collect(),
        };
        let both = [fish('r', 'c'), fish('c', 'r')];
        network.matrices.extend(both);
    }
}
