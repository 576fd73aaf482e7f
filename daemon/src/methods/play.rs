//! Playing one game: `show`, `move`, `undo`, `redo`, `pause`, `resume` and `finish`.

use twenty48_shared::PlayerName;
use twenty48_shared::games::{Kind, Move, Opponent, Options, Setup, Timeline};
use twenty48_shared::protocol::{Counts, Error, ErrorCode, GameRef, GameReply, Origin, Status, call};

use super::manage::random_seed;
use crate::context::Context;
use crate::journal::{NewGame, Record};
use crate::store::{Change, Halt, OpenGame, Start, Store, Transition};
use crate::worker::on_worker_thread;

const MAX_MOVES: usize = 100_000;

pub(crate) async fn show(cx: &Context, call: call::Show) -> Result<GameReply, Error> {
    let shown = match &call.game {
        None if !call.existing => cx.change(current_or_new_game).await,
        game => cx.change(|store| Ok(Change::none(store.game(game.as_ref())?.id()))).await,
    };
    match (shown, call.game) {
        (Err(error), Some(game)) if error.code == ErrorCode::NoSuchGame => {
            Err(with_trash_hint(cx, game, error).await)
        }
        (shown, _) => shown,
    }
}

fn current_or_new_game(store: &mut Store) -> Result<Change, Halt> {
    if let Some(game) = store.find(None)? {
        return Ok(Change::none(game.id()));
    }
    let game = NewGame::new(Setup::new(Kind::default(), &Options::default(), random_seed()?)?, Origin::New);
    Ok(store.create(Change::default(), game, Transition::Resume)?.made_current())
}

async fn with_trash_hint(cx: &Context, game: GameRef, error: Error) -> Error {
    let Ok(trash) = cx.owner().trash().await else { return error };
    match on_worker_thread(move || Ok(trash.find(&game).0)).await.unwrap_or_default().first() {
        Some(file) => error.hint(format!("it is in the trash; bring it back with: 2048 restore {}", file.id)),
        None => error,
    }
}

/// Plays moves, or queues them as turns of a running Snake.
pub(crate) async fn play(cx: &Context, call: call::Move) -> Result<GameReply, Error> {
    let step = |store: &mut Store| {
        store.request_arrived_at(cx.last_read.get());
        let game = store.game(call.game.as_ref())?;
        let moves = parse_moves(game.history().setup().kind(), &call.moves)?;
        check_rev(game, call.if_rev)?;
        let id = game.id();
        // A blocked turn changes nothing, so it does not start the clock either.
        if moves.iter().any(|step| game.history().game().legal().contains(step)) {
            store.resume_if_unfocused(id);
        }
        let game = store.open(id)?;
        let Some(queued) = game.queue_turns(&moves) else {
            // Without moves, the request only asks for the state.
            let edit = game.play(&moves);
            return Ok(if moves.is_empty() { edit } else { edit.stopping_autoplay() }.into());
        };
        let blocked = (moves.len() - queued) as u64;
        let counts =
            Counts { played: Some(0), blocked: Some(blocked), queued: Some(queued as u64), steps: None };
        Ok(game.edit([]).with_counts(counts).into())
    };
    match cx.change(step).await {
        Err(error) if error.code == ErrorCode::NoCurrentGame => {
            // A request that will fail must not start a game.
            parse_moves(Kind::default(), &call.moves)?;
            if call.if_rev.is_some_and(|rev| rev != 0) {
                return Err(error);
            }
            let mut warnings = cx.change(current_or_new_game).await?.warnings;
            let mut reply = cx.change(step).await?;
            warnings.retain(|warning| !reply.warnings.contains(warning));
            reply.warnings.extend(warnings);
            Ok(reply)
        }
        played => played,
    }
}

fn parse_moves(kind: Kind, texts: &[String]) -> Result<Vec<Move>, Error> {
    let moves = kind.parse_moves(texts).map_err(|error| Error::invalid(ErrorCode::BadMove, error))?;
    if moves.len() > MAX_MOVES {
        let message = format!("{} moves are past the limit of 100,000 in one request", moves.len());
        return Err(Error::new(ErrorCode::TooLarge, message).hint("send them in parts, or use: 2048 move -"));
    }
    Ok(moves)
}

fn check_rev(game: &OpenGame, wanted: Option<u64>) -> Result<(), Error> {
    match (wanted, game.history().rev) {
        (Some(wanted), rev) if wanted != rev => {
            Err(Error::new(ErrorCode::Stale, format!("the game is at rev {rev}, not {wanted}"))
                .hint("look at the game again before you move"))
        }
        _ => Ok(()),
    }
}

pub(crate) async fn undo(cx: &Context, call: call::Undo) -> Result<GameReply, Error> {
    let count = call.count.unwrap_or(1);
    undo_or_redo(cx, call.game, call.if_rev, |game| {
        let history = game.history();
        let cursor = history.timeline.played().len();
        if history.finished {
            return (count.min(1), Record::Reopen);
        }
        let count = if history.setup().kind().has_clock() { 0 } else { count };
        let (steps, target) = take_steps(&history.timeline, (0..cursor).rev(), count);
        (steps, Record::Undo(cursor - target))
    })
    .await
}

pub(crate) async fn redo(cx: &Context, call: call::Redo) -> Result<GameReply, Error> {
    undo_or_redo(cx, call.game, call.if_rev, |game| {
        let timeline = &game.history().timeline;
        let count = if game.history().finished { 0 } else { call.count.unwrap_or(1) };
        let cursor = timeline.played().len();
        let (steps, target) = take_steps(timeline, cursor + 1..=cursor + timeline.undone().len(), count);
        (steps, Record::Redo(target - cursor))
    })
    .await
}

/// `go` gives the number of steps, and the record that goes them.
async fn undo_or_redo(
    cx: &Context,
    game: Option<GameRef>,
    if_rev: Option<u64>,
    go: impl Fn(&OpenGame) -> (u64, Record),
) -> Result<GameReply, Error> {
    cx.change(|store| {
        let game = store.game(game.as_ref())?;
        check_rev(game, if_rev)?;
        let (steps, record) = go(game);
        let edit = if steps == 0 { game.edit([]) } else { game.edit([record]).then(Transition::Resume) };
        Ok(edit.stopping_autoplay().with_counts(Counts { steps: Some(steps), ..Counts::default() }).into())
    })
    .await
}

/// Goes through up to `count` of the `places` at which a person is to move. Returns how many, and the last of them.
fn take_steps(timeline: &Timeline, places: impl Iterator<Item = usize>, count: u64) -> (u64, usize) {
    let has_computer = timeline.setup().options().vs == Some(Opponent::Computer);
    let places = places.filter(|&place| !has_computer || !timeline.after(place).is_computers_turn());
    (1..=count).zip(places).last().unwrap_or((0, timeline.played().len()))
}

pub(crate) async fn pause(cx: &Context, call: call::Pause) -> Result<GameReply, Error> {
    cx.change(|store| {
        let edit = store.game(call.game.as_ref())?.edit([]);
        Ok(if call.unfocused {
            edit.then(Transition::LoseFocus)
        } else {
            edit.then(Transition::Pause).stopping_autoplay()
        }
        .into())
    })
    .await
}

/// Ends a pause, answers the win question with yes, and starts Snake's clock.
pub(crate) async fn resume(cx: &Context, call: call::Resume) -> Result<GameReply, Error> {
    let start = if call.countdown { Start::AfterCountdown } else { Start::AtOnce };
    cx.change(|store| {
        let game = store.game(call.game.as_ref())?;
        let answer = (game.status() == Status::Won).then_some(Record::KeepGoing);
        let change = Change::from(game.edit(answer).then(Transition::Run(start)));
        Ok(if call.background { change } else { change.made_current() })
    })
    .await
}

/// Ends a game and records its score, or renames the line of one that has ended.
pub(crate) async fn finish(cx: &Context, call: call::Finish) -> Result<GameReply, Error> {
    call.player.as_ref().map_or(Ok(()), PlayerName::check_new)?;
    let mut has_nothing_to_rename = false;
    let step = |store: &mut Store| {
        let game = store.game(call.game.as_ref())?;
        let id = game.id();
        let player = call.player.clone().map(Record::Player);
        if !game.history().is_over() {
            return Ok(game.edit(player.into_iter().chain([Record::Finish])).into());
        }
        let has_player = game.history().player.is_some();
        if player.is_none() {
            return Ok(Change::none(id));
        }
        store.require_recorded(id)?;
        let line = store.highscore_of(id)?;
        has_nothing_to_rename = line.is_none();
        // The first name is recorded even if the line has it already, so that every front end stops asking for it.
        let is_news = line.is_some_and(|line| !has_player || Some(line.player) != call.player);
        Ok(store.open(id)?.edit(player.filter(|_| is_news)).into())
    };
    let mut reply = cx.change(step).await?;
    reply.warnings.extend(has_nothing_to_rename.then(|| "this game has no highscore entry to rename".into()));
    Ok(reply)
}
