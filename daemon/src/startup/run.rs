//! The steps from start to exit.

use std::io;
use std::time::Duration;

use tokio::signal::unix::{SignalKind, signal};
use tokio::task::LocalSet;
use twenty48_shared::paths::Paths;
use twenty48_shared::protocol::{Error, ErrorCode, Reason, VERSION};

use super::detach::detach;
use super::lock::Lock;
use super::process;
use super::socket::Socket;
use super::socket_watcher::{self, WatchedFile};
use crate::context::{Context, Daemon};
use crate::logging::{self, Destination};
use crate::methods::manage::finish_noted_restarts;
use crate::methods::merge::merge_conflict_copies;
use crate::server::{ProgressSender, Server};
use crate::store::{Store, run_timers};

/// Enough that a few long loads and searches leave threads for the syncs.
const MAX_WORKER_THREADS: usize = 32;
/// How long the changes that are under way get to finish when the daemon stops. The next daemon rolls back the rest.
const STOP_TIMEOUT: Duration = Duration::from_secs(2);

/// How the daemon was started.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Launch {
    /// By a person or by systemd. It stays in the foreground.
    Foreground,
    /// By a client. It forks, and closes its standard error once it is ready.
    Detached,
}

/// Runs the daemon until it is told to stop. The process must have one thread, and should exit afterwards.
pub fn run(paths: Paths, launch: Launch) -> Result<(), Error> {
    let failed =
        |error: io::Error| Error::new(ErrorCode::NoDaemon, format!("cannot start the daemon: {error}"));
    if launch == Launch::Detached {
        detach().map_err(failed)?;
    }
    process::prepare();
    logging::start(if process::logs_to_journal() {
        Destination::SystemdJournal
    } else {
        Destination::File(paths.log_file())
    });
    let activated = Socket::activated()?;
    let lock = Lock::acquire(&paths, activated.as_ref().map(|socket| &*socket.path))?;
    let socket = activated.map_or_else(|| Socket::bind(&paths), Ok)?;
    lock.record(&paths, &socket.path);

    let progress = ProgressSender::start().map_err(failed)?;
    let [on_wake, on_sleep] = [progress.clone(), progress.clone()];
    let runtime = tokio::runtime::Builder::new_current_thread()
        .enable_all()
        .on_thread_unpark(move || on_wake.serving_thread_wakes())
        .on_thread_park(move || on_sleep.serving_thread_sleeps())
        .max_blocking_threads(MAX_WORKER_THREADS)
        .thread_keep_alive(Duration::from_millis(100))
        .build()
        .map_err(failed)?;
    let tasks = LocalSet::new();
    let outcome = tasks.block_on(&runtime, serve(paths, launch, socket, progress));
    // Neither the tasks nor the lock are dropped: a worker thread may write until the process exits, and the next
    // daemon must wait for that.
    std::mem::forget((tasks, lock));
    runtime.shutdown_background();
    outcome.map_err(failed)
}

async fn serve(paths: Paths, launch: Launch, socket: Socket, progress: ProgressSender) -> io::Result<()> {
    let Socket { listener, path, is_activated } = socket;
    let socket_file = WatchedFile::new(path);
    let lock_file = WatchedFile::new(paths.lock_file());
    listener.set_nonblocking(true)?;
    let listener = tokio::net::UnixListener::from_std(listener)?;
    let mut terminate = signal(SignalKind::terminate())?;
    let mut interrupt = signal(SignalKind::interrupt())?;
    let mut hangup = signal(SignalKind::hangup())?;

    let daemon = Daemon::open(paths, is_activated);
    finish_noted_restarts(&Context::new(&daemon)).await;
    daemon.owner.record_owed_scores().await;
    if daemon.owner.now(Store::may_have_new_copies) {
        merge_conflict_copies(&Context::new(&daemon)).await;
    }
    tokio::task::spawn_local(daemon.owner.clone().tidy());
    match launch {
        Launch::Detached => process::close_stderr()?,
        Launch::Foreground => process::notify_systemd("READY=1"),
    }
    tracing::info!("2048 {VERSION} listens on {}", socket_file.path.display());

    let mut server = Server::new(daemon.clone(), progress);
    let mut asked_to_stop = daemon.stop_reason.subscribe();
    let watched = [&socket_file, &lock_file];
    let reason = tokio::select! {
        _ = asked_to_stop.changed() => daemon.stop_reason.borrow().unwrap_or_default(),
        gone = socket_watcher::wait_until_gone(&watched) => {
            tracing::info!("{} is gone", gone.path.display());
            Reason::Restart
        }
        // A signal may come from systemd or from one closing terminal, and says nothing of the other front ends.
        _ = terminate.recv() => Reason::Restart,
        _ = interrupt.recv() => Reason::Restart,
        _ = hangup.recv() => Reason::Restart,
        _ = async { tokio::join!(server.accept(&listener), run_timers(&daemon.owner)) } => Reason::Restart,
    };

    tracing::info!("stopping ({reason:?})");
    if launch == Launch::Foreground {
        process::notify_systemd("STOPPING=1");
    }
    // systemd's socket must stay, to start the next daemon.
    if !is_activated && socket_file.is_unchanged() {
        let _ = std::fs::remove_file(&socket_file.path);
    }
    drop(listener);
    daemon.stop_reason.send_replace(Some(reason));
    server.close().await;
    let _ = tokio::time::timeout(STOP_TIMEOUT, daemon.owner.finish_writing()).await;
    daemon.owner.save_index();
    daemon.owner.sync().await;
    Ok(())
}
