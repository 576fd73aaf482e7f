//! `attach`.

use twenty48_shared::Invalid;
use twenty48_shared::protocol::{GameRef, GameReply, Status, call};

use crate::args::Attach;
use crate::context::Context;
use crate::draw::renderer;
use crate::exit_status::Outcome;
use crate::games::declaration;
use crate::screen::context::Presentation;
use crate::terminal;
use crate::tui::{self, Start};

pub(super) fn run(cx: &Context, Attach { game, lines }: Attach) -> Outcome {
    let presentation = if lines { Presentation::Lines } else { Presentation::FullScreen };
    if lines {
        terminal::check_keyboard()?;
        check_has_tiles(cx, game.clone().or(cx.game.clone()))?;
    } else {
        terminal::check_terminal()?;
    }
    let Some(game) = game else {
        return tui::open(cx, presentation, cx.game.clone(), Start::GameOrMenu, Vec::new());
    };
    let reply = cx.call(&call::Select { game: Some(game) })?;
    cx.out.warn(reply.warnings.clone());
    tui::open(cx, presentation, None, Start::Game, reply.warnings)
}

/// Without a game to open, the front end starts at its menu, and reports any error there.
fn check_has_tiles(cx: &Context, game: Option<GameRef>) -> Outcome<()> {
    let Ok(GameReply { state, warnings, .. }) = cx.call(&call::Show { game, existing: true }) else {
        return Ok(());
    };
    cx.out.warn(warnings);
    if renderer(&state.view).tiles().is_some() || state.status == Status::Over {
        return Ok(());
    }
    let message = format!(
        "--lines plays classic and thermal, and {} is a game of {}",
        state.name,
        declaration(state.kind).title
    );
    Err(Invalid::new(message)
        .hint("start another game with: 2048 new, or play this one with: 2048 move")
        .into())
}
