//! The thread that works out the chances of the position on the screen, so that the screen never waits for them.

use std::io;
use std::os::fd::{AsFd, BorrowedFd};
use std::sync::mpsc;

use twenty48_shared::coach::{Depth, Position};
use twenty48_shared::review::Hinter;

use super::mailbox::{Mailbox, Sender, mailbox};
use crate::tui::event::Event;

pub(super) struct HintThread {
    /// `None` until the first position, because most front ends never have one.
    positions: Option<mpsc::Sender<Position>>,
    sender: Sender<Event>,
    events: Mailbox<Event>,
}

impl HintThread {
    pub(super) fn new() -> io::Result<Self> {
        let (sender, events) = mailbox()?;
        Ok(Self { positions: None, sender, events })
    }

    /// If the thread cannot start, the screen goes without chances, and the next position is another try.
    pub(super) fn rate(&mut self, position: Position) {
        if self.positions.is_none() {
            let (positions, inbox) = mpsc::channel();
            let events = self.sender.clone();
            let thread =
                std::thread::Builder::new().name("hint".into()).spawn(move || serve(&inbox, &events));
            self.positions = thread.ok().map(|_| positions);
        }
        self.positions.iter().for_each(|positions| _ = positions.send(position));
    }

    pub(super) fn take_events(&self) -> Vec<Event> {
        self.events.take_all()
    }
}

impl AsFd for HintThread {
    fn as_fd(&self) -> BorrowedFd<'_> {
        self.events.as_fd()
    }
}

fn serve(positions: &mpsc::Receiver<Position>, events: &Sender<Event>) {
    let mut hinter = Hinter::new(Depth::default());
    while let Ok(position) = positions.recv() {
        // The screen has left all but the latest.
        let position = positions.try_iter().last().unwrap_or(position);
        events.send(Event::Rated(Box::new((position, hinter.hint(Some(position), true)))));
    }
}
