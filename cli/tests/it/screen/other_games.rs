//! Thermal, Snake and Cold, each to its end.

use serde_json::json;

use super::{home, playing};
use twenty48_test_support::{FOCUS_LOST, Home, LEFT, Pty, RIGHT, UP, eventually};

#[test]
fn thermal_cracks_and_plays_to_its_end() {
    let home = home();
    let mut pty = playing(
        &home,
        &["thermal", "--seed", "1", "--board", ". . ./4 . 64/. . .", "--heat", ". . ./. . 3/. . ."],
    );
    pty.sees("▲▲▲").sees("heat").send(LEFT).sees("Crack! 64 fell to 32");
    pty.send(&"asdw".repeat(200)).sees("Game over");
    assert_eq!(home.state()["status"], "over");
}

#[test]
fn the_hum_is_piped_to_a_player_until_the_game_is_paused() {
    let home = Home::new();
    home.configure("sound = true");
    home.stand_in("pw-play", "exit 1");
    home.stand_in("paplay", "echo $$ \"$@\" > \"$HOME/args\"; head -c 40000 > \"$HOME/part\"; mv \"$HOME/part\" \"$HOME/samples\"; exec sleep 60");
    let mut pty = playing(&home, &["thermal"]);
    eventually("the samples arrive", || home.path("home/samples").exists());
    let bytes = std::fs::read(home.path("home/samples")).unwrap();
    let samples: Vec<i16> = bytes.chunks(2).map(|pair| i16::from_le_bytes([pair[0], pair[1]])).collect();
    // 20,000 samples of a cold reactor's 55 Hz.
    assert!((48..=51).contains(&samples.windows(2).filter(|pair| pair[0] < 0 && pair[1] >= 0).count()));
    let args = std::fs::read_to_string(home.path("home/args")).unwrap();
    assert!(args.contains("--rate=22050"));
    pty.send("p").sees("Paused");
    assert!(twenty48_test_support::is_gone(nix::unistd::Pid::from_raw(
        args.split(' ').next().unwrap().parse().unwrap()
    )));
}

#[test]
fn without_a_player_the_game_says_so_and_plays_on() {
    let home = Home::new();
    home.configure("sound = true");
    home.ok(&["new", "thermal"]);
    let mut pty = Pty::run(&home, &["env", "PATH=/nowhere", home.binary.to_str().unwrap()], 80, 24);
    pty.sees("No sound").send("asdw").no_longer_sees("moves 0");
}

#[test]
fn snake_waits_for_a_key_turns_round_and_runs_into_the_wall() {
    let home = home();
    let mut pty = playing(&home, &["snake", "--seed", "1", "--speed", "20"]);
    pty.sees("Press an arrow to start").send(&[UP, LEFT].concat()).sees("Game over at");
    let state = home.state();
    assert_eq!(
        [&state["snake"][0], &state["heading"], &state["assisted"]],
        [&json!([8, 0]), &json!("left"), &json!(false)]
    );
    pty.send("n").sees("the same again").send("\r").sees("snake-2").click("(r) reverse").sees("Game over");
    assert_eq!(home.state()["snake"][0], json!([9, 0]));
}

#[test]
fn the_last_apple_wins_under_the_clock() {
    let home = home();
    let case =
        include_str!("../../cases/snake.jsonl").lines().find(|line| line.contains("the last apple")).unwrap();
    let moves: Vec<String> =
        serde_json::from_value(serde_json::from_str::<serde_json::Value>(case).unwrap()["moves"].take())
            .unwrap();
    let mut pty = playing(&home, &["snake", "--seed", "0", "--size", "4x4"]);
    home.ok(&["move", &moves[..moves.len() - 1].join(" ")]);
    pty.sees("moves 56").send("s").sees("You won!");
    assert_eq!(home.state()["apple"], json!(null));
}

#[test]
fn snake_pauses_when_its_terminal_closes_or_shrinks_or_shows_something_else() {
    let home = home();
    let mut pty = playing(&home, &["snake", "--speed", "2", "--size", "18x38"]);
    let becomes = |status: &str| eventually(status, || home.state()["status"] == status);
    let interruptions: [fn(&mut Pty); 3] = [
        |pty| _ = pty.resize(40, 15).sees("needs 78x22").resize(80, 24),
        |pty| _ = pty.send("?").sees("Steer the snake").send("?"),
        Pty::hang_up,
    ];
    for interrupt in interruptions {
        pty.sees("┏━━━━").send("p");
        becomes("playing");
        interrupt(&mut pty);
        becomes("paused");
    }
}

#[test]
fn snake_pauses_when_the_focus_goes_and_a_shell_steers_it_on_without_assistance() {
    let home = home();
    let mut pty = playing(&home, &["snake", "--speed", "2", "--size", "18x38"]);
    assert_eq!(pty.last_setting_of_mode(1004), Some('h'));
    pty.send("p").sees("(p) pause").send(FOCUS_LOST).no_longer_sees("(p) pause");
    assert_eq!(home.state()["status"], "paused");
    assert_eq!(home.run(&["move", "left", "--json"]).exits(3).json()["status"], "paused");
    let steered = home.json(&["move", "up"]);
    assert_eq!([&steered["status"], &steered["queued"]], [&json!("playing"), &json!(1)]);
    eventually("the turn is made", || home.state()["heading"] == "up");
    assert_eq!(home.state()["assisted"], false);

    // Behind another screen it must not start, so a move is a single step, as in any other pause.
    pty.sees("(p) pause")
        .send(FOCUS_LOST)
        .no_longer_sees("(p) pause")
        .send("?")
        .sees("Steer")
        .send("?")
        .no_longer_sees("Steer");
    let stepped = home.json(&["move", "left"]);
    assert_eq!([&stepped["status"], &stepped["assisted"]], [&json!("paused"), &json!(true)]);
    pty.send("\x03").exits_cleanly();
    assert_eq!(pty.last_setting_of_mode(1004), Some('l'));
}

#[test]
fn cold_is_played_at_two_terminals_to_its_end() {
    let home = home();
    let (mut first, mut second) = (playing(&home, &["cold", "--seed", "1"]), Pty::open(&home, &[]));
    first.sees("Player 1 to move: 6 + 2 = 8").send(&[RIGHT, RIGHT, "\r"].concat());
    second.sees("Player 2 to move").send("z");
    first.sees("moves 2 ").sees("Player 1 to move").click("(c) to");
    second.sees("moves 3 ");
    let pawns = home.state()["pawns"].take();
    assert!(pawns["b"]["cell"] == 8 && pawns["z"]["cell"] != 8 && pawns["a"]["cell"] == 0, "{pawns}");
    first.send(&"abcdwxy".repeat(100));
    eventually("the game ends", || {
        second.send("zabcdwxy").drain();
        first.drain();
        home.state()["status"] == "over"
    });
    let winner = format!("Player {} wins!", home.state()["winner"]);
    first.sees(&winner);
    second.sees(&winner);
}

#[test]
fn the_cold_command_takes_a_mode_a_size_and_a_file() {
    let home = home();
    home.write("safe.txt", "3\n");
    Pty::open(&home, &["cold", "1", "5", "9", "safe.txt"]).sees("24 cells, safe: 0 3 12").sees("a on 0");
    assert_eq!(home.state()["size"], json!([5, 9]));
}
