//! What the update asks the runtime to do.

use std::time::Duration;

use twenty48_shared::config::Config;
use twenty48_shared::games::{Kind, Move, Options, Table};
use twenty48_shared::protocol::{Exercise, GameId};
use twenty48_shared::{DailyDate, GameName, PlayerName};

#[derive(Debug, PartialEq)]
pub(crate) enum Effect {
    /// Requests are made in order, and each is answered by one `Event::Answer`.
    Request(Request),
    /// Cancels the job before it.
    StartJob(Job),
    CancelJob,
    /// Runs beside any job, and is answered by `Event::Bests`.
    LookUpBests(Table, GameId),
    Redraw,
    Suspend,
    Quit,
}

/// Work on the main connection. `rev` makes sure that a change is made once, even if the daemon is replaced.
#[derive(Debug, PartialEq)]
pub(crate) enum Request {
    Move {
        game: GameId,
        rev: u64,
        step: Move,
    },
    /// A move in a game with a clock, which it starts. It is dropped if the daemon is replaced.
    Turn(GameId, Move),
    Undo {
        game: GameId,
        rev: u64,
    },
    Redo {
        game: GameId,
        rev: u64,
    },
    Restart {
        game: GameId,
        same_seed: bool,
    },
    Pause(GameId),
    Resume(GameId),
    Finish(GameId),
    StopAutoplay(GameId),
    /// Says whether somebody is looking. Without an attached front end, the daemon stops a game's clock.
    SetAttached(bool),
    Start(Kind, Box<Options>),
    Daily(Option<DailyDate>),
    Race(Option<GameId>),
    Select(GameId),
    Branch {
        export: String,
        at: usize,
    },
    Delete(GameId),
    Purge(GameId),
    Restore(GameId),
    Rename(GameId, GameName),
    NameEntry(GameId, PlayerName),
    /// Lists the saved games, with `select` selected if it is given.
    ListGames {
        all: bool,
        select: Option<GameId>,
    },
    ListTrash,
    ListScores(Table),
    Records(Table),
    Statistics,
    DailyHistory,
    LoadReplay(GameId, Option<usize>),
    Answer(Box<Exercise>, Move),
    /// Writes the settings that differ. It needs no daemon, but it waits for the disk.
    SaveConfig {
        before: Box<Config>,
        after: Box<Config>,
    },
}

/// Work that may take long. It has a connection of its own, so keys do not wait for it.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Job {
    Hint(GameId),
    Autoplay {
        game: GameId,
        delay: Duration,
    },
    Review(GameId),
    /// With the text of an export.
    ReviewFile(String),
    Practice,
    Preview(GameId),
    /// The records of a table without this game.
    Bests(Table, GameId),
}
