//! The exact chance that a classic game ends soon, however well it is defended.

use super::network::TileRules;
use super::search::{Ratings, TILE_ODDS};

const NEW_TILES: u32 = 4;

/// For each move, the chance that the game ends with one of the next four new tiles.
pub(super) fn of_moves<R: TileRules>(rules: &R, board: &R::Board) -> Ratings {
    rules.afterstates(board).map(|next| next.map(|afterstate| before_tile(rules, &afterstate, NEW_TILES)))
}

fn before_tile<R: TileRules>(rules: &R, afterstate: &R::Board, tiles: u32) -> f64 {
    let mut free = rules.free(afterstate);
    let cells = free.count_ones();
    // Only a full board is lost, and nothing but a new tile fills a cell.
    if cells > tiles {
        return 0.0;
    }
    let mut sum = 0.0;
    while free != 0 {
        for (rank, odds) in (1..).zip(TILE_ODDS) {
            sum += odds * after_tile(rules, &rules.spawn(afterstate, free.trailing_zeros(), rank), tiles - 1);
        }
        free &= free - 1;
    }
    // Sums of 0.9 and 0.1 may miss 1 by a rounding error.
    let risk = sum / f64::from(cells);
    if risk > 1.0 - 1e-12 { 1.0 } else { risk }
}

/// `tiles` are those that are still to come.
fn after_tile<R: TileRules>(rules: &R, board: &R::Board, tiles: u32) -> f64 {
    let is_safe = |board: &R::Board| rules.free(board).count_ones() > tiles;
    if is_safe(board) {
        return 0.0;
    }
    // Most boards have a move that makes enough room, and then the others need no closer look.
    let afterstates = rules.afterstates(board);
    if afterstates.iter().flatten().any(is_safe) {
        return 0.0;
    }
    let mut min_risk = 1.0;
    for afterstate in afterstates.iter().flatten() {
        min_risk = before_tile(rules, afterstate, tiles).min(min_risk);
        if min_risk == 0.0 {
            break;
        }
    }
    min_risk
}
