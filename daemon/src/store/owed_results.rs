//! Results that are not stored yet.
//!
//! A deletion stores them in its own transaction. Only on a full disk, and in a folder from before `results.jsonl`, are they
//! owed for a while. A marker in `pending/` then says that the trash may have games without one.

use std::fs;
use std::rc::Rc;

use twenty48_shared::protocol::Error;

use super::change::Change;
use super::contents::Store;
use super::owner::Owner;
use super::results::ResultChanges;
use super::trash::Trash;
use crate::journal::{GameResult, ResultsByGame};
use crate::worker::{ProgressReporter, on_worker_thread};

impl Store {
    pub(super) fn owes_results(&self) -> bool {
        self.has_results_in_trash || !self.owed_results.is_empty()
    }

    pub(super) fn owe_results(&mut self, results: Vec<GameResult>) {
        let owed = ResultsByGame::new(&self.owed_results);
        let new = Vec::from_iter(results.into_iter().filter(|result| !owed.has_game_of(result)));
        self.owed_results.extend(new);
    }
}

impl Owner {
    /// Even if this fails to store the results that are owed, they count from now on.
    pub(crate) async fn store_owed_results(self: &Rc<Self>) -> Result<(), Error> {
        if !self.now(|store| store.owes_results()) {
            return Ok(());
        }
        // No game may leave the trash meanwhile.
        let _guard = self.prepare_lock.lock().await;
        if self.now(|store| store.has_results_in_trash) {
            let folder = self.folder.clone();
            let found = on_worker_thread(move || Trash::read(&folder)?.results()).await?;
            self.now(|store| {
                store.has_results_in_trash = false;
                store.owe_results(found);
            });
        }
        let step = |store: &mut Store| {
            let count = store.owed_results.len();
            let results = ResultChanges { added: store.owed_results.clone(), ..ResultChanges::default() };
            let settle = move |store: &mut Store| {
                store.owed_results.drain(..count.min(store.owed_results.len()));
                if !store.owes_results() {
                    let _ = fs::remove_file(store.folder.results_marker());
                }
                Ok(())
            };
            Ok((Change { results, ..Change::default() }, settle))
        };
        self.change(&ProgressReporter::default(), step).await
    }
}
