//! `simulate --bot`, with bots that behave.

use serde_json::{Value, json};
use twenty48_test_support::{Home, Pty};

use super::{column, home_with_bot, install_bot, states_sent};

fn numbers(games: &Value, field: &str) -> Vec<f64> {
    column(games, field).iter().map(|value| value.as_f64().unwrap()).collect()
}

#[test]
fn a_bot_reads_what_move_prints_without_the_seed_in_every_game() {
    for kind in [&["classic"][..], &["thermal", "--size", "3"], &["snake"], &["cold"]] {
        let home = home_with_bot();
        let report =
            home.json(&[&["simulate", "--bot", "bot", "--games", "1", "--seed", "5"], kind].concat());
        assert!(!home.data("").exists());
        let [states] = &states_sent(&home)[..] else { panic!() };
        let opponent: &[&str] = if kind == ["cold"] { &["--vs", "computer"] } else { &[] };
        home.ok(&[&["new", "--unranked", "--seed", "5"], kind, opponent].concat());
        let moves: String = states
            .iter()
            .filter_map(|state| state["legal"][0].as_str())
            .map(|step| format!("{step}\n"))
            .collect();
        let live = home.feed(&["move", "-", "--json"], format!("\n{moves}")).exits(0).out;
        assert_eq!(live.lines().count(), states.len());
        for (line, state) in live.lines().zip(states) {
            let mut expected: Value = serde_json::from_str(line).unwrap();
            expected.as_object_mut().unwrap().remove("seed").unwrap();
            if kind == ["snake"] {
                // A Snake that is stepped from a shell is paused and assisted.
                (expected["status"], expected["assisted"]) = (state["status"].clone(), json!(false));
            }
            assert_eq!(state, &expected);
        }
        let last = states.last().unwrap();
        assert_eq!((&last["status"], &last["score"]), (&json!("over"), &report["games"][0]["score"]));
    }
}

#[test]
fn one_process_for_each_job_plays_game_after_game_and_a_limit_ends_a_game_as_over() {
    let home = home_with_bot();
    let run = |jobs| home.json(&["simulate", "--bot", "bot", "--games", "9", "--moves", "5", "--jobs", jobs]);
    let alone = run("1");
    let [states] = &states_sent(&home)[..] else { panic!() };
    let ends: Vec<_> =
        states.iter().filter(|state| state["status"] == "over").map(|state| &state["moves"]).collect();
    assert_eq!((ends, states.len()), (vec![&json!(5); 9], 9 * 6));
    assert!(states.iter().all(|state| (state["stopped"] == true) == (state["status"] == "over")));
    let together = run("3");
    assert!(states_sent(&home).len() <= 1 + 3);
    assert_eq!((&together["games"], &together["threads"]), (&alone["games"], &json!(3)));
    assert_eq!(numbers(&alone["games"], "seed"), [1, 2, 3, 4, 5, 6, 7, 8, 9].map(f64::from));
}

#[test]
fn several_bots_play_the_same_seeds_and_are_compared_in_pairs() {
    let home = home_with_bot();
    let args = ["simulate", "--size", "3", "--games", "10", "--bot", "bot", "--bot", "coach", "--bot", "bot"];
    let report = home.json(&args);
    let [first, coach, same] = &report["bots"].as_array().unwrap()[..] else { panic!() };
    assert_eq!((&report["games"], &coach["command"]), (&first["games"], &json!("coach")));
    assert_eq!((first.get("difference"), &same["difference"]["high"]), (None, &json!(0.0)));

    let gains: Vec<f64> = numbers(&coach["games"], "score")
        .iter()
        .zip(numbers(&first["games"], "score"))
        .map(|(new, old)| new - old)
        .collect();
    let mean = gains.iter().sum::<f64>() / 10.0;
    let margin = 2.2622 * (gains.iter().map(|gain| (gain - mean).powi(2)).sum::<f64>() / 90.0).sqrt();
    for (field, expected) in [("mean", mean), ("low", mean - margin), ("high", mean + margin)] {
        assert!((coach["difference"][field].as_f64().unwrap() - expected).abs() < margin / 1000.0, "{field}");
    }
    let text = home.ok(&args);
    assert!(
        text.contains("Bot 2 is better: that is more than luck")
            && text.contains("the same result in every game"),
        "{text}"
    );
}

#[test]
fn the_histogram_and_the_tiles_account_for_every_game() {
    let home = Home::new();
    let args = ["simulate", "--bot", "random", "--games", "200"];
    let (text, games) = (home.ok(&args), home.json(&args)["games"].take());
    let bars = text
        .lines()
        .skip_while(|line| !line.contains("SCORE FROM"))
        .skip(1)
        .take_while(|line| !line.is_empty());
    let counts = bars.map(|line| line.split_whitespace().nth(1).unwrap().parse::<usize>().unwrap());
    assert_eq!(counts.sum::<usize>(), 200);
    let reached = numbers(&games, "top_tile").iter().filter(|&&tile| tile >= 128.0).count();
    let mean = numbers(&games, "score").iter().sum::<f64>() / 200.0;
    for words in [
        format!("reached 128: {reached} of 200"),
        format!("mean {mean:.0} (95% interval"),
        "time a move".into(),
    ] {
        assert!(text.contains(&words), "{words}: {text}");
    }
}

#[test]
fn in_cold_only_the_wins_of_the_bot_count() {
    let home = Home::new();
    let report = home.json(&["simulate", "cold", "--bot", "random", "--games", "100", "--save", "out"]);
    let wins = column(&report["games"], "won").iter().filter(|won| **won == true).count();
    assert!((1..40).contains(&wins) && report["bots"][0]["mean"] == wins as f64 / 100.0, "{wins}");
    let lost = report["games"].as_array().unwrap().iter().find(|game| game["won"] == false).unwrap();
    assert_eq!(home.json(&["import", &format!("out/seed-{}.txt", lost["seed"])])["winner"], 2);
}

#[test]
fn saved_games_import_with_their_scores_and_the_worst_is_named() {
    let home = Home::new();
    let args = [
        "simulate", "--bot", "random", "--bot", "coach", "--games", "3", "--moves", "150", "--save", "a b/c",
    ];
    let (text, report) = (home.ok(&args), home.json(&args));
    for (number, bot) in (1..).zip(report["bots"].as_array().unwrap()) {
        let file = |game: &Value| format!("a b/c/bot{number}-seed-{}.txt", game["seed"]);
        let games = bot["games"].as_array().unwrap();
        for game in games {
            let state = home.json(&["import", &file(game)]);
            assert_eq!((&state["score"], &state["status"]), (&game["score"], &json!("over")));
        }
        let worst = games.iter().min_by_key(|game| game["score"].as_u64()).unwrap();
        assert!(text.contains(&format!("worst game: {}", file(worst))), "{text}");
    }
    home.write("file", "");
    home.run(&["simulate", "--bot", "random", "--save", "file/x"]).fails(1, "cannot create file/x");
}

#[test]
fn a_bot_keeps_its_standard_error_and_has_time_to_end_by_itself() {
    let home = home_with_bot();
    let run = home
        .run(&["simulate", "--games", "1", "--bot", "echo thinking >&2; bot; echo learnt > weights"])
        .exits(0);
    assert!(run.err == "thinking\n" && home.path("weights").exists(), "{run:?}");
}

#[test]
fn ctrl_c_at_the_progress_bar_prints_the_games_so_far_and_blames_no_bot() {
    let home = Home::new();
    install_bot(&home, "bot", r#"case $state in '{"id":3,'*) read -r never ;; esac"#);
    let mut pty = Pty::run(
        &home,
        &["sh", "-c", "trap : INT; 2048 simulate --bot bot -j 1 --timeout 60; echo code $?; read x"],
        100,
        40,
    );
    pty.sees("2/10")
        .send("\x03")
        .sees("2 games, 0 won")
        .sees("interrupted after 2 of 10 games")
        .sees("code 130");
    assert!(!pty.screen().contents().contains("fault"));
}

#[test]
fn bad_options_are_refused() {
    let home = Home::new();
    for (args, words) in [
        (["--bot", " "], "command is empty"),
        (["--bot", "coach:9"], "depth"),
        (["--game", "100"], "did you mean '--games'?"),
        (["--speed", "5"], "not an option of classic"),
        (["--jobs", "0"], "not a number of jobs"),
        (["--timeout", "nan"], "not a number of seconds"),
        (["--timeout", "-1"], "not a number of seconds"),
        (["--timeout", "1e30"], "not a number of seconds"),
    ] {
        home.run(&[&["simulate"], &args[..]].concat()).fails(2, words);
    }
    home.run(&["simulate", "snake"]).fails(1, "--bot");
    home.shell("TWENTY48_GAME=100 2048 simulate --bot random").exits(0);
}

#[test]
fn the_options_of_new_define_the_games() {
    let home = Home::new();
    home.write("safe", "3 5");
    for options in [
        &["--board", "1024 512 256 256/. . . ./. . . ./. . . 2", "--goal", "1024", "--one-merge"][..],
        &["thermal", "--board", "64 64 ./. . 2", "--heat", "2 2 0/0 0 0"],
        &["cold", "--safe-cells", "safe", "--vs", "computer"],
    ] {
        home.ok(&[&["simulate", "--games", "1", "--seed", "5", "--moves", "8", "--save", "out"], options]
            .concat());
        home.ok(&[&["new", "--seed", "5"], options].concat());
        let header = |export: String| export.split_once("moves:").unwrap().0.to_owned();
        assert_eq!(header(home.shell("cat out/seed-5.txt").out), header(home.ok(&["export"])));
    }
}

#[test]
fn coaches_of_several_depths_play_in_one_run() {
    let home = Home::new();
    let bots = |args: &[&str]| {
        home.json(&[&["simulate", "--size", "2x4", "--games", "2"], args].concat())["bots"].take()
    };
    let both = bots(&["--bot", "coach:1", "--bot", "coach", "--depth", "2"]);
    assert_eq!(
        [&both[0]["games"], &both[1]["games"]],
        [&bots(&["--depth", "1"])[0]["games"], &bots(&["--bot", "coach:2"])[0]["games"]]
    );
    assert!(both[0]["command"] == "coach:1" && both[0]["games"] != both[1]["games"]);
}

#[test]
fn until_won_compares_the_shares_of_wins_and_keeps_the_scores() {
    let home = Home::new();
    let args =
        ["simulate", "--bot", "random", "--bot", "coach:1", "--goal", "128", "--games", "40", "--until-won"];
    let bots = home.json(&args)["bots"].take();
    let share =
        |bot: &Value| column(&bot["games"], "won").iter().filter(|won| **won == true).count() as f64 / 40.0;
    let (wins, difference) = (&bots[0]["wins"], &bots[1]["wins_difference"]);
    assert!(
        wins["mean"] == share(&bots[0])
            && wins["low"].as_f64() < wins["mean"].as_f64()
            && bots[0]["mean"].as_f64() > Some(100.0)
    );
    assert!((difference["mean"].as_f64().unwrap() - share(&bots[1]) + share(&bots[0])).abs() < 1e-9);
    assert!(home.ok(&args).contains("seeds: wins +") && home.ok(&args).contains("Bot 2 is better"));
}

#[test]
fn a_program_runs_whatever_characters_its_path_has() {
    let home = home_with_bot();
    for name in ["my bot (v2)", "-it's $HOME; & *", "a b/`bot`"] {
        let path = home.write(name, "#!/bin/sh\nexec bot\n");
        home.chmod(&path, 0o755);
        for path in [name, &path] {
            home.ok(&["simulate", &format!("--bot={path}"), "--games", "1", "--moves", "3"]);
        }
    }
}
