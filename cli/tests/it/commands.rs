//! The commands, on a classic game.

use std::os::unix::fs::PermissionsExt;

use serde_json::{Value, json};

use twenty48_test_support::{Home, NEARLY_WON, Pty, Run, Running};

fn names(list: &Value) -> Vec<&str> {
    list.as_array().unwrap().iter().map(|game| game["name"].as_str().unwrap()).collect()
}

#[test]
fn the_state_has_exactly_its_fields_in_their_order() {
    let home = Home::new();
    home.ok(&["new", "--seed", "7", "--board", "2 2 . ./. . . ./. . . ./. . . ."]);
    home.ok(&["move", "left"]);
    let expected = concat!(
        r#"{"id":1,"name":"classic-1","kind":"classic","status":"playing","won":false,"assisted":false,"rev":1,"#,
        r#""seed":7,"score":4,"moves":1,"best":0,"top_tile":4,"legal":["left","right","up","down"],"#,
        r#""goal":2048,"board":[[4,0,0,0],[0,0,0,0],[0,0,0,0],[0,2,0,0]]}"#,
    );
    assert_eq!(home.ok(&["show", "--json"]).trim_end(), expected);
}

#[test]
fn only_the_commands_that_need_a_daemon_start_one() {
    let home = Home::new();
    let simulate = ["simulate", "--games", "1", "--size", "2"];
    for args in
        [&["--help"][..], &["--version"], &["completions", "bash"], &["man"], &simulate, &["daemon", "stop"]]
    {
        assert!(!home.ok(args).is_empty());
    }
    home.ok(&["completions", "bash", "--", "2048", "resume", ""]);
    home.run(&["daemon", "status"]).fails(1, "no daemon");
    assert!(!home.data("").exists());
    assert!(home.ok(&["--help"]).contains("Examples:"));

    assert_eq!(home.run(&["show"]).exits(0).err, "");
    let status = home.json(&["daemon", "status"]);
    assert_eq!(status["socket"], json!(home.path("run/2048/daemon.sock")));
    assert_eq!(status["data"], json!(home.path("home/.local/share/2048")));
    assert_eq!(status["version"], env!("CARGO_PKG_VERSION"));
}

#[test]
fn folders_and_files_are_private_whatever_the_umask() {
    let home = Home::new();
    home.shell("umask 0; 2048 new --size 2 --seed 1 && 2048 move ldruldruldruldruldruldru; 2048 finish; 2048 daemon stop").exits(0);
    let mode = |path| std::fs::metadata(home.path("").join(path)).unwrap().permissions().mode() & 0o777;
    for folder in [home.data(""), home.data("games"), "run/2048".into(), "home/.local/state/2048".into()] {
        assert_eq!(mode(folder), 0o700);
    }
    let files = ["lock", "state.json", "index.jsonl", "games/1.jsonl", "highscores-2x2.txt"]
        .map(|name| home.data(name));
    for file in files.into_iter().chain(["home/.local/state/2048/daemon.log".into(), home.socket()]) {
        assert_eq!(mode(file), 0o600);
    }
}

#[test]
fn moves_are_spelled_in_many_ways() {
    let home = Home::new();
    let board_after = |moves: &[&str]| {
        home.ok(&["new", "--seed", "9"]);
        home.json(&[&["move"], moves].concat())["board"].take()
    };
    let board = board_after(&["left", "left", "down", "right"]);
    for spelling in [&["lldr"][..], &["LEFT", "L", "Down", "r"], &["left left,down r"]] {
        assert_eq!(board_after(spelling), board);
    }
}

#[test]
fn exit_codes_tell_played_from_blocked_from_over_and_the_state_is_still_printed() {
    let home = Home::new();
    home.ok(&["new", "--board", "8 16/. 32", "--seed", "1"]);
    let blocked = home.run(&["move", "up", "right", "--json"]).exits(3).json();
    assert_eq!([&blocked["played"], &blocked["blocked"], &blocked["rev"]], [0, 2, 0]);
    assert_eq!(home.run(&["undo", "--json"]).exits(3).json()["assisted"], false);
    home.run(&["redo"]).exits(3);
    // The end is noticed with the move that brings it, and later moves are dropped.
    let last = home.json(&["move", "up", "left", "left"]);
    assert_eq!([&last["played"], &last["blocked"], &last["status"]], [&json!(1), &json!(1), &json!("over")]);
    for verb in [&["move", "left"][..], &["pause"], &["resume"], &["hint"], &["auto"]] {
        assert!(home.run(verb).exits(4).out.contains("Game over"), "{verb:?}");
    }
}

#[test]
fn undo_does_not_roll_the_tile_again_and_redo_returns() {
    let home = Home::new();
    let start = home.json(&["new", "--seed", "5"]);
    let moved = home.json(&["move", "ldrd"]);
    let undone = home.json(&["undo", "99"]);
    assert_eq!((&undone["board"], &undone["assisted"]), (&start["board"], &json!(true)));
    assert_eq!(home.json(&["redo", "99"])["board"], moved["board"]);
    home.ok(&["undo", "99"]);
    let again = home.json(&["move", "ldrd"]);
    assert_eq!(again["board"], moved["board"]);
    assert_eq!(again["rev"], 5 * moved["rev"].as_u64().unwrap());
    home.run(&["redo"]).exits(3);
}

#[test]
fn undo_after_finish_reopens_without_taking_back_or_assisting() {
    let home = Home::new();
    let moved = home.json(&["move", "ldru"]);
    assert_eq!(home.json(&["finish"])["legal"], json!([]));
    let reopened = home.json(&["undo", "3"]);
    assert_eq!(
        [&reopened["board"], &reopened["assisted"], &reopened["status"]],
        [&moved["board"], &json!(false), &json!("playing")]
    );
}

#[test]
fn the_win_question_outlasts_pauses_and_daemons_and_is_asked_once() {
    let home = Home::new();
    home.ok(&["new", "--board", NEARLY_WON]);
    assert_eq!(home.json(&["move", "left"])["status"], "won");
    assert_eq!(home.json(&["pause"])["status"], "won");
    home.kill_daemon();
    assert_eq!(home.state()["status"], "won");
    assert_eq!(home.json(&["resume"])["status"], "playing");
    assert_eq!(home.json(&["undo"])["won"], false);
    let again = home.json(&["move", "left"]);
    assert_eq!((&again["won"], &again["status"]), (&json!(true), &json!("playing")));
}

#[test]
fn a_new_game_pauses_the_one_before_and_the_flag_leaves_the_current_alone() {
    let home = Home::new();
    home.ok(&["new", "--name", "first"]);
    home.ok(&["new"]);
    assert_eq!(home.json(&["show", "--game", "first"])["status"], "paused");
    assert_eq!(home.json(&["move", "ldru", "--game", "1"])["status"], "playing");
    assert_eq!(
        Run::of(home.command(&["show", "--format", "{name}"]).env("TWENTY48_GAME", "first")).out,
        "first\n"
    );
    home.ok(&["resume", "--game", "first"]);
    home.ok(&["new", "--game", "third"]);
    assert_eq!(home.state()["id"], 2);

    home.ok(&["resume", "first"]);
    home.ok(&["finish", "--game", "2"]);
    let list = home.json(&["list"]);
    assert_eq!(names(&list), ["third", "first"]);
    assert_eq!([&list[0]["current"], &list[1]["current"]], [false, true]);
    assert_eq!(names(&home.json(&["list", "--all"])), ["classic-2", "third", "first"]);
    assert!(home.ok(&["list"]).lines().any(|line| line.starts_with('*') && line.contains("first")));
}

#[test]
fn restart_hands_on_the_options_and_a_chosen_name() {
    let home = Home::new();
    let old = home.json(&["new", "--name", "lunch", "--size", "3x5", "--goal", "64", "--seed", "1"]);
    let new = home.json(&["restart"]);
    assert_eq!([&new["id"], &new["name"], &new["goal"]], [&json!(2), &json!("lunch"), &json!(64)]);
    assert_eq!(new["board"][2].as_array().unwrap().len(), 5);
    assert_ne!(new["seed"], old["seed"]);
    home.kill_daemon();
    assert_eq!(home.json(&["show", "--game", "classic-1"])["status"], "over");
    assert_eq!(home.state()["name"], "lunch");
    home.ok(&["new"]);
    assert_eq!(home.json(&["restart"])["name"], "classic-4");
}

#[test]
fn names_stay_unique_and_ids_are_never_used_again() {
    let home = Home::new();
    home.ok(&["new", "--name", "classic-2"]);
    assert_eq!(home.json(&["new"])["name"], "classic-3");
    home.ok(&["finish"]);
    home.ok(&["rename", "3", "done"]);
    home.ok(&["daemon", "stop"]);
    home.run(&["rename", "1", "done"]).fails(1, "already named");
    home.run(&["new", "--name", "classic-2"]).fails(1, "already named");
    home.ok(&["delete", "done"]);
    home.kill_daemon();
    assert_eq!(home.json(&["new"])["id"], 4);
}

#[test]
fn a_name_is_only_ever_text() {
    let home = Home::new();
    for name in ["../../x", "$(touch y); `z`", "%s%n", "{score}", "日本語 é"] {
        home.ok(&["new", "--name", name]);
        assert_eq!(home.ok(&["show", "--game", name, "--format", "{name}"]), format!("{name}\n"));
    }
    let mut files: Vec<_> =
        std::fs::read_dir(home.data("games")).unwrap().map(|file| file.unwrap().file_name()).collect();
    files.sort();
    assert_eq!(files, ["1.jsonl", "2.jsonl", "3.jsonl", "4.jsonl", "5.jsonl"]);
}

#[test]
fn deleting_an_unfinished_game_asks_or_needs_yes() {
    let home = Home::new();
    home.ok(&["new"]);
    home.ok(&["new"]);
    home.run(&["delete", "1"]).fails(2, "--yes");
    assert_eq!(Pty::open(&home, &["delete", "1"]).sees("Delete it? y/n").send("n\n").exit_code(), Some(1));
    assert_eq!(Pty::open(&home, &["delete", "1"]).sees("Delete it? y/n").send("y\n").exit_code(), Some(0));
    home.ok(&["delete", "2", "--yes"]);
    assert_eq!(home.json(&["list", "--all"]), json!([]));
}

#[test]
fn a_format_starts_no_game_and_takes_any_scalar_field() {
    let home = Home::new();
    home.run(&["show", "--format", "{score}"]).fails(1, "no current game");
    assert_eq!(home.json(&["list", "--all"]), json!([]));
    home.ok(&["new"]);
    assert_eq!(
        home.ok(&["show", "--format", "{{{score}}} {status} {goal} [{heading}{winner}] {won}"]),
        "{0} playing 2048 [] false\n"
    );
}

#[test]
fn moves_from_input_are_answered_line_by_line_on_the_game_they_began_with() {
    let home = Home::new();
    home.ok(&["new", "--seed", "7"]);
    let mut bot = Running::start(&mut home.command(&["move", "-", "--json"]));
    let mut play = |line| {
        bot.send(line);
        let state: Value = serde_json::from_str(&bot.line()).unwrap();
        (state["id"].as_u64().unwrap(), state["moves"].as_u64().unwrap())
    };
    assert_eq!(play("left"), (1, 1));
    home.ok(&["new"]);
    assert_eq!(play("down\r"), (1, 2));
    home.kill_daemon();
    assert_eq!(play("ru"), (1, 4));
    assert_eq!(play(""), (1, 4));
    bot.send("sideways");
    assert!(bot.end().exits(2).err.contains("line 5: unknown move 'sideways'"));
    assert_eq!(home.json(&["show", "--game", "1"])["moves"], 4);
}

#[test]
fn moves_from_endless_input_stop_with_the_game() {
    let home = Home::new();
    assert!(home.shell("yes ldru | 2048 move -").exits(0).out.contains("Game over"));
    home.feed(&["move", "-"], "left\n").exits(4);
}

#[test]
fn watch_waits_follows_reconnects_and_ends_with_the_daemon() {
    let home = Home::new();
    let watch = Running::start(&mut home.command(&["watch", "--format", "{id} {moves} {status}"]));
    home.ok(&["new", "--seed", "7"]);
    assert_eq!(watch.line(), "1 0 playing");
    home.ok(&["move", "left"]);
    assert_eq!(watch.line(), "1 1 playing");
    home.ok(&["new"]);
    assert_eq!(watch.line(), "2 0 playing");
    home.kill_daemon();
    assert_eq!(watch.line(), "2 0 paused");
    home.ok(&["daemon", "stop"]);
    assert_eq!(watch.end().exits(0).err, "2048: the daemon was stopped\n");
    home.run(&["daemon", "status"]).exits(1);
}

#[test]
fn a_closed_pipe_ends_a_command_quietly() {
    let home = Home::new();
    home.ok(&["new"]);
    let run = home.shell("2048 watch --format '{id}' | head -1");
    assert_eq!((&run.out[..], &run.err[..]), ("1\n", ""));
    for args in [["show"], ["man"], ["--help"]] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        assert_eq!(Run::of(home.command(&args).stdout(writer)).exits(0).err, "");
    }
}

#[test]
fn colour_goes_to_terminals_only_unless_it_is_asked_for() {
    let mut home = Home::new();
    assert!(!home.ok(&["show"]).contains('\x1b'));
    assert!(home.ok(&["show", "--color", "always"]).contains("\x1b[0;1;38;5;16;48;5;"));
    let has_escapes = |home: &Home, args: &[&str]| {
        Pty::open(home, args).sees("moves").exits_cleanly().bytes.contains(&0x1b)
    };
    assert!(has_escapes(&home, &["show"]));
    assert!(!has_escapes(&home, &["show", "--color", "never"]));
    home.env.insert("NO_COLOR", "1".into());
    assert!(!has_escapes(&home, &["show"]));
}

#[test]
fn large_tiles_keep_the_grid() {
    let home = Home::new();
    let out = home.ok(&["new", "--board", "16384 2/. 1099511627776"]);
    assert_eq!(
        out.lines().skip(1).collect::<Vec<_>>(),
        ["         16384              2", "             .  1099511627776"]
    );
}

#[test]
fn commands_take_their_game_as_an_argument_and_leave_the_current_one_alone() {
    let home = Home::new();
    home.shell("2048 new --seed 7 --name -=x=- && 2048 move left && 2048 rename 1 lunch && 2048 new")
        .exits(0);
    let current = home.state();
    for command in ["show", "hint", "review", "finish", "restart"] {
        assert_eq!(home.json(&[command, "lunch"])["name"], "lunch", "{command}");
        home.run(&[command, "nope"]).fails(1, "no game 'nope'");
    }
    assert_eq!(home.state(), current);
    assert_eq!(home.ok(&["show", "1", "--format", "{status} {top_tile}"]), "over 4\n");
    assert_eq!(home.json(&["new", "snake"]).get("top_tile"), Some(&json!(null)));
}

#[test]
fn a_board_gets_the_hint_of_a_game_with_that_board_and_no_game_is_made() {
    for board in
        [&["--board", "2 2 4 ./. 8 . ./. . . ./16 . . 2"][..], &["--board", "2 2/4 .", "--heat", "1 3/0 0"]]
    {
        let home = Home::new();
        let bare = home.json(&[&["hint"], board].concat());
        assert!(!home.data("").exists());
        home.ok(&[&["new", bare["kind"].as_str().unwrap()], board].concat());
        crate::formats::has_all(&home.json(&["hint"]), &bare, &[]);
    }
    let home = Home::new();
    assert_eq!(home.run(&["hint", "--board", "2 4/4 2"]).exits(4).out, "No move is left on this board\n");
    home.run(&["hint", "--board", "3 2/. ."]).exits(2);
}

#[test]
fn move_can_be_quiet_or_print_a_format_and_keeps_its_exit_codes() {
    let home = Home::new();
    home.ok(&["new", "--board", "2 ./. ."]);
    for (step, code) in [("left", 3), ("right", 0)] {
        let run = home.run(&["move", step, "--quiet"]).exits(code);
        assert_eq!(run.out + &run.err, "");
    }
    home.run(&["move", "lfet", "--quiet"]).fails(2, "unknown move");
    home.ok(&["new", "--seed", "7"]);
    assert_eq!(home.ok(&["move", "left", "--format", "{moves} {score}"]), "1 4\n");
    assert_eq!(home.feed(&["move", "-", "--format", "{moves}"], "right\n\nleft\n").exits(0).out, "2\n2\n3\n");
}

#[test]
fn watch_takes_a_game() {
    let home = Home::new();
    home.shell("2048 new --name first && 2048 new").exits(0);
    assert_eq!(home.shell("2048 watch first --format '{name}' | head -1").out, "first\n");
}
