//! The saved games beside a preview of the selected one. Its tabs are the unfinished games, all games and the trash.

use std::time::Duration;

use twenty48_shared::config::Key;
use twenty48_shared::games::View;
use twenty48_shared::protocol::{GameId, GameReply, Status, Summary, TRASH_DAYS, call};

use crate::draw::phrases::{self, counted};
use crate::draw::text_layout::{self, Align};
use crate::draw::{Extent, Rect, Scene};
use crate::games::declaration;
use crate::local_time;
use crate::screen::action::{Action, Destination, GamesTab, Message, NameOf, Question};
use crate::screen::context::Context;
use crate::screen::effect::{Effect, Request};
use crate::screen::model::{Job, Model, Screen};
use crate::screen::widgets::{Button, Canvas, PageLayout, Tabs, list_keys};

const PAGE: Extent = Extent::new(130, 40);
/// With room for all columns.
const LIST_WIDTH: i32 = 51;
const TABS: [(&str, GamesTab); 3] =
    [("unfinished", GamesTab::Unfinished), ("all", GamesTab::All), ("trash", GamesTab::Trash)];

/// Opens the screen on a tab, or switches to that, with `select` selected if it is given.
pub(crate) fn open(tab: GamesTab, select: Option<GameId>) -> Request {
    let show = move |model: &mut Model, warnings: &[String], rows: Vec<Row>| {
        model.warn_of_first(warnings);
        let before =
            model.screen::<SavedGames>().filter(|before| before.tab == tab).map_or(0, |before| before.index);
        let index = rows
            .iter()
            .position(|row| Some(row.game.id) == select)
            .unwrap_or(before.min(rows.len().saturating_sub(1)));
        model.show(SavedGames { tab, rows, index });
        load_preview(model)
    };
    if tab == GamesTab::Trash {
        return Request::new(call::ListDeleted {}, move |model, list| {
            let remark = |deleted_ms| format!(", deleted {}", phrases::ago(deleted_ms, local_time::now_ms()));
            let rows = list.games.into_iter().map(|one| Row {
                game: one.summary,
                view: Some(one.view),
                remark: remark(one.deleted_ms),
            });
            show(model, &list.warnings, rows.collect())
        });
    }
    Request::new(call::List { all: tab == GamesTab::All, progress: true }, move |model, list| {
        let rows = list.games.into_iter().map(|game| Row { game, view: None, remark: String::new() });
        show(model, &list.warnings, rows.collect())
    })
}

/// Does nothing unless the saved games are in front.
pub(crate) fn reload(model: &Model) -> Vec<Effect> {
    model.screen::<SavedGames>().map_or(Vec::new(), |saved| open(saved.tab, None).into())
}

/// If the saved games are in front, loads the selected one, unless it is loaded.
pub(crate) fn load_preview(model: &mut Model) -> Vec<Effect> {
    let Some(saved) = model.screen::<SavedGames>() else { return Vec::new() };
    let Some(id) = saved.selected().filter(|row| row.view.is_none()).map(|row| row.game.id) else {
        return model.cancel_job();
    };
    let request = Request::new(call::Show { game: Some(id.into()), existing: true }, move |model, reply| {
        model.warn_of_all(&reply.warnings);
        let row = model
            .screen_mut::<SavedGames>()
            .and_then(|saved| saved.rows.iter_mut().find(|row| row.game.id == id));
        if let Some(row) = row {
            row.view = Some(reply.state.view);
        }
        Vec::new()
    });
    model.start_job(Job::Preview, request)
}

pub(crate) fn delete(game: GameId) -> Request {
    Request::new(call::Delete { game: Some(game.into()), yes: true }, |model, _| reload(model))
}

pub(crate) fn purge(game: GameId) -> Request {
    Request::new(call::Purge { game: Some(game.into()), yes: true, deleted: true }, |model, _| reload(model))
}

/// Then goes to the tab that has the game.
pub(crate) fn restore(game: GameId) -> Request {
    Request::new(call::Restore { game: Some(game.into()) }, |model, restored| {
        let GameReply { state, warnings, .. } = restored.game;
        model.tell(format!("Restored {}", state.name));
        model.warn_of_all(&warnings);
        open(if state.status == Status::Over { GamesTab::All } else { GamesTab::Unfinished }, Some(state.id))
            .into()
    })
}

pub(crate) struct SavedGames {
    pub(crate) tab: GamesTab,
    pub(crate) rows: Vec<Row>,
    pub(crate) index: usize,
}

pub(crate) struct Row {
    pub(crate) game: Summary,
    /// `None` until it has been loaded for the preview.
    pub(crate) view: Option<View>,
    /// The end of the preview's caption.
    pub(crate) remark: String,
}

impl SavedGames {
    fn selected(&self) -> Option<&Row> {
        self.rows.get(self.index)
    }

    fn tabs(&self) -> Tabs {
        Tabs::new(&TABS, self.tab, |tab| Destination::SavedGames(tab).into())
    }

    /// The first is also what a click on the selected row does.
    fn toolbar(&self, cx: &Context) -> Vec<Button> {
        let Some(Row { game, .. }) = self.selected() else { return vec![Button::back()] };
        let delete = |label, question: Question| Button::with_key(Some(Key::Delete), label, question);
        let title = phrases::title(&game.name, game.daily());
        if self.tab == GamesTab::Trash {
            let purge = delete("delete for good", Question::Purge(game.id, title));
            return vec![Button::enter("restore", Action::Restore(game.id)), purge, Button::back()];
        }
        let assists = game.status != Status::Over && game.table.is_some_and(|table| !table.is_assisted());
        let review: Action = match assists && cx.config.confirm_assist {
            true => Question::Review(game.id).into(),
            false => Destination::Review(game.id).into(),
        };
        let buttons = [
            Some(Button::enter(
                if game.status == Status::Over { "open" } else { "resume" },
                Action::Resume(game.id),
            )),
            Some(Button::new(
                'e',
                "edit name",
                Action::EditName(NameOf::Game(game.id), game.name.to_string()),
            )),
            Some(delete("delete", Question::Delete(game.id, title))),
            Some(Button::new('p', "replay", Destination::Replay(game.id, None))),
            declaration(game.kind).has_assistance.then(|| Button::new('v', "review", review)),
            game.top_tile.map(|_| Button::race(game.id)),
            Some(Button::back()),
        ];
        buttons.into_iter().flatten().collect()
    }

    fn take_list_area(&self, body: &mut Rect) -> Rect {
        if body.w >= LIST_WIDTH + 24 {
            body.take_left((body.w * 2 / 5).max(LIST_WIDTH))
        } else {
            body.take_top((body.h / 2).max(body.h.min(5)).min(self.rows.len() as i32 + 1))
        }
    }

    fn draw_list(&self, canvas: &mut Canvas, mut area: Rect, open: &Action) {
        use Align::Right;
        let draw = |canvas: &mut Canvas, line, [name, score, size, tile, date]: [&str; 5], style| {
            let columns = [(score, 7, Right), (size, 6, Right), (tile, 5, Right), (date, 10, Right)];
            canvas.cells(line, (name, 17), &columns, style);
        };
        let quiet = canvas.theme.quiet();
        draw(canvas, area.take_top(1).inset(1, 0), [" game", "score", "size", "tile", "played"], quiet);
        for (index, row) in canvas.list(area, self.rows.len(), self.index) {
            let game = &self.rows[index].game;
            let (text, style) = canvas.list_row(row, index == self.index);
            let cells = [
                format!(
                    "{}{}",
                    if game.current { "*" } else { " " },
                    phrases::title(&game.name, game.daily())
                ),
                game.score.to_string(),
                game.size.map_or("-".into(), |size| size.to_string()),
                game.top_tile.map_or("-".into(), |tile| phrases::tile(tile, 5)),
                local_time::date(game.updated_ms),
            ];
            // A game that is over is dimmed, and its caption says so.
            let is_dim = game.status == Status::Over && index != self.index;
            let style = if is_dim { quiet.on(canvas.theme.inks.panel) } else { style };
            draw(canvas, text, cells.each_ref().map(String::as_str), style);
            if index == self.index {
                canvas.clickable(row, open.clone());
            }
        }
    }
}

fn draw_preview(canvas: &mut Canvas, mut area: Rect, Row { game, view, remark }: &Row) {
    let theme = canvas.theme;
    let over = if game.status == Status::Over { ", over" } else { "" };
    let caption = format!("{}, {}{over}{remark}", game.kind, counted(game.moves as u64, "move"));
    let lines = text_layout::wrap(&caption, area.w);
    canvas.frame.centre(area.take_bottom(lines.len() as i32), &lines, theme.quiet());
    let scene = Scene { is_over: game.status == Status::Over, ..Scene::still(&theme) };
    if view.as_ref().is_some_and(|view| !canvas.preview(area, view, scene)) {
        canvas.message(area, "No room for a preview");
    }
}

impl Screen for SavedGames {
    fn buttons(&self, cx: &Context) -> Vec<Button> {
        self.toolbar(cx).into_iter().chain(self.tabs().buttons).collect()
    }

    fn shortcuts(&self, cx: &Context) -> Vec<(Key, Action)> {
        let area = self.take_list_area(&mut PageLayout::new(cx.extent, PAGE, &self.toolbar(cx)).body);
        let rows = self.selected().map(|_| list_keys(area, self.rows.len(), self.index));
        rows.into_iter().flatten().chain([self.tabs().shortcut()]).collect()
    }

    fn update(&mut self, message: Message, _: Duration) {
        if let Message::Select(index) = message {
            self.index = index;
        }
    }

    fn view(&self, canvas: &mut Canvas, cx: &Context) {
        let (title, how_to_fill) = match self.tab {
            GamesTab::Unfinished => {
                ("Saved games", "No game is unfinished. Every game that you leave waits here.".into())
            }
            GamesTab::All => ("All games", "There are no games yet. Start one from the menu.".into()),
            GamesTab::Trash => {
                ("Trash", format!("The trash is empty. A deleted game stays here for {TRASH_DAYS} days."))
            }
        };
        let toolbar = self.toolbar(cx);
        let mut area = canvas.page(title, PAGE, &toolbar);
        self.tabs().draw(canvas, &mut area);
        let Some(row) = self.selected() else { return canvas.message(area, &how_to_fill) };
        self.draw_list(canvas, self.take_list_area(&mut area), &toolbar[0].action);
        area.take_left(2);
        draw_preview(canvas, area, row);
    }
}
