//! Which moves were mistakes for a person, how bad, and why.

mod corner_players;
mod judge;
mod orientation;
mod reasons;
mod rollouts;
mod survival;

pub use judge::{Grade, Judge, Verdict};
pub use reasons::{Cause, Fault};
pub use rollouts::Work;
