//! Runs one job at a time, on a thread and a connection of its own. Closing that connection ends the daemon's work.

use std::io;
use std::net::Shutdown;
use std::os::fd::{AsFd, BorrowedFd};
use std::os::unix::net::UnixStream;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, mpsc};

use twenty48_shared::paths::Paths;
use twenty48_shared::protocol::{Error, ErrorCode};

use super::mailbox::{Mailbox, Sender, mailbox};
use crate::client::Client;
use crate::screen::effect::{Answer, Request};
use crate::tui::event::Event;

pub(super) struct JobRunner {
    paths: Paths,
    /// Makes the event that ends a job.
    ended: fn(Answer) -> Event,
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
    pub(super) fn new(paths: Paths, ended: fn(Answer) -> Event) -> io::Result<Self> {
        let (sender, events) = mailbox()?;
        Ok(Self { paths, ended, current: Arc::default(), sender, events })
    }

    pub(super) fn start(&self, request: Request) {
        self.cancel();
        let number = lock(&self.current).number;
        let worker = Worker {
            number,
            paths: self.paths.clone(),
            current: self.current.clone(),
            events: self.sender.clone(),
        };
        let ended = self.ended;
        // The request is handed over only once there is a thread, because without one it must fail.
        let (hand_over, take_over) = mpsc::channel();
        let run = move || {
            if let Ok(request) = take_over.recv() {
                worker.events.send((number, ended(worker.run(request))));
            }
        };
        match std::thread::Builder::new().name("job".into()).spawn(run) {
            Ok(_) => drop(hand_over.send(request)),
            Err(cause) => {
                let error = Error::no_thread(&cause);
                self.sender.send((number, ended(request.fail(error))));
            }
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
    fn run(&self, request: Request) -> Answer {
        let mut client = match self.connect() {
            Ok(client) => client,
            Err(error) => return request.fail(error),
        };
        let answer = request.send(&mut client, &|progress| {
            // A heartbeat has no total.
            if progress.total > 0 {
                self.events.send((self.number, Event::JobProgress(progress)));
            }
        });
        let mut current = lock(&self.current);
        if current.number == self.number {
            current.socket = None;
        }
        answer
    }

    /// Leaves a copy of the socket with the runner, which cancels the job by shutting it down.
    fn connect(&self) -> Result<Client, Error> {
        let client = Client::connect(&self.paths)?.without_retries();
        let socket = client.as_fd().try_clone_to_owned();
        let socket = socket.map_err(|cause| Error::new(ErrorCode::NoDaemon, cause.to_string()))?;
        let mut current = lock(&self.current);
        if current.number != self.number {
            return Err(Error::new(ErrorCode::Failed, "the job was cancelled"));
        }
        current.socket = Some(socket.into());
        Ok(client)
    }
}
