//! What each method does, in a file named after it.

mod assistance;
mod auto;
mod context;
mod daily;
mod delete;
mod delete_many;
mod dispatch;
mod export;
mod finish;
mod hello;
mod hint;
mod import;
mod import_folder;
mod interrupt;
mod json_result;
mod list;
mod r#move;
mod move_batch;
mod new;
mod pause;
mod practice;
mod purge;
mod race;
mod records;
mod recovery;
mod rename;
mod restart;
mod restore;
mod resume;
mod review;
mod scores;
mod select;
mod show;
mod stats;
mod subscribe;
#[cfg(test)]
mod tests;
mod undo_redo;

pub(crate) use self::context::{Context, Daemon};
pub(crate) use self::dispatch::{Handling, handle};
pub(crate) use self::json_result::Answer;
pub(crate) use self::move_batch::play_batch;
pub(crate) use self::recovery::recover;
pub(crate) use self::subscribe::unsubscribe;
