//! Catching Ctrl-C, and a request to end.

#![allow(unsafe_code)]

use anyhow::{Context, Result};

/// A hang-up is caught too, unless it was ignored, as it is under `nohup`.
pub(super) fn on_interrupt(handler: impl FnMut() + Send + 'static) -> Result<()> {
    let was_ignored = ignore_hang_ups();
    let caught = ctrlc::set_handler(handler);
    if was_ignored {
        ignore_hang_ups();
    }
    caught.context("cannot catch Ctrl-C")
}

/// Tells whether they were ignored already.
fn ignore_hang_ups() -> bool {
    #[cfg(unix)]
    // SAFETY: ignoring a signal installs no code, so nothing runs inside a handler.
    return unsafe { libc::signal(libc::SIGHUP, libc::SIG_IGN) } == libc::SIG_IGN;
    #[cfg(not(unix))]
    false
}
