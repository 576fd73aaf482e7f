//! The stages by which a [`Change`] reaches the files, and then the memory and the subscribers.

use std::fs::{self, File};
use std::io::ErrorKind;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Instant;

use twenty48_shared::GameName;
use twenty48_shared::protocol::{Error, GameId};

use super::catalog::Entry;
use super::change::{Change, Edit, NewCurrent, Transition};
use super::contents::{Busy, Store};
use super::index;
use super::migration::MIGRATIONS;
use super::open_game::OpenGame;
use super::state_file::SavedState;
use super::stopwatch::Stopwatch;
use super::transaction::{Operation, Transaction};
use crate::disk::{DataFolder, Stamp, is_taken};
use crate::journal::{PreparedRecords, Record};
use crate::worker::ProgressReporter;

/// What a worker thread does to the files for a change.
#[derive(Default)]
pub(super) struct FileWork {
    markers: Vec<PathBuf>,
    /// Journals that are about to move, where a later sync would not find them.
    unsynced: Vec<GameId>,
    operations: Vec<Operation>,
    /// The arrivals, and whether each stays in memory.
    to_read: Vec<(GameId, bool)>,
    is_logged: bool,
}

/// What the memory takes over once the files are written.
#[derive(Default)]
pub(super) struct Written {
    pub(super) arrived: Vec<Arrived>,
    /// The files that are left to remove.
    pub(super) obsolete: Vec<PathBuf>,
    pub(super) appended: Vec<(GameId, PreparedRecords)>,
    pub(super) state: Option<SavedState>,
}

pub(super) enum Arrived {
    Open(Box<OpenGame>),
    OnDisk(GameId, Option<Arc<Entry>>),
}

impl FileWork {
    /// No work yet, for the second part of the same transaction.
    pub(super) fn continuation(&self) -> Self {
        Self { is_logged: self.is_logged, ..Self::default() }
    }

    /// This blocks.
    pub(super) fn run(
        self,
        folder: &DataFolder,
        transaction: &mut Transaction,
        progress: &ProgressReporter,
    ) -> Result<Vec<Arrived>, Error> {
        self.markers.iter().try_for_each(|path| folder.add_marker(path))?;
        self.unsynced.iter().try_for_each(|&id| sync_journal(folder, id))?;
        transaction.run(self.operations, self.is_logged, progress)?;
        let read = |(id, stays_open)| match stays_open {
            true => OpenGame::read(folder, id, progress).map(|game| Arrived::Open(Box::new(game))),
            false => Ok(Arrived::OnDisk(id, index::read_entry(folder, id, &mut Vec::new()))),
        };
        self.to_read.into_iter().map(read).collect()
    }
}

impl Store {
    /// Whether the change is at most one append, whose sync may follow its answer.
    pub(super) fn is_plain(&self, change: &Change) -> bool {
        let keeps_current =
            |current| matches!(current, NewCurrent::Always(id) if self.subscribers.current == Some(id));
        // Without `..`, a new field cannot be forgotten here.
        let Change {
            edits,
            files,
            lines,
            results,
            settled_score,
            current,
            arrivals: _,
            departures: _,
            successor: _,
            owed_scores: _,
            is_for_full_disk: _,
            obsolete: _,
            subject: _,
        } = change;
        edits.len() <= 1
            && edits.iter().all(|edit| !edit.ends && edit.new_name().is_none())
            && files.is_empty()
            && lines.is_empty()
            && results.is_empty()
            && settled_score.is_none()
            && current.is_none_or(keeps_current)
    }

    /// Makes a plain change at once.
    pub(super) fn append(&mut self, change: Change) -> Result<(), Error> {
        for mut edit in change.edits {
            let has_records = !edit.records.is_empty();
            if has_records {
                self.write_records(&mut edit)?;
            }
            self.apply(edit, has_records || change.current.is_some());
        }
        Ok(())
    }

    fn write_records(&mut self, edit: &mut Edit) -> Result<(), Error> {
        let id = edit.id;
        if let Some(other) = self.last_written.replace(id).filter(|&other| other != id) {
            self.games.entry(other).and_modify(|game| game.journal.close_file());
        }
        let game = self.games.get_mut(&id).ok_or_else(|| Error::no_such_game(&id.into()))?;
        let is_timed = edit.records.iter().any(Record::is_timed);
        let table = game.history().table();
        game.journal.append(std::mem::take(&mut edit.records))?;
        game.is_ahead_of_catalog = true;
        if is_timed {
            game.stopwatch = Stopwatch::default();
        }
        if game.history().table() != table {
            self.refresh_ranking(id);
        }
        if self.unsynced.insert(id) {
            self.sync_needed.notify_one();
        }
        Ok(())
    }

    /// Keeps other steps from the games of the change, and from the names that it gives.
    pub(super) fn reserve(&mut self, change: &Change) -> Result<(), Error> {
        if touches_state(change) {
            self.read_state()?;
        }
        self.observe_folder();
        self.writes += 1;
        self.busy.extend(change.games().map(|id| (id, Busy::Writing { new_name: None })));
        self.busy
            .extend(new_names(change).map(|(id, name)| (id, Busy::Writing { new_name: Some(name.clone()) })));
        Ok(())
    }

    /// The part of the work that touches only the reserved games and files of the change's own.
    pub(super) fn own_work(&mut self, change: &mut Change) -> FileWork {
        FileWork {
            is_logged: change.is_large() && !change.is_for_full_disk,
            markers: change.owed_scores.iter().map(|&id| self.folder.score_marker(id)).collect(),
            unsynced: change
                .departures
                .iter()
                .map(|game| game.id)
                .filter(|id| self.unsynced.remove(id))
                .collect(),
            operations: std::mem::take(&mut change.files),
            to_read: change.arrivals.iter().map(|game| (game.id, game.start.is_some())).collect(),
        }
    }

    /// Adds the rest, which starts from the tables and `state.json` as they are now.
    pub(super) fn add_shared_work(
        &mut self,
        change: &mut Change,
        work: &mut FileWork,
        written: &mut Written,
    ) -> Result<(), Error> {
        for edit in change.edits.iter().filter(|edit| !edit.records.is_empty()) {
            let game = self.games.get_mut(&edit.id).ok_or_else(|| Error::no_such_game(&edit.id.into()))?;
            let prepared = game.journal.prepare(edit.records.clone())?;
            let path = self.folder.journal(edit.id);
            work.operations.push(Operation::Append {
                path,
                expected: game.journal.stamp(),
                bytes: prepared.bytes.clone(),
            });
            written.appended.push((edit.id, prepared));
        }
        for (table, changes) in std::mem::take(&mut change.lines) {
            if self.state.as_ref().is_none_or(|state| state.saved.migrations < MIGRATIONS) {
                self.convert_table(table)?;
            }
            work.operations.push(Operation::ChangeLines { path: self.folder.table(table), changes });
        }
        if !change.is_for_full_disk {
            work.operations.extend(std::mem::take(&mut change.results).into_operation(&self.folder));
        }
        if let Some(NewCurrent::IfThereIsNone(id)) = change.current {
            let is_there = |current| is_taken(&self.folder.journal(current));
            change.current =
                (!self.subscribers.current.is_some_and(is_there)).then_some(NewCurrent::Always(id));
        }
        if let Some(state) = self.state.as_ref().filter(|_| touches_state(change)) {
            let after = state_after(&state.saved, change);
            if let Some(text) = after.text().filter(|_| after != state.saved && !change.is_for_full_disk) {
                work.operations.push(Operation::Write { path: self.folder.state(), text });
            }
            written.state = Some(after);
        }
        work.is_logged |= work.operations.len() > 1 && !change.is_for_full_disk;
        Ok(())
    }

    /// Brings the memory up to date with the files. Until the change is released, no step sees its games.
    pub(super) fn accept(&mut self, change: &Change, written: &mut Written) -> Result<(), Error> {
        if let Some((state, saved)) = self.state.as_mut().zip(written.state.take()) {
            state.accept(&self.folder, saved);
        }
        self.owed_scores.retain(|id| !change.owed_scores.contains(id) && change.settled_score != Some(*id));
        self.owed_scores.extend(&change.owed_scores);
        if change.is_for_full_disk && !change.results.is_empty() {
            // Even an empty file may not fit. The results are then kept for as long as this daemon runs.
            let _ = self.folder.add_marker(&self.folder.results_marker());
            self.owe_results(change.results.added.clone());
        }
        // If a marker stays, or comes back after a power cut, that costs only a look at its game.
        change.settled_score.iter().for_each(|&id| drop(fs::remove_file(self.folder.score_marker(id))));
        for (id, prepared) in written.appended.drain(..) {
            self.unsynced.remove(&id);
            self.games.get_mut(&id).map_or(Ok(()), |game| game.journal.accept(prepared))?;
        }
        Ok(())
    }

    /// Lets other steps at the games again, whether the change was made or not.
    pub(super) fn release(&mut self, change: &Change) {
        change.games().for_each(|id| drop(self.busy.remove(&id)));
        self.writes -= 1;
        self.catalog.folder_stamp = Stamp::of_path(&self.folder.games()).ok();
    }

    /// After a change that was rolled back.
    pub(super) fn abandon(&mut self, change: &Change) {
        for id in change.games() {
            // A scan may have seen the game half way.
            self.catalog.set(id, self.catalog.entries.get(&id).cloned());
            self.publish(id, Vec::new());
        }
        for &id in change.owed_scores.iter().filter(|id| !self.owed_scores.contains(id)) {
            let _ = fs::remove_file(self.folder.score_marker(id));
        }
    }

    /// Shows a change that was made to later steps, and tells the subscribers. Returns the watched games that it has
    /// touched and that are not in memory, which the caller loads for them.
    pub(super) fn announce(&mut self, change: Change, arrived: Vec<Arrived>) -> Vec<GameId> {
        for game in &change.departures {
            self.forget(game.id);
            self.subscribers.send_deletion(game);
            self.subscribers.current.take_if(|current| *current == game.id);
            self.publish(game.id, Vec::new());
        }
        let mut on_disk = Vec::new();
        for game in arrived {
            match game {
                Arrived::Open(game) => self.insert(*game),
                Arrived::OnDisk(id, entry) => {
                    self.close(id);
                    self.catalog.set(id, entry);
                    self.unindexed.insert(id);
                    on_disk.push(id);
                }
            }
        }
        // A race finds a rival that has come or changed when it is read again.
        on_disk.sort_unstable();
        let has_new_rival = |game: &&OpenGame| {
            game.history().rival.is_some_and(|link| on_disk.binary_search(&link.id).is_ok())
                && !self.busy.contains_key(&game.id())
        };
        let racers = Vec::from_iter(self.games.values().filter(has_new_rival).map(OpenGame::id));
        self.update_catalog();
        racers.iter().for_each(|&id| self.close(id));

        // The subscribers of a restarted game see its end before they pass to the new one.
        let (ending, others): (Vec<_>, Vec<_>) = change
            .edits
            .into_iter()
            .partition(|edit| change.successor.is_some_and(|(old, _)| old == edit.id));
        ending.into_iter().for_each(|edit| self.apply_written(edit));
        change.successor.into_iter().for_each(|(old, new)| self.subscribers.transfer(old, new));
        let current = change.current.map(|(NewCurrent::Always(id) | NewCurrent::IfThereIsNone(id))| id);
        current.into_iter().for_each(|id| self.set_current(Some(id)));
        others.into_iter().for_each(|edit| self.apply_written(edit));
        for (id, start) in change.arrivals.into_iter().filter_map(|game| Some((game.id, game.start?))) {
            let warning = self.take_warning();
            let Some(game) = self.games.get_mut(&id) else { continue };
            game.warnings.extend(start.warnings.into_iter().chain(warning));
            let edit = game.edit([]).then(start.transition);
            self.apply_written(edit);
        }
        let watched = self.subscribers.watched_games();
        on_disk.into_iter().chain(racers).filter(|id| watched.contains(id)).collect()
    }

    fn apply_written(&mut self, edit: Edit) {
        if edit.records.iter().any(Record::is_timed) {
            self.games.entry(edit.id).and_modify(|game| game.stopwatch = Stopwatch::default());
        }
        self.update_entry(edit.id);
        self.refresh_ranking(edit.id);
        self.apply(edit, true);
    }

    /// The part of an edit that is not stored.
    fn apply(&mut self, edit: Edit, has_changed: bool) {
        let transition = match edit.transition {
            Transition::Run(_) if !self.subscribers.has_front_end(edit.id) => Transition::Resume,
            transition => transition,
        };
        let Some(game) = self.games.get_mut(&edit.id) else { return };
        let has_stopped_autoplay = edit.stops_autoplay && game.autoplay.take().is_some();
        game.apply(transition);
        if has_changed || has_stopped_autoplay || transition != Transition::None {
            self.publish(edit.id, edit.events);
        }
    }

    /// For a game whose file is gone.
    pub(super) fn forget(&mut self, id: GameId) {
        self.games.remove(&id);
        self.playing_on_disk.remove(&id);
        self.catalog.set(id, None);
    }

    fn refresh_ranking(&mut self, id: GameId) {
        if let Some(table) = self.games.get(&id).and_then(|game| game.history().table()) {
            self.tables.refresh(&self.folder, table);
        }
    }

    /// Takes back what a crash or a failed rollback has left half done.
    pub(super) fn roll_back_unfinished(&mut self) -> Result<(), Error> {
        let unfinished = match &mut self.unfinished {
            Some(unfinished) => unfinished,
            None => {
                self.owed_scores = self.folder.marked_games()?.into();
                self.has_results_in_trash |= is_taken(&self.folder.results_marker());
                self.unfinished.insert(Transaction::unfinished(&self.folder)?)
            }
        };
        while let Some(transaction) = unfinished.last_mut() {
            transaction.roll_back()?;
            unfinished.pop();
            self.last_rollback = Instant::now();
        }
        Ok(())
    }
}

fn new_names(change: &Change) -> impl Iterator<Item = (GameId, &GameName)> {
    let renamed = change.edits.iter().filter_map(|edit| Some((edit.id, edit.new_name()?)));
    renamed.chain(change.arrivals.iter().map(|game| (game.id, &game.name)))
}

fn touches_state(change: &Change) -> bool {
    change.current.is_some() || !change.departures.is_empty() || new_names(change).next().is_some()
}

/// No later game gets an id of the change, or one of its names as a default.
fn state_after(before: &SavedState, change: &Change) -> SavedState {
    let mut after = before.clone();
    after.next_id = change.games().map(|id| id.get() + 1).fold(before.next_id, u64::max);
    after.reserved.extend(new_names(change).filter_map(|(_, name)| name.default_of()));
    after.reserved.retain(|id| id.get() >= after.next_id);
    after.current.take_if(|current| change.departures.iter().any(|game| game.id == *current));
    if let Some(NewCurrent::Always(id)) = change.current {
        after.current = Some(id);
    }
    after
}

/// Waits until all that was appended to a journal would survive a power cut.
pub(super) fn sync_journal(folder: &DataFolder, id: GameId) -> Result<(), Error> {
    let path = folder.journal(id);
    match File::open(&path).and_then(|file| file.sync_data()) {
        Err(error) if error.kind() != ErrorKind::NotFound => Err(Error::storage("sync", &path, &error)),
        _ => Ok(()),
    }
}
