//! Totals over the ended games.

use serde::{Deserialize, Serialize};

use crate::review::Cause;

/// The answer to `stats`.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Stats {
    /// The most played first.
    pub tables: Vec<TableStats>,
    /// On how many days in a row, up to today or yesterday, the daily game was played.
    pub streak: u32,
    /// The longest such run.
    pub best_streak: u32,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub warnings: Vec<String>,
}

/// The ended games of one table.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct TableStats {
    /// The table's name, or `KIND-unranked` for the games of a kind that enter none.
    pub table: String,
    /// How many games.
    pub games: usize,
    /// How many of them were won.
    pub wins: usize,
    /// Their best score.
    pub best: u64,
    /// Their mean score, rounded.
    pub mean: u64,
    /// How many ended with each top tile, largest first.
    pub top_tiles: Vec<TileCount>,
    /// The scores of the latest, oldest first.
    pub recent: Vec<u64>,
    /// How long they were played, without the breaks.
    pub played_ms: u64,
    /// Of the latest games that have been reviewed, oldest first.
    pub accuracy: Vec<f64>,
    /// In those games.
    pub common_mistake: Option<CommonMistake>,
}

/// How many games ended with a top tile.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct TileCount {
    /// The tile's value.
    pub tile: u64,
    /// How many games.
    pub games: usize,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct CommonMistake {
    pub cause: Cause,
    /// How many of how many mistakes have that cause.
    pub count: usize,
    pub of: usize,
}
