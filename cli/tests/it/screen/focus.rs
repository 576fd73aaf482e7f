//! Where the cursor rests, for screen readers.

use super::{SEVEN, home, playing};
use twenty48_test_support::{DELETE, DOWN, ESC, Pty, RIGHT};

/// Waits until the text from the cursor on begins with `words`.
#[track_caller]
fn cursor_rests_on<'a>(pty: &'a mut Pty, words: &str) -> &'a mut Pty {
    pty.until(&format!("the cursor on {words}"), |pty| {
        let (row, col) = pty.screen().cursor_position();
        pty.screen().contents_between(row, col, row, 80).trim_start().starts_with(words)
    })
}

#[test]
fn the_cursor_and_a_marker_follow_the_focus() {
    let home = home();
    home.ok(&["new", "--name", "older"]);
    let mut pty = playing(&home, SEVEN);
    cursor_rests_on(&mut pty, "score");
    cursor_rests_on(pty.send(ESC), "▸(1) resume game");
    cursor_rests_on(pty.send(DOWN), "▸(2) new game");
    cursor_rests_on(pty.send("s"), "▸*classic-2");
    cursor_rests_on(pty.send(DOWN), "▸ older");
    cursor_rests_on(pty.send(RIGHT), "▸(e) edit name");
    cursor_rests_on(pty.send(DELETE), "Delete older");
}

#[test]
fn the_cursor_and_a_marker_follow_the_chosen_pawn() {
    let home = home();
    for (options, [first, second]) in
        [(&["cold"][..], ["▸(a)", "▸(b)"]), (&["cold", "--simple"], ["▸a", "▸b"])]
    {
        let mut pty = playing(&home, options);
        cursor_rests_on(pty.send(RIGHT), first);
        cursor_rests_on(pty.send(RIGHT), second);
    }
}
