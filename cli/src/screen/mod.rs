//! What every screen of the front end is built from. Nothing here knows a particular screen.

pub(crate) mod action;
pub(crate) mod animation;
pub(crate) mod context;
pub(crate) mod effect;
pub(crate) mod live_game;
pub(crate) mod local_board;
pub(crate) mod model;
pub(crate) mod name_field;
pub(crate) mod toast;
pub(crate) mod widgets;
