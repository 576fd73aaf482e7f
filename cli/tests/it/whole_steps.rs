//! A change happens whole or not at all, whichever of its system calls is the last or fails.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use twenty48_test_support::{Home, Running, eventually, process_field, require_tools};

/// Every write is followed by one of these before the next.
const KILL_POINTS: [&str; 3] = ["fsync", "fdatasync", "rename"];
const FAILING_CALLS: [&str; 5] = ["pwrite64", "fsync", "fdatasync", "rename", "unlink"];

/// Two ended games in two tables, and an unfinished one that is current.
const GAMES: &str = "2048 new --seed 7 --name a && 2048 move left && 2048 finish &&
    2048 new --seed 7 --name b --size 2 && 2048 move ldru && 2048 finish &&
    2048 new --seed 7 --name lunch && 2048 move left";

/// All that a user can see of what is stored, without the times and the seeds.
fn world(home: &Home) -> Value {
    let mut wire = home.wire();
    let rows = |list: Value| {
        let row = |game: &Value| {
            json!([game["id"], game["name"], game["moves"], game["status"] == "over", game["current"]])
        };
        let mut rows: Vec<_> = list["games"].as_array().unwrap().iter().map(row).collect();
        rows.sort_by_key(|row| row[0].as_u64());
        json!([rows, list["warnings"]])
    };
    json!({
        "games": rows(wire.call("list", json!({"all": true}))),
        "trash": rows(wire.call("list_deleted", json!({}))),
        "tables": [home.read("highscores.txt"), home.read("highscores-2x2.txt")],
    })
}

/// Runs the command with a fault at the `number`th such call of a thread. Returns its exit code, or `None` if there was no
/// such call.
fn run_with_fault(home: &Home, args: &[&str], call: &str, fault: &str, number: u32) -> Option<i32> {
    home.ok(&["daemon", "start"]);
    let pid = home.daemon();
    let mut strace = home.program("strace");
    strace.args(["-f", "-o", "trace", "-p", &pid.to_string(), "-e", &format!("trace={call}")]);
    let strace = Running::start(strace.args(["-e", &format!("inject={call}:{fault}:when={number}")]));
    eventually("strace is attached", || process_field(pid, "TracerPid").is_some_and(|tracer| tracer != "0"));
    let code = home.run(args).code;
    home.ok(&["daemon", "stop"]);
    strace.end();
    let trace = std::fs::read_to_string(home.path("trace")).unwrap();
    (trace.contains("INJECTED") || trace.contains("killed by SIGKILL")).then_some(code)
}

/// Each exit code that the command has had, with whether its change was made. Fails on anything between yes and no.
fn outcomes(setup: &str, args: &[&str], calls: &[&str], fault: &str) -> BTreeSet<(i32, bool)> {
    require_tools(&["strace"]);
    let home = Home::new();
    home.shell(&format!("{setup} && 2048 daemon stop && cp -r home/.local/share/2048 start")).exits(0);
    let reset = "2048 daemon stop; rm -r home/.local/share/2048 && cp -r start home/.local/share/2048";
    let before = world(&home);
    home.ok(args);
    let after = world(&home);
    assert_ne!(before, after);
    let mut outcomes = BTreeSet::new();
    for call in calls {
        for number in 1.. {
            home.shell(reset).exits(0);
            let Some(code) = run_with_fault(&home, args, call, fault, number) else { break };
            let found = world(&home);
            assert!(found == before || found == after, "{call} {number}: {found}");
            home.has_no_leftovers();
            outcomes.insert((code, found == after));
        }
    }
    outcomes
}

#[track_caller]
fn assert_whole_after_a_kill(setup: &str, args: &[&str]) {
    let outcomes = outcomes(setup, args, &KILL_POINTS, "signal=KILL");
    assert!(
        outcomes.is_superset(&[(1, false), (1, true)].into()) && !outcomes.contains(&(0, false)),
        "{outcomes:?}"
    );
}

#[track_caller]
fn assert_whole_after_an_error(setup: &str, args: &[&str]) {
    assert_eq!(outcomes(setup, args, &FAILING_CALLS, "error=ENOSPC"), [(1, false), (0, true)].into());
}

#[test]
fn a_kill_during_restart_leaves_the_old_game_or_the_new_one_with_the_name() {
    assert_whole_after_a_kill(GAMES, &["restart"]);
}

#[test]
fn a_full_disk_fails_restart_without_a_trace_or_not_at_all() {
    assert_whole_after_an_error(GAMES, &["restart"]);
}

const DELETE: [&str; 6] = ["delete", "a", "b", "lunch", "--scores", "--yes"];

#[test]
fn a_kill_during_a_deletion_takes_all_games_with_their_scores_or_nothing() {
    assert_whole_after_a_kill(GAMES, &DELETE);
    assert_whole_after_a_kill(GAMES, &[&DELETE[..], &["--purge"]].concat());
}

#[test]
fn a_full_disk_fails_a_deletion_with_scores_without_a_trace_or_not_at_all() {
    assert_whole_after_an_error(GAMES, &DELETE);
}

#[test]
fn a_kill_during_restore_brings_back_all_games_with_their_scores_or_nothing() {
    let setup = format!("{GAMES} && 2048 {} && 2048 new --name a", DELETE.join(" "));
    assert_whole_after_a_kill(&setup, &["restore"]);
}

/// The other folder has played `lunch` to its end, and has one more game.
#[test]
fn a_kill_during_the_import_of_a_folder_leaves_our_games_as_they_were_or_all_merged() {
    let setup = format!(
        "{GAMES} && cp -r home/.local/share/2048 ours && 2048 finish && 2048 new && 2048 daemon stop &&
        mv home/.local/share/2048 other && mv ours home/.local/share/2048"
    );
    // The client sends this request again when its answer is lost, so the kill shows only in what is left of it.
    assert_eq!(outcomes(&setup, &["import", "other"], &KILL_POINTS, "signal=KILL"), [(0, true)].into());
    assert_whole_after_an_error(&setup, &["import", "other"]);
}

#[test]
fn the_drafts_that_a_kill_has_left_anywhere_are_removed() {
    let home = Home::new();
    home.shell("2048 new && 2048 daemon stop").exits(0);
    for draft in
        [".highscores-3x3.txt.new", "games/.7.jsonl.new", "trash/.deletion-1.json.new", "reviews/.1.json.new"]
    {
        home.write(home.data(draft), "half");
    }
    home.ok(&["show"]);
    home.has_no_leftovers();
}
