//! The flags that define a game, and those that give a bare board.

use std::path::PathBuf;

use clap::Args;
use twenty48_shared::Invalid;
use twenty48_shared::formats::verse::PositionCode;
use twenty48_shared::games::{GivenBoard, Goal, Kind, Opponent, Options, Seed, Setup, Size, Speed};
use twenty48_shared::protocol::Error;

use crate::input_files::read_safe_cells;

#[derive(Args, Default)]
pub(crate) struct GameOptions {
    /// classic, thermal, snake or cold [default: classic]
    pub(crate) kind: Option<Kind>,
    /// Rows and columns, as in 5x5, or 5
    #[arg(long, allow_negative_numbers = true)]
    pub(crate) size: Option<Size>,
    /// Classic and thermal: the tile that wins, a power of two from 8 up [default: 2048]
    #[arg(long, value_name = "TILE", allow_negative_numbers = true)]
    pub(crate) goal: Option<Goal>,
    /// Classic and thermal: only the first pair of each row or column merges
    #[arg(long)]
    pub(crate) one_merge: bool,
    /// Classic and thermal: open with these tiles; / splits rows, and . is an empty cell. A copied board, or a position code of 2048verse, works too
    #[arg(long, allow_hyphen_values = true)]
    pub(crate) board: Option<String>,
    /// Thermal: the heat, 0 to 3, of the tiles of --board, in the same form
    #[arg(long, allow_hyphen_values = true)]
    pub(crate) heat: Option<String>,
    /// Snake: steps a second, from 2 to 30 [default: 10]
    #[arg(long, allow_negative_numbers = true)]
    pub(crate) speed: Option<Speed>,
    /// Cold: a file with the numbers of safe cells
    #[arg(long, value_name = "FILE")]
    pub(crate) safe_cells: Option<PathBuf>,
    /// Cold: who plays player 2, human or computer [default: human; against a bot, computer]
    #[arg(long, value_name = "WHO")]
    pub(crate) vs: Option<Opponent>,
    /// Cold: draw a plain listing instead of the ring
    #[arg(long)]
    pub(crate) simple: bool,
}

impl GameOptions {
    pub(crate) fn setup(&self, seed: Seed) -> Result<Setup, Error> {
        let &Self { kind, size, goal, one_merge, ref board, ref heat, speed, ref safe_cells, vs, simple } =
            self;
        let kind = kind.unwrap_or_default();
        let board = board
            .as_deref()
            .map(|text| read_board(text, size).map_err(|error| error.at("--board")))
            .transpose()?;
        let mut options = board.map(Options::from).unwrap_or_default();
        // A classic game may start from a copy of a thermal one.
        options.heat.take_if(|_| kind != Kind::Thermal);
        add_heat(&mut options, heat.as_deref())?;
        let safe_cells = safe_cells.as_deref().map(read_safe_cells).transpose()?;
        let one_merge = one_merge || options.one_merge;
        Ok(Setup::new(
            kind,
            &Options { size, goal, one_merge, speed, safe_cells, vs, simple, ..options },
            seed,
        )?)
    }
}

/// For a command that takes a board in the place of a game.
#[derive(Args)]
pub(crate) struct BoardOptions {
    /// Take these tiles instead, written as for `new`, and make no game. For hint, - reads a board on each line
    #[arg(long, allow_hyphen_values = true)]
    pub(crate) board: Option<String>,
    /// The heat of the tiles of --board, which makes it thermal
    #[arg(long, allow_hyphen_values = true, requires = "board")]
    heat: Option<String>,
    /// The rows and columns of --board, if they do not follow from it
    #[arg(long, requires = "board")]
    size: Option<Size>,
    /// On --board, only the first pair of each row or column merges
    #[arg(long, requires = "board")]
    one_merge: bool,
}

impl BoardOptions {
    pub(crate) fn setup_of(&self, board: &str) -> Result<Setup, Invalid> {
        let mut options = Options::from(read_board(board, self.size)?);
        add_heat(&mut options, self.heat.as_deref())?;
        Setup::of_board(&Options {
            size: self.size,
            one_merge: self.one_merge || options.one_merge,
            ..options
        })
    }
}

/// `size` gives a flat list or a position code its shape.
fn read_board(text: &str, size: Option<Size>) -> Result<GivenBoard, Invalid> {
    GivenBoard::parse(text, size)
        .or_else(|error| Ok(PositionCode::find(text).ok_or(error)?.board(size)?.into()))
}

fn add_heat(options: &mut Options, text: Option<&str>) -> Result<(), Invalid> {
    let Some(text) = text else { return Ok(()) };
    let size = options.board.as_ref().map(|board| board.size());
    let given = GivenBoard::parse(text, size).map_err(|error| error.at("--heat"))?;
    options.heat = Some(given.heat.unwrap_or(given.numbers));
    Ok(())
}
