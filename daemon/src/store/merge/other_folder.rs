//! Reading what is to be merged. This blocks.

use std::path::{Path, PathBuf};

use twenty48_shared::files;
use twenty48_shared::games::Table;
use twenty48_shared::protocol::{Error, GameId, Score};

use super::file_names::{FileKind, Source};
use super::game_copy::GameCopy;
use crate::disk::DataFolder;
use crate::highscores::{LineCounts, ScoreFile};
use crate::journal::GameResult;
use crate::journal::reader::Tail;
use crate::store::migration::{self, MIGRATIONS};
use crate::store::results;
use crate::store::state_file::SavedState;
use crate::store::trash::Trash;
use crate::worker::ProgressReporter;

pub(super) struct TableFile {
    pub(super) table: Table,
    pub(super) scores: Vec<Score>,
    /// A copy may be older than the journals beside it.
    pub(super) is_copy: bool,
}

pub(crate) struct OtherFolder {
    pub(crate) folder: DataFolder,
    /// The caller merges these.
    pub(crate) practice_files: Vec<PathBuf>,
    /// Those that have been read, whole or in part.
    pub(crate) used_files: Vec<PathBuf>,
    pub(super) games: Vec<GameCopy>,
    /// Of the games that were deleted there.
    pub(super) deleted: Vec<GameResult>,
    /// A table may have several files, as when a sync tool has made a copy.
    pub(super) tables: Vec<TableFile>,
    /// One for each file that is left out, or taken only in part.
    pub(super) warnings: Vec<String>,
    is_our_own: bool,
}

impl OtherFolder {
    pub(crate) fn read(source: Source, progress: &ProgressReporter) -> Result<Self, Error> {
        let Source { folder, files, warnings, is_our_own } = source;
        let state = SavedState::of(&folder);
        let is_migrated = state.as_ref().is_some_and(|state| state.migrations >= MIGRATIONS);
        let mut other = Self {
            practice_files: Vec::new(),
            used_files: Vec::new(),
            games: Vec::new(),
            deleted: Vec::new(),
            tables: Vec::new(),
            warnings,
            is_our_own,
            folder,
        };
        if !is_our_own && (!is_migrated || other.folder.results_marker().exists()) {
            other.deleted = Trash::read(&other.folder).and_then(|trash| trash.results()).unwrap_or_default();
        }
        let total = files.len() as u64;
        for (done, (kind, path)) in (0..).zip(files) {
            progress.advance(done, total)?;
            let outcome = match kind {
                // Opening a pipe would wait for ever.
                _ if !path.is_file() => Err(format!("{} is not a file", path.display())),
                FileKind::Journal(id) => other.read_journal(&path, id).map_err(|error| error.message),
                FileKind::Results => other.read_results(&path).map_err(|error| error.message),
                FileKind::Table(table) => {
                    other.read_table(&path, table, is_migrated).map_err(|error| error.message)
                }
                FileKind::Practice => {
                    other.practice_files.push(path.clone());
                    Ok(())
                }
            };
            match outcome {
                Ok(()) => other.used_files.push(path),
                Err(cause) => other.warnings.push(format!("{cause}; it was not imported")),
            }
        }
        let marked = other.folder.marked_games().unwrap_or_default();
        for game in &mut other.games {
            game.is_owed_a_score = marked.contains(&game.id);
            game.is_current = state.as_ref().is_some_and(|state| state.current == Some(game.id));
        }
        Ok(other)
    }

    /// The games whose lines the tables may not have. A journal says that its score is recorded a moment before the table
    /// has it, and a copy of a journal may have come without its table.
    pub(super) fn games_ahead_of_tables(&self) -> impl Iterator<Item = &GameCopy> {
        let is_copy = |game: &GameCopy| game.file.path != self.folder.journal(game.id);
        self.games.iter().filter(move |game| game.is_half_scored || game.is_owed_a_score || is_copy(game))
    }

    pub(super) fn results(&self) -> impl Iterator<Item = &GameResult> {
        self.games.iter().map(|game| &game.result).chain(&self.deleted)
    }

    fn recorded_lines(&self) -> LineCounts {
        self.results().flat_map(|result| result.lines.iter().cloned()).collect()
    }

    fn read_journal(&mut self, path: &Path, id: GameId) -> Result<(), Error> {
        let game = GameCopy::read(path, id)?;
        if let Tail::Damaged { line } = game.tail {
            self.warnings.push(format!(
                "{} is damaged in line {line}; only the part before it counts",
                path.display()
            ));
        }
        self.games.push(game);
        Ok(())
    }

    fn read_results(&mut self, path: &Path) -> Result<(), Error> {
        let (results, warning) = results::read(path)?;
        self.deleted.extend(results);
        self.warnings.extend(warning);
        Ok(())
    }

    fn read_table(&mut self, path: &Path, table: Table, is_migrated: bool) -> Result<(), Error> {
        let migrated = |bytes: Vec<u8>| {
            if is_migrated {
                return bytes;
            }
            let recorded = self.recorded_lines();
            let is_recorded = |line: &Score| recorded.get(&(table, line.clone())) > 0;
            migration::migrated_table(&bytes, is_recorded).map_or(bytes, String::into_bytes)
        };
        let file = files::read_stored(path).and_then(|bytes| ScoreFile::parse(&migrated(bytes)));
        let file = file.map_err(|error| Error::storage("read", path, &error))?;
        self.tables.push(TableFile {
            table,
            scores: file.scores().cloned().collect(),
            is_copy: path != self.folder.table(table),
        });
        // A sync tool's copy of our own table has our own titles and comments.
        if let Some((first, ..)) = file.ignored_lines().next().filter(|_| !self.is_our_own) {
            let count = file.ignored_lines().count();
            self.warnings.push(format!(
                "{}: lines that are not ranked were not imported: {count}, from line {first}",
                path.display()
            ));
        }
        Ok(())
    }
}
