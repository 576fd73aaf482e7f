//! The evaluator that wants a large tile in the corner, every row and column to fall away from it, and room to move.

use bytemuck::cast;
use wide::{i16x8, i32x4, u8x16};

use super::evaluator::{Evaluator, LineTable, LineValues, SlidLine, Value};
use crate::coach::network::{Packed, PackedRules};

const EMPTY_CELL: Value = 10;
/// Keeps every board's value above that of a lost game.
const SURVIVAL_BONUS: Value = 10_000;

/// A line after each of its two slides.
#[derive(Clone, Copy, Debug, Default)]
struct Line {
    /// Its empty cells, less its own rises.
    values: LineValues,
    /// The rises from one line to the next are worked out from these.
    weights: [[u8; 4]; 2],
}

pub(super) struct Slope {
    rows: LineTable<Line>,
    columns: LineTable<Line>,
}

impl Slope {
    pub(super) fn new(rules: &PackedRules) -> Self {
        let line = |slid: [SlidLine; 2]| Line {
            values: LineValues::new(slid, line_value),
            weights: slid.map(|line| line.ranks.map(weight)),
        };
        Self { rows: LineTable::new(&rules.rows, line), columns: LineTable::new(&rules.columns, line) }
    }
}

fn weight(rank: u8) -> u8 {
    rank * rank
}

fn line_value(ranks: [u8; 4]) -> Value {
    let rises = ranks.windows(2).map(|pair| Value::from(weight(pair[1]).saturating_sub(weight(pair[0]))));
    EMPTY_CELL * ranks.iter().filter(|&&rank| rank == 0).count() as Value - rises.sum::<Value>()
}

impl Evaluator for Slope {
    #[inline(always)]
    fn afterstate_values(&self, board: Packed) -> i32x4 {
        let transposed = board.transposed();
        let line = |n: usize| {
            let row = self.rows.get(board, n);
            let column = self.columns.get(transposed, n);
            ((row.values, column.values), cast::<_, u8x16>([row.weights, column.weights]))
        };
        // A vector of weights has the four cells of a line after left, then after right, up and down.
        let [(a, first), (b, second), (c, third), (d, fourth)] = [line(0), line(1), line(2), line(3)];
        let rise = |near: u8x16, far: u8x16| sums_of_pairs(far.saturating_sub(near));
        let corner = sums_of_pairs(first & cast::<_, u8x16>([[u8::MAX, 0, 0, 0]; 4]));
        let halves = corner - rise(first, second) - rise(second, third) - rise(third, fourth);
        // The dot product with ones adds each two neighbours, which leaves one sum for each move.
        LineValues::total([a, b, c, d], i32x4::splat(SURVIVAL_BONUS) + halves.dot(i16x8::ONE))
    }
}

#[inline(always)]
fn sums_of_pairs(bytes: u8x16) -> i16x8 {
    let pairs: i16x8 = cast(bytes);
    let low_byte = i16x8::splat(0xff);
    (pairs & low_byte) + (pairs >> 8 & low_byte)
}
