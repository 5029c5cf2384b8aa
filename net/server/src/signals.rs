//! The signals that ask a program to stop.

/// Call it once. It takes over SIGINT, SIGTERM and SIGHUP for the whole process. Under `nohup`, SIGHUP stays ignored.
#[doc(hidden)]
pub fn on_stop_signal(handler: impl FnMut() + Send + 'static) {
    let was_ignored = ignore_hangup();
    ctrlc::set_handler(handler).ok();
    if was_ignored {
        ignore_hangup();
    }
}

/// Returns whether it was ignored already.
#[cfg(unix)]
#[allow(unsafe_code, reason = "the standard library cannot tell")]
fn ignore_hangup() -> bool {
    // SAFETY: no handler is installed, so no code runs in a signal's context.
    unsafe { libc::signal(libc::SIGHUP, libc::SIG_IGN) == libc::SIG_IGN }
}

#[cfg(not(unix))]
fn ignore_hangup() -> bool {
    false
}
