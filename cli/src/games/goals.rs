//! Which goals suit a board.

use twenty48_shared::games::{Goal, Options, Size};

fn cells(size: Size) -> u32 {
    u32::from(size.rows) * u32::from(size.cols)
}

/// Half of the largest tile that the board can hold, and at most 2048.
pub(crate) fn fitting(size: Size) -> Goal {
    Goal::try_from(1 << cells(size).min(Goal::default().get().ilog2())).unwrap_or_default()
}

pub(crate) fn is_reachable(tile: u64, options: &Options) -> bool {
    // To build a tile from new ones, every smaller value down to 4 needs a cell. Given tiles may add their sum.
    let from_new_tiles = 2u128 << options.size.map_or(0, cells).min(64);
    let given: u128 =
        options.board.iter().flat_map(|board| board.values()).map(|&value| u128::from(value)).sum();
    u128::from(tile) <= from_new_tiles + given
}
