//! Reading the folder that is to be merged. This blocks.

use std::path::Path;

use twenty48_shared::files;
use twenty48_shared::protocol::{Error, ErrorCode, GameId, Score};

use super::game_copy::GameCopy;
use crate::disk::DataFolder;
use crate::highscores::{LineCounts, ScoreFile};
use crate::journal::reader::Tail;
use crate::store::migration::{self, MIGRATIONS};
use crate::store::state_file::SavedState;
use crate::store::trash::Trash;
use crate::worker::ProgressReporter;

pub(crate) struct OtherFolder {
    pub(crate) folder: DataFolder,
    pub(super) games: Vec<GameCopy>,
    /// They are not imported, but tell whose some of the lines are.
    pub(super) trashed: Vec<GameCopy>,
    pub(super) lines: LineCounts,
    /// The games whose score a crash or an error has held up there.
    pub(super) owed_scores: Vec<GameId>,
    pub(super) current: Option<GameId>,
    /// One for each file that is left out, or taken only in part.
    pub(super) warnings: Vec<String>,
}

impl OtherFolder {
    pub(crate) fn read(path: &Path, progress: &ProgressReporter) -> Result<Self, Error> {
        let folder = find_data_folder(path)?;
        let state = SavedState::of(&folder);
        let mut other = Self {
            games: Vec::new(),
            trashed: Trash::read(&folder).map_or(Vec::new(), |trash| GameCopy::read_trashed(&trash.files)),
            lines: LineCounts::default(),
            owed_scores: folder.marked_games().unwrap_or_default(),
            current: state.as_ref().and_then(|state| state.current),
            warnings: Vec::new(),
            folder,
        };
        other.read_games(progress)?;
        other.read_tables(state.is_some_and(|state| state.migrations >= MIGRATIONS))?;
        Ok(other)
    }

    fn read_games(&mut self, progress: &ProgressReporter) -> Result<(), Error> {
        let ids = self.folder.game_ids()?;
        for (done, &id) in (0..).zip(&ids) {
            progress.advance(done, ids.len() as u64)?;
            let path = self.folder.journal(id);
            // Opening a pipe would wait for ever.
            let read = match path.is_file() {
                true => GameCopy::read(&path, id),
                false => Err(Error::new(ErrorCode::Storage, format!("{} is not a file", path.display()))),
            };
            match read {
                Ok(game) => {
                    if let Tail::Damaged { line } = game.tail {
                        let path = path.display();
                        self.warnings.push(format!(
                            "{path} is damaged in line {line}; only the part before it counts"
                        ));
                    }
                    self.games.push(game);
                }
                Err(error) => self.warnings.push(format!("{error}; it was not imported")),
            }
        }
        Ok(())
    }

    fn read_tables(&mut self, is_migrated: bool) -> Result<(), Error> {
        let recorded: LineCounts = self.games.iter().flat_map(|game| game.lines.clone()).collect();
        for table in self.folder.tables()? {
            let path = self.folder.table(table);
            let is_recorded = |line: &Score| recorded.get(&(table, line.clone())) > 0;
            let migrated = |bytes: Vec<u8>| match is_migrated {
                true => bytes,
                false => migration::decode_table(&bytes, is_recorded).map_or(bytes, String::into_bytes),
            };
            let file = match files::read_stored(&path).and_then(|bytes| ScoreFile::parse(&migrated(bytes))) {
                Ok(file) => file.accept_recorded(is_recorded),
                Err(error) => {
                    self.warnings
                        .push(format!("{}; it was not imported", Error::storage("read", &path, &error)));
                    continue;
                }
            };
            self.lines.extend(file.scores().map(|line| (table, line.clone())));
            if let Some((first, ..)) = file.ignored_lines().next() {
                let count = file.ignored_lines().count();
                self.warnings.push(format!(
                    "{}: lines that are not ranked were not imported: {count}, from line {first}",
                    path.display()
                ));
            }
        }
        // A journal says that its score is recorded a moment before the table has it.
        let is_unsure = |game: &&GameCopy| game.is_half_scored || self.owed_scores.contains(&game.id);
        for line in self.games.iter().filter(is_unsure).flat_map(|game| &game.lines) {
            if self.lines.get(line) < recorded.get(line) {
                self.lines.extend([line.clone()]);
            }
        }
        Ok(())
    }
}

/// The folder itself, or the `2048` in it, which is what copying into a folder makes.
fn find_data_folder(path: &Path) -> Result<DataFolder, Error> {
    if !path.is_absolute() {
        return Err(Error::new(
            ErrorCode::BadValue,
            "import_folder needs the parameter 'folder', as an absolute path",
        ));
    }
    path.read_dir().map_err(|error| Error::storage("read", path, &error))?;
    let has_data = |folder: &DataFolder| {
        let has_games = folder.game_ids().map_or(true, |ids| !ids.is_empty());
        folder.path().is_dir() && (has_games || folder.tables().is_ok_and(|tables| !tables.is_empty()))
    };
    [path, &path.join("2048")].map(DataFolder::new).into_iter().find(has_data).ok_or_else(|| {
        Error::new(ErrorCode::BadExport, format!("{} is not a data folder of 2048", path.display()))
            .hint("give a copy of ~/.local/share/2048, or import exported files one by one")
    })
}
