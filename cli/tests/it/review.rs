//! The review: accuracy, mistakes, luck and the cache.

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
    assert_eq!((accuracy(), &home.json(&["review"])["mistakes"]), (100.0, &json!([])));
}

/// The benchmark `reviews` measures the shares, on many more games.
#[test]
fn the_better_move_helps_a_person_and_a_collapse_is_one_entry() {
    let (home, player, mut rng) =
        (Home::new(), Player { style: Style::Tidy, slips: 0.02 }, fastrand::Rng::with_seed(1));
    let mut effects = Vec::new();
    for seed in 1..=3 {
        let game = player.play(seed);
        home.import(game.clone());
        let review = home.json(&["review"]);
        let numbers: Vec<usize> =
            mistakes(&review).map(|one| one["number"].as_u64().unwrap() as usize).collect();
        assert!(numbers.is_sorted_by(|one, next| one + 10 < *next), "{numbers:?}");
        for (mistake, number) in mistakes(&review).zip(numbers) {
            assert_eq!(
                [&mistake["board"], &mistake["played"]],
                [&json!(game.after(number - 1).view())["board"], &json!(game.played()[number - 1])]
            );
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
    assert!(home.ok(&["review"]).contains("left: pulls your 1024 out of its corner\n"));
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
fn the_end_is_called_a_choice_or_bad_luck() {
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
    let unlucky = lost_by(&home, ". 32 16 8/128 64 4 2/256 512 8 4/1024 128 32 16", "left");
    let (luck, risk) = (&unlucky["luck"], unlucky["luck"]["ending"]["risk"].as_f64().unwrap());
    assert_eq!([&luck["fours"], &luck["ending"]["cause"]], [&json!(1), &json!("bad_luck")]);
    assert!((0.1..0.11).contains(&risk) && unlucky["mistakes"] == json!([]), "{unlucky}");
}

#[test]
fn of_several_needless_risks_the_end_is_put_down_to_the_largest() {
    let home = Home::new();
    home.ok(&["new", "--seed", "3", "--board", "32768 32768 16384 1024/8 16 256 512/. . 8 4/. . 2 2"]);
    // Move 63 takes a small risk, and the last move one of 90%.
    home.ok(&["move", "luruuldulullurulululuulullulllruruluulrlrululuurrrrrlulrurulrlrrl"]);
    assert_eq!(home.json(&["review"])["luck"]["ending"], json!({"cause": "choice", "number": 65}));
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
