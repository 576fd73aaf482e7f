//! `reviews/`: the last review of each game. It is only a cache, so a file that cannot be read or written is passed over.
//! Everything here blocks.

use std::io::Write;

use serde::{Deserialize, Serialize};
use twenty48_shared::files;
use twenty48_shared::games::Seed;
use twenty48_shared::protocol::{Findings, GameId, Summary};

use crate::disk::{DataFolder, parse_file_names};

/// Rises whenever the coach would review a game differently, so that older reviews no longer count.
const COACH_VERSION: u32 = 2;

/// Tells one state of a game from every other, without its journal.
#[derive(PartialEq, Serialize, Deserialize)]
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
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct CachedReview {
    /// The one option that a mistake's board does not show.
    pub(crate) one_merge: bool,
    pub(crate) findings: Findings,
}

impl CachedReview {
    pub(super) fn read(folder: &DataFolder, game: &Summary) -> Option<Self> {
        let (key, review): (Key, _) =
            serde_json::from_slice(&files::read_stored(&folder.review(game.id)).ok()?).ok()?;
        (key == Key::of(game)).then_some(review)
    }

    /// Like [`CachedReview::read`], for many games of which few have a review.
    pub(crate) fn reader(folder: &DataFolder) -> impl Fn(&Summary) -> Option<Self> {
        let id_of = |name: &str| name.strip_suffix(".json")?.parse::<GameId>().ok();
        let ids = parse_file_names(&folder.reviews(), id_of).unwrap_or_default();
        move |game| ids.binary_search(&game.id).ok().and_then(|_| Self::read(folder, game))
    }

    /// A file that a crash cuts short is no JSON, and so counts as none.
    pub(super) fn write(&self, folder: &DataFolder, game: &Summary) {
        let path = folder.review(game.id);
        let write = || {
            files::create_private_dir(&folder.reviews())?;
            files::private_file()
                .truncate(true)
                .open(&path)?
                .write_all(&serde_json::to_vec(&(Key::of(game), self))?)
        };
        write().unwrap_or_else(|error| tracing::warn!("cannot write {}: {error}", path.display()));
    }
}
