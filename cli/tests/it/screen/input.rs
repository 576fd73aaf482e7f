//! Only keys that a person pressed may act.

use std::time::Duration;

use nix::sys::signal::{Signal, kill};
use serde_json::json;

use super::{SEVEN, home, playing};
use twenty48_test_support::{ESC, LEFT, Pty};

fn pasted(text: &str) -> String {
    format!("\x1b[200~{text}\x1b[201~")
}

#[test]
fn a_paste_or_a_reply_of_the_terminal_does_nothing_to_the_game() {
    let home = home();
    let mut pty = playing(&home, SEVEN);
    assert!(pty.screen().bracketed_paste());
    pty.send(LEFT).sees("moves 1 ");
    let before = home.state();
    for text in ["Wednesday", "try", "today", "qy\r\x03\x1b[D", &"wasd".repeat(5000)] {
        pty.send(&pasted(text));
    }
    pty.send("\x1b]11;rgb:dada/adad/dddd\x07\x1bP1+r544e=787465726d\x1b\\\x1b[?1007;1$y");
    pty.send("?").sees("A move slides");
    assert_eq!(home.state(), before);
}

#[test]
fn a_name_field_takes_the_first_line_of_a_paste_as_text() {
    let home = home();
    let mut pty = playing(&home, SEVEN);
    pty.send(ESC).sees("saved games").send("se").sees("new name");
    pty.send(&pasted("\nWednes\x07day\tgame\rdy\r")).sees("Wednesday game").sees("new name");
    pty.send("!\r").no_longer_sees("new name");
    assert_eq!(home.state()["name"], "Wednesday game!");
}

#[test]
fn an_arrow_that_a_slow_link_splits_is_a_move() {
    let home = home();
    let mut pty = playing(&home, SEVEN);
    pty.send(ESC);
    // This is the delay of the link, and no wait for anything.
    std::thread::sleep(Duration::from_millis(50));
    pty.send("[D").sees("moves 1 ");
    // This one is so slow that the menu opens first.
    pty.send(ESC).sees("resume game").send("OB").sees("moves 2 ").no_longer_sees("resume game");
    assert!(home.ok(&["export"]).contains(" ld;"));
    assert_eq!(home.json(&["list", "--all"]).as_array().unwrap().len(), 1);
}

#[test]
fn escdelay_sets_how_long_esc_waits_for_the_rest() {
    let mut home = home();
    home.env.insert("ESCDELAY", "20000".into());
    let mut pty = playing(&home, SEVEN);
    pty.send(ESC);
    std::thread::sleep(Duration::from_millis(900));
    pty.send("[D").sees("moves 1 ");
    assert!(!String::from_utf8_lossy(&pty.bytes).contains("resume game"));
}

#[test]
fn under_tmux_esc_and_a_quick_key_both_count() {
    let mut home = home();
    home.env.insert("TMUX", "/nowhere,1,0".into());
    home.stand_in("tmux", "echo 500");
    playing(&home, SEVEN).send("\x1bs").sees("Saved games");
}

#[test]
fn under_a_tmux_with_a_short_escape_time_alt_is_ignored() {
    let mut home = home();
    home.env.insert("TMUX", "/nowhere,1,0".into());
    home.stand_in("tmux", "test \"$3\" = escape-time && echo 10");
    let mut pty = playing(&home, SEVEN);
    pty.send("\x1b[1;3D\x1bsp").sees("Paused").sees("moves 0");
    assert!(!String::from_utf8_lossy(&pty.bytes).contains("resume game"));
}

#[test]
fn without_the_mouse_the_wheel_is_not_turned_into_arrows() {
    let home = home();
    home.configure("mouse = false");
    let mut pty = playing(&home, SEVEN);
    assert_eq!(pty.last_setting_of_mode(1007), Some('l'));
    pty.send("\x03").exits_cleanly();
    assert_eq!(pty.last_setting_of_mode(1007), Some('r'));
}

#[test]
fn the_modes_are_set_again_after_a_stop_in_which_a_shell_reset_them() {
    let home = home();
    let mut pty = playing(&home, SEVEN);
    let settings = |pty: &Pty| String::from_utf8_lossy(&pty.bytes).matches("\x1b[?2004h").count();
    kill(pty.pid(), Signal::SIGSTOP).and(kill(pty.pid(), Signal::SIGCONT)).unwrap();
    pty.until("bracketed paste again", |pty| settings(pty) == 2);
}

#[test]
fn keys_work_with_shift_in_other_layouts_and_in_modes_that_were_left_on() {
    let home = home();
    for keys in [
        "\x1b[1;2D\x1b[1;2B\x1b[1;2C\x1b[1;2A",
        "фЫвц",
        "\x1b[97u\x1b[97;1:3u\x1b[1;129B\x1b[27;2;68~\u{9b}A",
    ] {
        let mut pty = playing(&home, SEVEN);
        pty.send(keys).sees("moves 4 ");
        assert!(home.ok(&["export"]).contains(" ldru;"), "{keys:?}");
        pty.send("й").sees("really want to quit").send("т").no_longer_sees("really want to quit");
        pty.send("йн").exits_cleanly();
    }
}

#[test]
fn a_letter_that_the_config_binds_is_not_taken_for_the_key_in_its_place() {
    let home = home();
    home.configure("[keys]\ndown = \"ф\"");
    playing(&home, SEVEN).send("ф").sees("moves 1 ");
    assert_eq!(home.state()["board"][3][3], json!(2));
}

#[test]
fn ctrl_l_repaints_what_another_program_wrote_over() {
    let home = home();
    let mut pty = playing(&home, SEVEN);
    home.shell(&format!("printf '\\033[Hwall was here' > /proc/{}/fd/1", pty.pid())).exits(0);
    pty.sees("wall was here").send("\x0c").no_longer_sees("wall was here").sees_game(&home.state());
}
