//! What the coach is shown.

use crate::games::cold::Turn;
use crate::games::tiles::{Board, Merges};

/// A game as its player sees it. It holds neither seed nor generator, so the coach cannot know what comes.
#[derive(Clone, Copy, Debug)]
pub struct Position(pub(super) Sight);

#[derive(Clone, Copy, Debug)]
pub(super) enum Sight {
    Classic(Board, Merges),
    Thermal(Board, Merges),
    Cold(Turn),
}

impl Position {
    pub(crate) fn classic(board: Board, merges: Merges) -> Self {
        Self(Sight::Classic(board, merges))
    }

    pub(crate) fn thermal(board: Board, merges: Merges) -> Self {
        Self(Sight::Thermal(board, merges))
    }

    pub(crate) fn cold(turn: Turn) -> Self {
        Self(Sight::Cold(turn))
    }
}
