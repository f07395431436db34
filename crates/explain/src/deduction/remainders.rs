//! Arguments by parity and other remainders: equations that add up to a false one modulo a small prime.
//!
//! They are found by Gaussian elimination. An unknown there is a variable, or whether it is in a set.

use super::{Deducer, Lemma};
use crate::Outcome;
use ponens_model::{Set, Value, Var};
use ponens_proof::v2::{Combination, Multiple, Piecewise, Row, Sense};
use rustc_hash::FxHashMap;
use std::collections::BTreeMap;

const PRIMES: [i64; 4] = [2, 3, 5, 7];

/// Its entries are not zero.
type Vector = BTreeMap<usize, i64>;

/// The terms and the constant add up to zero, as these multiples of the rows do.
struct Equation {
    terms: Vector,
    constant: i64,
    multiples: Vector,
}

fn add_multiple(target: &mut Vector, factor: i64, source: &Vector, prime: i64) {
    for (&at, amount) in source {
        match (target.get(&at).unwrap_or(&0) + factor * amount).rem_euclid(prime) {
            0 => target.remove(&at),
            sum => target.insert(at, sum),
        };
    }
}

impl Deducer<'_, '_> {
    pub fn remainder_conflict(&self) -> Outcome<Option<Lemma>> {
        let sources = self.sources();
        for prime in PRIMES {
            let modulus = Value::Word(prime);
            let (mut unknowns, mut pivots) = (FxHashMap::default(), FxHashMap::<usize, Equation>::default());
            for (number, source) in sources.iter().enumerate() {
                let Some(mut equation) = self.equation(&source.row, &modulus, &mut unknowns) else { continue };
                equation.multiples.insert(number, 1);
                while let Some((&first, &weight)) = equation.terms.first_key_value()
                    && let Some(pivot) = pivots.get(&first)
                {
                    let factor = (1..prime)
                        .find(|factor| (weight + factor * pivot.terms[&first]) % prime == 0)
                        .expect("it is prime");
                    add_multiple(&mut equation.terms, factor, &pivot.terms, prime);
                    add_multiple(&mut equation.multiples, factor, &pivot.multiples, prime);
                    equation.constant = (equation.constant + factor * pivot.constant) % prime;
                    self.patience.spend(pivot.terms.len() + pivot.multiples.len())?;
                }
                if let Some((&first, _)) = equation.terms.first_key_value() {
                    pivots.insert(first, equation);
                } else if equation.constant != 0 {
                    let multiple = |(number, times): (usize, i64)| Multiple {
                        times: (if 2 * times > prime { times - prime } else { times }).into(),
                        constraint: sources[number].rule,
                        form: sources[number].form.clone(),
                    };
                    let rows = equation.multiples.into_iter().map(multiple).collect();
                    return Ok(Some(self.by_combination(Combination { rows, modulus: Some(modulus) })));
                }
            }
        }
        Ok(None)
    }

    /// `None` if the row is no equation in this modulus.
    fn equation(
        &self,
        row: &Row,
        modulus: &Value,
        unknowns: &mut FxHashMap<(Var, Option<Set>), usize>,
    ) -> Option<Equation> {
        let small = |value: &Value| value.modulo(modulus).word().expect("it is below a word");
        match &row.sense {
            Sense::Zero => {}
            Sense::MultipleOf(own) if small(own) == 0 => {}
            _ => return None,
        }
        let (mut terms, mut constant, prime) = (Vector::new(), small(&row.constant), modulus.word()?);
        for term in &row.terms {
            let mut alone = Piecewise::default();
            alone.add(&Value::ONE, term);
            if let Some(remainder) = alone.remainder(self.domain(term.var), modulus) {
                constant = (constant + small(&remainder)) % prime;
            } else {
                let count = unknowns.len();
                let unknown = *unknowns.entry((term.var, term.within.clone())).or_insert(count);
                add_multiple(&mut terms, small(&term.weight), &Vector::from([(unknown, 1)]), prime);
            }
        }
        Some(Equation { terms, constant, multiples: Vector::new() })
    }
}
