//! The parts that screens are made of.

mod button;
mod canvas;
mod page_layout;
mod ratings;
mod scrolling;

pub(super) use self::button::{Button, table_buttons};
pub(super) use self::canvas::Canvas;
pub(super) use self::page_layout::{PageLayout, toolbar_height};
pub(super) use self::ratings::draw_ratings;
pub(super) use self::scrolling::{list_keys, text_keys};
