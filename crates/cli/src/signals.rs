//! Ctrl-C, SIGTERM and SIGHUP. They remove the drafts of outputs and end the program, unless a run
//! has asked for time to save itself.

use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};
use std::time::{Duration, Instant};

const CTRL_C: i32 = 2;
/// `timeout` and shells send one signal twice, which is no second Ctrl-C.
const ECHO_TIME: Duration = Duration::from_millis(100);

static IS_LISTENING: AtomicBool = AtomicBool::new(false);
static IS_DEFERRED: AtomicBool = AtomicBool::new(false);
/// The first signal that was deferred, and when it came.
static RECEIVED: OnceLock<(i32, Instant)> = OnceLock::new();
static DRAFTS: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

/// Starts to handle the signals.
pub fn listen() -> anyhow::Result<()> {
    if !IS_LISTENING.swap(true, Ordering::Relaxed) {
        ctrlc::set_handler(|| receive(CTRL_C))?;
        #[cfg(unix)]
        unix::listen()?;
    }
    Ok(())
}

/// From here on a signal only shows in [`stop_status`]. A second Ctrl-C still ends the program.
pub fn defer() {
    IS_DEFERRED.store(true, Ordering::Relaxed);
}

/// The exit status that tells of a deferred signal, if one has come.
pub fn stop_status() -> Option<u8> {
    RECEIVED.get().map(|&(signal, _)| status(signal))
}

/// The files to remove on the way out. No signal ends the program while this is held.
pub fn drafts() -> MutexGuard<'static, Vec<PathBuf>> {
    DRAFTS.lock().unwrap_or_else(PoisonError::into_inner)
}

fn receive(signal: i32) {
    if IS_DEFERRED.load(Ordering::Relaxed) {
        let (_, first) = RECEIVED.get_or_init(|| (signal, Instant::now()));
        if signal != CTRL_C || first.elapsed() < ECHO_TIME {
            return;
        }
    }
    let drafts = drafts();
    for draft in drafts.iter() {
        // Those that were committed or dropped are gone already.
        let _ = std::fs::remove_file(draft);
    }
    // A shell leaves its loop only if the program dies of the signal.
    #[cfg(unix)]
    let _ = signal_hook::low_level::emulate_default_handler(signal);
    std::process::exit(status(signal).into());
}

/// As shells report it.
fn status(signal: i32) -> u8 {
    128 + signal as u8
}

#[cfg(unix)]
mod unix {
    use signal_hook::consts::{SIGHUP, SIGTERM};
    use signal_hook::iterator::Signals;

    pub fn listen() -> std::io::Result<()> {
        let mut signals = Signals::new([SIGTERM])?;
        // Under `nohup` the run is meant to outlast its terminal.
        if !ignore_hangup() {
            signals.add_signal(SIGHUP)?;
        }
        std::thread::spawn(move || signals.forever().for_each(super::receive));
        Ok(())
    }

    /// Ignores SIGHUP, and says whether it was ignored before. No safe call can tell.
    #[allow(unsafe_code)]
    fn ignore_hangup() -> bool {
        // SAFETY: this installs no code, and SIGHUP has no handler yet that it could displace.
        unsafe { libc::signal(SIGHUP, libc::SIG_IGN) == libc::SIG_IGN }
    }
}
