//! The coach and the statistics.

use nix::sys::signal::{Signal, kill};
use serde_json::{Value, json};

use twenty48_test_support::{Home, Run, Running, require_tools};

#[test]
fn the_same_board_gets_the_same_hint_under_any_seed() {
    let home = Home::new();
    for kind in ["classic", "thermal"] {
        let hints = ["1", "2", "3"].map(|seed| {
            home.ok(&["new", kind, "--seed", seed, "--board", "2 . . ./4 2 . ./16 8 4 ./128 64 32 2"]);
            let mut hint = home.json(&["hint"]);
            assert_eq!(hint["ratings"].as_array().unwrap().len(), hint["legal"].as_array().unwrap().len());
            assert_eq!((&hint["assisted"], &hint["moves"]), (&json!(true), &json!(0)));
            (hint["move"].take(), hint["ratings"].take())
        });
        assert!(hints[0].0.is_string() && hints[0] == hints[1] && hints[1] == hints[2], "{hints:?}");
    }
}

#[test]
fn cold_has_a_coach_and_snake_says_that_it_has_none() {
    let home = Home::new();
    home.ok(&["new", "cold"]);
    assert!(["a", "b", "c", "d"].contains(&home.ok(&["hint"]).lines().next().unwrap()));
    assert_eq!(home.json(&["auto"])["status"], "over");
    home.ok(&["new", "snake"]);
    for args in [&["hint"][..], &["auto"], &["review"], &["simulate", "snake"]] {
        home.run(args).fails(1, "snake has no coach");
    }
    assert_eq!(home.state()["assisted"], false);
}

#[test]
fn assisted_games_stay_out_of_the_plain_table() {
    let home = Home::new();
    for help in [&["hint"][..], &["auto", "--moves", "2"], &["review"], &["undo"]] {
        home.ok(&["new", "--seed", "7"]);
        home.ok(&["move", "ld"]);
        home.ok(help);
        home.kill_daemon();
        home.play_out();
    }
    assert_eq!(
        [home.read("highscores.txt").lines().count(), home.read("highscores-assisted.txt").lines().count()],
        [0, 4]
    );
    home.ok(&["new"]);
    home.play_out();
    home.ok(&["review"]);
    assert_eq!(home.state()["assisted"], false);
}

#[test]
fn a_planted_blunder_comes_first_in_the_review() {
    let home = Home::new();
    home.ok(&["new", "--seed", "11", "--size", "3x4"]);
    assert_eq!(home.json(&["auto", "--moves", "150"])["played"], 150);
    let hint = home.json(&["hint"]);
    let rating = |rated: &&Value| rated["rating"].as_f64().unwrap();
    let worst = &hint["ratings"]
        .as_array()
        .unwrap()
        .iter()
        .min_by(|a, b| rating(a).total_cmp(&rating(b)))
        .unwrap()["move"];
    home.ok(&["move", worst.as_str().unwrap()]);
    home.ok(&["auto", "--moves", "30"]);
    let review = home.json(&["review"]);
    let first = &review["blunders"][0];
    assert_eq!(
        [&first["number"], &first["played"], &first["better"], &first["board"]],
        [&json!(151), worst, &hint["move"], &hint["board"]]
    );
    assert_eq!([&review["moves"], &review["agreed"]], [181, 180]);
    assert!(home.ok(&["review"]).contains(&format!("Move 151: played {}", worst.as_str().unwrap())));
    let hinted = hint["ratings"].as_array().unwrap().iter().find(|rated| rated["move"] == *worst).unwrap();
    assert_eq!(first["loss"], hinted["loss"]);
}

#[test]
fn a_hint_shows_the_loss_and_the_risk_where_a_game_has_them() {
    let (home, board) = (Home::new(), "512 256 128 64/256 16 8 128/128 64 32 256/. 64 8 64");
    let text = home.ok(&["hint", "--board", board]);
    assert!(
        text.starts_with("up\n         LOSS  RISK\n   left  100%  100%\n*  up      0%    0%\n"),
        "{text}"
    );
    for (kind, has) in [("classic", [true, true]), ("thermal", [true, false]), ("cold", [false, false])] {
        home.ok(&["new", kind]);
        let rated = home.json(&["hint"])["ratings"][0].take();
        assert_eq!(["loss", "risk"].map(|field| rated.get(field).unwrap().is_number()), has, "{kind}");
        assert!(rated["rating"].is_number());
    }
}

#[test]
fn the_first_move_of_a_game_is_no_mistake() {
    let home = Home::new();
    for options in [&["--size", "4"][..], &["--size", "3x4"], &["--size", "5"], &["thermal"]] {
        for seed in ["1", "2", "3"] {
            home.ok(&[&["new", "--seed", seed], options].concat());
            let ratings = home.json(&["hint"])["ratings"].take();
            let rating = |rated: &&Value| rated["rating"].as_f64().unwrap();
            let worst =
                ratings.as_array().unwrap().iter().min_by(|a, b| rating(a).total_cmp(&rating(b))).unwrap();
            home.ok(&["move", worst["move"].as_str().unwrap()]);
            assert_eq!(home.json(&["review"])["blunders"], json!([]), "{options:?} {seed}");
        }
    }
}

#[test]
fn auto_is_watched_and_stopped_from_another_shell_and_keeps_its_game() {
    let home = Home::new();
    home.ok(&["new", "--size", "6"]);
    let watch = Running::start(&mut home.command(&["watch", "--game", "1", "--format", "{moves}"]));
    assert_eq!(watch.line(), "0");
    let auto = Running::start(&mut home.command(&["auto", "--json"]));
    let pass = |moves: u64| while watch.line().parse::<u64>().unwrap() < moves {};
    pass(3);
    home.ok(&["new"]);
    pass(home.json(&["show", "--game", "1"])["moves"].as_u64().unwrap() + 3);
    let paused = home.json(&["pause", "1"]);
    assert_eq!(auto.end().exits(0).json()["played"], paused["moves"]);
    assert_eq!(home.state()["moves"], 0);
}

#[test]
fn auto_ends_with_its_client() {
    let home = Home::new();
    home.ok(&["new", "--size", "6"]);
    let mut wire = home.wire();
    wire.call("subscribe", json!({}));
    for signal in [Signal::SIGINT, Signal::SIGKILL] {
        let auto = Running::start(&mut home.command(&["auto"]));
        wire.state_where(|state| state["details"]["auto"] == true);
        kill(auto.pid(), signal).unwrap();
        let last = wire.state_where(|state| state["details"]["auto"] == false);
        let run = auto.end();
        assert_eq!(
            run.out.contains(&format!("moves {} ", last["moves"])),
            signal == Signal::SIGINT,
            "{run:?}"
        );
    }
}

#[test]
fn other_clients_are_served_while_the_coach_thinks() {
    let home = Home::new();
    home.ok(&["new", "--size", "8"]);
    home.ok(&["move", &"ldru".repeat(20_000)]);
    let mut reviewer = home.wire();
    reviewer.send("review", json!({"progress": true}));
    reviewer.until(|message| message["method"] == "progress");
    home.ok(&["new"]);
    home.ok(&["hint"]);
    let progress = reviewer.next().unwrap();
    assert!(
        progress["params"]["done"].as_u64().unwrap() < progress["params"]["total"].as_u64().unwrap(),
        "{progress}"
    );
}

#[test]
fn simulate_is_the_same_on_any_number_of_cores_and_as_auto() {
    let home = Home::new();
    let args = ["simulate", "--games", "3", "--seed", "5", "--moves", "150", "--json"];
    let report = home.run(&args).exits(0).json();
    assert!(report["moves_per_second"].as_f64().unwrap() > 0.0);
    assert!(!home.data("").exists());
    require_tools(&["taskset"]);
    let first_core = "taskset -c $(taskset -cp $$ | sed 's/.*: //; s/[-,].*//') 2048";
    let single =
        Run::of(home.program("sh").args(["-c", &format!("{first_core} {}", args.join(" "))])).exits(0).json();
    assert_eq!((&single["games"], &single["threads"]), (&report["games"], &json!(1)));
    home.ok(&["new", "--seed", "6"]);
    let played = home.json(&["auto", "--moves", "150"]);
    let second = &report["games"][1];
    assert_eq!(
        [&second["seed"], &second["score"], &second["moves"]],
        [&played["seed"], &played["score"], &played["moves"]]
    );
}

#[test]
fn stats_sum_up_each_table() {
    let home = Home::new();
    assert!(home.ok(&["stats"]).contains("No game has ended yet"));
    let scores = ["1", "2", "3"].map(|seed| {
        home.ok(&["new", "--seed", seed, "--goal", if seed == "2" { "8" } else { "2048" }]);
        home.play_out()["score"].as_u64().unwrap()
    });
    home.shell("2048 export | 2048 import - && 2048 new && 2048 move ldru").exits(0);
    let stats = home.json(&["stats"]);
    let (table, mean) = (&stats["tables"][0], (scores.iter().sum::<u64>() as f64 / 3.0).round());
    assert_eq!(stats["tables"].as_array().unwrap().len(), 1);
    assert_eq!(
        [&table["table"], &table["games"], &table["wins"], &table["recent"]],
        [&json!("4x4"), &json!(3), &json!(1), &json!(scores)]
    );
    assert_eq!([&table["best"], &table["mean"]], [*scores.iter().max().unwrap(), mean as u64]);
    let text = home.ok(&["stats"]);
    assert!(text.contains("3 games, 1 won") && text.contains("Top tiles") && text.contains('█'), "{text}");
}

#[test]
fn a_review_that_makes_a_game_assisted_says_so() {
    let home = Home::new();
    home.ok(&["move", "ldru"]);
    assert!(home.run(&["review"]).exits(0).err.contains("now assisted"));
    assert_eq!(home.run(&["review"]).exits(0).err, "");
}
