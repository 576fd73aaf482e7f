//! The colours that `[tiles]` gives to tiles.

use crate::Invalid;

/// As red, green and blue, by the tile's rank.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TileColors([Option<[u8; 3]>; 64]);

impl Default for TileColors {
    fn default() -> Self {
        Self([None; 64])
    }
}

impl TileColors {
    pub fn of(&self, tile: u64) -> Option<[u8; 3]> {
        self.0[tile.checked_ilog2()? as usize]
    }

    pub fn contains(&self, color: [u8; 3]) -> bool {
        self.0.contains(&Some(color))
    }

    pub(super) fn set(&mut self, tile: u64, color: &str) -> Result<(), Invalid> {
        let digits =
            color.trim().trim_start_matches('#').chars().map(|digit| Some(digit.to_digit(16)? as u8));
        self.0[tile.ilog2() as usize] = Some(match digits.collect::<Option<Vec<_>>>().as_deref() {
            Some(&[red, green, blue]) => [red, green, blue].map(|digit| 17 * digit),
            Some(all @ [_, _, _, _, _, _]) => [0, 2, 4].map(|place| 16 * all[place] + all[place + 1]),
            _ => {
                return Err(Invalid::new(format!("{} is not a colour", Invalid::quote(color)))
                    .hint("use six hexadecimal digits in quotes, as in \"#123456\""));
            }
        });
        Ok(())
    }
}
