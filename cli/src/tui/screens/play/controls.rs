//! The buttons and the line of keys that a game has declared.

use twenty48_shared::config::{Binding, Key};
use twenty48_shared::protocol::Status;

use crate::draw::text_layout::{self, Align};
use crate::draw::{Extent, Rect};
use crate::games::Control;
use crate::screen::action::{Action, GameAction};
use crate::screen::context::Context;
use crate::screen::live_game::LiveGame;
use crate::screen::widgets::{Button, Canvas};

pub(super) fn first_key(cx: &Context, game: &LiveGame, control: Control) -> Option<Key> {
    game.declaration().keys(control, &cx.config).first().copied()
}

pub(super) fn buttons(cx: &Context, game: &LiveGame) -> Vec<Button> {
    let button = |&control: &Control| {
        let label = match control {
            Control::Common(Binding::New) => "new game",
            Control::Common(Binding::Pause) if game.state.status == Status::Paused => {
                if game.state.moves == 0 && game.has_clock() { "start" } else { "resume" }
            }
            _ => control.word(),
        };
        let action = match control {
            Control::Common(binding) => Action::of_binding(binding)?,
            Control::Move(step) => GameAction::Move(step).into(),
        };
        Some(Button::with_key(first_key(cx, game, control), label, action))
    };
    game.declaration().buttons.iter().filter_map(button).collect()
}

/// As many of the main keys as fit. Each takes a click too.
pub(super) fn draw_key_line(canvas: &mut Canvas, cx: &Context, game: &LiveGame, line: Rect) {
    const GAP: i32 = 3;

    let mut items = Vec::new();
    let mut width = -GAP;
    for &control in game.declaration().key_line {
        let Some(key) = first_key(cx, game, control) else { continue };
        let text = format!("{key} {}", control.word());
        if width + GAP + text_layout::width(&text) <= line.w {
            width += GAP + text_layout::width(&text);
            items.push((key, text));
        }
    }
    let mut line = line.centred(Extent::new(width, 1));
    for (key, text) in items {
        let place = line.take_left(text_layout::width(&text));
        canvas.frame.label(place, &text, Align::Left, canvas.theme.quiet());
        canvas.key_hint(place);
        canvas.clickable(place, Action::Press(key));
        line.take_left(GAP);
    }
}
