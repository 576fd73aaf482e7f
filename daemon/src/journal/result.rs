//! What a game has achieved. Records, statistics, the streak and the daily history are read from results.
//!
//! A result follows from the game's journal, and only grows with it: an undo or a hint takes nothing away. When the
//! journal is deleted, the result is stored in its place.

use std::cmp::Reverse;
use std::collections::HashMap;

use serde::{Deserialize, Serialize};
use twenty48_shared::PlayerName;
use twenty48_shared::games::{Kind, Seed, Size, Table};
use twenty48_shared::protocol::{GameId, Origin, Score, Split, Status, Summary};

/// What all copies of one game have in common.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Identity {
    pub(crate) started_ms: u64,
    pub(crate) seed: Seed,
    kind: Kind,
    size: Option<Size>,
}

/// A game at one moment.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Moment {
    pub(crate) rev: u64,
    pub(crate) summary: Summary,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct DailyMove {
    pub(crate) at: u64,
    /// Of the player's time zone then, in seconds, if that is known.
    pub(crate) utc_offset: Option<i32>,
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct GameResult {
    /// The game as it is now, or was when it was deleted.
    pub(crate) summary: Summary,
    pub(crate) rev: u64,
    /// Each ending that was its best in a table and was then taken back, and the game just before its first help.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) earlier: Vec<Moment>,
    /// Those that it has made without help.
    pub(crate) splits: Vec<Split>,
    /// Its line in each highscore table that it has entered.
    pub(crate) lines: Vec<(Table, Score)>,
    /// Those that a better score or another name has replaced.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) former_lines: Vec<(Table, Score)>,
    /// The name that was last chosen for those, and when. That is 0 if it was chosen at the start, or never.
    pub(crate) player: Option<PlayerName>,
    pub(crate) named_ms: u64,
    pub(crate) first_move_ms: Option<u64>,
    /// In a daily game: the first and the last move on its own day, in each time zone.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) daily_moves: Vec<DailyMove>,
}

/// One ending of a game. Copies of the game share it if they were made after it, or have played the same.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct EndingId {
    game: Identity,
    rev: u64,
    score: u64,
}

/// Orders the copies of a game. One that continues another is greater, and so is one with a later name.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Version {
    rev: u64,
    is_over: bool,
    earlier_moments: usize,
    named_ms: u64,
    /// The same moves may have been made on two machines. Both then choose the same copy.
    first_played: Reverse<u64>,
}

impl GameResult {
    pub(crate) fn identity(&self) -> Identity {
        let Summary { started_ms, seed, kind, size, .. } = self.summary;
        Identity { started_ms, seed, kind, size }
    }

    pub(crate) fn version(&self) -> Version {
        Version {
            rev: self.rev,
            is_over: self.summary.status == Status::Over,
            earlier_moments: self.earlier.len(),
            named_ms: self.named_ms,
            first_played: Reverse(self.summary.updated_ms),
        }
    }

    /// An imported game was played by someone else, and one without moves by nobody.
    pub(crate) fn counts(&self) -> bool {
        let game = &self.summary;
        game.origin != Origin::Import && !game.score_options.unranked && self.first_move_ms.is_some()
    }

    /// The earlier ones, and then the last.
    pub(crate) fn moments(&self) -> impl Iterator<Item = &Summary> {
        self.earlier.iter().map(|moment| &moment.summary).chain([&self.summary])
    }

    fn endings(&self) -> impl Iterator<Item = (EndingId, &Summary)> {
        let revs = self.earlier.iter().map(|moment| moment.rev).chain([self.rev]);
        let ended =
            revs.zip(self.moments()).filter(|(_, game)| game.status == Status::Over && game.moves > 0);
        ended.map(|(rev, game)| (EndingId { game: self.identity(), rev, score: game.score }, game))
    }

    /// As with highscores, a game has one ending in a table: its best there, and the first of equals.
    pub(crate) fn ending_in(&self, table: Option<Table>) -> Option<(EndingId, &Summary)> {
        self.endings().filter(|(_, game)| game.table == table).min_by_key(|(_, game)| Reverse(game.score))
    }

    /// One for each table in which it has ended.
    pub(crate) fn best_endings(&self) -> impl Iterator<Item = (EndingId, &Summary)> {
        self.endings().filter(|(id, game)| self.ending_in(game.table).is_some_and(|(best, _)| best == *id))
    }

    /// As far as it has come without help, unless it is in no table.
    pub(crate) fn unassisted(&self) -> Option<&Summary> {
        let unassisted = self.moments().filter(|game| game.table.is_some_and(|table| !table.is_assisted()));
        unassisted.min_by_key(|game| Reverse(game.score))
    }

    pub(crate) fn line_in(&self, table: Table) -> Option<&Score> {
        self.lines.iter().find(|(other, _)| *other == table).map(|(_, line)| line)
    }

    /// Whether `other` is of no use beside this one.
    pub(crate) fn covers(&self, other: &Self) -> bool {
        self.version() >= other.version() && self.has_achieved_all_of(other)
    }

    /// Whether `other` is of a copy of the same game, and has achieved nothing that this one has not.
    pub(crate) fn has_achieved_all_of(&self, other: &Self) -> bool {
        let best = |result: &Self| result.unassisted().map_or((0, None), |game| (game.score, game.top_tile));
        let last_daily_move = |result: &Self| result.daily_moves.last().map(|last| last.at);
        let has_split = |split: &Split| self.splits.contains(split);
        self.identity() == other.identity()
            && self.rev >= other.rev
            && self.has_endings_of(other)
            && best(self).0 >= best(other).0
            && best(self).1 >= best(other).1
            && self.first_move_ms <= other.first_move_ms
            && other.splits.iter().all(has_split)
            && last_daily_move(self) >= last_daily_move(other)
    }

    fn has_endings_of(&self, other: &Self) -> bool {
        other.endings().all(|(ending, _)| self.endings().any(|(own, _)| own == ending))
    }

    /// The player's name may have been corrected in one copy of a game, while another went on. Returns whether it has taken
    /// the name of one of these `copies`.
    pub(crate) fn take_later_player<'a>(&mut self, copies: impl Iterator<Item = &'a Self>) -> bool {
        let earlier_states = copies.filter(|copy| copy.named_ms > self.named_ms && self.has_endings_of(copy));
        let Some(other) = earlier_states.max_by_key(|copy| (copy.named_ms, &copy.player)) else {
            return false;
        };
        let Some(player) = other.player.as_ref().filter(|_| other.player != self.player) else {
            return false;
        };
        for (table, line) in &mut self.lines {
            if other.line_in(*table).is_some_and(|theirs| theirs.player == *player) {
                line.player = player.clone();
            }
        }
        self.player = Some(player.clone());
        self.named_ms = other.named_ms;
        true
    }

    /// For a game that is no longer here, and had this id.
    pub(crate) fn deleted_as(mut self, id: GameId) -> Self {
        for game in self.earlier.iter_mut().map(|moment| &mut moment.summary).chain([&mut self.summary]) {
            game.id = id;
            game.deleted = true;
        }
        self
    }
}

/// For each ending, the copy of its game that has come furthest. The ending counts once, and for that copy.
pub(crate) struct LatestCopies<'a>(HashMap<EndingId, &'a GameResult>);

impl<'a> LatestCopies<'a> {
    pub(crate) fn among(results: impl Iterator<Item = &'a GameResult>) -> Self {
        let mut latest = HashMap::<_, &GameResult>::new();
        for result in results {
            for (ending, _) in result.endings() {
                let copy = latest.entry(ending).or_insert(result);
                *copy = std::cmp::max_by_key(result, *copy, |copy| copy.version());
            }
        }
        Self(latest)
    }

    pub(crate) fn with(&self, ending: EndingId) -> Option<&'a GameResult> {
        self.0.get(&ending).copied()
    }
}

/// Results, found by their game.
pub(crate) struct ResultsByGame<'a>(HashMap<Identity, Vec<&'a GameResult>>);

impl<'a> ResultsByGame<'a> {
    pub(crate) fn new(results: impl IntoIterator<Item = &'a GameResult>) -> Self {
        let mut all = Self(HashMap::new());
        results.into_iter().for_each(|result| all.insert(result));
        all
    }

    pub(crate) fn insert(&mut self, result: &'a GameResult) {
        self.0.entry(result.identity()).or_default().push(result);
    }

    pub(crate) fn copies_of<'b>(
        &'b self,
        result: &GameResult,
    ) -> impl Iterator<Item = &'a GameResult> + use<'a, 'b> {
        self.0.get(&result.identity()).into_iter().flatten().copied()
    }

    pub(crate) fn covers(&self, result: &GameResult) -> bool {
        self.copies_of(result).any(|copy| copy.covers(result))
    }

    /// Like [`ResultsByGame::covers`], except that two games which had different ids here count apart.
    pub(crate) fn has_game_of(&self, result: &GameResult) -> bool {
        let id = result.summary.id;
        self.copies_of(result)
            .any(|copy| (id == copy.summary.id || id == GameId::NONE) && copy.covers(result))
    }
}
