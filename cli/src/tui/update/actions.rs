//! What the buttons of the menus and the other screens do.

use twenty48_shared::config::{Config, ThemeName};
use twenty48_shared::games::Table;

use super::{game_actions, learning};
use crate::tui::action::{Action, Destination};
use crate::tui::context::Dialog;
use crate::tui::effect::{Effect, Job, Request};
use crate::tui::live_game::LiveGame;
use crate::tui::model::Model;
use crate::tui::name_field::NameField;
use crate::tui::screens::{GameMenu, Help, MainMenu, NewGame, Screen, Settings, fits};
use crate::wrap_around::{Side, cycle};

pub(super) fn perform(model: &mut Model, action: Action) -> Vec<Effect> {
    let request = |request| vec![Effect::Request(request)];
    let mut set_dialog = |dialog, effects| {
        model.cx.dialog = dialog;
        effects
    };
    match action {
        Action::Ask(question) => set_dialog(Some(Dialog::Question(question)), Vec::new()),
        Action::EditName(subject, text) => {
            set_dialog(Some(Dialog::Name(NameField::new(subject, &text))), Vec::new())
        }
        Action::CloseDialog => set_dialog(None, Vec::new()),
        Action::Delete(id) => set_dialog(None, request(Request::Delete(id))),
        Action::Purge(id) => set_dialog(None, request(Request::Purge(id))),
        Action::Game(action) => game_actions::perform(model, action),
        Action::Screen(message) => {
            model.page.screen.component_mut().update(message, model.cx.now);
            load_preview(model)
        }
        Action::Open(destination) => open(model, destination),
        Action::Back => go_back(model),
        // Only a click has this action, and `input::click` presses the key.
        Action::Press(_) => Vec::new(),
        Action::Tell(text) => {
            model.tell(text);
            Vec::new()
        }
        Action::Quit => vec![Effect::Quit],
        Action::Configure(config) => configure(model, *config),
        Action::NextTheme => {
            let mut config = model.cx.config.clone();
            config.theme = cycle(ThemeName::ALL, config.theme, Side::Next);
            model.tell(format!("Theme: {}", config.theme));
            configure(model, config)
        }
        Action::Start(kind, options) => request(Request::Start(kind, options)),
        Action::Daily(date) => request(Request::Daily(date)),
        Action::Race(rival) => request(Request::Race(rival)),
        Action::Resume(id) => request(Request::Select(id)),
        Action::Restore(id) => request(Request::Restore(id)),
        Action::FindMistake(side) => learning::find_mistake(model, side),
        Action::Answer(step) => learning::answer(model, step),
        Action::Branch => match &model.page.screen {
            Screen::Replay(replay) if !replay.can_play_on() => {
                model.tell("No move is left here. Go back a few moves first");
                Vec::new()
            }
            Screen::Replay(replay) => {
                request(Request::Branch { export: replay.export_text(), at: replay.position() })
            }
            _ => Vec::new(),
        },
    }
}

/// A screen that shows something from the daemon opens when the answer comes.
fn open(model: &mut Model, destination: Destination) -> Vec<Effect> {
    let request = |request| vec![Effect::Request(request)];
    let own_table = model.cx.game.as_ref().and_then(|game| game.details.table).unwrap_or(Table::MAIN);
    let screen = match destination {
        Destination::MainMenu => Screen::MainMenu(MainMenu { can_go_back: true }),
        Destination::GameMenu => Screen::GameMenu(GameMenu),
        Destination::NewGame => Screen::NewGame(Box::default()),
        Destination::SameAgain => {
            let can_be_shown =
                |game: &&LiveGame| model.cx.is_full_screen() || fits(&game.state.view, &model.cx);
            Screen::NewGame(Box::new(
                model.cx.game.as_ref().filter(can_be_shown).map(NewGame::like).unwrap_or_default(),
            ))
        }
        Destination::Settings => Screen::Settings(Settings),
        Destination::Help => Screen::Help(Help::default()),
        Destination::SavedGames { all } => return request(Request::ListGames { all, select: None }),
        Destination::Trash => return request(Request::ListTrash),
        Destination::Highscores(table) => return request(Request::ListScores(table.unwrap_or(own_table))),
        Destination::Records(table) => {
            return request(Request::Records(table.unwrap_or(own_table.with_assistance(false))));
        }
        Destination::DailyHistory => return request(Request::DailyHistory),
        Destination::Statistics => return request(Request::Statistics),
        Destination::Replay(..) if !model.cx.is_full_screen() => {
            model.tell("A replay needs the full screen: 2048 replay");
            return Vec::new();
        }
        Destination::Practice if !model.cx.is_full_screen() => {
            model.tell("Practice needs the full screen: 2048 practice");
            return Vec::new();
        }
        Destination::Replay(id, at) => return request(Request::LoadReplay(id, at)),
        Destination::Review(id) => return learning::await_job(model, Job::Review(id)),
        Destination::Practice => return learning::await_job(model, Job::Practice),
    };
    let to_pause = model.cx.game.as_ref().filter(|game| screen.is_menu() && game.is_playing());
    let effects = to_pause.map_or(Vec::new(), |game| request(Request::Pause(game.state.id)));
    model.push(screen);
    effects
}

pub(super) fn go_back(model: &mut Model) -> Vec<Effect> {
    let Some(page) = model.history.pop() else { return vec![Effect::Quit] };
    model.toast.clear_news();
    match std::mem::replace(&mut model.page, page).screen {
        // A review makes an unfinished game assisted, which the list of saved games must learn.
        Screen::ReviewProgress(_) | Screen::Review(_) => {
            model.cancel_job().into_iter().chain(reload_saved_games(model)).collect()
        }
        Screen::Replay(_) => model.cancel_job().into_iter().chain(load_preview(model)).collect(),
        closed if closed.is_menu() && model.game_in_front().is_some() => {
            game_actions::resume_if_paused(model)
        }
        _ => load_preview(model),
    }
}

/// The change holds until the front end quits, even if it cannot be written.
fn configure(model: &mut Model, config: Config) -> Vec<Effect> {
    let before = Box::new(std::mem::replace(&mut model.cx.config, config.clone()));
    vec![Effect::Request(Request::SaveConfig { before, after: Box::new(config) })]
}

pub(super) fn reload_saved_games(model: &Model) -> Vec<Effect> {
    match &model.page.screen {
        Screen::SavedGames(saved) => {
            vec![Effect::Request(Request::ListGames { all: saved.all, select: None })]
        }
        _ => Vec::new(),
    }
}

/// Loads the selected one of the saved games, unless it is loaded.
pub(super) fn load_preview(model: &mut Model) -> Vec<Effect> {
    let Screen::SavedGames(saved) = &model.page.screen else { return Vec::new() };
    match saved.list.selected().map(|game| game.id) {
        Some(id) if saved.preview.as_ref().is_none_or(|state| state.id != id) => {
            model.start_job(Job::Preview(id))
        }
        _ => model.cancel_job(),
    }
}
