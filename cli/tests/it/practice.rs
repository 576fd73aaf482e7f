//! `practice`: which positions it deals, and when they come back.

use std::collections::BTreeSet;

use serde_json::{Value, json};
use twenty48_test_support::{Home, Wire};

use crate::review::{FULL_TOP_ROW, chances};

const DAY_MS: u64 = 86_400_000;

/// An ended game whose one move is a mistake. `small` tells such games apart.
pub(crate) fn make_mistake(home: &Home, small: u32, options: &[&str]) {
    let board = FULL_TOP_ROW.replace(
        "4 2 4",
        &format!("{} {} {}", 2 << (small % 3), 2 << (small / 3 % 3), 2 << ((small / 3 + 1) % 3)),
    );
    home.ok(&[&["new", "--board", &board], options].concat());
    home.shell("2048 move down && 2048 finish").exits(0);
}

fn due(home: &Home) -> Vec<Value> {
    serde_json::from_value(home.json(&["practice", "--list"])).unwrap()
}

fn answer(wire: &mut Wire, exercise: &Value, field: &str) -> Value {
    wire.call("practice_answer", json!({"exercise": exercise, "move": exercise[field]}))
}

/// Moves every answer into the past.
fn let_days_pass(home: &Home, days: u64) {
    let mut file: Value = serde_json::from_str(&home.read("practice.json")).unwrap();
    for answer in file["positions"].as_object_mut().unwrap().values_mut() {
        answer["answered_ms"] = (answer["answered_ms"].as_u64().unwrap() - days * DAY_MS).into();
    }
    home.write(home.data("practice.json"), file.to_string());
}

#[test]
fn it_deals_only_the_ended_games_of_the_user_and_says_how_to_get_some() {
    let home = Home::new();
    make_mistake(&home, 0, &["--unranked"]);
    make_mistake(&home, 1, &["--player", "BOT"]);
    home.shell(&format!(
        "2048 export | 2048 import - && 2048 new --board '{FULL_TOP_ROW}' && 2048 move down"
    ))
    .exits(0);
    for args in [&["practice"][..], &["practice", "--list"]] {
        assert!(home.ok(args).replace('\n', " ").contains("Play a game to its end"));
    }
    let text = home.ok(&["practice", "--list"]);
    for words in [
        "classic-3: an imported export",
        "classic-2 and 1 more: a game with --unranked",
        "classic-4: the review of an unfinished",
    ] {
        assert!(text.contains(&format!("Left out {words}")), "{text}");
    }
    assert_eq!(home.state()["assisted"], false);
    home.ok(&["finish"]);
    assert!(home.ok(&["practice", "--list"]).contains("\nclassic-4 "));
    home.run(&["practice"]).fails(1, "--list");
    home.ok(&["delete", "4"]);
    assert_eq!(due(&home).len(), 0);
}

#[test]
fn it_reviews_the_five_latest_games_at_a_time_and_deals_the_worst_first() {
    let home = Home::new();
    (0..7).for_each(|small| make_mistake(&home, small, &[]));
    let games = || BTreeSet::from_iter(due(&home).iter().map(|exercise| exercise["game"].as_u64().unwrap()));
    assert_eq!(games(), (3..=7).collect());
    assert_eq!(games(), (1..=7).collect());
    let drop = |one: &Value| {
        (100.0 * (one["better_chance"].as_f64().unwrap() - one["chance"].as_f64().unwrap())).round()
    };
    let drops: Vec<_> = due(&home).iter().map(drop).collect();
    assert!(drops.is_sorted_by(|one, next| one >= next) && drops[0] > drops[6], "{drops:?}");
}

#[test]
fn an_answer_is_judged_by_its_chance_and_none_as_poor_as_the_mistake_is_praised() {
    let home = Home::new();
    let board = "2 4 4 ./. 16 32 4/64 128 256 64/1024 512 4 128";
    home.shell(&format!("2048 new --board '{board}' && 2048 move right && 2048 finish")).exits(0);
    let (exercise, chances, mut wire) = (due(&home).remove(0), chances(&home, board), home.wire());
    let best = chances.values().copied().fold(0.0, f64::max);
    assert!(chances["left"] < chances["right"], "{chances:?}");
    for (step, &chance) in &chances {
        let feedback = wire.call("practice_answer", json!({"exercise": exercise, "move": step}));
        assert_eq!([&feedback["chance"], &feedback["better_chance"]], [chance, best]);
        assert_eq!(feedback["grade"].is_null(), best - chance < 0.095, "{step}: {feedback}");
    }
}

#[test]
fn an_outdated_review_is_made_again_and_the_progress_stays() {
    let home = Home::new();
    make_mistake(&home, 0, &[]);
    let exercise = due(&home).remove(0);
    answer(&mut home.wire(), &exercise, "better");
    let_days_pass(&home, 3);
    let file = format!("reviews/{}", home.shell("ls home/.local/share/2048/reviews").out.trim());
    let mut saved: Value = serde_json::from_str(&home.read(&file)).unwrap();
    saved[0]["coach"] = 2.into();
    saved[1]["findings"]["mistakes"][0].as_object_mut().unwrap().retain(|field, _| !field.contains("chance"));
    home.write(home.data(&file), saved.to_string());
    let again = due(&home).remove(0);
    assert_eq!([&again["chance"], &again["streak"]], [&exercise["chance"], &json!(1)]);
}

#[test]
fn a_missed_position_comes_back_sooner_and_the_answers_survive_a_crash_and_a_move() {
    let mut home = Home::new();
    home.set_clock("2027-01-12T04:00Z");
    home.env.insert("TZ", "UTC".into());
    (0..2).for_each(|small| make_mistake(&home, small, &[]));
    let records = || [home.json(&["list", "--all"]), home.json(&["stats"]), home.json(&["scores", "4x4"])];
    let ([right, missed], mut wire) = (<[Value; 2]>::try_from(due(&home)).unwrap(), home.wire());
    let before = records();
    let outcome = |feedback: Value| json!([feedback["grade"], feedback["reason"], feedback["again_in_days"]]);
    assert_eq!(outcome(answer(&mut wire, &right, "better")), json!([null, null, 3]));
    assert_eq!(outcome(answer(&mut wire, &missed, "played")), json!([missed["grade"], missed["reason"], 1]));
    // A second try, with the answer known, does not count.
    assert_eq!(answer(&mut wire, &missed, "better")["again_in_days"], Value::Null);
    home.kill_daemon();
    assert!(
        home.ok(&["practice", "--list"])
            .starts_with("Nothing is due. The next position comes back in 20 hours.")
    );
    assert_eq!(records(), before);

    let_days_pass(&home, 1);
    let mut other = Home::new();
    other.set_clock("2027-01-12T04:00Z");
    other.ok(&["import", home.data("").to_str().unwrap()]);
    for home in [&home, &other] {
        assert_eq!(due(home).iter().map(|one| &one["board"]).collect::<Vec<_>>(), [&missed["board"]]);
    }
    let_days_pass(&home, 2);
    assert_eq!(
        due(&home).iter().map(|one| &one["board"]).collect::<Vec<_>>(),
        [&right["board"], &missed["board"]]
    );
    assert_eq!(answer(&mut home.wire(), &right, "better")["again_in_days"], 7);
}

#[test]
fn a_damaged_file_of_answers_is_kept_and_a_newer_one_is_left_alone() {
    let home = Home::new();
    make_mistake(&home, 0, &[]);
    home.write(home.data("practice.json"), "{\"format\":1,\"posi");
    let run = home.run(&["practice", "--list"]).exits(0);
    assert!(
        run.err.contains("practice.json is damaged")
            && run.out.contains("1 due")
            && home.read("practice.damaged").ends_with("posi")
    );
    home.write(home.data("practice.json"), "{\"format\":3}");
    home.run(&["practice", "--list"]).fails(1, "newer format");
    assert_eq!(home.read("practice.json"), "{\"format\":3}");
}

#[test]
fn the_mistakes_of_a_race_and_of_a_second_try_are_dealt_but_not_those_of_a_bots_second_try() {
    for (start, count) in [
        ("2048 race 1", 1),
        ("2048 restart --same-seed", 1),
        ("2048 new --unranked --board \"$(2048 show)\" && 2048 restart --same-seed", 0),
    ] {
        let home = Home::new();
        home.ok(&["new", "--board", FULL_TOP_ROW]);
        home.shell(&format!("{start} && 2048 move down && 2048 finish")).exits(0);
        assert_eq!(due(&home).len(), count, "{start}");
    }
}

#[test]
fn a_very_long_game_does_not_hold_practice_up() {
    let home = Home::new();
    home.ok(&["new", "--size", "8", "--seed", "1"]);
    home.ok(&["move", &"ldru".repeat(6000)]);
    home.ok(&["finish"]);
    assert!(home.run(&["practice", "--list"]).exits(0).out.contains("run: 2048 review 1"));
    make_mistake(&home, 0, &[]);
    assert_eq!(due(&home).len(), 1);
}
