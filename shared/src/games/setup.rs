//! Options that have been checked.

use std::sync::Arc;

use super::recording::{RecordedGame, Recording};
use super::rng::Rng;
use super::{Game, Kind, Options, Seed, Table, View};
use crate::Invalid;

/// All that a game depends on besides its moves. A `Setup` can always be played.
#[derive(Clone)]
pub struct Setup {
    kind: Kind,
    seed: Seed,
    options: Options,
    table: Option<Table>,
    warnings: Vec<String>,
    start: Game,
    recording: Option<Arc<Recording>>,
}

impl Setup {
    /// Checks the options against the kind and against each other.
    pub fn new(kind: Kind, options: &Options, seed: Seed) -> Result<Self, Invalid> {
        let takes = |kind: &Kind, option| kind.definition().options.contains(&option);
        if let Some((foreign, _)) = options.given().find(|&(name, _)| !takes(&kind, name)) {
            let owners: Vec<_> =
                Kind::ALL.iter().filter(|kind| takes(kind, foreign)).map(|k| k.word()).collect();
            return Err(Invalid::new(format!("--{foreign} is not an option of {kind}"))
                .hint(format!("leave it out, or play {}", owners.join(" or "))));
        }
        let opening = (kind.definition().open)(options, Rng::new(seed))?;
        let start = Game::new(kind, opening.rules);
        Ok(Self {
            kind,
            seed,
            options: opening.options,
            table: opening.table,
            warnings: opening.warnings,
            start,
            recording: None,
        })
    }

    /// A game of tiles that begins with what `view` shows.
    pub fn from_view(view: &View, one_merge: bool, seed: Seed) -> Result<Self, Invalid> {
        let (kind, goal, board, heat) = match view.clone() {
            View::Classic(view) => (Kind::Classic, view.goal, view.board, None),
            View::Thermal(view) => (Kind::Thermal, view.goal, view.board, Some(view.heat)),
            View::Snake(_) | View::Cold(_) => return Err(Invalid::new("this needs a game of tiles")),
        };
        let options = Options { goal: Some(goal), one_merge, board: Some(board), heat, ..Options::default() };
        Self::new(kind, &options, seed)
    }

    /// For a board that comes without a kind of game. It is thermal if it has heat.
    pub fn of_board(options: &Options) -> Result<Self, Invalid> {
        Self::new(
            if options.heat.is_some() { Kind::Thermal } else { Kind::Classic },
            options,
            Seed::from_bits(0),
        )
    }

    /// The same game with the tiles of a recording, if there is one. The seed then gives only the tiles after it.
    pub fn with_recording(self, recording: Option<Arc<Recording>>) -> Result<Self, Invalid> {
        let Some(recording) = recording else { return Ok(self) };
        let Options { size, goal, .. } = self.options;
        let is_plain =
            self.kind == Kind::Classic && self.options == Options { size, goal, ..Options::default() };
        if !is_plain || size != Some(recording.size()) {
            return Err(Invalid::new("the recorded tiles do not fit the game's options"));
        }
        let rules = RecordedGame::new(recording.clone(), goal.unwrap_or_default(), Rng::new(self.seed));
        Ok(Self {
            start: Game::new(self.kind, Box::new(rules)),
            table: None,
            recording: Some(recording),
            ..self
        })
    }

    /// The tiles that do not come from the seed.
    pub fn recording(&self) -> Option<&Arc<Recording>> {
        self.recording.as_ref()
    }

    pub fn kind(&self) -> Kind {
        self.kind
    }

    pub fn seed(&self) -> Seed {
        self.seed
    }

    /// The options, with every default spelled out.
    pub fn options(&self) -> &Options {
        &self.options
    }

    /// The plain highscore table of games with these options, if they have one.
    pub fn table(&self) -> Option<Table> {
        self.table
    }

    /// What was ignored in the options.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    /// The game before its first move.
    pub fn start(&self) -> Game {
        self.start.clone()
    }
}
