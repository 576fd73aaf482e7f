//! What a game has achieved outlives tidying, undo and wrong clocks.

use serde_json::{Value, json};
use twenty48_test_support::{Home, Pty, Wire};

use crate::practice::make_mistake;
use crate::records::{NOON_MS, game, moves_to};

/// The records, statistics and daily history, without what depends on a game's place in one folder.
pub(crate) fn achievements(home: &Home) -> Value {
    fn without_places(value: &mut Value) {
        match value {
            Value::Array(items) => items.iter_mut().for_each(without_places),
            Value::Object(fields) => {
                fields.retain(|name, _| {
                    !["id", "name", "deleted", "current", "status"].contains(&name.as_str())
                });
                fields.values_mut().for_each(without_places);
            }
            _ => {}
        }
    }
    let commands =
        [&["records", "4x4"][..], &["stats"], &["stats", "--player", "BOT"], &["daily", "--history"]];
    let mut all = json!(commands.map(|args| home.json(args)));
    without_places(&mut all);
    all
}

fn games_in_stats(home: &Home) -> Value {
    let stats = home.json(&["stats"]);
    stats["tables"].as_array().unwrap().iter().map(|table| json!([table["table"], table["games"]])).collect()
}

/// An ended daily game, an unfinished game with the best score, a bot's, and one that has no table.
fn home_with_achievements() -> Home {
    let mut home = Home::new();
    home.set_clock("2027-01-12T10:00Z");
    home.store_game(1, &game(1, 400), "new", NOON_MS, 800);
    home.ok(&["daily"]);
    home.play_out();
    home.shell("2048 new --seed 7 --player BOT && 2048 move left && 2048 finish").exits(0);
    make_mistake(&home, 0, &[]);
    home.ok(&["review"]);
    home
}

#[test]
fn only_a_deletion_with_scores_removes_results_and_restore_brings_them_back() {
    let home = home_with_achievements();
    let before = achievements(&home);
    assert!(before[1]["streak"] == 1 && before[1].to_string().contains("cause"), "{before}");
    let nothing = achievements(&Home::new());
    for (command, expected) in [
        ("2048 delete --ended", &before),
        ("2048 delete 1 --yes && 2048 daemon stop", &before),
        ("2048 restore && 2048 restore", &before),
        ("2048 delete --kind classic --yes --scores", &nothing),
        ("2048 restore", &before),
        ("2048 delete 1 2 --yes --purge && 2048 delete 3 4 && 2048 delete 3 4 --purge --yes", &before),
    ] {
        home.shell(command).exits(0);
        assert_eq!(&achievements(&home), expected, "{command}");
    }
    assert_eq!(home.json(&["records", "4x4"])["best_game"]["deleted"], true);
    assert!(home.ok(&["scores", "4x4"]).contains("2027-01-12"));
}

#[test]
fn a_game_that_counts_nowhere_leaves_no_result() {
    let home = Home::new();
    home.import(game(1, 10));
    home.shell("2048 new && 2048 new --unranked && 2048 move ldru && 2048 delete 1 2 3 --yes").exits(0);
    assert_eq!(home.read("results.jsonl"), "");
}

#[test]
fn a_backup_that_is_copied_over_the_folder_counts_no_game_twice() {
    let home = Home::new();
    home.shell("2048 new && 2048 move ldru ldru && 2048 finish && cp -r home/.local/share/2048/games tmp")
        .exits(0);
    home.shell("2048 delete 1 --purge && cp tmp/games/* home/.local/share/2048/games").exits(0);
    assert_eq!(games_in_stats(&home), json!([["4x4", 1]]));
    home.ok(&["delete", "1"]);
    assert_eq!(games_in_stats(&home), json!([["4x4", 1]]));
}

#[test]
fn a_damaged_line_of_results_is_named_and_kept_and_the_others_count() {
    let home = Home::new();
    home.shell("for n in 1 2; do 2048 new --seed 7 && 2048 move l && 2048 finish; done; 2048 delete 1")
        .exits(0);
    home.write(
        home.data("results.jsonl"),
        format!("\u{feff}{}\r\n{{\"summ", home.read("results.jsonl").trim()),
    );
    home.ok(&["delete", "2"]);
    let run = home.run(&["stats", "--json"]).exits(0);
    assert!(run.err.contains("results.jsonl has lines") && home.read("results.jsonl").contains("{\"summ\n"));
    assert_eq!(run.json()["tables"][0]["games"], 2);
}

#[test]
fn an_undo_or_a_hint_takes_nothing_from_what_was_achieved_before_it() {
    let home = home_with_achievements();
    let before = achievements(&home);
    home.shell("2048 undo --game 2 && 2048 hint 1 && 2048 undo 300 --game 1 && 2048 undo --game 4").exits(0);
    home.kill_daemon();
    assert_eq!(achievements(&home), before);
    home.shell("2048 undo 20 --game 2 && 2048 finish 2 && 2048 finish 4").exits(0);
    assert_eq!(games_in_stats(&home).as_array().unwrap().len(), 3);
    let after = achievements(&home);
    assert_eq!([&after[0], &after[3]], [&before[0], &before[3]]);
}

#[test]
fn a_reopened_game_counts_once_with_its_best_ending() {
    let home = Home::new();
    home.shell("2048 new --seed 7 && 2048 move left && 2048 finish && 2048 undo").exits(0);
    let score = home.play_out()["score"].take();
    let table = &home.json(&["stats"])["tables"][0];
    assert_eq!([&table["games"], &table["mean"]], [&json!(1), &score]);
}

/// Plays a game up to its 128, and lets `before_move` pass some time before each move. Returns its record time.
fn fastest_to_128(home: &mut Home, mut before_move: impl FnMut(&mut Home, &mut Wire, u64)) -> Value {
    home.set_clock("2027-01-12T10:00Z");
    let played = game(1, moves_to(&game(1, 100), 128) as usize);
    let mut wire = home.wire();
    wire.call("new", json!({"seed": 1}));
    for (number, step) in (0..).zip(played.played()) {
        before_move(home, &mut wire, number);
        wire.call("move", json!({"moves": [step]}));
    }
    home.kill_daemon();
    home.json(&["records"])["splits"][0]["ms"].take()
}

#[test]
fn a_long_gap_counts_as_a_minute_and_a_pause_as_nothing() {
    let moves = moves_to(&game(1, 100), 128);
    assert_eq!(fastest_to_128(&mut Home::new(), |home, _, _| home.advance_clock(70_000)), 60_000 * moves);
    let think_and_pause = |home: &mut Home, wire: &mut Wire, number| {
        home.advance_clock(2000);
        wire.call("pause", json!({}));
        home.advance_clock([20_000, 9_000_000][number as usize % 2]);
        wire.call("resume", json!({}));
        home.advance_clock(1000);
    };
    assert_eq!(fastest_to_128(&mut Home::new(), think_and_pause), 3000 * moves);
}

#[test]
fn moves_that_no_person_could_play_set_no_time() {
    let at_once_after_a_wait =
        |home: &mut Home, _: &mut Wire, number| home.advance_clock(if number < 2 { 5000 } else { 0 });
    assert_eq!(fastest_to_128(&mut Home::new(), at_once_after_a_wait), Value::Null);
    assert_eq!(fastest_to_128(&mut Home::new(), |home, _, _| home.advance_clock(9)), Value::Null);
    let in_bursts =
        |home: &mut Home, _: &mut Wire, number| home.advance_clock(if number % 10 == 0 { 3000 } else { 0 });
    assert!(fastest_to_128(&mut Home::new(), in_bursts).is_u64());
}

#[test]
fn an_existing_game_keeps_its_time_played_and_sets_no_time_after_many_long_gaps() {
    let home = Home::new();
    home.store_game(1, &game(1, 100), "new", NOON_MS, 70_000);
    assert_eq!(home.json(&["records"])["splits"][0]["ms"], Value::Null);
    assert_eq!(home.json(&["list"])[0]["played_ms"], 0);
}

#[test]
fn several_moves_in_one_command_cost_no_time_that_was_set_before() {
    let home = Home::new();
    home.store_game(1, &game(1, 100), "new", NOON_MS, 700);
    home.ok(&["move", "ldru", "--game", "1"]);
    assert_eq!(home.json(&["records"])["splits"][0]["ms"], 700 * moves_to(&game(1, 100), 128));
}

#[test]
fn a_review_at_a_terminal_asks_before_it_makes_a_game_assisted() {
    let home = Home::new();
    home.shell("2048 new --seed 7 && 2048 move left").exits(0);
    let mut pty =
        Pty::run(&home, &["sh", "-c", "2048 review; 2048 review; 2048 review; echo done; read x"], 120, 40);
    pty.sees("Review it anyway? y/n").send("n\n").sees("nothing was reviewed");
    assert_eq!(home.state()["assisted"], false);
    pty.send("y\n").sees("done");
    assert_eq!(home.state()["assisted"], true);
}

#[test]
fn no_later_move_and_no_journey_takes_a_day_out_of_a_streak() {
    let mut home = Home::new();
    home.env.insert("TZ", "PST8".into());
    for (time, commands) in [
        ("2027-01-12T01:00Z", "2048 daily && 2048 move ldru"),
        ("2027-01-12T23:50Z", "2048 move ldru"),
        ("2027-01-13T00:10Z", "2048 move ldru"),
        ("2027-01-14T01:00Z", "2048 daily && 2048 move ldru && 2048 undo 9"),
    ] {
        home.set_clock(time);
        home.shell(commands).exits(0);
    }
    assert_eq!(home.json(&["stats"])["streak"], 3);
    home.env.insert("TZ", "JST-9".into());
    assert_eq!(home.json(&["stats"])["streak"], 3);
    home.set_clock("2027-01-15T01:00Z");
    home.shell("2048 daemon stop && 2048 daily && 2048 move ldru").exits(0);
    assert_eq!(home.json(&["stats"])["streak"], 4);
}

#[test]
fn a_position_is_due_from_the_start_of_its_local_day() {
    let mut home = Home::new();
    home.set_clock("2027-01-12T23:30-08");
    make_mistake(&home, 0, &[]);
    let exercise = home.json(&["practice", "--list"])[0].take();
    home.wire().call("practice_answer", json!({"exercise": exercise, "move": exercise["better"]}));
    home.env.insert("TZ", "PST8".into());
    for (time, due) in [("2027-01-14T23:59-08", 0), ("2027-01-15T00:00-08", 1), ("2026-01-01T00:00Z", 1)] {
        home.set_clock(time);
        assert_eq!(home.json(&["practice", "--list"]).as_array().unwrap().len(), due, "{time}");
    }
}

#[test]
fn a_wrong_clock_neither_empties_the_trash_nor_changes_its_order() {
    let mut home = Home::new();
    for (time, name) in [("2027-03-01T10:00Z", "first"), ("2027-01-15T10:00Z", "second")] {
        home.set_clock(time);
        home.shell(&format!("2048 new --name {name} && 2048 delete {name} --yes && 2048 daemon stop"))
            .exits(0);
    }
    home.set_clock("2027-03-01T11:00Z");
    assert_eq!([(); 2].map(|()| home.json(&["restore"])["name"].take()), ["second", "first"]);
}

#[test]
fn results_are_kept_on_a_full_disk() {
    let home = Home::new();
    home.shell("for n in 1 2; do 2048 new --seed 7 && 2048 move l && 2048 finish; done; 2048 daemon stop")
        .exits(0);
    let mut wire = home.wire();
    let strace = home.trace_daemon(&[
        "-P",
        home.data(".results.jsonl.new").to_str().unwrap(),
        "-e",
        "inject=write:error=ENOSPC",
    ]);
    wire.call("delete", json!({"game": 1}));
    assert_eq!((games_in_stats(&home), home.read("results.jsonl")), (json!([["4x4", 2]]), "".into()));
    home.kill_daemon();
    strace.end();
    assert_eq!(games_in_stats(&home), json!([["4x4", 2]]));
    home.has_no_leftovers();
}

#[test]
fn after_the_daily_game_is_deleted_that_day_has_only_second_tries() {
    let mut home = Home::new();
    home.set_clock("2027-01-12T12:00Z");
    home.shell("2048 daily && 2048 move ldruldru && 2048 finish && 2048 delete --ended").exits(0);
    let before = (achievements(&home), home.read("highscores.txt"));
    home.set_clock("2027-01-12T09:00Z");
    assert!(home.run(&["daily"]).exits(0).err.contains("second try"));
    home.play_out();
    assert_eq!(home.json(&["daily"])["id"], 2);
    assert_eq!((achievements(&home), home.read("highscores.txt")), before);
}

#[test]
fn a_streak_from_before_the_migration_stays_in_the_zone_of_that_time() {
    let mut home = Home::new();
    crate::daily::store(&home, 1, "2025-01-07", 23);
    crate::daily::store(&home, 2, "2025-01-09", 1);
    home.write(home.data("state.json"), r#"{"format":1,"current":2,"next_id":3}"#);
    for zone in ["PST8", "UTC0"] {
        home.env.insert("TZ", zone.into());
        assert_eq!(home.json(&["stats"])["best_streak"], 2, "{zone}");
        home.ok(&["daemon", "stop"]);
    }
}
