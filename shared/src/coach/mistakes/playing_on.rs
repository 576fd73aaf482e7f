//! Plays on from a position, with chance of its own, as a person might.

use crate::coach::random::Random;
use crate::coach::search::{Model, TILE_ODDS};

/// How far a player thinks.
#[derive(Clone, Copy)]
pub(super) enum Foresight {
    /// It judges the board after its move.
    None,
    /// It judges each new tile that may come, with the best answer to it.
    OneTile,
    /// It plans two further moves, as if no tile would come.
    TwoMoves,
}

/// Whether the player, after the move `way`, makes so many more. `way` is an index of left, right, up and down.
pub(super) fn lasts<M: Model>(
    model: &M,
    foresight: Foresight,
    board: &M::Board,
    way: usize,
    moves: usize,
    random: &mut Random,
) -> bool {
    let next = |slid: M::Board, _| {
        let (cell, rank) = random.new_tile(model.free(&slid));
        let rated =
            model.slides(&model.spawn(&slid, cell, rank)).into_iter().flatten().map(|slid| match foresight {
                Foresight::None => (model.worth(&slid), slid),
                Foresight::TwoMoves => (plan(model, &slid, 2), slid),
                Foresight::OneTile => (mean_over_new_tiles(model, &slid), slid),
            });
        rated.reduce(|best, other| if other.0 > best.0 { other } else { best }).map(|(_, slid)| slid)
    };
    model.slides(board)[way].and_then(|first| (0..moves).try_fold(first, next)).is_some()
}

/// A new 4 is thought of only where room is short, which halves the work.
fn mean_over_new_tiles<M: Model>(model: &M, slid: &M::Board) -> f64 {
    const SHORT_OF_ROOM: u32 = 2;
    let (mut free, mut sum) = (model.free(slid), 0.0);
    let cells = free.count_ones();
    let odds: &[f64] = if cells <= SHORT_OF_ROOM { &TILE_ODDS } else { &[1.0] };
    while free != 0 {
        for (rank, odds) in (1..).zip(odds) {
            let answers = model.slides(&model.spawn(slid, free.trailing_zeros(), rank));
            sum += odds * answers.iter().flatten().map(|answer| model.worth(answer)).fold(0.0, f64::max);
        }
        free &= free - 1;
    }
    sum / f64::from(cells)
}

/// The worth of this board and of those that the best plan leads through.
fn plan<M: Model>(model: &M, board: &M::Board, moves: u8) -> f64 {
    let worth = model.worth(board);
    if moves == 0 {
        return worth;
    }
    let later = model.slides(board).into_iter().flatten().map(|slid| plan(model, &slid, moves - 1));
    worth + later.reduce(f64::max).unwrap_or(f64::from(moves) * worth)
}
