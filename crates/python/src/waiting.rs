//! Long work without the GIL, which Ctrl-C can end.
//!
//! Python runs a signal's handler only on its main thread, and only when asked to. So a run stays on
//! the caller's thread and asks between game ticks, and work that cannot ask goes to another thread.

use std::cell::{Cell, RefCell};
use std::panic::resume_unwind;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, mpsc};
use std::time::{Duration, Instant};

use pyo3::exceptions::PyOSError;
use pyo3::prelude::*;
use redwire_control::Stop;

/// Taking the GIL from a busy thread takes 5 ms, so it is not asked for more often.
const PATIENCE: Duration = Duration::from_millis(100);
/// As much as a main thread has.
const STACK_BYTES: usize = 8 << 20;

thread_local! {
    static LAST_ASKED: Cell<Instant> = Cell::new(Instant::now());
    static RAISED: RefCell<Option<PyErr>> = const { RefCell::new(None) };
}

/// Does the work on this thread. If a signal's handler raises, the stop fires.
pub fn here<T: Send>(py: Python<'_>, work: impl FnOnce(&Stop) -> T + Send) -> PyResult<T> {
    let stop = Stop::new(|| {
        if LAST_ASKED.get().elapsed() < PATIENCE {
            return false;
        }
        let raised = Python::attach(|py| py.check_signals()).err();
        LAST_ASKED.set(Instant::now());
        raised.map(|error| RAISED.set(Some(error))).is_some()
    });
    LAST_ASKED.set(Instant::now());
    let result = py.detach(|| work(&stop));
    RAISED.take().map_or(Ok(result), Err)
}

/// Does the work on other threads. If a signal's handler raises, the stop fires and they are left
/// to end by themselves.
pub fn elsewhere<T: Send + 'static>(
    py: Python<'_>,
    work: impl FnOnce(&Stop) -> T + Send + 'static,
) -> PyResult<T> {
    let is_abandoned = Arc::new(AtomicBool::new(false));
    let flag = Arc::clone(&is_abandoned);
    let stop = Stop::new(move || flag.load(Ordering::Relaxed));
    // The threads of a lasting pool would be missing in the children of `multiprocessing`.
    let pool = rayon::ThreadPoolBuilder::new().stack_size(STACK_BYTES).build();
    let pool = pool.map_err(|error| PyOSError::new_err(error.to_string()))?;
    let (sender, receiver) = mpsc::channel();
    pool.spawn(move || {
        let result = std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| work(&stop)));
        // Nobody listens after Ctrl-C.
        let _ = sender.send(result);
    });
    py.detach(move || {
        loop {
            if let Ok(result) = receiver.recv_timeout(PATIENCE) {
                return Ok(result.unwrap_or_else(|panic| resume_unwind(panic)));
            }
            let signals = Python::attach(|py| py.check_signals());
            signals.inspect_err(|_| is_abandoned.store(true, Ordering::Relaxed))?;
        }
    })
}
