//! Lessons and drills.

use serde_json::{Value, json};
use twenty48_test_support::{DOWN, ESC, Home, LEFT, Pty, RIGHT, UP, eventually};

use super::home;

fn listed(home: &Home, name: &str) -> Value {
    home.json(&["learn", "--list"])
        .as_array()
        .unwrap()
        .iter()
        .find(|one| one["name"] == name)
        .unwrap()
        .clone()
}

#[test]
fn the_list_has_seven_lessons_and_seven_drills_and_a_wrong_name_gets_the_nearest() {
    let home = home();
    let list = home.json(&["learn", "--list"]);
    for kind in ["lesson", "drill"] {
        assert!(
            list.as_array().unwrap().iter().filter(|one| one["kind"] == kind && one["done"] == false).count()
                >= 7
        );
    }
    assert!(home.ok(&["learn", "--list"]).contains("make-16384"));
    home.run(&["learn", "mreging"]).fails(2, "did you mean 'merging'?");
    home.run(&["learn", "merging"]).fails(1, "2048 learn --list");
}

#[test]
fn a_lesson_is_done_after_its_last_position_and_leads_to_the_next() {
    let home = home();
    let mut pty = Pty::open(&home, &[]);
    pty.click("(l) learn").sees("An arrow slides").send("\r").sees("Merging, 1 of 3");
    pty.send(UP).sees("Taken back.").send(LEFT).sees("Well done.").send("\r").sees("Merging, 2 of 3");
    pty.send(DOWN).sees("Well done.").send("\r").sees("3 of 3");
    assert_eq!(listed(&home, "merging")["done"], false);
    pty.send(DOWN).sees("That was the lesson!").send("\r").no_longer_sees("Merging");
    pty.send(ESC).sees("Merging done");
    home.ok(&["daemon", "stop"]);
    assert_eq!(
        [&listed(&home, "merging")["done"], &home.json(&["list", "--all"])],
        [&json!(true), &json!([])]
    );
}

#[test]
fn a_wrong_move_is_taken_back_with_its_reason_and_the_chances() {
    let home = home();
    let mut pty = Pty::run(&home, &["2048", "learn", "never-up"], 50, 30);
    pty.sees("1 of 3").send(DOWN).sees("Well done.").send("\r").sees("2 of 3");
    pty.send(UP)
        .sees("Taken back. Up: pulls your 1024")
        .sees("Chances to last: up ")
        .send(RIGHT)
        .sees("Well done.");
}

#[test]
fn a_drill_counts_successes_over_fresh_deals() {
    let home = home();
    let mut pty = Pty::open(&home, &["learn", "make-256"]);
    pty.sees("Make 256 from here").send(&[UP, RIGHT].concat()).sees("Made in 0 of 1 deal").send("r");
    // Keys that keep the corner make it in some deals.
    let has_ended = |pty: &Pty| pty.has("You made 256") || pty.has("No move is left");
    eventually("a deal succeeds", || {
        pty.send(&["asasasd".repeat(60), "asdw".repeat(200)].concat()).until("the end of a deal", has_ended);
        pty.has("You made 256") || !pty.send("r").sees("Make 256 from here").has("256")
    });
    let tries = listed(&home, "make-256")["tries"].take();
    pty.sees(&format!("Made in 1 of {tries} deals")).send("q").exits_cleanly();
    assert_eq!(
        [&listed(&home, "make-256")["done"], &home.json(&["list", "--all"])],
        [&json!(true), &json!([])]
    );
}

#[test]
fn progress_comes_along_with_a_folder_and_a_second_import_adds_nothing() {
    let (here, there) = (home(), home());
    here.wire().call("learn", json!({"name": "merging", "tried": true, "succeeded": true}));
    for succeeded in [true, false] {
        there.wire().call("learn", json!({"name": "make-512", "tried": true, "succeeded": succeeded}));
    }
    there.ok(&["new"]);
    for _ in 0..2 {
        here.ok(&["import", there.data("").to_str().unwrap()]);
    }
    let drill = listed(&here, "make-512");
    assert_eq!(
        [&listed(&here, "merging")["done"], &drill["successes"], &drill["tries"]],
        [&json!(true), &json!(1), &json!(2)]
    );
}
