//! Who may connect, and how many.

use std::cell::RefCell;
use std::fs::File;
use std::io::Write;
use std::os::fd::AsRawFd;
use std::time::Duration;

use nix::sys::resource::{Resource, getrlimit};
use nix::sys::socket::{MsgFlags, recv};
use serde_json::value::RawValue;
use tokio::net::UnixStream;
use tokio::sync::{Semaphore, SemaphorePermit};
use twenty48_shared::protocol::call::Request;
use twenty48_shared::protocol::{Error, ErrorCode};

use super::rpc::{self, Incoming};

const MAX_CONNECTIONS: usize = 512;
/// How many more may be there to ask for the status, or to stop the daemon.
const MAX_URGENT_CONNECTIONS: usize = 8;
/// How long a connection past the limit has to say that it is urgent.
const TIME_TO_ASK: Duration = Duration::from_millis(200);

pub(super) struct Admission {
    limit: usize,
    ordinary: Semaphore,
    urgent: Semaphore,
    /// Closed when no other descriptor is left, so that one client can still be told so.
    spare_descriptor: RefCell<Option<File>>,
}

impl Admission {
    /// Connections may take half of the descriptors, so that files can still be opened.
    pub(super) fn new() -> Self {
        let descriptors = getrlimit(Resource::RLIMIT_NOFILE).map_or(u64::MAX, |(soft, _)| soft);
        let limit = (descriptors / 2).min(MAX_CONNECTIONS as u64) as usize;
        let admission = Self {
            limit,
            ordinary: Semaphore::new(limit),
            urgent: Semaphore::new(MAX_URGENT_CONNECTIONS),
            spare_descriptor: RefCell::default(),
        };
        admission.reserve_a_descriptor();
        admission
    }

    /// Returns whether one was in reserve.
    pub(super) fn free_a_descriptor(&self) -> bool {
        self.spare_descriptor.take().is_some()
    }

    pub(super) fn reserve_a_descriptor(&self) {
        let mut spare = self.spare_descriptor.borrow_mut();
        *spare = spare.take().or_else(|| File::open("/dev/null").ok());
    }

    /// The connection with its place, or `None` once it has been told why it is refused.
    pub(super) async fn admit(&self, stream: UnixStream) -> Option<(UnixStream, SemaphorePermit<'_>)> {
        if !stream.peer_cred().is_ok_and(|peer| peer.uid() == nix::unistd::geteuid().as_raw()) {
            tracing::warn!("refused a connection of another user");
            refuse(stream, Error::new(ErrorCode::Failed, "this daemon belongs to another user"));
            return None;
        }
        if let Ok(permit) = self.ordinary.try_acquire() {
            return Some((stream, permit));
        }
        if let Ok(permit) = self.urgent.try_acquire()
            && is_urgent(&stream).await
        {
            return Some((stream, permit));
        }
        let message = format!("the daemon is at its limit of {} connections", self.limit);
        let hint = "close some of them, or end them all with: 2048 daemon stop";
        refuse(stream, Error::new(ErrorCode::TooManyConnections, message).hint(hint));
        None
    }
}

/// Looks at the first request, and leaves it to be read again.
async fn is_urgent(stream: &UnixStream) -> bool {
    let _ = tokio::time::timeout(TIME_TO_ASK, stream.readable()).await;
    let mut bytes = [0; 256];
    let count =
        recv(stream.as_raw_fd(), &mut bytes, MsgFlags::MSG_PEEK | MsgFlags::MSG_DONTWAIT).unwrap_or(0);
    let line = bytes[..count].split(|&byte| byte == b'\n').next().unwrap_or_default();
    let Incoming::Single(message) = rpc::parse(line) else { return false };
    matches!(message.request, Ok(Request::Hello(hello)) if hello.urgent)
}

fn refuse(stream: UnixStream, error: Error) {
    let mut line = Vec::new();
    rpc::write_outcome(&mut line, RawValue::NULL, &Err(error));
    // A new socket always has room for one line.
    let _ = stream.into_std().and_then(|mut stream| stream.write_all(&line));
}
