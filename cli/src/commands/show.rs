//! `show`.

use twenty48_shared::protocol::call;

use super::Context;
use crate::outcome::{Exit, Outcome};
use crate::output::Template;

pub(super) fn run(cx: &Context, format: Option<&Template>) -> Outcome {
    // Status bars poll with a format, and must not start games.
    let reply = cx.call(&call::Show { game: cx.game.clone(), existing: format.is_some() })?;
    let Some(format) = format else { return cx.print(reply, Exit::Done) };
    cx.out.warn(reply.warnings);
    cx.out.write(&(format.fill(&reply.state) + "\n")).map(|()| Exit::Done)
}
