//! The answers about deleted games.

use serde::ser::Error as _;
use serde::{Deserialize, Serialize, Serializer};

use super::{Deleted, GameReply, Summary};
use crate::games::View;

/// How long a deleted game can be restored.
pub const TRASH_DAYS: u64 = 30;

/// A game in the trash.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct DeletedGame {
    #[serde(flatten)]
    pub summary: Summary,
    /// In milliseconds since 1970.
    pub deleted_ms: u64,
    #[serde(flatten, serialize_with = "without_size")]
    pub view: View,
}

/// The summary has the field `size` already, and JSON must not have a key twice.
fn without_size<S: Serializer>(view: &View, serializer: S) -> Result<S::Ok, S::Error> {
    let mut json = serde_json::to_value(view).map_err(S::Error::custom)?;
    if let Some(fields) = json.as_object_mut() {
        fields.remove("size");
    }
    json.serialize(serializer)
}

/// The answer to `list_deleted`.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct DeletedGames {
    /// The last one deleted first.
    pub games: Vec<DeletedGame>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub warnings: Vec<String>,
}

/// What was deleted or restored in one go.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct ChangedGames {
    pub games: Vec<Deleted>,
    /// How many highscore lines went or came back with them.
    pub scores: usize,
}

/// The answer to `restore`.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Restored {
    #[serde(flatten)]
    pub all: ChangedGames,
    /// The one of them that was current, or else the first.
    #[serde(flatten)]
    pub game: GameReply,
}
