//! The keys, buttons and help of 2048.

use std::time::Duration;

use twenty48_shared::config::Binding::*;
use twenty48_shared::games::Size;

use super::declaration::Control::Common;
use super::declaration::Declaration;

pub(super) const DECLARATION: Declaration = Declaration {
    title: "2048",
    summary: ["Slide tiles, and merge equal", "ones until you make 2048."],
    rules: &[
        "A move slides every tile as far as it goes. Two equal tiles that meet become one of twice the value, \
             which is added to the score. Then a new 2 or 4 appears.",
        "Make the goal tile to win, and play on if you like. The game is over when no move is left.",
        "Games in which you use undo, hints or autoplay have highscores of their own, called assisted.",
    ],
    sizes: &[
        Size::new(2, 2),
        Size::new(2, 4),
        Size::new(3, 3),
        Size::new(3, 4),
        Size::new(4, 4),
        Size::new(5, 5),
        Size::new(6, 6),
        Size::new(7, 7),
        Size::new(8, 8),
    ],
    options: &[],
    move_keys: &[],
    buttons: &[Common(New), Common(Undo), Common(Menu)],
    key_line: &[
        Common(Help),
        Common(Hint),
        Common(Auto),
        Common(Restart),
        Common(Pause),
        Common(Theme),
        Common(Quit),
    ],
    help_keys: &[
        Common(Left),
        Common(Right),
        Common(Up),
        Common(Down),
        Common(Undo),
        Common(Redo),
        Common(Restart),
        Common(Pause),
        Common(Hint),
        Common(Auto),
        Common(Theme),
        Common(Help),
        Common(Menu),
        Common(New),
        Common(Quit),
    ],
    start_prompt: None,
    has_assistance: true,
    autoplay_delay: |slide| slide + Duration::from_millis(25),
};
