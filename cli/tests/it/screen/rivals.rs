//! The clock, records, the daily game and races, on the screen.

use twenty48_test_support::{DOWN, ESC, FOCUS_LOST, LEFT, Pty};

use super::{SEVEN, home, playing};
use crate::race::{friends_export, letters, short_win};
use crate::records::{NOON_MS, game, moves_to};

#[test]
fn a_new_tile_is_shown_against_the_best_time_and_the_ending_lists_it() {
    let (mut home, good) = (home(), game(1, 100));
    home.set_clock("2027-01-12T10:00Z");
    let count = moves_to(&good, 128);
    home.store_game(1, &good, "new", NOON_MS, 2000);
    home.store_game(2, &game(1, count as usize - 1), "new", NOON_MS, 1000);
    let clock = |seconds: u64| format!("{}:{:02}", seconds / 60, seconds % 60);
    let mut pty = Pty::open(&home, &["attach", "2"]);
    pty.sees(&format!("time {}", clock(count - 1)));
    // The gap before this move is a pause.
    home.ok(&["move", good.played()[count as usize - 1].word()]);
    pty.sees(&format!("128 in {}, {} ahead", clock(count - 1), clock(count + 1)));
    home.ok(&["finish"]);
    pty.sees("Game over").no_longer_sees("ahead").sees(&format!("128 in {}", clock(count - 1)));
    pty.send(ESC)
        .click("(o) settings")
        .click("show the time")
        .sees("off ")
        .send(ESC)
        .no_longer_sees("Settings");
    pty.click("(1) resume game").sees("(v) review");
    assert!(!pty.has("time") && !pty.has("128 in"), "{}", pty.text());
}

#[test]
fn highscores_and_records_lead_to_a_replay_and_to_a_race() {
    let home = home();
    home.write(home.data("highscores.txt"), "TOM 42000\n");
    home.replay(&game(1, 100), &["--name", "lunch"]);
    home.ok(&["finish"]);
    let mut pty = Pty::open(&home, &[]);
    pty.click("(t) statistics")
        .click("(2) highscores")
        .sees("tile 128")
        .send("\r")
        .sees("The game of this score is not here");
    pty.send(DOWN).send("\r").sees("/100").send("q").sees("Highscores 4x4");
    pty.click("(3) records")
        .sees("fewest moves to 128")
        .send("\r")
        .sees("/100")
        .send("q")
        .sees("Records 4x4");
    pty.click("(c) race").sees("You lunch recorded");
}

#[test]
fn restarting_the_daily_offers_a_second_try_and_the_history_opens_a_day() {
    let home = home();
    let first = home.json(&["daily", "--date", "2025-01-07"]);
    let mut pty = Pty::open(&home, &[]);
    pty.sees("Daily 2025-01-07");
    home.ok(&["move", "ldru"]);
    pty.sees("moves 4")
        .send("r")
        .sees("unranked second try")
        .send("y")
        .no_longer_sees("second try")
        .sees("unranked")
        .sees_game(&first);
    pty.send(ESC)
        .click("(t) statistics")
        .click("(4) daily games")
        .sees("The next daily game begins")
        .send("\x1b[F")
        .sees("played later");
    pty.send("\x1b[H").send(DOWN).send("\r").sees("top 5");
    assert!(home.state()["daily"].as_str() > Some("2026"));
}

#[test]
fn two_people_race_in_two_terminals_also_after_the_daemon_dies() {
    let home = home();
    let mut ann = Pty::open(&home, &["new", "--name", "ann", "--attach", "--seed", "7"]);
    ann.sees("moves 0");
    let mut bob = Pty::open(&home, &["race", "ann"]);
    bob.sees("You ann live");
    ann.send(LEFT).sees("moves 1 ");
    bob.sees("score 0 moves 0 score 4 moves 1").sees("4 points behind").send(LEFT).sees("level");
    home.kill_daemon();
    ann.send("s").sees("moves 2 ");
    bob.sees("moves 2");
    assert!(ann.has("top 5") && home.state()["moves"] == 1);
    bob.hang_up();
    let mut bob = Pty::open(&home, &[]);
    bob.sees("You ann live");
    home.ok(&["delete", "ann", "--yes"]);
    bob.sees("unranked").sees_game(&home.state());
}

#[test]
fn a_race_ticks_from_the_first_move_until_it_is_paused_and_tells_its_result() {
    let (home, won) = (home(), short_win());
    let mut pty = playing(&home, SEVEN);
    home.ok(&["race", &home.write("friend.txt", friends_export(&won, 50_000))]);
    pty.sees("Zoë O'Neil; 2 recorded").sees("begins with your first move");
    assert_eq!(home.state()["race"]["clock_ms"], 0);
    let moves = letters(&won);
    home.ok(&["move", &moves[..1]]);
    pty.sees("time 0:0").no_longer_sees("time 0:00").send(FOCUS_LOST).sees("Paused");
    home.ok(&["move", &moves[1..]]);
    pty.sees("Want to keep going?").sees("You reached 32 first.").send("n").exits_cleanly();
    assert!(pty.has("You reached 32 first, by") && pty.has("You both scored"), "{}", pty.text());
}

#[test]
fn ctrl_z_pauses_a_race_until_the_player_resumes_it() {
    let home = home();
    home.store_game(1, &game(1, 100), "new", NOON_MS, 2000);
    let mut pty = Pty::run(&home, &["bash", "--norc"], 80, 24);
    pty.send("2048 race 1\n").sees("recorded").send("\x1a").sees("Stopped");
    assert_eq!(home.state()["status"], "paused");
    pty.send("fg\n").sees("Paused").send("p").no_longer_sees("Paused");
    assert_eq!(home.state()["status"], "playing");
}
