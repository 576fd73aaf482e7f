//! `pause` and `resume`.

use twenty48_shared::protocol::{GameRef, Status, call};

use super::context::Context;
use crate::exit_status::Outcome;

pub(super) fn pause(cx: &Context, game: Option<GameRef>) -> Outcome {
    cx.print_unless_over(cx.call(&call::Pause { game: game.or(cx.game.clone()) })?)
}

pub(super) fn resume(cx: &Context, game: Option<GameRef>) -> Outcome {
    // `--game` never changes which game is current.
    let background = game.is_none();
    let reply = cx.call(&call::Resume { game: game.or(cx.game.clone()), background, countdown: true })?;
    if reply.state.status == Status::Paused {
        cx.out.remark("this game runs only while you can see it; open it with: 2048");
    }
    cx.print_unless_over(reply)
}
