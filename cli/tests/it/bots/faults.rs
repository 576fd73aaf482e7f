//! `simulate --bot`, with bots that do not behave.

use std::io::Read;
use std::os::unix::process::ExitStatusExt;
use std::process::Stdio;

use nix::sys::signal::{Signal, kill};
use nix::unistd::Pid;
use serde_json::json;
use twenty48_test_support::{Home, Pty, Running, eventually, is_gone};

use super::{assert_no_bot_is_left, column, home_with_bot, install_bot, noted_processes, states_sent};

#[test]
fn a_fault_costs_one_game_where_it_stands_and_the_bot_is_started_again() {
    let args = ["simulate", "--bot", "bot", "--games", "3", "--jobs", "1", "--moves", "20"];
    let faultless = home_with_bot().json(&args)["games"].take();
    for (misdeed, cause) in [
        ("move=sideways", "unknown move 'sideways'"),
        ("move=lldr", "unknown move 'lldr'"),
        ("move=", "unknown move ''"),
        (r"move=$(printf '\033[2J\377')", r"unknown move '\u{1b}[2J"),
        ("exit 3", "exited with code 3"),
        ("kill -s SEGV $$", "exited"),
        ("sleep 600 & echo $! >> pids; exit 0", "exited with code 0"),
        ("exec yes left", "several lines, from 'left'"),
        ("exec cat /dev/zero", "a line that does not end"),
        ("printf left; sleep 600", "silent for the timeout of 3 s"),
        ("trap '' TERM HUP INT; sleep 600 & echo $! >> pids; wait", "silent"),
    ] {
        let home = Home::new();
        install_bot(
            &home,
            "bot",
            &format!(r#"echo $$ >> pids; case $state in '{{"id":2,'*'"moves":7,'*) {misdeed} ;; esac"#),
        );
        let games =
            home.run(&[&args[..], &["--timeout", "3", "--json"]].concat()).exits(1).json()["games"].take();
        assert!(games[1]["failure"].as_str().is_some_and(|text| text.contains(cause)), "{misdeed}: {games}");
        assert_eq!((&games[0], &games[1]["moves"], &games[2]), (&faultless[0], &json!(7), &faultless[2]));
        assert_no_bot_is_left(&home);
    }
}

#[test]
fn the_report_names_the_seed_and_the_cause() {
    let home = Home::new();
    install_bot(&home, "bot", r#"case $state in '{"id":4,'*) move=left ;; esac"#);
    let text =
        home.run(&["simulate", "--bot", "bot", "--games", "5", "--seed", "11", "--moves", "40"]).exits(1).out;
    assert!(
        text.contains("1 game lost by a fault:\n  seed 14, after ")
            && text.contains("the blocked move 'left'"),
        "{text}"
    );
}

#[test]
fn a_bot_that_cannot_start_or_fails_its_first_three_games_stops_the_run() {
    let home = Home::new();
    home.write("plain", "");
    for (bot, cause) in [
        ("no-such-bot 2>&-", "cannot start: the command was not found"),
        ("./plain 2>&-", "cannot start: it is not executable"),
        ("true", "failed its first three games"),
        ("cat > /dev/null", "failed its first three games"),
    ] {
        let args = ["simulate", "--bot", "random", "--bot", bot, "--games", "1000000000", "--timeout", "1"];
        let is_mute = bot.starts_with("cat");
        assert_eq!(home.run(&args).fails(1, cause).err.contains("flush"), is_mute, "{bot}");
    }
    let run = home.run(&["simulate", "--bot", "true", "--jobs", "1", "--json"]).exits(1);
    assert_eq!(column(&run.json()["games"], "failure"), vec![json!("exited with code 0"); 3]);
}

/// A child inherits the signals that are ignored, as SIGHUP is if the tests run under `nohup`.
fn start_with_default_signals(home: &Home, args: &[&str]) -> Running {
    Running::start(home.program("env").args(["--default-signal", "2048"]).args(args))
}

#[test]
fn under_nohup_a_run_outlives_its_terminal() {
    let home = Home::new();
    install_bot(&home, "bot", r#"[ -e asked ] || { touch asked; until [ -e go ]; do sleep 0.01; done; }"#);
    let args = ["2048", "simulate", "--bot", "bot", "--games", "2", "--jobs", "1", "--moves", "5", "--json"];
    let running = Running::start(home.program("nohup").args(args).args(["--timeout", "600"]));
    eventually("the bot is asked", || home.path("asked").exists());
    kill(running.pid(), Signal::SIGHUP).unwrap();
    home.write("go", "");
    assert_eq!(column(&running.end().exits(0).json()["games"], "seed"), [1, 2]);
}

#[test]
fn no_bot_outlives_the_command_however_that_ends() {
    for signal in [Signal::SIGINT, Signal::SIGTERM, Signal::SIGHUP, Signal::SIGKILL] {
        let home = Home::new();
        home.stand_in("stubborn", "trap '' INT TERM HUP; sleep 600 & echo $$ $! >> pids; wait");
        // `timeout` moves itself and the bot into a process group of their own.
        let bot = if signal == Signal::SIGTERM {
            "exec timeout 600 stubborn"
        } else {
            "timeout 600 stubborn; true"
        };
        let running =
            start_with_default_signals(&home, &["simulate", "--bot", bot, "--jobs", "2", "--timeout", "600"]);
        eventually("both bots run", || noted_processes(&home).len() == 4);
        kill(running.pid(), signal).unwrap();
        assert_no_bot_is_left(&home);
        assert_ne!(running.end().code, 0);
    }
}

#[test]
fn a_bot_that_has_answered_before_is_not_told_to_flush() {
    let home = Home::new();
    install_bot(&home, "bot", r#"case $state in *'"moves":2,'*) sleep 600 ;; esac"#);
    let run = home.run(&["simulate", "--bot", "bot", "--games", "1", "--timeout", "1"]).exits(1);
    assert!(run.out.contains("--timeout") && !run.out.contains("flush"), "{run:?}");
}

#[test]
fn a_bot_has_the_timeout_to_save_its_model_and_is_then_killed_with_a_warning() {
    let home = home_with_bot();
    home.ok(&["simulate", "--games", "1", "--bot", "bot; sleep 3; echo learnt > model"]);
    assert!(home.path("model").exists());
    let run = home
        .run(&["simulate", "--games", "1", "--timeout", "1", "--bot", "echo $$ >> pids; bot; exec sleep 600"])
        .exits(0);
    assert!(run.err.contains("was killed") && run.err.contains("--timeout"), "{run:?}");
    assert_no_bot_is_left(&home);
}

#[test]
fn a_bot_that_exits_after_each_game_is_started_again_without_a_fault() {
    let home = home_with_bot();
    let games = |bot| {
        home.json(&["simulate", "--bot", bot, "--games", "4", "--jobs", "1", "--moves", "30"])["games"].take()
    };
    for bot in ["sed -u '/\"over\"/q' | bot", "sed -u '/\"over\"/q' | bot; exit 1"] {
        assert_eq!(games(bot), games("bot"), "{bot}");
    }
}

#[test]
fn a_bot_that_crashes_after_a_game_or_at_the_end_gets_a_warning() {
    let home = home_with_bot();
    for bot in
        ["bot; kill -KILL $$", "sed -u '/\"over\"/q' | bot; test -e once || { touch once; kill -KILL $$; }"]
    {
        let run =
            home.run(&["simulate", "--bot", bot, "--games", "2", "--jobs", "1", "--moves", "9"]).exits(0);
        assert!(run.err.contains("exited on SIGKILL"), "{run:?}");
    }
}

#[test]
fn a_signal_while_a_bot_saves_between_games_blames_no_game_on_it() {
    let home = home_with_bot();
    let bot = "sed -u '/\"over\"/q' | bot; exec >&-; cat >/dev/null; echo $$ >> pids; exec sleep 600";
    let args = ["simulate", "--bot", bot, "--jobs", "1", "--moves", "9", "--timeout", "600", "--json"];
    let running = Running::start(&mut home.command(&args));
    eventually("the bot saves", || !noted_processes(&home).is_empty());
    kill(running.pid(), Signal::SIGINT).unwrap();
    assert_eq!(column(&running.end().json()["games"], "seed"), [1]);
}

#[test]
fn sigterm_ends_a_run_whose_reader_has_stalled() {
    let home = Home::new();
    let mut command =
        home.command(&["simulate", "--bot", "random", "--size", "2", "--games", "5000", "--json"]);
    let mut child = command.stdout(Stdio::piped()).spawn().unwrap();
    child.stdout.as_mut().unwrap().read_exact(&mut [0]).unwrap();
    let pid = Pid::from_raw(child.id() as i32);
    kill(pid, Signal::SIGTERM).unwrap();
    eventually("it has ended", || is_gone(pid));
    assert_eq!(child.wait().unwrap().signal(), Some(Signal::SIGTERM as i32));
}

#[test]
fn a_bot_that_opens_the_terminal_fails_at_once_with_the_cause() {
    let home = home_with_bot();
    let args = ["simulate", "--games", "1", "--timeout", "600", "--bot", "read key < /dev/tty && bot"];
    let mut pty = Pty::open(&home, &args);
    assert_eq!(pty.exit_code(), Some(1));
    assert!(String::from_utf8_lossy(&pty.bytes).contains("/dev/tty: No such device"), "{}", pty.text());
}

#[test]
fn the_game_that_stops_a_run_is_saved() {
    let home = Home::new();
    install_bot(&home, "bot", r#"case $state in *'"moves":5,'*) exit 1 ;; esac"#);
    home.run(&["simulate", "--bot", "bot", "--jobs", "1", "--save", "out"]).fails(1, "on seed 3");
    assert_eq!(home.json(&["import", "out/seed-3.txt"])["moves"], 5);
}

#[test]
fn signals_end_a_run_with_the_games_so_far_and_the_bot_can_still_save() {
    for signal in [Signal::SIGINT, Signal::SIGTERM, Signal::SIGHUP] {
        let home = Home::new();
        install_bot(
            &home,
            "bot",
            r#"case $state in '{"id":3,'*) echo $$ >> pids; read -r never; break ;; esac"#,
        );
        let args =
            ["simulate", "--bot", "bot; echo learnt > model", "--jobs", "1", "--timeout", "600", "--json"];
        let running = start_with_default_signals(&home, &args);
        eventually("the third game has begun", || !noted_processes(&home).is_empty());
        kill(running.pid(), signal).and(kill(running.pid(), signal)).unwrap();
        let run = running.end();
        assert_eq!(column(&run.json()["games"], "seed"), [1, 2], "{signal}");
        assert!(run.err.contains("interrupted after 2 of 10 games"), "{run:?}");
        assert!(run.code != 0 && home.path("model").exists(), "{run:?}");
    }
}

#[test]
fn with_retries_a_bot_is_asked_again_and_told_its_blocked_moves() {
    let home = Home::new();
    install_bot(
        &home,
        "bot",
        r#"for move in left up right; do case ${state#*'"blocked":'} in *$move*) ;; *) break ;; esac; done"#,
    );
    let run = |retries| {
        home.run(&[
            "simulate",
            "--bot",
            "bot",
            "--board",
            "2 ./. .",
            "--games",
            "1",
            "--moves",
            "1",
            "--retries",
            retries,
        ])
    };
    run("2").exits(0);
    let blocked: Vec<_> = states_sent(&home).remove(0).iter().map(|state| state["blocked"].clone()).collect();
    assert_eq!(blocked, [json!([]), json!(["left"]), json!(["left", "up"]), json!([])]);
    assert!(run("1").exits(1).out.contains("the blocked move 'up'"));
}
