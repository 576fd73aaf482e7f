//! The keys, options and help of Don't Catch a Cold.

use std::time::Duration;

use twenty48_shared::games::{Move, Opponent, Pawn, Size};

use super::classic;
use super::declaration::{Declaration, MenuOption, MoveKey};
use crate::wrap_around::cycle;

pub(super) const DECLARATION: Declaration = Declaration {
    title: "Don't Catch a Cold",
    summary: ["A dice race of four pawns each.", "Those that you pass go home."],
    rules: &[
        "Two players race four pawns each once around the ring, clockwise. Player 1 has a, b, c and d; player 2 \
             has w, x, y and z.",
        "Each turn, advance one pawn by the sum of the dice: press its letter, click it, or choose it with the \
             arrows and Enter. A small arrow on a cell shows which pawns would land there.",
        "Every rival pawn that it passes or lands on catches a cold and goes home, unless it stands on a home or \
             on a safe cell, which has a +.",
        "A pawn that gets home again is done, and is shown in upper case. The first with four done wins.",
    ],
    sizes: &[
        Size::new(3, 5),
        Size::new(3, 7),
        Size::new(3, 9),
        Size::new(5, 9),
        Size::new(5, 13),
        Size::new(7, 15),
        Size::new(9, 21),
    ],
    options: &[MenuOption {
        label: "against",
        value: |options| options.vs.map(|opponent| opponent.to_string()),
        change: |options, side| options.vs = options.vs.map(|opponent| cycle(Opponent::ALL, opponent, side)),
        is_shown_during_play: true,
    }],
    move_keys: &[
        (MoveKey::Fixed('a'), Move::Advance(Pawn::A)),
        (MoveKey::Fixed('b'), Move::Advance(Pawn::B)),
        (MoveKey::Fixed('c'), Move::Advance(Pawn::C)),
        (MoveKey::Fixed('d'), Move::Advance(Pawn::D)),
        (MoveKey::Fixed('w'), Move::Advance(Pawn::W)),
        (MoveKey::Fixed('x'), Move::Advance(Pawn::X)),
        (MoveKey::Fixed('y'), Move::Advance(Pawn::Y)),
        (MoveKey::Fixed('z'), Move::Advance(Pawn::Z)),
    ],
    // Pawns take longer to watch than tiles.
    autoplay_delay: |_| Duration::from_millis(900),
    ..classic::DECLARATION
};
