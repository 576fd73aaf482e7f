//! Searches the boards of one layout with its network.

use super::layout::Layout;
use super::packed::PackedRules;
use super::rules::{PlainRules, TileRules};
use super::weights::Network;
use crate::coach::search::{self, Limits, Model, Ratings};
use crate::coach::transposition_table::TranspositionTable;
use crate::games::tiles::{Board, Merges};

/// A tile from 32 up stays on its cell for long.
const LARGE_RANK: u8 = 5;
const MAX_DOUBLINGS: u32 = 4;

pub(crate) struct NetworkPlayer {
    layout: &'static Layout,
    merges: Merges,
    network: Network,
    plain: PlainRules,
    packed: PackedRules,
}

impl NetworkPlayer {
    pub(crate) fn new(layout: &'static Layout, merges: Merges) -> Self {
        let plain = PlainRules::new(layout, merges);
        let packed = PackedRules::new(layout.size, merges);
        Self { layout, merges, network: Network::new(layout), plain, packed }
    }

    pub(crate) fn is_for(&self, layout: &Layout, merges: Merges) -> bool {
        self.layout.is(layout) && self.merges == merges
    }

    pub(in crate::coach) fn rate(
        &self,
        board: &Board,
        limits: Limits,
        table: &mut TranspositionTable,
        threads: usize,
    ) -> Ratings {
        let limits = self.limits_for(board, limits);
        let network = &self.network;
        let sum: u64 = board.tiles().iter().map(|tile| tile.value()).sum();
        // No search from below this sum can overflow a packed cell.
        if sum < self.layout.halving_sum {
            let packed = self.packed.board(&self.plain.ranks(board));
            return search::rate(
                &NetworkModel { rules: &self.packed, network },
                &packed,
                limits,
                table,
                threads,
            );
        }
        let rules = &PlainRules::new(self.layout, self.merges).with_halved_tiles(board);
        search::rate(&NetworkModel { rules, network }, board, limits, table, threads)
    }

    /// Nearly all games are lost while many different large tiles take up the board. So each of them beyond the usual
    /// doubles the budget. A crowded board has so few branches that it also needs a longer horizon to spend that.
    fn limits_for(&self, board: &Board, limits: Limits) -> Limits {
        let doublings = (board.ranks_present() >> LARGE_RANK)
            .count_ones()
            .saturating_sub(self.layout.usual_large_tiles.into());
        Limits {
            budget: limits.budget << doublings.min(MAX_DOUBLINGS),
            horizon: 2 * limits.horizon - 1,
            ..limits
        }
    }
}

/// Rules and a network, as the search needs them.
pub(super) struct NetworkModel<'a, R> {
    pub(super) rules: &'a R,
    pub(super) network: &'a Network,
}

impl<R: TileRules> Model for NetworkModel<'_, R> {
    type Board = R::Board;

    const MOVE_REWARD: f64 = 1.0;

    fn cost(&self) -> usize {
        R::COST
    }

    #[inline]
    fn afterstates(&self, board: &R::Board) -> [Option<R::Board>; 4] {
        self.rules.afterstates(board)
    }

    fn free(&self, board: &R::Board) -> u64 {
        self.rules.free(board)
    }

    fn spawn(&self, board: &R::Board, cell: u32, rank: u8) -> R::Board {
        self.rules.spawn(board, cell, rank)
    }

    #[inline]
    fn evaluate(&self, board: &R::Board) -> f64 {
        self.network.evaluate(&self.rules.ranks(board))
    }

    fn key(&self, board: &R::Board) -> u64 {
        self.rules.key(board)
    }
}
