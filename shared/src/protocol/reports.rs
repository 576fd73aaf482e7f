//! The answers that are more, or other, than a game's state.

use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use super::{GameId, GameReply, Origin, State, Status};
use crate::coach::Rating;
use crate::games::{Kind, Move, Seed, Table, View};
use crate::{GameName, PlayerName};

/// The answer that says nothing else.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Done {}

/// Who the daemon is.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Greeting {
    /// Its release.
    pub version: String,
    /// See [`PROTOCOL`](super::PROTOCOL).
    pub protocol: u32,
    /// Its data folder.
    pub data: String,
    /// Its process id.
    #[serde(default)]
    pub pid: u32,
    /// Whether systemd would only start this same binary again, so that replacing it is of no use.
    #[serde(default)]
    pub pinned: bool,
}

/// A game in a list.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Summary {
    /// Its number.
    pub id: GameId,
    /// Its name.
    pub name: GameName,
    /// Which game it is.
    pub kind: Kind,
    /// Where it stands.
    pub status: Status,
    /// Its points.
    pub score: u64,
    /// Whether it is the current game.
    pub current: bool,
    /// How many moves it has.
    pub moves: usize,
    /// Whether a winning move has been made.
    pub won: bool,
    /// The table that it has entered or would enter.
    pub table: Option<Table>,
    /// Its largest tile, if it has tiles.
    pub top_tile: Option<u64>,
    /// How it came to be.
    pub origin: Origin,
    /// Where its chance started.
    pub seed: Seed,
    /// When it was last played, in milliseconds since 1970.
    pub updated_ms: u64,
    /// How long it has been played, without the breaks.
    pub played_ms: u64,
}

/// The answer to `list`.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(from = "AnyGames")]
pub struct Games {
    /// Latest first.
    pub games: Vec<Summary>,
    /// The saved games that cannot be opened.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub warnings: Vec<String>,
}

/// A later release may list games that this one does not know.
#[derive(Deserialize)]
pub(super) struct AnyGames {
    games: Vec<Box<RawValue>>,
    #[serde(default)]
    warnings: Vec<String>,
}

impl AnyGames {
    /// The rows that `read` understands, and the warnings.
    pub(super) fn read_rows<T>(mut self, read: impl Fn(&RawValue) -> Option<T>) -> (Vec<T>, Vec<String>) {
        let games: Vec<_> = self.games.iter().filter_map(|row| read(row)).collect();
        if let left_out @ 1.. = self.games.len() - games.len() {
            self.warnings.push(format!("games that need a newer 2048 are left out: {left_out}"));
        }
        (games, self.warnings)
    }
}

impl From<AnyGames> for Games {
    fn from(any: AnyGames) -> Self {
        let (games, warnings) = any.read_rows(|row| serde_json::from_str(row.get()).ok());
        Self { games, warnings }
    }
}

/// The answer to `import`: the text's first game, which is current now.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Imported {
    #[serde(flatten)]
    pub first: GameReply,
    /// The further games of the text.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub others: Vec<State>,
}

/// The answer to `import_folder`. Each game of the folder that can be read is in one of the counts.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Merged {
    /// Games that are new here.
    pub added: usize,
    /// Games that the folder had played further.
    pub updated: usize,
    /// Games that were here already, at least as far.
    pub unchanged: usize,
    /// Games that are in the trash here, and stay there.
    pub deleted: usize,
    /// How many highscore lines were added.
    pub scores: usize,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub warnings: Vec<String>,
}

/// A line of a highscore table.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Score {
    /// Who.
    pub player: PlayerName,
    /// How many points.
    pub score: u64,
}

/// The answer to `scores`.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct ScoreTable {
    /// Which table.
    pub table: Table,
    /// Best first.
    pub scores: Vec<Score>,
    /// Every table that has a file.
    pub tables: Vec<Table>,
    /// The lines that cannot be read.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub warnings: Vec<String>,
}

/// The answer to `hint`.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct HintReply {
    /// The game that the hint is for.
    #[serde(flatten)]
    pub game: GameReply,
    /// The coach's choice, or `None` if the game is over.
    #[serde(rename = "move")]
    pub best: Option<Move>,
    /// One for each legal move.
    pub ratings: Vec<Rating>,
}

/// The answer to `review`.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Review {
    /// The game's number.
    pub id: GameId,
    /// Its name.
    pub name: GameName,
    /// How many moves it has.
    pub moves: usize,
    /// How many of them were rated: all but the computer's.
    pub rated: usize,
    /// How many of those were as good as the coach's.
    pub agreed: usize,
    /// The costliest moves, worst first.
    pub blunders: Vec<Blunder>,
    /// The coach's rating of the moves played, at evenly spaced points of the game.
    pub ratings: Vec<f64>,
    /// What the user should know besides.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub warnings: Vec<String>,
}

/// A move that the coach would not have made.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Blunder {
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

/// The answer to `export`.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct ExportText {
    /// What [`Export`](crate::Export) reads.
    pub text: String,
    /// What the user should know besides.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub warnings: Vec<String>,
}

/// The answer to `stats`.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Stats {
    /// The most played first.
    pub tables: Vec<TableStats>,
    /// On how many days in a row, up to today or yesterday, the daily game was played.
    pub streak: u32,
    /// The longest such run.
    pub best_streak: u32,
}

/// The ended games of one table.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct TableStats {
    /// The table's name, or `KIND-unranked` for the games of a kind that enter none.
    pub table: String,
    /// How many games.
    pub games: usize,
    /// How many of them were won.
    pub wins: usize,
    /// Their best score.
    pub best: u64,
    /// Their mean score, rounded.
    pub mean: u64,
    /// How many ended with each top tile, largest first.
    pub top_tiles: Vec<TileCount>,
    /// The scores of the latest, oldest first.
    pub recent: Vec<u64>,
    /// How long they were played, without the breaks.
    pub played_ms: u64,
}

/// How many games ended with a top tile.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct TileCount {
    /// The tile's value.
    pub tile: u64,
    /// How many games.
    pub games: usize,
}
