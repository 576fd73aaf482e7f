//! `state.json`: the current game and the next id. It spares a starting daemon from looking at any game.

use std::collections::BTreeSet;
use std::fs;

use serde::{Deserialize, Serialize};
use twenty48_shared::protocol::{Error, GameId};
use twenty48_shared::{files, text};

use crate::disk::{DataFolder, Stamp, format_of, parse_file_names, spare_path};

const FORMAT: u64 = 1;

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct SavedState {
    format: u64,
    pub(super) current: Option<GameId>,
    pub(super) next_id: u64,
    /// Ids that are skipped, because a game was given the name that would be their default.
    #[serde(default, skip_serializing_if = "BTreeSet::is_empty")]
    pub(super) reserved: BTreeSet<GameId>,
    /// How many migrations the folder has had.
    #[serde(default)]
    pub(super) migrations: u32,
    /// The user's time zone at the migration, in seconds. It stands in for that of the daily games before it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) old_utc_offset: Option<i32>,
}

impl SavedState {
    /// That of any data folder, if it can be read.
    pub(super) fn of(folder: &DataFolder) -> Option<Self> {
        serde_json::from_str(&text::decode(&files::read_stored(&folder.state()).ok()?)).ok()
    }

    /// `None` for the file of a later release, which is left alone.
    pub(super) fn text(&self) -> Option<String> {
        (self.format <= FORMAT).then(|| serde_json::to_string(self).unwrap_or_default() + "\n")
    }
}

/// Our own, as it was last read or written.
pub(super) struct StateFile {
    pub(super) saved: SavedState,
    /// `None` if there is no file.
    pub(super) stamp: Option<Stamp>,
    /// That the file was damaged, until the user has been told.
    pub(super) warning: Option<String>,
}

impl StateFile {
    /// A file that is lost or damaged costs no game. Ids then go on from the highest that has a file.
    pub(super) fn read(folder: &DataFolder) -> Result<Self, Error> {
        let path = folder.state();
        let stamp = Stamp::of_path(&path).ok();
        let json =
            text::decode(&files::read_stored(&path).map_err(|error| Error::storage("read", &path, &error))?);
        let format = format_of(json.as_bytes()).unwrap_or(FORMAT);
        if format > FORMAT {
            tracing::warn!("{} is of the newer format {format}, and is left alone", path.display());
        }
        if let Ok(saved) = serde_json::from_str(&json) {
            return Ok(Self { saved, stamp, warning: None });
        }
        let next_id = highest_id(folder)? + 1;
        let warning = (stamp.is_some() && format <= FORMAT).then(|| {
            let _ = fs::rename(&path, spare_path(&path, "damaged"));
            format!("{} was damaged, so no game was current; yours are all there: 2048 list", path.display())
        });
        warning.iter().for_each(|warning| tracing::warn!("{warning}"));
        let saved = SavedState {
            format,
            current: None,
            next_id,
            reserved: BTreeSet::new(),
            migrations: 0,
            old_utc_offset: None,
        };
        Ok(Self { saved, stamp, warning })
    }

    /// Whether somebody else has put another file in its place, as a restored backup does.
    pub(super) fn has_changed_on_disk(&self, folder: &DataFolder) -> bool {
        Stamp::of_path(&folder.state()).is_ok_and(|stamp| Some(stamp) != self.stamp)
    }

    /// Once this has been written.
    pub(super) fn accept(&mut self, folder: &DataFolder, saved: SavedState) {
        self.saved = saved;
        self.stamp = Stamp::of_path(&folder.state()).ok();
    }
}

/// Damaged and deleted games have had their ids too.
fn highest_id(folder: &DataFolder) -> Result<u64, Error> {
    let id_of = |name: &str| name.split(['.', '-']).next()?.parse::<GameId>().ok();
    let ids = [parse_file_names(&folder.games(), id_of)?, parse_file_names(&folder.trash(), id_of)?];
    Ok(ids.into_iter().flatten().max().map_or(0, GameId::get))
}
