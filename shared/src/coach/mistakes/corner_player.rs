//! How a person who keeps the largest tile in a corner judges a classic board of up to 4x4.

use crate::coach::network::{Packed, PackedRules, TileRules};
use crate::coach::search::Model;
use crate::games::Size;
use crate::games::tiles::Merges;

/// Keeps every board's worth above that of a lost game.
const ALIVE: f32 = 1e4;

#[derive(Clone, Copy)]
pub(super) enum Style {
    /// Wants the tiles in falling order along one edge, and back along the next row.
    Chain,
    /// Wants every row and column to fall away from the corner, and room to move.
    Slope,
}

pub(super) struct CornerPlayer {
    rules: PackedRules,
    /// For each row, what every way to fill it is worth. The corner is the top left one.
    rows: [Vec<f32>; 4],
    /// The same for any column.
    columns: Option<Vec<f32>>,
}

impl CornerPlayer {
    /// `size` has no more rows than columns.
    pub(super) fn new(style: Style, size: Size, merges: Merges) -> Self {
        let table = |length: u8, worth: &dyn Fn(&[u8]) -> f32| -> Vec<f32> {
            let ranks = |line: usize| [0, 4, 8, 12].map(|shift| (line >> shift & 15) as u8);
            (0..1 << (4 * length)).map(|line| worth(&ranks(line)[..length.into()])).collect()
        };
        let rows = [0, 1, 2, 3].map(|row| {
            table(size.cols, &|ranks| match style {
                Style::Chain => along_chain(ranks, row),
                Style::Slope => slope(ranks) + if row == 0 { weight(ranks[0]) } else { 0.0 },
            })
        });
        let columns = matches!(style, Style::Slope).then(|| table(size.rows, &slope));
        Self { rules: PackedRules::new(size, merges), rows, columns }
    }
}

fn along_chain(ranks: &[u8], row: usize) -> f32 {
    const FALL: f32 = 0.6;
    const EMPTY_CELL: f32 = 0.3;
    let step =
        |col: usize| row * ranks.len() + if row.is_multiple_of(2) { col } else { ranks.len() - 1 - col };
    let share = |col| (0..step(col)).fold(1.0, |share, _| share * FALL);
    let worth =
        |(col, &rank): (usize, &u8)| if rank == 0 { EMPTY_CELL } else { share(col) * (1u32 << rank) as f32 };
    ranks.iter().enumerate().map(worth).sum()
}

fn weight(rank: u8) -> f32 {
    f32::from(rank) * f32::from(rank)
}

fn slope(ranks: &[u8]) -> f32 {
    const EMPTY_CELL: f32 = 5.0;
    let rises: f32 = ranks.windows(2).map(|pair| (weight(pair[1]) - weight(pair[0])).max(0.0)).sum();
    EMPTY_CELL * ranks.iter().filter(|&&rank| rank == 0).count() as f32 - rises
}

impl Model for CornerPlayer {
    type Board = Packed;

    const MOVE: f64 = 0.0;

    fn cost(&self) -> usize {
        1
    }

    #[inline]
    fn slides(&self, board: &Packed) -> [Option<Packed>; 4] {
        self.rules.slides(board)
    }

    fn free(&self, board: &Packed) -> u64 {
        self.rules.free(board)
    }

    fn spawn(&self, board: &Packed, cell: u32, rank: u8) -> Packed {
        board.with(cell, rank)
    }

    #[inline]
    fn worth(&self, board: &Packed) -> f64 {
        let line = |board: Packed, index: usize| usize::from((board.0 >> (16 * index)) as u16);
        let rows: f32 = (0..4).map(|row| self.rows[row][line(*board, row)]).sum();
        let columns = self
            .columns
            .as_ref()
            .map_or(0.0, |table| (0..4).map(|col| table[line(board.transposed(), col)]).sum());
        f64::from(rows + columns) + f64::from(ALIVE)
    }

    fn key(&self, board: &Packed) -> u64 {
        board.0
    }
}
