//! What can be wrong with the way that a board's large tiles stand.

use super::orientation::Orientation;
use crate::coach::corner::{MIN_CORNER_RANK, corners_with, top_rank};
use crate::games::position::Position;
use crate::games::tiles::{Board, Tile};
use crate::games::{Cell, Direction, UNSTABLE};

/// Two equal tiles below this rank stand apart all the time in good play.
const MIN_SPLIT_RANK: u8 = 7;

/// A flaw that can stay for many moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flaw {
    OutOfCorner,
    TrappedTile,
    BrokenChain,
    SplitPair,
    UnstableTile,
}

impl Flaw {
    pub const ALL: [Self; 5] =
        [Self::OutOfCorner, Self::TrappedTile, Self::BrokenChain, Self::SplitPair, Self::UnstableTile];

    /// False in Cold, and while all tiles are small.
    pub fn is_in(self, position: &Position) -> bool {
        let Some(board) = position.board().filter(|board| top_rank(board) >= MIN_CORNER_RANK) else {
            return false;
        };
        let top = top_rank(board);
        match self {
            Self::OutOfCorner => corners_with(board, top).next().is_none(),
            Self::TrappedTile => trapped_tile(board).is_some(),
            Self::BrokenChain => second_rank(board).is_some_and(|second| !touch(board, top, second)),
            Self::SplitPair => {
                (MIN_SPLIT_RANK..=top).any(|rank| has_two(board, rank) && !touch(board, rank, rank))
            }
            Self::UnstableTile => largest_unstable(board) >= 1 << MIN_CORNER_RANK,
        }
    }

    /// It follows "What cost you most was".
    pub fn phrase(self) -> &'static str {
        match self {
            Self::OutOfCorner => "leaving your largest tile out of a corner",
            Self::TrappedTile => "leaving a small tile trapped among large ones",
            Self::BrokenChain => "keeping your two largest tiles apart",
            Self::SplitPair => "keeping equal large tiles apart",
            Self::UnstableTile => "letting large tiles get unstable",
        }
    }
}

pub(super) fn neighbours(board: &Board, cell: Cell) -> impl Iterator<Item = Cell> {
    Direction::ALL.iter().filter_map(move |&direction| board.size().neighbour(cell, direction))
}

pub(super) fn has_two(board: &Board, rank: u8) -> bool {
    board.tiles().iter().filter(|tile| tile.rank == rank).count() >= 2
}

/// Whether tiles of these two ranks stand side by side.
pub(super) fn touch(board: &Board, rank: u8, other_rank: u8) -> bool {
    let mut cells = board.size().cells().filter(|&cell| board[cell].rank == rank);
    cells.any(|cell| neighbours(board, cell).any(|other| board[other].rank == other_rank))
}

/// The rank of the largest tile below the top one, if it is large enough to have a place.
pub(super) fn second_rank(board: &Board) -> Option<u8> {
    let below_top = board.ranks_present() & ((1 << top_rank(board)) - 1);
    below_top.checked_ilog2().map(|rank| rank as u8).filter(|&rank| rank + 1 >= MIN_CORNER_RANK)
}

/// Its value, or 0.
pub(super) fn largest_unstable(board: &Board) -> u64 {
    board.tiles().iter().filter(|tile| tile.heat == UNSTABLE).map(|tile| tile.value()).max().unwrap_or(0)
}

/// The value of a tile whose neighbours are all at least eight times as large, or of one in the home row that has such a
/// tile before it, and another after or below it. The home row is the one along which the large tiles lie.
pub(super) fn trapped_tile(board: &Board) -> Option<u64> {
    const RANKS_ABOVE: u8 = 3;
    let board = &Orientation::of(board).board(board);
    let home_row = &board.tiles()[..board.size().cols.into()];
    let is_trapped = |&cell: &Cell| {
        let Cell(row, col) = cell;
        let is_far_larger = |other: &Tile| other.rank >= board[cell].rank + RANKS_ABOVE;
        let (before, after) = home_row.split_at(col.into());
        neighbours(board, cell).all(|other| is_far_larger(&board[other]))
            || (row == 0
                && before.iter().any(is_far_larger)
                && after.iter().chain([&board[Cell(1, col)]]).any(is_far_larger))
    };
    let mut tiles = board.size().cells().filter(|&cell| !board[cell].is_empty());
    tiles.find(is_trapped).map(|cell| board[cell].value())
}
