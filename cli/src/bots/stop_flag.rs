//! Asking all threads to stop, as Ctrl-C does.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use nix::sys::signal::Signal;
use signal_hook::iterator::Signals;

use crate::libc_calls;

/// What stands in the place of a signal's number when we stop by ourselves.
const NO_SIGNAL: usize = usize::MAX;

/// Enough to print the report, and for the bots to exit.
const TIME_AFTER_SIGTERM: Duration = Duration::from_secs(5);

/// It holds 0 until it is set.
#[derive(Clone, Default)]
pub(crate) struct StopFlag(Arc<AtomicUsize>);

impl StopFlag {
    /// These signals set the flag, however often they come: `timeout` sends its own twice. Unlike a blocked signal, a
    /// handler is not passed on to the bots.
    pub(crate) fn on(signals: &[Signal]) -> Self {
        let stop = Self::default();
        // Under `nohup`, a run must go on when its terminal closes.
        for &signal in
            signals.iter().filter(|&&signal| signal != Signal::SIGHUP || !libc_calls::is_ignored(signal))
        {
            // If this fails, the signal simply ends the process.
            let _ = signal_hook::flag::register_usize(signal as i32, stop.0.clone(), signal as usize);
        }
        if signals.contains(&Signal::SIGTERM) {
            let _ = std::thread::Builder::new().spawn(die_soon_after_sigterm);
        }
        stop
    }

    /// Ends the process as the signal would have. Only then does a shell's loop around the command stop too.
    pub(crate) fn die_of_signal(&self) {
        if let Ok(signal @ 1..) = i32::try_from(self.0.load(Ordering::Relaxed)) {
            let _ = signal_hook::low_level::emulate_default_handler(signal);
        }
    }

    pub(crate) fn set(&self) {
        self.0.store(NO_SIGNAL, Ordering::Relaxed);
    }

    pub(crate) fn is_set(&self) -> bool {
        self.0.load(Ordering::Relaxed) != 0
    }
}

/// `timeout` must be able to end a run even if nobody reads its output.
fn die_soon_after_sigterm() -> std::io::Result<()> {
    Signals::new([Signal::SIGTERM as i32])?.forever().next();
    std::thread::sleep(TIME_AFTER_SIGTERM);
    signal_hook::low_level::emulate_default_handler(Signal::SIGTERM as i32)
}
