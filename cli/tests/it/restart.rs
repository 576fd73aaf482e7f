//! `restart` happens whole or not at all, whichever of its system calls is the last or fails.

use std::collections::BTreeSet;

use serde_json::json;

use twenty48_test_support::{Home, Running, eventually, process_field, require_tools};

const CALLS: [&str; 6] = ["openat", "write", "pwrite64", "fsync", "rename", "unlink"];

/// Restarts with a fault at the `number`th such call. Returns the exit code, or `None` if there was no such call.
fn restart_with_fault(home: &Home, call: &str, fault: &str, number: u32) -> Option<i32> {
    let pid = home.daemon();
    let files =
        ["pending", "pending/1", "pending/restart-1-2", "games", "games/1.jsonl", "games/.2.jsonl.new"];
    let files = files.into_iter().chain([".state.json.new", ".highscores.txt.new"]);
    let mut strace = home.program("strace");
    strace.args(["-f", "-o", "trace", "-p", &pid.to_string(), "-e", &format!("trace={call}")]);
    strace.args(["-e", &format!("inject={call}:{fault}:when={number}")]);
    files.for_each(|file| _ = strace.arg("-P").arg(home.data(file)));
    let strace = Running::start(&mut strace);
    eventually("strace is attached", || process_field(pid, "TracerPid").is_some_and(|tracer| tracer != "0"));
    let code = home.run(&["restart"]).code;
    home.ok(&["daemon", "stop"]);
    strace.end();
    let trace = std::fs::read_to_string(home.path("trace")).unwrap();
    (trace.contains("INJECTED") || trace.contains("killed by SIGKILL")).then_some(code)
}

/// Whether the game was restarted. Fails on anything between yes and no.
fn is_restarted(home: &Home, context: &str) -> bool {
    let list = home.json(&["list", "--all"]);
    let mut games: Vec<_> = (list.as_array().unwrap().iter())
        .map(|game| json!([game["id"], game["name"], game["status"] == "over", game["current"]]))
        .collect();
    games.sort_by_key(|game| game[0].as_u64());
    let found = (json!(games), home.read("highscores.txt"));
    let whole = (json!([[1, "classic-1", true, false], [2, "lunch", false, true]]), "tester 4\n".to_owned());
    assert!(
        found == whole || found == (json!([[1, "lunch", false, true]]), String::new()),
        "{context}: {found:?}"
    );
    found == whole
}

fn outcomes(fault: &str) -> BTreeSet<(i32, bool)> {
    let mut outcomes = BTreeSet::new();
    for call in CALLS {
        for number in 1.. {
            let home = Home::new();
            home.shell("2048 new --seed 7 --name lunch && 2048 move left").exits(0);
            let Some(code) = restart_with_fault(&home, call, fault, number) else { break };
            outcomes.insert((code, is_restarted(&home, &format!("{call} {number}"))));
        }
    }
    outcomes
}

#[test]
fn a_kill_at_any_step_leaves_the_old_game_or_the_new_one_with_the_name() {
    require_tools(&["strace"]);
    assert!(outcomes("signal=KILL").is_superset(&[(1, false), (1, true)].into()));
}

#[test]
fn a_full_disk_at_any_step_fails_it_without_a_trace_or_not_at_all() {
    require_tools(&["strace"]);
    assert_eq!(outcomes("error=ENOSPC"), [(1, false), (0, true)].into());
}
