//! Merging another data folder into ours. The other folder is only read, and merging it again changes nothing.

mod game_copy;
mod other_folder;
mod plan;
mod scores;
mod write;

pub(super) use self::game_copy::GameCopy;
pub(crate) use self::other_folder::OtherFolder;
pub(crate) use self::write::Merge;
