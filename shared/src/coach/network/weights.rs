//! What a network makes of a board: its chance to survive, where a later loss counts less than an earlier one.
//!
//! A file of weights has a little-endian `f32` for each bias, and then a signed byte for each weight of each tuple. It is
//! read in place, so only the pages that a hint touches are ever loaded.

use super::indexer::{Indexer, NO_INDICES};
use super::layout::{Layout, Ranks};

/// Without this limit a few weights grow ten times as large, and a byte is then too coarse for the others.
pub const MAX_WEIGHT: f32 = 0.5;
const MAX_LEVEL: f32 = i8::MAX as f32;

/// For each byte. Looking it up is faster than working it out.
static SIGNED_SQUARES: [i32; 256] = {
    let mut squares = [0; 256];
    let mut byte = 0;
    while byte < squares.len() {
        let level = byte as i8 as i32;
        squares[byte] = level * level.abs();
        byte += 1;
    }
    squares
};

pub(crate) struct Network {
    pub(super) layout: &'static Layout,
    indexer: Indexer,
    biases: &'static [[u8; 4]],
    levels: &'static [u8],
}

impl Network {
    pub(crate) fn new(layout: &'static Layout) -> Self {
        Self::with_indexer(layout, Indexer::new(layout))
    }

    pub(super) fn with_indexer(layout: &'static Layout, indexer: Indexer) -> Self {
        let (biases, levels) = layout.weights.split_at(layout.bias_count() * size_of::<f32>());
        Self { layout, indexer, biases: biases.as_chunks().0, levels }
    }

    /// The value of an afterstate, which lies between 0 and 1.
    #[inline]
    pub(super) fn evaluate(&self, ranks: &Ranks) -> f64 {
        let mut buffer = NO_INDICES;
        self.indexer.select(ranks, &mut buffer);
        let signed_square = |&index: &u32| SIGNED_SQUARES[usize::from(self.levels[index as usize])];
        // A sum of whole numbers is the same in any order, so all turns of a board get the same value.
        let squares: i32 =
            buffer[..self.indexer.group_count()].as_flattened().iter().map(signed_square).sum();
        let bias = f32::from_le_bytes(self.biases[self.layout.bias_index(tile_sum(ranks))]);
        logistic(bias + squares as f32 * (MAX_WEIGHT / (MAX_LEVEL * MAX_LEVEL)))
    }
}

/// A tile above 32768 counts as 32768, because no network has seen a larger one.
#[inline]
pub fn tile_sum(ranks: &Ranks) -> u32 {
    ranks.iter().map(|&rank| 1 << rank.min(15) & !1).sum()
}

/// The bytes of a file. A weight is stored by its square root, so that the many small ones stay exact.
pub fn encode_weights(biases: &[f32], weights: &[f32]) -> Vec<u8> {
    let level =
        |weight: &f32| ((weight.abs() / MAX_WEIGHT).sqrt() * MAX_LEVEL + 0.5).copysign(*weight) as i8 as u8;
    biases.iter().flat_map(|bias| bias.to_le_bytes()).chain(weights.iter().map(level)).collect()
}

/// The odds in it are within 0.4% of the true ones. Unlike `exp` it needs no C library, and is the same on every machine.
#[inline]
pub fn logistic(sum: f32) -> f64 {
    const EXPONENT_BIAS: f32 = 127.0;
    let exponent = (sum * std::f32::consts::LOG2_E).clamp(-40.0, 40.0) + EXPONENT_BIAS;
    let whole = exponent as u32;
    let part = exponent - whole as f32;
    let odds =
        f64::from(f32::from_bits(whole << (f32::MANTISSA_DIGITS - 1)) * (1.0 + part * (2.0 + part) / 3.0));
    odds / (1.0 + odds)
}
