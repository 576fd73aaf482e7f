//! Deleted games. Each is its journal, moved to `trash/ID-TIME.jsonl`, so deleting is one rename and needs no space.
//!
//! Games that were deleted together have the same time.

use std::cmp::Reverse;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering};

use serde::{Deserialize, Serialize};
use twenty48_shared::games::Table;
use twenty48_shared::protocol::{DeletedGame, DeletedGames, Error, GameId, GameRef, Score, TRASH_DAYS};
use twenty48_shared::{GameName, files};

use super::file_operations::{entries, move_files, remove_file};
use super::journal::Journal;
use super::journal_reader;
use super::record::Record;
use crate::dates;
use crate::progress::ProgressReporter;

const HOUR_MS: u64 = 3_600_000;
const KEPT_MS: u64 = TRASH_DAYS * 24 * HOUR_MS;

#[derive(Clone)]
pub(crate) struct TrashedFile {
    pub(crate) id: GameId,
    pub(super) path: PathBuf,
    deleted_ms: u64,
}

/// What else a deletion has changed, kept as `deletion-TIME.json` so that it can be undone whole.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct DeletionNote {
    /// The one of its games that was current.
    pub(super) current: Option<GameId>,
    pub(super) scores: Vec<RemovedScore>,
}

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct RemovedScore {
    pub(super) game: GameId,
    pub(super) table: Table,
    pub(super) line: Score,
    /// How many lines were equal to `line` before the deletion.
    pub(super) equal: usize,
}

pub(crate) struct Trash {
    pub(super) folder: PathBuf,
    last_deletion_ms: AtomicU64,
}

impl Trash {
    pub(super) fn new(folder: PathBuf) -> Self {
        Self { folder, last_deletion_ms: AtomicU64::new(0) }
    }

    pub(super) fn put(&self, journals: Vec<(GameId, PathBuf)>, note: &DeletionNote) -> Result<(), Error> {
        // No two deletions get the same time, so that there is always one last.
        let last = self.last_deletion_ms.load(Ordering::Relaxed);
        let now = dates::now_ms().max(last + 1);
        self.last_deletion_ms.store(now, Ordering::Relaxed);
        if now / HOUR_MS != last / HOUR_MS {
            self.remove_expired();
        }
        files::create_synced_dir(&self.folder).map_err(|error| {
            let error = Error::storage("create", &self.folder, &error);
            let hint = format!(
                "{}, or delete it for good with --purge",
                error.hint.as_deref().unwrap_or("try again")
            );
            error.hint(hint)
        })?;
        if note.current.is_some() || !note.scores.is_empty() {
            let path = self.note_path(now);
            let written = files::replace(&path, &serde_json::to_vec(note).unwrap_or_default());
            // Deleting must work on a full disk, and without scores the note holds nothing of value.
            if let Some(error) = written.err().filter(|_| !note.scores.is_empty()) {
                return Err(Error::storage("write", &path, &error));
            }
        }
        let in_trash = |(id, path)| (path, self.folder.join(format!("{id}-{now}.jsonl")));
        move_files(&journals.into_iter().map(in_trash).collect::<Vec<_>>())
    }

    pub(super) fn note_of(&self, file: &TrashedFile) -> Result<DeletionNote, Error> {
        let path = self.note_path(file.deleted_ms);
        let bytes = files::read_stored(&path).map_err(|error| Error::storage("read", &path, &error))?;
        Ok(serde_json::from_slice(&bytes).unwrap_or_default())
    }

    /// The highscore lines of the games that were deleted without them.
    pub(super) fn lines_left_in_tables(&self) -> Result<Vec<(Table, Score)>, Error> {
        let mut lines = Vec::new();
        for deletion in self.files()?.chunk_by(|one, next| one.deleted_ms == next.deleted_ms) {
            if self.note_of(&deletion[0])?.scores.is_empty() {
                let read = |file: &TrashedFile| {
                    journal_reader::read_file(&file.path, file.id, &Default::default()).ok()
                };
                lines.extend(
                    deletion
                        .iter()
                        .filter_map(read)
                        .flat_map(|(reading, _)| reading.history.recorded_scores()),
                );
            }
        }
        Ok(lines)
    }

    /// For a file that has left the trash. Its note goes once no other game needs it.
    pub(crate) fn release_note(&self, file: &TrashedFile) {
        if self.files().is_ok_and(|others| others.iter().all(|other| other.deleted_ms != file.deleted_ms)) {
            let _ = fs::remove_file(self.note_path(file.deleted_ms));
        }
    }

    fn note_path(&self, deleted_ms: u64) -> PathBuf {
        self.folder.join(format!("deletion-{deleted_ms}.json"))
    }

    pub(crate) fn remove_expired(&self) {
        drop(self.files());
    }

    pub(crate) fn list(&self, progress: &ProgressReporter) -> Result<DeletedGames, Error> {
        let (files, mut list) = (self.files()?, DeletedGames::default());
        for (done, file) in (0..).zip(&files) {
            progress.advance(done, files.len() as u64)?;
            match file.read() {
                Ok(game) => list.games.push(game),
                Err(error) => list.warnings.push(error.message),
            }
        }
        Ok(list)
    }

    /// The games with that name or id, with the last one deleted first. Without one, those of the last deletion.
    pub(crate) fn find(&self, game: Option<&GameRef>) -> Result<Vec<TrashedFile>, Error> {
        let (mut files, mut unreadable) = (self.files()?, None);
        let last_deletion = files.first().map(|file| file.deleted_ms);
        files.retain(|file| match game {
            None => Some(file.deleted_ms) == last_deletion,
            Some(GameRef::Id(id)) => file.id == *id,
            Some(GameRef::Name(name)) => (file.read().map_err(|error| unreadable = Some(error)))
                .is_ok_and(|game| game.summary.name.lookup_key() == name.lookup_key()),
        });
        unreadable.filter(|_| files.is_empty()).map_or(Ok(files), Err)
    }

    /// The latest first. Those that have been here too long are removed on the way.
    pub(super) fn files(&self) -> Result<Vec<TrashedFile>, Error> {
        let mut files = files_in(&self.folder)?;
        let now = dates::now_ms();
        for expired in files.extract_if(.., |file| now.saturating_sub(file.deleted_ms) > KEPT_MS) {
            let _ = fs::remove_file(self.note_path(expired.deleted_ms));
            let _ = fs::remove_file(expired.path);
        }
        files.sort_unstable_by_key(|file| (Reverse(file.deleted_ms), file.id));
        Ok(files)
    }
}

/// Only reads, so it serves for another data folder too.
pub(super) fn files_in(folder: &Path) -> Result<Vec<TrashedFile>, Error> {
    let parse = |entry: &fs::DirEntry| {
        let name = entry.file_name();
        let (id, deleted_ms) = name.to_str()?.strip_suffix(".jsonl")?.split_once('-')?;
        Some(TrashedFile { id: id.parse().ok()?, path: entry.path(), deleted_ms: deleted_ms.parse().ok()? })
    };
    Ok(entries(folder)?.iter().filter_map(parse).collect())
}

impl TrashedFile {
    pub(crate) fn read(&self) -> Result<DeletedGame, Error> {
        self.read_as(self.id)
    }

    /// The game as it would be with another id, which changes a default name.
    pub(super) fn read_as(&self, id: GameId) -> Result<DeletedGame, Error> {
        let history = journal_reader::read_file(&self.path, id, &ProgressReporter::default())?.0.history;
        Ok(DeletedGame {
            summary: history.summary(),
            deleted_ms: self.deleted_ms,
            view: history.game().view(),
        })
    }

    pub(super) fn rename_game(&self, name: GameName) -> Result<(), Error> {
        Journal::open(self.path.clone(), self.id, &ProgressReporter::default())?
            .0
            .commit(vec![Record::Rename(name)])?;
        File::open(&self.path)
            .and_then(|file| file.sync_data())
            .map_err(|error| Error::storage("sync", &self.path, &error))
    }

    pub(crate) fn remove(&self) -> Result<(), Error> {
        remove_file(&self.path)
    }
}
