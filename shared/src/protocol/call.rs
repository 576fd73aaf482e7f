//! The methods, each as the type of its `params`. Without a `game`, a method acts on the current one.
//!
//! An unknown parameter is refused, because a misspelt `game` would act on the wrong one.

use std::fmt::Debug;
use std::path::PathBuf;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::{
    Deleted, ExportText, GameId, GameRef, GameReply, Games, HelloReply, HintReply, Reason, ScoreOptions,
    ScoreTable, Update,
};
use crate::coach::Depth;
use crate::games::{self, Kind, Options, Seed, Table};
use crate::{DailyDate, GameName, PlayerName};

/// The `params` of a method.
pub trait Call: Serialize + DeserializeOwned + Debug + Send + 'static {
    /// The method's name.
    const METHOD: &'static str;
    /// The type of its `result`.
    type Reply: Serialize + DeserializeOwned + Send + 'static;
    /// Whether it may be sent again when its answer is lost.
    const DELIVERY: Delivery = Delivery::AtMostOnce;
}

/// What a second copy of a request would do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Delivery {
    /// No harm.
    Repeatable,
    /// It would act twice.
    AtMostOnce,
}

/// The answer that says nothing else.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Done {}

/// Declares the type of each method's `params`, and [`Request`].
macro_rules! calls {
    ($($(#[$meta:meta])* $method:literal: $name:ident -> $reply:ty, $delivery:ident {
        $($(#[$field_meta:meta])* $field:ident: $type:ty,)*
    })+) => {
    $(
        $(#[$meta])*
        #[derive(Clone, Debug, Default, Serialize, Deserialize)]
        #[serde(default, deny_unknown_fields)]
        pub struct $name {
            $($(#[$field_meta])* pub $field: $type,)*
        }

        impl Call for $name {
            const METHOD: &'static str = $method;
            type Reply = $reply;
            const DELIVERY: Delivery = Delivery::$delivery;
        }
    )+

        /// Any request. Every method above is in it, so a daemon that forgets to handle one does not compile.
        #[derive(Debug)]
        pub enum Request {
            $($name($name),)+
            Hello(Hello),
            Shutdown(Shutdown),
        }

        impl Request {
            /// `None` if there is no such method.
            pub fn parse(method: &str, params: &str) -> Option<serde_json::Result<Self>> {
                Some(match method {
                    $($method => serde_json::from_str(params).map(Self::$name),)+
                    Hello::METHOD => serde_json::from_str(params).map(Self::Hello),
                    Shutdown::METHOD => serde_json::from_str(params).map(Self::Shutdown),
                    _ => return None,
                })
            }

            pub fn method(&self) -> &'static str {
                match self {
                    $(Self::$name(_) => $method,)+
                    Self::Hello(_) => Hello::METHOD,
                    Self::Shutdown(_) => Shutdown::METHOD,
                }
            }
        }
    };
}

calls! {
    /// Starts a game.
    "new": New -> GameReply, AtMostOnce {
        kind: Kind,
        /// Its name, instead of `KIND-ID`.
        name: Option<GameName>,
        /// Its seed, instead of one from the system.
        seed: Option<Seed>,
        /// Leave the current game as it is.
        background: bool,
        #[serde(flatten)]
        score_options: ScoreOptions,
        /// The options of its kind.
        #[serde(flatten)]
        options: Options,
    }

    /// Returns to today's game, or starts it.
    "daily": Daily -> GameReply, Repeatable {
        /// An earlier day, instead of today.
        date: Option<DailyDate>,
        /// As for `stats`.
        time_zone: Option<String>,
    }

    /// Reports the result of each day's game, the latest day first.
    "daily_history": DailyHistory -> Games, Repeatable {
        /// Send `progress` notifications while this takes long.
        progress: bool,
    }

    /// Plays moves. With no current game, it starts a classic one.
    "move": Move -> GameReply, AtMostOnce {
        game: Option<GameRef>,
        /// As on the command line.
        moves: Vec<String>,
        /// Fail with `stale` unless the game is at this `rev`.
        if_rev: Option<u64>,
    }

    /// Reports a game. With no current game, it starts a classic one.
    "show": Show -> GameReply, Repeatable {
        game: Option<GameRef>,
        /// Fail with `no_current_game` instead of starting one.
        existing: bool,
    }

    /// Takes moves back, or reopens a game that the player ended.
    "undo": Undo -> GameReply, AtMostOnce {
        game: Option<GameRef>,
        /// How many, instead of one.
        count: Option<u64>,
        /// Fail with `stale` unless the game is at this `rev`.
        if_rev: Option<u64>,
    }

    /// Plays undone moves again.
    "redo": Redo -> GameReply, AtMostOnce {
        game: Option<GameRef>,
        /// How many, instead of one.
        count: Option<u64>,
        /// Fail with `stale` unless the game is at this `rev`.
        if_rev: Option<u64>,
    }

    /// Finishes a game, and starts one with the same options in its place.
    "restart": Restart -> GameReply, AtMostOnce {
        game: Option<GameRef>,
        /// Deal the same tiles again, in a game that is not ranked.
        same_seed: bool,
    }

    /// Pauses a game, which also ends `auto`.
    "pause": Pause -> GameReply, Repeatable {
        game: Option<GameRef>,
        /// Only because its front end has lost the focus. A `move` then starts Snake's clock again.
        unfocused: bool,
    }

    /// Resumes a game and makes it current. It answers the win question with yes.
    "resume": Resume -> GameReply, Repeatable {
        game: Option<GameRef>,
        /// Leave the current game as it is.
        background: bool,
        /// In a game with a clock, leave the player time to get ready.
        countdown: bool,
    }

    /// Makes a game current, and changes nothing else.
    "select": Select -> GameReply, Repeatable {
        game: Option<GameRef>,
    }

    /// Ends a game and records its score, or renames the entry of one that has ended.
    "finish": Finish -> GameReply, Repeatable {
        game: Option<GameRef>,
        /// The name for the highscore table.
        player: Option<PlayerName>,
    }

    /// Lists the unfinished games.
    "list": List -> Games, Repeatable {
        /// The ended ones too.
        all: bool,
        /// Send `progress` notifications while this takes long.
        progress: bool,
    }

    /// Renames a game.
    "rename": Rename -> GameReply, AtMostOnce {
        game: Option<GameRef>,
        /// Its new name. Required.
        name: Option<GameName>,
    }

    /// Moves a game to the trash. Its highscores and its result stay.
    "delete": Delete -> Deleted, AtMostOnce {
        /// Which game. Required.
        game: Option<GameRef>,
        /// Also if it is unfinished.
        yes: bool,
    }

    /// Deletes a game for good: one that is not deleted yet, or else one in the trash.
    "purge": Purge -> Deleted, AtMostOnce {
        /// Which game. Required.
        game: Option<GameRef>,
        /// Also if it is unfinished.
        yes: bool,
        /// Look only in the trash.
        deleted: bool,
    }

    /// Deletes several games at once, so that one `restore` brings them all back.
    "delete_many": DeleteMany -> super::ChangedGames, AtMostOnce {
        /// Which games.
        games: Vec<GameId>,
        /// Also if some are unfinished.
        yes: bool,
        /// Remove their highscore lines and their results too.
        scores: bool,
        /// Skip the trash.
        purge: bool,
    }

    /// Brings games back from the trash.
    "restore": Restore -> super::Restored, AtMostOnce {
        /// Which game, instead of all of the last deletion.
        game: Option<GameRef>,
    }

    /// Lists the games in the trash.
    "list_deleted": ListDeleted -> super::DeletedGames, Repeatable {}

    /// Reports a highscore table.
    "scores": Scores -> ScoreTable, Repeatable {
        /// The game whose table is meant.
        game: Option<GameRef>,
        /// The table itself.
        table: Option<Table>,
        /// Every line, instead of the top five.
        all: bool,
        /// Look for the game of each score.
        with_games: bool,
    }

    /// Asks for a `state` notification at each change. The result is `null` while there is no current game.
    "subscribe": Subscribe -> Option<Update>, Repeatable {
        /// Stay with this game, instead of following the current one.
        game: Option<GameRef>,
        /// Count as a front end.
        attach: bool,
    }

    /// Ends all subscriptions of this connection.
    "unsubscribe": Unsubscribe -> Done, Repeatable {}

    /// Asks the coach for a move.
    "hint": Hint -> HintReply, Repeatable {
        game: Option<GameRef>,
        /// Rate these tiles instead of a game. The answer is then a [`BoardHint`](super::BoardHint).
        board: Option<games::Matrix>,
        /// These two go with `board`.
        heat: Option<games::Matrix>,
        one_merge: bool,
        /// How hard the coach thinks.
        depth: Option<Depth>,
        /// Work out each move's chance too.
        chance: bool,
        /// Send `progress` notifications while this takes long.
        progress: bool,
    }

    /// Lets the coach play until the end, until anyone else acts on the game, or until the connection closes.
    "auto": Auto -> GameReply, AtMostOnce {
        game: Option<GameRef>,
        /// At most this many moves.
        moves: Option<u64>,
        /// How hard the coach thinks.
        depth: Option<Depth>,
        /// The least time from move to move, for people to watch.
        delay_ms: u16,
        /// Send `progress` notifications while this takes long.
        progress: bool,
    }

    /// Begins an `auto` whose moves the client chooses. It lasts until the connection closes.
    "auto_start": AutoStart -> GameReply, Repeatable {
        game: Option<GameRef>,
    }

    /// Plays a move of this connection's `auto_start`, or none if somebody else has acted on the game.
    "auto_move": AutoMove -> GameReply, AtMostOnce {
        /// Required.
        #[serde(rename = "move")]
        step: Option<games::Move>,
    }

    /// Ends the `auto` that plays a game, on any connection.
    "interrupt": Interrupt -> GameReply, Repeatable {
        game: Option<GameRef>,
    }

    /// Lets the coach rate every move of a game.
    "review": Review -> super::Review, Repeatable {
        game: Option<GameRef>,
        /// Fail with `stale` unless the game is over, so that it cannot become assisted.
        ended: bool,
        /// How hard the coach thinks.
        depth: Option<Depth>,
        /// Send `progress` notifications while this takes long.
        progress: bool,
    }

    /// The same for a game that is not stored.
    "review_export": ReviewExport -> super::Findings, Repeatable {
        /// An export or a replay of 2048verse, or its last piece.
        text: String,
        /// How hard the coach thinks.
        depth: Option<Depth>,
        /// Send `progress` notifications while this takes long.
        progress: bool,
    }

    /// Reviews the user's latest games, and lists the mistakes that are due to be practised.
    "practice": Practice -> super::Exercises, Repeatable {
        /// As for `stats`.
        time_zone: Option<String>,
        /// Send `progress` notifications while this takes long.
        progress: bool,
    }

    /// Grades a move for one of them, and sets when it comes back.
    "practice_answer": PracticeAnswer -> super::Feedback, Repeatable {
        /// As for `stats`.
        time_zone: Option<String>,
        /// One that `practice` has listed. Required.
        exercise: Option<Box<super::Exercise>>,
        /// Required.
        #[serde(rename = "move")]
        step: Option<games::Move>,
    }

    /// Reports the progress in lessons and drills, after adding to that of one.
    "learn": Learn -> super::Learned, AtMostOnce {
        name: Option<super::LessonName>,
        /// Count a try of it.
        tried: bool,
        /// Count a success.
        succeeded: bool,
    }

    /// Sets how much the daemon logs, until it stops.
    "log": Log -> Done, Repeatable {
        level: super::LogLevel,
    }

    /// Writes a game as portable text.
    "export": Export -> ExportText, Repeatable {
        game: Option<GameRef>,
    }

    /// Writes a classic game as a replay of 2048verse.
    "export_vrs": ExportVrs -> ExportText, Repeatable {
        game: Option<GameRef>,
    }

    /// Sends a part of an export that is too long for one request.
    "import_part": ImportPart -> Done, AtMostOnce {
        /// The next piece.
        text: String,
    }

    /// Checks an export by replay, and makes it the current game.
    "import": Import -> super::Imported, AtMostOnce {
        /// The export, or its last piece.
        text: String,
        /// The new game's name, instead of `KIND-ID`.
        name: Option<GameName>,
        /// Take only this many moves, and play on from there.
        branch: Option<usize>,
        /// Send `progress` notifications while this takes long.
        progress: bool,
    }

    /// Merges the games and highscores of another data folder.
    "import_folder": ImportFolder -> super::Merged, Repeatable {
        /// An absolute path.
        folder: PathBuf,
    }

    /// Reports the user's best score, largest tile, and best way to each tile.
    "records": Records -> super::Records, Repeatable {
        /// The game whose table is meant.
        game: Option<GameRef>,
        /// The table itself.
        table: Option<Table>,
        /// Leave this game out, to compare it with the others.
        without: Option<GameId>,
        /// Send `progress` notifications while this takes long.
        progress: bool,
    }

    /// Starts a game against another one, and makes it current. With neither `rival` nor `text`, that is the user's best.
    "race": Race -> GameReply, AtMostOnce {
        /// The game to race.
        rival: Option<GameRef>,
        /// An export to race instead, or its last piece.
        text: Option<String>,
    }

    /// Sums up the ended games.
    "stats": Stats -> super::Stats, Repeatable {
        /// Send `progress` notifications while this takes long.
        progress: bool,
        /// Count the games that were started with this name, instead of those that were started without one.
        player: Option<PlayerName>,
        /// Where the user's days begin: a name such as `Europe/Paris`, or a POSIX rule, instead of the daemon's own zone.
        time_zone: Option<String>,
    }
}

/// Asks who the daemon is. It ignores unknown parameters, so that every client can greet every daemon.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Hello {
    /// Send `progress` notifications whenever the daemon is busy for long, as a heartbeat.
    pub progress: bool,
    /// Be served even at the limit of connections, to ask for the status or to stop the daemon.
    pub urgent: bool,
}

impl Call for Hello {
    const METHOD: &'static str = "hello";
    type Reply = HelloReply;
}

/// Stops the daemon. Like [`Hello`], it ignores unknown parameters.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Shutdown {
    /// What the subscribers are told.
    pub reason: Reason,
}

impl Call for Shutdown {
    const METHOD: &'static str = "shutdown";
    type Reply = Done;
}
