//! The main menu and the game menu.

use twenty48_shared::config::{Digits, Key};
use twenty48_shared::games::{Kind, Options, Size};

use super::chooser::is_playable;
use crate::draw::{Extent, Rect, Scene, draw_tile};
use crate::tui::action::Action;
use crate::tui::canvas::{Button, Canvas};
use crate::tui::model::{Dialog, Model, Screen};

const WIDTH: i32 = 30;
const MORE: i32 = 6;

fn more() -> [Button; MORE as usize] {
    [
        Button::new('s', "saved games", Action::ListGames { all: false }),
        Button::new(
            'g',
            "other games and sizes",
            Action::open(Screen::Chooser(Kind::default(), Options::default())),
        ),
        Button::new('d', "daily game", Action::Daily),
        Button::new('h', "highscores", Action::ListScores(None)),
        Button::new('t', "statistics", Action::ListStats),
        Button::new('o', "settings", Action::open(Screen::Settings)),
    ]
}

/// Draws the three numbered items, and the others below them.
fn draw_items(canvas: &mut Canvas, mut area: Rect, gap: i32, numbered: impl IntoIterator<Item = Button>) {
    canvas.column(&mut area, gap, numbered);
    area.take_top(i32::from(area.h > MORE));
    canvas.column(&mut area, gap, more());
    canvas.hotkey(Key::Char('?'), Action::open(Screen::Help));
    canvas.hotkey(Key::Char('q'), Action::ask(Dialog::Quit));
}

fn items_height(gap: i32) -> i32 {
    (3 + MORE) * (1 + gap) + 1 - gap
}

pub(super) fn draw_main_menu(canvas: &mut Canvas, model: &Model) {
    let screen = canvas.frame.area();
    let gap = i32::from(screen.h >= 36);
    let spare = screen.h - items_height(gap);
    let tiles = [Extent::new(22, 11), Extent::new(16, 9), Extent::new(10, 5), Extent::new(6, 3)];
    let logo = tiles.into_iter().find(|tile| 4 * (tile.w + 2) <= screen.w && tile.h + tile.h / 2 < spare);
    let logo_height = logo.map_or(0, |tile| tile.h + 1 + tile.h / 5);
    let mut area = screen.centred(Extent::new(screen.w, logo_height + items_height(gap)));
    if let Some(tile) = logo {
        draw_logo(canvas, area.take_top(logo_height), tile);
    }
    let new_game = |key, side| {
        let (size, kind) = (Size::new(side, side), Kind::default());
        let options = Options { size: Some(size), ..Options::default() };
        is_playable(kind, &options, model)
            .then(|| Button::new(key, format!("new game ({size})"), Action::Start(kind, Box::new(options))))
    };
    let numbered = [new_game('1', 4), new_game('2', 5), Some(Button::new('3', "quit game", Action::Leave))];
    draw_items(canvas, area.centred(Extent::new(WIDTH, area.h)), gap, numbered.into_iter().flatten());
    if !model.under.is_empty() {
        canvas.hotkey(Key::Esc, Action::Back);
    }
}

fn draw_logo(canvas: &mut Canvas, area: Rect, tile: Extent) {
    let theme = canvas.theme;
    let mut row = Rect { y: area.y, ..area.centred(Extent::new(4 * (tile.w + 2) - 2, tile.h)) };
    for (value, digit) in [(4, 2), (32, 0), (256, 4), (4096, 8)] {
        draw_tile(
            &mut canvas.frame,
            row.take_left(tile.w),
            value,
            digit,
            &Scene::still(&theme, Digits::Large),
        );
        row.take_left(2);
    }
}

pub(super) fn draw_game_menu(canvas: &mut Canvas, focus: Option<usize>) {
    let gap = i32::from(canvas.frame.area().h >= 36);
    let area = canvas.modal(Extent::new(WIDTH, items_height(gap)), focus);
    let numbered = [
        Button::new('1', "resume game", Action::Back),
        Button::new('2', "new game", Action::open(Screen::MainMenu)),
        Button::new('3', "quit game", Action::ask(Dialog::Quit)),
    ];
    draw_items(canvas, area, gap, numbered);
    canvas.hotkey(Key::Esc, Action::Back);
}
