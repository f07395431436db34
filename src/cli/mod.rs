//! The `ponens` command. Each subcommand exits with 0 on success, 1 when the answer is "no", and 2 on bad input.

mod arguments;
mod cube;
mod examples;
mod games;
mod host;
mod lines;
mod lint;
mod lsp;
mod memory;
mod minizinc;
mod options;
mod proof;
mod sources;
mod sudoku;
mod swipl_flags;
mod terminal;

use clap::{CommandFactory, FromArgMatches};
use options::Options;
use ponens_engine::native::NativeMode;
use ponens_engine::{Answer, Cell, Flags, Machine, Stop, atoms};
use std::io::{IsTerminal, Read, Write};
use std::process::ExitCode;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Converse with a program that has channel goals
    Play(games::Play),
    /// Play chess, solve mates, and check positions and games
    #[command(subcommand)]
    Chess(games::Chess),
    /// Orders, groups, solutions and pictures of Rubik's cubes
    #[command(subcommand)]
    Cube(cube::Command),
    /// Report mistakes in source files, without running them
    Lint(lint::Lint),
    /// Serve an editor, by the Language Server Protocol
    Lsp(lsp::Lsp),
    /// Serve as a solver for MiniZinc
    #[command(subcommand)]
    Minizinc(minizinc::Command),
    /// Check and export saved proofs
    #[command(subcommand)]
    Proof(proof::Command),
    /// Solve, count, generate, explain and grade Sudoku puzzles
    #[command(subcommand)]
    Sudoku(sudoku::Command),
    /// Print a script that completes this command in a shell
    Completions { shell: clap_complete::Shell },
}

/// The exit status, or a message about bad input.
type Outcome = Result<u8, String>;

/// Runs the command on the arguments of the process.
pub fn main() -> ExitCode {
    // The examples are put in only where help may be wanted, as every start would pay for them.
    let wants_help = std::env::args_os().any(|word| word == "-h" || word == "--help" || word == "help");
    let command = if wants_help { examples::added_to(Options::command(), "ponens") } else { Options::command() };
    let outcome = arguments::sorted(&command, std::env::args_os().collect()).and_then(|words| {
        let matches = command.get_matches_from(words);
        let mut options = Options::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
        match options.command.take() {
            Some(command) => run(command),
            None => run_steps(options.flags(), |m| {
                if !options.no_signals {
                    terminal::interrupt_on_ctrl_c(m.interrupt_handle());
                }
                options.steps(m)
            }),
        }
    });
    ExitCode::from(outcome.unwrap_or_else(|message| {
        complain(&message);
        2
    }))
}

fn run(command: Command) -> Outcome {
    match command {
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Options::command(), "ponens", &mut script);
            print(&String::from_utf8_lossy(&script)).map(|()| 0)
        }
        Command::Play(command) => games::play(command),
        Command::Chess(command) => games::chess(command),
        Command::Cube(command) => cube::run(command),
        Command::Lint(command) => lint::run(command),
        Command::Lsp(command) => lsp::run(command),
        Command::Minizinc(command) => minizinc::run(command),
        Command::Proof(command) => proof::run(command),
        Command::Sudoku(command) => sudoku::run(command),
    }
}

/// The settings for testing the engine, which `ARCHITECTURE.md` describes.
pub fn flags_from_environment() -> Flags {
    let native = match std::env::var("PONENS_NATIVE").as_deref() {
        Ok("off") => NativeMode::Off,
        Ok("all") => NativeMode::All,
        _ => NativeMode::Hot,
    };
    Flags { native, stress_collector: std::env::var_os("PONENS_STRESS_COLLECTOR").is_some(), ..Flags::default() }
}

/// Runs `'$start'/1` on the list of steps that `steps` makes.
pub fn run_steps(flags: Flags, steps: impl FnOnce(&mut Machine) -> Cell) -> Outcome {
    let mut machine = crate::bindings::new_machine(Box::<host::SystemHost>::default(), flags);
    let steps = steps(&mut machine);
    let goal = machine.term("$start", &[steps]);
    let mut query = machine.open_query(goal, atoms::USER);
    let outcome = match machine.next_answer(&mut query) {
        Answer::Stopped(Stop::Halt(status)) => Ok(status as u8),
        Answer::Exception(ball) => Err(format!("ERROR: Unhandled exception: {}", machine.show(ball))),
        Answer::Yes { .. } | Answer::No | Answer::Stopped(_) => Ok(1),
    };
    let outcome = machine.flush_all().map_err(|reason| format!("ERROR: Output was lost: {reason}")).and(outcome);
    // Freeing a large program clause by clause would only delay the exit.
    std::mem::forget(machine);
    outcome
}

fn run_prolog(goal: impl FnOnce(&mut Machine) -> Cell) -> Outcome {
    let usual = flags_from_environment();
    run_steps(Flags { memory_limit: memory::default_limit(usual.stack_limit), ..usual }, |m| {
        terminal::interrupt_on_ctrl_c(m.interrupt_handle());
        let goal = goal(m);
        let step = m.term("command", &[goal]);
        m.stacks.heap.list([step])
    })
}

pub fn wants_colour(stream: impl IsTerminal) -> bool {
    stream.is_terminal() && std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty())
}

fn complain(message: &str) {
    _ = writeln!(std::io::stderr(), "{}", ponens_proof::render::printable(message));
}

/// When the reader has gone, the command ends quietly.
fn print(text: &str) -> Result<(), String> {
    match std::io::stdout().write_all(text.as_bytes()) {
        Err(error) if error.kind() == std::io::ErrorKind::BrokenPipe => std::process::exit(0),
        outcome => outcome.map_err(|error| format!("cannot write the output: {error}")),
    }
}

/// `-` is standard input.
fn open(file: &str) -> Result<Box<dyn Read>, String> {
    if file == "-" {
        Ok(Box::new(std::io::stdin()))
    } else {
        Ok(Box::new(std::fs::File::open(file).map_err(|error| format!("{file}: {error}"))?))
    }
}

fn write_file(path: &std::path::Path, text: &str) -> Result<(), String> {
    std::fs::write(path, text).map_err(|error| format!("{}: {error}", path.display()))
}

/// Writes `problem.cnf` and `proof.drat`.
fn write_certificate(directory: &std::path::Path, proof: &ponens_proof::Proof) -> Result<(), String> {
    let (problem, refutation) = proof.to_dimacs_and_drat();
    std::fs::create_dir_all(directory).map_err(|error| format!("{}: {error}", directory.display()))?;
    write_file(&directory.join("problem.cnf"), &problem)?;
    write_file(&directory.join("proof.drat"), &refutation)
}
