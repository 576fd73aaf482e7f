//! `race`: starts a game with the options and the seed of another, and a link to it.

use std::rc::Rc;

use twenty48_shared::Invalid;
use twenty48_shared::games::{Setup, Table};
use twenty48_shared::protocol::{
    Error, ErrorCode, GameId, GameReply, Games, Origin, ScoreOptions, Status, Summary, call,
};

use super::context::Context;
use super::scores::chosen_table;
use crate::jobs::{CheckedImport, Upload, table_of_records};
use crate::sessions::{CatalogGuard, Session, Transition};
use crate::storage::{NewGame, Place, RivalLink};

pub(super) async fn race(cx: &Context, call: call::Race) -> Result<GameReply, Error> {
    let rival = match (call.rival, call.text) {
        (Some(_), Some(_)) => return Err(Invalid::new("race takes 'rival' or 'text', and not both").into()),
        (None, Some(text)) => return race_export(cx, &text).await,
        (Some(rival), None) => rival,
        (None, None) => best_game(cx).await?.into(),
    };
    let rival = cx.open(Some(&rival)).await?;
    let racer = start(cx, &cx.daemon.catalog.lock().await?, &rival).await?;
    Ok(cx.reply(&racer))
}

/// The export becomes a game like any other import, unless it has been imported before.
async fn race_export(cx: &Context, text: &str) -> Result<GameReply, Error> {
    let mut upload = cx.upload.replace(Upload::new(&cx.daemon.transfers));
    upload.add(text)?;
    let CheckedImport { first, others, mut warnings } =
        cx.daemon.importer.check(upload, None, &cx.progress).await?;
    check_can_be_raced(first.timeline.setup())?;
    warnings
        .extend((!others.is_empty()).then(|| "the file has several games, and you race the first".into()));
    let earlier = earlier_import(cx, &first).await?;
    let catalog = cx.daemon.catalog.lock().await?;
    let rival = match &earlier {
        Some(rival) => rival.clone(),
        None => catalog.create(first, Place::Background).await?,
    };
    let racer = start(cx, &catalog, &rival).await;
    if racer.is_err() && earlier.is_none() {
        catalog.discard(&rival).await;
    } else if earlier.is_none() {
        cx.sessions().commit(&rival, Transition::Pause.into())?;
    }
    let racer = racer?;
    racer.warn(warnings);
    Ok(cx.reply(&racer))
}

async fn earlier_import(cx: &Context, game: &NewGame) -> Result<Option<Rc<Session>>, Error> {
    let (setup, moves) = (game.timeline.setup(), game.timeline.played());
    let wanted =
        (Origin::Import, setup.seed(), moves.len(), game.times.iter().flat_map(|times| times.gaps()).sum());
    let find = move |all: Games| {
        let mut games = all.games.into_iter();
        games.find(|game| (game.origin, game.seed, game.moves, game.played_ms) == wanted).map(|game| game.id)
    };
    let Some(id) = cx.daemon.lookup.with_all_games(&cx.progress, find).await? else { return Ok(None) };
    let is_same = |other: &Rc<Session>| {
        let other = &other.history().timeline;
        (other.setup().kind(), other.setup().options(), other.played())
            == (setup.kind(), setup.options(), moves)
    };
    Ok(cx.open(Some(&id.into())).await.ok().filter(is_same))
}

/// The best score in the table of the current game, or else in the main one. A game that has ended comes first.
async fn best_game(cx: &Context) -> Result<GameId, Error> {
    let table = chosen_table(cx, None, None).await.unwrap_or(Table::MAIN).with_assistance(false);
    let find = move |all: Games| {
        let best_in = |table| {
            let fits = |game: &&Summary| table_of_records(game) == Some(table) && game.top_tile.is_some();
            let games = all.games.iter().filter(fits);
            games.max_by_key(|game| (game.status == Status::Over, game.score)).map(|game| game.id)
        };
        best_in(table).or_else(|| best_in(Table::MAIN))
    };
    cx.daemon.lookup.with_all_games(&cx.progress, find).await?.ok_or_else(|| {
        Error::new(ErrorCode::NoSuchGame, "you have no best game to race yet")
            .hint("first play a game that is not assisted")
    })
}

async fn start(cx: &Context, catalog: &CatalogGuard<'_>, rival: &Session) -> Result<Rc<Session>, Error> {
    // It may have been deleted while the lock was awaited.
    let rival = cx.reopen(rival).await?;
    let game = {
        let history = rival.history();
        check_can_be_raced(history.setup())?;
        // The race is about to become current, which must not take the rival's player away from their game.
        let is_played = || cx.sessions().pin_front_ends(&rival, &cx.outbox) || rival.autoplay().is_some();
        let live = !history.is_over() && (is_played() || history.timeline.played().is_empty());
        NewGame {
            score_options: ScoreOptions { unranked: true, player: None },
            rival: Some(RivalLink { id: rival.id, started_ms: history.started_ms, live }),
            ..NewGame::new(history.setup().clone(), Origin::New, None)
        }
    };
    catalog.create(game, Place::Current).await
}

fn check_can_be_raced(setup: &Setup) -> Result<(), Invalid> {
    let what = match setup.start().top_tile() {
        None => format!("a game of {}", setup.kind()),
        Some(_) if setup.recording().is_some() => "a .vrs replay, whose tiles follow from no seed,".into(),
        Some(_) => return Ok(()),
    };
    Err(Invalid::new(format!("{what} cannot be raced"))
        .hint("race a classic or thermal game, or an export of one"))
}
