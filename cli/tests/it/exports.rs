//! Export, import and branching.

use serde_json::{Value, json};

use twenty48_test_support::{Home, NEARLY_WON};

/// What belongs to the game itself, and not to its place in one data folder.
fn essence(mut state: Value) -> Value {
    state.as_object_mut().unwrap().retain(|field, _| !["id", "name", "best", "rev"].contains(&&field[..]));
    state
}

fn sample(home: &Home) -> String {
    home.ok(&["new", "--seed", "7"]);
    home.ok(&["move", &"ldru".repeat(25)]);
    home.ok(&["export"])
}

#[test]
fn a_game_of_each_kind_and_standing_arrives_as_it_left() {
    let (here, there) = (Home::new(), Home::new());
    here.write("safe", "3\n5\n");
    let games = [
        "2048 new --size 3x5 --goal 64 --one-merge; 2048 move ldruldru; 2048 undo".to_owned(),
        "2048 new thermal --board '2 4 ./. 8 8' --heat '3 . ./. 1 2'; 2048 move ldru; 2048 finish".into(),
        "2048 new snake --speed 20; 2048 move uu reverse d".into(),
        "2048 new cold --vs computer --simple --safe-cells safe; 2048 move abc".into(),
        "2048 new --size 2; yes ldru | 2048 move -".into(),
        format!("2048 new --board '{NEARLY_WON}'; 2048 move left"),
        "2048 resume".into(),
    ];
    for script in games {
        here.shell(&format!("set -e; {script}")).exits(0);
        there.feed(&["import", "-"], here.ok(&["export"])).exits(0);
        assert_eq!(essence(there.state()), essence(here.state()), "{script}");
        assert_eq!(there.ok(&["export"]), here.ok(&["export"]));
    }
    assert_eq!(there.shell("ls home/.local/share/2048 | grep -c highscores").out, "0\n");
}

#[test]
fn an_export_survives_mail_and_windows() {
    let home = Home::new();
    let (text, state) = (sample(&home), essence(home.state()));
    let flat = text.replace('\n', " ");
    let folded =
        |width: usize, end: &str| flat.as_bytes().chunks(width).collect::<Vec<_>>().join(end.as_bytes());
    let quoted: String = text.lines().map(|line| format!("> {line}\n")).collect();
    let variants = [
        format!("\u{feff}{}", text.replace('\n', "\r\n")).into_bytes(),
        format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        folded(17, "\n"),
        folded(75, "=\r\n"),
        format!("Subject: beat this; if you can\n\nHi,\n{quoted}\n-- \nAnn").into_bytes(),
        text.replace(' ', "\u{a0}").to_uppercase().into_bytes(),
        home.ok(&["export", "--json"]).into_bytes(),
    ];
    for bytes in variants {
        assert_eq!(essence(home.json(&["import", &home.write("game.txt", bytes)])), state);
    }
}

#[test]
fn a_result_that_does_not_follow_is_refused_by_move_or_field() {
    let home = Home::new();
    let text = sample(&home);
    let forgeries = [
        (text.replace("score: ", "score: 9"), "score is '9"),
        (text.replace("won: no", "won: yes"), "won is 'yes', but the moves give no"),
        (text.replace("unfinished", "over"), "standing is 'over'"),
        (text.replace("position: ", "position: 0"), "position is"),
        (text.replace("moves:\n  ld", "moves:\n  lx"), "move 2, 'x', is unknown"),
        (text.replace("size: 4x4;", "board: 2,0/0,0;"), "move 1, left, is blocked"),
        (text.replace("seed: 7;", ""), "'seed' is missing"),
        (text.replace("seed: 7;", "seed: 7; colour: red;"), "unknown field 'colour'"),
        (text.replace("format: 1", "format: 3"), "format '3'"),
        (text.replace("format: 1", "format: 2"), "'recording' is missing"),
        (text[..text.len() / 2].into(), "'end;', is missing"),
        ("Dear Ann".into(), "not an export"),
    ];
    for (forgery, words) in forgeries {
        home.feed(&["import", "-"], forgery).fails(1, words);
    }
    home.feed(&["import", "-"], vec![b' '; (64 << 20) + 1]).fails(1, "limit of 64 MiB");
    assert_eq!(home.json(&["list", "--all"]).as_array().unwrap().len(), 1);
}

#[test]
fn an_import_of_several_requests_arrives_in_parts() {
    let home = Home::new();
    let text = sample(&home).replace("moves:", &format!("moves:{}", " \u{a0}".repeat(1 << 20)));
    let state = essence(home.state());
    assert_eq!(essence(home.feed(&["import", "-", "--json"], text).exits(0).json()), state);
}

#[test]
fn a_branch_plays_on_from_its_move_and_enters_no_table() {
    let home = Home::new();
    let text = sample(&home);
    let branch = home.wire().call("import", json!({"text": text, "branch": 3}));
    home.play_out();
    assert_eq!(home.json(&["scores", "4x4"]), json!([]));
    home.ok(&["new", "--seed", "7"]);
    assert_eq!(home.json(&["move", "ldr"])["board"], branch["board"]);
}
