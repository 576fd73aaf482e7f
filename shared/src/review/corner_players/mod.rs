//! Simple players who keep the largest tile in the top left corner of a classic board of up to 4x4.
//!
//! A review spends most of its time here, on the last move that a player thinks of. So each style works out the
//! worth after that move from tables of slid rows and columns, without building the board.

mod chain;
mod line_table;
mod slope;
mod style;
#[cfg(test)]
mod tests;

use self::chain::Chain;
use self::slope::Slope;
use self::style::{Style, Worth};
use crate::coach::network::{Packed, PackedRules, TileRules};
use crate::coach::random::Random;
use crate::games::Size;
use crate::games::tiles::Merges;

/// People differ, so three kinds of them play on.
#[derive(Clone, Copy)]
pub(super) enum Person {
    /// Has the style [`Chain`], and judges each new tile that may come, with the best answer to it.
    Chain,
    /// Does the same in the style [`Slope`].
    Slope,
    /// Has the style [`Chain`], and plans two further moves as if no tile would come.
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

    /// How many moves the person makes after the move `way`, up to `most`. `way` is an index of left, right, up and down.
    pub(super) fn play_on(
        &self,
        person: Person,
        board: Packed,
        way: usize,
        most: usize,
        random: &mut Random,
    ) -> usize {
        let Some(mut slid) = self.rules.slides(&board)[way] else { return 0 };
        let next = |_| {
            let (cell, rank) = random.new_tile(self.rules.free(&slid));
            slid = self.choose(person, slid.with(cell, rank))?;
            Some(())
        };
        (0..most).map_while(next).count()
    }

    /// The board after the person's move, or `None` if the game is lost.
    fn choose(&self, person: Person, board: Packed) -> Option<Packed> {
        match person {
            Person::Chain => self.best_slide(board, |slid| self.mean_over_new_tiles(&self.chain, slid)),
            Person::Slope => self.best_slide(board, |slid| self.mean_over_new_tiles(&self.slope, slid)),
            Person::Planner => self.best_slide(board, |slid| self.plan(slid).into()),
        }
    }

    /// The first of equals wins.
    fn best_slide(&self, board: Packed, rate: impl Fn(Packed) -> f64) -> Option<Packed> {
        let mut best = (f64::MIN, None);
        for slid in self.rules.slides(&board).into_iter().flatten() {
            let rating = rate(slid);
            if rating > best.0 {
                best = (rating, Some(slid));
            }
        }
        best.1
    }

    /// A new 4 is thought of only where room is short, which halves the work.
    fn mean_over_new_tiles(&self, style: &impl Style, slid: Packed) -> f64 {
        const SHORT_OF_ROOM: u32 = 2;
        let mut free = self.rules.free(&slid);
        let (cells, mut tenths) = (free.count_ones(), 0);
        while free != 0 {
            let answer = |rank| i64::from(style.best_answer(slid.with(free.trailing_zeros(), rank)));
            tenths += if cells <= SHORT_OF_ROOM { 9 * answer(1) + answer(2) } else { 10 * answer(1) };
            free &= free - 1;
        }
        tenths as f64 / f64::from(10 * cells)
    }

    /// The sum of the worths of this board and of the two that the best plan leads through.
    fn plan(&self, slid: Packed) -> Worth {
        let mut best = 0;
        for (next, worth) in
            self.rules.slides(&slid).into_iter().zip(self.chain.after_slides(slid).to_array())
        {
            if let Some(next) = next {
                best = best.max(worth + self.chain.best_answer(next));
            }
        }
        self.chain.worth(slid) + best
    }
}
