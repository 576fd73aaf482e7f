//! The answers about deleted games.

use serde::{Deserialize, Serialize};

use super::full_summary::{FullSummary, ScoreOptions, SummaryExtras};
use super::notification::Deleted;
use super::reports::Summary;
use super::state::GameReply;
use crate::games::View;

/// How long a deleted game can be restored.
pub const TRASH_DAYS: u64 = 30;

/// A game in the trash.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct DeletedGame {
    #[serde(flatten)]
    pub summary: Summary,
    #[serde(flatten)]
    pub score_options: ScoreOptions,
    /// In milliseconds since 1970.
    pub deleted_ms: u64,
    #[serde(flatten)]
    pub view: View,
}

impl DeletedGame {
    /// As much of one as a filter and a list look at.
    pub fn full_summary(&self) -> FullSummary {
        let (size, score_options) = (Some(self.view.size()), self.score_options.clone());
        FullSummary {
            summary: self.summary.clone(),
            extras: SummaryExtras { size, score_options, ..Default::default() },
        }
    }
}

/// The answer to `list_deleted`.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct DeletedGames {
    /// The last one deleted first.
    pub games: Vec<DeletedGame>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub warnings: Vec<String>,
}

/// What was deleted or restored in one go.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct ChangedGames {
    pub games: Vec<Deleted>,
    /// How many highscore lines went or came back with them.
    pub scores: usize,
}

/// The answer to `restore`.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Restored {
    #[serde(flatten)]
    pub all: ChangedGames,
    /// The one of them that was current, or else the first.
    #[serde(flatten)]
    pub game: GameReply,
}
