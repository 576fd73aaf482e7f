//! The parts that screens are made of.

mod button;
mod canvas;
mod page_layout;
mod ratings;
mod scrolling;
mod tabs;

pub(crate) use self::button::Button;
pub(crate) use self::canvas::Canvas;
pub(crate) use self::page_layout::{PageLayout, toolbar_height};
pub(crate) use self::ratings::draw_ratings;
pub(crate) use self::scrolling::{list_keys, text_keys};
pub(crate) use self::tabs::Tabs;
