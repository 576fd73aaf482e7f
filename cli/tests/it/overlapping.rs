//! Requests of several clients that overlap.

use std::fs;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use serde_json::{Value, json};

use twenty48_test_support::{Home, Running, Wire, eventually};

/// The answers to requests that were all sent, each on a connection of its own, before the first was answered.
fn at_once<const N: usize>(home: &Home, requests: [(&str, Value); N]) -> [Value; N] {
    let mut wires = [(); N].map(|()| home.wire());
    wires.iter_mut().zip(requests).for_each(|(wire, (method, params))| wire.send(method, params));
    wires.map(|mut wire| wire.answer())
}

/// A stopped daemon, and so many unfinished games with 4 points.
fn home_with_games(count: u64) -> Home {
    let home = Home::new();
    home.shell("2048 new --seed 7 && 2048 move left && 2048 daemon stop").exits(0);
    for id in 2..=count {
        fs::copy(home.data("games/1.jsonl"), home.data(&format!("games/{id}.jsonl"))).unwrap();
    }
    home
}

#[test]
fn of_two_games_with_one_name_one_is_started() {
    let answers = at_once(&Home::new(), [(); 2].map(|()| ("new", json!({"name": "lunch"}))));
    let mut outcomes =
        answers.map(|answer| json!([answer["result"]["id"], answer["error"]["data"]["code"]]).to_string());
    outcomes.sort();
    assert_eq!(outcomes, ["[1,null]", r#"[null,"name_in_use"]"#]);
}

#[test]
fn requests_that_would_each_start_a_game_share_one() {
    let home = Home::new();
    let [shown, moved] = at_once(&home, [("show", json!({})), ("move", json!({"moves": ["ldru"]}))]);
    let [first, second] = at_once(&home, [("daily", json!({})), ("daily", json!({}))]);
    assert_eq!([shown, moved, first, second].map(|mut answer| answer["result"]["id"].take()), [1, 1, 2, 2]);
}

#[test]
fn no_move_is_lost_on_an_ended_game_during_restarts() {
    let home = Home::new();
    home.ok(&["new", "--name", "lunch", "--size", "8", "--goal", "1048576"]);
    let is_done = AtomicBool::new(false);
    let play = |mut wire: Wire, game: Value| {
        while !is_done.load(Relaxed) {
            let state = wire.call("move", json!({"game": game, "moves": ["ldru"]}));
            assert_eq!([&state["name"], &state["status"]], ["lunch", "playing"], "{state}");
        }
    };
    let names = std::thread::scope(|scope| {
        for (wire, game) in [(home.wire(), json!(null)), (home.wire(), json!("lunch"))] {
            scope.spawn(move || play(wire, game));
        }
        let names = [(); 10].map(|()| home.run(&["restart", "--json"]).out);
        is_done.store(true, Relaxed);
        names
    });
    assert!(names.iter().all(|state| state.contains(r#""name":"lunch""#)), "{names:?}");
}

#[test]
fn a_move_beside_a_deletion_is_refused_or_comes_back_with_the_game() {
    let home = Home::new();
    home.ok(&["new"]);
    for _ in 0..10 {
        let before = home.state()["moves"].take();
        let [deleted, mut moved] = at_once(
            &home,
            [("delete", json!({"game": 1, "yes": true})), ("move", json!({"game": 1, "moves": ["ldru"]}))],
        );
        assert_eq!(deleted["result"]["id"], 1);
        let is_refused = moved["error"]["data"]["code"] == "no_such_game";
        assert_eq!(
            home.json(&["restore"])["moves"],
            if is_refused { before } else { moved["result"]["moves"].take() }
        );
    }
}

#[test]
fn a_game_that_is_finished_while_it_is_deleted_with_its_scores_comes_back_with_its_score() {
    let home = home_with_games(3000);
    let mut deleter = home.wire();
    let mut finisher = home.wire();
    let reads = || fs::read_to_string(format!("/proc/{}/io", home.daemon())).unwrap();
    let before = reads();
    deleter.send("delete_many", json!({"games": [5], "yes": true, "scores": true}));
    eventually("the daemon looks at the games", || reads() != before);
    finisher.send("finish", json!({"game": 5}));
    let is_finished = finisher.answer()["result"]["status"] == "over";
    assert_eq!(deleter.answer()["result"]["scores"], u8::from(is_finished));
    assert_eq!(home.read("highscores.txt"), "");
    assert_eq!(home.json(&["restore"])["status"] == "over", is_finished);
    assert_eq!(home.read("highscores.txt"), if is_finished { "tester 4\n" } else { "" });
}

/// Runs the command until it makes a system call for the 30th time, and lets that hang.
fn games_can_be_started_and_played_during(home: &Home, args: &[&str], call: &str) {
    home.shell("2048 new --name mine && 2048 daemon stop").exits(0);
    let hang = format!("inject={call}:delay_enter=1000s:when=30");
    let strace = home.traced_daemon(&["-e", &format!("trace={call}"), "-e", &hang]);
    let pid = home.daemon();
    let waiting = Running::start(&mut home.command(args));
    eventually("it hangs", || fs::read_to_string(home.path("trace")).unwrap().matches(call).count() >= 30);
    // A command waits for as long as the daemon reports progress, and a connection of the tests does not.
    home.wire().call("new", json!({}));
    let script =
        "2048 move ldru && 2048 rename mine ours && 2048 restart ours && 2048 daily && 2048 new --name tea &&
        2048 finish && 2048 delete tea";
    home.shell(script).exits(0);
    assert_eq!(home.json(&["list", "--all"]).as_array().unwrap().len(), 4);
    nix::sys::signal::kill(pid, nix::sys::signal::SIGKILL).unwrap();
    drop((waiting, strace));
}

#[test]
fn no_change_waits_for_the_import_of_a_folder() {
    let other = Home::new();
    let mut wire = other.wire();
    (0..60).for_each(|_| drop(wire.call("new", json!({}))));
    let home = Home::new();
    games_can_be_started_and_played_during(&home, &["import", other.data("").to_str().unwrap()], "rename");
}

#[test]
fn no_change_waits_for_a_large_restore() {
    let home = home_with_games(60);
    home.ok(&["delete", "--kind", "classic", "--yes"]);
    games_can_be_started_and_played_during(&home, &["restore"], "rename");
}

#[test]
fn no_change_waits_while_many_files_are_removed() {
    let purge = ["delete", "--match", "classic-*", "--purge", "--yes"];
    games_can_be_started_and_played_during(&home_with_games(60), &purge, "unlink");
}

#[test]
fn a_game_that_is_dropped_from_memory_stays_playing_and_loses_no_move() {
    let home = home_with_games(2100);
    let mut wire = home.wire();
    let moved = wire.call("move", json!({"game": 2, "moves": ["d"]}));
    (3..=2100).for_each(|id| drop(wire.call("show", json!({"game": id}))));
    let listed = wire.call("list", json!({}))["games"][0].take();
    let shown = wire.call("show", json!({"game": 2}));
    for game in [listed, shown] {
        assert_eq!(
            [&game["id"], &game["status"], &game["moves"]],
            [&json!(2), &json!("playing"), &moved["moves"]]
        );
    }
}
