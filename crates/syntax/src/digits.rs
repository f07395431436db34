//! Long integers to and from digits, in steps between which the work can be given up.
//!
//! A number is halved by a power of the radix until its pieces are short enough to convert at once.

use dashu_int::UBig;
use dashu_int::ops::{BitTest, DivRem};
use std::fmt::Write;

/// So many digits are converted in a few milliseconds.
pub(crate) const PIECE: usize = 1 << 15;

/// The radix to the powers `PIECE`, 2 × `PIECE`, 4 × `PIECE` and so on, and who decides whether to go on.
struct Conversion<'a> {
    radix: u32,
    powers: Vec<UBig>,
    go_on: &'a mut dyn FnMut() -> bool,
}

/// Appends the digits of `n`, in small letters. `None` if `go_on` said no.
pub fn write_digits(out: &mut String, n: &UBig, radix: u32, go_on: &mut dyn FnMut() -> bool) -> Option<()> {
    let most_digits = (n.bit_len() as f64 / f64::from(radix).log2()) as usize + 2;
    let mut conversion = Conversion::new(radix, most_digits, go_on)?;
    conversion.write(out, n, conversion.powers.len(), false)
}

/// The value of valid digits. `None` if `go_on` said no.
pub(crate) fn read_digits(digits: &str, radix: u32, go_on: &mut dyn FnMut() -> bool) -> Option<UBig> {
    let mut conversion = Conversion::new(radix, digits.len(), go_on)?;
    conversion.read(digits, conversion.powers.len())
}

impl<'a> Conversion<'a> {
    fn new(radix: u32, digits: usize, go_on: &'a mut dyn FnMut() -> bool) -> Option<Self> {
        let mut powers: Vec<UBig> = Vec::new();
        // A power of two needs no arithmetic, so any length is quick.
        while PIECE << powers.len() < digits && !radix.is_power_of_two() {
            go_on().then_some(())?;
            powers.push(powers.last().map_or_else(|| UBig::from(radix).pow(PIECE), UBig::sqr));
        }
        Some(Conversion { radix, powers, go_on })
    }

    /// `n` has at most `PIECE << level` digits. If `padded`, zeros in front make it so many.
    fn write(&mut self, out: &mut String, n: &UBig, level: usize, padded: bool) -> Option<()> {
        let Some(below) = level.checked_sub(1) else {
            let width = if padded { PIECE } else { 0 };
            return write!(out, "{:0width$}", n.in_radix(self.radix as _)).ok();
        };
        (self.go_on)().then_some(())?;
        let (high, low) = n.div_rem(&self.powers[below]);
        let has_high = padded || !high.is_zero();
        if has_high {
            self.write(out, &high, below, padded)?;
        }
        self.write(out, &low, below, has_high)
    }

    /// There are at most `PIECE << level` digits.
    fn read(&mut self, digits: &str, level: usize) -> Option<UBig> {
        let Some(below) = level.checked_sub(1).filter(|_| !digits.is_empty()) else {
            return Some(UBig::from_str_radix(digits, self.radix).unwrap_or_default());
        };
        let (high, low) = digits.split_at(digits.len().saturating_sub(PIECE << below));
        let (high, low) = (self.read(high, below)?, self.read(low, below)?);
        (self.go_on)().then(|| high * &self.powers[below] + low)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn pieces_join_to_the_digits_of_the_whole() {
        for (radix, length) in [(10, 1), (10, PIECE), (10, PIECE + 1), (10, 2 * PIECE), (7, 3 * PIECE), (16, 2 * PIECE)]
        {
            let power = UBig::from(radix).pow(length);
            for n in [&power - 1_u8, &power + 1_u8, &power / 13_u8] {
                let mut text = String::new();
                write_digits(&mut text, &n, radix, &mut || true).unwrap();
                assert!(text == n.in_radix(radix as _).to_string(), "{length} digits in radix {radix}");
                assert!(read_digits(&text, radix, &mut || true) == Some(n), "{length} digits in radix {radix}");
            }
        }
    }

    #[test]
    fn only_long_work_can_be_given_up() {
        assert_eq!(read_digits("12", 10, &mut || false), Some(12_u8.into()));
        assert_eq!(read_digits(&"1".repeat(2 * PIECE), 10, &mut || false), None);
    }
}
