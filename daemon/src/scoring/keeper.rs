//! Records each score exactly once, whenever the daemon is killed.
//!
//! The steps are: note the game in `pending/`, journal its ending, journal the line that is about to be added, replace
//! the highscore file, journal that this is done, and remove the note.

use std::cell::RefCell;
use std::collections::{BTreeMap, VecDeque};
use std::path::PathBuf;
use std::rc::Rc;
use std::sync::Arc;

use tokio::sync::{Mutex, MutexGuard};
use twenty48_shared::PlayerName;
use twenty48_shared::config::Config;
use twenty48_shared::games::Table;
use twenty48_shared::protocol::{Error, ErrorCode, GameId, Score};

use crate::storage::highscores::TableLine;
use crate::storage::{Journal, PendingWork, Record, Scoring, Storage};
use crate::tasks::on_worker_thread;

/// Never borrowed across an `await`.
pub(crate) type SharedJournal = Rc<RefCell<Journal>>;

pub(crate) struct ScoreKeeper {
    storage: Arc<Storage>,
    config_file: PathBuf,
    /// One change to the highscores is made at a time.
    turn: Mutex<()>,
    /// The games whose score a crash or an error has held up.
    unrecorded_scores: RefCell<VecDeque<GameId>>,
    /// The games that have journalled a line, and not yet that it is in the file.
    scores_being_written: RefCell<BTreeMap<GameId, SharedJournal>>,
}

impl ScoreKeeper {
    pub(crate) fn new(storage: Arc<Storage>, config_file: PathBuf) -> Self {
        let (unrecorded_scores, scores_being_written) = Default::default();
        Self { storage, config_file, turn: Mutex::new(()), unrecorded_scores, scores_being_written }
    }

    /// Comes before the record that ends a game, so that a daemon that starts after a crash looks at that game.
    pub(crate) async fn expect_score(&self, id: GameId) -> Result<(), Error> {
        let storage = self.storage.clone();
        on_worker_thread(move || storage.pending.add(PendingWork::Score(id))).await
    }

    /// Takes over a game whose score the last daemon may have left unrecorded. `journal` is `None` if it is unreadable.
    pub(crate) fn take_over(&self, id: GameId, journal: Option<&SharedJournal>) {
        self.unrecorded_scores.borrow_mut().push_back(id);
        if let Some(journal) = journal.filter(|journal| journal.borrow().history().scoring.is_some()) {
            self.scores_being_written.borrow_mut().insert(id, journal.clone());
        }
    }

    /// Moves the game to the end of the queue, so that one that always fails does not keep the others waiting.
    pub(crate) fn next_unrecorded(&self) -> Option<GameId> {
        let mut queue = self.unrecorded_scores.borrow_mut();
        let id = queue.pop_front()?;
        queue.push_back(id);
        Some(id)
    }

    pub(crate) fn unrecorded_count(&self) -> usize {
        self.unrecorded_scores.borrow().len()
    }

    pub(crate) fn is_unrecorded(&self, journal: &SharedJournal) -> bool {
        let journal = journal.borrow();
        journal.history().scoring.is_some() || self.is_queued(journal.history().id)
    }

    pub(crate) fn is_queued(&self, id: GameId) -> bool {
        self.unrecorded_scores.borrow().contains(&id)
    }

    /// Gives up on a game whose file is gone.
    pub(crate) async fn forget(&self, id: GameId) {
        self.unrecorded_scores.borrow_mut().retain(|&other| other != id);
        self.scores_being_written.borrow_mut().remove(&id);
        let storage = self.storage.clone();
        let _ = on_worker_thread(move || storage.pending.remove(PendingWork::Score(id))).await;
    }

    /// Records the game's score, if it has one that is not recorded yet. After an error the game is queued.
    pub(crate) async fn record(&self, journal: &SharedJournal) -> Result<(), Error> {
        let _turn = self.turn.lock().await;
        let outcome = async {
            self.write_journalled_line(journal).await?;
            if let Some(scoring) = self.earned_line(journal).await? {
                self.add_line(journal, Vec::new(), scoring).await?;
            }
            Ok(())
        };
        self.conclude(journal, outcome.await).await
    }

    /// Gives the game's line another name. Returns false if its table does not have that line.
    pub(crate) async fn rename_entry(
        &self,
        journal: &SharedJournal,
        player: PlayerName,
    ) -> Result<bool, Error> {
        let _turn = self.turn.lock().await;
        let (id, entry) = {
            let journal = journal.borrow();
            let history = journal.history();
            (
                history.id,
                history.table().and_then(|table| Some((table, history.entries.get(&table)?.clone()))),
            )
        };
        let Some((table, old)) = entry else { return Ok(false) };
        self.finish_lines_being_written(Some(table)).await?;
        let (storage, line) = (self.storage.clone(), Score { player: player.clone(), score: old.score });
        let plan = move || {
            let file = storage.highscores.load(table)?;
            Ok((file.count(&old) > 0).then(|| Scoring {
                table,
                equal: file.count(&line),
                line,
                replaces: Some(old),
            }))
        };
        let Some(scoring) = on_worker_thread(plan).await? else { return Ok(false) };
        if scoring.replaces.as_ref() != Some(&scoring.line) {
            self.expect_score(id).await?;
            let outcome = self.add_line(journal, vec![Record::Player(player)], scoring).await;
            self.conclude(journal, outcome).await?;
        }
        Ok(true)
    }

    /// Makes lines readable without their journals, which are about to go away.
    pub(crate) async fn detach_lines(&self, lines: Vec<TableLine>) {
        if !lines.is_empty() {
            let (storage, _turn) = (self.storage.clone(), self.turn.lock().await);
            let quote = move || {
                lines.iter().try_for_each(|(table, line)| storage.highscores.make_unambiguous(*table, line))
            };
            // Deleting must work on a full disk. The line is then named in a warning, and not lost.
            let _ = on_worker_thread(quote).await;
        }
    }

    /// Lets the caller change the highscore files itself. Whoever needs a game's lock too takes that first.
    pub(crate) async fn lock_tables(&self) -> Result<MutexGuard<'_, ()>, Error> {
        let turn = self.turn.lock().await;
        self.finish_lines_being_written(None).await.map(|()| turn)
    }

    /// Waits for the changes that are under way.
    pub(crate) async fn finish_writing(&self) {
        drop(self.turn.lock().await);
    }

    async fn conclude(&self, journal: &SharedJournal, outcome: Result<(), Error>) -> Result<(), Error> {
        let (storage, id) = (self.storage.clone(), journal.borrow().history().id);
        let is_done = outcome.is_ok();
        let sync = move || {
            storage.games.sync(id)?;
            if is_done {
                let _ = storage.pending.remove(PendingWork::Score(id));
            }
            Ok(())
        };
        let outcome = outcome.and(on_worker_thread(sync).await);
        let mut queue = self.unrecorded_scores.borrow_mut();
        queue.retain(|&other| other != id);
        queue.extend(outcome.is_err().then_some(id));
        outcome
    }

    /// The change that an ended game has earned and not had yet.
    async fn earned_line(&self, journal: &SharedJournal) -> Result<Option<Scoring>, Error> {
        let (table, score, replaces, player) = {
            let journal = journal.borrow();
            let history = journal.history();
            let Some(table) = history.table().filter(|_| history.is_over()) else { return Ok(None) };
            (table, history.game().score(), history.entries.get(&table).cloned(), history.player.clone())
        };
        if score <= replaces.as_ref().map_or(0, |old| old.score) {
            return Ok(None);
        }
        self.finish_lines_being_written(Some(table)).await?;
        let (storage, config_file) = (self.storage.clone(), self.config_file.clone());
        on_worker_thread(move || {
            // The config is read anew each time, and a fault elsewhere in it costs no score.
            let configured = || Config::read(&config_file).ok()?.config.player;
            let line = Score { player: player.or_else(configured).unwrap_or_else(PlayerName::login), score };
            let file = storage.highscores.load(table)?;
            let has_place = file.admits(score) || replaces.as_ref().is_some_and(|old| file.count(old) > 0);
            Ok(has_place.then(|| Scoring { table, equal: file.count(&line), line, replaces }))
        })
        .await
    }

    /// Counting equal lines tells whether a change was made only while a table has one change under way. `None`
    /// stands for all tables.
    async fn finish_lines_being_written(&self, table: Option<Table>) -> Result<(), Error> {
        let is_for_table = |journal: &&SharedJournal| {
            table.is_none()
                || journal.borrow().history().scoring.as_ref().map(|scoring| scoring.table) == table
        };
        let journals: Vec<_> =
            self.scores_being_written.borrow().values().filter(is_for_table).cloned().collect();
        for journal in journals {
            self.write_journalled_line(&journal).await?;
        }
        Ok(())
    }

    async fn add_line(
        &self,
        journal: &SharedJournal,
        mut records: Vec<Record>,
        scoring: Scoring,
    ) -> Result<(), Error> {
        records.push(Record::Scoring(scoring));
        append(journal, records)?;
        self.write_journalled_line(journal).await
    }

    /// Makes the change that the journal announces, unless the file shows that it has been made.
    async fn write_journalled_line(&self, journal: &SharedJournal) -> Result<(), Error> {
        let (id, scoring) = (journal.borrow().history().id, journal.borrow().history().scoring.clone());
        let Some(Scoring { table, line, equal, replaces }) = scoring else { return Ok(()) };
        self.scores_being_written.borrow_mut().insert(id, journal.clone());
        let storage = self.storage.clone();
        on_worker_thread(move || {
            storage.games.sync(id)?;
            let file = storage.highscores.load(table)?;
            if file.count(&line) > equal {
                Ok(())
            } else {
                storage.highscores.add(table, &file, &line, replaces.as_ref())
            }
        })
        .await?;
        self.scores_being_written.borrow_mut().remove(&id);
        append(journal, vec![Record::Scored])
    }
}

/// Somebody may have replaced the file while a worker thread had the turn.
fn append(journal: &SharedJournal, records: Vec<Record>) -> Result<(), Error> {
    let mut journal = journal.borrow_mut();
    if journal.has_changed_on_disk() {
        return Err(Error::new(
            ErrorCode::Storage,
            format!("the file of {} was replaced", journal.history().name),
        ));
    }
    journal.commit(records)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::storage::{NewGame, Place};

    #[test]
    fn equal_scores_that_wait_for_their_file_each_enter_once() {
        crate::tasks::block_on(async {
            let folder = tempfile::tempdir().unwrap();
            let (storage, table) =
                (Arc::new(Storage::new(folder.path())), folder.path().join("highscores.txt"));
            let keeper = ScoreKeeper::new(storage.clone(), folder.path().join("config.toml"));
            let ended_game = || {
                let records =
                    vec![Record::Move("l".into()), Record::Player("ANN".parse().unwrap()), Record::Finish];
                let game = NewGame { records, ..NewGame::for_test() };
                Rc::new(RefCell::new(storage.create_game(game, Place::Background).unwrap()))
            };
            let games = [ended_game(), ended_game()];
            // A folder in the place of the temporary file makes each write fail.
            std::fs::create_dir(folder.path().join(".highscores.txt.new")).unwrap();
            for game in &games {
                assert!(keeper.record(game).await.is_err() && keeper.is_unrecorded(game));
            }
            std::fs::remove_dir(folder.path().join(".highscores.txt.new")).unwrap();
            for game in games.iter().rev().chain(&games) {
                keeper.record(game).await.unwrap();
            }
            assert_eq!(
                (std::fs::read_to_string(table).unwrap(), keeper.unrecorded_count()),
                ("ANN 4\nANN 4\n".into(), 0)
            );
        });
    }
}
