//! A game's state, and how a request names a game.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize, Serializer};

use super::GameId;
use crate::games::{Kind, Move, Seed, TaggedView, View};
use crate::{GameName, Invalid};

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

/// A game as it stands.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(from = "StateJson")]
pub struct State {
    /// Its number.
    pub id: GameId,
    /// Its name.
    pub name: GameName,
    /// Which game it is.
    pub kind: Kind,
    /// Where it stands.
    pub status: Status,
    /// True from the winning move on.
    pub won: bool,
    /// True for good once its player has had assistance.
    pub assisted: bool,
    /// Rises with every move, undo and redo, and never falls.
    pub rev: u64,
    /// Where its chance started.
    pub seed: Seed,
    /// Its points.
    pub score: u64,
    /// How many moves lead here.
    pub moves: usize,
    /// The top score of its table, or 0.
    pub best: u64,
    /// Every move that is not blocked.
    pub legal: Vec<Move>,
    /// The fields of its kind.
    pub view: View,
}

/// A state as it is written, with the fields that follow from the others.
#[derive(Serialize)]
struct WrittenState<'a> {
    id: GameId,
    name: &'a GameName,
    kind: Kind,
    status: Status,
    won: bool,
    assisted: bool,
    rev: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    seed: Option<Seed>,
    score: u64,
    moves: usize,
    best: u64,
    top_tile: Option<u64>,
    legal: &'a [Move],
    #[serde(flatten)]
    view: &'a View,
}

impl State {
    /// What a bot is told. With the seed it could work out the tiles to come.
    pub fn without_seed(&self) -> impl Serialize {
        WrittenState { seed: None, ..self.written() }
    }

    fn written(&self) -> WrittenState<'_> {
        let Self {
            id,
            ref name,
            kind,
            status,
            won,
            assisted,
            rev,
            seed,
            score,
            moves,
            best,
            ref legal,
            ref view,
        } = *self;
        let (seed, top_tile) = (Some(seed), view.top_tile());
        WrittenState {
            id,
            name,
            kind,
            status,
            won,
            assisted,
            rev,
            seed,
            score,
            moves,
            best,
            top_tile,
            legal,
            view,
        }
    }
}

impl Serialize for State {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.written().serialize(serializer)
    }
}

/// A state as it is read, with the view's type chosen by `kind`.
#[derive(Deserialize)]
struct StateJson {
    id: GameId,
    name: GameName,
    status: Status,
    won: bool,
    assisted: bool,
    rev: u64,
    seed: Seed,
    score: u64,
    moves: usize,
    best: u64,
    legal: Vec<Move>,
    #[serde(flatten)]
    view: TaggedView,
}

impl From<StateJson> for State {
    fn from(json: StateJson) -> Self {
        let StateJson { id, name, status, won, assisted, rev, seed, score, moves, best, legal, view } = json;
        let (kind, view) = view.split();
        Self { id, name, kind, status, won, assisted, rev, seed, score, moves, best, legal, view }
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
#[serde(default)]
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

#[cfg(test)]
mod tests {
    use serde_json::{from_value, json};

    use super::*;

    #[test]
    fn the_kind_decides_the_view_whatever_other_fields_a_later_release_adds() {
        let mut state = json!({
            "id": 1, "name": "a", "kind": "classic", "status": "playing", "won": false, "assisted": false, "rev": 0,
            "seed": 7, "score": 0, "moves": 0, "best": 0, "legal": [], "goal": 2048,
            "board": [[2, 0], [0, 2]], "heat": [[0, 0], [0, 0]],
        });
        assert!(matches!(from_value::<State>(state.clone()).unwrap().view, View::Classic(_)));
        state["kind"] = "snake".into();
        assert!(from_value::<State>(state).is_err());
    }
}
