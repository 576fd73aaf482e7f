//! `auto --bot`.

use nix::sys::signal::{Signal, kill};
use serde_json::json;
use twenty48_test_support::{Home, Pty, Running};

use super::{assert_no_bot_is_left, home_with_bot, install_bot, states_sent};

#[test]
fn a_bot_plays_a_live_game_of_each_kind_as_it_does_in_simulate() {
    for kind in [&["classic"][..], &["snake"], &["cold"]] {
        let home = home_with_bot();
        let opponent: &[&str] = if kind == ["cold"] { &["--vs", "computer"] } else { &[] };
        home.ok(&[&["new", "--seed", "5"], kind, opponent].concat());
        let state = home.json(&["auto", "--bot", "bot"]);
        let last = states_sent(&home).remove(0).pop().unwrap();
        assert!(
            last["status"] == "over" && last.get("seed").is_none() && state["assisted"] == true,
            "{last}"
        );
        let simulated =
            home.json(&[&["simulate", "--bot", "bot", "--games", "1", "--seed", "5"], kind].concat());
        assert_eq!((&state["status"], &state["moves"]), (&json!("over"), &simulated["games"][0]["moves"]));
        assert_eq!(home.read("highscores.txt"), "");
        home.run(&["auto", "--bot", "bot"]).exits(4);
    }
}

#[test]
fn a_fault_leaves_the_game_where_it_stands_and_a_mistyped_command_leaves_it_unassisted() {
    let home = Home::new();
    home.ok(&["new"]);
    home.run(&["auto", "--bot", "no-such-bot 2>&-"]).fails(1, "cannot start");
    assert_eq!(home.state()["assisted"], false);
    install_bot(&home, "bot", r#"case $state in *'"moves":4,'*) exit 1 ;; esac"#);
    home.run(&["auto", "--bot", "bot"]).fails(1, "exited with code 1; classic-1 stays at move 4");
    assert_eq!(home.json(&["auto", "--bot", "random", "--moves", "3"])["played"], 3);
    assert_eq!((home.state()["moves"].take(), home.state()["status"].take()), (json!(7), json!("playing")));
}

#[test]
fn when_the_daemon_goes_away_the_command_says_so_and_the_bot_can_still_save() {
    let home = Home::new();
    install_bot(&home, "bot", r#"case $state in *'"moves":4,'*) 2048 daemon stop >&2 ;; esac"#);
    let run = home.run(&["auto", "--bot", "bot; echo learnt > model"]).exits(1);
    assert!(run.err.contains("the daemon went away") && home.path("model").exists(), "{run:?}");
    assert_eq!(home.state()["moves"], 4);
}

#[test]
fn an_empty_line_to_move_only_asks_for_the_state_while_a_bot_plays() {
    let home = Home::new();
    home.ok(&["new", "--size", "8"]);
    let mut wire = home.wire();
    wire.call("auto_start", json!({}));
    assert_eq!(home.feed(&["move", "-", "--json"], "\n").json()["moves"], 0);
    assert_eq!(wire.call("auto_move", json!({"move": home.state()["legal"][0]}))["played"], 1);
}

#[test]
fn the_front_end_shows_the_bot_and_a_key_a_pause_or_ctrl_c_stops_it() {
    let home = Home::new();
    install_bot(&home, "bot", "echo $$ >> pids");
    home.ok(&["new", "--size", "8", "--unranked"]);
    let (mut pty, mut wire) = (Pty::open(&home, &[]), home.wire());
    pty.sees("moves 0");
    wire.call("subscribe", json!({}));
    for way in ["key", "pause", "ctrl-c"] {
        let (auto, moves) = (
            Running::start(&mut home.command(&["auto", "--bot", "bot", "--delay", "20"])),
            home.state()["moves"].as_u64(),
        );
        wire.state_where(|state| state["details"]["auto"] == true && state["moves"].as_u64() > moves);
        match way {
            "key" => drop(pty.sees("Any key stops it").send(" ")),
            "pause" => drop(home.ok(&["pause"])),
            _ => kill(auto.pid(), Signal::SIGINT).unwrap(),
        }
        assert!(auto.end().exits(0).out.starts_with("classic-1"));
        wire.state_where(|state| state["details"]["auto"] == false);
        assert_no_bot_is_left(&home);
    }
}
