//! Comparisons of a sum with zero, by bounds, where no step can overflow a word.

use super::addition::Addition;
use crate::propagation::{Monitor, Propagator, Status};
use crate::{Constraint, Outcome, Relation, Store, Sum, Truth, Value, Var, WIDE, require};
use smallvec::SmallVec;

type Term = (i64, Var);

/// An equation narrows bounds in turns, which can take long on wide domains. After so many steps it goes back through
/// the queue, where it can be interrupted.
pub(super) const MAX_STEPS: usize = 1 << 10;

/// Whether the variables' bounds rule out an overflow. They only get tighter, so that lasts.
pub(super) fn fits_words(store: &Store, sum: &Sum) -> bool {
    let add = |reach: i64, (coefficient, var): &(Value, Var)| {
        let magnitude = store.min(*var).abs().max(store.max(*var).abs()).max(1);
        reach.checked_add(coefficient.word()?.checked_abs()?.checked_mul(magnitude)?)
    };
    let reach = sum.constant.word().and_then(i64::checked_abs).and_then(|start| sum.terms.iter().try_fold(start, add));
    reach.is_some_and(|reach| reach < WIDE)
}

/// The propagator, if the sum fits words.
pub(super) fn in_words(
    store: &Store,
    sum: &Sum,
    relation: Relation,
    control: Option<Truth>,
) -> Option<Box<dyn Propagator>> {
    let constant = sum.constant.word().filter(|_| fits_words(store, sum))?;
    let terms: SmallVec<[Term; 3]> =
        sum.terms.iter().filter_map(|(coefficient, var)| Some((coefficient.word()?, *var))).collect();
    fn boxed<T: AsRef<[Term]> + Send + 'static>(
        terms: T,
        constant: i64,
        relation: Relation,
        control: Option<Truth>,
    ) -> Box<dyn Propagator> {
        Box::new(Linear { terms, constant, relation, control })
    }
    Some(match terms[..] {
        [a] => boxed([a], constant, relation, control),
        [a, b] => boxed([a, b], constant, relation, control),
        [a, b, c]
            if (relation, control) == (Relation::Equal, None)
                && let Some(addition) = Addition::of([a, b, c], constant) =>
        {
            Box::new(addition)
        }
        [a, b, c] => boxed([a, b, c], constant, relation, control),
        _ if control.is_none() => Box::new(LongLinear { terms: terms.into_vec(), constant, relation }),
        _ => boxed(terms.into_vec(), constant, relation, control),
    })
}

fn constraint(terms: &[Term], constant: i64, relation: Relation, control: Option<Truth>) -> Constraint {
    let terms = terms.iter().map(|&(coefficient, var)| (coefficient.into(), var)).collect();
    Constraint::Linear { sum: Sum { terms, constant: constant.into() }, relation, control }
}

#[inline(always)]
fn term_bounds(store: &Store, (coefficient, var): Term) -> (i64, i64) {
    let (a, b) = (coefficient * store.min(var), coefficient * store.max(var));
    (a.min(b), a.max(b))
}

/// The bounds of a sum, and the width of its widest term.
#[derive(Clone, Copy)]
struct Extent {
    low: i64,
    high: i64,
    widest: i64,
}

impl Extent {
    #[inline(always)]
    fn of(store: &Store, terms: &[Term], constant: i64) -> Extent {
        terms.iter().fold(Extent { low: constant, high: constant, widest: 0 }, |extent, &term| {
            extent.with(term_bounds(store, term))
        })
    }

    #[inline(always)]
    fn with(self, (low, high): (i64, i64)) -> Extent {
        Extent { low: self.low + low, high: self.high + high, widest: self.widest.max(high - low) }
    }
}

/// Lets a term rise by at most `up` from its least value, and fall by at most `down` from its greatest.
#[inline(always)]
fn tighten(store: &mut Store, (coefficient, var): Term, up: i64, down: i64) -> Outcome {
    let (up, down) = match coefficient {
        1 => (up, down),
        -1 => (down, up),
        2.. => (up / coefficient, down / coefficient),
        _ => (down / -coefficient, up / -coefficient),
    };
    store.set_bounds(var, store.max(var) - down, store.min(var) + up)
}

#[inline(always)]
fn equal(store: &mut Store, terms: &[Term], mut extent: Extent) -> Outcome<Status> {
    let mut work = 0;
    loop {
        require(extent.low <= 0 && extent.high >= 0)?;
        if extent.widest <= extent.high.min(-extent.low) {
            return Ok(Status::Settled);
        }
        if work > MAX_STEPS {
            return Ok(Status::Open);
        }
        work += terms.len();
        store.add_work(terms.len());
        extent.widest = 0;
        for &term in terms {
            let (mut low, mut high) = term_bounds(store, term);
            if high - low > extent.high.min(-extent.low) {
                tighten(store, term, -extent.low, extent.high)?;
                (extent.low, extent.high) = (extent.low - low, extent.high - high);
                (low, high) = term_bounds(store, term);
                (extent.low, extent.high) = (extent.low + low, extent.high + high);
                require(extent.low <= 0 && extent.high >= 0)?;
            }
            extent.widest = extent.widest.max(high - low);
        }
    }
}

/// The sum is at most zero, or with `ABOVE` greater than zero.
#[inline(always)]
fn one_sided<const ABOVE: bool>(store: &mut Store, terms: &[Term], extent: Extent) -> Outcome<Status> {
    let slack = if ABOVE { extent.high - 1 } else { -extent.low };
    require(slack >= 0)?;
    if extent.widest > slack {
        let (up, down) = if ABOVE { (4 * WIDE, slack) } else { (slack, 4 * WIDE) };
        terms.iter().try_for_each(|&term| tighten(store, term, up, down))?;
    }
    Ok(Status::entailed_or_settled(extent.high - extent.low <= slack))
}

/// If just one variable is open: it, and the value that would make the sum zero, if there is one.
#[inline(always)]
fn last_open(store: &Store, terms: &[Term], extent: Extent) -> Option<(Var, Option<i64>)> {
    let is_open = |&&(_, var): &&Term| store.min(var) != store.max(var);
    let &(coefficient, var) = terms.iter().find(is_open).filter(|_| extent.widest == extent.high - extent.low)?;
    let wanted = term_bounds(store, (coefficient, var)).0 - extent.low;
    Some((var, (wanted % coefficient == 0).then(|| wanted / coefficient)))
}

#[inline(always)]
fn different(store: &mut Store, terms: &[Term], extent: Extent) -> Outcome<Status> {
    require(extent.low != 0 || extent.high != 0)?;
    match last_open(store, terms, extent) {
        _ if extent.low > 0 || extent.high < 0 => {}
        Some((var, Some(value))) => store.remove(var, value)?,
        Some((_, None)) => {}
        None => return Ok(Status::Settled),
    }
    Ok(Status::Entailed)
}

#[inline(always)]
fn enforce(store: &mut Store, terms: &[Term], extent: Extent, relation: Relation, truth: bool) -> Outcome<Status> {
    match (relation, truth) {
        (Relation::AtMost, true) => one_sided::<false>(store, terms, extent),
        (Relation::AtMost, false) => one_sided::<true>(store, terms, extent),
        (Relation::Equal, true) | (Relation::Different, false) => equal(store, terms, extent),
        _ => different(store, terms, extent),
    }
}

/// With a control, the relation is not `Different`.
struct Linear<Terms> {
    terms: Terms,
    constant: i64,
    relation: Relation,
    control: Option<Truth>,
}

impl<Terms: AsRef<[Term]> + Send> Propagator for Linear<Terms> {
    fn propagate(&mut self, store: &mut Store, _: &mut dyn Monitor) -> Outcome<Status> {
        let terms = self.terms.as_ref();
        let extent = Extent::of(store, terms, self.constant);
        let Some(control) = self.control.filter(|&literal| store.truth(literal).is_none()) else {
            let truth = self.control.is_none_or(|literal| store.truth(literal) == Some(true));
            return enforce(store, terms, extent, self.relation, truth);
        };
        let is_missed = |(var, value): (Var, Option<i64>)| value.is_none_or(|value| !store.contains(var, value));
        let are_apart =
            || matches!(*terms, [(a, x), (b, y)] if a == -b && self.constant == 0 && !store.intersects(x, y));
        match self.relation {
            _ if extent.low > 0 => store.conclude(control, false),
            Relation::AtMost if extent.high <= 0 => store.conclude(control, true),
            Relation::AtMost => Ok(Status::Settled),
            _ if extent.high < 0 || last_open(store, terms, extent).is_some_and(is_missed) || are_apart() => {
                store.conclude(control, false)
            }
            _ if extent.low == extent.high => store.conclude(control, true),
            _ => Ok(Status::Settled),
        }
    }

    fn constraint(&self) -> Option<Constraint> {
        Some(constraint(self.terms.as_ref(), self.constant, self.relation, self.control))
    }

    fn heap_bytes(&self) -> usize {
        size_of_val(self.terms.as_ref())
    }

    fn is_entailed(&self, store: &Store) -> bool {
        self.control.is_none()
            && self.relation == Relation::AtMost
            && Extent::of(store, self.terms.as_ref(), self.constant).high <= 0
    }
}

/// Moves fixed terms to the end, and remembers how many are open and what the others add up to.
struct LongLinear {
    terms: Vec<Term>,
    constant: i64,
    relation: Relation,
}

impl Propagator for LongLinear {
    fn propagate(&mut self, store: &mut Store, _: &mut dyn Monitor) -> Outcome<Status> {
        let (mut open, mut constant) = (store.memory()[0] as usize, store.memory()[1] as i64);
        let mut extent = Extent { low: 0, high: 0, widest: 0 };
        for index in (0..open).rev() {
            match term_bounds(store, self.terms[index]) {
                (low, high) if low == high => {
                    (open, constant) = (open - 1, constant + low);
                    self.terms.swap(index, open);
                }
                bounds => extent = extent.with(bounds),
            }
        }
        store.remember(0, open as u64);
        store.remember(1, constant as u64);
        enforce(store, &self.terms[..open], extent.with((constant, constant)), self.relation, true)
    }

    fn constraint(&self) -> Option<Constraint> {
        Some(constraint(&self.terms, self.constant, self.relation, None))
    }

    fn heap_bytes(&self) -> usize {
        size_of_val(&self.terms[..])
    }

    fn memory(&self) -> Vec<u64> {
        vec![self.terms.len() as u64, self.constant as u64]
    }
}
