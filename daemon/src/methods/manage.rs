//! Which games there are, and what they are called: `new`, `restart`, `select`, `rename` and `list`.

use twenty48_shared::games::{Seed, Setup};
use twenty48_shared::protocol::{
    Error, ErrorCode, GameId, GameReply, Games, Origin, ScoreOptions, Status, call,
};
use twenty48_shared::{GameName, Invalid, PlayerName};

use crate::context::{Context, Json};
use crate::disk::parse_file_names;
use crate::journal::{NewGame, Record, RivalLink};
use crate::store::{Change, Halt, OpenGame, Store, Transition};

pub(crate) async fn new(cx: &Context, call: call::New) -> Result<GameReply, Error> {
    call.score_options.player.as_ref().map_or(Ok(()), PlayerName::check_new)?;
    let setup = Setup::new(call.kind, &call.options, call.seed.map_or_else(random_seed, Ok)?)?;
    let game =
        NewGame { name: call.name, score_options: call.score_options, ..NewGame::new(setup, Origin::New) };
    cx.change(|store| {
        game.name.iter().try_for_each(|name| store.check_name(name, None))?;
        let change = store.create(Change::default(), game.clone(), Transition::Resume)?;
        Ok(if call.background { change } else { change.made_current() })
    })
    .await
}

pub(super) fn random_seed() -> Result<Seed, Error> {
    getrandom::u64().map(Seed::from_bits).map_err(|error| {
        Error::new(ErrorCode::Failed, format!("the system gives no random seed: {error}")).hint("pass --seed")
    })
}

/// Finishes a game and starts one in its place, which takes over its name and its subscribers.
pub(crate) async fn restart(cx: &Context, call: call::Restart) -> Result<GameReply, Error> {
    let mut warning = None;
    let step = |store: &mut Store| {
        let old = store.game(call.game.as_ref())?;
        let id = old.id();
        let game = successor(old, call.same_seed)?;
        warning = (old.history().daily().is_some() && game.origin != Origin::Daily).then(|| {
            format!("this is no daily game; for a second try of that, run: 2048 restart {id} --same-seed")
        });
        let change = make_way(store, id)?;
        let change = store.create(change, game, Transition::Resume)?.succeeding(id);
        Ok(if store.current()? == Some(id) { change.made_current() } else { change })
    };
    let mut reply = cx.change(step).await?;
    reply.warnings.extend(warning);
    Ok(reply)
}

/// A race always has the same seed again, because other tiles would make it no race.
fn successor(game: &OpenGame, same_seed: bool) -> Result<NewGame, Error> {
    let old = game.history();
    let setup = old.setup();
    let name = old.name_is_chosen.then(|| old.name.clone());
    let chosen = old.summary().chosen_score_options();
    if !same_seed && !game.is_race() {
        let setup = Setup::new(setup.kind(), setup.options(), random_seed()?)?;
        return Ok(NewGame { name, score_options: chosen, ..NewGame::new(setup, Origin::New) });
    }
    Ok(NewGame {
        name,
        second_try: !chosen.unranked && !game.is_race(),
        score_options: ScoreOptions { unranked: true, ..chosen },
        rival: old.rival.filter(|_| game.is_race()).map(|link| RivalLink { live: false, ..link }),
        ..NewGame::new(setup.clone(), if old.daily().is_some() { Origin::Daily } else { Origin::New })
    })
}

/// Ends a game, and takes its chosen name from it.
fn make_way(store: &mut Store, id: GameId) -> Result<Change, Halt> {
    let old = store.open(id)?.history();
    let finish = (!old.is_over()).then_some(Record::Finish);
    let spare_name = match old.name_is_chosen.then(|| GameName::default_for(old.setup().kind(), id)) {
        Some(name) => store.free_names(&name, Some(id), 1)?.pop(),
        None => None,
    };
    Ok(store.open(id)?.edit(finish.into_iter().chain(spare_name.map(Record::Release))).into())
}

/// Formats 1 and 2 note a restart as `pending/restart-OLD-NEW`. One that a crash has cut short is finished if its
/// new game is there.
pub(crate) async fn finish_noted_restarts(cx: &Context) {
    let pending = cx.owner().folder.pending();
    let parse = |name: &str| {
        let (old, new) = name.strip_prefix("restart-")?.split_once('-')?;
        Some((old.parse::<GameId>().ok()?, new.parse::<GameId>().ok()?, pending.join(name)))
    };
    for (old, new, note) in parse_file_names(&pending, parse).unwrap_or_default() {
        let finish = |store: &mut Store| {
            store.open(new)?;
            let change = make_way(store, old)?;
            Ok(if store.current()? == Some(old) { change.with_current(new) } else { change })
        };
        match cx.change(finish).await {
            Err(error) if error.code == ErrorCode::Storage => tracing::warn!("{error}"),
            _ => drop(std::fs::remove_file(note)),
        }
    }
}

/// Makes a game current, and changes nothing else.
pub(crate) async fn select(cx: &Context, call: call::Select) -> Result<GameReply, Error> {
    cx.change(|store| Ok(Change::from(store.game(call.game.as_ref())?.edit([])).made_current())).await
}

pub(crate) async fn rename(cx: &Context, call: call::Rename) -> Result<GameReply, Error> {
    let name = call.name.ok_or_else(|| Invalid::new("rename needs the parameter 'name'"))?;
    cx.change(|store| {
        let id = store.game(call.game.as_ref())?.id();
        store.check_name(&name, Some(id))?;
        Ok(store.open(id)?.edit([Record::Rename(name.clone())]).into())
    })
    .await
}

pub(crate) async fn list(cx: &Context, call: call::List) -> Result<Json, Error> {
    let warning = cx.owner().now(Store::take_warning);
    let json = cx.with_all_games(move |all| {
        let mut games = all.games();
        games.retain(|game| call.all || game.status != Status::Over);
        Ok(Json::of(Games { games, warnings: all.warnings.into_iter().chain(warning).collect() }))
    });
    cx.long_answer(json.await?)
}
