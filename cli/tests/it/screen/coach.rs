//! The coach and replays.

use super::{SEVEN, home, playing};
use serde_json::Value;
use twenty48_test_support::{DOWN, ESC, LEFT, Pty, RIGHT, Running, UP};

use crate::practice::make_mistake;
use crate::review::FULL_TOP_ROW;

#[test]
fn a_hint_shows_and_autoplay_runs_until_any_key() {
    let home = home();
    let mut pty = playing(&home, SEVEN);
    pty.send("i").sees("separate highscore table").send("y");
    pty.sees("The coach says: ").sees(&format!(
        "The coach says: {}",
        home.json(&["hint", "--chance"])["for_person"].as_str().unwrap()
    ));
    pty.sees(", which ").sees("move chance").sees("100%").sees("Nothing is at");
    pty.send("o")
        .sees("Playing by itself")
        .no_longer_sees("moves 0")
        .send("x")
        .no_longer_sees("Playing by itself");
    pty.sees_game(&home.state());
}

#[test]
fn auto_in_one_terminal_is_watched_and_stopped_in_another() {
    let home = home();
    let mut pty = playing(&home, &["--size", "6", "--goal", "8"]);
    let auto = Running::start(&mut home.command(&["auto", "--json"]));
    pty.sees("Playing by itself")
        .until("a later move", |_| home.state()["moves"].as_u64() > Some(20))
        .send("x")
        .sees("? help");
    let last = auto.end().exits(0).json();
    pty.sees(&format!("moves {} ", last["played"]));
}

#[test]
fn the_review_opens_the_replay_at_a_blunder_and_that_position_can_be_kept() {
    let home = home();
    let mut pty = playing(&home, SEVEN);
    home.play_out();
    let review = home.json(&["review"]);
    let blunder = &review["mistakes"][0];
    let (number, word) =
        (blunder["number"].as_u64().unwrap(), |field: &str| blunder[field].as_str().unwrap().to_owned());
    pty.click("(esc) skip").click("(v) review").sees("Review of classic-1").sees(&format!(
        "{} {:.0}%, {} {:.0}%",
        word("played"),
        100.0 * blunder["chance"].as_f64().unwrap(),
        word("better"),
        100.0 * blunder["better_chance"].as_f64().unwrap()
    ));
    pty.send("\x1b[H\r")
        .sees(&format!("move {}/", number - 1))
        .sees(&format!("{} was better", word("better")));
    pty.send("x").sees("Exploring").send("n").sees("classic-2");
    assert_eq!(home.state()["board"], blunder["board"]);
}

#[test]
fn a_replay_of_a_file_plays_steps_seeks_and_changes_nothing() {
    let home = home();
    home.shell("2048 new --seed 7 && 2048 move ldruldru && 2048 export > game.txt").exits(0);
    let before = home.state();
    let mut pty = Pty::open(&home, &["replay", "game.txt"]);
    pty.sees("game.txt")
        .send("++")
        .sees("move 8/8 15/s")
        .send(LEFT)
        .sees("move 7/8")
        .send("\x1b[H")
        .sees("move 0/8");
    pty.send(RIGHT).sees("move 1/8").send("q").exits_cleanly();
    assert_eq!(home.state(), before);
    assert_eq!(
        Pty::open(&home, &["replay", "nothing"]).sees("no game 'nothing', and no such file").exit_code(),
        Some(1)
    );
}

#[test]
fn autoplay_ends_when_another_game_takes_the_screen() {
    let home = home();
    let mut pty = playing(&home, SEVEN);
    pty.click("o auto").click("(y) yes").sees("Playing by itself").no_longer_sees("moves 0");
    home.ok(&["new", "--seed", "7"]);
    pty.sees("classic-2").send(LEFT).sees("moves 1 ");
    assert_eq!(home.json(&["show", "--game", "1"])["status"], "paused");
}

#[test]
fn long_work_shows_its_progress_on_a_terminal() {
    let home = home();
    home.ok(&["new", "--size", "8"]);
    let moves = home.json(&["move", &"ldru".repeat(20_000)])["moves"].take();
    Pty::open(&home, &["review", "--yes"]).sees("Reviewing [").sees(&format!("/{moves}, "));
}

#[test]
fn a_replay_shows_the_ratings_and_goes_from_mistake_to_mistake() {
    let home = home();
    home.ok(&["new", "--seed", "7"]);
    home.play_out();
    home.shell("2048 export --as vrs > game.vrs").exits(0);
    let mistakes = home.json(&["review"])["mistakes"].take();
    let place = |index: usize| format!("move {}/", mistakes[index]["number"].as_u64().unwrap() - 1);
    for source in ["classic-1", "game.vrs"] {
        let mut pty = Pty::open(&home, &["replay", source]);
        pty.sees("move chance").send("\x1b[Hm").sees(&place(0)).sees("was better").send("m").sees(&place(1));
        pty.send("b").sees(&place(0)).send("b").sees("No mistake came before").send("q").exits_cleanly();
    }
}

#[test]
fn an_unfinished_game_gets_no_ratings_until_its_review_is_confirmed() {
    let home = home();
    let mut pty = playing(&home, SEVEN);
    home.ok(&["move", "ldru"]);
    pty.sees("moves 4").send(ESC).click("(s) saved games").click("(p) replay").sees("move 4/4");
    assert!(!pty.has("chance") && !pty.has("mistake"));
    pty.send("q").click("(v) review").sees("Review it");
    assert_eq!(home.state()["assisted"], false);
    pty.send("y").sees("Review of classic-1").send("p").sees("move chance").sees("100%");
    assert_eq!(home.state()["assisted"], true);
}

#[test]
fn practice_grades_a_move_explores_retries_and_leaves_no_game() {
    let home = home();
    let mut pty = Pty::open(&home, &[]);
    pty.click("(l) learn")
        .sees("my own mistakes")
        .send("\x1b[H\r")
        .sees("nothing to practise yet")
        .send(ESC)
        .sees("my own mistakes")
        .send(ESC)
        .sees("(l) learn")
        .send("3")
        .exits_cleanly();
    home.shell(&format!("2048 new --board '{FULL_TOP_ROW}' && 2048 move down && 2048 finish")).exits(0);
    make_mistake(&home, 0, &[]);
    let (games, due) = (home.json(&["list", "--all"]), home.json(&["practice", "--list"]));
    let mut pty = Pty::open(&home, &["practice"]);
    pty.sees("Practice 1 of 2")
        .click(&format!(" {} ", due[0]["better"].as_str().unwrap()))
        .sees("Well done")
        .sees("in 3 days");
    pty.send("\r")
        .sees("Practice 2 of 2")
        .send(UP)
        .sees("Can't move up")
        .send(DOWN)
        .sees("Down: pulls your 1024")
        .sees(&format!("Down {:.0}% ", 100.0 * due[1]["chance"].as_f64().unwrap()))
        .sees("tomorrow");
    pty.send("x").sees("Exploring").send(&[DOWN, UP].concat()).send("q").sees("Practice 2 of 2");
    pty.send("u")
        .sees("What is the best move?")
        .no_longer_sees("comes back")
        .send(DOWN)
        .sees("Down: pulls your 1024");
    assert!(!pty.has("comes back"));
    pty.send("\r").sees("You got 1 of 2").send("q").exits_cleanly();
    assert_eq!(
        [home.json(&["list", "--all"]), home.json(&["practice", "--list"])],
        [games, serde_json::json!([])]
    );
}

#[test]
fn practice_deals_ten_at_a_time_and_says_how_they_went() {
    let home = home();
    for small in 0..12 {
        let board = FULL_TOP_ROW
            .replace("1024", &(1024 << (small / 4)).to_string())
            .replace("16 ", &format!("{} ", 2 << (small % 4)));
        home.shell(&format!("2048 new --board '{board}' && 2048 move down && 2048 finish && 2048 review"))
            .exits(0);
    }
    let mut pty = Pty::open(&home, &["practice"]);
    pty.sees("Practice 1 of 10").send(RIGHT).sees("Well done").send("\r").send(&".".repeat(9));
    pty.sees("You got 1 of 1 right").sees("Still due: 2 positions").send("\r").sees("Practice 1 of 2");
}

#[test]
fn a_key_that_is_typed_before_practice_opens_answers_nothing() {
    let home = home();
    make_mistake(&home, 0, &[]);
    // The shell reads only the first line, and leaves the key to the next program.
    let mut pty = Pty::run(&home, &["sh", "-c", "read line; exec 2048 practice"], 80, 24);
    pty.send("\ns\n").sees("What is the best move?").send("q").exits_cleanly().sees("with: 2048 practice");
    assert_eq!(home.json(&["practice", "--list"])[0]["streak"], Value::Null);
}
