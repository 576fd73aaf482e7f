//! Where the learner's next attempt begins.
//!
//! A game is cut into stages by the sum of its tiles. The learner plays one stage at a time, from a board with which an
//! earlier attempt arrived there. So it can practise the late stages more often than whole games would reach them.

use serde::{Deserialize, Serialize};
use twenty48_shared::coach::internals::{ENDGAME_RANKS, Layout, Phase, Random, Ranks};
use twenty48_shared::coach::{Coach, Depth};
use twenty48_shared::games::{Kind, Options, Seed, Setup, View};

use crate::FIRST_SEED;

const STAGES: usize = 64;
const BOARDS_PER_STAGE: usize = 1000;
/// How much one attempt moves a stage's running averages.
const SMOOTHING: f32 = 0.002;
const ENDGAME_OPENINGS: usize = 500;

#[derive(Clone, Default, Serialize, Deserialize)]
struct Stage {
    /// Afterstates.
    boards: Vec<Ranks>,
    /// The share of attempts that are lost.
    loss_rate: f32,
    /// The mean estimate of its boards.
    mean_value: f32,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Stages {
    stages: Vec<Stage>,
    /// By how much the sum of the tiles grows in a stage.
    stage_sum: u64,
    /// The sum at which the first stage begins.
    first_sum: u64,
}

impl Stages {
    /// The stages reach to twice the largest tile that the network knows.
    pub(super) fn new(layout: &Layout) -> Self {
        let mut stages = vec![Stage::default(); STAGES];
        let first_sum = match layout.phase {
            Phase::Whole => 0,
            Phase::Endgame => {
                stages[0].boards = endgame_openings();
                ENDGAME_RANKS.iter().map(|rank| 1 << rank).sum()
            }
        };
        let stage_sum = ((1 << layout.ranks) - first_sum) / STAGES as u64;
        Self { stages, stage_sum, first_sum }
    }

    /// A stage, and a board of it unless it begins with a new game.
    pub(super) fn choose(&self, random: &mut Random) -> (usize, Option<Ranks>) {
        let mut reached = 1.0f32;
        let mut total = 0.0;
        let mut limits = [0.0; STAGES];
        let count = 1 + self.stages[1..].iter().take_while(|stage| !stage.boards.is_empty()).count();
        for (stage, limit) in self.stages.iter().zip(&mut limits).take(count) {
            // With search the coach gets further than the learner does, which the roots make up for.
            total += reached.sqrt().sqrt().sqrt();
            *limit = total;
            reached *= 1.0 - stage.loss_rate;
        }
        let drawn = total * random.below(1 << 24) as f32 / (1 << 24) as f32;
        let stage = limits[..count - 1].partition_point(|&limit| limit <= drawn);
        let boards = &self.stages[stage].boards;
        (stage, (!boards.is_empty()).then(|| boards[random.below(boards.len())]))
    }

    /// The sum of the tiles at which a stage ends. The last one ends only with the game, or at its goal.
    pub(super) fn end_of(&self, stage: usize) -> u64 {
        if stage + 1 < STAGES { self.first_sum + (stage as u64 + 1) * self.stage_sum } else { u64::MAX }
    }

    pub(super) fn update_mean_value(&mut self, stage: usize, value: f32) -> f32 {
        let mean = &mut self.stages[stage].mean_value;
        *mean = if *mean == 0.0 { value } else { *mean + SMOOTHING * (value - *mean) };
        *mean
    }

    /// `final_board` is the board at the stage's end, or `None` if the game was lost.
    pub(super) fn record_attempt(&mut self, stage: usize, final_board: Option<Ranks>, random: &mut Random) {
        let loss_rate = &mut self.stages[stage].loss_rate;
        *loss_rate += SMOOTHING * (f32::from(final_board.is_none()) - *loss_rate);
        match final_board.zip(self.stages.get_mut(stage + 1)) {
            Some((board, next)) if next.boards.len() < BOARDS_PER_STAGE => next.boards.push(board),
            Some((board, next)) => next.boards[random.below(BOARDS_PER_STAGE)] = board,
            None => {}
        }
    }

    /// How many moves a game without search lasts, by the losses of late. A new tile adds 2.2 on average.
    pub(super) fn mean_moves(&self) -> f32 {
        let mut reached = 1.0;
        let mut stages = 0.0;
        for (index, stage) in self.stages.iter().enumerate() {
            if index > 0 && stage.boards.is_empty() {
                break;
            }
            stages += reached * (1.0 - stage.loss_rate / 2.0);
            reached *= 1.0 - stage.loss_rate;
        }
        stages * self.stage_sum as f32 / 2.2
    }
}

/// The boards from which the endgame is learned.
fn endgame_openings() -> Vec<Ranks> {
    let mut coach = Coach::new(Depth::MIN);
    let openings = (FIRST_SEED..).filter_map(|seed| endgame_opening(&mut coach, Seed::from_bits(seed)));
    openings.take(ENDGAME_OPENINGS).collect()
}

/// A game reaches the endgame only after 13,000 moves. So the coach plays until it has tiles of a quarter of those
/// values, and they are then multiplied by four. `None` if the game is lost first.
fn endgame_opening(coach: &mut Coach, seed: Seed) -> Option<Ranks> {
    const RANKS_SKIPPED: u8 = 2;
    let mut game = Setup::new(Kind::Classic, &Options::default(), seed).ok()?.start();
    let small = ENDGAME_RANKS.map(|rank| rank - RANKS_SKIPPED);
    loop {
        let View::Classic(view) = game.view() else { return None };
        let ranks: Ranks =
            std::array::from_fn(|cell| view.board.values()[cell].checked_ilog2().unwrap_or(0) as u8);
        if small.iter().all(|rank| ranks.contains(rank)) && ranks.contains(&0) {
            return Some(ranks.map(|rank| if rank >= small[0] { rank + RANKS_SKIPPED } else { rank }));
        }
        game.play(coach.advise(&game.position()?)?.best);
    }
}
