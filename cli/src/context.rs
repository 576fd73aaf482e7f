//! What the commands that deal with games work with.

use std::io::{self, IsTerminal, Write};

use twenty48_shared::Export;
use twenty48_shared::config::Config;
use twenty48_shared::games::Opponent;
use twenty48_shared::paths::Paths;
use twenty48_shared::protocol::{Call, Error, GameRef, GameReply, Progress, State, Status, Summary, call};

use crate::capabilities::Preferences;
use crate::client::Client;
use crate::draw::renderer;
use crate::exit_status::{Exit, Outcome};
use crate::output::{Output, ProgressLine, Template};

pub(crate) struct Context {
    pub(crate) paths: Paths,
    pub(crate) config: Config,
    /// About the config. The front end shows them itself.
    pub(crate) warnings: Vec<String>,
    pub(crate) out: Output,
    /// From `--game`, or else from the environment.
    pub(crate) game: Option<GameRef>,
}

impl Context {
    pub(crate) fn new(out: Output, flag: Option<GameRef>) -> Outcome<Self> {
        let paths = crate::checked_paths::find()?;
        let file = paths.config_file();
        let reading = Config::read(&file).map_err(|error| Error::storage("read", &file, &error))?;
        reading.error.map_or(Ok(()), Err)?;
        out.warn(reading.warnings.clone());
        let game = match std::env::var_os("TWENTY48_GAME").filter(|name| flag.is_none() && !name.is_empty()) {
            Some(name) => {
                Some(name.to_string_lossy().parse::<GameRef>().map_err(|error| error.at("TWENTY48_GAME"))?)
            }
            None => flag,
        };
        let out = Output {
            theme: reading.config.theme,
            tile_colors: reading.config.tiles,
            preferences: Preferences::new(out.preferences.color, &reading.config),
            ..out
        };
        Ok(Self { paths, config: reading.config, warnings: reading.warnings, out, game })
    }

    /// A folder that cannot be looked at counts as there, so that the daemon reports the cause.
    pub(crate) fn has_data_folder(&self) -> bool {
        self.paths.data.try_exists().unwrap_or(true)
    }

    pub(crate) fn connect(&self) -> Result<Client, Error> {
        let mut client = Client::connect(&self.paths)?;
        self.out.warn(client.take_warning());
        Ok(client)
    }

    /// The whole of a command that is one call.
    pub(crate) fn call<C: Call>(&self, call: &C) -> Result<C::Reply, Error> {
        self.call_with_progress("Waiting for the daemon", call)
    }

    /// The same for a call that may take long. `doing` stands before its progress, as in "Reviewing".
    pub(crate) fn call_with_progress<C: Call>(
        &self,
        doing: &'static str,
        call: &C,
    ) -> Result<C::Reply, Error> {
        self.connect()?.call_with_progress(call, progress_line(doing))
    }

    /// The unfinished games, or `all` of them, latest first.
    pub(crate) fn list_games(&self, all: bool) -> Result<Vec<Summary>, Error> {
        let list = self.call_with_progress("Reading games", &call::List { all, progress: true })?;
        self.out.warn(list.warnings);
        Ok(list.games)
    }

    /// Whether a person is there to answer a question.
    pub(crate) fn can_ask(&self) -> bool {
        io::stdin().is_terminal() && !self.out.json
    }

    /// Returns whether the answer is yes.
    pub(crate) fn ask(&self, question: &str) -> bool {
        let mut answer = String::new();
        let asked = write!(io::stderr(), "{question} y/n ").and_then(|()| io::stdin().read_line(&mut answer));
        asked.is_ok() && matches!(&answer.trim().to_lowercase()[..], "y" | "yes")
    }

    pub(crate) fn print(&self, mut reply: GameReply, exit: Exit) -> Outcome {
        self.out.warn(std::mem::take(&mut reply.warnings));
        self.out.json_or_text(&reply, || self.describe(&reply.state)).map(|()| exit)
    }

    /// The same for a command that takes `--format`.
    pub(crate) fn print_as(&self, format: Option<&Template>, reply: GameReply, exit: Exit) -> Outcome {
        let Some(format) = format else { return self.print(reply, exit) };
        self.out.warn(reply.warnings);
        self.out.write(&(format.fill(&reply.state) + "\n")).map(|()| exit)
    }

    pub(crate) fn describe(&self, state: &State) -> String {
        self.out.describe(state, self.opponent(state).unwrap_or_default())
    }

    /// A state does not say whether the computer plays. That matters only for naming the winner.
    fn opponent(&self, state: &State) -> Option<Opponent> {
        if state.status != Status::Over || !renderer(&state.view).has_opponent() {
            return None;
        }
        let export: Export =
            self.call(&call::Export { game: Some(state.id.into()) }).ok()?.text.parse().ok()?;
        export.timeline.setup().options().vs
    }

    /// For the commands that do nothing to a game that is over.
    pub(crate) fn print_unless_over(&self, reply: GameReply) -> Outcome {
        let exit = if reply.state.status == Status::Over { Exit::AlreadyOver } else { Exit::Done };
        self.print(reply, exit)
    }
}

/// Shows the progress of one call on a line, which disappears when the call drops this.
pub(crate) fn progress_line(doing: &'static str) -> impl FnMut(Progress) {
    let mut line = ProgressLine::new(doing);
    move |progress| line.show(progress)
}
