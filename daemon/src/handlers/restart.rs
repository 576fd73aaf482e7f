//! `restart`: finishes a game and starts one in its place, whole or not at all.
//!
//! It is noted in `pending/` first. Then the new game is stored and made current on disk, and last the old one is
//! ended. After a failure the earlier steps are taken back. After a crash the later ones are made, if the new game is
//! there.

use std::rc::Rc;

use twenty48_shared::GameName;
use twenty48_shared::games::Setup;
use twenty48_shared::protocol::{Error, GameId, GameReply, Origin, ScoreOptions, call};

use super::context::Context;
use super::new::random_seed;
use crate::sessions::{CatalogGuard, Change, Session};
use crate::storage::{NewGame, PendingWork, Place, Record, RivalLink, Storage};

pub(super) async fn restart(cx: &Context, call: call::Restart) -> Result<GameReply, Error> {
    let old = cx.open(call.game.as_ref()).await?;
    let catalog = cx.daemon.catalog.lock().await?;
    let old = cx.reopen(&old).await?;
    let game = successor(&old, call.same_seed)?;
    let old_id = old.id;
    let note = move |storage: &Storage| {
        let new = storage.free_id()?;
        storage.pending.add(PendingWork::Restart { old: old_id, new }).map(|()| new)
    };
    let new_id = catalog.change_files(note).await?;
    let new = catalog.create(game, Place::Background).await;
    let new = complete_or_undo(cx, &catalog, &old, new_id, new).await?;
    if old.history().daily().is_some() && new.history().daily().is_none() {
        new.warn([format!(
            "this is no daily game; for a second try of that, run: 2048 restart {old_id} --same-seed"
        )]);
    }
    Ok(cx.reply(&new))
}

/// A race always has the same seed again, because other tiles would make it no race.
fn successor(old: &Session, same_seed: bool) -> Result<NewGame, Error> {
    let (is_race, old) = (old.is_race(), old.history());
    let (setup, name) = (old.setup(), old.name_is_chosen.then(|| old.name.clone()));
    let chosen = old.summary().chosen_score_options();
    if !same_seed && !is_race {
        let setup = Setup::new(setup.kind(), setup.options(), random_seed()?)?;
        return Ok(NewGame { score_options: chosen, ..NewGame::new(setup, Origin::New, name) });
    }
    let origin = if old.daily().is_some() { Origin::Daily } else { Origin::New };
    Ok(NewGame {
        second_try: !chosen.unranked && !is_race,
        score_options: ScoreOptions { unranked: true, ..chosen },
        rival: old.rival.filter(|_| is_race).map(|link| RivalLink { live: false, ..link }),
        ..NewGame::new(setup.clone(), origin, name)
    })
}

pub(super) async fn recover_restart(cx: &Context, old: GameId, new_id: GameId) -> Result<(), Error> {
    let catalog = cx.daemon.catalog.lock().await?;
    let (old, new) = (cx.open(Some(&old.into())).await?, cx.open(Some(&new_id.into())).await);
    complete_or_undo(cx, &catalog, &old, new_id, new).await.map(drop)
}

async fn complete_or_undo(
    cx: &Context,
    catalog: &CatalogGuard<'_>,
    old: &Session,
    new_id: GameId,
    new: Result<Rc<Session>, Error>,
) -> Result<Rc<Session>, Error> {
    let (old_id, work) = (old.id, PendingWork::Restart { old: old.id, new: new_id });
    let is_current = cx.sessions().current().is_some_and(|current| current == old_id || current == new_id);
    let outcome = match &new {
        Ok(new) => replace(cx, catalog, old, new, is_current).await,
        Err(error) => Err(error.clone()),
    };
    if outcome.is_err() {
        if let Some(new) = new.as_ref().ok().filter(|new| new.history().rev == 0) {
            catalog.discard(new).await;
        }
        if is_current {
            cx.sessions().set_current(Some(old_id));
            // If this fails the note stays, so that the next daemon makes the old game current again.
            catalog.change_files(move |storage| storage.state.revert_current(old_id)).await?;
        }
    }
    if let Err(error) = catalog.change_files(move |storage| storage.pending.remove(work)).await {
        tracing::warn!("{error}");
    }
    outcome.and(new)
}

async fn replace(
    cx: &Context,
    catalog: &CatalogGuard<'_>,
    old: &Session,
    new: &Session,
    is_current: bool,
) -> Result<(), Error> {
    let (sessions, new_id) = (cx.sessions(), new.id);
    let default_name =
        old.history().name_is_chosen.then(|| GameName::default_for(old.history().setup().kind(), old.id));
    let spare_name = match default_name {
        Some(name) => Some(cx.daemon.lookup.free_name(&name, Some(old.id), &cx.progress).await?),
        None => None,
    };
    if is_current {
        catalog.change_files(move |storage| storage.state.set_current(new_id)).await?;
    }
    let old = cx.reopen(old).await?;
    spare_name.iter().for_each(|name| catalog.note_name(name, old.id));
    let finish = (!old.history().is_over()).then_some(Record::Finish);
    // The lock keeps a request that waits for the old game from getting it before the new one has taken its place.
    let lock = sessions.lock(&old);
    sessions
        .commit_ending(&old, Change::of(finish.into_iter().chain(spare_name.map(Record::Release))))
        .await?;
    drop(lock);
    sessions.subscribers.transfer(old.id, new_id);
    if is_current {
        sessions.set_current(Some(new_id));
    }
    sessions.commit(new, Change::default())
}
