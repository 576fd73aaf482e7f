//! The random generator of the games. Saved games replay through it, so its output may never change.

bounded_number! {
    /// The seed of a game's random generator. It is below 2^53, so that every JSON reader keeps it exact.
    pub struct Seed(u64): "seed" in 0..=(1u64 << 53) - 1;
}

impl Seed {
    /// The seed made of the low 53 of these bits.
    pub fn from_bits(bits: u64) -> Self {
        Self(bits % (1 << 53))
    }
}

/// SplitMix64.
#[derive(Clone, Copy, Debug)]
pub struct Rng(u64);

impl Rng {
    pub fn new(seed: Seed) -> Self {
        Self(seed.get())
    }

    fn next(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        mixed ^ (mixed >> 31)
    }

    /// The next output modulo `bound`, which is not 0.
    pub fn below(&mut self, bound: usize) -> usize {
        (self.next() % bound as u64) as usize
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn matches_the_reference_outputs() {
        let mut rng = Rng::new(Seed(1_234_567));
        let outputs = [rng.next(), rng.next(), rng.next()];
        assert_eq!(outputs, [6457827717110365317, 3203168211198807973, 9817491932198370423]);
    }
}
