//! `review`.

use std::cmp::Reverse;
use std::path::Path;

use twenty48_shared::coach::Depth;
use twenty48_shared::protocol::{Error, ErrorCode, GameRef, Review, Status, Update, call};

use super::{plot, text};
use crate::context::Context;
use crate::draw::{Extent, Frame, Style, phrases};
use crate::exit_status::{Exit, Outcome};
use crate::games::declaration;
use crate::output::Output;

/// How many boards fit a screen or two. `--json` has more.
const PRINTED: usize = 8;
const PLOT: Extent = Extent::new(72, 5 + plot::MARGIN);
/// A shorter game has no shape to plot.
const FEWEST_PLOTTED_MOVES: usize = 30;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Its name or id [default: the current game]
    pub(crate) game: Option<GameRef>,
    /// How hard the coach thinks; higher is stronger and slower
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    depth: Option<Depth>,
    /// Do not ask before an unfinished game becomes assisted
    #[arg(long, short)]
    yes: bool,
}

pub(crate) fn run(cx: &Context, Args { depth, yes, .. }: Args) -> Outcome {
    let game = if yes { cx.game.clone() } else { confirmed_game(cx)? };
    let call = call::Review { game, depth, progress: true };
    let is_file = cx.game.as_ref().is_some_and(|game| Path::new(&game.to_string()).is_file());
    let mut review = match cx.call_with_progress("Reviewing", &call) {
        Err(error) if is_file && error.code == ErrorCode::NoSuchGame => {
            Err(error.hint("to review a file, first run: 2048 import FILE"))
        }
        outcome => outcome,
    }?;
    cx.out.warn(std::mem::take(&mut review.warnings));
    cx.out.json_or_text(&review, || describe(&cx.out, &review)).map(|()| Exit::Done)
}

/// Asks first, as the front end does, if the review would take a game out of its highscore table.
fn confirmed_game(cx: &Context) -> Result<Option<GameRef>, Error> {
    if !cx.can_ask() || !cx.config.confirm_assist {
        return Ok(cx.game.clone());
    }
    // The review itself says why a game cannot be found.
    let Ok(Some(Update { state, details, .. })) =
        cx.call(&call::Subscribe { game: cx.game.clone(), attach: false })
    else {
        return Ok(cx.game.clone());
    };
    let is_unassisted = details.table.is_some_and(|table| !table.is_assisted());
    let question = format!(
        "{} is not finished, so a review makes it assisted.\nAssisted games have a separate highscore table. Review it anyway?",
        state.name
    );
    if state.status != Status::Over
        && is_unassisted
        && declaration(state.kind).has_assistance
        && !cx.ask(&question)
    {
        return Err(Error::new(ErrorCode::Failed, "nothing was reviewed"));
    }
    // By id, in case another game becomes current while the question is open.
    Ok(Some(state.id.into()))
}

fn describe(out: &Output, Review { name, daily, findings, .. }: &Review) -> String {
    let mut text = format!("{}: {}\n", phrases::name_and_daily(name, *daily), text::summary(findings));
    text.extend(text::luck(findings).into_iter().map(|line| line + "\n"));
    if findings.moves >= FEWEST_PLOTTED_MOVES {
        let mut frame = Frame::new(PLOT, Style::default());
        let area = frame.area();
        plot::draw(&mut frame, area, findings, None, &out.theme(true));
        text += &format!("\n{}", out.render(&frame));
    }
    let mut printed: Vec<_> = findings.mistakes.iter().collect();
    printed.sort_by_key(|mistake| Reverse(mistake.grade));
    printed.truncate(PRINTED);
    printed.sort_by_key(|mistake| mistake.number);
    for mistake in &printed {
        let loss = mistake.loss.map(|loss| format!(" (loss {})", phrases::percent(loss))).unwrap_or_default();
        text += &format!("\nMove {}: {}{loss}\n", mistake.number, text::verdict(mistake));
        text.extend(text::reason(mistake.played, mistake.reason.as_deref()).map(|line| line + "\n"));
        text += &out.board(&mistake.view);
    }
    match findings.mistakes.len() - printed.len() {
        0 => text,
        rest => {
            text + &format!("\nThese are the worst. The review on the screen and --json have {rest} more.\n")
        }
    }
}
