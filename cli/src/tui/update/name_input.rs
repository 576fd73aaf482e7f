//! Opening a name field, and saving the name in it.

use std::time::Duration;

use twenty48_shared::config::Key;
use twenty48_shared::protocol::{Call, Error, ErrorCode, call};
use twenty48_shared::{Invalid, PlayerName};

use super::{actions, keymap};
use crate::screen::action::{Action, NameOf};
use crate::screen::context::Dialog;
use crate::screen::effect::{Effect, Request};
use crate::screen::model::Model;
use crate::screen::name_field::NameField;
use crate::tui::screens::saved_games;

/// How long no key must have been pressed after the end of a game before the name field opens.
const GAME_OVER_KEY_DELAY: Duration = Duration::from_millis(500);

pub(super) fn open_entry_field_soon(model: &mut Model) {
    model.cx.name_field_due = Some(model.cx.now + GAME_OVER_KEY_DELAY);
}

pub(super) fn open_entry_field(model: &mut Model) {
    if let Some(game) = model.game_in_front()
        && let Some(entry) = &game.details.entry
    {
        let field = NameField::new(NameOf::HighscoreEntry(game.state.id), entry.player.as_str());
        model.cx.dialog = Some(Dialog::Name(field));
    }
}

pub(super) fn type_key(model: &mut Model, key: Key) -> Vec<Effect> {
    let Some(field) = model.cx.name_field_mut() else { return Vec::new() };
    field.type_key(key);
    let subject = field.subject;
    match key {
        Key::Enter => submit(model),
        Key::Esc => {
            model.cx.dialog = None;
            let entry = model.cx.game.as_ref().and_then(|game| game.details.entry.clone());
            let (NameOf::HighscoreEntry(id), Some(entry)) = (subject, entry) else { return Vec::new() };
            // Skipping is an answer too, which another front end must hear of.
            let is_first = model.cx.config.player.is_none();
            let keep = call::Finish { game: Some(id.into()), player: Some(entry.player.clone()) };
            let keep =
                is_first.then(|| Effect::Request(Request::ignoring_reply(keep).on_error(|_, _| Vec::new())));
            keep.into_iter().chain(remember(model, entry.player)).collect()
        }
        _ => Vec::new(),
    }
}

/// The first name for a highscore becomes the player's, so nobody is asked twice. A guest's name later does not.
fn remember(model: &mut Model, player: PlayerName) -> Vec<Effect> {
    let mut config = model.cx.config.clone();
    if config.player.is_some() {
        return Vec::new();
    }
    model.tell(format!("Saved as {player}. The settings can change your name"));
    config.player = Some(player);
    actions::perform(model, Action::Configure(Box::new(config)))
}

/// The field stays open until the name is accepted.
fn submit(model: &mut Model) -> Vec<Effect> {
    let Some(NameField { subject, text, .. }) = model.cx.name_field().cloned() else { return Vec::new() };
    let effects = match subject {
        NameOf::Game(id) => {
            text.parse().map(|name| save_name(call::Rename { game: Some(id.into()), name: Some(name) }))
        }
        NameOf::HighscoreEntry(_) if is_meant_as_key(model, &text) => {
            Err(Invalid::new(format!("{text} is a key of the game")).hint("type a longer name, or press Esc"))
        }
        NameOf::HighscoreEntry(id) => {
            text.parse().map(|name| save_name(call::Finish { game: Some(id.into()), player: Some(name) }))
        }
        NameOf::Player => set_player(model, &text),
    };
    effects.unwrap_or_else(|invalid| take_answer(model, Err(invalid.into())))
}

fn save_name(call: impl Call) -> Vec<Effect> {
    Request::new(call, |model, _| take_answer(model, Ok(())))
        .on_error(|model, error| take_answer(model, Err(error)))
        .into()
}

/// The first field opens by itself, so a player who expects the buttons may type `n` and Enter into it.
fn is_meant_as_key(model: &Model, text: &str) -> bool {
    let is_bound = |letter| keymap::binding_of(Key::Char(letter), &model.cx.config).is_some();
    model.cx.config.player.is_none() && text.parse::<char>().is_ok_and(is_bound)
}

fn set_player(model: &mut Model, text: &str) -> Result<Vec<Effect>, Invalid> {
    let mut config = model.cx.config.clone();
    config.player = (!text.trim().is_empty()).then(|| text.parse()).transpose()?;
    config.player.as_ref().map_or(Ok(()), PlayerName::check_new)?;
    model.cx.dialog = None;
    Ok(actions::perform(model, Action::Configure(Box::new(config))))
}

/// A name that is refused stays in its field, with the reason.
fn take_answer(model: &mut Model, answer: Result<(), Error>) -> Vec<Effect> {
    let Some(field) = model.cx.name_field_mut() else { return Vec::new() };
    let subject = field.subject;
    match answer {
        Err(error) if matches!(error.code, ErrorCode::BadValue | ErrorCode::NameInUse) => {
            field.error = Some(Invalid { message: error.message, hint: error.hint });
            Vec::new()
        }
        Err(error) => {
            model.cx.dialog = None;
            model.show_error(error);
            Vec::new()
        }
        Ok(()) if matches!(subject, NameOf::HighscoreEntry(_)) => {
            let player = field.text.parse();
            model.cx.dialog = None;
            player.map_or(Vec::new(), |player| remember(model, player))
        }
        Ok(()) => {
            model.cx.dialog = None;
            saved_games::reload(model)
        }
    }
}
