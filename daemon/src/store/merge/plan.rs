//! What becomes of each game and each result of the other folders. This blocks, and writes nothing.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};

use twenty48_shared::protocol::{Error, ErrorCode, GameId, Merged};

use super::game_copy::GameCopy;
use super::other_folder::OtherFolder;
use crate::journal::{GameResult, Identity, ResultsByGame};
use crate::store::baseline::Baseline;
use crate::worker::ProgressReporter;

/// One game after the merge. Copies that went on with different moves are different games.
pub(super) struct MergedGame {
    pub(super) copy: GameCopy,
    /// Our copy before the merge, if we had one.
    pub(super) ours: Option<GameCopy>,
    is_changed: bool,
}

pub(super) struct Plan {
    /// Those that are new or changed, in the order of their ids in the other folder.
    pub(super) games: Vec<MergedGame>,
    /// Of games that were deleted there, and have achieved something that we do not know of.
    pub(super) results: Vec<GameResult>,
    /// With the counts of the games.
    pub(super) report: Merged,
}

impl Plan {
    pub(super) fn new(
        baseline: &Baseline,
        others: &[OtherFolder],
        progress: &ProgressReporter,
    ) -> Result<Self, Error> {
        let mut theirs: Vec<_> = others.iter().flat_map(|other| &other.games).collect();
        let trashed = baseline.trash.files.iter().filter(|file| file.path.is_file());
        let trashed: Vec<_> = trashed.filter_map(|file| GameCopy::read(&file.path, file.id).ok()).collect();
        let mut in_trash = HashMap::<_, Vec<_>>::new();
        trashed.iter().for_each(|copy| in_trash.entry(copy.result.identity()).or_default().push(copy));
        let their_results = || others.iter().flat_map(OtherFolder::results);
        let identities: HashSet<_> = their_results().map(GameResult::identity).collect();
        let mut just_deleted = HashSet::new();
        let mut games = our_copies(baseline, &identities, &mut just_deleted, progress)?;

        // The longest copy of a game goes first, and covers the others.
        theirs.sort_by_key(|game| Reverse(game.steps()));
        let mut left_in_trash = Vec::new();
        let mut unchanged = HashSet::new();
        for &game in &theirs {
            let identity = game.result.identity();
            let copies = games.entry(identity).or_default();
            match related_copy(copies, game)? {
                Some(related) if game.is_preferred_to(&related.copy) => {
                    related.copy = game.clone();
                    related.is_changed = true;
                }
                Some(related) => unchanged.extend(related.ours.as_ref().map(|ours| ours.id)),
                None if just_deleted.contains(&identity) => left_in_trash.push(&game.result),
                None if in_trash
                    .get(&identity)
                    .into_iter()
                    .flatten()
                    .any(|copy| copy.contains(game).unwrap_or(true)) =>
                {
                    left_in_trash.push(&game.result)
                }
                None => copies.push(MergedGame { copy: game.clone(), ours: None, is_changed: true }),
            }
        }
        let all = ResultsByGame::new(baseline.results.all().chain(their_results()));
        let mut games: Vec<_> = games.into_values().flatten().collect();
        games.retain_mut(|game| game.copy.take_later_player(&all) || game.is_changed);
        games.sort_by_key(|game| (game.copy.id, game.copy.file.path.clone()));
        let added = games.iter().filter(|game| game.ours.is_none()).count();
        let mut report = Merged { added, deleted: left_in_trash.len(), ..Merged::default() };
        report.updated = games.len() - report.added;
        games.iter().flat_map(|game| &game.ours).for_each(|ours| _ = unchanged.remove(&ours.id));
        report.unchanged = unchanged.len();

        // A game that stays in our trash may have a later name there.
        let left = left_in_trash.into_iter().filter(|result| result.counts());
        let theirs = others.iter().flat_map(|other| &other.deleted).chain(left);
        let results = new_results(baseline, theirs, &games, &trashed, &all);
        report.results = results.len();
        Ok(Self { games, results, report })
    }

    /// Our games whose journals are to be replaced.
    pub(super) fn replaced_ids(&self) -> HashSet<GameId> {
        self.games.iter().filter_map(|game| Some(game.ours.as_ref()?.id)).collect()
    }

    /// Of the games that are new or changed, whether they come with a journal or not.
    pub(super) fn incoming_results(&self) -> impl Iterator<Item = &GameResult> {
        self.games.iter().map(|game| &game.copy.result).chain(&self.results)
    }
}

/// The results to store: those of their deleted games that tell us something new, and those of ours that get a later name.
fn new_results<'a>(
    baseline: &Baseline,
    theirs: impl Iterator<Item = &'a GameResult>,
    games: &[MergedGame],
    trashed: &[GameCopy],
    all: &ResultsByGame,
) -> Vec<GameResult> {
    let mut known =
        ResultsByGame::new(baseline.results.all().chain(games.iter().map(|game| &game.copy.result)));
    let deleted_with_scores =
        ResultsByGame::new(trashed.iter().map(|copy| &copy.result).filter(|result| !known.covers(result)));
    let wanted = theirs
        .filter(|result| !deleted_with_scores.copies_of(result).any(|ours| ours.has_achieved_all_of(result)));
    // The id of a game there may be that of another game here.
    let wanted = wanted.map(|result| result.clone().deleted_as(GameId::NONE));
    let mut candidates: Vec<_> = baseline.results.deleted.iter().cloned().chain(wanted).collect();
    candidates.iter_mut().for_each(|result| _ = result.take_later_player(all.copies_of(result)));
    candidates.sort_by_key(|result| Reverse(result.version()));
    let mut results = Vec::new();
    for result in &candidates {
        if !known.covers(result) {
            known.insert(result);
            results.push(result.clone());
        }
    }
    results
}

/// Only those of our games are read that are copies of one of theirs. `just_deleted` gets those that have gone since the
/// baseline.
fn our_copies(
    baseline: &Baseline,
    wanted: &HashSet<Identity>,
    just_deleted: &mut HashSet<Identity>,
    progress: &ProgressReporter,
) -> Result<HashMap<Identity, Vec<MergedGame>>, Error> {
    let ours = &baseline.results.games;
    let candidates: Vec<_> = ours.entries().filter(|result| wanted.contains(&result.identity())).collect();
    let mut games = HashMap::<_, Vec<_>>::new();
    for (done, result) in (0..).zip(&candidates) {
        progress.advance(done, candidates.len() as u64)?;
        let id = result.summary.id;
        let copy = match GameCopy::read(&ours.folder.journal(id), id) {
            Err(error) if error.code == ErrorCode::NoSuchGame => {
                just_deleted.insert(result.identity());
                continue;
            }
            copy => copy?,
        };
        games.entry(result.identity()).or_default().push(MergedGame {
            ours: Some(copy.clone()),
            copy,
            is_changed: false,
        });
    }
    Ok(games)
}

/// The closest game that has all that `theirs` has played, or else the closest that `theirs` continues.
fn related_copy<'a>(
    games: &'a mut [MergedGame],
    theirs: &GameCopy,
) -> Result<Option<&'a mut MergedGame>, Error> {
    games
        .sort_by_key(|game| (game.copy.steps() < theirs.steps(), game.copy.steps().abs_diff(theirs.steps())));
    for game in games {
        if game.copy.contains(theirs)? || theirs.contains(&game.copy)? {
            return Ok(Some(game));
        }
    }
    Ok(None)
}
