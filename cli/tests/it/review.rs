//! The review: accuracy, the chance, its entries, the end and the cache.

use std::collections::BTreeMap;

use serde_json::{Value, json};
use twenty48_test_support::Home;
use twenty48_test_support::players::{Effect, Player, Style};

/// Left loses for certain, and right is safe.
const ONE_SAFE_MOVE: &str = "128 64 32 16/8 16 4 8/4 8 32 32/8 4 8 64";
/// Down pulls the whole top row off its edge.
pub(crate) const FULL_TOP_ROW: &str = "1024 512 256 128/16 32 64 ./4 2 4 ./. . . .";

fn mistakes(review: &Value) -> impl Iterator<Item = &Value> {
    review["mistakes"].as_array().unwrap().iter()
}

/// By move.
pub(crate) fn chances(home: &Home, board: &str) -> BTreeMap<String, f64> {
    let hint = home.json(&["hint", "--chance", "--board", board]);
    let chance = |one: &Value| (one["move"].as_str().unwrap().into(), one["chance"].as_f64().unwrap());
    hint["ratings"].as_array().unwrap().iter().map(chance).collect()
}

#[test]
fn a_chance_depends_on_the_board_alone_and_tells_moves_apart_beside_any_tile() {
    let home = Home::new();
    let plain = chances(&home, FULL_TOP_ROW);
    home.ok(&["new", "--board", FULL_TOP_ROW]);
    let ratings = home.wire().call("hint", json!({"chance": true, "depth": 1}))["ratings"].take();
    assert_eq!([&ratings[0]["chance"], &ratings[1]["chance"]], [plain["right"], plain["down"]]);
    assert_eq!(home.json(&["hint"])["ratings"][0].get("chance"), None);
    let mirrored = chances(&home, "128 256 512 1024/. 64 32 16/. 4 2 4/. . . .");
    assert_eq!([mirrored["left"], mirrored["down"]], [plain["right"], plain["down"]]);
    for top in ["16384 8192 4096 2048", "32768 16384 8192 4096", "1048576 131072 65536 2048"] {
        let late = chances(&home, &FULL_TOP_ROW.replace("1024 512 256 128", top));
        assert!(late["right"] > 0.6 && late["down"] < 0.3, "{top}: {late:?}");
    }
}

#[test]
fn a_hint_says_why_and_on_an_open_board_that_nothing_is_at_stake() {
    let home = Home::new();
    let text = home.ok(&["hint", "--chance", "--board", FULL_TOP_ROW]);
    assert!(
        text.contains("CHANCE\n") && text.ends_with("right, which keeps your 1024 in its corner.\n"),
        "{text}"
    );
    let text = home.ok(&["hint", "--chance", "--board", "32 8 8 ./2 . . ./. . . ./. . . ."]);
    assert!(text.ends_with("left, which keeps your 32 in its corner. Nothing is at stake yet.\n"), "{text}");
    home.ok(&["new", "cold"]);
    assert!(home.ok(&["hint", "--chance"]).contains(" LEAD\n"));
}

#[test]
fn a_new_tile_that_forces_the_corner_is_bad_luck() {
    let home = Home::new();
    let is_forced = |seed: &u32| {
        home.ok(&[
            "new",
            "--seed",
            &seed.to_string(),
            "--board",
            ". . . ./8 16 2 2/16 32 64 128/1024 512 256 2",
        ]);
        home.json(&["move", "right"])["legal"] == json!(["up"])
    };
    (1..200).find(is_forced).unwrap();
    home.ok(&["move", "up"]);
    let review = home.json(&["review"]);
    let luck = &review["bad_luck"][0];
    assert_eq!([&luck["number"], &review["mistakes"]], [&json!(1), &json!([])], "{review}");
    assert!(
        luck["chance_before"].as_f64().unwrap() > 0.8 && luck["chance"].as_f64().unwrap() < 0.6,
        "{luck}"
    );
    assert!(home.ok(&["review"]).contains("lands in row 2, column 1 and forces you up\n"));
}

#[test]
fn a_file_is_reviewed_without_an_import_and_a_long_game_has_a_habit() {
    let home = Home::new();
    home.replay(&Player { style: Style::Snake, slips: 0.03 }.play(1), &[]);
    let mut stored = home.json(&["review"]);
    assert!(stored["habit"].as_str().unwrap().starts_with("What cost you most was "), "{stored}");
    stored.as_object_mut().unwrap().retain(|field, _| field != "id" && field != "name");
    home.shell("2048 export > game.txt && 2048 export --as vrs > game.vrs").exits(0);
    assert_eq!(home.json(&["review", "game.txt"]), stored);
    assert_eq!(home.json(&["review", "game.vrs"])["mistakes"], stored["mistakes"]);
    assert!(home.ok(&["review", "game.txt", "--depth", "1"]).starts_with("game.txt: accuracy "));
    assert_eq!(home.json(&["list", "--all"]).as_array().unwrap().len(), 1);
    home.run(&["review", "nothing"]).fails(1, "no game 'nothing', and no such file");
}

#[test]
fn accuracy_puts_players_in_their_order() {
    let home = Home::new();
    let accuracy = || home.json(&["review"])["accuracy"].as_f64().unwrap();
    let of = |style, slips| {
        let each = (1..=3).map(|seed| {
            let mut game = Player { style, slips }.play(seed);
            game.seek(350);
            home.import(game);
            accuracy()
        });
        each.sum::<f64>() / 3.0
    };
    let players = [of(Style::Random, 0.0), of(Style::Tidy, 0.1), of(Style::Tidy, 0.0)];
    home.shell("2048 new --seed 1 && 2048 auto --moves 350").exits(0);
    assert!(
        players.is_sorted_by(|worse, better| worse + 10.0 < *better)
            && players[0] < 20.0
            && players[2] < 100.0,
        "{players:?}"
    );
    let clean = home.json(&["review"]);
    assert_eq!(
        [&clean["accuracy"], &clean["mistakes"], &clean["habit"]],
        [&json!(100.0), &json!([]), &Value::Null]
    );
}

/// The benchmark `reviews` measures the shares, on many more games.
#[test]
fn the_better_move_helps_a_person_and_a_grade_follows_from_the_chances_of_a_hint() {
    let (home, player, mut rng) =
        (Home::new(), Player { style: Style::Tidy, slips: 0.02 }, fastrand::Rng::with_seed(1));
    let mut effects = Vec::new();
    for seed in 1..=3 {
        let game = player.play(seed);
        home.import(game.clone());
        let review = home.json(&["review"]);
        let numbers: Vec<usize> =
            mistakes(&review).map(|one| one["number"].as_u64().unwrap() as usize).collect();
        assert!(numbers.is_sorted(), "{numbers:?}");
        for (mistake, number) in mistakes(&review).zip(numbers) {
            assert_eq!(
                [&mistake["board"], &mistake["played"]],
                [&json!(game.after(number - 1).view())["board"], &json!(game.played()[number - 1])]
            );
            let chances = chances(&home, &mistake["board"].to_string());
            let [played, better] =
                ["played", "better"].map(|field| chances[mistake[field].as_str().unwrap()]);
            assert_eq!([&mistake["chance"], &mistake["better_chance"]], [played, better]);
            let grade = match (100.0 * (better - played)).round() {
                40.0.. => "blunder",
                25.0.. => "mistake",
                drop if drop >= 10.0 || number == game.played().len() => "inaccuracy",
                _ => "none",
            };
            assert_eq!(mistake["grade"], grade, "{mistake}");
            effects.extend(
                (mistake["grade"] != "inaccuracy").then(|| player.effect_of_advice(mistake, &mut rng)),
            );
        }
    }
    let helped = effects.iter().filter(|&&effect| effect == Effect::Helps).count();
    assert!(
        effects.len() >= 6 && 10 * helped >= 7 * effects.len() && !effects.contains(&Effect::Hurts),
        "{effects:?}"
    );
}

#[test]
fn a_planted_mistake_has_its_reason_in_every_corner() {
    let home = Home::new();
    let rows: Vec<Vec<&str>> = FULL_TOP_ROW.split('/').map(|row| row.split(' ').collect()).collect();
    for symmetry in 0..8 {
        let cell = |row: usize, col: usize| {
            let (row, col) = if symmetry & 4 == 0 { (row, col) } else { (col, row) };
            rows[row ^ (3 * (symmetry & 1))][col ^ (3 * (symmetry >> 1 & 1))]
        };
        let board = [0, 1, 2, 3].map(|row| [0, 1, 2, 3].map(|col| cell(row, col)).join(" ")).join("/");
        let away = ["down", "up", "right", "left"][(symmetry & 1) + symmetry / 4 * 2];
        home.ok(&["new", "--board", &board]);
        let hinted = home.json(&["hint"])["ratings"]
            .as_array()
            .unwrap()
            .iter()
            .find(|one| one["move"] == away)
            .unwrap()
            .clone();
        home.ok(&["move", away]);
        let mistake = home.json(&["review"])["mistakes"][0].take();
        assert_eq!(mistake["reason"], "pulls your 1024 out of its corner", "{board}: {mistake}");
        assert_eq!(
            [&mistake["number"], &mistake["loss"], &mistake["risk"]],
            [&json!(1), &hinted["loss"], &hinted["risk"]]
        );
        assert_ne!(mistake["grade"], "inaccuracy");
    }
    let text = home.ok(&["review"]);
    assert!(text.contains(" (left 54%, up 92%)\nleft: pulls your 1024 out of its corner\n"), "{text}");
    assert!(text.lines().any(|line| line.contains(" Left 54% ") && line.ends_with(" Up 92%")), "{text}");
}

/// The review of the first seed on which the move ends the game.
fn lost_by(home: &Home, board: &str, step: &str) -> Value {
    let ends = |seed: &u32| {
        home.ok(&["new", "--board", board, "--seed", &seed.to_string()]);
        home.json(&["move", step])["status"] == "over"
    };
    (1..200).find(ends).unwrap();
    home.json(&["review"])
}

#[test]
fn the_end_is_a_choice_bad_luck_or_a_lack_of_room_and_a_needless_last_move_is_always_listed() {
    let home = Home::new();
    let chosen = lost_by(&home, ONE_SAFE_MOVE, "left");
    assert_eq!(chosen["luck"], json!({"fours": 0, "ending": {"cause": "choice", "number": 1}}));
    assert!(
        chosen["mistakes"][0]["reason"]
            .as_str()
            .unwrap()
            .contains("% risk of losing within four moves, against "),
        "{chosen}"
    );

    // Only a new 4 finds nothing to merge with.
    let unlucky = lost_by(&home, ". 32 16 8/64 8 4 2/128 16 8 4/256 64 32 8", "left");
    let (luck, risk) = (&unlucky["luck"], unlucky["luck"]["ending"]["risk"].as_f64().unwrap());
    assert_eq!(
        [&luck["fours"], &luck["ending"]["cause"], &unlucky["bad_luck"][0]["chance"]],
        [&json!(1), &json!("bad_luck"), &json!(0.0)]
    );
    assert!((0.1..0.11).contains(&risk), "{unlucky}");

    let hopeless = lost_by(&home, "4 64 4 2/16 256 16 2/2 64 1024 512/2048 4 16 4", "down");
    let last = &hopeless["mistakes"][0];
    assert_eq!(
        [&hopeless["luck"]["ending"]["cause"], &last["grade"], &last["better"]],
        ["no_room", "inaccuracy", "up"],
        "{hopeless}"
    );
    assert_eq!([&last["chance"], &last["better_chance"]], [0.0, 0.0]);
    assert!(home.ok(&["review"]).contains("down: lets the new tile end the game"));
    assert_eq!(
        home.json(&["practice", "--list"])
            .as_array()
            .unwrap()
            .iter()
            .find(|one| one["board"] == last["board"]),
        None
    );
}

#[test]
fn the_hint_for_a_person_keeps_the_corner_among_equal_moves() {
    let (home, game) = (Home::new(), Player { style: Style::Snake, slips: 0.0 }.play(1));
    let (mut wire, mut differing) = (home.wire(), 0);
    for count in (60..260).step_by(2) {
        let board = json!(game.after(count).view())["board"].take();
        wire.call("new", json!({"board": board}));
        let hint = wire.call("hint", json!({}));
        let ratings = hint["ratings"].as_array().unwrap();
        let of = |field: &str| ratings.iter().find(|one| one["move"] == hint[field]).unwrap();
        assert!(
            of("for_person")["loss"] == 0.0
                && ratings
                    .iter()
                    .all(|one| one["rating"].as_f64().unwrap() <= of("move")["rating"].as_f64().unwrap())
        );
        // Left and down never move a tile in the bottom left corner.
        if board[3][0] == hint["top_tile"]
            && ratings
                .iter()
                .any(|one| one["loss"] == 0.0 && ["left", "down"].contains(&one["move"].as_str().unwrap()))
        {
            let after = wire.call("move", json!({"moves": [hint["for_person"]]}));
            assert!(after["board"][3][0].as_u64().unwrap() >= board[3][0].as_u64().unwrap(), "{hint}");
            differing += usize::from(hint["move"] != hint["for_person"]);
        }
    }
    assert!(differing > 0);
}

#[test]
fn a_review_is_cached_until_the_game_changes_and_feeds_the_statistics() {
    let home = Home::new();
    home.replay(&Player { style: Style::Tidy, slips: 0.2 }.play(4), &[]);
    assert_eq!(home.json(&["stats"])["tables"][0]["accuracy"], json!([]));
    let review = home.json(&["review"]);
    let table = home.json(&["stats"])["tables"][0].take();
    assert_eq!(
        [&table["accuracy"][0], &table["common_mistake"]["of"]],
        [&review["accuracy"], &json!(mistakes(&review).count())]
    );
    let text = home.ok(&["stats"]);
    assert!(
        text.contains("Accuracy of the reviewed games") && text.contains("Most common mistake: "),
        "{text}"
    );

    let file = format!("reviews/{}", home.shell("ls home/.local/share/2048/reviews").out.trim());
    let cached = home.read(&file);
    home.write(home.data(&file), cached.replace("\"agreed\":", "\"agreed\":1000"));
    assert_ne!(home.json(&["review"])["agreed"], review["agreed"]);
    assert!(home.json(&["review", "--depth", "2"])["agreed"].as_u64().unwrap() < 1000);
    home.write(home.data(&file), &cached[..cached.len() / 2]);
    assert_eq!(home.json(&["review"]), review);
    home.ok(&["undo"]);
    assert_eq!(home.json(&["review"])["moves"], review["moves"].as_u64().unwrap() - 1);
    home.ok(&["delete", "1", "--yes", "--scores", "--purge"]);
    assert_eq!(home.shell("ls home/.local/share/2048/reviews").out, "");
}

#[test]
fn every_game_with_a_coach_gets_an_accuracy_and_mistakes() {
    let home = Home::new();
    for options in [
        &["--size", "2x3"][..],
        &["--size", "4x2"],
        &["--size", "3", "--one-merge"],
        &["--size", "3x5"],
        &["thermal", "--size", "3"],
        &["cold"],
    ] {
        home.ok(&[&["new", "--seed", "3"], options].concat());
        assert_eq!(home.json(&["review"])["accuracy"], Value::Null);
        home.ok(&["auto", "--bot", "random"]);
        let review = home.json(&["review"]);
        assert!(
            review["accuracy"].as_f64().unwrap() < 60.0 && mistakes(&review).count() > 0,
            "{options:?} {review}"
        );
    }
}
