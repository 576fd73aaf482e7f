//! How a person judges a board, for all four moves at once.

use wide::i32x4;

use super::line_table::SlidLine;
use crate::coach::network::Packed;

/// How good a board looks. Every board is worth far more than a lost game, which has 0.
pub(super) type Worth = i32;

pub(super) trait Style {
    /// The worth after left, right, up and down. It is 0 where the move is blocked.
    fn after_slides(&self, board: Packed) -> i32x4;

    /// The worth after the best move.
    #[inline(always)]
    fn best_answer(&self, board: Packed) -> Worth {
        self.after_slides(board).reduce_max()
    }
}

/// The low bits of a [`LineWorths`] say whether the line has moved. So one sum over the four lines gives both the
/// board's worth and whether the move is blocked.
const MOVED_BITS: i32 = 3;

/// What a line adds to the board's worth after each of its two slides.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct LineWorths([i32; 2]);

impl LineWorths {
    pub(super) fn new(slid: [SlidLine; 2], worth: impl Fn([u8; 4]) -> Worth) -> Self {
        Self(slid.map(|line| worth(line.ranks) << MOVED_BITS | i32::from(line.has_moved)))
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
