//! Where the learner's next attempt begins.
//!
//! A game is cut into stages by the sum of its tiles. An attempt starts from a board with which an earlier one has entered
//! a stage. So the learner practises the late stages more often than whole games would reach them.

use twenty48_shared::coach::internals::{Layout, Packed, Random};

const BOARDS_PER_STAGE: usize = 256;
/// An attempt ends after about so many stages.
const STAGES_PER_ATTEMPT: u32 = 16;
/// One attempt in so many makes a random move now and then, because the coach must also judge untidy boards.
const ATTEMPTS_PER_UNTIDY_ONE: usize = 8;
/// A slip draws one of the four directions, and so may be blocked or be the best move after all.
const MOVES_PER_SLIP: usize = 40;
/// One in so many is a new game with far more of them, as a beginner would play it.
const ATTEMPTS_PER_BEGINNER: usize = 12;
const MAX_MOVES_PER_BEGINNERS_SLIP: usize = 8;

pub(super) struct Attempt {
    /// An afterstate, or `None` for a new game.
    pub(super) start: Option<Packed>,
    pub(super) max_moves: u64,
    pub(super) moves_per_slip: Option<usize>,
}

pub(super) struct Stages {
    /// For each stage that has been reached. The first has none, and begins with a new game.
    boards: Vec<Vec<Packed>>,
    count: usize,
    /// By how much the sum of the tiles grows in a stage.
    stage_sum: u32,
    /// The stage in which the last attempt was lost.
    lost_in: Option<usize>,
}

impl Stages {
    pub(super) fn new(layout: &Layout, stage_sum: u32) -> Self {
        Self {
            boards: vec![Vec::new()],
            count: (layout.max_sum / stage_sum) as usize,
            stage_sum,
            lost_in: None,
        }
    }

    pub(super) fn next_attempt(&mut self, random: &mut Random) -> Attempt {
        // A new tile adds a little more than 2.
        let max_moves = u64::from(STAGES_PER_ATTEMPT * self.stage_sum / 2);
        let lost_in = self.lost_in.take();
        if random.below(ATTEMPTS_PER_BEGINNER) == 0 {
            let moves_per_slip = Some(1 + random.below(MAX_MOVES_PER_BEGINNERS_SLIP));
            return Attempt { start: None, max_moves: max_moves / 4, moves_per_slip };
        }
        let stage = match lost_in.filter(|_| random.below(2) == 0) {
            Some(lost) => lost.saturating_sub(1 + random.below(2)),
            // Few games get to the second half, so the first is practised more.
            None => {
                let count = self.count >> random.below(2);
                random.below(count)
            }
        };
        let boards = &self.boards[stage % self.boards.len()];
        Attempt {
            start: boards.get(random.below(boards.len())).copied(),
            max_moves,
            moves_per_slip: (random.below(ATTEMPTS_PER_UNTIDY_ONE) == 0).then_some(MOVES_PER_SLIP),
        }
    }

    /// Keeps the afterstate if the move has entered a stage.
    pub(super) fn note_move(&mut self, sum_before: u32, sum: u32, afterstate: Packed, random: &mut Random) {
        let stage = (sum / self.stage_sum) as usize;
        if stage == (sum_before / self.stage_sum) as usize {
            return;
        }
        match self.boards.get_mut(stage) {
            None => self.boards.push(vec![afterstate]),
            Some(boards) if boards.len() < BOARDS_PER_STAGE => boards.push(afterstate),
            Some(boards) => boards[random.below(BOARDS_PER_STAGE)] = afterstate,
        }
    }

    pub(super) fn note_loss(&mut self, sum: u32) {
        self.lost_in = Some((sum / self.stage_sum) as usize);
    }
}
