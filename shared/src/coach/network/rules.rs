//! What a network needs of the rules, for searching and for learning.

use super::layout::{ROW, Ranks};
use crate::coach::transposition_table::hash_board;
use crate::games::Size;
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
}

/// The game's own rules, which hold for any tile.
pub(crate) struct PlainRules {
    merges: Merges,
    /// For each cell in reading order, its place in [`Ranks`].
    places: Vec<usize>,
}

impl PlainRules {
    pub(crate) fn new(size: Size, merges: Merges) -> Self {
        let places = size.cells().map(|cell| usize::from(cell.0) * ROW + usize::from(cell.1));
        Self { merges, places: places.collect() }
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
            ranks[place] = tile.rank;
        }
        ranks
    }
}
