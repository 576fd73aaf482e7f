//! Races, and the move times that exports carry for them.

use serde_json::{Value, json};
use twenty48_shared::games::{Kind, Options, Seed, Setup, Timeline};
use twenty48_shared::{Export, MoveTimes, Postscript, Standing};
use twenty48_test_support::{Home, Running, eventually};

use crate::records::{NOON_MS, game, moves_to};

/// The export of a friend who took `gap_ms` for each move.
pub(crate) fn friends_export(timeline: &Timeline, gap_ms: u64) -> String {
    let times = MoveTimes::new(&vec![gap_ms; timeline.played().len()]);
    let export = Export { timeline: timeline.clone(), standing: Standing::Finished, assisted: false };
    format!("{export}{}", Postscript { player: Some("Zoë O'Neil; 2".parse().unwrap()), times })
}

pub(crate) fn letters(timeline: &Timeline) -> String {
    timeline.played().iter().map(|step| step.letter()).collect()
}

/// A game that is won with 32.
pub(crate) fn short_win() -> Timeline {
    let options = Options { goal: Some("32".parse().unwrap()), ..Options::default() };
    let mut won = Timeline::new(Setup::new(Kind::Classic, &options, Seed::from_bits(1)).unwrap());
    let good = game(1, 100);
    good.played()[..moves_to(&good, 32) as usize].iter().for_each(|&step| _ = won.play(step));
    won
}

fn race(home: &Home) -> Value {
    home.state()["race"].take()
}

#[test]
fn times_and_name_survive_mail_and_an_import_and_damage_costs_only_them() {
    let text = friends_export(&game(1, 200), 370);
    assert!(text.len() < 900 && text.lines().all(|line| line.len() <= 72), "{text}");
    let rewrapped: Vec<_> = text
        .to_uppercase()
        .as_bytes()
        .chunks(13)
        .map(|line| format!("> {}", str::from_utf8(line).unwrap()))
        .collect();
    for mailed in [text.clone(), format!("Hi!\n{}\n-- \nZoe", rewrapped.join("\r\n"))] {
        let home = Home::new();
        assert_eq!(home.feed(&["import", "-"], mailed).exits(0).err, "");
        home.kill_daemon();
        assert_eq!(
            (home.ok(&["export"]), &home.json(&["list", "--all"])[0]["played_ms"]),
            (text.clone(), &json!(74_000))
        );
    }
    for damaged in
        [text.replacen("1l1l", "1l1m", 1), text.replace("^Zo", "^Jo"), text[..text.len() - 30].into()]
    {
        let home = Home::new();
        let run = home.feed(&["import", "-"], damaged).exits(0);
        assert!(
            run.err.contains("are damaged, and are left out") && home.ok(&["export"]).ends_with("end;\n"),
            "{run:?}"
        );
    }
}

#[test]
fn an_export_has_the_times_of_the_journal_and_only_a_name_that_was_chosen() {
    let home = Home::new();
    home.store_game(1, &game(1, 3), "new", NOON_MS, 1300);
    assert!(home.ok(&["export", "1"]).contains("end;\ntimes: 5a5a5a;\ncheck: "));
    home.shell("2048 new --player tester && 2048 move ldru").exits(0);
    home.configure("player = 'tester'");
    assert!(!(home.ok(&["export", "1"]) + &home.ok(&["export", "2"])).contains("player"));
    home.configure("player = 'Ann'");
    assert!(home.ok(&["export", "1"]).contains("end;\nplayer: ^Ann;\ntimes: 5a5a5a;\n"));
    home.import(game(2, 5));
    assert!(home.ok(&["export"]).ends_with("end;\n"));
}

#[test]
fn a_race_is_an_unranked_game_with_the_rivals_tiles_that_survives_both_daemon_and_rival() {
    let home = Home::new();
    let start = home.json(&["new", "thermal", "--size", "4", "--one-merge", "--name", "ann"]);
    let rival = home.json(&["move", "ldruldru"]);
    let started = home.json(&["race", "ann"]);
    assert_eq!(
        [&started["board"], &started["seed"], &home.state()["id"]],
        [&start["board"], &start["seed"], &started["id"]]
    );
    assert_eq!(
        [&started["race"]["rival"]["pace"], &started["race"]["rival"]["moves"]],
        [&json!("move_for_move"), &json!(0)]
    );
    home.kill_daemon();
    let moved = home.json(&["move", "ldruldru"]);
    assert_eq!([&moved["board"], &moved["race"]["rival"]["board"]], [&rival["board"]; 2]);
    home.ok(&["delete", "ann", "--yes"]);
    assert_eq!([&race(&home), &home.state()["moves"]], [&Value::Null, &moved["moves"]]);
    home.ok(&["restore"]);
    assert_eq!(race(&home)["rival"]["name"], "ann");
    home.play_out();
    assert_eq!(
        [&home.json(&["list", "--all"])[0]["unranked"], &race(&home)["higher_score"]],
        [&json!(true), &json!("you")]
    );
    let again = home.json(&["restart"]);
    assert_eq!([&again["board"], &again["race"]["rival"]["name"]], [&start["board"], &json!("ann")]);
}

#[test]
fn a_recorded_rival_moves_by_itself_from_the_first_move_on_a_clock_that_a_pause_stops() {
    let (home, played) = (Home::new(), game(1, 1000));
    let file = home.write("friend.txt", friends_export(&played, 100));
    assert_eq!(home.json(&["race", &file])["race"]["rival"]["player"], "Zoë O'Neil; 2");
    let (start, began) = (race(&home), std::time::Instant::now());
    eventually("the rival would have moved", || race(&home) == start && began.elapsed().as_millis() > 300);
    home.ok(&["move", &letters(&played)[..1]]);
    assert_eq!(home.json(&["list"])[0]["played_ms"], 0);
    let mut wire = home.wire();
    wire.call("subscribe", json!({}));
    let seen = wire.state_where(|state| state["race"]["rival"]["moves"].as_u64() >= Some(3))["race"].take();
    let moves = seen["rival"]["moves"].as_u64().unwrap();
    assert_eq!(seen["clock_ms"].as_u64().unwrap() / 100, moves);
    assert_eq!(seen["rival"]["board"], json!(played.after(moves as usize).view())["board"]);

    let (paused, began) = (home.json(&["pause"])["race"].take(), std::time::Instant::now());
    eventually("the rival would have moved", || race(&home) == paused && began.elapsed().as_millis() > 300);
    // A move that ends the pause takes no time, so the journal has the clock of the pause.
    home.ok(&["move", &letters(&played)[1..2]]);
    home.kill_daemon();
    assert_eq!(race(&home)["clock_ms"], paused["clock_ms"]);
    home.ok(&["race", &file]);
    assert_eq!(home.json(&["list", "--all"]).as_array().unwrap().len(), 3);
}

#[test]
fn the_result_says_who_was_first_and_who_scored_more() {
    let (home, won) = (Home::new(), short_win());
    let (slow, fast) =
        (home.write("slow", friends_export(&won, 50_000)), home.write("fast", friends_export(&won, 0)));
    home.ok(&["race", &slow]);
    assert_eq!(home.json(&["move", &letters(&won)])["race"]["first_to_goal"], "you");
    let text = home.ok(&["finish"]);
    assert!(text.contains("You reached 32 first, by 1") && text.contains("You both scored"), "{text}");
    home.ok(&["race", &fast]);
    home.ok(&["move", &letters(&won)]);
    let score = home.play_out()["score"].take();
    let result = "Zoë O'Neil; 2 reached 32 first, by 0:";
    let text = home.ok(&["show"]);
    assert!(
        text.contains(result)
            && text.contains(&format!("You scored more: {score} to {}.", won.now().score())),
        "{text}"
    );
}

#[test]
fn a_live_rival_keeps_its_front_end_and_its_autoplay() {
    let home = Home::new();
    home.ok(&["new", "--name", "ann", "--seed", "7"]);
    home.ok(&["move", "l"]);
    let (mut ann, mut bob) = (home.wire(), home.wire());
    ann.call("subscribe", json!({"attach": true}));
    assert_eq!(home.json(&["race", "ann"])["race"]["rival"]["pace"], "live");
    bob.call("subscribe", json!({"attach": true}));
    let moved = home.json(&["move", "dr", "--game", "ann"]);
    assert_eq!(ann.state_where(|state| state["moves"] == 3 || state["name"] != "ann")["name"], "ann");
    assert_eq!(
        bob.state_where(|state| state["race"]["rival"]["moves"] == 3)["race"]["rival"]["board"],
        moved["board"]
    );

    home.ok(&["new", "--name", "bot", "--size", "8"]);
    let _auto = Running::start(&mut home.command(&["auto", "--delay", "5", "--depth", "1"]));
    eventually("the coach plays", || home.state()["moves"].as_u64() > Some(0));
    let before = home.json(&["race", "bot"])["race"]["rival"]["moves"].as_u64().unwrap();
    eventually("the coach plays on", || race(&home)["rival"]["moves"].as_u64() > Some(before + 5));
}

#[test]
fn without_a_rival_it_is_the_best_game_and_what_cannot_be_raced_is_refused() {
    let home = Home::new();
    home.run(&["race"]).fails(1, "no best game to race yet");
    home.run(&["race", "nope"]).fails(1, "there is no game 'nope', and no such file");
    home.shell("2048 new snake --name snake && 2048 export > snake.txt").exits(0);
    let replay = twenty48_test_support::repository().join("cli/tests/formats/2/exports/1.vrs");
    for rival in ["snake", "snake.txt", replay.to_str().unwrap()] {
        home.run(&["race", rival]).fails(2, "cannot be raced");
    }
    assert_eq!(home.json(&["list", "--all"]).as_array().unwrap().len(), 1);
    for moves in [50, 90, 70] {
        home.replay(&game(1, moves), &[]);
        home.ok(&["finish"]);
    }
    assert_eq!(home.json(&["race"])["race"]["rival"]["id"], 3);
}

#[test]
fn a_restart_with_new_tiles_is_ranked_again_after_a_second_try_and_after_a_race_without_its_rival() {
    let home = Home::new();
    let table = || home.json(&["list"])[0]["table"].take();
    for (options, ranked) in [("", json!("4x4")), ("--unranked", Value::Null)] {
        home.shell(&format!("2048 new {options} && 2048 restart --same-seed && 2048 restart --same-seed"))
            .exits(0);
        assert_eq!(table(), Value::Null);
        home.kill_daemon();
        home.ok(&["restart"]);
        assert_eq!(table(), ranked);
    }
    home.shell("2048 new --name ann --seed 7 && 2048 race ann && 2048 delete ann --yes").exits(0);
    assert_ne!(home.json(&["restart"])["seed"], 7);
    assert_eq!(table(), "4x4");
}

#[test]
fn the_leads_over_an_old_game_stay_when_that_is_finished_or_played_on() {
    let (home, played) = (Home::new(), game(1, 200));
    home.store_game(1, &played, "new", NOON_MS, 1000);
    home.ok(&["race", "1"]);
    home.ok(&["move", &letters(&played)]);
    let leads = home.json(&["finish"])["race"]["leads"].take();
    assert!(leads[0]["ms"].as_i64() > Some(0), "{leads}");
    home.ok(&["finish", "1"]);
    assert_eq!([&race(&home)["leads"], &race(&home)["rival"]["pace"]], [&leads, &json!("recorded")]);
    home.shell("2048 undo --game 1 && 2048 move ldru --game 1").exits(0);
    assert_eq!(race(&home)["leads"], leads);
}

#[test]
fn a_race_keeps_its_rival_when_an_import_of_their_folder_gives_both_new_ids() {
    let (other, home) = (Home::new(), Home::new());
    other.shell("2048 new --name ann && 2048 move ldru && 2048 race ann && 2048 rename 2 mine").exits(0);
    home.shell("2048 new && 2048 new && 2048 new").exits(0);
    let folder = other.data("");
    home.ok(&["import", folder.to_str().unwrap()]);
    let rival = home.json(&["show", "mine"])["race"]["rival"].take();
    assert_eq!([&rival["name"], &rival["id"]], [&json!("ann"), &json!(4)]);
    assert_eq!(home.json(&["import", folder.to_str().unwrap()])["unchanged"], 2);
}
