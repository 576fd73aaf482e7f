//! Runs one job at a time, on a thread and a connection of its own. Closing that connection ends the daemon's work.

use std::io;
use std::net::Shutdown;
use std::os::fd::{AsFd, BorrowedFd};
use std::os::unix::net::UnixStream;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use twenty48_shared::paths::Paths;
use twenty48_shared::protocol::{Call, Error, ErrorCode, Progress, call};

use super::mailbox::{Mailbox, Sender, mailbox};
use crate::client::{self, CallError};
use crate::tui::effect::Job;
use crate::tui::event::{Event, JobResult};

pub(super) struct JobRunner {
    paths: Paths,
    current: Arc<Mutex<Current>>,
    sender: Sender<(u64, Event)>,
    /// Each event comes with the number of its job.
    events: Mailbox<(u64, Event)>,
}

#[derive(Default)]
struct Current {
    /// Every job with a lower number is cancelled.
    number: u64,
    socket: Option<UnixStream>,
}

fn lock(current: &Mutex<Current>) -> MutexGuard<'_, Current> {
    current.lock().unwrap_or_else(PoisonError::into_inner)
}

impl JobRunner {
    pub(super) fn new(paths: Paths) -> io::Result<Self> {
        let (sender, events) = mailbox()?;
        Ok(Self { paths, current: Arc::default(), sender, events })
    }

    pub(super) fn start(&self, job: Job) {
        self.cancel();
        let number = lock(&self.current).number;
        let worker = Worker {
            number,
            paths: self.paths.clone(),
            current: self.current.clone(),
            events: self.sender.clone(),
        };
        let run = move || {
            let event = match worker.run(job) {
                Ok(JobResult::Bests(game, splits)) => Event::Bests(game, splits),
                result => Event::JobEnded(result),
            };
            worker.events.send((number, event));
        };
        if let Err(cause) = std::thread::Builder::new().name("job".into()).spawn(run) {
            let error = Error::new(ErrorCode::Failed, format!("cannot start a thread: {cause}"));
            self.sender.send((number, Event::JobEnded(Err(error))));
        }
    }

    pub(super) fn cancel(&self) {
        let mut current = lock(&self.current);
        current.number += 1;
        if let Some(socket) = current.socket.take() {
            let _ = socket.shutdown(Shutdown::Both);
        }
    }

    /// The events of the job that is not cancelled.
    pub(super) fn take_events(&self) -> Vec<Event> {
        let current = lock(&self.current).number;
        self.events
            .take_all()
            .into_iter()
            .filter(|&(number, _)| number == current)
            .map(|(_, event)| event)
            .collect()
    }
}

impl AsFd for JobRunner {
    fn as_fd(&self) -> BorrowedFd<'_> {
        self.events.as_fd()
    }
}

struct Worker {
    number: u64,
    paths: Paths,
    current: Arc<Mutex<Current>>,
    events: Sender<(u64, Event)>,
}

impl Worker {
    fn run(&self, job: Job) -> Result<JobResult, Error> {
        let is_preview = matches!(job, Job::Preview(_));
        let result = match job {
            Job::Hint(id) => self
                .call(&call::Hint { game: Some(id.into()), ..call::Hint::default() })
                .map(|hint| JobResult::Hint(Box::new(hint))),
            Job::Autoplay { game, delay } => {
                let delay_ms = delay.as_millis().try_into().unwrap_or(u16::MAX);
                self.call(&call::Auto { game: Some(game.into()), delay_ms, ..call::Auto::default() })
                    .map(|_| JobResult::AutoplayEnded)
            }
            Job::Review(id) => self
                .call(&call::Review { game: Some(id.into()), depth: None, progress: true })
                .map(|review| JobResult::Review(Box::new(review))),
            Job::ReviewFile(text) => self
                .call(&call::ReviewExport { text, progress: true })
                .map(|findings| JobResult::ReviewOfFile(Box::new(findings))),
            Job::Practice => self.call(&call::Practice { progress: true }).map(JobResult::Exercises),
            // Without them the splits are still worth showing.
            Job::Bests(table, id) => {
                let records =
                    self.call(&call::Records { table: Some(table), without: Some(id), ..Default::default() });
                let splits = records.into_iter().flat_map(|records| records.splits);
                Ok(JobResult::Bests(id, splits.map(|best| best.split).collect()))
            }
            Job::Preview(id) => self
                .call(&call::Show { game: Some(id.into()), existing: true })
                .map(|reply| JobResult::Preview(Box::new(reply))),
        };
        // Losing this connection is no reason to quit: the main connection finds the next daemon.
        result.map_err(|error| match error {
            CallError::Final(error) if error.code != ErrorCode::NoDaemon => error,
            _ if is_preview => Error::new(ErrorCode::Failed, "The preview could not be loaded"),
            _ => Error::new(ErrorCode::Failed, "The coach was interrupted"),
        })
    }

    fn call<C: Call>(&self, call: &C) -> Result<C::Reply, CallError> {
        let mut connection = client::connect(&self.paths).map_err(CallError::Final)?;
        match lock(&self.current) {
            mut current if current.number == self.number => {
                current.socket =
                    Some(connection.as_fd().try_clone_to_owned().map_err(|_| CallError::Undelivered)?.into());
            }
            _ => return Err(CallError::Undelivered),
        }
        let reply = connection.call_with_progress(call, &mut |progress: Progress| {
            // A mere sign of life has no total.
            if progress.total > 0 {
                self.events.send((self.number, Event::JobProgress(progress)));
            }
        });
        let mut current = lock(&self.current);
        if current.number == self.number {
            current.socket = None;
        }
        reply
    }
}
