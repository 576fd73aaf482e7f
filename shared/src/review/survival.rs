//! How many of the rollouts from one move have survived.

use crate::coach::random::Random;
use crate::games::Move;

pub(super) const PLAYERS: usize = 3;

pub(super) struct Survival {
    pub(super) step: Move,
    /// For each player.
    survived: [usize; PLAYERS],
    games: usize,
    random: Random,
}

impl Survival {
    pub(super) fn new(step: Move) -> Self {
        Self { step, survived: [0; PLAYERS], games: 0, random: Random::default() }
    }

    /// Plays until there are so many games in all, and returns the number of moves that it took. The players take turns.
    /// `play` gives the length of one game, which has survived if it reaches `rollout_length`.
    pub(super) fn add(
        &mut self,
        games: usize,
        rollout_length: usize,
        play: impl Fn(usize, &mut Random) -> usize,
    ) -> usize {
        let mut moves = 0;
        for player in (self.games..games).map(|game| game % PLAYERS) {
            let length = play(player, &mut self.random);
            self.survived[player] += usize::from(length >= rollout_length);
            moves += length;
        }
        self.games = games;
        moves
    }

    pub(super) fn rate(&self) -> f64 {
        self.survived.iter().sum::<usize>() as f64 / self.games as f64
    }

    /// For all players together.
    pub(super) fn effect_over(&self, other: &Self) -> f64 {
        effect(other.rate(), self.rate())
    }

    /// Halfway between the effect for all players, and that for the one who gains least.
    pub(super) fn benefit_over(&self, other: &Self) -> f64 {
        let each = (0..PLAYERS).map(|player| effect(other.rate_of(player), self.rate_of(player)));
        (self.effect_over(other) + each.fold(f64::INFINITY, f64::min)) / 2.0
    }

    fn rate_of(&self, player: usize) -> f64 {
        (PLAYERS * self.survived[player]) as f64 / self.games as f64
    }
}

/// The effect size: the rise from one survival rate to another, in standard deviations of one game's outcome. From 90%
/// to 99% counts for more than from 45% to 55%, as it is the plainer difference.
fn effect(from: f64, to: f64) -> f64 {
    let mean = (from + to) / 2.0;
    if from == to { 0.0 } else { (to - from) / (mean * (1.0 - mean)).sqrt() }
}
