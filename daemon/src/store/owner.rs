//! The one way to read and change what is stored.
//!
//! A request is made of steps. A step is a plain function, which looks at the [`Store`] and returns a [`Change`]. It
//! cannot `await`, so nothing happens between its look and its change, and the store offers no other write. If it needs
//! something slow, such as a game that is not in memory, it halts. The owner fetches that on a worker thread, and runs
//! the step again from its start.
//!
//! A move is appended at once. Any other change is written on a worker thread, one at a time, as a transaction.
//! Meanwhile its games are reserved, and all others can be shown and played.

use std::cell::{Cell, RefCell};
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;
use std::time::Instant;

use tokio::sync::{Mutex, Notify, OwnedMutexGuard};
use twenty48_shared::protocol::{Error, ErrorCode, GameId};

use super::baseline::Baseline;
use super::change::{Change, Halt};
use super::commit::{Arrived, FileWork, Written};
use super::contents::{Attempts, Busy, Store};
use super::index;
use super::open_game::OpenGame;
use super::transaction::Transaction;
use super::trash::Trash;
use crate::disk::DataFolder;
use crate::worker::{ProgressReporter, on_worker_thread, to_completion};

type WriteGuard = OwnedMutexGuard<()>;

pub(crate) struct Owner {
    pub(crate) folder: DataFolder,
    store: RefCell<Store>,
    /// Changes get it in the order in which they came.
    write_lock: Arc<Mutex<()>>,
    /// For the changes that are prepared on a baseline, each of which would outdate the baseline of another.
    pub(super) prepare_lock: Arc<Mutex<()>>,
    /// Wakes the steps that have halted with [`Halt::Wait`].
    pub(super) released: Notify,
    pub(super) last_retry: Cell<Instant>,
}

impl Owner {
    /// Undoes what a crash has left half done. This blocks, and comes before the first request.
    pub(crate) fn open(data: &Path, config_file: PathBuf) -> Rc<Self> {
        let folder = DataFolder::new(data);
        let mut store = Store::new(folder.clone(), config_file);
        // Each request that this concerns tries again, and says why it fails.
        if let Err(error) = store.roll_back_unfinished().and_then(|()| store.read_state().map(drop)) {
            tracing::warn!("{error}");
        }
        Rc::new(Self {
            folder,
            store: RefCell::new(store),
            write_lock: Arc::default(),
            prepare_lock: Arc::default(),
            released: Notify::new(),
            last_retry: Cell::new(Instant::now()),
        })
    }

    /// For what is not stored and needs nothing slow, such as ending a subscription.
    pub(crate) fn now<T>(&self, action: impl FnOnce(&mut Store) -> T) -> T {
        action(&mut self.store.borrow_mut())
    }

    /// Runs a step that changes nothing that is stored.
    pub(crate) async fn read<T: 'static>(
        self: &Rc<Self>,
        progress: &ProgressReporter,
        mut step: impl FnMut(&mut Store) -> Result<T, Halt>,
    ) -> Result<T, Error> {
        self.change(progress, |store| step(store).map(|value| (Change::default(), |_: &mut Store| Ok(value))))
            .await
    }

    /// Runs a step and makes its change. The step also returns a function, which gives the answer right after the change.
    ///
    /// The caller may be cancelled at any moment. A change that has begun is then still made.
    pub(crate) async fn change<T: 'static, Answer: FnOnce(&mut Store) -> Result<T, Error> + 'static>(
        self: &Rc<Self>,
        progress: &ProgressReporter,
        mut step: impl FnMut(&mut Store) -> Result<(Change, Answer), Halt>,
    ) -> Result<T, Error> {
        let mut attempts = Attempts::default();
        let mut guard = None;
        loop {
            let (change, answer) = match self.now(|store| store.run_step(&mut step, &mut attempts)) {
                Ok(planned) => planned,
                Err(Halt::Failed(error)) => return Err(error),
                Err(halt) => {
                    guard = None;
                    Box::pin(self.provide(halt, &mut attempts, progress)).await?;
                    continue;
                }
            };
            if self.now(|store| store.is_plain(&change)) {
                return self.now(|store| store.append(change).and_then(|()| answer(store)));
            }
            let Some(guard) = guard.take().or_else(|| self.write_lock.clone().try_lock_owned().ok()) else {
                // The change before ours may change what the step has seen, so the step runs again.
                guard = Some(self.write_lock.clone().lock_owned().await);
                continue;
            };
            self.now(|store| store.reserve(&change))?;
            return to_completion(Box::pin(self.clone().commit(change, guard, answer, progress.clone())))
                .await;
        }
    }

    /// For a change that takes long to work out. `prepare` does that on a worker thread, and the step gets its result.
    pub(crate) async fn prepared_change<P: Send + 'static, T: 'static>(
        self: &Rc<Self>,
        progress: &ProgressReporter,
        prepare: impl FnOnce(&Baseline) -> Result<P, Error> + Send + 'static,
        step: impl Fn(&P, &mut Store) -> Result<(Change, T), Halt> + 'static,
    ) -> Result<T, Error> {
        self.store_owed_results().await?;
        let prepare_guard = self.prepare_lock.clone().lock_owned().await;
        self.read(progress, |store| store.rescan()).await?;
        let guard = self.write_lock.clone().lock_owned().await;
        let games = self.read(progress, Store::snapshot).await?;
        let trash = self.read_trash().await?;
        let baseline = on_worker_thread(move || Baseline::read(games, trash)).await?;
        drop(guard);
        let prepared = on_worker_thread(move || prepare(&baseline)).await?;
        let owner = self.clone();
        let progress = progress.clone();
        to_completion(async move {
            let _prepare_guard = prepare_guard;
            let step = |store: &mut Store| {
                step(&prepared, store).map(|(change, report)| (change, |_: &mut Store| Ok(report)))
            };
            owner.change(&progress, step).await
        })
        .await
    }

    /// The deleted games. Those that have been there too long are removed on the way.
    pub(crate) async fn trash(self: &Rc<Self>) -> Result<Trash, Error> {
        let has_stored_results = self.store_owed_results().await.is_ok();
        let guard = self.write_lock.lock().await;
        let mut trash = self.read_trash().await?;
        drop(guard);
        if has_stored_results {
            remove_files(std::mem::take(&mut trash.expired)).await;
        }
        Ok(trash)
    }

    /// The caller has the write lock, so no deletion begins or ends. The games of a large one that is under way are left out.
    async fn read_trash(&self) -> Result<Trash, Error> {
        let busy = self.now(|store| store.games_being_written());
        let folder = self.folder.clone();
        on_worker_thread(move || Ok(Trash::read(&folder)?.without(&busy).without_expired())).await
    }

    async fn provide(
        self: &Rc<Self>,
        halt: Halt,
        attempts: &mut Attempts,
        progress: &ProgressReporter,
    ) -> Result<(), Error> {
        match halt {
            Halt::Failed(error) => return Err(error),
            Halt::Load(id) => {
                self.now(|store| store.busy.insert(id, Busy::Loading));
                let failure = to_completion(self.clone().load(id, progress.clone())).await.err();
                attempts.failed_loads.extend(failure.map(|error| (id, error)));
            }
            Halt::Scan if !self.now(|store| store.catalog.is_being_scanned()) => {
                self.scan(progress.clone()).await?
            }
            Halt::Scan | Halt::Wait => self.released.notified().await,
            Halt::RecordScore(id) => self.record_score(id).await?,
        }
        Ok(())
    }

    async fn load(self: Rc<Self>, id: GameId, progress: ProgressReporter) -> Result<(), Error> {
        let folder = self.folder.clone();
        let read = on_worker_thread(move || OpenGame::read(&folder, id, &progress)).await;
        self.released.notify_waiters();
        self.now(|store| {
            store.busy.remove(&id);
            let new = read.inspect_err(|error| match error.code {
                // It may be readable in a moment, so it keeps its name and its place in the catalog.
                ErrorCode::Storage => store.close(id),
                _ => store.forget(id),
            })?;
            match store.games.get_mut(&id) {
                None => store.insert(new),
                Some(old) => {
                    let differs = old.replace_with(new);
                    store.update_entry(id);
                    if differs {
                        store.publish(id, Vec::new());
                    }
                }
            }
            store.clocks_changed.notify_one();
            store.make_room();
            Ok(())
        })
    }

    pub(super) async fn load_and_publish(self: &Rc<Self>, ids: Vec<GameId>) {
        for id in ids {
            let publish = |store: &mut Store| {
                store.open(id)?;
                store.publish(id, Vec::new());
                Ok(())
            };
            let _ = Box::pin(self.read(&ProgressReporter::default(), publish)).await;
        }
    }

    async fn scan(self: &Rc<Self>, progress: ProgressReporter) -> Result<(), Error> {
        let (known, skipped) = self.now(|store| {
            store.observe_folder();
            store.update_catalog();
            store.catalog.begin_scan();
            let mut skipped = store.games_being_written();
            skipped.extend(
                store.games.values().filter(|game| !game.journal.has_changed_on_disk()).map(OpenGame::id),
            );
            (store.catalog.entries.clone(), skipped)
        });
        let owner = self.clone();
        let folder = self.folder.clone();
        to_completion(async move {
            let findings = on_worker_thread(move || index::scan(&folder, &known, &skipped, &progress)).await;
            owner.released.notify_waiters();
            owner.now(|store| {
                let busy = store.games_being_written();
                store.catalog.end_scan(findings, |id| busy.contains(&id))
            })
        })
        .await
    }

    pub(super) async fn record_score(self: &Rc<Self>, id: GameId) -> Result<(), Error> {
        let step = |store: &mut Store| {
            let change = match store.open(id) {
                // A game that is gone is owed nothing.
                Err(Halt::Failed(error))
                    if matches!(error.code, ErrorCode::NoSuchGame | ErrorCode::Damaged) =>
                {
                    Change { settled_score: Some(id), ..Change::default() }
                }
                Err(halt) => return Err(halt),
                Ok(_) => store.score_change(id)?,
            };
            Ok((change, |_: &mut Store| Ok(())))
        };
        self.change(&ProgressReporter::default(), step).await
    }

    /// Makes a change whose games are reserved.
    async fn commit<T>(
        self: Rc<Self>,
        mut change: Change,
        guard: WriteGuard,
        answer: impl FnOnce(&mut Store) -> Result<T, Error>,
        progress: ProgressReporter,
    ) -> Result<T, Error> {
        let mut guard = Some(guard);
        let written = self.write(&mut change, &mut guard, &progress).await;
        // Clients see an ending only with its score.
        for edit in
            change.edits.iter().filter(|edit| written.is_ok() && change.owed_scores.contains(&edit.id))
        {
            let recorded = match self.now(|store| store.score_change(edit.id)) {
                Ok(mut score) => self.write(&mut score, &mut guard, &progress).await.map(drop),
                Err(error) => Err(error),
            };
            if let Err(error) = recorded {
                tracing::warn!("game {}: {error}", edit.id);
                self.now(|store| {
                    store.warn(edit.id, format!("{error}; the score will be recorded as soon as that works"))
                });
            }
        }
        self.released.notify_waiters();
        let (answer, to_publish, obsolete) = self.now(|store| {
            store.release(&change);
            let Written { arrived, obsolete, .. } = written.inspect_err(|_| store.abandon(&change))?;
            let to_publish = store.announce(change, arrived);
            let answer = answer(store);
            store.make_room();
            Ok::<_, Error>((answer, to_publish, obsolete))
        })?;
        drop(guard);
        self.load_and_publish(to_publish).await;
        remove_files(obsolete).await;
        answer
    }

    async fn write(
        &self,
        change: &mut Change,
        guard: &mut Option<WriteGuard>,
        progress: &ProgressReporter,
    ) -> Result<Written, Error> {
        let mut transaction = Transaction::new(&self.folder);
        let mut written = Written::default();
        let is_large = change.is_large();
        let mut work = self.now(|store| store.own_work(change));
        if is_large {
            // Nobody else can touch these files, so other changes need not wait for them.
            *guard = None;
            let rest = work.continuation();
            (transaction, written.arrived) = self.run(transaction, Ok(work), |_| Ok(()), progress).await?;
            work = rest;
            *guard = Some(self.write_lock.clone().lock_owned().await);
        }
        let work = self.now(|store| store.add_shared_work(change, &mut work, &mut written)).map(|()| work);
        let (transaction, arrived) = self.run(transaction, work, Transaction::commit, progress).await?;
        written.arrived.extend(arrived);
        self.now(|store| store.accept(change, &mut written))?;
        written.obsolete = transaction.into_set_aside();
        written.obsolete.append(&mut change.obsolete);
        Ok(written)
    }

    /// Does the work on a worker thread. If anything fails, it rolls the whole transaction back.
    async fn run(
        &self,
        mut transaction: Transaction,
        work: Result<FileWork, Error>,
        end: fn(&mut Transaction) -> Result<(), Error>,
        progress: &ProgressReporter,
    ) -> Result<(Transaction, Vec<Arrived>), Error> {
        let folder = self.folder.clone();
        let progress = progress.clone();
        let (transaction, outcome) = on_worker_thread(move || {
            let outcome = work
                .and_then(|work| work.run(&folder, &mut transaction, &progress))
                .and_then(|arrived| end(&mut transaction).map(|()| arrived))
                .map_err(|error| (error, transaction.roll_back()));
            Ok((transaction, outcome))
        })
        .await?;
        match outcome {
            Ok(arrived) => Ok((transaction, arrived)),
            Err((error, Ok(()))) => Err(error),
            Err((error, Err(rollback_error))) => {
                tracing::error!("a change that has failed is not taken back yet: {rollback_error}");
                self.now(|store| store.unfinished.get_or_insert_default().push(transaction));
                Err(error)
            }
        }
    }
}

async fn remove_files(paths: Vec<PathBuf>) {
    if !paths.is_empty() {
        let remove = move || paths.iter().for_each(|path| drop(std::fs::remove_file(path)));
        let _ = tokio::task::spawn_blocking(remove).await;
    }
}
