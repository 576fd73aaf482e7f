//! The screens, each with its own state, buttons, update and view.

mod component;
mod daily_history;
pub(super) mod dialogs;
mod game_list;
mod game_menu;
mod help;
mod highscores;
mod main_menu;
mod menu_items;
mod new_game;
mod play;
mod practice;
mod records;
mod replay;
mod review;
mod review_progress;
mod saved_games;
mod settings;
mod statistics;
mod trash;

use self::component::Component;
pub(super) use self::daily_history::DailyHistory;
pub(super) use self::game_menu::GameMenu;
pub(super) use self::help::Help;
pub(super) use self::highscores::Highscores;
pub(super) use self::main_menu::MainMenu;
pub(super) use self::new_game::NewGame;
pub(super) use self::play::{Play, draw_win, fits, texts as play_texts};
pub(super) use self::practice::Practice;
pub(super) use self::records::Records;
pub(super) use self::replay::Replay;
pub(super) use self::review::Review;
pub(super) use self::review_progress::ReviewProgress;
pub(super) use self::saved_games::SavedGames;
pub(super) use self::settings::Settings;
pub(super) use self::statistics::Statistics;
pub(super) use self::trash::Trash;

pub(crate) enum Screen {
    Play(Play),
    MainMenu(MainMenu),
    GameMenu(GameMenu),
    NewGame(Box<NewGame>),
    SavedGames(Box<SavedGames>),
    Trash(Trash),
    Highscores(Highscores),
    Records(Box<Records>),
    Statistics(Statistics),
    DailyHistory(DailyHistory),
    Settings(Settings),
    Help(Help),
    Replay(Box<Replay>),
    ReviewProgress(ReviewProgress),
    Review(Box<Review>),
    Practice(Box<Practice>),
}

impl Screen {
    pub(crate) fn component(&self) -> &dyn Component {
        match self {
            Self::Play(screen) => screen,
            Self::MainMenu(screen) => screen,
            Self::GameMenu(screen) => screen,
            Self::NewGame(screen) => screen.as_ref(),
            Self::SavedGames(screen) => screen.as_ref(),
            Self::Trash(screen) => screen,
            Self::Highscores(screen) => screen,
            Self::Records(screen) => screen.as_ref(),
            Self::Statistics(screen) => screen,
            Self::DailyHistory(screen) => screen,
            Self::Settings(screen) => screen,
            Self::Help(screen) => screen,
            Self::Replay(screen) => screen.as_ref(),
            Self::ReviewProgress(screen) => screen,
            Self::Review(screen) => screen.as_ref(),
            Self::Practice(screen) => screen.as_ref(),
        }
    }

    pub(crate) fn component_mut(&mut self) -> &mut dyn Component {
        match self {
            Self::Play(screen) => screen,
            Self::MainMenu(screen) => screen,
            Self::GameMenu(screen) => screen,
            Self::NewGame(screen) => screen.as_mut(),
            Self::SavedGames(screen) => screen.as_mut(),
            Self::Trash(screen) => screen,
            Self::Highscores(screen) => screen,
            Self::Records(screen) => screen.as_mut(),
            Self::Statistics(screen) => screen,
            Self::DailyHistory(screen) => screen,
            Self::Settings(screen) => screen,
            Self::Help(screen) => screen,
            Self::Replay(screen) => screen.as_mut(),
            Self::ReviewProgress(screen) => screen,
            Self::Review(screen) => screen.as_mut(),
            Self::Practice(screen) => screen.as_mut(),
        }
    }

    pub(crate) fn is_menu(&self) -> bool {
        matches!(self, Self::MainMenu(_) | Self::GameMenu(_))
    }
}
