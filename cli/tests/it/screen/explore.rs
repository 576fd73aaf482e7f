//! The scratch board.

use serde_json::json;
use twenty48_test_support::{DELETE, DOWN, Home, LEFT, Pty, RIGHT};

use super::home;
use crate::review::FULL_TOP_ROW;

/// Waits for the chances that the command gives for a board.
#[track_caller]
fn sees_chances<'a>(pty: &'a mut Pty, home: &Home, board: &str) -> &'a mut Pty {
    for rating in home.json(&["hint", "--chance", "--board", board])["ratings"].as_array().unwrap() {
        pty.sees(&format!(
            "{} {:.0}%",
            rating["move"].as_str().unwrap(),
            100.0 * rating["chance"].as_f64().unwrap()
        ));
    }
    pty
}

#[test]
fn moves_are_tried_and_taken_back_with_the_chances_of_hint_and_nothing_is_stored() {
    let home = home();
    let mut pty = Pty::open(&home, &["explore", "--board", FULL_TOP_ROW]);
    sees_chances(&mut pty, &home, FULL_TOP_ROW).send(DOWN).sees("up ");
    sees_chances(pty.send("ru").no_longer_sees("up "), &home, FULL_TOP_ROW).send("q").exits_cleanly();
    assert_eq!(home.json(&["list", "--all"]), json!([]));
}

#[test]
fn tiles_are_placed_changed_and_removed_and_the_position_is_kept_as_an_unranked_game() {
    let home = home();
    let mut pty = Pty::open(&home, &["explore", "--board", "64 8 ./. . 4"]);
    pty.sees("(i) set tiles").send(&["i+", RIGHT, "-", RIGHT, "++", DOWN, DELETE, "\r"].concat());
    sees_chances(&mut pty, &home, "128 4 4/. . .").send("n").sees("unranked");
    assert_eq!(home.state()["board"], json!([[128, 4, 4], [0, 0, 0]]));
}

#[test]
fn dealing_again_gives_the_last_move_another_tile() {
    let home = home();
    let mut pty = Pty::open(&home, &["explore", "--board", "128 64/. 32"]);
    // Only one cell is free after the move, so its tile is a 2 or a 4.
    let new_tile = |pty: &Pty| [2, 4].into_iter().find(|tile| pty.has(&format!(" 32 {tile} ")));
    pty.sees("deal again").send(LEFT).until("a new tile", |pty| new_tile(pty).is_some());
    let first = new_tile(&pty);
    pty.send("r").until("the other tile", |pty| new_tile(pty).is_some() && new_tile(pty) != first);
}

#[test]
fn an_unfinished_game_shows_no_chance_until_the_player_agrees_to_be_assisted() {
    let home = home();
    home.shell("2048 new --seed 7 && 2048 move ldru").exits(0);
    let mut pty = Pty::open(&home, &["explore"]);
    assert!(!pty.sees("Explore it anyway?").has("%"));
    pty.send("n").exits_cleanly();
    assert_eq!(home.state()["assisted"], false);
    Pty::open(&home, &["explore", "classic-1"])
        .sees("anyway?")
        .send("y")
        .sees("100%")
        .send("asdwq")
        .exits_cleanly();
    assert_eq!([&home.state()["assisted"], &home.state()["moves"]], [&json!(true), &json!(4)]);
}

#[test]
fn a_lost_position_of_a_file_is_kept_only_once_a_move_is_taken_back() {
    let (home, friend) = (home(), Home::new());
    friend.play_out();
    home.write("game.txt", friend.ok(&["export"]));
    let mut pty = Pty::open(&home, &["explore", "game.txt"]);
    pty.sees("No move is left.").send("n").sees("Take one back first");
    assert_eq!(home.json(&["list", "--all"]), json!([]));
    pty.send("un").sees("unranked");
    assert_eq!(home.state()["board"], friend.json(&["undo"])["board"]);
}

#[test]
fn snake_has_no_tiles_to_explore_and_plays_on_from_its_replay() {
    let home = home();
    home.shell("2048 new snake --seed 1 && 2048 move up up left").exits(0);
    assert_eq!(Pty::open(&home, &["explore"]).sees("only a game of tiles").exit_code(), Some(2));
    Pty::open(&home, &["replay"]).sees("move 3/3").send(LEFT).sees("move 2/3").send("n").sees("snake-2");
    assert_eq!(home.state()["moves"], 2);
}
