//! The trash: `delete`, `delete_many`, `purge`, `restore` and `list_deleted`.

use std::collections::HashSet;

use twenty48_shared::Invalid;
use twenty48_shared::protocol::{
    ChangedGames, Deleted, DeletedGames, Error, ErrorCode, GameId, GameRef, Restored, call,
};

use crate::context::{Context, Json};
use crate::store::{Change, Deletion, Halt, Restoration, Store};
use crate::worker::on_worker_thread;

pub(crate) async fn delete(cx: &Context, call: call::Delete) -> Result<Deleted, Error> {
    let game = call.game.ok_or_else(|| Invalid::new("delete needs the parameter 'game'"))?;
    let how = Deletion { even_if_unfinished: call.yes, ..Deletion::default() };
    Ok(delete_games(cx, how, |store| Ok(vec![id_to_delete(store, &game)?])).await?.games.swap_remove(0))
}

pub(crate) async fn delete_many(cx: &Context, mut call: call::DeleteMany) -> Result<ChangedGames, Error> {
    let mut seen = HashSet::new();
    call.games.retain(|&id| seen.insert(id));
    let how = Deletion {
        even_if_unfinished: call.yes,
        with_scores: call.scores,
        for_good: call.purge,
        is_disk_full: false,
    };
    delete_games(cx, how, |store| store.rescan().map(|()| call.games.clone())).await
}

/// Deletes a game for good, whether it is in the trash or not.
pub(crate) async fn purge(cx: &Context, call: call::Purge) -> Result<Deleted, Error> {
    let game = call.game.ok_or_else(|| Invalid::new("purge needs the parameter 'game'"))?;
    let live = match call.deleted {
        true => None,
        false => match cx.read(|store| id_to_delete(store, &game)).await {
            Err(error) if error.code == ErrorCode::NoSuchGame => None,
            found => Some(found?),
        },
    };
    let trash = cx.owner().trash().await?;
    let wanted = game.clone();
    let ((trashed, unreadable), trash) = on_worker_thread(move || Ok((trash.find(&wanted), trash))).await?;
    if let GameRef::Name(name) = &game
        && trashed.len() + live.iter().len() > 1
    {
        let ids = live.into_iter().chain(trashed.iter().map(|file| file.id));
        return Err(Error::ambiguous_name(name, ids)
            .hint("give the id instead; see the trash with: 2048 list --deleted"));
    }
    if let Some(id) = live {
        let how = Deletion { even_if_unfinished: call.yes, for_good: true, ..Deletion::default() };
        return Ok(delete_games(cx, how, |store| Ok(vec![store.open(id)?.id()])).await?.games.swap_remove(0));
    }
    let file =
        trashed.into_iter().next().ok_or_else(|| unreadable.unwrap_or_else(|| Error::no_such_game(&game)))?;
    let (name, file) =
        on_worker_thread(move || Ok((file.read().map(|game| game.summary.name), file))).await?;
    let name = match name {
        Err(error) if error.code == ErrorCode::Damaged => format!("damaged-{}", file.id).parse()?,
        name => name?,
    };
    cx.owner()
        .change(&cx.progress, |store| Ok((store.purge(&trash, &file)?, |_: &mut Store| Ok(()))))
        .await?;
    Ok(Deleted { id: file.id, name })
}

/// Deleting the wrong game does the most harm, so a name is looked up afresh.
fn id_to_delete(store: &mut Store, game: &GameRef) -> Result<GameId, Halt> {
    if let GameRef::Name(_) = game {
        store.rescan()?;
    }
    Ok(store.game(Some(game))?.id())
}

async fn delete_games(
    cx: &Context,
    how: Deletion,
    choose: impl Fn(&mut Store) -> Result<Vec<GameId>, Halt>,
) -> Result<ChangedGames, Error> {
    let delete = async |how| {
        let step = |store: &mut Store| {
            let ids = choose(store)?;
            let (change, report) = store.delete(&ids, how)?;
            Ok((change, |_: &mut Store| Ok(report)))
        };
        cx.owner().change(&cx.progress, step).await
    };
    if how.with_scores {
        cx.owner().store_owed_results().await?;
    }
    cx.owner().expire_trash().await;
    let deleted = match delete(how).await {
        // Deleting is how a full disk gets room again.
        Err(error) if error.is_disk_full() && !how.with_scores => {
            delete(Deletion { is_disk_full: true, ..how }).await.map_err(|error| {
                if how.for_good || cx.owner().folder.trash().is_dir() {
                    return error;
                }
                let way_out = error.hint.clone().unwrap_or("try again".into());
                error.hint(format!("{way_out}, or delete it for good with --purge"))
            })
        }
        outcome => outcome,
    };
    // On a full disk, the deletion may have made room for its results.
    let _ = cx.owner().store_owed_results().await;
    deleted
}

pub(crate) async fn restore(cx: &Context, call: call::Restore) -> Result<Restored, Error> {
    let progress = cx.progress.clone();
    let prepare = move |ours: &_| Restoration::prepare(ours, call.game.as_ref(), &progress);
    let report = cx.owner().prepared_change(&cx.progress, prepare, Restoration::change).await?;
    let mut game = cx.change(|store| Ok(Change::none(store.open(report.main_game)?.id()))).await?;
    game.warnings.extend(report.warnings);
    Ok(Restored { all: report.all, game })
}

pub(crate) async fn list_deleted(cx: &Context) -> Result<Json, Error> {
    let trash = cx.owner().trash().await?;
    let progress = cx.progress.clone();
    let json = on_worker_thread(move || {
        let mut list = DeletedGames::default();
        for (done, file) in (0..).zip(&trash.files) {
            progress.advance(done, trash.files.len() as u64)?;
            match file.read() {
                Ok(game) => list.games.push(game),
                Err(error) => list.warnings.push(error.message),
            }
        }
        Ok(Json::of(list))
    });
    cx.long_answer(json.await?)
}
