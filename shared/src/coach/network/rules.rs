//! What a network needs of the rules, for searching and for learning.

use super::layout::{Layout, ROW, Ranks};
use crate::coach::transposition_table::hash_board;
use crate::games::classic::Classic;
use crate::games::tiles::{Board, Merges};

pub trait TileRules: Sync {
    type Board: Copy + Sync;

    /// What a visit to a board takes from the search's budget.
    const COST: usize;

    /// For left, right, up and down: the afterstate, or `None` if the move is blocked.
    fn afterstates(&self, board: &Self::Board) -> [Option<Self::Board>; 4];
    /// A bit for each empty cell, as `spawn` counts them.
    fn free(&self, board: &Self::Board) -> u64;
    fn spawn(&self, board: &Self::Board, cell: u32, rank: u8) -> Self::Board;
    /// The key in the transposition table.
    fn key(&self, board: &Self::Board) -> u64;
    /// The board as the network sees it.
    fn ranks(&self, board: &Self::Board) -> Ranks;
    fn board(&self, ranks: &Ranks) -> Self::Board;
}

/// The game's own rules, which hold for any tile. Only the network sees large tiles halved.
pub(crate) struct PlainRules {
    layout: &'static Layout,
    merges: Merges,
    /// For each cell in reading order, its place in [`Ranks`].
    places: Vec<usize>,
    /// For each rank, the one that the network is given.
    network_ranks: [u8; 64],
}

impl PlainRules {
    pub(crate) fn new(layout: &'static Layout, merges: Merges) -> Self {
        let places = layout.size.cells().map(|cell| usize::from(cell.0) * ROW + usize::from(cell.1));
        Self {
            layout,
            merges,
            places: places.collect(),
            network_ranks: std::array::from_fn(|rank| rank as u8),
        }
    }

    /// Skips the highest ranks that are not on the board, until its top tile has the layout's `halved_top_rank`.
    /// That keeps the order of the tiles, and which of them are equal.
    pub(crate) fn with_halved_tiles(self, board: &Board) -> Self {
        let present = board.ranks_present() | 1;
        let top = present.ilog2();
        let absent = (1..top).rev().filter(|rank| present >> rank & 1 == 0);
        let excess = top.saturating_sub(self.layout.halved_top_rank.into());
        let skipped: u64 = absent.take(excess as usize).map(|rank| 1 << rank).sum();
        let network_ranks =
            std::array::from_fn(|rank| rank as u8 - (skipped & ((1 << rank) - 1)).count_ones() as u8);
        Self { network_ranks, ..self }
    }
}

impl TileRules for PlainRules {
    type Board = Board;

    const COST: usize = 3;

    fn afterstates(&self, board: &Board) -> [Option<Board>; 4] {
        Classic::afterstates(board, self.merges)
    }

    fn free(&self, board: &Board) -> u64 {
        board.free()
    }

    fn spawn(&self, board: &Board, cell: u32, rank: u8) -> Board {
        board.with(cell as usize, rank)
    }

    fn key(&self, board: &Board) -> u64 {
        hash_board(board)
    }

    fn ranks(&self, board: &Board) -> Ranks {
        let mut ranks = Ranks::default();
        for (tile, &place) in board.tiles().iter().zip(&self.places) {
            ranks[place] = self.network_ranks[usize::from(tile.rank) % self.network_ranks.len()];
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
