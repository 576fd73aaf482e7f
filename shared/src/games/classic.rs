//! Classic 2048.

use serde::{Deserialize, Serialize};

use super::game::Blueprint;
use super::tiles::{self, Board, Merges, Shift, Source, Tile, Variant};
use super::{Direction, Event, Goal, Matrix, Move, Size, Table, View};
use crate::coach::Position;

pub(super) const BLUEPRINT: Blueprint = Blueprint {
    moves: &Move::DIRECTIONS,
    options: &["size", "goal", "one-merge", "board"],
    has_clock: false,
    open: tiles::open::<Classic>,
};

/// What a player sees of a classic game.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ClassicView {
    /// The tile that wins.
    pub goal: Goal,
    /// The tiles' values.
    pub board: Matrix,
}

#[derive(Clone, Copy)]
pub(crate) struct Classic;

impl Variant for Classic {
    const DEFAULT_SIZE: Size = Size::new(4, 4);

    fn shift(
        board: &mut Board,
        direction: Direction,
        merges: Merges,
        emit: &mut (impl FnMut(Event) + ?Sized),
    ) -> Option<Shift> {
        let fuse = |first: Source, _| {
            let made = Tile { rank: first.tile.rank + 1, heat: 0 };
            (made, made.value())
        };
        board.slide(direction, merges, fuse, emit)
    }

    fn table(size: Size, _: Goal) -> Option<Table> {
        Some(Table::sized(size))
    }

    fn view(board: &Board, goal: Goal) -> View {
        View::Classic(ClassicView { goal, board: board.matrix(Tile::value) })
    }

    fn position(board: Board, merges: Merges) -> Position {
        Position::classic(board, merges)
    }
}
