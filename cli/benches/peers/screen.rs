//! The front end in a pseudo-terminal of 80x24, beside 2048.c.

use std::time::{Duration, Instant};

use nix::unistd::Pid;
use twenty48_shared::games::Move;

use crate::long_game::long_game;
use crate::{Row, quantile, timed};
use twenty48_test_support::{Home, Pty, binary, process_field, threads};

/// Debian's package `2048`. By its full path, as ours has the same name.
const PEER: &str = "/usr/games/2048";
const KEYS: [&str; 4] = ["a", "s", "d", "w"];
/// Longer than 2048.c's pause before it adds a tile.
const QUIET_MS: u16 = 200;
/// Few enough that no game ends.
const KEYS_A_GAME: usize = 60;
const FAST_KEYS: usize = 100;
const ANIMATION_MS: f64 = 100.0;

/// Reads until nothing comes for a while, and returns when the last byte came.
fn settle(pty: &mut Pty, quiet_ms: u16) -> Instant {
    let mut last = Instant::now();
    while pty.has_output(quiet_ms) {
        last = Instant::now();
        pty.drain();
    }
    last
}

fn ours(config: &str, seed: u64) -> (Home, Pty) {
    let home = Home::new();
    home.configure(config);
    home.ok(&["new", "--seed", &seed.to_string()]);
    let mut pty = Pty::run(&home, &[binary()], 80, 24);
    settle(pty.sees("moves"), QUIET_MS);
    (home, pty)
}

fn peer() -> (Home, Pty) {
    let home = Home::new();
    let mut pty = Pty::run(&home, &[PEER], 80, 24);
    settle(pty.sees("pts"), QUIET_MS);
    (home, pty)
}

/// Milliseconds to the first byte, and all bytes. `None` if nothing is drawn, as for a blocked move in 2048.c.
fn press(pty: &mut Pty, key: &str, quiet_ms: u16) -> Option<(f64, f64)> {
    let (before, mut has_drawn) = (pty.bytes.len(), false);
    let time = timed(|| has_drawn = pty.send(key).has_output(QUIET_MS));
    settle(pty, quiet_ms);
    (has_drawn && !pty.has("Can't move")).then(|| (time, (pty.bytes.len() - before) as f64))
}

pub(crate) fn front_end() {
    let configs = ["", "animation = \"off\""];
    let mut samples: [Vec<(f64, f64)>; 3] = Default::default();
    for seed in 0..4 {
        let mut programs: Vec<_> =
            configs.map(|config| ours(config, seed)).into_iter().chain([peer()]).collect();
        let before = samples.each_ref().map(Vec::len);
        for key in KEYS.iter().cycle().take(KEYS_A_GAME) {
            for (((_, pty), samples), quiet_ms) in
                programs.iter_mut().zip(&mut samples).zip([40, 5, QUIET_MS])
            {
                pty.drain();
                samples.extend(press(pty, key, quiet_ms));
            }
        }
        for program in 0..configs.len() {
            check_game(&programs[program].0, samples[program].len() - before[program]);
        }
    }
    let latency =
        |program: usize, share| quantile(samples[program].iter().map(|sample| sample.0).collect(), share);
    for (figure, share) in
        [("Key to first paint, median", 0.5), ("Key to first paint, 99th percentile", 0.99)]
    {
        let (ours, theirs) = (latency(0, share), latency(2, share));
        Row { figure, unit: "ms", ours, peer: "2048.c", theirs }.print(
            &format!("{:+.2} ms", ours - theirs),
            "within 1 ms",
            Some(ours - theirs <= 1.0),
        );
    }

    let (ours_late, theirs) = (our_lag(), peers_lag());
    Row {
        figure: "Screen settled after 100 keys at 30 a second",
        unit: "ms",
        ours: ours_late,
        peer: "2048.c",
        theirs,
    }
    .print("", "within one animation, 100 ms", Some(ours_late <= ANIMATION_MS));

    let bytes = |program: usize| {
        samples[program].iter().map(|sample| sample.1).sum::<f64>() / samples[program].len() as f64
    };
    let figure = "Bytes to the terminal a move, without animation";
    Row { figure, unit: "bytes", ours: bytes(1), peer: "2048.c", theirs: bytes(2) }.at_most(1.0);
    wake_ups();
}

/// The game must go on, and have exactly so many moves.
fn check_game(home: &Home, moves: usize) {
    let state = home.state();
    assert!(state["moves"] == moves && state["status"] == "playing", "{moves} keys led to {state}");
}

fn our_lag() -> f64 {
    let (seed, moves) = long_game(FAST_KEYS);
    let key = |step: &Move| match step.word() {
        "left" => "a",
        "down" => "s",
        "right" => "d",
        _ => "w",
    };
    let (home, mut pty) = ours("", seed);
    let lag = lag_after_keys(&mut pty, moves.iter().map(key));
    check_game(&home, FAST_KEYS);
    pty.sees(&format!("moves {FAST_KEYS}"));
    lag
}

/// 2048.c takes no seed, so it gets new games until one outlasts the keys.
fn peers_lag() -> f64 {
    loop {
        let (_home, mut pty) = peer();
        let lag = lag_after_keys(&mut pty, KEYS.into_iter().cycle().take(FAST_KEYS));
        if !pty.has("GAME OVER") {
            assert!(lag > 0.0 && !pty.has(" 0 pts"), "2048.c did not play");
            return lag;
        }
    }
}

fn lag_after_keys<'a>(pty: &mut Pty, keys: impl Iterator<Item = &'a str>) -> f64 {
    let began = Instant::now();
    let mut last_key = began;
    for (count, key) in (0..).zip(keys) {
        std::thread::sleep(
            (began + Duration::from_secs(count) / 30).saturating_duration_since(Instant::now()),
        );
        pty.drain();
        last_key = Instant::now();
        pty.send(key);
    }
    (settle(pty, 500) - last_key).as_secs_f64() * 1000.0
}

fn context_switches(pid: Pid) -> u64 {
    let ids = threads(pid).unwrap().into_iter();
    let count = |id, field| process_field(id, field).unwrap().parse::<u64>().unwrap();
    ids.map(|id| count(id, "voluntary_ctxt_switches") + count(id, "nonvoluntary_ctxt_switches")).sum()
}

fn wake_ups() {
    let (home, mut classic) = ours("", 0);
    home.ok(&["new", "snake", "--game", "snake"]);
    let mut snake = Pty::open(&home, &["--game", "snake"]);
    snake.sees("Press an arrow").send("w").no_longer_sees("moves 0").send("p").sees("Paused");
    let pids = [home.daemon(), classic.pid(), snake.pid()];
    settle(classic.send("asdw"), 2000);
    let before = pids.map(context_switches);
    std::thread::sleep(Duration::from_secs(10));
    let ours =
        pids.map(context_switches).iter().zip(before).map(|(after, before)| after - before).sum::<u64>()
            as f64;
    // A front end that had hung would not have woken either.
    for pty in [&mut classic, &mut snake] {
        pty.send("q").sees("Do you really want to quit?");
    }
    Row {
        figure: "Wake-ups in 10 s at rest: daemon, classic and a paused Snake",
        unit: "",
        ours,
        peer: "",
        theirs: 0.0,
    }
    .print("", "none", Some(ours == 0.0));
}
