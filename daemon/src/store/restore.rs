//! Bringing games back from the trash, with the highscore lines that were deleted with them.

use std::collections::BTreeMap;
use std::path::PathBuf;

use twenty48_shared::Invalid;
use twenty48_shared::games::Table;
use twenty48_shared::protocol::{ChangedGames, Deleted, Error, ErrorCode, GameId, GameRef};

use super::baseline::Baseline;
use super::change::{Arrival, Change, Halt, NewCurrent};
use super::contents::Store;
use super::merge::GameCopy;
use super::names::make_unique;
use super::transaction::Operation;
use super::trash::{RemovedScore, Trash, TrashedFile};
use crate::disk::{is_taken, now_ms, spare_path};
use crate::highscores::{LineChanges, LineCounts};
use crate::journal::reader::Tail;
use crate::journal::{GameResult, LatestCopies, Record, ResultsByGame};
use crate::worker::ProgressReporter;

/// One game of the trash, or all of one deletion.
pub(crate) struct Restoration {
    /// In the order of their ids.
    games: Vec<GameCopy>,
    /// The files of which an import has brought a copy that was played further, each with that game.
    outdated: Vec<(PathBuf, Deleted)>,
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
        let mut warnings =
            Vec::from_iter(faults.iter().map(|fault| format!("{}; it stays in the trash", fault.message)));
        let note_to_remove = trash.note_left_over(&files[0], games.len());
        let present = ResultsByGame::new(ours.results.games.entries());
        let mut outdated = Vec::new();
        games.retain(|game| {
            let Some(later) = continuation(ours, &present, game) else { return true };
            warnings.push(format!("{} is here already, and has been played further", later.name));
            outdated.push((game.file.path.clone(), later));
            false
        });
        let mut note = trash.note_of(&files[0])?;
        let latest = LatestCopies::among(ours.results.all());
        note.scores.retain(|score| {
            let index = games.binary_search_by_key(&score.game, |game| game.id);
            index.is_ok_and(|index| !is_line_replaced(&games[index].result, score.table, &latest))
        });
        let all = ResultsByGame::new(ours.results.all());
        games.iter_mut().for_each(|game| _ = game.take_later_player(&all));
        Ok(Self {
            lines: lines_to_add(ours, &note.scores)?,
            current: if files.len() == 1 { games.first().map(|game| game.id) } else { note.current },
            note_to_remove,
            outdated,
            warnings,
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
            let mut records = game.corrections.clone();
            if *name != own_name {
                warnings.push(format!("another game is named {own_name} now, so this one is {name}"));
                records.push((now_ms(), Record::Rename(name.clone())));
            }
            change.files.extend(move_with_records(game, path, records));
            change.arrivals.push(Arrival { id: *id, name: name.clone(), start: None });
        }
        change.results.removed = self.games.iter().map(|game| game.result.clone()).collect();
        let unneeded = self.outdated.iter().map(|(path, _)| path).chain(&self.note_to_remove);
        change.files.extend(unneeded.map(|path| Operation::Remove { path: path.clone() }));
        returning.extend(self.outdated.iter().map(|(_, later)| later.clone()));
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

/// A game of ours that has all the moves of a deleted one, and more.
fn continuation(ours: &Baseline, present: &ResultsByGame, deleted: &GameCopy) -> Option<Deleted> {
    let later = present.copies_of(&deleted.result).filter(|copy| copy.version() > deleted.result.version());
    let mut copies = later.filter_map(|copy| {
        GameCopy::read(&ours.results.games.folder.journal(copy.summary.id), copy.summary.id).ok()
    });
    let copy = copies.find(|copy| copy.continues(deleted).unwrap_or(false))?;
    Some(Deleted { id: copy.id, name: copy.result.summary.name })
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

fn move_with_records(game: &GameCopy, path: PathBuf, records: Vec<(u64, Record)>) -> Vec<Operation> {
    let file = game.file.clone();
    let from = file.path.clone();
    let take_from_trash = match game.tail {
        _ if records.is_empty() => return vec![Operation::Move { from, to: path }],
        Tail::Damaged { .. } => Operation::Move { from, to: spare_path(&path, "damaged") },
        _ => Operation::Remove { path: from },
    };
    vec![Operation::Create { path, contents: Box::new(move || file.with_records(&records)) }, take_from_trash]
}

/// Whether a merge has brought a later copy of the game, whose line has taken the place of this one.
fn is_line_replaced(game: &GameResult, table: Table, latest: &LatestCopies) -> bool {
    let copy = game.ending_in(Some(table)).and_then(|(ending, _)| latest.with(ending));
    copy.is_some_and(|copy| copy.version() > game.version() && copy.line_in(table).is_some())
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
    recorded.extend(ours.results.all().flat_map(|result| result.lines.iter().cloned()));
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
