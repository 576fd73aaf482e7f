//! The coach's answers with the fields that came after release 1.0.0, whose types cannot grow.

use serde::{Deserialize, Serialize};

use super::{Blunder, GameId, GameReply};
use crate::coach::AssessedMove;
use crate::games::{Move, View};
use crate::review::{Cause, Grade};
use crate::{DailyDate, GameName};

/// A [`super::HintReply`] with each move's loss and risk.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct FullHint {
    #[serde(flatten)]
    pub game: GameReply,
    #[serde(rename = "move")]
    pub best: Option<Move>,
    /// As in [`crate::coach::Assessment`].
    pub for_person: Option<Move>,
    pub ratings: Vec<AssessedMove>,
}

/// A [`super::Review`] with the mistakes, the accuracy and the luck.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct FullReview {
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
#[serde(default)]
pub struct Findings {
    pub moves: usize,
    pub rated: usize,
    pub agreed: usize,
    pub blunders: Vec<FullBlunder>,
    pub ratings: Vec<f64>,
    /// From 0 for random moves to 100 for the coach's. `None` for a game without moves.
    pub accuracy: Option<f64>,
    /// In the order of the game.
    pub mistakes: Vec<Mistake>,
    pub milestones: Vec<Milestone>,
    /// `None` in a game without tiles.
    pub luck: Option<Luck>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct FullBlunder {
    /// As in [`AssessedMove`].
    pub loss: Option<f64>,
    #[serde(flatten)]
    pub blunder: Blunder,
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
