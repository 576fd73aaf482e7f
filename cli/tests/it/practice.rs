//! `practice`: which positions it deals, and when they come back.

use serde_json::{Value, json};
use twenty48_test_support::{Home, Wire};

use crate::review::FULL_TOP_ROW;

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
    assert_eq!(home.state()["assisted"], false);
    home.ok(&["finish"]);
    assert!(home.ok(&["practice", "--list"]).contains("\nclassic-4 "));
    home.run(&["practice"]).fails(1, "--list");
    home.ok(&["delete", "4"]);
    assert_eq!(due(&home).len(), 0);
}

#[test]
fn it_reviews_the_five_latest_games_at_a_time() {
    let home = Home::new();
    (0..7).for_each(|small| make_mistake(&home, small, &[]));
    let games = || due(&home).iter().map(|exercise| exercise["game"].as_u64().unwrap()).collect::<Vec<_>>();
    assert_eq!(games(), [7, 6, 5, 4, 3]);
    assert_eq!(games(), [7, 6, 5, 4, 3, 2, 1]);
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
    assert_eq!(
        answer(&mut wire, &right, "better"),
        json!({"grade": null, "reason": null, "again_in_days": 3})
    );
    assert_eq!(
        answer(&mut wire, &missed, "played"),
        json!({"grade": missed["grade"], "reason": missed["reason"], "again_in_days": 1})
    );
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
        [&missed["board"], &right["board"]]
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
    home.write(home.data("practice.json"), "{\"format\":2}");
    home.run(&["practice", "--list"]).fails(1, "newer format");
    assert_eq!(home.read("practice.json"), "{\"format\":2}");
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
    assert!(home.run(&["practice", "--list"]).exits(0).err.contains("run: 2048 review 1"));
    make_mistake(&home, 0, &[]);
    assert_eq!(due(&home).len(), 1);
}
