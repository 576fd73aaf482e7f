//! What the coach is shown.

use super::cold_board::Turn;
use super::tiles::{Board, Merges};

/// A game as its player sees it. It holds neither seed nor generator, so the coach cannot know what comes.
#[derive(Clone, Copy, Debug)]
pub struct Position(pub(crate) Pieces);

#[derive(Clone, Copy, Debug)]
pub(crate) enum Pieces {
    Classic(Board, Merges),
    Thermal(Board, Merges),
    Cold(Turn),
}

impl Position {
    pub(crate) fn classic(board: Board, merges: Merges) -> Self {
        Self(Pieces::Classic(board, merges))
    }

    pub(crate) fn thermal(board: Board, merges: Merges) -> Self {
        Self(Pieces::Thermal(board, merges))
    }

    /// `None` in a game without tiles.
    pub(crate) fn board(&self) -> Option<&Board> {
        match &self.0 {
            Pieces::Classic(board, _) | Pieces::Thermal(board, _) => Some(board),
            Pieces::Cold(_) => None,
        }
    }

    pub(crate) fn cold(turn: Turn) -> Self {
        Self(Pieces::Cold(turn))
    }
}
