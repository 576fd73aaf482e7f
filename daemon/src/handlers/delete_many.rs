//! `delete_many`: deletes several games in one step, without loading them.

use std::collections::{HashMap, HashSet};

use twenty48_shared::protocol::{ChangedGames, Deleted, Error, GameId, Status, call};

use super::context::Context;
use super::delete::unfinished;
use crate::sessions::lock_for_replacement;
use crate::storage::{Removal, Scan, ScoreRemoval};

pub(super) async fn delete_many(cx: &Context, mut call: call::DeleteMany) -> Result<ChangedGames, Error> {
    let mut ids = HashSet::new();
    call.games.retain(|&id| ids.insert(id));
    if ids.is_empty() {
        return Ok(ChangedGames::default());
    }
    let (sessions, catalog) = (cx.sessions(), cx.daemon.catalog.lock().await?);
    let current = sessions.current().filter(|id| ids.contains(id));
    let mut locks = Vec::new();
    for &id in call.games.iter().filter(|&&id| sessions.is_in_use(id)) {
        locks.push(lock_for_replacement(sessions, id).await?);
    }
    let tables = if call.scores { Some(sessions.keeper.lock_tables().await?) } else { None };

    let (storage, removal) =
        (cx.daemon.storage.clone(), if call.purge { Removal::ForGood } else { Removal::ToTrash });
    let plan = move |scan: Scan| {
        let games = check(&scan, &call.games, call.yes)?;
        if call.scores {
            return Ok((games, ScoreRemoval::plan(&storage, &scan, &ids)?, Vec::new()));
        }
        let kept_lines = scan.recorded_scores.into_iter().filter(|(game, _)| ids.contains(game));
        Ok((games, ScoreRemoval::default(), kept_lines.map(|(_, line)| line).collect()))
    };
    let (games, score_removal, kept_lines) = cx.daemon.lookup.scan(&cx.progress, plan).await?;
    sessions.keeper.detach_lines(kept_lines).await;
    catalog.delete_all(&games, removal, score_removal.note(current)).await?;

    let scores = score_removal.line_count();
    let removed =
        catalog.change_files(move |storage| storage.highscores.set_counts(&score_removal.counts)).await;
    drop(tables);
    removed.map_err(|error| Error {
        message: format!("the games were deleted, but {}", error.message),
        ..error
    })?;
    Ok(ChangedGames { games, scores })
}

/// Fails unless every game may be deleted.
fn check(scan: &Scan, ids: &[GameId], even_if_unfinished: bool) -> Result<Vec<Deleted>, Error> {
    let by_id: HashMap<_, _> = scan.games.iter().map(|game| (game.id, game)).collect();
    let check = |&id: &GameId| match by_id.get(&id) {
        None => Err(Error::no_such_game(&id.into())),
        Some(game) if game.status != Status::Over && !even_if_unfinished => Err(unfinished(&game.name)),
        Some(game) => Ok(Deleted { id, name: game.name.clone() }),
    };
    ids.iter().map(check).collect()
}
