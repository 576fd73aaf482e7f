//! Records, and the games behind highscores.

use serde_json::{Value, json};
use twenty48_shared::games::Timeline;
use twenty48_test_support::Home;
use twenty48_test_support::players::{Player, Style};

/// Noon of UTC on 2025-01-07.
pub(crate) const NOON_MS: u64 = 1_736_251_200_000;

/// The first moves of a good game.
pub(crate) fn game(seed: u64, moves: usize) -> Timeline {
    let mut game = Player { style: Style::Snake, slips: 0.0 }.play(seed);
    game.seek(moves);
    game.drop_undone();
    game
}

pub(crate) fn moves_to(game: &Timeline, tile: u64) -> u64 {
    (0..=game.played().len()).find(|&count| game.after(count).top_tile() >= Some(tile)).unwrap() as u64
}

fn splits(records: &Value) -> Vec<Value> {
    records["splits"]
        .as_array()
        .unwrap()
        .iter()
        .map(|one| json!([one["tile"], one["ms"], one["moves"]]))
        .collect()
}

#[test]
fn each_record_comes_from_its_own_game_also_one_of_release_1_0() {
    let (home, slow, fast) = (Home::new(), game(1, 300), game(2, 160));
    assert_eq!((&home.json(&["records"])["best"], splits(&home.json(&["records"]))), (&json!(0), vec![]));
    home.store_game(1, &slow, "new", NOON_MS, 1000);
    home.store_game(2, &fast, "new", NOON_MS + 86_400_000, 300);
    let fewest = |tile| moves_to(&slow, tile).min(moves_to(&fast, tile));
    let expected = [
        json!([128, 300 * moves_to(&fast, 128), fewest(128)]),
        json!([256, 300 * moves_to(&fast, 256), fewest(256)]),
        json!([512, 1000 * moves_to(&slow, 512), moves_to(&slow, 512)]),
    ];
    // The second time, the index answers.
    for _ in 0..2 {
        let records = home.json(&["records", "4x4"]);
        assert_eq!(splits(&records), expected);
        assert_eq!([&records["best"], &records["top_tile"]], [slow.now().score(), 512]);
        assert_eq!([&records["best_game"]["id"], &records["splits"][0]["ms_game"]["id"]], [1, 2]);
        home.shell("2048 show 1 && 2048 daemon stop").exits(0);
    }
    let text = home.shell("TZ=UTC 2048 records | tr -s ' '").out;
    assert!(
        text.contains("largest tile 512 2025-01-07 classic-1\n") && text.contains(" 2025-01-08 classic-2\n"),
        "{text}"
    );
    home.ok(&["hint", "1"]);
    assert_eq!(splits(&home.json(&["records", "4x4"])), expected);
}

#[test]
fn only_own_games_without_help_count_and_several_moves_at_once_set_no_time() {
    let (home, good) = (Home::new(), game(1, 300));
    home.import(good.clone());
    home.replay(&good, &["--unranked"]);
    home.replay(&good, &["--player", "BOT"]);
    home.ok(&["new", "--seed", "1"]);
    home.ok(&["hint"]);
    home.ok(&["move", &crate::race::letters(&good)]);
    assert_eq!(home.json(&["records"])["best"], 0);
    assert_eq!(home.ok(&["records", "4x4-assisted"]), "Assisted games set no records.\n");
    let short = game(1, 100);
    home.replay(&short, &[]);
    home.ok(&["finish", "--player", "GUEST"]);
    assert_eq!(splits(&home.json(&["records"])), [json!([128, null, moves_to(&short, 128)])]);
}

#[test]
fn a_split_goes_with_an_undo_and_comes_back_with_a_redo() {
    let (home, count) = (Home::new(), moves_to(&game(1, 100), 128));
    home.store_game(1, &game(1, count as usize), "new", NOON_MS, 700);
    let splits = || home.wire().call("subscribe", json!({"game": 1}))["splits"].take();
    let expected = json!([{"tile": 128, "ms": 700 * count, "moves": count}]);
    assert_eq!(splits(), expected);
    home.ok(&["undo", "--game", "1"]);
    assert_eq!(splits(), Value::Null);
    home.ok(&["redo", "--game", "1"]);
    assert_eq!(splits(), expected);
}

#[test]
fn a_highscore_has_the_date_and_the_tile_of_its_game_and_the_file_stays_plain() {
    let (home, played) = (Home::new(), game(1, 100));
    home.write(home.data("highscores.txt"), "TOM 42000\n");
    home.replay(&played, &[]);
    home.ok(&["finish", "--player", "ANN"]);
    let (text, score) = (home.shell("2048 scores | tr -s ' '").out, played.now().score());
    assert!(
        text.contains(&format!("1. TOM 42000\n2. ANN {score} 20")) && text.ends_with(" tile 128\n"),
        "{text}"
    );
    assert_eq!(home.read("highscores.txt"), format!("TOM 42000\nANN {score}\n"));
}
