//! What happens within one move, for front ends to animate.

use serde::{Deserialize, Serialize};

use super::{Cell, Pawn};

/// One thing that a move did. A move's events come in the order in which they happened.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Event {
    /// A tile of `value` moved. Both halves of a merge slide, even one that stays where it is.
    Slide {
        from: Cell,
        to: Cell,
        value: u64,
    },
    /// Two tiles became one of `value` and scored `points`, which is more than `value` for a cool merge.
    Merge {
        at: Cell,
        value: u64,
        points: u64,
    },
    Spawn {
        at: Cell,
        value: u64,
    },
    /// A tile on the edge lost heat.
    Vent {
        at: Cell,
    },
    /// An unstable tile fell from `was` to `value`.
    Crack {
        at: Cell,
        was: u64,
        value: u64,
    },
    Eat {
        at: Cell,
    },
    /// A pawn walked `steps` cells clockwise, starting on the cell `from`.
    Walk {
        pawn: Pawn,
        from: u8,
        steps: u8,
    },
    /// A pawn on `cell` caught a cold and went home.
    Cold {
        pawn: Pawn,
        cell: u8,
    },
    /// A pawn completed its round.
    Done {
        pawn: Pawn,
    },
    /// An event that this release does not know. An open front end may outlive an upgrade of the daemon.
    #[serde(other)]
    Unknown,
}

impl Event {
    /// The cell, if this is a new tile.
    pub fn new_tile(&self) -> Option<Cell> {
        if let Self::Spawn { at, .. } = self { Some(*at) } else { None }
    }
}
