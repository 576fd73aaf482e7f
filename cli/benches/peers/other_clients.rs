//! What one client's heavy work costs the others, in time and in the daemon's memory.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use serde_json::json;
use twenty48_shared::protocol::MAX_IMPORT;
use twenty48_test_support::Home;

use crate::processes::wall_time;
use crate::{Row, memory_mb, quantile, timed};

/// The sum that `docs/commands.md` states.
const BUDGET_MB: f64 = 400.0;

pub(crate) fn latency_and_memory() {
    let home = Home::new();
    let mut wire = home.wire();
    wire.call("new", json!({"size": 8, "seed": 1, "name": "long"}));
    while wire.call("move", json!({"moves": ["ldru".repeat(25_000)]}))["moves"].as_u64() < Some(10_000_000) {}
    let mut exports = home.ok(&["export"]).repeat(5);
    exports += &"\n".repeat(MAX_IMPORT - exports.len());
    let file = home.write(home.path("exports.txt"), exports);
    home.ok(&["new", "--name", "other"]);

    show_during("opens a game of 10 million moves", &home, || {
        wall_time(home.command(&["show", "--game", "long"]))
    });
    show_during("imports 64 MiB", &home, || wall_time(home.command(&["import", &file])));
    print_peak_memory("The daemon's peak memory during that import", &home);
    assert!(home.state()["moves"].as_u64() >= Some(10_000_000), "the long game was not imported");
    show_during("starts and finishes games", &home, || {
        let mut wire = home.wire();
        let calls = [("new", json!({})), ("move", json!({"moves": ["ldruldru"]})), ("finish", json!({}))];
        timed(|| {
            calls
                .iter()
                .cycle()
                .take(900)
                .for_each(|(method, params)| drop(wire.call(method, params.clone())))
        })
    });

    home.ok(&["daemon", "stop"]);
    let mut wires: Vec<_> = (0..16).map(|_| home.wire()).collect();
    let part = json!({"text": " ".repeat(1_000_000)});
    let mut taken_mb = 0;
    for wire in &mut wires {
        let is_taken = |_: &usize| {
            wire.send("import_part", part.clone());
            wire.answer().get("result").is_some()
        };
        taken_mb += (0..64).take_while(is_taken).count();
    }
    assert!(taken_mb >= 64, "the daemon took only {taken_mb} MB");
    print_peak_memory("Its peak memory with unfinished uploads on 16 connections", &home);

    let home = archive_without_index();
    show_during("looks up a name among 100,000 games without an index", &home, || {
        wall_time(home.command(&["show", "--game", "game 50000"]))
    });
    home.ok(&["daemon", "stop"]);
    std::thread::scope(|scope| {
        (0..8).for_each(|_| drop(scope.spawn(|| wall_time(home.command(&["stats"])))))
    });
    print_peak_memory("Its peak memory with eight `stats` at once on those games", &home);
    assert_eq!(home.json(&["list"]).as_array().unwrap().len(), 100_000);
}

pub(crate) fn changes_during_large_ones() {
    let other = Home::new();
    let mut wire = other.wire();
    for seed in 0..3000 {
        wire.call("new", json!({"seed": seed, "player": "BOT"}));
        wire.call("move", json!({"moves": ["ldru".repeat(1000)]}));
    }
    let home = Home::new();
    let count = || home.json(&["list", "--player", "BOT"]).as_array().unwrap().len();
    change_during("imports a folder of 3,000 games", &home, &["import", other.data("").to_str().unwrap()]);
    assert_eq!(count(), 3000);
    change_during("deletes them with their scores", &home, &["delete", "--player", "BOT", "--scores"]);
    assert_eq!(count(), 0);
    change_during("restores them", &home, &["restore"]);
    assert_eq!(count(), 3000);
}

/// Starts, renames and restarts games, and returns to the daily one, while the command runs.
fn change_during(what: &str, home: &Home, command: &[&str]) {
    let mut wire = home.wire();
    let mut times = Vec::new();
    let work_ms = std::thread::scope(|scope| {
        let work = scope.spawn(|| wall_time(home.command(command)));
        while !work.is_finished() {
            let name = json!({"name": format!("{} {}", command[0], times.len())});
            for (method, params) in
                [("new", json!({})), ("rename", name), ("restart", json!({})), ("daily", json!({}))]
            {
                times.push(timed(|| wire.call(method, params)));
            }
            std::thread::sleep(Duration::from_millis(5));
        }
        work.join().unwrap()
    });
    let figure = &format!("The slowest `new`, `rename`, `restart` or `daily` while another client {what}");
    let ours = quantile(times.clone(), 1.0);
    let result = format!("the median: {:.1} ms", quantile(times, 0.5));
    Row { figure, unit: "ms", ours, peer: "that work", theirs: work_ms }.print(
        &result,
        "under 50 ms",
        Some(ours < 50.0),
    );
}

/// The games are copies of one journal's first line, because making each through the daemon would take minutes.
fn archive_without_index() -> Home {
    let home = Home::new();
    home.shell("2048 new --name other && 2048 daemon stop").exits(0);
    let header = home.read("games/1.jsonl").lines().next().unwrap().to_owned() + "\n";
    for id in 2..=100_000 {
        std::fs::write(
            home.data(&format!("games/{id}.jsonl")),
            header.replace("other", &format!("game {id}")),
        )
        .unwrap();
    }
    let _ = std::fs::remove_file(home.data("index.jsonl"));
    home
}

/// Starts a fresh daemon, and asks it for the game `other` every millisecond while `work` runs.
fn show_during(what: &str, home: &Home, work: impl FnOnce() -> f64) {
    home.shell("2048 resume other && 2048 daemon stop").exits(0);
    let (mut wire, is_done) = (home.wire(), AtomicBool::new(false));
    let id = wire.call("show", json!({}))["id"].take();
    let (times, work_ms) = std::thread::scope(|scope| {
        let asker = scope.spawn(|| {
            let mut times = Vec::new();
            while !is_done.load(Ordering::Relaxed) {
                times.push(timed(|| wire.call("show", json!({"game": id}))));
                std::thread::sleep(Duration::from_millis(1));
            }
            times
        });
        let work_ms = work();
        is_done.store(true, Ordering::Relaxed);
        (asker.join().unwrap(), work_ms)
    });
    assert!(times.len() >= 100, "the work ended after only {} requests", times.len());
    let (ours, slowest) = (quantile(times.clone(), 0.99), quantile(times, 1.0));
    let figure = &format!("A `show`, 99th percentile, while another client {what}");
    Row { figure, unit: "ms", ours, peer: "that work", theirs: work_ms }.print(
        &format!("the slowest: {slowest:.0} ms"),
        "under 10 ms",
        Some(ours < 10.0),
    );
}

fn print_peak_memory(figure: &str, home: &Home) {
    let ours = memory_mb(home.daemon(), "VmHWM");
    Row { figure, unit: "MB", ours, peer: "", theirs: 0.0 }.print(
        "",
        &format!("at most {BUDGET_MB} MB"),
        Some(ours <= BUDGET_MB),
    );
}
