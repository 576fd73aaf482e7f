//! Help in a game: `hint`, and `auto` with the coach's moves or those of the client's bot.

use std::time::{Duration, Instant};

use twenty48_shared::Invalid;
use twenty48_shared::coach::{Coach, Position};
use twenty48_shared::games::{Move, Options, Setup};
use twenty48_shared::protocol::{BoardHint, Counts, Error, GameId, GameReply, HintReply, call};
use twenty48_shared::review::{Hint, Rollouts};

use crate::coaches::{assist, position_of};
use crate::context::Context;
use crate::store::{AutoplayId, Change, Edit, OpenGame, Store, Transition};
use crate::worker::on_worker_thread;

pub(crate) async fn hint(cx: &Context, call: call::Hint) -> Result<HintReply, Error> {
    let mut position = None;
    let step = |store: &mut Store| {
        let game = store.game(call.game.as_ref())?;
        position = position_of(game)?;
        Ok(assist(game).into())
    };
    let game = cx.change(step).await?;
    Ok(HintReply { game, hint: hint_for(cx, position, &call).await? })
}

pub(crate) async fn hint_for_board(cx: &Context, call: call::Hint) -> Result<BoardHint, Error> {
    if call.game.is_some() || call.board.is_none() {
        return Err(Invalid::new("hint takes either 'game', or 'board' with 'heat' and 'one_merge'").into());
    }
    let options = Options {
        board: call.board.clone(),
        heat: call.heat.clone(),
        one_merge: call.one_merge,
        ..Options::default()
    };
    let game = Setup::of_board(&options)?.start();
    Ok(BoardHint::new(&game, hint_for(cx, game.position(), &call).await?))
}

async fn hint_for(cx: &Context, position: Option<Position>, call: &call::Hint) -> Result<Hint, Error> {
    let Some(position) = position else { return Ok(Hint::default()) };
    match cx.daemon.coaches.hint(position, call.depth.unwrap_or_default()).await? {
        Some(assessment) if call.chance => {
            on_worker_thread(move || Ok(Hint::new(&position, assessment, Some(&Rollouts::new(&position)))))
                .await
        }
        Some(assessment) => Ok(Hint::new(&position, assessment, None)),
        None => Ok(Hint::default()),
    }
}

/// The coach plays until the end, or until anyone else acts on the game.
pub(crate) async fn auto(cx: &Context, call: call::Auto) -> Result<GameReply, Error> {
    cx.stop_autoplay();
    let start = |store: &mut Store| {
        let id = store.game(call.game.as_ref())?.id();
        Ok((id, store.start_autoplay(id)?))
    };
    let (id, run) = cx.read(start).await?;
    cx.autoplay.set(Some((id, run)));
    let played = play_coachs_moves(cx, &call, id, run).await;
    cx.stop_autoplay();
    let counts = Counts { played: Some(played?), ..Counts::default() };
    cx.change(|store| Ok(store.open(id)?.edit([]).with_counts(counts).into())).await
}

/// Returns how many it has played.
async fn play_coachs_moves(
    cx: &Context,
    call: &call::Auto,
    id: GameId,
    run: AutoplayId,
) -> Result<u64, Error> {
    let mut played = 0;
    let mut not_before = Instant::now();
    while call.moves.is_none_or(|limit| played < limit) {
        let look = |store: &mut Store| {
            let game = store.open(id)?;
            let position = position_of(game)?;
            Ok((Change::from(assist(game)), move |_: &mut Store| Ok(position)))
        };
        let Some(position) = cx.owner().change(&cx.progress, look).await? else { break };
        let advise = move |coach: &mut Coach| coach.advise(&position);
        let Some(advice) = cx.daemon.coaches.run(call.depth.unwrap_or_default(), advise).await? else {
            break;
        };
        if call.delay_ms > 0 {
            tokio::time::sleep_until(not_before.into()).await;
            not_before = Instant::now() + Duration::from_millis(call.delay_ms.into());
        }
        let play = |store: &mut Store| {
            let change = Change::from(play_in_run(store.open(id)?, run, advice.best));
            let counts = change.subject().map(|(_, counts)| counts).unwrap_or_default();
            Ok((change, move |_: &mut Store| Ok(counts)))
        };
        if cx.owner().change(&cx.progress, play).await?.played != Some(1) {
            break;
        }
        played += 1;
        cx.progress.set(played, call.moves.unwrap_or(0));
    }
    Ok(played)
}

/// Plays nothing once somebody else has acted on the game.
fn play_in_run(game: &OpenGame, run: AutoplayId, step: Move) -> Edit {
    game.play((game.autoplay() == Some(run) && !game.has_running_clock()).then_some(step).as_slice())
}

pub(crate) async fn auto_start(cx: &Context, call: call::AutoStart) -> Result<GameReply, Error> {
    cx.stop_autoplay();
    let counts = Counts { played: Some(0), blocked: Some(0), ..Counts::default() };
    let start = |store: &mut Store| {
        let game = store.game(call.game.as_ref())?;
        if game.history().is_over() {
            return Ok(game.edit([]).with_counts(counts).into());
        }
        // Snake waits for the bot, and not for the clock.
        let transition = if game.has_running_clock() { Transition::Pause } else { Transition::Resume };
        let edit = assist(game).then(transition).with_counts(counts);
        let id = game.id();
        cx.autoplay.set(Some((id, store.start_autoplay(id)?)));
        Ok(edit.into())
    };
    cx.change(start).await.inspect_err(|_| cx.stop_autoplay())
}

pub(crate) async fn auto_move(cx: &Context, call: call::AutoMove) -> Result<GameReply, Error> {
    let step = call.step.ok_or_else(|| Invalid::new("auto_move needs the parameter 'move'"))?;
    let (id, run) = cx
        .autoplay
        .get()
        .ok_or_else(|| Invalid::new("auto_move needs an auto_start on the same connection"))?;
    cx.change(|store| Ok(play_in_run(store.open(id)?, run, step).into()))
        .await
        .inspect_err(|_| cx.stop_autoplay())
}

/// Ends the `auto` that plays a game, on any connection.
pub(crate) async fn interrupt(cx: &Context, call: call::Interrupt) -> Result<GameReply, Error> {
    cx.change(|store| Ok(store.game(call.game.as_ref())?.edit([]).stopping_autoplay().into())).await
}
