//! Merging another data folder into ours. The other folder is only read. Merging it again changes nothing, and either
//! direction gives the same results.

mod file_names;
mod game_copy;
mod other_folder;
mod plan;
mod scores;
mod write;

pub(crate) use self::file_names::Source;
pub(super) use self::game_copy::GameCopy;
pub(crate) use self::other_folder::OtherFolder;
pub(crate) use self::write::Merge;
