//! Temporal-difference learning of how many moves will follow an afterstate: a board after a move, and before its new
//! tile.

use twenty48_shared::coach::internals::{
    Indexer, Indices, LANES, Merges, NO_INDICES, Packed, PackedRules, Scale, TileRules,
};

use super::checkpoint::Checkpoint;
use super::recipe::Recipe;

/// In one attempt of this many, a move in [`RANDOM_MOVE_ODDS`] is random: the coach must also judge untidy boards.
const EXPLORING_ODDS: usize = 8;
const RANDOM_MOVE_ODDS: usize = 12;
/// So many moves are learned from together, the last one first, while their weights are still in the cache.
const BATCH: usize = 32;

/// How much of a target comes from what really followed, and not from the next board's estimate, as in TD(λ).
const LAMBDA: f32 = 0.65;
/// The share of an error that one step corrects, at most.
const MAX_LEARNING_RATE: f32 = 0.5;
/// No error counts as more than this many times the estimate.
const MAX_RELATIVE_ERROR: f32 = 2.0;

/// Plays and learns for at least so many moves.
pub(super) fn play_round(recipe: &Recipe, state: &mut Checkpoint, moves: usize) {
    let mut learner = Learner {
        rules: PackedRules::new(recipe.layout.size, Merges::All),
        indexer: Indexer::new(recipe.layout, &recipe.tuples()),
        state,
        batch: Vec::with_capacity(BATCH),
        recipe,
    };
    let mut played = 0;
    while played < moves {
        played += learner.attempt();
    }
    state.rounds += 1;
}

struct Learner<'a> {
    rules: PackedRules,
    indexer: Indexer,
    state: &'a mut Checkpoint,
    /// The boards that have not been learned from yet, as the weights that they select.
    batch: Vec<Indices>,
    recipe: &'a Recipe,
}

impl Learner<'_> {
    /// Plays one stage, and returns how many moves that took.
    fn attempt(&mut self) -> usize {
        let (stage, start) = self.state.stages.choose(&mut self.state.random);
        let mut afterstate = match start {
            Some(ranks) => self.rules.board(&ranks),
            None => self.spawn(&Packed::default()).0,
        };
        let mut indices = NO_INDICES;
        let ranks = self.rules.ranks(&afterstate);
        self.indexer.select(&ranks, &mut indices);
        let stage_value = self.state.stages.update_mean_value(stage, self.value(self.sum(&indices)));
        let explores = self.state.random.below(EXPLORING_ODDS) == 0;
        let mut sum: u64 = ranks.iter().map(|&rank| (1 << rank) & !1).sum();
        let mut candidates = [NO_INDICES; 4];
        let end = self.state.stages.end_of(stage);
        let mut moves = 0;
        let final_board = loop {
            self.batch.push(indices);
            moves += 1;
            let (board, tile) = self.spawn(&afterstate);
            sum += tile;
            let afterstates = self.rules.afterstates(&board);
            for (slide, indices) in afterstates.iter().zip(&mut candidates) {
                if let Some(afterstate) = slide {
                    self.indexer.select(&self.rules.ranks(afterstate), indices);
                }
            }
            let mut at_goal = afterstates.iter().flatten().filter_map(|afterstate| {
                Some((afterstate, self.recipe.layout.phase.value_at_goal(&afterstate.ranks())?))
            });
            if let Some((afterstate, value)) = at_goal.next() {
                self.learn(1.0 + value, stage_value);
                break Some(afterstate.ranks());
            }
            let sums = (0..4)
                .filter(|&direction| afterstates[direction].is_some())
                .map(|direction| (direction, self.sum(&candidates[direction])));
            let Some((best, best_sum)) = sums.reduce(|best, next| if next.1 > best.1 { next } else { best })
            else {
                self.learn(0.0, stage_value);
                break None;
            };
            let moves_at_random = explores && self.state.random.below(RANDOM_MOVE_ODDS) == 0;
            // It learns from the best move even when it then explores, so the estimates are those of careful play.
            if moves_at_random || sum >= end || self.batch.len() == BATCH {
                self.learn(1.0 + self.value(best_sum), stage_value);
            }
            let direction = moves_at_random
                .then(|| self.state.random.below(4))
                .filter(|&direction| afterstates[direction].is_some())
                .unwrap_or(best);
            afterstate = afterstates[direction].unwrap_or(board);
            indices = candidates[direction];
            if sum >= end {
                break Some(self.rules.ranks(&afterstate));
            }
        };
        if !explores {
            self.state.stages.record_attempt(stage, final_board, &mut self.state.random);
        }
        moves
    }

    /// `target` is what the batch's last board turned out to have as its value.
    fn learn(&mut self, mut target: f32, stage_value: f32) {
        let count = self.indexer.count();
        for indices in self.batch.iter().rev() {
            let value = self.value(self.sum(indices));
            let error = match self.recipe.layout.scale {
                Scale::Linear => target - value,
                // Adding the mean value of the stage keeps hopeless boards from counting as much as those that matter.
                Scale::Logarithmic { .. } => {
                    ((target - value) / (value + stage_value + 1.0)).min(MAX_RELATIVE_ERROR)
                }
            };
            let step = MAX_LEARNING_RATE * error / count as f32;
            let Checkpoint { weights, errors, .. } = &mut *self.state;
            for &index in &indices.as_flattened()[..count] {
                let [signed, absolute] = &mut errors[index as usize];
                weights[index as usize] += step * (signed.abs() + f32::EPSILON) / (*absolute + f32::EPSILON);
                *signed += error;
                *absolute += error.abs();
            }
            target = 1.0 + value + LAMBDA * (target - value);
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

    fn value(&self, sum: f32) -> f32 {
        self.recipe.layout.scale.estimate(sum + self.recipe.initial_sum)
    }

    /// Also returns the new tile's value.
    fn spawn(&mut self, afterstate: &Packed) -> (Packed, u64) {
        let (cell, rank) = self.state.random.new_tile(self.rules.free(afterstate));
        (afterstate.with(cell, rank), 1 << rank)
    }
}
