//! The answers of `practice` and `practice_answer`.

use serde::{Deserialize, Serialize};

use super::{GameId, Mistake};
use crate::games::{Kind, Options, Seed, Setup, View};
use crate::review::Grade;
use crate::{DailyDate, GameName, Invalid};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Exercises {
    /// Those that have been missed come first, and inaccuracies last. Otherwise those of the latest game come first.
    pub due: Vec<Exercise>,
    /// How many come back later, and how long it is until the first of them does.
    pub later: usize,
    pub next_in_ms: Option<u64>,
    /// How many games there are to learn from, and how many of them have not been reviewed yet.
    pub games: usize,
    pub unreviewed: usize,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub warnings: Vec<String>,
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

impl Exercise {
    /// A game that begins with its position.
    pub fn setup(&self, seed: Seed) -> Result<Setup, Invalid> {
        let (kind, goal, board, heat) = match self.mistake.view.clone() {
            View::Classic(view) => (Kind::Classic, view.goal, view.board, None),
            View::Thermal(view) => (Kind::Thermal, view.goal, view.board, Some(view.heat)),
            _ => {
                return Err(Invalid::new("only a game of tiles can be practised"));
            }
        };
        let options = Options {
            goal: Some(goal),
            one_merge: self.one_merge,
            board: Some(board),
            heat,
            ..Options::default()
        };
        Setup::new(kind, &options, seed)
    }
}

/// How good the move was that the player chose in an exercise.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Feedback {
    /// `None` for a move that is right.
    pub grade: Option<Grade>,
    pub reason: Option<String>,
    /// When the exercise comes back. `None` if it was not due, so that this answer has changed nothing.
    pub again_in_days: Option<u32>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub warnings: Vec<String>,
}
