//! What the owner catches up on between requests, and before the daemon exits.

use std::rc::Rc;
use std::time::{Duration, Instant};

use twenty48_shared::protocol::GameId;

use super::change::Halt;
use super::commit::sync_journal;
use super::contents::Store;
use super::index;
use super::owner::Owner;
use super::transaction::leftovers;
use crate::disk::now_ms;
use crate::worker::{ProgressReporter, on_worker_thread};

const HOUR_MS: u64 = 3_600_000;

impl Owner {
    /// For a daemon that runs for months, and whose trash nobody looks at. It does that once an hour at most.
    pub(crate) async fn expire_trash(self: &Rc<Self>) {
        if self.now(|store| store.last_deletion.time_ms) / HOUR_MS != now_ms() / HOUR_MS {
            let _ = self.trash().await;
        }
    }

    /// Records the scores that a crash or an error has held up. It stops at the first that fails, so that a table which
    /// stays unwritable does not slow every request by much.
    pub(crate) async fn record_owed_scores(self: &Rc<Self>) {
        for _ in 0..self.now(|store| store.owed_scores.len()) {
            let Some(id) = self.now(|store| store.owed_scores.front().copied()) else { return };
            if self.record_score(id).await.is_err() {
                // One that always fails must not keep the others waiting.
                return self.now(|store| store.owed_scores.rotate_left(store.owed_scores.len().min(1)));
            }
        }
    }

    /// Tries to store the scores and results that are owed once a second while requests come, because a timer would keep an idle daemon awake.
    pub(crate) fn retry_what_is_owed(self: &Rc<Self>) {
        if self.now(|store| !store.owed_scores.is_empty() || !store.owed_results.is_empty())
            && self.last_retry.get().elapsed() > Duration::from_secs(1)
        {
            self.last_retry.set(Instant::now());
            let owner = self.clone();
            tokio::task::spawn_local(async move {
                owner.record_owed_scores().await;
                owner.store_owed_results().await
            });
        }
    }

    /// Takes note of a `state.json` that a backup has brought.
    pub(crate) async fn notice_restored_state(self: &Rc<Self>) {
        let new_current = self.now(|store| {
            let before = store.subscribers.current;
            store.read_state().ok()?;
            store
                .subscribers
                .current
                .filter(|&id| Some(id) != before && store.subscribers.watched_games().contains(&id))
        });
        self.load_and_publish(Vec::from_iter(new_current)).await;
    }

    /// Removes the trash that has expired, and the hidden files that a kill has left.
    pub(crate) async fn tidy(self: Rc<Self>) {
        let folder = self.folder.clone();
        let found = on_worker_thread(move || Ok(leftovers(&folder))).await.unwrap_or_default();
        // They may be those of a change that is being written, or that is yet to be rolled back.
        let remove = |store: &mut Store| {
            if store.writes > 0 || !store.busy.is_empty() {
                return Err(Halt::Wait);
            }
            store.roll_back_unfinished()?;
            found.iter().for_each(|path| drop(std::fs::remove_file(path)));
            Ok(())
        };
        let _ = self.read(&ProgressReporter::default(), remove).await;
        let _ = self.trash().await;
    }

    /// Syncs the journals that moves have been appended to.
    pub(crate) async fn sync(&self) {
        let ids = self.now(|store| std::mem::take(&mut store.unsynced));
        let folder = self.folder.clone();
        let has_failed = move |&id: &GameId| {
            sync_journal(&folder, id).inspect_err(|error| tracing::error!("{error}")).is_err()
        };
        let failed = on_worker_thread(move || Ok(Vec::from_iter(ids.into_iter().filter(has_failed)))).await;
        // They are tried again with the next sync, as a timer would keep a failing daemon awake.
        self.now(|store| store.unsynced.extend(failed.unwrap_or_default()));
    }

    /// Waits for the changes that are being written.
    pub(crate) async fn finish_writing(self: &Rc<Self>) {
        let _ = self.store_owed_results().await;
        while self.now(|store| store.writes > 0) {
            self.released.notified().await;
        }
    }

    /// Spares the next daemon from reading the games that this one has changed. This blocks.
    pub(crate) fn save_index(&self) {
        self.now(|store| {
            store.update_catalog();
            index::append(
                &store.folder,
                store.unindexed.drain().filter_map(|id| store.catalog.entries.get(&id)),
            );
        });
    }
}
