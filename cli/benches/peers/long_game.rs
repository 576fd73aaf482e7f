//! A game to time moves in, where every move does its full work.

use twenty48_shared::coach::{Coach, Depth};
use twenty48_shared::games::{Kind, Move, Options, Seed, Setup};

/// A seed, and so many moves of its 4x4 game. None of them is blocked, and none ends the game.
pub(crate) fn long_game(length: usize) -> (u64, Vec<Move>) {
    let mut coach = Coach::new(Depth::default());
    let play = |seed| {
        let mut game = Setup::new(Kind::Classic, &Options::default(), Seed::from_bits(seed)).unwrap().start();
        let next = || {
            let best = coach.advise(&game.position()?)?.best;
            (game.play(best) && !game.is_over()).then_some(best)
        };
        Some((seed, std::iter::from_fn(next).take(length).collect::<Vec<_>>()))
            .filter(|(_, moves)| moves.len() == length)
    };
    (1..).find_map(play).unwrap()
}
