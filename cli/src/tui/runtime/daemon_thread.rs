//! The thread that owns the main connection, so that the screen never waits for the daemon.

use std::io;
use std::os::fd::{AsFd, BorrowedFd};
use std::time::{Duration, Instant};

use twenty48_shared::protocol::{Error, ErrorCode};

use super::mailbox::{Mailbox, Sender, mailbox, wait_for_any};
use crate::client::Client;
use crate::screen::effect::Request;
use crate::tui::event::Event;

/// A request that takes longer than this says so on the screen.
const BUSY_AFTER: Duration = Duration::from_millis(500);

pub(super) enum Report {
    /// An answer comes after the notifications that its request has caused.
    Events(Vec<Event>),
    /// Somebody stopped the daemon on purpose.
    Stopped,
    /// No daemon can be reached any more.
    Lost(Error),
}

pub(super) struct DaemonThread {
    requests: Sender<Request>,
    reports: Mailbox<Report>,
}

impl DaemonThread {
    pub(super) fn start(client: Client) -> io::Result<Self> {
        let (requests, inbox) = mailbox()?;
        let (outbox, reports) = mailbox()?;
        std::thread::Builder::new().name("daemon".into()).spawn(move || {
            let mut client = client;
            let error = serve(&mut client, &inbox, &outbox).err();
            outbox.send(error.filter(|_| !client.was_daemon_stopped()).map_or(Report::Stopped, Report::Lost));
        })?;
        Ok(Self { requests, reports })
    }

    pub(super) fn request(&self, request: Request) {
        self.requests.send(request);
    }

    pub(super) fn take_reports(&self) -> Vec<Report> {
        self.reports.take_all()
    }
}

impl AsFd for DaemonThread {
    fn as_fd(&self) -> BorrowedFd<'_> {
        self.reports.as_fd()
    }
}

fn serve(client: &mut Client, requests: &Mailbox<Request>, reports: &Sender<Report>) -> Result<(), Error> {
    while !client.was_daemon_stopped() {
        // A replay has no subscription, and must not start a new daemon when somebody stops this one.
        let [has_messages, has_requests] = match client.expects_messages() {
            true => wait_for_any([client.as_fd(), requests.as_fd()], None),
            false => [false, wait_for_any([requests.as_fd()], None) == [true]],
        };
        if has_messages {
            client.receive()?;
            reports.send(Report::Events(notifications(client)));
        }
        for request in if has_requests { requests.take_all() } else { Vec::new() } {
            let began = Instant::now();
            let on_progress = &|_| {
                if began.elapsed() > BUSY_AFTER {
                    reports.send(Report::Events(vec![Event::DaemonBusy]));
                }
            };
            let answer = request.send(client, on_progress);
            // Neither a slow daemon nor a lost answer is a reason to quit, as long as a daemon can be reached.
            if answer.result.as_ref().is_err_and(|error| error.code == ErrorCode::NoDaemon)
                && !client.has_unanswered_call()
            {
                client.reconnect()?;
            }
            let mut events = notifications(client);
            events.push(Event::Answer(answer));
            reports.send(Report::Events(events));
        }
    }
    Ok(())
}

pub(super) fn notifications(client: &mut Client) -> Vec<Event> {
    let reconnected = std::mem::take(&mut client.has_reconnected).then_some(Event::Reconnected);
    reconnected
        .into_iter()
        .chain(std::iter::from_fn(|| client.next_notification()).map(Event::Notification))
        .collect()
}
