//! Streams puzzles through all cores, and prints the results in order.

use super::Input;
use crate::cli::{Outcome, complain, open, print};
use ponens_sudoku::{Entry, Grid, Layout, Reader};
use std::collections::BTreeMap;
use std::io::{BufRead, BufReader, IsTerminal, Read, Write};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::{Duration, Instant};

/// Rounds grow while they are quick, up to this many puzzles.
const MAX_ROUND: usize = 4096;
const QUICK: Duration = Duration::from_millis(250);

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

/// The source's name and its bytes. A file in UTF-16 is converted.
fn source(given: &str) -> Result<(String, Box<dyn BufRead>), String> {
    let is_puzzle = given.len() >= 16
        && !std::path::Path::new(given).exists()
        && given.bytes().filter(|byte| b"0123456789._".contains(byte)).count() * 4 >= given.len();
    if is_puzzle {
        return Ok(("the puzzle".into(), Box::new(std::io::Cursor::new(given.to_owned()))));
    }
    let (mut bytes, mut all) = (BufReader::with_capacity(1 << 16, open(given)?), Vec::new());
    let unit = match bytes.fill_buf().map_err(|error| format!("{given}: {error}"))? {
        [0xff, 0xfe, ..] => u16::from_le_bytes,
        [0xfe, 0xff, ..] => u16::from_be_bytes,
        _ => return Ok((given.into(), Box::new(bytes))),
    };
    bytes.read_to_end(&mut all).map_err(|error| format!("{given}: {error}"))?;
    let units: Vec<u16> = all.as_chunks().0.iter().copied().map(unit).collect();
    Ok((given.into(), Box::new(std::io::Cursor::new(String::from_utf16_lossy(&units)))))
}

/// In a batch, a puzzle without a result leaves an empty line.
pub fn run(input: &Input, work: impl Fn(&Layout, &Grid) -> Report + Sync) -> Outcome {
    let ((name, mut bytes), variant) = (source(&input.source)?, input.shape.variant());
    let (mut reader, mut layouts, mut progress) = (Reader::new(variant.size()), BTreeMap::new(), Progress::new());
    let (mut line, mut status, mut has_ended) = (Vec::new(), 0, false);
    while !has_ended {
        let mut entries: Vec<Entry> = Vec::new();
        while entries.len() < progress.round && !has_ended {
            line.clear();
            has_ended = bytes.read_until(b'\n', &mut line).map_err(|error| format!("{name}: {error}"))? == 0;
            let text = std::str::from_utf8(&line).map_or_else(|_| String::from_utf8_lossy(&line), Into::into);
            text.trim_end_matches(['\n', '\r']).split('\r').for_each(|line| reader.read_line(line, &mut entries));
        }
        if has_ended {
            reader.finish(&mut entries);
        }
        for grid in entries.iter().filter_map(|(_, grid)| grid.as_ref().ok()) {
            layouts.entry(grid.size).or_insert_with(|| Layout::new(grid.size, &variant));
        }
        let reports = in_parallel(entries.len(), |index| {
            let report = entries[index].1.as_ref().and_then(|grid| Ok(work(layouts[&grid.size].as_ref()?, grid)));
            report.unwrap_or_else(|message| Report::fault(2, message.clone()))
        });
        let mut text = String::new();
        for (report, (line, _)) in reports.iter().zip(&entries) {
            text += if report.text.is_empty() && progress.done + entries.len() > 1 { "\n" } else { &report.text };
            if let Some((code, message)) = &report.fault {
                print(&std::mem::take(&mut text))?;
                complain(&format!("{name}, line {line}: {message}"));
                status = status.max(*code);
            }
        }
        print(&text)?;
        progress.advance(entries.len());
    }
    if progress.done == 0 { Err(format!("{name} holds no puzzle")) } else { Ok(status) }
}
