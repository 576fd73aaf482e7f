//! The part of the front end that does input and output: it starts the loop, and restores the terminal after it.

mod daemon_thread;
mod event_loop;
mod job_runner;
mod mailbox;
mod mouse;
mod render_thread;
mod requests;
mod signals;
mod sound;
mod wait;

use twenty48_shared::DailyDate;
use twenty48_shared::config::Config;
use twenty48_shared::paths::Paths;
use twenty48_shared::protocol::{Error, ErrorCode, GameId, GameRef, call};

use self::event_loop::{Ending, EventLoop};
use super::context::Presentation;
use super::event::{Event, Start};
use super::live_game::LiveGame;
use super::model::Model;
use super::terminal::KeyboardLayouts;
use crate::capabilities::Capabilities;
use crate::client::Client;
use crate::draw::race_text;
use crate::local_time;

pub(crate) struct Launch {
    pub(crate) paths: Paths,
    pub(crate) config: Config,
    pub(crate) terminal: Capabilities,
    pub(crate) presentation: Presentation,
    /// The game to stay with, instead of following the current one.
    pub(crate) pinned: Option<GameRef>,
    pub(crate) start: Start,
    /// To be shown at once.
    pub(crate) warnings: Vec<String>,
}

/// Runs until the player quits, and then prints how to come back.
pub(crate) fn run(
    Launch { paths, config, terminal, presentation, pinned, start, warnings }: Launch,
) -> Result<(), Error> {
    let (mut model, is_pinned) =
        (Model::new(config, terminal, presentation, KeyboardLayouts::from_env()), pinned.is_some());
    model.warn_of_all(&warnings);
    // Before curses starts, so that an error stays readable.
    let mut client = Client::connect(&paths)?;
    if !matches!(start, Start::Replay(_) | Start::Practice(_)) {
        match client.subscribe(call::Subscribe { game: pinned, attach: true }) {
            // A current game that cannot be opened must not keep the player from the others.
            Err(error) if !is_pinned && error.code != ErrorCode::NoDaemon => model.show_error(error),
            other => other?,
        }
    }
    let mut first_events = daemon_thread::notifications(&mut client);
    let is_practice = matches!(start, Start::Practice(_));
    first_events.push(Event::Start(start));

    let mut event_loop = EventLoop::new(model, client, paths, is_pinned)
        .map_err(|cause| Error::new(ErrorCode::Failed, format!("cannot open the screen: {cause}")))?;
    let (last_words, outcome) = match event_loop.run(first_events) {
        Ending::Quit if is_practice && event_loop.model.cx.game.is_none() => {
            ("Come back with: 2048 practice\n".into(), Ok(()))
        }
        Ending::Quit => (goodbye(event_loop.model.cx.game.as_ref(), is_pinned, presentation) + "\n", Ok(())),
        Ending::DaemonStopped => (
            format!(
                "The daemon was stopped; every game is kept. Come back with: {}\n",
                command(presentation, None)
            ),
            Ok(()),
        ),
        Ending::DaemonLost(error) => (String::new(), Err(error)),
    };
    event_loop.screen.close(last_words);
    outcome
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

fn goodbye(game: Option<&LiveGame>, is_pinned: bool, presentation: Presentation) -> String {
    let pinned = game.filter(|game| is_pinned && !game.is_over()).map(|game| game.state.id);
    let command = command(presentation, pinned);
    let Some(game @ LiveGame { state, .. }) = game else { return format!("Come back with: {command}") };
    let last_line = match &game.details.entry {
        Some(entry) if game.is_over() => {
            format!("Score {}, rank {}. Play again with: {command}", state.score, entry.rank)
        }
        _ if game.is_over() => format!("{} has ended. Play again with: {command}", game.title()),
        _ => format!("{} is saved. Come back with: {command}", game.title()),
    };
    let result = game.race().into_iter().flat_map(|race| race_text::result(state, race));
    let daily = game.state.daily.filter(|_| game.is_over() && game.details.table.is_some());
    let share = daily.map(|date| match date == DailyDate::at(local_time::now_ms()) {
        true => "Share your result with: 2048 daily --share".into(),
        false => format!("Share your result with: 2048 daily --share --date {date}"),
    });
    result.chain(share).chain([last_line]).collect::<Vec<_>>().join("\n")
}
