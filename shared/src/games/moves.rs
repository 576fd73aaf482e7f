//! Moves.

use std::fmt;

use serde::{Serialize, Serializer};

use super::Pawn;

word_enum! {
    /// Where tiles slide or the snake heads.
    pub enum Direction("direction") {
        Left = "left",
        Right = "right",
        Up = "up",
        Down = "down",
    }
}

impl Direction {
    /// [`Self::ALL`] with its length in the type, so that the search can map it without allocating.
    pub(crate) const ARRAY: [Self; 4] = [Self::Left, Self::Right, Self::Up, Self::Down];

    pub(crate) fn opposite(self) -> Self {
        match self {
            Self::Left => Self::Right,
            Self::Right => Self::Left,
            Self::Up => Self::Down,
            Self::Down => Self::Up,
        }
    }
}

/// One move of any game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Move {
    /// Slides the tiles, or steps the snake.
    Go(Direction),
    /// Makes the snake's tail its head.
    Reverse,
    Advance(Pawn),
}

impl Move {
    pub(crate) const DIRECTIONS: [Self; 4] = [
        Self::Go(Direction::Left),
        Self::Go(Direction::Right),
        Self::Go(Direction::Up),
        Self::Go(Direction::Down),
    ];

    /// The move's name in JSON and on the command line.
    pub fn word(self) -> &'static str {
        match self {
            Self::Go(direction) => direction.word(),
            Self::Reverse => "reverse",
            Self::Advance(pawn) => pawn.word(),
        }
    }

    /// The move's letter in journals and exports. It is unique within one game.
    pub fn letter(self) -> char {
        match self {
            Self::Reverse => 'v',
            other => char::from(other.word().as_bytes()[0]),
        }
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.word())
    }
}

impl Serialize for Move {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.word())
    }
}
