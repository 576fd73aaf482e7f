//! `race`.

use std::path::Path;

use twenty48_shared::protocol::{GameRef, Pace, call};

use super::context::Context;
use super::{attach, game_or_file};
use crate::exit_status::{Exit, Outcome};
use crate::output::ProgressLine;
use crate::tui;

/// `flag` is the value of `--game`, which names the rival like the argument does.
pub(super) fn run(cx: &Context, source: Option<&Path>, flag: Option<GameRef>) -> Outcome {
    let against = |rival| cx.call(&call::Race { rival, text: None });
    let against_export = |text: String| {
        let (mut client, mut progress_line) = (cx.connect()?, ProgressLine::new("Checking"));
        let race = call::Race { rival: None, text: Some(client.upload(&text)?) };
        client.call_long(&race, move |progress| progress_line.show(progress))
    };
    let reply = match source {
        Some(source) => game_or_file::resolve(source, |game| against(Some(game)), against_export),
        None => against(flag),
    }?;
    if cx.out.json || tui::check_terminal().is_err() {
        return cx.print(reply, Exit::Done);
    }
    // A live rival's player may start other games, which must not take over this screen.
    let is_live = reply.state.race.as_ref().is_some_and(|race| race.rival.pace == Pace::Live);
    let pinned = is_live.then(|| reply.state.id.into());
    attach::open_on(cx, reply, pinned)
}
