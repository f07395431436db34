//! `ponens minizinc`.

use super::lines::Lines;
use super::{Outcome, complain, memory, open, print, write_file};
use ponens_engine::Flags;
use ponens_flatzinc::{Error, LIBRARY, Options};
use std::io::ErrorKind;
use std::num::NonZeroU64;
use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicBool;
use std::time::{Duration, Instant};

#[derive(clap::Subcommand)]
pub enum Command {
    /// Make this program known to MiniZinc, as `minizinc --solver ponens`
    Install {
        /// A folder in MZN_SOLVER_PATH [default: your own folder of MiniZinc's solvers]
        #[arg(value_name = "DIR")]
        directory: Option<PathBuf>,
    },
    /// Solve a FlatZinc file. This is what MiniZinc calls
    Solve(Solve),
}

#[derive(clap::Args)]
pub struct Solve {
    /// `-` is standard input
    file: String,
    /// Print every solution, or with an objective each better one
    #[arg(short, long)]
    all_solutions: bool,
    /// With an objective, print each better solution
    #[arg(short, long)]
    intermediate: bool,
    /// As -a, but stop after N solutions, unless N is 0
    #[arg(short, long, value_name = "N")]
    num_solutions: Option<u64>,
    /// Let the search depart from the annotations, which is usually faster
    #[arg(short, long)]
    free_search: bool,
    /// The seed of the search's random choices
    #[arg(short, long, value_name = "SEED", default_value_t = 0, allow_negative_numbers = true)]
    random_seed: i128,
    /// Print statistics at the end
    #[arg(short, long)]
    statistics: bool,
    /// Stop after so many milliseconds, with the best solution so far
    #[arg(short, long, value_name = "MS")]
    time_limit: Option<u64>,
}

const VERSION: &str = env!("CARGO_PKG_VERSION");

pub fn run(command: Command) -> Outcome {
    match command {
        Command::Install { directory } => install(
            &directory.or_else(user_directory).ok_or("there is no home folder, so give a folder to install in")?,
        ),
        Command::Solve(arguments) => solve(arguments),
    }
}

/// Where MiniZinc looks for a user's own solvers.
fn user_directory() -> Option<PathBuf> {
    let settings = if cfg!(windows) {
        PathBuf::from(std::env::var_os("APPDATA")?).join("MiniZinc")
    } else {
        std::env::home_dir()?.join(".minizinc")
    };
    Some(settings.join("solvers"))
}

fn install(directory: &Path) -> Outcome {
    let program = std::env::current_exe().map_err(|error| format!("cannot find this program's own path: {error}"))?;
    let program = program.to_str().ok_or("MiniZinc needs this program's path to be in UTF-8")?;
    // A folder for each version, so that no file of another one stays in effect.
    let library_name = format!("ponens-{VERSION}-library");
    let library = directory.join(&library_name);
    std::fs::create_dir_all(&library).map_err(|error| format!("{}: {error}", library.display()))?;
    for (name, text) in LIBRARY {
        write_file(&library.join(name), text)?;
    }
    let configuration = serde_json::json!({
        "id": "org.ponens.ponens",
        "name": "Ponens",
        "description": "The constraint solver of Ponens, with lazy clause generation",
        "version": VERSION,
        "executable": [program, "minizinc", "solve"],
        "mznlib": library_name,
        "tags": ["cp", "lcg", "int"],
        "stdFlags": ["-a", "-f", "-i", "-n", "-r", "-s", "-t"],
        "supportsMzn": false,
        "supportsFzn": true,
        "needsSolns2Out": true,
    });
    let file = directory.join("ponens.msc");
    write_file(&file, &format!("{configuration:#}\n"))?;
    print(&format!("Wrote {} and its library.\n", file.display()))?;
    if user_directory().is_none_or(|usual| usual != directory) {
        print("With that folder in MZN_SOLVER_PATH, run: minizinc --solver ponens MODEL.mzn\n").map(|()| 0)
    } else {
        print("Now run: minizinc --solver ponens MODEL.mzn\n").map(|()| 0)
    }
}

/// The status is 0 even where there is no solution, as MiniZinc takes any other for a fault.
fn solve(arguments: Solve) -> Outcome {
    let file = &arguments.file;
    let deadline = arguments.time_limit.and_then(|limit| Instant::now().checked_add(Duration::from_millis(limit)));
    let memory_limit = memory::default_limit(Flags::default().stack_limit);
    let text = read(file, memory_limit / MEMORY_PER_BYTE_OF_TEXT)?;
    let options = Options {
        all_solutions: arguments.all_solutions || arguments.num_solutions == Some(0),
        intermediate: arguments.intermediate,
        solution_limit: arguments.num_solutions.and_then(NonZeroU64::new),
        free_search: arguments.free_search,
        seed: arguments.random_seed as u64,
        statistics: arguments.statistics,
        deadline,
        memory_limit: Some(memory_limit - text.len()),
        interrupt: Some(flag_set_by_signals()),
    };
    let mut warn = |warning: &str| complain(&format!("Warning: {warning}"));
    match ponens_flatzinc::solve(&text, &options, &mut std::io::stdout(), &mut warn) {
        Ok(()) => Ok(0),
        Err(Error::Output(error)) if error.kind() == ErrorKind::BrokenPipe => Ok(0),
        Err(error @ Error::Input { .. }) => Err(format!("{file}:{error}")),
        Err(error) => Err(format!("{file}: {error}")),
    }
}

/// A text takes several times its size once it is read, so one that is nearer the memory limit is refused at once.
const MEMORY_PER_BYTE_OF_TEXT: usize = 8;

fn read(file: &str, max_bytes: usize) -> Result<String, String> {
    let text = Lines::new(open(file)?).and_then(|lines| lines.at_most(max_bytes));
    text.map_err(|error| format!("{file}: {error}"))?
        .ok_or_else(|| format!("{file}: there is memory for a file of at most {max_bytes} bytes"))
}

/// From now on, SIGINT and SIGTERM set this flag and do nothing else.
fn flag_set_by_signals() -> &'static AtomicBool {
    static IS_INTERRUPTED: AtomicBool = AtomicBool::new(false);
    #[cfg(unix)]
    {
        use nix::sys::signal::{SaFlags, SigAction, SigHandler, SigSet, Signal, sigaction};
        extern "C" fn on_signal(_: i32) {
            IS_INTERRUPTED.store(true, std::sync::atomic::Ordering::Relaxed);
        }
        let action = SigAction::new(SigHandler::Handler(on_signal), SaFlags::SA_RESTART, SigSet::empty());
        for signal in [Signal::SIGINT, Signal::SIGTERM] {
            // SAFETY: the handler only stores an atomic.
            #[allow(unsafe_code)]
            let _ = unsafe { sigaction(signal, &action) };
        }
    }
    &IS_INTERRUPTED
}
