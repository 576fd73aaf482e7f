//! The daily game: playing it, each day's result, and the streak.

mod methods;
mod streak;

pub(crate) use self::methods::{daily, daily_history};
pub(crate) use self::streak::streaks;
