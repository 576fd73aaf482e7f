//! The answers about exports and imports.

use serde::{Deserialize, Serialize};

use super::{GameReply, State};

/// The answer to `export`.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct ExportText {
    /// What [`Export`](crate::Export) reads.
    pub text: String,
    /// What the user should know besides.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub warnings: Vec<String>,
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

fn is_zero(count: &usize) -> bool {
    *count == 0
}

/// The answer to `import_folder`. Each game of the folder that can be read counts once, however many copies it has.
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
    /// How many results came without their games, which were deleted there.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub results: usize,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub warnings: Vec<String>,
}
