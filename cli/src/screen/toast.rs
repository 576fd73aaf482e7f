//! The short message at the bottom of the screen.

use std::time::Duration;

pub(crate) const NOTICE_TIME: Duration = Duration::from_millis(1500);
const WARNING_TIME: Duration = Duration::from_secs(8);

#[derive(Default)]
pub(crate) struct Toast(Option<Message>);

struct Message {
    text: String,
    start: Duration,
    end: Duration,
    is_warning: bool,
}

impl Toast {
    pub(crate) fn text(&self, now: Duration) -> Option<&str> {
        self.0.as_ref().filter(|message| message.start <= now).map(|message| message.text.as_str())
    }

    /// When it appears or, after that, when it goes.
    pub(crate) fn next_change(&self, now: Duration) -> Option<Duration> {
        self.0.as_ref().map(|message| if now < message.start { message.start } else { message.end })
    }

    /// Shows a notice from `start` on, unless a warning is showing.
    pub(crate) fn tell(&mut self, text: String, start: Duration) {
        self.clear_notice();
        self.0.get_or_insert(Message { text, start, end: start + NOTICE_TIME, is_warning: false });
    }

    pub(crate) fn warn(&mut self, text: String, now: Duration) {
        self.0 = Some(Message { text, start: now, end: now + WARNING_TIME, is_warning: true });
    }

    /// A warning stays.
    pub(crate) fn clear_notice(&mut self) {
        self.0.take_if(|message| !message.is_warning);
    }

    pub(crate) fn expire(&mut self, now: Duration) {
        self.0.take_if(|message| message.end <= now);
    }
}
