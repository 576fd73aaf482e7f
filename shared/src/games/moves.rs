//! Moves, and how people and files spell them.

use std::fmt;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{Kind, Pawn};
use crate::Invalid;

word_enum! {
    /// Where tiles slide or the snake heads.
    pub enum Direction("direction") {
        /// Toward column 0.
        Left = "left",
        /// Away from column 0.
        Right = "right",
        /// Toward row 0.
        Up = "up",
        /// Away from row 0.
        Down = "down",
    }
}

impl Direction {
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
#[non_exhaustive]
pub enum Move {
    /// Slides the tiles, or steps the snake.
    Go(Direction),
    /// Makes the snake's tail its head.
    Reverse,
    /// Advances a pawn.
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

impl Kind {
    /// Reads moves as people type them: words, or runs of first letters, in either case.
    ///
    /// ```
    /// use twenty48_shared::games::Kind;
    ///
    /// assert_eq!(Kind::Classic.parse_moves(["LEFT", "dr"]), Kind::Classic.parse_moves(["l down, right"]));
    /// assert!(Kind::Classic.parse_moves(["lfet"]).is_err());
    /// ```
    pub fn parse_moves<S: AsRef<str>>(
        self,
        texts: impl IntoIterator<Item = S>,
    ) -> Result<Vec<Move>, Invalid> {
        let mut moves = Vec::new();
        for text in texts {
            let is_gap = |letter: char| letter.is_whitespace() || letter == ',' || letter == '\u{feff}';
            for word in text.as_ref().split(is_gap) {
                if let Some(&named) = self.moves().iter().find(|step| step.word().eq_ignore_ascii_case(word))
                {
                    moves.push(named);
                    continue;
                }
                for letter in word.chars() {
                    // A slip of the finger must not turn the snake round, so `reverse` has no short form.
                    let step =
                        self.move_for(letter.to_ascii_lowercase()).filter(|&step| step != Move::Reverse);
                    moves.push(step.ok_or_else(|| self.unknown_move(word))?);
                }
            }
        }
        Ok(moves)
    }

    /// The move that [`Move::letter`] wrote as `letter`.
    pub fn move_for(self, letter: char) -> Option<Move> {
        self.moves().iter().copied().find(|step| step.letter() == letter)
    }

    fn unknown_move(self, word: &str) -> Invalid {
        let known: Vec<_> = self.moves().iter().map(|step| step.word()).collect();
        Invalid::unknown("move", word, &known)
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

impl<'de> Deserialize<'de> for Move {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let word = String::deserialize(deserializer)?;
        let found = Kind::ALL.iter().flat_map(|kind| kind.moves()).find(|step| step.word() == word);
        found
            .copied()
            .ok_or_else(|| serde::de::Error::custom(format!("unknown move {}", Invalid::quote(&word))))
    }
}
