//! What a player sees of each kind of game.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Cell, Direction, Goal, Matrix, Pawn, Player, Size};

/// What a player sees of a game: the fields of the state that differ by kind.
///
/// In JSON a view is told apart by its fields, so a variant that has all of another's fields stands before it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged, expecting = "the fields of a known kind of game")]
pub enum View {
    Thermal(ThermalView),
    Classic(ClassicView),
    Snake(SnakeView),
    Cold(ColdView),
}

impl View {
    /// The largest tile, in games that have tiles.
    pub fn top_tile(&self) -> Option<u64> {
        match self {
            Self::Classic(ClassicView { board, .. }) | Self::Thermal(ThermalView { board, .. }) => {
                board.values().iter().copied().max()
            }
            Self::Snake(_) | Self::Cold(_) => None,
        }
    }

    /// With a cold tile of this value on a cell, which 0 empties. `None` in a game without tiles.
    pub fn with_tile(mut self, cell: Cell, value: u64) -> Option<Self> {
        match &mut self {
            Self::Classic(view) => view.board.set(cell, value),
            Self::Thermal(view) => {
                view.board.set(cell, value);
                view.heat.set(cell, 0);
            }
            Self::Snake(_) | Self::Cold(_) => return None,
        }
        Some(self)
    }

    pub fn size(&self) -> Size {
        match self {
            Self::Classic(ClassicView { board, .. }) | Self::Thermal(ThermalView { board, .. }) => {
                board.size()
            }
            Self::Snake(SnakeView { size, .. }) | Self::Cold(ColdView { size, .. }) => *size,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ClassicView {
    /// The tile that wins.
    pub goal: Goal,
    /// The tiles' values.
    pub board: Matrix,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ThermalView {
    /// The tile that wins.
    pub goal: Goal,
    /// The tiles' values.
    pub board: Matrix,
    /// The tiles' heat, and 0 on empty cells.
    pub heat: Matrix,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SnakeView {
    /// The field, without its border.
    pub size: Size,
    /// Head first.
    pub snake: Vec<Cell>,
    /// `None` once the snake fills the field.
    pub apple: Option<Cell>,
    /// From the neck to the head.
    pub heading: Direction,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ColdView {
    /// The board whose rim is the ring.
    pub size: Size,
    /// How many cells the ring has. They run clockwise from 0, at the middle of the left side.
    pub cells: u8,
    /// The safe cells, sorted, with both homes.
    pub safe: Vec<u8>,
    /// Whose move it is, or was when the game ended.
    pub turn: Player,
    /// The roll for that move.
    pub dice: [u8; 2],
    pub pawns: BTreeMap<Pawn, PawnView>,
    /// The player who has four pawns done.
    pub winner: Option<Player>,
    /// Whether the game is to be drawn as a plain listing.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub simple: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct PawnView {
    /// Its cell on the ring.
    pub cell: u8,
    /// Whether it has completed its round.
    pub done: bool,
}
