//! The screens that belong to no feature with a folder of its own.

pub(super) mod dialogs;
mod help;
mod menus;
mod new_game;
mod play;
pub(super) mod saved_games;
mod settings;

pub(super) use self::help::Help;
pub(super) use self::menus::{GameMenu, MainMenu};
pub(super) use self::new_game::NewGame;
pub(super) use self::play::{Play, draw_win, fits, texts as play_texts};
pub(super) use self::settings::Settings;
