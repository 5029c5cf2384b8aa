//! Ctrl+C and a request to terminate, caught so that a peer says goodbye and finishes its replay.

use std::sync::Once;
use std::sync::atomic::{AtomicBool, Ordering};

static INTERRUPTED: AtomicBool = AtomicBool::new(false);

/// Takes over both for the whole process. A second interrupt does not wait for the goodbye.
pub fn catch() {
    let handle = || {
        if INTERRUPTED.swap(true, Ordering::Relaxed) {
            std::process::exit(1)
        }
    };
    static ONCE: Once = Once::new();
    ONCE.call_once(|| antics_server::on_stop_signal(handle));
}

/// Whether it is time to [leave](crate::Connection::leave).
pub fn has_come() -> bool {
    INTERRUPTED.load(Ordering::Relaxed)
}
