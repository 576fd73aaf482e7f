//! A game's file, and the game that follows from it.

mod file;
mod history;
mod move_times;
mod new_game;
pub(crate) mod reader;
mod record;
mod result;
mod splits;

pub(crate) use self::file::{Journal, PreparedRecords};
pub(crate) use self::history::History;
pub(crate) use self::move_times::TimedHistory;
pub(crate) use self::new_game::NewGame;
pub(crate) use self::record::{Checksum, Record, RivalLink, Scoring};
pub(crate) use self::result::{DailyMove, EndingId, GameResult, Identity, LatestCopies, ResultsByGame};
pub(crate) use self::splits::FirstTile;
