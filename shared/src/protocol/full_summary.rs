//! A game in a list, with the fields that came after release 1.0.0, whose [`Summary`] cannot grow.

use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use super::reports::{AnyGames, Summary};
use crate::PlayerName;
use crate::games::Size;

/// Whose records a game counts for. It is chosen when the game starts; the default is the user's own.
#[doc(hidden)]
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

#[doc(hidden)]
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct SummaryExtras {
    pub size: Option<Size>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub computer_won: bool,
    /// Its tiles come from a replay of 2048verse.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub recorded: bool,
    #[serde(flatten)]
    pub score_options: ScoreOptions,
}

#[doc(hidden)]
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct FullSummary {
    #[serde(flatten)]
    pub summary: Summary,
    #[serde(flatten)]
    pub extras: SummaryExtras,
}

/// The answer to `list`.
#[doc(hidden)]
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(from = "AnyGames")]
pub struct FullGames {
    /// Latest first.
    pub games: Vec<FullSummary>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub warnings: Vec<String>,
}

impl From<AnyGames> for FullGames {
    fn from(any: AnyGames) -> Self {
        let read = |row: &RawValue| {
            let (summary, extras) = (serde_json::from_str(row.get()), serde_json::from_str(row.get()));
            Some(FullSummary { summary: summary.ok()?, extras: extras.ok()? })
        };
        let (games, warnings) = any.read_rows(read);
        Self { games, warnings }
    }
}
