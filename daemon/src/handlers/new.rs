//! `new`: starts a game.

use std::rc::Rc;

use twenty48_shared::games::{Kind, Options, Seed, Setup};
use twenty48_shared::protocol::{Error, ErrorCode, GameId, GameReply, Origin, call};
use twenty48_shared::{GameName, PlayerName};

use super::context::Context;
use crate::sessions::{Access, CatalogGuard, Freshness, Session};
use crate::storage::{NewGame, Place};

pub(super) async fn new(cx: &Context, call: call::New) -> Result<GameReply, Error> {
    let score_options = call.score_options;
    score_options.player.as_ref().map_or(Ok(()), PlayerName::check_new)?;
    let setup = Setup::new(call.kind, &call.options, call.seed.map_or_else(random_seed, Ok)?)?;
    let catalog = lock_folder_for_name(cx, call.name.as_ref(), None).await?;
    let place = if call.background { Place::Background } else { Place::Current };
    let game = NewGame { score_options, ..NewGame::new(setup, Origin::New, call.name) };
    let session = catalog.create(game, place).await?;
    Ok(cx.reply(&session))
}

/// Starts a classic game, unless another request has just done so. The game may be changed until the next `await`.
pub(super) async fn current_or_new_game(cx: &Context) -> Result<Rc<Session>, Error> {
    let catalog = cx.daemon.catalog.lock().await?;
    if let Some(session) = cx.find(None, Access::Write).await? {
        return Ok(session);
    }
    let setup = Setup::new(Kind::default(), &Options::default(), random_seed()?)?;
    let session = catalog.create(NewGame::new(setup, Origin::New, None), Place::Current).await?;
    cx.reopen(&session).await
}

/// Locks the folder, and fails unless the name is free or belongs to `owner`.
pub(super) async fn lock_folder_for_name<'a>(
    cx: &'a Context,
    name: Option<&GameName>,
    owner: Option<GameId>,
) -> Result<CatalogGuard<'a>, Error> {
    let Some(name) = name else { return cx.daemon.catalog.lock().await };
    // The first check may scan every journal, so it comes before the lock. The second sees what happened since.
    cx.daemon.lookup.check_name(name, owner, Freshness::Cached, &cx.progress).await?;
    let catalog = cx.daemon.catalog.lock().await?;
    cx.daemon.lookup.check_name(name, owner, Freshness::Cached, &cx.progress).await?;
    Ok(catalog)
}

pub(super) fn random_seed() -> Result<Seed, Error> {
    getrandom::u64().map(Seed::from_bits).map_err(|error| {
        Error::new(ErrorCode::Failed, format!("the system gives no random seed: {error}")).hint("pass --seed")
    })
}
