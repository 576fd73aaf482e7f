//! `finish`.

use twenty48_shared::PlayerName;
use twenty48_shared::protocol::call;

use super::context::Context;
use crate::exit_status::{Exit, Outcome};

pub(super) fn run(cx: &Context, player: Option<PlayerName>) -> Outcome {
    cx.print(cx.call(&call::Finish { game: cx.game.clone(), player })?, Exit::Done)
}
