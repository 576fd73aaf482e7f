//! A summary of every game, without opening each.
//!
//! `index.jsonl` is only a cache. An entry counts while its journal has the length that the entry names, so the
//! file needs no fsync, and may be deleted at any time.

use std::collections::HashMap;
use std::fs;
use std::io::Write;
use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};

use serde::{Deserialize, Serialize};
use twenty48_shared::files;
use twenty48_shared::protocol::{ErrorCode, GameId, Games, Summary};

use super::reader::{self, Tail};
use super::{Journal, journal_files};

#[derive(Serialize, Deserialize)]
struct Entry(u64, Summary);

impl Entry {
    fn write(&self, out: &mut Vec<u8>) {
        let _ = serde_json::to_writer(&mut *out, self);
        out.push(b'\n');
    }
}

#[derive(Clone)]
pub(crate) struct Catalog {
    pub(super) games: PathBuf,
    pub(super) index: PathBuf,
}

impl Catalog {
    /// Notes a game that is about to leave memory.
    pub(crate) fn note(&self, journal: &Journal) {
        let mut line = Vec::new();
        Entry(journal.length(), journal.history().summary()).write(&mut line);
        self.append(&line);
    }

    /// Every game on disk, in no order. The `known` ones are taken as they are.
    pub(crate) fn scan(&self, known: Vec<Summary>) -> Games {
        let mut known: HashMap<GameId, Summary> = known.into_iter().map(|game| (game.id, game)).collect();
        let (mut cached, lines) = self.read_index();
        let (mut entries, mut fresh, mut report) = (Vec::new(), Vec::new(), Games::default());
        for (id, file) in journal_files(&self.games) {
            if let Some(game) = known.remove(&id) {
                report.games.push(game);
                continue;
            }
            let length = file.metadata().map_or(0, |info| info.len());
            if let Some(entry) = cached.remove(&id).filter(|entry| entry.0 == length) {
                entries.push(entry);
                continue;
            }
            match reader::read_file(&file.path(), id) {
                Ok(reading) => {
                    if let Tail::Damaged { line } = reading.tail {
                        report.warnings.push(format!("{} is damaged in line {line}", file.path().display()));
                    }
                    let entry = Entry(reading.length, reading.history.summary());
                    entry.write(&mut fresh);
                    entries.push(entry);
                }
                Err(error) if error.code == ErrorCode::NoSuchGame => {}
                Err(error) => report.warnings.push(error.message),
            }
        }
        if lines > entries.len() * 3 / 2 + 100 {
            self.rewrite(&entries);
        } else if !fresh.is_empty() {
            self.append(&fresh);
        }
        report.games.extend(entries.into_iter().map(|entry| entry.1));
        report
    }

    fn read_index(&self) -> (HashMap<GameId, Entry>, usize) {
        let bytes = fs::read(&self.index).unwrap_or_default();
        let (text, mut entries, mut lines) = (String::from_utf8_lossy(&bytes), HashMap::new(), 0);
        for line in text.lines() {
            lines += 1;
            entries.extend(serde_json::from_str::<Entry>(line).map(|entry| (entry.1.id, entry)));
        }
        (entries, lines)
    }

    fn append(&self, lines: &[u8]) {
        let _ =
            files::private_file().append(true).open(&self.index).and_then(|mut file| file.write_all(lines));
    }

    fn rewrite(&self, entries: &[Entry]) {
        // Two scans at once would share one draft file.
        static REWRITING: Mutex<()> = Mutex::new(());
        let _guard = REWRITING.lock().unwrap_or_else(PoisonError::into_inner);
        let mut bytes = Vec::new();
        entries.iter().for_each(|entry| entry.write(&mut bytes));
        let _ = files::replace(&self.index, &bytes);
    }
}
