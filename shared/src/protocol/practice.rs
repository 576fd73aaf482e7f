//! The answers of `practice`, `practice_answer` and `learn`.

use std::collections::BTreeMap;
use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::{GameId, Mistake};
use crate::games::Move;
use crate::review::Grade;
use crate::{DailyDate, GameName, Invalid};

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

/// The name of a lesson or a drill.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct LessonName(String);

impl FromStr for LessonName {
    type Err = Invalid;

    fn from_str(text: &str) -> Result<Self, Invalid> {
        let is_plain = text.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'-');
        if is_plain && (1..=64).contains(&text.len()) {
            return Ok(Self(text.to_ascii_lowercase()));
        }
        Err(Invalid::new(format!("{} is not the name of a lesson or a drill", Invalid::quote(text)))
            .hint("see them with: 2048 learn --list"))
    }
}

impl fmt::Display for LessonName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

serde_as_text!(LessonName);

/// How one lesson or drill has gone. It is done from its first success on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tally {
    pub tries: u32,
    pub successes: u32,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Learned {
    pub progress: BTreeMap<LessonName, Tally>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub warnings: Vec<String>,
}
