//! `undo` and `redo`.

use twenty48_shared::protocol::{FullReply, call};

use super::context::Context;
use crate::draw::phrases;
use crate::exit_status::{Exit, Outcome};

pub(super) fn undo(cx: &Context, count: Option<u64>) -> Outcome {
    print_result(cx, "undo", cx.call_for_game(call::Undo { game: cx.game.clone(), count, if_rev: None })?)
}

pub(super) fn redo(cx: &Context, count: Option<u64>) -> Outcome {
    print_result(cx, "redo", cx.call_for_game(call::Redo { game: cx.game.clone(), count, if_rev: None })?)
}

fn print_result(cx: &Context, verb: &str, mut full: FullReply) -> Outcome {
    if full.reply.counts.steps.take() != Some(0) {
        return cx.print(full, Exit::Done);
    }
    cx.out.remark(&phrases::nothing_to(verb, full.reply.state.kind));
    cx.print(full, Exit::Blocked)
}
