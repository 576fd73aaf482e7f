//! Temporal-difference learning of how many moves will follow a slide.

use super::checkpoint::Checkpoint;
use crate::coach::network::indexer::{Indexer, Indices, LANES, NO_INDICES};
use crate::coach::network::layout::Layout;
use crate::coach::network::scale::Scale;
use crate::coach::network::{Packed, PackedRules, TileRules};

/// In one attempt of this many, a move in [`RANDOM_MOVE_ODDS`] is random: the coach must also judge untidy boards.
const EXPLORING_ODDS: usize = 8;
const RANDOM_MOVE_ODDS: usize = 12;
/// So many moves are learned from together, the last one first, while their weights are still in the cache.
const BATCH: usize = 32;

/// How much of a target comes from what really followed, and not from the next board's estimate. The papers call it
/// lambda.
const TRACE: f32 = 0.65;
/// The share of an error that one step corrects, at most.
const RATE: f32 = 0.5;
/// No error counts as more than this many times the estimate.
const LARGEST_ERROR: f32 = 2.0;

pub(super) struct Learner<'a> {
    rules: &'a PackedRules,
    indexer: Indexer,
    state: &'a mut Checkpoint,
    /// The boards that have not been learned from yet, as the weights that they select.
    batch: Vec<Indices>,
    layout: &'a Layout,
}

impl<'a> Learner<'a> {
    pub(super) fn new(rules: &'a PackedRules, layout: &'a Layout, state: &'a mut Checkpoint) -> Self {
        let indexer = Indexer::new(layout, &layout.learned_tuples());
        Self { rules, indexer, state, batch: Vec::with_capacity(BATCH), layout }
    }

    pub(super) fn play(&mut self, moves: usize) {
        let mut made = 0;
        while made < moves {
            made += self.attempt();
        }
    }

    /// Plays one stage, and returns how many moves that took.
    fn attempt(&mut self) -> usize {
        let (stage, start) = self.state.starts.choose(&mut self.state.random);
        let mut slid = match start {
            Some(ranks) => self.rules.board(&ranks),
            None => self.spawn(&Packed::default()).0,
        };
        let (mut indices, ranks) = (NO_INDICES, self.rules.ranks(&slid));
        self.indexer.select(&ranks, &mut indices);
        let usual_worth = self.state.starts.note_worth(stage, self.worth(self.sum(&indices)));
        let explores = self.state.random.below(EXPLORING_ODDS) == 0;
        let mut sum: u64 = ranks.iter().map(|&rank| (1 << rank) & !1).sum();
        let (mut options, end) = ([NO_INDICES; 4], self.state.starts.end_of(stage));
        let mut moves = 0;
        let arrival = loop {
            self.batch.push(indices);
            moves += 1;
            let (board, tile) = self.spawn(&slid);
            sum += tile;
            let slides = self.rules.slides(&board);
            for (slide, indices) in slides.iter().zip(&mut options) {
                if let Some(slid) = slide {
                    self.indexer.select(&self.rules.ranks(slid), indices);
                }
            }
            let mut at_goal = slides
                .iter()
                .flatten()
                .filter_map(|slid| Some((slid, self.layout.phase.worth_at_goal(&slid.ranks())?)));
            if let Some((slid, worth)) = at_goal.next() {
                self.learn(1.0 + worth, usual_worth);
                break Some(slid.ranks());
            }
            let sums = (0..4).filter(|&way| slides[way].is_some()).map(|way| (way, self.sum(&options[way])));
            let Some((best, best_sum)) = sums.reduce(|best, next| if next.1 > best.1 { next } else { best })
            else {
                self.learn(0.0, usual_worth);
                break None;
            };
            let slips = explores && self.state.random.below(RANDOM_MOVE_ODDS) == 0;
            // It learns from the best move even when it then slips, so the estimates are those of careful play.
            if slips || sum >= end || self.batch.len() == BATCH {
                self.learn(1.0 + self.worth(best_sum), usual_worth);
            }
            let way = slips
                .then(|| self.state.random.below(4))
                .filter(|&way| slides[way].is_some())
                .unwrap_or(best);
            (slid, indices) = (slides[way].unwrap_or(board), options[way]);
            if sum >= end {
                break Some(self.rules.ranks(&slid));
            }
        };
        if !explores {
            self.state.starts.note_attempt(stage, arrival, &mut self.state.random);
        }
        moves
    }

    /// `target` is what the batch's last board turned out to be worth.
    fn learn(&mut self, mut target: f32, usual_worth: f32) {
        let count = self.indexer.count();
        for indices in self.batch.iter().rev() {
            let worth = self.worth(self.sum(indices));
            let error = match self.layout.scale {
                Scale::Linear => target - worth,
                // Adding the usual worth keeps hopeless boards from counting as much as those that matter.
                Scale::Logarithmic { .. } => {
                    ((target - worth) / (worth + usual_worth + 1.0)).min(LARGEST_ERROR)
                }
            };
            let (step, Checkpoint { weights, errors, .. }) = (RATE * error / count as f32, &mut *self.state);
            for &index in &indices.as_flattened()[..count] {
                let [signed, absolute] = &mut errors[index as usize];
                weights[index as usize] += step * (signed.abs() + f32::EPSILON) / (*absolute + f32::EPSILON);
                *signed += error;
                *absolute += error.abs();
            }
            target = 1.0 + worth + TRACE * (target - worth);
        }
        self.batch.clear();
    }

    #[inline]
    fn sum(&self, indices: &Indices) -> f32 {
        let mut sums = [0.0; LANES];
        for group in &indices[..self.indexer.count() / LANES] {
            sums.iter_mut().zip(group).for_each(|(sum, &index)| *sum += self.state.weights[index as usize]);
        }
        sums.iter().sum()
    }

    fn worth(&self, sum: f32) -> f32 {
        self.layout.scale.estimate(sum + self.layout.untrained)
    }

    /// Also returns the new tile's value.
    fn spawn(&mut self, slid: &Packed) -> (Packed, u64) {
        let (cell, rank) = self.state.random.new_tile(self.rules.free(slid));
        (slid.with(cell, rank), 1 << rank)
    }
}
