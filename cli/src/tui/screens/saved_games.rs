//! The saved games.

use std::time::Duration;

use twenty48_shared::config::Key;
use twenty48_shared::protocol::{GameId, State, Status, Summary, call};

use super::game_list::{GameList, PAGE, draw_details};
use crate::games::declaration;
use crate::screen::action::{Action, Destination, Message, NameOf, Question};
use crate::screen::context::Context;
use crate::screen::effect::{Effect, Request};
use crate::screen::model::{Job, Model, Screen};
use crate::screen::widgets::{Button, Canvas};

/// Lists the unfinished games or `all`, with `select` selected if it is given.
pub(crate) fn open(all: bool, select: Option<GameId>) -> Request {
    Request::new(call::List { all, progress: true }, move |model, list| {
        model.warn_of_first(&list.warnings);
        let mut saved = SavedGames::new(list.games, all);
        match (select, model.screen::<SavedGames>()) {
            (Some(id), _) => saved.list.select_game(id),
            (None, Some(before)) => saved.list.select(before.list.index()),
            (None, None) => {}
        }
        model.show(saved);
        load_preview(model)
    })
}

/// Does nothing unless the saved games are in front.
pub(crate) fn reload(model: &Model) -> Vec<Effect> {
    model.screen::<SavedGames>().map_or(Vec::new(), |saved| open(saved.all, None).into())
}

/// If the saved games are in front, loads the selected one, unless it is loaded.
pub(crate) fn load_preview(model: &mut Model) -> Vec<Effect> {
    let Some(saved) = model.screen::<SavedGames>() else { return Vec::new() };
    let loaded = saved.preview.as_ref().map(|state| state.id);
    let Some(id) = saved.list.selected().map(|game| game.id).filter(|&id| Some(id) != loaded) else {
        return model.cancel_job();
    };
    let request = Request::new(call::Show { game: Some(id.into()), existing: true }, |model, reply| {
        model.warn_of_all(&reply.warnings);
        if let Some(saved) = model.screen_mut::<SavedGames>() {
            saved.preview = Some(reply.state);
        }
        Vec::new()
    });
    model.start_job(Job::Preview, request)
}

pub(crate) fn delete(game: GameId) -> Request {
    Request::new(call::Delete { game: Some(game.into()), yes: true }, |model, _| reload(model))
}

pub(crate) struct SavedGames {
    pub(crate) list: GameList,
    /// Whether the games that are over are listed too.
    pub(crate) all: bool,
    /// The game that was last loaded for the preview.
    pub(crate) preview: Option<State>,
}

impl SavedGames {
    pub(crate) fn new(games: Vec<Summary>, all: bool) -> Self {
        Self { list: GameList::new(games), all, preview: None }
    }
}

impl Screen for SavedGames {
    fn buttons(&self, cx: &Context) -> Vec<Button> {
        let of_game = self.list.selected().into_iter().flat_map(|game| {
            let always = [
                Button::new(
                    'r',
                    if game.status == Status::Over { "open" } else { "resume" },
                    Action::Resume(game.id),
                ),
                Button::new('n', "rename", Action::EditName(NameOf::Game(game.id), game.name.to_string())),
                Button::new('d', "delete", Question::Delete(game.id, game.name.clone())),
                Button::new('p', "replay", Destination::Replay(game.id, None)),
            ];
            let assists = game.status != Status::Over && game.table.is_some_and(|table| !table.is_assisted());
            let review: Action = match assists && cx.config.confirm_assist {
                true => Question::Review(game.id).into(),
                false => Destination::Review(game.id).into(),
            };
            always
                .into_iter()
                .chain(declaration(game.kind).has_assistance.then(|| Button::new('v', "review", review)))
                .chain(game.top_tile.map(|_| Button::new('c', "race", Action::Race(Some(game.id)))))
        });
        let others = [
            Button::new(
                'a',
                if self.all { "unfinished" } else { "all" },
                Destination::SavedGames { all: !self.all },
            ),
            Button::new('t', "trash", Destination::Trash),
            Button::back(),
        ];
        of_game.chain(others).collect()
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
        let mut area =
            canvas.page(if self.all { "All games" } else { "Saved games" }, PAGE, &self.buttons(cx));
        let Some(game) = self.list.selected() else {
            return canvas.message(area, "There are no games here yet.");
        };
        self.list.draw(canvas, &mut area, Action::Resume);
        let view = self.preview.as_ref().filter(|state| state.id == game.id).map(|state| &state.view);
        draw_details(canvas, area, game, view, "");
    }
}
