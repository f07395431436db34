//! The properties and the positions of streams.

use super::encoding::{ENCODINGS, Encoding};
use super::stream::{Buffering, EofAction, Position};
use super::{Mode, StreamId, stream_term};
use crate::{Builtin, Cell, Machine, Res, atoms, builtin};
use std::io::SeekFrom;

pub const BUILTINS: &[Builtin] = &[
    builtin!(Control, "stream_property(?Stream, ?Property) is nondet", stream_property, "An open stream has Property."),
    builtin!(
        Impure,
        "set_stream(+Stream, +Property) is det",
        set_stream,
        "Sets the alias, encoding, type, buffer, eof_action or line_position."
    ),
    builtin!(
        Impure,
        "set_stream_position(+Stream, +Position) is det",
        set_stream_position,
        "Goes back to a position that stream_property/2 gave."
    ),
    builtin!(
        Impure,
        "seek(+Stream, +Offset, +From, -Byte) is det",
        seek,
        "Moves by Offset bytes from bof, current or eof."
    ),
    builtin!(
        Pure,
        "line_count(+Stream, -Line) is det",
        |m, [s, n]| count(m, s, n, |at| at.line),
        "Stream is on this line, counted from 1."
    ),
    builtin!(
        Pure,
        "line_position(+Stream, -Column) is det",
        |m, [s, n]| count(m, s, n, |at| at.column),
        "Stream is at this column, counted from 0."
    ),
    builtin!(
        Pure,
        "character_count(+Stream, -Count) is det",
        |m, [s, n]| count(m, s, n, |at| at.characters),
        "So many characters have passed."
    ),
    builtin!(
        Pure,
        "byte_count(+Stream, -Count) is det",
        |m, [s, n]| count(m, s, n, |at| at.bytes),
        "So many bytes have passed."
    ),
    builtin!(Impure, "prompt(-Old, +New) is det", prompt, "New is shown when a program reads from the terminal."),
];

pub(super) const MODES: &[(&str, Mode)] =
    &[("read", Mode::Read), ("write", Mode::Write), ("append", Mode::Append), ("update", Mode::Update)];
pub(super) const TYPES: &[(&str, bool)] = &[("text", false), ("binary", true)];
pub(super) const EOF_ACTIONS: &[(&str, EofAction)] =
    &[("error", EofAction::Error), ("eof_code", EofAction::Code), ("reset", EofAction::Reset)];
pub(super) const BUFFERINGS: &[(&str, Buffering)] =
    &[("full", Buffering::Full), ("line", Buffering::Line), ("false", Buffering::None)];

const PROPERTIES: [&str; 13] = [
    "file_name",
    "mode",
    "input",
    "output",
    "alias",
    "position",
    "end_of_stream",
    "eof_action",
    "reposition",
    "type",
    "encoding",
    "buffer",
    "tty",
];

pub(super) fn position_term(m: &mut Machine, Position { characters, line, column, bytes }: Position) -> Cell {
    m.term("$stream_position", &[characters, line, column, bytes].map(Cell::count))
}

/// The instances of one property that a stream has.
fn property(m: &mut Machine, id: StreamId, name: &str) -> Res<Vec<Cell>> {
    let stream = &m.streams[id];
    let switch = |on| Cell::from(if on { atoms::TRUE } else { atoms::FALSE });
    let values = match name {
        "input" | "output" if stream.is_input() == (name == "input") => return Ok(vec![m.atom(name).into()]),
        "file_name" => Vec::from_iter(stream.file.map(Cell::from)),
        "mode" => vec![m.name_of_choice(stream.mode, MODES)],
        "alias" => {
            m.streams.aliases.iter().filter(|(_, named)| **named == id).map(|(&alias, _)| alias.into()).collect()
        }
        "position" => vec![position_term(m, stream.position)],
        "end_of_stream" if stream.is_input() => {
            if stream.unread().is_empty() && stream.repositionable {
                m.refill(id)?;
            }
            let stream = &m.streams[id];
            let at_end = stream.drained && stream.unread().is_empty();
            vec![
                m.atom(if stream.past_end {
                    "past"
                } else if at_end {
                    "at"
                } else {
                    "not"
                })
                .into(),
            ]
        }
        "eof_action" => vec![m.name_of_choice(stream.eof_action, EOF_ACTIONS)],
        "reposition" => vec![switch(stream.repositionable)],
        "type" => vec![m.name_of_choice(stream.binary, TYPES)],
        "encoding" => vec![m.name_of_choice(stream.encoding, ENCODINGS)],
        "buffer" if !stream.is_input() => vec![m.name_of_choice(stream.buffering, BUFFERINGS)],
        "tty" if stream.is_terminal() => vec![Cell::TRUE],
        _ => Vec::new(),
    };
    Ok(values.into_iter().map(|value| m.term(name, &[value])).collect())
}

fn stream_property(m: &mut Machine, [stream, wanted]: [Cell; 2]) -> Res<bool> {
    let mut ids: Vec<StreamId> = match stream {
        _ if stream.is_var() => m.streams.open.keys().copied().collect(),
        _ => vec![m.expect_stream(stream).map_err(|_| m.domain_error("stream", stream))?],
    };
    ids.sort_unstable();
    let name = m.heap.functor(wanted).map(|functor| m.atoms.text(functor.name()));
    let names: Vec<&str> = PROPERTIES.into_iter().filter(|&known| wanted.is_var() || name == Some(known)).collect();
    if names.is_empty() {
        return Err(m.domain_error("stream_property", wanted));
    }
    let mut answers = Vec::new();
    for id in ids {
        for name in &names {
            for found in property(m, id, name)? {
                answers.push(m.heap.pair(if stream.is_var() { stream_term(id) } else { stream }, found));
            }
        }
    }
    let pattern = m.heap.pair(stream, wanted);
    m.unify_each(pattern, answers)
}

fn set_stream(m: &mut Machine, [stream, setting]: [Cell; 2]) -> Res<bool> {
    const DOMAIN: &str = "stream_property";
    let id = m.expect_stream(stream)?;
    let settings = m.heap.list([setting]);
    let setting = m.expect_options(settings, DOMAIN)?.remove(0);
    let (value, mut encoding) = (setting.value, None);
    match &*setting.name {
        "alias" => {
            let alias = m.expect_atom(value)?;
            m.atoms.pin(alias);
            m.streams.aliases.insert(alias, id);
        }
        "file_name" => {
            let name = m.expect_string(value)?;
            m.streams[id].file = Some(m.atoms.permanent(&name));
        }
        "buffer" => m.streams[id].buffering = m.expect_choice(value, BUFFERINGS, "buffer", value)?,
        "eof_action" => m.streams[id].eof_action = m.expect_choice(value, EOF_ACTIONS, "eof_action", value)?,
        "line_position" => m.streams[id].position.column = m.expect_count(value)?.min(u32::MAX as usize),
        "encoding" => encoding = Some(m.expect_choice(value, ENCODINGS, "encoding", value)?),
        "type" => {
            m.streams[id].binary = m.expect_choice(value, TYPES, "type", value)?;
            encoding = Some(if m.streams[id].binary { Encoding::Octet } else { Encoding::Utf8 });
        }
        "newline" | "buffer_size" | "close_on_abort" | "record_position" | "representation_errors" | "tty" => {}
        _ => return Err(m.domain_error(DOMAIN, setting.term)),
    }
    if let Some(encoding) = encoding {
        m.streams[id].set_encoding(encoding).map_err(|error| m.transfer_error("write", id, &error))?;
    }
    Ok(true)
}

fn move_to(m: &mut Machine, stream: Cell, id: StreamId, target: SeekFrom) -> Res<usize> {
    if !m.streams[id].repositionable {
        return Err(m.permission_error("reposition", "stream", stream));
    }
    m.streams[id].seek(target).map_err(|error| m.transfer_error("seek", id, &error))
}

fn set_stream_position(m: &mut Machine, [stream, position]: [Cell; 2]) -> Res<bool> {
    let id = m.expect_stream(stream)?;
    let name = m.atom("$stream_position");
    let parts = m.heap.matches::<4>(position, name);
    let counts = parts.map(|parts| parts.map(|part| part.as_small().and_then(|n| usize::try_from(n).ok())));
    let Some([Some(characters), Some(line), Some(column), Some(bytes)]) = counts else {
        return Err(m.domain_error("stream_position", position));
    };
    move_to(m, stream, id, SeekFrom::Start(bytes as u64))?;
    m.streams[id].position = Position { characters, line, column, bytes };
    Ok(true)
}

fn seek(m: &mut Machine, [stream, offset, origin, reached]: [Cell; 4]) -> Res<bool> {
    let (id, offset) = (m.expect_stream(stream)?, m.expect_int(offset)?);
    let here = m.streams[id].position.bytes as u64;
    let origins = [
        ("bof", SeekFrom::Start(offset as u64)),
        ("current", SeekFrom::Start(here.wrapping_add_signed(offset))),
        ("eof", SeekFrom::End(offset)),
    ];
    let target = m.expect_choice(origin, &origins, "seek_method", origin)?;
    let byte = move_to(m, stream, id, target)?;
    let byte = m.heap.int(byte as i64);
    Ok(m.unify(reached, byte))
}

fn count(m: &mut Machine, stream: Cell, count: Cell, part: fn(Position) -> usize) -> Res<bool> {
    let id = m.expect_stream(stream)?;
    let found = m.heap.int(part(m.streams[id].position) as i64);
    Ok(m.unify(count, found))
}

fn prompt(m: &mut Machine, [old, new]: [Cell; 2]) -> Res<bool> {
    let current = m.atoms.intern(&m.streams.prompt);
    if !m.unify(old, current.into()) {
        return Ok(false);
    }
    m.streams.prompt = m.expect_string(m.heap.deref(new))?;
    Ok(true)
}
