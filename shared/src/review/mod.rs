//! Which moves were mistakes for a person, how bad, and why.

mod corner_players;
mod faults;
mod health_player;
mod judge;
mod orientation;
mod playing_on;
mod tally;

pub use faults::{Cause, Fault};
pub use judge::{Grade, Judge, Verdict};
pub use playing_on::Work;
