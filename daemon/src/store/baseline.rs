//! The games, their results, the highscores and the trash at one moment, on which an import or a restore is worked out.
//!
//! Such a change says which lines to add and remove, and not what a table is to hold. So it stays right when other games
//! record their scores meanwhile.

use std::collections::{BTreeMap, BTreeSet};

use twenty48_shared::games::Table;
use twenty48_shared::protocol::{Error, Score};

use super::catalog::Snapshot;
use super::results::Results;
use super::trash::Trash;
use crate::highscores::{LineCounts, ScoreFile};

pub(crate) struct Baseline {
    pub(super) results: Results,
    pub(super) trash: Trash,
    /// A table that cannot be read matters only to a change that needs it.
    tables: BTreeMap<Table, Result<Vec<Score>, Error>>,
}

impl Baseline {
    /// This blocks. No change may be written meanwhile.
    pub(super) fn read(games: Snapshot, trash: Trash) -> Result<Self, Error> {
        let read = |table| (table, ScoreFile::read(&games.folder.table(table)).map(|file| file.ranking()));
        let tables = games.folder.tables()?.into_iter().map(read).collect();
        Ok(Self { tables, results: Results::read(games)?, trash })
    }

    /// The best first. A table without a file is empty.
    pub(super) fn scores(&self, table: Table) -> Result<&[Score], Error> {
        self.tables.get(&table).map_or(Ok(&[]), |scores| scores.as_deref().map_err(Error::clone))
    }

    /// All that stood in these tables.
    pub(super) fn count_lines(&self, tables: BTreeSet<Table>) -> Result<LineCounts, Error> {
        let mut present = LineCounts::default();
        for table in tables {
            present.extend(self.scores(table)?.iter().map(|line| (table, line.clone())));
        }
        Ok(present)
    }
}
