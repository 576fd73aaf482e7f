//! An update with the fields that came after release 1.0.0, whose [`Update`] cannot grow.

use serde::{Deserialize, Serialize};

use super::{DailyAndRace, Deleted, Farewell, Progress, Split, Update};
use crate::games::Pawn;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct FullUpdate {
    #[serde(flatten)]
    pub update: Update,
    #[serde(flatten)]
    pub extras: UpdateExtras,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct UpdateExtras {
    pub played_ms: u64,
    /// Whether a name was chosen for its highscores.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub has_player: bool,
    /// Once the game has a line in a table: the best other score of the same player in it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub previous_best: Option<u64>,
    /// The last move, if the computer made it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub computer_turn: Option<ComputerTurn>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub splits: Vec<Split>,
    #[serde(flatten)]
    pub daily_and_race: DailyAndRace,
    /// Sent once: from now on the subscription stays with this game, because somebody has begun to race it.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub pinned: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ComputerTurn {
    pub dice: [u8; 2],
    pub pawn: Pawn,
}

/// A [`super::Notification`] whose states are full.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "method", content = "params", rename_all = "snake_case")]
pub enum FullNotification {
    State(Box<FullUpdate>),
    Deleted(Deleted),
    Progress(Progress),
    Shutdown(Farewell),
}
