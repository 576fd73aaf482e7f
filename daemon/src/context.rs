//! What a method works with: the parts of the daemon, and what it knows of its client.

use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::time::Instant;

use serde::Serialize;
use tokio::sync::{Mutex, watch};
use twenty48_shared::paths::Paths;
use twenty48_shared::protocol::{Error, ErrorCode, GameId, GameReply, MAX_IMPORT, Reason};

use crate::coaches::Coaches;
use crate::store::{AutoplayId, Change, Halt, Outbox, Owner, Results, Snapshot, Store};
use crate::worker::{ProgressReporter, on_worker_thread};

/// For the long requests, uploads and answers of all connections. `docs/commands.md` states it.
const MAX_TRANSFER_BYTES: usize = 96 << 20;
/// A transfer this small is never refused, so that ordinary requests work whatever other clients hold.
pub(crate) const FREE_TRANSFER_BYTES: usize = 256 << 10;

/// What all connections share.
pub(crate) struct Daemon {
    pub(crate) paths: Paths,
    pub(crate) is_socket_activated: bool,
    pub(crate) owner: Rc<Owner>,
    pub(crate) coaches: Coaches,
    /// Set once the daemon is to stop.
    pub(crate) stop_reason: watch::Sender<Option<Reason>>,
    transfer_bytes: Cell<usize>,
    /// Work on all games takes memory for each of them, so one such job runs at a time.
    all_games_lock: Mutex<()>,
}

impl Daemon {
    /// This blocks, as [`Owner::open`] does.
    pub(crate) fn open(paths: Paths, is_socket_activated: bool) -> Rc<Self> {
        Rc::new(Self {
            owner: Owner::open(&paths.data, paths.config_file()),
            paths,
            is_socket_activated,
            coaches: Coaches::default(),
            stop_reason: watch::Sender::new(None),
            transfer_bytes: Cell::new(0),
            all_games_lock: Mutex::new(()),
        })
    }
}

/// One for each connection.
pub(crate) struct Context {
    pub(crate) daemon: Rc<Daemon>,
    pub(crate) outbox: Rc<Outbox>,
    pub(crate) progress: ProgressReporter,
    /// The request had arrived by then.
    pub(crate) last_read: Cell<Instant>,
    pub(crate) wants_heartbeat: Cell<bool>,
    pub(crate) has_asked_to_stop: Cell<bool>,
    /// The parts of an import that have come so far.
    pub(crate) upload: RefCell<String>,
    /// The run of `auto` that this connection has started.
    pub(crate) autoplay: Cell<Option<(GameId, AutoplayId)>>,
    /// Its share of the daemon's `transfer_bytes`.
    transfer_bytes: Cell<usize>,
}

impl Context {
    pub(crate) fn new(daemon: &Rc<Daemon>) -> Self {
        Self {
            daemon: daemon.clone(),
            outbox: Rc::default(),
            progress: ProgressReporter::default(),
            last_read: Cell::new(Instant::now()),
            wants_heartbeat: Cell::new(false),
            has_asked_to_stop: Cell::new(false),
            upload: RefCell::default(),
            autoplay: Cell::new(None),
            transfer_bytes: Cell::new(0),
        }
    }

    pub(crate) fn owner(&self) -> &Rc<Owner> {
        &self.daemon.owner
    }

    /// Runs a step that changes nothing that is stored.
    pub(crate) async fn read<T: 'static>(
        &self,
        step: impl FnMut(&mut Store) -> Result<T, Halt>,
    ) -> Result<T, Error> {
        self.owner().read(&self.progress, step).await
    }

    /// Runs a step, and answers with the game that it added to its change last.
    pub(crate) async fn change(
        &self,
        mut step: impl FnMut(&mut Store) -> Result<Change, Halt>,
    ) -> Result<GameReply, Error> {
        let step = |store: &mut Store| {
            let change = step(store)?;
            let (id, counts) = change.subject().ok_or_else(Error::no_current_game)?;
            Ok((change, move |store: &mut Store| store.reply(id, counts)))
        };
        self.owner().change(&self.progress, step).await
    }

    /// Looks at every journal, and gives all games to `job` on a worker thread.
    pub(crate) async fn with_all_games<T: Send + 'static>(
        &self,
        job: impl FnOnce(Snapshot) -> Result<T, Error> + Send + 'static,
    ) -> Result<T, Error> {
        let snapshot = self.read(|store| store.rescan().and_then(|()| store.snapshot())).await?;
        let _lock = self.daemon.all_games_lock.lock().await;
        on_worker_thread(move || job(snapshot)).await
    }

    /// The same, with the results of the deleted games too.
    pub(crate) async fn with_all_results<T: Send + 'static>(
        &self,
        job: impl FnOnce(Results) -> Result<T, Error> + Send + 'static,
    ) -> Result<T, Error> {
        // They count even if they cannot be stored.
        let _ = self.owner().store_owed_results().await;
        self.with_all_games(|games| job(Results::read(games)?)).await
    }

    /// If the part is refused, the earlier ones are dropped too.
    pub(crate) fn add_to_upload(&self, part: &str) -> Result<(), Error> {
        let upload = self.upload.take() + part;
        if upload.len() > MAX_IMPORT {
            return Err(Error::new(ErrorCode::TooLarge, "the import is larger than the limit of 64 MiB"));
        }
        self.upload.replace(upload);
        self.hold_bytes(0)
    }

    /// Says that the connection holds so many bytes now, besides its upload.
    ///
    /// It fails instead of waiting, because a client that holds the memory may never let go of it. The upload is then
    /// dropped, so that it cannot go on without the part that was refused.
    pub(crate) fn hold_bytes(&self, bytes: usize) -> Result<(), Error> {
        let wanted = (bytes + self.upload.borrow().len()).saturating_sub(FREE_TRANSFER_BYTES);
        let others = self.daemon.transfer_bytes.get() - self.transfer_bytes.get();
        let fits =
            wanted <= self.transfer_bytes.get() || others == 0 || others + wanted <= MAX_TRANSFER_BYTES;
        self.transfer_bytes.set(if fits { wanted } else { 0 });
        self.daemon.transfer_bytes.set(others + self.transfer_bytes.get());
        if fits {
            return Ok(());
        }
        self.upload.take();
        let message = "large transfers of other clients have taken the daemon's limit of 96 MiB";
        Err(Error::new(ErrorCode::Failed, message).hint("try again when they have ended"))
    }

    /// For an answer that may be long, and so was serialised on a worker thread. It counts until the client has read it.
    pub(crate) fn long_answer(&self, json: Json) -> Result<Json, Error> {
        self.hold_bytes(json.0.len()).map(|()| json)
    }

    pub(crate) fn stop_autoplay(&self) {
        if let Some((id, run)) = self.autoplay.take() {
            self.owner().now(|store| store.stop_autoplay(id, run));
        }
    }
}

impl Drop for Context {
    fn drop(&mut self) {
        self.progress.cancel();
        self.stop_autoplay();
        self.daemon.transfer_bytes.set(self.daemon.transfer_bytes.get() - self.transfer_bytes.get());
    }
}

/// The result of a request.
pub(crate) struct Json(pub(crate) Vec<u8>);

impl Json {
    pub(crate) fn of(result: impl Serialize) -> Self {
        let mut json = Vec::with_capacity(512);
        // Neither a `Vec` nor the protocol's types can fail to serialise.
        let _ = serde_json::to_writer(&mut json, &result);
        Self(json)
    }
}
