//! `replay`.

use std::path::PathBuf;
use std::time::Duration;

use super::screen::Replay;
use super::source::ReplaySource;
use crate::context::Context;
use crate::exit_status::Outcome;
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
    let mut source = ReplaySource::find(cx, args.source.as_deref())?;
    let warnings = Vec::from_iter(source.warning.take());
    let page = Page::new(Replay::new(source, None, None, Duration::ZERO));
    tui::open(cx, Presentation::FullScreen, cx.game.clone(), Start::Page { page, command: "2048" }, warnings)
}
