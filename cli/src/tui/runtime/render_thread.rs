//! The thread that owns the terminal. Writing to a terminal that has stopped reading blocks, and only this thread waits.

use std::io::{self, Write};
use std::os::fd::{AsFd, BorrowedFd};
use std::sync::mpsc;
use std::time::{Duration, Instant};

use nix::poll::{PollFd, PollFlags, PollTimeout, poll};
use nix::sys::termios::{FlushArg, SetArg, Termios, tcflush, tcgetattr, tcsetattr};

use super::mailbox::{Mailbox, mailbox, wait_for_any};
use crate::draw::{Cursor, Extent, Frame, Palette};
use crate::screen::context::Presentation;
use crate::terminal::{LineTerminal, Terminal};

/// A terminal that has taken no output for this long counts as stalled.
pub(super) const STALL_TIME: Duration = Duration::from_millis(100);
/// How long a suspend or an exit waits for the terminal.
const WRITE_TIMEOUT: Duration = Duration::from_secs(1);

/// The size at which menus are laid out before they are read as lines. It is too narrow for two columns.
const LINES_EXTENT: Extent = Extent::new(56, 100);

pub(super) enum Command {
    Draw {
        frame: Frame,
        palette: Palette,
        cursor: Cursor,
        wants_mouse: bool,
    },
    /// In the place of `Draw`, for a front end in plain lines.
    Print(String),
    /// Takes on the terminal's size, and makes the next frame draw everything.
    Reset,
    Suspend,
    Resume,
    /// Restores the terminal, and prints this text.
    Close(String),
}

pub(super) struct RenderThread {
    commands: mpsc::Sender<Command>,
    /// The terminal's size after each command.
    done: Mailbox<Extent>,
    open_commands: usize,
    last_progress: Instant,
    original_settings: Option<Termios>,
    pub(super) extent: Extent,
    pub(super) palette: Palette,
}

impl RenderThread {
    /// No other thread may be running.
    pub(super) fn start(presentation: Presentation, palette: Palette) -> io::Result<Self> {
        let original_settings = tcgetattr(io::stdin()).ok();
        let (commands, inbox) = mpsc::channel();
        let (report, done) = mailbox()?;
        let (opened, await_opened) = mpsc::channel();
        std::thread::Builder::new().name("render".into()).spawn(move || {
            let exit_message = match presentation {
                Presentation::FullScreen => {
                    let Some(terminal) = Terminal::open(palette) else { return };
                    let _ = opened.send((terminal.extent(), terminal.palette));
                    serve_curses(terminal, &inbox, |extent| report.send(extent))
                }
                Presentation::Lines => {
                    let terminal = LineTerminal::open();
                    let _ = opened.send((LINES_EXTENT, Palette::Mono));
                    serve_lines(terminal, &inbox, |extent| report.send(extent))
                }
            };
            let _ = io::stdout().write_all(exit_message.as_bytes());
            report.send(Extent::default());
        })?;
        let (extent, palette) = await_opened.recv().map_err(|_| {
            io::Error::other("ncurses knows neither this terminal nor xterm; install its terminfo entries")
        })?;
        let last_progress = Instant::now();
        Ok(Self { commands, done, open_commands: 0, last_progress, original_settings, extent, palette })
    }

    pub(super) fn send(&mut self, command: Command) {
        if self.is_idle() {
            self.last_progress = Instant::now();
        }
        self.open_commands += usize::from(self.commands.send(command).is_ok());
    }

    pub(super) fn is_idle(&self) -> bool {
        self.open_commands == 0
    }

    /// A frame that only takes long to compute is no stall, so this also asks whether the terminal has room.
    pub(super) fn is_stalled(&self) -> bool {
        let has_room =
            || poll(&mut [PollFd::new(io::stdout().as_fd(), PollFlags::POLLOUT)], PollTimeout::ZERO) == Ok(1);
        !self.is_idle() && self.last_progress.elapsed() >= STALL_TIME && !has_room()
    }

    /// Takes note of the commands that are done.
    pub(super) fn receive(&mut self) {
        for extent in self.done.take_all() {
            self.extent = extent;
            self.last_progress = Instant::now();
            self.open_commands = self.open_commands.saturating_sub(1);
        }
    }

    /// Returns false if the terminal does not take the output in time.
    pub(super) fn wait_until_idle(&mut self) -> bool {
        let began = Instant::now();
        while !self.is_idle() && began.elapsed() < WRITE_TIMEOUT {
            wait_for_any([self.done.as_fd()], Some(WRITE_TIMEOUT.saturating_sub(began.elapsed())));
            self.receive();
        }
        self.is_idle()
    }

    /// Restores the terminal as far as it lets us, and prints `exit_message`.
    pub(super) fn close(mut self, exit_message: String) {
        if !self.wait_until_idle() {
            // Dropping the frames that nobody has read makes room for the sequences that restore the screen.
            let _ = tcflush(io::stdout(), FlushArg::TCOFLUSH);
            self.restore_settings();
        }
        self.send(Command::Close(exit_message));
        if !self.wait_until_idle() {
            self.restore_settings();
        }
    }

    fn restore_settings(&self) {
        if let Some(settings) = &self.original_settings {
            let _ = tcsetattr(io::stdin(), SetArg::TCSANOW, settings);
        }
    }
}

impl AsFd for RenderThread {
    fn as_fd(&self) -> BorrowedFd<'_> {
        self.done.as_fd()
    }
}

/// Returns the text of `Command::Close`. Dropping the terminal restores it.
fn serve_curses(
    mut terminal: Terminal,
    commands: &mpsc::Receiver<Command>,
    report: impl Fn(Extent),
) -> String {
    for command in commands {
        match command {
            Command::Draw { frame, palette, cursor, wants_mouse } => {
                terminal.set_modes(wants_mouse);
                terminal.show(frame, palette, cursor);
            }
            Command::Print(_) => {}
            Command::Reset => terminal.reset(),
            Command::Suspend => terminal.suspend(),
            Command::Resume => terminal.resume(),
            Command::Close(exit_message) => return exit_message,
        }
        report(terminal.extent());
    }
    String::new()
}

fn serve_lines(
    terminal: LineTerminal,
    commands: &mpsc::Receiver<Command>,
    report: impl Fn(Extent),
) -> String {
    for command in commands {
        match command {
            Command::Print(text) => terminal.print(&text),
            Command::Draw { .. } | Command::Reset => {}
            Command::Suspend => terminal.suspend(),
            Command::Resume => terminal.resume(),
            Command::Close(exit_message) => return exit_message,
        }
        report(LINES_EXTENT);
    }
    String::new()
}
