//! `state.json`: the current game and the next id. It spares a starting daemon from looking at any game.

use std::collections::BTreeSet;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};
use twenty48_shared::files;
use twenty48_shared::protocol::{Error, GameId};

const FORMAT: u64 = 1;

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Contents {
    format: u64,
    pub(crate) current: Option<GameId>,
    pub(crate) next_id: u64,
    /// Ids that are skipped, because a game was given the name that would be their default.
    #[serde(default, skip_serializing_if = "BTreeSet::is_empty")]
    pub(crate) reserved: BTreeSet<GameId>,
}

pub(super) struct Register {
    path: PathBuf,
    contents: Contents,
}

impl Register {
    /// A file that is lost or damaged costs no game. Ids then go on from the highest that has a file.
    pub(super) fn open(path: PathBuf, last_id: impl FnOnce() -> u64) -> Self {
        let bytes = files::read_stored(&path).unwrap_or_default();
        let contents = serde_json::from_slice(&bytes).unwrap_or_else(|error| {
            let stored: serde_json::Value = serde_json::from_slice(&bytes).unwrap_or_default();
            let format = stored["format"].as_u64().unwrap_or(FORMAT);
            if !bytes.is_empty() && format <= FORMAT {
                log!("{} is damaged ({error}); there is no current game", path.display());
                let _ = std::fs::rename(&path, super::journal::aside(&path));
            }
            Contents { format, current: None, next_id: last_id() + 1, reserved: BTreeSet::new() }
        });
        if contents.format > FORMAT {
            log!("{} is of the newer format {}, and is left alone", path.display(), contents.format);
        }
        Self { path, contents }
    }

    pub(super) fn get(&self) -> &Contents {
        &self.contents
    }

    /// If the file cannot be written, nothing changes.
    pub(super) fn update(&mut self, change: impl FnOnce(&mut Contents)) -> Result<(), Error> {
        let mut next = self.contents.clone();
        change(&mut next);
        next.reserved.retain(|id| id.get() >= next.next_id);
        if next != self.contents && next.format <= FORMAT {
            let line = serde_json::to_string(&next).unwrap_or_default() + "\n";
            files::replace(&self.path, line.as_bytes())
                .map_err(|error| Error::storage("write", &self.path, &error))?;
        }
        self.contents = next;
        Ok(())
    }
}
