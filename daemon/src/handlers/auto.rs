//! `auto`: the coach plays until the end, or until anyone else acts on the game. With `auto_start` and `auto_move`,
//! the client's bot does.

use std::time::Duration;

use tokio::time::Instant;
use twenty48_shared::Invalid;
use twenty48_shared::protocol::{Counts, Error, GameReply, call};

use super::assistance::position_for_coach;
use super::context::Context;
use crate::jobs::JobContext;
use crate::sessions::{Autoplay, Change, Transition, play_moves};
use crate::storage::Record;

pub(super) async fn auto(cx: &Context, call: call::Auto) -> Result<GameReply, Error> {
    let (sessions, session) = (cx.sessions(), cx.open(call.game.as_ref()).await?);
    let autoplay = Autoplay::start(sessions, &session);
    let job = JobContext::new(&cx.daemon.coaches, call.depth);
    let (mut played, mut not_before) = (0, Instant::now());
    while call.moves.is_none_or(|limit| played < limit) {
        let Some(position) = position_for_coach(sessions, &session)? else { break };
        let Some(advice) = job.with_coach(move |coach| coach.advise(&position)).await? else { break };
        if call.delay_ms > 0 {
            tokio::time::sleep_until(not_before).await;
            not_before = Instant::now() + Duration::from_millis(call.delay_ms.into());
        }
        let may_move = autoplay.may_move(&*cx.reopen(&session).await?);
        if !may_move || play_moves(sessions, &session, &[advice.best]).await?.played != Some(1) {
            break;
        }
        played += 1;
        cx.progress.set(played, call.moves.unwrap_or(0));
    }
    drop(autoplay);
    Ok(sessions.reply(&session, Counts { played: Some(played), ..Counts::default() }))
}

pub(super) async fn auto_start(cx: &Context, call: call::AutoStart) -> Result<GameReply, Error> {
    let (sessions, session) = (cx.sessions(), cx.open(call.game.as_ref()).await?);
    cx.autoplay.take();
    if !session.history().is_over() {
        let assist = (!session.history().assisted).then_some(Record::Assist);
        // Snake waits for the bot, and not for the clock.
        let transition = if session.has_running_clock() { Transition::Pause } else { Transition::Resume };
        let autoplay = Autoplay::start(sessions, &session);
        sessions.commit(&session, Change::of(assist).then(transition))?;
        cx.autoplay.set(Some(autoplay));
    }
    Ok(sessions.reply(&session, Counts { played: Some(0), blocked: Some(0), ..Counts::default() }))
}

pub(super) async fn auto_move(cx: &Context, call: call::AutoMove) -> Result<GameReply, Error> {
    let step = call.step.ok_or_else(|| Invalid::new("auto_move needs the parameter 'move'"))?;
    let autoplay = cx
        .autoplay
        .take()
        .ok_or_else(|| Invalid::new("auto_move needs an auto_start on the same connection"))?;
    let session = cx.reopen(&autoplay.session).await?;
    let may_move = autoplay.may_move(&session) && !session.has_running_clock();
    let counts = play_moves(cx.sessions(), &session, may_move.then_some(step).as_slice()).await?;
    cx.autoplay.set(Some(autoplay));
    Ok(cx.sessions().reply(&session, counts))
}
