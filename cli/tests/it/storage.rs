//! Saved games on a disk that misbehaves.

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use serde_json::json;

use twenty48_test_support::{Home, Wire, eventually, require_tools};

/// A stopped daemon, and game 1 with a line for each of four moves.
fn saved_game() -> (Home, String) {
    let home = Home::new();
    home.ok(&["new", "--seed", "7"]);
    home.feed(&["move", "-"], "l\nd\nr\nu\n").exits(0);
    home.ok(&["daemon", "stop"]);
    let journal = home.read("games/1.jsonl");
    assert_eq!(journal.lines().count(), 5);
    (home, journal)
}

#[test]
fn a_journal_cut_at_any_byte_goes_on_from_its_last_whole_line() {
    let (home, journal) = saved_game();
    for length in 0..=journal.len() {
        home.write(home.data(&format!("games/{}.jsonl", 10 + length)), &journal[..length]);
    }
    let whole_moves = |length: usize| {
        (journal.match_indices('\n').filter(|&(end, _)| end <= length).count()).checked_sub(1)
    };
    let mut wire = home.wire();
    let mut played = Vec::new();
    for length in 0..=journal.len() {
        let game = json!({"game": 10 + length});
        let Some(moves) = whole_moves(length) else {
            assert_eq!(wire.refused("show", game), "damaged");
            assert_eq!(home.read(&format!("games/{}.damaged", 10 + length)), journal[..length]);
            continue;
        };
        let state = wire.call("show", game.clone());
        assert!(state["moves"] == moves && state.get("warnings").is_none(), "{length}: {state}");
        played
            .push((game, wire.call("move", json!({"game": 10 + length, "moves": ["ldru"]}))["board"].take()));
    }
    home.kill_daemon();
    let mut wire = home.wire();
    for (game, board) in played {
        let state = wire.call("show", game);
        assert!(state["board"] == board && state.get("warnings").is_none(), "{state}");
    }
}

#[test]
fn a_damaged_journal_is_kept_aside_and_play_goes_on() {
    let (home, journal) = saved_game();
    let damaged = journal.replace(r#"{"move":"r"}"#, r#"{"move":"l"}"#);
    home.write(home.data("games/1.jsonl"), &damaged);
    let run = home.run(&["show", "--json"]).exits(0);
    assert_eq!(run.json()["moves"], 2);
    assert!(run.err.contains("damaged in line 4") && run.err.contains("1.damaged"), "{run:?}");
    assert_eq!(home.json(&["move", "ru"])["moves"], 4);
    home.kill_daemon();
    assert_eq!(home.run(&["show"]).exits(0).err, "");
    assert_eq!(home.read("games/1.damaged"), damaged);
}

#[test]
fn a_newer_format_is_refused_by_name_and_stops_no_other_game() {
    let (home, journal) = saved_game();
    let newer = journal.replace(r#""format":1"#, r#""format":7"#);
    home.write(home.data("games/1.jsonl"), &newer);
    fs::remove_file(home.data("index.jsonl")).unwrap();
    for args in [&["move", "left"][..], &["show", "--game", "classic-1"], &["delete", "1", "--yes"]] {
        home.run(args).fails(1, "1.jsonl is of a newer format: it has format 7");
    }
    assert_eq!(home.json(&["new"])["id"], 2);
    let list = home.run(&["list", "--json"]).exits(0);
    assert!(list.json().as_array().unwrap().len() == 1 && list.err.contains("format 7"));
    assert_eq!(home.read("games/1.jsonl"), newer);
}

#[test]
fn losing_every_file_but_the_journals_loses_no_game() {
    let (home, _) = saved_game();
    home.write(home.data("state.json"), "\0\0\0");
    home.write(home.data("index.jsonl"), b"\xff[1,");
    assert_eq!(home.json(&["list"])[0]["moves"], 4);
    assert_eq!(home.json(&["new"])["id"], 2);
    assert_eq!(home.json(&["resume", "classic-1"])["moves"], 4);
}

#[test]
fn the_list_is_right_for_games_that_changed_since_they_were_indexed() {
    let (home, _) = saved_game();
    let mut wire = home.wire();
    for _ in 0..100 {
        wire.call("new", json!({"size": 2}));
    }
    let moves = wire.call("move", json!({"game": 1, "moves": ["ldru"]}))["moves"].take();
    home.kill_daemon();
    let list = home.json(&["list"]);
    assert_eq!((list.as_array().unwrap().len(), &list[0]["id"], &list[0]["moves"]), (101, &json!(1), &moves));
}

/// Moves until one fails, and checks that it changed nothing. Returns the state.
fn play_until_refused(wire: &mut Wire) -> serde_json::Value {
    for _ in 0..10_000 {
        let before = wire.call("show", json!({}));
        wire.send("move", json!({"moves": ["ldru"]}));
        if wire.answer()["error"]["data"]["code"] == "storage" {
            assert_eq!(wire.call("show", json!({})), before);
            return before;
        }
    }
    panic!("the disk never filled up");
}

#[test]
fn a_write_that_is_cut_short_fails_its_move_and_leaves_no_trace() {
    require_tools(&["prlimit"]);
    let home = Home::new();
    home.ok(&["new", "--size", "8"]);
    let limit =
        |bytes: &str| home.shell(&format!("prlimit --pid {} --fsize={bytes}:", home.daemon())).exits(0);
    limit("1000");
    let stuck = play_until_refused(&mut home.wire());
    assert!(home.read("games/1.jsonl").ends_with('\n'));

    // Requests that arrive together fail together.
    let mut wire = home.wire();
    wire.write(
        "{\"jsonrpc\":\"2.0\",\"id\":1,\"method\":\"move\",\"params\":{\"moves\":[\"ldru\"]}}\n".repeat(20),
    );
    (0..20).for_each(|_| assert_eq!(wire.error_word(), "storage"));
    assert_eq!(home.state(), stuck);

    limit("unlimited");
    let moved = home.json(&["move", "ldru"]);
    assert_eq!(moved["moves"], stuck["moves"].as_u64().unwrap() + moved["played"].as_u64().unwrap());
    home.kill_daemon();
    assert_eq!(home.run(&["show", "--json"]).json()["board"], moved["board"]);
}

struct SmallDisk(PathBuf);

impl Drop for SmallDisk {
    fn drop(&mut self) {
        let _ = Command::new("umount").arg("--lazy").arg(&self.0).status();
    }
}

#[test]
#[ignore = "needs root"]
fn on_a_full_disk_nothing_is_lost_and_all_goes_on_once_there_is_room() {
    let home = Home::new();
    fs::create_dir_all(home.data("")).unwrap();
    home.shell("mount -t tmpfs -o size=256k tmpfs home/.local/share/2048").exits(0);
    let _disk = SmallDisk(home.data(""));
    home.shell("2048 new --seed 7 && 2048 move left && 2048 new --size 8").exits(0);
    assert!(fs::write(home.data("filler"), vec![0; 1 << 20]).is_err());

    let stuck = play_until_refused(&mut home.wire());
    home.run(&["new"]).fails(1, "free some space");
    // The journal's last block has room for the ending, but the table needs a new one.
    assert!(home.run(&["finish", "--game", "1"]).exits(0).err.contains("will be recorded"));
    home.kill_daemon();
    assert_eq!(home.state()["board"], stuck["board"]);

    fs::remove_file(home.data("filler")).unwrap();
    home.ok(&["move", "ldru"]);
    assert_eq!(home.read("highscores.txt"), "tester 4\n");
    assert_eq!(home.json(&["list", "--all"]).as_array().unwrap().len(), 2);
}

#[test]
fn in_a_read_only_folder_games_can_be_seen_and_go_on_once_it_is_writable() {
    let home = Home::unprivileged();
    let moved = home.json(&["move", "ldru"]);
    home.shell("2048 daemon stop && chmod -R a-w home/.local/share/2048").exits(0);
    assert_eq!(home.state()["board"], moved["board"]);
    assert_eq!(home.json(&["list"])[0]["id"], 1);
    for args in [&["move", "ldru"][..], &["new"], &["finish"]] {
        home.run(args).fails(1, "Permission denied");
    }
    home.shell("chmod -R u+w home/.local/share/2048").exits(0);
    assert_eq!(home.state()["board"], moved["board"]);
    home.ok(&["move", "ldru"]);
}

#[test]
fn a_journal_that_is_replaced_under_the_daemon_loses_no_later_move() {
    let (home, backup) = saved_game();
    home.ok(&["move", "ld"]);
    home.shell("cd home/.local/share/2048/games && cp 1.jsonl copy && mv copy 1.jsonl").exits(0);
    let moved = home.json(&["move", "ru"]);
    home.kill_daemon();
    assert_eq!(home.state()["moves"], moved["moves"]);
    home.write(home.data("games/1.jsonl"), backup);
    assert_eq!(home.state()["moves"], 4);
}

#[test]
fn a_game_or_an_option_of_a_later_release_is_left_alone() {
    let (home, journal) = saved_game();
    let header = journal.split_inclusive('\n').next().unwrap();
    for newer in [header.replace("classic", "chess"), header.replace(r#""goal""#, r#""wrap":true,"goal""#)] {
        home.write(home.data("games/1.jsonl"), &newer);
        home.run(&["show"]).fails(1, "newer format");
        assert_eq!(home.read("games/1.jsonl"), newer);
    }
}

#[test]
fn whichever_command_finds_the_damage_tells_of_it() {
    for command in ["export", "review", "hint", "pause"] {
        let (home, journal) = saved_game();
        home.write(home.data("games/1.jsonl"), journal.replace(r#""r""#, r#""l""#));
        assert!(home.run(&[command]).exits(0).err.contains("damaged in line 4"), "{command}");
    }
}

#[test]
fn a_journal_that_git_or_an_editor_has_saved_is_the_whole_game_and_goes_on() {
    let (home, journal) = saved_game();
    let crlf = journal.replace('\n', "\r\n");
    for saved in [
        &crlf,
        crlf.trim_end(),
        journal.trim_end(),
        &format!("\u{feff}{crlf}\r\n"),
        &journal.replace('\n', " \n\n"),
    ] {
        home.write(home.data("games/1.jsonl"), saved);
        let run = home.run(&["show", "--json"]).exits(0);
        assert_eq!((run.json()["moves"].take(), &run.err[..]), (json!(4), ""), "{saved:?}");
        let moved = home.json(&["move", "ld"]);
        home.kill_daemon();
        let run = home.run(&["show", "--json"]);
        assert_eq!((&run.json()["board"], &run.err[..]), (&moved["board"], ""), "{saved:?}");
        home.ok(&["daemon", "stop"]);
    }
}

#[test]
fn two_games_of_one_name_are_refused_with_both_ids() {
    let home = Home::new();
    home.shell("2048 new --name lunch && 2048 show --game lunch").exits(0);
    fs::copy(home.data("games/1.jsonl"), home.data("games/7.jsonl")).unwrap();
    for _ in 0..2 {
        for args in [&["show", "--game", "lunch"][..], &["delete", "lunch", "--yes"], &["resume", "lunch"]] {
            home.run(args).fails(1, "games 1 and 7 have the same name");
        }
        home.kill_daemon();
    }
    home.ok(&["rename", "7", "other"]);
    assert_eq!(home.json(&["show", "--game", "lunch"])["id"], 1);
}

#[test]
fn a_journal_that_is_replaced_by_another_of_equal_length_is_noticed() {
    let [alpha, gamma] = ["alpha", "gamma"].map(|name| {
        let home = Home::new();
        home.shell(&format!(
            "2048 new --seed 7 --name {name} && 2048 move left && 2048 new && 2048 daemon stop"
        ))
        .exits(0);
        home
    });
    let [first, second] = [&alpha, &gamma].map(|home| home.read("games/1.jsonl"));
    assert_eq!(first.len(), second.len());
    eventually("the game is in the index", || {
        alpha.ok(&["list"]).contains("alpha") && alpha.read("index.jsonl").contains("alpha")
    });
    alpha.write(alpha.data("games/1.jsonl"), &second);
    alpha.run(&["delete", "alpha", "--yes"]).fails(1, "no game 'alpha'");

    alpha.ok(&["move", "down", "--game", "gamma"]);
    let longer = alpha.read("games/1.jsonl");
    gamma.write(gamma.data("games/1.jsonl"), &first);
    gamma.ok(&["move", "down", "--game", "alpha"]);
    gamma.write(gamma.data("games/1.jsonl"), longer);
    assert!(gamma.run(&["move", "right", "--game", "1"]).exits(0).err.contains("was replaced"));
    gamma.kill_daemon();
    let run = gamma.run(&["show", "--game", "gamma", "--json"]);
    assert_eq!((run.json()["moves"].take(), &run.err[..]), (json!(3), ""));
}

#[test]
fn a_running_snake_whose_journal_is_replaced_by_a_copy_is_not_assisted() {
    let home = Home::new();
    let mut wire = home.wire();
    wire.call("new", json!({"kind": "snake", "speed": 20, "size": "10x100"}));
    wire.call("subscribe", json!({"attach": true}));
    wire.call("resume", json!({}));
    wire.state_where(|state| state["moves"] == 2);
    home.shell("cd home/.local/share/2048/games && cp 1.jsonl copy && mv copy 1.jsonl").exits(0);
    let later = home.state()["moves"].as_u64().unwrap() + 3;
    assert_eq!(
        wire.state_where(|state| state["moves"].as_u64() >= Some(later) || state["assisted"] == true)["assisted"],
        false
    );
}

#[test]
fn a_backup_that_is_copied_in_under_a_daemon_brings_its_current_game() {
    let (backup, home) = (Home::new(), Home::new());
    backup.shell("2048 new --name lunch && 2048 daemon stop").exits(0);
    home.ok(&["daemon", "start"]);
    home.shell(&format!("cp -r {0}/games {0}/state.json home/.local/share/2048", backup.data("").display()))
        .exits(0);
    assert_eq!(home.state()["name"], "lunch");
}
