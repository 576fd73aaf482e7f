//! The trash. A deleted game is its journal, moved to `trash/ID-TIME-NUMBER.jsonl`, which needs no space.

use std::cmp::Reverse;
use std::collections::HashSet;
use std::fmt;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};
use twenty48_shared::files;
use twenty48_shared::games::Table;
use twenty48_shared::protocol::{DeletedGame, Error, GameId, GameRef, Score, TRASH_DAYS};

use crate::disk::{DataFolder, is_taken, now_ms, parse_file_names};
use crate::journal::{GameResult, History, reader};
use crate::worker::ProgressReporter;

const KEPT_MS: u64 = TRASH_DAYS * 86_400_000;

/// So many deletions stay however old they seem, because the clock may have been wrong when they were made.
const KEPT_DELETIONS: usize = 10;

/// What the games of one deletion share. Deletions are ordered by their numbers, which no wrong clock can upset.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct DeletionId {
    /// 0 if the file names have none.
    number: u64,
    pub(super) time_ms: u64,
}

impl DeletionId {
    fn parse(text: &str) -> Option<Self> {
        let (time, number) = text.split_once('-').unwrap_or((text, "0"));
        Some(Self { number: number.parse().ok()?, time_ms: time.parse().ok()? })
    }
}

impl fmt::Display for DeletionId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.number {
            0 => write!(f, "{}", self.time_ms),
            number => write!(f, "{}-{number}", self.time_ms),
        }
    }
}

/// What else a deletion has changed, kept as `deletion-TIME-NUMBER.json` so that it can be undone whole.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct DeletionNote {
    /// The one of its games that was current.
    pub(super) current: Option<GameId>,
    pub(super) scores: Vec<RemovedScore>,
    /// Whether the results went too. So they did if there are `scores`.
    pub(super) with_results: bool,
}

#[derive(Serialize, Deserialize)]
pub(super) struct RemovedScore {
    pub(super) game: GameId,
    pub(super) table: Table,
    pub(super) line: Score,
    /// How many lines were equal to `line` before the deletion.
    pub(super) equal: usize,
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
            let (id, deletion) = name.strip_suffix(".jsonl")?.split_once('-')?;
            Some((Reverse(DeletionId::parse(deletion)?), id.parse().ok()?))
        })?;
        let files =
            names.into_iter().map(|(Reverse(deletion), id)| TrashedFile::new(folder, id, deletion)).collect();
        Ok(Self { folder: folder.clone(), files, expired: Vec::new() })
    }

    /// `last_begun` may not have reached the trash yet.
    pub(super) fn next_deletion(&self, last_begun: DeletionId) -> DeletionId {
        let last = self.files.first().map_or(last_begun, |file| file.deletion.max(last_begun));
        DeletionId { number: last.number.saturating_add(1), time_ms: now_ms() }
    }

    pub(super) fn without(mut self, ids: &HashSet<GameId>) -> Self {
        self.files.retain(|file| !ids.contains(&file.id));
        self
    }

    pub(super) fn without_expired(mut self) -> Self {
        let recent: usize = self.deletions().take(KEPT_DELETIONS).map(<[_]>::len).sum();
        let now = now_ms();
        for expired in
            self.files.extract_if(recent.., |file| now.saturating_sub(file.deletion.time_ms) > KEPT_MS)
        {
            self.expired.extend([expired.path, note_path(&self.folder, expired.deletion)]);
        }
        self
    }

    /// Of the games that can be read, and were deleted without their scores.
    pub(super) fn results(&self) -> Result<Vec<GameResult>, Error> {
        let mut results = Vec::new();
        for files in self.deletions() {
            let note = self.note_of(&files[0])?;
            if !note.with_results && note.scores.is_empty() {
                let games =
                    files.iter().filter(|file| file.path.is_file()).filter_map(|file| file.history().ok());
                results
                    .extend(games.map(|game| game.result().deleted_as(game.id)).filter(GameResult::counts));
            }
        }
        Ok(results)
    }

    /// The games with that name or id. The second value is the error of a file that cannot be read, and so may be one.
    pub(crate) fn find(&self, game: &GameRef) -> (Vec<TrashedFile>, Option<Error>) {
        let mut unreadable = None;
        let is_wanted = |file: &&TrashedFile| match game {
            GameRef::Id(id) => file.id == *id,
            GameRef::Name(name) => (file.read().map_err(|error| unreadable = Some(error)))
                .is_ok_and(|game| game.summary.name.looks_like(name)),
        };
        (self.files.iter().filter(is_wanted).cloned().collect(), unreadable)
    }

    /// The files of each deletion, the last one first.
    pub(super) fn deletions(&self) -> impl Iterator<Item = &[TrashedFile]> {
        self.files.chunk_by(|one, next| one.deletion == next.deletion)
    }

    pub(super) fn note_of(&self, file: &TrashedFile) -> Result<DeletionNote, Error> {
        let path = note_path(&self.folder, file.deletion);
        let bytes = files::read_stored(&path).map_err(|error| Error::storage("read", &path, &error))?;
        Ok(serde_json::from_slice(&bytes).unwrap_or_default())
    }

    /// The note of a file's deletion, if no game needs it once so many of them have left the trash.
    pub(super) fn note_left_over(&self, file: &TrashedFile, leaving: usize) -> Option<PathBuf> {
        let count = self.files.iter().filter(|other| other.deletion == file.deletion).count();
        Some(note_path(&self.folder, file.deletion)).filter(|path| count == leaving && is_taken(path))
    }
}

pub(super) fn note_path(folder: &DataFolder, deletion: DeletionId) -> PathBuf {
    folder.trash().join(format!("deletion-{deletion}.json"))
}

#[derive(Clone)]
pub(crate) struct TrashedFile {
    pub(crate) id: GameId,
    pub(super) path: PathBuf,
    deletion: DeletionId,
}

impl TrashedFile {
    pub(super) fn new(folder: &DataFolder, id: GameId, deletion: DeletionId) -> Self {
        Self { id, path: folder.trash().join(format!("{id}-{deletion}.jsonl")), deletion }
    }

    fn history(&self) -> Result<History, Error> {
        Ok(reader::read_file(&self.path, self.id, &ProgressReporter::default())?.0.history)
    }

    /// This blocks.
    pub(crate) fn read(&self) -> Result<DeletedGame, Error> {
        let history = self.history()?;
        Ok(DeletedGame {
            summary: history.summary(),
            deleted_ms: self.deletion.time_ms,
            view: history.game().view(),
        })
    }
}
