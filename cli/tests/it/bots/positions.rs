//! Positions in bulk: `replay --json`, `hint --board -`, and the socket's hint for a board.

use serde_json::{Value, json};
use twenty48_test_support::{Home, Running};

use super::json_lines;

#[test]
fn a_replay_prints_each_state_that_its_game_had_with_the_next_move() {
    for options in [&["--goal", "8"][..], &["thermal"]] {
        let home = Home::new();
        let mut states = vec![home.json(&[&["new", "--seed", "7", "--unranked"], options].concat())];
        for step in ["left", "down", "right", "up"].repeat(3) {
            states.last_mut().unwrap()["next"] = step.into();
            home.ok(&["move", step]);
            states.push(home.state());
        }
        *states.last_mut().unwrap() = home.json(&["finish"]);
        states.last_mut().unwrap()["next"] = Value::Null;
        home.write("game.txt", home.ok(&["export"]));
        for source in ["1", "game.txt"] {
            assert_eq!(json_lines(&home.ok(&["replay", source, "--json"])), states, "{source}");
        }
    }
}

#[test]
fn a_game_is_labelled_in_order_with_the_answers_that_single_boards_get() {
    for options in ["", "thermal --size 3", "--one-merge"] {
        let home = Home::new();
        home.shell(&format!("2048 new --seed 7 {options}")).exits(0);
        home.play_out();
        let states = json_lines(&home.ok(&["replay", "--json"]));
        let hints = json_lines(&home.shell("2048 replay --json | 2048 hint --board - --json").exits(0).out);
        assert!(hints.iter().map(|hint| &hint["board"]).eq(states.iter().map(|state| &state["board"])));
        assert_eq!(hints.last().unwrap()["move"], Value::Null);
        home.ok(&["undo", "5"]);
        assert_eq!(hints[hints.len() - 6]["ratings"], home.json(&["hint"])["ratings"], "{options}");
    }
}

#[test]
fn a_state_brings_its_house_rule_and_utf_16_is_named() {
    let home = Home::new();
    home.ok(&["new", "--one-merge", "--board", "2 2 2 2/4 4 4 4/8 16 32 64/. . . ."]);
    let hint = home.shell("2048 show --json | 2048 hint --board - --json").exits(0).json();
    assert_eq!(hint["ratings"], home.json(&["hint"])["ratings"]);
    let run = home.shell("printf '2 4/. 8' | iconv -t UTF-16 | 2048 hint --board -").exits(2);
    assert!(run.out.contains("UTF-16"), "{run:?}");
}

#[test]
fn boards_get_the_same_answers_with_every_line_end() {
    let home = Home::new();
    let answers = |end| {
        let boards = ["2 4/. 8", "2 3/. .", "4 4/2 .", ""].join(end);
        home.feed(&["hint", "--board", "-"], boards).exits(2).out
    };
    let clean = answers("\n");
    assert_eq!(clean.lines().count(), 3);
    assert_eq!(["\r\n", "\r\r\n", "\r"].map(answers), [&*clean; 3]);
}

#[test]
fn each_line_is_answered_as_it_arrives_and_a_bad_one_by_an_error_with_its_number() {
    let home = Home::new();
    let options = ["--json", "--chance", "--depth", "2"];
    let mut running = Running::start(&mut home.command(&[&["hint", "--board", "-"], &options[..]].concat()));
    let long = "2 ".repeat(600_000);
    for (number, board) in (1..).zip([
        "2 4 ./8 . .",
        "2 3/. .",
        "0000001100230bba",
        &long,
        "",
        "[2,0,0,0,4,0,0,0,1024]",
        "\t2\t4/2\t8\t",
        " 2 4/. 8 \r",
    ]) {
        running.send(board);
        let answer: Value = serde_json::from_str(&running.line()).unwrap();
        if [2, 4, 5].contains(&number) {
            assert!(
                answer["error"]["message"].as_str().unwrap().starts_with(&format!("line {number}: ")),
                "{answer}"
            );
        } else {
            assert_eq!(answer, home.json(&[&["hint", "--board", board], &options[1..]].concat()));
        }
    }
    running.end().exits(2);
    assert!(!home.data("").exists());
}

#[test]
fn the_text_of_an_answer_is_one_line_that_begins_with_the_move() {
    let home = Home::new();
    let out = home.feed(&["hint", "--board", "-"], "\u{feff}2 4/. 8\r\n2 4/4 2\r\n\r\n4 4/8 2").exits(0).out;
    let words: Vec<_> = out.lines().map(|line| line.split(' ').next().unwrap()).collect();
    let best = |board| home.json(&["hint", "--board", board])["move"].as_str().unwrap().to_owned();
    assert_eq!(words, [&best("2 4/. 8"), "none", "error:", &best("4 4/8 2")]);
    home.shell("yes '2 4/. 8' | 2048 hint --board - | head -1").exits(0);
}

#[test]
fn the_socket_rates_a_board_as_the_command_does_and_makes_no_game() {
    let home = Home::new();
    let mut wire = home.wire();
    let hint =
        wire.call("hint", json!({"board": [[64, 64, 0], [2, 0, 0]], "heat": "2 2 0/0 0 0", "chance": true}));
    assert_eq!(hint, home.json(&["hint", "--board", "64 64 ./2 . .", "--heat", "2 2 0/0 0 0", "--chance"]));
    assert_eq!(wire.refused("hint", json!({"board": "2 ./. .", "game": 1})), "bad_value");
    assert_eq!(wire.refused("hint", json!({"heat": "1 0/0 0"})), "bad_value");
    assert_eq!(home.json(&["list", "--all"]), json!([]));
}
