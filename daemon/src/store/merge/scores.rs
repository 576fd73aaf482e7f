//! Merging the highscore lines.
//!
//! A line that stands in both folders counts as the same line, unless the journals show that two games wrote it.

use std::collections::{BTreeMap, HashSet};

use twenty48_shared::games::Table;
use twenty48_shared::protocol::Error;

use super::plan::{Decision, Plan};
use crate::highscores::{LineChanges, LineCounts, TableLine};
use crate::store::baseline::Baseline;

/// What the journals say of the lines.
#[derive(Default)]
struct Recorded {
    /// By all games that we have after the merge.
    in_all: LineCounts,
    /// By the games that come from the other folder, and not by our copies of them.
    new: LineCounts,
    /// Lines of the other folder whose game is deleted here, or has another line here.
    outdated_there: LineCounts,
    /// Lines of ours whose game has another line in the copy that continues it.
    outdated_here: LineCounts,
}

/// What our tables gain and lose.
pub(super) fn line_changes(
    baseline: &Baseline,
    plan: &Plan,
    their_lines: &LineCounts,
) -> Result<BTreeMap<Table, LineChanges>, Error> {
    let recorded = recorded_lines(plan, baseline);
    let lines: LineCounts = their_lines.lines().chain(recorded.outdated_here.lines()).cloned().collect();
    let present = baseline.count_lines(lines.tables())?;
    let mut changes = BTreeMap::<Table, LineChanges>::new();
    for line in lines.lines() {
        let here = present.get(line);
        let there = their_lines.get(line);
        let ours = here.saturating_sub(recorded.outdated_here.get(line));
        let theirs = there.saturating_sub(recorded.outdated_there.get(line));
        // Each new game adds its line to ours. If that line came here without its game, the number of games that wrote
        // it is the limit.
        let one_for_each_game = recorded.in_all.get(line).min(here + recorded.new.get(line).min(there));
        let count = ours.max(theirs).max(one_for_each_game);
        if count != here {
            changes.entry(line.0).or_default().change_count(&line.1, here, count);
        }
    }
    Ok(changes)
}

fn recorded_lines(plan: &Plan, baseline: &Baseline) -> Recorded {
    let mut recorded = Recorded::default();
    let replaced: HashSet<_> = plan.replaced().map(|game| game.id).collect();
    let staying = baseline.games.entries().filter(|entry| !replaced.contains(&entry.summary.id));
    recorded.in_all.extend(staying.flat_map(|entry| entry.lines.clone()));
    recorded.outdated_there.extend(plan.outdated_trash_lines.clone());
    for (theirs, decision) in &plan.games {
        match decision {
            Decision::Add { recorded_here } => {
                recorded.in_all.extend(theirs.lines.clone());
                recorded.new.extend(without(&theirs.lines, recorded_here));
            }
            Decision::Replace(ours) => {
                recorded.in_all.extend(theirs.lines.clone());
                recorded.new.extend(without(&theirs.lines, &ours.lines));
                let has_successor = |line: &TableLine| theirs.lines.iter().any(|(table, _)| *table == line.0);
                recorded.outdated_here.extend(without(&ours.lines, &theirs.lines).filter(has_successor));
            }
            Decision::Skip { recorded_here } => {
                recorded.outdated_there.extend(without(&theirs.lines, recorded_here))
            }
            Decision::LeaveDeleted => recorded.outdated_there.extend(theirs.lines.clone()),
        }
    }
    recorded
}

fn without<'a>(lines: &'a [TableLine], others: &'a [TableLine]) -> impl Iterator<Item = TableLine> + 'a {
    lines.iter().filter(|line| !others.contains(line)).cloned()
}
