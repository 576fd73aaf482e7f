//! Signs of life while the serving thread is held up, as by a slow disk. They come from a thread of their own, and
//! only to the connections that have asked for them.

use std::collections::BTreeMap;
use std::os::fd::RawFd;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::{self, Thread};
use std::time::Duration;

use nix::sys::socket::{MsgFlags, send};
use twenty48_shared::protocol::{Notification, Progress};

use crate::subscribers::write_notification;

const INTERVAL: Duration = Duration::from_millis(500);

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Stream {
    BetweenLines,
    /// A part of a line may have been sent, so nothing else can be.
    BeingWritten,
}

#[derive(Default)]
struct Shared {
    listeners: Mutex<BTreeMap<RawFd, Stream>>,
    is_busy: AtomicBool,
    /// Whether the serving thread has woken since the last interval. If not, this one sleeps on no timer.
    was_active: AtomicBool,
}

#[derive(Clone)]
pub(crate) struct Heartbeat {
    shared: Arc<Shared>,
    thread: Thread,
}

/// A connection's place among the listeners. It must be dropped before its descriptor is closed.
pub(super) struct Listener {
    shared: Arc<Shared>,
    descriptor: RawFd,
}

impl Heartbeat {
    pub(crate) fn start() -> std::io::Result<Self> {
        let shared = Arc::new(Shared::default());
        let for_thread = shared.clone();
        let thread = thread::Builder::new().spawn(move || for_thread.run())?.thread().clone();
        Ok(Self { shared, thread })
    }

    pub(crate) fn serving_thread_wakes(&self) {
        self.shared.is_busy.store(true, Ordering::SeqCst);
        if !self.shared.was_active.swap(true, Ordering::SeqCst) {
            self.thread.unpark();
        }
    }

    pub(crate) fn serving_thread_sleeps(&self) {
        self.shared.is_busy.store(false, Ordering::SeqCst);
    }

    pub(super) fn listen(&self, descriptor: RawFd) -> Listener {
        let listener = Listener { shared: self.shared.clone(), descriptor };
        listener.set(Stream::BetweenLines);
        listener
    }
}

impl Listener {
    pub(super) fn set(&self, stream: Stream) {
        self.shared.listeners().insert(self.descriptor, stream);
    }
}

impl Drop for Listener {
    fn drop(&mut self) {
        self.shared.listeners().remove(&self.descriptor);
    }
}

impl Shared {
    fn listeners(&self) -> MutexGuard<'_, BTreeMap<RawFd, Stream>> {
        self.listeners.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn run(&self) {
        let mut line = Vec::new();
        write_notification(&mut line, &Notification::Progress(Progress::default()));
        loop {
            while !self.was_active.swap(false, Ordering::SeqCst) && !self.is_busy.load(Ordering::SeqCst) {
                thread::park();
            }
            thread::sleep(INTERVAL);
            if self.is_busy.load(Ordering::SeqCst) {
                for (&descriptor, _) in
                    self.listeners().iter().filter(|(_, stream)| **stream == Stream::BetweenLines)
                {
                    // A socket takes so short a line whole or not at all.
                    let _ = send(descriptor, &line, MsgFlags::MSG_DONTWAIT);
                }
            }
        }
    }
}
