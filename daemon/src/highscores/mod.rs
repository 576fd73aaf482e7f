//! The highscore files. They are the only truth, as people edit them while the daemon runs.

mod counts;
mod file;
mod line;

pub(crate) use self::counts::{LineChanges, LineCounts};
pub(crate) use self::file::ScoreFile;
pub(crate) use self::line::read_literally;
