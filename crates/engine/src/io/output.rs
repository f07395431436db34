//! Writing terms to standard output.

use crate::term::{Cell, atoms};
use crate::{Builtin, Machine, Res, builtin};
use ponens_syntax::WriteOptions;

pub const BUILTINS: &[Builtin] = &[
    builtin!(Impure, "write(@Term) is det", write, "Writes Term with operators and without quotes."),
    builtin!(Impure, "writeq(@Term) is det", writeq, "Writes Term so that it reads back."),
    builtin!(Impure, "nl is det", nl, "Starts a new line."),
];

fn write(m: &mut Machine, [term]: [Cell; 1]) -> Res<bool> {
    let mut text = String::new();
    m.write_term(
        &mut text,
        term,
        atoms::USER,
        &WriteOptions { number_vars: true, ..WriteOptions::default() },
        Default::default(),
    )?;
    m.host.write_output(&text);
    Ok(true)
}

fn writeq(m: &mut Machine, [term]: [Cell; 1]) -> Res<bool> {
    let text = m.show(term);
    m.host.write_output(&text);
    Ok(true)
}

fn nl(m: &mut Machine, []: [Cell; 0]) -> Res<bool> {
    m.host.write_output("\n");
    Ok(true)
}
