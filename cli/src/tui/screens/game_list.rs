//! A list of games beside a preview of the selected one. The saved games and the trash both use it.

use twenty48_shared::config::Key;
use twenty48_shared::games::View;
use twenty48_shared::protocol::{GameId, Status, Summary};

use crate::draw::phrases::{self, counted};
use crate::draw::text_layout::{self, Align};
use crate::draw::{Extent, Rect, Scene};
use crate::local_time;
use crate::screen::action::Action;
use crate::screen::context::Context;
use crate::screen::widgets::{Button, Canvas, PageLayout, list_keys};

pub(super) const PAGE: Extent = Extent::new(130, 40);
/// With room for all columns.
const LIST_WIDTH: i32 = 51;

pub(crate) struct GameList {
    games: Vec<Summary>,
    index: usize,
}

impl GameList {
    pub(super) fn new(games: Vec<Summary>) -> Self {
        Self { games, index: 0 }
    }

    pub(crate) fn index(&self) -> usize {
        self.index
    }

    pub(crate) fn selected(&self) -> Option<&Summary> {
        self.games.get(self.index)
    }

    /// Past the end, this selects the last game.
    pub(crate) fn select(&mut self, index: usize) {
        self.index = index.min(self.games.len().saturating_sub(1));
    }

    pub(crate) fn select_game(&mut self, id: GameId) {
        self.select(self.games.iter().position(|game| game.id == id).unwrap_or(0));
    }

    pub(super) fn keys(&self, cx: &Context, buttons: &[Button]) -> Vec<(Key, Action)> {
        let area = self.take_area(&mut PageLayout::new(cx.extent, PAGE, buttons).body);
        if self.games.is_empty() { Vec::new() } else { list_keys(area, self.games.len(), self.index) }
    }

    fn take_area(&self, body: &mut Rect) -> Rect {
        if body.w >= LIST_WIDTH + 24 {
            body.take_left((body.w * 2 / 5).max(LIST_WIDTH))
        } else {
            body.take_top((body.h / 2).min(self.games.len() as i32 + 1))
        }
    }

    /// Cuts the list off `body`. A click on the selected row does `open`.
    pub(super) fn draw(&self, canvas: &mut Canvas, body: &mut Rect, open: fn(GameId) -> Action) {
        use Align::Right;
        let draw = |canvas: &mut Canvas, line, [name, score, size, tile, date]: [&str; 5], style| {
            let columns = [(score, 7, Right), (size, 6, Right), (tile, 5, Right), (date, 10, Right)];
            canvas.cells(line, (name, 17), &columns, style);
        };
        let mut area = self.take_area(body);
        let quiet = canvas.theme.quiet();
        draw(canvas, area.take_top(1).inset(1, 0), [" game", "score", "size", "tile", "played"], quiet);
        for (index, row) in canvas.list(area, self.games.len(), self.index) {
            let game = &self.games[index];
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
                canvas.clickable(row, open(game.id));
            }
        }
        body.take_left(2);
    }
}

pub(super) fn draw_details(
    canvas: &mut Canvas,
    mut area: Rect,
    game: &Summary,
    view: Option<&View>,
    remark: &str,
) {
    let theme = canvas.theme;
    let over = if game.status == Status::Over { ", over" } else { "" };
    let caption = format!("{}, {}{over}{remark}", game.kind, counted(game.moves as u64, "move"));
    let lines = text_layout::wrap(&caption, area.w);
    canvas.frame.centre(area.take_bottom(lines.len() as i32), &lines, theme.quiet());
    let scene = Scene { is_over: game.status == Status::Over, ..Scene::still(&theme) };
    if view.is_some_and(|view| !canvas.preview(area, view, scene)) {
        canvas.message(area, "No room for a preview");
    }
}
