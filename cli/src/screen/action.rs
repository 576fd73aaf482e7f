//! What a key or a click can ask for.

use twenty48_shared::DailyDate;
use twenty48_shared::config::{Binding, Config, Key};
use twenty48_shared::games::{Cell, Kind, Move, Options, Table};
use twenty48_shared::protocol::{Exercise, GameId, LessonName};

use crate::wrap_around::Side;

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Action {
    Game(GameAction),
    /// Changes only the state of the screen in front.
    Screen(Message),
    Open(Destination),
    Back,
    /// Does what a key does.
    Press(Key),
    Ask(Question),
    /// Opens a name field with this text in it.
    EditName(NameOf, String),
    CloseDialog,
    /// Says why nothing else happens.
    Tell(&'static str),
    Quit,
    Configure(Box<Config>),
    NextTheme,
    Start(Kind, Box<Options>),
    /// Starts an unranked game with the position of the scratch board.
    Keep(Kind, Box<Options>),
    /// `None` is today.
    Daily(Option<DailyDate>),
    Race(GameId),
    Resume(GameId),
    Delete(GameId),
    /// Deletes a game of the trash for good.
    Purge(GameId),
    Restore(GameId),
    /// Starts a new game from the position of a replay that has no tiles to explore.
    Branch,
    /// Goes to the replay's next or previous mistake, after a review if there has been none.
    FindMistake(Side),
    /// A move on a board that exists only in the front end.
    Play(Move),
    /// Has the daemon grade an answer in practice.
    Grade(Box<Exercise>, Move),
    /// Stores a try or a success of a lesson or a drill.
    Count {
        name: LessonName,
        tried: bool,
        succeeded: bool,
    },
    /// Makes the game that is being explored assisted.
    Assist(GameId),
}

/// What can be done to the game on the screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum GameAction {
    Move(Move),
    /// Marks a move, which Enter then plays.
    Choose(Move),
    Undo,
    Redo,
    Restart,
    /// Restarts a daily game or a race, with the same tiles.
    TryAgain,
    TogglePause,
    Hint,
    Autoplay,
    Review,
    /// The two answers to the win question.
    KeepGoing,
    FinishAndQuit,
}

/// A change that a screen makes to its own state.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Message {
    /// Goes to a row, a table, a line of text, a position in a replay or an exercise.
    Select(usize),
    ChooseGame(Kind, Box<Options>),
    TogglePlayback,
    ChangeSpeed(Side),
    Undo,
    DealAgain,
    /// The game that is shown has become assisted, so its chances may show too.
    Assisted,
    /// Chooses the cell of the scratch board whose tile is to be changed, or none.
    MoveCursor(Option<Cell>),
    ChangeTile(TileChange),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum TileChange {
    /// An empty cell gets a 2.
    Double,
    Halve,
    Empty,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum GamesTab {
    Unfinished,
    All,
    Trash,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum StatsTab {
    Totals,
    Highscores,
    Records,
    Daily,
}

/// The screens that a button can open.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Destination {
    MainMenu,
    GameMenu,
    /// The choices for a new game.
    NewGame,
    /// The same choices, set to those of the game on the screen.
    SameAgain,
    Settings,
    Help,
    SavedGames(GamesTab),
    /// `None` is the table of the game on the screen.
    Statistics(StatsTab, Option<Table>),
    /// It stands after so many moves, or else plays from the start.
    Replay(GameId, Option<usize>),
    Review(GameId),
    /// The scratch board, with the position of the screen in front.
    Explore,
    Learn,
    /// The lesson or drill with this index.
    Unit(usize),
    Practice,
}

/// A question that is answered with yes or no.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Question {
    Quit,
    /// Before a restart, or before a game's first assistance.
    Confirm(GameAction),
    /// Before the review of a saved game that is not finished, which assists it.
    Review(GameId),
    /// The same before its chances are shown on the scratch board.
    Explore(GameId),
    /// These two have the game's title.
    Delete(GameId, String),
    Purge(GameId, String),
    /// After a win with this tile.
    KeepGoing(u64),
}

/// Which name a field asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum NameOf {
    Game(GameId),
    HighscoreEntry(GameId),
    Player,
}

impl Action {
    /// `None` for the bindings that make moves, which depend on the game.
    pub(crate) fn of_binding(binding: Binding) -> Option<Self> {
        Some(match binding {
            Binding::Undo => GameAction::Undo.into(),
            Binding::Redo => GameAction::Redo.into(),
            Binding::Restart => GameAction::Restart.into(),
            Binding::Pause => GameAction::TogglePause.into(),
            Binding::Hint => GameAction::Hint.into(),
            Binding::Auto => GameAction::Autoplay.into(),
            Binding::Theme => Self::NextTheme,
            Binding::Help => Destination::Help.into(),
            Binding::Menu => Destination::GameMenu.into(),
            Binding::New => Destination::SameAgain.into(),
            Binding::Quit => Question::Quit.into(),
            _ => return None,
        })
    }
}

impl From<GameAction> for Action {
    fn from(action: GameAction) -> Self {
        Self::Game(action)
    }
}

impl From<Message> for Action {
    fn from(message: Message) -> Self {
        Self::Screen(message)
    }
}

impl From<Destination> for Action {
    fn from(destination: Destination) -> Self {
        Self::Open(destination)
    }
}

impl From<Question> for Action {
    fn from(question: Question) -> Self {
        Self::Ask(question)
    }
}
