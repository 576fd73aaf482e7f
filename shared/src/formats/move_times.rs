//! How long each move of a game took, in a form that is short enough to mail.

use std::fmt;
use std::str::FromStr;

use crate::Invalid;

/// A longer gap between two moves is a break, and does not count as time played.
pub const MAX_GAP_MS: u64 = 60_000;
const UNIT_MS: u64 = 10;

/// As text, each time is a number in hundredths of a second. Its last digit is a letter, of base 26, and what stands
/// before it is decimal: `a` is 0, `z` is 25, and `1c` is 28.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MoveTimes(Vec<u16>);

impl MoveTimes {
    /// A longer game has no times, so that they fit the first line of a journal.
    pub const MAX_MOVES: usize = 100_000;

    /// From the milliseconds before each move. `None` if there are none or too many.
    pub fn new(gaps: &[u64]) -> Option<Self> {
        // The running total is rounded, and not each gap, so that the errors do not add up.
        let mut total = 0;
        let mut written = 0;
        let units = gaps.iter().map(|&gap| {
            total += if gap <= MAX_GAP_MS { gap } else { 0 };
            let sum = (total + UNIT_MS / 2) / UNIT_MS;
            (sum - std::mem::replace(&mut written, sum)) as u16
        });
        (1..=Self::MAX_MOVES).contains(&gaps.len()).then(|| Self(units.collect()))
    }

    /// The milliseconds before each move.
    pub fn gaps(&self) -> impl ExactSizeIterator<Item = u64> {
        self.0.iter().map(|&units| u64::from(units) * UNIT_MS)
    }
}

impl fmt::Display for MoveTimes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|&units| match (units / 26, char::from(b'a' + (units % 26) as u8)) {
            (0, letter) => write!(f, "{letter}"),
            (number, letter) => write!(f, "{number}{letter}"),
        })
    }
}

impl FromStr for MoveTimes {
    type Err = Invalid;

    fn from_str(text: &str) -> Result<Self, Invalid> {
        let gap = |word: &str| {
            let number = word.strip_suffix(|letter: char| letter.is_ascii_lowercase())?;
            let high = if number.is_empty() { 0 } else { number.parse::<u8>().ok()? };
            let units = 26 * u64::from(high) + u64::from(word.as_bytes()[number.len()] - b'a');
            Some(units * UNIT_MS).filter(|&gap| gap <= MAX_GAP_MS)
        };
        let words =
            text.split_inclusive(|letter: char| letter.is_ascii_lowercase()).take(Self::MAX_MOVES + 1);
        let gaps: Option<Vec<_>> = words.map(gap).collect();
        gaps.and_then(|gaps| Self::new(&gaps)).ok_or_else(|| Invalid::new("the move times cannot be read"))
    }
}

serde_as_text!(MoveTimes);

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(2048), failure_persistence: None, ..Default::default() })]

        #[test]
        fn the_text_keeps_every_running_total_to_five_milliseconds(
            gaps in proptest::collection::vec(prop_oneof![0..30u64, 0..3000u64, 59_980..=MAX_GAP_MS], 1..200),
        ) {
            let read: MoveTimes = MoveTimes::new(&gaps).unwrap().to_string().parse().unwrap();
            prop_assert_eq!(read.gaps().len(), gaps.len());
            for count in 1..=gaps.len() {
                prop_assert!(read.gaps().take(count).sum::<u64>().abs_diff(gaps[..count].iter().sum()) <= 5);
            }
        }
    }
}
