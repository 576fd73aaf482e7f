//! Signals. Their handlers only wake the loop, so that ordinary code always restores the terminal.

use std::io;
use std::os::fd::{AsFd, BorrowedFd};
use std::os::unix::net::UnixStream;

use nix::sys::signal::Signal::*;
use nix::sys::signal::{SigSet, Signal, killpg, raise};
use signal_hook::iterator::backend::SignalDelivery;
use signal_hook::iterator::exfiltrator::SignalOnly;

use crate::libc_calls;

const SIGNALS: [Signal; 12] = [
    SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGUSR1, SIGUSR2, SIGALRM, SIGXCPU, SIGWINCH, SIGTSTP, SIGCONT, SIGCHLD,
];

pub(super) struct Signals(SignalDelivery<UnixStream, SignalOnly>);

impl Signals {
    /// Call this before curses starts, which installs handlers of its own for the signals that have none.
    pub(super) fn catch() -> io::Result<Self> {
        let (reader, writer) = UnixStream::pair()?;
        let delivery =
            SignalDelivery::with_pipe(reader, writer, SignalOnly, SIGNALS.map(|signal| signal as i32))?;
        // Our parent may have left some blocked.
        SigSet::from_iter(SIGNALS).thread_unblock()?;
        Ok(Self(delivery))
    }

    /// Those that have come since the last call.
    pub(super) fn take_all(&mut self) -> Vec<Signal> {
        self.0.pending().filter_map(|number| number.try_into().ok()).collect()
    }

    /// Stops the whole process group, as Ctrl-Z does in a shell. This returns after `fg`.
    pub(super) fn stop_process_group(&self) {
        let stop = SigSet::from(SIGTSTP);
        // The group's signal may go to another thread, and stop us only later. This thread's own one waits until it is
        // unblocked, and is dropped if we have been stopped and continued by then.
        libc_calls::with_default_action(SIGTSTP, || {
            let _ = stop.thread_block().and(raise(SIGTSTP));
            let _ = killpg(nix::unistd::getpgrp(), SIGTSTP);
            let _ = stop.thread_unblock();
        });
    }
}

impl AsFd for Signals {
    fn as_fd(&self) -> BorrowedFd<'_> {
        self.0.get_read().as_fd()
    }
}
