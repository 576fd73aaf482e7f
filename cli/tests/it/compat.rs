//! This build beside the binary of release 1.0.0. `make check-compat` builds that binary and runs these tests.

use std::path::PathBuf;

use serde_json::{Value, json};

use crate::formats::has_all;
use twenty48_test_support::{Home, LEFT, NEARLY_WON, Pty, Run, Running, binary, eventually, is_gone};

const RELEASE: &str = "1.0.0";

fn released_binary() -> PathBuf {
    std::env::var_os("RELEASED_BINARY").expect("make check-compat sets RELEASED_BINARY").into()
}

/// A home in which the command `old` is the released binary.
fn home() -> Home {
    let home = Home::new();
    std::fs::create_dir(home.path("bin")).unwrap();
    std::os::unix::fs::symlink(released_binary(), home.path("bin/old")).unwrap();
    assert_eq!(home.shell("old --version").out, format!("2048 {RELEASE}\n"));
    home
}

fn old(home: &Home, args: &[&str]) -> Run {
    Run::of(home.program("old").args(args))
}

fn old_json(home: &Home, args: &[&str]) -> Value {
    old(home, &[args, &["--json"]].concat()).exits(0).json()
}

fn daemon_version(home: &Home) -> Value {
    home.json(&["daemon", "status"])["version"].take()
}

/// Every command that talks to the daemon, with its usual errors. Nothing in it depends on chance or time.
const SESSION: &str = r#"
    try() { old "$@" 2>&1; echo "exit $?"; }
    try show --format '{score}'
    try new --seed 7 --name lunch --json
    try move ldru --json
    try move lfet
    printf 'l\n\nd r\n' | try move - --json
    try undo 2 --json; try redo --json; try redo 9; try redo
    try pause; try resume lunch
    try rename lunch dinner; try new --name dinner
    try hint >/dev/null; try review >/dev/null
    old export > game.txt; try import game.txt --name copy --json
    try finish --game dinner --player 'Mary Ann'; try scores 4x4-assisted --json; try move left --game dinner
    try delete copy; try delete copy --yes --json; try show --game copy | grep -v ^hint:
    try new thermal --seed 1 --json; try move ldru --json
    try new snake --seed 1 --json; try move up reverse --json
    try new cold --seed 1 --json; try move aw --json
    old list --all --json | jq -c 'map([.id, .name, .kind, .status, .score, .moves, .table]) | sort'
    old stats --json | jq -c '.tables | map([.table, .games, .best])'
    old restart --game dinner --json | jq -c '[.id, .name, .moves]'
    old auto --moves 3 --game dinner --json | jq .played
    old daily --json | jq -c '[.id, .kind]'
    old watch --format '{id}' | head -1
"#;

#[test]
#[ignore = "run by make check-compat"]
fn the_old_client_prints_the_same_with_the_new_daemon_as_with_its_own() {
    let (with_old, with_new) = (home(), home());
    with_new.ok(&["daemon", "start"]);
    assert_eq!(with_new.shell(SESSION).exits(0).out, with_old.shell(SESSION).exits(0).out);
    assert_eq!(daemon_version(&with_old), RELEASE);
    assert_eq!(daemon_version(&with_new), env!("CARGO_PKG_VERSION"));
    old(&with_new, &["daemon", "stop"]).exits(0);
    with_new.run(&["daemon", "status"]).fails(1, "no daemon");
}

#[test]
#[ignore = "run by make check-compat"]
fn the_new_client_replaces_the_old_daemon_under_an_open_front_end() {
    // After an upgrade the old binary's path holds the new one, so that is what its front end starts.
    let mut home = home();
    home.configure("digits = \"text\"\n");
    let installed = home.path("bin/2048");
    Run::of(home.program("install").arg(released_binary()).arg(&installed)).exits(0);
    home.binary = installed;
    home.ok(&["new", "--seed", "7"]);
    let mut front_end = Pty::open(&home, &[]);
    let watch = Running::start(&mut home.command(&["watch", "--format", "{moves}"]));
    assert_eq!(watch.line(), "0");
    front_end.send(LEFT).sees("moves 1 ");
    let old_daemon = home.daemon();
    assert_eq!(daemon_version(&home), RELEASE);

    home.install_binary("bin/2048");
    let run = home.run(&["move", "down", "--json"]).exits(0);
    assert_eq!((run.json()["moves"].take(), &run.err[..]), (json!(2), ""));
    eventually("the old daemon is gone", || is_gone(old_daemon));
    assert_eq!(daemon_version(&home), env!("CARGO_PKG_VERSION"));
    front_end.sees_game(&run.json()).send("d").sees("moves 3 ").sees_game(&home.state());
    while watch.line() != "3" {}
    front_end.send("qy").exits_cleanly();
    home.binary = binary().into();
}

#[test]
#[ignore = "run by make check-compat"]
fn the_old_binary_imports_the_export_of_a_race_with_its_times_and_name() {
    let (new, friend) = (home(), home());
    new.configure("player = 'Ann'");
    new.shell("2048 new --seed 7 && 2048 race 1 && 2048 move l && 2048 pause && 2048 move d").exits(0);
    let export = new.ok(&["export"]);
    assert!(export.contains("end;\nplayer: ^Ann;\ntimes: "), "{export}");
    assert_eq!(
        old_json(&friend, &["import", &friend.write("game.txt", export)])["board"],
        new.state()["board"]
    );
}

#[test]
#[ignore = "run by make check-compat"]
fn what_the_old_binary_stored_opens_whole() {
    let home = home();
    let players = ["TOM", "#1 Dad", "1. FC Köln", "TOM 42", "Zoë,", "\"Ace\"", "a\u{200b}b"];
    for player in players {
        old(&home, &["new", "--seed", "7"]).exits(0);
        old(&home, &["move", &"ldru".repeat(8)]).exits(0);
        old(&home, &["finish", "--player", player]).exits(0);
    }
    let names = "old new --name \u{200b} && old new --name caf\u{e9} && old new --name cafe\u{301}";
    let games = format!(
        "old new --name lunch --size 3x5 --one-merge && old move ldrul && old undo && old restart && old daily &&
         old new thermal && old move ldru && old new snake && old move up reverse && old new --board '{NEARLY_WON}' &&
         old move left && old new cold --vs computer && old move ab && old export | old import - && {names}"
    );
    home.shell(&games).exits(0);
    Pty::run(&home, &["old"], 80, 24)
        .sees("moves 0")
        .send("t")
        .sees("Theme: paper")
        .send("qy")
        .exits_cleanly();
    old(&home, &["daemon", "stop"]).exits(0);

    let list = old_json(&home, &["list", "--all"]);
    let list = list.as_array().unwrap();
    let ask = |command: &str, game: &Value| old_json(&home, &[command, "--game", &game["id"].to_string()]);
    let stored: Vec<_> = list.iter().map(|game| (ask("show", game), ask("export", game))).collect();
    let scores = old_json(&home, &["scores", "4x4", "--all"]);
    assert_eq!(scores.as_array().unwrap().len(), players.len());
    old(&home, &["daemon", "stop"]).exits(0);

    let without_warning = |args: &[&str]| {
        let run = home.run(&[args, &["--json"]].concat()).exits(0);
        assert_eq!(run.err, "", "{args:?}");
        run.json()
    };
    let new_list = without_warning(&["list", "--all"]);
    assert_eq!(new_list.as_array().unwrap().len(), list.len());
    list.iter().enumerate().for_each(|(index, game)| has_all(&new_list[index], game, &[]));
    assert_eq!(without_warning(&["scores", "4x4", "--all"]), scores);
    let in_stored_theme = home.ok(&["show", "--color", "always"]);
    for (theme, is_same) in [("paper", true), ("ember", false)] {
        home.configure(&format!("theme = '{theme}'"));
        assert_eq!(home.ok(&["show", "--color", "always"]) == in_stored_theme, is_same);
    }
    for (state, _) in &stored {
        has_all(&without_warning(&["show", "--game", state["name"].as_str().unwrap()]), state, &[]);
    }
    for (state, export) in &stored {
        let file = home.write("game.txt", export["text"].as_str().unwrap());
        has_all(&without_warning(&["import", &file]), state, &["id", "name", "rev", "best", "status"]);
    }
}
