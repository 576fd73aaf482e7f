//! `daily`: returns to the game of a day, or starts it.

use twenty48_shared::games::{Kind, Options, Setup};
use twenty48_shared::protocol::{Error, GameReply, Games, Origin, call};
use twenty48_shared::{DailyDate, Invalid};

use super::context::Context;
use super::select::make_current;
use crate::dates;
use crate::sessions::Transition;
use crate::storage::{NewGame, Place};

pub(super) async fn daily(cx: &Context, call: call::Daily) -> Result<GameReply, Error> {
    let (_turn, today) = (cx.daemon.daily_search.lock().await, DailyDate::at(dates::now_ms()));
    let date = call.date.unwrap_or(today);
    if date > today {
        let fault = Invalid::new(format!("the daily game of {date} has not begun yet"));
        return Err(fault.hint(format!("the days are those of UTC, where it is {today} now")).into());
    }
    let first_try = move |all: Games| {
        let games = all.games.iter().filter(|game| game.first_try_of_daily() == Some(date));
        games.map(|game| game.id).max()
    };
    if let Some(id) = cx.daemon.lookup.with_all_games(&cx.progress, first_try).await? {
        let session = make_current(cx, cx.open(Some(&id.into())).await?).await?;
        cx.sessions().commit(&session, Transition::Resume.into())?;
        return Ok(cx.reply(&session));
    }
    let game =
        NewGame::new(Setup::new(Kind::default(), &Options::default(), date.seed())?, Origin::Daily, None);
    let session = cx.daemon.catalog.lock().await?.create(game, Place::Current).await?;
    Ok(cx.reply(&session))
}
