//! The front end, in a pseudo-terminal.

mod capabilities;
mod coach;
mod endings;
mod explore;
mod focus;
mod input;
mod learn;
mod lines;
mod menus;
mod other_games;
mod play;
mod rivals;
mod terminal;

use twenty48_test_support::{Home, Pty};

/// A home whose tiles can be read off the screen.
fn home() -> Home {
    let home = Home::new();
    home.configure("digits = \"text\"\n");
    home
}

/// A front end on a new game.
fn playing(home: &Home, options: &[&str]) -> Pty {
    home.ok(&[&["new"], options].concat());
    let mut pty = Pty::open(home, &[]);
    pty.sees("moves 0");
    pty
}

const SEVEN: &[&str] = &["--seed", "7"];
