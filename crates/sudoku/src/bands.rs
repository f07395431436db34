//! The search for 9×9 grids, on all digits at once.
//!
//! A *band* is three rows. One lane of 27 bits has a digit's candidates in a band; a digit takes four lanes, the last of
//! them empty. All inference is the same few bit operations on every lane. It is written on arrays, and compiled once for
//! each width of vector, to be chosen at run time.

use crate::{Grid, Solutions};
use ponens_proof::ShouldStop;
use std::array::from_fn;

const BAND: u32 = 0o777_777_777;
const ROW_STARTS: u32 = 0o001_001_001;
const ROW_ENDS: u32 = ROW_STARTS << 8;
const NODES_PER_POLL: u32 = 1 << 14;

/// `K` vectors of `N` lanes.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct State<const N: usize, const K: usize>([[u32; N]; K]);

#[inline(always)]
fn next_row(bits: u32) -> u32 {
    (bits >> 9 | bits << 18) & BAND
}

/// A digit lies in each row and each box of a band once. Keeps the triples of cells that some such arrangement has.
#[inline(always)]
fn within_band(bits: u32) -> u32 {
    let triples = (bits | bits >> 1 | bits >> 2) & 0o111_111_111;
    let one_on = (triples >> 3 & 0o011_011_011) | (triples << 6 & 0o100_100_100);
    let two_on = (triples >> 6 & 0o001_001_001) | (triples << 3 & 0o110_110_110);
    let viable = next_row(one_on & next_row(two_on) | two_on & next_row(one_on));
    bits & (viable << 3).wrapping_sub(viable)
}

/// The same for the columns of each stack of boxes.
#[inline(always)]
fn across_bands<const N: usize>(lanes: [u32; N]) -> [u32; N] {
    let columns: [u32; N] = from_fn(|lane| (lanes[lane] | lanes[lane] >> 9 | lanes[lane] >> 18) & 0o777);
    let one_on: [u32; N] = from_fn(|lane| (columns[lane] >> 1 & 0o333) | (columns[lane] << 2 & 0o444));
    let two_on: [u32; N] = from_fn(|lane| (columns[lane] >> 2 & 0o111) | (columns[lane] << 1 & 0o666));
    let turn = |all: [u32; N], order: [usize; 4]| -> [u32; N] { from_fn(|lane| all[lane & !3 | order[lane & 3]]) };
    let (next, last) = ([1, 2, 0, 3], [2, 0, 1, 3]);
    let (a, b, c, d) = (turn(one_on, next), turn(two_on, last), turn(two_on, next), turn(one_on, last));
    from_fn(|lane| {
        let viable = a[lane] & b[lane] | c[lane] & d[lane];
        lanes[lane] & (viable | viable << 9 | viable << 18)
    })
}

/// All cells of the rows that have a bit.
#[inline(always)]
fn rows_of(bits: u32) -> u32 {
    let ends = ((bits & (BAND ^ ROW_ENDS)).wrapping_add(BAND ^ ROW_ENDS) | bits) & ROW_ENDS;
    (ends << 1).wrapping_sub(ends >> 8)
}

/// The cells that at least one digit has, and at least two, in the lanes of every digit.
#[inline(always)]
fn tally<const N: usize, const K: usize>(vectors: &[[u32; N]; K]) -> ([u32; N], [u32; N]) {
    let (mut once, mut twice) = ([0; N], [0; N]);
    for vector in vectors {
        twice = from_fn(|lane| twice[lane] | once[lane] & vector[lane]);
        once = from_fn(|lane| once[lane] | vector[lane]);
    }
    for distance in [4, 8] {
        if distance < N {
            twice = from_fn(|lane| twice[lane] | twice[lane ^ distance] | once[lane] & once[lane ^ distance]);
            once = from_fn(|lane| once[lane] | once[lane ^ distance]);
        }
    }
    (once, twice)
}

impl<const N: usize, const K: usize> State<N, K> {
    #[inline(always)]
    fn lane(&mut self, digit: usize, band: usize) -> &mut u32 {
        &mut self.0.as_flattened_mut()[4 * digit + band]
    }

    /// Narrows to a fixed point. Gives the undecided cells of each band, or `None` for a contradiction.
    #[inline(always)]
    fn propagate(&mut self) -> Option<[u32; 3]> {
        loop {
            let (mut narrowed, mut solved) = (self.0, [[0; N]; K]);
            for (vector, solved) in narrowed.iter_mut().zip(&mut solved) {
                *vector = across_bands(from_fn(|lane| within_band(vector[lane])));
                *solved = from_fn(|lane| vector[lane] & !rows_of(vector[lane] & vector[lane].wrapping_sub(ROW_STARTS)));
            }
            let (taken, clashes) = tally(&solved);
            for (vector, solved) in narrowed.iter_mut().zip(&solved) {
                *vector = from_fn(|lane| vector[lane] & (!taken[lane] | solved[lane]));
            }
            let (once, twice) = tally(&narrowed);
            let mut faults: [u32; N] = from_fn(|lane| clashes[lane] | once[lane] ^ if lane & 3 < 3 { BAND } else { 0 });
            let mut changes = [0; N];
            for (index, (old, vector)) in self.0.iter_mut().zip(&narrowed).enumerate() {
                let new: [u32; N] = from_fn(|lane| {
                    let alone = vector[lane] & !twice[lane];
                    vector[lane] & (!rows_of(alone) | alone)
                });
                faults = from_fn(|lane| {
                    faults[lane] | u32::from(new[lane] == 0) & u32::from(lane & 3 < 3 && index * N + lane < 36)
                });
                changes = from_fn(|lane| changes[lane] | new[lane] ^ old[lane]);
                *old = new;
            }
            if faults != [0; N] {
                return None;
            }
            if changes == [0; N] {
                return Some([twice[0], twice[1], twice[2]]);
            }
        }
    }

    /// A band and a cell's bit: of the cells with two candidates, the one that sees most undecided cells.
    #[inline(always)]
    fn branching_cell(&mut self, open: [u32; 3]) -> (usize, u32) {
        let (mut once, mut twice, mut thrice) = ([0; 4], [0; 4], [0; 4]);
        for digit in self.0.as_flattened().as_chunks::<4>().0.iter().take(9) {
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
        let mut state = State::<N, K>([[0; N]; K]);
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
            match state.propagate() {
                Some([0, 0, 0]) => found.add(|| state.grid()),
                Some(open) => {
                    let (band, cell) = state.branching_cell(open);
                    let digit = (0..9)
                        .fold(0_u32, |digits, digit| digits | u32::from(*state.lane(digit, band) & cell != 0) << digit)
                        .trailing_zeros() as usize;
                    pending.push(state);
                    *pending.last_mut().expect("just pushed").lane(digit, band) &= !cell;
                    *state.lane(digit, band) &= !rows_of(cell) | cell;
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
    State::<4, 9>::search(grid, limit, should_stop)
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx2,popcnt,bmi1")]
fn with_avx2(grid: &Grid, limit: u64, should_stop: ShouldStop) -> Solutions {
    State::<8, 5>::search(grid, limit, should_stop)
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx512f,avx512vl,popcnt,bmi1")]
fn with_avx512(grid: &Grid, limit: u64, should_stop: ShouldStop) -> Solutions {
    State::<16, 3>::search(grid, limit, should_stop)
}

pub fn solve(grid: &Grid, limit: u64, should_stop: ShouldStop) -> Solutions {
    // SAFETY: each function is called only where the processor has the features that it is compiled for.
    #[cfg(target_arch = "x86_64")]
    #[allow(unsafe_code)]
    if is_x86_feature_detected!("popcnt") && is_x86_feature_detected!("bmi1") {
        if is_x86_feature_detected!("avx512f") && is_x86_feature_detected!("avx512vl") {
            return unsafe { with_avx512(grid, limit, should_stop) };
        } else if is_x86_feature_detected!("avx2") {
            return unsafe { with_avx2(grid, limit, should_stop) };
        }
    }
    portable(grid, limit, should_stop)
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
            for search in [portable, State::<8, 5>::search, State::<16, 3>::search, solve] {
                assert_eq!(search(&grid, 300, &mut || false).count, expected, "{}", grid.line());
            }
        }
    }
}
