//! Classes of lines and columns that a linear program cannot tell apart, by colour refinement.
//!
//! The program has a solution just if it has one that is the same throughout each class. So one column and one line can
//! stand for each class. A count over hundreds of cells is then a program of a few lines.

use super::program::Line;
use crate::{Outcome, Patience};
use rustc_hash::{FxBuildHasher, FxHashMap};
use std::hash::{BuildHasher, Hash};

/// A program that is still splitting after so many rounds has little symmetry.
const MAX_ROUNDS: usize = 100;

/// By line and by column, its class. They are numbered in the order of their first members.
pub struct Classes {
    pub lines: Vec<usize>,
    pub columns: Vec<usize>,
}

/// Numbers equal keys alike, and gives how many differ.
fn numbered<K: Hash + Eq>(keys: impl Iterator<Item = K>) -> (Vec<usize>, usize) {
    let mut numbers = FxHashMap::default();
    let mut number = |key| {
        let next = numbers.len();
        *numbers.entry(key).or_insert(next)
    };
    (keys.map(&mut number).collect(), numbers.len())
}

/// Sums of these stand for multisets. If two should collide, the checker refuses what comes of it.
fn fingerprint(weight: f64, class: usize) -> u64 {
    let hash = FxBuildHasher.hash_one((weight.to_bits(), class));
    FxBuildHasher.hash_one(hash ^ (hash >> (u64::BITS / 2)))
}

impl Classes {
    /// Each column has its bounds.
    pub fn of(lines: &[Line], columns: &[(f64, f64)], patience: &Patience) -> Outcome<Classes> {
        // Adding zero makes the two zeros one.
        let bits = |&(low, high): &(f64, f64)| ((low + 0.0).to_bits(), (high + 0.0).to_bits());
        let mut classes = Classes {
            lines: numbered(lines.iter().map(|line| bits(&(line.low, line.high)))).0,
            columns: numbered(columns.iter().map(bits)).0,
        };
        let mut count = 0;
        for _ in 0..MAX_ROUNDS {
            let (mut of_lines, mut of_columns) = (vec![0_u64; lines.len()], vec![0_u64; columns.len()]);
            for (line, Line { terms, .. }) in lines.iter().enumerate() {
                for &(column, weight) in terms {
                    of_lines[line] = of_lines[line].wrapping_add(fingerprint(weight, classes.columns[column]));
                    of_columns[column] = of_columns[column].wrapping_add(fingerprint(weight, classes.lines[line]));
                }
                patience.spend(1 + terms.len() / 8)?;
            }
            let (lines, line_count) = numbered(classes.lines.iter().zip(of_lines));
            let (columns, column_count) = numbered(classes.columns.iter().zip(of_columns));
            classes = Classes { lines, columns };
            if std::mem::replace(&mut count, line_count + column_count) == line_count + column_count {
                return Ok(classes);
            }
        }
        Ok(Classes { lines: (0..lines.len()).collect(), columns: (0..columns.len()).collect() })
    }
}
