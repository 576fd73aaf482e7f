//! `practice`.

use nix::sys::termios::{FlushArg, tcflush};
use twenty48_shared::protocol::{Exercise, Exercises, call};

use super::attach;
use super::context::Context;
use crate::draw::text_layout::{self, Align, columns};
use crate::draw::{phrases, review_text};
use crate::exit_status::{Exit, Outcome};
use crate::output::{Output, ProgressLine};
use crate::tui::{self, Start};

const TEXT_WIDTH: i32 = 78;

/// With nothing due there is no screen to open, and so no need of a terminal.
pub(super) fn run(cx: &Context, list: bool) -> Outcome {
    let mut progress_line = ProgressLine::new("Reviewing");
    let mut exercises = cx
        .connect()?
        .call_long(&call::Practice { progress: true }, move |progress| progress_line.show(progress))?;
    let warnings = std::mem::take(&mut exercises.warnings);
    cx.out.warn(warnings.clone());
    if list || cx.out.json || exercises.due.is_empty() {
        return cx.out.json_or_text(&exercises.due, || describe(&cx.out, &exercises)).map(|()| Exit::Done);
    }
    tui::check_terminal()
        .map_err(|error| error.hint("run it at a terminal, or see what is due with: 2048 practice --list"))?;
    // A key that was pressed during the reviews would answer a position that the player has not seen.
    let _ = tcflush(std::io::stdin(), FlushArg::TCIFLUSH);
    attach::open(cx, None, Start::Practice(exercises), warnings)
}

/// It does not give the better moves away.
fn describe(out: &Output, exercises: &Exercises) -> String {
    use Align::{Left, Right};

    if exercises.due.is_empty() {
        return text_layout::wrap(&review_text::nothing_due(exercises), TEXT_WIDTH).join("\n") + "\n";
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
    format!("{table}{} due, and {} later\n", exercises.due.len(), exercises.later)
}
