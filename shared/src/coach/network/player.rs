//! Searches the boards of one size with its network.

use super::layout::Layout;
use super::packed::{Packed, PackedRules};
use super::rules::{PlainRules, TileRules};
use super::weights::Network;
use crate::coach::search::{self, Limits, Model, Ratings};
use crate::coach::transposition_table::TranspositionTable;
use crate::games::Size;
use crate::games::tiles::{Board, Merges};

/// No search from below this sum of the tiles gets to 65536, which does not fit a packed cell.
const MAX_PACKED_SUM: u64 = 65_000;

/// A search pays only where the game may be lost. So it gets the plain budget of its depth times the danger, which is 1
/// minus the board's value, times this. For the same time, that gives up a fifth less against a deep search than a budget
/// that grows with the number of large tiles.
const BUDGET_PER_DANGER: f64 = 6.0;
const MIN_BUDGET_SHARE: f64 = 1.0 / 32.0;
const MAX_BUDGET_SHARE: f64 = 2.0;

pub(crate) struct NetworkPlayer {
    merges: Merges,
    network: Network,
    plain: PlainRules,
    packed: PackedRules,
    /// It is the player's own, because it keeps the network's estimates from one move to the next.
    table: TranspositionTable,
}

impl NetworkPlayer {
    pub(crate) fn new(layout: &'static Layout, merges: Merges) -> Self {
        Self {
            merges,
            network: Network::new(layout),
            plain: PlainRules::new(layout.size, merges),
            packed: PackedRules::new(layout.size, merges),
            table: TranspositionTable::default(),
        }
    }

    pub(crate) fn is_for(&self, size: Size, merges: Merges) -> bool {
        self.network.layout.size == size && self.merges == merges
    }

    /// The board for the fast rules, if they hold for it.
    pub(crate) fn pack(&self, board: &Board, merges: Merges) -> Option<(&PackedRules, Packed)> {
        (self.is_for(board.size(), merges) && board.sum() < MAX_PACKED_SUM)
            .then(|| (&self.packed, Packed::of(self.plain.ranks(board).into_iter())))
    }

    /// For each move, about how many moves will follow.
    pub(in crate::coach) fn rate(&mut self, board: &Board, limits: Limits, threads: usize) -> Ratings {
        // A crowded board has so few branches that it needs a longer horizon to spend its budget.
        let limits = Limits { horizon: 2 * limits.horizon - 1, ..limits };
        let packed_board = self.pack(board, self.merges).map(|(_, board)| board);
        let Self { network, plain, packed, table, .. } = self;
        let values = if let Some(board) = packed_board {
            search::rate(&NetworkModel::new(packed, network), &board, limits, table, threads)
        } else {
            search::rate(&NetworkModel::new(plain, network), board, limits, table, threads)
        };
        values.map(|value| value.map(|value| moves_to_come(network.layout, value)))
    }
}

/// If the danger stayed as it is, a game would last `discount_horizon` times the odds of its value. On an open board that is millions
/// of moves, but the danger grows with the tiles. So large numbers count only by their logarithm, which fits the moves that
/// really follow, and still tells a safe board from a safer one.
fn moves_to_come(layout: &Layout, value: f64) -> f64 {
    let at_even_danger = f64::from(layout.discount_horizon) * value / (1.0 - value);
    let scale = f64::from(layout.moves_scale);
    scale * natural_logarithm(1.0 + at_even_danger / scale)
}

/// Close enough for numbers from 1 up. Unlike `ln`, square roots need no C library, and are the same on every machine.
fn natural_logarithm(number: f64) -> f64 {
    const ROOTS: u32 = 10;
    ((0..ROOTS).fold(number, |root, _| root.sqrt()) - 1.0) * f64::from(1 << ROOTS)
}

/// Rules and a network, as the search needs them.
pub(super) struct NetworkModel<'a, R> {
    rules: &'a R,
    network: &'a Network,
    /// The share of a value that surviving the next move makes up.
    move_share: f64,
}

impl<'a, R> NetworkModel<'a, R> {
    pub(super) fn new(rules: &'a R, network: &'a Network) -> Self {
        Self { rules, network, move_share: f64::from(network.layout.discount_horizon).recip() }
    }
}

impl<R: TileRules> Model for NetworkModel<'_, R> {
    type Board = R::Board;

    const HAS_LASTING_ESTIMATES: bool = true;

    fn visits_for(&self, budget: usize, value: f64) -> usize {
        let share = (BUDGET_PER_DANGER * (1.0 - value)).clamp(MIN_BUDGET_SHARE, MAX_BUDGET_SHARE);
        (budget as f64 * share) as usize / R::COST
    }

    #[inline]
    fn one_move_earlier(&self, value: f64) -> f64 {
        value + (1.0 - value) * self.move_share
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
