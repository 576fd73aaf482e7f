//! The ways to turn and reflect a board, so that its large tiles are in the top left corner and along the top.

use crate::games::tiles::Board;
use crate::games::{Cell, Size};

#[derive(Clone, Copy, Debug)]
pub(super) struct Orientation {
    flips_rows: bool,
    flips_cols: bool,
    transposes: bool,
}

impl Orientation {
    /// The one that suits a board best, of those that leave it no more rows than columns. A board and its mirror image
    /// come out the same.
    pub(super) fn of(board: &Board) -> Self {
        let all = (0..8).map(|bits| Self {
            flips_rows: bits & 1 != 0,
            flips_cols: bits & 2 != 0,
            transposes: bits & 4 != 0,
        });
        let key = |one: &Self| {
            let turned = one.board(board);
            let ranks: Vec<u8> = turned.tiles().iter().map(|tile| tile.rank).collect();
            (turned.size().rows <= turned.size().cols, closeness_to_corner(&turned), ranks)
        };
        all.max_by_key(key).expect("there are eight")
    }

    pub(super) fn board(self, board: &Board) -> Board {
        let Size { rows, cols } = board.size();
        let mut flipped = *board;
        for cell @ Cell(row, col) in board.size().cells() {
            let row = if self.flips_rows { rows - 1 - row } else { row };
            let col = if self.flips_cols { cols - 1 - col } else { col };
            flipped[Cell(row, col)] = board[cell];
        }
        if self.transposes { flipped.transposed() } else { flipped }
    }

    /// What a move becomes. Both are indices of left, right, up and down.
    pub(super) fn direction(self, direction: usize) -> usize {
        direction
            ^ usize::from(if direction < 2 { self.flips_cols } else { self.flips_rows })
            ^ (2 * usize::from(self.transposes))
    }
}

/// Grows as the tiles, by their values, get nearer to the top left corner and above all to the top.
pub(super) fn closeness_to_corner(board: &Board) -> i64 {
    let weighted = |cell @ Cell(row, col)| board[cell].value() as i64 * i64::from(3 * row + 2 * col);
    -board.size().cells().map(weighted).sum::<i64>()
}
