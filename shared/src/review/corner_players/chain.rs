//! The evaluator that wants the tiles in falling order along the top row, back along the next, and so on.

use std::array;

use wide::i32x4;

use super::evaluator::{Evaluator, LineTable, LineValues, Value};
use crate::coach::network::{Packed, PackedRules, RowTable};

/// A tile counts with its value in the corner, and with this share of that for each step along the chain.
const DECAY: f32 = 0.6;
const EMPTY_CELL: f32 = 0.3;
/// Values are multiplied by this, and rounded to whole numbers. Much more could overflow a sum of lines.
const SCALE: f32 = 2048.0;
/// Keeps every board's value above that of a lost game.
const SURVIVAL_BONUS: Value = 10_000 * SCALE as Value;

pub(super) struct Chain {
    /// For each cell, the value of each rank on it.
    cells: [[Value; 16]; 16],
    rows: [LineTable<LineValues>; 4],
    columns: [LineTable<LineValues>; 4],
}

impl Chain {
    pub(super) fn new(rules: &PackedRules, width: u8) -> Self {
        let cells: [[Value; 16]; 16] =
            array::from_fn(|cell| array::from_fn(|rank| tile_value(cell / 4, cell % 4, width.into(), rank)));
        let table = |lines: &RowTable, places: [usize; 4]| {
            let value = |ranks: [u8; 4]| (0..4).map(|n| cells[places[n]][usize::from(ranks[n])]).sum();
            LineTable::new(lines, |slid| LineValues::new(slid, value))
        };
        Self {
            rows: array::from_fn(|row| table(&rules.rows, array::from_fn(|col| 4 * row + col))),
            columns: array::from_fn(|col| table(&rules.columns, array::from_fn(|row| 4 * row + col))),
            cells,
        }
    }

    pub(super) fn value(&self, board: Packed) -> Value {
        let tiles = (0..16).map(|cell| self.cells[cell][(board.0 >> (4 * cell) & 0xf) as usize]);
        SURVIVAL_BONUS + tiles.sum::<Value>()
    }
}

fn tile_value(row: usize, col: usize, width: usize, rank: usize) -> Value {
    if col >= width {
        return 0;
    }
    let steps = row * width + if row.is_multiple_of(2) { col } else { width - 1 - col };
    // Unlike `powi`, this rounds alike on every machine.
    let share = (0..steps).fold(1.0, |share, _| share * DECAY);
    (SCALE * if rank == 0 { EMPTY_CELL } else { share * (1 << rank) as f32 }).round() as Value
}

impl Evaluator for Chain {
    #[inline(always)]
    fn afterstate_values(&self, board: Packed) -> i32x4 {
        let transposed = board.transposed();
        let line = |n: usize| (self.rows[n].get(board, n), self.columns[n].get(transposed, n));
        LineValues::total([line(0), line(1), line(2), line(3)], i32x4::splat(SURVIVAL_BONUS))
    }
}
