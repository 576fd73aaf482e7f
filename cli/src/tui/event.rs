//! What the runtime tells the update.

use std::time::Duration;

use twenty48_shared::Export;
use twenty48_shared::games::{Direction, Kind, Move};
use twenty48_shared::protocol::{
    DeletedGames, Error, Exercises, Feedback, Findings, GameId, GameReply, Games, HintReply, Notification,
    Progress, Records, Review, ScoreTable, Split, Stats,
};

use super::action::Action;
use crate::draw::Extent;
use crate::tui::terminal::Input;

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
    Answer(Result<Reply, Error>),
    JobProgress(Progress),
    JobEnded(Result<JobResult, Error>),
    /// The best splits of the other games than this one.
    Bests(GameId, Vec<Split>),
}

/// The first screen.
pub(crate) enum Start {
    /// The game if it is unfinished, else the menu.
    GameOrMenu,
    Game,
    Replay(Box<ReplaySource>),
    Practice(Exercises),
}

/// A game to play back.
pub(crate) struct ReplaySource {
    pub(crate) title: String,
    pub(crate) export: Export,
    /// `None` for a file.
    pub(crate) game: Option<GameId>,
}

/// The answer to a `Request`. Changes of the game are not in it: they have come before, as notifications.
pub(crate) enum Reply {
    Done,
    Blocked {
        step: Move,
        legal: Vec<Move>,
    },
    NothingToUndo(Kind),
    NothingToRedo(Kind),
    Finished,
    /// The front end is on another game now.
    Switched {
        warnings: Vec<String>,
    },
    Deleted,
    Purged,
    Restored(Box<GameReply>),
    /// Whether the daemon took the name in the name field.
    Named(Result<(), Error>),
    Games {
        report: Games,
        all: bool,
        select: Option<GameId>,
    },
    Trash {
        report: DeletedGames,
        now_ms: u64,
    },
    Scores(ScoreTable),
    Records(Box<Records>),
    DailyHistory {
        report: Games,
        now_ms: u64,
    },
    Statistics(Stats),
    /// With the number of moves after which it opens, if it is not to play from the start.
    Replay(Box<ReplaySource>, Option<usize>),
    Feedback(Move, Feedback),
}

pub(crate) enum JobResult {
    Hint(Box<HintReply>),
    AutoplayEnded,
    Review(Box<Review>),
    ReviewOfFile(Box<Findings>),
    Exercises(Exercises),
    Preview(Box<GameReply>),
    Bests(GameId, Vec<Split>),
}
