//! What one client does holds up no other.

use std::io::Write;

use serde_json::json;

use twenty48_test_support::{Home, Running, eventually, process_field};

/// An 8x8 game named `long`, whose review takes minutes.
fn long_game(home: &Home) {
    home.shell("2048 new --size 8 --seed 1 --name long").exits(0);
    home.ok(&["move", &"ldru".repeat(20_000)]);
}

fn workers(home: &Home) -> u32 {
    // The serving thread and that for progress are always there.
    process_field(home.daemon(), "Threads").unwrap().parse::<u32>().unwrap() - 2
}

#[test]
fn a_review_whose_client_reads_nothing_keeps_no_coach_from_the_others() {
    let home = Home::new();
    long_game(&home);
    let (mut suspended, mut player) = (home.wire(), home.wire());
    player.call("new", json!({"size": 8}));
    suspended.call("subscribe", json!({}));
    suspended.send("review", json!({"game": "long", "progress": true}));
    suspended.until(|message| message["method"] == "progress");
    // These notifications fill its socket at once, which progress alone takes a minute to do.
    for _ in 0..2000 {
        player.call("move", json!({"moves": ["ldru"]}));
    }
    assert!(player.call("hint", json!({}))["move"].is_string());
    assert_eq!(player.call("auto", json!({"moves": 5}))["played"], 5);
}

#[test]
fn a_review_ends_when_its_client_leaves() {
    let home = Home::new();
    long_game(&home);
    let mut wire = home.wire();
    wire.send("review", json!({"progress": true}));
    wire.until(|message| message["method"] == "progress");
    assert!(workers(&home) > 0);
    drop(wire);
    eventually("the review ends", || workers(&home) == 0);
}

#[test]
fn uploads_and_unfinished_lines_share_one_budget_and_small_requests_go_on() {
    let home = Home::new();
    let part = json!({"text": " ".repeat(1_000_000)});
    let mut wires: Vec<_> = (0..4).map(|_| home.wire()).collect();
    let mut upload = |index: usize| {
        (0..48).all(|_| {
            wires[index].send("import_part", part.clone());
            wires[index].answer().get("result").is_some()
        })
    };
    assert_eq!([0, 1, 2].map(&mut upload), [true, true, false]);
    let mut holders: Vec<_> = (0..8).map(|_| home.wire()).collect();
    holders.iter().for_each(|wire| wire.stream().write_all(&[b' '; 1_000_000]).unwrap());
    assert!(holders[7].answer()["error"]["message"].as_str().unwrap().contains("limit of 96 MiB"));
    home.shell("2048 new && 2048 export | 2048 import -").exits(0);
}

#[test]
fn others_are_answered_while_a_sync_or_a_load_hangs() {
    // A new game is a change too, and changes are synced one after the other.
    let cases = [("fsync", "pending", "finish", "2048 list"), ("read", "games/1.jsonl", "show", "2048 new")];
    for (call, file, command, other) in cases {
        let home = Home::new();
        home.shell("2048 new --seed 7 && 2048 move left && 2048 new && 2048 daemon stop").exits(0);
        let (path, hang) = (home.data(file), format!("inject={call}:delay_enter=1000s"));
        let strace =
            home.traced_daemon(&["-P", path.to_str().unwrap(), "-e", &format!("trace={call}"), "-e", &hang]);
        let (pid, waiting) = (home.daemon(), Running::start(&mut home.command(&[command, "--game", "1"])));
        eventually("the call hangs", || std::fs::read_to_string(home.path("trace")).unwrap().contains(call));
        home.shell(&format!("2048 move ldru && {other} && 2048 show")).exits(0);
        nix::sys::signal::kill(pid, nix::sys::signal::SIGKILL).unwrap();
        drop((waiting, strace));
    }
}

#[test]
fn moves_go_round_more_games_than_there_are_descriptors_without_reading_any_again() {
    let home = Home::new();
    home.shell("ulimit -n 64; 2048 daemon start").exits(0);
    let mut wire = home.wire();
    (0..100).for_each(|_| drop(wire.call("new", json!({"size": 8}))));
    let mut round =
        || (1..=100).for_each(|id| drop(wire.call("move", json!({"game": id, "moves": ["ldru"]}))));
    round();
    let pid = home.daemon();
    let reads = || {
        let counters = std::fs::read_to_string(format!("/proc/{pid}/io")).unwrap();
        counters.lines().find_map(|line| line.strip_prefix("syscr: ")?.parse::<u64>().ok()).unwrap()
    };
    let before = reads();
    round();
    assert!(reads() < before + 20);
}

#[test]
fn the_log_traces_requests_at_the_level_debug() {
    for (level, is_traced) in [("", false), ("debug", true)] {
        let mut home = Home::new();
        home.env.insert("TWENTY48_LOG", level.into());
        home.run(&["show", "--game", "nope"]).fails(1, "no game");
        let log = std::fs::read_to_string(home.path("home/.local/state/2048/daemon.log")).unwrap();
        assert!(log.contains(" INFO 2048 "), "{log}");
        let is_request =
            |line: &str| line.contains("request{method=\"show\"}") && line.contains("no game 'nope'");
        assert_eq!(log.lines().any(is_request), is_traced, "{log}");
    }
}

#[test]
fn the_log_has_each_of_several_pipelined_moves() {
    let mut home = Home::new();
    home.env.insert("TWENTY48_LOG", "debug".into());
    let mut wire = home.wire();
    wire.call("new", json!({"size": 8}));
    wire.write(
        format!("{}\n", json!({"jsonrpc": "2.0", "id": 1, "method": "move", "params": {"moves": ["ld"]}}))
            .repeat(20),
    );
    (0..20).for_each(|_| drop(wire.answer()));
    let log = std::fs::read_to_string(home.path("home/.local/state/2048/daemon.log")).unwrap();
    assert_eq!(log.matches("request{method=\"move\"}").count(), 20, "{log}");
}
