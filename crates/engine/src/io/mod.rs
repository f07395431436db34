//! Streams, and the built-ins that read and write.

mod characters;
mod encoding;
mod file;
mod format;
mod layout;
mod memory_file;
mod newline;
mod open;
mod pair;
mod parse;
mod properties;
mod read;
mod scanner;
mod sharing;
mod stream;
mod tap;
mod write;

pub(crate) use encoding::ENCODINGS;
pub use encoding::Encoding;
pub use parse::Syntax;
pub use scanner::Scanner;
pub use stream::{Mode, Stream};
pub(crate) use write::Output;

use crate::host::{Host, Prompt, Standard};
use crate::term::{AtomTable, HandleKind};
use crate::{Atom, Ball, Builtin, Cell, Machine, Res};
use ponens_syntax::Watch;
use rustc_hash::FxHashMap;
use std::io::{self, ErrorKind};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;
use stream::{Buffering, EofAction};

pub(crate) const BUILTINS: &[&[Builtin]] = &[
    characters::BUILTINS,
    format::BUILTINS,
    memory_file::BUILTINS,
    open::BUILTINS,
    pair::BUILTINS,
    properties::BUILTINS,
    read::BUILTINS,
    write::BUILTINS,
];

/// Never used again once its stream is closed.
pub type StreamId = usize;

pub const STANDARD_INPUT: StreamId = 0;
pub const STANDARD_OUTPUT: StreamId = 1;
pub const STANDARD_ERROR: StreamId = 2;
const STANDARD_ALIASES: [&str; 3] = ["user_input", "user_output", "user_error"];

/// How long standard output may wait in its buffer while a goal runs.
const FLUSH_INTERVAL: Duration = Duration::from_millis(50);

/// Long text is made and written in pieces of so many bytes, with a look at interrupts and limits after each.
pub(crate) const PIECE: usize = 1 << 16;

/// The open streams. Their aliases are pinned.
pub struct Streams {
    open: FxHashMap<StreamId, Stream>,
    /// Threads count together, so that no number means two streams.
    opened: Arc<AtomicUsize>,
    /// Another thread may write to some of them.
    is_shared: bool,
    /// The memory that the open streams hold.
    bytes: usize,
    aliases: FxHashMap<Atom, StreamId>,
    pub input: StreamId,
    pub output: StreamId,
    /// Shown when a program reads from a terminal.
    prompt: String,
    /// Shown in its place for the first line of a query.
    query_prompt: Option<String>,
    flushed_at: Duration,
    /// A buffer to write terms into.
    spare_text: String,
    /// Kept for the next short text that is read as a term.
    spare_parsed: ponens_syntax::Parsed,
    /// The program has set the flag `print_write_options`, so `~p` needs `print/1` itself.
    has_print_options: bool,
    /// The directives that `format_predicate/2` has defined.
    directives: FxHashMap<char, crate::db::PredicateId>,
    /// The table of `char_conversion/2`.
    conversions: FxHashMap<char, char>,
}

impl Streams {
    pub(crate) fn new(host: &mut dyn Host, atoms: &mut AtomTable) -> Streams {
        let mut streams = Streams {
            open: FxHashMap::default(),
            opened: Arc::default(),
            is_shared: false,
            bytes: 0,
            aliases: FxHashMap::default(),
            input: STANDARD_INPUT,
            output: STANDARD_OUTPUT,
            prompt: "|: ".into(),
            query_prompt: None,
            flushed_at: Duration::ZERO,
            spare_text: String::new(),
            spare_parsed: Default::default(),
            has_print_options: false,
            directives: FxHashMap::default(),
            conversions: FxHashMap::default(),
        };
        for (which, alias) in [Standard::Input, Standard::Output, Standard::Error].into_iter().zip(STANDARD_ALIASES) {
            let mode = if which == Standard::Input { Mode::Read } else { Mode::Append };
            let mut stream = Stream::new(Some(host.standard_device(which)), mode);
            stream.eof_action = EofAction::Reset;
            stream.expects_mark = which == Standard::Input;
            stream.buffering = match which {
                Standard::Error => Buffering::None,
                _ if stream.is_terminal() => Buffering::Line,
                _ => Buffering::Full,
            };
            let id = streams.add(stream);
            streams.name(id, atoms.permanent(alias));
        }
        streams
    }

    pub fn add(&mut self, stream: Stream) -> StreamId {
        let id = self.opened.fetch_add(1, Ordering::Relaxed);
        self.open.insert(id, stream);
        self.recount(id);
        id
    }

    /// Gives a stream a pinned alias, which any other stream loses.
    fn name(&mut self, id: StreamId, alias: Atom) {
        if let Some(former) = self.aliases.insert(alias, id) {
            self[former].aliases.retain(|&own| own != alias);
        }
        self[id].aliases.push(alias);
    }

    /// A standard alias of the stream goes back to its standard stream.
    fn remove(&mut self, id: StreamId, atoms: &AtomTable) {
        let Some(stream) = self.open.remove(&id) else { return };
        self.bytes -= stream.counted;
        for alias in stream.aliases {
            self.aliases.remove(&alias);
            if let Some(standard) = STANDARD_ALIASES.iter().position(|&name| name == atoms.text(alias)) {
                self.name(standard, alias);
            }
        }
    }

    /// The memory that the open streams hold, with their buffers and the text of those that are in memory.
    pub fn bytes(&self) -> usize {
        self.bytes
    }

    /// Brings the total up to date, after a stream's buffers have changed.
    fn recount(&mut self, id: StreamId) {
        let now = self[id].bytes();
        let before = std::mem::replace(&mut self[id].counted, now);
        self.bytes = self.bytes - before + now;
    }

    pub fn is_open(&self, id: StreamId) -> bool {
        self.open.contains_key(&id)
    }
}

impl std::ops::Index<StreamId> for Streams {
    type Output = Stream;

    fn index(&self, id: StreamId) -> &Stream {
        &self.open[&id]
    }
}

impl std::ops::IndexMut<StreamId> for Streams {
    fn index_mut(&mut self, id: StreamId) -> &mut Stream {
        self.open.get_mut(&id).expect("the stream is open")
    }
}

pub fn stream_term(id: StreamId) -> Cell {
    Cell::handle(HandleKind::Stream, id as _)
}

/// The reason for a failure, in the system's words.
pub(crate) fn describe(error: &io::Error) -> String {
    let text = error.to_string();
    text.split(" (os error").next().unwrap_or_default().to_owned()
}

impl Machine {
    /// Raises the exception of an interrupt or of any limit, for work that holds so many bytes.
    pub(crate) fn keep_within_limits(&mut self, bytes: usize) -> Res<()> {
        self.check_size(bytes)?;
        self.poll()
    }

    /// Runs work that asks now and then whether to go on, and raises the exception that made the answer no.
    pub(crate) fn under_watch<T>(&mut self, work: impl FnOnce(&mut Watch) -> T) -> Res<T> {
        let mut verdict = Ok(());
        let result = work(&mut |bytes| {
            verdict = verdict.and_then(|()| self.keep_within_limits(bytes));
            verdict.is_ok()
        });
        verdict.map(|()| result)
    }

    /// The formal term of `error(Formal, Context)`.
    fn formal_of(&self, ball: Ball) -> Option<Cell> {
        self.stacks.heap.matches(ball.0, crate::atoms::ERROR).map(|[formal, _]| formal)
    }

    fn is_resource_error(&self, ball: Ball) -> bool {
        let functor = self.formal_of(ball).and_then(|formal| self.stacks.heap.functor(formal));
        functor.is_some_and(|functor| self.program.atoms.text(functor.name()) == "resource_error")
    }

    /// The open stream that a handle or an alias names.
    pub fn expect_stream(&mut self, term: Cell) -> Res<StreamId> {
        let found = match (term.as_handle(HandleKind::Stream), term.as_atom()) {
            (Some(id), _) => Some(id as StreamId).filter(|&id| self.streams.is_open(id)),
            (_, Some(alias)) => {
                self.streams.aliases.get(&alias).copied().or_else(|| match self.program.atoms.text(alias) {
                    "current_input" => Some(self.streams.input),
                    "current_output" => Some(self.streams.output),
                    _ => None,
                })
            }
            _ if term.as_object().is_some() => return self.side_of_pair(term, true),
            _ => return Err(self.domain_error("stream_or_alias", term)),
        };
        found.ok_or_else(|| self.existence_error("stream", term))
    }

    /// The given stream, or else the current one, checked for its direction and, if `binary` is given, its type.
    fn stream_for(&mut self, term: Option<Cell>, input: bool, binary: Option<bool>) -> Res<StreamId> {
        let id = match term {
            Some(term) if term == crate::atoms::USER.into() => StreamId::from(!input),
            Some(term) if term.as_object().is_some() => self.side_of_pair(term, input)?,
            Some(term) => self.expect_stream(term)?,
            None if input => self.streams.input,
            None => self.streams.output,
        };
        let stream = &self.streams[id];
        let fault = match binary {
            _ if stream.is_input() != input => "stream",
            Some(false) if stream.binary && self.program.flags.iso => "binary_stream",
            Some(true)
                if !stream.binary
                    && (self.program.flags.iso
                        || (id > STANDARD_ERROR && !stream.encoding.has_one_byte_characters())) =>
            {
                "text_stream"
            }
            _ => return Ok(id),
        };
        Err(self.permission_error(if input { "input" } else { "output" }, fault, term.unwrap_or(stream_term(id))))
    }

    pub fn text_input(&mut self, term: Option<Cell>) -> Res<StreamId> {
        self.stream_for(term, true, Some(false))
    }

    pub fn text_output(&mut self, term: Option<Cell>) -> Res<StreamId> {
        self.stream_for(term, false, Some(false))
    }

    /// The exception for a failed transfer. When the reader of standard output has gone, the program ends quietly.
    #[cold]
    fn transfer_error(&mut self, action: &str, id: StreamId, error: &io::Error) -> Ball {
        if error.kind() == ErrorKind::BrokenPipe && id <= STANDARD_ERROR && self.limits.supervision.is_none() {
            return self.stop(crate::Stop::Halt(0));
        }
        if error.kind() == ErrorKind::OutOfMemory {
            return self.resource_error("memory");
        }
        let action = self.atom(action).into();
        let formal = self.term("io_error", &[action, stream_term(id)]);
        let ball = self.error(formal);
        self.with_message(ball, &describe(error))
    }

    pub fn write_text(&mut self, id: StreamId, text: &str) -> Res<()> {
        if id == STANDARD_ERROR {
            self.flush(STANDARD_OUTPUT)?;
        }
        let stream = &mut self.streams[id];
        if !stream.encoding.can_encode(text) {
            let escaped = stream.encoding.escape(text, stream.unrepresentable);
            return escaped
                .ok_or_else(|| self.representation_error("encoding"))
                .and_then(|text| self.write_text(id, &text));
        }
        // DOS line endings can double the text.
        if 2 * text.len() > stream.text.capacity() - stream.text.len() {
            return self.write_with_growth(id, text);
        }
        stream.write(text).or_else(|error| self.finish_writing(id, error))
    }

    /// Goes on with a write for which a pipe had no room, or raises the error.
    #[cold]
    fn finish_writing(&mut self, id: StreamId, mut error: io::Error) -> Res<()> {
        while error.kind() == ErrorKind::Interrupted {
            self.poll()?;
            match self.streams[id].device.as_mut().map(|device| device.write(&[])) {
                Some(Err(next)) => error = next,
                _ => return Ok(()),
            }
        }
        Err(self.transfer_error("write", id, &error))
    }

    /// Writes text for which the buffer may have no room. Long text goes in pieces, between which a limit may strike.
    #[cold]
    fn write_with_growth(&mut self, id: StreamId, mut text: &str) -> Res<()> {
        if self.streams[id].device.is_none() {
            self.check_size(self.streams[id].text.len() + text.len())?;
        }
        loop {
            let (piece, rest) = text.split_at(text.floor_char_boundary(PIECE));
            let (before, outcome) = (self.streams.bytes(), self.streams[id].write(piece));
            self.streams.recount(id);
            if self.streams.bytes() > before + PIECE {
                // There the memory limit is enforced, which many streams may pass together.
                self.stacks.request_safe_point();
            }
            outcome.or_else(|error| self.finish_writing(id, error))?;
            if rest.is_empty() {
                return Ok(());
            }
            text = rest;
            self.poll()?;
        }
    }

    pub fn flush(&mut self, id: StreamId) -> Res<()> {
        self.streams[id].flush().or_else(|error| self.finish_writing(id, error))?;
        self.streams[id].memory_file.map_or(Ok(()), |file| self.note_object_size(file))
    }

    /// Flushes every stream, and returns the first failure that loses output.
    pub fn flush_all(&mut self) -> io::Result<()> {
        if self.streams.open.values().all(|stream| stream.text.is_empty()) {
            return Ok(());
        }
        let interrupt = self.interrupt_handle();
        let failures = self.streams.open.values_mut().filter_map(|stream| {
            let mut failure = stream.flush().err()?;
            while failure.kind() == ErrorKind::Interrupted && self.limits.supervision.is_none() && !interrupt.take() {
                failure = stream.device.as_mut()?.write(&[]).err()?;
            }
            Some(failure)
        });
        let lost: Vec<io::Error> = failures.filter(|error| error.kind() != ErrorKind::BrokenPipe).collect();
        lost.first().map_or(Ok(()), |error| Err(io::Error::new(error.kind(), describe(error))))
    }

    /// Lets a watcher see the output of a goal that runs for long.
    pub(crate) fn flush_if_stale(&mut self) -> Res<()> {
        if self.streams[STANDARD_OUTPUT].text.is_empty()
            || self.host.elapsed() < self.streams.flushed_at + FLUSH_INTERVAL
        {
            return Ok(());
        }
        self.streams.flushed_at = self.host.elapsed();
        self.flush(STANDARD_OUTPUT)
    }

    /// Gets more input. False if there is none.
    fn refill(&mut self, id: StreamId) -> Res<bool> {
        let known = self.streams[id].unread().len();
        self.check_size(known)?;
        let (mut prompt, is_query) = (String::new(), self.streams.query_prompt.is_some());
        if id == STANDARD_INPUT {
            self.flush(STANDARD_OUTPUT)?;
            prompt = match &self.streams.query_prompt {
                Some(first) if known < PIECE && self.streams[id].unread().trim().is_empty() => first.clone(),
                Some(_) => "|    ".into(),
                None if self.streams[STANDARD_OUTPUT].position.column == 0 => self.streams.prompt.clone(),
                None => prompt,
            };
        }
        while let Err(error) = self.streams[id].refill(Prompt { text: &prompt, is_query }) {
            if error.kind() != ErrorKind::Interrupted {
                self.streams[id].drained = true;
                return Err(self.transfer_error("read", id, &error));
            }
            self.streams.recount(id);
            self.keep_within_limits(self.streams[id].bytes())?;
        }
        self.streams.recount(id);
        if id == STANDARD_INPUT && self.streams[id].is_terminal() {
            // The terminal has echoed a new line.
            self.streams[STANDARD_OUTPUT].position.column = 0;
        }
        if let Some(line) = self.streams[id].not_utf8_at.take() {
            let name = self.streams[id].file.map_or("input", |file| self.program.atoms.text(file));
            let warning =
                format!("Warning: {name}:{line}: this is not UTF-8, so it is read as Latin-1 from here on.\n");
            self.write_text(STANDARD_ERROR, &warning)?;
        }
        Ok(self.streams[id].unread().len() > known)
    }

    /// Applies the stream's `eof_action`, if its end has been read.
    #[inline]
    fn begin_reading(&mut self, id: StreamId) -> Res<()> {
        let stream = &mut self.streams[id];
        match stream.eof_action {
            EofAction::Error if stream.past_end => {
                return Err(self.permission_error("input", "past_end_of_stream", stream_term(id)));
            }
            EofAction::Reset if stream.past_end => (stream.past_end, stream.drained) = (false, false),
            _ => {}
        }
        Ok(())
    }

    #[inline]
    pub fn peek_character(&mut self, id: StreamId) -> Res<Option<char>> {
        if self.streams[id].unread().is_empty() {
            self.begin_reading(id)?;
            self.refill(id)?;
        }
        Ok(self.streams[id].unread().chars().next())
    }

    #[inline]
    pub fn next_character(&mut self, id: StreamId) -> Res<Option<char>> {
        let next = self.peek_character(id)?;
        let stream = &mut self.streams[id];
        match next {
            Some(c) => stream.consume(c.len_utf8()),
            None => stream.past_end = true,
        }
        Ok(next)
    }
}
