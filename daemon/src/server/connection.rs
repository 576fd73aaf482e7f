//! One client: its requests in order, with its notifications between the answers.

use std::io;
use std::rc::Rc;
use std::task::Poll;
use std::time::Duration;

use tokio::io::AsyncReadExt;
use tokio::net::UnixStream;
use tokio::sync::watch;
use tokio::task::JoinHandle;
use tokio::time::Instant;
use tracing::Instrument;
use twenty48_shared::protocol::call::{self, Request};
use twenty48_shared::protocol::{Error, ErrorCode, Notification, Reason, ShutdownNotice};

use super::batch_answer::BatchAnswer;
use super::heartbeat::Heartbeat;
use super::lines::{Line, Lines};
use super::rpc::{self, Id, Incoming, Message};
use super::transport::Transport;
use crate::handlers::{self, Answer, Context, Daemon, Handling};
use crate::memory_budget::Reservation;
use crate::subscribers::write_notification;

/// How long one client's pipelined requests may keep the others waiting.
const TIME_SLICE: Duration = Duration::from_micros(500);
/// Answers are sent together, until they are this many bytes.
const FLUSH_AT: usize = 32 << 10;
/// How many pipelined moves may share a write.
const MOVES_PER_WRITE: usize = 32;
const PROGRESS_EVERY: Duration = Duration::from_millis(200);

pub(super) struct Connection {
    cx: Rc<Context>,
    transport: Transport,
    heartbeat: Heartbeat,
    stop_reason: watch::Receiver<Option<Reason>>,
    lines: Lines,
    room_for_lines: Reservation,
    /// `move` requests that have arrived together and are not played yet.
    waiting_moves: Vec<(Id, call::Move)>,
}

impl Connection {
    pub(super) fn new(stream: UnixStream, daemon: &Rc<Daemon>, heartbeat: Heartbeat) -> Self {
        Self {
            cx: Context::new(daemon),
            transport: Transport::new(stream),
            heartbeat,
            stop_reason: daemon.stop_reason.subscribe(),
            lines: Lines::default(),
            room_for_lines: daemon.transfers.empty_reservation(),
            waiting_moves: Vec::new(),
        }
    }

    pub(super) async fn serve(mut self) {
        // A client that goes away is no error of ours.
        let is_connected = self.read_requests().await.is_ok();
        self.cx.progress.cancel();
        let reason = *self.stop_reason.borrow();
        let Some(reason) = reason.filter(|_| is_connected) else {
            handlers::unsubscribe(&self.cx);
            return;
        };
        if !self.cx.has_asked_to_stop.get() {
            self.cx.outbox.drain_into(&mut self.transport.out);
            write_notification(&mut self.transport.out, &Notification::Shutdown(ShutdownNotice { reason }));
        }
        let _ = self.transport.flush().await;
        self.transport.keep_open_until_exit();
    }

    fn is_stopping(&self) -> bool {
        self.stop_reason.borrow().is_some()
    }

    async fn read_requests(&mut self) -> io::Result<()> {
        while !self.is_stopping() {
            tokio::select! {
                biased;
                count = self.transport.stream.read_buf(self.lines.room()) => {
                    if count? == 0 {
                        return self.after_end_of_input().await;
                    }
                    self.answer_lines().await?;
                }
                () = self.cx.outbox.ready() => self.flush().await?,
                _ = self.stop_reason.changed() => {}
            }
        }
        Ok(())
    }

    /// A client that has closed only its writing half still gets its answers and notifications.
    async fn after_end_of_input(&mut self) -> io::Result<()> {
        self.lines.end();
        self.answer_lines().await?;
        while !self.is_stopping() && self.cx.daemon.sessions.subscribers.includes(&self.cx.outbox) {
            tokio::select! {
                error = self.transport.hang_up() => return Err(error),
                () = self.cx.outbox.ready() => self.flush().await?,
                _ = self.stop_reason.changed() => {}
            }
        }
        Ok(())
    }

    /// Answers every whole line that has arrived.
    async fn answer_lines(&mut self) -> io::Result<()> {
        let mut slice_began = Instant::now();
        while !self.is_stopping() {
            match self
                .lines
                .next()
                .map(|line| if let Line::Whole(line) = line { rpc::parse(line) } else { rpc::too_long() })
            {
                None => break,
                Some(Incoming::Single(Message { id, request: Ok(Request::Move(call)) }))
                    if self.waiting_moves.len() < MOVES_PER_WRITE =>
                {
                    self.waiting_moves.push((id, call));
                    continue;
                }
                Some(Incoming::Batch(messages)) => {
                    self.answer_waiting_moves().await?;
                    self.answer_batch(messages).await?;
                }
                Some(Incoming::Single(Message { id, request })) => {
                    self.answer_waiting_moves().await?;
                    self.answer(id, request).await?;
                }
            }
            if self.transport.out.len() >= FLUSH_AT || slice_began.elapsed() >= TIME_SLICE {
                self.flush().await?;
                tokio::task::yield_now().await;
                slice_began = Instant::now();
            }
        }
        self.answer_waiting_moves().await?;
        if let Err(error) = self.room_for_lines.resize(self.lines.unfinished_bytes()) {
            self.lines.drop_unfinished();
            let _ = self.room_for_lines.resize(0);
            self.answer(rpc::unknown_id(), Err(error)).await?;
        }
        self.flush().await
    }

    async fn answer_waiting_moves(&mut self) -> io::Result<()> {
        let (ids, calls): (Vec<_>, Vec<_>) = self.waiting_moves.drain(..).unzip();
        let (mut ids, mut calls) = (ids.into_iter(), calls.into_iter());
        if calls.len() > 1 {
            let cx = self.cx.clone();
            let play = async move { (handlers::play_batch(&cx, calls.as_slice()).await, calls) };
            let (replies, all) =
                self.wait_for(play, Handling::ToCompletion).await?.ok_or(io::ErrorKind::Interrupted)?;
            calls = all;
            for (reply, (id, _)) in replies.iter().zip(ids.by_ref().zip(&mut calls)) {
                id.iter().for_each(|id| rpc::write_result(&mut self.transport.out, id, reply));
            }
        }
        for (id, call) in ids.zip(calls) {
            self.answer(id, Ok(Request::Move(call))).await?;
        }
        Ok(())
    }

    /// The requests are carried out in order, and other clients may come between them.
    async fn answer_batch(&mut self, messages: Vec<Message>) -> io::Result<()> {
        let mut answer = BatchAnswer::new(&self.cx.daemon.transfers);
        for Message { id, request } in messages {
            let may_run = if self.is_stopping() { Err(stopped()) } else { answer.check_room() };
            let outcome = self.carry_out(may_run.and(request)).await?;
            id.iter().for_each(|id| answer.add(id, &outcome));
            tokio::task::yield_now().await;
        }
        if let Some(line) = answer.line() {
            self.transport.flush_with(&line).await?;
        }
        self.after_answer();
        Ok(())
    }

    async fn answer(&mut self, id: Id, request: Result<Request, Error>) -> io::Result<()> {
        let outcome = self.carry_out(request).await?;
        let out = &mut self.transport.out;
        match (id, &outcome) {
            (None, _) => {}
            (Some(id), Ok(answer)) if answer.json.len() >= FLUSH_AT => {
                rpc::begin_result(out, &id);
                self.transport.flush_with(&[&answer.json, rpc::END]).await?;
            }
            (Some(id), _) => rpc::write_outcome(out, &id, &outcome),
        }
        self.after_answer();
        Ok(())
    }

    /// The outer error is the connection's, and the inner one the request's.
    async fn carry_out(&mut self, request: Result<Request, Error>) -> io::Result<Result<Answer, Error>> {
        let began = Instant::now();
        let span = tracing::debug_span!("request", method = request.as_ref().map_or("none", Request::method));
        tracing::trace!(parent: &span, ?request, "received");
        let outcome = match request {
            Ok(request) => {
                let handling = Handling::of(&request);
                let work = handlers::handle(self.cx.clone(), request).instrument(span.clone());
                self.wait_for(work, handling).await?.unwrap_or_else(|| Err(stopped()))
            }
            Err(error) => Err(error),
        };
        let error = outcome.as_ref().err().map(|error| &error.message);
        tracing::debug!(parent: &span, elapsed = ?began.elapsed(), error, "answered");
        Ok(outcome)
    }

    fn after_answer(&mut self) {
        self.cx.outbox.drain_into(&mut self.transport.out);
        if self.cx.wants_signs_of_life.get() {
            self.transport.start_signs_of_life(&self.heartbeat);
        }
    }

    /// Runs a request to its end. `None` if it is a job, and was cancelled because the daemon stops.
    async fn wait_for<T: 'static>(
        &mut self,
        work: impl Future<Output = T> + 'static,
        handling: Handling,
    ) -> io::Result<Option<T>> {
        self.cx.progress.set(0, 0);
        // Most requests need no waiting.
        let mut work = Box::pin(work);
        if let Poll::Ready(outcome) =
            std::future::poll_fn(|waker| Poll::Ready(work.as_mut().poll(waker))).await
        {
            return Ok(Some(outcome));
        }
        // In a task of its own, the request goes on while this client does not read, and so holds up nobody else.
        let mut task = tokio::task::spawn_local(work);
        let outcome = self.wait_for_task(&mut task, handling).await;
        if handling != Handling::ToCompletion {
            task.abort();
        } else if outcome.is_err() {
            // It may still add a subscription, which must not outlive the connection.
            let _ = task.await;
        }
        outcome
    }

    async fn wait_for_task<T>(
        &mut self,
        task: &mut JoinHandle<T>,
        handling: Handling,
    ) -> io::Result<Option<T>> {
        let is_job = handling != Handling::ToCompletion;
        let wants_progress = handling == Handling::JobWithProgress || self.cx.wants_signs_of_life.get();
        let mut next_progress = Instant::now() + PROGRESS_EVERY;
        loop {
            // Earlier answers go out now. The notifications of a change follow its answer, but a job's cannot wait.
            if is_job {
                self.cx.outbox.drain_into(&mut self.transport.out);
            }
            self.transport.flush().await?;
            tokio::select! {
                biased;
                outcome = &mut *task => return Ok(outcome.ok()),
                () = self.cx.outbox.ready(), if is_job => {}
                _ = self.stop_reason.wait_for(Option::is_some), if is_job => return Ok(None),
                error = self.transport.hang_up(), if is_job => return Err(error),
                () = tokio::time::sleep_until(next_progress), if wants_progress => {
                    next_progress = Instant::now() + PROGRESS_EVERY;
                    write_notification(&mut self.transport.out, &Notification::Progress(self.cx.progress.get()));
                }
            }
        }
    }

    async fn flush(&mut self) -> io::Result<()> {
        self.cx.outbox.drain_into(&mut self.transport.out);
        self.transport.flush().await
    }
}

fn stopped() -> Error {
    Error::new(ErrorCode::NoDaemon, "the daemon was stopped").hint("run the command again")
}
