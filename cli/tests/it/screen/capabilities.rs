//! Colours and glyphs on the terminals that people have.

use vt100::Color;

use super::{home, playing};
use twenty48_test_support::{Home, Pty, eventually};

const EXACT: Color = Color::Rgb(0xc6, 0x0c, 0x1c);
const INDEXED: Color = Color::Idx(160);
const BASIC: Color = Color::Idx(1);
const NONE: Color = Color::Default;

/// `variables` are words such as `TERM=xterm`.
fn home_with(variables: &'static str, config: &str) -> Home {
    let mut home = home();
    home.configure(&format!("digits = \"text\"\n{config}"));
    for (name, value) in variables.split_whitespace().filter_map(|word| word.split_once('=')) {
        home.env.insert(name, value.into());
    }
    home
}

fn color_behind(pty: &mut Pty, text: &str) -> Color {
    let screen = pty.sees(text).text();
    let place = |(row, line): (usize, &str)| Some((row, line[..line.find(text)?].chars().count()));
    let (row, col) = screen.lines().enumerate().find_map(place).unwrap();
    pty.screen().cell(row as u16, col as u16).unwrap().bgcolor()
}

#[test]
fn the_front_end_and_show_choose_the_same_colours() {
    for (variables, config, expected) in [
        ("TERM=xterm-256color", "", INDEXED),
        ("TERM=xterm-256color COLORTERM=truecolor", "", EXACT),
        ("TERM=xterm COLORTERM=24bit", "", EXACT),
        ("TERM=xterm", "", BASIC),
        ("TERM=xterm XTERM_VERSION=XTerm(379)", "", INDEXED),
        ("TERM=screen STY=1.x XTERM_VERSION=XTerm(379)", "", BASIC),
        ("TERM=xterm COLORTERM=24bit", "[tiles]\n64 = \"#123456\"", Color::Rgb(0x12, 0x34, 0x56)),
        ("TERM=xterm-256color", "[tiles]\n64 = \"#0000FF\"", Color::Idx(21)),
        ("TERM=xterm-256color", "[tiles]\n32 = \"#0000FF\"", INDEXED),
        ("TERM=tmux-256color COLORTERM=truecolor", "", EXACT),
        ("TERM=screen TMUX=x COLORTERM=truecolor", "", EXACT),
        ("TERM=screen-256color COLORTERM=truecolor", "", INDEXED),
        ("TERM=xterm-256color STY=1.x COLORTERM=truecolor", "", INDEXED),
        ("TERM=screen STY=1.x TMUX=x COLORTERM=truecolor", "", BASIC),
        ("TERM=linux COLORTERM=truecolor", "", BASIC),
        ("TERM=vt100 COLORTERM=truecolor", "", NONE),
        ("TERM=xterm-nonesuch", "", INDEXED),
        ("TERM=xterm-nonesuch COLORTERM=truecolor", "", EXACT),
        ("TERM=xterm-nonesuch NO_COLOR=1", "", NONE),
        ("TERM=xterm-256color CLICOLOR=0", "", NONE),
        ("TERM=xterm-256color CLICOLOR=0 CLICOLOR_FORCE=1", "", INDEXED),
        ("TERM=xterm-256color NO_COLOR=1 CLICOLOR_FORCE=1", "", NONE),
        ("TERM=vt100 CLICOLOR_FORCE=1", "", BASIC),
        ("TERM=xterm-256color", "theme = \"mono\"", NONE),
        ("TERM=xterm-256color COLORTERM=truecolor", "colors = 256", INDEXED),
        ("TERM=xterm-256color COLORTERM=truecolor", "colors = \"8\"", BASIC),
        ("TERM=xterm-256color", "colors = \"none\"", NONE),
        ("TERM=xterm", "colors = \"256\"", INDEXED),
        ("TERM=screen STY=1.x", "colors = \"truecolor\"", EXACT),
    ] {
        let home = home_with(variables, config);
        let mut front_end = playing(&home, &["--board", "64 ./. ."]);
        let found = [&mut front_end, &mut Pty::open(&home, &["show"])].map(|pty| color_behind(pty, "64"));
        assert_eq!(found, [expected; 2], "{variables} {config}");
    }
}

#[test]
fn a_pipe_gets_colour_only_by_force() {
    for (variables, config, has_color) in [
        ("CLICOLOR=1", "colors = 256", false),
        ("CLICOLOR_FORCE=0", "", false),
        ("CLICOLOR_FORCE=1", "", true),
        ("CLICOLOR_FORCE=1 TERM=dumb", "", true),
    ] {
        let home = home_with(variables, config);
        assert_eq!(home.ok(&["show"]).contains('\x1b'), has_color, "{variables}");
        assert!(!home.ok(&["show", "--color", "never"]).contains('\x1b'));
        assert!(!home.ok(&["show", "--json"]).contains('\x1b'));
    }
}

#[test]
fn an_unknown_terminal_plays_with_keys_and_mouse_and_is_left_as_it_was() {
    let home = home_with("TERM=xterm-nonesuch", "");
    let mut pty = playing(&home, &["--seed", "7"]);
    pty.send("\x1b[D").sees("moves 1 ").sees_game(&home.state());
    pty.click("(esc) menu").click("(3) quit game").send("y").exits_cleanly();
}

#[test]
fn a_program_that_the_front_end_starts_gets_the_users_own_variables() {
    let home = home_with("TERM=xterm-256color COLORTERM=truecolor", "sound = true");
    home.stand_in(
        "pw-play",
        "echo \"$TERM ${TERMINFO-unset}\" > \"$HOME/part\"; mv \"$HOME/part\" \"$HOME/seen\"; exec sleep 60",
    );
    let mut pty = playing(&home, &["thermal"]);
    eventually("the player has started", || home.path("home/seen").exists());
    assert_eq!(std::fs::read_to_string(home.path("home/seen")).unwrap(), "xterm-256color unset\n");
    pty.send("\x03").exits_cleanly();
}

#[test]
fn a_direct_colour_entry_is_used_as_it_is() {
    let home = home_with("TERM=xterm-direct", "");
    assert_eq!(
        home.shell("infocmp").code,
        0,
        "this test needs the terminfo entry xterm-direct, of ncurses-term"
    );
    home.ok(&["new", "thermal"]);
    let has = |pty: &Pty, sequence: &str| String::from_utf8_lossy(&pty.bytes).contains(sequence);
    Pty::open(&home, &[])
        .until("the reactor's colours", |pty| has(pty, "48:2::15:23:42m") && has(pty, "48:2::59:130:246m"));
}

#[test]
fn a_locale_category_that_is_not_installed_changes_nothing() {
    let home = home_with("LC_TIME=xx_XX.UTF-8", "");
    playing(&home, &["--name", "Zoë"]).sees("Zoë").sees("▄▄▄▄").sees_game(&home.state());
}

#[test]
fn a_terminal_without_utf8_gets_plain_ascii() {
    for variables in ["LANG=xx_XX.UTF-8", "LC_ALL=C", "TERM=vt100"] {
        let home = home_with(variables, "");
        let mut pty = playing(&home, &["--name", "Zoë"]);
        pty.sees("Zo?").send("asdw?").sees("A move slides");
        assert!(pty.bytes.is_ascii(), "{variables}");
    }
}

#[test]
fn the_config_chooses_the_glyphs_and_names_keep_their_letters() {
    let home = home_with("", "glyphs = \"ascii\"");
    let mut pty = playing(&home, &["snake", "--name", "Zoë"]);
    pty.sees("Zoë").send("?").sees("Steer the snake");
    assert!(String::from_utf8_lossy(&pty.bytes).replace('ë', "").is_ascii());
    assert!(home.ok(&["show"]).replace('ë', "").is_ascii());

    for variables in ["LANG=xx_XX.UTF-8", "LANG=C", "LANG=", "LC_ALL=POSIX COLORTERM=truecolor"] {
        playing(&home_with(variables, "glyphs = \"unicode\""), &["snake"]).sees("┏━━━");
    }
}

#[test]
fn the_linux_console_gets_only_the_lines_that_its_font_has() {
    let home = home_with("TERM=linux", "");
    let mut pty = playing(&home, &["--board", "2 4/8 ."]);
    assert!(!pty.sees("┌───").text().contains(['╭', '━', '┏']));
}
