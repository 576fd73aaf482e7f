//! The scores of each highscore table, kept in step with its file. Every state holds the best score of its table.

use std::collections::{BTreeSet, HashMap};
use std::time::Instant;

use twenty48_shared::games::Table;
use twenty48_shared::protocol::{Error, Score};

use super::catalog::{Entries, Snapshot};
use crate::disk::{DataFolder, Stamp};
use crate::highscores::ScoreFile;

/// Reading a file of more than this takes long enough to hold up play.
const LARGE_FILE_BYTES: u64 = 16 << 10;

pub(super) struct Ranking {
    /// The best first, or why the file cannot be read.
    pub(super) scores: Result<Vec<Score>, Error>,
    /// Whether it has lines that only the journals can decide, and those of them that a journal has recorded.
    pub(super) has_literal_lines: bool,
    pub(super) recorded: Vec<Score>,
    /// Of the file that was read, or `None` if there was none.
    stamp: Option<Stamp>,
    checked: Instant,
    /// Whether it holds for as long as the file keeps that stamp.
    is_cacheable: bool,
}

impl Ranking {
    /// Empty if the file cannot be read.
    pub(super) fn best_first(&self) -> &[Score] {
        self.scores.as_deref().unwrap_or_default()
    }

    pub(super) fn count(&self, line: &Score) -> Result<usize, Error> {
        let scores = self.scores.as_ref().map_err(Error::clone)?;
        let lower = &scores[scores.partition_point(|other| other.score > line.score)..];
        Ok(lower.iter().take_while(|other| other.score == line.score).filter(|&other| other == line).count())
    }
}

#[derive(Default)]
pub(super) struct Tables(HashMap<Table, Ranking>);

impl Tables {
    /// As of the last refresh.
    pub(super) fn get(&self, table: Table) -> Option<&Ranking> {
        self.0.get(&table)
    }

    pub(super) fn refresh(&mut self, folder: &DataFolder, table: Table, entries: &Entries) -> &Ranking {
        self.refresh_unless_fresh(folder, table, entries, Instant::now())
    }

    /// It does not look at a file that it has looked at since `fresh_since`.
    pub(super) fn refresh_unless_fresh(
        &mut self,
        folder: &DataFolder,
        table: Table,
        entries: &Entries,
        fresh_since: Instant,
    ) -> &Ranking {
        let stamp = || Stamp::of_path(&folder.table(table)).ok();
        if let Some(ranking) = self.0.get_mut(&table).filter(|ranking| ranking.checked < fresh_since) {
            ranking.checked = Instant::now();
            if !ranking.is_cacheable || ranking.stamp != stamp() {
                self.0.remove(&table);
            }
        }
        self.0.entry(table).or_insert_with(|| {
            let checked = Instant::now();
            let stamp = stamp();
            let file = ScoreFile::read(&folder.table(table));
            let has_literal_lines = file.as_ref().is_ok_and(|file| file.literal_readings().next().is_some());
            let recorded = file.as_ref().map_or(Vec::new(), |file| recorded_literals(file, table, entries));
            let scores = file.map(|file| file.accept_recorded(|line| recorded.contains(line)).ranking());
            // An error may pass while the file stays the same, as when no descriptor is free.
            let is_large = stamp.is_some_and(|stamp| stamp.length > LARGE_FILE_BYTES);
            let is_cacheable = !stamp.is_some_and(Stamp::is_recent) && (scores.is_ok() || is_large);
            Ranking { scores, has_literal_lines, recorded, stamp, checked, is_cacheable }
        })
    }

    /// After a scan, which may have found the journal of such a line.
    pub(super) fn reconsider_literal_lines(&mut self) {
        self.0.values_mut().for_each(|ranking| ranking.is_cacheable &= !ranking.has_literal_lines);
    }
}

fn recorded_literals(file: &ScoreFile, table: Table, entries: &Entries) -> Vec<Score> {
    let literals: BTreeSet<_> = file.literal_readings().collect();
    if literals.is_empty() {
        return Vec::new();
    }
    let lines = entries.values().flat_map(|entry| &entry.lines);
    lines
        .filter(|(other, line)| *other == table && literals.contains(line))
        .map(|(_, line)| line.clone())
        .collect()
}

impl Snapshot {
    /// This blocks.
    pub(crate) fn read_table(&self, table: Table) -> Result<ScoreFile, Error> {
        let file = ScoreFile::read(&self.folder.table(table))?;
        let recorded = recorded_literals(&file, table, &self.entries);
        Ok(file.accept_recorded(|line| recorded.contains(line)))
    }
}
