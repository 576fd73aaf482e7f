//! Where a board's largest tile stands. People build their game on keeping it in a corner.

use crate::games::classic::Classic;
use crate::games::position::{Pieces, Position};
use crate::games::thermal::Thermal;
use crate::games::tile_game::Variant;
use crate::games::tiles::Board;
use crate::games::{Cell, Event, Move};

/// Smaller tiles come and go too quickly to be kept anywhere.
pub(crate) const MIN_CORNER_RANK: u8 = 5;

pub(crate) fn top_rank(board: &Board) -> u8 {
    board.ranks_present().ilog2() as u8
}

/// The corners that hold a tile of at least this rank.
pub(crate) fn corners_with(board: &Board, rank: u8) -> impl Iterator<Item = Cell> {
    let (last_row, last_col) = (board.size().rows - 1, board.size().cols - 1);
    let corners = [Cell(0, 0), Cell(0, last_col), Cell(last_row, 0), Cell(last_row, last_col)];
    corners.into_iter().filter(move |&corner| board[corner].rank >= rank.max(MIN_CORNER_RANK))
}

/// The board after a move and before its new tile, with what has happened. `None` if the move is blocked, and in Cold.
pub(crate) fn slide(position: &Position, step: Move) -> Option<(Board, Vec<Event>)> {
    let Move::Go(direction) = step else { return None };
    let mut events = Vec::with_capacity(position.board()?.tiles().len());
    let emit = &mut |event| events.push(event);
    let board = match position.0 {
        Pieces::Classic(mut board, merges) => {
            Classic::shift(&mut board, direction, merges, emit).map(|_| board)
        }
        Pieces::Thermal(mut board, merges) => {
            Thermal::shift(&mut board, direction, merges, emit).map(|_| board)
        }
        Pieces::Cold(_) => None,
    };
    Some((board?, events))
}

/// For ranking moves: 2 if the move leaves the largest tile in the corner that it has, 1 if in another, and otherwise 0.
pub(crate) fn corner_score(position: &Position, step: Move) -> u8 {
    let Some((before, (after, _))) = position.board().zip(slide(position, step)) else { return 0 };
    let rank = top_rank(before);
    let kept = |corner: Cell| if before[corner].rank == rank { 2 } else { 1 };
    corners_with(&after, rank).map(kept).max().unwrap_or(0)
}
