//! Merging the highscore lines.
//!
//! A line that stands in both folders counts as the same line, unless the results show that two games wrote it.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

use twenty48_shared::games::Table;
use twenty48_shared::protocol::{Error, Score};

use super::game_copy::GameCopy;
use super::other_folder::OtherFolder;
use super::plan::Plan;
use crate::highscores::LineChanges;
use crate::journal::{EndingId, GameResult, LatestCopies};
use crate::store::baseline::Baseline;

/// How often each line stands in one table.
type Counts<'a> = BTreeMap<&'a Score, usize>;

/// What our tables gain and lose.
pub(super) fn line_changes(
    baseline: &Baseline,
    plan: &Plan,
    others: &[OtherFolder],
) -> Result<BTreeMap<Table, LineChanges>, Error> {
    let replaced = plan.replaced_ids();
    let staying = baseline
        .results
        .all()
        .filter(|result| result.summary.id_if_present().is_none_or(|id| !replaced.contains(&id)));
    let merged: Vec<_> = staying.chain(plan.incoming_results()).collect();
    let latest = LatestCopies::among(merged.iter().copied());
    let mut tables: BTreeSet<_> =
        others.iter().flat_map(|other| &other.tables).map(|file| file.table).collect();
    tables.extend(plan.incoming_results().flat_map(|result| &result.lines).map(|(table, _)| *table));

    // The lines that have been replaced, or deleted with their games.
    let mut withdrawn: Vec<_> = merged.iter().flat_map(|result| result.former_lines.clone()).collect();
    for deletion in baseline.trash.deletions() {
        withdrawn.extend(
            baseline.trash.note_of(&deletion[0])?.scores.into_iter().map(|score| (score.table, score.line)),
        );
    }

    let mut all_changes = BTreeMap::new();
    for table in tables {
        let lines = MergedLines { table, latest: &latest };
        let present = count(baseline.scores(table)?);
        let ours = lines.brought_up_to_date(present.clone(), baseline.results.all());
        let known = lines.by_ending(baseline.results.all());
        let all = lines.by_ending(merged.iter().copied());
        let written_by_all = count(all.values().copied());
        let mut theirs = Vec::new();
        for other in others {
            for file in other.tables.iter().filter(|file| file.table == table) {
                let mut counts = lines.brought_up_to_date(count(&file.scores), other.results());
                for (_, line) in withdrawn.iter().filter(|(other, _)| file.is_copy && *other == table) {
                    let needed = written_by_all.get(line).copied().unwrap_or(0);
                    counts.entry(line).and_modify(|count| *count -= usize::from(*count > needed));
                }
                theirs.push(counts);
            }
            for GameCopy { result, .. } in other.games_ahead_of_tables() {
                theirs.push(lines.brought_up_to_date(count(result.line_in(table)), [result].into_iter()));
            }
        }
        let written_by_new =
            count(all.iter().filter(|(ending, _)| !known.contains_key(ending)).map(|(_, &line)| line));

        let mut copies_there = BTreeMap::<_, Vec<_>>::new();
        theirs
            .into_iter()
            .flatten()
            .for_each(|(line, count)| copies_there.entry(line).or_default().push(count));

        let mut changes = LineChanges::default();
        for line in BTreeSet::from_iter(present.keys().chain(ours.keys()).chain(copies_there.keys())) {
            let of = |counts: &Counts| counts.get(line).copied().unwrap_or(0);
            let there = || copies_there.get(line).into_iter().flatten().copied();
            // Each new game adds its line to ours. If that line came here without its game, the number of games that wrote
            // it is the limit.
            let one_for_each_game =
                of(&written_by_all).min(of(&ours) + of(&written_by_new).min(there().sum()));
            changes.change_count(
                line,
                of(&present),
                there().fold(of(&ours).max(one_for_each_game), usize::max),
            );
        }
        if !changes.added.is_empty() || !changes.removed.is_empty() {
            all_changes.insert(table, changes);
        }
    }
    Ok(all_changes)
}

fn count<'a>(lines: impl IntoIterator<Item = &'a Score>) -> Counts<'a> {
    let mut counts = Counts::new();
    lines.into_iter().for_each(|line| *counts.entry(line).or_default() += 1);
    counts
}

/// The lines that the games have in one table after the merge.
struct MergedLines<'a> {
    table: Table,
    latest: &'a LatestCopies<'a>,
}

impl<'a> MergedLines<'a> {
    /// The line that a game has, with the ending that has earned it. `None` if it is deleted here with its scores.
    fn of(&self, result: &'a GameResult) -> Option<(EndingId, &'a Score)> {
        let ending = |result: &GameResult| result.ending_in(Some(self.table)).map(|(ending, _)| ending);
        let latest = self.latest.with(ending(result)?)?;
        Some((ending(latest)?, latest.line_in(self.table).or(result.line_in(self.table))?))
    }

    fn by_ending(&self, results: impl Iterator<Item = &'a GameResult>) -> HashMap<EndingId, &'a Score> {
        results
            .filter(|result| result.line_in(self.table).is_some())
            .filter_map(|result| self.of(result))
            .collect()
    }

    /// The lines of one folder, with those of its games changed as the merge changes these games.
    fn brought_up_to_date(
        &self,
        mut counts: Counts<'a>,
        results: impl Iterator<Item = &'a GameResult>,
    ) -> Counts<'a> {
        let lines = results.filter_map(|result| Some((result.line_in(self.table)?, self.of(result))));
        let (current, outdated): (Vec<_>, Vec<_>) =
            lines.partition(|(line, merged)| merged.is_some_and(|(_, new)| new == *line));
        let mut endings: HashSet<_> =
            current.iter().filter_map(|(_, merged)| Some(merged.as_ref()?.0)).collect();
        let needed = count(current.iter().map(|(line, _)| *line));
        for (line, merged) in outdated {
            let is_there = counts.get(line).copied().unwrap_or(0) > needed.get(line).copied().unwrap_or(0);
            if is_there && merged.is_none_or(|(ending, _)| endings.insert(ending)) {
                counts.entry(line).and_modify(|count| *count -= 1);
                merged.into_iter().for_each(|(_, new)| *counts.entry(new).or_default() += 1);
            }
        }
        counts
    }
}
