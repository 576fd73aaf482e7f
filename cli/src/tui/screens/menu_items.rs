//! What the main menu and the game menu have in common.

use twenty48_shared::config::Key;

use crate::draw::Rect;
use crate::tui::action::{Action, Destination, Question};
use crate::tui::widgets::{Button, Canvas};

pub(super) const WIDTH: i32 = 30;
const NUMBERED: i32 = 3;
const COMMON: i32 = 9;

/// A menu's numbered items, and then those of both menus.
pub(super) fn buttons(numbered: impl IntoIterator<Item = Button>) -> Vec<Button> {
    let common: [Button; COMMON as usize] = [
        Button::new('s', "saved games", Destination::SavedGames { all: false }),
        Button::new('g', "other games and sizes", Destination::NewGame),
        Button::new('d', "daily game", Action::Daily(None)),
        Button::new('r', "race my best", Action::Race(None)),
        Button::new('p', "practice", Destination::Practice),
        Button::new('h', "highscores", Destination::Highscores(None)),
        Button::new('b', "records", Destination::Records(None)),
        Button::new('t', "statistics", Destination::Statistics),
        Button::new('o', "settings", Destination::Settings),
    ];
    numbered.into_iter().chain(common).collect()
}

pub(super) fn shortcuts(can_go_back: bool) -> Vec<(Key, Action)> {
    let always = [(Key::Char('?'), Destination::Help.into()), (Key::Char('q'), Question::Quit.into())];
    always.into_iter().chain(can_go_back.then_some((Key::Esc, Action::Back))).collect()
}

/// The empty lines after each item.
fn gap(canvas: &Canvas) -> i32 {
    i32::from(canvas.frame.area().h >= 40)
}

pub(super) fn height(canvas: &Canvas) -> i32 {
    (NUMBERED + COMMON) * (1 + gap(canvas)) + 1 - gap(canvas)
}

pub(super) fn draw(canvas: &mut Canvas, mut area: Rect, buttons: &[Button]) {
    let (numbered, common) = buttons.split_at(buttons.len().saturating_sub(COMMON as usize));
    canvas.column(&mut area, gap(canvas), numbered);
    area.take_top(i32::from(area.h > COMMON));
    canvas.column(&mut area, gap(canvas), common);
}
