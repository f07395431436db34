//! Times the start of an embedded machine, and small queries on one. Run it with `cargo bench --bench embedding`.

use std::time::Instant;

const QUERIES: u32 = 1_000_000;

fn main() -> ponens::Result<()> {
    let mut starts = Vec::new();
    for _ in 0..101 {
        let started = Instant::now();
        let mut machine = ponens::Machine::new();
        machine.consult("twice(X, Y) :- Y is 2 * X.")?;
        machine.query("twice(1, _)").first()?;
        starts.push(started.elapsed());
    }
    let first = starts[0];
    starts.sort();
    println!("To start, consult and answer: {first:.2?} at first, and {:.2?} in the median", starts[starts.len() / 2]);

    let (mut machine, started) = (ponens::Machine::new(), Instant::now());
    for n in 0..QUERIES {
        machine.query("succ(N, Next)").with("N", n).first()?;
    }
    println!("A small query: {:.2?}", started.elapsed() / QUERIES);
    Ok(())
}
