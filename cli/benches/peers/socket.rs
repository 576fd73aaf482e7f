//! Moves over the socket.

use std::io::{Read, Write};
use std::os::fd::AsFd;
use std::os::unix::net::UnixStream;
use std::sync::atomic::{AtomicBool, Ordering};

use nix::poll::{PollFd, PollFlags, poll};
use serde_json::json;

use crate::bots::moves_per_second;
use crate::long_game::long_game;
use crate::{Row, medians, timed};
use twenty48_test_support::{Home, Running, Wire};

const MOVES: usize = 4000;

pub(crate) fn request(step: &str) -> String {
    json!({"jsonrpc": "2.0", "id": 1, "method": "move", "params": {"moves": [step]}}).to_string() + "\n"
}

fn read_lines(mut stream: &UnixStream, mut lines: usize, chunk: &mut [u8]) {
    while lines > 0 {
        let count = stream.read(chunk).unwrap();
        assert!(count > 0, "the server has gone");
        lines -= chunk[..count].iter().filter(|&&byte| byte == b'\n').count();
    }
}

pub(crate) fn one_at_a_time(mut stream: &UnixStream, requests: &[String]) {
    let mut chunk = [0; 4096];
    for request in requests {
        stream.write_all(request.as_bytes()).unwrap();
        read_lines(stream, 1, &mut chunk);
    }
}

pub(crate) fn pipelined(stream: &UnixStream, requests: &str) {
    std::thread::scope(|scope| {
        scope.spawn(|| { stream }.write_all(requests.as_bytes()).unwrap());
        read_lines(stream, requests.lines().count(), &mut [0; 1 << 16]);
    });
}

pub(crate) fn throughput() {
    let (home, (seed, moves)) = (Home::new(), long_game(MOVES));
    let requests: Vec<_> = moves.iter().map(|step| request(step.word())).collect();
    let (mut wire, all) = (home.wire(), requests.concat());
    // Checks that every move was played.
    let mut on_new_game = |play: &dyn Fn(&UnixStream)| {
        wire.call("new", json!({"seed": seed}));
        let time = timed(|| play(wire.stream()));
        let state = wire.call("move", json!({"moves": []}));
        assert_eq!(state["moves"], MOVES);
        (time, state)
    };

    let reply = json!({"jsonrpc": "2.0", "id": 1, "result": on_new_game(&|stream| pipelined(stream, &all)).1})
        .to_string() + "\n";
    let socket = home.path("run/bare");
    let server =
        Running::start(home.program(std::env::current_exe().unwrap()).arg("--bare").arg(&socket).arg(reply));
    server.line();
    let bare = UnixStream::connect(socket).unwrap();
    let [single, bare_single, piped, bare_piped] = medians(31, |_| {
        let times = [
            on_new_game(&|stream| one_at_a_time(stream, &requests)).0,
            timed(|| one_at_a_time(&bare, &requests)),
            on_new_game(&|stream| pipelined(stream, &all)).0,
            timed(|| pipelined(&bare, &all)),
        ];
        times.map(|milliseconds| MOVES as f64 * 1000.0 / milliseconds)
    });
    let row =
        |figure, ours, theirs| Row { figure, unit: "moves/s", ours, peer: "a bare tokio server", theirs };
    row("Moves over the socket, one at a time, journalled", single, bare_single).at_least(0.5);
    row("The same, pipelined", piped, bare_piped).at_least(0.15);

    let mut per_move = |stalled| {
        let play = |stream: &UnixStream| one_at_a_time(stream, &requests);
        with_subscribers(&home, stalled, || on_new_game(&play).0) * 1000.0 / MOVES as f64
    };
    let [ours, theirs] = medians(7, |_| [per_move(1), per_move(0)]);
    Row {
        figure: "A move with 100 subscribers, one stalled",
        unit: "µs",
        ours,
        peer: "none stalled",
        theirs,
    }
    .ratio("no slower, within 5% of noise", |ratio| Some(ratio <= 1.05));
}

/// A program that asks for a hint and plays it, beside the same coach without a daemon.
pub(crate) fn hints() {
    const GAMES: usize = 4;
    const MOVES: usize = 1000;
    let home = Home::new();
    let mut wire = home.wire();
    let mut over_the_socket = |seed: usize| {
        wire.call("new", json!({"seed": seed}));
        timed(|| {
            for _ in 0..MOVES {
                let step = wire.call("hint", json!({}))["move"].take();
                assert_eq!(wire.call("move", json!({"moves": [step]}))["played"], 1);
            }
        })
    };
    let simulate = format!("2048 simulate --games {GAMES} --moves {MOVES} --seed 1 --jobs 1 --json");
    let [ours, theirs] = medians(7, |_| {
        let milliseconds: f64 = (1..=GAMES).map(&mut over_the_socket).sum();
        [
            (GAMES * MOVES) as f64 * 1000.0 / milliseconds,
            moves_per_second(&home.shell(&simulate).exits(0).json(), GAMES as _),
        ]
    });
    let figure = "A `hint` and a `move` over the socket";
    Row { figure, unit: "moves/s", ours, peer: "`simulate` on one core", theirs }.at_least(0.3);
}

fn with_subscribers<T>(home: &Home, stalled: usize, work: impl FnOnce() -> T) -> T {
    let socket = home.socket();
    let mut wires: Vec<_> = (0..100).map(|_| Wire::connect(&socket)).collect();
    wires.iter_mut().for_each(|wire| drop(wire.call("subscribe", json!({}))));
    let is_done = AtomicBool::new(false);
    std::thread::scope(|scope| {
        let reader = scope.spawn(|| {
            let mut received = vec![0; wires.len() - stalled];
            let (readers, mut chunk) = (&wires[stalled..], [0; 1 << 16]);
            let mut watched: Vec<_> =
                readers.iter().map(|wire| PollFd::new(wire.stream().as_fd(), PollFlags::POLLIN)).collect();
            while !is_done.load(Ordering::Relaxed) {
                poll(&mut watched, 10u16).unwrap();
                for index in (0..readers.len()).filter(|&index| watched[index].any() == Some(true)) {
                    let count = readers[index].stream().read(&mut chunk).unwrap();
                    assert!(count > 0, "a subscriber was dropped");
                    received[index] += count;
                }
            }
            received
        });
        let outcome = work();
        is_done.store(true, Ordering::Relaxed);
        // A subscriber that falls behind misses states, and each state has some hundreds of bytes.
        assert!(
            reader.join().unwrap().iter().all(|&bytes| bytes > MOVES * 10),
            "a subscriber heard too little"
        );
        outcome
    })
}
