//! The row of tabs at the top of a page.

use twenty48_shared::config::Key;

use super::button::Button;
use super::canvas::Canvas;
use super::page_layout::toolbar_height;
use crate::draw::Rect;
use crate::screen::action::Action;

pub(crate) struct Tabs {
    /// They have the keys from 1 up.
    pub(crate) buttons: Vec<Button>,
    open: usize,
}

impl Tabs {
    pub(crate) fn new<T: Copy + PartialEq>(
        tabs: &[(&str, T)],
        open: T,
        switch_to: impl Fn(T) -> Action,
    ) -> Self {
        let button = |(key, &(label, tab)): (char, &(&str, T))| Button {
            is_chosen: tab == open,
            ..Button::new(key, label, switch_to(tab))
        };
        Self {
            buttons: ('1'..).zip(tabs).map(button).collect(),
            open: tabs.iter().position(|&(_, tab)| tab == open).unwrap_or(0),
        }
    }

    /// The key Tab opens the next one.
    pub(crate) fn shortcut(&self) -> (Key, Action) {
        (Key::Tab, self.buttons[(self.open + 1) % self.buttons.len()].action.clone())
    }

    /// Cuts them off the top of `area`.
    pub(crate) fn draw(&self, canvas: &mut Canvas, area: &mut Rect) {
        canvas.toolbar(&mut area.take_top(toolbar_height(&self.buttons, area.w)), &self.buttons);
        area.take_top(i32::from(area.h > 12));
    }
}
