//! Keys, pastes and the mouse.

use twenty48_shared::config::Key;
use twenty48_shared::games::{Direction, Move};

use super::{actions, game_actions, keymap, name_input};
use crate::screen::action::{Action, GameAction};
use crate::screen::effect::Effect;
use crate::screen::model::{Model, Role};
use crate::terminal::{Input, Mouse};
use crate::tui::screens::GameMenu;

pub(super) fn take(model: &mut Model, input: Input) -> Vec<Effect> {
    let is_esc_in_play = input == Input::Key(Key::Esc) && model.game_in_front().is_some();
    // On a board the wheel would play moves.
    let has_board = matches!(model.page.screen.role(), Role::Game | Role::Board);
    let effects = match input {
        Input::Key(key) => press(model, key),
        Input::LateSequence(key) => take_back_esc(model, key),
        Input::Paste(text) => {
            // Outside a name field a paste does nothing, or its letters would be played as moves.
            model.cx.name_field_mut().into_iter().for_each(|field| field.paste(&text));
            Vec::new()
        }
        Input::Mouse(Mouse::WheelUp, ..) if !has_board => press(model, Key::Up),
        Input::Mouse(Mouse::WheelDown, ..) if !has_board => press(model, Key::Down),
        Input::Mouse(..) => Vec::new(),
        Input::FocusLost => game_actions::lose_focus(model),
    };
    model.esc_opened_menu = is_esc_in_play && model.page.is::<GameMenu>();
    effects
}

fn press(model: &mut Model, key: Key) -> Vec<Effect> {
    match key {
        Key::Ctrl('c') => vec![Effect::Quit],
        Key::Ctrl('z') => game_actions::suspend(model),
        Key::Ctrl('l') => {
            let is_bound = keymap::binding_of(key, &model.cx.config).is_some();
            let mut effects = if is_bound { press_ordinary(model, key) } else { Vec::new() };
            effects.push(Effect::Redraw);
            effects
        }
        _ => press_ordinary(model, key),
    }
}

fn press_ordinary(model: &mut Model, key: Key) -> Vec<Effect> {
    if model.cx.name_field().is_some() {
        return name_input::type_key(model, key);
    }
    let key = key.folded();
    let config = &model.cx.config;
    let game = model.game_in_front().filter(|game| !game.asks_to_keep_going());
    // A letter that the config binds is meant as itself, whatever keyboard layout it comes from.
    let is_bound = game.is_some() && keymap::binding_of(key, config).is_some();
    let key = if is_bound { key } else { model.layouts.to_us(key) };
    let action = match game {
        Some(_) if model.is_watching_autoplay() => return game_actions::stop_autoplay(model),
        Some(game) if !game.is_over() => keymap::in_play(game, config, key),
        Some(game) => {
            let bound = keymap::in_play(game, config, key);
            after_game_over(model, key, bound)
        }
        None => keymap::press_button(model, key),
    };
    action.map_or(Vec::new(), |action| actions::perform(model, action))
}

fn after_game_over(model: &mut Model, key: Key, bound: Option<Action>) -> Option<Action> {
    let bound = bound.filter(|action| !matches!(action, Action::Game(GameAction::Move(_))));
    // Ignore keys that were typed just as the game ended. No keys are shown yet, but Esc and quitting count.
    let counts = key == Key::Esc || matches!(bound, Some(Action::Ask(_)));
    if model.cx.name_field_due.take().is_some() && !counts {
        name_input::open_entry_field_soon(model);
        return None;
    }
    keymap::press_button(model, key).or(bound)
}

/// The last Esc was really the start of a slow sequence for `key`. Only the opening of the menu can be taken back.
fn take_back_esc(model: &mut Model, key: Option<Key>) -> Vec<Effect> {
    if !model.esc_opened_menu || !model.page.is::<GameMenu>() {
        return Vec::new();
    }
    let mut effects = actions::perform(model, Action::Back);
    effects.extend(key.into_iter().flat_map(|key| press(model, key)));
    effects
}

pub(super) fn mouse_down(model: &mut Model) -> Vec<Effect> {
    model.esc_opened_menu = false;
    if model.is_watching_autoplay() { game_actions::stop_autoplay(model) } else { Vec::new() }
}

pub(super) fn click(model: &mut Model, action: Action) -> Vec<Effect> {
    model.cx.name_field_due = None;
    match action {
        Action::Press(key) => press(model, key),
        other => actions::perform(model, other),
    }
}

pub(super) fn swipe(model: &mut Model, direction: Direction) -> Vec<Effect> {
    let action = match model.game_in_front() {
        Some(game) => keymap::steer(game, direction),
        None => Some(Action::Play(Move::Go(direction))),
    };
    action.map_or(Vec::new(), |action| actions::perform(model, action))
}
