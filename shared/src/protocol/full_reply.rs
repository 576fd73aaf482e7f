//! A game's state with the fields that came after release 1.0.0, whose [`GameReply`] cannot grow.

use serde::{Deserialize, Serialize};

use super::{GameReply, Race};
use crate::DailyDate;

/// What sets a game apart from an ordinary one.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct DailyAndRace {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub daily: Option<DailyDate>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub race: Option<Box<Race>>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct FullReply {
    #[serde(flatten)]
    pub reply: GameReply,
    #[serde(flatten)]
    pub daily_and_race: DailyAndRace,
}
