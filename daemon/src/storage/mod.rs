//! The data folder. `docs/files.md` has the formats, and what survives which crash.
//!
//! All of this blocks, and belongs on a worker thread. The exceptions are the append to a journal and what says that
//! it is quick.

mod data_folder;
mod file_operations;
mod file_stamp;
mod game_files;
mod game_history;
pub(crate) mod highscores;
mod index;
mod journal;
pub(crate) mod journal_reader;
pub(crate) mod merge;
pub(crate) mod move_times;
mod pending;
mod practice_file;
pub(crate) mod record;
mod restoration;
mod review_cache;
mod score_removal;
mod splits;
mod state_file;
#[cfg(test)]
mod tests;
mod trash;

pub(crate) use self::data_folder::{Place, Removal, Storage};
pub(crate) use self::file_stamp::Stamp;
pub(crate) use self::game_history::History;
pub(crate) use self::index::{IndexEntry, KnownGame, Scan};
pub(crate) use self::journal::{Journal, NewGame};
pub(crate) use self::pending::PendingWork;
pub(crate) use self::practice_file::{Answers, LastAnswer};
pub(crate) use self::record::{Record, RivalLink, Scoring};
pub(crate) use self::restoration::Restoration;
pub(crate) use self::review_cache::CachedReview;
pub(crate) use self::score_removal::ScoreRemoval;
pub(crate) use self::splits::FirstTile;
pub(crate) use self::trash::DeletionNote;
