//! What the daemon says unasked.

use serde::{Deserialize, Serialize};

use super::{GameId, Score, ShutdownNotice, Split, State};
use crate::games::{Event, Options, Pawn, Table};
use crate::{GameName, PlayerName};

/// A notification, as its `method` and `params`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "method", content = "params", rename_all = "snake_case")]
pub enum Notification {
    /// A subscribed game has changed, or another has taken its place.
    State(Box<Update>),
    /// A subscribed game is gone.
    Deleted(Deleted),
    /// A long request that asked for `progress` is still at work.
    Progress(Progress),
    /// The daemon is about to exit.
    Shutdown(ShutdownNotice),
}

/// A game's whole state, with what a front end needs besides.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Update {
    /// The game.
    #[serde(flatten)]
    pub state: State,
    /// What the last move did, if a move is what changed the game.
    pub events: Vec<Event>,
    /// What stands around the board.
    pub details: Details,
    /// How long it has been played, without the breaks.
    pub played_ms: u64,
    /// Whether a name was chosen for its highscores.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub has_player: bool,
    /// Once the game has a line in a table: the best other score of the same player in it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub previous_best: Option<u64>,
    /// The last move, if the computer made it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub computer_turn: Option<ComputerTurn>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub splits: Vec<Split>,
    /// Sent once: from now on the subscription stays with this game, because somebody has begun to race it.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub pinned: bool,
    /// What the user should know besides.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub warnings: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ComputerTurn {
    pub dice: [u8; 2],
    pub pawn: Pawn,
}

/// What a front end shows around the board.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Details {
    /// The game's options, with the defaults spelled out.
    pub options: Options,
    /// The table that the game would enter now.
    pub table: Option<Table>,
    /// The top five of that table.
    pub top: Vec<Score>,
    /// The game's line in that table, once it is over.
    pub entry: Option<Placing>,
    /// Whether the player, and not the rules, ended it. Undo then only reopens it.
    pub finished: bool,
    /// Whether the coach is playing it.
    pub auto: bool,
    /// How long its clock still waits after a `resume` with `countdown`, or 0.
    pub countdown_ms: u64,
}

/// A game's line in a highscore table.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Placing {
    /// The name on the line.
    pub player: PlayerName,
    /// From 1.
    pub rank: usize,
}

/// A game that is gone.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Deleted {
    /// Its number.
    pub id: GameId,
    /// Its last name.
    pub name: GameName,
}

/// How far a long request is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Progress {
    /// Moves or games so far.
    pub done: u64,
    /// How many there are in all, or 0 if that is not known.
    pub total: u64,
}
