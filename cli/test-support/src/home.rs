//! A user with nothing but an empty home.

use std::collections::BTreeMap;
use std::ffi::{OsStr, OsString};
use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::os::unix::fs::PermissionsExt;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Output, Stdio};
use std::sync::mpsc::{Receiver, channel};

use jiff::Timestamp;
use nix::sys::signal::{Signal, kill};
use nix::unistd::Pid;
use serde_json::Value;
use tempfile::TempDir;
use twenty48_shared::games::Timeline;
use twenty48_shared::{Export, Standing};

use super::{
    DEADLINE, NOBODY, Wire, binary, eventually, is_gone, is_root, process_field, require_tools, threads,
};

pub struct Home {
    root: TempDir,
    pub env: BTreeMap<&'static str, OsString>,
    pub binary: PathBuf,
    uid: Option<u32>,
    /// In milliseconds since 1970, once it has been stopped.
    clock: Option<i64>,
}

/// A command that has ended.
#[derive(Debug)]
pub struct Run {
    pub code: i32,
    pub out: String,
    pub err: String,
}

impl Home {
    pub fn new() -> Self {
        let root = tempfile::Builder::new().prefix("t48").tempdir().unwrap();
        let mut env = BTreeMap::from([
            ("LANG", "C.UTF-8".into()),
            ("USER", "tester".into()),
            ("TERM", "tmux-256color".into()),
        ]);
        for (name, folder) in [("HOME", "home"), ("XDG_RUNTIME_DIR", "run"), ("TMPDIR", "tmp")] {
            twenty48_shared::files::create_private_dir(&root.path().join(folder)).unwrap();
            env.insert(name, root.path().join(folder).into());
        }
        let folders = [root.path().join("bin"), Path::new(binary()).parent().unwrap().into()];
        let inherited = std::env::var_os("PATH").unwrap();
        env.insert(
            "PATH",
            std::env::join_paths(folders.into_iter().chain(std::env::split_paths(&inherited))).unwrap(),
        );
        Self { root, env, binary: binary().into(), uid: None, clock: None }
    }

    /// A user whom permissions bind, even if the tests run as root.
    pub fn unprivileged() -> Self {
        let mut home = Self::new();
        if is_root() {
            home.install_binary("bin/2048");
            home.uid = Some(NOBODY);
            for folder in ["", "home", "run", "tmp"] {
                std::os::unix::fs::chown(home.path(folder), home.uid, home.uid).unwrap();
            }
        }
        home
    }

    /// Runs a copy of the binary from now on.
    pub fn install_binary(&mut self, place: &str) {
        self.binary = self.path(place);
        // By another process, so that no fork of ours holds the file open for writing when it is run.
        assert!(
            Command::new("install").arg("-D").arg(binary()).arg(&self.binary).status().unwrap().success()
        );
    }

    /// Puts a stand-in for a program first on `PATH`.
    pub fn stand_in(&self, name: &str, script: &str) {
        let draft = self.write("draft", format!("#!/bin/sh\n{script}\n"));
        assert!(
            Command::new("install")
                .arg("-D")
                .arg(draft)
                .arg(self.path("bin").join(name))
                .status()
                .unwrap()
                .success()
        );
    }

    /// Stops the clock at a time such as `2027-01-12T10:00Z`, for every program that is started after the first call.
    pub fn set_clock(&mut self, time: &str) {
        if self.clock.is_none() {
            let source = self.write("stopped_clock.c", include_str!("stopped_clock.c"));
            Run::of(self.program("cc").args(["-shared", "-fPIC", "-o", "stopped_clock.so", &source]))
                .exits(0);
            self.env.insert("LD_PRELOAD", self.path("stopped_clock.so").into());
            self.env.insert("STOPPED_CLOCK", self.path("clock").into());
        }
        self.clock = Some(time.parse::<Timestamp>().unwrap().as_millisecond());
        self.advance_clock(0);
    }

    pub fn advance_clock(&mut self, ms: i64) {
        let time = self.clock.unwrap() + ms;
        self.clock = Some(time);
        fs::rename(self.write("clock.new", time.to_string()), self.path("clock")).unwrap();
    }

    pub fn path(&self, place: &str) -> PathBuf {
        self.root.path().join(place)
    }

    pub fn data(&self, name: &str) -> PathBuf {
        self.path("home/.local/share/2048").join(name)
    }

    pub fn config_file(&self) -> PathBuf {
        self.path("home/.config/2048/config.toml")
    }

    /// Writes a file, at an absolute path or in the root, and returns its path.
    pub fn write(&self, place: impl AsRef<Path>, bytes: impl AsRef<[u8]>) -> String {
        let path = self.root.path().join(place);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, bytes).unwrap();
        path.to_str().unwrap().into()
    }

    pub fn configure(&self, text: &str) {
        self.write(self.config_file(), text);
    }

    /// A file of the data folder, which is empty if it is not there.
    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.data(name)).unwrap_or_default()
    }

    pub fn chmod(&self, path: impl AsRef<Path>, mode: u32) {
        fs::set_permissions(self.root.path().join(path), fs::Permissions::from_mode(mode)).unwrap();
    }

    pub fn program(&self, program: impl AsRef<OsStr>) -> Command {
        let mut command = Command::new(program);
        command.env_clear().envs(&self.env).current_dir(self.root.path()).stdin(Stdio::null());
        if let Some(uid) = self.uid {
            command.uid(uid).gid(uid);
        }
        command
    }

    pub fn command(&self, args: &[&str]) -> Command {
        let mut command = self.program(&self.binary);
        command.args(args);
        command
    }

    pub fn run(&self, args: &[&str]) -> Run {
        Run::of(&mut self.command(args))
    }

    pub fn shell(&self, script: &str) -> Run {
        Run::of(self.program("sh").args(["-c", script]))
    }

    pub fn feed(&self, args: &[&str], input: impl AsRef<[u8]>) -> Run {
        Run::of(self.command(args).stdin(fs::File::open(self.write("input", input)).unwrap()))
    }

    #[track_caller]
    pub fn ok(&self, args: &[&str]) -> String {
        self.run(args).exits(0).out
    }

    #[track_caller]
    pub fn json(&self, args: &[&str]) -> Value {
        self.run(&[args, &["--json"]].concat()).exits(0).json()
    }

    #[track_caller]
    pub fn state(&self) -> Value {
        self.json(&["show"])
    }

    /// Makes a game current, as one that somebody else has played.
    pub fn import(&self, timeline: Timeline) {
        let standing = if timeline.now().is_over() { Standing::Over } else { Standing::Unfinished };
        self.feed(&["import", "-"], Export { timeline, standing, assisted: false }.to_string()).exits(0);
    }

    /// Plays the same game as the user's own.
    pub fn replay(&self, timeline: &Timeline, options: &[&str]) {
        self.ok(&[&["new", "--seed", &timeline.setup().seed().to_string()], options].concat());
        self.ok(&["move", &timeline.played().iter().map(|step| step.letter()).collect::<String>()]);
    }

    /// Stores a game in format 1, with a move every `gap_ms` after `started_ms`.
    pub fn store_game(&self, id: u64, timeline: &Timeline, origin: &str, started_ms: u64, gap_ms: u64) {
        let setup = timeline.setup();
        let header = serde_json::json!({
            "format": 1, "kind": setup.kind(), "seed": setup.seed(), "options": setup.options(), "origin": origin, "at": started_ms,
        });
        let (mut text, mut checksum) = (format!("{header}\n"), crc32fast::Hasher::new());
        checksum.update(text.as_bytes());
        for (number, step) in (1..).zip(timeline.played()) {
            let record = format!("[{},{{\"move\":\"{}\"}}", started_ms + number * gap_ms, step.letter());
            checksum.update(record.as_bytes());
            text += &format!("{record},\"{:08x}\"]\n", checksum.clone().finalize());
        }
        self.write(self.data(&format!("games/{id}.jsonl")), text);
    }

    /// Waits until a running daemon has removed every hidden file and every note of unfinished work.
    #[track_caller]
    pub fn has_no_leftovers(&self) {
        let find = "find home/.local/share/2048 -type f '(' -name '.*' -o -path '*/pending/*' ')'";
        eventually("no draft and no note is left", || self.shell(find).exits(0).out.is_empty());
    }

    /// Plays the current game until it is over, and returns its last state.
    pub fn play_out(&self) -> Value {
        let state = self.json(&["move", &"ldru".repeat(5000)]);
        assert_eq!(state["status"], "over");
        state
    }

    #[track_caller]
    pub fn daemon(&self) -> Pid {
        Pid::from_raw(self.json(&["daemon", "status"])["pid"].as_i64().unwrap() as i32)
    }

    /// Starts the daemon if none runs.
    pub fn socket(&self) -> PathBuf {
        self.json(&["daemon", "start"])["socket"].as_str().unwrap().into()
    }

    pub fn wire(&self) -> Wire {
        Wire::connect(&self.socket())
    }

    /// Starts the daemon under strace, which can make its system calls slow, fail or fatal, and lists them in `trace`.
    pub fn traced_daemon(&self, options: &[&str]) -> Running {
        require_tools(&["strace"]);
        let mut strace = self.program("strace");
        let strace = Running::start(
            strace.args(["-f", "-y", "-o", "trace"]).args(options).arg(&self.binary).args(["daemon", "run"]),
        );
        eventually("the daemon listens", || self.run(&["daemon", "status"]).code == 0);
        strace
    }

    /// Like [`Home::traced_daemon`], for a daemon that runs already.
    pub fn trace_daemon(&self, options: &[&str]) -> Running {
        require_tools(&["strace"]);
        let pid = self.daemon();
        let mut strace = self.program("strace");
        let strace = Running::start(strace.args(["-f", "-o", "trace", "-p", &pid.to_string()]).args(options));
        let is_traced = |thread| process_field(thread, "TracerPid").is_none_or(|tracer| tracer != "0");
        eventually("strace is attached", || threads(pid).unwrap().into_iter().all(is_traced));
        strace
    }

    pub fn kill_daemon(&self) {
        let pid = self.daemon();
        kill(pid, Signal::SIGKILL).unwrap();
        eventually("the daemon dies", || is_gone(pid));
    }
}

impl Drop for Home {
    fn drop(&mut self) {
        // If this fails, the daemon still exits once its folder is deleted.
        let _ = self.command(&["daemon", "stop"]).output();
    }
}

impl Run {
    pub fn of(command: &mut Command) -> Self {
        command.output().unwrap().into()
    }

    #[track_caller]
    pub fn exits(self, code: i32) -> Self {
        assert_eq!(self.code, code, "{self:#?}");
        self
    }

    /// An error of one or two lines that has these words, and no output.
    #[track_caller]
    pub fn fails(self, code: i32, words: &str) -> Self {
        assert!(
            self.err.contains(words) && self.err.lines().count() <= 2 && self.out.is_empty(),
            "{words}: {self:#?}"
        );
        self.exits(code)
    }

    #[track_caller]
    pub fn json(&self) -> Value {
        assert_eq!(self.out.lines().count(), 1, "{self:#?}");
        serde_json::from_str(&self.out).unwrap()
    }
}

impl From<Output> for Run {
    fn from(output: Output) -> Self {
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Self { code: output.status.code().unwrap_or(-1), out: text(output.stdout), err: text(output.stderr) }
    }
}

/// A command that runs beside the test, and ends with it.
pub struct Running {
    child: Child,
    lines: Receiver<String>,
}

impl Running {
    pub fn start(command: &mut Command) -> Self {
        let mut child =
            command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        let (output, (sender, lines)) = (BufReader::new(child.stdout.take().unwrap()), channel());
        std::thread::spawn(move || {
            output.lines().map_while(Result::ok).try_for_each(|line| sender.send(line))
        });
        Self { child, lines }
    }

    pub fn pid(&self) -> Pid {
        Pid::from_raw(self.child.id() as i32)
    }

    pub fn send(&mut self, line: &str) {
        writeln!(self.child.stdin.as_mut().unwrap(), "{line}").unwrap();
    }

    #[track_caller]
    pub fn line(&self) -> String {
        self.lines.recv_timeout(DEADLINE).unwrap()
    }

    /// Closes its input, and waits for its end.
    #[track_caller]
    pub fn end(mut self) -> Run {
        drop(self.child.stdin.take());
        eventually("the command ends", || self.child.try_wait().unwrap().is_some());
        let err = std::io::read_to_string(self.child.stderr.take().unwrap()).unwrap();
        let out = self.lines.iter().map(|line| line + "\n").collect();
        Run { code: self.child.wait().unwrap().code().unwrap_or(-1), out, err }
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.child.kill().and_then(|()| self.child.wait());
    }
}
