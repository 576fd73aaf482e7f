//! Boards, names and exports as people copy them.

use serde_json::json;
use twenty48_test_support::{Home, Pty};

#[test]
fn all_that_show_prints_is_a_board_and_a_thermal_one_brings_its_heat() {
    let home = Home::new();
    for (kind, options) in [("classic", "--size 3x5 --name 'a/b [2]'"), ("thermal", "--goal 8")] {
        home.shell(&format!("2048 new {kind} --seed 1 {options} && 2048 move ldruldruldruldrul")).exits(0);
        let original = home.state();
        for show in ["", "--color always", "--json"] {
            let script =
                format!("2048 new {kind} --json --board \"$(2048 show --game {} {show})\"", original["id"]);
            let copy = home.shell(&script).exits(0).json();
            assert_eq!([&copy["board"], &copy["heat"]], [&original["board"], &original["heat"]], "{script}");
        }
    }
}

#[test]
fn joined_emoji_keep_columns_straight_on_a_terminal_and_exact_in_a_pipe() {
    let home = Home::new();
    let names = ["plain", "👨\u{200d}👩\u{200d}👧", "👍🏽", "❤\u{fe0f}"];
    names.iter().for_each(|name| drop(home.ok(&["new", "--name", name])));
    let piped = home.ok(&["list"]);
    assert!(names[1..].iter().all(|name| piped.contains(&format!("{name}     classic"))), "{piped}");

    let mut pty = Pty::open(&home, &["list"]);
    pty.exit_code();
    let column_of_kind = |row| (0..80).find(|&col| pty.screen().cell(row, col).unwrap().contents() == "c");
    assert_eq!([1, 2, 3].map(column_of_kind), [column_of_kind(4); 3], "{}", pty.text());
    assert!(!String::from_utf8_lossy(&pty.bytes).contains(['\u{200d}', '\u{fe0f}', '🏽']));
}

#[test]
fn a_name_that_cannot_be_seen_is_refused_and_one_that_looks_the_same_is_the_same() {
    let home = Home::new();
    home.ok(&["new", "--name", "caf\u{e9}"]);
    for name in ["\u{200b}", "a\u{200f}b", "\u{3164}", "lun\u{ad}ch", "\u{200d}\u{fe0f}", "\u{301}"] {
        for args in [&["new", "--name", name][..], &["rename", "1", name], &["finish", "--player", name]] {
            home.run(args).fails(2, "invisible");
        }
    }
    home.run(&["new", "--name", "cafe\u{301}"]).fails(1, "already named");
    assert_eq!(home.json(&["show", "--game", "cafe\u{301}"])["name"], "caf\u{e9}");
}

#[test]
fn a_file_with_several_exports_brings_each_game_once() {
    let home = Home::new();
    let [first, second] =
        [1, 2].map(|seed| home.shell(&format!("2048 new --seed {seed} >/dev/null && 2048 export")).out);
    let json_lines = home.shell("2048 export 1 --json; 2048 export 2 --json").out;
    for text in [format!("{first}\nAnd this:\n{second}> {first}"), json_lines] {
        let there = Home::new();
        let imported = there.feed(&["import", "-", "--name", "ann", "--json"], text).exits(0).json();
        assert_eq!([&imported["seed"], &imported["others"][0]["seed"]], [1, 2]);
        assert_eq!([&there.state()["name"], &imported["others"][0]["name"]], ["ann", "ann-2"]);
        assert_eq!(there.json(&["list"]).as_array().unwrap().len(), 2);
    }
    for damaged in [&second[..60], second.split_once('\n').unwrap().1] {
        let run = home.feed(&["import", "-"], first.clone() + damaged).exits(0);
        assert!(run.err.contains("export 2 of 2") && run.err.contains("not imported"), "{run:?}");
    }
}

#[test]
fn a_flat_list_shortened_tiles_and_the_web_games_state_are_boards() {
    let home = Home::new();
    let board = |args: &[&str]| home.json(&[&["new", "--board"], args].concat())["board"].take();
    let tile = |value: u64| json!({"position": {"x": 0, "y": 0}, "value": value});
    let columns = json!([[tile(2), null, null], [tile(4), null, null], [null, tile(1024), tile(65536)]]);
    let web = json!({"grid": {"size": 3, "cells": columns}, "score": 9, "over": false}).to_string();
    for text in [
        "2 4 . . . 1024 . . 65536",
        "[2, 4, 0, 0, 0, 1K, 0, 0, 64k]",
        "2,4,,,,1k,,,65k",
        "2\n4\n0\n0\n0\n1024\n0\n0\n65536\n",
        r#"{"board": [2,4,0,0,0,1024,0,0,65536]}"#,
        &web,
        &format!("'{web}'"),
        &json!(web).to_string(),
    ] {
        assert_eq!(board(&[text]), json!([[2, 4, 0], [0, 0, 1024], [0, 0, 65536]]), "{text}");
    }
    assert_eq!(
        board(&["2 . . 32k 131k 1M", "--size", "3x2"]),
        json!([[2, 0], [0, 32768], [131_072, 1 << 20]])
    );
    home.run(&["new", "--board", "2 . . 4 . ."]).fails(2, "add --size");
    home.run(&["new", "--board", "2 . . 4 . .", "--size", "3"]).fails(2, "has 6 cells, but 3x3 has 9");
    home.run(&["new", "--board", "3k ./. ."]).fails(2, "'3k' is not a cell");
}
