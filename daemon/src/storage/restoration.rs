//! Bringing games back from the trash, with the highscore lines that were deleted with them.

use twenty48_shared::protocol::{Deleted, Error, ErrorCode, GameId, GameRef};
use twenty48_shared::{GameName, Invalid};

use super::data_folder::Storage;
use super::file_operations::move_files;
use super::highscores::LineCounts;
use super::index::Scan;
use super::trash::{RemovedScore, TrashedFile};
use crate::progress::ProgressReporter;
use crate::unique_names::make_unique;

struct ReturningGame {
    file: TrashedFile,
    /// Its own, unless another file has that.
    id: GameId,
    name: GameName,
}

/// One game of the trash, or all of one deletion.
pub(crate) struct Restoration {
    /// Never empty.
    games: Vec<ReturningGame>,
    scores: Vec<RemovedScore>,
    /// The game to make current if no other is. Of several, only the one that was.
    pub(crate) current: Option<GameId>,
    pub(crate) warnings: Vec<String>,
}

impl Restoration {
    /// Only reads. Without `game`, it takes the whole of the last deletion.
    pub(crate) fn find(
        storage: &Storage,
        game: Option<&GameRef>,
        progress: &ProgressReporter,
    ) -> Result<Self, Error> {
        let mut files = storage.trash.find(game)?;
        files.truncate(if game.is_some() { 1 } else { usize::MAX });
        let note = storage.trash.note_of(files.first().ok_or_else(|| not_in_trash(game))?)?;
        let (total, mut lowest_free) =
            (files.len() as u64, files.iter().map(|file| file.id.get() + 1).max().unwrap_or(0));
        let (mut games, mut faults) = (Vec::new(), Vec::new());
        for (done, file) in (0..).zip(files) {
            progress.set(done, total);
            let id = if storage.games.has(file.id) { storage.free_id_from(lowest_free)? } else { file.id };
            lowest_free = lowest_free.max(id.get() + 1);
            match file.read_as(id) {
                Ok(game) => games.push(ReturningGame { file, id, name: game.summary.name }),
                Err(fault) => faults.push(fault),
            }
        }
        if games.is_empty() {
            return Err(faults.swap_remove(0));
        }
        // The files of one deletion are in the order of their ids.
        let returning =
            |id| games.binary_search_by_key(&id, |game| game.file.id).ok().map(|index| games[index].id);
        let scores = note.scores.into_iter().filter(|score| returning(score.game).is_some()).collect();
        let current = if total == 1 { Some(games[0].id) } else { note.current.and_then(returning) };
        let warnings =
            faults.iter().map(|fault| format!("{}; it stays in the trash", fault.message)).collect();
        Ok(Self { games, scores, current, warnings })
    }

    pub(crate) fn has_scores(&self) -> bool {
        !self.scores.is_empty()
    }

    /// Comes before [`Restoration::restore_games`], so that a crash between the two loses no line.
    pub(crate) fn restore_scores(&self, storage: &Storage, scan: &Scan) -> Result<usize, Error> {
        let line_of = |score: &RemovedScore| (score.table, score.line.clone());
        let returning: LineCounts = self.scores.iter().map(line_of).collect();
        let mut recorded: LineCounts = scan.recorded_scores.iter().map(|(_, line)| line.clone()).collect();
        if self.has_scores() {
            recorded.extend(storage.trash.lines_left_in_tables()?);
        }
        let (present, mut wanted) = (storage.highscores.count_lines(&returning)?, LineCounts::default());
        for score in &self.scores {
            let line = line_of(score);
            // A crash may have left the line in its table. So it gets no more copies than it had before the deletion,
            // or than there are games that wrote it.
            let most = score.equal.max(recorded.get(&line) + returning.get(&line));
            let count = most.min(present.get(&line) + returning.get(&line));
            if count > present.get(&line) {
                wanted.set(line, count);
            }
        }
        storage.highscores.set_counts(&wanted)?;
        Ok(wanted.iter().map(|(line, count)| count - present.get(line)).sum())
    }

    pub(crate) fn restore_games(&mut self, storage: &Storage, scan: &Scan) -> Result<Vec<Deleted>, Error> {
        let mut names: Vec<_> = self.games.iter().map(|game| game.name.clone()).collect();
        make_unique(names.iter_mut().collect(), scan.games.iter().map(|game| &game.name));
        storage.retire_ids(self.games.iter().map(|game| game.id), &names)?;
        for (game, name) in self.games.iter().zip(&names).filter(|(game, name)| game.name != **name) {
            game.file.rename_game(name.clone())?;
            self.warnings.push(format!("another game is named {} now, so this one is {name}", game.name));
        }
        storage.games.create_folder()?;
        let moves = self.games.iter().map(|game| (game.file.path.clone(), storage.games.path(game.id)));
        move_files(&moves.collect::<Vec<_>>())?;
        storage.trash.release_note(&self.games[0].file);
        Ok(self.games.iter().zip(names).map(|(game, name)| Deleted { id: game.id, name }).collect())
    }
}

fn not_in_trash(game: Option<&GameRef>) -> Error {
    let Some(game) = game else { return Error::new(ErrorCode::NoSuchGame, "the trash is empty") };
    Error::new(
        ErrorCode::NoSuchGame,
        format!("there is no game {} in the trash", Invalid::quote(&game.to_string())),
    )
    .hint("see the deleted games with: 2048 list --deleted")
}
