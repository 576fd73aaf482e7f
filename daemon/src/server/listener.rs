//! Accepts connections until the daemon is to stop.

use std::rc::Rc;
use std::time::Duration;

use tokio::net::{UnixListener, UnixStream};
use tokio::task::JoinSet;
use tracing::Instrument;

use super::admission::Admission;
use super::connection::Connection;
use super::heartbeat::Heartbeat;
use crate::handlers::Daemon;
use crate::platform;

/// How long the last answers get to reach their clients.
const CLOSE_TIMEOUT: Duration = Duration::from_secs(1);
/// How long the daemon must have had no client. By then the last move is synced too.
const RELEASE_MEMORY_AFTER: Duration = Duration::from_millis(750);

pub(crate) struct Server {
    daemon: Rc<Daemon>,
    heartbeat: Heartbeat,
    admission: Rc<Admission>,
    connections: JoinSet<()>,
}

impl Server {
    pub(crate) fn new(daemon: Rc<Daemon>, heartbeat: Heartbeat) -> Self {
        Self { daemon, heartbeat, admission: Rc::new(Admission::new()), connections: JoinSet::new() }
    }

    /// It never returns.
    pub(crate) async fn accept(&mut self, listener: &UnixListener) {
        let (mut count, mut has_worked) = (0, false);
        loop {
            tokio::select! {
                accepted = listener.accept() => match accepted {
                    Ok((stream, _)) => {
                        (count, has_worked) = (count + 1, true);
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
                () = tokio::time::sleep(RELEASE_MEMORY_AFTER), if has_worked && self.connections.is_empty() => {
                    has_worked = false;
                    platform::release_memory();
                    platform::release_weights();
                    platform::release_code();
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
        let (daemon, heartbeat, admission) =
            (self.daemon.clone(), self.heartbeat.clone(), self.admission.clone());
        let serve = async move {
            if let Some((stream, _permit)) = admission.admit(stream).await {
                Connection::new(stream, &daemon, heartbeat).serve().await;
            }
        };
        self.connections.spawn_local(serve.instrument(tracing::debug_span!("connection", number)));
    }
}
