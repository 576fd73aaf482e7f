//! A game in a list.

use serde::{Deserialize, Serialize};

use super::{GameId, Origin, Status};
use crate::games::{Kind, Seed, Size, Table};
use crate::{DailyDate, GameName, PlayerName};

/// The answer to `list`.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Games {
    /// Latest first.
    pub games: Vec<Summary>,
    /// The saved games that cannot be opened.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub warnings: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Summary {
    pub id: GameId,
    pub name: GameName,
    pub kind: Kind,
    pub status: Status,
    pub score: u64,
    /// Whether it is the current game.
    pub current: bool,
    /// Set in a result whose game is no longer here. Its `id` is the one that it had, or 0 if that was on another machine.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub deleted: bool,
    pub moves: usize,
    /// Whether a winning move has been made.
    pub won: bool,
    /// The table that it has entered or would enter.
    pub table: Option<Table>,
    /// Its largest tile, if it has tiles.
    pub top_tile: Option<u64>,
    pub origin: Origin,
    pub seed: Seed,
    /// When it was last played, in milliseconds since 1970.
    pub updated_ms: u64,
    /// How long it has been played, without the breaks.
    pub played_ms: u64,
    pub size: Option<Size>,
    /// In milliseconds since 1970.
    pub started_ms: u64,
    /// The game that it races.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rival: Option<GameId>,
    /// It is unranked only because it has the seed of the game that it restarted.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub second_try: bool,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub computer_won: bool,
    /// Its tiles come from a replay of 2048verse.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub recorded: bool,
    #[serde(flatten)]
    pub score_options: ScoreOptions,
}

impl Summary {
    /// Its id, unless it is deleted.
    pub fn id_if_present(&self) -> Option<GameId> {
        (!self.deleted).then_some(self.id)
    }

    /// Whether its table is one of assisted games.
    pub fn is_assisted(&self) -> bool {
        self.table.is_some_and(Table::is_assisted)
    }

    /// The date of a daily game.
    pub fn daily(&self) -> Option<DailyDate> {
        DailyDate::of_seed(self.seed).filter(|_| self.origin == Origin::Daily)
    }

    /// The date of a daily game, unless this is a second try.
    pub fn first_try_of_daily(&self) -> Option<DailyDate> {
        self.daily().filter(|_| !self.score_options.unranked)
    }

    /// Whether it is a daily game that was begun on its day, and not to catch up.
    pub fn is_daily_on_time(&self) -> bool {
        // The game is stored a moment after its date is chosen, which may be past midnight.
        const GRACE_MS: u64 = 10_000;
        self.daily().is_some_and(|date| self.started_ms < date.end_ms() + GRACE_MS)
    }

    /// What the user chose. A race and a second try are unranked without that.
    pub fn chosen_score_options(&self) -> ScoreOptions {
        let unranked = self.score_options.unranked && !self.second_try && self.rival.is_none();
        ScoreOptions { unranked, ..self.score_options.clone() }
    }
}

/// Whose records a game counts for. It is chosen when the game starts; the default is the user's own.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct ScoreOptions {
    /// It enters no highscore table and no statistics.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub unranked: bool,
    /// It is ranked under this name, and counts only in this player's statistics.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub player: Option<PlayerName>,
}
