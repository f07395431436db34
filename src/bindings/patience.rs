//! Long searches outside the engine, which an interrupt or a limit can still end.

use ponens_engine::{Cell, Machine, Res};
use std::time::Duration;

type ShouldStop<'a> = &'a mut dyn FnMut() -> bool;

/// The search is told to stop when it asks, with the bytes that it holds.
fn until<T>(m: &mut Machine, deadline: Duration, search: impl FnOnce(&mut dyn FnMut(usize) -> bool) -> T) -> Res<T> {
    let mut ball = None;
    let outcome = search(&mut |bytes| {
        ball = ball.or_else(|| m.check_size(bytes).and_then(|()| m.poll()).err());
        ball.is_some() || (deadline < Duration::MAX && m.host.elapsed() > deadline)
    });
    ball.map_or(Ok(outcome), Err)
}

/// Runs a search until it ends. An interrupt stops it, and is then raised.
pub fn patiently<T>(m: &mut Machine, search: impl FnOnce(ShouldStop) -> T) -> Res<T> {
    until(m, Duration::MAX, |should_stop| search(&mut || should_stop(0)))
}

/// Like [`patiently`], and tells the search to stop after so many seconds.
pub fn within<T>(m: &mut Machine, seconds: Cell, search: impl FnOnce(ShouldStop) -> T) -> Res<T> {
    within_memory(m, seconds, |should_stop| search(&mut || should_stop(0)))
}

/// Like [`within`], for a search that says how many bytes it holds.
pub fn within_memory<T>(
    m: &mut Machine,
    seconds: Cell,
    search: impl FnOnce(&mut dyn FnMut(usize) -> bool) -> T,
) -> Res<T> {
    let seconds = ponens_engine::arith::nearest_float(&m.eval(seconds)?);
    let span = Duration::try_from_secs_f64(seconds.max(0.0)).unwrap_or(Duration::MAX);
    until(m, m.host.elapsed().saturating_add(span), search)
}
