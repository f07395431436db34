//! The shape of a puzzle: its size, and the sets of cells that hold different digits.

use crate::Grid;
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

impl Unit {
    pub fn name(&self) -> String {
        let word = [('r', "row"), ('c', "column"), ('b', "box"), ('d', "diagonal")]
            .into_iter()
            .find(|(kind, _)| *kind == self.kind);
        format!("{} {}", word.map_or("cage", |(_, word)| word), self.number)
    }
}

impl Variant {
    pub fn size(&self) -> Option<usize> {
        self.box_shape
            .map(|(height, width)| height.saturating_mul(width))
            .or_else(|| Some(self.labels()?.len().isqrt()))
    }

    fn labels(&self) -> Option<Vec<String>> {
        let text = self.regions.as_ref()?;
        let words: Vec<String> =
            text.split([' ', ',', '\n', '\r', '\t']).filter(|word| !word.is_empty()).map(String::from).collect();
        Some(if words.len() > Grid::MAX_SIZE || words.iter().all(|word| word.len() < 3) {
            words
        } else {
            words.concat().chars().map(String::from).collect()
        })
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
        let cages = variant
            .cages
            .iter()
            .flat_map(|text| text.split(|c: char| c == ';' || c.is_whitespace()))
            .filter(|cage| !cage.is_empty());
        for (number, text) in (1..).zip(cages) {
            units.push(cage(size, number, text).ok_or_else(|| {
                format!("cage {number} is {text:?}; write different cells of the grid, as in 12=r1c1,r1c2")
            })?);
        }
        let is_classic = (height, width, units.len()) == (3, 3, 27) && variant.regions.is_none();
        Ok(Layout {
            size,
            box_shape: if variant.regions.is_some() { (size, size) } else { (height, width) },
            units,
            is_classic,
        })
    }
}

fn cage(size: usize, number: usize, text: &str) -> Option<Unit> {
    let (sum, cells) = text.split_once('=')?;
    let index =
        |text: &str| text.parse::<usize>().ok().filter(|index| (1..=size).contains(index)).map(|index| index - 1);
    let cell = |text: &str| {
        text.strip_prefix('r')?.split_once('c').and_then(|(row, column)| Some(index(row)? * size + index(column)?))
    };
    let cells: Vec<usize> = cells.split(',').map(cell).collect::<Option<_>>()?;
    let are_distinct = cells.iter().enumerate().all(|(index, cell)| !cells[..index].contains(cell));
    (are_distinct && cells.len() <= size).then_some(Unit {
        kind: 'k',
        number,
        cells,
        sum: Some(sum.parse::<u16>().ok()?.into()),
    })
}
