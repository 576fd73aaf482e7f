//! What becomes of each game of the other folder. Nothing here writes.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};

use twenty48_shared::protocol::{Error, ErrorCode, GameId, Merged, Summary};

use super::game_copy::{GameCopy, Identity};
use super::other_folder::OtherFolder;
use crate::progress::ProgressReporter;
use crate::storage::data_folder::Storage;
use crate::storage::highscores::{LineCounts, TableLine};

pub(super) enum Decision {
    /// It is new here, or has parted from our copies of it, which have recorded these lines.
    Add {
        recorded_here: Vec<TableLine>,
    },
    /// It continues this copy of ours, and takes its place.
    Replace(Box<GameCopy>),
    /// We have it at least as far, and our copy has recorded these lines.
    Skip {
        recorded_here: Vec<TableLine>,
    },
    LeaveDeleted,
}

pub(crate) struct MergePlan {
    /// In the order of their ids in the other folder.
    pub(super) games: Vec<(GameCopy, Decision)>,
    pub(super) scores: LineCounts,
    /// Lines of games in the other folder's trash that are deleted here too, or have another line here.
    pub(super) outdated_trash_lines: Vec<TableLine>,
    /// These two have the ids of the other folder.
    pub(super) unrecorded: Vec<GameId>,
    pub(super) current: Option<GameId>,
    warnings: Vec<String>,
}

impl MergePlan {
    pub(crate) fn new(
        storage: &Storage,
        other: OtherFolder,
        our_games: &[Summary],
        progress: &ProgressReporter,
    ) -> Result<Self, Error> {
        let OtherFolder { games: mut theirs, trashed, scores, unrecorded, current, warnings, .. } = other;
        let mut ours = copies_with_seeds_of(storage, theirs.iter().chain(&trashed), our_games, progress)?;
        let deleted: HashSet<_> =
            GameCopy::read_trashed(&storage.trash.files()?).into_iter().map(|game| game.identity).collect();
        let is_outdated = |game: &GameCopy, line: &TableLine| match ours.get(&game.identity) {
            Some(copies) => copies.iter().all(|copy| !copy.scores.contains(line)),
            None => deleted.contains(&game.identity),
        };
        let outdated_trash_lines = trashed
            .iter()
            .flat_map(|game| game.scores.iter().filter(|line| is_outdated(game, line)))
            .cloned()
            .collect();

        // The other folder may hold several copies of a game too. The longest goes first, and covers the others.
        theirs.sort_by_key(|game| Reverse(game.play.steps));
        let mut games = Vec::new();
        for game in theirs {
            let copies = ours.entry(game.identity.clone()).or_default();
            let decision = decide(&game, copies, deleted.contains(&game.identity))?;
            if matches!(decision, Decision::Add { .. } | Decision::Replace(_)) {
                copies.push(game.clone());
            }
            games.push((game, decision));
        }
        games.sort_by_key(|(game, _)| game.id);
        Ok(Self { games, scores, outdated_trash_lines, unrecorded, current, warnings })
    }

    /// Our games whose journals are to be replaced.
    pub(crate) fn replaced_ids(&self) -> Vec<GameId> {
        let replaced = |(_, decision): &(_, Decision)| match decision {
            Decision::Replace(ours) => Some(ours.id),
            _ => None,
        };
        self.games.iter().filter_map(replaced).collect()
    }

    /// Fails if somebody has played one of those games since the plan was made.
    pub(crate) fn check_still_holds(&self) -> Result<(), Error> {
        for (_, decision) in &self.games {
            if let Decision::Replace(ours) = decision
                && GameCopy::read(&ours.path, ours.id)?.play != ours.play
            {
                return Err(changed_meanwhile(ours.name.as_str()));
            }
        }
        Ok(())
    }

    /// Without the count of highscore lines.
    pub(crate) fn report(&self) -> Merged {
        let mut report = Merged { warnings: self.warnings.clone(), ..Merged::default() };
        for (_, decision) in &self.games {
            *match decision {
                Decision::Add { .. } => &mut report.added,
                Decision::Replace(_) => &mut report.updated,
                Decision::Skip { .. } => &mut report.unchanged,
                Decision::LeaveDeleted => &mut report.deleted,
            } += 1;
        }
        report
    }
}

pub(super) fn changed_meanwhile(what: &str) -> Error {
    Error::new(ErrorCode::Failed, format!("{what} has changed during the import"))
        .hint("run the import again")
}

/// Only those of our games are read that can be copies of one of `theirs`.
fn copies_with_seeds_of<'a>(
    storage: &Storage,
    theirs: impl Iterator<Item = &'a GameCopy>,
    our_games: &[Summary],
    progress: &ProgressReporter,
) -> Result<HashMap<Identity, Vec<GameCopy>>, Error> {
    let seeds: HashSet<_> = theirs.map(|game| game.identity.seed).collect();
    let ids: Vec<_> =
        our_games.iter().filter(|game| seeds.contains(&game.seed)).map(|game| game.id).collect();
    let mut copies = HashMap::<_, Vec<_>>::new();
    for (done, &id) in (0..).zip(&ids) {
        progress.advance(done, ids.len() as u64)?;
        let copy = GameCopy::read(&storage.games.path(id), id)?;
        copies.entry(copy.identity.clone()).or_default().push(copy);
    }
    Ok(copies)
}

/// A copy that is to be replaced is taken out of `ours`.
fn decide(theirs: &GameCopy, ours: &mut Vec<GameCopy>, is_in_trash: bool) -> Result<Decision, Error> {
    // The closest copy is tried first.
    ours.sort_by_key(|copy| copy.play.steps.abs_diff(theirs.play.steps));
    for copy in ours.iter() {
        if copy.contains(theirs)? {
            return Ok(Decision::Skip { recorded_here: copy.scores.clone() });
        }
    }
    for index in 0..ours.len() {
        if theirs.contains(&ours[index])? {
            return Ok(Decision::Replace(Box::new(ours.remove(index))));
        }
    }
    if is_in_trash {
        return Ok(Decision::LeaveDeleted);
    }
    Ok(Decision::Add { recorded_here: ours.iter().flat_map(|copy| copy.scores.clone()).collect() })
}
