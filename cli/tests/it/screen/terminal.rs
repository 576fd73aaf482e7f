//! The terminal itself.

use nix::sys::signal::{Signal, kill};

use super::{SEVEN, home, playing};
use twenty48_test_support::{Pty, eventually};

#[test]
fn the_terminal_is_left_as_it_was_found() {
    let home = home();
    for keys in ["qy", "\x03"] {
        playing(&home, SEVEN).send(keys).exits_cleanly().sees("Come back with: 2048");
    }
    for signal in [Signal::SIGINT, Signal::SIGTERM, Signal::SIGQUIT, Signal::SIGUSR1, Signal::SIGALRM] {
        let mut pty = playing(&home, SEVEN);
        assert!(!pty.is_on_main_screen());
        kill(pty.pid(), signal).unwrap();
        pty.exits_cleanly();
    }
}

#[test]
fn after_a_hang_up_the_front_end_is_gone_even_without_the_signal() {
    let home = home();
    Pty::open(&home, &[]).sees("new game").hang_up();
    // The shell, as the session's leader, is the one that gets SIGHUP.
    Pty::run(&home, &["sh", "-c", "trap '' HUP; 2048; :"], 80, 24).sees("new game").hang_up();
}

#[test]
fn ctrl_z_gives_the_terminal_back_pauses_snake_and_fg_redraws() {
    let home = home();
    home.ok(&["new", "snake", "--speed", "2"]);
    let mut pty = Pty::run(&home, &["bash", "--norc"], 80, 24);
    pty.send("2048\n")
        .sees("Press an arrow")
        .send("p")
        .no_longer_sees("Press an arrow")
        .send("\x1a")
        .sees("Stopped");
    assert!(pty.is_on_main_screen());
    assert_eq!(home.json(&["resume"])["status"], "paused");
    pty.send("fg\n")
        .sees("(r) reverse")
        .until("the mouse", |pty| pty.screen().mouse_protocol_mode() != vt100::MouseProtocolMode::None);
    assert!(pty.screen().alternate_screen() && pty.screen().hide_cursor());
    eventually("it is attached again", || home.json(&["resume"])["status"] == "playing");
    pty.sees("Get ready: ").send("q").sees("really want to quit").send("y").sees("Come back with");
}

#[test]
fn shrinking_and_growing_mid_animation_is_safe() {
    let home = home();
    let mut pty = playing(&home, SEVEN);
    for (cols, rows) in [(200, 60), (40, 15), (2, 2), (300, 5), (7, 90)] {
        pty.send("asdw").resize(cols, rows);
    }
    pty.resize(18, 6).sees("needs 19x6");
    pty.resize(80, 24).send("p").sees("Paused").sees_game(&home.state());
}

#[test]
fn an_unusable_terminal_is_named() {
    let mut home = home();
    for (term, words) in [("dumb", "'dumb' in TERM cannot move its cursor"), ("", "TERM")] {
        home.env.insert("TERM", term.into());
        assert_eq!(Pty::open(&home, &[]).sees(words).sees("2048 attach --lines").exit_code(), Some(1));
    }
}

#[test]
fn snake_pauses_while_the_terminal_takes_no_output_and_goes_on_afterwards() {
    let home = home();
    let mut pty = playing(&home, &["snake", "--speed", "2"]);
    pty.send("p").sees("(p) pause").set_stalled(true);
    eventually("the snake stops", || home.state()["status"] != "playing");
    assert_eq!(home.state()["status"], "paused");
    pty.set_stalled(false)
        .no_longer_sees("(p) pause")
        .send("p")
        .sees("(p) pause")
        .send("\x03")
        .exits_cleanly();
}

#[test]
fn a_signal_ends_the_front_end_while_the_terminal_takes_no_output() {
    let home = home();
    let mut pty = playing(&home, SEVEN);
    pty.set_stalled(true).send("a");
    eventually("the key is played", || home.state()["moves"] == 1);
    pty.send("s");
    eventually("keys still work", || home.state()["moves"] == 2);
    kill(pty.pid(), Signal::SIGTERM).unwrap();
    assert_eq!(pty.exit_code(), Some(0));
    assert!(pty.has_its_settings_back());
}

#[test]
fn the_screen_follows_a_restored_state_file() {
    let home = home();
    home.ok(&["new", "--name", "earlier"]);
    let backup = home.read("state.json");
    let mut pty = playing(&home, &["--name", "later"]);
    home.write(home.data("state.json"), backup);
    home.ok(&["show"]);
    pty.sees("earlier");
}

#[test]
fn a_replay_starts_no_daemon_after_a_stop_until_it_needs_one() {
    let home = home();
    home.shell("2048 new --seed 7 && 2048 move ldru").exits(0);
    let mut pty = Pty::open(&home, &["replay"]);
    pty.sees("(x) explore");
    home.ok(&["daemon", "stop"]);
    pty.send("+").sees("8/s");
    home.run(&["daemon", "status"]).exits(1);
    pty.send("x").sees("Explore it anyway?").send("y").sees("100%").send("n").sees("classic-2");
}
