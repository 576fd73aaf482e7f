//! The deleted games.

use std::time::Duration;

use twenty48_shared::config::Key;
use twenty48_shared::protocol::{DeletedGame, TRASH_DAYS};

use super::component::Component;
use super::game_list::{GameList, PAGE, draw_details};
use crate::draw::phrases;
use crate::tui::action::{Action, Message, Question};
use crate::tui::context::Context;
use crate::tui::widgets::{Button, Canvas};

pub(crate) struct Trash {
    pub(crate) list: GameList,
    /// In the order of the list.
    games: Vec<DeletedGame>,
    /// Since 1970.
    listed_ms: u64,
}

impl Trash {
    pub(crate) fn new(games: Vec<DeletedGame>, listed_ms: u64) -> Self {
        Self {
            list: GameList::new(games.iter().map(|game| game.summary.clone()).collect()),
            games,
            listed_ms,
        }
    }
}

impl Component for Trash {
    fn buttons(&self, _: &Context) -> Vec<Button> {
        let of_game = self.list.selected().into_iter().flat_map(|game| {
            [
                Button::new('r', "restore", Action::Restore(game.id)),
                Button::new('d', "delete for good", Question::Purge(game.id, game.name.clone())),
            ]
        });
        of_game.chain([Button::back()]).collect()
    }

    fn shortcuts(&self, cx: &Context) -> Vec<(Key, Action)> {
        self.list.keys(cx, &self.buttons(cx))
    }

    fn update(&mut self, message: Message, _: Duration) {
        if let Message::Select(index) = message {
            self.list.select(index);
        }
    }

    fn view(&self, canvas: &mut Canvas, cx: &Context) {
        let mut area = canvas.page("Trash", PAGE, &self.buttons(cx));
        let Some(game) = self.games.get(self.list.index()) else {
            return canvas.message(
                area,
                &format!("The trash is empty. A deleted game stays here for {TRASH_DAYS} days."),
            );
        };
        self.list.draw(canvas, &mut area, Action::Restore);
        let when = format!(", deleted {}", phrases::ago(game.deleted_ms, self.listed_ms));
        draw_details(canvas, area, &game.summary, Some(&game.view), &when);
    }
}
