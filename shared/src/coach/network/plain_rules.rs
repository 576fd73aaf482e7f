//! The game's own rules, which hold for any board and any tile. Only the network sees large tiles shrunk.

use super::layout::{Layout, ROW, Ranks};
use super::tile_rules::TileRules;
use crate::coach::any_size_model::{classic_slides, fingerprint};
use crate::games::tiles::{Board, Merges};

pub(crate) struct PlainRules {
    layout: &'static Layout,
    merges: Merges,
    /// For each cell in reading order, its place in [`Ranks`].
    places: Vec<usize>,
    /// What each rank looks like to the network.
    shown: [u8; 64],
}

impl PlainRules {
    pub(crate) fn new(layout: &'static Layout, merges: Merges) -> Self {
        let places = layout.size.cells().map(|cell| usize::from(cell.0) * ROW + usize::from(cell.1));
        Self { layout, merges, places: places.collect(), shown: std::array::from_fn(|rank| rank as u8) }
    }

    /// Skips the highest ranks that are not on the board, until its top tile looks familiar.
    /// That keeps the order of the tiles, and which of them are equal.
    pub(crate) fn shrinking(self, board: &Board) -> Self {
        let present = board.ranks_present() | 1;
        let top = present.ilog2();
        let absent = (1..top).rev().filter(|rank| present >> rank & 1 == 0);
        let excess = top.saturating_sub(self.layout.familiar_rank.into());
        let skipped: u64 = absent.take(excess as usize).map(|rank| 1 << rank).sum();
        let shown = std::array::from_fn(|rank| rank as u8 - (skipped & ((1 << rank) - 1)).count_ones() as u8);
        Self { shown, ..self }
    }
}

impl TileRules for PlainRules {
    type Board = Board;

    const COST: usize = 3;

    fn slides(&self, board: &Board) -> [Option<Board>; 4] {
        classic_slides(board, self.merges)
    }

    fn free(&self, board: &Board) -> u64 {
        board.free()
    }

    fn spawn(&self, board: &Board, cell: u32, rank: u8) -> Board {
        board.with(cell as usize, rank)
    }

    fn key(&self, board: &Board) -> u64 {
        fingerprint(board)
    }

    fn ranks(&self, board: &Board) -> Ranks {
        let mut ranks = Ranks::default();
        for (tile, &place) in board.tiles().iter().zip(&self.places) {
            ranks[place] = self.shown[usize::from(tile.rank) % self.shown.len()];
        }
        ranks
    }

    fn board(&self, ranks: &Ranks) -> Board {
        self.places
            .iter()
            .enumerate()
            .fold(Board::empty(self.layout.size), |board, (cell, &place)| board.with(cell, ranks[place]))
    }
}
