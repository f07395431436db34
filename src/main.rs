//! The `ponens` command: loads files, and runs the goals given with `-g`.

use ponens_engine::db::Placement;
use ponens_engine::{Answer, Cell, Flags, Machine, Res, atoms};
use ponens_syntax::{Ending, Operators, Parsed, Read, ReadOptions, read_term};

fn main() {
    let stress_collector = std::env::var_os("PONENS_STRESS_COLLECTOR").is_some();
    let mut machine =
        ponens::new_machine(Box::<ponens::SystemHost>::default(), Flags { stress_collector, ..Flags::default() });
    let (mut args, mut goals) = (std::env::args().skip(1), Vec::new());
    while let Some(arg) = args.next() {
        match arg.as_str() {
            "-g" | "-t" => goals.extend(args.next()),
            file => load(&mut machine, &std::fs::read_to_string(file).expect("the file can be read")),
        }
    }
    goals.iter().for_each(|goal| load(&mut machine, &format!(":- ({goal}\n).")));
}

fn load(machine: &mut Machine, mut text: &str) {
    let options = ReadOptions { ending: Ending::EndOfFile, ..ReadOptions::default() };
    let mut parsed = Parsed::default();
    loop {
        match read_term(text, Operators(&machine.db.operator_layers(atoms::USER)), &options, &mut parsed) {
            Read::Term => {
                let term = machine.build_parsed(&parsed, &mut Vec::new());
                if let Err(ball) = handle(machine, term) {
                    eprintln!("error: {}", machine.show(ball.0));
                }
            }
            Read::Error(error) => eprintln!("syntax error: {:?} in {}", error.problem, &text[parsed.span.clone()]),
            Read::EndOfFile | Read::Incomplete => return,
        }
        text = &text[parsed.span.end..];
    }
}

fn handle(machine: &mut Machine, mut term: Cell) -> Res<()> {
    if let Some([directive]) = machine.heap.matches(term, atoms::NECK) {
        let use_module = machine.atom("use_module");
        if let Some([library]) = machine.heap.matches(directive, use_module) {
            let path = machine.show(machine.heap.arg(library, 0));
            machine
                .db
                .image
                .module_at(&path)
                .into_iter()
                .for_each(|library| machine.import_library(atoms::USER, library));
            return Ok(());
        }
        match machine.run_once(directive, atoms::USER) {
            Answer::Yes { .. } => {}
            Answer::No => eprintln!("warning: a goal failed"),
            Answer::Exception(ball) => return Err(ponens_engine::Ball(ball)),
            Answer::Halt(status) => std::process::exit(status),
        }
        return Ok(());
    }
    if let Some([head, body]) = machine.heap.matches(term, atoms::GRAMMAR_NECK) {
        term = machine.translate_grammar_rule(head, body)?;
    }
    let (module, head, body) = machine.split_clause(term, atoms::USER)?;
    let functor = machine.expect_callable(head)?;
    let id = machine.predicate_to_define(module, functor)?;
    machine.store_clause(id, head, body, Placement::Last, None).map(drop)
}
