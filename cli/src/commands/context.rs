//! What the commands that deal with games work with.

use twenty48_shared::Export;
use twenty48_shared::config::Config;
use twenty48_shared::games::Opponent;
use twenty48_shared::paths::Paths;
use twenty48_shared::protocol::{Call, Error, GameRef, GameReply, State, Status, call};

use crate::capabilities::Preferences;
use crate::client::Client;
use crate::draw::renderer;
use crate::exit_status::{Exit, Outcome};
use crate::output::{Output, ProgressLine};

pub(super) struct Context {
    pub(super) paths: Paths,
    pub(super) config: Config,
    /// About the config. The front end shows them itself.
    pub(super) warnings: Vec<String>,
    pub(super) out: Output,
    /// From `--game`, or else from the environment.
    pub(super) game: Option<GameRef>,
}

impl Context {
    pub(super) fn new(out: Output, flag: Option<GameRef>) -> Outcome<Self> {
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
            preferences: Preferences::new(out.preferences.color, &reading.config),
            ..out
        };
        Ok(Self { paths, config: reading.config, warnings: reading.warnings, out, game })
    }

    /// A folder that cannot be looked at counts as there, so that the daemon reports the cause.
    pub(super) fn has_data_folder(&self) -> bool {
        self.paths.data.try_exists().unwrap_or(true)
    }

    pub(super) fn connect(&self) -> Result<Client, Error> {
        Client::connect(&self.paths)
    }

    /// The whole of a command that is one call.
    pub(super) fn call<C: Call>(&self, call: &C) -> Result<C::Reply, Error> {
        let mut progress_line = ProgressLine::new("Waiting for the daemon");
        self.connect()?.call_long(call, move |progress| progress_line.show(progress))
    }

    pub(super) fn print(&self, mut reply: GameReply, exit: Exit) -> Outcome {
        self.out.warn(std::mem::take(&mut reply.warnings));
        self.out.json_or_text(&reply, || self.describe(&reply.state)).map(|()| exit)
    }

    pub(super) fn describe(&self, state: &State) -> String {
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
    pub(super) fn print_unless_over(&self, reply: GameReply) -> Outcome {
        let exit = if reply.state.status == Status::Over { Exit::AlreadyOver } else { Exit::Done };
        self.print(reply, exit)
    }
}
