//! `results.jsonl`: the results of the games that were deleted without their scores, one on each line.

use std::fs;
use std::io::ErrorKind;
use std::path::Path;

use twenty48_shared::protocol::Error;
use twenty48_shared::text::without_byte_order_mark;

use super::catalog::Snapshot;
use super::transaction::Operation;
use crate::disk::{DataFolder, Stamp, check_not_dangling};
use crate::journal::{GameResult, ResultsByGame};

#[derive(Clone, Default)]
pub(super) struct ResultChanges {
    /// One that is stored already is not stored again.
    pub(super) added: Vec<GameResult>,
    /// Of games that come back from the trash, or are deleted with their scores. Their stored results go.
    pub(super) removed: Vec<GameResult>,
    /// What a merge brings. A stored result goes if one of these covers it, whatever its id was.
    pub(super) merged: Vec<GameResult>,
}

impl ResultChanges {
    pub(super) fn is_empty(&self) -> bool {
        self.added.is_empty() && self.removed.is_empty() && self.merged.is_empty()
    }

    pub(super) fn into_operation(self, folder: &DataFolder) -> Option<Operation> {
        let path = folder.results();
        let stamp = Stamp::of_path(&path).ok();
        let has_effect = !self.added.is_empty() || (stamp.is_some() && !self.is_empty());
        let source = path.clone();
        let contents = Box::new(move || Ok(self.applied_to(&read_bytes(&source)?)));
        has_effect.then_some(match stamp {
            Some(expected) => Operation::Replace { path, expected, contents },
            None => Operation::Create { path, contents },
        })
    }

    /// A line that cannot be read stays as it is.
    fn applied_to(&self, file: &[u8]) -> Vec<u8> {
        let removed = ResultsByGame::new(&self.removed);
        let merged = ResultsByGame::new(&self.merged);
        let mut kept = Vec::new();
        let mut bytes = Vec::new();
        for (line, result) in lines(file) {
            if result.as_ref().is_none_or(|result| !removed.has_game_of(result) && !merged.covers(result)) {
                bytes.extend(line.iter().chain(b"\n"));
                kept.extend(result);
            }
        }
        let kept = ResultsByGame::new(&kept);
        for result in self.added.iter().filter(|result| !kept.has_game_of(result)) {
            // Neither a `Vec` nor this type can fail to serialise.
            let _ = serde_json::to_writer(&mut bytes, result);
            bytes.push(b'\n');
        }
        bytes
    }
}

/// The results in such a file, and a warning if it has other lines. This blocks.
pub(super) fn read(path: &Path) -> Result<(Vec<GameResult>, Option<String>), Error> {
    let all: Vec<_> = lines(&read_bytes(path)?).map(|(_, result)| result).collect();
    let unreadable = all.iter().filter(|result| result.is_none()).count();
    let warning = (unreadable > 0)
        .then(|| format!("{} has lines that cannot be read, and do not count: {unreadable}", path.display()));
    Ok((all.into_iter().flatten().collect(), warning))
}

fn read_bytes(path: &Path) -> Result<Vec<u8>, Error> {
    // Opening a pipe would wait for ever.
    let read = |info: fs::Metadata| {
        if info.is_file() { fs::read(path) } else { Err(ErrorKind::InvalidInput.into()) }
    };
    match path.metadata().and_then(read) {
        Err(error) if error.kind() == ErrorKind::NotFound => check_not_dangling(path).map(|()| Vec::new()),
        outcome => outcome.map_err(|error| Error::storage("read", path, &error)),
    }
}

fn lines(file: &[u8]) -> impl Iterator<Item = (&[u8], Option<GameResult>)> {
    let file = without_byte_order_mark(file);
    let lines = file.split(|&byte| byte == b'\n').map(<[u8]>::trim_ascii).filter(|line| !line.is_empty());
    lines.map(|line| (line, serde_json::from_slice(line).ok()))
}

/// Every game's result, whether the game is still there or not.
pub(crate) struct Results {
    pub(crate) games: Snapshot,
    pub(super) deleted: Vec<GameResult>,
    pub(crate) warnings: Vec<String>,
}

impl Results {
    /// This blocks.
    pub(crate) fn read(games: Snapshot) -> Result<Self, Error> {
        let (mut deleted, warning) = read(&games.folder.results())?;
        let stored = ResultsByGame::new(&deleted);
        let owed =
            Vec::from_iter(games.owed_results.iter().filter(|owed| !stored.has_game_of(owed)).cloned());
        deleted.extend(owed);
        // A backup that was copied over the folder may have brought a deleted game back.
        let present = ResultsByGame::new(games.entries());
        deleted.retain(|result| !present.has_game_of(result));
        Ok(Self { games, deleted, warnings: Vec::from_iter(warning) })
    }

    /// Those of the games that are still there come first.
    pub(crate) fn all(&self) -> impl Iterator<Item = &GameResult> {
        self.games.entries().chain(&self.deleted)
    }
}
