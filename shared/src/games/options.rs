//! The options of a new game, as given. [`Setup`](super::Setup) checks them against each other.

use serde::{Deserialize, Serialize};

use super::{GivenBoard, Goal, Matrix, Size};

/// The options of every kind of game. Each kind takes some of them and refuses the others.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Options {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub size: Option<Size>,
    /// The tile that wins.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub goal: Option<Goal>,
    /// The house rule that only the first pair of each line merges.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub one_merge: bool,
    /// The tiles to open with.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub board: Option<Matrix>,
    /// The heat of the tiles in `board`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub heat: Option<Matrix>,
    /// Steps a second.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub speed: Option<Speed>,
    /// Safe cells besides the two homes.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub safe_cells: Option<Vec<u64>>,
    /// Who plays the second player.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub vs: Option<Opponent>,
    /// Draw a plain listing instead of the ring.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub simple: bool,
}

impl Options {
    /// The options that are set, each as its name on the command line and its value as text.
    pub(crate) fn given(&self) -> impl Iterator<Item = (&'static str, String)> {
        // Without `..`, so that a new option cannot be forgotten here.
        let Self { size, goal, one_merge, board, heat, speed, safe_cells, vs, simple } = self;
        let flag = |set: bool| set.then(|| "yes".to_owned());
        let list = |cells: &Vec<u64>| cells.iter().map(u64::to_string).collect::<Vec<_>>().join(", ");
        let all = [
            ("size", size.map(|size| size.to_string())),
            ("goal", goal.map(|goal| goal.to_string())),
            ("one-merge", flag(*one_merge)),
            ("board", board.as_ref().map(Matrix::to_string)),
            ("heat", heat.as_ref().map(Matrix::to_string)),
            ("speed", speed.map(|speed| speed.to_string())),
            ("safe-cells", safe_cells.as_ref().map(list)),
            ("vs", vs.map(|opponent| opponent.to_string())),
            ("simple", flag(*simple)),
        ];
        all.into_iter().filter_map(|(name, value)| Some((name, value?)))
    }
}

impl From<GivenBoard> for Options {
    fn from(GivenBoard { numbers, heat, one_merge }: GivenBoard) -> Self {
        Self { board: Some(numbers), heat, one_merge, ..Self::default() }
    }
}

bounded_number! {
    /// Steps a second.
    pub struct Speed(u8): "speed" in 2..=30;
}

impl Speed {
    pub(super) const DEFAULT: Self = Self(10);
}

word_enum! {
    /// Who plays player 2.
    #[derive(Default)]
    pub enum Opponent("opponent") {
        #[default]
        Human = "human",
        Computer = "computer",
    }
}
