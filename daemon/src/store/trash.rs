//! Deleting games. A deleted game is its journal, moved to `trash/ID-TIME.jsonl`, which needs no space.
//!
//! Games that were deleted together have the same time.

use std::cmp::Reverse;
use std::collections::HashSet;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};
use twenty48_shared::files;
use twenty48_shared::games::Table;
use twenty48_shared::protocol::{
    ChangedGames, Deleted, DeletedGame, Error, ErrorCode, GameId, GameRef, Score, Status, TRASH_DAYS,
};

use super::change::{Change, Halt};
use super::contents::Store;
use super::names::is_same_name;
use super::transaction::Operation;
use crate::disk::{DataFolder, is_taken, now_ms, parse_file_names};
use crate::highscores::LineCounts;
use crate::journal::reader;
use crate::worker::ProgressReporter;

const KEPT_MS: u64 = TRASH_DAYS * 86_400_000;

/// How games are deleted.
#[derive(Clone, Copy, Default)]
pub(crate) struct Deletion {
    pub(crate) even_if_unfinished: bool,
    pub(crate) with_scores: bool,
    pub(crate) for_good: bool,
    /// Only moves or removes the journals. That needs no space, and cannot take scores along.
    pub(crate) is_disk_full: bool,
}

/// What else a deletion has changed, kept as `deletion-TIME.json` so that it can be undone whole.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct DeletionNote {
    /// The one of its games that was current.
    pub(super) current: Option<GameId>,
    pub(super) scores: Vec<RemovedScore>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct RemovedScore {
    pub(super) game: GameId,
    pub(super) table: Table,
    pub(super) line: Score,
    /// How many lines were equal to `line` before the deletion.
    pub(super) equal: usize,
}

impl Store {
    /// The step has opened the games, or has called [`Store::rescan`]. Fails unless all of them may be deleted.
    pub(crate) fn delete(&mut self, ids: &[GameId], how: Deletion) -> Result<(Change, ChangedGames), Halt> {
        let current = self.current()?.filter(|current| ids.contains(current));
        self.update_catalog();
        let mut change = Change { is_for_full_disk: how.is_disk_full, ..Change::default() };
        let mut lines = Vec::new();
        for &id in ids {
            self.wait_for(id)?;
            let entry = self.catalog.entries.get(&id).ok_or_else(|| Error::no_such_game(&id.into()))?;
            let name = entry.summary.name.clone();
            if entry.summary.status != Status::Over && !how.even_if_unfinished {
                let error = Error::new(ErrorCode::Unfinished, format!("{name} is not finished"));
                return Err(error.hint("add --yes to delete it anyway").into());
            }
            lines.extend(entry.lines.iter().map(|(table, line)| RemovedScore {
                game: id,
                table: *table,
                line: line.clone(),
                equal: 0,
            }));
            change.departures.push(Deleted { id, name });
        }
        for table in HashSet::<Table>::from_iter(lines.iter().map(|score| score.table)) {
            // Writing the table puts quotes around the lines that are read rightly only because of a journal.
            if !self.ranking(table)?.recorded.is_empty() && !how.is_disk_full {
                change.lines.entry(table).or_default();
            }
        }
        let scores = if how.with_scores { self.lines_to_remove(ids, lines)? } else { Vec::new() };
        scores
            .iter()
            .for_each(|score| change.lines.entry(score.table).or_default().removed.push(score.line.clone()));
        let report = ChangedGames { games: change.departures.clone(), scores: scores.len() };

        // No two deletions get the same time, so that there is always one last.
        self.last_deletion_ms = now_ms().max(self.last_deletion_ms + 1);
        let deleted_ms = self.last_deletion_ms;
        if (current.is_some() || !scores.is_empty()) && !how.for_good && !how.is_disk_full {
            let text = serde_json::to_string(&DeletionNote { current, scores }).unwrap_or_default();
            change.files.push(Operation::Write { path: note_path(&self.folder, deleted_ms), text });
        }
        change.files.extend(ids.iter().map(|&id| match how.for_good {
            true => Operation::Remove { path: self.folder.journal(id) },
            false => Operation::Move {
                from: self.folder.journal(id),
                to: TrashedFile::new(&self.folder, id, deleted_ms).path,
            },
        }));
        Ok((change, report))
    }

    /// An equal line of a game that stays is never taken, even if the deleted game's own was removed by hand.
    fn lines_to_remove(
        &mut self,
        ids: &[GameId],
        mut lines: Vec<RemovedScore>,
    ) -> Result<Vec<RemovedScore>, Halt> {
        let going: HashSet<_> = ids.iter().collect();
        let staying = self.catalog.entries.values().filter(|entry| !going.contains(&entry.summary.id));
        let mut claimed: LineCounts = staying.flat_map(|entry| entry.lines.iter().cloned()).collect();
        let mut present = LineCounts::default();
        for table in HashSet::<Table>::from_iter(lines.iter().map(|score| score.table)) {
            let scores = self.ranking(table)?.scores.as_ref().map_err(Error::clone)?;
            present.extend(scores.iter().map(|line| (table, line.clone())));
        }
        lines.retain_mut(|score| {
            let line = (score.table, score.line.clone());
            score.equal = present.get(&line);
            let is_free = score.equal > claimed.get(&line);
            claimed.extend([line]);
            is_free
        });
        Ok(lines)
    }

    /// Deletes a game of the trash for good.
    pub(crate) fn purge(&self, trash: &Trash, file: &TrashedFile) -> Result<Change, Halt> {
        self.wait_for(file.id)?;
        let files = [file.path.clone()].into_iter().chain(trash.note_left_over(file, 1));
        Ok(Change { files: files.map(|path| Operation::Remove { path }).collect(), ..Change::default() })
    }
}

/// The files in the trash of a data folder at one moment. Its methods block.
pub(crate) struct Trash {
    folder: DataFolder,
    /// The last one deleted first, and those of one deletion in the order of their ids.
    pub(crate) files: Vec<TrashedFile>,
    /// The files that have been there too long, and are not among `files`.
    pub(super) expired: Vec<PathBuf>,
}

impl Trash {
    pub(super) fn read(folder: &DataFolder) -> Result<Self, Error> {
        let names = parse_file_names(&folder.trash(), |name| {
            let (id, deleted_ms) = name.strip_suffix(".jsonl")?.split_once('-')?;
            Some((Reverse(deleted_ms.parse().ok()?), id.parse().ok()?))
        })?;
        let files = names
            .into_iter()
            .map(|(Reverse(deleted_ms), id)| TrashedFile::new(folder, id, deleted_ms))
            .collect();
        Ok(Self { folder: folder.clone(), files, expired: Vec::new() })
    }

    pub(super) fn without(mut self, ids: &HashSet<GameId>) -> Self {
        self.files.retain(|file| !ids.contains(&file.id));
        self
    }

    pub(super) fn without_expired(mut self) -> Self {
        let now = now_ms();
        for expired in self.files.extract_if(.., |file| now.saturating_sub(file.deleted_ms) > KEPT_MS) {
            self.expired.extend([note_path(&self.folder, expired.deleted_ms), expired.path]);
        }
        self
    }

    /// The games with that name or id. The second value is the error of a file that cannot be read, and so may be one.
    pub(crate) fn find(&self, game: &GameRef) -> (Vec<TrashedFile>, Option<Error>) {
        let mut unreadable = None;
        let is_wanted = |file: &&TrashedFile| match game {
            GameRef::Id(id) => file.id == *id,
            GameRef::Name(name) => (file.read().map_err(|error| unreadable = Some(error)))
                .is_ok_and(|game| is_same_name(&game.summary.name, name)),
        };
        (self.files.iter().filter(is_wanted).cloned().collect(), unreadable)
    }

    /// The files of each deletion, the last one first.
    pub(super) fn deletions(&self) -> impl Iterator<Item = &[TrashedFile]> {
        self.files.chunk_by(|one, next| one.deleted_ms == next.deleted_ms)
    }

    pub(super) fn note_of(&self, file: &TrashedFile) -> Result<DeletionNote, Error> {
        let path = note_path(&self.folder, file.deleted_ms);
        let bytes = files::read_stored(&path).map_err(|error| Error::storage("read", &path, &error))?;
        Ok(serde_json::from_slice(&bytes).unwrap_or_default())
    }

    /// The note of a file's deletion, if no game needs it once so many of them have left the trash.
    pub(super) fn note_left_over(&self, file: &TrashedFile, leaving: usize) -> Option<PathBuf> {
        let count = self.files.iter().filter(|other| other.deleted_ms == file.deleted_ms).count();
        Some(note_path(&self.folder, file.deleted_ms)).filter(|path| count == leaving && is_taken(path))
    }
}

fn note_path(folder: &DataFolder, deleted_ms: u64) -> PathBuf {
    folder.trash().join(format!("deletion-{deleted_ms}.json"))
}

#[derive(Clone)]
pub(crate) struct TrashedFile {
    pub(crate) id: GameId,
    pub(super) path: PathBuf,
    deleted_ms: u64,
}

impl TrashedFile {
    fn new(folder: &DataFolder, id: GameId, deleted_ms: u64) -> Self {
        Self { id, path: folder.trash().join(format!("{id}-{deleted_ms}.jsonl")), deleted_ms }
    }

    /// This blocks.
    pub(crate) fn read(&self) -> Result<DeletedGame, Error> {
        let history = reader::read_file(&self.path, self.id, &ProgressReporter::default())?.0.history;
        Ok(DeletedGame {
            summary: history.summary(),
            deleted_ms: self.deleted_ms,
            view: history.game().view(),
        })
    }
}
