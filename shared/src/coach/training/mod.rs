//! Makes the coach's weights by self-play. It is public only for the examples `learn` and `tune`.

mod checkpoint;
mod endgame_openings;
mod evolution;
mod fitness;
mod learner;
mod network_training;
mod quantize;
mod starts;

use std::fmt::Debug;

pub use self::network_training::Training;
use crate::games::Kind;

/// Tunes the weights of a board's health. `None` for a game without tiles.
pub fn tune(kind: Kind) -> Option<impl Debug> {
    match kind {
        Kind::Classic => Some(evolution::evolve(fitness::classic)),
        Kind::Thermal => Some(evolution::evolve(fitness::thermal)),
        _ => None,
    }
}
