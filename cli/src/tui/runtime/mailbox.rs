//! A channel between threads, and waiting with `poll` for such channels and other descriptors.

use std::io::{self, PipeReader, PipeWriter, Read, Write};
use std::os::fd::{AsFd, BorrowedFd};
use std::sync::{Arc, mpsc};
use std::time::Duration;

use nix::fcntl::{FcntlArg, OFlag, fcntl};
use nix::poll::{PollFd, PollFlags, PollTimeout, poll};

pub(super) struct Sender<T> {
    queue: mpsc::Sender<T>,
    wake_up: Arc<PipeWriter>,
}

pub(super) struct Mailbox<T> {
    queue: mpsc::Receiver<T>,
    wake_up: PipeReader,
    /// Without it, the pipe would be readable for ever once the last sender has gone.
    _writer: Arc<PipeWriter>,
}

pub(super) fn mailbox<T>() -> io::Result<(Sender<T>, Mailbox<T>)> {
    let (reader, writer) = io::pipe()?;
    for end in [reader.as_fd(), writer.as_fd()] {
        fcntl(end, FcntlArg::F_SETFL(OFlag::O_NONBLOCK))?;
    }
    let (sender, receiver) = mpsc::channel();
    let writer = Arc::new(writer);
    Ok((
        Sender { queue: sender, wake_up: writer.clone() },
        Mailbox { queue: receiver, wake_up: reader, _writer: writer },
    ))
}

impl<T> Sender<T> {
    /// A message for a thread that has ended is dropped.
    pub(super) fn send(&self, message: T) {
        if self.queue.send(message).is_ok() {
            // If the pipe is full, the other thread wakes anyway.
            let _ = (&*self.wake_up).write(&[0]);
        }
    }
}

impl<T> Clone for Sender<T> {
    fn clone(&self) -> Self {
        Self { queue: self.queue.clone(), wake_up: self.wake_up.clone() }
    }
}

impl<T> Mailbox<T> {
    pub(super) fn take_all(&self) -> Vec<T> {
        let _ = (&self.wake_up).read(&mut [0; 1024]);
        self.queue.try_iter().collect()
    }
}

impl<T> AsFd for Mailbox<T> {
    fn as_fd(&self) -> BorrowedFd<'_> {
        self.wake_up.as_fd()
    }
}

/// Returns for each source whether it is readable or closed.
pub(super) fn wait_for_any<const N: usize>(
    sources: [BorrowedFd<'_>; N],
    timeout: Option<Duration>,
) -> [bool; N] {
    // Rounded up, because `poll` counts whole milliseconds.
    let timeout = timeout.and_then(|wait| (wait + Duration::from_micros(999)).try_into().ok());
    let mut watched = sources.map(|source| PollFd::new(source, PollFlags::POLLIN));
    let _ = poll(&mut watched, timeout.unwrap_or(PollTimeout::NONE));
    watched.map(|source| source.any() == Some(true))
}
