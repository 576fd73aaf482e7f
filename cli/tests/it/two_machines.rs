//! Results, copies and backups in `import FOLDER`.

use serde_json::{Value, json};
use twenty48_test_support::{Dice, Home};

use crate::import_folder::{assert_second_run_changes_nothing, copies, games, import};
use crate::practice::make_mistake;
use crate::results::achievements;

const ENDED: &str = "2048 new --seed 7 && 2048 move left && 2048 finish";

fn highscores(home: &Home) -> Value {
    let sorted = |table| {
        let mut lines: Vec<_> = home.read(table).lines().map(String::from).collect();
        lines.sort();
        lines
    };
    json!(["highscores.txt", "highscores-assisted.txt"].map(sorted))
}

#[test]
fn after_any_play_and_tidying_both_directions_give_the_same_results_and_a_second_merge_changes_nothing() {
    for round in [8, 45, 89, 117].into_iter().chain(0..4) {
        let mut dice = Dice(round);
        let (home, other) = copies(
            "2048 daily --date 2026-03-09 && 2048 move ld && 2048 new --seed 7 && 2048 move ld && 2048 finish && 2048 new --seed 7 &&
            2048 move l && 2048 new --seed 7 --player BOT && 2048 move l",
        );
        let mut wires = [home.wire(), other.wire()];
        for _ in 0..40 {
            let game = 1 + dice.below(4);
            let (method, params) = match dice.below(14) {
                0 | 1 => ("finish", json!({"game": game})),
                2 | 3 => ("finish", json!({"game": game, "player": format!("P{}", dice.below(2))})),
                4 | 5 => ("undo", json!({"game": game})),
                6 => ("delete", json!({"game": game, "yes": true})),
                7 => ("purge", json!({"game": game, "yes": true})),
                8 => ("new", json!({"seed": 7})),
                9 => ("restore", json!({})),
                choice => ("move", json!({"game": game, "moves": [&"uldr"[choice as usize - 10..]]})),
            };
            // A request for a game that is gone fails, which is fine.
            let wire = &mut wires[dice.below(2) as usize];
            wire.send(method, params);
            wire.answer();
        }
        home.shell("cp -r home/.local/share/2048 before").exits(0);
        import(&home, &other);
        other.ok(&["import", home.path("before").to_str().unwrap()]);
        let results = |home| (achievements(home), highscores(home));
        let merged = results(&home);
        assert_eq!(merged, results(&other), "round {round}");
        assert_second_run_changes_nothing(&home, &other);
        import(&other, &home);
        assert_eq!((&results(&home), &results(&other)), (&merged, &merged), "round {round}");
    }
}

#[test]
fn a_days_result_is_the_first_try_whose_first_move_came_first() {
    let [home, other] = [Home::new(), Home::new()];
    let daily = "2048 daily --date 2026-03-09";
    other.shell(daily).exits(0);
    home.shell(&format!("{daily} && 2048 move ldruldru")).exits(0);
    let share = home.shell(&format!("{daily} --share")).out;
    for later in ["true", "2048 move ldruldruldruldru && 2048 finish"] {
        other.shell(&format!("{daily} && {later}")).exits(0);
        import(&home, &other);
        assert_eq!(home.shell(&format!("{daily} --share")).out, share);
        assert_eq!(home.json(&["daily", "--date", "2026-03-09"])["id"], 1);
    }
    import(&other, &home);
    assert_eq!(other.shell(&format!("{daily} --share")).out, share);
}

#[test]
fn a_backup_that_was_copied_twice_is_merged_whole() {
    let [home, new] = [Home::new(), Home::new()];
    let backup = "cp -r home/.local/share/2048 backup";
    home.shell(&format!("{ENDED} && {backup} && 2048 delete 1 --purge && {ENDED} && {ENDED} && {backup}"))
        .exits(0);
    home.shell("cp -r backup/2048 backup/older").exits(0);
    let run = new.run(&["import", home.path("backup").to_str().unwrap()]).exits(0);
    assert!(run.err.contains("older is another data folder"), "{run:?}");
    assert_eq!((games(&new).len(), new.read("highscores.txt")), (3, "tester 4\n".repeat(3)));
    assert_eq!((achievements(&new), new.state()["id"].take()), (achievements(&home), json!(3)));
}

#[test]
fn the_copies_of_a_sync_tool_are_merged_there_and_here_and_other_files_of_ours_are_named() {
    let (home, other) = copies("2048 new --seed 7 && 2048 move left");
    other.shell("2048 move down && 2048 finish && 2048 daemon stop").exits(0);
    let conflict = "sync-conflict-20270111-101500-ABCDEFG";
    home.write(home.data(&format!("games/1.{conflict}.jsonl")), other.read("games/1.jsonl"));
    home.write(home.data("highscores (conflicted copy).txt"), other.read("highscores.txt"));
    home.write(home.data("games/2 (1).jsonl"), "damage\n");
    home.write(home.data("highscores-old.txt"), "TOM 5\n");
    let new = Home::new();
    let err = new.run(&["import", home.data("").to_str().unwrap()]).exits(0).err;
    assert!(err.contains("2 (1).jsonl is damaged") && err.contains("highscores-old.txt"), "{err}");
    assert!(home.run(&["list"]).err.contains("2 (1).jsonl is a copy that is left out"));
    for home in [&home, &new] {
        assert_eq!((games(home), highscores(home)), (vec!["1 classic-1 2".into()], highscores(&other)));
    }
    assert_eq!(home.shell("find home -name '*conflict*' ! -name '*.merged'").out, "");
}

#[test]
fn a_game_in_the_trash_blocks_no_copy_that_was_played_further() {
    let (home, other) = copies("2048 new --seed 7 --name lunch && 2048 move left");
    home.ok(&["delete", "lunch", "--yes"]);
    other.ok(&["move", "down"]);
    assert_eq!(import(&home, &other)["added"], 1);
    assert_eq!(home.json(&["restore"])["moves"], 2);
    assert_eq!((games(&home), home.json(&["list", "--deleted"])), (vec!["2 lunch 2".into()], json!([])));
}

#[test]
fn equal_scores_of_two_games_stay_two_when_the_games_are_deleted() {
    for (here, there) in [
        ("2048 delete 1", "true"),
        ("true", "2048 delete 1 --purge"),
        ("2048 delete 1 --purge", "2048 delete 1"),
    ] {
        let [home, other] = [Home::new(), Home::new()];
        home.shell(&format!("{ENDED} && {here}")).exits(0);
        other.shell(&format!("{ENDED} && {there}")).exits(0);
        import(&home, &other);
        assert_eq!(home.read("highscores.txt"), "tester 4\ntester 4\n", "{here}; {there}");
        assert_eq!(home.json(&["stats"])["tables"][0]["games"], 2);
        assert_second_run_changes_nothing(&home, &other);
    }
}

#[test]
fn a_corrected_name_is_merged_even_if_the_game_went_on_on_the_other_machine() {
    let (home, other) = copies(&format!("{ENDED} && {ENDED}"));
    other
        .shell(
            "2048 finish 1 --player ANN && 2048 finish 2 --player BEA && cp -r home/.local/share/2048 before",
        )
        .exits(0);
    home.ok(&["undo"]);
    let score = home.play_out()["score"].take();
    import(&other, &home);
    home.ok(&["import", other.path("before").to_str().unwrap()]);
    for home in [&home, &other] {
        assert_eq!(home.read("highscores.txt"), format!("BEA {score}\nANN 4\n"));
        home.ok(&["delete", "1", "2", "--scores"]);
        assert_eq!(home.read("highscores.txt"), "");
    }
}

#[test]
fn reviews_are_merged_so_all_that_was_due_stays_due() {
    let [home, other] = [Home::new(), Home::new()];
    for small in 0..7 {
        make_mistake(&other, small, &[]);
        other.ok(&["review"]);
    }
    home.ok(&["new"]);
    import(&home, &other);
    assert_eq!(achievements(&home), achievements(&other));
    assert_eq!(home.json(&["practice", "--list"]).as_array().unwrap().len(), 7);
}

#[test]
fn an_export_or_a_replay_that_is_imported_again_is_already_here() {
    let home = Home::new();
    home.shell("2048 new --seed 7 && 2048 move l && 2048 move d && 2048 export > a.txt && 2048 export --as vrs > a.vrs")
        .exits(0);
    for file in ["a.txt", "a.vrs"] {
        let first = home.json(&["import", file]);
        home.shell("2048 review && 2048 undo && 2048 redo && 2048 new && 2048 daemon stop").exits(0);
        let again = home.run(&["import", file]).exits(0);
        assert!(again.err.contains("already here") && home.state()["id"] == first["id"], "{again:?}");
        assert_ne!(home.json(&["import", file, "--name", file])["id"], first["id"]);
    }
    home.shell("2048 new --seed 8 && 2048 move ldru && 2048 export > b.txt").exits(0);
    let count = games(&home).len();
    assert_eq!(home.shell("cat a.txt b.txt | 2048 import - --json").exits(0).json()["id"], 2);
    assert_eq!(games(&home).len(), count + 1);
}

#[test]
fn an_archive_or_a_journal_is_told_for_what_it_is_and_the_hint_works() {
    let home = Home::new();
    home.shell(
        "2048 new && cp -r home/.local/share/2048 b && tar cf a.tar b && tar czf a.tgz b && mv b/games loose",
    )
    .exits(0);
    home.write("a.zip", b"PK\x03\x04\x14\0");
    for (file, words) in [
        ("a.zip", "is a zip archive"),
        ("a.tar", "is a tar archive"),
        ("a.tgz", "is a compressed tar archive"),
        ("b/state.json", "is one file of a data folder"),
        ("loose/1.jsonl", "is the journal of a saved game"),
    ] {
        assert!(home.run(&["import", file]).fails(1, words).err.contains("2048 import FOLDER"));
    }
    assert_eq!(Home::new().json(&["import", home.path("loose").to_str().unwrap()])["added"], 1);
}

#[test]
fn no_move_is_played_on_a_game_that_a_sync_tools_copy_continues_and_its_score_comes_along() {
    for before in ["2048 daemon stop", "true"] {
        let (home, other) = copies("for n in 1 2; do 2048 new --seed 7 && 2048 move left; done");
        other.shell("2048 move down && 2048 finish 1").exits(0);
        home.shell(before).exits(0);
        for id in [1, 2] {
            home.write(
                home.data(&format!("games/{id} (conflict).jsonl")),
                other.read(&format!("games/{id}.jsonl")),
            );
        }
        home.write(home.data("practice.sync-conflict-1.json"), "{");
        assert_eq!(home.json(&["move", "right"])["moves"], 3);
        assert_eq!((games(&home).len(), home.read("highscores.txt")), (2, "tester 4\n".into()));
        assert!(home.run(&["list"]).err.contains("practice.sync-conflict-1.json"));
    }
}

#[test]
fn a_copy_that_went_on_with_other_moves_takes_no_result_away() {
    let (home, other) = copies("2048 daily --date 2026-03-09");
    home.ok(&["move", "lr"]);
    let day = achievements(&home)[3].take();
    other.ok(&["move", "dldrdldrdldr"]);
    home.ok(&["delete", "1", "--yes"]);
    import(&home, &other);
    assert_eq!(achievements(&home)[3], day);
    home.ok(&["delete", "2", "--yes", "--scores"]);
    assert_eq!(achievements(&home)[3], day);
}

#[test]
fn a_restored_game_knows_what_a_merge_has_done_to_its_line() {
    let (home, other) = copies(&format!("{ENDED} && {ENDED}"));
    other.shell("2048 finish 1 --player BOB && 2048 undo").exits(0);
    let score = other.play_out()["score"].take();
    other.ok(&["delete", "2"]);
    home.shell("2048 delete 1 && 2048 delete 2 --scores").exits(0);
    import(&home, &other);
    home.shell("2048 restore && 2048 restore").exits(0);
    assert_eq!(home.read("highscores.txt"), format!("tester {score}\nBOB 4\n"));
    home.ok(&["delete", "1", "--scores"]);
    assert_eq!(home.read("highscores.txt"), format!("tester {score}\n"));
    assert_eq!(home.json(&["stats"])["tables"][0]["games"], 1);
}

#[test]
fn a_sync_tools_copy_of_a_table_brings_back_no_line_that_was_corrected_or_deleted() {
    let home = Home::new();
    home.shell(&format!("{ENDED} && {ENDED} --player BOT && {ENDED} --player ANN")).exits(0);
    let copy = format!("TOM 9\n{}", home.read("highscores.txt"));
    home.shell("2048 finish 1 --player BOB && 2048 delete 2 --scores").exits(0);
    home.write(home.data("highscores.sync-conflict-1.txt"), copy);
    home.ok(&["scores", "4x4"]);
    assert_eq!(home.read("highscores.txt"), "TOM 9\nBOB 4\nANN 4\n");
}
