//! The change that a merge makes: journals under ids and names that are free here, and highscore lines.

use std::collections::{BTreeMap, HashMap};

use twenty48_shared::GameName;
use twenty48_shared::games::{Seed, Table};
use twenty48_shared::protocol::{Error, GameId, Merged};

use super::game_copy::GameCopy;
use super::other_folder::OtherFolder;
use super::plan::{MergedGame, Plan};
use super::scores::line_changes;
use crate::disk::{Stamp, now_ms};
use crate::highscores::LineChanges;
use crate::journal::{GameResult, Record, RivalLink};
use crate::saved_reviews::SavedReview;
use crate::store::baseline::Baseline;
use crate::store::change::{Arrival, Change, Halt, NewCurrent};
use crate::store::contents::Store;
use crate::store::names::make_unique;
use crate::store::transaction::Operation;
use crate::worker::ProgressReporter;

/// A higher id is not kept, so that one odd file cannot use up all ids.
const HIGHEST_KEPT_ID: u64 = u32::MAX as u64;

pub(crate) struct Merge {
    plan: Plan,
    lines: BTreeMap<Table, LineChanges>,
}

struct Incoming<'a> {
    copy: &'a GameCopy,
    id: GameId,
    name: GameName,
    /// The name that the user gave it, which `name` may have had to give up.
    chosen_name: Option<&'a GameName>,
    /// That of the journal of ours that it continues.
    replaces: Option<Stamp>,
}

impl Merge {
    /// This blocks.
    pub(crate) fn prepare(
        ours: &Baseline,
        others: &[OtherFolder],
        progress: &ProgressReporter,
    ) -> Result<Self, Error> {
        let mut plan = Plan::new(ours, others, progress)?;
        let lines = line_changes(ours, &plan, others)?;
        plan.report.scores = lines.values().map(|changes| changes.added.len()).sum();
        plan.report.warnings = others.iter().flat_map(|other| other.warnings.clone()).collect();
        // A review counts only beside its game, so it need not come in the same step.
        for other in others {
            let games = ours.results.all().chain(plan.incoming_results()).flat_map(GameResult::moments);
            SavedReview::copy(&other.folder, &ours.results.games.folder, games);
        }
        Ok(Self { plan, lines })
    }

    pub(crate) fn change(&self, store: &mut Store) -> Result<(Change, Merged), Halt> {
        let mut games = self.assign_ids(store)?;
        let replaced = self.plan.replaced_ids();
        // The first to ask for a name gets it, and no game of ours may lose its own.
        games.sort_by_key(|game| {
            store.catalog.entries.get(&game.id).is_none_or(|ours| ours.result.summary.name != game.name)
        });
        let taken = store.taken_names().filter(|(id, _)| !replaced.contains(id)).map(|(_, name)| name);
        make_unique(games.iter_mut().map(|game| &mut game.name).collect(), taken);

        let ids = ids_by_start(store, &games);
        let mut change = Change { lines: self.lines.clone(), ..Change::default() };
        change.results.added = self.plan.results.clone();
        change.results.merged =
            self.plan.incoming_results().filter(|result| result.counts()).cloned().collect();
        let mut report = self.plan.report.clone();
        for game in games {
            let path = store.folder.journal(game.id);
            let file = game.copy.file.clone();
            let records = game.further_records(&ids);
            let contents = Box::new(move || file.with_records(&records));
            change.files.push(match game.replaces {
                Some(expected) => Operation::Replace { path, expected, contents },
                None => Operation::Create { path, contents },
            });
            change.owed_scores.extend(game.copy.is_owed_a_score.then_some(game.id));
            if game.copy.is_current {
                change.current = Some(NewCurrent::IfThereIsNone(game.id));
            }
            if let Some(chosen) = game.chosen_name.filter(|&chosen| *chosen != game.name) {
                report
                    .warnings
                    .push(format!("a game here is named {chosen}, so the imported one is {}", game.name));
            }
            change.arrivals.push(Arrival { id: game.id, name: game.name, start: None });
        }
        Ok((change, report))
    }

    /// A new game keeps its id if no game here has ever had that or a higher one.
    fn assign_ids(&self, store: &mut Store) -> Result<Vec<Incoming<'_>>, Halt> {
        let mut free_ids = store.free_ids()?;
        let mut games = Vec::new();
        for MergedGame { copy, ours, .. } in &self.plan.games {
            let (id, name_giver, replaces) = match ours {
                Some(ours) => {
                    store.wait_for(ours.id)?;
                    let has_passed_name_on = copy.was_renamed && !copy.name_is_chosen;
                    (
                        ours.id,
                        if ours.name_is_chosen && !has_passed_name_on { ours } else { copy },
                        Some(ours.file.stamp),
                    )
                }
                None => {
                    let own = if copy.id.get() <= HIGHEST_KEPT_ID { copy.id.get() } else { 0 };
                    (free_ids.first_from(own)?, copy, None)
                }
            };
            let chosen_name = name_giver.name_is_chosen.then_some(name_giver.name());
            let name =
                chosen_name.cloned().unwrap_or_else(|| GameName::default_for(copy.result.summary.kind, id));
            games.push(Incoming { copy, id, name, chosen_name, replaces });
        }
        Ok(games)
    }
}

/// A race finds its rival by these, because a merge may give that game another id.
type IdsByStart = HashMap<(u64, Seed), GameId>;

fn ids_by_start(store: &Store, incoming: &[Incoming]) -> IdsByStart {
    let ours = store
        .catalog
        .entries
        .values()
        .map(|entry| &entry.result.summary)
        .map(|game| ((game.started_ms, game.seed), game.id));
    // A race that began in the same millisecond as its rival comes after it, and must not take its place.
    let incoming = incoming.iter().rev().map(|game| (&game.copy.result.summary, game.id));
    ours.chain(incoming.map(|(game, id)| ((game.started_ms, game.seed), id))).collect()
}

impl Incoming<'_> {
    /// What its journal gains here.
    fn further_records(&self, ids: &IdsByStart) -> Vec<(u64, Record)> {
        let rename = if self.chosen_name.is_some() { Record::Rename } else { Record::Release };
        let moved_rival = |link: RivalLink| {
            ids.get(&(link.started_ms, self.copy.result.summary.seed))
                .copied()
                .filter(|&rival| rival != link.id)
        };
        let records = [
            self.copy.rival.and_then(moved_rival).map(Record::Rival),
            // Its line has been merged with the others.
            self.copy.is_half_scored.then_some(Record::Scored),
            (self.name != self.copy.name_in_file(self.id)).then(|| rename(self.name.clone())),
        ];
        records
            .into_iter()
            .flatten()
            .map(|record| (now_ms(), record))
            .chain(self.copy.corrections.clone())
            .collect()
    }
}
