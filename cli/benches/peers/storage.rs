//! Many games, and long ones.

use serde_json::json;

use crate::processes::{stop_daemon, wall_time};
use crate::socket::{one_at_a_time, pipelined, request};
use crate::{Row, medians, private_mb, timed};
use twenty48_test_support::Home;

pub(crate) fn archive() {
    let [full, empty] = [Home::new(), Home::new()];
    let mut wire = full.wire();
    for seed in 0..10_000 {
        wire.call("new", json!({"seed": seed}));
        assert_eq!(wire.call("move", json!({"moves": ["ldru".repeat(1000)]}))["status"], "over");
    }
    let start = |home: &Home| {
        stop_daemon(home);
        [wall_time(home.command(&["show"])), private_mb(home.daemon())]
    };
    // Both have a current game, so that neither has to make one.
    [&full, &empty].iter().for_each(|home| drop(home.ok(&["new"])));
    let [time, memory, base_time, base_memory] =
        medians(60, |_| [start(&full), start(&empty)].concat().try_into().unwrap());
    let peer = "with none";
    Row {
        figure: "The first command with 10,000 finished games",
        unit: "ms",
        ours: time,
        peer,
        theirs: base_time,
    }
    .at_most(1.2);
    Row { figure: "The daemon's private memory then", unit: "MB", ours: memory, peer, theirs: base_memory }
        .at_most(1.2);

    let [stats, list] =
        medians(5, |_| [&["stats"][..], &["list", "--all"]].map(|args| wall_time(full.command(args))));
    assert_eq!(full.json(&["stats"])["tables"][0]["games"], 10_000);
    assert_eq!(full.json(&["list", "--all"]).as_array().unwrap().len(), 10_001);
    full.ok(&["delete", "--ended", "--yes"]);
    let [deleted] = medians(5, |_| [wall_time(full.command(&["stats"]))]);
    assert_eq!(full.json(&["stats"])["tables"][0]["games"], 10_000);
    for (figure, ours) in [
        ("`2048 stats` with those games", stats),
        ("`2048 list --all` with them", list),
        ("`2048 stats` once they are deleted", deleted),
    ] {
        Row { figure, unit: "ms", ours, peer: "", theirs: 0.0 }.print("", "under 500 ms", Some(ours < 500.0));
    }
}

/// A game with a line in its journal for each move, which is the slowest to read.
fn game_of(moves: u64) -> Home {
    let home = Home::new();
    let mut wire = home.wire();
    wire.call("new", json!({"size": 8, "seed": 1}));
    let batch = ["l", "d", "r", "u"].map(request).concat().repeat(250);
    while wire.call("show", json!({}))["moves"].as_u64().unwrap() < moves {
        pipelined(wire.stream(), &batch);
    }
    home
}

pub(crate) fn long_game() {
    let [long, short] = [1_000_000, 100_000].map(game_of);
    let open_and_undo = |home: &Home| {
        stop_daemon(home);
        let open = wall_time(home.command(&["show"]));
        let mut wire = home.wire();
        let undo =
            timed(|| (0..200).for_each(|_| assert_eq!(wire.call("undo", json!({}))["steps"], 1))) / 200.0;
        assert_eq!(wire.call("redo", json!({"count": 200}))["steps"], 200);
        [open, undo]
    };
    let [open, undo, base_open, base_undo] =
        medians(7, |_| [open_and_undo(&long), open_and_undo(&short)].concat().try_into().unwrap());
    for (figure, ours, theirs) in
        [("Opening a game of 1,000,000 moves", open, base_open), ("An undo in it", undo, base_undo)]
    {
        Row { figure, unit: "ms", ours, peer: "of 100,000", theirs }
            .ratio("under 1 s; at most 12 times", |ratio| Some(ours < 1000.0 && ratio <= 12.0));
    }
}

/// Moves on many games in turn, each 20,000 moves long.
pub(crate) fn many_games() {
    const GAMES: usize = 1000;
    const ROUNDS: usize = 9;
    let home = Home::new();
    let mut wire = home.wire();
    for seed in 0..GAMES {
        wire.call("new", json!({"size": 8, "seed": seed}));
        assert!(wire.call("move", json!({"moves": ["ldru".repeat(5050)]}))["moves"].as_u64() >= Some(20_000));
    }
    let requests = |games: usize| -> Vec<String> {
        let request = |turn: usize| {
            let step = ["l", "d", "r", "u"][turn / games % 4];
            let params = json!({"game": 1 + turn % games, "moves": [step]});
            json!({"jsonrpc": "2.0", "id": 1, "method": "move", "params": params}).to_string() + "\n"
        };
        (0..8 * GAMES).map(request).collect()
    };
    let (few, many) = (requests(10), requests(GAMES));
    for (figure, limit) in
        [("Moves on 1,000 games in turn", ""), ("The same under `ulimit -n 256`", "ulimit -n 256;")]
    {
        home.shell(&format!("2048 daemon stop; {limit} 2048 daemon start")).exits(0);
        let mut wire = home.wire();
        let mut all_moves = || -> usize {
            let moves = |id| wire.call("show", json!({"game": id}))["moves"].as_u64().unwrap() as usize;
            (1..=GAMES).map(moves).sum()
        };
        let (before, player) = (all_moves(), home.wire());
        let rate = |requests: &Vec<String>| {
            requests.len() as f64 * 1000.0 / timed(|| one_at_a_time(player.stream(), requests))
        };
        let [ours, theirs] = medians(ROUNDS, |_| [&many, &few].map(rate));
        // On 8x8 a move is hardly ever blocked.
        assert!(
            all_moves() - before > ROUNDS * (few.len() + many.len()) * 99 / 100,
            "the moves were not played"
        );
        Row { figure, unit: "moves/s", ours, peer: "on 10", theirs }.at_least(0.5);
    }
}
