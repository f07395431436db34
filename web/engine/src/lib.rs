//! One machine behind plain WebAssembly exports. `web/src/ponens.ts` is the other side, and the only one.
//!
//! JavaScript writes a request in JSON where `reserve` says, and calls `handle`. The reply, and any output before it,
//! go back through the import `emit`.

#![cfg(target_family = "wasm")]

mod json;
mod session;

use session::Session;
use std::cell::RefCell;

thread_local! {
    static REQUEST: RefCell<Vec<u8>> = RefCell::default();
    static SESSION: RefCell<Session> = RefCell::default();
}

#[derive(Clone, Copy)]
enum Emitted {
    Reply,
    Output,
    ErrorOutput,
    Explanation,
    Progress,
}

// SAFETY: the signatures are those in `ponens.ts`, where `emit` only reads the bytes, and neither calls back in.
#[allow(unsafe_code)]
#[link(wasm_import_module = "host")]
unsafe extern "C" {
    /// Milliseconds since 1970.
    safe fn now() -> f64;
    #[link_name = "emit"]
    safe fn emit_bytes(kind: u32, start: *const u8, length: usize);
}

fn emit(kind: Emitted, bytes: &[u8]) {
    emit_bytes(kind as u32, bytes.as_ptr(), bytes.len());
}

// SAFETY: nothing else in the module has either name.
#[allow(unsafe_code)]
mod exports {
    use super::{Emitted, REQUEST, SESSION, emit};

    #[unsafe(no_mangle)]
    extern "C" fn reserve(length: usize) -> *mut u8 {
        REQUEST.with_borrow_mut(|request| {
            *request = vec![0; length];
            request.as_mut_ptr()
        })
    }

    #[unsafe(no_mangle)]
    extern "C" fn handle() {
        emit(Emitted::Reply, SESSION.with_borrow_mut(|session| session.reply(&REQUEST.take())).as_bytes());
    }
}
