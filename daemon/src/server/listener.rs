//! Accepts connections until the daemon is to stop.

use std::rc::Rc;
use std::time::Duration;

use tokio::net::{UnixListener, UnixStream};
use tokio::task::JoinSet;
use tracing::Instrument;

use super::admission::Admission;
use super::connection::Connection;
use super::progress::ProgressSender;
use crate::context::Daemon;

/// How long the last answers get to reach their clients.
const CLOSE_TIMEOUT: Duration = Duration::from_secs(1);
/// A script that runs one command after another keeps its coach meanwhile.
const FREE_MEMORY_AFTER: Duration = Duration::from_millis(750);

pub(crate) struct Server {
    daemon: Rc<Daemon>,
    progress: ProgressSender,
    admission: Rc<Admission>,
    connections: JoinSet<()>,
}

impl Server {
    pub(crate) fn new(daemon: Rc<Daemon>, progress: ProgressSender) -> Self {
        Self { daemon, progress, admission: Rc::new(Admission::new()), connections: JoinSet::new() }
    }

    /// It never returns.
    pub(crate) async fn accept(&mut self, listener: &UnixListener) {
        let mut count = 0;
        let mut has_worked = false;
        loop {
            tokio::select! {
                accepted = listener.accept() => match accepted {
                    Ok((stream, _)) => {
                        count += 1;
                        has_worked = true;
                        self.serve(stream, count);
                    }
                    Err(_) if self.admission.free_a_descriptor() => {}
                    Err(error) => {
                        tracing::warn!("cannot accept a connection: {error}");
                        // Most likely no descriptor is left, and trying again at once would spin.
                        tokio::time::sleep(Duration::from_millis(100)).await;
                    }
                },
                Some(_) = self.connections.join_next() => self.admission.reserve_a_descriptor(),
                () = tokio::time::sleep(FREE_MEMORY_AFTER), if has_worked && self.connections.is_empty() => {
                    has_worked = false;
                    self.daemon.coaches.free_memory();
                }
            }
        }
    }

    /// Waits a moment for the connections to tell their clients why the daemon stops.
    pub(crate) async fn close(mut self) {
        let _ = tokio::time::timeout(CLOSE_TIMEOUT, async {
            while self.connections.join_next().await.is_some() {}
        })
        .await;
    }

    fn serve(&mut self, stream: UnixStream, number: u64) {
        let daemon = self.daemon.clone();
        let progress = self.progress.clone();
        let admission = self.admission.clone();
        let serve = async move {
            if let Some((stream, _permit)) = admission.admit(stream).await {
                Connection::serve(stream, &daemon, &progress).await;
            }
        };
        self.connections.spawn_local(serve.instrument(tracing::debug_span!("connection", number)));
    }
}
