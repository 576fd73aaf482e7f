//! The players and pawns of Don't Catch a Cold.

use serde::{Deserialize, Serialize};

/// Player 1 or player 2, which is how JSON has it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "u8", try_from = "u8")]
pub enum Player {
    /// Has the pawns `a b c d`, and starts.
    One = 1,
    /// Has the pawns `w x y z`.
    Two = 2,
}

impl Player {
    pub fn pawns(self) -> &'static [Pawn] {
        match self {
            Self::One => &Pawn::ALL[..4],
            Self::Two => &Pawn::ALL[4..],
        }
    }

    /// The home cell on a ring of `cells` cells.
    pub fn home(self, cells: u8) -> u8 {
        match self {
            Self::One => 0,
            Self::Two => cells / 2,
        }
    }

    pub(crate) fn rival(self) -> Self {
        match self {
            Self::One => Self::Two,
            Self::Two => Self::One,
        }
    }
}

impl From<Player> for u8 {
    fn from(player: Player) -> Self {
        player as Self
    }
}

impl TryFrom<u8> for Player {
    type Error = &'static str;

    fn try_from(number: u8) -> Result<Self, Self::Error> {
        [Self::One, Self::Two].into_iter().find(|&player| player as u8 == number).ok_or("a player is 1 or 2")
    }
}

word_enum! {
    /// A pawn, by its letter.
    pub enum Pawn("pawn") {
        A = "a", B = "b", C = "c", D = "d",
        W = "w", X = "x", Y = "y", Z = "z",
    }
}

impl Pawn {
    pub fn owner(self) -> Player {
        if self < Self::W { Player::One } else { Player::Two }
    }
}
