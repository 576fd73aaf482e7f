//! Something that is worked out in advance for each way to fill a row or a column.

use std::fmt::Debug;

use crate::coach::network::{Packed, Rows};

const LINES: usize = 1 << 16;

/// A row after left or right, or a column after up or down.
#[derive(Clone, Copy)]
pub(super) struct SlidLine {
    /// From the side of the corner. Cells beyond the edge of a small board are empty.
    pub(super) ranks: [u8; 4],
    pub(super) has_moved: bool,
}

/// It has its full length on a small board too, so that no look-up needs a bounds check.
pub(super) struct LineTable<T>(Box<[T; LINES]>);

impl<T: Copy + Debug + Default> LineTable<T> {
    /// `entry` gets the line after its slide toward the corner, and after the opposite one.
    pub(super) fn new(lines: &Rows, entry: impl Fn([SlidLine; 2]) -> T) -> Self {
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
