//! The ways to turn and reflect a board of up to 4x4, so that a player's corner is the top left one and their large
//! tiles lie along the top.

use crate::coach::network::Packed;
use crate::games::tiles::Board;
use crate::games::{Cell, Size};

/// Larger tiles could overflow a packed cell during a rollout.
const MAX_RANK: u32 = 13;

#[derive(Clone, Copy, Debug)]
pub(super) struct Orientation {
    flips_rows: bool,
    flips_cols: bool,
    transposes: bool,
}

impl Orientation {
    /// The one that suits these boards of one game best. `None` if they cannot be packed.
    pub(super) fn of(boards: &[Board]) -> Option<Self> {
        let size = boards.first()?.size();
        let all = (0..8).map(|bits| Self {
            flips_rows: bits & 1 != 0,
            flips_cols: bits & 2 != 0,
            transposes: bits & 4 != 0,
        });
        let fitting =
            all.filter(|one| one.size(size).rows <= one.size(size).cols && one.size(size).cols <= 4);
        let scored =
            fitting.map(|one| (boards.iter().map(|board| one.closeness_to_corner(board)).sum::<f64>(), one));
        scored.max_by(|one, other| one.0.total_cmp(&other.0)).map(|(_, one)| one)
    }

    pub(super) fn size(self, size: Size) -> Size {
        if self.transposes { Size::new(size.cols, size.rows) } else { size }
    }

    /// `None` if a tile is too large.
    pub(super) fn board(self, board: &Board) -> Option<Packed> {
        let add = |packed: Packed, cell| {
            let Cell(row, col) = self.cell(board.size(), cell);
            packed.with((4 * row + col).into(), board[cell].rank)
        };
        (board.ranks_present().ilog2() <= MAX_RANK).then(|| board.size().cells().fold(Packed::default(), add))
    }

    /// What a move becomes. Both are indices of left, right, up and down.
    pub(super) fn direction(self, direction: usize) -> usize {
        direction
            ^ usize::from(if direction < 2 { self.flips_cols } else { self.flips_rows })
            ^ (2 * usize::from(self.transposes))
    }

    fn cell(self, size: Size, Cell(row, col): Cell) -> Cell {
        let row = if self.flips_rows { size.rows - 1 - row } else { row };
        let col = if self.flips_cols { size.cols - 1 - col } else { col };
        if self.transposes { Cell(col, row) } else { Cell(row, col) }
    }

    /// How near the tiles are to the corner and to the top, on average over their values.
    fn closeness_to_corner(self, board: &Board) -> f64 {
        let weighted = |cell| {
            let Cell(row, col) = self.cell(board.size(), cell);
            board[cell].value() as f64 * f64::from(3 * (3 - row) + 2 * (3 - col))
        };
        board.size().cells().map(weighted).sum::<f64>()
            / board.tiles().iter().map(|tile| tile.value() as f64).sum::<f64>()
    }
}
