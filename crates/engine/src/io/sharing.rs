//! The streams of a new thread. It shares the devices of the open output streams, and has its own buffers for them.

use super::stream::Buffering;
use super::{Mode, STANDARD_INPUT, Stream, Streams};
use crate::Host;
use crate::host::{Device, Prompt};
use crate::locking::lock;
use crate::term::AtomTable;
use std::io;
use std::sync::{Arc, Mutex, MutexGuard};

#[derive(Clone)]
pub(super) struct SharedDevice(Arc<Mutex<Box<dyn Device>>>);

impl SharedDevice {
    fn lock(&self) -> MutexGuard<'_, Box<dyn Device>> {
        lock(&self.0)
    }
}

impl Device for SharedDevice {
    fn read(&mut self, buffer: &mut Vec<u8>, prompt: Prompt) -> io::Result<()> {
        self.lock().read(buffer, prompt)
    }

    fn write(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.lock().write(bytes)
    }

    fn seek(&mut self, target: io::SeekFrom) -> io::Result<u64> {
        self.lock().seek(target)
    }

    fn bytes(&self) -> usize {
        self.lock().bytes()
    }

    fn is_terminal(&self) -> bool {
        self.lock().is_terminal()
    }
}

impl Stream {
    pub(crate) fn can_be_shared(&self) -> bool {
        self.mode != Mode::Read && self.device.is_some()
    }

    /// Another stream to the same device. It passes on whole lines, so that those of two threads do not mix.
    fn share(&mut self) -> Stream {
        if self.shared.is_none() {
            self.shared = self.device.take().map(|device| SharedDevice(Arc::new(Mutex::new(device))));
            self.device = self.shared.clone().map(|device| Box::new(device) as _);
        }
        let mut other = Stream::new(self.shared.clone().map(|device| Box::new(device) as _), self.mode);
        other.buffering = Buffering::Line;
        (other.shared, other.file, other.position) = (self.shared.clone(), self.file, self.position);
        (other.binary, other.encoding, other.newline) = (self.binary, self.encoding, self.newline);
        (other.unrepresentable, other.declared_terminal) = (self.unrepresentable, self.declared_terminal);
        other
    }
}

impl Streams {
    pub(crate) fn share(&mut self, host: &mut dyn Host, atoms: &mut AtomTable) -> Streams {
        let mut other = Streams::new(host, atoms);
        for (&id, stream) in
            self.open.iter_mut().filter(|(id, stream)| **id != STANDARD_INPUT && stream.can_be_shared())
        {
            other.insert_shared(id, stream.share());
            stream.aliases.iter().for_each(|&alias| other.name(id, alias));
        }
        (self.is_shared, other.is_shared) = (true, true);
        self.flush_shared();
        (other.opened, other.directives) = (self.opened.clone(), self.directives.clone());
        (other.has_print_options, other.conversions) = (self.has_print_options, self.conversions.clone());
        if other.is_open(self.output) {
            other.output = self.output;
        }
        other
    }

    /// A standard stream that it replaces passes on its aliases.
    fn insert_shared(&mut self, id: super::StreamId, mut stream: Stream) {
        if let Some(replaced) = self.open.remove(&id) {
            (stream.aliases, stream.counted) = (replaced.aliases, replaced.counted);
        }
        self.open.insert(id, stream);
        self.recount(id);
    }

    /// Before this thread lets another go on. A device that has failed will fail again at the next write.
    pub(crate) fn flush_shared(&mut self) {
        if self.is_shared {
            self.open.values_mut().filter(|stream| stream.shared.is_some()).for_each(|stream| _ = stream.flush());
        }
    }
}
