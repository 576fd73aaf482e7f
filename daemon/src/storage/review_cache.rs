//! `reviews/`: the last review of each game. It is only a cache, so a file that cannot be read or written is passed over.

use std::collections::HashSet;
use std::fs;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};
use twenty48_shared::files;
use twenty48_shared::games::Seed;
use twenty48_shared::protocol::{Findings, GameId, Summary};

use super::file_operations::entries;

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

pub(crate) struct ReviewCache {
    pub(super) folder: PathBuf,
}

impl ReviewCache {
    fn path(&self, id: GameId) -> PathBuf {
        self.folder.join(format!("{id}.json"))
    }

    pub(crate) fn get(&self, game: &Summary) -> Option<CachedReview> {
        let (key, review): (Key, _) =
            serde_json::from_slice(&files::read_stored(&self.path(game.id)).ok()?).ok()?;
        (key == Key::of(game)).then_some(review)
    }

    /// Like [`ReviewCache::get`], for many games of which few have a review.
    pub(crate) fn reader(&self) -> impl Fn(&Summary) -> Option<CachedReview> {
        let files: HashSet<PathBuf> =
            entries(&self.folder).unwrap_or_default().iter().map(|file| file.path()).collect();
        move |game| files.contains(&self.path(game.id)).then(|| self.get(game))?
    }

    pub(crate) fn put(&self, game: &Summary, review: &CachedReview) {
        let (path, bytes) =
            (self.path(game.id), serde_json::to_vec(&(Key::of(game), review)).unwrap_or_default());
        if let Err(error) =
            files::create_private_dir(&self.folder).and_then(|()| files::replace(&path, &bytes))
        {
            tracing::warn!("cannot write {}: {error}", path.display());
        }
    }

    pub(super) fn remove(&self, id: GameId) {
        let _ = fs::remove_file(self.path(id));
    }
}
