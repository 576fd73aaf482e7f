//! The scan that brings the catalog up to date, and `index.jsonl`, which keeps the catalog from one daemon to the next.
//!
//! That file is only a cache. An entry counts while its journal has the stamp that the entry names, so the file needs
//! no fsync, and may be deleted at any time. Everything here blocks.

use std::collections::HashSet;
use std::fs::File;
use std::io::{self, BufRead, BufReader, BufWriter, Read, Write};
use std::sync::Arc;

use twenty48_shared::files;
use twenty48_shared::protocol::{Error, ErrorCode, GameId};

use super::catalog::{Entries, Entry, Findings};
use crate::disk::{DataFolder, Stamp};
use crate::journal::reader::{self, Tail};
use crate::worker::ProgressReporter;

/// Far more than any entry.
const MAX_LINE: u64 = 64 << 10;

/// Compares every journal with `known`, and reads those that neither it nor the index describes. The games in `skipped`
/// are in use, and known better than their files could tell.
pub(super) fn scan(
    folder: &DataFolder,
    known: &Entries,
    skipped: &HashSet<GameId>,
    progress: &ProgressReporter,
) -> Result<Findings, Error> {
    let ids = folder.game_ids()?;
    let mut findings = Findings::default();
    let gone = known.keys().filter(|id| ids.binary_search(id).is_err());
    findings.changed.extend(gone.map(|&id| (id, None)));

    findings.faults.extend(folder.unused_copies()?.iter().map(|path| {
        let message = format!(
            "{} is a copy that is left out; to merge it or see why it cannot be, run: 2048 import {}",
            path.display(),
            folder.path().display()
        );
        Error::new(ErrorCode::Failed, message)
    }));

    let mut index = None;
    let mut read_anew = Vec::new();
    for (done, &id) in (0..).zip(&ids).filter(|(_, id)| !skipped.contains(id)) {
        progress.set(done, ids.len() as u64);
        let stamp = Stamp::of_path(&folder.journal(id)).ok();
        let holds = |entry: &&Arc<Entry>| stamp.is_some() && entry.stamp == stamp;
        if known.get(&id).filter(holds).is_some() {
            continue;
        }
        let (indexed, _) = index.get_or_insert_with(|| read_index(folder));
        let entry = indexed.get(&id).filter(holds).cloned().or_else(|| {
            let entry = read_entry(folder, id, &mut findings.faults)?;
            read_anew.push(entry.clone());
            Some(entry)
        });
        findings.changed.push((id, entry));
    }
    if let Some((indexed, lines)) = index.filter(|&(_, lines)| lines > ids.len() * 3 / 2 + 100) {
        tracing::debug!(lines, "the index is written anew");
        let _ = std::fs::remove_file(folder.index());
        append(folder, ids.iter().filter_map(|id| indexed.get(id)));
    }
    append(folder, &read_anew);
    Ok(findings)
}

/// `None` if the journal is not there, or cannot be read.
pub(super) fn read_entry(folder: &DataFolder, id: GameId, faults: &mut Vec<Error>) -> Option<Arc<Entry>> {
    let path = folder.journal(id);
    match reader::read_file(&path, id, &ProgressReporter::default()) {
        Ok((reading, stamp)) => {
            if let Tail::Damaged { line } = reading.tail {
                faults.push(Error::new(
                    ErrorCode::Damaged,
                    format!("{} is damaged in line {line}", path.display()),
                ));
            }
            // Somebody may still be writing to a file that has only just changed.
            Some(Entry::new((!stamp.is_recent()).then_some(stamp), &reading.history))
        }
        Err(error) => {
            faults.extend((error.code != ErrorCode::NoSuchGame).then_some(error));
            None
        }
    }
}

pub(super) fn append<'a>(folder: &DataFolder, entries: impl IntoIterator<Item = &'a Arc<Entry>>) {
    let mut entries = entries.into_iter().filter(|entry| entry.stamp.is_some()).peekable();
    if entries.peek().is_some() {
        let write = || -> io::Result<()> {
            let mut file = BufWriter::new(files::private_file().append(true).open(folder.index())?);
            entries.try_for_each(|entry| writeln!(file, "{}", serde_json::to_string(entry)?))?;
            file.flush()
        };
        let _ = { write }();
    }
}

/// The last entry of each game, and how many lines the file has.
fn read_index(folder: &DataFolder) -> (Entries, usize) {
    let mut entries = Entries::new();
    let mut lines = 0;
    let Ok(mut file) = File::open(folder.index()).map(BufReader::new) else { return (entries, lines) };
    let mut line = Vec::new();
    while let Ok(1..) = file.by_ref().take(MAX_LINE).read_until(b'\n', &mut line) {
        lines += 1;
        entries.extend(
            serde_json::from_slice::<Arc<Entry>>(&line).map(|entry| (entry.result.summary.id, entry)),
        );
        line.clear();
    }
    (entries, lines)
}
