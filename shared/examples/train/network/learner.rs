//! Temporal-difference learning of the value of an afterstate: a board after a move, and before its new tile.

use twenty48_shared::coach::internals::{
    Indexer, Indices, LANES, Layout, MAX_WEIGHT, Merges, NO_INDICES, Packed, PackedRules, Random, TileRules,
    encode_weights, logistic, prefetch, tile_sum,
};

use super::stages::{Attempt, Stages};

/// So many moves are learned from together, the last one first, while their weights are still in the cache.
const BATCH: usize = 32;
/// How much of a target comes from what really followed, and not from the next board's estimate, as in TD(λ).
const LAMBDA: f32 = 0.5;
/// A board that was never seen seems quite safe, and so is tried.
const INITIAL_BIAS: f32 = 3.0;
/// A bias takes part in every board of its sum, so it learns slowly.
const BIAS_RATE: f32 = 0.01;
/// An error is divided by the slope of the logistic function plus this, so that learning goes on near 0 and 1.
const MIN_SLOPE: f32 = 0.1;
const MAX_ERROR: f32 = 4.0;
/// What is left of a weight's earlier errors after each new one.
const ERROR_DECAY: f32 = 0.9999;

/// The weights that one afterstate selects.
#[derive(Clone, Copy)]
struct Features {
    indices: Indices,
    bias: usize,
}

const NO_FEATURES: Features = Features { indices: NO_INDICES, bias: 0 };

/// What can follow one board.
struct Choice {
    afterstates: [Option<Packed>; 4],
    features: [Features; 4],
}

pub(super) struct Learner {
    layout: &'static Layout,
    rules: PackedRules,
    indexer: Indexer,
    weights: Vec<f32>,
    biases: Vec<f32>,
    /// For each weight, the sum of its errors and of their absolute values. Their ratio scales the weight's learning rate
    /// (temporal coherence): it learns quickly while its errors agree in sign, and settles once they cancel.
    errors: Vec<[f32; 2]>,
    stages: Stages,
    random: Random,
}

impl Learner {
    pub(super) fn new(layout: &'static Layout, stages: Stages) -> Self {
        Self {
            layout,
            rules: PackedRules::new(layout.size, Merges::All),
            indexer: Indexer::new(layout),
            weights: vec![0.0; layout.weight_count()],
            biases: vec![INITIAL_BIAS; layout.bias_count()],
            errors: vec![[0.0; 2]; layout.weight_count()],
            stages,
            random: Random::default(),
        }
    }

    pub(super) fn file(&self) -> Vec<u8> {
        encode_weights(&self.biases, &self.weights)
    }

    /// Plays and learns for at least so many moves.
    pub(super) fn train(&mut self, moves: u64, learning_rate: f32) {
        let mut played = 0;
        while played < moves {
            let attempt = self.stages.next_attempt(&mut self.random);
            played += self.play(attempt, learning_rate);
        }
    }

    /// How long games last without search or learning. It leaves the training as it is.
    pub(super) fn mean_moves(&self, games: u64) -> u64 {
        let mut random = Random::default();
        let mut choice = Choice { afterstates: [None; 4], features: [NO_FEATURES; 4] };
        let mut moves = 0;
        for _ in 0..games {
            let mut afterstate = Some(self.spawn(Packed::default(), &mut random));
            while let Some(board) = afterstate.map(|afterstate| self.spawn(afterstate, &mut random)) {
                afterstate =
                    self.best_move(board, &mut choice).and_then(|(best, _)| choice.afterstates[best]);
                moves += u64::from(afterstate.is_some());
            }
        }
        moves / games
    }

    /// Returns how many moves it has played.
    fn play(&mut self, attempt: Attempt, learning_rate: f32) -> u64 {
        let mut random = std::mem::take(&mut self.random);
        let mut afterstate = attempt.start.unwrap_or_else(|| self.spawn(Packed::default(), &mut random));
        let mut choice = Choice { afterstates: [None; 4], features: [NO_FEATURES; 4] };
        let mut batch = vec![NO_FEATURES];
        let mut sum = tile_sum(&afterstate.ranks());
        self.indexer.select(&afterstate.ranks(), &mut batch[0].indices);
        batch[0].bias = self.layout.bias_index(sum);
        let mut moves = 0;
        loop {
            moves += 1;
            let board = self.spawn(afterstate, &mut random);
            let Some((best, value)) = self.best_move(board, &mut choice) else {
                self.learn(&mut batch, 0.0, learning_rate);
                self.stages.note_loss(sum);
                break;
            };
            let sum_before = std::mem::replace(&mut sum, tile_sum(&board.ranks()));
            let is_last = moves == attempt.max_moves || sum >= self.layout.max_sum;
            let slips = attempt.moves_per_slip.is_some_and(|moves| random.below(moves) == 0);
            // It learns from the best move even when it then slips, so the values are those of careful play.
            if is_last || slips || batch.len() == BATCH {
                self.learn(&mut batch, self.one_move_earlier(value), learning_rate);
            }
            if is_last {
                break;
            }
            let slip = slips.then(|| random.below(4)).filter(|&slip| choice.afterstates[slip].is_some());
            let direction = slip.unwrap_or(best);
            afterstate = choice.afterstates[direction].unwrap_or(board);
            batch.push(choice.features[direction]);
            prefetch(&self.errors, &choice.features[direction].indices[..self.indexer.group_count()]);
            if attempt.moves_per_slip.is_none() {
                self.stages.note_move(sum_before, sum, afterstate, &mut random);
            }
        }
        self.random = random;
        moves
    }

    fn spawn(&self, afterstate: Packed, random: &mut Random) -> Packed {
        let (cell, rank) = random.new_tile(self.rules.free(&afterstate));
        afterstate.with(cell, rank)
    }

    /// Fills in `choice`. Returns the direction and the value of the best move, if there is any.
    fn best_move(&self, board: Packed, choice: &mut Choice) -> Option<(usize, f32)> {
        choice.afterstates = self.rules.afterstates(&board);
        let bias = self.layout.bias_index(tile_sum(&board.ranks()));
        for (afterstate, features) in choice.afterstates.iter().zip(&mut choice.features) {
            if let Some(afterstate) = afterstate {
                self.indexer.select(&afterstate.ranks(), &mut features.indices);
                prefetch(&self.weights, &features.indices[..self.indexer.group_count()]);
                features.bias = bias;
            }
        }
        let legal = (0..4).filter(|&direction| choice.afterstates[direction].is_some());
        let sums = legal.map(|direction| (direction, self.sum(&choice.features[direction])));
        let (direction, sum) = sums.reduce(|best, next| if next.1 > best.1 { next } else { best })?;
        Some((direction, logistic(sum) as f32))
    }

    /// Empties the batch. `target` is the value that its last board has turned out to have.
    fn learn(&mut self, batch: &mut Vec<Features>, mut target: f32, learning_rate: f32) {
        while let Some(features) = batch.last() {
            let value = logistic(self.sum(features)) as f32;
            let error = ((target - value) / (value * (1.0 - value) + MIN_SLOPE)).clamp(-MAX_ERROR, MAX_ERROR);
            let groups = &features.indices[..self.indexer.group_count()];
            let step = learning_rate * error / (groups.len() * LANES) as f32;
            for &index in groups.as_flattened() {
                let [signed, absolute] = self.errors[index as usize];
                let coherence = (signed.abs() + 1e-9) / (absolute + 1e-9);
                let weight = &mut self.weights[index as usize];
                *weight = (*weight + step * coherence).clamp(-MAX_WEIGHT, MAX_WEIGHT);
                self.errors[index as usize] =
                    [signed * ERROR_DECAY + error, absolute * ERROR_DECAY + error.abs()];
            }
            self.biases[features.bias] += BIAS_RATE * learning_rate * error;
            target = self.one_move_earlier(value + LAMBDA * (target - value));
            batch.pop();
        }
    }

    fn one_move_earlier(&self, value: f32) -> f32 {
        value + (1.0 - value) / self.layout.discount_horizon
    }

    #[inline]
    fn sum(&self, features: &Features) -> f32 {
        let mut sums = [0.0; LANES];
        for group in &features.indices[..self.indexer.group_count()] {
            sums.iter_mut().zip(group).for_each(|(sum, &index)| *sum += self.weights[index as usize]);
        }
        self.biases[features.bias] + sums.iter().sum::<f32>()
    }
}
