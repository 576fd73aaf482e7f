//! One blocking connection, on which nothing waits without a deadline.

use std::collections::VecDeque;
use std::io::{self, ErrorKind, Read, Write};
use std::os::fd::{AsFd, BorrowedFd};
use std::os::unix::net::UnixStream;
use std::path::{Path, PathBuf};
use std::time::Duration;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use socket2::{Domain, SockAddr, Socket, Type};
use twenty48_shared::protocol::{Call, Error, ErrorCode, MAX_LINE, Notification, Progress, Reason};

use crate::platform;

/// How long the daemon may stay silent. A daemon that is busy sends `progress`, as a heartbeat.
pub(super) const DEADLINE: Duration = Duration::from_secs(4);

/// Why a call has no result.
#[derive(Debug)]
pub(crate) enum CallError {
    /// The daemon said no, or there is no point in trying again.
    Final(Error),
    /// The daemon went away, and has certainly not acted.
    Undelivered,
    /// The daemon went away, and may have acted.
    Lost,
    /// The daemon with this process id has the request, and sends neither an answer nor a heartbeat. It may still act.
    TimedOut(u32),
}

impl From<CallError> for Error {
    fn from(error: CallError) -> Self {
        match error {
            CallError::Final(error) => error,
            CallError::Undelivered => {
                Self::new(ErrorCode::NoDaemon, "the daemon went away, and did nothing").hint("try again")
            }
            CallError::Lost => Self::new(
                ErrorCode::NoDaemon,
                "the daemon went away before it answered, so the outcome is unknown",
            )
            .hint("no game is lost; before you try again, see where it stands with: 2048 show"),
            CallError::TimedOut(pid) => {
                let Self { message, hint, .. } = timeout_error(pid);
                Self::new(ErrorCode::NoDaemon, format!("{message}, so the outcome is unknown"))
                    .hint(format!("{}; before you try again, look with: 2048 show", hint.unwrap_or_default()))
            }
        }
    }
}

pub(crate) struct Connection {
    stream: UnixStream,
    pub(crate) socket: PathBuf,
    /// The process id from `hello`. Until then, that of the socket's peer.
    pub(crate) pid: u32,
    /// What the user should know of how the daemon came to run.
    pub(super) warning: Option<String>,
    received: Vec<u8>,
    /// How far `received` is known to hold no line end.
    searched: usize,
    pub(super) inbox: VecDeque<Notification>,
    pub(super) shutdown_reason: Option<Reason>,
    /// Whether the answer to a call that was given up is still to come.
    pub(super) has_unanswered_call: bool,
}

#[derive(Serialize)]
struct Request<'a, C> {
    jsonrpc: &'static str,
    id: u8,
    method: &'static str,
    params: &'a C,
}

#[derive(Deserialize)]
struct Message<'a> {
    #[serde(borrow)]
    result: Option<&'a RawValue>,
    error: Option<Error>,
    method: Option<&'a RawValue>,
}

impl Connection {
    /// `None` if nobody listens there, or another user does.
    pub(super) fn open(path: &Path) -> Option<Self> {
        let socket = Socket::new(Domain::UNIX, Type::STREAM, None).ok()?;
        // Set before connecting, because that too blocks once a stopped daemon's backlog is full.
        socket.set_write_timeout(Some(DEADLINE)).and(socket.set_read_timeout(Some(DEADLINE))).ok()?;
        socket.connect(&SockAddr::unix(path).ok()?).ok()?;
        let stream = UnixStream::from(socket);
        let peer = platform::peer(&stream).ok()?;
        (peer.uid == nix::unistd::geteuid()).then(|| Self {
            stream,
            socket: path.into(),
            pid: peer.pid,
            warning: None,
            received: Vec::new(),
            searched: 0,
            inbox: VecDeque::new(),
            shutdown_reason: None,
            has_unanswered_call: false,
        })
    }

    /// All progress goes to `on_progress`. Other notifications stay in the inbox.
    pub(crate) fn call<C: Call>(
        &mut self,
        call: &C,
        mut on_progress: impl FnMut(Progress),
    ) -> Result<C::Reply, CallError> {
        self.send(call)?;
        loop {
            if let Some(reply) = self.take_answer()? {
                return Ok(reply);
            }
            self.inbox.retain(|notification| match notification {
                Notification::Progress(progress) => {
                    on_progress(*progress);
                    false
                }
                _ => true,
            });
            self.receive()?;
        }
    }

    /// Each call is answered before the next is sent, so one id serves for all.
    fn send<C: Call>(&mut self, call: &C) -> Result<(), CallError> {
        if self.has_unanswered_call {
            return Err(CallError::Final(timeout_error(self.pid)));
        }
        let request = Request { jsonrpc: "2.0", id: 1, method: C::METHOD, params: call };
        let mut line = serde_json::to_vec(&request).map_err(protocol_error)?;
        if line.len() > MAX_LINE {
            let error = Error::new(ErrorCode::TooLarge, "the request is longer than the limit of 1 MiB");
            return Err(CallError::Final(error.hint("send it in parts")));
        }
        line.push(b'\n');
        match self.stream.write_all(&line) {
            Err(error) if error.kind() == ErrorKind::WouldBlock => {
                Err(CallError::Final(timeout_error(self.pid)))
            }
            Err(_) => {
                // Read what the daemon sent before it closed: an error, or a shutdown notification.
                while self.receive().is_ok() {}
                self.take_answer::<serde::de::IgnoredAny>()?;
                Err(CallError::Undelivered)
            }
            Ok(()) => Ok(()),
        }
    }

    /// Reads once. It blocks, up to the deadline, unless `poll` has found the connection readable.
    pub(super) fn receive(&mut self) -> Result<(), CallError> {
        let mut chunk = [0; 8 << 10];
        match self.stream.read(&mut chunk) {
            Ok(count @ 1..) => self.received.extend_from_slice(&chunk[..count]),
            Err(error) if error.kind() == ErrorKind::Interrupted => {}
            Err(error) if error.kind() == ErrorKind::WouldBlock => {
                self.has_unanswered_call = true;
                return Err(CallError::TimedOut(self.pid));
            }
            // A daemon that has announced its shutdown has answered all that it acted on.
            _ => {
                return Err(if self.shutdown_reason.is_some() {
                    CallError::Undelivered
                } else {
                    CallError::Lost
                });
            }
        }
        Ok(())
    }

    /// Goes through the whole lines received: notifications go to the inbox, and an answer is returned.
    pub(super) fn take_answer<R: DeserializeOwned>(&mut self) -> Result<Option<R>, CallError> {
        let Some(last) = self.received[self.searched..].iter().rposition(|&byte| byte == b'\n') else {
            self.searched = self.received.len();
            return Ok(None);
        };
        let rest = self.received.split_off(self.searched + last + 1);
        let lines = std::mem::replace(&mut self.received, rest);
        self.searched = 0;
        let mut answer = Ok(None);
        for line in lines.split_inclusive(|&byte| byte == b'\n') {
            let message: Message = serde_json::from_slice(line).map_err(protocol_error)?;
            if message.method.is_none() && std::mem::take(&mut self.has_unanswered_call) {
                // Whoever gave up on it learns the outcome from the notifications.
                continue;
            } else if let Some(error) = message.error {
                answer = Err(CallError::Final(error));
            } else if message.method.is_none() {
                answer = serde_json::from_str(message.result.map_or("null", RawValue::get))
                    .map(Some)
                    .map_err(protocol_error);
            } else {
                match serde_json::from_slice(line) {
                    Ok(Notification::Shutdown(notice)) => self.shutdown_reason = Some(notice.reason),
                    Ok(notification) => self.inbox.push_back(notification),
                    // Passing over a state would leave the screen on another game than the current one.
                    Err(cause) if message.method.is_some_and(|name| name.get() == "\"state\"") => {
                        return Err(protocol_error(cause));
                    }
                    // A later release may have more to say.
                    Err(_) => {}
                }
            }
        }
        answer
    }

    /// Waits until the daemon has closed the connection, which it does by exiting.
    pub(super) fn await_end(&mut self) -> Result<(), Error> {
        match io::copy(&mut self.stream, &mut io::sink()) {
            Err(error) if error.kind() == ErrorKind::WouldBlock => Err(timeout_error(self.pid)),
            _ => Ok(()),
        }
    }
}

pub(super) fn timeout_error(pid: u32) -> Error {
    let message = format!("the daemon has not answered for {} seconds", DEADLINE.as_secs());
    Error::new(ErrorCode::NoDaemon, message)
        .hint(format!("it may be stopped; wake it with: kill -CONT {pid}"))
}

impl AsFd for Connection {
    fn as_fd(&self) -> BorrowedFd<'_> {
        self.stream.as_fd()
    }
}

fn protocol_error(cause: serde_json::Error) -> CallError {
    let error = Error::new(ErrorCode::Failed, format!("cannot understand the daemon: {cause}"));
    CallError::Final(error.hint("it may be newer than this 2048; upgrade, or run: 2048 daemon stop"))
}
