//! The flags of `new` that only some games take.

use std::path::PathBuf;

use clap::Args;
use twenty48_shared::Invalid;
use twenty48_shared::games::{Goal, Kind, Opponent, Options, Size, Speed};

use super::board::{BoardArgument, Rows};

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
