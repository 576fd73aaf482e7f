//! What the buttons of the menus and the other screens do.

use twenty48_shared::config::{Config, ThemeName};
use twenty48_shared::games::{Move, Table};
use twenty48_shared::protocol::{Call, Error, GameReply, Progress, ScoreOptions, call};

use super::game_actions;
use crate::client::Client;
use crate::draw::phrases;
use crate::learn::list::LearnList;
use crate::local_time;
use crate::replay::screen::Replay;
use crate::review::screen::{ReviewProgress, ReviewScreen};
use crate::screen::action::{Action, Destination};
use crate::screen::context::Dialog;
use crate::screen::effect::{Effect, Request};
use crate::screen::live_game::LiveGame;
use crate::screen::model::{Model, Page, Role, Screen};
use crate::screen::name_field::NameField;
use crate::tui::screens::{GameMenu, Help, MainMenu, NewGame, Play, Settings, fits, saved_games};
use crate::wrap_around::{Side, cycle};
use crate::{explore, learn, practice, replay, review, stats};

pub(super) fn perform(model: &mut Model, action: Action) -> Vec<Effect> {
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
        Action::Delete(id) => set_dialog(None, saved_games::delete(id).into()),
        Action::Purge(id) => set_dialog(None, saved_games::purge(id).into()),
        Action::Game(action) => game_actions::perform(model, action),
        Action::Screen(message) => {
            model.page.screen.update(message, model.cx.now);
            saved_games::load_preview(model)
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
        Action::Start(kind, options) => {
            switch_game(model, call::New { kind, options: *options, ..Default::default() })
        }
        Action::Keep(kind, options) => {
            let score_options = ScoreOptions { unranked: true, player: None };
            switch_game(model, call::New { kind, options: *options, score_options, ..Default::default() })
        }
        Action::Daily(date) => {
            switch_game(model, call::Daily { date, time_zone: Some(local_time::zone_name()) })
        }
        Action::Race(rival) => switch_game(model, call::Race { rival: Some(rival.into()), text: None }),
        Action::Resume(id) => switch_game(model, call::Select { game: Some(id.into()) }),
        Action::Branch => match replay::screen::branch(model) {
            Some(import) => switch_game_by(model, import, |client, import, on_progress| {
                Ok(client.import(import, on_progress)?.first)
            }),
            None => Vec::new(),
        },
        Action::Restore(id) => saved_games::restore(id).into(),
        Action::FindMistake(side) => replay::screen::find_mistake(model, side),
        Action::Play(step) => play(model, step),
        Action::Grade(exercise, step) => practice::screen::grade(exercise, step).into(),
        Action::Count { name, tried, succeeded } => {
            learn::list::count(call::Learn { name: Some(name), tried, succeeded }).into()
        }
        Action::Assist(id) => explore::screen::assist(id),
    }
}

/// On the board of the screen in front.
fn play(model: &mut Model, step: Move) -> Vec<Effect> {
    let legal = model.page.screen.legal_moves();
    if legal.contains(&step) {
        model.toast.clear_notice();
        // The buttons change with the position, so Enter must not press the one that now stands in the focused place.
        model.page.focus = None;
        return model.page.screen.play(step, model.cx.now).map_or(Vec::new(), |next| perform(model, next));
    } else if !legal.is_empty() {
        model.tell(phrases::capitalised(&phrases::blocked(Some(step), &legal)));
    }
    Vec::new()
}

/// The list of screens. One that shows something from the daemon opens when the answer comes.
fn open(model: &mut Model, destination: Destination) -> Vec<Effect> {
    let own_table = model.cx.game.as_ref().and_then(|game| game.details.table).unwrap_or(Table::MAIN);
    match destination {
        Destination::MainMenu => push(model, MainMenu { can_go_back: true }),
        Destination::GameMenu => push(model, GameMenu),
        Destination::NewGame => push(model, NewGame::default()),
        Destination::SameAgain => {
            let can_be_shown =
                |game: &&LiveGame| model.cx.is_full_screen() || fits(&game.state.view, &model.cx);
            let screen = model.cx.game.as_ref().filter(can_be_shown).map(NewGame::like).unwrap_or_default();
            push(model, screen)
        }
        Destination::Settings => push(model, Settings),
        Destination::Help => push(model, Help::default()),
        Destination::SavedGames(tab) => saved_games::open(tab, None).into(),
        Destination::Statistics(tab, table) => stats::screen::open(tab, table.unwrap_or(own_table)).into(),
        Destination::Replay(id, at) => replay::screen::open(model, id, at),
        Destination::Review(id) => review::screen::open(model, id),
        Destination::Explore => explore::screen::open(model),
        Destination::Learn => learn::list::open().into(),
        Destination::Unit(index) => learn::list::open_unit(model, index),
        Destination::Practice => practice::screen::open(model),
    }
}

/// A menu pauses the game.
fn push(model: &mut Model, screen: impl Screen) -> Vec<Effect> {
    model.push(screen);
    match &model.cx.game {
        Some(game) if model.is_in_menu() && game.is_playing() => game_actions::pause(game.state.id).into(),
        _ => Vec::new(),
    }
}

fn go_back(model: &mut Model) -> Vec<Effect> {
    let Some(closed) = model.pop() else { return vec![Effect::Quit] };
    if model.page.is::<LearnList>() {
        model.cancel_job().into_iter().chain([Effect::Request(learn::list::open())]).collect()
    } else if closed.is::<ReviewProgress>() || closed.is::<ReviewScreen>() || closed.is::<Replay>() {
        // A review and the scratch board make an unfinished game assisted, which the list of saved games must learn.
        model.cancel_job().into_iter().chain(saved_games::reload(model)).collect()
    } else if closed.screen.role() == Role::Menu && model.game_in_front().is_some() {
        game_actions::resume_if_paused(model)
    } else {
        saved_games::load_preview(model)
    }
}

/// Makes a call that starts or selects a game, and shows that game.
fn switch_game<C: Call<Reply = GameReply>>(model: &Model, call: C) -> Vec<Effect> {
    switch_game_by(model, call, |client, call, on_progress| client.call_with_progress(&call, on_progress))
}

fn switch_game_by<C: Call>(
    model: &Model,
    call: C,
    send: impl FnOnce(&mut Client, C, &dyn Fn(Progress)) -> Result<GameReply, Error> + Send + 'static,
) -> Vec<Effect> {
    let is_pinned = model.is_pinned;
    let request = Request::custom(
        call,
        move |client, call, on_progress| {
            let reply = send(client, call, on_progress)?;
            client.subscribe(call::Subscribe {
                game: is_pinned.then(|| reply.state.id.into()),
                attach: true,
            })?;
            Ok(reply.warnings)
        },
        |model, warnings| {
            model.toast.clear_notice();
            model.warn_of_all(&warnings);
            model.reset(Page::new(Play));
            game_actions::resume_if_paused(model)
        },
    );
    request.into()
}

/// The change holds until the front end quits, even if it cannot be written. Writing needs no daemon, but it waits for
/// the disk, and so is done on the thread that makes the requests.
fn configure(model: &mut Model, config: Config) -> Vec<Effect> {
    let before = std::mem::replace(&mut model.cx.config, config.clone());
    let request = Request::custom(
        config,
        move |client, config, _| {
            let path = client.paths().config_file();
            config.save_changes(&before, &path).map_err(|cause| Error::storage("write", &path, &cause))
        },
        |_, ()| Vec::new(),
    );
    request.into()
}
