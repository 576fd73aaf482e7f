//! `undo` and `redo`.

use twenty48_shared::protocol::{GameReply, call};

use super::context::Context;
use crate::draw::phrases;
use crate::exit_status::{Exit, Outcome};

pub(super) fn undo(cx: &Context, count: Option<u64>) -> Outcome {
    print_result(cx, "undo", cx.call(&call::Undo { game: cx.game.clone(), count, if_rev: None })?)
}

pub(super) fn redo(cx: &Context, count: Option<u64>) -> Outcome {
    print_result(cx, "redo", cx.call(&call::Redo { game: cx.game.clone(), count, if_rev: None })?)
}

fn print_result(cx: &Context, verb: &str, mut reply: GameReply) -> Outcome {
    if reply.counts.steps.take() != Some(0) {
        return cx.print(reply, Exit::Done);
    }
    cx.out.remark(&phrases::nothing_to(verb, reply.state.kind));
    cx.print(reply, Exit::Blocked)
}
