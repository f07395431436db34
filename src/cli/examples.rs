//! The examples at the end of each `--help`.

/// One a line. Each shows in the help of the command that it starts with, and the first also in that of its parent.
const EXAMPLES: &str = include_str!("examples.txt");

/// Whether an example calls the command with this path, or one below it.
fn is_under(example: &str, path: &str) -> bool {
    example.strip_prefix(path).is_some_and(|rest| rest.is_empty() || rest.starts_with(' '))
}

pub fn added_to(command: clap::Command, path: &str) -> clap::Command {
    let below: Vec<String> = command.get_subcommands().map(|inner| format!("{path} {}", inner.get_name())).collect();
    let own = EXAMPLES.lines().filter(|line| is_under(line, path) && !below.iter().any(|inner| is_under(line, inner)));
    let firsts = below.iter().filter_map(|inner| EXAMPLES.lines().find(|line| is_under(line, inner)));
    let text = own.chain(firsts).fold("Examples:".to_owned(), |text, line| text + "\n  " + line);
    command.after_help(text).mut_subcommands(|inner| {
        let path = format!("{path} {}", inner.get_name());
        added_to(inner, &path)
    })
}
