//! `watch`.

use std::io;
use std::os::fd::AsFd;

use nix::poll::{PollFd, PollFlags, PollTimeout, poll};
use twenty48_shared::protocol::{Error, Notification, State, Update, call};

use crate::capabilities::speaks_ansi;
use crate::client::Client;
use crate::context::Context;
use crate::exit_status::{Exit, Outcome, Stop};
use crate::output::Template;

/// Linux reports this unasked, and macOS only if it is asked for.
const READER_GONE: PollFlags = PollFlags::POLLHUP;

pub(super) fn run(cx: &Context, format: Option<&Template>) -> Outcome {
    if format.is_some() {
        wait_for_data_folder(cx)?;
    }
    let mut client = cx.connect()?;
    client.subscribe(call::Subscribe { game: cx.game.clone(), attach: false })?;
    let mut printer = Printer { cx, format, last: None, warned: Vec::new(), lines_on_screen: 0 };
    loop {
        while let Some(notification) = client.next_notification() {
            match notification {
                Notification::State(update) => printer.print(*update)?,
                Notification::Deleted(deleted) => {
                    cx.out.remark(&format!("{} was deleted", deleted.name));
                    printer.lines_on_screen = 0;
                    if cx.game.is_some() {
                        return Ok(Exit::Done);
                    }
                }
                _ => {}
            }
        }
        if client.was_daemon_stopped() {
            cx.out.remark("the daemon was stopped");
            return Ok(Exit::Done);
        }
        wait(&mut client)?;
    }
}

/// It creates no data folder: the user may have removed that to restore a backup.
fn wait_for_data_folder(cx: &Context) -> Outcome<()> {
    const LOOK_EVERY_MS: u16 = 250;
    while !cx.has_data_folder() {
        if let Some(game) = &cx.game {
            return Err(Error::no_such_game(game).into());
        }
        if poll(&mut [PollFd::new(io::stdout().as_fd(), READER_GONE)], LOOK_EVERY_MS) == Ok(1) {
            return Err(Stop::Quietly);
        }
    }
    Ok(())
}

/// Also wakes when the reader of a pipe goes away, so that `2048 watch | head -1` ends without a further move.
fn wait(client: &mut Client) -> Outcome<()> {
    let stdout = io::stdout();
    let mut watched =
        [PollFd::new(client.as_fd(), PollFlags::POLLIN), PollFd::new(stdout.as_fd(), READER_GONE)];
    let _ = poll(&mut watched, PollTimeout::NONE);
    match watched.map(|descriptor| descriptor.any().unwrap_or(true)) {
        [_, true] => Err(Stop::Quietly),
        [true, _] => Ok(client.receive()?),
        _ => Ok(()),
    }
}

struct Printer<'a> {
    cx: &'a Context,
    format: Option<&'a Template>,
    /// The state that was printed last, without the clock of a race.
    last: Option<State>,
    warned: Vec<String>,
    /// How tall the last board was, if the next is to be drawn over it.
    lines_on_screen: usize,
}

impl Printer<'_> {
    fn print(&mut self, update: Update) -> Outcome<()> {
        let Update { state, details, warnings, .. } = update;
        let out = &self.cx.out;
        if warnings != self.warned {
            out.warn(warnings.clone());
            self.warned = warnings;
            self.lines_on_screen = 0;
        }
        let compared = without_race_clock(state.clone());
        if self.last.as_ref() == Some(&compared) {
            return Ok(());
        }
        match self.format {
            Some(format) => out.write(&(format.fill(&state) + "\n"))?,
            None => out.json_or_text(&state, || {
                self.in_place(out.describe(&state, details.options.vs.unwrap_or_default()))
            })?,
        }
        self.last = Some(compared);
        Ok(())
    }

    fn in_place(&mut self, board: String) -> String {
        if !speaks_ansi() {
            return board + "\n";
        }
        match std::mem::replace(&mut self.lines_on_screen, board.lines().count()) {
            0 => board,
            height => format!("\x1b[{height}A{}\x1b[J", board.replace('\n', "\x1b[K\n")),
        }
    }
}

/// That clock differs in every notification, also in one that changes nothing that `watch` prints.
fn without_race_clock(mut state: State) -> State {
    if let Some(race) = &mut state.race {
        race.clock_ms = 0;
    }
    state
}
