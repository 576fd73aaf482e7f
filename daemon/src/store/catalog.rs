//! The result of every game, so that lists, names and statistics need not open each.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashSet};
use std::sync::Arc;
use std::time::Instant;

use serde::{Deserialize, Serialize};
use twenty48_shared::protocol::{Error, ErrorCode, GameId, Status, Summary};

use crate::disk::{DataFolder, Stamp};
use crate::journal::{GameResult, History};

#[derive(Serialize, Deserialize)]
pub(super) struct Entry {
    /// The entry holds for as long as the journal has this stamp. Without one, the next scan reads the journal.
    pub(super) stamp: Option<Stamp>,
    pub(super) result: GameResult,
}

impl Entry {
    pub(super) fn new(stamp: Option<Stamp>, history: &History) -> Arc<Self> {
        Arc::new(Self { stamp, result: history.result() })
    }
}

pub(super) type Entries = BTreeMap<GameId, Arc<Entry>>;

/// What a look at every journal has found.
#[derive(Default)]
pub(super) struct Findings {
    /// `None` for a game that is gone, or cannot be read.
    pub(super) changed: Vec<(GameId, Option<Arc<Entry>>)>,
    pub(super) faults: Vec<Error>,
}

struct RunningScan {
    began: Instant,
    /// The games of which we have learned more meanwhile than the scan may have seen.
    overtaken: HashSet<GameId>,
    has_folder_changed: bool,
}

/// Until the first scan, it has only the games that have been opened.
#[derive(Default)]
pub(super) struct Catalog {
    /// Snapshots share it, until it changes.
    pub(super) entries: Arc<Entries>,
    /// The journals that the last scan could not read, or only in part.
    pub(super) faults: Vec<Error>,
    /// When the last scan began.
    pub(super) scanned: Option<Instant>,
    /// Whether nobody else has been seen to add or remove a journal since then.
    pub(super) is_complete: bool,
    /// Of `games/`, as we last saw or left it.
    pub(super) folder_stamp: Option<Stamp>,
    /// Whether somebody else has changed that folder since we last looked for a sync tool's copies.
    pub(super) may_have_copies: bool,
    scan: Option<RunningScan>,
}

impl Catalog {
    pub(super) fn set(&mut self, id: GameId, entry: Option<Arc<Entry>>) {
        self.scan.iter_mut().for_each(|scan| _ = scan.overtaken.insert(id));
        let entries = Arc::make_mut(&mut self.entries);
        match entry {
            Some(entry) => entries.insert(id, entry),
            None => entries.remove(&id),
        };
    }

    /// Takes the stamp of `games/` at a moment when we are not changing that folder ourselves.
    pub(super) fn observe(&mut self, folder_stamp: Option<Stamp>) {
        if std::mem::replace(&mut self.folder_stamp, folder_stamp) != folder_stamp {
            self.is_complete = false;
            self.may_have_copies = true;
            self.scan.iter_mut().for_each(|scan| scan.has_folder_changed = true);
        }
    }

    pub(super) fn is_being_scanned(&self) -> bool {
        self.scan.is_some()
    }

    pub(super) fn begin_scan(&mut self) {
        self.scan =
            Some(RunningScan { began: Instant::now(), overtaken: HashSet::new(), has_folder_changed: false });
    }

    /// The scan may have seen a game that `is_being_written` half way.
    pub(super) fn end_scan(
        &mut self,
        findings: Result<Findings, Error>,
        is_being_written: impl Fn(GameId) -> bool,
    ) -> Result<(), Error> {
        let Some(scan) = self.scan.take() else { return Ok(()) };
        let Findings { changed, faults } = findings?;
        for (id, entry) in changed {
            if !scan.overtaken.contains(&id) && !is_being_written(id) {
                self.set(id, entry);
            }
        }
        // A journal that could not be read may be readable in a moment, without a change of the folder.
        self.is_complete =
            !scan.has_folder_changed && faults.iter().all(|fault| fault.code != ErrorCode::Storage);
        self.faults = faults;
        self.scanned = Some(scan.began);
        Ok(())
    }

    /// The fault of a journal that may be any game.
    pub(super) fn unreadable(&self) -> Option<&Error> {
        self.faults.iter().find(|fault| fault.code == ErrorCode::Storage)
    }
}

/// All games at one moment. Slow work reads it on a worker thread, while the games go on.
pub(crate) struct Snapshot {
    pub(crate) folder: DataFolder,
    pub(super) entries: Arc<Entries>,
    pub(super) current: Option<GameId>,
    pub(super) playing: HashSet<GameId>,
    pub(super) owed_results: Vec<GameResult>,
    /// As in `state.json`.
    pub(crate) old_utc_offset: Option<i32>,
    /// One for each journal that cannot be read, or only in part.
    pub(crate) warnings: Vec<String>,
}

impl Snapshot {
    /// In the order of their ids.
    pub(crate) fn entries(&self) -> impl Iterator<Item = &GameResult> {
        self.entries.values().map(|entry| &entry.result)
    }

    /// With what no journal says: whether the game is the current one, and is being played.
    pub(crate) fn as_listed(&self, game: &Summary) -> Summary {
        let id = game.id_if_present();
        let is_playing = game.status == Status::Paused && id.is_some_and(|id| self.playing.contains(&id));
        let status = if is_playing { Status::Playing } else { game.status };
        Summary { current: id.is_some() && id == self.current, status, ..game.clone() }
    }

    /// Latest first.
    pub(crate) fn games(&self) -> Vec<Summary> {
        let mut games: Vec<_> = self.entries().map(|entry| self.as_listed(&entry.summary)).collect();
        games.sort_unstable_by_key(|game| Reverse((game.updated_ms, game.id)));
        games
    }
}
