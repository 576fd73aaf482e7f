//! Where the learner's next stretch of play begins.
//!
//! A game is cut into stages by the sum of its tiles. The learner plays one stage at a time, from a board with which an
//! earlier attempt arrived there. So it can practise the late stages more often than whole games would reach them.

use serde::{Deserialize, Serialize};

use super::endgame_openings::openings;
use crate::coach::network::layout::{ENDGAME_RANKS, Layout, Phase, Ranks};
use crate::coach::random::Random;

const STAGES: usize = 64;
const BOARDS_A_STAGE: usize = 1000;
/// How much one attempt moves a stage's running averages.
const SMOOTHING: f32 = 0.002;
const ENDGAME_OPENINGS: usize = 500;

#[derive(Clone, Default, Serialize, Deserialize)]
struct Stage {
    /// They await their new tile.
    boards: Vec<Ranks>,
    /// The share of attempts that are lost.
    losses: f32,
    /// The mean estimate of its boards.
    worth: f32,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Starts {
    stages: Vec<Stage>,
    /// By how much the sum of the tiles grows in a stage.
    stage_sum: u64,
    /// The sum at which the first stage begins.
    first_sum: u64,
}

impl Starts {
    /// The stages reach to twice the largest tile that the network knows.
    pub(super) fn new(layout: &Layout) -> Self {
        let mut stages = vec![Stage::default(); STAGES];
        let first_sum = match layout.phase {
            Phase::Whole => 0,
            Phase::Endgame => {
                stages[0].boards = openings(ENDGAME_OPENINGS);
                ENDGAME_RANKS.iter().map(|rank| 1 << rank).sum()
            }
        };
        let stage_sum = ((1 << layout.ranks) - first_sum) / STAGES as u64;
        Self { stages, stage_sum, first_sum }
    }

    /// A stage, and a board of it unless it begins with a new game.
    pub(super) fn choose(&self, random: &mut Random) -> (usize, Option<Ranks>) {
        let (mut reached, mut total, mut limits) = (1.0f32, 0.0, [0.0; STAGES]);
        let count = 1 + self.stages[1..].iter().take_while(|stage| !stage.boards.is_empty()).count();
        for (stage, limit) in self.stages.iter().zip(&mut limits).take(count) {
            // With search the coach gets further than the learner does, which the roots make up for.
            total += reached.sqrt().sqrt().sqrt();
            (*limit, reached) = (total, reached * (1.0 - stage.losses));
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

    pub(super) fn note_worth(&mut self, stage: usize, worth: f32) -> f32 {
        let mean = &mut self.stages[stage].worth;
        *mean = if *mean == 0.0 { worth } else { *mean + SMOOTHING * (worth - *mean) };
        *mean
    }

    /// `arrival` is the board at the stage's end, or `None` if the game was lost.
    pub(super) fn note_attempt(&mut self, stage: usize, arrival: Option<Ranks>, random: &mut Random) {
        let losses = &mut self.stages[stage].losses;
        *losses += SMOOTHING * (f32::from(arrival.is_none()) - *losses);
        match arrival.zip(self.stages.get_mut(stage + 1)) {
            Some((board, next)) if next.boards.len() < BOARDS_A_STAGE => next.boards.push(board),
            Some((board, next)) => next.boards[random.below(BOARDS_A_STAGE)] = board,
            None => {}
        }
    }

    /// How many moves a game without search lasts, by the losses of late. A new tile adds 2.2 on average.
    pub(super) fn mean_moves(&self) -> f32 {
        let (mut reached, mut stages) = (1.0, 0.0);
        for (index, stage) in self.stages.iter().enumerate() {
            if index > 0 && stage.boards.is_empty() {
                break;
            }
            stages += reached * (1.0 - stage.losses / 2.0);
            reached *= 1.0 - stage.losses;
        }
        stages * self.stage_sum as f32 / 2.2
    }
}
