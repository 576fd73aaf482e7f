//! The shape of each network: which groups of cells, called tuples, have a weight for each way to fill them.

use crate::games::{Cell, Size};

/// The rank on each cell, row by row. A smaller board lies in the top left of a 4x4 one, whose other cells are 0.
pub type Ranks = [u8; ROW * ROW];
pub(super) const ROW: usize = 4;

/// Boards whose tiles add up to nearly the same share a bias.
const SUMS_PER_BIAS: u32 = 8;

pub(super) struct Tuple {
    /// Drawn on the board, with `x` for its cells and `/` between rows.
    cells: &'static str,
    /// The window of ranks that it tells apart. A lower one looks like the lowest, and a higher one like the highest.
    /// So what a tuple of small tiles has learned beside a 2048 also holds beside a 16384.
    pub(super) lowest: u8,
    highest: u8,
}

const fn tuple(cells: &'static str, lowest: u8, highest: u8) -> Tuple {
    Tuple { cells, lowest, highest }
}

pub struct Layout {
    /// With no more rows than columns.
    pub size: Size,
    /// Each counts in every turn and reflection that keeps the board's shape.
    pub(super) tuples: &'static [Tuple],
    /// The network is trained up to this sum of the tiles.
    pub max_sum: u32,
    /// About how many moves a value cares about: each counts `1 - 1 / discount_horizon` times as much as the one before.
    pub discount_horizon: f32,
    /// Turns values into moves to come: estimates above it grow only by their logarithm. It is a seventh of a whole game.
    pub(super) moves_scale: f32,
    /// As the example `train` writes them.
    pub(super) weights: &'static [u8],
}

pub(super) static LAYOUTS: [Layout; 4] = [
    Layout {
        size: Size::new(2, 4),
        tuples: &[
            tuple("xxx./xxx.", 0, 7),
            tuple("xxxx/xx..", 0, 7),
            tuple("xxx./xxx.", 3, 8),
            tuple("xxxx/xx..", 3, 8),
            tuple("xx.x/xx.x", 3, 8),
            tuple("xxxx/x..x", 3, 8),
        ],
        max_sum: 768,
        discount_horizon: 50.0,
        moves_scale: 40.0,
        weights: include_bytes!("weights/2x4.bin"),
    },
    Layout {
        size: Size::new(3, 3),
        tuples: &[
            tuple("xxx/xxx", 0, 6),
            tuple("xxx/xx./x..", 0, 6),
            tuple("xxx/x.x/x..", 0, 6),
            tuple("xx./xxx/.x.", 0, 6),
            tuple("xxx/xxx", 4, 10),
            tuple("xxx/xx./x..", 4, 10),
            tuple("xxx", 0, 11),
            tuple("xx/xx", 0, 11),
        ],
        max_sum: 1536,
        discount_horizon: 50.0,
        moves_scale: 60.0,
        weights: include_bytes!("weights/3x3.bin"),
    },
    Layout {
        size: Size::new(3, 4),
        tuples: &[
            tuple("xxxx/xx..", 0, 6),
            tuple("xxx./xxx.", 0, 6),
            tuple("xx../xx../xx..", 0, 6),
            tuple("xx../xxxx", 0, 6),
            tuple("xxx./xx../x...", 0, 6),
            tuple(".xx./.xx./.xx.", 0, 6),
            tuple("xxxx/x.../x...", 0, 6),
            tuple("xxxx/x..x", 0, 6),
            tuple("xxxx/xx..", 3, 9),
            tuple("xxx./xxx.", 3, 9),
            tuple("xx../xx../xx..", 3, 9),
            tuple("xx../xxxx", 3, 9),
            tuple("xxxx/xx..", 6, 12),
            tuple("xxx./xxx.", 6, 12),
            tuple("xx../xx../xx..", 6, 12),
            tuple("xx../xxxx", 6, 12),
            tuple("xxx./xx../x...", 6, 12),
            tuple("xxxx/x.../x...", 6, 12),
            tuple("xxxx", 0, 13),
            tuple("xx/xx", 0, 13),
        ],
        max_sum: 8192,
        discount_horizon: 300.0,
        moves_scale: 350.0,
        weights: include_bytes!("weights/3x4.bin"),
    },
    Layout {
        size: Size::new(4, 4),
        tuples: &[
            tuple("xxxx/xx..", 0, 9),
            tuple("..../xxxx/xx..", 0, 9),
            tuple("xxx./xxx.", 0, 9),
            tuple("..../xxx./xxx.", 0, 9),
            tuple("xxxx/x..x", 0, 9),
            tuple("xxxx/xx..", 5, 14),
            tuple("xxx./xxx.", 5, 14),
            tuple("xxxx/x..x", 5, 14),
            tuple("..../xxxx/xx..", 3, 11),
            tuple("xxxx", 0, 15),
            tuple("xx../xx..", 0, 15),
        ],
        max_sum: 65536,
        discount_horizon: 500.0,
        moves_scale: 2800.0,
        weights: include_bytes!("weights/4x4.bin"),
    },
];

impl Tuple {
    pub(super) fn rank_count(&self) -> u32 {
        u32::from(self.highest - self.lowest) + 1
    }

    pub(super) fn weight_count(&self) -> u32 {
        self.rank_count().pow(self.cells.matches('x').count() as u32)
    }
}

impl Layout {
    pub fn of(size: Size) -> Option<&'static Self> {
        LAYOUTS.iter().find(|layout| layout.size == size)
    }

    pub fn weight_count(&self) -> usize {
        self.tuples.iter().map(|tuple| tuple.weight_count() as usize).sum()
    }

    /// Besides its tuples, a network has one weight for the sum of the tiles, which tells how far the game has come.
    pub fn bias_count(&self) -> usize {
        (self.max_sum / SUMS_PER_BIAS) as usize
    }

    #[inline]
    pub fn bias_index(&self, sum: u32) -> usize {
        (sum.min(self.max_sum - 1) / SUMS_PER_BIAS) as usize
    }

    /// For each turn and reflection that keeps the board's shape: the places of the tuple's cells in [`Ranks`].
    pub(super) fn placements(&self, tuple: &Tuple) -> Vec<Vec<u8>> {
        let rows = (0..).zip(tuple.cells.split('/'));
        let cells =
            rows.flat_map(|(row, text)| text.match_indices('x').map(move |(col, _)| Cell(row, col as u8)));
        let places =
            |cells: Vec<(usize, usize)>| cells.iter().map(|(row, col)| (row * ROW + col) as u8).collect();
        self.size.symmetries(cells).into_iter().map(places).collect()
    }
}
