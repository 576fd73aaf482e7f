//! Thermal, Snake and Cold, from the shell and the socket.

use serde_json::{Value, json};

use twenty48_test_support::{Home, Wire, eventually};

/// A running Snake, and the connection that stands in for its front end.
fn running_snake(home: &Home, speed: &str) -> Wire {
    home.ok(&["new", "snake", "--seed", "1", "--size", "50x100", "--speed", speed]);
    let mut front_end = home.wire();
    assert_eq!(front_end.call("subscribe", json!({"attach": true}))["status"], "paused");
    assert_eq!(front_end.call("resume", json!({}))["status"], "playing");
    front_end
}

#[test]
fn every_kind_survives_a_kill() {
    let home = Home::new();
    for (kind, moves) in [("thermal", "ldruldru"), ("snake", "uuld"), ("cold", "awbx")] {
        home.ok(&["new", kind]);
        home.ok(&["move", moves]);
        let paused = home.json(&["pause"]);
        home.kill_daemon();
        assert_eq!(home.state(), paused);
    }
}

#[test]
fn thermal_shows_its_heat_and_its_meltdown() {
    let out = Home::new().ok(&["new", "thermal", "--board", "4 4/8 16", "--heat", "3 ./. 1"]);
    assert_eq!(
        out.lines().skip(1).collect::<Vec<_>>(),
        ["    4     4   heat  3 0", "    8    16         0 1", "Meltdown! Game over"]
    );
}

#[test]
fn two_quick_turns_between_two_steps_make_a_u_turn() {
    let home = Home::new();
    let mut front_end = running_snake(&home, "30");
    // The first is the heading, the second its opposite, and the fourth repeats the third.
    let answer = front_end.call("move", json!({"moves": ["right", "left", "up", "up", "left"]}));
    assert_eq!([&answer["played"], &answer["queued"], &answer["blocked"]], [0, 2, 3]);
    let turned = front_end.state_where(|state| state["heading"] == "left");
    assert_eq!(turned["moves"], answer["moves"].as_u64().unwrap() + 2);
    assert_eq!((&turned["status"], &turned["assisted"]), (&json!("playing"), &json!(false)));
}

#[test]
fn the_queue_holds_three_turns_and_a_pause_empties_it() {
    let home = Home::new();
    let mut front_end = running_snake(&home, "30");
    let lines = [("move", json!({"moves": ["uldr"]})), ("pause", json!({})), ("resume", json!({}))];
    let request = |(method, params): (&str, Value)| {
        json!({"jsonrpc": "2.0", "id": 1, "method": method, "params": params}).to_string() + "\n"
    };
    front_end.write(lines.map(request).concat());
    let queued = front_end.answer()["result"].take();
    assert_eq!([&queued["queued"], &queued["blocked"]], [3, 1]);
    let paused = front_end.answer()["result"].take();
    let later = front_end.state_where(|state| state["moves"] == paused["moves"].as_u64().unwrap() + 3);
    assert_eq!(later["heading"], paused["heading"]);
}

#[test]
fn snake_runs_only_while_a_front_end_shows_it() {
    let home = Home::new();
    let front_end = running_snake(&home, "2");
    assert_eq!(home.json(&["move", "up"])["queued"], 1);
    drop(front_end);
    eventually("it is paused", || home.state()["status"] == "paused");
    assert_eq!(home.json(&["resume"])["status"], "paused");
    let before = home.state();
    let stepped = home.json(&["move", before["heading"].as_str().unwrap()]);
    assert_eq!(stepped["moves"], before["moves"].as_u64().unwrap() + 1);
    assert_eq!((&stepped["status"], &stepped["assisted"]), (&json!("paused"), &json!(true)));
    assert!(home.run(&["undo"]).exits(3).err.contains("snake has no undo"));
}

#[test]
fn against_the_computer_a_move_brings_its_answer_and_undo_takes_both_back() {
    let home = Home::new();
    let start = home.json(&["new", "cold", "--vs", "computer", "--seed", "3"]);
    let moved = home.json(&["move", "a"]);
    assert_eq!([&moved["played"], &moved["moves"], &moved["turn"]], [1, 2, 1]);
    home.run(&["move", "w"]).exits(3);
    let undone = home.json(&["undo"]);
    assert_eq!(
        [&undone["moves"], &undone["pawns"], &undone["dice"]],
        [&start["moves"], &start["pawns"], &start["dice"]]
    );
    assert_eq!(home.json(&["redo"])["pawns"], moved["pawns"]);
    assert!(home.json(&["move", &"abcd".repeat(200)])["winner"].is_u64());
}

#[test]
fn safe_cell_files_read_right_however_people_save_them() {
    let home = Home::new();
    let utf16: Vec<u8> = "\u{feff}3\r\n12\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [
        b"\xef\xbb\xbf3\r\n12".to_vec(),
        b"\n 12\t\n\n03\n3\n+3\n8\n".into(),
        b"3\xa0\r12\r".into(),
        utf16,
        b"3 12".into(),
        b"[3, 8]\n12;3,\t".into(),
    ] {
        let run = home.run(&["new", "cold", "--json", "--safe-cells", &home.write("safe.txt", &bytes)]);
        assert_eq!((run.json()["safe"].take(), &run.err[..]), (json!([0, 3, 8, 12]), ""), "{bytes:?}");
    }
    let beyond = home.run(&[
        "new",
        "cold",
        "--safe-cells",
        &home.write("safe.txt", "3\n16\n99999999999999999999999\n"),
    ]);
    assert!(beyond.exits(0).err.contains("beyond the ring, which ends at 15: 16"));
    for (text, words) in
        [("3\n\nfive\n", "line 3: 'five'"), ("-1\n", "line 1: '-1'"), ("3 4.5\n", "line 1: '4.5'")]
    {
        home.run(&["new", "cold", "--safe-cells", &home.write("safe.txt", text)]).fails(2, words);
    }
}

#[test]
fn simple_cold_is_a_plain_listing() {
    let home = Home::new();
    home.ok(&["new", "cold", "--simple", "--seed", "1"]);
    let out = home.ok(&["show"]);
    assert!(out.is_ascii() && !out.contains('|'), "{out}");
    assert!(out.contains("a on 0 -> 8") && out.contains("Player 1 to move: 6 + 2 = 8"), "{out}");
}
