//! Bringing games back from the trash, with the highscore lines that were deleted with them.

use std::collections::BTreeMap;
use std::path::PathBuf;

use twenty48_shared::games::Table;
use twenty48_shared::protocol::{ChangedGames, Deleted, Error, ErrorCode, GameId, GameRef};
use twenty48_shared::{GameName, Invalid};

use super::baseline::Baseline;
use super::change::{Arrival, Change, Halt, NewCurrent};
use super::contents::Store;
use super::merge::GameCopy;
use super::names::make_unique;
use super::transaction::Operation;
use super::trash::{RemovedScore, Trash, TrashedFile};
use crate::disk::{is_taken, spare_path};
use crate::highscores::{LineChanges, LineCounts};
use crate::journal::Record;
use crate::journal::reader::Tail;
use crate::worker::ProgressReporter;

/// One game of the trash, or all of one deletion.
pub(crate) struct Restoration {
    /// In the order of their ids. Never empty.
    games: Vec<GameCopy>,
    lines: BTreeMap<Table, LineChanges>,
    /// The game to make current if no other is. Of several, only the one that was.
    current: Option<GameId>,
    note_to_remove: Option<PathBuf>,
    warnings: Vec<String>,
}

/// What a restoration will have done.
pub(crate) struct RestorationReport {
    pub(crate) all: ChangedGames,
    /// The game that was current, or else the first.
    pub(crate) main_game: GameId,
    pub(crate) warnings: Vec<String>,
}

impl Restoration {
    /// Without `game`, it takes the whole of the last deletion. This blocks.
    pub(crate) fn prepare(
        ours: &Baseline,
        game: Option<&GameRef>,
        progress: &ProgressReporter,
    ) -> Result<Self, Error> {
        let trash = &ours.trash;
        let files = match game {
            None => trash
                .deletions()
                .next()
                .ok_or_else(|| Error::new(ErrorCode::NoSuchGame, "the trash is empty"))?
                .to_vec(),
            Some(game) => vec![last_deleted(trash, game)?],
        };
        let mut games = Vec::new();
        let mut faults = Vec::new();
        for (done, file) in (0..).zip(&files) {
            progress.set(done, files.len() as u64);
            match GameCopy::read(&file.path, file.id) {
                Ok(game) => games.push(game),
                Err(fault) => faults.push(fault),
            }
        }
        if games.is_empty() {
            return Err(faults.swap_remove(0));
        }
        let mut note = trash.note_of(&files[0])?;
        note.scores.retain(|score| games.binary_search_by_key(&score.game, |game| game.id).is_ok());
        Ok(Self {
            lines: lines_to_add(ours, &note.scores)?,
            current: if files.len() == 1 { Some(games[0].id) } else { note.current },
            note_to_remove: trash.note_left_over(&files[0], games.len()),
            warnings: faults
                .iter()
                .map(|fault| format!("{}; it stays in the trash", fault.message))
                .collect(),
            games,
        })
    }

    pub(crate) fn change(&self, store: &mut Store) -> Result<(Change, RestorationReport), Halt> {
        let mut free_ids = store.free_ids()?;
        let above_all = self.games.iter().map(|game| game.id.get() + 1).max().unwrap_or(0);
        let mut returning = Vec::new();
        for game in &self.games {
            store.wait_for(game.id)?;
            let id = if is_taken(&store.folder.journal(game.id)) {
                free_ids.first_from(above_all)?
            } else {
                game.id
            };
            returning.push(Deleted { id, name: game.name_in_file(id) });
        }
        make_unique(
            returning.iter_mut().map(|game| &mut game.name).collect(),
            store.taken_names().map(|(_, name)| name),
        );

        let mut change = Change { lines: self.lines.clone(), ..Change::default() };
        let mut warnings = self.warnings.clone();
        for (game, Deleted { id, name }) in self.games.iter().zip(&returning) {
            let path = store.folder.journal(*id);
            let own_name = game.name_in_file(*id);
            if *name == own_name {
                change.files.push(Operation::Move { from: game.file.path.clone(), to: path });
            } else {
                warnings.push(format!("another game is named {own_name} now, so this one is {name}"));
                change.files.extend(move_renamed(game, path, name.clone()));
            }
            change.arrivals.push(Arrival { id: *id, name: name.clone(), start: None });
        }
        change.files.extend(self.note_to_remove.clone().map(|path| Operation::Remove { path }));
        let current =
            self.games.iter().position(|game| Some(game.id) == self.current).map(|index| returning[index].id);
        change.current = current.map(NewCurrent::IfThereIsNone);
        let scores = self.lines.values().map(|changes| changes.added.len()).sum();
        let main_game = current.unwrap_or(returning[0].id);
        Ok((
            change,
            RestorationReport { all: ChangedGames { games: returning, scores }, main_game, warnings },
        ))
    }
}

fn last_deleted(trash: &Trash, game: &GameRef) -> Result<TrashedFile, Error> {
    let (found, unreadable) = trash.find(game);
    found.into_iter().next().ok_or_else(|| {
        let message = format!("there is no game {} in the trash", Invalid::quote(&game.to_string()));
        unreadable.unwrap_or(
            Error::new(ErrorCode::NoSuchGame, message)
                .hint("see the deleted games with: 2048 list --deleted"),
        )
    })
}

fn move_renamed(game: &GameCopy, path: PathBuf, name: GameName) -> [Operation; 2] {
    let file = game.file.clone();
    let from = file.path.clone();
    let take_from_trash = match game.tail {
        Tail::Damaged { .. } => Operation::Move { from, to: spare_path(&path, "damaged") },
        _ => Operation::Remove { path: from },
    };
    [
        Operation::Create { path, contents: Box::new(|| file.with_records(&[Record::Rename(name)])) },
        take_from_trash,
    ]
}

/// The user may have put a line back by hand. So it gets no more copies than it had before the deletion, or than there
/// are games that wrote it.
fn lines_to_add(ours: &Baseline, scores: &[RemovedScore]) -> Result<BTreeMap<Table, LineChanges>, Error> {
    let mut changes = BTreeMap::<Table, LineChanges>::new();
    if scores.is_empty() {
        return Ok(changes);
    }
    let returning: LineCounts = scores.iter().map(|score| (score.table, score.line.clone())).collect();
    let mut recorded = returning.clone();
    recorded.extend(ours.games.lines());
    for deletion in ours.trash.deletions() {
        // The lines of games that were deleted without them still stand in the tables.
        if ours.trash.note_of(&deletion[0])?.scores.is_empty() {
            recorded.extend(GameCopy::read_trashed(deletion).into_iter().flat_map(|game| game.lines));
        }
    }
    let mut present = ours.count_lines(returning.tables())?;
    for score in scores {
        let line = (score.table, score.line.clone());
        if present.get(&line) < score.equal.max(recorded.get(&line)) {
            changes.entry(score.table).or_default().added.push(score.line.clone());
            present.extend([line]);
        }
    }
    Ok(changes)
}
