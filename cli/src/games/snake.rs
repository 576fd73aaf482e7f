//! The keys, buttons, options and help of Snake.

use twenty48_shared::config::Binding::*;
use twenty48_shared::games::{Move, Size, Speed};

use super::classic;
use super::declaration::Control::{self, Common};
use super::declaration::{Declaration, MenuOption, MoveKey};
use crate::wrap_around::cycle;

const REVERSE: Control = Control::Move(Move::Reverse);
const SPEEDS: [u64; 8] = [4, 6, 8, 10, 13, 16, 22, 30];

pub(super) const DECLARATION: Declaration = Declaration {
    title: "Snake",
    summary: ["Steer to the apples and grow,", "without running into anything."],
    rules: &[
        "Steer the snake to the apple. Each apple is worth 10 points and makes the snake one cell longer.",
        "The wall and the snake's own body end the game. Fill the whole field to win.",
        "Up to three quick turns are remembered, one for each step. Reverse makes the tail the head.",
    ],
    sizes: &[
        Size::new(6, 8),
        Size::new(10, 16),
        Size::new(14, 22),
        Size::new(18, 30),
        Size::new(26, 44),
        Size::new(36, 60),
        Size::new(50, 90),
    ],
    options: &[MenuOption {
        label: "speed",
        value: |options| options.speed.map(|speed| speed.to_string()),
        change: |options, side| {
            options.speed = options
                .speed
                .and_then(|speed| Speed::try_from(cycle(&SPEEDS, speed.get().into(), side)).ok());
        },
        is_shown_during_play: false,
    }],
    move_keys: &[(MoveKey::Configured(Reverse), Move::Reverse)],
    buttons: &[REVERSE, Common(Pause), Common(Quit), Common(Menu)],
    key_line: &[Common(Help), Common(Pause), REVERSE, Common(Quit)],
    help_keys: &[
        Common(Left),
        Common(Right),
        Common(Up),
        Common(Down),
        REVERSE,
        Common(Pause),
        Common(Theme),
        Common(Help),
        Common(Menu),
        Common(New),
        Common(Quit),
    ],
    start_prompt: Some("Press an arrow to start"),
    has_assistance: false,
    ..classic::DECLARATION
};
