//! The shape of a puzzle: its size, and the sets of cells that hold different digits.

use crate::killer::{Cage, read_cages};
use crate::read::read_labels;
use crate::{Grid, grid};
use ponens_explain::narrator::listed;
use std::collections::BTreeMap;

/// What the user says about the shape.
#[derive(Clone, Debug, Default)]
pub struct Variant {
    /// Rows and columns of a box.
    pub box_shape: Option<(usize, usize)>,
    pub diagonal: bool,
    /// For a jigsaw: a label for each cell, as one character or as words.
    pub regions: Option<String>,
    /// For a killer: `12=r1c1,r1c2` for each cage.
    pub cages: Option<String>,
}

/// Cells that hold different digits.
#[derive(Clone, Debug)]
pub struct Unit {
    /// `r`, `c`, `b` for a box or a region, `d` for a diagonal, or `k` for a cage.
    pub kind: char,
    pub number: usize,
    pub cells: Vec<usize>,
    pub sum: Option<usize>,
}

#[derive(Clone, Debug)]
pub struct Layout {
    pub size: usize,
    pub box_shape: (usize, usize),
    /// The rows, the columns, the boxes, and then the rest.
    pub units: Vec<Unit>,
    /// 9×9 without a variant.
    pub is_classic: bool,
}

/// Each kind of unit, with its word and the plural of that.
const KINDS: [(char, &str, &str); 5] = [
    ('r', "row", "rows"),
    ('c', "column", "columns"),
    ('b', "box", "boxes"),
    ('d', "diagonal", "diagonals"),
    ('k', "cage", "cages"),
];

impl Unit {
    pub fn name(&self) -> String {
        format!("{} {}", KINDS.iter().find(|kind| kind.0 == self.kind).map_or("", |kind| kind.1), self.number)
    }
}

impl Variant {
    pub fn size(&self) -> Option<usize> {
        self.box_shape
            .map(|(height, width)| height.saturating_mul(width))
            .or_else(|| Some(self.labels()?.len().isqrt()))
    }

    fn labels(&self) -> Option<Vec<String>> {
        self.regions.as_deref().map(read_labels)
    }
}

impl Layout {
    /// Without a shape given, boxes are as square as they can be, and not taller than wide.
    pub fn new(size: usize, variant: &Variant) -> Result<Layout, String> {
        if !(4..=Grid::MAX_SIZE).contains(&size) {
            return Err(format!("a grid has 4 to {} rows, not {size}", Grid::MAX_SIZE));
        }
        let height = (1..=size.isqrt()).rev().find(|height| size.is_multiple_of(*height)).unwrap_or(1);
        let (height, width) = variant.box_shape.unwrap_or((height, size / height));
        let mut units = Vec::new();
        let mut add = |kind, label: &dyn Fn(usize) -> Option<usize>| {
            let mut groups = BTreeMap::<usize, Vec<usize>>::new();
            (0..size * size)
                .for_each(|cell| label(cell).into_iter().for_each(|label| groups.entry(label).or_default().push(cell)));
            units.extend(groups.into_iter().map(|(label, cells)| Unit { kind, number: label + 1, cells, sum: None }));
        };
        add('r', &|cell| Some(cell / size));
        add('c', &|cell| Some(cell % size));
        match variant.labels() {
            Some(labels) if labels.len() != size * size => {
                return Err(format!("the regions have {} cells, and the grid has {}", labels.len(), size * size));
            }
            Some(labels) => {
                let firsts: Vec<&String> = labels
                    .iter()
                    .enumerate()
                    .filter(|(cell, label)| !labels[..*cell].contains(label))
                    .map(|(_, label)| label)
                    .collect();
                add('b', &|cell| firsts.iter().position(|label| **label == labels[cell]));
            }
            None if height == 1 && variant.box_shape.is_none() => {
                return Err(format!("a grid of {size} rows has no boxes; give its regions"));
            }
            None => add('b', &|cell| Some(cell / size / height * height + cell % size / width)),
        }
        if variant.diagonal {
            add('d', &|cell| (cell / size == cell % size).then_some(0));
            add('d', &|cell| (cell / size + cell % size == size - 1).then_some(1));
        }
        if let Some(unit) = units.iter().find(|unit| unit.cells.len() != size) {
            return Err(format!("region {} has {} cells, not {size}", unit.number, unit.cells.len()));
        }
        let is_classic = (height, width, units.len()) == (3, 3, 27) && variant.regions.is_none();
        let box_shape = if variant.regions.is_some() { (size, size) } else { (height, width) };
        Layout { size, box_shape, units, is_classic }.with_written_cages(variant.cages.as_deref().unwrap_or(""))
    }

    pub fn with_cages(&self, cages: &[Cage]) -> Layout {
        let mut layout = Layout { is_classic: self.is_classic && cages.is_empty(), ..self.clone() };
        for (number, Cage { sum, cells }) in (self.cages().len() + 1..).zip(cages) {
            layout.units.push(Unit { kind: 'k', number, cells: cells.clone(), sum: Some(*sum) });
        }
        layout
    }

    pub fn with_written_cages(&self, text: &str) -> Result<Layout, String> {
        Ok(self.with_cages(&read_cages(text, self.size)?))
    }

    pub fn cages(&self) -> &[Unit] {
        &self.units[self.units.partition_point(|unit| unit.sum.is_none())..]
    }

    /// As they are read.
    pub fn cages_text(&self) -> String {
        let text = |cage: &Unit| {
            let cells: Vec<String> = cage.cells.iter().map(|&cell| self.cell_name(cell)).collect();
            format!("{}={}", cage.sum.unwrap_or(0), cells.join(","))
        };
        self.cages().iter().map(text).collect::<Vec<_>>().join(" ")
    }

    pub fn cell_name(&self, cell: usize) -> String {
        grid::cell_name(self.size, cell)
    }

    /// What the digits of a row, a column or a box add up to.
    pub fn unit_sum(&self) -> usize {
        self.size * (self.size + 1) / 2
    }

    /// The place among the units of a cell's row, column or box.
    pub fn unit_of(&self, kind: char, cell: usize) -> usize {
        let size = self.size;
        match kind {
            'r' => cell / size,
            'c' => size + cell % size,
            _ => {
                (2 * size..3 * size).find(|&unit| self.units[unit].cells.contains(&cell)).expect("boxes fill the grid")
            }
        }
    }

    /// As in "rows 1 and 2 and box 5", whatever their order and however often each is given.
    pub fn units_name(&self, units: &[usize]) -> String {
        let mut names = Vec::new();
        for (kind, one, several) in KINDS {
            let chosen = self.units.iter().enumerate().filter(|(at, unit)| unit.kind == kind && units.contains(at));
            let numbers: Vec<String> = chosen.map(|(_, unit)| unit.number.to_string()).collect();
            if !numbers.is_empty() {
                names.push(format!("{} {}", if numbers.len() == 1 { one } else { several }, listed(numbers, "and")));
            }
        }
        listed(names, "and")
    }
}
