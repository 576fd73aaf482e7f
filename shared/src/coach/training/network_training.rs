//! The training of one network, round by round.

use super::checkpoint::Checkpoint;
use super::learner::Learner;
use super::quantize;
use crate::Invalid;
use crate::coach::network::layout::{LAYOUTS, Layout};
use crate::coach::network::{PackedRules, stored};
use crate::games::tiles::Merges;

pub struct Training {
    layout: &'static Layout,
    state: Checkpoint,
}

impl Training {
    /// It starts from nothing, or from what [`Training::checkpoint`] has given.
    pub fn new(name: &str, checkpoint: Option<&[u8]>) -> Result<Self, Invalid> {
        let names = LAYOUTS.map(|layout| layout.name());
        let unknown = || Invalid::unknown("network", name, &names.each_ref().map(String::as_str));
        let layout = LAYOUTS.iter().find(|layout| layout.name() == name).ok_or_else(unknown)?;
        let state = checkpoint
            .map_or_else(|| Some(Checkpoint::new(layout)), |bytes| Checkpoint::from_bytes(layout, bytes));
        let unfit = || {
            Invalid::new(format!("the checkpoint is not one of the {name} network"))
                .hint("delete it to start anew")
        };
        Ok(Self { layout, state: state.ok_or_else(unfit)? })
    }

    pub fn rounds(&self) -> u32 {
        self.state.rounds
    }

    /// Learns from so many moves. Returns about how many moves a game without search now lasts.
    pub fn round(&mut self, moves: usize) -> f32 {
        let (layout, state) = (self.layout, &mut self.state);
        Learner::new(&PackedRules::new(layout.size, Merges::All), layout, state).play(moves);
        state.rounds += 1;
        state.starts.mean_moves()
    }

    pub fn checkpoint(&self) -> Vec<u8> {
        self.state.to_bytes()
    }

    /// Puts this network into the file of all weights.
    pub fn store(&self, file: &mut Vec<u8>) {
        let uses: Vec<f32> = self.state.errors.iter().map(|&[_, absolute]| absolute).collect();
        let section = quantize::store(self.layout, &folded_weights(self.layout, &self.state.weights), &uses);
        file.resize(LAYOUTS.last().map_or(0, |last| stored::section(last).end), 0);
        file[stored::section(self.layout)].copy_from_slice(&section);
    }
}

/// Adds each helper's weights to those of the tuple that holds its cells, so that the search need not look them up.
fn folded_weights(layout: &Layout, learned: &[f32]) -> Vec<f32> {
    let ranks = usize::from(layout.ranks);
    let (stored, mut rest) = learned.split_at(layout.weight_count(layout.tuples));
    let mut weights = stored.to_vec();
    for helper in layout.helpers {
        let helper_weights = rest.split_off(..layout.weight_count(&[helper])).unwrap_or_default();
        let cells = &layout.placements(helper)[0];
        // For each cell of the helper, which digit of the holder's index it is.
        let digits_in = |holder: &str| {
            let all = &layout.placements(holder)[0];
            cells.iter().map(|cell| all.iter().position(|other| other == cell)).collect::<Option<Vec<_>>>()
        };
        let mut holders =
            layout.tuples.iter().enumerate().filter_map(|(number, tuple)| Some((number, digits_in(tuple)?)));
        let (number, digits) = holders.next().expect("each helper lies within a tuple");
        let (start, steps) =
            (layout.weight_count(&layout.tuples[..number]), layout.steps().map(|step| step as usize));
        let length = layout.placements(layout.tuples[number])[0].len();
        for filling in 0..ranks.pow(length as u32) {
            let rank_at = |digit: usize| filling / ranks.pow(digit as u32) % ranks;
            let own: usize = (0..length).zip(steps).map(|(digit, step)| rank_at(digit) * step).sum();
            let helpers: usize = digits.iter().zip(steps).map(|(&digit, step)| rank_at(digit) * step).sum();
            weights[start + own] += helper_weights[helpers];
        }
    }
    weights
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::coach::network::indexer::{Indexer, NO_INDICES};

    #[test]
    fn a_run_that_is_resumed_learns_as_an_unbroken_one_does() {
        let size = "2x4";
        let mut unbroken = Training::new(size, None).unwrap();
        unbroken.round(20_000);
        let mut resumed = Training::new(size, Some(&unbroken.checkpoint())).unwrap();
        // A random player lasts about 35 moves here.
        assert!([&mut unbroken, &mut resumed].map(|training| training.round(1_000_000))[0] > 70.0);
        assert!(unbroken.checkpoint() == resumed.checkpoint());
        assert!(Training::new("3x3", Some(&unbroken.checkpoint())).is_err());
    }

    #[test]
    fn folding_the_helpers_in_changes_no_estimate() {
        for layout in &LAYOUTS {
            let learned: Vec<_> = (0..layout.weight_count(&layout.learned_tuples()))
                .map(|index| (index % 1009) as f32)
                .collect();
            let ranks = std::array::from_fn(|cell| (cell * 7 % 9) as u8);
            let sum = |tuples: &[&str], weights: &[f32]| -> f32 {
                Indexer::new(layout, tuples)
                    .select(&ranks, &mut { NO_INDICES })
                    .iter()
                    .map(|&index| weights[index as usize])
                    .sum()
            };
            assert_eq!(
                sum(layout.tuples, &folded_weights(layout, &learned)),
                sum(&layout.learned_tuples(), &learned)
            );
        }
    }
}
