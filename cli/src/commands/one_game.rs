//! The commands that are one call about one game: `show`, `undo`, `redo`, `pause`, `resume`, `restart`, `finish` and
//! `rename`.

use twenty48_shared::protocol::{Error, GameRef, GameReply, Status, call};
use twenty48_shared::{GameName, PlayerName};

use crate::context::Context;
use crate::draw::phrases;
use crate::exit_status::{Exit, Outcome};
use crate::output::Template;

pub(super) fn show(cx: &Context, format: Option<&Template>) -> Outcome {
    // Status bars poll with a format. They must not start games, nor make a folder where a backup is about to go.
    if format.is_some() && !cx.has_data_folder() {
        return Err(match &cx.game {
            Some(game) => Error::no_such_game(game),
            None => Error::no_current_game(),
        }
        .into());
    }
    let reply = cx.call(&call::Show { game: cx.game.clone(), existing: format.is_some() })?;
    cx.print_as(format, reply, Exit::Done)
}

pub(super) fn undo(cx: &Context, count: Option<u64>) -> Outcome {
    print_undo_or_redo(cx, "undo", cx.call(&call::Undo { game: cx.game.clone(), count, if_rev: None })?)
}

pub(super) fn redo(cx: &Context, count: Option<u64>) -> Outcome {
    print_undo_or_redo(cx, "redo", cx.call(&call::Redo { game: cx.game.clone(), count, if_rev: None })?)
}

fn print_undo_or_redo(cx: &Context, verb: &str, mut reply: GameReply) -> Outcome {
    if reply.counts.steps.take() != Some(0) {
        return cx.print(reply, Exit::Done);
    }
    cx.out.remark(&phrases::nothing_to(verb, reply.state.kind));
    cx.print(reply, Exit::Blocked)
}

pub(super) fn pause(cx: &Context, game: Option<GameRef>) -> Outcome {
    cx.print_unless_over(cx.call(&call::Pause { game: game.or(cx.game.clone()), unfocused: false })?)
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

pub(super) fn restart(cx: &Context, same_seed: bool) -> Outcome {
    cx.print(cx.call(&call::Restart { game: cx.game.clone(), same_seed })?, Exit::Done)
}

pub(super) fn finish(cx: &Context, player: Option<PlayerName>) -> Outcome {
    cx.print(cx.call(&call::Finish { game: cx.game.clone(), player })?, Exit::Done)
}

pub(super) fn rename(cx: &Context, game: GameRef, name: GameName) -> Outcome {
    let reply = cx.call(&call::Rename { game: Some(game), name: Some(name) })?;
    cx.out.warn(reply.warnings);
    cx.out.json_or_text(&reply.state, || format!("Game {} is now {}\n", reply.state.id, reply.state.name))?;
    Ok(Exit::Done)
}
