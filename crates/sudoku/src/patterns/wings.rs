//! Patterns that end in two cells with two digits each.

use super::{Link, Position};
use crate::Pattern;
use ponens_explain::steps::Candidate;

/// Each cell with two digits, in both directions: the cell and its candidates.
fn pairs(position: &Position) -> Vec<(u32, Candidate, Candidate)> {
    let mut pairs = Vec::new();
    for (cell, open) in (0..).zip(&position.open[..position.layout.size.pow(2)]) {
        if let &[a, b] = &open[..] {
            pairs.extend([(cell, a, b), (cell, b, a)]);
        }
    }
    pairs
}

/// The pincers are x or z, and y or z. A pivot that sees both is x or y in an XY-wing, and may also be z in an XYZ-wing.
pub fn pivoted_wings(position: &mut Position, pivot_digits: usize) {
    let (network, pairs) = (position.network, pairs(position));
    for &(first, first_z, first_x) in &pairs {
        for &(second, second_y, second_z) in &pairs {
            let is_alike = |a, b| network.value(a) == network.value(b);
            if first >= second || !is_alike(first_z, second_z) || is_alike(first_x, second_y) {
                continue;
            }
            for &x in network.rivals(first_x) {
                let pivot = network.owner(x);
                if position.open[pivot].len() != pivot_digits || !(position.is_open)(x) || !is_alike(x, first_x) {
                    continue;
                }
                let y = position.like(pivot, second_y).filter(|&y| network.are_rivals(y, second_y));
                let z = position.like(pivot, first_z);
                if let Some(y) = y.filter(|_| z.is_some() == (pivot_digits == 3)) {
                    let middle = Link { groups: vec![pivot as u32], from: [&[x], z.as_slice()].concat(), to: vec![y] };
                    let links =
                        vec![Link::between(first, first_z, first_x), middle, Link::between(second, second_y, second_z)];
                    position.note(z.map(|_| Pattern::XyzWing), links, &[&[first_z, second_z], z.as_slice()].concat());
                }
            }
        }
    }
}

/// Two cells are both x or z, and each sees one of the two places for x in a unit.
pub fn w_wings(position: &mut Position) {
    let (network, pairs) = (position.network, pairs(position));
    let is_alike = |a, b| network.value(a) == network.value(b);
    for &(first, first_z, first_x) in &pairs {
        for &(second, second_x, second_z) in &pairs {
            if first >= second || !is_alike(first_z, second_z) || !is_alike(first_x, second_x) {
                continue;
            }
            let joins = |&&(_, near, far): &&(u32, Candidate, Candidate)| {
                is_alike(near, first_x)
                    && network.are_rivals(first_x, near)
                    && network.are_rivals(far, second_x)
                    && near != second_x
                    && far != first_x
            };
            if let Some(&(unit, near, far)) = position.conjugates.iter().find(joins) {
                let links = vec![
                    Link::between(first, first_z, first_x),
                    Link::between(unit, near, far),
                    Link::between(second, second_x, second_z),
                ];
                position.note(Some(Pattern::WWing), links, &[first_z, second_z]);
            }
        }
    }
}
