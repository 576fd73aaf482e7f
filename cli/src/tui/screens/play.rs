//! The game, with what stands around it.

use twenty48_shared::config::{Binding, Key};
use twenty48_shared::games::View;
use twenty48_shared::protocol::Status;

use super::{draw_message, ending, panel};
use crate::draw::words::{self, Align};
use crate::draw::{Extent, Look, Rect, Scene, Theme, look};
use crate::tui::action::{Action, GameAction};
use crate::tui::canvas::Canvas;
use crate::tui::model::{Model, Shown};

const PANEL: Extent = Extent::new(16, 18);
const WIDEST_PANEL: i32 = 26;
const GUTTER: i32 = 2;
/// A board that is this tall beside the panel does not give it up to grow.
const COMFORTABLE: i32 = 17;
/// Without the panel: a line above the board and one below.
const BARS: i32 = 2;

enum Layout {
    Beside { board: Rect, panel: Rect },
    Alone { board: Rect },
}

/// Whether the terminal can show a game at all.
pub(in crate::tui) fn fits(view: &View, model: &Model) -> bool {
    look(view).fit(Extent::new(model.extent.w, model.extent.h - BARS), &model.theme()).is_some()
}

fn lay_out(look: &dyn Look, theme: &Theme, mut screen: Rect) -> Option<Layout> {
    screen.take_bottom(1);
    let under_bar = Rect { y: screen.y + 1, h: screen.h - 1, ..screen };
    let alone = look.fit(under_bar.extent(), theme)?;
    let beside = look.fit(Extent::new(screen.w - PANEL.w - GUTTER, screen.h), theme);
    let Some(board) = beside.filter(|board| screen.h >= PANEL.h && board.h >= alone.h.min(COMFORTABLE))
    else {
        return Some(Layout::Alone { board: under_bar.centred(alone) });
    };
    let width = (screen.w - board.w - GUTTER - 2).clamp(PANEL.w, WIDEST_PANEL);
    let gutter = ((screen.w - board.w - width) / 2).clamp(1, 2 * GUTTER);
    let both = screen.centred(Extent::new(board.w + gutter + width, board.h.max(PANEL.h + 2)));
    // Where there is room, the board itself is in the middle.
    let x = screen.centred(board).x.min(screen.right() - both.w - 2).max(both.x);
    let board = Rect { x, ..screen.centred(board) };
    Some(Layout::Beside {
        board,
        panel: Rect { x: board.right() + gutter, w: width, ..both }.inset(0, i32::from(both.h > PANEL.h + 2)),
    })
}

pub(super) fn draw(canvas: &mut Canvas, model: &Model, game: &Shown) {
    let (look, theme, screen) = (look(&game.state.view), canvas.theme, canvas.frame.area());
    match lay_out(look, &theme, screen) {
        None => {
            let least =
                look.extents(&theme).into_iter().min_by_key(|extent| extent.w * extent.h).unwrap_or_default();
            return draw_message(canvas, screen, &format!("Too small: needs {}x{}", least.w, least.h + BARS));
        }
        Some(Layout::Beside { board, panel }) => {
            draw_board(canvas, model, game, board);
            panel::draw(canvas, model, game, panel);
        }
        Some(Layout::Alone { .. }) if game.is_over() => {
            let mut room = Rect { y: 1, h: screen.h - 1, ..screen };
            ending::draw_below(canvas, model, game, &mut room);
            if let Some(extent) = look.fit(room.extent(), &theme) {
                draw_board(canvas, model, game, room.centred(extent));
            }
            return panel::draw_bar(canvas, game, screen.row(0));
        }
        Some(Layout::Alone { board }) => {
            draw_board(canvas, model, game, board);
            panel::draw_bar(canvas, game, screen.row(0));
            if status(model, game).is_none() && screen.w >= 36 {
                return canvas.toolbar(&mut { screen }, panel::buttons(model, game));
            }
        }
    }
    let line = screen.row(screen.h - 1);
    match status(model, game) {
        Some(status) => canvas.frame.label(line, &status, Align::Centre, theme.accent()),
        None if game.is_over() => {}
        None => draw_keys(canvas, model, game, line),
    }
}

fn draw_board(canvas: &mut Canvas, model: &Model, game: &Shown, area: Rect) {
    let (view, theme) = (&game.state.view, canvas.theme);
    let scene =
        Scene { choice: game.choice, is_over: game.is_over(), ..model.scene(&theme, view, &game.motion) };
    for (place, step) in look(view).draw(&mut canvas.frame, area, &scene) {
        canvas.clickable(place, GameAction::Move(step).into());
    }
    if game.state.status == Status::Paused && !game.has_clock() && theme.is_rich() {
        canvas.frame.fade(area, theme.inks.page, 0.4);
    }
    canvas.board = Some(area);
}

pub(super) fn first_key(model: &Model, binding: Binding) -> Option<Key> {
    model.config.keys.keys(binding).first().copied()
}

/// What the player must know now, if anything.
fn status(model: &Model, game: &Shown) -> Option<String> {
    let key = |binding| first_key(model, binding).map_or("?".into(), |key| key.to_string());
    match (game.state.status, game.choice.filter(|_| !game.ratings.is_empty())) {
        _ if game.details.auto => Some("The coach plays. Any key stops it".into()),
        (_, Some(best)) => Some(format!("The coach says: {best}")),
        (Status::Paused, _) if game.has_clock() && game.state.moves == 0 => {
            Some("Press an arrow to start".into())
        }
        (Status::Paused, _) => Some(format!("Paused. Move or press {} to go on", key(Binding::Pause))),
        _ => game.countdown(model.now).map(|(count, _)| format!("Get ready: {count}")),
    }
}

/// As many of the main keys as fit. Each takes a click too.
fn draw_keys(canvas: &mut Canvas, model: &Model, game: &Shown, line: Rect) {
    use Binding::*;
    const GAP: i32 = 3;

    let bindings = if game.has_clock() {
        &[Help, Pause, Reverse, Quit][..]
    } else {
        &[Help, Hint, Auto, Restart, Pause, Theme, Quit]
    };
    let (mut items, mut width) = (Vec::new(), -GAP);
    for (key, binding) in bindings.iter().filter_map(|&binding| Some((first_key(model, binding)?, binding))) {
        let text = format!("{key} {binding}");
        if width + GAP + words::width(&text) <= line.w {
            width += GAP + words::width(&text);
            items.push((key, text));
        }
    }
    let mut line = line.centred(Extent::new(width, 1));
    for (key, text) in items {
        let place = line.take_left(words::width(&text));
        canvas.frame.label(place, &text, Align::Left, canvas.theme.quiet());
        canvas.clickable(place, Action::Press(key));
        line.take_left(GAP);
    }
}
