//! Vectors of 32-bit lanes, in fours: the three bands of a digit, and a spare.
//!
//! The invariant behind the `unsafe` here: [`Avx2`] and [`Avx512`] are used only inside functions that enable their
//! processor features, which `bands.rs` calls only after detecting those.

use std::ops::{BitAnd, BitOr};

/// # Safety
/// The type consists of exactly `COUNT` words, and any bits are valid for it.
pub unsafe trait Lanes: Copy + BitAnd<Output = Self> + BitOr<Output = Self> {
    const COUNT: usize;

    fn splat(word: u32) -> Self;
    fn without(self, other: Self) -> Self;
    /// Wraps around.
    fn minus(self, other: Self) -> Self;
    fn up(self, distance: u32) -> Self;
    fn down(self, distance: u32) -> Self;
    fn next_band(self) -> Self;
    fn previous_band(self) -> Self;
    /// Swaps each digit with its neighbour, or at level 1 each pair of digits.
    fn other_digits(self, level: u32) -> Self;
    fn is_zero(self) -> bool;

    #[inline(always)]
    fn words(vectors: &mut [Self]) -> &mut [u32] {
        // SAFETY: by the trait's contract.
        unsafe { std::slice::from_raw_parts_mut(vectors.as_mut_ptr().cast(), vectors.len() * Self::COUNT) }
    }
}

macro_rules! lanes {
    (
        $name:ident($inner:ty), $count:literal, |$a:ident, $b:ident, $n:ident| and $and:expr, or $or:expr,
        splat $splat:expr, without $without:expr, minus $minus:expr, up $up:expr, down $down:expr, next $next:expr,
        previous $previous:expr, others $others:expr, zero $zero:expr
    ) => {
        #[derive(Clone, Copy)]
        #[repr(transparent)]
        pub struct $name($inner);

        #[allow(unused_unsafe)]
        impl BitAnd for $name {
            type Output = Self;
            lanes!(@binary bitand, $a, $b, $and);
        }

        #[allow(unused_unsafe)]
        impl BitOr for $name {
            type Output = Self;
            lanes!(@binary bitor, $a, $b, $or);
        }

        #[allow(unused_unsafe, unused_variables)]
        unsafe impl Lanes for $name {
            const COUNT: usize = $count;
            lanes!(@binary without, $a, $b, $without);
            lanes!(@binary minus, $a, $b, $minus);
            lanes!(@unary up, $a, $up, $n);
            lanes!(@unary down, $a, $down, $n);
            lanes!(@unary other_digits, $a, $others, $n);
            lanes!(@unary next_band, $a, $next);
            lanes!(@unary previous_band, $a, $previous);

            #[inline(always)]
            fn splat($n: u32) -> Self {
                Self(unsafe { $splat })
            }

            #[inline(always)]
            fn is_zero(self) -> bool {
                let $a = self.0;
                unsafe { $zero }
            }
        }
    };
    (@binary $method:ident, $a:ident, $b:ident, $body:expr) => {
        #[inline(always)]
        fn $method(self, Self($b): Self) -> Self {
            let $a = self.0;
            Self(unsafe { $body })
        }
    };
    (@unary $method:ident, $a:ident, $body:expr $(, $n:ident)?) => {
        #[inline(always)]
        fn $method(self $(, $n: u32)?) -> Self {
            let $a = self.0;
            Self(unsafe { $body })
        }
    };
}

#[inline(always)]
fn each(a: [u32; 4], b: [u32; 4], operation: impl Fn(u32, u32) -> u32) -> [u32; 4] {
    [operation(a[0], b[0]), operation(a[1], b[1]), operation(a[2], b[2]), operation(a[3], b[3])]
}

lanes!(Portable([u32; 4]), 4, |a, b, n|
    and each(a, b, |a, b| a & b), or each(a, b, |a, b| a | b), splat [n; 4], without each(a, b, |a, b| a & !b),
    minus each(a, b, u32::wrapping_sub), up each(a, [n; 4], |a, n| a << n), down each(a, [n; 4], |a, n| a >> n),
    next [a[1], a[2], a[0], a[3]], previous [a[2], a[0], a[1], a[3]], others a, zero a == [0; 4]
);

#[cfg(target_arch = "x86_64")]
use std::arch::x86_64::*;

#[cfg(target_arch = "x86_64")]
lanes!(Avx2(__m256i), 8, |a, b, n|
    and _mm256_and_si256(a, b), or _mm256_or_si256(a, b), splat _mm256_set1_epi32(n as i32),
    without _mm256_andnot_si256(b, a), minus _mm256_sub_epi32(a, b),
    up _mm256_sllv_epi32(a, _mm256_set1_epi32(n as i32)), down _mm256_srlv_epi32(a, _mm256_set1_epi32(n as i32)),
    next _mm256_shuffle_epi32::<0b11_00_10_01>(a), previous _mm256_shuffle_epi32::<0b11_01_00_10>(a),
    others _mm256_permute4x64_epi64::<0b01_00_11_10>(a), zero _mm256_testz_si256(a, a) == 1
);

#[cfg(target_arch = "x86_64")]
lanes!(Avx512(__m512i), 16, |a, b, n|
    and _mm512_and_si512(a, b), or _mm512_or_si512(a, b), splat _mm512_set1_epi32(n as i32),
    without _mm512_andnot_si512(b, a), minus _mm512_sub_epi32(a, b),
    up _mm512_sllv_epi32(a, _mm512_set1_epi32(n as i32)), down _mm512_srlv_epi32(a, _mm512_set1_epi32(n as i32)),
    next _mm512_shuffle_epi32::<0b11_00_10_01>(a), previous _mm512_shuffle_epi32::<0b11_01_00_10>(a),
    others if n == 0 { _mm512_shuffle_i32x4::<0b10_11_00_01>(a, a) } else { _mm512_shuffle_i32x4::<0b01_00_11_10>(a, a) },
    zero _mm512_test_epi32_mask(a, a) == 0
);
