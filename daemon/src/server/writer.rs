//! The bytes that go to one client.

use std::io;
use std::os::fd::AsFd;

use tokio::io::{AsyncWriteExt, Interest};
use tokio::net::UnixStream;
use tokio::net::unix::WriteHalf;

use super::progress::Registration;
use crate::store::Outbox;

/// What the buffer keeps between writes.
const KEPT_CAPACITY: usize = 64 << 10;

pub(super) struct Writer<'a> {
    stream: WriteHalf<'a>,
    pub(super) registration: Registration,
    /// Whole lines, of which the first `sent` bytes have gone out.
    pub(super) out: Vec<u8>,
    sent: usize,
}

impl<'a> Writer<'a> {
    pub(super) fn new(stream: WriteHalf<'a>, registration: Registration) -> Self {
        Self { stream, registration, out: Vec::new(), sent: 0 }
    }

    /// If it is cancelled, the next call goes on where it has stopped.
    pub(super) async fn flush(&mut self) -> io::Result<()> {
        if !self.out.is_empty() {
            self.registration.update(|receiver| receiver.is_mid_line = true);
            while self.sent < self.out.len() {
                self.sent += self.stream.write(&self.out[self.sent..]).await?;
            }
            self.registration.update(|receiver| receiver.is_mid_line = false);
            self.sent = 0;
            self.out.clear();
            self.out.shrink_to(KEPT_CAPACITY);
        }
        Ok(())
    }

    /// Sends notifications as they come, until the client has gone.
    pub(super) async fn forward(&mut self, outbox: &Outbox) -> io::Error {
        let mut hang_up = std::pin::pin!(hang_up(self.stream.as_ref().as_fd().try_clone_to_owned()));
        loop {
            outbox.drain_into(&mut self.out);
            if let Err(error) = self.flush().await {
                return error;
            }
            tokio::select! {
                biased;
                () = outbox.ready() => {}
                () = &mut hang_up => return io::ErrorKind::BrokenPipe.into(),
            }
        }
    }
}

/// Waits until the client has closed both halves. A read cannot tell that from a close of the writing half.
///
/// It takes a second descriptor, whose readiness can be cleared without stalling the stream's own writes.
async fn hang_up(descriptor: io::Result<std::os::fd::OwnedFd>) {
    let wait = async {
        let watched = UnixStream::from_std(descriptor?.into())?;
        while !watched.ready(Interest::WRITABLE).await?.is_write_closed() {
            let _ = watched.try_io(Interest::WRITABLE, || Err::<(), _>(io::ErrorKind::WouldBlock.into()));
        }
        io::Result::Ok(())
    };
    // Without a free descriptor the hang-up shows only at the next write.
    if wait.await.is_err() {
        std::future::pending().await
    }
}
