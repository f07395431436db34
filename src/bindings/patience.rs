//! Long searches outside the engine, which an interrupt or a limit can still end.

use ponens_engine::{Cell, Machine, Res};
use ponens_explain::{Clock, Patience};
use std::time::Duration;

type ShouldStop<'a> = &'a mut dyn FnMut() -> bool;

/// The search has a clock for so many seconds. An interrupt or a limit ends its time, and is then raised.
fn clocked<T>(m: &mut Machine, seconds: Option<Cell>, search: impl FnOnce(Clock) -> T) -> Res<T> {
    let seconds = seconds
        .map(|seconds| m.eval(seconds))
        .transpose()?
        .map(|seconds| ponens_engine::arith::nearest_float(&seconds));
    let span = seconds.and_then(|seconds| Duration::try_from_secs_f64(seconds.max(0.0)).ok());
    let (start, mut ball) = (m.host.elapsed(), None);
    let outcome = search(&mut |bytes| {
        ball = ball.or_else(|| m.check_size(bytes).and_then(|()| m.poll()).err());
        match span {
            _ if ball.is_some() => 1.0,
            Some(span) => m.host.elapsed().saturating_sub(start).div_duration_f64(span).min(1.0),
            None => 0.0,
        }
    });
    ball.map_or(Ok(outcome), Err)
}

/// Runs a search until it ends.
pub fn patiently<T>(m: &mut Machine, search: impl FnOnce(ShouldStop) -> T) -> Res<T> {
    clocked(m, None, |clock| search(&mut || clock(0) >= 1.0))
}

/// Tells the search to stop after so many seconds.
pub fn within<T>(m: &mut Machine, seconds: Cell, search: impl FnOnce(ShouldStop) -> T) -> Res<T> {
    clocked(m, Some(seconds), |clock| search(&mut || clock(0) >= 1.0))
}

/// For a search that shares out its time, and says how many bytes it holds.
pub fn with_patience<T>(m: &mut Machine, seconds: Option<Cell>, search: impl FnOnce(&Patience) -> T) -> Res<T> {
    clocked(m, seconds, |clock| search(&Patience::new(clock)))
}
