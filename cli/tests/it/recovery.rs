//! What a failure or a kill has left half done never costs what is played afterwards.

use std::fs;

use nix::sys::signal::{Signal, kill};
use serde_json::json;

use twenty48_test_support::Home;

const PENDING: &str = "home/.local/share/2048/pending";

/// Leaves the daemon dead, just before the request would have replaced a file.
fn kill_before_replacing(home: &Home, file: &str, method: &str) {
    let mut wire = home.wire();
    let draft = home.data(&format!(".{file}.new"));
    let strace = home.trace_daemon(&["-P", draft.to_str().unwrap(), "-e", "inject=rename:signal=KILL"]);
    wire.send(method, json!({}));
    assert_eq!(wire.next(), None);
    strace.end();
}

/// Makes a request fail, because some system calls on a file do.
fn refused_while_failing(home: &Home, file: &str, calls: &str, method: &str) {
    let mut wire = home.wire();
    let strace = home.trace_daemon(&[
        "-P",
        home.data(file).to_str().unwrap(),
        "-e",
        &format!("inject={calls}:error=EIO"),
    ]);
    assert_eq!(wire.refused(method, json!({})), "storage");
    kill(strace.pid(), Signal::SIGTERM).unwrap();
    strace.end();
}

#[test]
fn an_ending_that_could_not_be_taken_back_at_once_is_gone_before_the_next_move() {
    let home = Home::new();
    home.shell("2048 new --seed 7 && 2048 move left && 2048 daemon stop").exits(0);
    refused_while_failing(&home, "games/1.jsonl", "fdatasync,ftruncate", "finish");
    assert!(home.read("games/1.jsonl").contains("finish"));
    assert_eq!(home.json(&["move", "right"])["moves"], 2);
    home.kill_daemon();
    assert_eq!(home.json(&["list"])[0]["moves"], 2);
}

#[test]
fn a_log_that_comes_back_with_a_backup_deletes_no_game_that_was_played_since() {
    let home = Home::new();
    kill_before_replacing(&home, "state.json", "new");
    home.shell(&format!("cp {PENDING}/*.undo tmp && 2048 new --seed 7 && 2048 move left")).exits(0);
    home.shell(&format!("2048 daemon stop && cp tmp/*.undo {PENDING}")).exits(0);
    assert_eq!(home.json(&["show", "--game", "1"])["moves"], 1);
    home.has_no_leftovers();
}

#[test]
fn nothing_is_written_until_the_log_of_a_crash_can_be_read() {
    let home = Home::new();
    home.ok(&["new", "--seed", "7"]);
    kill_before_replacing(&home, "state.json", "restart");
    let log = fs::read_dir(home.path(PENDING)).unwrap().map(|entry| entry.unwrap().path());
    let log = log.into_iter().find(|path| path.extension().is_some()).unwrap();
    fs::rename(&log, home.path("log")).and_then(|()| fs::create_dir(&log)).unwrap();
    home.run(&["move", "ldru", "--game", "2"]).fails(1, ".undo");
    fs::remove_dir(&log).and_then(|()| fs::rename(home.path("log"), &log)).unwrap();
    assert_eq!(home.json(&["move", "left"])["id"], 1);
    assert_eq!(home.json(&["list", "--all"]).as_array().unwrap().len(), 1);
}

#[test]
fn the_import_of_a_folder_brings_a_score_that_was_on_its_way_into_the_table() {
    let (home, crashed) = (Home::new(), Home::new());
    crashed
        .shell("2048 new --seed 7 && 2048 move left && 2048 finish && 2048 new --seed 7 && 2048 move left")
        .exits(0);
    kill_before_replacing(&crashed, "highscores.txt", "finish");
    home.ok(&["import", crashed.data("").to_str().unwrap()]);
    assert_eq!(home.read("highscores.txt"), "tester 4\ntester 4\n");
}

#[test]
fn a_game_that_cannot_be_read_for_a_moment_keeps_its_name_and_its_day() {
    let home = Home::new();
    home.shell("2048 daily && 2048 rename 1 mine && 2048 new && 2048 daemon stop && 2048 list").exits(0);
    refused_while_failing(&home, "games/1.jsonl", "openat", "daily");
    home.run(&["new", "--name", "mine"]).fails(1, "already named");
    assert_eq!(home.json(&["daily"])["id"], 1);
}

#[test]
fn only_a_full_disk_lets_a_deletion_go_without_its_log() {
    let home = Home::new();
    home.shell("2048 new && 2048 new && 2048 daemon stop").exits(0);
    let mut wire = home.wire();
    let _strace = home.trace_daemon(&["-e", "inject=fdatasync:error=EIO"]);
    assert_eq!(wire.refused("delete_many", json!({"games": [1, 2], "yes": true})), "storage");
}
