//! `daily`.

use std::io::{self, IsTerminal};

use serde::Serialize;
use twenty48_shared::DailyDate;
use twenty48_shared::protocol::{Error, ErrorCode, Summary, call};

use super::context::Context;
use super::{attach, list};
use crate::args::Daily;
use crate::draw::daily_text::{self, Day};
use crate::draw::text_layout::{Align, columns};
use crate::exit_status::{Exit, Outcome};
use crate::{local_time, tui};

/// A day that was played, for `--json`.
#[derive(Serialize)]
struct Played<'a> {
    date: DailyDate,
    assisted: bool,
    on_time: bool,
    #[serde(flatten)]
    game: &'a Summary,
    #[serde(skip_serializing_if = "Option::is_none")]
    text: Option<String>,
}

pub(super) fn run(cx: &Context, args: &Daily) -> Outcome {
    if args.share {
        return share(cx, args.date.unwrap_or(DailyDate::at(local_time::now_ms())));
    } else if args.history {
        return history(cx);
    } else if args.attach {
        tui::check_terminal()?;
    }
    let reply = cx.call(&call::Daily { date: args.date })?;
    if args.attach {
        return attach::open_on(cx, reply, None);
    }
    cx.print(reply, Exit::Done)?;
    if !cx.out.json {
        if io::stdout().is_terminal() {
            cx.out.write("Play it on the screen with: 2048\n")?;
        }
        cx.out.write(&(local_time::next_daily(local_time::now_ms()) + "\n"))?;
    }
    Ok(Exit::Done)
}

fn days(cx: &Context) -> Result<Vec<Day>, Error> {
    let all = list::fetch(&mut cx.connect()?, true)?;
    cx.out.warn(all.warnings);
    Ok(daily_text::history(all.games, local_time::now_ms()))
}

fn played(day: &Day) -> Option<Played<'_>> {
    let game = day.game.as_ref()?;
    Some(Played {
        date: day.date,
        assisted: daily_text::is_assisted(game),
        on_time: game.is_daily_on_time(),
        game,
        text: None,
    })
}

fn share(cx: &Context, date: DailyDate) -> Outcome {
    let days = days(cx)?;
    let day = days.iter().find(|day| day.date == date).and_then(played).ok_or_else(|| {
        Error::new(ErrorCode::NoSuchGame, format!("you have not played the daily game of {date}"))
            .hint("see the days that you have played with: 2048 daily --history")
    })?;
    let text = daily_text::share(date, day.game);
    cx.out.json_or_text(&Played { text: Some(text.clone()), ..day }, || text).map(|()| Exit::Done)
}

fn history(cx: &Context) -> Outcome {
    use Align::{Left, Right};
    let days = days(cx)?;
    let text = || {
        let rows =
            [daily_text::HEADINGS.map(str::to_uppercase)].into_iter().chain(days.iter().map(daily_text::row));
        columns(rows, [Left, Right, Right, Right, Right, Left])
            + &local_time::next_daily(local_time::now_ms())
            + "\n"
    };
    cx.out.json_or_text(&days.iter().filter_map(played).collect::<Vec<_>>(), text).map(|()| Exit::Done)
}
