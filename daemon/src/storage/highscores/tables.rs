//! Reading and changing the file of each table.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use twenty48_shared::games::Table;
use twenty48_shared::protocol::{Error, Score, ScoreTable};
use twenty48_shared::{Invalid, files};

use super::line_counts::LineCounts;
use super::score_file::ScoreFile;
use super::score_line;
use crate::progress::ProgressReporter;
use crate::storage::file_operations::{check_not_dangling, entries};
use crate::storage::file_stamp::Stamp;
use crate::storage::index::Index;

const TOP: usize = 5;
const MAX_WARNINGS: usize = 20;

/// For the lines that have two readings: whether a journal has recorded the literal one.
type RecordedLines = HashMap<(Table, String), bool>;

pub(crate) struct Highscores {
    data: PathBuf,
    index: Index,
    recorded: Mutex<RecordedLines>,
}

impl Highscores {
    pub(crate) fn new(data: &Path, index: Index) -> Self {
        Self { data: data.into(), index, recorded: Mutex::default() }
    }

    /// `None` if the table has no file. This is quick.
    pub(crate) fn stamp(&self, table: Table) -> Option<Stamp> {
        Stamp::of_path(&self.path(table)).ok()
    }

    pub(crate) fn load(&self, table: Table) -> Result<ScoreFile, Error> {
        let mut file = self.parse(table)?;
        if !self.resolve(table, &mut file) {
            let scan = self.index.scan(Vec::new(), &ProgressReporter::default())?;
            let mut recorded = self.recorded();
            recorded.extend(file.literal_readings().map(|score| (key(table, score), false)));
            for (_, (table, score)) in &scan.recorded_scores {
                recorded.entry(key(*table, score)).and_modify(|is_recorded| *is_recorded = true);
            }
            file.accept_recorded(|score| recorded.get(&key(table, score)) == Some(&true));
        }
        Ok(file)
    }

    /// Like [`Highscores::load`], but `None` instead of a look at the journals. For a small file this is quick.
    pub(crate) fn load_without_journals(&self, table: Table) -> Result<Option<ScoreFile>, Error> {
        let mut file = self.parse(table)?;
        Ok(self.resolve(table, &mut file).then_some(file))
    }

    /// Writes the file of the table as `file` has it, with one more score.
    pub(crate) fn add(
        &self,
        table: Table,
        file: &ScoreFile,
        score: &Score,
        replaces: Option<&Score>,
    ) -> Result<(), Error> {
        let path = self.path(table);
        let written = file.with_score(score, replaces).and_then(|bytes| files::replace(&path, &bytes));
        written.map_err(|error| Error::storage("write", &path, &error))
    }

    /// All that stands now in the tables of these lines.
    pub(crate) fn count_lines(&self, lines: &LineCounts) -> Result<LineCounts, Error> {
        let mut present = LineCounts::default();
        for table in lines.tables() {
            present.extend(self.load(table)?.scores().map(|score| (table, score.clone())));
        }
        Ok(present)
    }

    /// Adds and removes lines until each of these stands so many times.
    pub(crate) fn set_counts(&self, wanted: &LineCounts) -> Result<(), Error> {
        for table in wanted.tables() {
            let of_table = wanted.iter().filter(|((other, _), _)| *other == table);
            let (file, path) = (self.load(table)?, self.path(table));
            let bytes = file.with_counts(of_table.map(|((_, score), count)| (score, count)).collect());
            let written = bytes.and_then(|bytes| files::replace(&path, &bytes));
            written.map_err(|error| Error::storage("write", &path, &error))?;
        }
        Ok(())
    }

    /// Puts quotes around a name that reads right only because of its journal, before that journal goes away.
    pub(crate) fn make_unambiguous(&self, table: Table, score: &Score) -> Result<(), Error> {
        if !score_line::write(score).starts_with('"') {
            return Ok(());
        }
        let file = self.load(table)?;
        if file.literal_readings().any(|literal| literal == score) {
            self.add(table, &file, score, Some(score))?;
        }
        Ok(())
    }

    /// The answer to `scores`.
    pub(crate) fn report(&self, table: Table, all: bool) -> Result<ScoreTable, Error> {
        // Journals may have been copied in since the last look.
        self.recorded().retain(|_, is_recorded| *is_recorded);
        let (file, path) = (self.load(table)?, self.path(table));
        let scores = file.ranking().into_iter().take(if all { usize::MAX } else { TOP }).cloned().collect();
        let (mut unranked, mut warnings) = (file.ignored_lines(), Vec::new());
        for (number, text, explanation) in unranked.by_ref().take(MAX_WARNINGS) {
            let (path, text) = (path.display(), Invalid::quote(&text));
            warnings.push(format!(
                "{path}, line {number}: {text} {explanation}; it is kept as it is, and not ranked"
            ));
        }
        if let more @ 1.. = unranked.count() {
            warnings.push(format!("{}: {more} more lines are not ranked", path.display()));
        }
        let files = entries(&self.data)?;
        let mut tables: Vec<_> =
            files.iter().filter_map(|file| Table::of_file(file.file_name().to_str()?)).collect();
        tables.sort();
        Ok(ScoreTable { table, scores, tables, warnings, games: Vec::new() })
    }

    fn parse(&self, table: Table) -> Result<ScoreFile, Error> {
        let path = self.path(table);
        let bytes = files::read_stored(&path).map_err(|error| Error::storage("read", &path, &error))?;
        // A link to a file that is yet to be made is fine, as long as the folder for it is there.
        if bytes.is_empty()
            && path.read_link().is_ok_and(|to| !self.data.join(to).parent().is_some_and(Path::exists))
        {
            check_not_dangling(&path)?;
        }
        ScoreFile::parse(&bytes).map_err(|error| Error::storage("read", &path, &error))
    }

    /// Decides the lines that have two readings. Returns false if one of them has not been looked up yet.
    fn resolve(&self, table: Table, file: &mut ScoreFile) -> bool {
        let recorded = self.recorded();
        file.accept_recorded(|score| recorded.get(&key(table, score)) == Some(&true));
        file.literal_readings().all(|score| recorded.contains_key(&key(table, score)))
    }

    fn recorded(&self) -> MutexGuard<'_, RecordedLines> {
        self.recorded.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn path(&self, table: Table) -> PathBuf {
        self.data.join(table.file_name())
    }
}

fn key(table: Table, score: &Score) -> (Table, String) {
    (table, format!("{} {}", score.player, score.score))
}
