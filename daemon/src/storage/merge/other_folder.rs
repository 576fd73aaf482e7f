//! Reading the folder that is to be merged.

use std::path::{Path, PathBuf};

use twenty48_shared::files;
use twenty48_shared::games::Table;
use twenty48_shared::protocol::{Error, ErrorCode, GameId};

use super::game_copy::GameCopy;
use crate::progress::ProgressReporter;
use crate::storage::file_operations::entries;
use crate::storage::game_files::GameFiles;
use crate::storage::highscores::{LineCounts, ScoreFile};
use crate::storage::journal_reader::Tail;
use crate::storage::pending::{Pending, PendingWork};
use crate::storage::practice_file::{self, Answers};
use crate::storage::{state_file, trash};

pub(crate) struct OtherFolder {
    pub(super) games: Vec<GameCopy>,
    /// They are not imported, but tell whose some of the lines are.
    pub(super) trashed: Vec<GameCopy>,
    pub(super) scores: LineCounts,
    /// The games whose score a crash or an error has held up there.
    pub(super) unrecorded: Vec<GameId>,
    pub(super) current: Option<GameId>,
    pub(crate) practice: Answers,
    /// One for each file that is left out, or taken only in part.
    pub(super) warnings: Vec<String>,
}

impl OtherFolder {
    pub(crate) fn read(path: &Path, progress: &ProgressReporter) -> Result<Self, Error> {
        let folder = find_data_folder(path)?;
        let current = state_file::current_game_in(&folder.join("state.json"));
        let trashed = GameCopy::read_trashed(&trash::files_in(&folder.join("trash")).unwrap_or_default());
        let pending = Pending { folder: folder.join("pending") }.list().unwrap_or_default();
        let unrecorded = pending
            .iter()
            .filter_map(|work| if let PendingWork::Score(id) = work { Some(*id) } else { None });
        let (games, scores, practice, warnings) = Default::default();
        let mut other =
            Self { games, trashed, scores, unrecorded: unrecorded.collect(), current, practice, warnings };
        other.read_games(&GameFiles { folder: folder.join("games") }, progress)?;
        other.read_scores(&folder)?;
        match practice_file::read(&folder.join(practice_file::FILE_NAME)) {
            Ok(answers) => other.practice = answers,
            Err(error) => other.warnings.push(format!("{}; it was not imported", error.message)),
        }
        Ok(other)
    }

    fn read_games(&mut self, files: &GameFiles, progress: &ProgressReporter) -> Result<(), Error> {
        let mut ids = files.ids()?;
        ids.sort_unstable();
        for (done, &id) in (0..).zip(&ids) {
            progress.advance(done, ids.len() as u64)?;
            let path = files.path(id);
            // Opening a pipe would wait for ever.
            let read = match path.is_file() {
                true => GameCopy::read(&path, id),
                false => Err(Error::new(ErrorCode::Storage, format!("{} is not a file", path.display()))),
            };
            match read {
                Ok(game) => {
                    if let Tail::Damaged { line } = game.file.tail {
                        let path = path.display();
                        self.warnings.push(format!(
                            "{path} is damaged in line {line}; only the part before it counts"
                        ));
                    }
                    self.games.push(game);
                }
                Err(error) => self.warnings.push(format!("{}; it was not imported", error.message)),
            }
        }
        Ok(())
    }

    fn read_scores(&mut self, folder: &Path) -> Result<(), Error> {
        let recorded: LineCounts = self.games.iter().flat_map(|game| game.scores.clone()).collect();
        for (table, path) in score_files(folder)? {
            let mut file = match files::read_stored(&path).and_then(|bytes| ScoreFile::parse(&bytes)) {
                Ok(file) => file,
                Err(error) => {
                    self.warnings
                        .push(format!("{}; it was not imported", Error::storage("read", &path, &error)));
                    continue;
                }
            };
            file.accept_recorded(|score| recorded.get(&(table, score.clone())) > 0);
            self.scores.extend(file.scores().map(|score| (table, score.clone())));
            if let Some((first, ..)) = file.ignored_lines().next() {
                let (path, count) = (path.display(), file.ignored_lines().count());
                self.warnings.push(format!(
                    "{path}: lines that are not ranked were not imported: {count}, from line {first}"
                ));
            }
        }
        for line in self.games.iter().filter_map(|game| game.unfinished_score.clone()) {
            let count = self.scores.get(&line).max(1);
            self.scores.set(line, count);
        }
        Ok(())
    }
}

/// The folder itself, or the `2048` in it, which is what copying into a folder makes.
fn find_data_folder(path: &Path) -> Result<PathBuf, Error> {
    if !path.is_absolute() {
        return Err(Error::new(
            ErrorCode::BadValue,
            "import_folder needs the parameter 'folder', as an absolute path",
        ));
    }
    path.read_dir().map_err(|error| Error::storage("read", path, &error))?;
    let has_data = |folder: &PathBuf| {
        let has_games = GameFiles { folder: folder.join("games") }.ids().map_or(true, |ids| !ids.is_empty());
        folder.is_dir() && (has_games || score_files(folder).is_ok_and(|files| !files.is_empty()))
    };
    [path.into(), path.join("2048")].into_iter().find(has_data).ok_or_else(|| {
        Error::new(ErrorCode::BadExport, format!("{} is not a data folder of 2048", path.display()))
            .hint("give a copy of ~/.local/share/2048, or import exported files one by one")
    })
}

fn score_files(folder: &Path) -> Result<Vec<(Table, PathBuf)>, Error> {
    let files = entries(folder)?;
    Ok(files
        .iter()
        .filter_map(|file| Some((Table::of_file(file.file_name().to_str()?)?, file.path())))
        .collect())
}
