//! The times to each large tile, and the answers of `records` and of `scores` with its games.

use serde::{Deserialize, Serialize};

use super::{FullSummary, GameId, ScoreTable};
use crate::games::Table;
use crate::{DailyDate, GameName};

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
}

impl From<&FullSummary> for GameLabel {
    fn from(FullSummary { summary, .. }: &FullSummary) -> Self {
        let (id, name, daily) = (summary.id, summary.name.clone(), summary.daily());
        Self { id, name, daily, top_tile: summary.top_tile, updated_ms: summary.updated_ms }
    }
}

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
}

/// The fastest time and the fewest moves to a tile, which may come from two games.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct BestSplit {
    #[serde(flatten)]
    pub split: Split,
    pub ms_game: Option<GameLabel>,
    pub moves_game: GameLabel,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct FullScoreTable {
    #[serde(flatten)]
    pub table: ScoreTable,
    /// For each score, its game if that is known. It is empty unless the request has asked for it.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub games: Vec<Option<GameLabel>>,
}
