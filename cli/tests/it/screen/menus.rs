//! The menus, by key and by mouse.

use serde_json::json;

use super::{SEVEN, home, playing};
use crate::highscores::FAMILY;
use twenty48_test_support::{DELETE, DOWN, ESC, Home, Pty, RIGHT, UP, eventually};

#[test]
fn a_click_starts_a_game_and_a_drag_moves() {
    let home = home();
    let mut pty = Pty::open(&home, &[]);
    pty.click("new game (4x4)").sees("classic-1");
    assert_ne!(pty.screen().mouse_protocol_mode(), vt100::MouseProtocolMode::None);
    home.ok(&["new", "--board", "2 . . ./. . . ./. . . ./. . . ."]);
    pty.sees("classic-2").send("\x1b[<0;10;5M\x1b[<32;14;5M\x1b[<32;30;6M\x1b[<0;30;6m").sees("moves 1 ");
    assert_eq!(home.state()["board"][0][3], 2);
    // The older encoding, without a report of the way.
    pty.send("\x1b[M *%\x1b[M#*/").sees("moves 2 ");
    assert_ne!(home.state()["board"][3][3], 0);
    pty.click("(u) undo")
        .sees("moves 1 ")
        .click("(esc) menu")
        .click("(3) quit game")
        .click("(y) yes")
        .exits_cleanly();
}

#[test]
fn arrows_and_enter_choose_and_arrows_with_ctrl_or_alt_choose_nothing() {
    let home = home();
    let mut pty = Pty::open(&home, &[]);
    pty.sees("new game").send("\x1b[1;5C\x1b[1;3C\x1bOc\x1b[15~\x1b[3$");
    pty.send(&[DOWN, DOWN, UP, "\r"].concat()).sees("classic-1");
    assert_eq!(home.state()["board"].as_array().unwrap().len(), 5);
    pty.send("\x1b[1;5C\x1b[1;3D\x1bd\x1b\x1b[Cp").sees("Paused").sees("moves 0");
    assert!(!pty.has("resume game"));
}

#[test]
fn the_browser_previews_renames_deletes_and_resumes() {
    let home = home();
    home.ok(&["new", "--name", "old", "--board", "4096 ./. ."]);
    home.ok(&["new", "--name", "spare", "--board", "512 ./. ."]);
    let mut pty = playing(&home, &["--name", "now"]);
    pty.send(ESC).sees("saved games").send("s").sees("*now").send(DOWN).sees("512").send(DOWN).sees("4096");
    pty.send("espare\r")
        .sees("already named")
        .send("\x15%s 日本\r")
        .sees("%s 日本")
        .no_longer_sees("new name");
    pty.click("spare")
        .sees("512")
        .send(DELETE)
        .sees("Delete spare, and keep it in the trash for 30 days? y/n")
        .send("y")
        .no_longer_sees("spare");
    pty.sees("4096").send("\r").sees("unranked");
    assert_eq!(home.state()["name"], "%s 日本");
    assert_eq!(home.json(&["list"]).as_array().unwrap().len(), 2);
}

#[test]
fn the_trash_restores_and_deletes_for_good() {
    let home = home();
    home.shell("2048 new --name spare && 2048 new --name old --board '4096 ./. .'").exits(0);
    home.shell("2048 delete old --yes && 2048 delete spare --yes").exits(0);
    let mut pty = Pty::open(&home, &[]);
    pty.click("saved games").click("(3) trash").sees("deleted just now").send("\x7f");
    pty.sees("Delete spare for good? y/n")
        .send("y")
        .sees("4096")
        .send("\r")
        .sees("Restored old")
        .sees("Saved games");
    pty.send("3").sees("The trash is empty");
    assert_eq!(home.json(&["list", "--all"]).as_array().unwrap().len(), 1);
}

#[test]
fn settings_are_written_to_the_config_with_its_comments_kept() {
    let home = Home::new();
    home.configure("# Mine\r\ntheme = \"ember\"  # warm\r\n\r\n[keys]\r\nhint = \"x\" # handy\r\n");
    let mut pty = Pty::open(&home, &[]);
    pty.sees("settings")
        .send("o")
        .sees("‹ ember ›")
        .send(RIGHT)
        .sees("‹ paper ›")
        .send("48Ann\r")
        .sees("player: Ann");
    let expected = "# Mine\r\ntheme = \"paper\"  # warm\r\nmouse = false\r\nplayer = \"Ann\"\r\n\r\n[keys]\r\nhint = \"x\" # handy\r\n";
    assert_eq!(std::fs::read_to_string(home.config_file()).unwrap(), expected);
    assert_eq!(pty.screen().mouse_protocol_mode(), vt100::MouseProtocolMode::None);
}

#[test]
fn highscores_statistics_and_help_open_from_the_menu() {
    let home = home();
    home.write(home.data("highscores.txt"), FAMILY);
    home.write(home.data("highscores-snake.txt"), "KAA 990\n");
    home.ok(&["new", "--seed", "7"]);
    home.play_out();
    let mut pty = Pty::open(&home, &[]);
    pty.click("statistics").sees("1 game, 0 won").click("(2) highscores").sees("2 LILLY 34000");
    pty.send("\t").sees("Records 4x4").send("2.").sees("Highscores snake").sees("KAA 990");
    pty.send(ESC).sees("quit game").send("?").sees("A move slides every tile");
}

#[test]
fn an_empty_tab_says_how_to_fill_it() {
    let home = home();
    let mut pty = Pty::open(&home, &[]);
    pty.sees("statistics").send("t");
    for (key, words) in
        [("1", "Play one to its end"), ("2", "Play a game to its end"), ("3", "yet"), ("4", "Choose a day")]
    {
        pty.send(key).sees(words);
    }
}

#[test]
fn the_chooser_says_what_a_game_is_and_starts_cold_against_the_computer() {
    let home = home();
    let mut pty = Pty::open(&home, &[]);
    pty.sees("other games").send("g").sees("go home.");
    assert!(!pty.text().contains('…'), "{}", pty.text());
    pty.send("4").sees("‹ computer ›").send("n").sees("Your move");
    assert!(home.ok(&["export"]).contains("vs: computer"));
}

#[test]
fn the_chooser_offers_only_the_sizes_that_fit() {
    let home = home();
    let mut pty = Pty::run(&home, &["2048"], 50, 18);
    pty.sees("other games")
        .send("g3")
        .sees("‹ 14x22 ›")
        .send("5")
        .sees("‹ 6x8 ›")
        .send("6")
        .sees("‹ 13 ›")
        .send("n");
    pty.sees("Press an arrow to start");
    assert_eq!(home.state()["size"], json!([6, 8]));
    assert!(home.ok(&["export"]).contains("speed: 13;"));
}

#[test]
fn a_game_from_the_shell_takes_over_the_menu() {
    let home = home();
    let mut pty = Pty::open(&home, &[]);
    pty.sees("quit game");
    let moved = home.json(&["move", "ldru"]);
    pty.sees_game(&moved);
}

#[test]
fn attach_makes_a_game_current_and_resumes_it() {
    let home = home();
    drop(playing(&home, SEVEN));
    home.ok(&["new"]);
    let mut pty = Pty::open(&home, &["attach", "classic-1"]);
    pty.sees("? help");
    eventually("it is current and playing", || {
        home.ok(&["show", "--format", "{id} {status}"]) == "1 playing\n"
    });
}
