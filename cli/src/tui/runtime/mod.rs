//! The part of the front end that does input and output: it starts the loop, and restores the terminal after it.

mod daemon_thread;
mod event_loop;
mod hint_thread;
mod job_runner;
mod mailbox;
mod mouse;
mod render_thread;
mod signals;
mod sound;

use twenty48_shared::protocol::{Error, ErrorCode, GameId, GameRef, GameReply, call};

use self::event_loop::{Ending, EventLoop};
use super::event::{Event, Start};
use super::screens::{MainMenu, play_texts};
use crate::capabilities::Capabilities;
use crate::client::Client;
use crate::context::Context;
use crate::draw::{Glyphs, Palette};
use crate::exit_status::{Exit, Outcome};
use crate::local_time;
use crate::screen::context::Presentation;
use crate::screen::live_game::LiveGame;
use crate::screen::model::Model;
use crate::terminal::KeyboardLayouts;
use crate::{daily, race};

/// Opens the full screen on a game that a command has just chosen.
pub(crate) fn open_game(cx: &Context, reply: GameReply, pinned: Option<GameRef>) -> Outcome {
    cx.out.warn(reply.warnings.clone());
    open(cx, Presentation::FullScreen, pinned, Start::Game, reply.warnings)
}

/// Runs until the player quits, and then prints how to come back.
///
/// `pinned` is the game to stay with, instead of following the current one. `warnings` are shown at once.
pub(crate) fn open(
    cx: &Context,
    presentation: Presentation,
    pinned: Option<GameRef>,
    start: Start,
    warnings: Vec<String>,
) -> Outcome {
    // Before curses starts, so that an error stays readable.
    let mut client = Client::connect(&cx.paths)?;
    let mut model = first_model(cx, presentation, warnings);
    model.warn_of_all(&Vec::from_iter(client.take_warning().into_iter().chain(local_time::warning())));
    let is_pinned = pinned.is_some();
    model.is_pinned = is_pinned;
    let page_command = if let Start::Page { command, .. } = start { Some(command) } else { None };
    if page_command.is_none() {
        match client.subscribe(call::Subscribe { game: pinned, attach: true }) {
            // A current game that cannot be opened must not keep the player from the others.
            Err(error) if !is_pinned && error.code != ErrorCode::NoDaemon => model.show_error(error),
            other => other?,
        }
    }
    let mut first_events = daemon_thread::notifications(&mut client);
    first_events.push(Event::Start(start));

    let mut event_loop = EventLoop::new(model, client, cx.paths.clone())
        .map_err(|cause| Error::new(ErrorCode::Failed, format!("cannot open the screen: {cause}")))?;
    let (exit_message, outcome) = match event_loop.run(first_events) {
        Ending::Quit => {
            let text = match (&event_loop.model.cx.game, page_command) {
                (Some(game), _) => exit_message_for(game, is_pinned, presentation),
                (None, Some(command)) => format!("Come back with: {command}"),
                (None, None) => format!("Come back with: {}", command(presentation, None)),
            };
            (text + "\n", Ok(Exit::Done))
        }
        Ending::DaemonStopped => (
            format!(
                "The daemon was stopped; every game is kept. Come back with: {}\n",
                command(presentation, None)
            ),
            Ok(Exit::Done),
        ),
        Ending::DaemonLost(error) => (String::new(), Err(error.into())),
    };
    event_loop.screen.close(exit_message);
    outcome
}

fn first_model(cx: &Context, presentation: Presentation, mut warnings: Vec<String>) -> Model {
    let mut terminal = cx.out.preferences.capabilities();
    match presentation {
        Presentation::FullScreen => warnings.extend(cx.warnings.clone()),
        Presentation::Lines => {
            terminal = Capabilities { palette: Palette::Mono, glyphs: Glyphs::Ascii, ..terminal };
            // They have been printed, and no screen wipes them.
            warnings.clear();
        }
    }
    let layouts = KeyboardLayouts::from_env();
    let mut model = Model::new(cx.config.clone(), terminal, presentation, layouts, MainMenu::first_page());
    model.warn_of_all(&warnings);
    model
}

/// The command that opens this front end again. A game is named by its id, because a name could need quoting.
fn command(presentation: Presentation, game: Option<GameId>) -> String {
    let game = game.map(|id| format!(" {id}")).unwrap_or_default();
    match presentation {
        Presentation::Lines => format!("2048 attach --lines{game}"),
        Presentation::FullScreen if game.is_empty() => "2048".into(),
        Presentation::FullScreen => format!("2048 attach{game}"),
    }
}

fn exit_message_for(game: &LiveGame, is_pinned: bool, presentation: Presentation) -> String {
    let state = &game.state;
    let command = command(presentation, (is_pinned && !game.is_over()).then_some(state.id));
    let last_line = match &game.details.entry {
        Some(entry) if game.is_over() => {
            format!("Score {}, rank {}. Play again with: {command}", state.score, entry.rank)
        }
        _ if game.is_over() => format!("{} has ended. Play again with: {command}", game.title()),
        _ => format!("{} is saved. Come back with: {command}", game.title()),
    };
    let ranked_daily = state.daily.filter(|_| game.is_over() && game.details.table.is_some());
    let mut lines = Vec::from_iter(play_texts::triumph(game).filter(|_| game.is_over()));
    lines.extend(race::text::result(state));
    lines.extend(ranked_daily.map(daily::text::share_reminder));
    lines.push(last_line);
    lines.join("\n")
}
