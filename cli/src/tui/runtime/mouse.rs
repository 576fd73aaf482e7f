//! Turns presses, drags and releases of the mouse into clicks and swipes.

use twenty48_shared::games::Direction;

use crate::screen::model::Model;
use crate::terminal::{Input, Mouse};
use crate::tui::event::Event;
use crate::tui::view::view;

/// In columns. A row counts as two.
const SWIPE_DISTANCE: i32 = 3;

#[derive(Default)]
pub(super) struct MouseTracker {
    /// Where the button went down, until that has led to a click or a swipe.
    pressed_at: Option<(i32, i32)>,
}

impl MouseTracker {
    /// Input that is not from a mouse button is passed on as it is.
    pub(super) fn event(&mut self, input: Input, model: &Model) -> Option<Event> {
        match input {
            Input::Mouse(..) if !model.cx.config.mouse => None,
            Input::Mouse(Mouse::Press, x, y) => {
                // A press that stops the coach does nothing else.
                self.pressed_at = Some((x, y)).filter(|_| !model.is_watching_autoplay());
                Some(Event::MouseDown)
            }
            Input::Mouse(kind @ (Mouse::Drag | Mouse::Release), x, y) => {
                let event = gesture(model, self.pressed_at?, (x, y), kind == Mouse::Release);
                self.pressed_at.take_if(|_| event.is_some() || kind == Mouse::Release);
                event
            }
            other => Some(Event::Input(other)),
        }
    }
}

/// A drag is a swipe as soon as it is long enough. A click counts when it ends on the target where it began.
fn gesture(model: &Model, from: (i32, i32), to: (i32, i32), is_released: bool) -> Option<Event> {
    let canvas = view(model);
    let (dx, dy) = (to.0 - from.0, 2 * (to.1 - from.1));
    if canvas.board.is_some_and(|board| board.contains(from.0, from.1))
        && dx.abs().max(dy.abs()) >= SWIPE_DISTANCE
    {
        return Some(Event::Swipe(match dx.abs() > dy.abs() {
            true => [Direction::Left, Direction::Right][usize::from(dx > 0)],
            false => [Direction::Up, Direction::Down][usize::from(dy > 0)],
        }));
    }
    let mut targets = canvas.click_targets.into_iter().rev().filter(|_| is_released);
    targets
        .find(|(area, _)| area.contains(from.0, from.1) && area.contains(to.0, to.1))
        .map(|(_, action)| Event::Click(action))
}
