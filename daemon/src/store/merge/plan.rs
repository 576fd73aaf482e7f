//! What becomes of each game of the other folder. This blocks, and writes nothing.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};

use twenty48_shared::protocol::{Error, ErrorCode};

use super::game_copy::GameCopy;
use super::other_folder::OtherFolder;
use crate::highscores::TableLine;
use crate::store::baseline::Baseline;
use crate::worker::ProgressReporter;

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

pub(super) struct Plan {
    /// In the order of their ids in the other folder.
    pub(super) games: Vec<(GameCopy, Decision)>,
    /// Lines of games in the other folder's trash that are deleted here too, or have another line here.
    pub(super) outdated_trash_lines: Vec<TableLine>,
}

impl Plan {
    pub(super) fn new(
        baseline: &Baseline,
        other: &OtherFolder,
        progress: &ProgressReporter,
    ) -> Result<Self, Error> {
        let trashed = GameCopy::read_trashed(&baseline.trash.files);
        let mut deleted: HashSet<_> = trashed.into_iter().map(|game| game.identity).collect();
        let mut ours = HashMap::<_, Vec<_>>::new();
        // Only those of our games are read that can be copies of one of theirs.
        let mut by_start = HashMap::<_, Vec<_>>::new();
        for identity in other.games.iter().chain(&other.trashed).map(|game| &game.identity) {
            by_start.entry((identity.started_ms, identity.seed)).or_default().push(identity);
        }
        let games = baseline.games.entries().map(|entry| &entry.summary);
        let candidates: Vec<_> =
            games.filter_map(|game| Some((game.id, by_start.get(&(game.started_ms, game.seed))?))).collect();
        for (done, &(id, identities)) in (0..).zip(&candidates) {
            progress.advance(done, candidates.len() as u64)?;
            match GameCopy::read(&baseline.games.folder.journal(id), id) {
                // It has been deleted since the baseline.
                Err(error) if error.code == ErrorCode::NoSuchGame => {
                    deleted.extend(identities.iter().copied().cloned())
                }
                Err(error) => return Err(error),
                Ok(copy) => ours.entry(copy.identity.clone()).or_default().push(copy),
            }
        }
        let is_outdated = |game: &GameCopy, line: &TableLine| match ours.get(&game.identity) {
            Some(copies) => copies.iter().all(|copy| !copy.lines.contains(line)),
            None => deleted.contains(&game.identity),
        };
        let outdated_trash_lines = other
            .trashed
            .iter()
            .flat_map(|game| game.lines.iter().filter(|line| is_outdated(game, line)))
            .cloned()
            .collect();

        // The other folder may hold several copies of a game too. The longest goes first, and covers the others.
        let mut theirs = other.games.clone();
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
        Ok(Self { games, outdated_trash_lines })
    }

    /// Our games whose journals are to be replaced.
    pub(super) fn replaced(&self) -> impl Iterator<Item = &GameCopy> {
        self.games.iter().filter_map(|(_, decision)| {
            if let Decision::Replace(ours) = decision { Some(&**ours) } else { None }
        })
    }
}

/// A copy that is to be replaced is taken out of `ours`.
fn decide(theirs: &GameCopy, ours: &mut Vec<GameCopy>, is_in_trash: bool) -> Result<Decision, Error> {
    // The closest copy is tried first.
    ours.sort_by_key(|copy| copy.play.steps.abs_diff(theirs.play.steps));
    for copy in ours.iter() {
        if copy.contains(theirs)? {
            return Ok(Decision::Skip { recorded_here: copy.lines.clone() });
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
    Ok(Decision::Add { recorded_here: ours.iter().flat_map(|copy| copy.lines.clone()).collect() })
}
