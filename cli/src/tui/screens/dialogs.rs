//! Questions and name fields, in a box over a screen.

use twenty48_shared::config::Key;
use twenty48_shared::protocol::TRASH_DAYS;

use crate::draw::text_layout::{self, Align};
use crate::draw::{Cursor, Extent, Rect};
use crate::screen::action::{Action, Destination, GameAction, NameOf, Question};
use crate::screen::name_field::NameField;
use crate::screen::widgets::{Button, Canvas};

const MAX_WIDTH: i32 = 68;

/// Neither button ever has the focus, so that an arrow or Enter that was meant for the game does not answer.
pub(crate) fn answers(question: &Question) -> [Button; 2] {
    let (yes, no) = match *question {
        Question::Quit => (Action::Quit, Action::CloseDialog),
        Question::Confirm(action) => (action.into(), Action::CloseDialog),
        Question::Review(id) => (Destination::Review(id).into(), Action::CloseDialog),
        Question::Explore(id) => (Action::Assist(id), Action::Back),
        Question::Delete(id, _) => (Action::Delete(id), Action::CloseDialog),
        Question::Purge(id, _) => (Action::Purge(id), Action::CloseDialog),
        Question::KeepGoing(_) => (GameAction::KeepGoing.into(), GameAction::FinishAndQuit.into()),
    };
    let labels = match question {
        Question::KeepGoing(_) => ["yes, keep going", "no, record the score and quit"],
        _ => ["yes", "no"],
    };
    [Button::new('y', labels[0], yes), Button::new('n', labels[1], no)]
}

pub(crate) fn question_text(question: &Question) -> String {
    let text: String = match question {
        Question::Quit => "Do you really want to quit?".into(),
        Question::Confirm(GameAction::Restart) => "Finish this game and start a new one?".into(),
        Question::Confirm(GameAction::TryAgain) => {
            "Finish this game and have an unranked second try, with the same tiles?".into()
        }
        Question::Confirm(_) | Question::Review(_) | Question::Explore(_) => {
            let question = match question {
                Question::Confirm(GameAction::Undo) => "Undo anyway?",
                Question::Confirm(GameAction::Autoplay) => "Let the coach play anyway?",
                Question::Confirm(GameAction::Review) | Question::Review(_) => "Review it anyway?",
                Question::Explore(_) => "Explore it anyway?",
                _ => "Show a hint anyway?",
            };
            format!("The game becomes assisted, with a separate highscore table.\n{question}")
        }
        Question::Delete(_, name) => {
            format!("Delete {name}, and keep it in the trash for {TRASH_DAYS} days?")
        }
        Question::Purge(_, name) => format!("Delete {name} for good?"),
        Question::KeepGoing(goal) => format!("Congratulations! You made it to {goal}. Want to keep going?"),
    };
    text + " y/n"
}

pub(crate) fn draw_question(canvas: &mut Canvas, question: &Question) {
    let lines = text_layout::wrap(&question_text(question), (canvas.frame.area().w - 6).min(MAX_WIDTH));
    let width = lines.iter().map(|line| text_layout::width(line)).max().unwrap_or(0).max(18);
    let mut inside = canvas.modal(Extent::new(width, lines.len() as i32 + 2), None);
    canvas.toolbar(&mut inside, &answers(question));
    let text = inside.take_top(lines.len() as i32);
    canvas.frame.centre(text, &lines, canvas.theme.text().bold());
    canvas.rest_cursor_on(text);
}

pub(crate) fn name_prompt(subject: NameOf) -> &'static str {
    match subject {
        NameOf::Game(_) => "The game's new name",
        NameOf::Player | NameOf::HighscoreEntry(_) => "Your name for the highscores",
    }
}

/// A name field takes every letter, so these are the only keys that are shown with it.
pub(crate) fn name_buttons(subject: NameOf) -> [Button; 2] {
    // A highscore is recorded either way.
    let escape = if matches!(subject, NameOf::HighscoreEntry(_)) { "skip" } else { "cancel" };
    [(Key::Enter, "save"), (Key::Esc, escape)]
        .map(|(key, label)| Button::with_key(Some(key), label, Action::Press(key)))
}

pub(crate) fn draw_name_dialog(canvas: &mut Canvas, field: &NameField) {
    // This field stands beside the board, which it would otherwise cover.
    if matches!(field.subject, NameOf::HighscoreEntry(_)) && field.error.is_none() {
        return;
    }
    let theme = canvas.theme;
    let width = (canvas.frame.area().w - 6).min(44);
    let lines = field.error.as_ref().map_or(Vec::new(), |error| text_layout::wrap(&error.to_string(), width));
    let mut inside = canvas.modal(Extent::new(width, 5 + lines.len() as i32), None);
    canvas.toolbar(&mut inside, &name_buttons(field.subject));
    canvas.frame.label(inside.take_top(2), name_prompt(field.subject), Align::Left, theme.text().bold());
    draw_name_field(canvas, inside.take_top(1), field);
    canvas.frame.centre(inside.take_top(lines.len() as i32), &lines, theme.accent());
}

/// The end of the text, with the cursor after it.
pub(super) fn draw_name_field(canvas: &mut Canvas, line: Rect, field: &NameField) {
    let theme = canvas.theme;
    let style = canvas.theme.on(canvas.theme.inks.empty);
    let selected = theme.marked(theme.inks.text);
    canvas.frame.fill(line, style);
    let mut tails = field.text.char_indices().map(|(start, _)| &field.text[start..]);
    let tail = tails.find(|tail| text_layout::width(tail) + 3 <= line.w).unwrap_or_default();
    let mut room = line.inset(1, 0);
    let style = if field.is_untouched { selected } else { style };
    canvas.frame.label(room.take_left(text_layout::width(tail)), tail, Align::Left, style);
    canvas.cursor = Cursor { x: room.x, y: room.y, is_visible: true };
}
