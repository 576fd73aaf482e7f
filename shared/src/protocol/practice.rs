//! The answers of `practice` and `practice_answer`.

use serde::{Deserialize, Serialize};

use super::{GameId, Mistake};
use crate::games::Move;
use crate::review::Grade;
use crate::{DailyDate, GameName};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Exercises {
    /// The largest drop in chance comes first.
    pub due: Vec<Exercise>,
    /// How many come back later, and how long it is until the first of them does.
    pub later: usize,
    pub next_in_ms: Option<u64>,
    /// How many games there are to learn from, and how many of them have not been reviewed yet.
    pub games: usize,
    pub unreviewed: usize,
    pub left_out: Vec<LeftOut>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub warnings: Vec<String>,
}

word_enum! {
    pub enum WhyLeftOut("reason") {
        /// An export may be anybody's.
        Imported = "imported",
        /// It was started with `--unranked` or `--player`, as bots' games are.
        Unranked = "unranked",
        /// Its review would count as help.
        Unfinished = "unfinished",
        /// Snake and Cold have no chances.
        NoTiles = "no_tiles",
        TooLong = "too_long",
        Unreviewed = "unreviewed",
    }
}

/// The games that give no positions for one reason.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct LeftOut {
    pub reason: WhyLeftOut,
    pub games: usize,
    /// The latest of them.
    pub id: GameId,
    pub name: GameName,
}

/// A mistake of one of the user's games.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Exercise {
    pub game: GameId,
    pub name: GameName,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub daily: Option<DailyDate>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub one_merge: bool,
    /// How often in a row it has been answered rightly. `None` if it is new.
    pub streak: Option<u32>,
    #[serde(flatten)]
    pub mistake: Mistake,
}

/// How good the move was that the player chose in an exercise.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Feedback {
    /// `None` for a move that is right.
    pub grade: Option<Grade>,
    pub reason: Option<String>,
    pub chance: Option<f64>,
    /// The move with the highest chance.
    pub better: Move,
    pub better_chance: Option<f64>,
    /// When the exercise comes back. `None` if it was not due, so that this answer has changed nothing.
    pub again_in_days: Option<u32>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub warnings: Vec<String>,
}
