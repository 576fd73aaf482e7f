//! `restart`.

use twenty48_shared::protocol::call;

use super::context::Context;
use crate::exit_status::{Exit, Outcome};

pub(super) fn run(cx: &Context, same_seed: bool) -> Outcome {
    cx.print(cx.call(&call::Restart { game: cx.game.clone(), same_seed })?, Exit::Done)
}
