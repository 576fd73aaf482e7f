//! The coach's own chance, for games that it plays to itself. It is not the games' generator, so it knows no seed.

/// A linear congruential generator, of which only the high bits are used.
#[derive(serde::Serialize, serde::Deserialize)]
pub(crate) struct Random(u64);

impl Random {
    pub(crate) fn new() -> Self {
        Self(2048)
    }

    pub(crate) fn below(&mut self, bound: usize) -> usize {
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (((self.0 >> 32) * bound as u64) >> 32) as usize
    }

    /// The cell and the rank of a new tile. `free` has a bit for each empty cell.
    pub(crate) fn new_tile(&mut self, mut free: u64) -> (u32, u8) {
        for _ in 0..self.below(free.count_ones() as usize) {
            free &= free - 1;
        }
        (free.trailing_zeros(), if self.below(10) == 0 { 2 } else { 1 })
    }
}
