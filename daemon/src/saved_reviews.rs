//! `reviews/`: the reviews that have been made. They can be made again, so a file that cannot be read or written is passed
//! over. Everything here blocks.
//!
//! A file is named for the state of the game, and not for its id. So it holds on every machine, and after an undo or a
//! deletion it still belongs to the game's result.

use std::collections::HashSet;
use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};

use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};
use twenty48_shared::files;
use twenty48_shared::games::Seed;
use twenty48_shared::protocol::{Findings, Summary};

use crate::disk::{DataFolder, is_taken, parse_file_names};

/// Rises whenever the coach would review a game differently.
const COACH_VERSION: u32 = 4;

/// Tells one state of a game from every other, without its journal.
#[derive(Serialize, Deserialize)]
struct Key {
    coach: u32,
    seed: Seed,
    moves: usize,
    score: u64,
    updated_ms: u64,
}

impl Key {
    fn of(&Summary { seed, moves, score, updated_ms, .. }: &Summary) -> Self {
        Self { coach: COACH_VERSION, seed, moves, score, updated_ms }
    }

    fn path(&self, folder: &DataFolder) -> PathBuf {
        folder.reviews().join(format!("{}-{}-{}-{}.json", self.updated_ms, self.seed, self.moves, self.score))
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum MadeBy {
    TodaysCoach,
    /// For the statistics, because a deleted game cannot be reviewed again.
    AnyCoach,
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct SavedReview {
    pub(crate) findings: Findings,
}

impl SavedReview {
    pub(crate) fn path(folder: &DataFolder, game: &Summary) -> PathBuf {
        Key::of(game).path(folder)
    }

    /// Only a review that today's coach has made.
    pub(crate) fn read(folder: &DataFolder, game: &Summary) -> Option<Self> {
        read_file(&Self::path(folder, game))
            .filter(|(key, _)| key.coach == COACH_VERSION)
            .map(|(_, review)| review)
    }

    /// For many games of which few have a review.
    pub(crate) fn reader(folder: &DataFolder, made_by: MadeBy) -> impl Fn(&Summary) -> Option<Self> {
        let all: HashSet<_> = all_files(folder).into_iter().collect();
        move |game| {
            let (key, review) = read_file(all.get(&Self::path(folder, game))?)?;
            (made_by == MadeBy::AnyCoach || key.coach == COACH_VERSION).then_some(review)
        }
    }

    pub(crate) fn write(&self, folder: &DataFolder, game: &Summary) {
        let key = Key::of(game);
        write_file(folder, &key, &serde_json::to_vec(&(&key, self)).unwrap_or_default());
    }

    /// Copies the reviews of another folder that are of one of these games, unless we have one.
    pub(crate) fn copy<'a>(from: &DataFolder, to: &DataFolder, games: impl Iterator<Item = &'a Summary>) {
        let wanted: HashSet<_> = games.map(|game| Self::path(to, game)).collect();
        for file in all_files(from) {
            if let Some((key, _)) = read_file::<Self>(&file)
                && wanted.contains(&key.path(to))
                && read_file::<IgnoredAny>(&key.path(to)).is_none()
            {
                write_file(to, &key, &files::read_stored(&file).unwrap_or_default());
            }
        }
    }

    /// Gives each file the name that its content asks for.
    pub(crate) fn rename_all(folder: &DataFolder) {
        for file in all_files(folder) {
            let path = read_file::<IgnoredAny>(&file).map(|(key, _)| key.path(folder));
            path.filter(|path| !is_taken(path)).into_iter().for_each(|path| drop(fs::rename(&file, path)));
        }
    }
}

fn all_files(folder: &DataFolder) -> Vec<PathBuf> {
    let reviews = folder.reviews();
    parse_file_names(&reviews, |name| name.ends_with(".json").then(|| reviews.join(name))).unwrap_or_default()
}

fn read_file<T: for<'a> Deserialize<'a>>(path: &Path) -> Option<(Key, T)> {
    serde_json::from_slice(&files::read_stored(path).ok()?).ok()
}

/// A file that a crash cuts short is no JSON, and so counts as none.
fn write_file(folder: &DataFolder, key: &Key, bytes: &[u8]) {
    let path = key.path(folder);
    let write = || {
        files::create_private_dir(&folder.reviews())?;
        files::private_file().truncate(true).open(&path)?.write_all(bytes)
    };
    write().unwrap_or_else(|error| tracing::warn!("cannot write {}: {error}", path.display()));
}
