//! The rule of 45: whole rows, columns and boxes have a known sum, so the cages in them tell the sum of what is left over.

use crate::{Layout, Pattern};
use ponens_explain::narrator::listed;
use ponens_explain::steps::Step;

/// An area has at most so many lines, and leaves at most so many cells over.
const MAX_LINES: usize = 4;
const MAX_CELLS: usize = 4;

/// Innies are the cells of an area outside the cages that lie within it. Outies are those by which the cages that cover
/// an area stick out of it.
pub struct Leftover {
    pub pattern: Pattern,
    pub cells: Vec<usize>,
    pub sum: i64,
    /// Both as numbers of units.
    pub area: Vec<usize>,
    pub cages: Vec<usize>,
}

/// Those of the smallest areas come first.
pub fn leftovers(layout: &Layout) -> Vec<Leftover> {
    let mut all: Vec<Leftover> = Vec::new();
    if layout.cages().is_empty() {
        return all;
    }
    for area in areas(layout) {
        for pattern in [Pattern::Innies, Pattern::Outies] {
            let Some(found) = leftover(layout, &area, pattern) else { continue };
            let is_found = |cells: &[usize]| {
                cells.len() == found.cells.len() && cells.iter().all(|cell| found.cells.contains(cell))
            };
            if !all.iter().any(|known| is_found(&known.cells)) && !layout.cages().iter().any(|it| is_found(&it.cells)) {
                all.push(found);
            }
        }
    }
    all
}

/// Single boxes, runs of rows and of columns, and pairs of boxes that a cage joins.
fn areas(layout: &Layout) -> Vec<Vec<usize>> {
    let size = layout.size;
    let mut areas: Vec<Vec<usize>> = (2 * size..3 * size).map(|square| vec![square]).collect();
    for lines in 1..=MAX_LINES {
        for first in (0..=size - lines).chain(size..=2 * size - lines) {
            areas.push((first..first + lines).collect());
        }
    }
    for cage in layout.cages() {
        for pair in cage.cells.windows(2) {
            let (a, b) = (layout.unit_of('b', pair[0]), layout.unit_of('b', pair[1]));
            let area = vec![a.min(b), a.max(b)];
            if a != b && !areas.contains(&area) {
                areas.push(area);
            }
        }
    }
    areas
}

fn leftover(layout: &Layout, area: &[usize], pattern: Pattern) -> Option<Leftover> {
    let count = layout.size.pow(2);
    let (mut is_inside, mut is_caged) = (vec![false; count], vec![false; count]);
    area.iter().flat_map(|&unit| &layout.units[unit].cells).for_each(|&cell| is_inside[cell] = true);
    let (mut cages, mut uncaged_sum) = (Vec::new(), (area.len() * layout.unit_sum()) as i64);
    for (number, unit) in layout.units.iter().enumerate() {
        let inside = unit.cells.iter().filter(|&&cell| is_inside[cell]).count();
        let counts = if pattern == Pattern::Innies { inside == unit.cells.len() } else { inside > 0 };
        if let Some(sum) = unit.sum.filter(|_| counts && !unit.cells.iter().any(|&cell| is_caged[cell])) {
            unit.cells.iter().for_each(|&cell| is_caged[cell] = true);
            cages.push(number);
            uncaged_sum -= sum as i64;
        }
    }
    let cells: Vec<usize> = (0..count).filter(|&cell| is_inside[cell] != is_caged[cell]).collect();
    let is_plain = (1..=MAX_CELLS).contains(&cells.len())
        && !cages.is_empty()
        && cages.len() + cells.len() <= Step::PLAIN_FACTS
        && cells.iter().all(|&cell| is_inside[cell] == (pattern == Pattern::Innies));
    let sum = if pattern == Pattern::Innies { uncaged_sum } else { -uncaged_sum };
    is_plain.then(|| Leftover { pattern, cells, sum, area: area.to_vec(), cages })
}

impl Leftover {
    /// As in "the sum 7 of the innies r1c8 and r1c9 (45 in row 1, less 38 in cages 1 and 2)".
    pub fn text(&self, layout: &Layout) -> String {
        let whole = (self.area.len() * layout.unit_sum()) as i64;
        let part = |sum: i64, units: &[usize]| format!("{sum} in {}", layout.units_name(units));
        let (noun, more, less) = match self.pattern {
            Pattern::Innies => ("innie", part(whole, &self.area), part(whole - self.sum, &self.cages)),
            _ => ("outie", part(whole + self.sum, &self.cages), part(whole, &self.area)),
        };
        let cells = listed(self.cells.iter().map(|&cell| layout.cell_name(cell)).collect(), "and");
        let (measure, ending) = if self.cells.len() == 1 { ("value", "") } else { ("sum", "s") };
        format!("the {measure} {} of the {noun}{ending} {cells} ({more}, less {less})", self.sum)
    }
}
