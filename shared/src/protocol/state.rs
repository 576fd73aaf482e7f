//! A game's state, the replies that carry it, and how a request names a game.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::{GameId, Race};
use crate::games::{Game, Kind, Move, Seed, Setup, View};
use crate::review::Hint;
use crate::{DailyDate, GameName, Invalid};

/// A game, by id or by name. JSON has a number or a string; a string of digits is an id.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(untagged, try_from = "Spelling")]
pub enum GameRef {
    /// By id.
    Id(GameId),
    /// By name.
    Name(GameName),
}

impl From<GameId> for GameRef {
    fn from(id: GameId) -> Self {
        Self::Id(id)
    }
}

impl FromStr for GameRef {
    type Err = Invalid;

    fn from_str(text: &str) -> Result<Self, Invalid> {
        let is_number = !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
        if is_number { text.parse().map(Self::Id) } else { text.parse().map(Self::Name) }
    }
}

impl fmt::Display for GameRef {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Id(id) => id.fmt(f),
            Self::Name(name) => name.fmt(f),
        }
    }
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "a game is a name or an id")]
enum Spelling {
    Id(GameId),
    Text(String),
}

impl TryFrom<Spelling> for GameRef {
    type Error = Invalid;

    fn try_from(spelling: Spelling) -> Result<Self, Invalid> {
        match spelling {
            Spelling::Id(id) => Ok(Self::Id(id)),
            Spelling::Text(text) => text.parse(),
        }
    }
}

word_enum! {
    /// Where a game stands.
    pub enum Status("status") {
        /// It goes on.
        Playing = "playing",
        /// It waits.
        Paused = "paused",
        /// The win question is open.
        Won = "won",
        /// It has ended, by the rules or by the player.
        Over = "over",
    }
}

word_enum! {
    /// How a game came to be.
    pub enum Origin("origin") {
        /// By `new` or `restart`.
        New = "new",
        /// By `daily`. Its seed is its date.
        Daily = "daily",
        /// From an export.
        Import = "import",
        /// From the first moves of an export.
        Branch = "branch",
    }
}

/// A game as it stands. Every reply and notification about a game, and `--format`, has these fields.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct State {
    pub id: GameId,
    pub name: GameName,
    pub kind: Kind,
    pub status: Status,
    /// True from the winning move on.
    pub won: bool,
    /// True for good once its player has had assistance.
    pub assisted: bool,
    /// Rises with every move, undo and redo, and never falls.
    pub rev: u64,
    /// The seed of the random generator. `None` only in [`State::for_bot`].
    #[serde(skip_serializing_if = "Option::is_none")]
    pub seed: Option<Seed>,
    pub score: u64,
    /// How many moves lead here.
    pub moves: usize,
    /// The top score of its table, or 0.
    pub best: u64,
    /// Its largest tile, if it has tiles.
    pub top_tile: Option<u64>,
    /// Every move that is not blocked.
    pub legal: Vec<Move>,
    /// The fields of its kind.
    #[serde(flatten)]
    pub view: View,
    /// Whether it has that house rule, which whoever judges its board must know.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub one_merge: bool,
    /// The date of a daily game.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub daily: Option<DailyDate>,
    /// How it stands against its rival, if it is a race.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub race: Option<Box<Race>>,
}

impl State {
    /// For a game that the daemon does not have, after so many moves. `was_won` is about the position before.
    pub fn unstored(id: GameId, setup: &Setup, game: &Game, moves: usize, was_won: bool) -> Self {
        let status = match game {
            _ if game.is_over() => Status::Over,
            _ if game.has_won() && !was_won => Status::Won,
            _ => Status::Playing,
        };
        Self {
            id,
            name: GameName::default_for(setup.kind(), id),
            kind: setup.kind(),
            status,
            won: game.has_won(),
            assisted: false,
            rev: moves as u64,
            seed: Some(setup.seed()),
            score: game.score(),
            moves,
            best: 0,
            legal: game.legal(),
            top_tile: game.top_tile(),
            view: game.view(),
            one_merge: setup.options().one_merge,
            daily: None,
            race: None,
        }
    }

    /// What a bot is told. It could work out the tiles to come from the seed, from the date of a daily game, which
    /// is its seed, or from a rival that is dealt the same tiles.
    pub fn for_bot(&self) -> Self {
        Self { seed: None, daily: None, race: None, ..self.clone() }
    }
}

/// The answer to a request that acts on a game.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct GameReply {
    /// The game after the request.
    #[serde(flatten)]
    pub state: State,
    /// How much of the request took effect.
    #[serde(flatten)]
    pub counts: Counts,
    /// What the user should know besides.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub warnings: Vec<String>,
}

/// How much of a request took effect. Each method has the counts that fit it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Counts {
    /// Moves made, by `move` and `auto`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub played: Option<u64>,
    /// Moves skipped, by `move`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub blocked: Option<u64>,
    /// Turns that wait for the clock, by `move` on a running Snake.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub queued: Option<u64>,
    /// Steps gone, by `undo` and `redo`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub steps: Option<u64>,
}

/// The answer to `hint`.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct HintReply {
    /// The game that the hint is for.
    #[serde(flatten)]
    pub game: GameReply,
    #[serde(flatten)]
    pub hint: Hint,
}

/// The answer to `hint` for a bare board. It has those fields of a state that need no game.
#[derive(Debug, Serialize)]
pub struct BoardHint {
    kind: Kind,
    top_tile: Option<u64>,
    legal: Vec<Move>,
    #[serde(flatten)]
    view: View,
    #[serde(flatten)]
    pub hint: Hint,
}

impl BoardHint {
    pub fn new(game: &Game, hint: Hint) -> Self {
        Self { kind: game.kind(), top_tile: game.top_tile(), legal: game.legal(), view: game.view(), hint }
    }
}
