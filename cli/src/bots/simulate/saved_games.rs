//! `--save`: an export for each game.

use std::fs;
use std::path::PathBuf;

use twenty48_shared::games::{Seed, Timeline};
use twenty48_shared::protocol::Error;
use twenty48_shared::{Export, Standing};

use crate::args::Simulate;

pub(super) fn create_folder(args: &Simulate) -> Result<(), Error> {
    let Some(folder) = &args.save else { return Ok(()) };
    fs::create_dir_all(folder).map_err(|error| Error::storage("create", folder, &error))
}

/// `bot` counts from 0. `None` without `--save`.
pub(super) fn path(args: &Simulate, bot: usize, seed: Seed) -> Option<PathBuf> {
    let prefix = if args.bots.len() > 1 { format!("bot{}-", bot + 1) } else { String::new() };
    Some(args.save.as_ref()?.join(format!("{prefix}seed-{seed}.txt")))
}

pub(super) fn save(args: &Simulate, bot: usize, timeline: Timeline) -> Result<(), Error> {
    let Some(path) = path(args, bot, timeline.setup().seed()) else { return Ok(()) };
    let standing = if timeline.now().is_over() { Standing::Over } else { Standing::Finished };
    let export = Export { timeline, standing, assisted: true };
    fs::write(&path, export.to_string()).map_err(|error| Error::storage("write", &path, &error))
}
