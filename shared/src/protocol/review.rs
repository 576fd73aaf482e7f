//! What a review finds in a game.

use serde::{Deserialize, Serialize};

use super::GameId;
use crate::games::{Move, View};
use crate::review::{Cause, Grade};
use crate::{DailyDate, GameName};

/// The answer to `review`.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Review {
    pub id: GameId,
    pub name: GameName,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub daily: Option<DailyDate>,
    #[serde(flatten)]
    pub findings: Findings,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub warnings: Vec<String>,
}

/// All of a review that follows from the game's moves.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Findings {
    pub moves: usize,
    /// How many of them were rated: all but the computer's.
    pub rated: usize,
    /// How many of those were as good as the coach's.
    pub agreed: usize,
    /// The costliest moves, worst first.
    pub blunders: Vec<Blunder>,
    /// The coach's rating of the moves played, at evenly spaced points of the game.
    pub ratings: Vec<f64>,
    /// From 0 for random moves to 100 for the coach's. `None` for a game without moves.
    pub accuracy: Option<f64>,
    /// In the order of the game.
    pub mistakes: Vec<Mistake>,
    pub milestones: Vec<Milestone>,
    /// `None` in a game without tiles.
    pub luck: Option<Luck>,
}

/// A move that the coach would not have made.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Blunder {
    /// As in [`crate::coach::AssessedMove`].
    pub loss: Option<f64>,
    /// Which move of the game it was, from 1.
    pub number: usize,
    /// The move that was played.
    pub played: Move,
    /// The coach's move.
    pub better: Move,
    /// The difference of their ratings.
    pub cost: f64,
    /// The game before the move.
    #[serde(flatten)]
    pub view: View,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Mistake {
    /// Which move of the game it was, from 1.
    pub number: usize,
    pub played: Move,
    pub better: Move,
    pub grade: Grade,
    /// These two are those of the move that was played.
    pub loss: Option<f64>,
    pub risk: Option<f64>,
    pub reason: Option<String>,
    pub cause: Option<Cause>,
    /// The game before the move.
    #[serde(flatten)]
    pub view: View,
}

/// The move that first made a large tile.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Milestone {
    pub number: usize,
    pub tile: u64,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Luck {
    /// How many of the new tiles were 4s. Each move has one new tile.
    pub fours: usize,
    /// `None` unless the game has run out of moves.
    pub ending: Option<Ending>,
}

/// Why a game was lost.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "cause", rename_all = "snake_case")]
pub enum Ending {
    /// The move with this number led to it.
    Choice { number: usize },
    /// After the move with this number, the risk was only this.
    BadLuck { number: usize, risk: f64 },
    /// No single move or tile did it.
    NoRoom,
}
