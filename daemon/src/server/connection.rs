//! One client: its requests in order, with its notifications between the answers.

use std::io;
use std::os::fd::{AsRawFd, IntoRawFd};
use std::pin::pin;
use std::rc::Rc;
use std::time::{Duration, Instant};

use tokio::io::{AsyncBufReadExt, AsyncReadExt, BufReader};
use tokio::net::UnixStream;
use tokio::net::unix::ReadHalf;
use tokio::sync::watch;
use tracing::Instrument;
use twenty48_shared::protocol::call::Request;
use twenty48_shared::protocol::{Error, ErrorCode, MAX_LINE, Notification, Reason, ShutdownNotice};

use super::progress::ProgressSender;
use super::rpc::{self, Incoming, Message};
use super::writer::Writer;
use crate::context::{Context, Daemon, FREE_TRANSFER_BYTES, Json};
use crate::dispatch::{self, Handling};
use crate::methods::connection::unsubscribe;
use crate::store::write_notification;

/// How long one client's pipelined requests may keep the others waiting.
const TIME_SLICE: Duration = Duration::from_micros(500);
/// The answers to pipelined requests are sent together, until they are this many bytes.
const FLUSH_AT: usize = 32 << 10;
const MAX_BATCH_ANSWER: usize = 32 << 20;

pub(super) struct Connection<'a> {
    cx: Context,
    reader: BufReader<ReadHalf<'a>>,
    writer: Writer<'a>,
    stop_reason: watch::Receiver<Option<Reason>>,
    /// As much of the next line as has come.
    line: Vec<u8>,
    /// The line has been refused, and the rest of it is dropped as it comes.
    is_dropping_line: bool,
    slice_began: Instant,
}

impl Connection<'_> {
    pub(super) async fn serve(mut stream: UnixStream, daemon: &Rc<Daemon>, progress: &ProgressSender) {
        let cx = Context::new(daemon);
        let registration = progress.register(stream.as_raw_fd(), cx.progress.clone());
        let (reader, writer) = stream.split();
        let mut connection = Connection {
            cx,
            reader: BufReader::new(reader),
            writer: Writer::new(writer, registration),
            stop_reason: daemon.stop_reason.subscribe(),
            line: Vec::new(),
            is_dropping_line: false,
            slice_began: Instant::now(),
        };
        // A client that goes away is no error of ours.
        let is_connected = connection.read_requests().await.is_ok();
        let Some(reason) = connection.stop_reason().filter(|_| is_connected) else {
            unsubscribe(&connection.cx);
            return;
        };
        if !connection.cx.has_asked_to_stop.get() {
            connection.cx.outbox.drain_into(&mut connection.writer.out);
            write_notification(
                &mut connection.writer.out,
                &Notification::Shutdown(ShutdownNotice { reason }),
            );
        }
        let _ = connection.writer.flush().await;
        drop(connection);
        // The descriptor stays open until the process exits, so that the end of the stream means that the daemon is gone.
        let _ = stream.into_std().map(IntoRawFd::into_raw_fd);
    }

    fn stop_reason(&self) -> Option<Reason> {
        *self.stop_reason.borrow()
    }

    async fn read_requests(&mut self) -> io::Result<()> {
        while self.stop_reason().is_none() {
            let has_arrived = self.reader.buffer().contains(&b'\n');
            if !has_arrived || self.writer.out.len() >= FLUSH_AT {
                self.flush().await?;
            }
            self.let_others_run().await;
            // A long line is read in pieces, so that it is refused as soon as it is too long.
            let room = (MAX_LINE + 1 - self.line.len()).min(FREE_TRANSFER_BYTES / 4);
            let mut piece = (&mut self.reader).take(room as u64);
            tokio::select! {
                biased;
                count = piece.read_until(b'\n', &mut self.line) => {
                    if count? == 0 {
                        return self.after_end_of_input().await;
                    }
                }
                () = self.cx.outbox.ready() => {}
                _ = self.stop_reason.changed() => {}
            }
            if !has_arrived {
                self.cx.last_read.set(Instant::now());
            }
            self.take_line().await?;
        }
        Ok(())
    }

    /// A client that has closed only its writing half still gets its answers and notifications.
    async fn after_end_of_input(&mut self) -> io::Result<()> {
        self.line.push(b'\n');
        self.take_line().await?;
        self.flush().await?;
        if self.cx.owner().now(|store| store.is_subscribed(&self.cx.outbox)) {
            tokio::select! {
                error = self.writer.forward(&self.cx.outbox) => return Err(error),
                _ = self.stop_reason.wait_for(Option::is_some) => {}
            }
        }
        Ok(())
    }

    /// Answers the line if it is whole, and refuses it if it takes too much room.
    async fn take_line(&mut self) -> io::Result<()> {
        let is_whole = self.line.ends_with(b"\n");
        let incoming = if self.is_dropping_line || (is_whole && self.line.trim_ascii().is_empty()) {
            None
        } else if is_whole {
            Some(rpc::parse(&self.line))
        } else if self.line.len() > MAX_LINE {
            Some(rpc::refused(rpc::too_large("the request is longer than the limit of 1 MiB")))
        } else {
            match self.cx.hold_bytes(self.line.len()) {
                Ok(()) => return Ok(()),
                Err(error) => Some(rpc::refused(error)),
            }
        };
        self.is_dropping_line = !is_whole;
        self.line = Vec::new();
        match incoming {
            None => {}
            Some(Incoming::Batch(messages)) => self.answer_batch(messages).await?,
            Some(Incoming::Single(Message { id, request })) => {
                let outcome = self.carry_out(request).await?;
                id.iter().for_each(|id| rpc::write_outcome(&mut self.writer.out, id, &outcome));
            }
        }
        self.cx.outbox.drain_into(&mut self.writer.out);
        Ok(())
    }

    /// The requests are carried out in order, and other clients may come between them.
    async fn answer_batch(&mut self, messages: Vec<Message>) -> io::Result<()> {
        let mut answers = Vec::new();
        for Message { id, request } in messages {
            self.let_others_run().await;
            // This comes before the request, because one that has been carried out must get its answer.
            let may_run = match self.stop_reason() {
                Some(_) => Err(stopped()),
                None if answers.len() > MAX_BATCH_ANSWER => {
                    Err(rpc::too_large("the answers to the batch are past the limit of 32 MiB"))
                }
                None => self.cx.hold_bytes(answers.len()),
            };
            let outcome = self.carry_out(may_run.and(request)).await?;
            if let Some(id) = id {
                answers.push(if answers.is_empty() { b'[' } else { b',' });
                rpc::write_outcome(&mut answers, &id, &outcome);
                // The answers share one line.
                answers.pop();
            }
        }
        if !answers.is_empty() {
            self.writer.out.extend(answers.into_iter().chain(*b"]\n"));
        }
        Ok(())
    }

    /// The outer error is the connection's, and the inner one the request's.
    async fn carry_out(&mut self, request: Result<Request, Error>) -> io::Result<Result<Json, Error>> {
        let began = Instant::now();
        let span = tracing::debug_span!("request", method = request.as_ref().map_or("none", Request::method));
        tracing::trace!(parent: &span, ?request, "received");
        let outcome = match request {
            Ok(request) => self.wait_for(request).instrument(span.clone()).await?,
            Err(error) => Err(error),
        };
        self.writer.registration.update(|receiver| {
            receiver.waiting_since = None;
            receiver.wants_heartbeat = self.cx.wants_heartbeat.get();
        });
        let error = outcome.as_ref().err().map(|error| &error.message);
        tracing::debug!(parent: &span, elapsed = ?began.elapsed(), error, "answered");
        Ok(outcome)
    }

    /// The request goes on while this client does not read, and so holds up nobody else.
    async fn wait_for(&mut self, request: Request) -> io::Result<Result<Json, Error>> {
        let handling = Handling::of(&request);
        self.cx.progress.set(0, 0);
        if self.cx.wants_heartbeat.get() || handling == (Handling::Job { wants_progress: true }) {
            self.writer.registration.update(|receiver| receiver.waiting_since = Some(Instant::now()));
        }
        let mut work = pin!(dispatch::handle(&self.cx, request));
        if handling == Handling::ToCompletion {
            // Earlier answers go out meanwhile. The notifications of a change follow its answer.
            return Ok(tokio::select! {
                biased;
                outcome = &mut work => outcome,
                _ = self.writer.flush() => work.await,
            });
        }
        tokio::select! {
            biased;
            outcome = work => Ok(outcome),
            _ = self.stop_reason.wait_for(Option::is_some) => Ok(Err(stopped())),
            error = self.writer.forward(&self.cx.outbox) => Err(error),
        }
    }

    /// A client that always has its next request ready would otherwise keep the serving thread.
    async fn let_others_run(&mut self) {
        if self.slice_began.elapsed() >= TIME_SLICE {
            tokio::task::yield_now().await;
            self.slice_began = Instant::now();
        }
    }

    async fn flush(&mut self) -> io::Result<()> {
        self.cx.outbox.drain_into(&mut self.writer.out);
        self.writer.flush().await?;
        // Holding less never fails.
        let _ = self.cx.hold_bytes(self.line.len());
        Ok(())
    }
}

fn stopped() -> Error {
    Error::new(ErrorCode::NoDaemon, "the daemon was stopped").hint("run the command again")
}
