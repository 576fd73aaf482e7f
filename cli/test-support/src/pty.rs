//! A pseudo-terminal, with vt100 as its screen.

use std::fs::File;
use std::io::{Read, Write};
use std::os::fd::AsFd;
use std::os::unix::fs::OpenOptionsExt;
use std::process::{Child, Command};
use std::time::Instant;

use nix::fcntl::OFlag;
use nix::poll::{PollFd, PollFlags, poll};
use nix::pty::{PtyMaster, grantpt, posix_openpt, ptsname_r, unlockpt};
use nix::sys::termios::{FlowArg, Termios, tcflow, tcgetattr};
use nix::unistd::Pid;
use serde_json::Value;

use super::{DEADLINE, Home, eventually, process_field, threads};

pub const UP: &str = "\x1b[A";
pub const DOWN: &str = "\x1b[B";
pub const RIGHT: &str = "\x1b[C";
pub const LEFT: &str = "\x1b[D";
pub const ESC: &str = "\x1b";
pub const DELETE: &str = "\x1b[3~";
pub const FOCUS_LOST: &str = "\x1b[O";

pub struct Pty {
    master: Option<PtyMaster>,
    slave: File,
    child: Child,
    parser: vt100::Parser,
    modes_before: Termios,
    /// All that the program has written.
    pub bytes: Vec<u8>,
}

impl Pty {
    /// `2048` at 80x24.
    pub fn open(home: &Home, args: &[&str]) -> Self {
        Self::run(home, &[&[home.binary.to_str().unwrap()], args].concat(), 80, 24)
    }

    pub fn run(home: &Home, words: &[&str], cols: u16, rows: u16) -> Self {
        let master = posix_openpt(OFlag::O_RDWR | OFlag::O_NOCTTY | OFlag::O_CLOEXEC).unwrap();
        grantpt(&master).and(unlockpt(&master)).unwrap();
        let slave = File::options()
            .read(true)
            .write(true)
            .custom_flags(nix::libc::O_NOCTTY)
            .open(ptsname_r(&master).unwrap());
        let slave = slave.unwrap();
        set_size(&slave, cols, rows);
        let (modes_before, end) = (tcgetattr(&slave).unwrap(), || slave.try_clone().unwrap());
        let child = home
            .program("setsid")
            .arg("--ctty")
            .args(words)
            .stdin(end())
            .stdout(end())
            .stderr(end())
            .spawn()
            .unwrap();
        Self {
            master: Some(master),
            slave,
            child,
            parser: vt100::Parser::new(rows, cols, 0),
            modes_before,
            bytes: Vec::new(),
        }
    }

    /// Makes every write to the terminal block, as when its buffer is full, or lets the output go on.
    pub fn set_stalled(&mut self, is_stalled: bool) -> &mut Self {
        tcflow(&self.slave, if is_stalled { FlowArg::TCOOFF } else { FlowArg::TCOON }).unwrap();
        self
    }

    pub fn has_its_settings_back(&self) -> bool {
        tcgetattr(&self.slave).unwrap() == self.modes_before
    }

    pub fn pid(&self) -> Pid {
        Pid::from_raw(self.child.id() as i32)
    }

    pub fn screen(&self) -> &vt100::Screen {
        self.parser.screen()
    }

    pub fn text(&self) -> String {
        lines(self.screen(), u16::MAX).join("\n")
    }

    pub fn send(&mut self, keys: &str) -> &mut Self {
        self.master.as_mut().unwrap().write_all(keys.as_bytes()).unwrap();
        self
    }

    /// Takes in all that has been written, so that the program is never kept waiting by a full terminal.
    pub fn drain(&mut self) {
        while self.read(0) {}
    }

    /// Waits up to `milliseconds` for the program to write.
    pub fn has_output(&self, milliseconds: u16) -> bool {
        let is_readable = |master: &PtyMaster| {
            poll(&mut [PollFd::new(master.as_fd(), PollFlags::POLLIN)], milliseconds) == Ok(1)
        };
        self.master.as_ref().is_some_and(is_readable)
    }

    /// Curses writes a frame in many pieces, and the thread that draws sleeps only after the last one.
    fn has_whole_frame(&self) -> bool {
        let is_asleep = |id| process_field(id, "State").is_none_or(|state| state == "S");
        threads(self.pid()).into_iter().flatten().all(is_asleep) && !self.has_output(0)
    }

    /// Takes in some of what has been written. Returns whether there was any.
    fn read(&mut self, milliseconds: u16) -> bool {
        let (is_readable, mut chunk) = (self.has_output(milliseconds), [0; 1 << 16]);
        let count = self
            .master
            .as_mut()
            .filter(|_| is_readable)
            .map_or(0, |master| master.read(&mut chunk).unwrap_or(0));
        self.parser.process(&chunk[..count]);
        self.bytes.extend(&chunk[..count]);
        count > 0
    }

    #[track_caller]
    pub fn until(&mut self, what: &str, holds: impl Fn(&Self) -> bool) -> &mut Self {
        let began = Instant::now();
        while !holds(self) {
            assert!(began.elapsed() < DEADLINE, "the screen never showed {what}:\n{}", self.text());
            self.read(50);
        }
        self
    }

    /// Waits for words on the screen, however much space is between them.
    #[track_caller]
    pub fn sees(&mut self, words: &str) -> &mut Self {
        self.until(words, |pty| pty.has(words))
    }

    #[track_caller]
    pub fn no_longer_sees(&mut self, words: &str) -> &mut Self {
        self.until(&format!("the end of {words}"), |pty| !pty.has(words))
    }

    pub fn has(&self, words: &str) -> bool {
        self.text().split_whitespace().collect::<Vec<_>>().join(" ").contains(words)
    }

    /// Waits for a 4x4 game's tiles and move count, at 80x24 with `digits = "text"`.
    #[track_caller]
    pub fn sees_game(&mut self, state: &Value) -> &mut Self {
        const BOARD_WIDTH: u16 = 52;
        let column_of = |line: &str, col: usize| line.chars().skip(2 + 12 * col).take(12).collect::<String>();
        let tiles = move |pty: &Self| -> Vec<Vec<u64>> {
            let lines = lines(pty.screen(), BOARD_WIDTH);
            (0..4)
                .map(|row| {
                    (0..4)
                        .map(|col| column_of(&lines[3 + 5 * row], col).trim().parse().unwrap_or(0))
                        .collect()
                })
                .collect()
        };
        self.until(&state["board"].to_string(), |pty| serde_json::json!(tiles(pty)) == state["board"]);
        self.sees(&format!("moves {} ", state["moves"]))
    }

    #[track_caller]
    pub fn click(&mut self, words: &str) -> &mut Self {
        let find = |pty: &Self| {
            let places = pty
                .text()
                .lines()
                .map(|line| line.find(words).map(|at| line[..at].chars().count()))
                .collect::<Vec<_>>();
            places.into_iter().enumerate().find_map(|(y, x)| Some((x? + 1, y + 1)))
        };
        // In the middle of a frame, the words may still stand where the frame before had them.
        let (x, y) = find(self.until(words, |pty| find(pty).is_some() && pty.has_whole_frame())).unwrap();
        self.send(&format!("\x1b[<0;{x};{y}M\x1b[<0;{x};{y}m"))
    }

    pub fn resize(&mut self, cols: u16, rows: u16) -> &mut Self {
        self.parser.screen_mut().set_size(rows, cols);
        set_size(&self.slave, cols, rows);
        self
    }

    /// Closes the terminal, and waits until the program is gone.
    pub fn hang_up(&mut self) {
        self.master = None;
        self.exit_code();
    }

    #[track_caller]
    pub fn exit_code(&mut self) -> Option<i32> {
        eventually("the program exits", || !self.read(0) && self.child.try_wait().unwrap().is_some());
        self.drain();
        self.child.wait().unwrap().code()
    }

    pub fn is_on_main_screen(&self) -> bool {
        let screen = self.screen();
        !screen.alternate_screen()
            && !screen.hide_cursor()
            && screen.mouse_protocol_mode() == vt100::MouseProtocolMode::None
            && self.last_setting_of_mode(1007).is_none_or(|setting| setting == 'r')
    }

    /// The last letter of the latest sequence for a private mode: `h` on, `l` off, `s` saved or `r` restored.
    pub fn last_setting_of_mode(&self, mode: u16) -> Option<char> {
        String::from_utf8_lossy(&self.bytes).rsplit_once(&format!("\x1b[?{mode}"))?.1.chars().next()
    }

    #[track_caller]
    pub fn exits_cleanly(&mut self) -> &mut Self {
        assert_eq!(self.exit_code(), Some(0), "{}", self.text());
        assert!(self.is_on_main_screen() && !self.screen().bracketed_paste());
        assert_eq!(self.screen().mouse_protocol_encoding(), vt100::MouseProtocolEncoding::Default);
        assert!(self.has_its_settings_back());
        self
    }
}

impl Drop for Pty {
    fn drop(&mut self) {
        let _ = self.child.kill().and_then(|()| self.child.wait());
    }
}

fn lines(screen: &vt100::Screen, width: u16) -> Vec<String> {
    screen.rows(0, width.min(screen.size().1)).collect()
}

fn set_size(slave: &File, cols: u16, rows: u16) {
    let mut stty = Command::new("stty");
    stty.args(["cols", &cols.to_string(), "rows", &rows.to_string()]).stdin(slave.try_clone().unwrap());
    assert!(stty.status().unwrap().success());
}
