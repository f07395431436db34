//! The Rust API, as an embedding program uses it.

mod cursors;
mod limits;
mod predicates;
mod queries;
mod terms;

use ponens::Machine;

/// All answers as the toplevel shows them, and then any error.
fn answers(machine: &mut Machine, text: &str) -> Vec<String> {
    let (mut query, mut shown) = (machine.query(text), Vec::new());
    while let Some(answer) = query.next() {
        shown.push(answer.and_then(|_| query.answer_text()).unwrap_or_else(|error| error.to_string()));
    }
    shown
}
