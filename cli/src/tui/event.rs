//! What the runtime tells the update.

use std::time::Duration;

use twenty48_shared::coach::Position;
use twenty48_shared::games::Direction;
use twenty48_shared::protocol::{Notification, Progress};
use twenty48_shared::review::Hint;

use crate::draw::Extent;
use crate::screen::action::Action;
use crate::screen::effect::Answer;
use crate::screen::model::Page;
use crate::terminal::Input;

pub(crate) enum Event {
    /// The time since the front end started.
    Tick(Duration),
    /// The first event, after the state of the game.
    Start(Start),
    /// A key or a paste. The runtime turns the mouse buttons into the next three.
    Input(Input),
    MouseDown,
    Click(Action),
    Swipe(Direction),
    Resize(Extent),
    /// Whether the terminal has stopped taking output.
    Stalled(bool),
    /// A signal asks the front end to stop until `fg`.
    SuspendSignal,
    BackFromSuspend,
    Notification(Notification),
    /// The daemon was replaced. The state of the game follows.
    Reconnected,
    /// The request that is being made takes a while.
    DaemonBusy,
    /// To an `Effect::Request`.
    Answer(Answer),
    JobProgress(Progress),
    JobEnded(Answer),
    LookUpEnded(Answer),
    /// To an `Effect::Rate`.
    Rated(Box<(Position, Hint)>),
}

/// The first screen.
pub(crate) enum Start {
    /// The game if it is unfinished, else the menu.
    GameOrMenu,
    Game,
    /// A page that needs no game. `command` is the way back to it, which is printed at the end.
    Page {
        page: Page,
        command: &'static str,
    },
}
