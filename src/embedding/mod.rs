//! The public API: a machine inside another program. `library/system/embedding.pl` is its Prolog side.

mod builder;
mod conversation;
mod cursor;
mod error;
mod explanation;
mod host;
mod loading;
mod machine;
mod predicates;
mod query;
mod rendering;
mod texts;

pub use builder::{Access, Builder};
pub use conversation::{Conversation, Outcome, Turn};
pub use cursor::Cursor;
pub use error::{Error, Limit, Location};
pub use explanation::{Explanation, Film, Shape, Step, Style};
pub use loading::{Diagnostic, Place};
pub use machine::{Interrupter, Machine};
pub use predicates::Results;
pub use query::{Answer, Query};

pub(crate) const BUILTINS: &[&[ponens_engine::Builtin]] = &[explanation::BUILTINS, predicates::BUILTINS];

/// Runs the host's own code. A panic must not unwind through the engine, so it becomes its message.
fn guarded<T>(work: impl FnOnce() -> T) -> Result<T, String> {
    std::panic::catch_unwind(std::panic::AssertUnwindSafe(work)).map_err(|panic| {
        let text = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied());
        format!("Rust code panicked: {}", text.unwrap_or("no message"))
    })
}

fn system_error(m: &mut ponens_engine::Machine, message: &str) -> ponens_engine::Ball {
    let formal = m.atom("system_error").into();
    let ball = m.error(formal);
    m.with_message(ball, message)
}
