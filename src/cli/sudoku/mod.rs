//! `ponens sudoku`.

mod batch;
mod generate;

use super::lines::Lines;
use super::{Outcome, write_certificate, write_file};
use batch::Report;
use ponens_proof::render::{FORMATS, Format};
use ponens_sudoku::{Explanation, Grid, Layout, Refusal, Reveal, Variant, diagnose, read_cages, read_labels};
use std::io::IsTerminal;
use std::path::PathBuf;
use std::time::{Duration, Instant};

#[derive(clap::Subcommand)]
pub enum Command {
    /// Print each puzzle's solution
    Solve {
        #[command(flatten)]
        input: Input,
        /// By default a grid on a terminal, and otherwise a line
        #[arg(long, value_parser = ["line", "numbers", "grid", "json"])]
        format: Option<String>,
    },
    /// Print the number of solutions
    Count {
        #[command(flatten)]
        input: Input,
        /// Stop at N solutions
        #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
        limit: Option<u64>,
    },
    /// Make puzzles with exactly one solution
    Generate(generate::Request),
    /// Solve step by step, without a guess
    Explain {
        #[command(flatten)]
        telling: Telling,
        /// Show the proof by resolution in place of the steps
        #[arg(long)]
        resolution: bool,
        /// Write problem.cnf, proof.drat and proof.json into DIR, for one puzzle
        #[arg(long, value_name = "DIR")]
        certificate: Option<PathBuf>,
    },
    /// Give the next step, from a grid or from pencil marks
    Hint {
        #[command(flatten)]
        telling: Telling,
        /// Only where to look, that and the technique, or the whole step
        #[arg(long, default_value = "step", value_parser = Reveal::NAMES.map(|(name, _)| name))]
        reveal: String,
    },
    /// Name the hardest technique that is needed
    Grade(Telling),
}

#[derive(clap::Args)]
pub struct Shape {
    /// The rows and columns of a box
    #[arg(long = "box", value_name = "RxC", value_parser = parse_box)]
    box_shape: Option<(usize, usize)>,
    /// Both diagonals hold each digit too
    #[arg(long)]
    diagonal: bool,
    /// Jigsaw: a label for the region of each cell, or a file with them
    #[arg(long, value_name = "LABELS")]
    regions: Option<String>,
    /// Killer: cages such as "12=r1c1,r1c2 7=r1c3,r2c3", or a file with them
    #[arg(long, value_name = "CAGES")]
    cages: Option<String>,
    /// For each puzzle
    #[arg(long, value_name = "SECONDS", default_value = "60", value_parser = parse_seconds)]
    time_limit: Duration,
}

#[derive(clap::Args)]
pub struct Input {
    /// A puzzle, a file of puzzles, or - for standard input
    #[arg(value_name = "PUZZLE|FILE", allow_hyphen_values = true)]
    source: String,
    #[command(flatten)]
    shape: Shape,
}

#[derive(clap::Args)]
pub struct Telling {
    #[command(flatten)]
    input: Input,
    #[arg(long, default_value = "text", value_parser = ["text", "json", "html", "dot", "svg"])]
    format: String,
}

fn parse_box(text: &str) -> Result<(usize, usize), String> {
    let sides = text
        .split_once(['x', 'X', '×'])
        .and_then(|(rows, columns)| rows.parse::<u8>().ok().zip(columns.parse::<u8>().ok()));
    let sides = sides.map(|(rows, columns)| (usize::from(rows), usize::from(columns)));
    sides
        .filter(|(rows, columns)| (4..=Grid::MAX_SIZE).contains(&(rows * columns)))
        .ok_or_else(|| format!("write it as in 2x3, with 4 to {} cells", Grid::MAX_SIZE))
}

fn parse_seconds(text: &str) -> Result<Duration, String> {
    text.parse()
        .ok()
        .and_then(|seconds| Duration::try_from_secs_f64(seconds).ok())
        .ok_or_else(|| "give a number of seconds".into())
}

/// The text of the file of that name, or else what is given. `check` says what is wrong with either.
fn text_or_file(given: &str, what: &str, check: fn(&str) -> Result<(), String>) -> Result<String, String> {
    let text = match std::fs::File::open(given) {
        Ok(file) => Lines::new(Box::new(file))
            .and_then(Lines::whole)
            .map_err(|error| error.to_string())
            .and_then(|text| check(&text).map(|()| text)),
        // With these it was not meant as a file.
        Err(_) if given.contains(['=', ',', '\n']) => check(given).map(|()| given.into()),
        Err(error) => {
            check(given).map(|()| given.into()).map_err(|reason| format!("{error}; and if it is no file, {reason}"))
        }
    };
    text.map_err(|reason| format!("--{what} {given}: {reason}"))
}

fn check_regions(text: &str) -> Result<(), String> {
    let cells = read_labels(text).len();
    let variant = Variant { regions: Some(text.into()), ..Variant::default() };
    match cells.isqrt() {
        size @ 4.. if size * size == cells => Layout::new(size, &variant).map(drop),
        _ => Err(format!("it has {cells} labels, and a grid has one for each of its 16, 36, 81 or so cells")),
    }
}

fn check_cages(text: &str) -> Result<(), String> {
    if read_cages(text, Grid::MAX_SIZE)?.is_empty() {
        Err("it has no cage, such as 12=r1c1,r1c2".into())
    } else {
        Ok(())
    }
}

impl Shape {
    fn variant(&self) -> Result<Variant, String> {
        let regions = |given: &String| text_or_file(given, "regions", check_regions);
        let cages = |given: &String| text_or_file(given, "cages", check_cages);
        Ok(Variant {
            box_shape: self.box_shape,
            diagonal: self.diagonal,
            regions: self.regions.as_ref().map(regions).transpose()?,
            cages: self.cages.as_ref().filter(|given| !given.is_empty()).map(cages).transpose()?,
        })
    }

    /// The time counts from the first question, so that a quick puzzle never looks at the clock.
    fn timer(&self) -> impl FnMut() -> bool {
        let mut start = None;
        move || start.get_or_insert_with(Instant::now).elapsed() >= self.time_limit
    }
}

fn show(layout: &Layout, grid: &Grid, format: Option<&str>) -> String {
    match format {
        Some("grid") => grid.board(layout.box_shape),
        Some("numbers") => grid.numbers() + "\n",
        Some("json") => serde_json::json!(grid.rows()).to_string() + "\n",
        _ => grid.line() + "\n",
    }
}

fn default_format(format: &Option<String>) -> Option<&str> {
    format.as_deref().or(std::io::stdout().is_terminal().then_some("grid"))
}

const OUT_OF_TIME: &str = "the time ran out; --time-limit allows more";

/// Gives a hint, or without one the whole explanation, to `work`.
fn tell(
    telling: &Telling,
    hint: Option<Reveal>,
    work: impl Fn(&Explanation, Format) -> Result<String, String> + Sync,
) -> Outcome {
    let format = FORMATS.iter().find(|(name, _)| *name == telling.format).map_or(Format::Text, |&(_, format)| format);
    batch::run(&telling.input, |layout, grid| {
        let timer = &mut telling.input.shape.timer();
        let found = match hint {
            Some(reveal) => Explanation::hint(layout, grid, reveal, timer),
            None => Explanation::new(layout, grid, timer),
        };
        match found {
            Ok(explanation) => {
                work(&explanation, format).map_or_else(|message| Report::fault(2, message), Report::answer)
            }
            Err(Refusal::Improper(reason)) => Report::fault(1, reason),
            Err(Refusal::OutOfTime) => Report::fault(1, OUT_OF_TIME.into()),
        }
    })
}

pub fn run(command: Command) -> Outcome {
    match command {
        Command::Generate(request) => generate::run(&request),
        Command::Solve { input, format } => {
            let format = default_format(&format);
            batch::run(&input, |layout, grid| {
                let mut timer = input.shape.timer();
                let found = ponens_sudoku::solve(layout, grid, 2, &mut timer);
                match found.unique() {
                    Some(solution) => Report::answer(show(layout, solution, format)),
                    None if found.was_stopped => Report::fault(1, OUT_OF_TIME.into()),
                    None => Report::fault(1, diagnose(layout, grid, &found, &mut timer)),
                }
            })
        }
        Command::Count { input, limit } => batch::run(&input, |layout, grid| {
            let found = ponens_sudoku::solve(layout, grid, limit.unwrap_or(u64::MAX), &mut input.shape.timer());
            Report {
                text: format!("{}\n", found.count),
                fault: found.was_stopped.then(|| (0, format!("there may be more solutions, as {OUT_OF_TIME}"))),
            }
        }),
        Command::Hint { telling, reveal } => {
            let reveal = Reveal::NAMES.into_iter().find(|(name, _)| *name == reveal).map(|(_, reveal)| reveal);
            tell(&telling, reveal, |hint, format| Ok(hint.render(format)))
        }
        Command::Grade(telling) => tell(&telling, None, |explanation, format| {
            Ok(match format {
                Format::Text => format!("{}\n", explanation.grade().name()),
                Format::Json => {
                    let hardest = explanation.grade();
                    serde_json::json!({ "grade": hardest.name(), "level": hardest.level() }).to_string() + "\n"
                }
                _ => explanation.render(format),
            })
        }),
        Command::Explain { telling, resolution, certificate } => {
            let is_written = std::sync::atomic::AtomicBool::new(false);
            tell(&telling, None, |explanation, format| {
                let proof = (resolution || certificate.is_some())
                    .then(|| explanation.proof().ok_or("the steps could not be proved"))
                    .transpose()?;
                if let Some((directory, proof)) = certificate.as_ref().zip(proof.as_ref()) {
                    if is_written.swap(true, std::sync::atomic::Ordering::Relaxed) {
                        return Err("--certificate is for one puzzle at a time".into());
                    }
                    write_certificate(directory, proof)?;
                    write_file(&directory.join("proof.json"), &proof.to_json())?;
                }
                Ok(proof
                    .filter(|_| resolution)
                    .map_or_else(|| explanation.render(format), |proof| proof.render(format)))
            })
        }
    }
}
