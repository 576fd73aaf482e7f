//! The chance of the moves that were played. It is sampled, and more closely where it falls.

use std::collections::BTreeMap;

/// The first samples are so many moves apart.
pub(super) const SAMPLE_GAP: usize = 8;
/// A smaller fall from one sample to the next may well be noise.
const MIN_FALL: f64 = 0.13;

pub(super) struct Curve {
    moves: usize,
    /// By the move's index in the timeline.
    samples: BTreeMap<usize, f64>,
}

impl Curve {
    pub(super) fn new(moves: usize) -> Self {
        Self { moves, samples: BTreeMap::new() }
    }

    /// A later sample of the same move takes the place of the earlier one.
    pub(super) fn add(&mut self, samples: impl IntoIterator<Item = (usize, f64)>) {
        self.samples.extend(samples);
    }

    /// The last move, and then from coarse to fine, so that they cover the whole game wherever the budget ends.
    pub(super) fn first_samples(&self) -> Vec<usize> {
        let mut indices: Vec<usize> = (0..self.moves.saturating_sub(1)).step_by(SAMPLE_GAP).collect();
        indices.sort_by_key(|index| index.reverse_bits());
        self.moves.checked_sub(1).into_iter().chain(indices).collect()
    }

    /// From one sample to the next, the largest first: the two indices, and the fall.
    pub(super) fn falls(&self) -> Vec<(usize, usize, f64)> {
        let pairs = self.samples.iter().zip(self.samples.iter().skip(1));
        let mut falls: Vec<_> =
            pairs.map(|((&from, before), (&to, after))| (from, to, before - after)).collect();
        falls.retain(|&(.., fall)| fall >= MIN_FALL);
        falls.sort_by(|one, other| other.2.total_cmp(&one.2));
        falls
    }

    pub(super) fn middles_of_falls(&self) -> Vec<usize> {
        self.falls()
            .into_iter()
            .filter(|(from, to, _)| to - from > 1)
            .map(|(from, to, _)| from.midpoint(to))
            .collect()
    }

    /// With straight lines between the samples, in whole percent.
    pub(super) fn for_each_move(&self) -> Vec<f64> {
        let at = |index: usize| {
            let (&to, &after) = self.samples.range(index..).next()?;
            let (&from, &before) = self.samples.range(..=index).next_back().unwrap_or((&0, &after));
            let share = (index - from) as f64 / (to - from).max(1) as f64;
            Some((100.0 * (before + share * (after - before))).round() / 100.0)
        };
        (0..self.moves).filter_map(at).collect()
    }
}
