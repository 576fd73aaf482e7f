//! The exact chance that a classic game ends soon, however well it is defended.

use super::search::{Ratings, TILE_ODDS};
use crate::games::Direction;
use crate::games::classic::Classic;
use crate::games::tiles::{Board, Merges};

const NEW_TILES: u32 = 4;

/// For each move, the chance that the game ends with one of the next four new tiles.
pub(super) fn of_moves(board: &Board, merges: Merges) -> Ratings {
    Classic::afterstates(board, merges)
        .map(|next| next.map(|afterstate| before_tile(&afterstate, merges, NEW_TILES)))
}

fn before_tile(afterstate: &Board, merges: Merges, tiles: u32) -> f64 {
    let cells = afterstate.free().count_ones();
    // Only a full board is lost, and nothing but a new tile fills a cell.
    if cells > tiles {
        return 0.0;
    }
    let free = (0..afterstate.tiles().len()).filter(|&cell| afterstate.tiles()[cell].is_empty());
    let outcomes = free.flat_map(|cell| (1..).zip(TILE_ODDS).map(move |(rank, odds)| (cell, rank, odds)));
    let sum: f64 = outcomes
        .map(|(cell, rank, odds)| odds * after_tile(&afterstate.with(cell, rank), merges, tiles - 1))
        .sum();
    // Sums of 0.9 and 0.1 may miss 1 by a rounding error.
    let risk = sum / f64::from(cells);
    if risk > 1.0 - 1e-12 { 1.0 } else { risk }
}

/// `tiles` are those that are still to come.
fn after_tile(board: &Board, merges: Merges, tiles: u32) -> f64 {
    let cells = board.free().count_ones();
    if tiles == 0 || cells > tiles {
        return f64::from(cells == 0 && board.is_stuck());
    }
    // Most boards have a move that makes enough room, and then the others need no closer look.
    let mut afterstates = [None; 4];
    for (place, direction) in afterstates.iter_mut().zip(Direction::ARRAY) {
        *place = Classic::afterstate(board, direction, merges);
        if place.as_ref().is_some_and(|afterstate| afterstate.free().count_ones() > tiles) {
            return 0.0;
        }
    }
    let mut min_risk = 1.0;
    for afterstate in afterstates.iter().flatten() {
        min_risk = before_tile(afterstate, merges, tiles).min(min_risk);
        if min_risk == 0.0 {
            break;
        }
    }
    min_risk
}
