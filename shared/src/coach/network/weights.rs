//! The learned estimate of how many moves will follow, from the weights in the program's file.
//!
//! The file has a section for each layout, in their order: [`LEVELS`] little-endian `i32` for each group of tuples, then
//! each weight as a byte that picks one of its group's. It is read in place, so only the pages that a hint touches are
//! ever loaded.

use std::ops::Range;

use super::indexer::{Indexer, LANES, NO_INDICES};
use super::layout::{LAYOUTS, Layout, Phase, Ranks};
use super::scale::Scale;

/// How many different values the weights of a group have.
pub const LEVELS: usize = 256;

/// The example `train` writes it.
pub(crate) static WEIGHTS: &[u8] = include_bytes!("weights.bin");

pub(crate) struct Network {
    indexer: Indexer,
    scale: Scale,
    phase: Phase,
    /// For each group of tuples.
    levels: Vec<[i32; LEVELS]>,
    level_indices: &'static [u8],
}

impl Network {
    pub(crate) fn new(layout: &Layout) -> Self {
        Self::with_indexer(layout, Indexer::new(layout, layout.tuples))
    }

    pub(super) fn with_indexer(layout: &Layout, indexer: Indexer) -> Self {
        let (levels, level_indices) = WEIGHTS[file_section(layout)].split_at(level_bytes(layout));
        let levels: Vec<_> = levels.as_chunks().0.iter().map(|&bytes| i32::from_le_bytes(bytes)).collect();
        Self {
            indexer,
            scale: layout.scale,
            phase: layout.phase,
            levels: levels.as_chunks().0.to_vec(),
            level_indices,
        }
    }

    /// The value of an afterstate. It is always above 0.
    #[inline]
    pub(super) fn evaluate(&self, ranks: &Ranks) -> f64 {
        if let Some(value) = self.phase.value_at_goal(ranks) {
            return value.into();
        }
        let mut buffer = NO_INDICES;
        let mut sum = 0;
        let (groups, _) = self.indexer.select(ranks, &mut buffer).as_chunks::<LANES>();
        for (indices, levels) in groups.iter().zip(&self.levels) {
            sum += indices
                .iter()
                .map(|&index| levels[usize::from(self.level_indices[index as usize])])
                .sum::<i32>();
        }
        self.scale.positive_estimate(sum as f32 * self.scale.fixed_point_one().recip()).into()
    }
}

fn level_bytes(layout: &Layout) -> usize {
    layout.groups().count() * LEVELS * size_of::<i32>()
}

/// Where a network lies in the file.
pub fn file_section(wanted: &Layout) -> Range<usize> {
    let length = |layout: &Layout| level_bytes(layout) + layout.weight_count(layout.tuples);
    let start = LAYOUTS.iter().take_while(|layout| !layout.is(wanted)).map(length).sum();
    start..start + length(wanted)
}
