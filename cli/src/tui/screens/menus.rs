//! The main menu, under the logo, and the menu over a game. They share most of their items.

use twenty48_shared::config::{Digits, Key};
use twenty48_shared::games::{Kind, Options, Size, View};

use super::new_game::is_playable;
use super::play::Play;
use crate::draw::text_layout::Align;
use crate::draw::{Extent, Rect, draw_tile};
use crate::screen::action::{Action, Destination, GamesTab, Question, StatsTab};
use crate::screen::context::Context;
use crate::screen::model::{Page, Role, Screen};
use crate::screen::widgets::{Button, Canvas};

const WIDTH: i32 = 33;
const NUMBERED: i32 = 3;
const COMMON: i32 = 6;

pub(crate) struct MainMenu {
    pub(crate) can_go_back: bool,
}

impl MainMenu {
    /// What the front end shows when it has nothing else to show.
    pub(crate) fn first_page() -> Page {
        Page::new(Self { can_go_back: false })
    }
}

impl Screen for MainMenu {
    fn role(&self) -> Role {
        Role::Menu
    }

    fn buttons(&self, cx: &Context) -> Vec<Button> {
        let new_game = |key, side| {
            let size = Size::new(side, side);
            let kind = Kind::default();
            let options = Options { size: Some(size), ..Options::default() };
            is_playable(kind, &options, cx).then(|| {
                Button::new(key, format!("new game ({size})"), Action::Start(kind, Box::new(options)))
            })
        };
        let numbered =
            [new_game('1', 4), new_game('2', 5), Some(Button::new('3', "quit game", Action::Quit))];
        with_common_items(numbered.into_iter().flatten())
    }

    fn shortcuts(&self, _: &Context) -> Vec<(Key, Action)> {
        common_shortcuts(self.can_go_back)
    }

    fn view(&self, canvas: &mut Canvas, cx: &Context) {
        let screen = canvas.frame.area();
        let items_height = items_height(canvas);
        let spare = screen.h - items_height;
        let tiles = [Extent::new(26, 11), Extent::new(22, 9), Extent::new(14, 5), Extent::new(7, 3)];
        let logo = tiles
            .into_iter()
            .find(|tile| cx.is_full_screen() && 4 * (tile.w + 2) <= screen.w && tile.h + tile.h / 2 < spare);
        let logo_height = logo.map_or(0, |tile| tile.h + 1 + tile.h / 5);
        let mut area = screen.centred(Extent::new(screen.w, logo_height + items_height));
        if let Some(tile) = logo {
            draw_logo(canvas, area.take_top(logo_height), tile);
        }
        draw_items(canvas, area.centred(Extent::new(WIDTH, area.h)), &self.buttons(cx));
    }
}

fn draw_logo(canvas: &mut Canvas, area: Rect, tile: Extent) {
    let theme = canvas.theme.with_digits(Digits::Large);
    let mut row = Rect { y: area.y, ..area.centred(Extent::new(4 * (tile.w + 2) - 2, tile.h)) };
    for (value, digit) in [(16, 2), (64, 0), (256, 4), (2048, 8)] {
        draw_tile(&mut canvas.frame, row.take_left(tile.w), value, digit, &theme);
        row.take_left(2);
    }
}

/// Esc opens it over a game.
pub(crate) struct GameMenu;

impl Screen for GameMenu {
    fn role(&self) -> Role {
        Role::Menu
    }

    fn buttons(&self, _: &Context) -> Vec<Button> {
        with_common_items([
            Button::new('1', "resume game", Action::Back),
            Button::new('2', "new game", Destination::MainMenu),
            Button::new('3', "quit game", Question::Quit),
        ])
    }

    fn shortcuts(&self, _: &Context) -> Vec<(Key, Action)> {
        common_shortcuts(true)
    }

    fn view(&self, canvas: &mut Canvas, cx: &Context) {
        let focus = canvas.focus.take();
        if cx.is_full_screen() {
            Play::draw_still(canvas, cx);
        }
        let area = canvas.modal(Extent::new(WIDTH, items_height(canvas)), focus);
        draw_items(canvas, area, &self.buttons(cx));
        if cx.game.as_ref().is_some_and(|game| game.is_over()) {
            let theme = canvas.theme;
            let style = if focus == Some(0) { theme.marked(theme.inks.accent) } else { theme.quiet() };
            canvas.frame.label(area.inset(1, 0), "shows its end", Align::Right, style);
        }
    }

    fn game<'a>(&'a self, cx: &'a Context) -> Option<&'a View> {
        Play.game(cx)
    }
}

/// A menu's numbered items, and then those of both menus.
fn with_common_items(numbered: impl IntoIterator<Item = Button>) -> Vec<Button> {
    let common: [Button; COMMON as usize] = [
        Button::new('s', "saved games", Destination::SavedGames(GamesTab::Unfinished)),
        Button::new('g', "other games and sizes", Destination::NewGame),
        Button::new('d', "daily game", Action::Daily(None)),
        Button::new('l', "learn", Destination::Learn),
        Button::new('t', "statistics and highscores", Destination::Statistics(StatsTab::Totals, None)),
        Button::new('o', "settings", Destination::Settings),
    ];
    numbered.into_iter().chain(common).collect()
}

fn common_shortcuts(can_go_back: bool) -> Vec<(Key, Action)> {
    let always = [(Key::Char('?'), Destination::Help.into()), (Key::Char('q'), Question::Quit.into())];
    always.into_iter().chain(can_go_back.then_some((Key::Esc, Action::Back))).collect()
}

/// The empty lines after each item.
fn gap(canvas: &Canvas) -> i32 {
    i32::from(canvas.frame.area().h >= 40)
}

fn items_height(canvas: &Canvas) -> i32 {
    (NUMBERED + COMMON) * (1 + gap(canvas)) + 1 - gap(canvas)
}

fn draw_items(canvas: &mut Canvas, mut area: Rect, buttons: &[Button]) {
    let (numbered, common) = buttons.split_at(buttons.len().saturating_sub(COMMON as usize));
    canvas.column(&mut area, gap(canvas), numbered);
    area.take_top(i32::from(area.h > COMMON));
    canvas.column(&mut area, gap(canvas), common);
}
