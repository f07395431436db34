//! The `ponens` command.

fn main() -> std::process::ExitCode {
    ponens::run_command()
}
