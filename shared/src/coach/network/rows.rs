//! The slide of a packed board, as one look-up a row.

use super::packed::{Packed, TOP_RANK};

/// What becomes of every possible row of some length, to the left and to the right.
pub(crate) struct Rows(Vec<[u16; 2]>);

impl Rows {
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
    pub(crate) fn slides(&self, board: Packed) -> [Packed; 2] {
        let mut both = [Packed(0); 2];
        for offset in [0, 16, 32, 48] {
            for (side, slid) in both.iter_mut().zip(self.0[usize::from((board.0 >> offset) as u16)]) {
                side.0 |= u64::from(slid) << offset;
            }
        }
        both
    }
}

fn slide_left(row: u16, mut pairs: u8) -> u16 {
    let (mut slid, mut filled, mut waiting) = (0, 0, 0);
    for rank in [0, 4, 8, 12].map(|offset| row >> offset & 0xf).into_iter().filter(|&rank| rank != 0) {
        // Two tiles of the top rank would overflow their cell. The coach never packs such a board.
        if rank == waiting && pairs > 0 && rank < TOP_RANK.into() {
            slid += 1 << (filled - 4);
            (pairs, waiting) = (pairs - 1, 0);
        } else {
            slid |= rank << filled;
            (filled, waiting) = (filled + 4, rank);
        }
    }
    slid
}
