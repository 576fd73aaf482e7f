//! `race`.

use std::path::PathBuf;

use twenty48_shared::protocol::{GameRef, Pace, call};

use crate::context::{Context, progress_line};
use crate::exit_status::{Exit, Outcome};
use crate::input_files::game_or_file;
use crate::{terminal, tui};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// A game's name or id, or an exported file [default: your best game]
    #[arg(value_name = "GAME|FILE")]
    source: Option<PathBuf>,
}

/// `flag` is the value of `--game`, which names the rival like the argument does.
pub(crate) fn run(cx: &Context, args: Args, flag: Option<GameRef>) -> Outcome {
    let against = |rival| cx.call(&call::Race { rival, text: None });
    let against_export = |text: String| {
        let mut client = cx.connect()?;
        let race = call::Race { rival: None, text: Some(client.upload(&text)?) };
        client.call_with_progress(&race, progress_line("Checking"))
    };
    let reply = match &args.source {
        Some(source) => game_or_file(source, |game| against(Some(game)), against_export),
        None => against(flag),
    }?;
    if cx.out.json || terminal::check_terminal().is_err() {
        return cx.print(reply, Exit::Done);
    }
    // A live rival's player may start other games, which must not take over this screen.
    let is_live = reply.state.race.as_ref().is_some_and(|race| race.rival.pace == Pace::Live);
    let pinned = is_live.then(|| reply.state.id.into());
    tui::open_game(cx, reply, pinned)
}
