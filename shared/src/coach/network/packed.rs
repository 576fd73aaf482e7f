//! The fast path for boards of up to 4x4: a board is one word, and a move is one table look-up a row.

use std::sync::Arc;

use super::layout::Ranks;
use super::rules::TileRules;
use crate::games::Size;
use crate::games::tiles::Merges;

/// Four bits of rank a cell, in reading order from the lowest bits up.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Packed(pub(crate) u64);

/// The highest rank that fits a cell: the tile 32768.
const MAX_PACKED_RANK: u8 = 15;

impl Packed {
    /// From 16 ranks in reading order, none above [`MAX_PACKED_RANK`].
    pub(crate) fn of(ranks: impl Iterator<Item = u8>) -> Self {
        (0..16).zip(ranks).fold(Self(0), |board, (cell, rank)| board.with(cell, rank))
    }

    #[inline]
    pub fn ranks(self) -> [u8; 16] {
        let spread = |half: u32| {
            let quarters = (u64::from(half) | u64::from(half) << 16) & 0x0000_ffff_0000_ffff;
            let pairs = (quarters | quarters << 8) & 0x00ff_00ff_00ff_00ff;
            u128::from((pairs | pairs << 4) & 0x0f0f_0f0f_0f0f_0f0f)
        };
        (spread(self.0 as u32) | spread((self.0 >> 32) as u32) << 64).to_le_bytes()
    }

    /// With a tile on a cell that was empty.
    pub fn with(self, cell: u32, rank: u8) -> Self {
        Self(self.0 | u64::from(rank) << (4 * cell))
    }

    /// A bit for each empty cell, in reading order.
    pub(crate) fn free(self) -> u64 {
        let pairs = self.0 | self.0 >> 2;
        let spread = !(pairs | pairs >> 1) & 0x1111_1111_1111_1111;
        let twos = (spread | spread >> 3) & 0x0303_0303_0303_0303;
        let fours = (twos | twos >> 6) & 0x000f_000f_000f_000f;
        let eights = (fours | fours >> 12) & 0x0000_00ff_0000_00ff;
        (eights | eights >> 24) & 0xffff
    }

    /// Rows become columns.
    pub(crate) fn transposed(self) -> Self {
        self.swapped(0x0000_f0f0_0000_f0f0, 12).swapped(0x0000_0000_ff00_ff00, 24)
    }

    /// Exchanges the bits under `mask` with those `distance` above them.
    fn swapped(self, mask: u64, distance: u32) -> Self {
        let differing = (self.0 ^ self.0 >> distance) & mask;
        Self(self.0 ^ differing ^ differing << distance)
    }
}

/// What becomes of every possible row of some length, to the left and to the right.
pub(crate) struct RowTable(Vec<[u16; 2]>);

impl RowTable {
    /// For a game in which at most `pairs` pairs of a row merge in a move.
    pub(crate) fn new(length: u8, pairs: u8) -> Self {
        let reversed =
            |row: u16| (0..length).fold(0, |reversed, cell| reversed << 4 | row >> (4 * cell) & 0xf);
        let mut table = vec![[0; 2]; 1 << (4 * length)];
        for row in 0..=u16::MAX >> (16 - 4 * length) {
            let slid = slide_left(row, pairs);
            table[usize::from(row)][0] = slid;
            table[usize::from(reversed(row))][1] = reversed(slid);
        }
        Self(table)
    }

    /// For each row, in the order of its bits: the row after left and after right.
    pub(crate) fn all(&self) -> &[[u16; 2]] {
        &self.0
    }

    /// The board after left and after right.
    #[inline]
    pub(crate) fn slide(&self, board: Packed) -> [Packed; 2] {
        let mut both = [Packed(0); 2];
        for offset in [0, 16, 32, 48] {
            for (side, row) in both.iter_mut().zip(self.0[usize::from((board.0 >> offset) as u16)]) {
                side.0 |= u64::from(row) << offset;
            }
        }
        both
    }
}

fn slide_left(row: u16, mut pairs: u8) -> u16 {
    let mut slid = 0;
    let mut filled = 0;
    let mut waiting = 0;
    for rank in [0, 4, 8, 12].map(|offset| row >> offset & 0xf).into_iter().filter(|&rank| rank != 0) {
        // Two tiles of the top rank would overflow their cell. The coach never packs such a board.
        if rank == waiting && pairs > 0 && rank < MAX_PACKED_RANK.into() {
            slid += 1 << (filled - 4);
            pairs -= 1;
            waiting = 0;
        } else {
            slid |= rank << filled;
            filled += 4;
            waiting = rank;
        }
    }
    slid
}

pub struct PackedRules {
    pub(crate) rows: Arc<RowTable>,
    pub(crate) columns: Arc<RowTable>,
    /// A bit for each cell of the 4x4 that belongs to the board.
    cells: u64,
}

impl PackedRules {
    pub fn new(size: Size, merges: Merges) -> Self {
        let table = |length| Arc::new(RowTable::new(length, if merges == Merges::First { 1 } else { 2 }));
        let rows = table(size.cols);
        let columns = if size.rows == size.cols { rows.clone() } else { table(size.rows) };
        Self { rows, columns, cells: size.cells().map(|cell| 1 << (4 * cell.0 + cell.1)).sum() }
    }
}

impl TileRules for PackedRules {
    type Board = Packed;

    const COST: usize = 1;

    #[inline]
    fn afterstates(&self, &board: &Packed) -> [Option<Packed>; 4] {
        let [left, right] = self.rows.slide(board);
        let [up, down] = self.columns.slide(board.transposed());
        [left, right, up.transposed(), down.transposed()]
            .map(|afterstate| (afterstate != board).then_some(afterstate))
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
}
