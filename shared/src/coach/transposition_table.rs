//! The transposition table: many orders of moves and new tiles lead to the same board.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use crate::games::tiles::Board;

/// 16 MB of slots.
const MAX_SLOTS: usize = 1 << 20;

/// Threads share slots without a lock. `check` mixes the value into the key, so a slot that two of them have written at
/// once matches no board.
#[derive(Default)]
struct Slot {
    check: AtomicU64,
    value: AtomicU64,
}

#[derive(Clone, Copy)]
pub(super) enum Lifetime {
    OneSearch {
        horizon: u8,
    },
    /// For a value that takes one visit whether it is found or not, so that keeping it changes no search.
    Lasting,
}

/// Values of boards, of which each slot keeps the latest.
#[derive(Default)]
pub(crate) struct TranspositionTable {
    slots: Vec<Slot>,
    /// Picks a slot among those that this search uses.
    mask: usize,
    /// Counts the searches. It is part of each key, so a reset need not clear the slots.
    generation: u64,
}

impl TranspositionTable {
    /// Forgets all but the lasting values, so that no hint depends on an earlier one, and makes room for this many visits.
    pub(super) fn reset(&mut self, visits: usize) {
        let length = visits.min(MAX_SLOTS).next_power_of_two();
        self.slots.resize_with(length.max(self.slots.len()), Slot::default);
        self.mask = length - 1;
        self.generation += 1;
    }

    #[inline(always)]
    pub(super) fn get_or_compute(&self, key: u64, lifetime: Lifetime, compute: impl FnOnce() -> f64) -> f64 {
        let slot = &self.slots[(mix_bits(key) >> 32) as usize & self.mask];
        let key = key
            ^ mix_bits(match lifetime {
                Lifetime::OneSearch { horizon } => self.generation << 8 | u64::from(horizon),
                // Not 0, with which the empty board would match an empty slot.
                Lifetime::Lasting => 1,
            });
        let stored = slot.value.load(Relaxed);
        if slot.check.load(Relaxed) == key ^ stored {
            return f64::from_bits(stored);
        }
        let value = compute();
        slot.value.store(value.to_bits(), Relaxed);
        slot.check.store(key ^ value.to_bits(), Relaxed);
        value
    }
}

/// A one-to-one hash that mixes every input bit into the high 32 bits.
pub(super) fn mix_bits(word: u64) -> u64 {
    (word ^ word >> 32).wrapping_mul(0x9e37_79b9_7f4a_7c15)
}

/// 64 bits that two boards of one search are most unlikely to share.
pub(crate) fn hash_board(board: &Board) -> u64 {
    board.tiles().chunks(8).fold(0, |print, tiles| {
        let word = tiles.iter().fold(0, |word, tile| word << 8 | u64::from(tile.rank << 2 | tile.heat));
        mix_bits(mix_bits(print ^ word))
    })
}
