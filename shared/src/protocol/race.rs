//! How a race stands.

use serde::{Deserialize, Serialize};

use super::GameId;
use crate::games::{Event, View};
use crate::{DailyDate, GameName, PlayerName};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Race {
    pub rival: Rival,
    /// The time played, with that since the last move.
    pub clock_ms: u64,
    /// For each tile from 128 up that both have made, and for a smaller goal.
    pub leads: Vec<TileLead>,
    /// These two are `None` while they are open.
    pub first_to_goal: Option<Winner>,
    pub higher_score: Option<Winner>,
}

/// The rival's game, as far as it has come in the race.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Rival {
    pub id: GameId,
    pub name: GameName,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub daily: Option<DailyDate>,
    pub player: Option<PlayerName>,
    pub pace: Pace,
    pub score: u64,
    pub moves: usize,
    /// Whether it will make no more moves.
    pub has_ended: bool,
    /// Of its last move.
    pub events: Vec<Event>,
    #[serde(flatten)]
    pub view: View,
}

word_enum! {
    /// When a rival moves.
    pub enum Pace("pace") {
        /// Somebody is playing it.
        Live = "live",
        /// At its recorded times, on the racer's clock.
        Recorded = "recorded",
        /// It has no times, so it moves when the racer does.
        MoveForMove = "move_for_move",
    }
}

word_enum! {
    /// Who has won a part of a race.
    pub enum Winner("winner") {
        You = "you",
        Rival = "rival",
        Tie = "tie",
        /// Neither has reached the goal.
        Nobody = "nobody",
    }
}

/// How much sooner than the rival the racer made a tile. It is below 0 if that was later.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct TileLead {
    pub tile: u64,
    /// `None` against a rival without times.
    pub ms: Option<i64>,
    pub moves: i64,
}
