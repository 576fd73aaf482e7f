//! The list of games. A new game adds its module to the three lists in this file.

use serde::{Deserialize, Serialize};

use super::game::Blueprint;
use super::{ClassicView, ColdView, Move, SnakeView, ThermalView, classic, cold, snake, thermal};

word_enum! {
    /// Which game.
    #[derive(Default)]
    pub enum Kind("kind of game") {
        /// 2048.
        #[default]
        Classic = "classic",
        /// 2048 in a reactor.
        Thermal = "thermal",
        /// Snake.
        Snake = "snake",
        /// Don't Catch a Cold.
        Cold = "cold",
    }
}

impl Kind {
    pub(super) fn blueprint(self) -> &'static Blueprint {
        match self {
            Self::Classic => &classic::BLUEPRINT,
            Self::Thermal => &thermal::BLUEPRINT,
            Self::Snake => &snake::BLUEPRINT,
            Self::Cold => &cold::BLUEPRINT,
        }
    }

    /// Whether the game moves by itself. Its moves cannot be undone, as its player has not chosen each.
    pub fn has_clock(self) -> bool {
        self.blueprint().has_clock
    }

    /// Every move that this game knows, in the order of `legal`.
    pub fn moves(self) -> &'static [Move] {
        self.blueprint().moves
    }
}

/// What a player sees of a game: the fields of the state that differ by kind.
///
/// JSON tells the variants apart by their fields, so one that has all of another's stands before it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged, expecting = "the fields of a known kind of game")]
pub enum View {
    /// See [`Kind::Thermal`].
    Thermal(ThermalView),
    /// See [`Kind::Classic`].
    Classic(ClassicView),
    /// See [`Kind::Snake`].
    Snake(SnakeView),
    /// See [`Kind::Cold`].
    Cold(ColdView),
}
