//! Searches the boards of one layout with its network.

use super::layout::Layout;
use super::model::NetworkModel;
use super::packed_rules::PackedRules;
use super::plain_rules::PlainRules;
use super::stored::Network;
use super::tile_rules::TileRules;
use crate::coach::depth::Limits;
use crate::coach::search::{self, Ratings};
use crate::coach::transposition_table::TranspositionTable;
use crate::games::tiles::{Board, Merges};

/// A tile from 32 up stays on its cell for long.
const LARGE_RANK: u8 = 5;
const MOST_DOUBLINGS: u32 = 4;

pub(crate) struct NetworkPlayer {
    layout: &'static Layout,
    merges: Merges,
    network: Network,
    plain: PlainRules,
    packed: PackedRules,
}

impl NetworkPlayer {
    pub(crate) fn new(layout: &'static Layout, merges: Merges) -> Self {
        let (plain, packed) = (PlainRules::new(layout, merges), PackedRules::new(layout.size, merges));
        Self { layout, merges, network: Network::new(layout), plain, packed }
    }

    pub(crate) fn is_for(&self, layout: &Layout, merges: Merges) -> bool {
        self.layout.is(layout) && self.merges == merges
    }

    pub(in crate::coach) fn rate(
        &self,
        board: &Board,
        limits: Limits,
        memo: &mut TranspositionTable,
        threads: usize,
    ) -> Ratings {
        let (limits, network) = (self.limits_for(board, limits), &self.network);
        let sum: u64 = board.tiles().iter().map(|tile| tile.value()).sum();
        // No search from below this sum can overflow a packed cell.
        if sum < self.layout.familiar_sum {
            let packed = self.packed.board(&self.plain.ranks(board));
            return search::rate(
                &NetworkModel { rules: &self.packed, network },
                &packed,
                limits,
                memo,
                threads,
            );
        }
        let rules = &PlainRules::new(self.layout, self.merges).shrinking(board);
        search::rate(&NetworkModel { rules, network }, board, limits, memo, threads)
    }

    /// Nearly all games are lost while many different large tiles take up the board. So each of them beyond the usual
    /// doubles the budget. A crowded board has so few branches that it also needs a longer horizon to spend that.
    fn limits_for(&self, board: &Board, limits: Limits) -> Limits {
        let doublings = (board.ranks_present() >> LARGE_RANK)
            .count_ones()
            .saturating_sub(self.layout.usual_large_tiles.into());
        Limits {
            budget: limits.budget << doublings.min(MOST_DOUBLINGS),
            horizon: 2 * limits.horizon - 1,
            ..limits
        }
    }
}
