//! The flags of `new` that only some games take, and the values of `--board` and `--heat`.

use std::path::PathBuf;
use std::str::FromStr;

use clap::Args;
use twenty48_shared::Invalid;
use twenty48_shared::formats::verse::PositionCode;
use twenty48_shared::games::{Goal, Kind, Matrix, Opponent, Options, Seed, Setup, Size, Speed};

#[derive(Args, Default)]
pub(crate) struct GameOptions {
    /// Classic and thermal: the tile that wins, a power of two from 8 up [default: 2048]
    #[arg(long, value_name = "TILE", allow_negative_numbers = true)]
    pub(crate) goal: Option<Goal>,
    /// Classic and thermal: only the first pair of each row or column merges
    #[arg(long)]
    pub(crate) one_merge: bool,
    /// Classic and thermal: open with these tiles; / splits rows, and . is an empty cell. A copied board, or a position code of 2048verse, works too
    #[arg(long, allow_hyphen_values = true)]
    pub(crate) board: Option<BoardArgument>,
    /// Thermal: the heat, 0 to 3, of the tiles of --board, in the same form
    #[arg(long, allow_hyphen_values = true)]
    pub(crate) heat: Option<Rows>,
    /// Snake: steps a second, from 2 to 30 [default: 10]
    #[arg(long, allow_negative_numbers = true)]
    pub(crate) speed: Option<Speed>,
    /// Cold: a file with one safe cell's number a line
    #[arg(long, value_name = "FILE")]
    pub(crate) safe_cells: Option<PathBuf>,
    /// Cold: who plays player 2, human or computer [default: human]
    #[arg(long, value_name = "WHO")]
    pub(crate) vs: Option<Opponent>,
    /// Cold: draw a plain listing instead of the ring
    #[arg(long)]
    pub(crate) simple: bool,
}

impl GameOptions {
    /// All but the safe cells, whose file the caller reads.
    pub(crate) fn into_options(self, kind: Kind, size: Option<Size>) -> Result<Options, Invalid> {
        let Self { goal, one_merge, board, heat, speed, safe_cells: _, vs, simple } = self;
        let board = board.map(|given| given.rows(size)).transpose()?;
        let copied_heat =
            board.as_ref().and_then(|board| board.heat.clone()).filter(|_| kind == Kind::Thermal);
        let heat = heat.map(|given| given.heat.unwrap_or(given.numbers)).or(copied_heat);
        let board = board.map(|given| given.numbers);
        Ok(Options { size, goal, one_merge, board, heat, speed, safe_cells: None, vs, simple })
    }
}

/// Numbers as they were typed or copied. A copy of a whole thermal game has the heat too.
#[derive(Clone)]
pub(crate) struct Rows {
    pub(crate) numbers: Matrix,
    pub(crate) heat: Option<Matrix>,
}

#[derive(Clone)]
pub(crate) enum BoardArgument {
    Rows(Rows),
    Code(PositionCode),
}

impl BoardArgument {
    /// `size` is that of `--size`, which gives a code its shape.
    pub(crate) fn rows(self, size: Option<Size>) -> Result<Rows, Invalid> {
        match self {
            Self::Rows(rows) => Ok(rows),
            Self::Code(code) => code.board(size).map(|numbers| Rows { numbers, heat: None }),
        }
    }

    /// For a command that takes a board without a kind of game. It is thermal if it has heat.
    pub(crate) fn into_setup(self, heat: Option<Rows>, size: Option<Size>) -> Result<Setup, Invalid> {
        let has_heat = heat.is_some() || matches!(self, Self::Rows(Rows { heat: Some(_), .. }));
        let kind = if has_heat { Kind::Thermal } else { Kind::Classic };
        let options =
            GameOptions { board: Some(self), heat, ..GameOptions::default() }.into_options(kind, size)?;
        Setup::new(kind, &options, Seed::from_bits(0))
    }
}

impl FromStr for Rows {
    type Err = Invalid;

    fn from_str(text: &str) -> Result<Self, Invalid> {
        Matrix::parse_with_heat(text).map(|(numbers, heat)| Self { numbers, heat })
    }
}

impl FromStr for BoardArgument {
    type Err = Invalid;

    fn from_str(text: &str) -> Result<Self, Invalid> {
        text.parse().map(Self::Rows).or_else(|error| PositionCode::find(text).map(Self::Code).ok_or(error))
    }
}
