//! The random generator of rollouts and training. It is apart from the games' own, so it cannot know a game's next tile.

/// A linear congruential generator, of which only the high bits are used.
pub struct Random(u64);

impl Default for Random {
    fn default() -> Self {
        Self(2048)
    }
}

impl Random {
    /// Each rollout has a seed of its own. The seeds step by the golden ratio, and so does the first number that is drawn
    /// from them. That spreads the first new tile evenly over the cells, which takes some noise out of a chance.
    pub(crate) fn for_rollout(number: usize) -> Self {
        /// 2^64 divided by the golden ratio, times the inverse of the generator's multiplier.
        const STEP: u64 = 0x9e37_79b9_7f4a_7c15u64.wrapping_mul(13_877_824_140_714_322_085);
        Self(STEP.wrapping_mul(number as u64))
    }

    pub fn below(&mut self, bound: usize) -> usize {
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (((self.0 >> 32) * bound as u64) >> 32) as usize
    }

    /// The cell and the rank of a new tile. `free` has a bit for each empty cell.
    pub fn new_tile(&mut self, mut free: u64) -> (u32, u8) {
        for _ in 0..self.below(free.count_ones() as usize) {
            free &= free - 1;
        }
        (free.trailing_zeros(), if self.below(10) == 0 { 2 } else { 1 })
    }
}
