//! A summary of every game, without opening each.
//!
//! `index.jsonl` is only a cache. An entry counts while its journal has the stamp that the entry names, so the
//! file needs no fsync, and may be deleted at any time.

use std::collections::HashMap;
use std::fs::File;
use std::io::{BufRead, BufReader, Read, Write};
use std::path::PathBuf;
use std::sync::{Arc, Mutex, PoisonError};

use serde::{Deserialize, Serialize};
use twenty48_shared::files;
use twenty48_shared::games::Table;
use twenty48_shared::protocol::{Error, ErrorCode, GameId, Score, Split, Summary};

use super::file_stamp::Stamp;
use super::game_files::GameFiles;
use super::game_history::History;
use super::journal_reader::{self, Tail};
use crate::progress::ProgressReporter;

/// Far more than any entry.
const MAX_LINE: u64 = 64 << 10;

/// A journal's stamp, its game, the lines that the game has put into highscore files, and its splits.
#[derive(Serialize, Deserialize)]
pub(crate) struct IndexEntry(Stamp, Summary, Vec<(Table, Score)>, Vec<Split>);

impl IndexEntry {
    pub(crate) fn new(stamp: Stamp, history: &History) -> Self {
        Self(stamp, history.summary(), history.recorded_scores(), history.large_splits())
    }
}

/// A game in memory, which a scan need not read.
pub(crate) struct KnownGame {
    pub(crate) entry: IndexEntry,
    /// Whether the caller has found that the file still has the entry's stamp.
    pub(crate) is_checked: bool,
}

/// What a look at every journal has found.
#[derive(Default)]
pub(crate) struct Scan {
    /// In no order.
    pub(crate) games: Vec<Summary>,
    /// The lines that the games have put into highscore files.
    pub(crate) recorded_scores: Vec<(GameId, (Table, Score))>,
    /// Of the games that have any.
    pub(crate) splits: HashMap<GameId, Vec<Split>>,
    /// The journals that cannot be read, or only in part.
    pub(crate) faults: Vec<Error>,
}

impl Scan {
    fn add(&mut self, IndexEntry(_, summary, scores, splits): IndexEntry) {
        self.splits.extend((!splits.is_empty()).then_some((summary.id, splits)));
        self.recorded_scores.extend(scores.into_iter().map(|line| (summary.id, line)));
        self.games.push(summary);
    }
}

#[derive(Clone)]
pub(crate) struct Index {
    path: PathBuf,
    games: GameFiles,
    /// Two rewrites at once would share one temporary file.
    rewriting: Arc<Mutex<()>>,
}

impl Index {
    pub(super) fn new(path: PathBuf, games: GameFiles) -> Self {
        Self { path, games, rewriting: Arc::default() }
    }

    /// Every game on disk.
    pub(crate) fn scan(&self, known: Vec<KnownGame>, progress: &ProgressReporter) -> Result<Scan, Error> {
        let mut known: HashMap<GameId, KnownGame> =
            known.into_iter().map(|game| (game.entry.1.id, game)).collect();
        let ids = self.games.ids()?;
        let (mut cached, lines) = self.read_entries();
        let (mut scan, mut kept, mut fresh) = (Scan::default(), Vec::new(), Vec::new());
        for (done, &id) in (0..).zip(&ids) {
            if let Err(cancelled) = progress.advance(done, ids.len() as u64) {
                self.append(&fresh);
                return Err(cancelled);
            }
            let has_stamp = |stamp| Stamp::of_path(&self.games.path(id)).ok() == Some(stamp);
            if let Some(game) = known.remove(&id).filter(|game| game.is_checked || has_stamp(game.entry.0)) {
                scan.add(game.entry);
            } else if let Some(entry) = cached.remove(&id).filter(|entry| has_stamp(entry.0)) {
                kept.push(entry);
            } else {
                fresh.extend(self.read_journal(id, &mut scan.faults));
            }
        }
        drop(cached);
        // Somebody may still be writing to a file that has only just changed.
        let recent: Vec<_> = fresh.extract_if(.., |entry| entry.0.is_recent()).collect();
        if lines > kept.len() * 3 / 2 + 100 {
            self.rewrite(&kept);
        }
        self.append(&fresh);
        kept.into_iter().chain(fresh).chain(recent).for_each(|entry| scan.add(entry));
        Ok(scan)
    }

    pub(crate) fn append(&self, entries: &[IndexEntry]) {
        const ENTRIES_PER_WRITE: usize = 1000;
        for some in entries.chunks(ENTRIES_PER_WRITE) {
            let file = files::private_file().append(true).open(&self.path);
            let _ = file.and_then(|mut file| file.write_all(&to_lines(some)));
        }
    }

    fn read_journal(&self, id: GameId, faults: &mut Vec<Error>) -> Option<IndexEntry> {
        let path = self.games.path(id);
        match journal_reader::read_file(&path, id, &ProgressReporter::default()) {
            Ok((reading, stamp)) => {
                if let Tail::Damaged { line } = reading.tail {
                    faults.push(Error::new(
                        ErrorCode::Damaged,
                        format!("{} is damaged in line {line}", path.display()),
                    ));
                }
                Some(IndexEntry::new(stamp, &reading.history))
            }
            Err(error) => {
                faults.extend((error.code != ErrorCode::NoSuchGame).then_some(error));
                None
            }
        }
    }

    /// The entries, and how many lines the file has.
    fn read_entries(&self) -> (HashMap<GameId, IndexEntry>, usize) {
        let (mut entries, mut lines, mut line) = (HashMap::new(), 0, Vec::new());
        let Ok(mut file) = File::open(&self.path).map(BufReader::new) else { return (entries, lines) };
        while let Ok(1..) = file.by_ref().take(MAX_LINE).read_until(b'\n', &mut line) {
            lines += 1;
            entries.extend(serde_json::from_slice::<IndexEntry>(&line).map(|entry| (entry.1.id, entry)));
            line.clear();
        }
        (entries, lines)
    }

    fn rewrite(&self, entries: &[IndexEntry]) {
        let _guard = self.rewriting.lock().unwrap_or_else(PoisonError::into_inner);
        let _ = files::replace(&self.path, &to_lines(entries));
    }
}

fn to_lines(entries: &[IndexEntry]) -> Vec<u8> {
    let mut bytes = Vec::new();
    for entry in entries {
        // Neither a `Vec` nor these types can fail to serialise.
        let _ = serde_json::to_writer(&mut bytes, entry);
        bytes.push(b'\n');
    }
    bytes
}
