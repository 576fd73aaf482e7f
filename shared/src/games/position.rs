//! What the coach is shown.

use super::cold_ring::Turn;
use super::tiles::{Board, Merges};

/// A game as its player sees it. It holds neither seed nor generator, so the coach cannot know what comes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Position(pub(crate) Pieces);

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Pieces {
    Classic(Board, Merges),
    Thermal(Board, Merges),
    Cold(Turn),
}

impl Position {
    /// The same game with other tiles.
    pub(crate) fn with_board(mut self, other: Board) -> Self {
        if let Pieces::Classic(board, _) | Pieces::Thermal(board, _) = &mut self.0 {
            *board = other;
        }
        self
    }

    /// Whether the tables that were built for one serve the other.
    pub fn has_same_rules(&self, other: &Self) -> bool {
        let rules = |Self(pieces): &Self| match pieces {
            Pieces::Classic(board, merges) => Some((board.size(), *merges)),
            Pieces::Thermal(..) | Pieces::Cold(_) => None,
        };
        rules(self) == rules(other)
    }

    /// `None` in a game without tiles.
    pub(crate) fn board(&self) -> Option<&Board> {
        match &self.0 {
            Pieces::Classic(board, _) | Pieces::Thermal(board, _) => Some(board),
            Pieces::Cold(_) => None,
        }
    }
}
