//! What a review finds in a game.

use serde::{Deserialize, Serialize};

use super::GameId;
use crate::games::{Cell, Move, View};
use crate::review::{Cause, Grade, points};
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
#[serde(default)]
pub struct Findings {
    /// The one option that the boards do not show.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub one_merge: bool,
    pub moves: usize,
    /// How many of them were rated: all but the computer's.
    pub rated: usize,
    /// How many of those were as good as the coach's.
    pub agreed: usize,
    /// The costliest moves, worst first.
    pub blunders: Vec<Blunder>,
    /// The coach's rating of the moves played, at evenly spaced points of the game.
    pub ratings: Vec<f64>,
    /// The chance of the moves played, at the same points. Empty in Cold.
    pub chances: Vec<f64>,
    /// From 0 for random moves to 100 for the coach's. `None` for a game without moves.
    pub accuracy: Option<f64>,
    /// These two are in the order of the game.
    pub mistakes: Vec<Mistake>,
    pub bad_luck: Vec<BadLuck>,
    /// A sentence on what cost most over the whole game.
    pub habit: Option<String>,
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

/// A move that was clearly worse than another, or that ended the game needlessly.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Mistake {
    /// Which move of the game it was, from 1.
    pub number: usize,
    pub played: Move,
    pub better: Move,
    pub grade: Grade,
    /// The chances of the two moves. `None` in Cold.
    pub chance: Option<f64>,
    pub better_chance: Option<f64>,
    /// These two are those of the move that was played.
    pub loss: Option<f64>,
    pub risk: Option<f64>,
    pub reason: Option<String>,
    pub cause: Option<Cause>,
    /// The game before the move.
    #[serde(flatten)]
    pub view: View,
}

/// A new tile that took much of the chance away.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct BadLuck {
    /// The move after which it came.
    pub number: usize,
    pub played: Move,
    /// The chance of that move, and that of the best move once the tile was there.
    pub chance_before: f64,
    pub chance: f64,
    pub reason: Option<String>,
    /// Where it came.
    pub cell: Cell,
    /// The game with the new tile.
    #[serde(flatten)]
    pub view: View,
}

/// What a review lists.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Entry<'a> {
    Mistake(&'a Mistake),
    BadLuck(&'a BadLuck),
}

impl Entry<'_> {
    pub fn number(self) -> usize {
        match self {
            Self::Mistake(mistake) => mistake.number,
            Self::BadLuck(luck) => luck.number,
        }
    }

    /// The chance that there was, and the one that was left. `None` in Cold.
    pub fn chances(self) -> Option<(f64, f64)> {
        match self {
            Self::Mistake(mistake) => mistake.better_chance.zip(mistake.chance),
            Self::BadLuck(luck) => Some((luck.chance_before, luck.chance)),
        }
    }

    /// In points of chance.
    pub fn drop(self) -> i32 {
        self.chances().map_or(0, |(before, after)| points(before - after))
    }

    /// For finding the worst. In Cold only the grade tells.
    pub fn weight(self) -> (i32, Option<Grade>) {
        (self.drop(), if let Self::Mistake(mistake) = self { Some(mistake.grade) } else { None })
    }
}

impl Findings {
    /// In the order of the game.
    pub fn entries(&self) -> Vec<Entry<'_>> {
        let mut entries: Vec<_> = self.mistakes.iter().map(Entry::Mistake).collect();
        entries.extend(self.bad_luck.iter().map(Entry::BadLuck));
        entries.sort_by_key(|entry| entry.number());
        entries
    }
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
    /// The mistake with this number led to it.
    Choice { number: usize },
    /// The new tile after the move with this number led to it. That move had this risk.
    BadLuck { number: usize, risk: Option<f64> },
    /// No single move or tile did it.
    NoRoom,
}
