//! `replay`.

use std::path::PathBuf;
use std::time::Duration;

use serde::Serialize;
use twenty48_shared::Standing;
use twenty48_shared::games::Move;
use twenty48_shared::protocol::{GameId, State, Status};

use super::screen::Replay;
use super::source::ReplaySource;
use crate::context::Context;
use crate::exit_status::{Exit, Outcome};
use crate::screen::context::Presentation;
use crate::screen::model::Page;
use crate::terminal;
use crate::tui::{self, Start};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// A game's name or id, an exported file, or a .vrs replay [default: the current game]
    #[arg(value_name = "GAME|FILE")]
    source: Option<PathBuf>,
}

pub(crate) fn run(cx: &Context, args: Args) -> Outcome {
    if cx.out.json {
        return print_positions(cx, &ReplaySource::find(cx, args.source.as_deref())?);
    }
    terminal::check_terminal()?;
    let mut source = ReplaySource::find(cx, args.source.as_deref())?;
    let warnings = Vec::from_iter(source.warning.take());
    let page = Page::new(Replay::new(source, None, None, Duration::ZERO));
    tui::open(cx, Presentation::FullScreen, cx.game.clone(), Start::Page { page, command: "2048" }, warnings)
}

/// A line of `--json`.
#[derive(Serialize)]
struct PositionLine {
    #[serde(flatten)]
    state: State,
    /// The move that was played from it.
    next: Option<Move>,
}

fn print_positions(cx: &Context, source: &ReplaySource) -> Outcome {
    cx.out.warn(source.warning.clone());
    let timeline = &source.export.timeline;
    let (setup, id) = (timeline.setup(), source.id().map_or(GameId::try_from(1), Ok)?);
    let (mut game, mut was_won) = (setup.start(), false);
    for (moves, next) in timeline.played().iter().copied().map(Some).chain([None]).enumerate() {
        let mut state =
            State { assisted: source.export.assisted, ..State::unstored(id, setup, &game, moves, was_won) };
        match &source.game {
            Some(last) if next.is_none() => state = last.clone(),
            Some(last) => {
                state = State { name: last.name.clone(), best: last.best, daily: last.daily, ..state }
            }
            None if next.is_none() && source.export.standing == Standing::Finished => {
                state = State { status: Status::Over, legal: Vec::new(), ..state }
            }
            None => {}
        }
        cx.out.json_or_text(&PositionLine { state, next }, String::new)?;
        was_won = game.has_won();
        next.map(|step| game.play(step));
    }
    Ok(Exit::Done)
}
