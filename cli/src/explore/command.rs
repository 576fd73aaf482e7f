//! `explore`.

use twenty48_shared::Invalid;

use super::screen::Explore;
use crate::args;
use crate::context::Context;
use crate::exit_status::Outcome;
use crate::replay::source::ReplaySource;
use crate::screen::context::Presentation;
use crate::screen::local_board::ScratchStart;
use crate::screen::model::Page;
use crate::terminal;
use crate::tui::{self, Start};

pub(crate) fn run(cx: &Context, args::Explore { source, board_options }: args::Explore) -> Outcome {
    let setup = board_options.board.as_deref().map(|board| board_options.setup_of(board)).transpose()?;
    terminal::check_terminal()?;
    let (start, warning) = match setup {
        Some(setup) => {
            (ScratchStart::of("a board".into(), setup.start().view(), setup.options().one_merge), None)
        }
        None => {
            let source = ReplaySource::find(cx, source.as_deref())?;
            (source.scratch_start(), source.warning)
        }
    };
    let no_tiles =
        || Invalid::new("only a game of tiles can be explored").hint("name a classic or thermal game");
    let page = Page::new(Explore::new(start).ok_or_else(no_tiles)?);
    let start = Start::Page { page, command: "2048" };
    tui::open(cx, Presentation::FullScreen, cx.game.clone(), start, Vec::from_iter(warning))
}
