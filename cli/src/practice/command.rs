//! `practice`.

use nix::sys::termios::{FlushArg, tcflush};
use twenty48_shared::protocol::{Exercise, Exercises, call};

use super::screen::Practice;
use super::text;
use crate::context::Context;
use crate::draw::phrases;
use crate::draw::text_layout::{self, Align, columns};
use crate::exit_status::{Exit, Outcome};
use crate::learn::board::CourseScreen;
use crate::local_time;
use crate::output::Output;
use crate::screen::context::Presentation;
use crate::screen::model::Page;
use crate::terminal;
use crate::tui::{self, Start};

const TEXT_WIDTH: i32 = 78;

#[derive(clap::Args, Default)]
pub(crate) struct Args {
    /// Print the positions that are due instead
    #[arg(long)]
    list: bool,
}

/// With nothing due there is no screen to open, and so no need of a terminal.
pub(crate) fn run(cx: &Context, Args { list }: Args) -> Outcome {
    let mut exercises = cx.call_with_progress(
        "Reviewing",
        &call::Practice { progress: true, time_zone: Some(local_time::zone_name()) },
    )?;
    let warnings = std::mem::take(&mut exercises.warnings);
    cx.out.warn(warnings.clone());
    if list || cx.out.json || exercises.due.is_empty() {
        return cx.out.json_or_text(&exercises.due, || describe(&cx.out, &exercises)).map(|()| Exit::Done);
    }
    terminal::check_terminal()
        .map_err(|error| error.hint("run it at a terminal, or see what is due with: 2048 practice --list"))?;
    // A key that was pressed during the reviews would answer a position that the player has not seen.
    let _ = tcflush(std::io::stdin(), FlushArg::TCIFLUSH);
    let page = Page::new(CourseScreen(Practice::new(exercises)));
    tui::open(cx, Presentation::FullScreen, None, Start::Page { page, command: "2048 practice" }, warnings)
}

/// It does not give the better moves away.
fn describe(out: &Output, exercises: &Exercises) -> String {
    use Align::{Left, Right};

    let left_out: String = text::left_out(exercises).into_iter().map(|sentence| sentence + "\n").collect();
    if exercises.due.is_empty() {
        return text_layout::wrap(&text::nothing_due(exercises), TEXT_WIDTH).join("\n") + "\n" + &left_out;
    }
    let row = |Exercise { name, daily, streak, mistake, .. }: &Exercise| {
        let last_time = match streak {
            None => "new",
            Some(0) => "missed",
            Some(_) => "right",
        };
        let top_tile = mistake.view.top_tile().unwrap_or_default();
        [
            out.name(&phrases::name_and_daily(name, *daily)),
            mistake.number.to_string(),
            mistake.grade.to_string(),
            top_tile.to_string(),
            last_time.into(),
        ]
    };
    let head = ["GAME", "MOVE", "GRADE", "TOP TILE", "LAST TRY"].map(String::from);
    let table =
        columns([head].into_iter().chain(exercises.due.iter().map(row)), [Left, Right, Left, Right, Left]);
    format!("{table}{} due, and {} later\n{left_out}", exercises.due.len(), exercises.later)
}
