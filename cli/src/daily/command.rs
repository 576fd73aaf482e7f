//! `daily`.

use std::io::{self, IsTerminal};

use serde::Serialize;
use twenty48_shared::DailyDate;
use twenty48_shared::protocol::{Error, ErrorCode, Summary, call};

use super::text::{self, Day};
use crate::context::Context;
use crate::draw::text_layout::{Align, columns};
use crate::exit_status::{Exit, Outcome};
use crate::{local_time, terminal, tui};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The game of an earlier day, as in 2026-03-09
    #[arg(long)]
    date: Option<DailyDate>,
    /// Play it on the screen at once
    #[arg(long, conflicts_with_all = ["share", "history"])]
    attach: bool,
    /// Print your result instead, to paste into a chat
    #[arg(long)]
    share: bool,
    /// Print your results of the past days instead
    #[arg(long, conflicts_with_all = ["share", "date"])]
    history: bool,
}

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

pub(crate) fn run(cx: &Context, args: &Args) -> Outcome {
    if args.share {
        return share(cx, args.date.unwrap_or(DailyDate::at(local_time::now_ms())));
    } else if args.history {
        return history(cx);
    } else if args.attach {
        terminal::check_terminal()?;
    }
    let reply = cx.call(&call::Daily { date: args.date, time_zone: Some(local_time::zone_name()) })?;
    if args.attach {
        return tui::open_game(cx, reply, None);
    }
    cx.print(reply, Exit::Done)?;
    if !cx.out.json {
        if io::stdout().is_terminal() {
            cx.out.write("Play it on the screen with: 2048\n")?;
        }
        cx.out.write(&(text::next_daily(local_time::now_ms()) + "\n"))?;
    }
    Ok(Exit::Done)
}

fn days(cx: &Context) -> Result<Vec<Day>, Error> {
    let days = cx.call_with_progress("Reading games", &call::DailyHistory { progress: true })?;
    cx.out.warn(days.warnings);
    Ok(text::history(days.games, local_time::now_ms()))
}

fn played(day: &Day) -> Option<Played<'_>> {
    let game = day.game.as_ref()?;
    Some(Played {
        date: day.date,
        assisted: game.is_assisted(),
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
    let text = text::share(date, day.game);
    cx.out.json_or_text(&Played { text: Some(text.clone()), ..day }, || text).map(|()| Exit::Done)
}

fn history(cx: &Context) -> Outcome {
    use Align::{Left, Right};
    let days = days(cx)?;
    let text = || {
        let rows = [text::HEADINGS.map(str::to_uppercase)].into_iter().chain(days.iter().map(text::row));
        columns(rows, [Left, Right, Right, Right, Right, Left])
            + &text::next_daily(local_time::now_ms())
            + "\n"
    };
    cx.out.json_or_text(&days.iter().filter_map(played).collect::<Vec<_>>(), text).map(|()| Exit::Done)
}
