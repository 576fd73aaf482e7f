//! The deleted games.

use std::time::Duration;

use twenty48_shared::config::Key;
use twenty48_shared::protocol::{DeletedGame, GameId, GameReply, Status, TRASH_DAYS, call};

use super::game_list::{GameList, PAGE, draw_details};
use super::saved_games::{self, SavedGames};
use crate::draw::phrases;
use crate::local_time;
use crate::screen::action::{Action, Message, Question};
use crate::screen::context::Context;
use crate::screen::effect::Request;
use crate::screen::model::Screen;
use crate::screen::widgets::{Button, Canvas};

pub(crate) fn open() -> Request {
    Request::custom(
        call::ListDeleted {},
        |client, list, on_progress| {
            Ok((client.call_with_progress(&list, on_progress)?, local_time::now_ms()))
        },
        |model, (list, now_ms)| {
            model.warn_of_first(&list.warnings);
            let mut trash = Trash::new(list.games, now_ms);
            if let Some(before) = model.screen::<Trash>() {
                trash.list.select(before.list.index());
            }
            model.show(trash);
            Vec::new()
        },
    )
}

pub(crate) fn purge(game: GameId) -> Request {
    Request::new(call::Purge { game: Some(game.into()), yes: true, deleted: true }, |_, _| open().into())
}

/// Then goes back to the saved games, with the restored game selected.
pub(crate) fn restore(game: GameId) -> Request {
    Request::new(call::Restore { game: Some(game.into()) }, |model, restored| {
        let GameReply { state, warnings, .. } = restored.game;
        model.pop();
        model.tell(format!("Restored {}", state.name));
        model.warn_of_all(&warnings);
        let showed_all = model.screen::<SavedGames>().is_some_and(|saved| saved.all);
        saved_games::open(showed_all || state.status == Status::Over, Some(state.id)).into()
    })
}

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

impl Screen for Trash {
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
