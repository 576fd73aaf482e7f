//! A daemon that answers late, or never.

use nix::sys::signal::{Signal, kill};
use serde_json::json;

use twenty48_test_support::{Home, LEFT, Mishap, Proxy, Pty, Running, eventually};

fn home_with_game() -> Home {
    let home = Home::new();
    home.ok(&["new", "--seed", "7"]);
    home
}

#[test]
fn a_stopped_daemon_is_sent_no_move_and_the_command_says_that_nothing_was_done() {
    let home = home_with_game();
    let pid = home.daemon();
    kill(pid, Signal::SIGSTOP).unwrap();
    let commands =
        [&["move", "ldru"][..], &["daemon", "stop"]].map(|args| Running::start(&mut home.command(args)));
    let runs = commands.map(Running::end);
    kill(pid, Signal::SIGCONT).unwrap();
    for run in runs {
        run.fails(1, "nothing was done").fails(1, &format!("kill -CONT {pid}"));
    }
    assert_eq!((home.state()["moves"].take(), home.daemon()), (json!(0), pid));
}

#[test]
fn a_move_that_was_sent_and_not_answered_has_an_unknown_outcome() {
    let home = home_with_game();
    let proxy = Proxy::start(&home);
    proxy.arrange(Mishap::Held);
    home.run(&["move", "left"]).fails(1, "outcome is unknown").fails(1, "2048 show");
    proxy.release();
    eventually("the move is played late", || home.state()["moves"] == 1);

    proxy.arrange(Mishap::AnswerLost);
    home.run(&["move", "down"]).fails(1, "outcome is unknown");
    assert_eq!(home.state()["moves"], 2);
}

#[test]
fn a_client_waits_for_a_slow_disk_and_only_those_who_asked_get_signs_of_life() {
    let home = home_with_game();
    home.ok(&["daemon", "stop"]);
    let journal = home.data("games/1.jsonl");
    let _strace =
        home.traced_daemon(&["-P", journal.to_str().unwrap(), "-e", "inject=pwrite64:delay_enter=5s"]);
    let mut plain = home.wire();
    plain.call("hello", json!({}));
    assert_eq!(home.json(&["move", "left"])["moves"], 1);
    plain.send("show", json!({}));
    assert_eq!(plain.next().unwrap()["result"]["moves"], 1);
    home.ok(&["daemon", "stop"]);
}

#[test]
fn the_front_end_stays_open_and_shows_the_move_when_it_is_played() {
    let home = home_with_game();
    let proxy = Proxy::start(&home);
    let mut pty = Pty::open(&home, &[]);
    proxy.arrange(Mishap::Held);
    pty.sees("moves 0").send(LEFT).sees("has not answered");
    proxy.release();
    pty.sees("moves 1 ").send("s").sees("moves 2 ");
    assert!(home.ok(&["export"]).contains(" ld;"));
}

#[test]
fn the_front_end_redraws_and_quits_while_a_request_is_unanswered() {
    let home = home_with_game();
    let proxy = Proxy::start(&home);
    let mut pty = Pty::open(&home, &[]);
    proxy.arrange(Mishap::Held);
    pty.sees("moves 0").send(LEFT).resize(18, 6).sees("needs 19x6").send("\x03").exits_cleanly();
    assert!(!String::from_utf8_lossy(&pty.bytes).contains("answered"));
    proxy.release();
}

#[test]
fn a_line_whose_connection_dies_is_played_once_though_others_have_moved_before_it() {
    for mishap in [Mishap::RequestLost, Mishap::AnswerLost] {
        let home = home_with_game();
        let proxy = Proxy::start(&home);
        let mut bot = Running::start(&mut home.command(&["move", "-", "--json"]));
        bot.send("l");
        bot.line();
        home.ok(&["move", "d"]);
        proxy.arrange(mishap);
        bot.send("r");
        proxy.release();
        assert!(bot.line().contains("\"played\":1"), "{mishap:?}");
        assert!(home.ok(&["export"]).contains(" ldr;"), "{mishap:?}");
    }
}

#[test]
fn the_front_end_stays_open_when_the_daemon_dies_before_it_answers() {
    let home = home_with_game();
    home.shell("2048 move left && 2048 daemon stop").exits(0);
    let pending = home.data("pending");
    let _strace = home.traced_daemon(&["-P", pending.to_str().unwrap(), "-e", "inject=fsync:signal=KILL"]);
    let mut pty = Pty::open(&home, &[]);
    pty.sees("moves 1 ").send("r").sees("y/n").send("y").sees("outcome is unknown");
    home.ok(&["move", "down"]);
    pty.sees("moves 2 ");
}
