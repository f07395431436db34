//! Streams puzzles through all cores, and prints the results in order.

use super::Input;
use crate::cli::lines::Lines;
use crate::cli::{Outcome, complain, open, print};
use ponens_sudoku::{Entry, Grid, Layout, Reader};
use std::collections::BTreeMap;
use std::io::{IsTerminal, Read, Write};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::{Duration, Instant};

/// Rounds grow while they are quick, up to this many puzzles.
const MAX_ROUND: usize = 4096;
const QUICK: Duration = Duration::from_millis(250);

/// What ends so is a file, even if it is missing and its name is full of digits.
const EXTENSIONS: [&str; 9] = ["txt", "csv", "tsv", "json", "jsonl", "sdk", "sdm", "sdx", "ss"];

pub struct Report {
    pub text: String,
    /// An exit status, and a message.
    pub fault: Option<(u8, String)>,
}

impl Report {
    pub fn answer(text: String) -> Report {
        Report { text, fault: None }
    }

    pub fn fault(status: u8, message: String) -> Report {
        Report { text: String::new(), fault: Some((status, message)) }
    }
}

/// The results for `0..count`, in order.
pub fn in_parallel<T: Send>(count: usize, work: impl Fn(usize) -> T + Sync) -> Vec<T> {
    let threads = if count < 2 { 1 } else { std::thread::available_parallelism().map_or(1, usize::from).min(count) };
    let (next, share) = (AtomicUsize::new(0), count.div_ceil(16 * threads).max(1));
    let worker = || {
        let starts =
            std::iter::repeat_with(|| next.fetch_add(share, Ordering::Relaxed)).take_while(|&start| start < count);
        starts
            .map(|start| (start, (start..count.min(start + share)).map(&work).collect()))
            .collect::<Vec<(usize, Vec<T>)>>()
    };
    let mut parts = std::thread::scope(|scope| {
        let others: Vec<_> = (1..threads).map(|_| scope.spawn(worker)).collect();
        worker()
            .into_iter()
            .chain(others.into_iter().flat_map(|other| other.join().expect("no worker panics")))
            .collect::<Vec<_>>()
    });
    parts.sort_by_key(|(start, _)| *start);
    parts.into_iter().flat_map(|(_, results)| results).collect()
}

/// Sizes the rounds of a batch, and shows how far it is when nothing else is shown on the terminal.
pub struct Progress {
    pub round: usize,
    pub done: usize,
    since: Instant,
    is_shown: bool,
}

impl Progress {
    pub fn new() -> Progress {
        Progress {
            round: 8,
            done: 0,
            since: Instant::now(),
            is_shown: std::io::stderr().is_terminal() && !std::io::stdout().is_terminal(),
        }
    }

    pub fn advance(&mut self, count: usize) {
        self.done += count;
        if std::mem::replace(&mut self.since, Instant::now()).elapsed() < QUICK {
            self.round = (2 * self.round).min(MAX_ROUND);
        }
        if self.is_shown {
            _ = write!(std::io::stderr(), "{} puzzles\r", self.done);
        }
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        _ = self.is_shown.then(|| write!(std::io::stderr(), "\x1b[K"));
    }
}

/// The source's name and its bytes.
fn source(given: &str) -> Result<(String, Box<dyn Read>), String> {
    let has_extension = given.rsplit_once('.').is_some_and(|(_, ending)| EXTENSIONS.contains(&&*ending.to_lowercase()));
    let is_puzzle = given.len() >= 16
        && !has_extension
        && !std::path::Path::new(given).exists()
        && given.bytes().filter(|byte| b"0123456789._ ".contains(byte)).count() * 4 >= given.len();
    if is_puzzle {
        return Ok(("the puzzle".into(), Box::new(std::io::Cursor::new(given.to_owned()))));
    }
    Ok((given.into(), open(given)?))
}

/// In a batch, a puzzle without a result leaves an empty line.
pub fn run(input: &Input, work: impl Fn(&Layout, &Grid) -> Report + Sync) -> Outcome {
    let ((name, bytes), variant) = (source(&input.source)?, input.shape.variant()?);
    let (mut reader, mut layouts, mut progress) = (Reader::new(variant.size()), BTreeMap::new(), Progress::new());
    let (mut lines, mut status) = (Lines::new(bytes).map_err(|error| format!("{name}: {error}"))?, 0);
    // The puzzles before a line that cannot be read are still answered.
    let mut ending = None;
    while ending.is_none() {
        while reader.count() <= progress.round && ending.is_none() {
            ending = match lines.next_line() {
                Ok(Some(line)) => reader.read_line(line).err().map(Err),
                outcome => Some(outcome.map(drop).map_err(|error| error.to_string())),
            };
        }
        if ending == Some(Ok(())) {
            reader.finish();
        }
        let entries = reader.take(reader.count() - usize::from(ending.is_none()));
        for grid in entries.iter().filter_map(|entry| entry.grid.as_ref().ok()) {
            layouts.entry(grid.size).or_insert_with(|| Layout::new(grid.size, &variant));
        }
        let answer = |entry: &Entry| {
            let grid = entry.grid.as_ref()?;
            let layout = layouts[&grid.size].as_ref()?;
            Ok::<_, String>(match &*entry.cages {
                "" => work(layout, grid),
                cages => work(&layout.with_written_cages(cages)?, grid),
            })
        };
        let reports = in_parallel(entries.len(), |index| {
            answer(&entries[index]).unwrap_or_else(|message| Report::fault(2, message))
        });
        let mut text = String::new();
        for (report, entry) in reports.iter().zip(&entries) {
            text += if report.text.is_empty() && progress.done + entries.len() > 1 { "\n" } else { &report.text };
            if let Some((code, message)) = &report.fault {
                print(&std::mem::take(&mut text))?;
                complain(&format!("{name}, {}: {message}", entry.place()));
                status = status.max(*code);
            }
        }
        print(&text)?;
        progress.advance(entries.len());
    }
    ending.transpose().map_err(|reason| format!("{name}: {reason}"))?;
    if progress.done == 0 { Err(format!("{name} holds no puzzle")) } else { Ok(status) }
}
