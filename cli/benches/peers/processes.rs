//! Whole processes, beside tmux.

use std::process::{Command, Stdio};
use std::time::Duration;

use nix::unistd::Pid;

use crate::bots::moves_per_second;
use crate::long_game::long_game;
use crate::{Row, medians, private_mb, timed};
use twenty48_test_support::{Home, Run, eventually, is_gone};

const WARM_ROUNDS: usize = 1000;

/// Milliseconds from its start to its exit. It must succeed, so a blocked move is never timed.
pub(crate) fn wall_time(mut command: Command) -> f64 {
    command.stdout(Stdio::null()).stderr(Stdio::null());
    timed(|| assert!(command.status().unwrap().success(), "{command:?}"))
}

/// Checks that one was running, and that the next command has to start another.
pub(crate) fn stop_daemon(home: &Home) {
    assert_eq!(home.json(&["daemon", "stop"])["stopped"], true);
    home.run(&["daemon", "status"]).exits(1);
}

/// A tmux server of our own.
struct Tmux<'a>(&'a Home);

impl Tmux<'_> {
    fn command(&self, args: &[&str]) -> Command {
        // By its full path, like the others, so that it pays for no search of PATH.
        let mut command = self.0.program("/usr/bin/tmux");
        command
            .args(["-f", "/dev/null", "-S"])
            .arg(self.0.path("run/tmux"))
            .args(args)
            .env("SHELL", "/bin/sh");
        command
    }

    fn pid(&self) -> Pid {
        Pid::from_raw(Run::of(&mut self.command(&["display", "-p", "#{pid}"])).out.trim().parse().unwrap())
    }
}

impl Drop for Tmux<'_> {
    fn drop(&mut self) {
        let pid = self.pid();
        wall_time(self.command(&["kill-server"]));
        eventually("tmux exits", || is_gone(pid));
    }
}

pub(crate) fn commands() {
    let home = Home::new();
    let tmux = Tmux(&home);
    wall_time(tmux.command(&["new", "-d"]));
    let (seed, moves) = long_game(WARM_ROUNDS);
    home.ok(&["new", "--seed", &seed.to_string()]);
    let [play, show, display, floor] = medians(WARM_ROUNDS, |round| {
        let play = home.command(&["move", moves[round].word()]);
        [play, home.command(&["show"]), tmux.command(&["display", "-p", "x"]), home.program("/bin/true")]
            .map(wall_time)
    });
    assert_eq!(home.state()["moves"], WARM_ROUNDS);
    let warm = |figure, ours| Row { figure, unit: "ms", ours, peer: "`tmux display -p x`", theirs: display };
    warm("A warm `2048 move`, whole process", play).at_most(0.7);
    warm("A warm `2048 show`", show).at_most(0.7);
    Row { peer: "`/bin/true`", theirs: floor, ..warm("A warm `2048 move`", play) }.ratio("", |_| None);

    let [first, again, server] = medians(40, |_| {
        let home = Home::new();
        let first = wall_time(home.command(&["show"]));
        stop_daemon(&home);
        [first, wall_time(home.command(&["show"])), wall_time(Tmux(&home).command(&["new", "-d"]))]
    });
    let cold = |figure, ours| {
        Row { figure, unit: "ms", ours, peer: "`tmux new -d`", theirs: server }
            .ratio("faster", |r| Some(r < 1.0))
    };
    cold("The first command, which starts the daemon", again);
    cold("The very first, which also makes the folders and a game", first);

    let at_rest = |figure| {
        std::thread::sleep(Duration::from_secs(1));
        let row = Row {
            figure,
            unit: "MB",
            ours: private_mb(home.daemon()),
            peer: "tmux's server",
            theirs: private_mb(tmux.pid()),
        };
        row.ratio("", |_| None);
    };
    at_rest("The daemon's private memory at rest");
    assert_eq!(home.json(&["auto", "--moves", "500"])["played"], 500);
    at_rest("The same after the coach has played");
}

pub(crate) fn coach() {
    let home = Home::new();
    let speed = |cores: &str| {
        let run = home.shell(&format!("taskset -c {cores} 2048 simulate --games 50 --moves 1000 --json"));
        let report = run.exits(0).json();
        assert_eq!(report["threads"], cores.split(',').count());
        moves_per_second(&report, 50)
    };
    let [ours, theirs] = medians(5, |_| [speed("0,1"), speed("0")]);
    Row { figure: "The coach on two cores", unit: "moves/s", ours, peer: "on one", theirs }.at_least(1.8);
}
