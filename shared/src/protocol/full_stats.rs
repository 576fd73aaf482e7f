//! The answer to `stats`, with the fields that came after release 1.0.0, whose [`super::Stats`] cannot grow.

use serde::{Deserialize, Serialize};

use super::TableStats;
use crate::review::Cause;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct FullStats {
    pub tables: Vec<FullTableStats>,
    pub streak: u32,
    pub best_streak: u32,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct FullTableStats {
    #[serde(flatten)]
    pub totals: TableStats,
    /// Of the latest games that have been reviewed, oldest first.
    #[serde(default)]
    pub accuracy: Vec<f64>,
    /// In those games.
    pub common_mistake: Option<CommonMistake>,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct CommonMistake {
    pub cause: Cause,
    /// How many of how many mistakes have that cause.
    pub count: usize,
    pub of: usize,
}
