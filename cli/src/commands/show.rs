//! `show`.

use twenty48_shared::protocol::{Error, call};

use super::context::Context;
use crate::exit_status::{Exit, Outcome};
use crate::output::Template;

pub(super) fn run(cx: &Context, format: Option<&Template>) -> Outcome {
    // Status bars poll with a format. They must not start games, nor make a folder where a backup is about to go.
    if format.is_some() && !cx.has_data_folder() {
        return Err(match &cx.game {
            Some(game) => Error::no_such_game(game),
            None => Error::no_current_game(),
        }
        .into());
    }
    let reply = cx.call(&call::Show { game: cx.game.clone(), existing: format.is_some() })?;
    let Some(format) = format else { return cx.print(reply, Exit::Done) };
    cx.out.warn(reply.warnings);
    cx.out.write(&(format.fill(&reply.state) + "\n")).map(|()| Exit::Done)
}
