//! Moments as a calendar shows them, for any year.
//!
//! `jiff` knows the years -9999 to 9999. The Gregorian calendar repeats every 400 years, weekdays included, so a moment
//! beyond those is moved by whole cycles.

use jiff::Timestamp;
use jiff::civil::{Date, DateTime};
use jiff::tz::{AmbiguousOffset, Offset, TimeZone};

const YEARS_PER_CYCLE: i64 = 400;
pub const SECONDS_PER_DAY: i64 = 86_400;
const SECONDS_PER_CYCLE: i64 = 146_097 * SECONDS_PER_DAY;
/// So many cycles on either side of 1970, and one more, lie within `jiff`'s years.
const CYCLES_IN_RANGE: i64 = 18;

/// A moment with the same day and time as the one so many seconds after 1970, and the years by which it is earlier.
fn within_range(seconds: i64) -> (Timestamp, i64) {
    let cycles = seconds / SECONDS_PER_CYCLE;
    let excess = cycles - cycles.clamp(-CYCLES_IN_RANGE, CYCLES_IN_RANGE);
    let moment = Timestamp::from_second(seconds - excess * SECONDS_PER_CYCLE).expect("it was moved into the range");
    (moment, excess * YEARS_PER_CYCLE)
}

/// What a clock in Greenwich shows, and the years to add to that.
pub fn clock_at(seconds: i64) -> (DateTime, i64) {
    let (moment, years) = within_range(seconds);
    (Offset::UTC.to_datetime(moment), years)
}

/// The seconds from 1970 to the start of a month in Greenwich. Months beyond 1 to 12 carry over.
pub fn start_of_month(year: i64, month: i64) -> i128 {
    let months = 12 * i128::from(year) + i128::from(month) - 1;
    let (year, cycle) = (months.div_euclid(12), i128::from(YEARS_PER_CYCLE));
    let first = Date::new(year.rem_euclid(cycle) as i16, months.rem_euclid(12) as i8 + 1, 1);
    let start =
        first.and_then(|first| Offset::UTC.to_timestamp(first.into())).expect("the years 0 to 399 are in range");
    i128::from(start.as_second()) + year.div_euclid(cycle) * i128::from(SECONDS_PER_CYCLE)
}

/// How the clocks of a place are set at some moment.
pub struct Setting {
    /// The seconds by which they are ahead of UTC.
    pub east: i64,
    /// Such as `EDT`.
    pub name: Option<String>,
    pub is_daylight_saving: Option<bool>,
}

impl Setting {
    pub fn at(zone: &TimeZone, seconds: i64) -> Setting {
        let found = zone.to_offset_info(within_range(seconds).0);
        Setting {
            east: found.offset().seconds().into(),
            name: Some(found.abbreviation().to_owned()),
            is_daylight_saving: Some(found.dst().is_dst()),
        }
    }
}

/// The moment at which the clocks of `zone` show what those in Greenwich show at `shown`.
///
/// A time that they skip is read as if they had not been put forward yet. One that they show twice is the first,
/// unless only the second has the wanted state of daylight saving.
pub fn moment_showing(zone: &TimeZone, shown: i64, daylight_saving: Option<bool>) -> i64 {
    let moment = |offset: Offset| shown - i64::from(offset.seconds());
    let is_wanted = |offset| Setting::at(zone, moment(offset)).is_daylight_saving == daylight_saving;
    match zone.to_ambiguous_timestamp(clock_at(shown).0).offset() {
        AmbiguousOffset::Unambiguous { offset } => moment(offset),
        AmbiguousOffset::Fold { before, after } if is_wanted(after) && !is_wanted(before) => moment(after),
        AmbiguousOffset::Fold { before, .. } | AmbiguousOffset::Gap { before, .. } => moment(before),
    }
}
