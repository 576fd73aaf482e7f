//! `simulate` with a bot of its own, and clearing up after one.

use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;
use std::time::{Duration, Instant};

use nix::unistd::Pid;
use serde_json::{Value, json};
use twenty48_test_support::{Home, Run, process_field};

use crate::processes::wall_time;
use crate::{Row, medians, timed};

/// This program as a bot. It computes for so long, and then plays the first legal move.
pub(crate) fn play(thinking: Duration) {
    let mut out = std::io::stdout().lock();
    for line in std::io::stdin().lock().lines().map(Result::unwrap) {
        let began = Instant::now();
        while began.elapsed() < thinking {}
        if let Some((_, moves)) = line.split_once(r#""legal":[""#) {
            out.write_all(format!("{}\n", &moves[..moves.find('"').unwrap()]).as_bytes()).unwrap();
        }
    }
}

fn bot_command(thinking_us: u64) -> String {
    format!("exec '{}' --bot {thinking_us}", std::env::current_exe().unwrap().display())
}

/// From the report of `simulate`, which must have played so many games without a fault.
pub(crate) fn moves_per_second(report: &Value, games: usize) -> f64 {
    let is_played = |game: &&Value| game["moves"].as_u64() > Some(0) && game.get("failure").is_none();
    assert_eq!(report["games"].as_array().unwrap().iter().filter(is_played).count(), games);
    report["moves_per_second"].as_f64().unwrap()
}

pub(crate) fn simulate() {
    let home = Home::new();
    let rate = |thinking_us, games, jobs: &str| {
        let report =
            home.json(&["simulate", "--bot", &bot_command(thinking_us), "--games", games, "--jobs", jobs]);
        assert_eq!(report["threads"].to_string(), jobs);
        moves_per_second(&report, games.parse().unwrap())
    };
    let [ours, theirs] = medians(15, |_| [rate(0, "100", "1"), bare_rate(&home)]);
    Row {
        figure: "`simulate` with a trivial bot, one job",
        unit: "moves/s",
        ours,
        peer: "a bare loop",
        theirs,
    }
    .at_least(0.7);
    let [ours, theirs] = medians(5, |_| [rate(500, "30", "2"), rate(500, "30", "1")]);
    Row { figure: "A bot that thinks 0.5 ms, two jobs", unit: "moves/s", ours, peer: "one", theirs }
        .at_least(1.8);

    let [ours, theirs] = ["100000", "1000"].map(|games| peak_mb(&home, games));
    let bytes_a_game = (ours - theirs) * 1e6 / 99_000.0;
    Row { figure: "Its peak memory with 100,000 games", unit: "MB", ours, peer: "with 1,000", theirs }.print(
        &format!("{bytes_a_game:.0} bytes a game"),
        "only the results, under 100 bytes",
        Some(bytes_a_game < 100.0),
    );
    clearing_up(&home);
}

/// `hint --board -` on the positions of the games that `simulate` plays.
pub(crate) fn labels() {
    let home = Home::new();
    let simulate = "taskset -c 0 2048 simulate --games 2 --json --save out";
    home.shell(&format!("{simulate} && for game in out/*; do 2048 replay $game --json; done > boards"))
        .exits(0);
    let count: f64 = home.shell("wc -l < boards").out.trim().parse().unwrap();
    let rate = |pinned: &str| {
        let time =
            timed(|| home.shell(&format!("{pinned} 2048 hint --board - --json < boards > hints")).exits(0));
        assert_eq!(home.shell("grep -c ratings hints").out.trim().parse(), Ok(count));
        count * 1000.0 / time
    };
    let [one, two, theirs] = medians(3, |_| {
        [
            rate("taskset -c 0"),
            rate("taskset -c 0,1"),
            moves_per_second(&home.shell(simulate).exits(0).json(), 2),
        ]
    });
    Row { figure: "`hint --board -` on one core", unit: "boards/s", ours: one, peer: "`simulate`", theirs }
        .at_least(0.8);
    Row { figure: "The same on two", unit: "boards/s", ours: two, peer: "one", theirs: one }.at_least(1.7);
}

/// Trades a state from the middle of a game with the same bot, and does nothing else.
fn bare_rate(home: &Home) -> f64 {
    const LINES: u32 = 20_000;
    home.ok(&["new", "--seed", "1"]);
    let mut state = home.json(&["move", &"ldru".repeat(20)]);
    state.as_object_mut().unwrap().remove("seed");
    let (line, mut answer) = (format!("{state}\n"), String::new());
    let mut bot = home.program("sh");
    let mut bot =
        bot.args(["-c", &bot_command(0)]).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let (mut input, mut output) = (bot.stdin.take().unwrap(), BufReader::new(bot.stdout.take().unwrap()));
    let time = timed(|| {
        for _ in 0..LINES {
            answer.clear();
            input.write_all(line.as_bytes()).unwrap();
            assert!(output.read_line(&mut answer).unwrap() > 0);
        }
    });
    drop(input);
    bot.wait().unwrap();
    f64::from(LINES) * 1000.0 / time
}

fn peak_mb(home: &Home, games: &str) -> f64 {
    let mut command =
        home.command(&["simulate", "--bot", &bot_command(0), "--games", games, "--moves", "10"]);
    let (child, mut peak_kib) = (command.stdout(Stdio::piped()).spawn().unwrap(), 0.0);
    while let Some(field) = process_field(Pid::from_raw(child.id() as i32), "VmHWM") {
        peak_kib = field.parse().unwrap();
        std::thread::sleep(Duration::from_micros(500));
    }
    let run = Run::from(child.wait_with_output().unwrap()).exits(0);
    assert!(peak_kib > 0.0 && run.out.starts_with(&format!("{games} games")), "{run:?}");
    peak_kib * 1024.0 / 1e6
}

fn clearing_up(home: &Home) {
    let mut wire = home.wire();
    for seed in 0..2000 {
        wire.call("new", json!({"seed": seed, "player": "BOT"}));
        wire.call("move", json!({"moves": ["ldru".repeat(1000)]}));
    }
    let count = |home: &Home| home.json(&["list", "--player", "BOT"]).as_array().unwrap().len();
    let [delete, restore, import] = medians(5, |_| {
        let delete = wall_time(home.command(&["delete", "--player", "BOT", "--scores"]));
        assert_eq!(count(home), 0);
        assert_eq!(home.json(&["scores", "4x4"]), json!([]));
        let (restore, other) = (wall_time(home.command(&["restore"])), Home::new());
        let import = wall_time(other.command(&["import", home.data("").to_str().unwrap()]));
        assert_eq!([count(home), count(&other)], [2000; 2]);
        assert_eq!(home.json(&["scores", "4x4"])[0]["player"], "BOT");
        [delete, restore, import]
    });
    let row = |figure, ours| Row { figure, unit: "ms", ours, peer: "", theirs: 0.0 };
    row("Deleting 2,000 games with their scores", delete).print("", "under 2 s", Some(delete < 2000.0));
    row("Restoring them", restore).print("", "", None);
    row("Importing their folder", import).print("", "", None);
}
