//! How a player judges a board, for all four moves at once, from tables of rows and columns.

use std::fmt::Debug;

use wide::i32x4;

use crate::coach::network::{Packed, RowTable};

/// How good a board looks. A lost game has 0, and every other board far more.
pub(super) type Value = i32;

pub(super) trait Evaluator {
    /// The value after left, right, up and down. It is 0 where the move is blocked.
    fn afterstate_values(&self, board: Packed) -> i32x4;

    /// The value after the best move.
    #[inline(always)]
    fn best_reply(&self, board: Packed) -> Value {
        self.afterstate_values(board).reduce_max()
    }
}

/// The low bits of a [`LineValues`] say whether the line has moved. So one sum over the four lines gives both the
/// board's value and whether the move is blocked.
const MOVED_BITS: i32 = 3;

/// What a line adds to the board's value after each of its two slides.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct LineValues([i32; 2]);

impl LineValues {
    pub(super) fn new(slid: [SlidLine; 2], value: impl Fn([u8; 4]) -> Value) -> Self {
        Self(slid.map(|line| value(line.ranks) << MOVED_BITS | i32::from(line.has_moved)))
    }

    /// For left, right, up and down: the sum of the lines and of `rest`, or 0 where no line has moved. `lines` has the
    /// first row with the first column, and so on.
    #[inline(always)]
    pub(super) fn total(lines: [(Self, Self); 4], rest: i32x4) -> i32x4 {
        let mut sums = i32x4::ZERO;
        for (row, column) in lines {
            sums += bytemuck::cast::<_, i32x4>([row.0, column.0]);
        }
        let is_blocked = (sums & i32x4::splat((1 << MOVED_BITS) - 1)).simd_eq(i32x4::ZERO);
        !is_blocked & ((sums >> MOVED_BITS) + rest)
    }
}

const LINES: usize = 1 << 16;

/// A row after left or right, or a column after up or down.
#[derive(Clone, Copy)]
pub(super) struct SlidLine {
    /// From the side of the corner. Cells beyond the edge of a small board are empty.
    pub(super) ranks: [u8; 4],
    pub(super) has_moved: bool,
}

/// A precomputed entry for each way to fill a row or a column. It has its full length on a small board too,
/// so that no look-up needs a bounds check.
pub(super) struct LineTable<T>(Box<[T; LINES]>);

impl<T: Copy + Debug + Default> LineTable<T> {
    /// `entry` gets the line after its slide toward the corner, and after the opposite one.
    pub(super) fn new(lines: &RowTable, entry: impl Fn([SlidLine; 2]) -> T) -> Self {
        let mut table: Box<[T; LINES]> = vec![T::default(); LINES].try_into().expect("the lengths are equal");
        for (line, both) in (0..=u16::MAX).zip(lines.all()) {
            let ranks = |slid: u16| [0, 4, 8, 12].map(|offset| (slid >> offset & 0xf) as u8);
            table[usize::from(line)] =
                entry(both.map(|slid| SlidLine { ranks: ranks(slid), has_moved: slid != line }));
        }
        Self(table)
    }

    /// For one row of the board. A column is a row of the transposed board.
    #[inline(always)]
    pub(super) fn get(&self, board: Packed, row: usize) -> T {
        self.0[usize::from((board.0 >> (16 * row)) as u16)]
    }
}
