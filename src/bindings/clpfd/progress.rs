//! How a search is getting on: as statistics for programs, and as a line on a terminal or for a host.

use super::{term_of, with_session};
use ponens_engine::io::{STANDARD_ERROR, STANDARD_OUTPUT};
use ponens_engine::{Builtin, Cell, Machine, Res, builtin};
use ponens_fd::Optimum;
use ponens_model::Value;
use std::time::Duration;

pub const BUILTINS: &[Builtin] =
    &[builtin!(Impure, "$fd_statistics(-Pairs) is det", statistics, "The keys and values of fd_statistics/2.")];

/// The line appears after so long, and is then renewed so often.
const DELAY: Duration = Duration::from_secs(1);
const INTERVAL: Duration = Duration::from_millis(200);

/// Returns to the start of the line, and clears it.
const ERASE: &str = "\r\x1b[K";

/// What a minimisation has reached. Times `sign`, its values are those that the user asked about.
pub struct Standing {
    pub sign: i64,
    /// With the values of the labelled terms.
    pub best: Option<(Value, Vec<Value>)>,
    pub bound: Value,
}

fn statistics(m: &mut Machine, [pairs]: [Cell; 1]) -> Res<bool> {
    let mut found = Vec::new();
    let (mut searched, mut learned) = Default::default();
    if m.has_solver() {
        with_session(m, |session| {
            let (m, model) = (&mut *session.m, &session.fd.model);
            (searched, learned) = ((model.nodes, model.failures), model.learning);
            let Some(Standing { sign, best, bound }) = &session.fd.latest else { return };
            if let Some((best, solution)) = best {
                let values: Vec<Cell> = solution.iter().map(|value| term_of(m, value)).collect();
                found.extend([
                    ("best", term_of(m, &(best * &(*sign).into()))),
                    ("solution", m.stacks.heap.list(values)),
                ]);
            }
            found.push(("bound", term_of(m, &(bound * &(*sign).into()))));
        });
    }
    let counts = [
        ("nodes", searched.0),
        ("failures", searched.1),
        ("decisions", learned.decisions),
        ("conflicts", learned.conflicts),
        ("restarts", learned.restarts),
        ("learned_clauses", learned.learned_clauses),
    ];
    let counts = counts.map(|(key, count)| (key, m.stacks.heap.int(count as i64)));
    let pair = |(key, value): (&str, Cell)| {
        let key = m.atom(key).into();
        m.term("-", &[key, value])
    };
    let all: Vec<Cell> = counts.into_iter().chain(found).map(pair).collect();
    let all = m.stacks.heap.list(all);
    Ok(m.unify(pairs, all))
}

/// Who takes the line of a search in place of a terminal.
#[derive(Default)]
pub struct ProgressListener(pub Option<Callback>);

type Callback = Box<dyn FnMut(&str) + Send>;

/// The line of a search on standard error, if that is a terminal. A failure to write it does not disturb the search.
#[derive(Default)]
pub struct Line {
    /// As in [`Standing`].
    pub sign: i64,
    due: Option<Duration>,
    is_shown: bool,
}

impl Line {
    pub fn update(&mut self, m: &mut Machine, optimum: Option<&Optimum>, conflicts: u64) {
        if !m.streams[STANDARD_ERROR].is_terminal() && m.extension::<ProgressListener>().0.is_none() {
            return;
        }
        let now = m.host.elapsed();
        if now < *self.due.get_or_insert(now + DELAY) {
            return;
        }
        let shown = |name: &str, value: Option<&Value>| {
            let number = value.and_then(|value| (value * &self.sign.into()).to_big());
            number.map_or(String::new(), |number| format!("{name} {number}, "))
        };
        let best = shown("best", optimum.and_then(|optimum| optimum.best.as_ref()));
        let bound = shown("bound", optimum.map(|optimum| &optimum.bound));
        let text = format!("labeling: {best}{bound}{conflicts} conflicts");
        self.due = Some(now + INTERVAL);
        if let ProgressListener(Some(listener)) = m.extension() {
            return listener(&text);
        }
        let is_in_line = |id| m.streams[id].is_terminal() && m.streams[id].position.column > 0;
        // What the program has written on this line stays.
        let is_line_used = !self.is_shown && [STANDARD_OUTPUT, STANDARD_ERROR].into_iter().any(is_in_line);
        let start = if is_line_used { "\n" } else { ERASE };
        write(m, &format!("{start}% {text}"));
        self.is_shown = true;
    }

    /// The line of a search that was stopped stays.
    #[inline]
    pub fn finish(&mut self, m: &mut Machine, was_stopped: bool) {
        if std::mem::take(&mut self.is_shown) {
            write(m, if was_stopped { "\n" } else { ERASE });
        }
    }
}

fn write(m: &mut Machine, text: &str) {
    let position = m.streams[STANDARD_ERROR].position;
    _ = m.write_text(STANDARD_ERROR, text).and_then(|()| m.flush(STANDARD_ERROR));
    m.streams[STANDARD_ERROR].position = position;
}
