//! How the sum of a board's weights becomes an estimate of the moves that will follow.

/// Linear estimates below this many moves are bent so that they stay in order, but never reach that of a lost game.
const KNEE: f32 = 16.0;

#[derive(Clone, Copy)]
pub enum Scale {
    /// The sum is the estimate.
    Linear,
    /// The sum is its logarithm to base 2, so that a weak spot costs a share of whatever is left. Large estimates are bent
    /// to stay below `max`: without that, a few huge ones feed on each other, and learning falls apart.
    Logarithmic { max: f32 },
}

impl Scale {
    /// Stored weights are whole numbers, so that their sum is the same in any order. This is the one that stands for 1.0.
    pub fn fixed_point_one(self) -> f32 {
        match self {
            Self::Linear => 64.0,
            Self::Logarithmic { .. } => (1 << 20) as f32,
        }
    }

    /// For learning, which must see how far a linear sum is below 0.
    #[inline]
    pub fn estimate(self, sum: f32) -> f32 {
        match self {
            Self::Linear => sum,
            Self::Logarithmic { max } => {
                let power = power_of_two(sum);
                power / (1.0 + power / max)
            }
        }
    }

    /// For the search, in which 0 is a lost game.
    #[inline]
    pub(super) fn positive_estimate(self, sum: f32) -> f32 {
        match self {
            Self::Linear if sum < KNEE => KNEE * KNEE / (2.0 * KNEE - sum),
            _ => self.estimate(sum),
        }
    }
}

/// This is within 0.4% of the true power. Unlike `exp2` it needs no C library, and is the same on every machine.
#[inline]
fn power_of_two(exponent: f32) -> f32 {
    const EXPONENT_BIAS: f32 = 127.0;
    let exponent = exponent.clamp(-60.0, 60.0) + EXPONENT_BIAS;
    let whole = exponent as u32;
    let part = exponent - (exponent as u32) as f32;
    f32::from_bits(whole << (f32::MANTISSA_DIGITS - 1)) * (1.0 + part * (2.0 + part) / 3.0)
}
