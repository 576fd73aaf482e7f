//! Simple players who keep the largest tile in the top left corner of a classic board of up to 4x4.
//!
//! A review spends most of its time here, on the last move that a player thinks of. So each evaluator computes the
//! value after that move from tables of slid rows and columns, without building the board.

mod chain;
mod evaluator;
mod slope;
#[cfg(test)]
mod tests;

use self::chain::Chain;
use self::evaluator::{Evaluator, Value};
use self::slope::Slope;
use crate::coach::network::{Packed, PackedRules, TileRules};
use crate::coach::random::Random;
use crate::games::Size;
use crate::games::tiles::Merges;

/// People differ, so rollouts use three kinds of player.
#[derive(Clone, Copy)]
pub(super) enum Policy {
    /// Uses the evaluator [`Chain`], and judges each new tile that may come, with the best reply to it.
    Chain,
    /// Does the same with the evaluator [`Slope`].
    Slope,
    /// Uses the evaluator [`Chain`], and plans two further moves as if no tile would come.
    Planner,
}

pub(super) struct CornerPlayers {
    rules: PackedRules,
    chain: Chain,
    slope: Slope,
}

impl CornerPlayers {
    /// `size` has no more rows than columns.
    pub(super) fn new(size: Size, merges: Merges) -> Self {
        let rules = PackedRules::new(size, merges);
        Self { chain: Chain::new(&rules, size.cols), slope: Slope::new(&rules), rules }
    }

    /// How many moves the player makes after the move `direction`, up to `max_moves`. `direction` is an index of left,
    /// right, up and down.
    pub(super) fn roll_out(
        &self,
        policy: Policy,
        board: Packed,
        direction: usize,
        max_moves: usize,
        random: &mut Random,
    ) -> usize {
        let Some(mut afterstate) = self.rules.afterstates(&board)[direction] else { return 0 };
        let next = |_| {
            let (cell, rank) = random.new_tile(self.rules.free(&afterstate));
            afterstate = self.choose(policy, afterstate.with(cell, rank))?;
            Some(())
        };
        (0..max_moves).map_while(next).count()
    }

    /// The board after the player's move, or `None` if the game is lost.
    fn choose(&self, policy: Policy, board: Packed) -> Option<Packed> {
        match policy {
            Policy::Chain => {
                self.best_afterstate(board, |afterstate| self.mean_over_new_tiles(&self.chain, afterstate))
            }
            Policy::Slope => {
                self.best_afterstate(board, |afterstate| self.mean_over_new_tiles(&self.slope, afterstate))
            }
            Policy::Planner => self.best_afterstate(board, |afterstate| self.plan(afterstate).into()),
        }
    }

    /// The first of equals wins.
    fn best_afterstate(&self, board: Packed, rate: impl Fn(Packed) -> f64) -> Option<Packed> {
        let mut best = (f64::MIN, None);
        for afterstate in self.rules.afterstates(&board).into_iter().flatten() {
            let rating = rate(afterstate);
            if rating > best.0 {
                best = (rating, Some(afterstate));
            }
        }
        best.1
    }

    /// A new 4 is thought of only where room is short, which halves the work.
    fn mean_over_new_tiles(&self, evaluator: &impl Evaluator, afterstate: Packed) -> f64 {
        const FEW_FREE_CELLS: u32 = 2;
        let mut free = self.rules.free(&afterstate);
        let cells = free.count_ones();
        let mut tenths = 0;
        while free != 0 {
            let reply = |rank| i64::from(evaluator.best_reply(afterstate.with(free.trailing_zeros(), rank)));
            tenths += if cells <= FEW_FREE_CELLS { 9 * reply(1) + reply(2) } else { 10 * reply(1) };
            free &= free - 1;
        }
        tenths as f64 / f64::from(10 * cells)
    }

    /// The sum of the values of this board and of the two that the best plan leads through.
    fn plan(&self, afterstate: Packed) -> Value {
        let mut best = 0;
        for (next, value) in self
            .rules
            .afterstates(&afterstate)
            .into_iter()
            .zip(self.chain.afterstate_values(afterstate).to_array())
        {
            if let Some(next) = next {
                best = best.max(value + self.chain.best_reply(next));
            }
        }
        self.chain.value(afterstate) + best
    }
}
