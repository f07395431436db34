//! Permutations as textbooks write them, such as `(1,2,3)(4,5)`. The text counts points from 1.

use crate::{MAX_DEGREE, Permutation, Point};
use std::fmt;

impl fmt::Display for Permutation {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        for cycle in self.cycles() {
            for (place, point) in cycle.into_iter().enumerate() {
                write!(out, "{}{}", if place == 0 { "(" } else { "," }, usize::from(point) + 1)?;
            }
            out.write_str(")")?;
        }
        out.write_str(if self.is_identity() { "()" } else { "" })
    }
}

impl Permutation {
    /// Commas or spaces part the points. If no cycle has any between two, each digit is a point, as in `(123)(45)`.
    /// The error names the place and the cause.
    pub fn read(text: &str) -> Result<Permutation, String> {
        Permutation::from_cycles(&read_cycles(text, !has_separators(text))?).map_err(|point| {
            format!("the point {} comes twice; perm_product/2 multiplies cycles that overlap", usize::from(point) + 1)
        })
    }
}

/// Whether some cycle has two numbers.
fn has_separators(text: &str) -> bool {
    let numbers = |cycle: &str| cycle.split(|c: char| !c.is_ascii_digit()).filter(|digits| !digits.is_empty()).count();
    text.split(')').any(|cycle| numbers(cycle) > 1)
}

fn read_cycles(text: &str, is_digit_a_point: bool) -> Result<Vec<Vec<Point>>, String> {
    let (mut cycles, mut open, mut previous) = (Vec::new(), None::<Vec<Point>>, ' ');
    let mut characters = text.chars().zip(1usize..).peekable();
    while let Some((c, place)) = characters.next() {
        let fault = |cause: &str| Err(format!("character {place}: {cause}"));
        match (c, &mut open) {
            _ if c.is_whitespace() => continue,
            ('(', None) => open = Some(Vec::new()),
            (')', Some(_)) if previous != ',' => cycles.extend(open.take()),
            (',', Some(_)) if previous.is_ascii_digit() => {}
            ('0'..='9', Some(cycle)) => {
                let mut number = c as usize - '0' as usize;
                while let Some((digit, _)) = characters.next_if(|(c, _)| !is_digit_a_point && c.is_ascii_digit()) {
                    number = (10 * number + (digit as usize - '0' as usize)).min(MAX_DEGREE + 1);
                }
                if !(1..=MAX_DEGREE).contains(&number) {
                    let advice = if is_digit_a_point { ", and without commas each digit is one" } else { "" };
                    return fault(&format!("points go from 1 to {MAX_DEGREE}{advice}"));
                }
                cycle.push((number - 1) as Point);
            }
            _ => return fault(&format!("{c:?} is out of place; write cycles such as (1,2,3)(4,5)")),
        }
        previous = c;
    }
    match open {
        Some(_) => Err("the last cycle needs its )".into()),
        None if cycles.is_empty() => Err("it has no cycle; the identity is ()".into()),
        None => Ok(cycles),
    }
}
