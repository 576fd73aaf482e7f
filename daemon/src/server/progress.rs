//! Sends the `progress` notifications. That has a thread of its own, so that they also come while a slow disk holds up the
//! serving thread.

use std::collections::BTreeMap;
use std::os::fd::RawFd;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::{self, Thread};
use std::time::{Duration, Instant};

use nix::sys::socket::{MsgFlags, send};
use twenty48_shared::protocol::Notification;

use crate::store::write_notification;
use crate::worker::ProgressReporter;

const INTERVAL: Duration = Duration::from_millis(200);

/// What this thread knows of one connection.
#[derive(Default)]
pub(super) struct Receiver {
    pub(super) progress: ProgressReporter,
    /// Set during a request whose client wants to hear of its progress.
    pub(super) waiting_since: Option<Instant>,
    /// It also wants to hear that the daemon is too busy to read its request.
    pub(super) wants_heartbeat: bool,
    /// A part of a line may have been sent, so nothing else can be.
    pub(super) is_mid_line: bool,
}

#[derive(Default)]
struct Shared {
    receivers: Mutex<BTreeMap<RawFd, Receiver>>,
    is_serving: AtomicBool,
    /// Whether the serving thread has woken since the last interval.
    has_woken: AtomicBool,
}

#[derive(Clone)]
pub(crate) struct ProgressSender {
    shared: Arc<Shared>,
    thread: Thread,
}

impl ProgressSender {
    pub(crate) fn start() -> std::io::Result<Self> {
        let shared = Arc::new(Shared::default());
        let for_thread = shared.clone();
        let thread = thread::Builder::new().spawn(move || for_thread.run())?.thread().clone();
        Ok(Self { shared, thread })
    }

    pub(crate) fn serving_thread_wakes(&self) {
        self.shared.is_serving.store(true, SeqCst);
        if !self.shared.has_woken.swap(true, SeqCst) {
            self.thread.unpark();
        }
    }

    pub(crate) fn serving_thread_sleeps(&self) {
        self.shared.is_serving.store(false, SeqCst);
    }

    pub(super) fn register(&self, descriptor: RawFd, progress: ProgressReporter) -> Registration {
        self.shared.receivers().insert(descriptor, Receiver { progress, ..Receiver::default() });
        Registration { shared: self.shared.clone(), descriptor }
    }
}

/// It must be dropped before its descriptor is closed.
pub(super) struct Registration {
    shared: Arc<Shared>,
    descriptor: RawFd,
}

impl Registration {
    pub(super) fn update(&self, change: impl FnOnce(&mut Receiver)) {
        self.shared.receivers().entry(self.descriptor).and_modify(change);
    }
}

impl Drop for Registration {
    fn drop(&mut self) {
        self.shared.receivers().remove(&self.descriptor);
    }
}

impl Shared {
    fn receivers(&self) -> MutexGuard<'_, BTreeMap<RawFd, Receiver>> {
        self.receivers.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn run(&self) {
        loop {
            // At rest, this thread sleeps on no timer.
            while !self.has_woken.swap(false, SeqCst)
                && !self.is_serving.load(SeqCst)
                && self.receivers().values().all(|receiver| receiver.waiting_since.is_none())
            {
                thread::park();
            }
            thread::sleep(INTERVAL);
            let is_held_up = self.is_serving.load(SeqCst) && !self.has_woken.load(SeqCst);
            for (&descriptor, receiver) in
                self.receivers().iter().filter(|(_, receiver)| !receiver.is_mid_line)
            {
                let is_waiting = receiver.waiting_since.is_some_and(|since| since.elapsed() > INTERVAL / 2);
                if is_waiting || (is_held_up && receiver.wants_heartbeat) {
                    let mut line = Vec::new();
                    write_notification(&mut line, &Notification::Progress(receiver.progress.get()));
                    // A socket takes so short a line whole or not at all.
                    let _ = send(descriptor, &line, MsgFlags::MSG_DONTWAIT);
                }
            }
        }
    }
}
