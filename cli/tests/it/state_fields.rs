//! Every command that prints a game prints the same state, and `--format` knows all of its fields.

use serde_json::Value;
use twenty48_test_support::{Home, Running};

fn next_state(watch: &Running) -> Value {
    serde_json::from_str(&watch.line()).unwrap()
}

/// The commands that leave `field` out of the state of the current game.
fn commands_without(home: &Home, field: &str) -> Vec<&'static str> {
    let id = home.state()["id"].to_string();
    let mut states = vec![("watch", next_state(&Running::start(&mut home.command(&["watch", "--json"]))))];
    let commands: [(&str, &[&str]); 10] = [
        ("show", &[]),
        ("move", &["ldru"]),
        ("undo", &[]),
        ("redo", &[]),
        ("pause", &[]),
        ("resume", &[]),
        ("hint", &["--depth", "1"]),
        ("auto", &["--bot", "random", "--moves", "1"]),
        ("rename", &[&id, "renamed"]),
        ("finish", &[]),
    ];
    for (command, args) in commands {
        states.push((command, home.json(&[&[command], args].concat())));
    }
    home.ok(&["delete", &id]);
    // The restored game is then read from its journal.
    home.kill_daemon();
    states.push(("restore", home.json(&["restore"])));
    states.into_iter().filter(|(_, state)| state[field].is_null()).map(|(command, _)| command).collect()
}

#[test]
fn every_command_prints_the_date_of_a_daily_game() {
    let home = Home::new();
    home.ok(&["daily"]);
    assert_eq!(commands_without(&home, "daily"), [""; 0]);
}

#[test]
fn every_command_prints_how_a_race_stands() {
    let home = Home::new();
    home.ok(&["move", "ldru"]);
    home.ok(&["finish"]);
    home.ok(&["race", "1"]);
    assert_eq!(commands_without(&home, "race"), [""; 0]);
}

#[test]
fn format_takes_every_field_of_the_state_that_is_a_single_value() {
    let home = Home::new();
    let starts: [&[&str]; 5] =
        [&["daily"], &["race", "1"], &["new", "thermal"], &["new", "snake"], &["new", "cold", "--simple"]];
    for start in starts {
        let state = home.json(start);
        for (field, value) in state.as_object().unwrap() {
            let run = home.run(&["show", "--format", &format!("{{{field}}}")]);
            match value {
                Value::Array(_) | Value::Object(_) => drop(run.fails(2, "is not a single value")),
                Value::String(text) => assert_eq!(run.exits(0).out.trim_end(), text),
                Value::Null => assert_eq!(run.exits(0).out, "\n"),
                other => assert_eq!(run.exits(0).out.trim_end(), other.to_string()),
            }
        }
        if start == ["daily"] {
            // A race needs a rival that has moved.
            home.ok(&["move", "ldru"]);
        }
    }
    home.ok(&["new"]);
    assert_eq!(home.ok(&["show", "--format", "[{daily}{simple}]"]), "[]\n");
}

#[test]
fn watch_prints_each_move_of_the_rival() {
    let home = Home::new();
    home.ok(&["new", "--name", "rival", "--seed", "1"]);
    let mut front_end = home.wire();
    front_end.call("subscribe", serde_json::json!({"game": "rival", "attach": true}));
    home.ok(&["race", "rival"]);
    let watch = Running::start(&mut home.command(&["watch"]));
    while !watch.line().contains("after 0 moves") {}
    home.ok(&["move", "left", "--game", "rival"]);
    while !watch.line().contains("after 1 move") {}
}

#[test]
fn a_bot_is_told_neither_the_seed_of_a_daily_game_nor_its_date_which_is_the_seed() {
    let home = Home::new();
    home.ok(&["daily"]);
    home.run(&["auto", "--bot", "head -1 > told"]).exits(1);
    let told: Value = serde_json::from_slice(&std::fs::read(home.path("told")).unwrap()).unwrap();
    assert!(told["board"].is_array() && told.get("seed").is_none() && told.get("daily").is_none(), "{told}");
}

#[test]
fn a_deleted_game_has_its_size_once() {
    let home = Home::new();
    for kind in ["classic", "snake", "cold"] {
        home.ok(&["new", kind, "--name", kind]);
        home.ok(&["delete", kind, "--yes"]);
    }
    home.ok(&["list", "--deleted"]);
    assert_eq!(home.ok(&["list", "--deleted", "--json"]).matches("\"size\":").count(), 3);
}
