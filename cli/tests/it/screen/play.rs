//! Playing classic.

use std::time::Duration;

use serde_json::json;

use super::{SEVEN, home, playing};
use twenty48_test_support::{DOWN, Dice, ESC, Home, LEFT, NEARLY_WON, Pty, RIGHT, UP, eventually};

/// The state that these moves give, in a home of its own.
fn reference(options: &[&str], moves: &str) -> serde_json::Value {
    let home = Home::new();
    home.ok(&[&["new"], options].concat());
    home.json(&["move", moves])
}

#[test]
fn the_screen_and_the_shell_play_one_game() {
    let home = home();
    let mut pty = Pty::open(&home, &[]);
    pty.sees("(1) new game (4x4)").sees("(2) new game (5x5)").sees("(3) quit game").send("1").sees("moves 0");
    let seed = home.state()["seed"].to_string();
    pty.send(&[LEFT, DOWN, RIGHT, UP, RIGHT].concat()).sees_game(&reference(&["--seed", &seed], "ldrur"));
    let moved = home.json(&["move", "left"]);
    pty.sees_game(&moved);
    let shown: Vec<Vec<u64>> = home
        .ok(&["show"])
        .lines()
        .skip(1)
        .map(|row| row.split_whitespace().map(|tile| tile.parse().unwrap_or(0)).collect())
        .collect();
    assert_eq!(json!(shown), moved["board"]);
}

#[test]
fn a_closed_terminal_and_a_killed_daemon_lose_nothing() {
    let home = home();
    let mut pty = playing(&home, SEVEN);
    let (start, moved) = (home.state(), reference(SEVEN, "ldrul"));
    pty.send("aSdkH").sees_game(&moved).hang_up();
    eventually("the game is paused", || home.state()["status"] == "paused");
    home.kill_daemon();

    let mut pty = Pty::open(&home, &[]);
    pty.sees_game(&moved).sees("? help").send(DOWN).sees_game(&reference(SEVEN, "ldruld"));
    pty.send("u").sees("separate highscore table").send("yuzuzu").sees_game(&start);
    pty.send("\x12").sees_game(&reference(SEVEN, "l"));
}

#[test]
fn five_hundred_keys_at_once_and_keys_at_thirty_a_second_are_all_played_in_order() {
    let (home, mut dice) = (home(), Dice(4));
    let options = ["--seed", "1", "--size", "6"];
    let mut pty = playing(&home, &options);
    let picks: Vec<_> = (0..530)
        .map(|_| [(LEFT, 'l'), (DOWN, 'd'), (RIGHT, 'r'), (UP, 'u')][dice.below(4) as usize])
        .collect();
    let expected = |count| reference(&options, &picks[..count].iter().map(|pick| pick.1).collect::<String>());
    pty.send(&picks[..500].iter().map(|pick| pick.0).collect::<String>());
    pty.sees(&format!("moves {} ", expected(500)["moves"]));
    for pick in &picks[500..] {
        // This is the pace of the keys, and no wait for anything.
        std::thread::sleep(Duration::from_millis(33));
        pty.send(pick.0).drain();
    }
    let last = expected(530);
    pty.sees(&format!("moves {} ", last["moves"]));
    assert_eq!(home.state()["board"], last["board"]);
}

#[test]
fn two_front_ends_and_a_script_agree_and_a_killed_daemon_costs_nothing() {
    let home = home();
    let (mut first, mut second) = (playing(&home, SEVEN), Pty::open(&home, &[]));
    second.sees("moves 0");
    first.send("a").sees("moves 1 ");
    second.send("s").sees("moves 2 ");
    home.ok(&["move", "right"]);
    let pid = home.daemon();
    nix::sys::signal::kill(pid, nix::sys::signal::SIGKILL).unwrap();
    first.send("wasd");
    let expected = reference(SEVEN, "ldruldr");
    first.sees_game(&expected);
    second.sees_game(&expected);

    home.kill_daemon();
    eventually("the front ends take the game up again", || home.state()["status"] == "playing");
    home.ok(&["daemon", "stop"]);
    for pty in [&mut first, &mut second] {
        assert_eq!(
            pty.exits_cleanly().text().trim(),
            "The daemon was stopped; every game is kept. Come back with: 2048"
        );
    }
}

#[test]
fn after_a_signal_to_the_daemon_a_front_end_and_watch_reconnect() {
    use nix::sys::signal::{Signal, kill};
    let home = home();
    let mut pty = playing(&home, SEVEN);
    let mut watch = Pty::open(&home, &["watch", "--format", "at move {moves}."]);
    watch.sees("at move 0.");
    for (moves, (signal, key)) in
        (1..).zip([(Signal::SIGTERM, "a"), (Signal::SIGHUP, "s"), (Signal::SIGINT, "d")])
    {
        let pid = home.daemon();
        kill(pid, signal).unwrap();
        eventually("the daemon is gone", || twenty48_test_support::is_gone(pid));
        pty.send(key).sees(&format!("moves {moves} "));
        watch.sees(&format!("at move {moves}."));
    }
}

#[test]
fn a_kill_in_the_middle_of_a_burst_neither_drops_nor_doubles_a_key() {
    let home = home();
    let options = ["--seed", "1", "--size", "8", "--goal", "1048576"];
    let mut pty = playing(&home, &options);
    let (pid, mut wire) = (home.daemon(), home.wire());
    wire.call("subscribe", json!({}));
    pty.send(&"asdw".repeat(500));
    wire.state_where(|state| state["moves"].as_u64() >= Some(20));
    nix::sys::signal::kill(pid, nix::sys::signal::SIGKILL).unwrap();
    let expected = reference(&options, &"ldru".repeat(500));
    pty.sees(&format!("moves {} ", expected["moves"]));
    assert_eq!(home.state()["board"], expected["board"]);
}

#[test]
fn a_front_end_follows_the_current_game_unless_it_is_pinned() {
    let home = home();
    let mut following = playing(&home, &["--name", "first"]);
    let mut pinned = Pty::open(&home, &["--game", "first"]);
    pinned.sees("first");
    home.ok(&["new", "--name", "second"]);
    following.sees("second");
    pinned.send("asdw").no_longer_sees("moves 0");
    assert_eq!(home.state()["moves"], 0);
    home.ok(&["delete", "second", "--yes"]);
    following.sees("second was deleted").sees("(1) new game");
    pinned.send("\x03").exits_cleanly().sees("first is saved. Come back with: 2048 attach 1");
}

#[test]
fn one_stray_key_neither_restarts_nor_quits_nor_assists() {
    let home = home();
    let mut pty = playing(&home, SEVEN);
    pty.send("a").sees("moves 1 ");
    let before = home.state();
    for (key, question) in [
        ("r", "start a new one? y/n"),
        ("q", "Do you really want to quit? y/n"),
        ("u", "separate highscore table"),
        ("i", "separate highscore table"),
        ("o", "separate highscore table"),
    ] {
        pty.send(key)
            .sees(question)
            .send(&[LEFT, "\r", "s", " "].concat())
            .send("N")
            .no_longer_sees(question);
        assert_eq!(home.state(), before);
    }
    pty.send("ry").sees("classic-2").send("r").sees("classic-3");
    pty.send("qy").exits_cleanly().sees("classic-3 is saved. Come back with: 2048");
}

#[test]
fn no_at_the_win_question_records_the_score_and_quits() {
    let home = home();
    let mut pty = playing(&home, &["--seed", "7", "--goal", "16"]);
    pty.send(&"asdw".repeat(20))
        .sees("Congratulations! You made it to 16. Want to keep going? y/n")
        .send("n")
        .exits_cleanly();
    let state = home.state();
    assert!(state["status"] == "over" && state["score"].as_u64() >= Some(16));
    assert_eq!(home.read("highscores.txt"), format!("tester {}\n", state["score"]));
}

#[test]
fn an_answer_from_anywhere_closes_the_win_question_everywhere() {
    let home = home();
    let (mut first, mut second) = (playing(&home, &["--board", NEARLY_WON]), Pty::open(&home, &[]));
    first.send(LEFT).sees("You made it to 2048.");
    second.sees("You made it to 2048.").click("(y) yes");
    first.no_longer_sees("You made it");
    assert_eq!(home.state()["status"], "playing");
}

#[test]
fn pause_and_the_game_menu_pause_the_game() {
    let home = home();
    let mut pty = playing(&home, SEVEN);
    let becomes = |status: &str| eventually(status, || home.state()["status"] == status);
    pty.send("p").sees("Paused").send(" ").no_longer_sees("Paused");
    pty.send(ESC).sees("(1) resume game").sees("(2) new game").sees("(3) quit game");
    becomes("paused");
    pty.send("1").no_longer_sees("resume game");
    becomes("playing");
    pty.send(ESC)
        .sees("resume game")
        .send("3")
        .sees("really want to quit")
        .send("n2")
        .sees("new game (5x5)")
        .send("2")
        .sees("classic-2");
    assert_eq!(home.state()["board"].as_array().unwrap().len(), 5);
}

#[test]
fn toasts_tell_of_points_a_new_best_and_a_blocked_move() {
    let home = home();
    home.write(home.data("highscores.txt"), "TOM 2\n");
    playing(&home, SEVEN).send(LEFT).sees("score +4").sees("New best!").no_longer_sees("score +4");
    playing(&home, &["--board", "2 ./. ."])
        .send(LEFT)
        .sees("Can't move left; try right or down")
        .no_longer_sees("Can't");
}

#[test]
fn a_move_from_the_shell_is_animated() {
    let home = home();
    let mut pty = playing(&home, &["--seed", "1", "--board", ". . . 512/. . . ./. . . ./. . . ."]);
    let (mut places, drawn) = (Vec::new(), pty.bytes.len());
    let moved = home.json(&["move", "left"]);
    pty.sees_game(&moved);
    // Goes through what was written byte by byte, so that no frame is missed.
    let mut parser = vt100::Parser::new(24, 80, 0);
    parser.process(&pty.bytes[..drawn]);
    for byte in &pty.bytes[drawn..] {
        parser.process(&[*byte]);
        let row = parser.screen().rows(0, 52).nth(3).unwrap();
        places.extend(row.find("512"));
    }
    assert!(
        places.iter().any(|place| (places[places.len() - 1] + 1..places[0]).contains(place)),
        "{places:?}"
    );
}

#[test]
fn keys_are_rebound_in_the_config() {
    let home = Home::new();
    home.configure(
        "digits = \"text\"\nconfirm_assist = false\n[keys]\nleft = [\"Q\", \"home\"]\nundo = \"backspace\"\n",
    );
    let mut pty = playing(&home, SEVEN);
    let start = home.state();
    pty.send("aq").sees_game(&reference(SEVEN, "l")).send("\x7f").sees_game(&start);
    pty.send("\x1b[1~").sees("moves 1 ").send("?").sees("left q home right → d l");
}
