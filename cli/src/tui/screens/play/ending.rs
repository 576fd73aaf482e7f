//! The end of a game: a headline, how the game compares and where it turned, the name for its highscore, and what to do next.

use twenty48_shared::config::{Binding, Key};

use super::controls::first_key;
use super::{panel, texts};
use crate::draw::text_layout::{self, Align};
use crate::draw::{Extent, Rect, Style, renderer};
use crate::games::Control;
use crate::screen::action::{Action, Destination, GameAction, NameOf, Question};
use crate::screen::context::Context;
use crate::screen::live_game::LiveGame;
use crate::screen::name_field::NameField;
use crate::screen::widgets::{Button, Canvas, toolbar_height};
use crate::tui::screens::dialogs::{draw_name_field, name_buttons, name_prompt};

/// The text to share fits the first. Snake leaves room only for the second.
const PANEL_WIDTHS: [i32; 2] = [32, 16];
const GUTTER: i32 = 2;
/// In a narrower terminal the text goes below the board.
const MIN_WIDTH_FOR_PANEL: i32 = 58;

/// None are shown while the name field is about to open, because it would take their keys.
pub(super) fn buttons(cx: &Context, game: &LiveGame) -> Vec<Button> {
    match entry_field(cx) {
        Some(field) => name_buttons(field.subject).into(),
        None if cx.name_field_due.is_some() => Vec::new(),
        None => next_steps(cx, game),
    }
}

fn next_steps(cx: &Context, game: &LiveGame) -> Vec<Button> {
    let key = |binding| first_key(cx, game, Control::Common(binding));
    // A letter that the config binds keeps its meaning, and might still be on its way as a move. Nothing is left to pause.
    let is_bound = |key: &Key| {
        Binding::ALL
            .iter()
            .any(|&binding| binding != Binding::Pause && cx.config.keys.keys(binding).contains(key))
    };
    let free = |letter| Some(Key::Char(letter)).filter(|key| !is_bound(key));
    let id = game.state.id;
    let has_assistance = game.declaration().has_assistance;
    let again =
        if game.race().is_some() { Some("race again") } else { game.state.daily.map(|_| "second try") };
    let buttons = [
        Some(Button::with_key(key(Binding::New), "new game", Destination::SameAgain)),
        again.map(|label| Button::with_key(key(Binding::Restart), label, GameAction::Restart)),
        // In any game, undo reopens a game that the player has finished early.
        (has_assistance || game.details.finished)
            .then(|| Button::with_key(key(Binding::Undo), "undo", GameAction::Undo)),
        Some(match has_assistance {
            true => Button::with_key(free('v'), "review", GameAction::Review),
            false => Button::with_key(free('p'), "replay", Destination::Replay(id, None)),
        }),
        (game.state.top_tile.is_some() && game.race().is_none())
            .then(|| Button::with_key(free('c'), "race", Action::Race(id))),
        game.details.entry.as_ref().map(|entry| {
            Button::with_key(
                free('e'),
                "edit name",
                Action::EditName(NameOf::HighscoreEntry(id), entry.player.to_string()),
            )
        }),
        Some(Button::with_key(key(Binding::Quit), "quit", Question::Quit)),
    ];
    buttons.into_iter().flatten().collect()
}

fn entry_field(cx: &Context) -> Option<&NameField> {
    cx.name_field().filter(|field| matches!(field.subject, NameOf::HighscoreEntry(_)))
}

/// Draws all but the board, and returns the place for that, if there is one.
pub(super) fn draw(canvas: &mut Canvas, cx: &Context, game: &LiveGame) -> Option<Rect> {
    let theme = canvas.theme;
    let mut area = canvas.frame.area();
    let fit = |width, height| renderer(&game.state.view).fit(Extent::new(width, height), &theme);
    let buttons = buttons(cx, game);
    // The toolbar keeps its height while the name is typed, so that the board stays still.
    let mut toolbar =
        area.take_bottom(toolbar_height(&next_steps(cx, game), area.w).max(toolbar_height(&buttons, area.w)));
    canvas.focus = canvas.focus.filter(|_| entry_field(cx).is_none());
    canvas.toolbar(&mut toolbar, &buttons);

    let fits_under = |&band: &i32| fit(area.w, area.h - band).is_some() && area.h >= 5 * band;
    let left_out = draw_band(canvas, game, area.take_top([4, 2].into_iter().find(fits_under).unwrap_or(1)));
    let beside =
        PANEL_WIDTHS.into_iter().find_map(|width| Some((fit(area.w - width - GUTTER, area.h)?, width)));
    if let Some((board, width)) = beside.filter(|_| area.w >= MIN_WIDTH_FOR_PANEL) {
        let mut both = area.centred(Extent::new(board.w + GUTTER + width, board.h.max(24)));
        let place = both.take_left(board.w).centred(board);
        both.take_left(GUTTER);
        draw_panel(canvas, cx, game, Rect { w: both.w - 1, ..both }.inset(0, i32::from(both.h > 20)));
        return Some(place);
    }
    let least_board = renderer(&game.state.view).extents(&theme).last().map_or(0, |extent| extent.h);
    let height = (area.h - least_board).min(area.h / 2).max(if entry_field(cx).is_some() { 3 } else { 1 });
    let mut text = area.take_bottom(height).inset(1, 0);
    draw_status(canvas, cx, game, &mut text);
    left_out.iter().for_each(|line| canvas.paragraph(&mut text, line, theme.text()));
    draw_notes(canvas, cx, game, &mut text);
    fit(area.w, area.h).map(|board| area.centred(board))
}

/// A win and a new best are gold. Returns the line with the score, if that has no room.
fn draw_band(canvas: &mut Canvas, game: &LiveGame, band: Rect) -> Option<String> {
    let theme = canvas.theme;
    let star = theme.glyphs.pick("★", "*");
    let (headline, ink) = match texts::triumph(game) {
        Some(triumph) => (format!("{star} {triumph} {star}"), theme.inks.gold),
        None => (texts::ending(game), theme.inks.panel),
    };
    let style = if ink == theme.inks.gold { theme.marked(ink) } else { theme.accent().on(ink) };
    if band.h > 2 && theme.has_half_blocks() {
        canvas.frame.fill_pixels(Rect { y: 2 * band.y + 1, h: 2 * band.h - 2, ..band }, ink);
    } else {
        canvas.frame.fill(band, style);
    }
    let mut lines: Vec<_> = [headline].into_iter().chain(texts::final_score(game)).collect();
    if band.h == 1 && text_layout::width(&lines.join("  ")) <= band.w {
        lines = vec![lines.join("  ")];
    }
    canvas.frame.centre(band, &lines, style);
    canvas.winning_tile = Some(band.centred(Extent::new(text_layout::width(&lines[0]) + 2, band.h)));
    lines.into_iter().nth(band.h.max(0) as usize)
}

fn draw_panel(canvas: &mut Canvas, cx: &Context, game: &LiveGame, mut area: Rect) {
    canvas.frame.label(area.take_top(1), &game.title(), Align::Left, canvas.theme.accent());
    draw_status(canvas, cx, game, &mut area);
    panel::draw_figures(canvas, cx, game, &mut area);
    // A daily game's text to share matters more than the top five.
    let mut top = area.take_bottom(
        if game.ending.as_ref().is_some_and(|ending| !ending.daily.is_empty()) && area.h < 17 {
            0
        } else {
            panel::TOP_HEIGHT
        },
    );
    area.take_top(i32::from(area.h > 3));
    draw_notes(canvas, cx, game, &mut area);
    if renderer(&game.state.view).has_score() {
        top.y -= (area.h - 1).max(0);
        panel::draw_top(canvas, game, top);
    }
}

/// The rank, and the name field while it is open.
fn draw_status(canvas: &mut Canvas, cx: &Context, game: &LiveGame, area: &mut Rect) {
    let bold = canvas.theme.text().bold();
    if canvas.focus.is_none() {
        canvas.rest_cursor_on(*area);
    }
    if let Some(rank) = texts::rank(game) {
        canvas.paragraph(area, &rank, bold);
    }
    if let Some(field) = entry_field(cx) {
        canvas.paragraph(area, name_prompt(field.subject), canvas.theme.accent());
        draw_name_field(canvas, area.take_top(1), field);
    }
}

/// As many whole ones as fit.
fn draw_notes(canvas: &mut Canvas, cx: &Context, game: &LiveGame, area: &mut Rect) {
    let theme = canvas.theme;
    let facts = game.ending.clone().unwrap_or_default();
    let styled = |style: Style| move |text: String| (text, style);
    let notes = facts.daily.into_iter().chain(facts.turning_point).map(styled(theme.text()));
    for (text, style) in notes.chain(texts::splits(cx, game, area.w).map(styled(theme.quiet()))) {
        if text_layout::wrap(&text, area.w).len() as i32 <= area.h {
            canvas.paragraph(area, &text, style);
            area.take_top(i32::from(area.h > 4));
        }
    }
}
