//! What a move means for a person: its chance, its grade, and the reason.

mod corner_players;
mod flaws;
mod grade;
mod hint;
mod orientation;
mod reasons;
mod rollouts;

pub use flaws::Flaw;
pub use grade::{Grade, Verdict, points};
pub use hint::{Hint, Hinter};
pub use reasons::{Cause, Reason, tile_reason};
pub use rollouts::{Estimate, Rollouts, Work};
