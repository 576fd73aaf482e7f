//! `import FOLDER` merges another data folder.

use std::fs;

use serde_json::{Value, json};
use twenty48_test_support::{Dice, Home, repository};

pub(crate) fn import(home: &Home, other: &Home) -> Value {
    home.json(&["import", other.data("").to_str().unwrap()])
}

/// Every file that a merge may write, with a checksum.
fn files(home: &Home) -> String {
    home.shell("cd home/.local/share/2048 && find . -type f ! -name index.jsonl ! -name 'lock*' | sort | xargs cksum").out
}

#[track_caller]
pub(crate) fn assert_second_run_changes_nothing(home: &Home, other: &Home) {
    let (ours, theirs) = (files(home), files(other));
    assert!(home.ok(&["import", other.data("").to_str().unwrap()]).starts_with("Nothing new"));
    assert_eq!((files(home), files(other)), (ours, theirs));
}

/// Two machines, each with a copy of what the script has made.
pub(crate) fn copies(script: &str) -> (Home, Home) {
    let (home, other) = (Home::new(), Home::new());
    home.shell(script).exits(0);
    other
        .shell(&format!("mkdir -p home/.local/share && cp -r {} home/.local/share", home.data("").display()))
        .exits(0);
    fs::remove_file(other.data("lock")).unwrap();
    (home, other)
}

pub(crate) fn games(home: &Home) -> Vec<String> {
    let list = home.json(&["list", "--all"]);
    let row = |game: &Value| format!("{} {} {}", game["id"], game["name"].as_str().unwrap(), game["moves"]);
    let mut rows: Vec<_> = list.as_array().unwrap().iter().map(row).collect();
    rows.sort();
    rows
}

#[test]
fn a_backup_of_release_1_comes_back_whole_into_an_empty_home() {
    let (home, samples) = (Home::new(), repository().join("cli/tests/formats/1"));
    let expected: Value = serde_json::from_slice(&fs::read(samples.join("expected.json")).unwrap()).unwrap();
    assert_eq!(home.run(&["import", samples.join("data").to_str().unwrap()]).exits(0).err, "");
    let list = home.json(&["list", "--all"]);
    for (index, summary) in expected["list"].as_array().unwrap().iter().enumerate() {
        crate::formats::has_all(&list[index], summary, &[]);
    }
    for (table, scores) in expected["scores"].as_object().unwrap() {
        assert_eq!(&home.json(&["scores", table, "--all"]), scores);
    }
}

#[test]
fn two_machines_join_their_games_and_equal_scores_and_the_current_game_stays() {
    let (home, other) = (Home::new(), Home::new());
    for machine in [&home, &other] {
        machine
            .shell("2048 new --seed 7 --name lunch && 2048 move left && 2048 finish && 2048 new --seed 8")
            .exits(0);
    }
    other.write(other.data("highscores.txt"), "GRAN 9000\ntester 4\n");
    assert_eq!(
        import(&home, &other),
        json!({"added": 2, "updated": 0, "unchanged": 0, "deleted": 0, "scores": 2})
    );
    assert_eq!(games(&home), ["1 lunch 1", "2 classic-2 0", "3 lunch-2 1", "4 classic-4 0"]);
    assert_eq!(
        (home.read("highscores.txt"), home.state()["id"].take()),
        ("GRAN 9000\ntester 4\ntester 4\n".into(), json!(2))
    );
    assert_second_run_changes_nothing(&home, &other);
    assert_eq!(import(&other, &home)["added"], 2);
    assert_eq!(other.read("highscores.txt"), home.read("highscores.txt"));
    assert_second_run_changes_nothing(&home, &other);
    assert_eq!(home.json(&["new"])["id"], 5);
}

#[test]
fn the_copy_that_continues_the_other_wins_and_two_that_parted_are_both_kept() {
    let (home, other) =
        copies("for name in parted ahead behind; do 2048 new --seed 7 --name $name && 2048 move left; done");
    home.shell(
        "2048 move r --game parted && 2048 move rl --game ahead && 2048 move r && 2048 rename behind renamed",
    )
    .exits(0);
    other
        .shell("2048 move d --game parted && 2048 move r --game ahead && 2048 move rlr --game behind")
        .exits(0);
    let mut wire = home.wire();
    wire.call("subscribe", json!({"attach": true}));
    assert_eq!(
        import(&home, &other),
        json!({"added": 1, "updated": 1, "unchanged": 1, "deleted": 0, "scores": 0})
    );
    assert_eq!(games(&home), ["1 parted 2", "2 ahead 3", "3 renamed 4", "4 parted-2 2"]);
    assert_eq!(wire.state_where(|state| state["moves"] == 4)["board"], other.state()["board"]);
    assert_second_run_changes_nothing(&home, &other);
    assert_eq!(home.run(&["move", "left"]).exits(0).err, "");

    other.ok(&["move", "u", "--game", "parted"]);
    assert_eq!(import(&home, &other)["updated"], 1);
    assert_eq!(games(&home), ["1 parted 2", "2 ahead 3", "3 renamed 5", "4 parted-2 3"]);
}

#[test]
fn an_old_backup_brings_back_neither_trashed_games_nor_lines_that_have_changed() {
    let (home, backup) = copies(
        "for name in a b c; do 2048 new --seed 7 --name $name --player $name && 2048 move l && 2048 finish; done",
    );
    home.shell("2048 delete a --scores && 2048 finish b --player ANN && 2048 undo").exits(0);
    let score = home.play_out()["score"].take();
    assert_eq!(
        import(&home, &backup),
        json!({"added": 0, "updated": 0, "unchanged": 2, "deleted": 1, "scores": 0})
    );
    assert_eq!(home.read("highscores.txt"), format!("c {score}\nANN 4\n"));
    // The other way round, the lines of the continued game and of the corrected name replace their old ones.
    import(&backup, &home);
    assert_eq!(backup.read("highscores.txt"), format!("c {score}\na 4\nANN 4\n"));
}

#[test]
fn a_backup_mends_a_lost_table_and_a_damaged_journal() {
    let (home, backup) =
        copies("2048 new --seed 7 && 2048 move l && 2048 move d && 2048 move r && 2048 finish");
    let (state, table) = (home.state(), home.read("highscores.txt"));
    fs::remove_file(home.data("highscores.txt")).unwrap();
    home.write(home.data("games/1.jsonl"), home.read("games/1.jsonl").replace("\"d\"", "\"x\""));
    import(&home, &backup);
    assert_eq!((home.state(), home.read("highscores.txt")), (state, table));
}

#[test]
fn files_that_cannot_be_read_are_named_and_the_rest_comes_in() {
    let (home, other) = (Home::new(), Home::new());
    other
        .shell("for n in 1 2 3; do 2048 new --seed 7 && 2048 move l && 2048 move d; done; 2048 daemon stop")
        .exits(0);
    other.write(other.data("games/1.jsonl"), other.read("games/1.jsonl").replace('\n', "\r\n").trim_end());
    other.write(other.data("games/2.jsonl"), other.read("games/2.jsonl").replace("\"d\"", "\"x\""));
    other.write(
        other.data("games/3.jsonl"),
        other.read("games/3.jsonl").replace("\"format\":1", "\"format\":99"),
    );
    other.shell("mkfifo home/.local/share/2048/games/4.jsonl home/.local/share/2048/highscores.txt").exits(0);
    let err = home.run(&["import", other.path("home/.local/share").to_str().unwrap()]).exits(0).err;
    for words in ["2.jsonl is damaged in line 3", "3.jsonl is of a newer format", "4.jsonl is not a file"] {
        assert!(err.contains(words), "{err}");
    }
    assert_eq!(home.run(&["move", "r", "--game", "1"]).exits(0).err, "");
    assert_eq!(games(&home), ["1 classic-1 3", "2 classic-2 1"]);
    home.run(&["import", "tmp"]).fails(1, "is not a data folder");
    home.run(&["import", "tmp", "--name", "x"]).fails(2, "--name");
    assert_second_run_changes_nothing(&home, &home);
}

#[test]
fn after_any_play_on_both_sides_a_merge_keeps_a_copy_of_each_game_under_its_own_name_and_is_complete_at_once()
{
    let mut dice = Dice(13);
    for _ in 0..6 {
        let (home, other) =
            copies("for seed in 1 2 3 4; do 2048 new --size 3 --seed $seed --name g$seed; done");
        let (mut exports, mut wires) = (Vec::new(), [home.wire(), other.wire()]);
        for _ in 0..14 {
            let (wire, game) = (&mut wires[dice.below(2) as usize], 1 + dice.below(4));
            match dice.below(6) {
                0 => wire.call("finish", json!({"game": game})),
                1 => wire.call("undo", json!({"game": game})),
                2 => wire.call("rename", json!({"game": game, "name": format!("n{game}-{}", dice.below(2))})),
                choice => wire.call("move", json!({"game": game, "moves": [&"uldr"[choice as usize - 3..]]})),
            };
        }
        for (wire, game) in [0, 1].into_iter().flat_map(|wire| (1..=4).map(move |game| (wire, game))) {
            exports.push(wires[wire].call("export", json!({"game": game})));
        }
        import(&home, &other);
        assert_second_run_changes_nothing(&home, &other);
        let list = home.json(&["list", "--all"]);
        let export = |game: &Value| wires[0].call("export", json!({"game": game["name"]}));
        let kept: Vec<_> = list.as_array().unwrap().iter().map(export).collect();
        for pair in exports[..4].iter().zip(&exports[4..]) {
            assert!(kept.contains(pair.0) || kept.contains(pair.1), "{pair:?}");
        }
        assert!(kept.iter().all(|export| exports.contains(export)));
    }
}

#[test]
fn no_game_here_loses_its_name_however_often_two_machines_trade_a_parted_game() {
    let (home, other) = copies("2048 new --seed 7 --name part && 2048 move left");
    home.ok(&["move", "r"]);
    other.ok(&["move", "d"]);
    import(&home, &other);
    import(&other, &home);
    home.ok(&["move", "u", "--game", "part-2"]);
    import(&other, &home);
    assert_eq!(games(&other), ["1 part 3", "2 part-2 2"]);

    // A restart passes the name on, and the import follows that.
    other.ok(&["restart", "part-2"]);
    import(&home, &other);
    assert_eq!(games(&home), ["1 classic-1 2", "2 part-2 3", "3 part-2-2 0"]);
}

#[test]
fn a_score_that_was_held_up_there_is_recorded_here() {
    let (home, other) = (Home::new(), Home::new());
    other
        .shell(
            "2048 new --seed 7 && 2048 move l && mkdir home/.local/share/2048/highscores.txt && 2048 finish",
        )
        .exits(0);
    import(&home, &other);
    assert_eq!(home.read("highscores.txt"), "tester 4\n");
    assert_second_run_changes_nothing(&home, &other);
}

#[test]
fn the_line_of_a_game_in_their_trash_comes_only_if_nothing_here_has_replaced_it() {
    let (home, other) = copies(
        "for name in a b; do 2048 new --seed 7 --name $name --player $name && 2048 move l && 2048 finish; done",
    );
    other
        .shell("2048 new --seed 7 --name c --player c && 2048 move l && 2048 finish && 2048 delete a b c")
        .exits(0);
    home.shell("2048 finish a --player ANN && 2048 delete b --scores").exits(0);
    import(&home, &other);
    assert_eq!(home.read("highscores.txt"), "ANN 4\nc 4\n");
}
