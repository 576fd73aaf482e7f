//! The fast path, for boards of up to 4x4: a packed board and row tables.

use std::sync::Arc;

use super::layout::Ranks;
use super::packed::Packed;
use super::rows::Rows;
use super::tile_rules::TileRules;
use crate::games::Size;
use crate::games::tiles::Merges;

pub(crate) struct PackedRules {
    pub(crate) rows: Arc<Rows>,
    pub(crate) columns: Arc<Rows>,
    /// A bit for each cell of the 4x4 that belongs to the board.
    cells: u64,
}

impl PackedRules {
    pub(crate) fn new(size: Size, merges: Merges) -> Self {
        let table = |length| Arc::new(Rows::new(length, if merges == Merges::First { 1 } else { 2 }));
        let rows = table(size.cols);
        let columns = if size.rows == size.cols { rows.clone() } else { table(size.rows) };
        Self { rows, columns, cells: size.cells().map(|cell| 1 << (4 * cell.0 + cell.1)).sum() }
    }
}

impl TileRules for PackedRules {
    type Board = Packed;

    const COST: usize = 1;

    #[inline]
    fn slides(&self, &board: &Packed) -> [Option<Packed>; 4] {
        let ([left, right], [up, down]) = (self.rows.slides(board), self.columns.slides(board.transposed()));
        [left, right, up.transposed(), down.transposed()].map(|slid| (slid != board).then_some(slid))
    }

    #[inline]
    fn free(&self, board: &Packed) -> u64 {
        board.free() & self.cells
    }

    #[inline]
    fn spawn(&self, board: &Packed, cell: u32, rank: u8) -> Packed {
        board.with(cell, rank)
    }

    #[inline]
    fn key(&self, board: &Packed) -> u64 {
        board.0
    }

    #[inline]
    fn ranks(&self, board: &Packed) -> Ranks {
        board.ranks()
    }

    fn board(&self, ranks: &Ranks) -> Packed {
        Packed::of(ranks.iter().copied())
    }
}
