//! The view for `attach --lines`: it tells what has changed in the model, in plain lines.

mod game;
mod screen;

use std::time::Duration;

use twenty48_shared::protocol::State;

use self::screen::ScreenText;
use super::screens::dialogs::{answers, name_prompt, question_text};
use super::screens::play_texts;
use crate::draw::{renderer, text_layout};
use crate::race;
use crate::screen::action::Question;
use crate::screen::live_game::LiveGame;
use crate::screen::model::Model;
use crate::screen::name_field::NameField;
use crate::screen::widgets::Button;

/// Remembers what it has told.
#[derive(Default)]
pub(crate) struct Narrator {
    /// `None` while another screen than the game is in front.
    game: Option<State>,
    has_told_keys: bool,
    /// Whether the last thing told was a pause, a question or another screen.
    is_away: bool,
    /// What stands under the board: the status, or the ending and its buttons.
    notes: Vec<String>,
    screen: ScreenText,
    dialog: Vec<String>,
    /// What has been echoed of a name, on a line that is still open.
    typed: String,
    /// Tells one message from the next, even if they have the same words.
    toast_change: Option<Duration>,
}

impl Narrator {
    /// Makes it tell the whole screen again.
    pub(crate) fn forget(&mut self) {
        *self = Self { has_told_keys: true, typed: std::mem::take(&mut self.typed), ..Self::default() };
    }

    pub(crate) fn narrate(&mut self, model: &Model) -> String {
        let mut lines = if model.is_on_game_screen() {
            self.tell_game(model)
        } else {
            self.game = None;
            self.screen.tell_changes(model)
        };
        let toast_change = model.toast.next_change(model.cx.now);
        if std::mem::replace(&mut self.toast_change, toast_change) != toast_change {
            lines.extend(model.toast.text(model.cx.now).map(Into::into));
        }
        lines.extend(if_changed(&mut self.dialog, dialog_lines(model)));
        self.tell_return_to_game(model, &mut lines);

        let mut text: String = lines.iter().map(|line| line.to_owned() + "\n").collect();
        let typed = model.cx.name_field().filter(|field| !field.is_untouched).map_or("", |field| &field.text);
        match typed.strip_prefix(&self.typed).filter(|_| text.is_empty()) {
            Some(added) => text = added.into(),
            // Nothing can be wiped on a dumb terminal, so a shortened name is written again.
            None => text = format!("{}{text}{typed}", if self.typed.is_empty() { "" } else { "\n" }),
        }
        self.typed = typed.into();
        let can_show = |letter: char| letter.is_ascii() || model.cx.terminal.is_utf8;
        text_layout::for_terminal(&text)
            .replace(|letter: char| !can_show(letter) || (letter.is_control() && letter != '\n'), "?")
    }

    /// A key that only ends a pause or closes a question must not be met with silence.
    fn tell_return_to_game(&mut self, model: &Model, lines: &mut Vec<String>) {
        let is_playing =
            model.question().is_none() && model.game_in_front().is_some_and(LiveGame::is_playing);
        if !is_playing || !lines.is_empty() {
            self.is_away = !is_playing;
        } else if model.open_requests == 0 && model.job.is_none() && std::mem::take(&mut self.is_away) {
            lines.push("Back in the game.".into());
        }
    }

    fn tell_game(&mut self, model: &Model) -> Vec<String> {
        self.screen = ScreenText::default();
        let Some(game) = &model.cx.game else { return Vec::new() };
        let mut lines = match self.game.replace(game.state.clone()).filter(|old| old.id == game.state.id) {
            Some(old) if old.rev == game.state.rev => Vec::new(),
            Some(old) => game::change(&old, game),
            None => {
                self.notes.clear();
                let keys =
                    (!std::mem::replace(&mut self.has_told_keys, true)).then(|| game::keys(&model.cx, game));
                game::introduction(game).into_iter().chain(keys).collect()
            }
        };
        // While a request is open, the game may be paused only for a moment.
        if model.open_requests == 0 && model.cx.dialog.is_none() {
            let notes = match game.is_over() {
                true => {
                    let buttons = model.page.screen.buttons(&model.cx);
                    let keys = (!buttons.is_empty()).then(|| button_line(&buttons));
                    let focused = model.page.focus.and_then(|focus| buttons.get(focus)).map(Button::text);
                    let splits = play_texts::splits(&model.cx, game, i32::MAX);
                    let headline = play_texts::triumph(game)
                        .or_else(|| game.details.entry.is_none().then(|| play_texts::ending(game)));
                    let ending = [headline, play_texts::rank(game), play_texts::final_score(game), splits];
                    let result = race::text::result(&game.state);
                    let facts = game.ending.clone().unwrap_or_default();
                    let facts = facts
                        .daily
                        .iter()
                        .flat_map(|text| text.lines())
                        .map(String::from)
                        .chain(facts.turning_point.clone());
                    ending
                        .into_iter()
                        .flatten()
                        .chain(result)
                        .chain(facts)
                        .chain(keys)
                        .chain(focused)
                        .collect()
                }
                false if renderer(&game.state.view).tiles().is_none() => Vec::new(),
                false => Vec::from_iter(play_texts::status(&model.cx, game)),
            };
            lines.extend(notes.iter().filter(|&note| !self.notes.contains(note)).cloned());
            self.notes = notes;
        }
        lines
    }
}

fn if_changed(told: &mut Vec<String>, lines: Vec<String>) -> Vec<String> {
    if std::mem::replace(told, lines.clone()) == lines { Vec::new() } else { lines }
}

fn dialog_lines(model: &Model) -> Vec<String> {
    match (model.question(), &model.cx.game, model.cx.name_field()) {
        (Some(question @ Question::KeepGoing(_)), Some(game), _) => {
            vec![play_texts::win(game), question_text(&question), button_line(&answers(&question))]
        }
        (Some(question), ..) => vec![question_text(&question)],
        (None, _, Some(NameField { error: Some(error), .. })) => vec![error.to_string()],
        (None, _, Some(field)) => {
            let kept = if field.old_text.is_empty() { "nothing" } else { &field.old_text };
            vec![format!(
                "{}: type it and press Enter, or press Esc to keep {kept}.",
                name_prompt(field.subject)
            )]
        }
        _ => Vec::new(),
    }
}

fn button_line(buttons: &[Button]) -> String {
    buttons.iter().map(Button::text).collect::<Vec<_>>().join("  ")
}
