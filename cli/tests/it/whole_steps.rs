//! A change happens whole or not at all, whichever of its system calls is the last or fails.

use std::collections::BTreeSet;

use nix::sys::signal::{Signal, kill};
use serde_json::{Value, json};

use twenty48_test_support::Home;

/// Every write is followed by one of these before the next. The last sends the answer.
const KILL_POINTS: [&str; 4] = ["fsync", "fdatasync", "rename", "sendto"];
const FAILING_CALLS: [&str; 5] = ["pwrite64", "fsync", "fdatasync", "rename", "unlink"];

/// A method and its parameters.
type Request = (&'static str, Value);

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
        "stats": wire.call("stats", json!({}))["tables"].as_array().unwrap().iter().map(|table| &table["games"]).collect::<Vec<_>>(),
        "tables": [home.read("highscores.txt"), home.read("highscores-2x2.txt")],
    })
}

#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Answer {
    Result,
    Error,
    Lost,
}

/// Makes the request with a fault at the `number`th such call of a thread. `None` if there was no such call.
fn request_with_fault(
    home: &Home,
    (method, params): &Request,
    call: &str,
    fault: &str,
    number: u32,
) -> Option<Answer> {
    let mut wire = home.wire();
    let pid = home.daemon();
    let strace = home.trace_daemon(&[
        "-e",
        &format!("trace={call}"),
        "-e",
        &format!("inject={call}:{fault}:when={number}"),
    ]);
    wire.send(method, params.clone());
    let answer = match wire.next() {
        Some(answer) if answer.get("result").is_some() => Answer::Result,
        Some(_) => Answer::Error,
        None => Answer::Lost,
    };
    let _ = kill(pid, Signal::SIGTERM);
    strace.end();
    let trace = std::fs::read_to_string(home.path("trace")).unwrap();
    (trace.contains("INJECTED") || answer == Answer::Lost).then_some(answer)
}

/// Each answer that the request has had, with whether its change was made. Fails on anything between yes and no.
fn outcomes(
    setup: &str,
    request: fn(&Home) -> Request,
    calls: &[&str],
    fault: &str,
) -> BTreeSet<(Answer, bool)> {
    let home = Home::new();
    home.shell(&format!("{setup} && 2048 daemon stop && cp -r home/.local/share/2048 start")).exits(0);
    let reset = "2048 daemon stop; rm -r home/.local/share/2048 && cp -r start home/.local/share/2048";
    let request = request(&home);
    let before = world(&home);
    home.wire().call(request.0, request.1.clone());
    let after = world(&home);
    assert_ne!(before, after);
    let mut outcomes = BTreeSet::new();
    for call in calls {
        for number in 1.. {
            home.shell(reset).exits(0);
            let Some(answer) = request_with_fault(&home, &request, call, fault, number) else { break };
            let found = world(&home);
            assert!(found == before || found == after, "{call} {number}: {found}");
            home.has_no_leftovers();
            outcomes.insert((answer, found == after));
        }
    }
    outcomes
}

#[track_caller]
fn assert_whole_after_a_kill(setup: &str, request: fn(&Home) -> Request) {
    assert_eq!(
        outcomes(setup, request, &KILL_POINTS, "signal=KILL"),
        [(Answer::Lost, false), (Answer::Lost, true)].into()
    );
}

#[track_caller]
fn assert_whole_after_an_error(setup: &str, request: fn(&Home) -> Request) {
    let mut found = outcomes(setup, request, &FAILING_CALLS, "error=ENOSPC");
    // strace counts the calls of each thread, so whether an error ever strikes after the commit is up to the scheduler.
    found.remove(&(Answer::Result, true));
    assert_eq!(found, [(Answer::Error, false)].into());
}

#[test]
fn a_kill_during_restart_leaves_the_old_game_or_the_new_one_with_the_name() {
    assert_whole_after_a_kill(GAMES, |_| ("restart", json!({})));
}

#[test]
fn a_full_disk_fails_restart_without_a_trace_or_not_at_all() {
    assert_whole_after_an_error(GAMES, |_| ("restart", json!({})));
}

#[test]
fn a_kill_during_new_leaves_no_game_or_a_current_one() {
    assert_whole_after_a_kill(GAMES, |_| ("new", json!({})));
}

fn delete_all(purge: bool) -> Request {
    ("delete_many", json!({"games": [1, 2, 3], "yes": true, "scores": true, "purge": purge}))
}

#[test]
fn a_kill_during_a_deletion_takes_all_games_with_their_scores_or_nothing() {
    assert_whole_after_a_kill(GAMES, |_| delete_all(false));
    assert_whole_after_a_kill(GAMES, |_| delete_all(true));
}

#[test]
fn a_kill_during_a_deletion_without_scores_loses_no_result() {
    assert_whole_after_a_kill(GAMES, |_| ("purge", json!({"game": 1})));
}

#[test]
fn a_full_disk_fails_a_deletion_with_scores_without_a_trace_or_not_at_all() {
    assert_whole_after_an_error(GAMES, |_| delete_all(false));
}

#[test]
fn a_kill_during_restore_brings_back_all_games_with_their_scores_or_nothing() {
    let setup = format!("{GAMES} && 2048 delete a b lunch --scores --yes && 2048 new --name a");
    assert_whole_after_a_kill(&setup, |_| ("restore", json!({})));
}

/// The other folder has played `lunch` to its end, and has one more game.
#[test]
fn a_kill_or_a_full_disk_during_the_import_of_a_folder_leaves_our_games_as_they_were_or_all_merged() {
    let setup = format!(
        "{GAMES} && cp -r home/.local/share/2048 ours && 2048 finish && 2048 new && 2048 daemon stop &&
        mv home/.local/share/2048 other && mv ours home/.local/share/2048"
    );
    let import = |home: &Home| ("import_folder", json!({"folder": home.path("other")}));
    assert_whole_after_a_kill(&setup, import);
    assert_whole_after_an_error(&setup, import);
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
