//! `replay`.

use std::path::PathBuf;
use std::time::Duration;

use twenty48_shared::protocol::{Error, GameRef, call};

use super::screen::{Replay, ReplaySource};
use crate::context::Context;
use crate::exit_status::Outcome;
use crate::input_files::{file_title, first_game_warning, game_or_file};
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
    terminal::check_terminal()?;
    let mut warnings = Vec::new();
    let source = match &args.source {
        None => of_game(cx, cx.game.clone()),
        Some(path) => {
            let of_file = |text: String| {
                warnings.extend(first_game_warning(&text));
                ReplaySource::of_file(file_title(path), &text)
            };
            game_or_file(path, |game| of_game(cx, Some(game)), of_file)
        }
    }?;
    let page = Page::new(Replay::new(source, None, None, Duration::ZERO));
    tui::open(cx, Presentation::FullScreen, cx.game.clone(), Start::Page { page, command: "2048" }, warnings)
}

fn of_game(cx: &Context, game: Option<GameRef>) -> Result<ReplaySource, Error> {
    let shown = cx.call(&call::Show { game, existing: true })?;
    cx.out.warn(shown.warnings);
    let export = cx.call(&call::Export { game: Some(shown.state.id.into()) })?;
    ReplaySource::of_game(&shown.state, &export.text)
}
