//! The scores of each highscore table, kept in step with its file. Every state holds the best score of its table.

use std::collections::HashMap;
use std::time::Instant;

use twenty48_shared::games::Table;
use twenty48_shared::protocol::{Error, Score};

use crate::disk::{DataFolder, Stamp};
use crate::highscores::ScoreFile;

/// Reading a file of more than this takes long enough to hold up play.
const LARGE_FILE_BYTES: u64 = 16 << 10;

pub(super) struct Ranking {
    /// The best first, or why the file cannot be read.
    pub(super) scores: Result<Vec<Score>, Error>,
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

    pub(super) fn refresh(&mut self, folder: &DataFolder, table: Table) -> &Ranking {
        self.refresh_unless_fresh(folder, table, Instant::now())
    }

    /// It does not look at a file that it has looked at since `fresh_since`.
    pub(super) fn refresh_unless_fresh(
        &mut self,
        folder: &DataFolder,
        table: Table,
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
            let scores = ScoreFile::read(&folder.table(table)).map(|file| file.ranking());
            // An error may pass while the file stays the same, as when no descriptor is free.
            let is_large = stamp.is_some_and(|stamp| stamp.length > LARGE_FILE_BYTES);
            let is_cacheable = !stamp.is_some_and(Stamp::is_recent) && (scores.is_ok() || is_large);
            Ranking { scores, stamp, checked, is_cacheable }
        })
    }
}
