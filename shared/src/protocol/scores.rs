//! Highscores, records, and the times to each large tile.

use serde::{Deserialize, Serialize};

use super::{GameId, Summary};
use crate::games::Table;
use crate::{DailyDate, GameName, PlayerName};

/// A line of a highscore table.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Score {
    /// Who.
    pub player: PlayerName,
    /// How many points.
    pub score: u64,
}

/// The answer to `scores`.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct ScoreTable {
    /// Which table.
    pub table: Table,
    /// Best first.
    pub scores: Vec<Score>,
    /// Every table that has a file.
    pub tables: Vec<Table>,
    /// The lines that cannot be read.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub warnings: Vec<String>,
    /// For each score, its game if that is known. It is empty unless the request has asked for it.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub games: Vec<Option<GameLabel>>,
}

/// Smaller tiles come too quickly for a time to be worth telling.
pub const FIRST_SPLIT_TILE: u64 = 128;

/// When a game first had a tile.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Split {
    pub tile: u64,
    /// The time played. `None` in a game that had several moves in one request.
    pub ms: Option<u64>,
    pub moves: usize,
}

/// The game behind a record or a highscore.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct GameLabel {
    pub id: GameId,
    pub name: GameName,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub daily: Option<DailyDate>,
    pub top_tile: Option<u64>,
    pub updated_ms: u64,
    /// As in [`Summary::deleted`].
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub deleted: bool,
}

impl From<&Summary> for GameLabel {
    fn from(game: &Summary) -> Self {
        Self {
            id: game.id,
            name: game.name.clone(),
            daily: game.daily(),
            top_tile: game.top_tile,
            updated_ms: game.updated_ms,
            deleted: game.deleted,
        }
    }
}

/// The answer to `records`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Records {
    pub table: Table,
    /// The best score, or 0.
    pub best: u64,
    pub best_game: Option<GameLabel>,
    pub top_tile: Option<u64>,
    pub top_tile_game: Option<GameLabel>,
    /// The smallest tile first.
    pub splits: Vec<BestSplit>,
    /// Every table that has records.
    pub tables: Vec<Table>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub warnings: Vec<String>,
}

/// The fastest time and the fewest moves to a tile, which may come from two games.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct BestSplit {
    #[serde(flatten)]
    pub split: Split,
    pub ms_game: Option<GameLabel>,
    pub moves_game: GameLabel,
}
