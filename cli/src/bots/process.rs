//! A bot's process: starting it, exchanging lines with it, and killing it. No call blocks for long, whatever the bot
//! does.

use std::io::{self, ErrorKind, Read, Write};
use std::os::fd::{AsFd, BorrowedFd};
use std::path::Path;
use std::process::{Child, ChildStdout, Command, ExitStatus, Stdio};
use std::time::{Duration, Instant};

use nix::fcntl::{FcntlArg, OFlag, fcntl};
use nix::poll::{PollFd, PollFlags, poll};
use serde::Serialize;

use super::fault::{Fault, NoMove};
use super::stop_flag::StopFlag;
use crate::args::BotCommand;
use crate::libc_calls;

/// A process closes its output a moment before it can be seen to have exited.
const TIME_FROM_CLOSE_TO_EXIT: Duration = Duration::from_millis(500);
/// The longest wait for a pipe, so that the timeout and Ctrl-C are noticed.
const POLL_TIMEOUT_MS: u8 = 50;
/// Far more than any move.
const MAX_LINE_BYTES: usize = 4096;

/// Reads the id of the bot's process group, and kills that group when its own input ends, which happens even if we are
/// killed. It kills the group's descendants too, because wrappers such as `timeout` make groups of their own.
const WATCHDOG_SCRIPT: &str = r#"
with_descendants() {
    for pid; do echo "$pid"; with_descendants $(pgrep -P "$pid"); done
}
read group || exit
read end_of_input
kill -s KILL -- "-$group" $(with_descendants $(pgrep -g "$group"))
"#;

/// Dropping it kills the bot, with every process that the bot has started.
pub(super) struct BotProcess {
    /// Its `stdin` is `None` once either side has closed that pipe.
    child: Child,
    output: ChildStdout,
    watchdog: Child,
    unsent: Vec<u8>,
    /// The start of a line that has not ended yet.
    received: Vec<u8>,
    has_answered: bool,
}

impl BotProcess {
    pub(super) fn start(command: &BotCommand) -> io::Result<Self> {
        let mut watchdog = shell(WATCHDOG_SCRIPT).stdout(Stdio::null()).stderr(Stdio::null()).spawn()?;
        let mut child = bot_shell(command).stdout(Stdio::piped()).spawn()?;
        let (Some(to_watchdog), Some(input), Some(output)) =
            (&mut watchdog.stdin, &child.stdin, child.stdout.take())
        else {
            unreachable!("all three are piped");
        };
        writeln!(to_watchdog, "{}", child.id())?;
        for pipe in [input.as_fd(), output.as_fd()] {
            fcntl(pipe, FcntlArg::F_SETFL(OFlag::O_NONBLOCK))?;
        }
        Ok(Self { child, output, watchdog, unsent: b"\n".into(), received: Vec::new(), has_answered: false })
    }

    /// Sends a line of JSON without waiting. What the pipe does not take now goes out before the next answer is read.
    pub(super) fn send(&mut self, state: &impl Serialize) {
        // Neither a `Vec` nor a state can fail to serialise.
        let _ = serde_json::to_writer(&mut self.unsent, state);
        self.unsent.push(b'\n');
        self.write_unsent();
    }

    /// The bot's next line, without its line end.
    pub(super) fn read_answer(&mut self, timeout: Duration, stop: &StopFlag) -> Result<String, NoMove> {
        let began = Instant::now();
        loop {
            // Both are checked before the pipe, so that an answer that has come in the meantime still counts.
            let is_late = began.elapsed() >= timeout;
            let exit = if began.elapsed() >= TIME_FROM_CLOSE_TO_EXIT { self.exit_status() } else { None };
            let fault = match (self.poll_line(), exit) {
                (Ok(Some(line)), _) => {
                    self.has_answered = true;
                    return Ok(line);
                }
                _ if stop.is_set() => return Err(NoMove::Stopped),
                (Err(fault), _) => fault,
                // Something that it has started holds its output open.
                (Ok(None), Some(status)) => self.exit_fault(status),
                (Ok(None), None) if !is_late => continue,
                (Ok(None), None) if !self.unsent.is_empty() => Fault::NotReading,
                (Ok(None), None) if !self.received.is_empty() => Fault::NoLineEnd(timeout),
                (Ok(None), None) => Fault::Silent(timeout),
            };
            return Err(fault.into());
        }
    }

    pub(super) fn close_input(&mut self) {
        self.write_unsent();
        self.child.stdin = None;
    }

    /// Writes as much as the pipe takes now.
    fn write_unsent(&mut self) {
        match self.child.stdin.as_mut().map(|input| input.write(&self.unsent)) {
            Some(Ok(count)) => drop(self.unsent.drain(..count)),
            Some(Err(error)) if is_transient(&error) => {}
            // This is no fault yet: a bot that has exited may have answered first.
            Some(Err(_)) | None => {
                self.child.stdin = None;
                self.unsent.clear();
            }
        }
    }

    /// Waits a moment for a whole line. Nothing is read before the bot has been sent all that it is to answer.
    fn poll_line(&mut self) -> Result<Option<String>, Fault> {
        if let Some(input) = &self.child.stdin
            && !self.unsent.is_empty()
        {
            wait_for(input.as_fd(), PollFlags::POLLOUT);
            self.write_unsent();
            return Ok(None);
        }
        wait_for(self.output.as_fd(), PollFlags::POLLIN);
        let mut bytes = [0; 512];
        match self.output.read(&mut bytes) {
            Ok(count @ 1..) => self.received.extend_from_slice(&bytes[..count]),
            Err(error) if is_transient(&error) => {}
            Ok(0) | Err(_) => {
                let began = Instant::now();
                let status = self.wait_for_exit(|| began.elapsed() < TIME_FROM_CLOSE_TO_EXIT);
                return Err(status.map_or(Fault::ClosedOutput, |status| self.exit_fault(status)));
            }
        }
        let Some(end) = self.received.iter().position(|&byte| byte == b'\n') else {
            return if self.received.len() > MAX_LINE_BYTES { Err(Fault::LineTooLong) } else { Ok(None) };
        };
        let line = String::from_utf8_lossy(&self.received[..end]).into_owned();
        if end + 1 < self.received.len() {
            return Err(Fault::TooManyLines(line));
        }
        self.received.clear();
        Ok(Some(line))
    }

    fn exit_fault(&self, status: ExitStatus) -> Fault {
        // These are the shell's codes.
        match status.code().filter(|_| !self.has_answered) {
            Some(126) => Fault::CannotStart("it is not executable".into()),
            Some(127) => Fault::CannotStart("the command was not found".into()),
            _ => Fault::Exited(status),
        }
    }

    fn exit_status(&mut self) -> Option<ExitStatus> {
        self.child.try_wait().ok().flatten()
    }

    pub(super) fn wait_for_exit(&mut self, is_in_time: impl Fn() -> bool) -> Option<ExitStatus> {
        while self.exit_status().is_none() && is_in_time() {
            std::thread::sleep(Duration::from_millis(1));
        }
        self.exit_status()
    }
}

impl Drop for BotProcess {
    fn drop(&mut self) {
        // `wait` first closes the watchdog's input, which makes it kill the bot.
        let _ = self.watchdog.wait();
        // Without a kill of our own, this would wait for ever if something had killed the watchdog.
        let _ = self.child.kill().and_then(|()| self.child.wait());
    }
}

/// In a session of its own, so that Ctrl-C reaches only us, and a bot loses no game by it. Nor has it a `/dev/tty`, where
/// it would be stopped in silence or take the keyboard from us.
fn shell(script: &str) -> Command {
    let mut shell = Command::new("/bin/sh");
    libc_calls::in_new_session(shell.args(["-c", "--", script]).stdin(Stdio::piped()));
    shell
}

/// The bot starts only after an empty line, which is sent once the watchdog knows of it.
fn bot_shell(bot: &BotCommand) -> Command {
    const WAIT: &str = "read -r _ || exit;";
    let BotCommand::File(path) = bot else { return shell(&format!("{WAIT} {bot}")) };
    let mut shell = shell(&format!(r#"{WAIT} exec "$0""#));
    shell.arg(Path::new(".").join(path));
    shell
}

fn wait_for(pipe: BorrowedFd<'_>, event: PollFlags) {
    // After a failure or a signal, the read or write that follows finds out what is there.
    let _ = poll(&mut [PollFd::new(pipe, event)], POLL_TIMEOUT_MS);
}

fn is_transient(error: &io::Error) -> bool {
    matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::Interrupted)
}
