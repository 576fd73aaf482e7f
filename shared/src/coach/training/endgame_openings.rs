//! The boards from which the endgame is learned.

use crate::coach::network::layout::{ENDGAME_RANKS, Ranks};
use crate::coach::{Coach, Depth};
use crate::games::coach_position::Pieces;
use crate::games::{Kind, Options, Seed, Setup};

/// Far from the seeds on which the coach is measured.
const FIRST_SEED: u64 = 1 << 52;
/// A game reaches the endgame only after 13,000 moves. So the coach plays until it has tiles of a quarter of those
/// values, and they are then put in their place.
const RANKS_SKIPPED: u8 = 2;

pub(super) fn openings(count: usize) -> Vec<Ranks> {
    let mut coach = Coach::new(Depth::LEAST);
    (FIRST_SEED..).filter_map(|seed| opening(&mut coach, Seed::from_bits(seed))).take(count).collect()
}

/// `None` if the game is lost first.
fn opening(coach: &mut Coach, seed: Seed) -> Option<Ranks> {
    let mut game = Setup::new(Kind::Classic, &Options::default(), seed).ok()?.start();
    let small = ENDGAME_RANKS.map(|rank| rank - RANKS_SKIPPED);
    loop {
        let position = game.position()?;
        let Pieces::Classic(board, _) = position.0 else { return None };
        let ranks: Ranks = std::array::from_fn(|cell| board.tiles()[cell].rank);
        if small.iter().all(|rank| ranks.contains(rank)) && ranks.contains(&0) {
            return Some(ranks.map(|rank| if rank >= small[0] { rank + RANKS_SKIPPED } else { rank }));
        }
        game.play(coach.advise(&position)?.best);
    }
}
