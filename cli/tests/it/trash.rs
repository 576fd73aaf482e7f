//! Deleting can be undone.

use std::fs;

use serde_json::{Value, json};

use twenty48_test_support::Home;

fn names(list: &Value) -> Vec<&str> {
    list.as_array().unwrap().iter().map(|game| game["name"].as_str().unwrap()).collect()
}

#[test]
fn a_restored_game_is_whole_with_its_undone_moves_and_is_current_again() {
    let home = Home::new();
    home.shell("2048 new --seed 7 --name lunch && 2048 move ldru && 2048 undo 2 && 2048 pause").exits(0);
    let (state, list) = (home.state(), home.json(&["list"]));
    assert_eq!(home.json(&["delete", "lunch", "--yes"]), json!({"id": 1, "name": "lunch"}));
    assert_eq!(home.json(&["list", "--all"]), json!([]));
    home.kill_daemon();
    assert!(home.ok(&["list", "--deleted"]).contains("lunch  classic  paused"));
    assert_eq!(home.json(&["restore"]), state);
    assert_eq!((home.json(&["list"]), home.json(&["list", "--deleted"])), (list, json!([])));
    assert_eq!(home.json(&["redo", "2"])["moves"], 4);
    home.run(&["restore"]).fails(1, "the trash is empty");
}

#[test]
fn restore_takes_the_last_one_deleted_or_the_one_named_and_records_no_score_twice() {
    let home = Home::new();
    for name in ["a", "b", "c"] {
        home.shell(&format!("2048 new --seed 7 --name {name} && 2048 move left && 2048 finish")).exits(0);
    }
    home.shell("2048 new --name now && 2048 delete c && 2048 delete a && 2048 delete b").exits(0);
    assert_eq!(names(&home.json(&["list", "--deleted"])), ["b", "a", "c"]);
    assert_eq!(home.ok(&["restore", "c"]), "Restored c\n");
    assert_eq!(home.json(&["restore"])["name"], "b");
    assert_eq!(home.json(&["restore", "1"])["name"], "a");
    home.run(&["restore", "now"]).fails(1, "no game 'now' in the trash");
    assert_eq!(
        (home.state()["name"].take(), home.read("highscores.txt")),
        (json!("now"), "tester 4\n".repeat(3))
    );
}

#[test]
fn a_restored_game_gives_way_to_one_that_has_taken_its_name_or_its_id() {
    let home = Home::new();
    home.shell("2048 new --name lunch && 2048 move ldru && 2048 delete lunch --yes && 2048 new --name lunch")
        .exits(0);
    fs::rename(home.data("games/2.jsonl"), home.data("games/1.jsonl")).unwrap();
    let run = home.run(&["restore", "--json"]).exits(0);
    assert!(
        run.err.contains("this one is lunch-2") && run.json()["id"] == 3 && run.json()["moves"] != 0,
        "{run:?}"
    );
    assert_eq!(home.json(&["show", "--game", "lunch"])["moves"], 0);
}

#[test]
fn the_id_of_a_deleted_game_is_not_used_again_even_without_the_state_file() {
    let home = Home::new();
    home.shell("2048 new && 2048 delete 1 --yes && 2048 daemon stop").exits(0);
    fs::remove_file(home.data("state.json")).unwrap();
    assert_eq!(home.json(&["new"])["id"], 2);
}

#[test]
fn purge_skips_the_trash_or_empties_it_of_one_game() {
    let home = Home::new();
    home.shell("2048 new --name a && 2048 new --name b && 2048 delete b --yes").exits(0);
    home.run(&["delete", "a", "--purge"]).fails(2, "--yes");
    home.ok(&["delete", "a", "--purge", "--yes"]);
    assert_eq!(names(&home.json(&["list", "--deleted"])), ["b"]);
    home.run(&["show", "--game", "b"]).fails(1, "2048 restore 2");
    home.ok(&["new", "--name", "b"]);
    home.run(&["delete", "b", "--purge", "--yes"]).fails(1, "games 3 and 2 have the same name");
    assert_eq!(home.ok(&["delete", "3", "--purge", "--yes"]), "Deleted b for good\n");
    home.ok(&["delete", "b", "--purge"]);
    assert_eq!(home.shell("find home -name '*.jsonl' ! -name index.jsonl").out, "");
}

#[test]
fn a_deletion_stays_in_the_trash_for_thirty_days_and_while_it_is_among_the_last_ten() {
    let mut home = Home::new();
    home.set_clock("2027-01-01T10:00Z");
    home.shell("2048 new --seed 7 --name old && 2048 move left && 2048 finish && 2048 delete old").exits(0);
    home.set_clock("2027-01-01T12:00Z");
    home.shell("for n in $(seq 11); do 2048 new --name g$n && 2048 delete g$n --yes; done").exits(0);
    for (time, oldest, count) in [("2027-01-31T11:00Z", "g1", 11), ("2028-01-01T00:00Z", "g2", 10)] {
        home.set_clock(time);
        assert_eq!(names(&home.json(&["list", "--deleted"])).last(), Some(&oldest));
        // Each has its journal, and a note that it was current.
        assert_eq!(fs::read_dir(home.data("trash")).unwrap().count(), 2 * count);
    }
    assert_eq!(home.json(&["stats"])["tables"][0]["games"], 1);
}

#[test]
fn a_damaged_file_in_the_trash_blocks_no_other_game_and_can_be_purged() {
    let home = Home::new();
    home.shell("for name in a b c d; do 2048 new --name $name; done; 2048 delete a b --yes").exits(0);
    home.shell("echo damage > home/.local/share/2048/trash/$(ls home/.local/share/2048/trash | grep ^1-)")
        .exits(0);
    assert_eq!(home.ok(&["delete", "c", "--purge", "--yes"]), "Deleted c for good\n");
    assert_eq!(home.ok(&["delete", "b", "--purge"]), "Deleted b for good\n");
    home.ok(&["delete", "d", "--yes"]);
    home.ok(&["restore", "d"]);
    home.run(&["delete", "a", "--purge"]).fails(1, "is damaged in line 1");
    home.ok(&["delete", "1", "--purge"]);
    assert_eq!(home.shell("ls home/.local/share/2048/trash").out, "");
}
