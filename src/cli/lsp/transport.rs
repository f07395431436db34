//! Messages on standard input and output. One that cannot be read is reported, and does not end the server.

use lsp_server::{Connection, Message, Notification};
use std::io::ErrorKind;
use std::thread::{JoinHandle, spawn};

/// The method of a notification that stands for a message which could not be read. It has the reason.
pub const UNREADABLE: &str = "$/unreadable";

/// The thread ends when the connection has been dropped, and all has been written.
pub fn connect() -> (Connection, JoinHandle<()>) {
    let (server, Connection { sender, receiver }) = Connection::memory();
    spawn(move || {
        loop {
            let message = match Message::read(&mut std::io::stdin().lock()) {
                Ok(Some(message)) => message,
                Err(error) if error.kind() == ErrorKind::InvalidData => {
                    Notification::new(UNREADABLE.into(), error.to_string()).into()
                }
                Ok(None) | Err(_) => return,
            };
            if sender.send(message).is_err() {
                return;
            }
        }
    });
    let write = move || _ = receiver.iter().try_for_each(|message| message.write(&mut std::io::stdout().lock()));
    (server, spawn(write))
}
