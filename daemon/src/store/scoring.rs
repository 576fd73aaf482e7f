//! The highscore line that an ended game has earned.
//!
//! It is recorded by a change of its own, right after the one that ends the game, because a table that cannot be written
//! must not keep a game from ending. In between, and until it has worked, a marker in `pending/` says that it is owed.

use twenty48_shared::PlayerName;
use twenty48_shared::config::Config;
use twenty48_shared::protocol::{Error, GameId, Score};

use super::change::{Change, Halt};
use super::contents::Store;
use super::tables::Ranking;
use crate::highscores::LineChanges;
use crate::journal::{History, Record, Scoring};

/// A score enters if fewer than this many are at least as good.
const PLACES: usize = 100;

impl Store {
    /// Halts while the game is owed a score.
    pub(crate) fn require_recorded(&self, id: GameId) -> Result<(), Halt> {
        let is_half_recorded = self.games.get(&id).is_some_and(|game| game.history().scoring.is_some());
        if is_half_recorded || self.owed_scores.contains(&id) { Err(Halt::RecordScore(id)) } else { Ok(()) }
    }

    /// The game's line in its table, unless the user has removed it.
    pub(crate) fn highscore_of(&mut self, id: GameId) -> Result<Option<Score>, Halt> {
        let history = self.open(id)?.history();
        let Some((table, line)) =
            history.table().and_then(|table| Some((table, history.entries.get(&table)?.clone())))
        else {
            return Ok(None);
        };
        Ok((self.ranking(table).count(&line)? > 0).then_some(line))
    }

    /// The change that records what an open game is owed, which may be nothing.
    pub(super) fn score_change(&mut self, id: GameId) -> Result<Change, Error> {
        let game = self.games.get(&id).ok_or_else(|| Error::no_such_game(&id.into()))?;
        let history = game.history();
        let table = history.scoring.as_ref().map(|scoring| scoring.table).or(history.table());
        let mut records = Vec::new();
        let mut lines = None;
        if let Some(table) = table {
            let ranking = self.tables.refresh(&self.folder, table);
            let default_player =
                || Config::read(&self.config_file).ok().and_then(|reading| reading.config.player);
            let scoring = match &history.scoring {
                Some(begun) => Some(begun.clone()),
                None => earned(history, ranking, default_player)?
                    .inspect(|new| records.push(Record::Scoring(new.clone()))),
            };
            if let Some(Scoring { line, equal, replaces, .. }) = scoring {
                records.push(Record::Scored);
                let is_written = ranking.count(&line)? > equal;
                lines = (!is_written)
                    .then(|| (table, LineChanges { added: vec![line], removed: Vec::from_iter(replaces) }));
            }
        }
        Ok(Change {
            lines: lines.into_iter().collect(),
            settled_score: Some(id),
            ..game.edit(records).into()
        })
    }
}

/// A game has one line in a table: its best score there, under the last name that it was given.
fn earned(
    history: &History,
    ranking: &Ranking,
    default_player: impl FnOnce() -> Option<PlayerName>,
) -> Result<Option<Scoring>, Error> {
    let Some(table) = history.table().filter(|_| history.is_over()) else { return Ok(None) };
    let score = history.game().score();
    let old = history.entries.get(&table);
    let is_better = score > old.map_or(0, |old| old.score);
    let line = match (old, &history.player) {
        (_, player) if is_better => {
            Score { player: player.clone().or_else(default_player).unwrap_or_else(PlayerName::login), score }
        }
        (Some(old), Some(player)) if old.player != *player => {
            Score { player: player.clone(), score: old.score }
        }
        _ => return Ok(None),
    };
    let equal = ranking.count(&line)?;
    let is_admitted =
        is_better && ranking.best_first().partition_point(|other| other.score >= score) < PLACES;
    let has_place = old.map_or(Ok(0), |old| ranking.count(old))? > 0;
    Ok((is_admitted || has_place).then(|| Scoring { table, line, equal, replaces: old.cloned() }))
}
