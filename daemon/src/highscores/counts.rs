//! How often each line stands in its table. A line does not say which game wrote it, so equal lines are counted.

use std::collections::{BTreeMap, BTreeSet};

use twenty48_shared::games::Table;
use twenty48_shared::protocol::Score;

type TableLine = (Table, Score);

#[derive(Clone, Default)]
pub(crate) struct LineCounts(BTreeMap<TableLine, usize>);

impl LineCounts {
    pub(crate) fn get(&self, line: &TableLine) -> usize {
        self.0.get(line).copied().unwrap_or(0)
    }

    /// Each of them once.
    pub(crate) fn lines(&self) -> impl Iterator<Item = &TableLine> {
        self.0.keys()
    }

    pub(crate) fn tables(&self) -> BTreeSet<Table> {
        self.lines().map(|&(table, _)| table).collect()
    }
}

/// Counts each line once more.
impl Extend<TableLine> for LineCounts {
    fn extend<T: IntoIterator<Item = TableLine>>(&mut self, lines: T) {
        lines.into_iter().for_each(|line| *self.0.entry(line).or_default() += 1);
    }
}

impl FromIterator<TableLine> for LineCounts {
    fn from_iter<T: IntoIterator<Item = TableLine>>(lines: T) -> Self {
        let mut counts = Self::default();
        counts.extend(lines);
        counts
    }
}

/// What happens to the lines of one table.
#[derive(Clone, Default)]
pub(crate) struct LineChanges {
    pub(crate) added: Vec<Score>,
    pub(crate) removed: Vec<Score>,
}

impl LineChanges {
    /// Makes a line that stands `present` times stand `wanted` times.
    pub(crate) fn change_count(&mut self, line: &Score, present: usize, wanted: usize) {
        let list = if wanted > present { &mut self.added } else { &mut self.removed };
        list.extend(std::iter::repeat_n(line.clone(), wanted.abs_diff(present)));
    }
}
