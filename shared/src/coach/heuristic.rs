//! How healthy a board of any size is, from about 100 down toward 0.

use crate::games::UNSTABLE;
use crate::games::tiles::{Board, Tile};

/// How much each ailment of a board counts. None is negative. The example `tune` finds them.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Weights {
    /// How a tile's tile_weight grows with the square of its rank.
    pub(crate) square: f32,
    /// How it grows with the cube.
    pub(crate) cube: f32,
    /// Having few free cells.
    pub(crate) crowding: f32,
    /// Each tile's tile_weight, which a merge lessens.
    pub(crate) bulk: f32,
    /// Each two tiles that follow each other in a line and differ.
    pub(crate) mismatch: f32,
    /// The difference in tile_weight between them.
    pub(crate) step: f32,
    /// A line that both rises and falls, by the lesser of the two.
    pub(crate) bend: f32,
    /// Lines that slope against the others.
    pub(crate) discord: f32,
    /// Heft times heat.
    pub(crate) warmth: f32,
    /// The tile_weight of unstable tiles.
    pub(crate) unstable: f32,
    /// The tile_weight of tiles that cracked on the way.
    pub(crate) cracked: f32,
}

impl Weights {
    pub(crate) const CLASSIC: Self = Self {
        square: 0.76977414,
        cube: 0.095823914,
        crowding: 0.28569445,
        bulk: 0.39418194,
        mismatch: 0.13584632,
        step: 0.01050944,
        bend: 0.13572797,
        discord: 0.039368816,
        warmth: 0.0,
        unstable: 0.0,
        cracked: 0.0,
    };
    pub(crate) const THERMAL: Self = Self {
        square: 0.42567974,
        cube: 0.027067991,
        crowding: 0.47829738,
        bulk: 0.089848764,
        mismatch: 0.25428933,
        step: 0.0121579915,
        bend: 0.013254968,
        discord: 0.011061255,
        warmth: 0.0060702884,
        unstable: 0.11014846,
        cracked: 0.12804794,
    };
}

/// More than any tile that a game can reach.
const RANKS: usize = 64;

pub(crate) struct Health {
    weights: Weights,
    hefts: [f32; RANKS],
    scale: f64,
}

/// What the rows, or the columns, add up to.
#[derive(Default)]
struct Lines {
    mismatches: f32,
    steps: f32,
    bends: f32,
    rises: f32,
    falls: f32,
}

impl Health {
    /// 100 stands for all the tiles of `start` merged into one. On a fixed scale health would sink as the tiles
    /// grow, and a fatal move late in a game would seem to cost less than an untidy one at its start.
    pub(crate) fn new(weights: &Weights, start: &Board) -> Self {
        let tile_weight = |rank: f32| rank * (1.0 + rank * (weights.square + rank * weights.cube));
        let sum = start.tiles().iter().map(|tile| tile.value()).sum::<u64>().max(1);
        // A straight line between the powers of two, as `log2` may differ from one platform to the next.
        let rank = sum.ilog2() as f32 + sum as f32 / (1u64 << sum.ilog2()) as f32 - 1.0;
        let least_sickness = weights.bulk * tile_weight(rank) / start.size().area() as f32;
        let scale = 100.0 * (1.0 + f64::from(least_sickness));
        Self { weights: *weights, hefts: std::array::from_fn(|rank| tile_weight(rank as f32)), scale }
    }

    /// How much a tile matters: far less than its value, so that small tiles still count beside large ones.
    pub(crate) fn tile_weight(&self, rank: u8) -> f32 {
        self.hefts[usize::from(rank) % RANKS]
    }

    pub(crate) fn of(&self, board: &Board, cracked: f32) -> f64 {
        let (weights, tiles) = (&self.weights, board.tiles());
        let (rows, cols) = (usize::from(board.size().rows), usize::from(board.size().cols));
        let by_heat =
            [0.0, weights.warmth, 2.0 * weights.warmth, weights.unstable].map(|hot| hot + weights.bulk);
        let (mut ailments, mut free) = (weights.cracked * cracked, 0u8);
        for tile in tiles {
            ailments += self.tile_weight(tile.rank) * by_heat[usize::from(tile.heat.min(UNSTABLE))];
            free += u8::from(tile.is_empty());
        }
        let (mut across, mut down) = (Lines::default(), Lines::default());
        for row in 0..rows {
            self.add_line(&mut across, (0..cols).map(|col| tiles[row * cols + col]));
        }
        for col in 0..cols {
            self.add_line(&mut down, (0..rows).map(|row| tiles[row * cols + col]));
        }
        for lines in [across, down] {
            ailments += weights.mismatch * lines.mismatches
                + weights.step * lines.steps
                + weights.bend * lines.bends
                + weights.discord * lines.rises.min(lines.falls);
        }
        let sickness = ailments / tiles.len() as f32 + weights.crowding / f32::from(free + 1);
        self.scale / (1.0 + f64::from(sickness))
    }

    /// Slopes count an empty cell as a tile_weight of 0. Steps skip it, as a slide would.
    fn add_line(&self, lines: &mut Lines, mut tiles: impl Iterator<Item = Tile>) {
        let Some(first) = tiles.next() else { return };
        let (mut rise, mut fall) = (0.0, 0.0);
        let (mut last_cell, mut last_tile) = (self.tile_weight(first.rank), first.rank);
        for tile in tiles {
            let tile_weight = self.tile_weight(tile.rank);
            let slope = tile_weight - last_cell;
            rise += if slope > 0.0 { slope } else { 0.0 };
            fall += if slope < 0.0 { -slope } else { 0.0 };
            let differs = f32::from(u8::from((tile.rank != 0) & (last_tile != 0) & (tile.rank != last_tile)));
            lines.mismatches += differs;
            lines.steps += differs * (tile_weight - self.tile_weight(last_tile)).abs();
            (last_cell, last_tile) = (tile_weight, if tile.is_empty() { last_tile } else { tile.rank });
        }
        lines.bends += f32::min(rise, fall);
        lines.rises += rise;
        lines.falls += fall;
    }
}
