//! The search for 9×9 grids, on all digits at once.
//!
//! A *band* is three rows. One lane of 27 bits has a digit's candidates in a band; a digit takes four lanes, the last of
//! them empty. All inference is the same few bit operations on every lane. It is compiled once for
//! each width of vector, to be chosen at run time.

use crate::lanes::{Lanes, Portable};
use crate::{Grid, Solutions};
use ponens_explain::steps::ShouldStop;
use std::array::from_fn;

const BAND: u32 = 0o777_777_777;
const ROW_STARTS: u32 = 0o001_001_001;
const ROW_ENDS: u32 = ROW_STARTS << 8;
const NODES_PER_POLL: u32 = 1 << 14;

/// `K` vectors, with room for nine digits.
#[derive(Clone, Copy)]
struct State<V, const K: usize>([V; K]);

#[inline(always)]
fn next_row<V: Lanes>(bits: V) -> V {
    bits.down(9) | bits.up(18) & V::splat(BAND)
}

/// Moves the bits of `staying` down by `distance`, and the others up by what that leaves of `cycle`.
#[inline(always)]
fn turned<V: Lanes>(bits: V, distance: u32, cycle: u32, staying: u32) -> V {
    bits.down(distance) & V::splat(staying) | bits.up(cycle - distance) & V::splat(BAND ^ staying)
}

/// A digit lies in each row and each box of a band once. Keeps the triples of cells that some such arrangement has.
#[inline(always)]
fn within_band<V: Lanes>(bits: V) -> V {
    let triples = (bits | bits.down(1) | bits.down(2)) & V::splat(0o111_111_111);
    let (one_on, two_on) = (turned(triples, 3, 9, 0o077_077_077), turned(triples, 6, 9, 0o007_007_007));
    let viable = next_row(one_on & next_row(two_on) | two_on & next_row(one_on));
    bits & viable.up(3).minus(viable)
}

/// The same for the columns of each stack of boxes.
#[inline(always)]
fn across_bands<V: Lanes>(bits: V) -> V {
    let columns = (bits | bits.down(9) | bits.down(18)) & V::splat(0o777);
    let (one_on, two_on) = (turned(columns, 1, 3, 0o333_333_333), turned(columns, 2, 3, 0o111_111_111));
    let viable = one_on.next_band() & two_on.previous_band() | two_on.next_band() & one_on.previous_band();
    bits & (viable | viable.up(9) | viable.up(18))
}

/// All cells of the rows that have a bit.
#[inline(always)]
fn rows_of<V: Lanes>(bits: V) -> V {
    let starts = ((bits & V::splat(BAND ^ ROW_ENDS)).minus(V::splat((BAND ^ ROW_ENDS).wrapping_neg())) | bits).down(8)
        & V::splat(ROW_STARTS);
    starts.up(9).minus(starts)
}

/// The cells that at least one digit has, and at least two, in the lanes of every digit.
#[inline(always)]
fn tally<V: Lanes, const K: usize>(vectors: &[V; K]) -> (V, V) {
    let (mut once, mut twice) = (vectors[0], V::splat(0));
    for &vector in &vectors[1..] {
        (once, twice) = (once | vector, twice | once & vector);
    }
    for level in 0..(V::COUNT / 4).ilog2() {
        let other = once.other_digits(level);
        (once, twice) = (once | other, twice | twice.other_digits(level) | once & other);
    }
    (once, twice)
}

impl<V: Lanes, const K: usize> State<V, K> {
    #[inline(always)]
    fn lane(&mut self, digit: usize, band: usize) -> &mut u32 {
        &mut V::words(&mut self.0)[4 * digit + band]
    }

    /// Narrows to a fixed point. Gives the undecided cells of each band, or `None` for a contradiction.
    /// `full` has every candidate.
    #[inline(always)]
    fn propagate(&mut self, full: &Self) -> Option<[u32; 3]> {
        let mut vectors = self.0;
        loop {
            let (before, mut solved) = (vectors, vectors);
            for index in 0..K {
                let vector = across_bands(within_band(vectors[index]));
                (vectors[index], solved[index]) =
                    (vector, vector.without(rows_of(vector & vector.minus(V::splat(ROW_STARTS)))));
            }
            let (taken, clashes) = tally(&solved);
            for index in 0..K {
                vectors[index] = vectors[index].without(taken) | solved[index];
            }
            let (once, twice) = tally(&vectors);
            let (mut faults, mut changes) = (clashes | full.0[0].without(once), V::splat(0));
            for index in 0..K {
                let alone = vectors[index].without(twice);
                vectors[index] = vectors[index].without(rows_of(alone)) | alone;
                // Only an empty lane borrows from the top bit.
                faults = faults | vectors[index].minus(V::splat(1)).down(31) & full.0[index];
                changes = changes | before[index].without(vectors[index]);
            }
            if !faults.is_zero() {
                return None;
            }
            if changes.is_zero() {
                self.0 = vectors;
                return V::words(&mut [twice]).first_chunk().copied();
            }
        }
    }

    /// A band and a cell's bit: of the cells with two candidates, the one that sees most undecided cells.
    #[inline(always)]
    fn branching_cell(&mut self, open: [u32; 3]) -> (usize, u32) {
        let (mut once, mut twice, mut thrice) = ([0; 4], [0; 4], [0; 4]);
        for digit in V::words(&mut self.0).as_chunks::<4>().0.iter().take(9) {
            thrice = from_fn::<u32, 4, _>(|band| thrice[band] | twice[band] & digit[band]);
            twice = from_fn::<u32, 4, _>(|band| twice[band] | once[band] & digit[band]);
            once = from_fn::<u32, 4, _>(|band| once[band] | digit[band]);
        }
        let pairs: [u32; 3] = from_fn(|band| open[band] & !thrice[band]);
        let mut best = 0;
        for (band, mut cells) in if pairs == [0; 3] { open } else { pairs }.into_iter().enumerate() {
            let others = u64::from(open[(band + 1) % 3]) << 27 | u64::from(open[(band + 2) % 3]);
            while cells != 0 {
                let cell = cells.trailing_zeros();
                let near = 0o777 << (cell / 9 * 9) | 0o007_007_007 << (cell % 9 / 3 * 3);
                let seen =
                    (open[band] & near).count_ones() + (others & 0o001_001_001_001_001_001 << (cell % 9)).count_ones();
                best = best.max((seen + (pairs[band] & near).count_ones()) << 8 | (band as u32) << 5 | cell);
                cells &= cells - 1;
            }
        }
        (best as usize >> 5 & 3, 1 << (best & 31))
    }

    #[inline(always)]
    fn grid(&mut self) -> Grid {
        let mut cells = vec![0; 81];
        for (digit, band) in (0..9).flat_map(|digit| (0..3).map(move |band| (digit, band))) {
            let mut bits = *self.lane(digit, band);
            for _ in 0..3 {
                cells[27 * band + bits.trailing_zeros() as usize] = 1 << digit;
                bits &= bits.wrapping_sub(1);
            }
        }
        Grid { size: 9, cells }
    }

    #[inline(always)]
    fn search(grid: &Grid, limit: u64, should_stop: ShouldStop) -> Solutions {
        let mut full = State([V::splat(0); K]);
        (0..27).for_each(|lane| *full.lane(lane / 3, lane % 3) = BAND);
        let mut state = full;
        for (band, cells) in grid.cells.chunks(27).enumerate() {
            let blanks =
                cells.iter().enumerate().fold(0, |bits, (cell, &digits)| bits | u32::from(digits == 0o777) << cell);
            (0..9).for_each(|digit| *state.lane(digit, band) = blanks);
            let mut others = BAND ^ blanks;
            while others != 0 {
                let (cell, mut digits) = (others & others.wrapping_neg(), cells[others.trailing_zeros() as usize]);
                while digits != 0 {
                    *state.lane(digits.trailing_zeros() as usize, band) |= cell;
                    digits &= digits - 1;
                }
                others ^= cell;
            }
        }
        let (mut found, mut pending, mut nodes) = (Solutions::default(), Vec::new(), 0_u32);
        loop {
            match state.propagate(&full) {
                Some([0, 0, 0]) => found.add(|| state.grid()),
                Some(open) => {
                    let (band, cell) = state.branching_cell(open);
                    let digit = (0..9)
                        .fold(0_u32, |digits, digit| digits | u32::from(*state.lane(digit, band) & cell != 0) << digit)
                        .trailing_zeros() as usize;
                    pending.push(state);
                    *pending.last_mut().expect("just pushed").lane(digit, band) &= !cell;
                    *state.lane(digit, band) &= !(0o777 << (cell.trailing_zeros() / 9 * 9)) | cell;
                    continue;
                }
                None => {}
            }
            nodes = nodes.wrapping_add(1);
            found.was_stopped = nodes.is_multiple_of(NODES_PER_POLL) && should_stop();
            match pending.pop() {
                Some(next) if found.count < limit && !found.was_stopped => state = next,
                _ => return found,
            }
        }
    }
}

fn portable(grid: &Grid, limit: u64, should_stop: ShouldStop) -> Solutions {
    State::<Portable, 9>::search(grid, limit, should_stop)
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx2,popcnt,bmi1")]
fn with_avx2(grid: &Grid, limit: u64, should_stop: ShouldStop) -> Solutions {
    State::<crate::lanes::Avx2, 5>::search(grid, limit, should_stop)
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx512f,avx512vl,popcnt,bmi1")]
fn with_avx512(grid: &Grid, limit: u64, should_stop: ShouldStop) -> Solutions {
    State::<crate::lanes::Avx512, 3>::search(grid, limit, should_stop)
}

type Search = fn(&Grid, u64, ShouldStop) -> Solutions;

/// Those that this processor can run, fastest first.
fn searches() -> impl Iterator<Item = Search> {
    // SAFETY: each is offered only where the processor has the features that it is compiled for.
    #[cfg(target_arch = "x86_64")]
    #[allow(unsafe_code)]
    let vectorised: [Option<Search>; 2] = {
        let has_avx2 =
            is_x86_feature_detected!("avx2") && is_x86_feature_detected!("popcnt") && is_x86_feature_detected!("bmi1");
        let has_avx512 = has_avx2 && is_x86_feature_detected!("avx512f") && is_x86_feature_detected!("avx512vl");
        [
            has_avx512.then_some(|grid, limit, should_stop| unsafe { with_avx512(grid, limit, should_stop) }),
            has_avx2.then_some(|grid, limit, should_stop| unsafe { with_avx2(grid, limit, should_stop) }),
        ]
    };
    #[cfg(not(target_arch = "x86_64"))]
    let vectorised: [Option<Search>; 0] = [];
    vectorised.into_iter().flatten().chain([portable as Search])
}

pub fn solve(grid: &Grid, limit: u64, should_stop: ShouldStop) -> Solutions {
    searches().next().unwrap_or(portable)(grid, limit, should_stop)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_width_counts_as_the_general_search_does() {
        let (layout, mut random) = (crate::Layout::new(9, &Default::default()).unwrap(), fastrand::Rng::with_seed(1));
        let full = portable(&Grid::empty(9), 1, &mut || false).grids.remove(0);
        for _ in 0..60 {
            let change = |&digit: &u64| [digit, digit, digit | 1 << random.u8(0..9), 0o777, 0o777][random.usize(0..5)];
            let mut grid = Grid { size: 9, cells: full.cells.iter().map(change).collect() };
            grid.cells[random.usize(0..81)] = if random.bool() { 1 } else { 0o777 };
            let expected = crate::clauses::solve(&layout, &grid, 300, &mut || false).count;
            for search in searches() {
                assert_eq!(search(&grid, 300, &mut || false).count, expected, "{}", grid.line());
            }
        }
    }
}
