//! The end of a game: a banner on the board, the name for its highscore, and what to do next.

use twenty48_shared::config::{Binding, Key};

use super::controls::first_key;
use super::texts;
use crate::draw::text_layout::{self, Align};
use crate::draw::{Extent, Rect};
use crate::games::Control;
use crate::screen::action::{Action, Destination, GameAction, NameOf, Question};
use crate::screen::context::Context;
use crate::screen::live_game::LiveGame;
use crate::screen::name_field::NameField;
use crate::screen::widgets::{Button, Canvas};
use crate::tui::screens::dialogs::{draw_name_field, name_buttons, name_prompt};

/// None are shown while the name field is about to open, because it would take their keys.
pub(super) fn buttons(cx: &Context, game: &LiveGame) -> Vec<Button> {
    if let Some(field) = entry_field(cx) {
        return name_buttons(field.subject).into();
    } else if cx.name_field_due.is_some() {
        return Vec::new();
    }
    let key = |binding| first_key(cx, game, Control::Common(binding));
    // A letter that the config binds keeps its meaning, and might still be on its way as a move.
    let free = |letter| {
        Some(Key::Char(letter))
            .filter(|key| !Binding::ALL.iter().any(|&binding| cx.config.keys.keys(binding).contains(key)))
    };
    let id = game.state.id;
    let has_assistance = game.declaration().has_assistance;
    let buttons = [
        Some(Button::with_key(key(Binding::New), "new game", Destination::SameAgain)),
        match (game.race(), game.state.daily) {
            (Some(_), _) => Some("race again"),
            (None, daily) => daily.map(|_| "second try"),
        }
        .map(|label| Button::with_key(key(Binding::Restart), label, GameAction::Restart)),
        // In any game, undo reopens a game that the player has finished early.
        (has_assistance || game.details.finished)
            .then(|| Button::with_key(key(Binding::Undo), "undo", GameAction::Undo)),
        Some(match has_assistance {
            true => Button::with_key(free('v'), "review", GameAction::Review),
            false => Button::with_key(free('v'), "replay", Destination::Replay(id, None)),
        }),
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

/// In as much of `room` as it needs, and with as many of its words as fit.
pub(super) fn draw_banner(canvas: &mut Canvas, game: &LiveGame, room: Rect) {
    let ending = texts::ending(game);
    let score = texts::final_score(game);
    let joined = score.as_ref().map(|score| format!("{}. {score}", ending.trim_end_matches('!')));
    let versions =
        [score.map(|score| vec![ending.clone(), score]), joined.map(|line| vec![line]), Some(vec![ending])];
    let fits = |lines: &Vec<String>| {
        lines.len() as i32 <= room.h && lines.iter().all(|line| text_layout::width(line) + 2 <= room.w)
    };
    let Some(lines) = versions.into_iter().flatten().find(fits) else { return };
    let height = lines.len() as i32;
    let banner = room.centred(Extent::new(room.w, if room.h >= height + 2 { height + 2 } else { height }));
    let style = canvas.theme.marked(canvas.theme.inks.accent);
    canvas.frame.fill(banner, style);
    canvas.frame.centre(banner, &lines, style);
}

/// In the panel, cut off the bottom of `area`.
pub(super) fn draw_beside(canvas: &mut Canvas, cx: &Context, game: &LiveGame, area: &mut Rect) {
    /// The most lines that the buttons or the name field take, so that the panel stays still when they change.
    const CONTROLS: i32 = 5;
    let second_try = i32::from(game.state.daily.is_some());
    let theme = canvas.theme;
    let text = texts::ending_with_rank(game);
    let sentences = if text_layout::width(&text) <= area.w {
        vec![&text[..]]
    } else {
        text.split_inclusive(". ").collect()
    };
    let headline: Vec<_> =
        sentences.iter().flat_map(|sentence| text_layout::wrap(sentence, area.w)).collect();
    let mut block = area.take_bottom(headline.len() as i32 + CONTROLS + second_try);
    canvas.rest_cursor_on(block);
    for line in &headline {
        canvas.frame.label(block.take_top(1), line, Align::Left, theme.accent());
    }
    if let Some(field) = entry_field(cx) {
        for line in text_layout::wrap(name_prompt(field.subject), block.w) {
            canvas.frame.label(block.take_top(1), &line, Align::Left, theme.text().bold());
        }
        draw_name_field(canvas, block.take_top(1), field);
        canvas.focus = None;
    }
    canvas.column(&mut block, 0, &buttons(cx, game));
}

/// Under the board, cut off the bottom of `area`.
pub(super) fn draw_below(canvas: &mut Canvas, cx: &Context, game: &LiveGame, area: &mut Rect) {
    let theme = canvas.theme;
    let field = entry_field(cx);
    canvas.focus = canvas.focus.filter(|_| field.is_none());
    canvas.toolbar(area, &buttons(cx, game));
    let mut name = area.take_bottom(i32::from(field.is_some())).inset(1, 0);
    let headline = area.take_bottom(1);
    canvas.frame.label(headline, &texts::ending_with_rank(game), Align::Centre, theme.accent());
    if let Some(field) = field {
        canvas.frame.label(name.take_left(11), "Your name", Align::Left, theme.text());
        draw_name_field(canvas, name, field);
    } else if canvas.focus.is_none() {
        canvas.rest_cursor_on(headline);
    }
}
