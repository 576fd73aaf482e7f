//! `race`: starts a game with the options and the seed of another, and a link to it.
//!
//! How a race stands is part of a game's state, and is worked out in `store/race.rs`.

use twenty48_shared::Invalid;
use twenty48_shared::games::{Setup, Table};
use twenty48_shared::protocol::{Error, ErrorCode, GameId, GameReply, Origin, ScoreOptions, Status, call};

use crate::context::Context;
use crate::journal::{NewGame, RivalLink};
use crate::methods::import::{CheckedImport, check_upload, earlier_import};
use crate::stats::{chosen_table, table_of_records};
use crate::store::{Change, Halt, Store, Transition};

pub(crate) async fn race(cx: &Context, call: call::Race) -> Result<GameReply, Error> {
    let rival = match (call.rival, call.text) {
        (Some(_), Some(_)) => return Err(Invalid::new("race takes 'rival' or 'text', and not both").into()),
        (None, Some(text)) => return race_export(cx, &text).await,
        (Some(rival), None) => rival,
        (None, None) => best_game(cx).await?.into(),
    };
    cx.change(|store| {
        let rival = store.game(Some(&rival))?.id();
        race_stored_game(cx, store, rival)
    })
    .await
}

fn race_stored_game(cx: &Context, store: &mut Store, id: GameId) -> Result<Change, Halt> {
    let rival = store.open(id)?;
    let history = rival.history();
    check_can_be_raced(history.setup())?;
    let setup = history.setup().clone();
    let started_ms = history.started_ms;
    let is_over = history.is_over();
    let is_played_or_new = rival.autoplay().is_some() || history.timeline.played().is_empty();
    // The race is about to become current, which must not take the rival's player away from their game.
    let live = !is_over && (store.pin_front_ends(id, &cx.outbox) || is_played_or_new);
    start(store, Change::default(), setup, RivalLink { id, started_ms, live })
}

/// The export becomes a game like any other import, unless it has been imported before.
async fn race_export(cx: &Context, text: &str) -> Result<GameReply, Error> {
    let CheckedImport { games, mut warnings } = check_upload(cx, text, None).await?;
    let rival = &games[0];
    check_can_be_raced(rival.timeline.setup())?;
    warnings.extend((games.len() > 1).then(|| "the file has several games, and you race the first".into()));
    let step = |store: &mut Store| {
        let all = store.snapshot()?;
        if let Some(id) = earlier_import(store, &all, rival)? {
            return race_stored_game(cx, store, id);
        }
        let change = store.create(Change::default(), rival.clone(), Transition::None)?;
        let (id, _) = change.subject().ok_or_else(Error::no_current_game)?;
        let link = RivalLink { id, started_ms: rival.started_ms, live: rival.timeline.played().is_empty() };
        start(store, change, rival.timeline.setup().clone(), link)
    };
    let mut reply = cx.change(step).await?;
    reply.warnings.extend(warnings);
    Ok(reply)
}

fn start(store: &mut Store, change: Change, setup: Setup, rival: RivalLink) -> Result<Change, Halt> {
    let score_options = ScoreOptions { unranked: true, player: None };
    let racer = NewGame { score_options, rival: Some(rival), ..NewGame::new(setup, Origin::New) };
    Ok(store.create(change, racer, Transition::Resume)?.made_current())
}

/// The best score in the table of the current game, or else in the main one. A game that has ended comes first.
async fn best_game(cx: &Context) -> Result<GameId, Error> {
    let table = chosen_table(cx, None, None).await.unwrap_or(Table::MAIN).with_assistance(false);
    let best = cx.with_all_games(move |all| {
        let games = all.games();
        let best_in = |table| {
            let fitting =
                games.iter().filter(|game| table_of_records(game) == Some(table) && game.top_tile.is_some());
            fitting.max_by_key(|game| (game.status == Status::Over, game.score)).map(|game| game.id)
        };
        Ok(best_in(table).or_else(|| best_in(Table::MAIN)))
    });
    best.await?.ok_or_else(|| {
        Error::new(ErrorCode::NoSuchGame, "you have no best game to race yet")
            .hint("first play a game that is not assisted, or restore one from the trash")
    })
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
