//! Classic 2048.

use super::position::{Pieces, Position};
use super::rules::Definition;
use super::tile_game::{self, Variant};
use super::tiles::{Board, Merges, Shift, Source, Tile};
use super::{ClassicView, Direction, Event, Goal, Move, Size, Table, View};

pub(super) const DEFINITION: Definition = Definition {
    moves: &Move::DIRECTIONS,
    options: &["size", "goal", "one-merge", "board"],
    has_clock: false,
    open: tile_game::open::<Classic>,
};

#[derive(Clone, Copy)]
pub(crate) struct Classic;

impl Classic {
    /// For left, right, up and down: the board before its new tile, or `None` if the move is blocked.
    pub(crate) fn afterstates(board: &Board, merges: Merges) -> [Option<Board>; 4] {
        Direction::ARRAY.map(|direction| Self::afterstate(board, direction, merges))
    }

    pub(crate) fn afterstate(board: &Board, direction: Direction, merges: Merges) -> Option<Board> {
        let mut afterstate = *board;
        Self::shift(&mut afterstate, direction, merges, &mut |_| {})?;
        Some(afterstate)
    }
}

impl Variant for Classic {
    const DEFAULT_SIZE: Size = Size::new(4, 4);

    fn shift(
        board: &mut Board,
        direction: Direction,
        merges: Merges,
        emit: &mut (impl FnMut(Event) + ?Sized),
    ) -> Option<Shift> {
        let merge = |first: Source, _| {
            let merged = Tile { rank: first.tile.rank + 1, heat: 0 };
            (merged, merged.value())
        };
        board.slide(direction, merges, merge, emit)
    }

    fn table(size: Size, _: Goal) -> Option<Table> {
        Some(Table::sized(size))
    }

    fn view(board: &Board, goal: Goal) -> View {
        View::Classic(ClassicView { goal, board: board.matrix(Tile::value) })
    }

    fn position(board: Board, merges: Merges) -> Position {
        Position(Pieces::Classic(board, merges))
    }
}
