//! What a key means: during play by the config and the game's declaration, and elsewhere by the screen's buttons.

use twenty48_shared::config::{Binding, Config, Key};
use twenty48_shared::games::{Direction, Move};

use crate::screen::action::{Action, GameAction};
use crate::screen::live_game::LiveGame;
use crate::screen::model::Model;
use crate::tui::screens::dialogs;
use crate::wrap_around::{Side, cycle};

pub(super) fn binding_of(key: Key, config: &Config) -> Option<Binding> {
    Binding::ALL.iter().copied().find(|&binding| config.keys.keys(binding).contains(&key))
}

pub(super) fn in_play(game: &LiveGame, config: &Config, key: Key) -> Option<Action> {
    if let Some(step) = game.declaration().move_of(key, config).or(game.choice.filter(|_| key == Key::Enter))
    {
        return Some(GameAction::Move(step).into());
    }
    let mut bound = Binding::ALL.iter().filter(|&&binding| config.keys.keys(binding).contains(&key));
    bound.find_map(|&binding| match binding {
        Binding::Left => steer(game, Direction::Left),
        Binding::Right => steer(game, Direction::Right),
        Binding::Up => steer(game, Direction::Up),
        Binding::Down => steer(game, Direction::Down),
        other => Action::of_binding(other),
    })
}

/// A move in that direction or, in a game without directions, the choice of the next legal move.
pub(super) fn steer(game: &LiveGame, direction: Direction) -> Option<Action> {
    if game.state.kind.moves().contains(&Move::Go(direction)) {
        return Some(GameAction::Move(Move::Go(direction)).into());
    }
    let legal = &game.state.legal;
    let side =
        if matches!(direction, Direction::Right | Direction::Down) { Side::Next } else { Side::Previous };
    let next = match (game.choice, side) {
        (Some(choice), _) => cycle(legal, choice, side),
        (None, Side::Next) => *legal.first()?,
        (None, Side::Previous) => *legal.last()?,
    };
    Some(GameAction::Choose(next).into())
}

/// The action of the button or shortcut that has the key. An arrow that has none moves the focus.
pub(super) fn press_button(model: &mut Model, key: Key) -> Option<Action> {
    if let Some(question) = model.question() {
        return dialogs::answers(&question)
            .into_iter()
            .find(|button| button.key == Some(key))
            .map(|button| button.action);
    }
    let screen = &model.page.screen;
    if let Some((_, action)) = screen.shortcuts(&model.cx).into_iter().find(|&(own, _)| own == key) {
        return Some(action);
    }
    // Some keyboards have no Delete.
    let key = if key == Key::Backspace { Key::Delete } else { key };
    let buttons = screen.buttons(&model.cx);
    let last = buttons.len().checked_sub(1)?;
    let focus = model.page.focus.map(|focus| focus.min(last));
    let focused = focus.map(|focus| &buttons[focus]);
    let of_focused = focused.and_then(|button| match (key, &button.selector) {
        (Key::Enter, _) | (Key::Right, Some(_)) => Some(&button.action),
        (Key::Left, Some(selector)) => Some(&selector.previous),
        _ => None,
    });
    let action =
        of_focused.or(buttons.iter().rfind(|button| button.key == Some(key)).map(|button| &button.action));
    if action.is_none() {
        model.page.focus = match key {
            Key::Down | Key::Right | Key::Tab => Some(focus.map_or(0, |focus| (focus + 1) % buttons.len())),
            Key::Up | Key::Left => Some((focus.unwrap_or(0) + last) % buttons.len()),
            _ => focus,
        };
    }
    action.cloned()
}
